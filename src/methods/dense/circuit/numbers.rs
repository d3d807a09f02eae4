//! A number for each lane. Along a row most values change evenly and most tests hold in one run, and those cost
//! the same however many lanes there are.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::LaneSet;
use crate::rules::operator::{Binary, Unary};

#[derive(Clone, Debug)]
pub enum Numbers {
    /// `first + lane * step`, which fits in every lane.
    Even { first: i64, step: i64 },
    /// 1 in these lanes, and 0 in the rest.
    Test(LaneSet),
    /// Lane 0 is at this index.
    Each(Arc<[i64]>, usize),
}

/// Numbers, and the lanes in which there is none. What those hold means nothing.
pub type Partial = (Numbers, LaneSet);

impl Numbers {
    #[inline]
    pub const fn same(value: i64) -> Self {
        Self::Even { first: value, step: 0 }
    }

    /// The first and the step of a sum, a difference or a product. `None` unless it is even, and fits in every lane.
    #[inline(always)]
    pub fn even_result(&self, operator: Binary, right: &Self, lanes: usize) -> Option<(i64, i64)> {
        let (&Self::Even { first, step }, &Self::Even { first: other, step: other_step }) = (self, right)
        else {
            return None;
        };
        let (first, step) = match operator {
            Binary::Add => (first.checked_add(other)?, step.checked_add(other_step)?),
            Binary::Subtract => (first.checked_sub(other)?, step.checked_sub(other_step)?),
            Binary::Multiply if other_step == 0 => (first.checked_mul(other)?, step.checked_mul(other)?),
            Binary::Multiply if step == 0 => (first.checked_mul(other)?, other_step.checked_mul(first)?),
            _ => return None,
        };
        step.checked_mul(lanes as i64 - 1)?.checked_add(first).map(|_| (first, step))
    }

    /// The sum or the difference. With no test for overflow, it takes vector instructions.
    pub fn wrapping_sum(&self, subtracts: bool, right: &Self, lanes: usize) -> Self {
        let flip = -i64::from(subtracts);
        let sum = move |left: i64, right: i64| left.wrapping_add((right ^ flip).wrapping_sub(flip));
        let left = self.spread(0..lanes);
        let sums = match right.constant() {
            Some(right) => left.iter().map(|&left| sum(left, right)).collect(),
            None => left
                .iter()
                .zip(right.spread(0..lanes).iter())
                .map(|(&left, &right)| sum(left, right))
                .collect(),
        };
        Self::Each(sums, 0)
    }

    #[inline]
    pub fn of_test(holds: LaneSet, lanes: usize) -> Self {
        if holds.is_empty() || holds.is_all(lanes) {
            Self::same((!holds.is_empty()).into())
        } else {
            Self::Test(holds)
        }
    }

    #[inline]
    pub fn constant(&self) -> Option<i64> {
        if let Self::Even { first, step: 0 } = self { Some(*first) } else { None }
    }

