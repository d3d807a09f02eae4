use std::collections::BTreeSet;

use crate::*;

fn numbers(line: &str) -> Vec<u128> {
    line.split(' ').map(|word| word.parse().unwrap()).collect()
}

/// The input that `cases` prints, and the answers that `judge` gives to it.
fn made(problem: &str, flags: &str) -> (String, Vec<String>) {
    let input = answer(&format!("cases {problem} {flags}"));
    let answers = output_of(nimlab(&format!("judge {problem}")).write_stdin(&*input));
    (input, answers.lines().map(String::from).collect())
}

#[test]
fn about_half_are_losses_and_those_are_large() {
    for (problem, flags) in [
        ("nim --layout 'h[30]'", "--max 1e18 --min 1"),
        ("wythoff --layout 'x y'", "--max 1e30"),
        ("fibonacci --layout n", "--max 1e18 --min 2"),
        ("subtract:1,3,4 --layout n", "--max 1e18"),
        ("kayles --layout 'h[3]'", "--max 1e18"),
        ("range --layout 'L R n'", "--max 1e18"),
        ("examples/cf1919a_wallets.rules --layout 'alice bob'", "--max 1e18"),
    ] {
        let (input, answers) = made(problem, &format!("{flags} --count 30"));
        let lines = Vec::from_iter(input.lines());
        assert!(lines.len() == 30 && BTreeSet::from_iter(&lines).len() >= 28, "{problem}: {input}");
        let losses = Vec::from_iter(lines.iter().zip(&answers).filter(|(_, answer)| *answer == "loss"));
        let large = losses.iter().filter(|(line, _)| *numbers(line).last().unwrap() > 10u128.pow(12)).count();
        assert!((14..=16).contains(&losses.len()) && large >= 7, "{problem}: {input}");
    }
}

#[test]
fn there_are_edges_and_cases_that_plain_nim_gets_wrong() {
    let (input, answers) =
        made("nim+misere --layout 'T * (n h[n])'", "--min 1 --max 1e9 --heaps 2..6 --count 40");
    let lists = Vec::from_iter(input.lines().skip(2).step_by(2).map(numbers));
    assert!(
        lists.iter().all(|heaps| (2..=6).contains(&heaps.len())
            && heaps.iter().all(|heap| (1..=1_000_000_000).contains(heap)))
    );
    assert!(lists.contains(&vec![1, 1]) && lists.contains(&vec![1_000_000_000; 6]));
    let nim_loses = |heaps: &Vec<u128>| heaps.iter().fold(0, |xor, heap| xor ^ heap) == 0;
    assert!(lists.iter().zip(answers).any(|(heaps, answer)| nim_loses(heaps) != (answer == "loss")));
}

#[test]
fn a_seed_fixes_the_cases_on_any_number_of_threads() {
    let line = "cases subtract --layout 'k S[k] T * (n h[n])' --range S=1..9 --max 1e12 --count 12";
    let first = answer(&format!("{line} --seed 5"));
    assert_eq!(first, answer(&format!("{line} --seed 5 --threads 1")));
    assert_ne!(first, answer(&format!("{line} --seed 6")));
    assert!(numbers(first.lines().nth(1).unwrap()).iter().all(|take| (1..=9).contains(take)));
    assert_eq!(first.lines().nth(2), Some("12"));
}

#[test]
fn every_case_meets_what_the_rule_assumes() {
    for (problem, flags) in [
        (
            "'heaps h[]; assume len(h) == 19; move h[i] -= k for 1 <= i <= len(h), k >= 1' --layout 'n h[n]'",
            "--max 9 --count 4",
        ),
        (
            "'heaps h[]; assume distinct(h) and sum(h) == 12; move h[i] -= 1 for 1 <= i <= len(h)' --layout 'n h[n]'",
            "--max 6 --count 4",
        ),
        ("examples/abc201_d_grid.rules --layout 'H w W=w G[H * w] row=1 column=1'", "--max 9 --count 4"),
        ("wythoff --layout 'x y until 0'", "--max 2 --count 4"),
    ] {
        assert_eq!(made(problem, flags).1.len(), 4, "{problem}");
    }
}

#[test]
fn numbered_files_hold_inputs_and_their_answers_and_replace_no_input() {
    let folder = tempfile::tempdir().unwrap();
    output_of(&mut in_folder("cases arc137c --max 1e9 --count 10 -o tests", &folder));
    let (tests, read) = (folder.path().join("tests"), |path| std::fs::read_to_string(path).unwrap());
    assert_eq!(listing(&tests)[..3], ["01.ans", "01.in", "02.ans"]);
    assert_eq!(listing(&tests).len(), 20);
    for number in ["01", "10"] {
        let judged = output_of(&mut in_folder(&format!("judge arc137c --input {number}.in"), &tests));
        assert_eq!(judged, read(tests.join(format!("{number}.ans"))));
    }
    std::fs::write(folder.path().join("2.in"), "1 2").unwrap();
    assert_refused(
        &mut in_folder("cases subtract --set S=@2.in --layout n --max 9 --count 2 -o .", &folder),
        2,
        "same file",
    );
    assert_eq!(listing(&folder), ["2.in", "tests"]);
}

#[test]
fn bounds_that_allow_nothing_are_refused() {
    for (arguments, cause) in [
        ("nim --layout n --min 5 --max 4", "between 5 and 4"),
        ("wythoff --layout 'x y' --max 4 --heaps 3", "fixes the number"),
        ("nim --layout n --max 4 --range k=1..2", "`k`"),
        ("nim --layout n --max 4 --count 0", "number of cases"),
        ("nim --layout 'n h[n]' --max 4 --count 1000 --heaps 1e6", "more than"),
        ("range --layout 'L R n' --max 9 --range L=5 --range R=1..4", "L <= R"),
        ("'heaps n; assume n > 9; move n -= 1' --layout n --max 9", "no case"),
    ] {
        assert_refused(&mut nimlab(&format!("cases {arguments}")), 2, cause);
    }
}
