//! `check`, `discover` and `verify`: their files, JSON and exit codes.

use serde_json::json;

use crate::*;

#[test]
fn a_discovery_is_saved_drawn_and_verified() {
    let folder = tempfile::tempdir().unwrap();
    let in_folder = |line: &str| {
        let mut command = nimlab(line);
        command.current_dir(&folder);
        command
    };
    let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    let printed = output_of(&mut in_folder(
        "discover nim+misere --heaps 2 --json --save proof.json --dot proof.dot --walnut proof.txt",
    ));
    let findings = serde_json::from_str::<Value>(&printed).unwrap()["findings"].take();
    assert_eq!(
        [&findings[0]["kind"], &findings[0]["of"], &findings[0]["verdict"]],
        ["formula", "losing", "proved"]
    );
    assert_eq!(
        findings[1],
        json!({"kind": "automaton", "numeration": "base2", "states": 5, "verdict": "proved", "heaps": 2})
    );
    assert!(
        read("proof.dot").starts_with("digraph {\n  label=\"Digits of (h1, h2) in base 2, lowest first\";")
    );
    assert!(read("proof.txt").starts_with("lsd_2 lsd_2\n\n0 0\n0 0 -> "));
    assert!(read("proof.txt.commands").contains("\neval proof_induction \"?lsd_2 (A h1,h2 "));
    assert_refused(&mut in_folder("discover nim --save w.commands --walnut w"), 2, "Walnut commands");
    assert!(
        output_of(&mut in_folder("verify proof.json")).starts_with("valid: on 2 heaps, the losses are where")
    );

    let altered = read("proof.json").replace("twist misere", "");
    let verdict =
        in_folder("verify - --json").write_stdin(altered).assert().code(1).get_output().stdout.clone();
    assert_eq!(
        serde_json::from_slice::<Value>(&verdict).unwrap()["fault"],
        "the induction fails where (h1, h2) is (0, 0)"
    );
    assert_refused(&mut in_folder("verify proof.dot"), 2, "not a certificate");
    assert_refused(&mut in_folder("verify missing.json"), 2, "cannot read `missing.json`");
    assert_refused(&mut in_folder("discover nim --save missing/proof.json"), 2, "cannot write");

    let unproved =
        in_folder("check range --grundy 'n % (L + R) / L' --vary L=1..3 --max 50 --save proof.json")
            .assert()
            .success();
    assert!(
        String::from_utf8_lossy(&unproved.get_output().stderr).contains("was not written: nothing is proved")
    );
    assert!(read("proof.json").contains("twist misere"));
}

#[test]
fn a_guess_needs_exactly_one_form() {
    assert_refused(&mut nimlab("check nim"), 2, "--losing");
    assert_refused(&mut nimlab("check nim --losing 1 --grundy n"), 2, "cannot be used with");
    assert_refused(&mut nimlab("check nim --same-as wythof"), 2, "did you mean `wythoff`");
    assert_refused(&mut nimlab("check nim --losing 1 --heaps 0"), 2, "no heaps");
}

#[test]
fn a_range_that_is_out_of_reach_is_not_claimed() {
    assert_refused(
        &mut nimlab("check range --grundy 'n % (L + R) / L' --vary L=1..3 --max 10^17"),
        3,
        "would take",
    );
}

#[test]
fn movers_least_heaps_lengths_and_scores_have_flags() {
    let partisan = "'players Ann, Ben; heaps n; move n -= 1 by Ann; move n -= 2 by Ben'";
    assert_eq!(
        json(&format!("check {partisan} --mover Ben --losing 'n % 3 < 2 and n > 1' --min 2 --max 9")),
        json!({"verdict": "proved", "mover": "Ben"})
    );
    assert_eq!(
        json("check 'heaps n; move n = 0, gain -n if n > 0' --score -n --max 9")["verdict"],
        "checked"
    );
    assert_eq!(json("check subtract:1 --length n --max 9")["verdict"], "checked");
    let period = json("discover subtract:1 --length --min 2 --periods-only")["findings"][0].take();
    assert_eq!(json!([period["of"], period["preperiod"], period["saltus"]]), json!(["length", 2, 1]));
    assert_refused(&mut nimlab("discover nim --score"), 2, "no scores");
    assert_refused(&mut nimlab("discover nim --score --length"), 2, "cannot be used with");
    assert_refused(&mut nimlab("check nim --losing 1 --mover Ben"), 2, "players");
}

#[test]
fn a_survey_says_in_its_notes_what_has_the_period() {
    let row =
        json("survey 'param K; players A, B; heaps n; move n -= 1 by A; move n -= K by B' --vary K=2..2");
    assert_eq!(json!([row["verdict"], row["preperiod"], row["period"]]), json!(["proved", 0, 3]));
    assert!(row["notes"].as_str().unwrap().contains("PLN again and again"));
    let (plain, timed) = (json("survey --subtraction 1"), json("survey --subtraction 1 --length"));
    assert_eq!(json!([timed["verdict"], timed["period"], timed["saltus"]]), json!(["checked", 1, 1]));
    assert_ne!(plain["survey"], timed["survey"]);
}
