//! Misère quotients in surveys, counts, tables, exported programs and play.

use std::fs;

use crate::export::run;
use crate::survey::{assert_file_refused, resumed, rows};
use crate::*;

/// The first five rows of `FIXTURES_SURVEY`, and part of the sixth.
const FIXTURES: [(&str, &str); 2] =
    [("tests/data/survey-v2.csv", "csv"), ("tests/data/survey-v2.jsonl", "jsonl")];
const FIXTURES_SURVEY: &str = "survey --subtraction 3 --misere";
/// Its quotient is infinite.
const DAWSONS_KAYLES: &str = "sum of n; move split a, n - 2 - a for 0 <= a <= n - 2; twist misere";

/// The orders are those of Plambeck and Siegel, "Misère quotients for impartial games".
#[test]
fn a_misere_survey_tells_settled_quotients_from_partial_ones() {
    let rows = rows(nimlab("survey --input - --misere").write_stdin("kayles\n0.123+misere\n0.33\nwythoff\n"));
    let cells =
        |row: &Value| ["verdict", "order", "tame", "period"].map(|name| row[name].to_string()).join(" ");
    let due = [r#""proved" 40 false 12"#, r#""proved" 20 false 5"#, r#""proved" 6 true 3"#];
    assert_eq!(Vec::from_iter(rows.iter().map(cells)), [&due[..], &[r#""unknown" null null null"#]].concat());

    let partial = json("survey 0.37 --misere --time-limit 0.3");
    assert!(partial["verdict"] == "checked" && partial["period"].is_null(), "{partial}");
    assert!(partial["notes"].as_str().unwrap().starts_with("tried the misère quotient"), "{partial}");
    let same = json(&format!("discover 0.37+misere --max {}", partial["max_heap"].as_u64().unwrap().max(1)));
    assert!(partial["max_heap"] == 0 || same["findings"][0]["order"] == partial["order"]);
}

#[test]
fn a_misere_game_in_a_plain_survey_keeps_the_columns_of_version_1() {
    let row = json("survey kayles+misere");
    assert!(row["survey"].as_str().unwrap().starts_with("v1-") && row.get("order").is_none(), "{row}");
    assert!(row["period"] == 12 && row["notes"].as_str().unwrap().contains("order 40"), "{row}");
    assert_ne!(json("survey 0.37+misere --time-limit 0.1")["verdict"], "proved");
}

#[test]
fn version_2_files_resume_and_their_rows_count_in_the_tally() {
    for (fixture, format) in FIXTURES {
        let marked = |text: String| text.replacen("true", "false", 1);
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(format!("rows.{format}"));
        fs::write(&path, marked(fs::read_to_string(fixture).unwrap())).unwrap();
        let tally = output_of(nimlab(FIXTURES_SURVEY).arg("-o").arg(&path));
        assert_eq!(tally, "misère quotients: 6 settled and tame, 1 settled and wild, 0 partial\n");
        let whole = marked(answer(&format!("{FIXTURES_SURVEY} --format {format}")));
        assert_eq!(fs::read_to_string(path).unwrap(), whole);
    }
}

#[test]
fn a_survey_of_one_version_refuses_the_file_of_the_other() {
    for (fixture, format) in FIXTURES {
        let (name, cause) = (format!("rows.{format}"), "is from a different survey");
        assert_file_refused("survey --subtraction 3", &name, &fs::read_to_string(fixture).unwrap(), cause);
        assert_file_refused(FIXTURES_SURVEY, &name, &resumed("survey --subtraction 3", &name, b""), cause);
    }
}

#[test]
fn tables_by_quotient_are_those_of_a_search() {
    for (game, extent) in [
        ("kayles", "--heaps 3 --max 7"),
        ("0.123", "--heaps 2 --min 3 --max 30"),
        ("0.37", "--heaps 2 --max 9"),
        ("grundy", "--max 20"),
    ] {
        let table = |method| answer(&format!("table {game}+misere {extent} --format csv --method {method}"));
        assert_eq!(table("table"), table("search"), "{game}");
    }
}

#[test]
fn a_count_of_huge_heaps_adds_up_and_a_table_has_the_same() {
    let count = |flags: &str| answer(&format!("count kayles+misere {flags}")).trim().parse::<u128>().unwrap();
    let both = |flags: &str| count(flags) + count(&format!("{flags} --wins"));
    assert_eq!(both("--heaps 3 --min 1 --max 1e12"), 10u128.pow(36));
    // By Fermat's little theorem, there is one opening modulo this prime.
    assert_eq!(both("--heaps 1000000006 --max 1e30 --mod 1000000007") % 1_000_000_007, 1);
    let listed = answer("table kayles+misere --heaps 2 --max 150 --losing --format csv").lines().count() - 1;
    assert_eq!(listed as u128, count("--heaps 2 --max 150"));
}

#[test]
fn an_exported_quotient_gives_the_judges_outcomes_and_moves_to_losses() {
    let layout = "--layout 'n h[n]' --say 'W {position},L'";
    for (game, input) in [
        ("kayles+misere".into(), "3 1000000000000000000 77 123456789012\n1 1\n2 1 1\n3 25 12 9\n2 20 20\n"),
        (format!("'{DAWSONS_KAYLES}; assume n <= 14'"), "4 14 13 12 11\n1 4\n1 2\n3 14 14 9\n"),
    ] {
        let judged = |input: &str| output_of(nimlab(&format!("judge {game} {layout}")).write_stdin(input));
        let outcomes = |answers: &str| String::from_iter(answers.lines().map(|line| &line[..1]));
        for language in ["cpp", "py"] {
            let source = answer(&format!("export {game} {layout} --to {language} --no-run --method proof"));
            assert!(source.contains("proved: the misère quotient"), "{source}");
            let Some(answers) = run(&source, language, input) else { continue };
            assert_eq!(outcomes(&answers), outcomes(&judged(input)));
            let left = answers.lines().filter_map(|line| line.strip_prefix("W "));
            let left = String::from_iter(left.map(|heaps| format!("{} {heaps}\n", heaps.split(' ').count())));
            assert!(!left.is_empty() && !judged(&left).contains('W'), "{left}");
        }
    }
}

#[test]
fn a_partial_quotient_is_not_exported_for_heaps_of_any_size() {
    let line = format!("export '{DAWSONS_KAYLES}' --to py --method proof --time-limit 0.5");
    assert_refused(&mut nimlab(&line), 3, "no proved pattern");
}

#[test]
fn the_computer_keeps_a_win_among_hundreds_of_pins() {
    for game in ["kayles+misere 120 101 110", "0.123+misere 300 211 150"] {
        let first = if json(&format!("solve {game}"))["outcome"] == "win" { "computer" } else { "me" };
        let mut play = nimlab(&format!("play {game} --first {first} --seed 1 --time-limit 60"));
        let shown = output_of(play.write_stdin("3 from 1\n1 from 1\nreview\n"));
        assert!(shown.contains("The computer plays") && shown.contains("You never had a win"), "{shown}");
    }
}
