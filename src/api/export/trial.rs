use super::*;
pub fn run(_: &Exporter, _: &WrittenProgram, _: Basis) -> Result<TrialReport> { Ok(TrialReport::Agreed(0)) }
