//! A count of a sum, taken apart into what it asks of each part.

use std::ops::RangeInclusive;

use dashu_int::{IBig, UBig};
use hashbrown::HashMap;

use super::knapsack::{self, KnapsackItem};
use super::{CountClause, CountJob, HeapChoices, SizeBounds, Weigher};
use crate::budget::{Account, Budget, Cost};
use crate::convention::{Frequencies, Headcount, SumOfParts, ValueSums};
use crate::error::{Error, Result};
use crate::rules::expr::List;
use crate::rules::operator::Binary;
use crate::rules::{Expr, Form};
use crate::structure::linear::Linear;
use crate::structure::parts::keeps_to_each_part;
use crate::structure::unroll::expression_on_heaps;
use crate::{Text, text};

const SECONDS_A_POSITION: f64 = 1e-7;

pub struct SeparatedCount<'a> {
    job: &'a CountJob,
    shares: Vec<PartShare>,
    /// What each opening adds, beyond the weights of its parts.
    constant: i128,
    sums: ValueSums,
}

/// Its expressions number the part's heaps from the first.
#[derive(PartialEq)]
struct PartShare {
    heaps: usize,
    copies: RangeInclusive<u64>,
    choices: HeapChoices,
    tests: Vec<CountClause>,
    weight: Linear,
}

/// Gives the value of a part, from its index and its heaps.
type PartValuer<'a> = dyn FnMut(usize, &[UBig]) -> Result<UBig> + 'a;

impl<'a> SeparatedCount<'a> {
    /// For parts that all play one game on so many heaps. `None` if the question ties them together.
    pub fn of_alike(job: &'a CountJob, width: usize) -> Option<Self> {
        Self::uniform(job, width)
            .or_else(|| {
                let heaps: Vec<usize> = (0..job.heap_count()?).collect();
                let mut separation =
                    Self::by_heaps(job, &Vec::from_iter(heaps.chunks(width).map(Vec::from)))?;
                let shares = &mut separation.shares;
                if shares.iter().all(|share| *share == shares[0]) {
                    shares[0].copies = shares.len() as u64..=shares.len() as u64;
                    shares.truncate(1);
                }
                Some(separation)
            })?
            .if_order_is_free()
    }

    /// For single heaps that all play one game, if the question is [of intervals](Self::is_of_intervals).
    pub fn of_intervals(job: &'a CountJob) -> Option<Self> {
        Self::of_alike(job, 1).filter(Self::is_of_intervals)
    }

    /// For parts that may differ, each given by the indexes of its heaps.
    pub fn of_parts(job: &'a CountJob, parts: &[Vec<usize>]) -> Option<Self> {
        Self::by_heaps(job, parts)?.if_order_is_free()
    }

    /// For values other than Grundy values.
    pub fn adding_by(self, sums: ValueSums) -> Self {
        Self { sums, ..self }
    }

    /// Sorted heaps are multisets only where all the heaps are parts, and alike.
    fn if_order_is_free(self) -> Option<Self> {
        (!self.job.choices.sorted || matches!(self.shares[..], [PartShare { heaps: 1, .. }])).then_some(self)
    }

    /// Where the question treats all parts alike, there may be any number of them.
    fn uniform(job: &'a CountJob, width: usize) -> Option<Self> {
        let (form, heaps) = (&job.rule.form, &job.heaps);
        if job.choices.bounds.len() > 1 || width != job.width() && heaps.start() != heaps.end() {
            return None;
        }
        let mut share = PartShare::new(job, &Vec::from_iter(0..width));
        share.copies = heaps.start() / width as u64..=heaps.end() / width as u64;
        for test in &job.tests {
            share.tests.push(test.with(on_each_part(form, &test.expression, Binary::And, width)?));
        }
        let weight = Linear::of(job.summed.as_ref().map_or(&Expr::Const(1), |summed| &summed.expression));
        for (atom, &factor) in &weight.terms {
            let own = on_each_part(form, atom, Binary::Add, width)?;
            share.weight = share.weight.plus(factor, &Linear::of(&own))?;
        }
        Some(Self { job, shares: vec![share], constant: weight.constant, sums: ValueSums::default() })
    }

