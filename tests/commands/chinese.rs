//! The command under `--lang zh`, and under a Chinese locale.

use std::path::Path;
use std::process::Output;

use unicode_width::UnicodeWidthStr;

use crate::*;

/// They run in this order in one folder, so a later one may read what an earlier one wrote.
/// After `<<<` comes what is typed, with ` / ` between its lines.
const SPREAD: &str = include_str!("spread.txt");

/// The rule language, the names of formats and the like, which are the same in Chinese.
const UNTRANSLATED: &str = "\
    and any all for heaps if in len max memory min mod move not of or param require split sum twist xor \
    limit passes fibonacci squares primes factorials nimlab html json npy png svg rules";

fn run(line: &str, typed: &str, folder: impl AsRef<Path>) -> Output {
    in_folder(line, folder).write_stdin(typed).output().unwrap()
}

fn said(output: &Output) -> String {
    String::from_utf8([&output.stdout[..], &output.stderr].concat()).unwrap()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|next: char| !next.is_ascii_alphabetic()).filter(|word| !word.is_empty())
}

/// The words of `shown` that are neither code in backquotes nor in `excused`. Names have capitals, or are short.
fn english_in<'a>(shown: &'a str, excused: &str) -> Vec<&'a str> {
    let is_crossed_out_sticks = |word: &str| word.bytes().all(|letter| letter == b'x');
    let is_excused = |word: &str| {
        is_crossed_out_sticks(word) || words(excused).chain(words(UNTRANSLATED)).any(|known| known == word)
    };
    let prose = shown.split('`').step_by(2).flat_map(words);
    prose
        .filter(|word| {
            word.len() > 2 && word.bytes().all(|letter| letter.is_ascii_lowercase()) && !is_excused(word)
        })
        .collect()
}

fn command_names() -> Vec<String> {
    let help = answer("-h");
    let listed =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    listed.map(|line| line.split_whitespace().next().unwrap().to_owned()).collect()
}

