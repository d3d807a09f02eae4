//! Which order of moves and which way to share cells is fastest for one table. It is found by trying them.

use crate::compile::{Manner, Style};
use crate::methods::dense::lattice::Lattice;

/// Tests change these, so that small tables take every path.
#[derive(Clone, Copy)]
pub struct Tuning {
    /// How long a tactic is tried. Nothing is, until the table has taken as long.
    pub trial_seconds: f64,
    pub most_copies: usize,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { trial_seconds: 1.5e-3, most_copies: Style::default().most_copies }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tactic {
    pub manner: Manner,
    pub sharing: Sharing,
}

/// Threads take runs of cells in turn, and each waits only for the cells that its moves lead to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sharing {
    #[default]
    Alone,
    /// A run is a slab of the box, so that a thread can follow just behind the one before. On one axis it is one cell.
    Slabs,
    /// A run is many slabs, which suits moves that lead far back.
    Blocks,
}

impl Tactic {
    /// The cells in a run, where each takes so many seconds. `None` if that would not pay.
    pub fn run_length(self, lattice: &Lattice, pace: f64, tuning: Tuning) -> Option<usize> {
        const LEAST_RUNS: usize = 32;
        let (least_seconds, block_seconds) = (tuning.trial_seconds / 3000.0, tuning.trial_seconds / 30.0);
        let longest = (lattice.cells() / LEAST_RUNS).max(1);
        let slab = lattice.axes().iter().map(|axis| axis.spacing).find(|&spacing| spacing <= longest)?;
        let slabs = ((block_seconds / (slab as f64 * pace)).min(1e9) as usize).next_power_of_two();
        match self.sharing {
            Sharing::Alone => Some(usize::MAX),
            Sharing::Slabs => (slab as f64 * pace >= least_seconds).then_some(slab),
            Sharing::Blocks => (slabs > 1 && slab * slabs <= longest).then_some(slab * slabs),
        }
    }
}

/// One thing to try changing in a tactic.
#[derive(Clone, Copy)]
pub enum Tweak {
    Manner(Manner),
    Sharing(Sharing),
}

impl Tweak {
    /// The order of the moves matters only if some are skipped.
    pub fn all(stops_early: bool, has_threads: bool) -> impl Iterator<Item = Self> {
        let manners = [Manner::Flat, Manner::Reversed, Manner::Plain].into_iter();
        let sharings = [Sharing::Slabs, Sharing::Blocks, Sharing::Alone].into_iter();
        let manners = manners.filter(move |&manner| stops_early || manner != Manner::Reversed);
        manners.map(Self::Manner).chain(sharings.filter(move |_| has_threads).map(Self::Sharing))
    }

    pub fn made_in(self, tactic: Tactic) -> Tactic {
        match self {
            Self::Manner(manner) => Tactic { manner, ..tactic },
            Self::Sharing(sharing) => Tactic { sharing, ..tactic },
        }
    }
}
