//! The Grundy values of one heap, for subtraction and take-and-break games, and the periods that they prove.

mod batch;
mod dense;
mod filter;
mod period;
mod saltus;
mod set;
mod shape;
mod sparse;
mod subtraction;
#[cfg(test)]
mod tests;
mod triples;

use std::sync::Arc;

use dashu_int::UBig;
use pulp::Arch;

pub use self::period::Period;
pub use self::saltus::{Saltus, twin_options};
use self::set::bound_for;
pub use self::shape::Shape;
use self::sparse::{Sparse, Survey};
use crate::answer::{Goal, Method};
use crate::budget::{Budget, Cost, Meter};
use crate::error::{Error, Result};
use crate::rules::Form;
use crate::search::Search;
use crate::values::{Keeper, Values};

/// About how long a period is looked for when the heap itself is out of reach, unless a time limit is given.
const SECONDS_FOR_A_PERIOD: f64 = 4.0;

pub struct Sequence {
    pub form: Arc<Form>,
    pub shape: Shape,
    /// Steps from an endless list are known up to here.
    listed_to: usize,
    pub values: Values,
    pub proof: Option<Proof>,
    /// Under `Table` no period is looked for, and under `Proof` one must be found.
    method: Option<Method>,
    kernel: Kernel,
    /// Estimated, so that where a search for a period ends does not depend on the machine.
    seconds_spent: f64,
    /// Tests set these to compare the paths.
    instructions: Arch,
    forced: Option<Kernel>,
    keeper: Option<Arc<dyn Keeper>>,
    budget: Budget,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proof {
    Plain(Period),
    Arithmetic(Saltus),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kernel {
    Subtraction,
    Dense,
    Sparse,
    Triples,
}

/// What a kernel works with.
pub struct Work<'a> {
    shape: &'a Shape,
    instructions: Arch,
    budget: &'a Budget,
    keeper: Option<&'a dyn Keeper>,
    meter: Meter,
    nanoseconds: f64,
    goal: Option<u64>,
}

impl Work<'_> {
    fn spend(&mut self, values: &Values, nanoseconds: usize) -> Result<()> {
        self.spend_on(values, values.len(), nanoseconds)
    }

    /// The values from `checked` on are only guesses.
    fn spend_on(&mut self, values: &Values, checked: usize, nanoseconds: usize) -> Result<()> {
        self.nanoseconds += nanoseconds as f64;
        if self.meter.tick(nanoseconds / 32)? {
            self.budget.report("heaps", checked as u64, self.goal);
            self.keeper.map_or(Ok(()), |keeper| keeper.keep(values, checked, false))?;
        }
        Ok(())
    }
}

impl Proof {
    pub fn period(self) -> Period {
        match self {
            Self::Plain(period) | Self::Arithmetic(Saltus { period, .. }) => period,
        }
    }
}

impl Sequence {
    /// The sequence, ready for `method`. `None` if the table whose cost `plan` gives is a better way to `heap`.
    pub fn if_chosen(
        mut self,
        heap: usize,
        method: Option<Method>,
        keeper: Option<&Arc<dyn Keeper>>,
        plan: impl FnOnce() -> Result<Option<Cost>>,
    ) -> Result<Option<Self>> {
        const NEGLIGIBLE_SECONDS: f64 = 1e-3;
        self.method = method;
        if let Some(keeper) = keeper {
            self.keeper.insert(keeper.clone()).resume(&mut self.values)?;
            self.proof = self.find_proof();
        }
        let seconds = self.hoped_cost(heap).seconds;
        let has_no_rival = keeper.is_some()
            || method == Some(Method::Proof)
            || self.shape.splits()
            || seconds < NEGLIGIBLE_SECONDS;
        let is_beaten = !has_no_rival
            && plan()?.is_some_and(|cost| cost.seconds < seconds && self.budget.admit("", cost).is_ok());
        Ok((!is_beaten).then_some(self))
    }

    /// `None` unless the form is one heap whose moves fit a [`Shape`].
    pub fn new(form: &Arc<Form>, largest_heap: usize, budget: &Budget) -> Result<Option<Self>> {
        let listed_to = largest_heap.min(i64::MAX as usize);
        let Some(shape) = Shape::of(form, listed_to, budget)? else { return Ok(None) };
        Ok(Some(Self {
            form: form.clone(),
            kernel: if shape.splits() { Kernel::Dense } else { Kernel::Subtraction },
            shape,
            listed_to,
            values: Values::new(0, budget)?,
            keeper: None,
            proof: None,
            method: None,
            seconds_spent: 0.0,
            instructions: Arch::new(),
            forced: None,
            budget: budget.clone(),
        }))
    }

