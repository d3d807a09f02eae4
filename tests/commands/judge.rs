use crate::*;

#[test]
fn published_samples_match_byte_for_byte() {
    let games: Vec<Value> = serde_json::from_str(include_str!("../data/public_games.json")).unwrap();
    for (id, problem) in
        [("abc297_g", "abc297g"), ("hdu2516", "hdu2516"), ("luogu_p2599", "p2599"), ("arc137_c", "arc137c")]
    {
        let samples =
            games.iter().find(|game| game["id"] == id).unwrap()["judge_samples"].as_array().unwrap();
        assert!(!samples.is_empty());
        for sample in samples {
            let input = sample["stdin"].as_str().unwrap();
            for input in [input.to_string(), format!("\u{FEFF}{}\r\n", input.replace('\n', "\r\n"))] {
                assert_eq!(
                    output_of(nimlab(&format!("judge {problem}")).write_stdin(input)),
                    sample["stdout"]
                );
            }
        }
    }
}

#[test]
fn a_guess_by_parity_of_the_gaps_is_not_what_answers() {
    assert_eq!(output_of(nimlab("judge arc137c").write_stdin("2\n0 3\n")), "Alice\n");
}

#[test]
fn bad_input_names_the_cause() {
    for (problem, input, cause) in [
        ("abc297g", "", "ends before N"),
        ("abc297g", "3 1 2\n2 3", "announces 3 heaps"),
        ("abc297g", "1 1 2\n2 3", "more numbers"),
        ("abc297g", "1 3 2\n2", "L <= R"),
        ("arc137c", "2\n3 3", "strictly increasing"),
        ("p2599", "2\n1\n5", "ends before n"),
        ("hdu2516", "2\nx\n0", "`x` is not a number"),
    ] {
        assert_refused(nimlab(&format!("judge {problem}")).write_stdin(input), 2, cause);
    }
}
