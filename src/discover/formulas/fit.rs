//! Puts tests and terms together in a few cases, so that they fit all the examples at the least cost.

use pulp::Arch;

use super::atoms::{Atom, Atoms};
use super::bits::ExampleBits;
use super::examples::FitExamples;
use super::terms::TermPool;
use super::text::{FormulaText, Grip};
use crate::budget::Budget;
use crate::discover::quantity::Quantity;
use crate::support::lanes::{Lanes, WithLanes, dispatch};

/// Tests looked at, in all.
const LOOKS: f64 = 8e7;
const MOST_DEPTH: usize = 3;
/// The test of a `?` costs at most this, and its two sides come from so many of the cheapest tests.
const CHOICE_COST: u32 = 4;
const SIDE_TESTS: usize = 20_000;

pub struct Fitter<'a> {
    terms: &'a TermPool<'a>,
    atoms: &'a Atoms,
    values: &'a [i32],
    looks_left: f64,
    budget: &'a Budget,
}

/// A test, or its opposite, and the examples that it settles.
#[derive(Clone, Copy)]
struct Settling {
    atom: usize,
    holds: bool,
    settled: ExampleBits,
}

/// For each cost, the candidate that settles most, if no cheaper one settles as many.
struct Front<T> {
    members: Vec<(usize, T)>,
    most: u32,
}

impl<T> Front<T> {
    fn new() -> Self {
        Self { members: Vec::new(), most: 0 }
    }

    /// Candidates come cheapest first.
    #[inline(always)]
    fn offer(&mut self, cost: usize, settled: ExampleBits, candidate: T) {
        if settled.count() > self.most {
            self.most = settled.count();
            self.members.pop_if(|(last, _)| *last == cost);
            self.members.push((cost, candidate));
        }
    }
}

/// For each of two sets, looks for the best tests that hold on some of it and on none of the other.
struct SettlingScan<'a> {
    atoms: &'a [Atom],
    sets: [ExampleBits; 2],
}

impl WithLanes for SettlingScan<'_> {
    type Output = [Front<Settling>; 2];

    /// Most of a search is spent here. Counting bits has no branch to mispredict, and rules out nearly every test.
    #[inline(always)]
    fn run<L: Lanes>(self, _: L) -> Self::Output {
        let (Self { atoms, sets: [first, second] }, mut fronts) = (self, [Front::new(), Front::new()]);
        let (sizes, mut mosts) = ([first.count(), second.count()], [0, 0]);
        for (index, atom) in atoms.iter().enumerate() {
            let passing = [(atom.passed & first).count(), (atom.passed & second).count()];
            let failing = [sizes[0] - passing[0], sizes[1] - passing[1]];
            let is_better = |[of_first, of_second]: [u32; 2]| {
                ((of_second == 0) & (of_first > mosts[0])) | ((of_first == 0) & (of_second > mosts[1]))
            };
            if is_better(passing) | is_better(failing) {
                offer_to_both(&mut fronts, [first, second], index, atom);
                mosts = [fronts[0].most, fronts[1].most];
            }
        }
        fronts
    }
}

#[cold]
fn offer_to_both(fronts: &mut [Front<Settling>; 2], sets: [ExampleBits; 2], index: usize, atom: &Atom) {
    for (holds, passed) in [(true, atom.passed), (false, !atom.passed)] {
        for side in (0..2).filter(|side| (passed & sets[1 - side]).is_empty()) {
            let settled = passed & sets[side];
            fronts[side].offer(atom.cost as usize, settled, Settling { atom: index, holds, settled });
        }
    }
}

/// The cheapest formula so far.
struct Cheapest {
    found: Option<FormulaText>,
    /// What a better one may cost.
    bound: usize,
}

impl Cheapest {
    fn within(bound: usize) -> Self {
        Self { found: None, bound }
    }

    fn offer(&mut self, formula: Option<FormulaText>) {
        if let Some(formula) = formula.filter(|formula| formula.cost <= self.bound) {
            (self.bound, self.found) = (formula.cost - 1, Some(formula));
        }
    }