    fn by_heaps(job: &'a CountJob, parts: &[Vec<usize>]) -> Option<Self> {
        let heaps = job.heap_count()?;
        let mut shares: Vec<_> = parts.iter().map(|own| PartShare::new(job, own)).collect();
        let within_part = |expression: &Expr| {
            let read = heaps_read(expression)?;
            let part = parts.iter().position(|own| read.iter().all(|heap| own.contains(heap)))?;
            let own = |node: &Expr| parts[part].iter().position(|&heap| Some(heap) == node.heap_index());
            Some((part, expression.rewrite(&mut |node| own(node).map(Expr::heap_at))))
        };
        for test in &job.tests {
            for conjunct in expression_on_heaps(&test.expression, heaps).conjuncts() {
                let (part, own) = within_part(&conjunct)?;
                shares[part].tests.push(test.with(own));
            }
        }
        let weight = job.weight_on(heaps);
        for (atom, &factor) in &weight.terms {
            let (part, own) = within_part(atom)?;
            shares[part].weight = shares[part].weight.plus(factor, &Linear::of(&own))?;
        }
        Some(Self { job, shares, constant: weight.constant, sums: ValueSums::default() })
    }

    /// True if the sizes of the parts matter to what is added up.
    pub fn has_weights(&self) -> bool {
        self.shares.iter().any(|share| !share.weight.terms.is_empty())
    }

    /// True if each part is one heap of any size between two bounds, and weighs in proportion to it.
    pub fn is_of_intervals(&self) -> bool {
        let is_interval = |share: &PartShare| {
            let is_linear = share.weight.terms.keys().all(|atom| atom.heap_index() == Some(0));
            share.heaps == 1 && share.tests.is_empty() && is_linear
        };
        self.job.choices.sizes.is_none()
            && self.job.choices.total.is_none()
            && self.shares.iter().all(is_interval)
    }

    /// How [`count_listed`](Self::count_listed) works, in words for people.
    pub fn kernel(&self) -> Text {
        if self.job.choices.total.is_some() { text!("kernel-totals") } else { text!("kernel-frequencies") }
    }

    /// The number of parts that are told apart.
    pub fn parts(&self) -> usize {
        self.shares.len()
    }

    /// For [intervals](Self::is_of_intervals). The frequencies of a part carry the sum of its sizes, if it
    /// [has weights](Self::has_weights).
    pub fn count_intervals(
        &self,
        budget: &Budget,
        frequencies: &mut dyn FnMut(usize, &SizeBounds) -> Frequencies,
    ) -> Result<IBig> {
        let mut all = Vec::new();
        for (part, PartShare { choices, weight, .. }) in self.shares.iter().enumerate() {
            budget.check()?;
            let (mut own, slope) =
                (frequencies(part, &choices.bounds[0]), weight.coefficient(&Expr::heap_at(0)));
            own.each_mut().for_each(|each| each.sum = &each.sum * slope + &each.count * weight.constant);
            all.push(own);
        }
        self.count_frequencies(all, budget)
    }

    /// For [`count_listed`](Self::count_listed), where there are about so many different values.
    pub fn listing_cost(&self, values: f64) -> Cost {
        let positions = |share: &PartShare| share.choices.estimate(share.heaps);
        let listed: f64 = self.shares.iter().map(positions).sum();
        let listing = Cost { seconds: listed * SECONDS_A_POSITION, bytes: 0.0 };
        let steps = self.shares.iter().map(|share| positions(share) * *share.copies.end() as f64).sum();
        listing + knapsack::cost(self.job, steps, values)
    }

    /// Visits every position of each part.
    pub fn count_listed(&self, budget: &Budget, value: &mut PartValuer) -> Result<IBig> {
        budget.admit(text!("work-the-count"), self.listing_cost(1.0))?;
        let (mut sums, mut account, mut lists) = (self.sums.clone(), budget.account(), Vec::new());
        for (part, share) in self.shares.iter().enumerate() {
            let value = &mut |heaps: &[UBig]| value(part, heaps);
            lists.push((self.items(share, &mut sums, &mut account, budget, value)?, share.copies.clone()));
        }
        if self.job.choices.total.is_some() {
            return Ok(self.answer(knapsack::count(self.job, &lists, &sums, budget)?));
        }
        let mut all = Vec::new();
        for (items, _) in lists {
            let mut counts = account.filled(sums.numbers(), Headcount::default())?;
            items.into_iter().for_each(|item| counts[item.value] = item.positions);
            all.push(Frequencies::listed(counts));
        }
        self.count_frequencies(all, budget)
    }

