//! The requests of the Explore page.

use std::time::Duration;

use nimlab::{Budget, Game};
use serde_json::{Value, json};

use crate::protocol::{answer, ask};

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is no list"))
}

#[test]
fn every_game_and_example_file_is_offered_and_has_a_picture() {
    let examples = ask(json!({"request": "examples"}))["examples"].take();
    let paths = std::fs::read_dir("examples").unwrap().map(|entry| entry.unwrap().file_name());
    let mut files: Vec<_> =
        paths.filter_map(|name| name.to_str()?.strip_suffix(".rules").map(String::from)).collect();
    files.sort();
    let need_more_heaps = ["cf1770d_triples", "cf63e_hexagon", "luogu_p8069_l_game"];
    files.retain(|file| !need_more_heaps.contains(&file.as_str()));
    let ids: Vec<_> = list(&examples["problems"]).iter().map(|one| one["id"].as_str().unwrap()).collect();
    assert_eq!(ids, files);
    assert_eq!(list(&examples["catalogue"]).len(), nimlab::games().len());
    for example in list(&examples["catalogue"]).iter().chain(list(&examples["problems"])) {
        let (game, settings) = (&example["game"], &example["settings"]);
        let (english, chinese) =
            (&example["game_words"]["en"], example["game_words"]["zh"].as_str().unwrap());
        let statements = |rule: &str| rule.lines().filter(|line| !line.starts_with('#')).collect::<String>();
        assert_eq!((english, statements(chinese)), (game, statements(game.as_str().unwrap())));
        assert!(!chinese.lines().next().unwrap().is_ascii(), "{chinese}");
        let heaps =
            ask(json!({"request": "outline", "game": game}))["outline"]["heaps"].as_u64().unwrap_or(2);
        let reply =
            ask(json!({"request": "picture", "game": game, "settings": settings, "heaps": heaps, "max": 8}));
        assert!(reply["grid"].is_object(), "{}: {reply}", example["id"]);
    }
}

#[test]
fn a_grid_agrees_with_the_solver_in_every_cell() {
    const SIDE: usize = 7;
    // None of these is symmetric, so a grid on its side would be caught.
    let two = "heaps x, y; move x -= k for 1 <= k <= 2; move y -= k, x += 1 for k >= 1";
    for (text, heaps) in
        [("kayles", 1), ("fibonacci+misere", 1), (two, 2), ("staircase+veto", 2), ("staircase", 3)]
    {
        let game = Game::parse(text).unwrap();
        let grid =
            ask(json!({"request": "picture", "game": text, "heaps": heaps, "max": SIDE - 1}))["grid"].take();
        let mut options = nimlab::SolveOptions::default();
        options.grundy = true;
        let mut solver = nimlab::Solver::new(&game, options, &Budget::default()).unwrap();
        assert_eq!(list(&grid["values"]).len(), SIDE.pow(heaps.min(2) as u32));
        for (cell, value) in list(&grid["values"]).iter().enumerate() {
            let mut solve = |z: usize| {
                solver
                    .solve([cell % SIDE, cell / SIDE, z].into_iter().take(heaps).map(|heap| heap as u64))
                    .unwrap()
            };
            let losing: Vec<_> = (0..SIDE).filter(|&z| solve(z).outcome == nimlab::Outcome::Loss).collect();
            let expected = match grid["shown"].as_str().unwrap() {
                "grundy" => json!(solve(0).grundy.unwrap().to_i64()),
                _ => json!(losing.first()),
            };
            assert_eq!(*value, expected, "{text}, cell {cell}");
            assert_eq!(list(&grid["several"]).contains(&json!(cell)), heaps == 3 && losing.len() > 1);
        }
    }
}

#[test]
fn a_csv_holds_what_the_picture_shows() {
    let csv = |game: &str, heaps: usize| {
        ask(json!({"request": "picture", "game": game, "heaps": heaps, "max": 1, "format": "csv"}))["csv"]
            .take()
    };
    assert_eq!(csv("nim+misere", 1), "n,outcome\n0,win\n1,loss\n");
    assert_eq!(csv("nim", 3), "h1,h2,h3\n0,0,0\n0,1,1\n1,0,1\n1,1,0\n");
}

