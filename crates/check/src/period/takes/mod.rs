//! Reads off a rule that all heaps from some size on have the same few moves.
//!
//! Each binding is narrowed to a finite *window*, outside which some test is sure to fail. Each choice from the
//! windows is then one take, or no move. The bindings of a split that have no window run over its parts.

mod drift;
mod splits;
mod windows;

use std::ops::Range;

use self::drift::{Drift, LargeHeaps};
use self::windows::{least_where, window};
use super::MOST_HEAPS;
use crate::budget::{Budget, Meter};
use crate::form::{plain_families, result_at};
use crate::objection::{Checked, Objection, require};
use crate::rules::expr::List;
use crate::rules::operator::Binary;
use crate::rules::{Expr, Form, MoveFamily};

/// The moves must have settled by this size.
const MOST_UNSETTLED: i64 = 1 << 20;
const MOST_SETS: usize = 1 << 13;

/// The moves of every heap of at least `settled`, whatever its size. Each list increases.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TakeAndBreak {
    /// Smaller heaps may have other moves. It is above the take of every break and triple.
    pub settled: usize,
    /// Takes that leave one heap, perhaps empty. Each is a move where the heap is that large.
    pub steps: Vec<usize>,
    pub breaks: Vec<BreakInTwo>,
    /// Takes that leave three non-empty heaps, in every way.
    pub triples: Vec<usize>,
}

/// A take that leaves two heaps, in every way with `least_small <= small <= large - gap`. Neither is empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BreakInTwo {
    pub take: usize,
    pub least_small: usize,
    pub gap: usize,
}

impl BreakInTwo {
    /// The sizes that the smaller part may have, when the two add up to `total`.
    #[inline]
    pub fn small_parts(&self, total: usize) -> Range<usize> {
        let end = total.checked_sub(self.gap).map_or(0, |room| room / 2 + 1);
        self.least_small.min(end)..end
    }
}

impl TakeAndBreak {
    /// `form` is the game on one heap. At most so many choices of its bindings are read.
    pub fn read(form: &Form, mut most_choices: usize, budget: &Budget) -> Checked<Self> {
        require(form.is_classic(), Objection::NotClassic)?;
        let has_no_memory = form.memory.is_empty() && form.part_memory.is_empty();
        require(form.heap_count == Some(1) && has_no_memory && form.is_normal(), Objection::NotASumOfHeaps)?;
        let mut all = Self { settled: 1, ..Self::default() };
        for family in plain_families(form, 1, MOST_SETS).map_err(|_| Objection::NoFixedTakes)? {
            let statement = MoveStatement::new(&family).ok_or(Objection::NoFixedTakes)?;
            let read_from = |least| {
                let mut reading = TakeReading::new(&statement, form, least, most_choices, budget);
                reading.choose(0, &mut Vec::new()).map(|()| (reading.found, reading.choices_left))
            };
            let found = least_where(0..=MOST_UNSETTLED, read_from);
            budget.check()?;
            let (least, (moves, choices_left)) = found.ok_or(Objection::NoFixedTakes)?;
            all.add(Self { settled: moves.settled.max(least as usize), ..moves });
            most_choices = choices_left;
        }
        all.put_in_order();
        Ok(all)
    }

    /// The lists are left out of order.
    pub fn add(&mut self, other: Self) {
        self.settled = self.settled.max(other.settled);
        self.steps.extend(other.steps);
        self.breaks.extend(other.breaks);
        self.triples.extend(other.triples);
    }

    pub fn put_in_order(&mut self) {
        fn tidy<T: Ord>(list: &mut Vec<T>) {
            list.sort_unstable();
            list.dedup();
        }
        tidy(&mut self.steps);
        tidy(&mut self.breaks);
        tidy(&mut self.triples);
    }

    /// The heaps that single steps leave.
    #[inline]
    pub fn stepped_to(&self, heap: usize) -> impl Iterator<Item = usize> {
        self.steps.iter().map_while(move |&take| heap.checked_sub(take))
    }
}

/// A take, or a size of a part, that a proof could cover.
fn small(size: i128) -> Option<usize> {
    usize::try_from(size).ok().filter(|&size| size <= MOST_HEAPS)
}

/// A family with all that restricts it as one list of tests.
struct MoveStatement<'a> {
    family: &'a MoveFamily,
    /// The ends of the ranges, the conditions, and the largest take.
    tests: Vec<Expr>,
    /// The heap that is left, or the total of the parts.
    left: Expr,
}