    /// The positions of one part, gathered by value, and by size too where the total is fixed.
    fn items(
        &self,
        share: &PartShare,
        sums: &mut ValueSums,
        account: &mut Account,
        budget: &Budget,
        value: &mut dyn FnMut(&[UBig]) -> Result<UBig>,
    ) -> Result<Vec<KnapsackItem>> {
        let too_varied = || Error::out_of_reach(text!("count-too-many-values"));
        let summed = self.job.summed.as_ref().map(|summed| Some(summed.with(share.weight.to_expr()?)));
        let summed = summed.map(|summed| summed.ok_or_else(too_varied)).transpose()?;
        let form = Form { heap_count: Some(share.heaps), ..Form::blank(&self.job.rule.form.source) };
        let mut weigher = Weigher::new(&form, None, &share.tests, summed.as_ref(), budget);
        let (mut items, mut places) = (Vec::new(), HashMap::new());
        share.choices.each(share.heaps, budget, &mut |heaps| {
            let size =
                self.job.choices.total.as_ref().map_or(Ok(0), |_| heaps.iter().sum::<UBig>().try_into());
            let (Ok(size), true) = (size, weigher.includes(heaps)?) else { return Ok(()) };
            let key = (size, value(heaps)?);
            let place = match places.get(&key) {
                Some(&place) => place,
                None => {
                    let value = sums.number(&key.1).ok_or_else(too_varied)?;
                    account.charge(2 * size_of_val(&key) as u64)?;
                    account
                        .push(&mut items, KnapsackItem { size, value, positions: Headcount::default() })?;
                    *places.entry(key).or_insert(items.len() - 1)
                }
            };
            let sum = if summed.is_some() { weigher.weight(heaps)? } else { IBig::ZERO };
            items[place].positions += &Headcount { count: IBig::ONE, sum };
            Ok(())
        })?;
        Ok(items)
    }

    fn count_frequencies(&self, all: Vec<Frequencies>, budget: &Budget) -> Result<IBig> {
        let parts = all.into_iter().zip(self.shares.iter().map(|share| share.copies.clone())).collect();
        let sum = SumOfParts { parts, sorted: self.job.choices.sorted };
        Ok(self.answer(self.sums.count(&sum, self.job.outcome, &self.job.modulus, budget)?))
    }

    fn answer(&self, Headcount { count, sum }: Headcount) -> IBig {
        sum + count * self.constant
    }
}

impl PartShare {
    fn new(job: &CountJob, heaps: &[usize]) -> Self {
        let bounds = heaps.iter().map(|&heap| job.choices.bounds_of(heap).clone()).collect();
        let choices = HeapChoices { bounds, sizes: job.choices.sizes.clone(), sorted: false, total: None };
        Self { heaps: heaps.len(), copies: 1..=1, choices, tests: Vec::new(), weight: Linear::default() }
    }
}

/// What a generator says of one run of `width` heaps, if it only joins that over all such runs by this operator.
pub(super) fn on_each_part(form: &Form, expression: &Expr, operator: Binary, width: usize) -> Option<Expr> {
    let Expr::Fold(fold) = expression else { return None };
    let [binding] = &fold.bindings[..] else { return None };
    let reads_nothing = |inner: &Expr| heaps_read(inner).is_some_and(|read| read.is_empty());
    let is_over_parts = match binding.list {
        List::Heaps => reads_nothing(&fold.condition) && reads_nothing(&fold.body),
        _ => width == form.part_width && form.heap_count.is_none() && keeps_to_each_part(form, fold),
    };
    let own = (fold.operator == operator && is_over_parts).then(|| expression_on_heaps(expression, width))?;
    heaps_read(&own).map(|_| own)
}

/// The indexes of the heaps that it names. `None` if it reads anything else of a position.
fn heaps_read(expression: &Expr) -> Option<Vec<usize>> {
    let mut read = Vec::new();
    let reads_more = expression.any(&mut |node| match node {
        Expr::Heap(_) => node.heap_index().map(|heap| read.push(heap)).is_none(),
        Expr::HeapCount | Expr::Memory(_) | Expr::PartMemory(..) => true,
        _ => node.has_list(|list| *list == List::Heaps),
    });
    (!reads_more).then_some(read)
}
