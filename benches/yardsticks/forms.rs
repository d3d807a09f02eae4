//! Canonical forms beside the crate `cgt`.

use std::io::BufRead;

use crate::report::Report;
use crate::run::Program;

/// Left's takes, Right's, and the heap. All but the first three are picked from random sets on which `cgt` finishes.
const SUBTRACTIONS: [(&str, &str, u32); 9] = [
    ("1,2", "1,3", 300),
    ("1,4", "2,3", 300),
    ("1,3", "2,3", 30),
    ("3,7,8", "1,11", 300),
    ("4,7", "1,6,7", 300),
    ("1,6,7,10", "1,7,10", 300),
    ("3,6,8,11", "5,8", 300),
    ("3,5", "5,6", 300),
    ("9,10", "1,4,6", 300),
];

pub fn beside_cgt(report: &Report) {
    let compare = |work: String, job: String, position: String| {
        let peer = || Program::installed("cgt-forms", "--path ../peers").with(&job).read_by(of_line);
        let ours =
            Program::nimlab(&format!("solve ../../examples/{position} --value --json")).read_by(of_field);
        report.compare("cgt", peer, &[(work, ours)]);
    };
    for (left, right, heap) in SUBTRACTIONS {
        compare(
            format!("Forms: {left} against {right}, to heap {heap}"),
            format!("subtract {left} {right} {heap}"),
            format!("partizan_subtraction.rules {heap} --set SL={left} --set SR={right}"),
        );
    }
    for (rows, columns) in [(30, 70), (100, 100), (200, 520)] {
        let sides = format!("{rows} {columns}");
        compare(
            format!("Forms: Cutcake to {rows} by {columns}"),
            format!("cutcake {sides}"),
            format!("cutcake.rules {sides}"),
        );
    }
}

fn of_line(output: &mut dyn BufRead) -> String {
    digest(&std::io::read_to_string(output).expect("text").replace([' ', '\n'], "")).to_string()
}

fn of_field(output: &mut dyn BufRead) -> String {
    digest(&crate::field(output, "value")).to_string()
}

/// The same for one form in either notation, whatever the order of its options.
fn digest(text: &str) -> u32 {
    let mut depth = 0;
    let outside_braces = |sign: char| {
        depth += i32::from(sign == '{') - i32::from(sign == '}');
        if depth == 0 { sign } else { ' ' }
    };
    let outside: String = text.chars().map(outside_braces).collect();
    let bars = outside.split(|sign| sign != '|').max().unwrap_or_default();
    let Some(at) = outside.find(bars).filter(|_| !bars.is_empty()) else {
        return if text.starts_with('{') { digest(&text[1..text.len() - 1]) } else { digest_of_name(text) };
    };
    let sides = [0..at, at + bars.len()..text.len()].map(|side| {
        let (is_list, mut end) = (!outside[side.clone()].contains('|'), side.start);
        let options = outside[side].split(|sign| sign == ',' && is_list).map(|option| {
            end += option.len() + 1;
            digest(&text[end - option.len() - 1..end - 1])
        });
        options.fold(0, u32::wrapping_add)
    });
    crc32fast::hash(format!("{sides:?}").as_bytes())
}

fn digest_of_name(name: &str) -> u32 {
    let (head, tail) = name.split_once('.').unwrap_or((name, ""));
    let (size, powers) =
        (head.trim_matches(['(', ')', '+', '-']), tail.trim_matches(|sign: char| !sign.is_ascii_digit()));
    let fewer = || match powers.parse::<u32>().expect("a number of powers") {
        2 => head.into(),
        powers => format!("{head}.PowTo({})", powers - 1),
    };
    digest(&match (head, tail) {
        (_, "") if name.starts_with("+-") => format!("{size}|-{size}"),
        (_, "") => return crc32fast::hash(name.replace("^^", "^2").replace("vv", "v2").as_bytes()),
        (_, "Tiny") => format!("0||0|-{size}"),
        (_, "Miny") => format!("{size}|0||0"),
        ("^", _) => format!("{}|*", fewer()),
        _ => format!("*|{}", fewer()),
    })
}
