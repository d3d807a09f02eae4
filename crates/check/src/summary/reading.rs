//! Expressions about all the heaps, rewritten to read only named heaps and summaries.
//!
//! The result has the same value wherever it does not fail, and fails wherever the original does.

use super::kinds::{Summary, SummaryKind, common_modulus, modulus_needed};
use super::numbers::Stride;
use super::tracks::*;
use crate::automata::Track;
use crate::objection::{Checked, Objection, require};
use crate::rules::Expr;
use crate::rules::expr::{Binding, Fold, List};
use crate::rules::operator::{Binary, Unary};

const UNREAD: Objection = Objection::NoSummary;

/// What a name that is bound to heaps stands for.
pub struct BoundName {
    pub var: usize,
    pub value: Expr,
    /// The sizes of the heaps that it picks.
    pub picks: Vec<(Stride, Expr)>,
}

#[derive(Default)]
pub struct SummaryReader {
    /// All that have been read, in the order of their tracks.
    summaries: Vec<Summary>,
    results: Vec<Expr>,
    pub names: Vec<BoundName>,
    /// True once the memory names [`HELD`]. Until then it is 0.
    pub holds: bool,
}

impl SummaryReader {
    pub fn read(&mut self, expression: &Expr) -> Checked<Expr> {
        let mut objection = None;
        let read = expression.rewrite(&mut |node| {
            self.node(node).unwrap_or_else(|own| {
                objection = Some(own);
                Some(failure())
            })
        });
        self.results.push(read.clone());
        objection.map_or(Ok(read), Err)
    }

    /// What the tracks hold. A sum is cut down to a remainder if nothing that was read needs more of it.
    pub fn into_summaries(mut self) -> Vec<Summary> {
        for (track, summary) in (FIRST_SUMMARY..).zip(&mut self.summaries) {
            let modulus = common_modulus(self.results.iter().map(|result| modulus_needed(result, track, 0)));
            if summary.kind == SummaryKind::Sum && modulus > 0 {
                summary.kind = SummaryKind::Residue(modulus);
            }
        }
        self.summaries
    }

    pub fn tests(&self, stride: Stride, binding: &Binding) -> Option<Vec<Expr>> {
        let picks_plainly = |name: &BoundName| name.picks.iter().any(|pick| pick.0 == Stride::PLAIN);
        stride.tests(binding, &|base| self.name(base).is_some_and(picks_plainly))
    }

    fn name(&self, expression: &Expr) -> Option<&BoundName> {
        self.names.iter().rfind(|name| *expression == Expr::Var(name.var))
    }

    /// `None` for a node that reads no heap itself.
    fn node(&mut self, node: &Expr) -> Checked<Option<Expr>> {
        Ok(Some(match node {
            Expr::Var(_) => return Ok(self.name(node).map(|name| name.value.clone())),
            Expr::Memory(_) if self.holds => HELD.number(),
            Expr::Memory(_) => Expr::Const(0),
            Expr::Heap(number) => self.heap(number).ok_or(UNREAD)?,
            // As a count it can be compared with other counts, and as a constant with the number of a heap.
            Expr::HeapCount if self.names.is_empty() => {
                self.total(Summary { kind: SummaryKind::Sum, condition: Expr::TRUE, value: Expr::TRUE })?
            }
            Expr::HeapCount => read(LENGTH),
            _ if node.has_list(List::is_opaque) => return Err(UNREAD),
            Expr::Fold(fold) if let Some(modulus) = columns_modulus(fold) => {
                let [low, high] = [false, true].map(|is_high| SummaryKind::Columns { modulus, is_high });
                let is_left = self
                    .total(Summary::of_sizes(low))?
                    .with(Binary::Or, self.total(Summary::of_sizes(high))?);
                if fold.operator == Binary::Or { is_left } else { Expr::unary(Unary::Not, is_left) }
            }
            Expr::Fold(fold) => return self.fold(fold),
            _ if node.has_list(|list| *list == List::Heaps) || matches!(node, Expr::PartMemory(..)) => {
                return Err(UNREAD);
            }
            _ => return Ok(None),
        }))
    }

    fn heap(&self, number: &Expr) -> Option<Expr> {
        if let Expr::Memory(_) = number {
            return Some(if self.holds { read(HELD.size) } else { failure() });
        }
        let (base, stride) = Stride::of(number);
        self.name(base)?.picks.iter().find(|pick| pick.0 == stride).map(|pick| pick.1.clone())
    }

