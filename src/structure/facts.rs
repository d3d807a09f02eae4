//! What can be shown about a family's values without a position: ranges, signs, and that nothing fails.
//!
//! Arithmetic here is that of exact integers. A fact holds at every size, unless it was asked for under narrower
//! [`Sizes`].

use std::collections::BTreeMap;

use super::interval::{Interval, UNBOUNDED};
use super::linear::Linear;
use crate::limits;
use crate::rules::edit::{Edit, Fragment};
use crate::rules::expr::{Binding, Expr, Fold, List};
use crate::rules::form::{Effect, Form, MoveFamily};
use crate::rules::operator::{Binary, Unary};
use crate::rules::partition;

/// The positions that facts speak of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sizes {
    Any,
    /// Those that a state can hold: each heap and memory fits in 64 bits. What is computed from them need not.
    InStates,
    /// Heaps, memories, endless bindings and the lengths of lists all stay within 2^30.
    /// It serves only to ask whether a move is likely to overflow.
    Ordinary,
}

#[derive(Clone)]
pub struct Facts {
    sizes: Sizes,
    heap_count: Option<usize>,
    /// A row may be used up, so that there is no heap at all.
    is_of_row: bool,
    /// Showing that a heap exists takes time, and only the question whether a move can fail needs it.
    checks_heap_numbers: bool,
    bindings: Vec<Binding>,
    /// Ranges of the variables, and of atoms that an assumed test narrows.
    known: BTreeMap<Expr, Interval>,
    /// Forms that are at least 0.
    slacks: Vec<Linear>,
}

impl Sizes {
    fn largest_cell(self) -> i128 {
        if self == Self::InStates { i64::MAX.into() } else { self.longest_list() }
    }

    fn longest_list(self) -> i128 {
        if self == Self::Ordinary { 1 << 30 } else { UNBOUNDED }
    }
}

impl Facts {
    const MOST_SLACKS: usize = 16;

    /// What the bindings alone show, at any position.
    pub fn of_bindings(family: &MoveFamily) -> Self {
        Self::of_bindings_within(Sizes::Any, family)
    }

    pub fn of_bindings_within(sizes: Sizes, family: &MoveFamily) -> Self {
        let mut facts = Self::blank(sizes);
        for binding in &family.bindings {
            facts.bind(binding);
        }
        facts
    }

    /// What holds whenever the family makes a move.
    pub fn of_moves(family: &MoveFamily) -> Self {
        let mut facts = Self::of_bindings(family);
        family.conditions.iter().for_each(|test| facts.assume(test));
        facts
    }

    fn blank(sizes: Sizes) -> Self {
        let (bindings, known, slacks) = Default::default();
        Self {
            sizes,
            heap_count: None,
            is_of_row: false,
            checks_heap_numbers: false,
            bindings,
            known,
            slacks,
        }
    }

    /// True if the family fails at no size on exact integers, and does not overflow 64 bits at ordinary sizes.
    /// Skipping it then hides no error, but for an overflow that the answer does not depend on.
    pub fn cannot_fail(family: &MoveFamily, heap_count: Option<usize>) -> bool {
        Self::cannot_fail_in(family, heap_count, !family.edits.is_empty())
    }

    fn cannot_fail_in(family: &MoveFamily, heap_count: Option<usize>, is_of_row: bool) -> bool {
        let all_values = |sizes| {
            Self { heap_count, is_of_row, checks_heap_numbers: true, ..Self::blank(sizes) }
                .of_all_values(family)
        };
        !may_clash(family)
            && !Self::may_fail_to_shrink(family)
            && all_values(Sizes::Ordinary).is_safe()
            && all_values(Sizes::Any).is_defined
    }

    /// Covers everything that is evaluated in making the family's moves.
    fn of_all_values(mut self, family: &MoveFamily) -> Interval {
        let mut all = Interval::exactly(0);
        for depth in 0..=family.bindings.len() {
            // Each test is made as soon as its variables are bound.
            for test in family.conditions.iter().filter(|test| family.bindings_needed(test) == depth) {
                all = all.after(self.range(test));
                self.assume(test);
            }
            all = family.bindings.get(depth).map_or(all, |binding| all.after(self.bind(binding)));
        }
        let effects = family.effects.iter().flat_map(|effect| [effect.place.clone(), effect.result()]);
        let most = family.group.iter().flat_map(|group| group.most.clone());
        let values = effects
            .chain(most)
            .chain(family.gain.clone())
            .chain(family.split.iter().map(|split| split.left()));
        let mut parts = family.split.iter().flat_map(|split| &split.parts);
        let copies_are_natural = parts.all(|(_, copies)| self.least(copies) >= 0);
        let all = family.edits.iter().fold(all, |all, edit| all.after(self.of_edit(edit)));
        values.fold(all, |all, value| all.after(self.range(&value))).defined_if(copies_are_natural)
    }

