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
        (
            "`kayles+misere`, a heap of 50, searched",
            "memoised kayles 50",
            outcome("kayles+misere 50 --method search"),
        ),
    ];
    compare(report, "No rays", jobs);
}

/// More of those, most of them made up to vary the shape of the moves.
pub fn invented(report: &Report) {
    let (row, seven) = (row_of((1..=19).map(|place| place * place % 11 + 1)), row_of(11..=17));
    let jobs = [
        (
            "`cf1370c` to 3·10^6",
            "invented odd_divisors 3000000",
            losses("../../examples/cf1370c.rules --max 3e6"),
        ),
        ("`ruler`, 22 coins", "invented ruler 22", grundy("rules/ruler.rules 4194303 --set B=22")),
        ("`common` to 3000", "invented common 3000", losses("rules/common.rules --max 3000")),
        ("`marks` to 10^8", "invented marks 100000000", losses("rules/marks.rules --max 1e8")),
        ("`three_piles` to 2500", "invented three_piles 2500", grundy("rules/three_piles.rules 2500")),
        (
            "`cram`, 4 by 7",
            "invented cram 7",
            winning_moves("rules/cram.rules 268435455 --set R=4 --set C=7"),
        ),
        ("`merging`, 19 heaps", "invented merging 19", grundy(&format!("rules/merging.rules{row}"))),
        (
            "`two_at_once`, 7 heaps",
            "invented two_at_once 17",
            grundy(&format!("rules/two_at_once.rules{seven}")),
        ),
        ("`auction`, 24 lots", "invented auction 24", score("rules/auction.rules 16777215 --set B=24")),
        ("`no_echo` to 10^6", "invented no_echo 1000000", losses("rules/no_echo.rules --max 1e6")),
    ];
    compare(report, "No rays", jobs);
}

/// Rules that were written after it was tuned.
pub fn unseen(report: &Report) {
    let toads = format!("rules/unseen/toads.rules {0}{1}{2}", "T".repeat(5), ".".repeat(8), "F".repeat(5));
    let wins = solved(&toads).read_by(|output| u8::from(field(output, "outcome") == "win").to_string());
    let jobs = [
        ("`factors` to 2·10^6", "unseen factors 2000000", losses("rules/unseen/factors.rules --max 2e6")),
        ("`dials` to 3·10^7", "unseen dials 30000000", losses("rules/unseen/dials.rules --max 3e7")),
        (
            "`doubling`, 1,500 piles",
            "unseen doubling 1500",
            score("rules/unseen/doubling.rules 0 --set N=1500"),
        ),
        ("`toads`, 5 a side", "unseen toads 5", wins),
        ("`welter`, 5 coins to 40", "unseen welter 40", grundy("rules/unseen/welter.rules 30 34 37 39 40")),
        (
            "`coprime_parts` to 8000",
            "unseen coprime_parts 8000",
            grundy("rules/unseen/coprime_parts.rules 8000"),
        ),
        ("`disjoint` to 30000", "unseen disjoint 30000", grundy("rules/unseen/disjoint.rules 30000")),
        ("`ring`, 24 pegs", "unseen ring 24", losses("rules/unseen/ring.rules --set B=24 --max 16777215")),
        ("`rivals` to 400", "unseen rivals 400", losses("rules/unseen/rivals.rules --max 400")),
        (
            "`dial_up`, 3·10^6 numbers",
            "unseen dial_up 3000017",
            losses("rules/unseen/dial_up.rules --set M=3000017 --max 3000016"),
        ),
    ];
    compare(report, "Unseen", jobs);
}
