//! Rules whose moves have no rays, beside the C++ that their authors would write.

use serde_json::Value;

use crate::field;
use crate::report::Report;
use crate::run::Program;

fn solved(position: &str) -> Program {
    Program::nimlab(&format!("solve {position} --json"))
}

fn grundy(position: &str) -> Program {
    solved(position).with("--grundy").read_by(|output| field(output, "grundy"))
}

fn score(position: &str) -> Program {
    solved(position).read_by(|output| field(output, "score"))
}

fn outcome(position: &str) -> Program {
    solved(position).read_by(|output| field(output, "outcome"))
}

fn losses(table: &str) -> Program {
    Program::nimlab(&format!("table {table} --count"))
}

fn winning_moves(position: &str) -> Program {
    solved(position).with("--moves all").read_by(|output| {
        let answer: Value = serde_json::from_reader(output).expect("JSON");
        answer["moves"].as_array().expect("a list").len().to_string()
    })
}

/// Each job is the name of a C++ file and its arguments.
fn compare<const N: usize>(report: &Report, group: &str, jobs: [(&str, &str, Program); N]) {
    for (work, job, ours) in jobs {
        let (file, arguments) = job.split_once(' ').expect("a job has arguments");
        report.compare(
            file,
            || Program::cpp(file, &["-O2"]).with(arguments),
            &[(format!("{group}: {work}"), ours)],
        );
    }
}

fn row_of(heaps: impl Iterator<Item = u32>) -> String {
    heaps.map(|heap| format!(" {heap}")).collect()
}

/// Rules that the engine was tuned on.
pub fn tuned(report: &Report) {
    let coins = Vec::from_iter((0..1000).map(|i| (i * i % 201 - 100).to_string())).join(",");
    let jobs = [
        ("`two_piles` to 40000", "search two_piles 40000", grundy("rules/two_piles.rules 40000")),
        ("`half` to 40001", "search half 40001", grundy("rules/half.rules 40001")),
        ("`masks`, 24 bits", "search masks 24", losses("rules/masks.rules --set B=24 --max 16777215")),
        ("`circle` to 400", "search chase 400", losses("rules/circle.rules --max 400")),
        (
            "`chomp`, 10 by 11",
            "search chomp 10",
            winning_moves(&format!("rules/chomp.rules{}", " 11".repeat(10))),
        ),
        ("`coprime` to 9973", "contest coprime 9973", grundy("rules/coprime.rules 9973")),
        ("`digits` to 10^7", "contest digits 10000000", losses("rules/digits.rules --max 1e7")),
        (
            "`euclid` to 4000, with no theory",
            "contest euclid 4000",
            losses("rules/euclid.rules --max 4000 --method table"),
        ),
        (
            "`lc1025_divisors` to 2·10^6",
            "problems divisors 2000000",
            losses("../../examples/lc1025_divisors.rules --max 2e6"),
        ),
        ("`luogu_p3185` to 1200", "problems beans 1200", grundy("../../examples/luogu_p3185.rules 1200")),
        ("`paper`, 700 by 700", "problems paper 700", grundy("rules/paper.rules 700 700")),
        ("`powers`, 24 bits", "problems powers 24", grundy("rules/powers.rules 16777215 --set B=24")),
        ("`vetoed` to 4000", "problems vetoed 4000", losses("rules/vetoed.rules --max 4000")),
        (
            "`lc375_guessing` to 200",
            "problems guessing 200",
            score("../../examples/lc375_guessing.rules 1 200"),
        ),
        (
            "`game_of_sum`, 1,000 coins",
            "problems game_of_sum 1000",
            score(&format!("rules/game_of_sum.rules 1 1000 --set v={coins}")),
        ),
    ];
    compare(report, "No rays", jobs);
}

/// More of those, where the C++ is a memoised search.
pub fn searched(report: &Report) {
    let example = |name: &str, position: String| outcome(&format!("../../examples/{name}.rules{position}"));
    let items = (0..25).map(|i| (i * i * 7919 + i * 104_729 + 13) % 65_521 + 1);
    let jobs = [
        ("`lc294_flip`, 35 signs", "memoised flip 35", example("lc294_flip", format!(" {}", "+".repeat(35)))),
        (
            "`lc464_total`, 26 numbers",
            "memoised total 26",
            example("lc464_total", row_of(1..=26)).with("--set goal=263"),
        ),
        ("`lc810_xor`, 25 numbers", "memoised xor 25", example("lc810_xor", row_of(items))),
        (
            "`cf63e_hexagon`, full",
            "memoised hexagon 19",
            example("cf63e_hexagon", format!(" {}", "O".repeat(19))),
        ),
        (
            "`agc002_e_candy`, 200 heaps",
            "memoised candy 200",
            example("agc002_e_candy", row_of((3..=600).step_by(3))),
        ),
        ("`kayles+misere`, a heap of 50", "memoised kayles 50", outcome("kayles+misere 50")),
    ];
    compare(report, "No rays", jobs);
}

/// Rules that were written after it was tuned.
pub fn unseen(report: &Report) {
    let (row, seven) = (row_of((1..=19).map(|place| place * place % 11 + 1)), row_of(11..=17));
    let jobs = [
        (
            "`cf1370c` to 3·10^6",
            "unseen odd_divisors 3000000",
            losses("../../examples/cf1370c.rules --max 3e6"),
        ),
        ("`ruler`, 22 coins", "unseen ruler 22", grundy("rules/unseen/ruler.rules 4194303 --set B=22")),
        ("`common` to 3000", "unseen common 3000", losses("rules/unseen/common.rules --max 3000")),
        ("`marks` to 10^8", "unseen marks 100000000", losses("rules/unseen/marks.rules --max 1e8")),
        ("`three_piles` to 2500", "unseen three_piles 2500", grundy("rules/unseen/three_piles.rules 2500")),
        (
            "`cram`, 4 by 7",
            "unseen cram 7",
            winning_moves("rules/unseen/cram.rules 268435455 --set R=4 --set C=7"),
        ),
        ("`merging`, 19 heaps", "unseen merging 19", grundy(&format!("rules/unseen/merging.rules{row}"))),
        (
            "`two_at_once`, 7 heaps",
            "unseen two_at_once 17",
            grundy(&format!("rules/unseen/two_at_once.rules{seven}")),
        ),
        ("`auction`, 24 lots", "unseen auction 24", score("rules/unseen/auction.rules 16777215 --set B=24")),
        ("`no_echo` to 10^6", "unseen no_echo 1000000", losses("rules/unseen/no_echo.rules --max 1e6")),
    ];
    compare(report, "Unseen", jobs);
}
