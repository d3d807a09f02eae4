//! One question of counting.

use std::ops::RangeInclusive;
use std::sync::Arc;

use dashu_int::UBig;

use super::separation::on_each_part;
use super::{CountClause, HeapChoices, SizeBounds, Weigher};
use crate::budget::Budget;
use crate::convention::{Modulus, Outcome};
use crate::eval::OpeningStates;
use crate::limits;
use crate::rules::operator::Binary;
use crate::rules::{Expr, Rule};
use crate::structure::linear::Linear;
use crate::structure::unroll::expression_on_heaps;

/// The openings of a whole game that have one outcome, with heaps of any size. A draw is neither outcome.
#[derive(Clone)]
pub struct CountJob {
    pub rule: Arc<Rule>,
    /// Every number of heaps in this range that makes whole parts. Both ends do.
    pub heaps: RangeInclusive<u64>,
    pub choices: HeapChoices,
    /// What an opening must meet, the rule's own assumptions first.
    pub tests: Vec<CountClause>,
    /// What is added up in place of 1.
    pub summed: Option<CountClause>,
    pub outcome: Outcome,
    /// An answer need only be right modulo this.
    pub modulus: Modulus,
}

impl CountJob {
    /// The losses among these openings.
    pub fn new(rule: Arc<Rule>, heaps: RangeInclusive<u64>, choices: HeapChoices) -> Self {
        let (form, mut tests) = (&rule.form, Vec::new());
        for assumed in &form.assumptions {
            let (expression, source) = (assumed.value.clone(), form.source.clone());
            tests.push(CountClause { expression, source, span: assumed.span });
        }
        Self {
            rule,
            heaps,
            choices,
            tests,
            summed: None,
            outcome: Outcome::Loss,
            modulus: Modulus::default(),
        }
    }

    /// The number of heaps, if there is just one, and few enough to be named one by one.
    pub fn heap_count(&self) -> Option<usize> {
        self.heap_count_within(limits::TABLE_HEAPS)
    }

    pub(super) fn heap_count_within(&self, most: usize) -> Option<usize> {
        let (first, last) = self.heaps.clone().into_inner();
        (first == last && last <= most as u64).then_some(last as usize)
    }

    pub fn is_empty(&self) -> bool {
        self.heaps.is_empty() || self.choices.is_empty()
    }

    /// The same question, with the conditions that only limit the sizes turned into choices.
    pub fn simplified(mut self) -> Self {
        let tests: Vec<_> = self.tests.iter().flat_map(CountClause::conjuncts).collect();
        self.tests = tests.into_iter().filter(|test| !self.absorb(&test.expression)).collect();
        self.choices.pass_on_bounds();
        self.choices.tighten();
        let least = self.choices.hull().least;
        if let Some(total) = self.choices.total.as_ref().filter(|_| !least.is_zero()) {
            let (most, width) = (u64::try_from(total / least).unwrap_or(u64::MAX), self.width() as u64);
            self.heaps = *self.heaps.start()..=(most - most % width).min(*self.heaps.end());
        }
        self
    }

    /// The same question about the openings with no heap above this.
    pub fn up_to(&self, most: UBig) -> Self {
        let (mut job, cap) = (self.clone(), SizeBounds { least: UBig::ZERO, most });
        job.choices.bounds.iter_mut().for_each(|bounds| bounds.narrow(&cap));
        job.simplified()
    }

    pub fn width(&self) -> usize {
        self.rule.form.part_width
    }

    /// Narrows the choices by a test. False if it says more than they then do.
    fn absorb(&mut self, test: &Expr) -> bool {
        if let Some(own) = on_each_part(&self.rule.form, test, Binary::And, 1) {
            let absorbed = own.conjuncts().into_iter().map(|own| self.choices.absorb_for_each(&own));
            return absorbed.filter(|&is_absorbed| !is_absorbed).count() == 0;
        }
        let Some(heaps) = self.heap_count() else { return false };
        let conjuncts = expression_on_heaps(test, heaps).conjuncts();
        conjuncts.iter().filter(|test| !self.choices.absorb(test, heaps)).count() == 0
    }

    /// What an opening of so many heaps adds, with the heaps named one by one.
    pub(super) fn weight_on(&self, heaps: usize) -> Linear {
        let summed = self.summed.as_ref().map(|summed| expression_on_heaps(&summed.expression, heaps));
        Linear::of(&summed.unwrap_or(Expr::Const(1)))
    }

    pub fn weigher(&self, budget: &Budget) -> Weigher {
        let openings = Some(OpeningStates::new(&self.rule, budget));
        Weigher::new(&self.rule.form, openings, &self.tests, self.summed.as_ref(), budget)
    }
}
