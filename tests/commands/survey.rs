use std::fs;
use std::path::Path;

use crate::*;

/// The first five rows of `FIXTURES_SURVEY`, and part of the sixth.
const FIXTURES: [&str; 2] = ["tests/data/survey-v1.csv", "tests/data/survey-v1.jsonl"];
const FIXTURES_SURVEY: &str = "survey --subtraction 3 --time-limit 600";

pub fn rows(command: &mut Command) -> Vec<Value> {
    output_of(command.arg("--json")).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn column(rows: &[Value], name: &str) -> Vec<String> {
    rows.iter().map(|row| row[name].as_str().unwrap().into()).collect()
}

fn writing(line: &str, path: &Path) -> Command {
    let mut command = nimlab(line);
    command.arg("-o").arg(path);
    command
}

/// Runs the survey on a file that starts as `start`, and returns what the file then holds.
pub fn resumed(line: &str, name: &str, start: &[u8]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, start).unwrap();
    assert_eq!(output_of(&mut writing(line, &path)), "");
    fs::read_to_string(path).unwrap()
}

#[track_caller]
pub fn assert_file_refused(line: &str, name: &str, contents: &str, cause: &str) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, contents).unwrap();
    assert_refused(&mut writing(line, &path), 2, &format!("{name}` {cause}"));
    assert_eq!(fs::read_to_string(path).unwrap(), contents);
}

#[test]
fn octal_codes_come_once_each_and_shortest_first() {
    let mut codes: Vec<String> =
        (1..512).map(|code| format!("0.{code:03o}").trim_end_matches('0').into()).collect();
    codes.sort_by_key(String::len);
    assert_eq!(column(&rows(&mut nimlab("survey --octal 3 --time-limit 1e-9")), "game"), codes);
}

#[test]
fn subtraction_periods_are_those_of_a_naive_sequence() {
    let rows = rows(&mut nimlab("survey --subtraction 7"));
    assert_eq!(column(&rows, "game").iter().collect::<std::collections::HashSet<_>>().len(), 127);
    for row in rows {
        let takes = row["game"].as_str().unwrap().strip_prefix("subtract:").unwrap().split(',');
        let takes: Vec<usize> = takes.map(|take| take.parse().unwrap()).collect();
        let mut values = Vec::new();
        for heap in 0..400 {
            let is_reached =
                |value: &u8| takes.iter().any(|&take| take <= heap && values[heap - take] == *value);
            values.push((0..).find(|value| !is_reached(value)).unwrap());
        }
        let holds = |from: usize, period: usize| values[from + period..] == values[from..400 - period];
        let period = (1..100).find(|&period| holds(200, period)).unwrap();
        let preperiod = (0..200).find(|&from| holds(from, period)).unwrap();
        assert!(
            row["verdict"] == "proved" && row["period"] == period && row["preperiod"] == preperiod,
            "{row}"
        );
    }
}

#[test]
fn a_grid_has_a_row_even_for_a_point_that_is_no_game() {
    let rows = rows(&mut nimlab("survey range --vary L=0..2 --set R=3"));
    assert_eq!(column(&rows, "game"), ["range L=0", "range L=1", "range L=2"]);
    assert_eq!(column(&rows, "verdict"), ["error", "proved", "proved"]);
    assert!(column(&rows, "notes")[0].contains("requires"));
    assert_eq!(rows[2]["period"], 5);
}

#[test]
fn a_game_that_runs_out_of_time_is_unknown() {
    let rows = rows(nimlab("survey --input - --time-limit 0.05 --threads 1").write_stdin("0.6\n0.007\n"));
    assert_eq!(column(&rows, "verdict"), ["unknown", "unknown"]);
    assert!(rows.iter().all(|row| row["period"].is_null() && row["notes"] != ""));
}

#[test]
fn a_list_is_read_as_people_save_it() {
    let list = "\u{FEFF}# 游戏\r\nKayles # pins\r\n\r\n\"subtract:1,2\"\r  sum of n; move n -= 2\n";
    let rows = rows(nimlab("survey --input -").write_stdin(list));
    assert_eq!(column(&rows, "game"), ["Kayles", "subtract:1,2", "sum of n; move n -= 2"]);
    assert_eq!(rows.iter().map(|row| row["period"].clone()).collect::<Vec<_>>(), [12, 3, 4]);
}

#[test]
fn a_family_that_cannot_be_surveyed_is_refused() {
    for (line, cause) in [
        ("survey", "--octal"),
        ("survey --octal 2 --subtraction 2", "cannot be used with"),
        ("survey --octal 0", "from 1 to 6"),
        ("survey --subtraction 1e30", "from 1 to 20"),
        ("survey --octal 1 --vary L=1..2", "need one GAME"),
        ("survey range --vary L=1..2", "`R` has no value"),
        ("survey range --vary L=5..6 --vary R=1..2", "requires"),
        ("survey nim --vary L=1..2", "no parameter or memory `L`"),
        ("survey --input -", "no games"),
        ("survey --octal 1 -o tests", "not a plain file"),
    ] {
        assert_refused(&mut nimlab(line), 2, cause);
    }
    assert_refused(nimlab("survey --input -").write_stdin("nim\n\nkayels\n"), 2, "line 3: unknown game");
}

