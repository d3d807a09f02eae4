use serde_json::json;

use crate::*;

#[test]
fn csv_has_a_header_and_rows_in_lexicographic_order() {
    assert_eq!(
        answer("table wythoff --max 1 --format csv"),
        "x,y,outcome\n0,0,loss\n0,1,win\n1,0,win\n1,1,win\n"
    );
    assert_eq!(
        answer("table nim --heaps 2 --max 1 --grundy --sorted --format csv"),
        "h1,h2,grundy\n0,0,0\n0,1,1\n1,1,0\n"
    );
    assert_eq!(answer("table wythoff --max 3 --losing --format csv"), "x,y\n0,0\n1,2\n2,1\n");
    let varied = "n,limit,outcome\n0,0,loss\n0,1,loss\n1,0,loss\n1,1,win\n";
    assert_eq!(answer("table fibonacci --max 1 --vary limit=0..1 --format csv"), varied);
}

#[test]
fn json_holds_numbers_as_strings() {
    let table = json!({"columns": ["n", "grundy"], "rows": [["0", "0"], ["1", "1"], ["2", "0"]]});
    assert_eq!(json("table subtract:1 --max 2 --grundy"), table);
    assert_eq!(json("table nim+misere --max 0 --losing"), json!({"columns": ["n"], "rows": []}));
    assert_eq!(json("table nim --heaps 20 --max 15 --count"), (1u128 << 76).to_string());
    assert_eq!(answer("table nim+veto --heaps 3 --max 300 --count"), "135750\n");
}

#[test]
fn npy_has_one_axis_a_heap_or_one_row_a_loss() {
    fn array<T: npyz::Deserialize>(line: &str) -> (Vec<u64>, Vec<T>) {
        let bytes = nimlab(&format!("{line} --format npy")).assert().success().get_output().stdout.clone();
        let file = npyz::NpyFile::new(&bytes[..]).unwrap();
        (file.shape().to_vec(), file.into_vec().unwrap())
    }
    assert_eq!(array("table nim --heaps 2 --max 1"), (vec![2, 2], vec![true, false, false, true]));
    assert_eq!(array("table wythoff --max 1 --grundy"), (vec![2, 2], vec![0i64, 1, 1, 2]));
    assert_eq!(array("table wythoff --max 3 --losing"), (vec![3, 2], vec![0i64, 0, 1, 2, 2, 1]));
    assert_eq!(array::<bool>("table fibonacci --max 4 --vary limit=1..3").0, [5, 3]);
}

#[test]
fn a_file_is_replaced_only_by_a_whole_table() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.csv");
    std::fs::write(&path, "earlier work").unwrap();
    let failing = "table 'heaps n; move n -= 1 + 1 / (50 - n)' --max 99 -o out.csv";
    assert_refused(nimlab(failing).current_dir(folder.path()), 2, "division by zero");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "earlier work");

    assert_eq!(output_of(nimlab("table nim --max 1 -o out.csv").current_dir(folder.path())), "");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "n,outcome\n0,loss\n1,win\n");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn other_wordings_get_the_same_kernel() {
    for twist in ["pass", "veto", "pair"] {
        let table = |game: &str| {
            nimlab(&format!("table {game} --heaps 3 --max 40 --count --explain")).output().unwrap()
        };
        let (built_in, written) =
            (table(&format!("nim+{twist}")), table(&format!("benches/yardsticks/rules/{twist}.rules")));
        assert_eq!(built_in, written);
        assert_eq!(written.stderr, b"method: table (bit-parallel rays)\n");
    }
}

#[test]
fn bad_requests_name_the_cause() {
    for (line, cause) in [
        ("table nim --max -1", "negative"),
        ("table nim --max 3 --heaps 0", "no heaps"),
        ("table wythoff --max 3 --heaps 3", "2 heaps"),
        ("table nim+veto --max 3 --grundy", "do not add"),
        ("table nim --max 3 --vary k=1..2", "no parameter or memory `k`"),
        ("table fibonacci --max 3 --vary limit=3..1", "smaller end first"),
        ("table fibonacci --max 3 --vary limit=3", "A..B"),
        ("table nim --heaps 2 --max 3 --sorted --format npy", "cannot be `--sorted`"),
        ("table nim --max 3 -o no/such/folder.csv", "cannot write"),
    ] {
        assert_refused(&mut nimlab(line), 2, cause);
    }
}