    /// `None` for a generator that does not run over the heaps.
    fn fold(&mut self, fold: &Fold) -> Checked<Option<Expr>> {
        // These are no tracks, so an item that strays from its generator cannot be translated.
        let first = TRACKS + 2 * self.names.len() as Track;
        let own = NamedHeap { size: first, index: first + 1 };
        let Some((name, in_step, tests)) = self.binding_to(own, fold) else {
            return require(fold.bindings.iter().all(|binding| binding.list != List::Heaps), UNREAD)
                .map(|()| None);
        };
        self.names.push(name);
        let condition = self.read(&Expr::all([tests, vec![fold.condition.clone()]].concat()));
        let body = self.read(&fold.body);
        self.names.pop();
        let mut needs = Vec::new();
        let [condition, body] =
            [in_step.with(Binary::And, condition?), body?].map(|part| defined(&part, &mut needs));
        let value = self.folded(fold.operator, own, condition, body)?;
        Ok(Some(Expr::choice(Expr::all(needs), value, failure())))
    }

    /// What the generator's name means at this heap; whether its stride meets the heap; and the tests of its range.
    fn binding_to(&self, heap: NamedHeap, fold: &Fold) -> Option<(BoundName, Expr, Vec<Expr>)> {
        let [binding @ Binding { var, list }] = &fold.bindings[..] else { return None };
        if *list == List::Heaps {
            return Some((
                BoundName { var: *var, value: read(heap.size), picks: vec![] },
                Expr::TRUE,
                vec![],
            ));
        }
        let stride = Stride::all_in(&[&fold.condition, &fold.body], *var).pop_first()?;
        let in_step = match stride.factor {
            1 => Expr::TRUE,
            factor => {
                let excess = heap.number().plus(-stride.offset).with(Binary::Modulo, Expr::Const(factor));
                Expr::unary(Unary::Not, excess)
            }
        };
        let name = BoundName {
            var: *var,
            value: stride.member(heap.number()),
            picks: vec![(stride, read(heap.size))],
        };
        Some((name, in_step, self.tests(stride, binding)?))
    }

    fn folded(&mut self, operator: Binary, own: NamedHeap, condition: Expr, body: Expr) -> Checked<Expr> {
        let kind = match operator {
            Binary::Or => return self.any(own, [conjuncts(condition), conjuncts(body)].concat()),
            Binary::And => {
                let tests = [conjuncts(condition), conjuncts(Expr::unary(Unary::Not, body))].concat();
                return Ok(Expr::unary(Unary::Not, self.any(own, tests)?));
            }
            Binary::Add => SummaryKind::Sum,
            Binary::Xor => SummaryKind::Xor,
            Binary::Max => SummaryKind::Greatest,
            Binary::Min => SummaryKind::Least,
            _ => return Err(UNREAD),
        };
        let (value, is_defined) = self.summarised(kind, own, &condition, &body)?;
        Ok(Expr::choice(is_defined, value, failure()))
    }

    /// Whether some heap passes all the tests. Some heap is below a bound just when the least one is.
    fn any(&mut self, own: NamedHeap, tests: Vec<Expr>) -> Checked<Expr> {
        let is_own = |side: &Expr| {
            !reads(side, |track| !own.has(track)) && !side.any(&mut |node| matches!(node, Expr::Var(_)))
        };
        let is_bound = |side: &Expr| !reads(side, |track| own.has(track));
        let (plain, others): (Vec<Expr>, Vec<Expr>) = tests.iter().cloned().partition(is_own);
        if let [Expr::Binary(order @ (Binary::Less | Binary::AtMost), pair)] = &others[..]
            && let Some(side) = (0..2).find(|&side| is_own(&pair[side]) && is_bound(&pair[1 - side]))
        {
            let kind = [SummaryKind::Least, SummaryKind::Greatest][side];
            let (extreme, is_defined) = self.summarised(kind, own, &Expr::all(plain), &pair[side])?;
            let mut pair = pair.clone();
            pair[side] = extreme;
            // The comparison goes first, so that a bound that fails is noticed.
            return Ok(Expr::Binary(*order, pair).with(Binary::And, is_defined));
        }
        Ok(self.summarised(SummaryKind::Greatest, own, &Expr::TRUE, &Expr::all(tests))?.0)
    }