    fn of_edit(&self, edit: &Edit) -> Interval {
        let places = edit.heaps.iter().map(|heap| self.range(heap));
        let fragments = edit.fragments.iter().map(|fragment| {
            let mut facts = self.clone();
            let lists = fragment.bindings.iter().map(|binding| facts.bind(binding));
            let all =
                lists.fold(Interval::exactly(0), Interval::after).after(facts.range(&fragment.condition));
            facts.assume(&fragment.condition);
            let values = fragment.sizes.iter().chain([&fragment.copies]).map(|value| facts.range(value));
            values.fold(all, Interval::after).defined_if(facts.least(&fragment.copies) >= 0)
        });
        places.chain(fragments).fold(Interval::exactly(0), Interval::after)
    }

    /// True if every move of the family lowers the number of sticks.
    pub fn always_shrinks(family: &MoveFamily) -> bool {
        let facts = Self::of_moves(family);
        let mut takes: Vec<Expr> = family.heap_effects().map(|effect| effect.taken()).collect();
        // Two effects that set one heap alike count once, so a sum of takes may overstate the loss.
        let may_count_twice = may_clash(family) && takes.iter().any(|take| facts.least(take) < 0);
        takes.extend(family.split.iter().map(|split| split.heap.clone().minus(split.left())));
        let divides_sole_heap = match family.heap_effects().collect::<Vec<_>>()[..] {
            [effect] if family.group.is_none() => facts.is_fraction_of(&effect.result(), &effect.place),
            _ => false,
        };
        let take = Expr::total(takes);
        // No member of an `each` adds a stick, and one at an end of its range takes some.
        let takes_at_an_end = |binding: &Binding| {
            let mut ends = binding.list.children().into_iter();
            facts.least_by_sides(&take) >= 0
                && ends.any(|end| facts.least_by_sides(&take.substitute(binding.var, end)) >= 1)
        };
        let takes_some =
            || facts.least_by_sides(&take) >= 1 || whole_range(family).is_some_and(takes_at_an_end);
        family.edits.is_empty() && (divides_sole_heap || !may_count_twice && takes_some())
    }

    /// As [`least`](Self::least), where a minimum that is taken away is no more than either of its sides.
    fn least_by_sides(&self, expression: &Expr) -> i128 {
        let linear = Linear::of(expression);
        let by_sides = linear.terms.iter().find_map(|(atom, times)| match (atom, times) {
            (Expr::Binary(Binary::Min, sides), ..=-1) | (Expr::Binary(Binary::Max, sides), 1..) => sides
                .iter()
                .filter_map(|side| Some(self.least(&linear.replace(atom, side)?.to_expr()?)))
                .max(),
            _ => None,
        });
        self.least(expression).max(by_sides.unwrap_or(-UNBOUNDED))
    }

    /// True if `part` is a quotient, remainder or root of `whole` that is certainly smaller than it.
    fn is_fraction_of(&self, part: &Expr, whole: &Expr) -> bool {
        // 0 has no divisors.
        let is_positive = self.least(whole) >= 1
            || self.bindings.iter().any(|binding| binding.list == List::Divisors(whole.clone()));
        match part {
            Expr::Binary(operator, pair) if pair[0] == *whole => match operator {
                Binary::Divide => is_positive && self.least(&pair[1]) >= 2,
                Binary::ShiftRight => is_positive && self.least(&pair[1]) >= 1,
                Binary::Modulo => {
                    self.least(&pair[1]) >= 1 && self.least(&whole.clone().minus(pair[1].clone())) >= 0
                }
                _ => false,
            },
            Expr::Unary(Unary::Isqrt, root) => **root == *whole && self.least(whole) >= 2,
            _ => false,
        }
    }

    /// True if a twist needs every move to shrink its heap, and that cannot be shown.
    pub fn may_fail_to_shrink(family: &MoveFamily) -> bool {
        let shrinks = |take: Expr| Self::of_moves(family).least(&take) >= 1;
        family.must_shrink && !family.heap_effects().all(|effect| shrinks(effect.taken()))
    }