    pub fn can_reach(&self, heap: usize) -> bool {
        !self.shape.is_cut_off || heap <= self.listed_to
    }

    pub fn has_reached(&self, heap: usize) -> bool {
        self.proof.is_some() || heap < self.values.len()
    }

    /// The value of a heap that has been reached.
    #[inline]
    pub fn value(&self, heap: usize) -> u64 {
        match self.proof {
            Some(proof) if heap >= self.values.len() => proof.period().value(&self.values, heap),
            _ => self.values.get(heap).into(),
        }
    }

    pub fn big_value(&self, heap: &UBig) -> UBig {
        match (usize::try_from(heap), self.proof) {
            (Ok(small), _) if small < self.values.len() => self.values.get(small).into(),
            (_, proof) => proof
                .expect("a heap past the values is reached only by a proof")
                .period()
                .big_value(&self.values, heap),
        }
    }

    /// How often each value occurs up to a heap that has been reached. `None` with a saltus.
    pub fn frequencies(&self, last: usize) -> Option<Vec<i64>> {
        let mut counts = vec![0; self.values.largest() as usize + 1];
        match self.proof {
            Some(Proof::Arithmetic(_)) => return None,
            Some(Proof::Plain(Period { preperiod, period, .. })) => {
                for heap in 0..(preperiod + period).min(last + 1) {
                    counts[self.values.get(heap) as usize] +=
                        if heap < preperiod { 1 } else { ((last - heap) / period + 1) as i64 };
                }
            }
            None => self.values.iter().take(last + 1).for_each(|value| counts[value as usize] += 1),
        }
        Some(counts)
    }