#[test]
fn what_is_too_large_is_refused_with_its_limit() {
    for (heaps, max, format, cause) in [
        (0, 5, "grid", "not 0"),
        (4, 5, "svg", "not 4"),
        (1, u64::MAX, "csv", "1000000"),
        (2, 1024, "grid", "1023"),
        (3, 200, "csv", "32 MiB"),
    ] {
        let game = "heaps h[]; move h[1] -= 1000";
        let reply =
            ask(json!({"request": "picture", "game": game, "heaps": heaps, "max": max, "format": format}));
        assert!(reply["error"]["message"].as_str().unwrap().contains(cause), "{reply}");
    }
}

#[test]
fn a_long_list_of_winning_moves_is_cut_and_says_so() {
    let solve = |heaps: usize| {
        ask(json!({"request": "solve", "game": "nim", "heaps": vec![1; heaps]}))["solution"].take()
    };
    let (whole, cut) = (solve(99), solve(101));
    assert_eq!((list(&whole["moves"]).len(), &whole["truncated"]), (99, &Value::Null));
    assert_eq!((list(&cut["moves"]).len(), &cut["truncated"]), (100, &json!(true)));
}

#[test]
fn no_request_opens_a_file_or_outlasts_its_budget() {
    let same_as_a_file = json!({"request": "check", "game": "nim", "guess": {"same_as": "games/nim.rules"}});
    assert_eq!(ask(same_as_a_file)["error"]["kind"], "bad_input");
    let game = "heaps n; move n -= 1 if sum((x ^ n) % 7 for 1 <= x <= 1000000) > 0";
    for request in [
        json!({"request": "picture", "game": game, "heaps": 1, "max": 900_000}),
        json!({"request": "solve", "game": game, "heaps": [900_000]}),
    ] {
        let budget = Budget::default().with_time_limit(Duration::from_millis(100));
        assert_eq!(answer(&request.to_string(), &budget)["error"]["kind"], "out_of_time");
    }
}

#[test]
fn proofs_come_with_certificates_that_verify() {
    let check = json!({"request": "check", "game": "nim+max:3", "heaps": 1, "guess": {"grundy": "n % 4"}});
    let discovery = ask(json!({"request": "discover", "game": "nim+veto", "heaps": 2}))["discovery"].take();
    let automaton =
        list(&discovery["findings"]).iter().find(|finding| finding["kind"] == "automaton").unwrap();
    for proof in [&ask(check)["check"], automaton] {
        assert_eq!(proof["verdict"], "proved");
        assert!(nimlab::verify(proof["certificate"].as_str().unwrap(), &Budget::default()).unwrap().valid);
    }
}

#[test]
fn a_typed_position_is_read_as_the_command_reads_it() {
    let solve = |heaps: &str| ask(json!({"request": "solve", "game": "subtract:1,3,4", "heaps": heaps}));
    for (typed, read, outcome) in [
        ("10^15+1", json!(["1000000000000001"]), "loss"),
        ("1e18", json!(["1000000000000000000"]), "win"),
        ("（２，１０＾３０）", json!(["2", format!("1{}", "0".repeat(30))]), "win"),
    ] {
        let solution = solve(typed)["solution"].take();
        assert_eq!((&solution["heaps"], &solution["outcome"]), (&read, &json!(outcome)), "{typed}");
        let in_english = list(&solution["move_words"]).iter().map(|words| &words["en"]);
        assert!(in_english.eq(list(&solution["moves"]).iter().map(|winning| &winning["text"])));
    }
    for typed in ["1,000,000", "1.5", "-3", "10^", "1e100000"] {
        assert_eq!(solve(typed)["error"]["field"], "heaps", "{typed}");
    }
}

#[test]
fn an_error_names_the_field_at_fault() {
    let blamed = |request: Value| {
        let reply = ask(request);
        assert!(reply["error"].is_object(), "{reply}");
        reply["error"]["field"].as_str().unwrap_or("game").to_owned()
    };
    let check = |game: &str, guess: Value| blamed(json!({"request": "check", "game": game, "guess": guess}));
    let faulty = "sum of n; move n -= oops";
    for guess in [
        json!({"losing": "n %"}),
        json!({"losing": "n % oops"}),
        json!({"grundy": "n / (n - n)"}),
        json!({"same_as": "kayels"}),
        json!({"same_as": faulty}),
    ] {
        assert_eq!(check("sum of n; move n -= 1", guess.clone()), "guess", "{guess}");
    }
    assert_eq!(check(faulty, json!({"losing": "n == 0"})), "game");
    assert_eq!(check(faulty, json!({"same_as": "sum of n; move n -= 1"})), "game");

    let picture = |low: &str, max: &str| json!({"request": "picture", "game": "range", "settings": {"L": low, "R": "3"}, "heaps": 1, "max": max});
    assert_eq!(ask(picture("1", "10^2+1"))["grid"]["max"], 101);
    assert_eq!(blamed(picture("x", "9")), "settings.L");
    for max in ["", "-1", "1,000", "1e30"] {
        assert_eq!(blamed(picture("1", max)), "max", "{max}");
    }
}