#[test]
fn a_killed_run_resumes_to_the_same_file() {
    let folder = tempfile::tempdir().unwrap();
    let (line, path) = ("survey --subtraction 11", folder.path().join("rows.csv"));
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_nimlab"));
    let mut child = command.args(line.split(' ')).arg("-o").arg(&path).spawn().unwrap();
    while path.metadata().map_or(0, |file| file.len()) < 1000 && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(resumed(line, "rows.csv", &fs::read(path).unwrap()), answer(&format!("{line} --threads 1")));
}

#[test]
fn a_file_cut_anywhere_resumes_to_the_same_file() {
    let line = "survey --subtraction 2";
    for (name, format) in [("rows.csv", "csv"), ("rows.jsonl", "jsonl")] {
        let whole = answer(&format!("{line} --format {format}"));
        let line_ends = whole.match_indices('\n').flat_map(|(end, _)| [end, end + 1]);
        for length in (0..whole.len()).step_by(7).chain(line_ends) {
            assert_eq!(resumed(line, name, &whole.as_bytes()[..length]), whole, "{length}");
        }
        assert_eq!(resumed(line, name, &[&whole.as_bytes()[..100], &[0; 50]].concat()), whole);
    }
}

#[test]
fn a_file_that_an_editor_saved_resumes() {
    let whole = answer(FIXTURES_SURVEY);
    let (start, rest) = whole.split_at(whole.find("subtract:3").unwrap());
    let saved = format!("\u{FEFF}{}\r\n", start.replace('\n', "\r\n"));
    assert_eq!(resumed(FIXTURES_SURVEY, "rows.csv", saved.as_bytes()), saved + rest);
}

#[test]
fn version_1_files_resume_and_their_rows_are_not_worked_out_again() {
    for (fixture, name, format) in [(FIXTURES[0], "rows.csv", "csv"), (FIXTURES[1], "rows.jsonl", "jsonl")] {
        let marked = |text: String| text.replacen("proved", "checked", 1);
        let start = marked(fs::read_to_string(fixture).unwrap());
        let whole = marked(answer(&format!("{FIXTURES_SURVEY} --format {format}")));
        assert_eq!(resumed(FIXTURES_SURVEY, name, start.as_bytes()), whole);
    }
}

#[test]
fn a_file_that_is_not_this_surveys_is_refused_by_name_and_left_alone() {
    let [csv, jsonl] = FIXTURES.map(|fixture| fs::read_to_string(fixture).unwrap());
    for other in
        ["--subtraction 4 --time-limit 600", "--subtraction 3", "--subtraction 3 --time-limit 600 --discover"]
    {
        assert_file_refused(&format!("survey {other}"), "rows.csv", &csv, "is from a different survey");
    }
    let without_second_row: String =
        csv.split_inclusive('\n').filter(|line| !line.starts_with("subtract:2,")).collect();
    for (name, contents, cause) in [
        ("rows.csv", csv.replace("v1-", "v3-").replace("notes", "notes,more"), "is in version 3"),
        ("rows.jsonl", jsonl.replace("v1-", "v3-"), "is in version 3"),
        ("rows.csv", without_second_row, "was edited: line 3"),
        ("rows.csv", csv.replacen("proved", "pr", 1), "cannot be resumed: line 2"),
        ("rows.csv", jsonl, "cannot be resumed: line 1"),
        ("rows.jsonl", csv, "cannot be resumed: line 1"),
        ("notes.txt", "my notes, with no line end".into(), "cannot be resumed: line 1"),
        ("rows.csv", answer(FIXTURES_SURVEY) + "my notes", "cannot be resumed: line 9"),
    ] {
        assert_file_refused(FIXTURES_SURVEY, name, &contents, cause);
    }
}

#[test]
fn a_changed_rule_file_makes_a_different_survey() {
    let folder = tempfile::tempdir().unwrap();
    let survey_of = |rule: &str| {
        fs::write(folder.path().join("my.rules"), rule).unwrap();
        let mut command = nimlab("survey my.rules --vary K=1..2 -o rows.csv");
        command.current_dir(&folder);
        command
    };
    survey_of("param K; sum of n; move n -= K").assert().success();
    assert_refused(&mut survey_of("param K; sum of n; move n -= K + 1"), 2, "different survey");
}

#[test]
fn a_file_in_use_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().lock().unwrap();
    assert_refused(&mut writing(FIXTURES_SURVEY, file.path()), 2, "is in use");
}

#[test]
fn text_that_a_spreadsheet_would_run_or_alter_stays_text_and_resumes() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("=1+1.rules"), "sum of n; move n -= 1").unwrap();
    fs::write(folder.path().join("list"), "=1+1.rules\n0.1E5\n0.30\n0.3\n").unwrap();
    for _ in 0..2 {
        nimlab("survey --input list --time-limit 0.01 -o rows.csv").current_dir(&folder).assert().success();
        let text = fs::read_to_string(folder.path().join("rows.csv")).unwrap();
        let games: Vec<_> = text.lines().map(|line| line.split(',').next().unwrap()).collect();
        assert_eq!(games, ["game", "'=1+1.rules", "'0.1E5", "'0.30", "0.3"]);
    }
}
