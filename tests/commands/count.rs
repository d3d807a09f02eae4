//! `nimlab count`

use super::{answer, assert_refused, in_folder, json, nimlab, output_of};

#[track_caller]
fn assert_count(line: &str, due: &str) {
    assert_eq!(answer(&format!("count {line}")).trim(), due, "{line}");
}

/// The samples of AtCoder ABC212 H and Luogu P7609, by flags and by the rules in `examples`.
#[test]
fn contest_samples() {
    assert_count("nim --heaps 1..2 --sizes 1,2 --wins --mod 998244353", "4");
    assert_count("nim --heaps 1..100 --sizes 3,5,7 --wins --mod 998244353", "112184936");
    assert_count("examples/abc212_h.rules --set S=3,5,7 --heaps 1..100 --wins --mod 998244353", "112184936");
    assert_count("nim --total 6 --max 2,3,4 --wins --mod 998244353", "4");
    assert_count("examples/luogu_p7609.rules --heaps 3 --wins", "4");
}

/// Project Euler 260, 301, 310, 509 and 665: the figures in their statements, and some of their answers.
#[test]
fn project_euler() {
    let any_heaps = "'heaps x, y, z; move x -= k for k >= 1; move y -= k for k >= 1; move z -= k for k >= 1; \
                     move x -= k, y -= k for k >= 1; move x -= k, z -= k for k >= 1; \
                     move y -= k, z -= k for k >= 1; move x -= k, y -= k, z -= k for k >= 1'";
    assert_count(&format!("{any_heaps} --max 100 --sorted --sum x+y+z"), "173895");
    assert_count(
        "nim --heaps 3 --min 1 --where 'h[1] <= 2**30 and h[2] == 2*h[1] and h[3] == 3*h[1]' --max 1e10",
        "2178309",
    );
    assert_count("subtract:squares --heaps 3 --max 29 --sorted", "1160");
    let divisors = "'sum of n; move n -= d for d in divisors(n) if d < n' --heaps 3 --min 1 --wins";
    assert_count(&format!("{divisors} --max 100"), "735494");
    assert_count(&format!("{divisors} --max 123456787654321 --mod 1234567890"), "151725678");
    let proportionate = "'heaps x, y; move x -= k for k >= 1; move y -= k for k >= 1; \
                         move x -= a * k, y -= b * k for a in [1, 2], b in [1, 2], k >= 1 if a + b < 4'";
    assert_count(&format!("{proportionate} --sorted --where x+y<=1000 --sum x+y"), "117002");
}

#[test]
fn sizes_past_any_table() {
    // The last heap is fixed by the others: (2^60)^(10^18 - 1), which is -1 modulo 2^60 + 1.
    assert_count("nim --heaps 1e18 --max 2^60-1 --mod 2^60+1", &(1u64 << 60).to_string());
    assert_count("nim --heaps 3 --total 2^100", "3");
    assert_count("nim --heaps 2 --sizes 1e30,5,1e20", "3");
    assert_count("wythoff --max 2,1e18", "3");
    assert_count("nim --heaps 2 --max 1e10 --sum h[1]*10**18*4 --where h[1]<4", "24000000000000000000");
    // Lasker's values only swap 4k + 3 with 4k + 4.
    assert_eq!(answer("count lasker --heaps 9 --max 4e30"), answer("count nim --heaps 9 --max 4e30"));
    // Taking one at a time, every way to share an even total loses.
    assert_count("subtract:1 --heaps 3 --total 1e18", "500000000000000001500000000000000001");
    assert_count("subtract:1,2 --max 3e20 --sum n", "15000000000000000000150000000000000000000");
    assert_eq!(json("count nim --heaps 3 --max 100,200,300"), json("count nim --max '100 200 300'"));
}

#[test]
fn sizes_from_a_file() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("sizes.csv"), "\u{FEFF}size\r\n3\r\n5\r\n7\r\n5\r\n").unwrap();
    assert_eq!(output_of(&mut in_folder("count nim --heaps 2 --sizes @sizes.csv", &folder)), "3\n");
    assert_refused(&mut in_folder("count nim --sizes @none.csv", &folder), 2, "none.csv");
}

#[test]
fn a_failure_outside_the_counted_openings_is_no_error() {
    let rule = "'sum of n; move n -= 2; move n = n if n == 3'";
    assert_count(&format!("{rule} --heaps 2 --max 8 --where 'all(x % 2 == 0 for x in h)'"), "13");
    assert_refused(&mut nimlab(&format!("count {rule} --heaps 2 --max 8")), 2, "cycle");
}

#[test]
fn refusals_name_their_cause() {
    for (line, code, cause) in [
        ("nim --heaps 3", 2, "largest heap"),
        ("nim --heaps 2 --max 2,3,4", 2, "3 maxima"),
        ("nim --max 1,000", 2, "commas"),
        ("nim --heaps 5..2 --max 3", 2, "smaller end first"),
        ("nim --max 3 --mod 0", 2, "modulus"),
        ("nim --max 3 --min 4", 2, "above the largest"),
        ("nim --max 3 --sizes -1", 2, "negative"),
        ("wythoff --heaps 1..2 --max 3", 2, "heaps"),
        ("nim --heaps 2 --max 3 --where n>1", 2, "for 1 heap"),
        ("nim --heaps 2 --max 3 --sum 6/h[1]", 2, "division by zero"),
        ("nim --heaps 1e18 --max 9", 3, "modulus"),
        ("nim+veto --heaps 5000 --max 9", 3, "independent"),
        ("nim --heaps 3 --max 1e18 --where h[1]*h[2]<h[3]", 3, "product"),
    ] {
        assert_refused(&mut nimlab(&format!("count {line}")), code, cause);
    }
}
