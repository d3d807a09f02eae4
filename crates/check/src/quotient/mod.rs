//! Misère quotients of sums of heaps (Plambeck and Siegel, arXiv:math/0609825).
//!
//! Each heap has an element of a commutative monoid, and a sum is lost just if the product of its heaps' elements is
//! a losing one. `monoid.rs` checks the monoid, `options.rs` reads each heap's moves, and `needs.rs` holds the
//! elements against them, on all sums at once. A period then follows as it does for Grundy values.

mod monoid;
mod needs;
mod options;

use std::fmt;
use std::sync::Arc;

use dashu_int::UBig;
use serde::{Deserialize, Serialize};

pub use self::monoid::{BipartiteMonoid, Element, ElementSet, IDENTITY, MOST_ELEMENTS, WrittenMonoid};
pub use self::needs::{Admission, Needs};
pub use self::options::MisereHeap;
use self::options::OptionElements;
use crate::budget::{Budget, Meter};
use crate::objection::{Checked, Objection, require};
use crate::period::{MOST_HEAPS, Period};

/// The heaps that a quotient covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Coverage {
    /// Those up to this size.
    ToHeap(usize),
    /// All: from `preperiod` on, adding `period` to a heap does not change its element.
    Periodic { preperiod: usize, period: usize },
}

/// The misère quotient of all sums of the heaps that it covers, proved.
#[derive(Clone)]
pub struct Quotient {
    game: Arc<MisereHeap>,
    monoid: Arc<BipartiteMonoid>,
    elements: Arc<[Element]>,
    coverage: Coverage,
}

/// Heaps from 0 up with their elements, for which a monoid has been found right so far.
pub struct QuotientCheck {
    game: Arc<MisereHeap>,
    monoid: Arc<BipartiteMonoid>,
    elements: Vec<Element>,
    options: OptionElements,
    needs: Needs,
}

impl QuotientCheck {
    pub fn new(game: &Arc<MisereHeap>, monoid: &Arc<BipartiteMonoid>, budget: &Budget) -> Checked<Self> {
        require(!monoid.loses(IDENTITY), Objection::WrongElement(0))?;
        let (options, needs) = (OptionElements::new(budget), Needs::new(monoid, budget)?);
        Ok(Self { game: game.clone(), monoid: monoid.clone(), elements: Vec::new(), options, needs })
    }

    /// For heaps that have these elements.
    pub fn of(
        game: &Arc<MisereHeap>,
        monoid: &Arc<BipartiteMonoid>,
        elements: impl IntoIterator<Item = Element>,
        meter: &mut Meter,
    ) -> Checked<Self> {
        let mut check = Self::new(game, monoid, meter.budget())?;
        for element in elements {
            check.add_heap(&|_, _| Some(element), meter)?;
        }
        Ok(check)
    }

    pub fn monoid(&self) -> &Arc<BipartiteMonoid> {
        &self.monoid
    }

    pub fn elements(&self) -> &[Element] {
        &self.elements
    }

    /// Adds the next heap. `choose` names its element, given the rests beside which it has a winning move, if it has
    /// a move at all.
    pub fn add_heap(
        &mut self,
        choose: &dyn Fn(&Needs, Option<&ElementSet>) -> Option<Element>,
        meter: &mut Meter,
    ) -> Checked<Admission> {
        let wrong = Objection::WrongElement(self.elements.len());
        let options = self.options.of_next(&self.game, (&self.monoid, &self.elements), meter)?;
        let won = (!options.is_clear()).then(|| self.won_beside(&options));
        meter.tick(100 + self.monoid.order() * (4 + options.count_ones(..) / 64))?;
        let element = choose(&self.needs, won.as_ref()).filter(|&own| usize::from(own) < self.monoid.order());
        let admission = match (element, &won) {
            (Some(IDENTITY), None) => Admission::Unnoticed,
            (Some(element), Some(won)) => self.needs.admit(&self.monoid, (element, won), meter)?,
            _ => Admission::Refused,
        };
        self.elements.push(element.filter(|_| admission != Admission::Refused).ok_or(wrong)?);
        Ok(admission)
    }

    /// Counts a further game among the parts of a sum, which can only make heaps harder to add.
    pub fn suppose(
        &mut self,
        element: Element,
        options: &ElementSet,
        meter: &mut Meter,
    ) -> Checked<Admission> {
        Ok(self.needs.admit(&self.monoid, (element, &self.won_beside(options)), meter)?)
    }

