//! Which twists apply to which games, and to each other.

use super::*;

const ONE_HEAP_TWISTS: [&str; 7] = ["ends", "largest", "smallest", "different", "adjacent", "same", "pair"];

#[track_caller]
fn assert_refused(name: &str, phrases: &[&str]) {
    assert_says(&error_of(name, &[3, 4]), ErrorKind::BadInput, phrases);
}

#[test]
fn seven_twists_need_moves_that_shrink_one_heap() {
    let games = [
        ("kayles", "splits a heap"),
        ("lasker", "splits a heap"),
        ("wythoff", "changes several heaps"),
        ("staircase", "changes several heaps"),
        ("moore:2", "changes several heaps"),
        ("sum of n; move n += 1 if n < 9", "does not shrink its heap"),
        ("heaps x, y; memory m = 1; move x -= 1; move m -= 1 if m > 0", "changes no heap"),
    ];
    for twist in ONE_HEAP_TWISTS {
        for (name, reason) in games {
            let error = ok(game(name).with_twists(twist)).solve([3, 4]).unwrap_err();
            assert_says(&error, ErrorKind::BadInput, &[&format!("`{twist}` needs"), reason]);
        }
    }
}

#[test]
fn those_twists_apply_however_the_moves_are_written() {
    let forms = [
        "heaps x, y, z; move x -= k for k >= 1; move y -= k for k >= 1; move z = t for 0 <= t < z",
        "heaps h[]; move h[i] -= k for 1 <= i <= len(h), k >= 1",
    ];
    for twist in ONE_HEAP_TWISTS {
        let expected = losses(&game(&format!("nim+{twist}")), 3, 4);
        for form in forms {
            assert_eq!(losses(&ok(game(form).with_twists(twist)), 3, 4), expected, "{form}; twist {twist}");
        }
    }
}

#[test]
fn a_move_that_only_sometimes_grows_fails_when_it_does() {
    let error = error_of("sum of n; move n = n ^ 1 if n > 1; twist largest", &[3, 1]);
    assert_says(&error, ErrorKind::RuleFailed, &["shrink"]);
}

#[test]
fn the_other_twists_apply_to_every_game() {
    for name in ["kayles", "wythoff", "staircase", "moore:2", "euclid"] {
        let twisted = |twists: &str| losses(&ok(game(name).with_twists(twists)), 2, 5);
        let plain = losses(&game(name), 2, 5);
        for twists in ["misere", "veto", "strict-veto", "pass+late-pass", "max:1"] {
            assert_ne!(twisted(twists), plain, "{name}+{twists}");
        }
        // A pass is answered by a pass.
        assert_eq!(twisted("pass-each+late-pass"), plain, "{name}");
    }
}

#[test]
fn max_bounds_what_each_heap_loses() {
    let king = "heaps x, y; move x -= 1; move y -= 1; move x -= 1, y -= 1";
    assert_eq!(losses(&game("wythoff+max:1"), 2, 6), losses(&game(king), 2, 6));
    assert_eq!(values(&game("0.777+max:2"), 30), values(&game("kayles"), 30));
    assert_eq!(values(&game("grundy+max:1"), 30), values(&game("grundy"), 30));
}

#[test]
fn twists_that_clash_are_refused() {
    for other in ["different", "adjacent", "same"] {
        let phrase = format!("`pair` does not combine with `{other}`");
        assert_refused(&format!("nim+pair+{other}"), &[&phrase]);
        assert_refused(&format!("nim+{other}+pair"), &[&phrase]);
    }
    for limit in ["no-double-pass", "no-opening-pass", "late-pass"] {
        assert_refused(&format!("nim+{limit}"), &[limit, "needs `pass` or `pass-each`"]);
    }
    assert_refused("nim+veto+veto", &["two vetoes"]);
    assert_refused("nim+strict-veto+veto:2", &["two vetoes"]);
    assert_refused("nim+pass+pass-each", &["two pass twists"]);
    let own = ok(game("sum of n; move n -= 1; twist veto").with_twists("strict-veto"));
    assert_says(&own.solve([1]).unwrap_err(), ErrorKind::BadInput, &["two vetoes"]);
}

#[test]
fn beside_pair_a_choice_of_heap_restricts_the_first_heap_only() {
    let written = "heaps h[]
        move h[i] -= k for 1 <= i <= len(h), k >= 1 if h[i] == max(h)
        move h[i] -= k, h[j] -= k for 1 <= i <= len(h), 1 <= j <= len(h), k >= 1 if h[i] == max(h) and j != i";
    assert_eq!(losses(&game("nim+pair+largest"), 3, 5), losses(&game(written), 3, 5));
}

#[test]
fn a_badly_written_twist_is_refused() {
    assert_refused("nim+max", &["needs a number"]);
    assert_refused("nim+max:0", &["from 1", "`0`"]);
    assert_refused("nim+veto:x", &["whole number", "`x`"]);
    assert_refused("nim+misere:2", &["takes no number"]);
    assert_refused("nim+", &["missing after `+`"]);
    assert_refused("nim+larget", &["did you mean `largest`?"]);
}

#[test]
fn there_is_no_grundy_value_under_misere_or_a_veto() {
    for name in ["nim+misere", "nim+veto", "kayles+strict-veto"] {
        assert_eq!(ok(solve(name, &[3, 4])).grundy, None, "{name}");
        let mut request = TableRequest::new(3);
        request.contents = Contents::Grundy;
        let error = Table::new(&game(name), &request, &Budget::default()).err().unwrap();
        assert_says(&error, ErrorKind::BadInput, &["do not add"]);
    }
}