    /// The value of a generator over the heaps, and the test of whether it has one.
    fn summarised(
        &mut self,
        kind: SummaryKind,
        own: NamedHeap,
        condition: &Expr,
        value: &Expr,
    ) -> Checked<(Expr, Expr)> {
        let is_plain = |summary: &Summary| {
            !summary.is_dependent() && !matches!(summary.kind, SummaryKind::Columns { .. })
        };
        let may_read = |track: Track| {
            let other = track.checked_sub(FIRST_SUMMARY).and_then(|index| self.summaries.get(index as usize));
            own.has(track) || track == LENGTH || other.is_some_and(is_plain)
        };
        let stands_alone = |part: &Expr| {
            !reads(part, |track| !may_read(track)) && with_tracks(part, |_| Some(Expr::TRUE)).is_closed()
        };
        require(stands_alone(condition) && stands_alone(value), UNREAD)?;
        let [condition, value] =
            [condition, value].map(|part| with_tracks(part, |track| Some(read(own.onto(ITEM)(track)))));
        let summary = Summary { kind, condition, value };
        let (shift, total) = (summary.shift(), self.total(summary)?);
        Ok((total.clone().plus(-shift), if shift > 0 { total } else { Expr::TRUE }))
    }

    fn total(&mut self, summary: Summary) -> Checked<Expr> {
        let index = self.summaries.iter().position(|known| *known == summary).unwrap_or_else(|| {
            self.summaries.push(summary);
            self.summaries.len() - 1
        });
        require(index < MOST_SUMMARIES, Objection::TooManySummaries)?;
        Ok(read(FIRST_SUMMARY + index as Track))
    }
}

/// The expression without the failures of `min` and `max` of nothing. It is the same where all the `needs` hold.
fn defined(expression: &Expr, needs: &mut Vec<Expr>) -> Expr {
    expression.rewrite(&mut |node| match node {
        Expr::Choice(three) if three[2] == failure() => {
            needs.push(three[0].clone());
            Some(defined(&three[1], needs))
        }
        _ => None,
    })
}

/// Tests that all hold just when this one does, in the order in which they are made.
fn conjuncts(test: Expr) -> Vec<Expr> {
    let parts = |test: Expr| match &test {
        Expr::Unary(Unary::Not, inner) if inner.operands_of(Binary::Or).len() > 1 => {
            let sides = inner.operands_of(Binary::Or).into_iter();
            sides.flat_map(|side| conjuncts(Expr::unary(Unary::Not, side.clone()))).collect()
        }
        _ => vec![test],
    };
    test.conjuncts().into_iter().flat_map(parts).collect()
}

/// The `m` of `all(sum(x >> b & 1 for x in h) % m == 0 for 0 <= b <= max(h))`, or of `any` with `!= 0`.
fn columns_modulus(Fold { operator, bindings, condition, body }: &Fold) -> Option<i64> {
    use Binary::*;
    let [Binding { var: place, list: List::Range(Expr::Const(0), high) }] = &bindings[..] else {
        return None;
    };
    // A heap's highest place is less than the heap.
    let (largest, Stride { factor: 1, offset: -1.. }) = Stride::of(high) else { return None };
    let (Max | Add, heap, size) = over_heaps(largest)? else { return None };
    let remainder = match (operator, body) {
        (And, Expr::Binary(Equal, pair)) | (Or, Expr::Binary(NotEqual, pair))
            if pair[1] == Expr::Const(0) =>
        {
            &pair[0]
        }
        (Or, remainder) => remainder,
        _ => return None,
    };
    let Expr::Binary(Modulo, pair) = remainder else { return None };
    let [count, Expr::Const(modulus @ 3..=4)] = &**pair else { return None };
    let (Add, counted, bit) = over_heaps(count)? else { return None };
    let (place, [one, two]) = (Expr::Var(*place), [1, 2].map(Expr::Const));
    let is_bit = [
        counted.clone().with(ShiftRight, place.clone()),
        counted.with(Divide, two.clone().with(Power, place)),
    ]
    .into_iter()
    .any(|high| *bit == high.clone().with(BitAnd, one.clone()) || *bit == high.with(Modulo, two.clone()));
    (is_bit && heap == *size && *condition == Expr::TRUE).then_some(*modulus)
}

/// The operator, the name and the item of a generator that takes every heap.
fn over_heaps(expression: &Expr) -> Option<(Binary, Expr, &Expr)> {
    let Expr::Fold(fold) = expression else { return None };
    let [Binding { var, list: List::Heaps }] = fold.bindings[..] else { return None };
    (fold.condition == Expr::TRUE).then_some((fold.operator, Expr::Var(var), &fold.body))
}