    fn won_beside(&self, options: &ElementSet) -> ElementSet {
        let mut won = self.monoid.no_elements();
        options.ones().for_each(|option| won.union_with(self.monoid.partners(option as Element)));
        won
    }

    /// The monoid is right, and no smaller one is: the heaps generate it, and no two of its elements are alike.
    pub fn conclude(&self, coverage: Coverage) -> Checked<Quotient> {
        let listed = coverage.heaps_listed().ok_or(Objection::HeapsOutOfRange)?;
        let needed = coverage.heaps_needed(&self.game)?;
        require(needed <= self.elements.len(), Objection::PeriodNotShown)?;
        let elements: Arc<[Element]> = self.elements[..listed].into();
        let keeps_period = (listed..needed).all(|heap| self.elements[heap] == elements[coverage.place(heap)]);
        require(keeps_period, Objection::PeriodNotShown)?;
        require(self.monoid.generators().all(|own| elements.contains(&own)), Objection::NotReduced)?;
        Ok(Quotient { game: self.game.clone(), monoid: self.monoid.clone(), elements, coverage })
    }
}

impl Coverage {
    pub fn period(self) -> Option<Period> {
        let Self::Periodic { preperiod, period } = self else { return None };
        Some(Period { preperiod, period, saltus: 0 })
    }

    /// How many heaps have an element of their own. `None` for too many, or an empty period.
    fn heaps_listed(self) -> Option<usize> {
        let listed = match self {
            Self::ToHeap(heap) => heap.checked_add(1),
            Self::Periodic { preperiod, period } => preperiod.checked_add(period).filter(|_| period > 0),
        };
        listed.filter(|&listed| listed <= MOST_HEAPS)
    }

    /// How many must be checked. Each later one has the element and the options of the heap one period smaller.
    fn heaps_needed(self, game: &MisereHeap) -> Checked<usize> {
        let listed = self.heaps_listed().ok_or(Objection::HeapsOutOfRange)?;
        let Some(period) = self.period() else { return Ok(listed) };
        let pattern = game.pattern().ok_or(Objection::NoFixedTakes)?;
        let needed = period.heaps_needed(pattern).max((pattern.settled + period.period) as u128);
        require(needed <= MOST_HEAPS as u128, Objection::HeapsOutOfRange).map(|()| needed as usize)
    }

    /// A listed heap with the same element, if there is one.
    fn place(self, heap: usize) -> usize {
        match self {
            Self::Periodic { preperiod, period } if heap > preperiod => {
                preperiod + (heap - preperiod) % period
            }
            _ => heap,
        }
    }
}

impl Quotient {
    /// Checks a stored one from nothing.
    pub fn new(
        game: &Arc<MisereHeap>,
        monoid: WrittenMonoid,
        (elements, coverage): (&[Element], Coverage),
        budget: &Budget,
    ) -> Checked<Self> {
        /// A minute or two, in steps of about a nanosecond.
        const MOST_STEPS: f64 = 1e11;
        require(coverage.heaps_listed() == Some(elements.len()), Objection::ValuesDoNotFill)?;
        let (monoid, mut meter) = (Arc::new(BipartiteMonoid::new(monoid, budget)?), Meter::new(budget));
        meter.set_fuel(Some((MOST_STEPS * budget.effort()) as u64));
        let all = (0..coverage.heaps_needed(game)?).map(|heap| elements[coverage.place(heap)]);
        QuotientCheck::of(game, &monoid, all, &mut meter)?.conclude(coverage)
    }

    pub fn game(&self) -> &Arc<MisereHeap> {
        &self.game
    }

    pub fn monoid(&self) -> &Arc<BipartiteMonoid> {
        &self.monoid
    }

    pub fn coverage(&self) -> Coverage {
        self.coverage
    }

    /// Those of the heaps from 0: all that it covers, or up to the end of the first period.
    pub fn elements(&self) -> &[Element] {
        &self.elements
    }

    /// `None` for a heap that it does not cover.
    #[inline]
    pub fn element(&self, heap: usize) -> Option<Element> {
        self.elements.get(self.coverage.place(heap)).copied()
    }

    pub fn big_element(&self, heap: &UBig) -> Option<Element> {
        match self.coverage.period() {
            Some(period) => self.element(period.reduce(heap).0),
            None => self.element(heap.try_into().ok()?),
        }
    }
}

impl fmt::Debug for Quotient {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Quotient of order {}, {:?}", self.monoid.order(), self.coverage)
    }
}