#[test]
fn no_english_is_left_in_answers_or_errors() {
    let (folder, mut faults) = (tempfile::tempdir().unwrap(), Vec::new());
    let entries = nimlab::games().into_iter().chain(nimlab::twists());
    let names = entries.map(|entry| entry.name).collect::<Vec<_>>().join(" ");
    for line in SPREAD.lines() {
        let (line, typed) = line.split_once(" <<< ").unwrap_or((line, ""));
        let shown = said(&run(&format!("--lang zh {line}"), &typed.replace(" / ", "\n"), &folder));
        // Usage names flags, `verify` quotes a rule with its comments, and a quotient's elements look like words.
        let prose = shown
            .lines()
            .filter(|line| {
                !["用法", "  #", "  从 0 起各堆的元素"].iter().any(|start| line.starts_with(start))
            })
            .collect::<Vec<_>>()
            .join("\n");
        let english = english_in(&prose, &format!("{line} {typed} {names}"));
        if shown.is_ascii() || !english.is_empty() || shown.contains("panicked") {
            faults.push(format!("nimlab {line}: {english:?} in\n{shown}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn all_help_is_chinese_and_fits_a_narrow_terminal() {
    let names = command_names();
    assert!(names.len() > 10);
    for line in
        names.iter().flat_map(|name| [format!("help {name}"), format!("{name} -h")]).chain(["-h".into()])
    {
        if line == "help -h" {
            continue;
        }
        let help = output_of(nimlab(&format!("{line} --lang zh")).env("COLUMNS", "80"));
        for frame in
            ["Usage", "Options", "OPTIONS", "Arguments", "Commands", "Limits", "default", "values", "Print"]
        {
            assert!(!help.contains(frame), "{frame} in {help}");
        }
        // Clap never breaks the line of usage.
        let too_wide = help.lines().find(|line| line.width() > 80 && !line.starts_with("用法"));
        assert!(help.contains("用法") && too_wide.is_none(), "{help}");
    }
    let help = answer("--lang zh solve --help");
    assert!(help.contains("theory  只用闭式解") && help.contains("[默认：auto]"), "{help}");
}

#[test]
fn the_flag_may_stand_anywhere_and_the_last_one_counts() {
    for line in ["--lang zh solve nim 3", "solve --lang=zh nim 3", "--lang en solve nim 3 --lang ZH-cn"] {
        assert!(answer(line).starts_with("轮到走的一方必胜\n"), "{line}");
    }
    assert_eq!(answer("--lang zh solve nim 3 --lang en"), answer("solve nim 3"));
    assert_refused(&mut nimlab("solve nim 3 --lang fr"), 2, "[possible values: en, zh]");
    assert_refused(&mut nimlab("solve nim 3 --lang"), 2, "a value is required");
    assert_refused(&mut nimlab("solve nim -- --lang zh"), 2, "is not a number");
}

#[test]
fn a_line_that_cannot_be_read_is_told_why() {
    for (line, cause) in [
        ("solv", "`solve`"),
        ("solve", "缺少必需的参数：`<游戏>`"),
        ("solve nim 3 --explian", "是不是想写 `--explain`"),
        ("solve -z", "`-- -z`"),
        ("solve nim 3 --method x", "可选的值有 `auto`"),
        ("solve nim 3 --method", "需要一个值"),
        ("solve nim 3 --json --json", "只能给一次"),
        ("solve nim 3 --batch", "不能与 `--batch` 同时使用"),
        ("solve nim 3 --time-limit 0", "正的秒数"),
        ("play nim --seed 4294967296", "0..4294967295"),
    ] {
        assert_refused(&mut nimlab(&format!("{line} --lang zh")), 2, cause);
    }
}

#[test]
fn what_programs_read_is_the_same_in_both_languages() {
    let folder = tempfile::tempdir().unwrap();
    for (line, typed) in [
        ("solve nim+veto 3 4 5 --explain --json", ""),
        ("solve kayles --batch --grundy", "0\n7\n3 4\nx\n"),
        ("solve nim+pass --batch --json", "1 2\n"),
        ("table wythoff --max 3 --format csv", ""),
        ("table wythoff --max 3 --grundy --json", ""),
        ("table wythoff --max 3 --format npy", ""),
        ("table wythoff --max 3 --losing", ""),
        ("table wythoff --max 3 --count", ""),
        ("check nim+max:3 --losing 'n % 3 == 0' --json", ""),
        ("check nim+max:3 --losing 'n % 4 == 0' --json --save -", ""),
        ("check nim+max:3 --losing 'n % 4 == 0' --json --save proof.json", ""),
        ("verify proof.json --json", ""),
        ("discover nim+misere --periods-only --json", ""),
        ("games --json", ""),
        ("games nim+misere --json", ""),
        ("survey --input - --threads 1", "kayles\nnim+misere\nrange\n"),
        ("survey --input - --threads 1 --json", "kayles\nnim+misere\nrange\n"),
        ("judge hdu2516", "2\n4\n0\n"),
    ] {
        let [english, chinese] = ["en", "zh"].map(|tag| run(&format!("{line} --lang {tag}"), typed, &folder));
        assert!(!english.stdout.is_empty(), "{line}: {}", said(&english));
        assert_eq!((english.stdout, english.status), (chinese.stdout, chinese.status), "{line}");
    }
    let batch = run("solve nim --batch --lang zh", "3\nx\n", &folder);
    assert!(said(&batch).starts_with("win: take 3 from heap 1\n错误：第 2 行："), "{}", said(&batch));
}

#[test]
fn columns_line_up_under_wide_names() {
    let table = answer("table nim --heaps 3 --max 1 --lang zh");
    assert!(table.starts_with("h1 h2 h3 胜负\n 0  0  0 必败\n 0  0  1 必胜\n"), "{table}");

    let help = output_of(nimlab("play nim 3 --lang zh").write_stdin("帮助\n"));
    let rows = help.lines().skip_while(|line| *line != "走法").filter_map(|row| row.strip_prefix("  "));
    let starts: Vec<_> = rows.map(|row| row.rsplit_once("  ").unwrap().0.width()).collect();
    assert!(starts.len() > 10 && starts.iter().all(|start| *start == starts[0]), "{help}");
}

#[test]
fn a_game_is_played_in_chinese() {
    let folder = tempfile::tempdir().unwrap();
    let typed = "从第１堆取２根\n否决\n跳过\n保存对局.json\n悔棋\n第一堆全取\n复盘。\nｑｕｉｔ\n提示\n";
    let shown = said(&run("play nim+veto+pass 3 --two-players --lang zh", typed, &folder));
    let expected = [
        "第 1 堆  3  |||",
        "玩家一提议：从第 1 堆取 2 根。",
        "玩家二否决了",
        "玩家一：跳过。",
        "已保存",
        "已悔棋",
        "玩家一赢了！",
        "  3. 玩家一：从第 1 堆取 3 根。",
    ];
    play::assert_in_order(&shown, &expected);
    assert!(!shown.contains("提示") && !shown.contains("抱歉"), "{shown}");
    assert!(said(&run("play --load 对局.json", "", &folder)).contains("Shared passes left: 0"));
}

#[test]
fn man_pages_and_completions_follow_the_flag() {
    assert!(answer("man --lang zh").contains("从头重新检验一份证书"));
    assert!(answer("completions fish --lang zh").contains("只用闭式解"));
    assert!(answer("completions fish").contains("Closed forms only"));
}

#[cfg(unix)]
mod locale {
    use std::fs::File;
    use std::io::Read;

    use super::*;

    /// What standard output and standard error get, where just one of them is a terminal.
    fn streams(flags: &str, variables: &[(&str, &str)], is_output_on_terminal: bool) -> [String; 2] {
        let terminal = nix::pty::openpty(None, None).unwrap();
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_nimlab"));
        command.args(nimlab(&format!("table nim --max 1 --explain {flags}")).get_args());
        command.env_clear().envs(variables.iter().copied());
        if is_output_on_terminal {
            command.stdout(terminal.slave)
        } else {
            command.stderr(terminal.slave)
        };
        let reader = std::thread::spawn(move || {
            let mut bytes = Vec::new();
            // Linux tells the end of a terminal as an error.
            let _ = File::from(terminal.master).read_to_end(&mut bytes);
            String::from_utf8(bytes).unwrap()
        });
        let piped = said(&command.output().unwrap());
        drop(command);
        let shown = reader.join().unwrap();
        if is_output_on_terminal { [shown, piped] } else { [piped, shown] }
    }

    fn are_chinese([output, errors]: [String; 2]) -> [bool; 2] {
        assert!(output.contains("L marks") != output.contains("L 表示"), "{output}");
        assert!(errors.contains("method") != errors.contains("方法"), "{errors}");
        [output.contains("L 表示"), errors.contains("方法")]
    }

    #[test]
    fn each_stream_follows_it_only_on_a_terminal() {
        let chinese = [("LANG", "zh_CN.UTF-8")];
        assert_eq!(are_chinese(streams("", &chinese, true)), [true, false]);
        assert_eq!(are_chinese(streams("", &chinese, false)), [false, true]);
        assert_eq!(are_chinese(streams("--lang en", &chinese, true)), [false, false]);
        assert_eq!(are_chinese(streams("--lang zh", &[("LC_ALL", "C")], true)), [true, true]);
        assert_eq!(output_of(nimlab("-h").envs(chinese)), answer("-h --lang en"));
    }

    #[test]
    fn the_first_variable_that_is_set_decides() {
        for (variables, is_chinese) in [
            (&[("LC_ALL", "C"), ("LC_MESSAGES", "zh_CN"), ("LANGUAGE", "zh")][..], false),
            (&[("LC_ALL", ""), ("LC_MESSAGES", "zh_TW.utf8"), ("LANG", "en_GB.UTF-8")], true),
            (&[("LC_MESSAGES", "fr_FR.UTF-8"), ("LANG", "zh_CN.UTF-8")], false),
            (&[("LANG", "zh_CN.GBK")], false),
        ] {
            assert_eq!(are_chinese(streams("", variables, true)), [is_chinese, false], "{variables:?}");
        }
    }
}
