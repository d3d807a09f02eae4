//! `table --value` and `table --genus`.

use serde_json::json;

use crate::*;

const PARTISAN: &str = "'sum of n; players Ann, Ben; param K = 3; move n -= k for k in [1, 4] by Ann; move n -= k for k in [2, K] by Ben'";
const LOOPY: &str = "'sum of n; draws; move n -= k for k in [1, 2]; move n += 2 if n % 4 == 1'";

fn rows_of(table: &Value) -> Vec<serde_json::Map<String, Value>> {
    let names = table["columns"].as_array().unwrap().iter().map(|name| name.as_str().unwrap().to_string());
    let row = |row: &Value| names.clone().zip(row.as_array().unwrap().clone()).collect();
    table["rows"].as_array().unwrap().iter().map(row).collect()
}

/// The rows are those of the table of outcomes, and each has what `solve` says of it.
#[track_caller]
fn assert_rows_are_solutions(game: &str, extent: &str, flags: &str) {
    let [rows, plain] = [flags, ""].map(|flags| rows_of(&json(&format!("table {game} {extent} {flags}"))));
    let is_heap = |name: &String| name == "n" || name.starts_with('h');
    let heaps = |row: &serde_json::Map<String, Value>| {
        let sizes = row.iter().filter(|(name, _)| is_heap(name)).map(|(_, size)| size.as_str().unwrap());
        sizes.collect::<Vec<_>>().join(" ") + "\n"
    };
    assert_eq!(Vec::from_iter(rows.iter().map(heaps)), Vec::from_iter(plain.iter().map(heaps)));
    // From the last, so that one quotient names them all.
    let positions: String = rows.iter().rev().map(heaps).collect();
    let solved = output_of(nimlab(&format!("solve {game} --batch --json {flags}")).write_stdin(positions));
    assert_eq!(solved.lines().count(), rows.len());
    for ((row, plain), line) in rows.iter().zip(&plain).zip(solved.lines().rev()) {
        let solution: Value = serde_json::from_str(line).unwrap();
        assert_eq!(row["outcome"], plain["outcome"], "{game} at {}", heaps(row));
        for name in ["winner", "value", "mean", "temperature", "genus"] {
            assert_eq!(row.get(name).unwrap_or(&Value::Null), &solution[name], "{game} at {}", heaps(row));
        }
    }
}

#[test]
fn every_shape_of_table_agrees_with_solve() {
    let shapes =
        ["--max 9", "--heaps 2 --min 2 --max 6", "--heaps 3 --max 4", "--heaps 3 --min 1 --max 6 --sorted"];
    let second_starts = format!("{PARTISAN} --mover Ben");
    let selective = "'sum of n; misere; assume n % 3 != 0; move n -= k for k in [1, 4]'";
    for shape in shapes {
        for game in ["kayles", LOOPY, PARTISAN, &second_starts, "0.123+misere", selective] {
            assert_rows_are_solutions(game, shape, "--value");
        }
        assert_rows_are_solutions("0.07+misere", shape, "--genus");
        assert_rows_are_solutions("kayles", shape, "--genus --value");
    }
}

#[test]
fn each_varied_value_has_the_rows_of_its_own_table() {
    let varied = rows_of(&json(&format!("table {PARTISAN} --max 7 --vary K=3..5 --value")));
    for take in ["3", "4", "5"] {
        let mut own = varied.clone();
        own.retain_mut(|row| row.remove("K").unwrap() == take);
        assert_eq!(own, rows_of(&json(&format!("table {PARTISAN} --max 7 --set K={take} --value"))));
    }
    let table =
        json("table 'sum of n; param K; misere; move n -= k for 1 <= k <= K' --max 4 --vary K=1..2 --value");
    assert_ne!(table["quotients"][0].as_str().unwrap(), table["quotients"][1].as_str().unwrap());
}

#[test]
fn csv_holds_values_as_they_are_written() {
    let switch = "'heaps n; players Ann, Ben; move n = 1 if n == 3 by Ann; move n = 2 if n == 3 by Ben
        move n = 0 if n == 1 or n == 4 by Ann; move n = 0 if n == 2 by Ben; move n = 1 if n == 4 by Ben'";
    let csv = answer(&format!("table {switch} --min 2 --max 4 --value --format csv"));
    let lines = [
        "n,outcome,winner,value,mean,temperature",
        "2,loss,Ben,-1,-1,-1",
        "3,win,Ann,+-1,0,1",
        "4,win,Ann,1/2,1/2,-1/2",
    ];
    assert_eq!(Vec::from_iter(csv.lines()), lines);
    let looping = "'heaps n; draws; move n -= k for k >= 1; move n = 2 if n == 2'";
    assert!(
        answer(&format!("table {looping} --max 2 --value --format csv")).ends_with("2,win,\"inf(0,1)\"\n")
    );
}

#[test]
fn formats_of_numbers_take_only_grundy_values() {
    for format in ["npy", "bfile"] {
        let bytes = |flag| nimlab(&format!("table kayles --max 30 {flag} --format {format}")).unwrap().stdout;
        assert_eq!(bytes("--value"), bytes("--grundy"));
        let refuse = |line: &str, cause| {
            assert_refused(&mut nimlab(&format!("table {line} --format {format}")), 2, cause)
        };
        refuse("kayles+misere --max 9 --value", "an element of a misère quotient is text");
        refuse("kayles --max 9 --genus", "a genus is text");
    }
    assert_refused(&mut nimlab("table nim+veto --max 3 --value"), 2, "a veto counts");
    assert_refused(&mut nimlab("table nim --max 3 --value --losing"), 2, "--losing");
}

#[test]
fn a_genus_sequence_says_whether_it_is_tame() {
    assert_eq!(json("table kayles --max 4 --genus")["tame"], json!(true));
    assert_eq!(json("table kayles --max 9 --genus")["tame"], json!(false));
    assert!(answer("table kayles --max 9 --genus").contains("the first wild one is 5."));
}

#[test]
fn a_stopped_table_gives_its_exact_rows_and_spares_the_file() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("out.json"), "earlier work").unwrap();
    let line = "table 0.07+misere --max 500 --value --memory-limit 1MB -o out.json";
    let output = in_folder(line, &folder).assert().code(3).get_output().clone();
    let table: Value = serde_json::from_slice(&output.stdout).unwrap();
    let reach: usize = table["exact_to"].as_str().unwrap().parse().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains(&format!("exact for heaps up to {reach},")));
    assert_eq!(table["rows"], json(&format!("table 0.07+misere --max {reach} --value"))["rows"]);
    assert_eq!(std::fs::read_to_string(folder.path().join("out.json")).unwrap(), "earlier work");
    assert_eq!(listing(&folder), ["out.json"]);
}