    /// What is left of the bound after `spent`, if that is at least `needed`.
    fn room_after(&self, spent: usize, needed: usize) -> Option<usize> {
        self.bound.checked_sub(spent).filter(|&room| room >= needed)
    }
}

/// The task to find a test that holds on `yes` and fails on `no`, neither being empty.
#[derive(Clone, Copy)]
struct Separation {
    yes: ExampleBits,
    no: ExampleBits,
    /// How many more tests may be joined to the first.
    depth: usize,
    /// Only so many of the cheapest tests are used.
    tests: usize,
}

impl Separation {
    fn among(self, examples: ExampleBits) -> Self {
        Self { yes: self.yes & examples, no: self.no & examples, ..self }
    }

    fn is_one_sided(self) -> bool {
        self.yes.is_empty() || self.no.is_empty()
    }
}

impl<'a> Fitter<'a> {
    pub fn new(
        terms: &'a TermPool<'a>,
        atoms: &'a Atoms,
        examples: &'a FitExamples,
        budget: &'a Budget,
    ) -> Self {
        Self { terms, atoms, values: &examples.values, looks_left: LOOKS * budget.effort(), budget }
    }

    /// A formula that costs at most `bound`.
    pub fn fit(mut self, of: Quantity, bound: usize) -> Option<FormulaText> {
        let (all, losses) =
            (ExampleBits::of(self.values, |_| true), ExampleBits::of(self.values, |value| value == 0));
        let mut best = Cheapest::within(bound);
        match of {
            Quantity::Losing if losses == all => return Some(FormulaText::whole("1", 1)),
            Quantity::Losing if losses.is_empty() => return Some(FormulaText::whole("0", 1)),
            Quantity::Losing => {
                for depth in 0..=MOST_DEPTH {
                    let task = Separation { yes: losses, no: all & !losses, depth, tests: usize::MAX };
                    best.offer(self.separate(task, best.bound));
                }
            }
            Quantity::Grundy | Quantity::Length | Quantity::Score | Quantity::Outcome => {
                let matches = |term| {
                    ExampleBits::of_pairs(self.terms.row(term), self.values, |own, value| own == value)
                };
                let matches: Vec<ExampleBits> = (0..self.terms.all.len()).map(matches).collect();
                for depth in 0..=MOST_DEPTH {
                    best.offer(self.by_cases(&matches, all, depth, best.bound));
                }
            }
        }
        best.found
    }

    /// Scans as many of the cheapest `tests` as the bound and the looks that are left allow.
    fn settlings(&mut self, sets: [ExampleBits; 2], tests: usize, bound: usize) -> [Front<Settling>; 2] {
        let atoms = &self.atoms.all;
        let affordable = atoms.partition_point(|atom| atom.cost as usize <= bound).min(tests);
        self.looks_left =
            if self.budget.check().is_ok() { self.looks_left - affordable as f64 - 100.0 } else { 0.0 };
        let atoms = &atoms[..if self.looks_left > 0.0 { affordable } else { 0 }];
        dispatch(Arch::new(), SettlingScan { atoms, sets })
    }

    fn test_text(&self, atom: usize, holds: bool) -> FormulaText {
        self.atoms.text(&self.atoms.all[atom], holds, self.terms)
    }

    fn separate(&mut self, task: Separation, bound: usize) -> Option<FormulaText> {
        let [sure, ruled_out] = self.settlings([task.yes, task.no], task.tests, bound);
        let mut best = Cheapest::within(bound);
        let exact = sure.members.last().filter(|(_, first)| first.settled == task.yes);
        best.offer(exact.map(|(_, only)| self.test_text(only.atom, only.holds)));
        if task.depth > 0 {
            self.join_to_rest(task, &sure, true, &mut best);
            self.join_to_rest(task, &ruled_out, false, &mut best);
        }
        if task.depth > 0 && task.tests > SIDE_TESTS {
            self.choose_between_tests(task, &mut best);
        }
        best.found
    }

