//! Closed forms: games whose outcome and winning moves follow from a theorem, at any size.
//!
//! | Part | Job |
//! |---|---|
//! | [`recognise`] | Finds the solved game that has just the rule's moves |
//! | [`symbolic`] | Reads a rule on every position at once |
//! | [`arithmetic`] | Decides the linear propositions that come of that, on integers of any size |
//! | Most other files | One theorem each, which answers a [`TheoremQuery`] |

mod adjacent;
mod binary;
mod counter;
mod different;
mod divisors;
mod dynamic;
mod ends;
mod euclid;
mod few_heaps;
mod largest;
mod lower_largest;
mod misere;
mod moore;
mod nim;
mod offer;
mod pass;
mod pass_each;
mod query;
mod range;
mod recognise;
mod same;
mod sketch;
mod smallest;
mod staircase;
mod symbolic;
#[cfg(test)]
mod tests;
mod veto;
mod wythoff;

use std::ops::RangeInclusive;

use dashu_int::IBig;
use nimlab_check::arithmetic;

use self::dynamic::TakeLimit;
use self::euclid::EuclidVariant;
pub use self::offer::ENTRY;
use self::query::TheoremQuery;
use self::range::TakeRange;
pub use self::sketch::TheoremSketch;
use self::staircase::Stairs;
use crate::budget::Budget;
use crate::convention;
use crate::error::Result;
use crate::methods::answer::{Answer, Wanted};
use crate::rules::form::MemoryRole;
use crate::rules::{Position, Rule};

/// The closed form of one rule. It is recognised once, and then answers any number of positions.
#[derive(Clone, Debug)]
pub struct Theory {
    game: SolvedGame,
    /// The numbers of heaps on which the rule is shown to be that game.
    heap_counts: RangeInclusive<usize>,
    is_reworded: bool,
}

/// The games with a closed form. Those named after a twist are that twist on Nim.
#[derive(Clone, Debug)]
enum SolvedGame {
    Range(TakeRange),
    RangeWithLatePass(TakeRange),
    Misere,
    Ends,
    Largest,
    Smallest,
    Different,
    Adjacent,
    Same,
    Veto,
    StrictVeto,
    Pass,
    PassWithFlag,
    PassEach,
    Wythoff,
    Euclid(EuclidVariant),
    Staircase(Stairs),
    LowerLargest,
    Moore { most_heaps: u64 },
    Dynamic(TakeLimit),
}

impl Theory {
    pub fn of(rule: &Rule, budget: &Budget) -> Option<Theory> {
        let form = &rule.form;
        let is_classic = form.is_classic() && form.aims.players.is_none() && !convention::is_loopy(form);
        // Models are matched on one part of a sum, and before any pass is added. An ending reaches past both.
        let ends_unseen =
            !form.aims.endings.is_empty() && (rule.base.summand.is_some() || rule.twists.passes.is_some());
        (is_classic && !ends_unseen).then(|| recognise::theory(rule, budget)).flatten()
    }

    /// True for a user's own wording of a solved game. Such a rule gets a Grundy value wherever any other rule
    /// would, so an answer without one is not yet the whole answer.
    pub fn is_reworded(&self) -> bool {
        self.is_reworded
    }

    /// `None` where the closed form does not cover this position.
    pub fn solve(&self, position: &Position, wanted: Wanted, budget: &Budget) -> Result<Option<Answer>> {
        let Position { heaps, memory, part_memory } = position;
        // A sum with memory is covered only on one part, whose memory is then all that there is.
        let query = TheoremQuery {
            heaps,
            memory: if part_memory.is_empty() { memory } else { part_memory },
            wanted,
            budget,
        };
        if !self.heap_counts.contains(&heaps.len()) || !self.game.covers_memory(query) {
            return Ok(None);
        }
        let mut answer = self.game.solve(query)?;
        if !part_memory.is_empty() {
            for play in answer.iter_mut().flat_map(|answer| &mut answer.moves) {
                play.part_memory = Some((0, std::mem::take(&mut play.memory)));
            }
        }
        Ok(answer)
    }
}

impl SolvedGame {
    /// The values of the memory that the theorem speaks of. A rule need be this game only on those.
    fn memory_role(&self) -> MemoryRole {
        match self {
            Self::Different | Self::Adjacent | Self::Same => MemoryRole::HeapNumber,
            Self::Pass | Self::PassWithFlag => MemoryRole::Flag,
            Self::PassEach | Self::RangeWithLatePass(_) => MemoryRole::Count,
            _ => MemoryRole::Any,
        }
    }

    fn covers_memory(&self, query: TheoremQuery) -> bool {
        let is_up_to = |value: &IBig, most: usize| usize::try_from(value).is_ok_and(|value| value <= most);
        query.memory.iter().all(|value| match self.memory_role() {
            MemoryRole::Any => true,
            MemoryRole::Count => *value >= IBig::ZERO,
            MemoryRole::Flag | MemoryRole::Mover => is_up_to(value, 1),
            MemoryRole::HeapNumber => is_up_to(value, query.heaps.len()),
        })
    }

    fn solve(&self, query: TheoremQuery) -> Result<Option<Answer>> {
        match self {
            Self::Range(takes) => range::solve(query, takes).map(Some),
            Self::RangeWithLatePass(takes) => range::solve_with_late_pass(query, takes).map(Some),
            Self::Misere => misere::solve(query).map(Some),
            Self::Ends => ends::solve(query).map(Some),
            Self::Largest => largest::solve(query).map(Some),
            Self::Smallest => smallest::solve(query).map(Some),
            Self::Different => different::solve(query).map(Some),
            Self::Adjacent => adjacent::solve(query).map(Some),
            Self::Same => same::solve(query).map(Some),
            Self::Veto => veto::solve(query),
            Self::StrictVeto => veto::solve_strict(query),
            Self::Pass => pass::solve(query),
            Self::PassWithFlag => pass::solve_with_flag(query),
            Self::PassEach => pass_each::solve(query).map(Some),
            Self::Wythoff => wythoff::solve(query),
            Self::Euclid(variant) => euclid::solve(query, *variant),
            Self::Staircase(stairs) => staircase::solve(query, *stairs).map(Some),
            Self::LowerLargest => lower_largest::solve(query),
            Self::Moore { most_heaps } => moore::solve(query, *most_heaps).map(Some),
            Self::Dynamic(limit) => dynamic::solve(query, limit),
        }
    }
}