#[test]
fn a_refutation_past_every_table_says_what_is_true_and_what_was_guessed() {
    for (guess, reason) in [
        (json!({"losing": "n % 4 == 0 and n < 2**60"}), "it is a loss, and the guess says a win"),
        (json!({"losing": "n % 4 == 0 or n > 2**60"}), "it is a win, and the guess says a loss"),
        (json!({"grundy": "n > 2**60 ? 7 : n % 4"}), "the Grundy value is 1, and the guess says 7"),
    ] {
        let check =
            ask(json!({"request": "check", "game": "nim+max:3", "heaps": 1, "guess": guess}))["check"].take();
        assert_eq!(check["counterexample"]["heaps"][0].as_str().map(str::len), Some(19), "{check}");
        assert_eq!(check["reason_words"]["en"], reason);
    }
}

const UNEVEN: &str =
    "players Ann, Ben; heaps x, y; assume x != 3; move x -= k for k in [1, 4] by Ann; move y -= 2 by Ben";
const COINS: &str = "heaps h[]; move remove h[i], gain h[i] for i in [1, len(h)] if len(h) > 0";

#[test]
fn marks_lengths_and_scores_agree_with_the_solver_in_every_cell() {
    let race = "heaps x, y; lose if x + 2 * y >= 14; draw if x == y + 2; move x += 1; move y *= 2";
    let payments = "heaps x, y; move x -= 1, gain y - 4; move y -= 2, gain 2 ** 60";
    for (game, mover, shown) in [
        (race, None, "length"),
        (race, None, "losing"),
        (payments, None, "score"),
        (UNEVEN, Some("Ben"), "length"),
        (UNEVEN, Some("Ben"), "classes"),
    ] {
        let request = json!({"request": "picture", "game": game, "mover": mover, "heaps": 2, "min": "2", "max": 6, "shown": shown});
        let grid = ask(request)["grid"].take();
        let marks = grid["marks"].as_str().unwrap_or_else(|| panic!("{game}: {grid}"));
        assert_eq!((marks.len(), list(&grid["values"]).len()), (25, 25));
        for (cell, (mark, value)) in marks.chars().zip(list(&grid["values"])).enumerate() {
            let solve = |mover: Option<&str>| {
                let heaps = [2 + cell % 5, 2 + cell / 5];
                ask(json!({"request": "solve", "game": game, "mover": mover, "heaps": heaps, "length": true}))
                    ["solution"]
                    .take()
            };
            let solution = solve(mover);
            let expected = match solution["outcome"].as_str() {
                None => 'x',
                Some(_) if shown == "classes" => {
                    match (solve(None)["winner"] == "Ann", solution["winner"] == "Ann") {
                        (true, true) => 'L',
                        (false, false) => 'R',
                        (true, false) => 'N',
                        (false, true) => 'P',
                    }
                }
                Some(outcome) => outcome.chars().next().unwrap(),
            };
            assert_eq!(mark, expected, "{game}, cell {cell}");
            if matches!(shown, "length" | "score") {
                assert_eq!(value.to_string().trim_matches('"'), solution[shown].as_str().unwrap_or("null"));
                assert!(value.as_i64().is_none_or(|number| number.abs() < 1 << 53));
            }
            assert_eq!(
                list(&grid["key"]).iter().any(|kind| kind["mark"] == json!(mark)),
                !"wl".contains(mark)
            );
        }
    }
}

