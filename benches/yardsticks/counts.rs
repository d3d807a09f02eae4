//! Two contest problems of counting, at their stated limits.

use crate::report::Report;
use crate::run::{Program, input_file};

pub fn at_full_limits(report: &Report) {
    let peer = |job: &str| Program::cpp("counts", &["-O2"]).with(job);
    let count = |flags: &str| Program::nimlab(&format!("count nim --wins --mod 998244353 {flags}"));
    let mut random = fastrand::Rng::with_seed(1);

    let sizes: String = (1..1 << 16).filter(|_| random.u8(..8) > 0).map(|size| format!("{size}\n")).collect();
    let sizes = input_file("abc212h", &sizes);
    let ours = count("--heaps 1..200000 --sizes @-").reading(sizes.clone());
    let work = "Counts: AtCoder ABC212 H at its limits".into();
    report.compare("counts", || peer("abc212h 200000").reading(sizes.clone()), &[(work, ours)]);

    const TOTAL: u64 = 10u64.pow(18);
    let caps: Vec<String> = (0..10).map(|_| random.u64(TOTAL / 10..TOTAL).to_string()).collect();
    let ours = count(&format!("--total {TOTAL} --max {}", caps.join(",")));
    let work = "Counts: Luogu P7609 at its limits".into();
    report.compare("counts", || peer(&format!("p7609 {TOTAL} {}", caps.join(" "))), &[(work, ours)]);
}
