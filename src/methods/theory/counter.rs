//! Closed forms as a way to count, at any size and on any number of heaps.

use dashu_int::{IBig, UBig};

use super::divisors::DivisorGame;
use super::range::TakeRange;
use super::staircase::Stairs;
use super::{SolvedGame, Theory};
use crate::automata::NumberSystem;
use crate::budget::{Budget, Cost};
use crate::convention::{Frequencies, Outcome};
use crate::count::{ColumnRule, CountJob, SeparatedCount, SizeBounds};
use crate::methods::answer::Method;
use crate::methods::learn::algebra;
use crate::methods::offer::{Attempt, Bid, Bidder, Count, Counter, Setback};
use crate::sorting::CompactSort;
use crate::{Text, text};

const SECONDS_FOR_INTERVALS: f64 = 1e-5;
const SECONDS_FOR_AN_AUTOMATON: f64 = 0.005;

pub struct TheoryCounter {
    /// For the job of the last bid.
    game: Option<CountableGame>,
    budget: Budget,
}

enum CountableGame {
    Range(TakeRange),
    Divisors(DivisorGame),
    MisereNim,
    Moore { most_heaps: u64 },
    Staircase(Stairs),
}

enum CountingWay<'a> {
    Intervals(SeparatedCount<'a>),
    Listing(SeparatedCount<'a>),
    Columns(ColumnRule),
    Automaton(ColumnRule),
}

impl TheoryCounter {
    pub fn new(budget: &Budget) -> Self {
        Self { game: None, budget: budget.clone() }
    }
}

impl CountableGame {
    fn of(job: &CountJob, budget: &Budget) -> Option<Self> {
        let form = &job.rule.form;
        if !form.memory.is_empty() || !form.part_memory.is_empty() {
            return None;
        }
        let Some(Theory { game, heap_counts, .. }) = Theory::of(&job.rule, budget) else {
            return DivisorGame::of(form).map(Self::Divisors);
        };
        let is_covered = |heaps: &u64| heap_counts.contains(&(*heaps).try_into().unwrap_or(usize::MAX));
        Some(match game {
            _ if !is_covered(job.heaps.start()) || !is_covered(job.heaps.end()) => return None,
            SolvedGame::Range(takes) => Self::Range(takes),
            SolvedGame::Misere => Self::MisereNim,
            SolvedGame::Moore { most_heaps } => Self::Moore { most_heaps },
            SolvedGame::Staircase(stairs) => Self::Staircase(stairs),
            _ => return None,
        })
    }

    fn has_heap_values(&self) -> bool {
        !matches!(self, Self::Moore { .. } | Self::Staircase(_))
    }

    /// Under misère play, that of Nim.
    fn value(&self, heap: &UBig) -> UBig {
        match self {
            Self::Range(takes) => takes.value(heap),
            Self::Divisors(game) => game.value(heap).into(),
            _ => heap.clone(),
        }
    }

    fn frequencies(&self, bounds: &SizeBounds) -> Frequencies {
        match self {
            Self::Range(takes) => takes.frequencies(bounds),
            Self::Divisors(game) => game.frequencies(bounds),
            _ => TakeRange::ANY.frequencies(bounds),
        }
    }

    fn columns(&self, job: &CountJob) -> Option<ColumnRule> {
        match self {
            Self::Range(takes) if *takes != TakeRange::ANY => None,
            Self::Divisors(_) => None,
            Self::Range(_) | Self::MisereNim => ColumnRule::new(job, 2, |_, _| true),
            Self::Moore { most_heaps } => ColumnRule::new(job, most_heaps.saturating_add(1), |_, _| true),
            Self::Staircase(stairs) => ColumnRule::new(job, 2, |heap, heaps| stairs.counts(heap, heaps)),
        }
    }

    /// The ways that cover the job, the cheapest first.
    fn ways<'a>(&self, job: &'a CountJob) -> Vec<(Cost, CountingWay<'a>)> {
        let (mut ways, taking) = (Vec::new(), |seconds| Cost { seconds, bytes: 0.0 });
        let separation = || SeparatedCount::of_alike(job, 1).filter(|_| self.has_heap_values());
        if let Some(intervals) = separation().filter(|parts| parts.is_of_intervals() && !parts.has_weights())
        {
            ways.push((taking(SECONDS_FOR_INTERVALS), CountingWay::Intervals(intervals)));
        } else if let Some(parts) = separation() {
            let values = self.value(&job.choices.hull().most).to_f64().value().max(4.0);
            ways.push((parts.listing_cost(values), CountingWay::Listing(parts)));
        }
        ways.extend(self.columns(job).and_then(|rule| match rule.cost(job) {
            Some(cost) => Some((cost, CountingWay::Columns(rule))),
            None if rule.fits_an_automaton() => {
                Some((taking(SECONDS_FOR_AN_AUTOMATON), CountingWay::Automaton(rule)))
            }
            None => None,
        }));
        ways.arrange_by(|first, second| first.0.seconds.total_cmp(&second.0.seconds));
        ways
    }

    /// The count as if play were normal, and how it was found.
    fn count(&self, job: &CountJob, budget: &Budget) -> Attempt<(IBig, Text)> {
        let mut setback = None;
        for (cost, way) in self.ways(job) {
            let admitted = budget.admit(text!("work-the-count"), cost).map_err(Setback::from);
            match admitted.and_then(|()| self.follow(way, job, budget)) {
                Err(reason) if !reason.is_decisive() => setback = setback.or(Some(reason)),
                // A condition may fail on one heap of an opening that another condition leaves out.
                Err(Setback::RuleFails(error)) => setback = Some(Setback::TooLarge(error)),
                done => return done,
            }
        }
        Err(setback.unwrap_or(Setback::NotCovered))
    }

    fn follow(&self, way: CountingWay, job: &CountJob, budget: &Budget) -> Attempt<(IBig, Text)> {
        Ok(match way {
            CountingWay::Intervals(parts) => (
                parts.count_intervals(budget, &mut |_, bounds| self.frequencies(bounds))?,
                text!("kernel-runs"),
            ),
            CountingWay::Listing(parts) => {
                (parts.count_listed(budget, &mut |_, heaps| Ok(self.value(&heaps[0])))?, parts.kernel())
            }
            CountingWay::Columns(rule) => (rule.count(job, budget)?, text!("kernel-columns")),
            CountingWay::Automaton(rule) => {
                let algebra = &mut algebra(NumberSystem::BINARY, budget);
                (rule.count_as_automaton(job, algebra, budget)?, text!("kernel-automaton"))
            }
        })
    }

    /// What misère play changes: it turns round the outcome just where no heap exceeds 1.
    fn misere_correction(&self, job: &CountJob, budget: &Budget) -> Attempt<IBig> {
        let same = job.up_to(UBig::ONE);
        if same.is_empty() || !matches!(self, Self::MisereNim) {
            return Ok(IBig::ZERO);
        }
        let other = CountJob { outcome: Outcome::win_if(!job.outcome.is_win()), ..same.clone() };
        Ok(self.count(&other, budget)?.0 - self.count(&same, budget)?.0)
    }
}

impl Bidder<CountJob> for TheoryCounter {
    fn bid(&mut self, job: &CountJob) -> Attempt<Bid> {
        self.game = CountableGame::of(job, &self.budget);
        let ways = self.game.as_ref().map(|game| game.ways(job)).unwrap_or_default();
        let admitted = ways.iter().find(|(cost, _)| self.budget.admits(*cost));
        let (cost, _) = admitted.or(ways.first()).ok_or(Setback::NotCovered)?;
        self.budget.admit(text!("work-the-count"), *cost)?;
        Ok(Bid::Sure(cost.seconds))
    }
}

impl Counter for TheoryCounter {
    fn count(&mut self, job: &CountJob) -> Attempt<Count> {
        let game = self.game.as_ref().ok_or(Setback::NotCovered)?;
        let (value, kernel) = game.count(job, &self.budget)?;
        Ok(Count {
            value: value + game.misere_correction(job, &self.budget)?,
            method: Method::Theory,
            kernel,
        })
    }
}