#[test]
fn a_picture_offers_only_what_the_rule_has() {
    for (game, heaps, offered) in [
        ("nim", 2, json!(["grundy", "length", "losing"])),
        ("nim+misere", 1, json!(["length", "losing"])),
        (UNEVEN, 2, json!(["classes", "length", "losing"])),
        (COINS, 2, json!(["score", "length", "losing"])),
        (COINS, 3, json!(["losing"])),
    ] {
        let grid = ask(json!({"request": "picture", "game": game, "heaps": heaps, "max": 2}))["grid"].take();
        assert_eq!(grid["offered"], offered, "{game}");
    }
    let outline = |game: &str| ask(json!({"request": "outline", "game": game}))["outline"].take();
    assert_eq!(
        (&outline(UNEVEN)["players"], &outline(COINS)["has_scores"]),
        (&json!(["Ann", "Ben"]), &json!(true))
    );
    for (field, value) in [("min", "7"), ("min", "-1"), ("mover", "Cy")] {
        let request = json!({"request": "picture", "game": UNEVEN, "heaps": 2, "max": 6, field: value});
        assert_eq!(ask(request)["error"]["field"], field);
    }
}

#[test]
fn what_is_not_decided_is_marked_and_never_a_draw() {
    let game = "heaps h[]; draws; draw if h[1] == 1; move h[1] *= 2 if h[1] > 1";
    let picture = |heaps: usize, format: &str| {
        ask(json!({"request": "picture", "game": game, "heaps": heaps, "max": 2, "format": format}))
    };
    assert_eq!(picture(1, "grid")["grid"]["marks"], "ld?");
    assert_eq!(picture(1, "csv")["csv"], "h1,outcome\n0,loss\n1,draw\n2,undecided\n");
    assert_eq!(picture(3, "csv")["error"]["kind"], "out_of_reach");
    assert_eq!(ask(json!({"request": "solve", "game": game, "heaps": [2]}))["error"]["kind"], "out_of_reach");
}

#[test]
fn a_position_in_letters_is_answered_in_letters() {
    let game = "heaps h[]; move remove h[i], remove h[i + 1] for 1 <= i < len(h) if h[i] == h[i + 1]";
    let solve =
        |heaps: &str| ask(json!({"request": "solve", "game": game, "heaps": heaps}))["solution"].take();
    assert_eq!(solve("abbacc")["letters"], json!(["abbacc", "aacc", "abba"]));
    assert_eq!(solve("abbacc")["moves"], solve("1 2 2 1 3 3")["moves"]);
    assert_eq!(solve("1 2 2 1 3 3")["letters"], Value::Null);
}

#[test]
fn patterns_take_lengths_a_smallest_heap_and_a_mover() {
    let game = "players Ann, Ben; heaps n; move n -= 1 by Ann; move n -= 2 by Ben";
    let request =
        json!({"request": "check", "game": game, "mover": "Ben", "min": "2", "guess": {"length": "n"}});
    let check = ask(request)["check"].take();
    assert_eq!((&check["counterexample"]["heaps"], &check["mover"]), (&json!(["2"]), &json!("Ben")));
    assert_eq!(check["has_premises"], true);
    let request = json!({"request": "check", "game": COINS, "heaps": 2, "guess": {"score": "h[1] - h[2]"}});
    assert_eq!(ask(request)["check"]["reason_words"]["en"], "the score is 1, and the guess says -1");
}

#[test]
fn values_come_in_the_order_of_a_picture_and_a_missing_one_is_no_error() {
    let sides = "heaps x, y; players Ann, Ben; assume x != y; move x -= 1 by Ann; move y -= 2 by Ben";
    let table = ask(json!({"request": "values", "game": sides, "heaps": 2, "min": 1, "max": 2}));
    let expected =
        json!({"kind": "canonical", "values": [null, "2", "0", null], "genera": [], "remarks": []});
    assert_eq!(table["values"], expected);
    let vetoed = ask(json!({"request": "values", "game": "nim+veto", "heaps": 1, "max": 3}))["values"].take();
    assert!(vetoed["remarks"][0]["en"].as_str().unwrap().contains("a veto counts"), "{vetoed}");
    let too_large = ask(json!({"request": "values", "game": "nim", "heaps": 2, "max": 64}));
    assert_eq!(too_large["error"]["kind"], "bad_input");

    // The heaps are coupled, so there is a genus and no quotient.
    let coupled = ask(json!({"request": "value", "game": "wythoff+misere", "heaps": [0, 2]}))["value"].take();
    assert_eq!((&coupled["value"], &coupled["genus"]), (&Value::Null, &json!("2")));
    let solved = ask(json!({"request": "solve", "game": sides, "heaps": [3, 2], "value": true}));
    assert_eq!(solved["solution"]["value"], "2");
}