impl<'a> MoveStatement<'a> {
    fn new(family: &'a MoveFamily) -> Option<Self> {
        let heap = Expr::heap_at(0);
        let left = match &family.split {
            Some(split) if split.heap == heap && family.effects.is_empty() => split.left(),
            None if family.effects.iter().all(|effect| effect.place == heap) => {
                result_at(&heap, &family.effects).ok()??
            }
            _ => return None,
        };
        let mut tests = Vec::new();
        for binding in &family.bindings {
            let var = Expr::Var(binding.var);
            if let List::Range(low, _) | List::From(low) = &binding.list {
                tests.push(low.clone().with(Binary::AtMost, var.clone()));
            }
            if let List::Range(_, high) = &binding.list {
                tests.push(var.with(Binary::AtMost, high.clone()));
            }
        }
        tests.extend_from_slice(&family.conditions);
        tests.extend(
            family.max_take.map(|most| heap.minus(left.clone()).with(Binary::AtMost, Expr::Const(most))),
        );
        Some(Self { family, tests: tests.into_iter().flat_map(without_extremes).collect(), left })
    }
}

/// `k <= min(x, y)` is two tests, each of which may be decided where the minimum is not.
fn without_extremes(test: Expr) -> Vec<Expr> {
    let Expr::Binary(order @ (Binary::Less | Binary::AtMost), sides) = &test else { return vec![test] };
    let both = match &**sides {
        [Expr::Binary(Binary::Max, lows), high] => (**lows).clone().map(|low| low.with(*order, high.clone())),
        [low, Expr::Binary(Binary::Min, highs)] => {
            (**highs).clone().map(|high| low.clone().with(*order, high))
        }
        _ => return vec![test],
    };
    both.into_iter().flat_map(without_extremes).collect()
}

/// One attempt to read a family, on the heaps from one size on. Its methods give `None` where they cannot.
struct TakeReading<'a> {
    statement: &'a MoveStatement<'a>,
    heaps: LargeHeaps<'a>,
    choices_left: usize,
    meter: Meter,
    found: TakeAndBreak,
}

impl<'a> TakeReading<'a> {
    fn new(
        statement: &'a MoveStatement,
        form: &'a Form,
        least: i64,
        most_choices: usize,
        budget: &Budget,
    ) -> Self {
        let heaps = LargeHeaps::new(form, least, statement.family.fresh_var(), budget);
        Self {
            statement,
            heaps,
            choices_left: most_choices,
            meter: Meter::new(budget),
            found: TakeAndBreak::default(),
        }
    }

    /// Goes through the bindings from `depth` on. `open` are the earlier ones that have no window.
    fn choose(&mut self, depth: usize, open: &mut Vec<usize>) -> Option<()> {
        let family = self.statement.family;
        let Some(binding) = family.bindings.get(depth) else {
            return if family.split.is_some() { self.add_split(open) } else { self.add_step() };
        };
        match window(self.statement, depth, &mut self.heaps, self.choices_left) {
            Some(members) => {
                self.choices_left -= members.len();
                members.into_iter().try_for_each(|member| {
                    self.meter.tick(100).ok()?;
                    self.heaps.vars[binding.var] = member;
                    self.choose(depth + 1, open)
                })
            }
            None if family.split.is_some() && matches!(binding.list, List::Range(..) | List::From(_)) => {
                self.heaps.vars[binding.var] = Drift::ANY;
                open.push(binding.var);
                self.choose(depth + 1, open)?;
                open.pop().map(drop)
            }
            None => None,
        }
    }

    /// With one value for each binding, the move must be a fixed take on all the heaps, or exist on none.
    fn add_step(&mut self) -> Option<()> {
        let MoveStatement { tests, left, .. } = self.statement;
        let holds = self.heaps.all_hold(tests)?;
        if holds == Some(false) {
            return Some(());
        }
        let left = self.heaps.value(left)?;
        if self.heaps.is_negative(left) {
            return Some(());
        }
        self.add_take(-left.offset_from_heap()?, tests)
    }

    fn add_take(&mut self, take: i128, tests: &[Expr]) -> Option<()> {
        // A smaller heap would go negative, so what the tests say of it does not matter.
        if self.heaps.starting_at(take, |heaps| heaps.all_hold(tests))?? {
            self.found.steps.push(small(take).filter(|&take| take > 0)?);
        }
        Some(())
    }
}
