//! Unknowns for what is not linear, and facts that are true of them.
//!
//! One lemma deals with a divisor `d` that is no constant: if two numbers differ by `j`, their multiples of `d` differ
//! by `j * d`. So a small step wraps `n % d` a known number of times, and two blocks of `n / d` are the same or apart.

use std::collections::{BTreeMap, BTreeSet};

use dashu_base::DivEuclid;
use dashu_int::IBig;

use crate::arithmetic::{self, LinearSum, Proposition, StepsLeft, Unknown, UnknownValues};
use crate::objection::Checked;
use crate::stack::with_room;

/// Those that the lemma is spelt out for. The solver takes up the last first.
const SMALL_DIFFERENCES: [i64; 7] = [3, -3, 2, -2, 1, -1, 0];
/// How often a solution with a wrong product is answered with a further fact.
const MOST_CORRECTIONS: usize = 24;

/// What an unknown stands for. Its operands have only earlier unknowns.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum TermKind {
    Free,
    Choice(Proposition, LinearSum, LinearSum),
    Largest(Vec<LinearSum>),
    /// Rounded down, and 0 for a divisor below 1.
    Quotient(LinearSum, LinearSum),
    /// The earlier unknown comes first.
    Product(Unknown, Unknown),
}

pub enum Possibility {
    Impossible,
    /// The real value of every unknown, at a place where the proposition holds.
    At(UnknownValues),
    /// The facts are too weak to tell.
    Unsettled,
}

pub struct TermStore {
    /// For each unknown: what it is, and the fact that ties it to its operands.
    terms: Vec<(TermKind, Proposition)>,
    known: BTreeMap<TermKind, Unknown>,
    pub steps: StepsLeft,
}

impl TermStore {
    pub fn new(steps: StepsLeft) -> Self {
        Self { terms: Vec::new(), known: BTreeMap::new(), steps }
    }

    pub fn term(&self, unknown: Unknown) -> &(TermKind, Proposition) {
        &self.terms[unknown.0]
    }

    pub fn free(&mut self) -> LinearSum {
        self.terms.push((TermKind::Free, Proposition::TRUE));
        Unknown(self.terms.len() - 1).into()
    }

    fn defined(
        &mut self,
        kind: TermKind,
        fact: impl FnOnce(&mut Self, &LinearSum) -> Proposition,
    ) -> LinearSum {
        if let Some(&known) = self.known.get(&kind) {
            return known.into();
        }
        let unknown = Unknown(self.terms.len());
        self.known.insert(kind.clone(), unknown);
        self.terms.push((kind, Proposition::TRUE));
        self.terms[unknown.0].1 = fact(self, &unknown.into());
        unknown.into()
    }

    pub fn choice(&mut self, test: Proposition, then: LinearSum, otherwise: LinearSum) -> LinearSum {
        if test == Proposition::TRUE || test == Proposition::FALSE {
            return if test == Proposition::TRUE { then } else { otherwise };
        }
        self.defined(TermKind::Choice(test.clone(), then.clone(), otherwise.clone()), |_, own| {
            let if_true = test.clone().and(Proposition::equal(own, &then));
            if_true.or((!test).and(Proposition::equal(own, &otherwise)))
        })
    }

    /// There must be a member.
    pub fn largest(&mut self, members: Vec<LinearSum>) -> LinearSum {
        self.defined(TermKind::Largest(members.clone()), |_, own| {
            let bounds_all = Proposition::all(members.iter().map(|member| Proposition::at_most(member, own)));
            bounds_all.and(Proposition::any(members.iter().map(|member| Proposition::at_most(own, member))))
        })
    }

    pub fn quotient(&mut self, number: &LinearSum, divisor: &LinearSum) -> LinearSum {
        if let (Some(number), Some(divisor)) = (number.as_number(), divisor.as_number()) {
            return LinearSum::number(divided(number, divisor));
        }
        self.defined(TermKind::Quotient(number.clone(), divisor.clone()), |store, own| {
            let left = number.clone() - &store.product(own, divisor);
            let fits = Proposition::natural(left.clone()).and(Proposition::less(&left, divisor));
            let is_void = (!Proposition::positive(divisor)).and(Proposition::zero(own));
            fits.or(is_void)
        })
    }

    pub fn remainder(&mut self, number: &LinearSum, divisor: &LinearSum) -> LinearSum {
        let quotient = self.quotient(number, divisor);
        number.clone() - &self.product(&quotient, divisor)
    }

    pub fn product(&mut self, left: &LinearSum, right: &LinearSum) -> LinearSum {
        let mut total = right.times(&left.constant);
        for (one, factor) in left.terms() {
            total = total.plus_multiple(&(factor * &right.constant), &(*one).into());
            for (other, times) in right.terms() {
                let kind = TermKind::Product(*one.min(other), *one.max(other));
                total = total.plus_multiple(&(factor * times), &self.defined(kind, |_, _| Proposition::TRUE));
            }
        }
        total
    }

    /// The real value of every unknown, where the free ones are as given.
    pub fn evaluated(&self, given: &UnknownValues) -> UnknownValues {
        let mut values = UnknownValues::new();
        for (index, (kind, _)) in self.terms.iter().enumerate() {
            let at = |sum: &LinearSum| sum.at(&values);
            let value = match kind {
                TermKind::Free => given.get(&Unknown(index)).cloned().unwrap_or_default(),
                TermKind::Choice(test, then, other) => at(if test.holds_at(&values) { then } else { other }),
                TermKind::Largest(members) => members.iter().map(at).max().unwrap_or_default(),
                TermKind::Quotient(number, divisor) => divided(&at(number), &at(divisor)),
                TermKind::Product(one, other) => &values[one] * &values[other],
            };
            values.insert(Unknown(index), value);
        }
        values
    }