    /// True if they are the same, as far as that shows at a glance.
    #[inline]
    pub fn is_copy_of(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Even { first, step }, Self::Even { first: other, step: other_step }) => {
                (first, step) == (other, other_step)
            }
            (Self::Each(values, first), Self::Each(others, other)) => {
                Arc::ptr_eq(values, others) && first == other
            }
            _ => false,
        }
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> i64 {
        match self {
            Self::Even { first, step } => first + lane as i64 * step,
            Self::Test(holds) => holds.contains(lane).into(),
            Self::Each(values, first) => values[first + lane],
        }
    }

    #[inline]
    pub fn spread(&self, lanes: Range<usize>) -> Cow<'_, [i64]> {
        match self {
            Self::Even { first, step: 0 } => vec![*first; lanes.len()].into(),
            Self::Even { first, step } => lanes.map(|lane| first + lane as i64 * step).collect(),
            Self::Test(holds) => lanes.map(|lane| holds.contains(lane).into()).collect(),
            Self::Each(values, first) => values[*first..][lanes].into(),
        }
    }

    /// The least and the most in a run of lanes that is not empty.
    #[inline]
    pub fn ends(&self, lanes: Range<usize>) -> (i64, i64) {
        let widen = |(least, most): (i64, i64), value: i64| (least.min(value), most.max(value));
        match self {
            Self::Even { .. } => {
                widen((self.get(lanes.start), self.get(lanes.start)), self.get(lanes.end - 1))
            }
            _ => self.spread(lanes).iter().copied().fold((i64::MAX, i64::MIN), widen),
        }
    }

    /// The lanes that are not 0.
    #[inline]
    pub fn truth(&self, lanes: usize) -> LaneSet {
        match self {
            Self::Even { first, step: 0 } => LaneSet::Run(0..if *first == 0 { 0 } else { lanes }),
            Self::Test(holds) => holds.clone(),
            _ => LaneSet::of_flags(self.spread(0..lanes).iter().map(|&value| value != 0)),
        }
    }

    pub fn map(&self, lanes: usize, apply: impl Fn(i64) -> Option<i64>) -> Partial {
        match self.constant() {
            Some(value) => of_option(apply(value), lanes),
            None => gathered(self.spread(0..lanes).iter().map(|&value| apply(value))),
        }
    }

    pub fn unary(&self, operator: Unary, lanes: usize) -> Partial {
        let apply = |value| operator.apply(value).ok();
        match (operator, self) {
            (Unary::Isqrt, Self::Even { first, .. })
                if let Some(root) = apply(*first)
                    && apply(self.get(lanes - 1)) == Some(root) =>
            {
                (Self::same(root), LaneSet::NONE)
            }
            (Unary::Popcount, _) => self.map(lanes, |value| Unary::Popcount.apply(value).ok()),
            _ => self.map(lanes, apply),
        }
    }

    /// The members of a list that have these numbers, from 1.
    pub fn pick_from(&self, list: &Arc<[i64]>, lanes: usize) -> Partial {
        let length = list.len() as i64;
        let (first, step) = match *self {
            Self::Even { first, step: step @ (1 | -1) } if first.unsigned_abs() < 1 << 62 => (first, step),
            _ => {
                return self
                    .map(lanes, |number| list.get(usize::try_from(number).ok()?.checked_sub(1)?).copied());
            }
        };
        let [from, to] = if step == 1 { [1 - first, length + 1 - first] } else { [first - length, first] };
        let inside = from.clamp(0, lanes as i64) as usize..to.clamp(0, lanes as i64) as usize;
        if step == 1 && inside.len() == lanes {
            return (Self::Each(list.clone(), first as usize - 1), LaneSet::NONE);
        }
        let mut values = vec![0; lanes];
        if !inside.is_empty() {
            let members = &list[self.ends(inside.clone()).0 as usize - 1..][..inside.len()];
            values[inside.clone()].copy_from_slice(members);
            if step == -1 {
                values[inside.clone()].reverse();
            }
        }
        (Self::Each(values.into(), 0), LaneSet::run(inside).complement(lanes))
    }

    /// These numbers, but for `others` in some lanes.
    pub fn replaced(&self, some: &LaneSet, others: &Self, lanes: usize) -> Self {
        let (mut values, others) = (self.spread(0..lanes).into_owned(), others.spread(0..lanes));
        some.runs().for_each(|run| values[run.clone()].copy_from_slice(&others[run]));
        Self::Each(values.into(), 0)
    }

    #[inline]
    pub fn combine(&self, operator: Binary, right: &Self, lanes: usize) -> Partial {
        if let (Some(left), Some(right)) = (self.constant(), right.constant()) {
            return of_option(operator.apply(left, right).ok(), lanes);
        }
        match self.combine_evenly(operator, right, lanes) {
            Some(numbers) => (numbers, LaneSet::NONE),
            None => self.combine_with_constant(operator, right, lanes).map_or_else(
                || combine_each(operator, &self.spread(0..lanes), &right.spread(0..lanes)),
                |numbers| (numbers, LaneSet::NONE),
            ),
        }
    }

    /// For the commonest operators that cannot then fail.
    fn combine_with_constant(&self, operator: Binary, right: &Self, lanes: usize) -> Option<Self> {
        use Binary::*;
        let is_left = right.constant().is_none();
        let (constant, others) = if is_left { (self.constant()?, right) } else { (right.constant()?, self) };
        let others = others.spread(0..lanes);
        // Each test says that the other side lies in a range, or outside it.
        let (low, high, is_inside) = match (operator, is_left) {
            (Equal | NotEqual, _) => (constant, constant, operator == Equal),
            (AtMost, true) | (Less, false) => (constant, i64::MAX, is_left),
            (AtMost, false) | (Less, true) => (i64::MIN, constant, !is_left),
            (Min | Max, _) => {
                let (low, high) = if operator == Min { (i64::MIN, constant) } else { (constant, i64::MAX) };
                return Some(Self::Each(others.iter().map(|&other| other.max(low).min(high)).collect(), 0));
            }
            (Modulo, false) if constant > 0 => {
                // Quotients, such as those that give digits, repeat from lane to lane.
                let mut last = (0, 0);
                let rest = |&other: &i64| {
                    if other != last.0 {
                        last = (other, other.rem_euclid(constant));
                    }
                    last.1
                };
                return Some(Self::Each(others.iter().map(rest).collect(), 0));
            }
            _ => return None,
        };
        let mut flags = vec![0; lanes];
        pulp::Arch::new().dispatch(
            #[inline(always)]
            || {
                for (flag, &other) in flags.iter_mut().zip(others.iter()) {
                    *flag = u8::from(((low <= other) & (other <= high)) == is_inside);
                }
            },
        );
        Some(Self::of_test(LaneSet::of_bytes(flags), lanes))
    }

    #[inline]
    fn combine_evenly(&self, operator: Binary, right: &Self, lanes: usize) -> Option<Self> {
        use Binary::*;
        let (&Self::Even { first, step }, &Self::Even { first: other, step: other_step }) = (self, right)
        else {
            return None;
        };
        // The lanes in which the right side is more than the left by at least `margin`.
        let ahead = |margin: i64| {
            from_zero_up(other.checked_sub(first)?.checked_sub(margin)?, other_step.checked_sub(step)?, lanes)
        };
        let test = |holds| Some(Self::of_test(holds, lanes));
        let equal = || Some(ahead(0)?.and(&ahead(1)?.complement(lanes)));
        match operator {
            Add | Subtract | Multiply => {
                self.even_result(operator, right, lanes).map(|(first, step)| Self::Even { first, step })
            }
            AtMost => test(ahead(0)?),
            Less => test(ahead(1)?),
            Equal => test(equal()?),
            NotEqual => test(equal()?.complement(lanes)),
            Min | Max if ahead(0)?.is_all(lanes) => Some(if operator == Min { self } else { right }.clone()),
            Min | Max if ahead(1)?.is_empty() => Some(if operator == Min { right } else { self }.clone()),
            Divide | Modulo if other_step == 0 && other > 0 => {
                let (quotient, rest) = (first.div_euclid(other), first.rem_euclid(other));
                match (operator, self.get(lanes - 1).div_euclid(other) == quotient) {
                    (Divide, true) => Some(Self::same(quotient)),
                    (_, true) => Some(Self::Even { first: rest, step }),
                    _ => Some(Self::Each(divided(first, step, other, operator == Divide, lanes), 0)),
                }
            }
            _ => None,
        }
    }
}