    /// True if no line of play can go on for ever.
    pub fn always_ends(form: &Form) -> bool {
        let (moves, is_row) = (|| form.families.iter().filter(|family| !family.is_pass), form.edits_rows());
        let shortens_row =
            |family: &MoveFamily| !family.edits.is_empty() && family.edits.iter().all(Edit::is_removal);
        // In a sum a move keeps to one part. In a row it might refill a heap that can be split again.
        let shrinks_one = |family: &MoveFamily| {
            (!is_row || family.heap_effects().count() == 1 && family.group.is_none())
                && Self::always_shrinks(family)
        };
        moves().all(|family| shrinks_one(family) || Self::leaves_smaller_pieces(family))
            || is_row && moves().all(|family| shortens_row(family) || Self::always_shrinks(family))
    }

    /// Smaller pieces are progress, however many they are.
    fn leaves_smaller_pieces(family: &MoveFamily) -> bool {
        let mut facts = Self::of_moves(family);
        for binding in &family.bindings {
            if let List::Range(_, high) = &binding.list {
                facts.assume(&Expr::Var(binding.var).with(Binary::AtMost, high.clone()));
            }
        }
        if let Some(split) = &family.split {
            return split
                .parts
                .iter()
                .all(|(size, _)| facts.least(&split.heap.clone().minus(size.clone())) >= 1);
        }
        let is_smaller = |edit: &Edit, fragment: &Fragment| {
            let mut facts = facts.clone();
            fragment.bindings.iter().for_each(|binding| _ = facts.bind(binding));
            facts.assume(&fragment.condition);
            facts.least(&Expr::total(edit.heaps.clone()).minus(Expr::total(fragment.sizes.clone()))) >= 1
        };
        // An empty part stays behind where it leaves nothing, so it must have had something.
        let is_progress = |edit: &Edit| {
            edit.fragments.iter().all(|fragment| is_smaller(edit, fragment))
                && (!edit.is_of_part
                    || edit.certain_sizes().next().is_some()
                    || facts.least(&Expr::total(edit.heaps.clone())) >= 1)
        };
        !family.edits.is_empty()
            && family.heap_effects().next().is_none()
            && family.edits.iter().all(is_progress)
    }

    /// True if skipping moves can hide neither a failure nor a cycle.
    pub fn may_skip_moves(form: &Form) -> bool {
        let is_row = form.edits_rows();
        Self::always_ends(form)
            && form.families.iter().all(|family| Self::cannot_fail_in(family, form.heap_count, is_row))
    }

    /// Returns the range of the binding's list, which says whether evaluating that can fail.
    fn bind(&mut self, binding: &Binding) -> Interval {
        let members = self.members(&binding.list);
        self.known.insert(Expr::Var(binding.var), Interval::new(members.low, members.high));
        self.bindings.push(binding.clone());
        // The number of a part of several heaps.
        if let List::Range(_, Expr::Binary(Binary::Divide, pair)) = &binding.list
            && let [Expr::HeapCount, width @ Expr::Const(1..)] = &**pair
        {
            self.assume(
                &Expr::Var(binding.var)
                    .with(Binary::Multiply, width.clone())
                    .with(Binary::AtMost, Expr::HeapCount),
            );
        }
        members
    }

    pub fn assume(&mut self, test: &Expr) {
        for slack in self.slacks_of(test).unwrap_or_default() {
            if let (1, Some((atom, &sign @ (1 | -1)))) = (slack.terms.len(), slack.terms.first_key_value()) {
                let before = self.range(atom);
                let low = if sign > 0 { before.low.max(-slack.constant) } else { before.low };
                let high = if sign > 0 { before.high } else { before.high.min(slack.constant) };
                self.known.insert(atom.clone(), Interval::new(low, high.max(low)).after(before));
            } else if self.slacks.len() < Self::MOST_SLACKS {
                self.slacks.push(slack);
            }
        }
    }

    /// As [`Linear::slacks`], and `a != b` is `a < b` where `a <= b` is known.
    fn slacks_of(&self, test: &Expr) -> Option<Vec<Linear>> {
        let Expr::Binary(Binary::NotEqual, pair) = test else { return Linear::slacks(test) };
        let low = (0..2).find(|&low| self.least(&pair[1 - low].clone().minus(pair[low].clone())) >= 0)?;
        Linear::slacks(&pair[low].clone().with(Binary::Less, pair[1 - low].clone()))
    }