    pub fn kernel(&self) -> &'static str {
        match self.kernel {
            _ if self.proof.is_some() => "a proved period",
            Kernel::Subtraction => "subtraction sequence",
            Kernel::Dense => "dense take-and-break sequence",
            Kernel::Sparse => "sparse-space take-and-break sequence",
            Kernel::Triples => "three-way take-and-break sequence",
        }
    }

    /// The least that reaching `heap` is likely to cost, since a period may end the work early.
    pub fn hoped_cost(&self, heap: usize) -> Cost {
        let needed = self.shape.steps.last().map_or(0, |take| take.saturating_mul(4)).max(1000);
        self.cost_to(if self.may_find_period() { heap.min(needed) } else { heap }, None)
    }

    /// `sparse_cost` is for each heap, where that kernel is in use.
    fn cost_to(&self, heap: usize, sparse_cost: Option<f64>) -> Cost {
        let (start, end, bound) =
            (self.values.len() as f64, heap as f64, bound_for(self.values.largest()) as f64);
        let steps = self.shape.steps.partition_point(|&take| take <= heap / 2) as f64;
        let (nanoseconds, bytes) = match sparse_cost {
            _ if !self.shape.triples.is_empty() => {
                let words = (bound / 64.0) * (end / start.max(64.0)).max(1.0);
                (end * self.shape.triples.len() as f64 * words / 10.0, 8.0 * words)
            }
            Some(cost) => (cost, 0.0),
            None if self.shape.splits() => (dense_cost((start + end) / 2.0), 4.0),
            None => (16.0, 0.0),
        };
        let left = (end - start).max(0.0);
        Cost {
            seconds: left * (nanoseconds + steps / 4.0) * 1e-9,
            bytes: left * self.values.bytes().1 as f64 + end * bytes,
        }
    }

    /// Works until the value of `heap` is known: by reaching it, or by proving a period.
    pub fn reach(&mut self, heap: usize) -> Result<()> {
        let reached =
            self.reach_in_stages(if self.method == Some(Method::Proof) { usize::MAX } else { heap });
        let kept =
            self.keeper.as_ref().map_or(Ok(()), |keeper| keeper.keep(&self.values, self.values.len(), true));
        kept.and(reached)
    }

    /// Between stages the kernel is chosen again, and a period is looked for.
    fn reach_in_stages(&mut self, heap: usize) -> Result<()> {
        if self.values.len() < self.shape.settled {
            let mut search = Search::new(self.form.clone(), Goal::Grundy, &self.budget);
            (self.values.len()..self.shape.settled)
                .try_for_each(|size| self.values.push(search.value(&[size as i64])?))?;
        }
        let mut survey = Survey::new(&self.budget);
        while !self.has_reached(heap) {
            let length = self.values.len();
            let fits_batch = bound_for(self.values.largest()) <= batch::VALUE_LIMIT;
            let sparse = (fits_batch && self.shape.triples.is_empty())
                .then(|| Sparse::new(&self.shape, &self.values, &mut survey))
                .flatten();
            let sparse = sparse.filter(|sparse| {
                self.forced.map_or(sparse.cost(length) < dense_cost(length as f64), |kernel| {
                    kernel == Kernel::Sparse
                })
            });
            let is_within_reach = self.admit(heap, sparse.as_ref().map(|sparse| sparse.cost(length)))?;
            self.kernel = match sparse {
                Some(_) => Kernel::Sparse,
                None if !self.shape.triples.is_empty() => Kernel::Triples,
                None if self.shape.splits() || !fits_batch => Kernel::Dense,
                None => Kernel::Subtraction,
            };
            self.run_stage(
                (length + length / 4 + 64).min(heap.saturating_add(1)),
                sparse,
                is_within_reach.then_some(heap as u64),
            )?;
            self.proof = self.find_proof();
        }
        Ok(())
    }

    fn may_find_period(&self) -> bool {
        self.method != Some(Method::Table) && self.shape.is_finite()
    }

    fn find_proof(&self) -> Option<Proof> {
        if !self.may_find_period() {
            return None;
        }
        let plain = Period::proved(&self.shape, &self.values).map(Proof::Plain);
        plain.or_else(|| Saltus::proved(&self.shape, &self.values).map(Proof::Arithmetic))
    }

    /// False where the heap is out of reach, but a period or a cheaper kernel may still turn up.
    fn admit(&self, heap: usize, sparse_cost: Option<f64>) -> Result<bool> {
        let Err(refusal) = self.budget.admit("the sequence", self.cost_to(heap, sparse_cost)) else {
            return Ok(true);
        };
        let length = self.values.len();
        // A sparse space shows only after some thousands of values, and then changes the estimate altogether.
        let may_turn_sparse =
            self.shape.splits() && self.shape.triples.is_empty() && self.shape.tail.is_none();
        let fits_if_sparse = || self.budget.admit("", self.cost_to(heap, Some(0.0))).is_ok();
        if may_turn_sparse && self.seconds_spent < SECONDS_FOR_A_PERIOD && fits_if_sparse() {
            return Ok(false);
        }
        let (is_hopeful, has_time) = (
            self.may_find_period(),
            self.budget.has_time_limit() || self.seconds_spent < SECONDS_FOR_A_PERIOD,
        );
        let is_provable = self.budget.admit("", self.hoped_cost(heap)).is_ok();
        if is_hopeful
            && has_time
            && is_provable
            && self.budget.admit("", self.cost_to(length + length / 2, sparse_cost)).is_ok()
        {
            return Ok(false);
        }
        let fits = |heap| self.budget.admit("", self.cost_to(heap as usize, sparse_cost)).is_ok();
        let advice = crate::table::largest_that_fits(heap.min(i64::MAX as usize) as i64, fits);
        let advice =
            advice.map_or(String::new(), |heap| format!("\nhelp: heaps of up to about {heap} would fit"));
        Err(if is_hopeful && is_provable {
            let more =
                if has_time { "" } else { " (with a time limit, the search for one goes on until then)" };
            Error::new(
                refusal.kind(),
                format!(
                    "the first {length} values prove no period{more}, and without one the heap is out of reach{advice}"
                ),
            )
        } else if heap == usize::MAX {
            Error::out_of_reach(format!(
                "no proof of a period reaches this game, and without one the heap is out of reach{advice}"
            ))
        } else {
            refusal.followed_by(&advice)
        })
    }

    fn run_stage(&mut self, end: usize, sparse: Option<Sparse>, goal: Option<u64>) -> Result<()> {
        let Self { shape, values, budget, kernel, .. } = self;
        let mut work = Work {
            shape,
            instructions: self.instructions,
            budget,
            keeper: self.keeper.as_deref(),
            meter: Meter::new(budget),
            nanoseconds: 0.0,
            goal,
        };
        let is_worth_sharing =
            self.forced.is_some() || end >= 4096 && (shape.splits() || shape.steps.len() > 64);
        let start = values.len();
        budget.on_threads(is_worth_sharing, |threads| match (sparse, *kernel) {
            (Some(sparse), _) => {
                sparse.extend(&mut work, values, end, threads)?;
                // It stops short of a value that needs larger sets.
                if values.len() < end {
                    dense::extend(&mut work, values, values.len() + 1, 1)
                } else {
                    Ok(())
                }
            }
            (_, Kernel::Triples) => triples::extend(&mut work, values, end),
            (_, Kernel::Subtraction) => subtraction::extend(&mut work, values, end, threads),
            _ => dense::extend(&mut work, values, end, threads),
        })?;
        debug_assert!(values.len() > start);
        self.seconds_spent += work.nanoseconds * 1e-9;
        Ok(())
    }
}

/// About the nanoseconds that the dense kernel takes for one heap of this size.
fn dense_cost(heap: f64) -> f64 {
    1000.0 + heap / 7.0
}
