//! Propositions with "or", solved by cases.
//!
//! The plain inequalities are solved first, and an "or" is split into cases only if that solution breaks it.
//! Each inequality carries the choices that brought it in. So when a contradiction does not rest on the latest
//! choice, the other cases of that choice are skipped.

use super::omega::{self, Blame, Inequality, Solvability};
use super::{Proposition, StepsLeft, UnknownValues};

/// Each choice takes a level of the stack.
const MOST_CHOICES: u32 = 1000;

/// Values that make all the propositions true, if there are any. The later propositions are split first.
pub fn solve<'a>(
    propositions: impl IntoIterator<Item = &'a Proposition>,
    steps: &'a StepsLeft,
) -> Option<Option<UnknownValues>> {
    let (mut split, mut system) = (CaseSplit { alternatives: Vec::new(), steps }, Vec::new());
    propositions.into_iter().for_each(|proposition| split.assume(proposition, 0, &mut system));
    Some(split.solve(system, 0)?.ok())
}

struct CaseSplit<'a> {
    /// One of each list must hold.
    alternatives: Vec<(&'a [Proposition], Blame)>,
    steps: &'a StepsLeft,
}

impl<'a> CaseSplit<'a> {
    fn assume(&mut self, proposition: &'a Proposition, blame: Blame, system: &mut Vec<Inequality>) {
        match proposition {
            Proposition::Natural(sum) => system.push(Inequality { sum: sum.clone(), blame }),
            Proposition::All(parts) => parts.iter().for_each(|part| self.assume(part, blame, system)),
            Proposition::Any(parts) => self.alternatives.push((parts, blame)),
        }
    }

    fn solve(&mut self, system: Vec<Inequality>, depth: u32) -> Option<Solvability> {
        let system = match omega::tidied(system) {
            Ok(system) => system,
            Err(blame) => return Some(Err(blame)),
        };
        let values = match omega::solve(system.clone(), self.steps)? {
            Ok(values) => values,
            refuted => return Some(refuted),
        };
        self.steps.spend(self.alternatives.len() / 4)?;
        let is_broken = |cases: &[Proposition]| !cases.iter().any(|case| case.holds_at(&values));
        match self.alternatives.iter().rfind(|(cases, _)| is_broken(cases)) {
            None => Some(Ok(values)),
            Some(_) if depth == MOST_CHOICES => None,
            Some(&(cases, blame)) => self.solve_each(cases, blame, &system, depth),
        }
    }

    fn solve_each(
        &mut self,
        cases: &'a [Proposition],
        mut blame: Blame,
        system: &[Inequality],
        depth: u32,
    ) -> Option<Solvability> {
        // The deepest choices share the last bit, which only the first of them may clear.
        let own: Blame = 1 << depth.min(Blame::BITS - 1);
        let cleared = if depth < Blame::BITS { own } else { 0 };
        let (before, mut untried) = (self.alternatives.len(), system.to_vec());
        for case in cases {
            let mut system = untried.clone();
            self.assume(case, own, &mut system);
            let solved = self.solve(system, depth + 1)?;
            self.alternatives.truncate(before);
            match solved {
                Err(more) if more & own != 0 => blame |= more & !cleared,
                settled => return Some(settled),
            }
            // The later cases need not go over the same ground.
            if let Proposition::Natural(sum) = case {
                untried.push(Inequality { sum: (-sum).plus(-1), blame: own });
            }
        }
        Some(Err(blame))
    }
}
