//! Moves that pick their heaps in order, as with `1 <= i < j <= len(h)`, although that order makes no difference.
//!
//! Such a move is rewritten to pick them in every order, which is how [`Symmetry`](super::symmetry::Symmetry) can
//! read it. The result serves only that question, and is never played.

use std::collections::{BTreeMap, BTreeSet};

use super::linear::Linear;
use super::spelling::spelling;
use crate::rules::expr::{Binding, Expr, Fold, List};
use crate::rules::form::{Effect, Form, MoveFamily};
use crate::rules::operator::Binary;
use crate::sorting::CompactSort;

/// Each further binding multiplies the renamings to try.
const MOST_BINDINGS: usize = 8;

/// In what sense picking the heaps in another order must give the same move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Likeness {
    SameResult,
    /// The picked heaps may end up in each other's places, as in `h[i] += h[j], h[j] = 0`.
    SameUpToOrder,
}

/// The family, and each generator in it, with no order among the heaps that it picks, where that is shown to make no
/// difference. Anything else is left as it is.
pub fn in_any_order(form: &Form, family: &MoveFamily, likeness: Likeness) -> MoveFamily {
    let count = form.heap_count.map_or(Expr::HeapCount, |count| Expr::Const(count as i64));
    let family = family.rewrite(&mut |node| generator_in_any_order(node, &count));
    unordered(&family, &count, likeness).unwrap_or(family)
}

/// A generator is read as a move that writes each of its items to a memory.
fn generator_in_any_order(node: &Expr, count: &Expr) -> Option<Expr> {
    let Expr::Fold(fold) = node else { return None };
    let as_move = MoveFamily {
        bindings: fold.bindings.clone(),
        conditions: fold.condition.clone().conjuncts(),
        effects: vec![Effect::set(Expr::Memory(usize::MAX), fold.body.clone())],
        ..MoveFamily::default()
    };
    let MoveFamily { bindings, conditions, .. } = unordered(&as_move, count, Likeness::SameResult)?;
    Some(Expr::Fold(Box::new(Fold { bindings, condition: Expr::all(conditions), ..(**fold).clone() })))
}

fn unordered(family: &MoveFamily, count: &Expr, likeness: Likeness) -> Option<MoveFamily> {
    let is_small =
        family.bindings.len() <= MOST_BINDINGS && family.split.is_none() && family.edits.is_empty();
    let (order, mut free) = is_small.then(|| HeapOrder::extract(family, count)).flatten()?;
    let chain = order.chain()?;
    let is_unchanged_by = |pair: &[usize]| {
        let same_result = survives_swap(&free, pair, exact_outline);
        let may_reorder = likeness == Likeness::SameUpToOrder && (order.is_strict || chain.len() == 2);
        same_result || may_reorder && survives_swap(&free, pair, |family| outline_up_to_order(family, &chain))
    };
    // Swaps of neighbours generate every order.
    chain.windows(2).all(is_unchanged_by).then_some(())?;
    for (index, &first) in chain.iter().enumerate().filter(|_| order.is_strict) {
        let differ = |&second: &usize| Expr::Var(first).with(Binary::NotEqual, Expr::Var(second));
        free.conditions.extend(chain[index + 1..].iter().map(differ));
    }
    Some(free)
}

/// What the ends of bindings, and tests such as `i < j`, say about the order of some heap numbers.
struct HeapOrder {
    /// Each variable that must come before another, with that other.
    steps: BTreeSet<(usize, usize)>,
    /// The steps are all `<`. Otherwise they are all `<=`.
    is_strict: bool,
    /// For each variable, how many of the first heaps and of the last ones its own ends leave out.
    margins: BTreeMap<usize, [i128; 2]>,
}

impl HeapOrder {
    /// The order, and the family without it: there, each of its variables runs over all the heaps.
    fn extract(family: &MoveFamily, count: &Expr) -> Option<(Self, MoveFamily)> {
        let (mut free, mut margins, mut steps) = (family.clone(), BTreeMap::new(), Vec::new());
        for binding in &mut free.bindings[..family.single_bindings().len()] {
            let List::Range(low, high) = &binding.list else { continue };
            let names_a_heap = family.any(|node| *node == Expr::heap(Expr::Var(binding.var)));
            let ends =
                [RangeEnd::of(low, &Expr::Const(1), 1, &margins), RangeEnd::of(high, count, -1, &margins)];
            let ([Some(low), Some(high)], true) = (ends, names_a_heap) else { continue };
            steps.extend(low.beside.map(|earlier| (earlier, binding.var, low.distance)));
            steps.extend(high.beside.map(|later| (binding.var, later, high.distance)));
            margins.insert(binding.var, [low.margin(), high.margin()]);
            binding.list = List::Range(Expr::Const(1), count.clone());
        }
        free.conditions.retain(|test| as_step(test, &margins).map(|step| steps.push(step)).is_none());
        let gap = steps.first()?.2;
        let are_alike = (0..=1).contains(&gap) && steps.iter().all(|step| step.2 == gap);
        let steps = steps.into_iter().map(|(earlier, later, _)| (earlier, later)).collect();
        are_alike.then_some((Self { steps, is_strict: gap == 1, margins }, free))
    }