    /// `first or rest` where the first test settles examples of `yes`, and otherwise `not first and rest`.
    fn join_to_rest(
        &mut self,
        task: Separation,
        firsts: &Front<Settling>,
        settles_yes: bool,
        best: &mut Cheapest,
    ) {
        let (symbol, grip) = if settles_yes { ("or", Grip::Or) } else { ("and", Grip::And) };
        // Among equals the widest test comes first, and so the exceptions come last.
        for &(cost, Settling { atom, holds, settled }) in firsts.members.iter().rev() {
            let rest = Separation { depth: task.depth - 1, ..task.among(!settled) };
            if let Some(room) = best.room_after(cost + 1, 2).filter(|_| !rest.is_one_sided()) {
                let rest = self.separate(rest, room);
                best.offer(
                    rest.map(|rest| self.test_text(atom, holds == settles_yes).infix(symbol, grip, &rest, 1)),
                );
            }
        }
    }

    /// `test ? then : otherwise`, where all three are tests.
    fn choose_between_tests(&mut self, task: Separation, best: &mut Cheapest) {
        let side = match task.depth {
            MOST_DEPTH => Separation { depth: 1, tests: SIDE_TESTS / 10, ..task },
            depth => Separation { depth: 0, tests: SIDE_TESTS / depth.pow(3), ..task },
        };
        let atoms = self.atoms;
        for (index, atom) in atoms.all.iter().enumerate().take_while(|(_, atom)| atom.cost <= CHOICE_COST) {
            let Some(room) = best.room_after(atom.cost as usize + 1, 4) else { break };
            let (passing, failing) = (side.among(atom.passed), side.among(!atom.passed));
            if !passing.is_one_sided()
                && !failing.is_one_sided()
                && let Some(then) = self.separate(passing, room - 2)
                && let Some(otherwise) = self.separate(failing, room - then.cost)
            {
                best.offer(Some(FormulaText::choice(&self.test_text(index, true), &then, &otherwise)));
            }
        }
    }

    /// Terms, each under a test, that give the values of the `open` examples. `matches` says where each term does.
    fn by_cases(
        &mut self,
        matches: &[ExampleBits],
        open: ExampleBits,
        depth: usize,
        bound: usize,
    ) -> Option<FormulaText> {
        let (widest, mut best) = (self.widest_terms(matches, open, bound), Cheapest::within(bound));
        let gives_all = |term: usize| matches[term] & open == open;
        let exact = widest.members.last().filter(|&&(_, term)| gives_all(term));
        best.offer(exact.map(|&(_, term)| self.terms.text(term)));
        for (cost, term) in widest.members.into_iter().filter(|&(_, term)| depth > 0 && !gives_all(term)) {
            let Some(room) = best.room_after(cost + 2, 0) else { break };
            let [guards, _] =
                self.settlings([open & matches[term], open & !matches[term]], SIDE_TESTS * 5, room);
            for (guard_cost, Settling { atom, holds, settled }) in guards.members {
                let Some(room) = best.room_after(cost + guard_cost + 1, 0) else { break };
                if let Some(rest) = self.by_cases(matches, open & !settled, depth - 1, room) {
                    best.offer(Some(FormulaText::choice(
                        &self.test_text(atom, holds),
                        &self.terms.text(term),
                        &rest,
                    )));
                }
            }
        }
        best.found
    }

    /// The terms that give the values of most `open` examples, for their cost.
    fn widest_terms(&mut self, matches: &[ExampleBits], open: ExampleBits, bound: usize) -> Front<usize> {
        let mut front = Front::new();
        for (index, term) in self.terms.all.iter().enumerate().take_while(|(_, term)| term.cost <= bound) {
            front.offer(term.cost, matches[index] & open, index);
        }
        self.looks_left -= matches.len() as f64;
        front
    }
}