/// The quotients, or else the remainders, of even numbers. Each follows from one a few lanes back with no division.
fn divided(first: i64, step: i64, divisor: i64, wants_quotients: bool, lanes: usize) -> Arc<[i64]> {
    const GROUP: usize = 8;
    let mut all: Arc<[i64]> = std::iter::repeat_n(0, lanes.next_multiple_of(GROUP)).collect();
    // It wraps only past the last lane.
    let at = |lane: usize| first.wrapping_add(step.wrapping_mul(lane as i64));
    let mut quotients: [i64; GROUP] = std::array::from_fn(|lane| at(lane).div_euclid(divisor));
    let mut rests: [i64; GROUP] = std::array::from_fn(|lane| at(lane).rem_euclid(divisor));
    let leap = i128::from(step) * GROUP as i128;
    let (whole, gap) =
        (leap.div_euclid(divisor.into()) as i64, divisor - leap.rem_euclid(divisor.into()) as i64);
    for group in Arc::make_mut(&mut all).chunks_exact_mut(GROUP) {
        group.copy_from_slice(if wants_quotients { &quotients } else { &rests });
        for (quotient, rest) in quotients.iter_mut().zip(&mut rests) {
            let stays_below = (*rest - gap) >> 63;
            *quotient = quotient.wrapping_add(whole).wrapping_add(1 + stays_below);
            *rest = *rest - gap + (divisor & stays_below);
        }
    }
    all
}

/// The lanes in which `first + lane * step` is not negative.
#[inline]
fn from_zero_up(first: i64, step: i64, lanes: usize) -> Option<LaneSet> {
    let last = step.checked_mul(lanes as i64 - 1)?.checked_add(first)?;
    Some(LaneSet::run(match (first >= 0, last >= 0) {
        (true, true) => 0..lanes,
        (false, false) => 0..0,
        (true, false) => 0..(first.unsigned_abs() / step.unsigned_abs()) as usize + 1,
        (false, true) => first.unsigned_abs().div_ceil(step.unsigned_abs()) as usize..lanes,
    }))
}

#[inline]
fn of_option(value: Option<i64>, lanes: usize) -> Partial {
    (Numbers::same(value.unwrap_or(0)), LaneSet::Run(0..if value.is_some() { 0 } else { lanes }))
}

#[inline(always)]
fn gathered(results: impl Iterator<Item = Option<i64>> + Clone) -> Partial {
    let mut has_failed = false;
    let values = results.clone().map(|result| {
        has_failed |= result.is_none();
        result.unwrap_or(0)
    });
    let values = Numbers::Each(values.collect(), 0);
    (
        values,
        if has_failed { LaneSet::of_flags(results.map(|result| result.is_none())) } else { LaneSet::NONE },
    )
}

fn combine_each(operator: Binary, left: &[i64], right: &[i64]) -> Partial {
    let pairs = left.iter().zip(right);
    // One loop for each common operator, so that `apply` folds to its arithmetic.
    macro_rules! each_operator {
        ($($test:ident)*; $($name:ident)*) => {
            match operator {
                $(Binary::$test => {
                    let holds = LaneSet::of_flags(pairs.map(|(&left, &right)| Binary::$test.apply(left, right) == Ok(1)));
                    (Numbers::of_test(holds, left.len()), LaneSet::NONE)
                })*
                $(Binary::$name => gathered(pairs.map(|(&left, &right)| Binary::$name.apply(left, right).ok())),)*
                _ => gathered(pairs.map(|(&left, &right)| operator.apply(left, right).ok())),
            }
        };
    }
    each_operator!(Less AtMost Equal NotEqual; Add Subtract Multiply Divide Modulo BitAnd Min Max)
}
