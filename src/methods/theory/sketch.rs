//! A closed form as a name and some numbers, for a program that is to use it.

use dashu_int::IBig;

use super::euclid::{EuclidEnding, EuclidVariant};
use super::{SolvedGame, Theory};

pub struct TheoremSketch {
    pub name: &'static str,
    /// Something that is only true or false is there with 1, or left out.
    pub numbers: Vec<(&'static str, IBig)>,
    /// It holds only with a memory that a move can leave, or that the rule starts with.
    pub needs_usual_memory: bool,
}

fn flags<const N: usize>(flags: [(&'static str, bool); N]) -> Vec<(&'static str, IBig)> {
    flags.into_iter().filter(|(_, is_on)| *is_on).map(|(name, _)| (name, IBig::ONE)).collect()
}

impl Theory {
    /// `None` unless the theorem speaks of this many heaps, or of any number.
    pub fn sketch(&self, heaps: Option<usize>) -> Option<TheoremSketch> {
        let (name, numbers) = self.game.name_and_numbers();
        let most_heaps = match self.game {
            SolvedGame::Veto | SolvedGame::Pass | SolvedGame::PassWithFlag | SolvedGame::Wythoff => 2,
            SolvedGame::StrictVeto => 3,
            _ => usize::MAX,
        };
        let ends = heaps.map_or([1, usize::MAX], |heaps| [heaps; 2]);
        let is_covered = ends.iter().all(|end| self.heap_counts.contains(end) && *end <= most_heaps);
        let needs_usual_memory =
            matches!(&self.game, SolvedGame::Dynamic(limit) if !limit.holds_for_any_memory);
        is_covered.then_some(TheoremSketch { name, numbers, needs_usual_memory })
    }
}

impl SolvedGame {
    fn name_and_numbers(&self) -> (&'static str, Vec<(&'static str, IBig)>) {
        let plain = |name| (name, Vec::new());
        match self {
            Self::Range(takes) => ("range", takes.ends()),
            Self::RangeWithLatePass(takes) => ("late-pass", takes.ends()),
            Self::Misere => plain("misere"),
            Self::Ends => plain("ends"),
            Self::Largest => plain("largest"),
            Self::Smallest => plain("smallest"),
            Self::Different => plain("different"),
            Self::Adjacent => plain("adjacent"),
            Self::Same => plain("same"),
            Self::Veto => plain("veto"),
            Self::StrictVeto => plain("strict-veto"),
            Self::Pass => ("pass", vec![("unused", IBig::ONE)]),
            Self::PassWithFlag => ("pass", vec![("unused", IBig::ZERO)]),
            Self::PassEach => plain("pass-each"),
            Self::Wythoff => plain("wythoff"),
            Self::Euclid(EuclidVariant { ending, places }) => {
                let (misere, stops) = (*ending == EuclidEnding::Misere, *ending == EuclidEnding::Equal);
                let swaps = [0, 2].iter().any(|&order| places[order] != EuclidVariant::CLASSIC.places[order])
                    || *ending == EuclidEnding::Emptying && !places[1][0];
                ("euclid", flags([("misere", misere), ("stops_at_equal", stops), ("swaps", swaps)]))
            }
            Self::Staircase(stairs) => {
                ("staircase", flags([("runs_to_end", stairs.runs_to_end), ("has_exit", stairs.has_exit)]))
            }
            Self::LowerLargest => plain("lower-largest"),
            Self::Moore { most_heaps } => ("moore", vec![("most_heaps", (*most_heaps).into())]),
            Self::Dynamic(limit) => {
                let mut numbers = vec![("factor", limit.factor.into())];
                numbers.extend([("scale", limit.scale.clone()), ("offset", limit.offset.clone())]);
                if let Some(first) = &limit.first {
                    numbers.extend([
                        ("first_memory", first.memory.clone()),
                        ("first_limit", first.constant.clone()),
                    ]);
                    numbers.extend(flags([("first_adds_heap", first.adds_heap)]));
                }
                ("dynamic", numbers)
            }
        }
    }
}