    fn members(&self, list: &List) -> Interval {
        let between = |low: Interval, high: Interval| {
            Interval::new(low.low, high.high.max(low.low)).after(low).after(high)
        };
        let hull = |ranges: &mut dyn Iterator<Item = Interval>| {
            ranges.reduce(Interval::hull).unwrap_or(Interval::exactly(0))
        };
        let endless = Interval::new(0, self.sizes.longest_list());
        match list {
            List::Range(low, high) => between(self.range(low), self.range(high)),
            List::From(low) => between(self.range(low), endless),
            List::Endless(list) => between(Interval::exactly(list.first()), endless),
            List::Constants(values) => {
                let ends = [values.iter().min(), values.iter().max()];
                hull(&mut ends.into_iter().flatten().copied().map(Interval::exactly))
            }
            List::Items(items) => hull(&mut items.iter().map(|item| self.range(item))),
            List::Heaps => Interval::new(0, self.sizes.largest_cell()),
            List::Divisors(number) | List::Digits(number) => {
                let number = self.range(number);
                let (low, high) =
                    if matches!(list, List::Digits(_)) { (0, 9) } else { (1, number.high.max(1)) };
                Interval::new(low, high).after(number).defined_if(number.low >= 0)
            }
            List::Generated(generated) => {
                let (fold, mut facts) = (List::generator(generated), self.clone());
                let lists = fold.bindings.iter().map(|binding| facts.bind(binding));
                let lists = lists.fold(Interval::exactly(0), Interval::after);
                facts.range(&fold.body).after(lists).after(facts.range(&fold.condition))
            }
            List::Partitions(_) => Interval::new(0, i64::MAX.into()).defined_if(false),
            List::PartsOf(_) => Interval::new(1, partition::LARGEST.into()),
        }
    }

    pub fn range(&self, expression: &Expr) -> Interval {
        if let Some(range) = self.known.get(expression) {
            return *range;
        }
        let largest = self.sizes.largest_cell();
        match expression {
            Expr::Const(value) => Interval::exactly(*value),
            Expr::Var(_) => Interval::UNKNOWN,
            Expr::HeapCount => match self.heap_count {
                Some(count) => Interval::exactly(count as i128),
                None if self.sizes == Sizes::Any => Interval::new((!self.is_of_row).into(), UNBOUNDED),
                None => Interval::new((!self.is_of_row).into(), limits::HEAPS as i128),
            },
            Expr::Heap(number) => self.heap(number),
            Expr::Memory(_) | Expr::PartMemory(..) => Interval::new(-largest - 1, largest),
            Expr::Unary(operator, inner) => self.range(inner).unary(*operator),
            Expr::Binary(operator, pair) => self.range(&pair[0]).binary(*operator, self.range(&pair[1])),
            Expr::Choice(three) => {
                self.range(&three[1]).hull(self.range(&three[2])).after(self.range(&three[0]))
            }
            Expr::Contains(pair) => Interval::new(0, 1).after(self.range(&pair.1)),
            Expr::Element(pair) => self.members(&pair.0).defined_if(false),
            Expr::Fold(fold) => self.clone().fold(fold),
        }
    }

    fn heap(&self, number: &Expr) -> Interval {
        let size = Interval::new(0, self.sizes.largest_cell());
        // A number that itself reads a heap is rare, and following it would take exponential time.
        if !self.checks_heap_numbers || number.reads_heaps() {
            return size.defined_if(false);
        }
        // A bound may pass through a test on this very heap, so it must not ask about heap numbers again.
        let facts = Self { checks_heap_numbers: false, ..self.clone() };
        let exists = facts.least(number) >= 1 && facts.least(&Expr::HeapCount.minus(number.clone())) >= 0;
        size.after(self.range(number)).defined_if(exists)
    }

    fn fold(mut self, fold: &Fold) -> Interval {
        let lists =
            fold.bindings.iter().fold(Interval::exactly(0), |all, binding| all.after(self.bind(binding)));
        let body = self.range(&fold.body).after(lists).after(self.range(&fold.condition));
        let is_never_empty = !self.is_of_row
            && fold.condition == Expr::TRUE
            && fold.bindings.iter().all(|binding| binding.list == List::Heaps);
        let summed = |each: i128| each.saturating_mul(self.sizes.longest_list());
        match fold.operator {
            Binary::And | Binary::Or => Interval::new(0, 1).after(body),
            Binary::Min | Binary::Max => body.defined_if(is_never_empty),
            _ => Interval::new(summed(body.low.min(0)), summed(body.size())).after(body),
        }
    }