    /// The ordered variables from first to last, if they are every such choice of heaps and form one line.
    fn chain(&self) -> Option<Vec<usize>> {
        let is_first = |var: &usize| self.steps.iter().all(|(_, later)| later != var);
        let first = self.steps.iter().map(|step| step.0).find(is_first)?;
        let next = |var: &usize| self.steps.iter().find(|(earlier, _)| earlier == var).map(|step| step.1);
        let chain: Vec<usize> = std::iter::successors(Some(first), next).take(self.steps.len() + 1).collect();
        let leaves_out_only_what_the_order_does = self.margins.iter().all(|(var, [before, after])| {
            let place = chain.iter().position(|known| known == var).filter(|_| self.is_strict);
            let [earlier, later] = place.map_or([0, 0], |place| [place, chain.len() - 1 - place]);
            (0..=earlier as i128).contains(before) && (0..=later as i128).contains(after)
        });
        let is_one_line = chain.iter().collect::<BTreeSet<_>>().len() == self.steps.len() + 1;
        (is_one_line && leaves_out_only_what_the_order_does).then_some(chain)
    }
}

/// One end of a range of heap numbers: so far inwards from another such number, or else from the outermost heap.
struct RangeEnd {
    beside: Option<usize>,
    distance: i128,
}

impl RangeEnd {
    fn of(end: &Expr, outermost: &Expr, inwards: i128, numbers: &BTreeMap<usize, [i128; 2]>) -> Option<Self> {
        let from = |origin: &Expr| Linear::of(end).plus(-1, &Linear::of(origin))?.as_constant();
        let origins =
            numbers.keys().map(|&var| (Some(var), Expr::Var(var))).chain([(None, outermost.clone())]);
        origins.into_iter().find_map(|(beside, origin)| {
            Some(Self { beside, distance: inwards * i128::from(from(&origin)?) })
        })
    }

    fn margin(&self) -> i128 {
        if self.beside.is_some() { 0 } else { self.distance }
    }
}

/// `i < j` or `i <= j` between two heap numbers, as those two and the least gap.
fn as_step(test: &Expr, numbers: &BTreeMap<usize, [i128; 2]>) -> Option<(usize, usize, i128)> {
    let Expr::Binary(comparison @ (Binary::Less | Binary::AtMost), pair) = test else { return None };
    let [Expr::Var(earlier), Expr::Var(later)] = **pair else { return None };
    let are_numbers = numbers.contains_key(&earlier) && numbers.contains_key(&later);
    are_numbers.then_some((earlier, later, (*comparison == Binary::Less).into()))
}

/// True if the family reads the same with the pair's names swapped, and perhaps those of two other bindings, as in
/// `h[i] -= a, h[j] -= b`.
fn survives_swap(
    family: &MoveFamily,
    pair: &[usize],
    outline: impl Fn(&MoveFamily) -> Option<MoveOutline>,
) -> bool {
    let Some(before) = outline(family) else { return false };
    let is_amount = |var: &usize| !family.any(|node| matches!(node, Expr::Heap(number) if number.uses(*var)));
    let others: Vec<usize> =
        family.single_bindings().iter().map(|binding| binding.var).filter(is_amount).collect();
    let other_pairs = others.iter().flat_map(|&first| others.iter().map(move |&second| [first, second]));
    let after = swapped(family, [pair[0], pair[1]]);
    outline(&after).as_ref() == Some(&before)
        || other_pairs
            .filter(|[first, second]| first < second)
            .any(|also| outline(&swapped(&after, also)).as_ref() == Some(&before))
}

fn swapped(family: &MoveFamily, [first, second]: [usize; 2]) -> MoveFamily {
    let rename = |var: usize| {
        if var == first {
            second
        } else if var == second {
            first
        } else {
            var
        }
    };
    let mut family = family
        .rewrite(&mut |node| if let Expr::Var(var) = node { Some(Expr::Var(rename(*var))) } else { None });
    family.bindings.iter_mut().for_each(|binding| binding.var = rename(binding.var));
    family
}

/// What a family does, spelled so that the order in which it is written does not show.
#[derive(PartialEq)]
struct MoveOutline {
    bindings: BTreeSet<Binding>,
    tests: BTreeSet<Expr>,
    effects: Vec<Effect>,
}

fn exact_outline(family: &MoveFamily) -> Option<MoveOutline> {
    let respelled = |binding: &Binding| binding.rewrite(&mut |node| Some(spelling(node)));
    let effect = |effect: &Effect| Effect { value: spelling(&effect.value), ..effect.clone() };
    let mut effects: Vec<Effect> = family.effects.iter().map(effect).collect();
    effects.arrange();
    let (bindings, tests) =
        (family.bindings.iter().map(respelled).collect(), family.conditions.iter().map(spelling).collect());
    // Which tests of a group choose its members depends on how they are written.
    family.group.is_none().then_some(MoveOutline { bindings, tests, effects })
}

/// As [`exact_outline`], but it shows only the sizes that the chain's heaps are left with, and not which gets which.
fn outline_up_to_order(family: &MoveFamily, chain: &[usize]) -> Option<MoveOutline> {
    let (mut rest, anywhere) = (family.clone(), Expr::heap(Expr::Const(0)));
    for heap in chain.iter().map(|&var| Expr::heap(Expr::Var(var))) {
        let own: Vec<Effect> = rest.effects.extract_if(.., |effect| effect.place == heap).collect();
        let left = match &own[..] {
            [] => heap,
            [effect] => effect.result(),
            _ => return None,
        };
        rest.effects.push(Effect::set(anywhere.clone(), left));
    }
    // What a heap loses depends on where its new size goes, and a further heap might be one of the chain's.
    let is_free =
        family.max_take.is_none() && !family.must_shrink && rest.heap_effects().count() == chain.len();
    exact_outline(&rest).filter(|_| is_free)
}
