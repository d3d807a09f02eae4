//! `nimlab export`. What its programs answer is tested in `tests/twin/exported`.

use crate::*;

fn has(program: &str) -> bool {
    std::process::Command::new(program).arg("--version").output().is_ok_and(|output| output.status.success())
}

/// The program's output on this input, if this machine can run it.
pub fn run(source: &str, language: &str, input: &str) -> Option<String> {
    let folder = tempfile::tempdir().unwrap();
    let (path, binary) = (folder.path().join(format!("a.{language}")), folder.path().join("a"));
    std::fs::write(&path, source).unwrap();
    has(if language == "cpp" { "g++" } else { "python3" }).then_some(())?;
    if language == "py" {
        return Some(output_of(
            Command::new("python3").args(["-Xutf8", "-Werror"]).arg(path).write_stdin(input),
        ));
    }
    Command::new("g++")
        .args(["-std=c++17", "-Wall", "-Wextra", "-Werror", "-o"])
        .args([&binary, &path])
        .assert()
        .success();
    Some(output_of(Command::new(binary).write_stdin(input)))
}

#[test]
fn a_program_passes_the_published_samples_and_says_that_it_was_tried() {
    for (language, tool) in [("cpp", "g++"), ("py", "python3")] {
        let output =
            nimlab(&format!("export range --to {language} --layout 'N L R h[N]' --say First,Second"))
                .output()
                .unwrap();
        let [source, report] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(
            source.contains("move n -= k for L <= k <= R") && source.contains(" proved: "),
            "{source}{report}"
        );
        assert_eq!(report.contains("\ntested: "), has(tool), "{report}");
        let samples = "3 1 2\n2 3 3\n5 1 1\n3 1 4 1 5\n7 3 14\n10 20 30 40 50 60 70\n";
        assert!(run(&source, language, samples).is_none_or(|answers| answers == "First\nSecond\nFirst\n"));
    }
}

#[test]
fn with_no_compiler_it_says_that_the_program_was_not_tried() {
    let output =
        nimlab("export wythoff --to cpp --move").env("PATH", "").assert().success().get_output().clone();
    assert!(String::from_utf8(output.stderr).unwrap().contains("not tested: none of g++, clang++"));
    let source = String::from_utf8(output.stdout).unwrap();
    assert!(
        source.contains("It was not run") && source.contains("Heaps best_move(") && !source.contains("main(")
    );
}

#[test]
fn users_words_and_names_stay_words_and_names() {
    let rule = "# coding: rot13 */ \"\"\" \u{202e}\u{c}$body \\\n# ??/\nparam EOF, value\nheaps long, 堆\nmemory h = 1\n\
                move long -= k, h = 1 - h for 1 <= k <= EOF if h or k != value # \\ \nmove 堆 -= 1";
    let words = ["先\"手\\ ??/ %s {x}", "'''$0\u{202e}*/"];
    for language in ["cpp", "py"] {
        let mut export =
            nimlab(&format!("export --to {language} --method search --no-run --layout 'EOF value long 堆'"));
        let source = output_of(export.arg(rule).args(["--say", &words.join(",")]));
        let answers = run(&source, language, "1 9 1 0\n1 9 1 1");
        assert!(answers.is_none_or(|answers| answers == words.join("\n") + "\n"), "{source}");
    }
}

#[test]
fn a_program_reads_letters_lists_and_cases_as_judge_does() {
    let grid = "examples/abc201_d_grid.rules --layout 'T * (H w G[H * w] W=w row=1 column=1)' --say Takahashi,Aoki,Draw";
    let sets =
        "examples/poj2960_s_nim.rules --layout 'k S[k] m * (n h[n]) until 0' --say 'W {heap}{comma}{take},L'";
    for (problem, input) in [
        (grid, "3\n3 3\n---\n+-+\n+--\n2 4\n+++-\n-+-+\n1 1\n-\n"),
        (sets, "2 2 5\n3\n2 5 12\n3 2 4 7\n4 2 3 7 12\n5 1 2 3 4 5\n2\n2 5 12\n3 2 4 7\n0\n"),
    ] {
        let expected = output_of(nimlab(&format!("judge {problem}")).write_stdin(input));
        for language in ["cpp", "py"] {
            let source = answer(&format!("export {problem} --to {language} --no-run"));
            assert!(run(&source, language, input).is_none_or(|answers| answers == expected), "{source}");
        }
    }
}

#[test]
fn what_cannot_be_written_is_refused_by_cause() {
    for (line, code, cause) in [
        ("export nim -o program.txt", 2, "--to cpp"),
        ("export wythoff --to cpp --heaps 3", 2, "x, y"),
        ("export nim --to cpp --layout 'h[2]' --heaps 3", 2, "reads 2 heaps"),
        ("export nim --to cpp --layout n --say '{score}'", 2, "no `gain`"),
        ("export range --to cpp --layout 'L n'", 2, "R"),
        ("export kayles --to cpp --method theory", 3, "no closed form"),
        ("export examples/lc486_coins.rules --to py --length --method search", 3, "length"),
    ] {
        assert_refused(&mut nimlab(line), code, cause);
    }
}
