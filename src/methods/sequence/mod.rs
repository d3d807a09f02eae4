//! The Grundy values of one heap, for subtraction and take-and-break games, and the periods that they prove.

mod batch;
mod cost;
mod dense;
mod filter;
mod heap_moves;
mod offer;
mod period;
mod resume;
mod set;
mod shape;
mod sparse;
mod stages;
mod subtraction;
mod takes;
#[cfg(test)]
mod tests;
mod triples;
mod work;

use std::sync::Arc;

use dashu_int::UBig;
pub use nimlab_check::period::{Period, Saltus};
use pulp::Arch;

pub use self::offer::ENTRY;
pub use self::period::plain_period;
pub use self::shape::Shape;
pub use self::sparse::parity_mask;
pub use self::takes::{MOST_FOR_TRIPLES, TakeWalk};
use crate::budget::Budget;
use crate::error::Result;
use crate::methods::answer::Method;
use crate::proof::Periodic;
use crate::rules::Form;
use crate::support::values::{Keeper, Values};
use crate::{Text, text};

pub struct Sequence {
    pub form: Arc<Form>,
    pub shape: Shape,
    /// Steps from an endless list are known up to here.
    listed_to: usize,
    pub values: Values,
    /// How many of the values came from a checkpoint.
    resumed: usize,
    pub proof: Option<Periodic>,
    /// The checker has refused a period, for a reason that more values cannot mend.
    is_unprovable: bool,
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
pub enum Kernel {
    Subtraction,
    Dense,
    Sparse,
    Triples,
}

impl Sequence {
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
            resumed: 0,
            proof: None,
            is_unprovable: false,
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
        match &self.proof {
            Some(proof) if heap >= self.values.len() => proof.value(heap) as u64,
            _ => self.values.get(heap).into(),
        }
    }

    pub fn big_value(&self, heap: &UBig) -> UBig {
        match (usize::try_from(heap), &self.proof) {
            (Ok(small), _) if small < self.values.len() => self.values.get(small).into(),
            (_, proof) => {
                proof.as_ref().expect("a heap past the values is reached only by a proof").big_value(heap)
            }
        }
    }

    /// How often each value occurs up to a heap that has been reached. `None` with a saltus.
    pub fn frequencies(&self, last: usize) -> Option<Vec<i64>> {
        let mut counts = vec![0; self.values.largest() as usize + 1];
        match self.proof.as_ref().map(Periodic::period) {
            Some(Period { saltus: 1.., .. }) => return None,
            Some(Period { preperiod, period, .. }) => {
                for heap in 0..(preperiod + period).min(last + 1) {
                    counts[self.values.get(heap) as usize] +=
                        if heap < preperiod { 1 } else { ((last - heap) / period + 1) as i64 };
                }
            }
            None => self.values.iter().take(last + 1).for_each(|value| counts[value as usize] += 1),
        }
        Some(counts)
    }

    pub fn kernel(&self) -> Text {
        match self.kernel {
            _ if self.proof.is_some() => text!("kernel-period"),
            Kernel::Subtraction => text!("kernel-subtraction"),
            Kernel::Dense => text!("kernel-dense"),
            Kernel::Sparse => text!("kernel-sparse"),
            Kernel::Triples => text!("kernel-triples"),
        }
    }
}
