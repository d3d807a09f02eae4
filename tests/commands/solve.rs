use serde_json::json;

use crate::*;

#[test]
fn json_has_the_promised_shape() {
    let winning = json!({"text": "take 2 from heap 1", "changes": [{"heap": 1, "to": ["1"]}], "memory": {}});
    assert_eq!(
        json("solve nim 3 4 5"),
        json!({"outcome": "win", "grundy": "2", "method": "theory", "moves": [winning]})
    );
    assert_eq!(
        json("solve nim+misere 1"),
        json!({"outcome": "loss", "grundy": null, "method": "theory", "moves": []})
    );
    assert_eq!(json("solve kayles 3")["moves"][0]["changes"], json!([{"heap": 1, "to": ["1", "1"]}]));
    assert_eq!(
        json("solve nim+pass 1 1")["moves"],
        json!([{"text": "pass", "changes": [], "memory": {"passes": "0"}}])
    );
}

#[test]
fn moves_are_counted_as_asked() {
    let listed = |line: &str| json(line)["moves"].as_array().unwrap().len();
    assert_eq!(listed("solve nim 1 1 1"), 1);
    assert_eq!(listed("solve nim 1 1 1 --moves 0"), 0);
    assert_eq!(listed("solve nim 1 1 1 --moves all"), 3);
    assert_eq!(listed("solve nim+veto 2 2"), 2);
    let capped = json("solve range:1000000,2000000 2500000 1000000 --moves all");
    assert_eq!((capped["moves"].as_array().unwrap().len(), &capped["truncated"]), (10_000, &json!(true)));
}

#[test]
fn a_position_reads_the_same_however_it_is_typed() {
    let expected = answer("solve nim 3 4 5");
    for typed in ["3,4,5", "3, 4, 5", "(3, 4, 5)", "[3,4,5]", "3;4;5", "3，4，5", "３ ４ ５"] {
        assert_eq!(answer(&format!("solve nim {typed}")), expected, "{typed}");
    }
    let utf16: Vec<u8> =
        "\u{FEFF}# 三堆\r\n3\r\n4\r\n\r\n5\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(output_of(nimlab("solve nim --input -").write_stdin(utf16)), expected);
}

#[test]
fn a_batch_answers_each_line_as_a_single_run_would() {
    let positions = ["3 4 5", "2 2", "40 41 7", "1 1 1 1", "60 2 61", "0"];
    let lines =
        output_of(nimlab("solve nim+veto --batch --json").write_stdin(positions.join("\n\n# a comment\n")));
    assert_eq!(lines.lines().count(), positions.len());
    for (line, position) in lines.lines().zip(positions) {
        let (batched, single): (Value, _) =
            (serde_json::from_str(line).unwrap(), json(&format!("solve nim+veto {position}")));
        assert_eq!((&batched["outcome"], &batched["moves"]), (&single["outcome"], &single["moves"]));
    }
}

#[test]
fn a_bad_line_in_a_batch_is_named_after_the_answers_before_it() {
    let output = nimlab("solve nim --batch")
        .write_stdin("1 1\n2\n-3\n4\n")
        .assert()
        .code(2)
        .stdout("loss\nwin: take 2 from heap 1\n");
    assert!(String::from_utf8_lossy(&output.get_output().stderr).contains("line 3: heap 1 is `-3`"));
}

#[test]
fn a_batch_reads_every_kind_of_line_end() {
    for end in ["\n", "\r\n", "\r"] {
        assert_eq!(
            output_of(nimlab("solve nim --batch --moves 0").write_stdin(["1 1", "2", "3 3"].join(end))),
            "loss\nwin\nloss\n"
        );
    }
}

#[test]
fn explanations_teach() {
    assert!(answer("solve nim 3 4 5 --explain").contains("101 = 5"));
    assert!(answer("solve fibonacci 100 --explain").contains("89 + 8 + 3"));
    assert!(answer("solve kayles 3 9 --explain").contains("heap 2 (9) has value 4"));
    assert!(
        answer("solve nim+veto 3 4 5 --explain")
            .contains("The veto cannot stop the win: 2 different moves win")
    );
    assert!(answer("solve nim+veto 1 --explain").contains("the only move left may not be rejected"));
}

#[test]
fn the_method_can_be_chosen() {
    for method in ["theory", "table", "search"] {
        let solution = json(&format!("solve wythoff 30 40 --method {method}"));
        assert_eq!(
            (&solution["method"], &solution["moves"]),
            (&json!(method), &json("solve wythoff 30 40")["moves"])
        );
    }
    assert_refused(&mut nimlab("solve kayles 5 --method theory"), 3, "no closed form");
}

#[test]
fn bad_input_names_the_cause() {
    for (line, cause) in [
        ("solve nim", "no heaps"),
        ("solve nim 3 -4", "negative"),
        ("solve nim 2.5", "fractional"),
        ("solve nim 1,000", "ambiguous"),
        ("solve 0.7G 3", "`G`"),
        ("solve range:5,2 3", "L <= R"),
        ("solve range 3", "`L` has no value"),
        ("solve wythoff 1 2 3", "2 heaps"),
        ("solve nim+vetoo 3", "did you mean `veto`"),
        ("solve nim+same 3 --set last=2", "`last` is 2"),
        ("solve fibonacci 9 --set limt=2", "did you mean `limit`"),
        ("solve nim 3 --set limit", "no `=`"),
        ("solve missing.rules 3", "cannot read `missing.rules`"),
        ("solve nim --input missing.txt", "cannot read `missing.txt`"),
        ("solve 'heaps n; move n -= 1 + 0 * (6 / (n - 2))' 5", "division by zero"),
        ("solve 'heaps n; move n = 1 - n if n < 2' 1", "(1) -> (0) -> (1)"),
    ] {
        assert_refused(&mut nimlab(line), 2, cause);
    }
}