    /// A lower bound that also follows relations, such as `n - k >= 0` from `k <= n`.
    pub fn least(&self, expression: &Expr) -> i128 {
        let linear = Linear::of(expression);
        let reduced = self.slacks.iter().filter_map(|slack| linear.plus(-1, slack));
        let bounds = reduced.chain([linear.clone()]).map(|form| self.least_of(form));
        bounds.fold(self.range(expression).low, i128::max)
    }

    /// Tries each variable at the end of its list that makes the form least, innermost first.
    fn least_of(&self, mut form: Linear) -> i128 {
        let mut best = self.least_by_terms(&form);
        for binding in self.bindings.iter().rev() {
            let var = Expr::Var(binding.var);
            let end = match (&binding.list, form.coefficient(&var)) {
                (List::Range(low, _) | List::From(low), 1..) => low,
                (List::Range(_, high) | List::Divisors(high) | List::Digits(high), ..=-1) => high,
                _ => continue,
            };
            let Some(next) = form.replace(&var, end) else { break };
            form = next;
            best = best.max(self.least_by_terms(&form));
        }
        best
    }

    fn least_by_terms(&self, form: &Linear) -> i128 {
        let terms = form
            .terms
            .iter()
            .map(|(atom, &times)| Interval::exactly(times).binary(Binary::Multiply, self.range(atom)));
        terms.fold(Interval::exactly(form.constant), |sum, term| sum.binary(Binary::Add, term)).low
    }
}

/// The binding of an `each` that plays every number of a range, and in one way.
fn whole_range(family: &MoveFamily) -> Option<&Binding> {
    let group = family.group.as_ref().filter(|group| group.most.is_none())?;
    let [binding] = &family.bindings[group.binding..] else { return None };
    let is_tested = family.conditions.iter().any(|test| test.uses(binding.var));
    (matches!(binding.list, List::Range(..)) && !is_tested).then_some(binding)
}

/// True if no two members of a group can set the effect's place to different values, nor meet there otherwise.
fn members_keep_apart(family: &MoveFamily, effect: &Effect) -> bool {
    let bindings = &family.bindings[family.single_bindings().len()..];
    let varies = |value: &Expr| bindings.iter().any(|binding| value.uses(binding.var));
    let (Some(member), Expr::Heap(number)) = (bindings.first(), &effect.place) else {
        return bindings.is_empty() || matches!(effect.place, Expr::Memory(_)) && !varies(&effect.value);
    };
    let (number, var) = (Linear::of(number), Expr::Var(member.var));
    matches!(member.list, List::Range(..))
        && family.heap_effects().count() == 1
        && number.coefficient(&var) != 0
        && !number.without(&var).terms.keys().any(varies)
}

/// True if a move may set a place that it also changes by another effect.
fn may_clash(family: &MoveFamily) -> bool {
    let meetings =
        |place: &Expr| family.effects.iter().filter(|other| may_be_same_place(place, &other.place)).count();
    edits_may_clash(family)
        || family
            .effects
            .iter()
            .any(|effect| effect.sets && (!members_keep_apart(family, effect) || meetings(&effect.place) > 1))
}

/// Two removals of one heap agree, and nothing else may meet an edit.
fn edits_may_clash(family: &MoveFamily) -> bool {
    let is_grouped = family.group.is_some();
    let meets = |edit: &Edit, place: &Expr| is_grouped || are_maybe_one_heap(family, &edit.heaps[0], place);
    family.edits.iter().enumerate().any(|(index, edit)| {
        let mut others = family.edits[..index + usize::from(is_grouped)].iter();
        family.heap_effects().any(|effect| meets(edit, &effect.place))
            || others.any(|other| !(edit.is_removal() && other.is_removal()) && meets(edit, &other.heaps[0]))
    })
}

fn are_maybe_one_heap(family: &MoveFamily, first: &Expr, second: &Expr) -> bool {
    let (facts, [first, second]) = (Facts::of_moves(family), [first, second].map(|heap| heap.children()[0]));
    let is_before = |early: &Expr, late: &Expr| facts.least(&late.clone().minus(early.clone())) >= 1;
    !is_before(first, second) && !is_before(second, first)
}

/// False if the two places are certainly different.
pub fn may_be_same_place(first: &Expr, second: &Expr) -> bool {
    match (first, second) {
        (Expr::Heap(first), Expr::Heap(second)) => {
            let gap = Linear::of(first).plus(-1, &Linear::of(second));
            gap.and_then(|gap| gap.as_constant()).is_none_or(|gap| gap == 0)
        }
        _ => first == second,
    }
}