    /// Whether the proposition can hold. A solution of the facts may have wrong products, and is then corrected.
    pub fn possibility(&mut self, goal: &Proposition) -> Checked<Possibility> {
        self.possibility_within(goal, MOST_CORRECTIONS)
    }

    pub fn possibility_within(&mut self, goal: &Proposition, corrections: usize) -> Checked<Possibility> {
        let involved = self.involved_in(goal);
        let mut facts = self.lemmas(&involved)?;
        facts.extend(involved.iter().map(|&unknown| self.term(unknown).1.clone()));
        for _ in 0..=corrections {
            let solved = with_room(|| arithmetic::solve(facts.iter().chain([goal]), &self.steps));
            let Some(solution) = solved.ok_or_else(|| self.steps.why_given_up())? else {
                return Ok(Possibility::Impossible);
            };
            self.steps.charge(self.terms.len())?;
            let real = self.evaluated(&solution);
            if goal.holds_at(&real) {
                return Ok(Possibility::At(real));
            }
            facts.extend(involved.iter().filter_map(|&unknown| self.correction(unknown, &solution)));
        }
        Ok(Possibility::Unsettled)
    }

    /// The unknowns of the proposition, and those that they rest on.
    pub fn involved_in(&self, goal: &Proposition) -> BTreeSet<Unknown> {
        let (mut involved, mut pending) = (BTreeSet::new(), goal.unknowns());
        while let Some(unknown) = pending.pop() {
            match self.term(unknown) {
                _ if !involved.insert(unknown) => {}
                (TermKind::Product(one, other), _) => pending.extend([one, other]),
                (_, fact) => pending.extend(fact.unknowns()),
            }
        }
        involved
    }

    /// Where its first factor is as in the solution, a product is linear in the other.
    fn correction(&self, unknown: Unknown, solution: &UnknownValues) -> Option<Proposition> {
        let TermKind::Product(one, other) = self.term(unknown).0 else { return None };
        let (one, other) = (LinearSum::from(one), LinearSum::from(other));
        let factor = one.at(solution);
        let is_linear = Proposition::equal(&unknown.into(), &other.times(&factor));
        let is_fixed = Proposition::equal(&one, &LinearSum::number(factor));
        Some(is_fixed.clone().and(is_linear).or(!is_fixed))
    }

    /// The lemma, for each divisor and the differences that are likely to matter. Any others would be as true.
    fn lemmas(&mut self, involved: &BTreeSet<Unknown>) -> Checked<Vec<Proposition>> {
        let mut quotients: BTreeMap<LinearSum, Vec<(LinearSum, LinearSum)>> = BTreeMap::new();
        let mut partners: BTreeMap<Unknown, BTreeSet<Unknown>> = BTreeMap::new();
        for &unknown in involved {
            match self.term(unknown).0.clone() {
                TermKind::Quotient(number, divisor) if divisor.as_number().is_none() => {
                    quotients.entry(divisor).or_default().push((unknown.into(), number))
                }
                TermKind::Product(one, other) => {
                    partners.entry(one).or_default().insert(other);
                    partners.entry(other).or_default().insert(one);
                }
                _ => {}
            }
        }
        // Divisors such as `K` and `K + 1` have the same unknowns, and a quotient counts only its own.
        partners.retain(|&count, _| !matches!(self.term(count).0, TermKind::Quotient(..)));
        let mut wanted = Vec::new();
        for (divisor, quotients) in quotients {
            let multiplies =
                |own: &BTreeSet<Unknown>| own.iter().eq(divisor.terms().iter().map(|term| &term.0));
            let counts = partners.iter().filter(|(_, own)| multiplies(own)).map(|(&count, _)| count.into());
            let counts: BTreeSet<LinearSum> = counts
                .chain(quotients.iter().map(|own| own.0.clone()))
                .chain([LinearSum::default()])
                .collect();
            self.steps.charge(counts.len().pow(3))?;
            let mut differences = differences_of_sums(&quotients);
            for count in &counts {
                differences.extend(counts.range(..count).map(|lesser| count.clone() - lesser));
            }
            wanted.extend(differences.into_iter().map(|count| (count, divisor.clone())));
        }
        let mut lemmas = Vec::new();
        for near in SMALL_DIFFERENCES {
            wanted.iter().for_each(|(count, divisor)| lemmas.extend(self.lemma(count, near, divisor)));
        }
        Ok(lemmas)
    }

    /// For a positive divisor: if the count is at least `near`, or at most, so is its multiple.
    fn lemma(&mut self, count: &LinearSum, near: i64, divisor: &LinearSum) -> [Proposition; 2] {
        let excess = count.clone().plus(-near);
        let multiple = self.product(&excess, divisor);
        [(-&excess, -&multiple), (excess, multiple)].map(|(excess, multiple)| {
            Proposition::natural(excess)
                .and(Proposition::positive(divisor))
                .implies(Proposition::natural(multiple))
        })
    }
}

/// Of quotients and their numerators: `q - r - s`, wherever the numerators differ so by a constant.
fn differences_of_sums(quotients: &[(LinearSum, LinearSum)]) -> Vec<LinearSum> {
    let mut differences = Vec::new();
    for (index, one) in quotients.iter().enumerate() {
        for other in &quotients[..index] {
            let total = one.1.clone() + &other.1;
            let wholes = quotients.iter().filter(|whole| whole.1.terms() == total.terms());
            differences.extend(wholes.map(|whole| whole.0.clone() - &one.0 - &other.0));
        }
    }
    differences
}

fn divided(number: &IBig, divisor: &IBig) -> IBig {
    if *divisor > IBig::ZERO { number.div_euclid(divisor) } else { IBig::ZERO }
}
