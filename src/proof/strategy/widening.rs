//! From a move that serves at one position to a formula for it, and the tests under which it serves.
//!
//! It starts from the inequalities that make the move serve there, and removes each unknown that depends on the move.
//! A quotient that is multiplied is tied to one of the position: the same block, or one nearby. Any other unknown is
//! put at its tightest bound, as in Cooper's elimination of quantifiers.

use std::collections::BTreeSet;

use dashu_base::{Abs, Gcd, RemEuclid, UnsignedAbs};
use dashu_int::IBig;
use nimlab_check::arithmetic::{LinearSum, Proposition, Unknown, UnknownValues};
use nimlab_check::linear::{LinearGame, TermKind};
use nimlab_check::{Checked, Objection};

/// A sum that is a multiple of `by`.
struct Multiple {
    sum: LinearSum,
    by: IBig,
}

struct Widening<'a> {
    game: &'a mut LinearGame,
    values: UnknownValues,
    /// The unknowns of the claim itself. Tying to those of earlier cases could go on for ever.
    claimed: BTreeSet<Unknown>,
    /// Each is at least 0.
    bounds: Vec<LinearSum>,
    multiples: Vec<Multiple>,
    /// Each binding is the sum divided by `by`.
    choices: Vec<Multiple>,
}

/// `serves` holds at `values`. Gives the tests, and a value for each of the `choices`.
pub fn widened(
    game: &mut LinearGame,
    [is_due, serves]: [&Proposition; 2],
    choices: &[LinearSum],
    values: UnknownValues,
) -> Checked<(Vec<Proposition>, Vec<LinearSum>)> {
    let choices = choices.iter().map(|choice| Multiple { sum: choice.clone(), by: IBig::ONE }).collect();
    let claimed = game.store.involved_in(is_due);
    let mut widening = Widening { game, values, claimed, bounds: Vec::new(), multiples: Vec::new(), choices };
    widening.add_reasons(serves, &mut BTreeSet::new());
    widening.remove_products();
    while let Some(&unknown) = widening.of_the_move().last() {
        widening.game.store.steps.charge(widening.bounds.len())?;
        if widening.is_product(unknown) {
            return Err(Objection::ArithmeticUnsettled);
        }
        widening.remove(unknown);
    }
    Ok(widening.into_case())
}

impl Widening<'_> {
    /// Adds inequalities that imply the proposition, and those that define the move's unknowns in them.
    fn add_reasons(&mut self, proposition: &Proposition, defined: &mut BTreeSet<Unknown>) {
        match proposition {
            Proposition::All(parts) => parts.iter().for_each(|part| self.add_reasons(part, defined)),
            Proposition::Any(parts) => {
                if let Some(part) = parts.iter().find(|part| part.holds_at(&self.values)) {
                    self.add_reasons(part, defined);
                }
            }
            Proposition::Natural(sum) => {
                self.bounds.push(sum.clone());
                sum.terms().iter().for_each(|&(unknown, _)| self.add_definition(unknown, defined));
            }
        }
    }

    fn add_definition(&mut self, unknown: Unknown, defined: &mut BTreeSet<Unknown>) {
        if self.depends_on_move(unknown) && defined.insert(unknown) {
            match self.game.store.term(unknown).clone() {
                (TermKind::Product(one, other), _) => {
                    [one, other].into_iter().for_each(|factor| self.add_definition(factor, defined))
                }
                (_, fact) => self.add_reasons(&fact, defined),
            }
        }
    }

    fn depends_on_move(&self, unknown: Unknown) -> bool {
        let reads = |sum: &LinearSum| sum.terms().iter().any(|term| self.depends_on_move(term.0));
        match &self.game.store.term(unknown).0 {
            TermKind::Free => unknown.0 >= self.game.slots.len(),
            TermKind::Choice(test, then, otherwise) => {
                reads(then)
                    || reads(otherwise)
                    || test.unknowns().into_iter().any(|own| self.depends_on_move(own))
            }
            TermKind::Largest(members) => members.iter().any(reads),
            TermKind::Quotient(number, divisor) => reads(number) || reads(divisor),
            &TermKind::Product(one, other) => self.depends_on_move(one) || self.depends_on_move(other),
        }
    }

    fn is_product(&self, unknown: Unknown) -> bool {
        matches!(self.game.store.term(unknown).0, TermKind::Product(..))
    }

    /// The unknowns that are still to be removed.
    fn of_the_move(&self) -> BTreeSet<Unknown> {
        let sums = self.bounds.iter().chain(self.multiples.iter().chain(&self.choices).map(|own| &own.sum));
        let mut unknowns: BTreeSet<Unknown> = sums.flat_map(LinearSum::terms).map(|term| term.0).collect();
        unknowns.retain(|&unknown| self.depends_on_move(unknown));
        unknowns
    }

    fn remove_products(&mut self) {
        let mut ties: Vec<(Unknown, LinearSum)> = Vec::new();
        for product in self.of_the_move() {
            let TermKind::Product(one, other) = self.game.store.term(product).0 else { continue };
            let [one, other] = [one, other].map(|factor| match ties.iter().find(|tie| tie.0 == factor) {
                Some((_, tied)) => tied.clone(),
                None if self.depends_on_move(factor) => {
                    ties.push((factor, self.tie(factor)));
                    self.tie(factor)
                }
                None => factor.into(),
            });
            ties.push((product, self.game.store.product(&one, &other)));
        }
        self.values = self.game.store.evaluated(&self.values);
        ties.into_iter().for_each(|(unknown, tied)| self.solve(unknown, &(LinearSum::from(unknown) - &tied)));
    }

    /// What an equation says that it is. Otherwise the nearest of the position's quotients by the same divisor,
    /// the wanted Grundy value and 0, plus a constant.
    fn tie(&self, factor: Unknown) -> LinearSum {
        let is_plain = |unknown| !self.is_product(unknown) && !self.depends_on_move(unknown);
        let mut equations = self.bounds.iter().filter(|bound| self.bounds.contains(&-*bound));
        let solved = equations.find_map(|equation| {
            let rest = equation.clone() + &factor.into();
            rest.terms().iter().all(|term| is_plain(term.0)).then_some(rest)
        });
        let mut anchors = Vec::new();
        match (solved, &self.game.store.term(factor).0) {
            (Some(solved), _) => return solved,
            (None, TermKind::Quotient(number, divisor)) => {
                anchors.extend(self.quotients_like(number, divisor))
            }
            _ => {}
        }
        let wanted = self.game.wanted_value();
        let is_wanted = wanted.as_unknown().is_some_and(|wanted| self.claimed.contains(&wanted));
        anchors.extend([LinearSum::default()].into_iter().chain(is_wanted.then_some(wanted)));
        let distance = |anchor: &LinearSum| &self.values[&factor] - anchor.at(&self.values);
        let nearest = anchors.into_iter().min_by_key(|anchor| distance(anchor).abs()).unwrap_or_default();
        nearest.clone().plus(distance(&nearest))
    }

    /// The position's quotients by this divisor, those of the most similar number first.
    fn quotients_like(&self, number: &LinearSum, divisor: &LinearSum) -> impl Iterator<Item = LinearSum> {
        let own = self.claimed.iter().filter(|&&other| !self.depends_on_move(other));
        let alike = own.filter_map(|&other| match &self.game.store.term(other).0 {
            TermKind::Quotient(own, by) if by == divisor => {
                Some(((number.clone() - own).terms().len(), other))
            }
            _ => None,
        });
        alike.collect::<BTreeSet<_>>().into_iter().map(|(_, other)| other.into())
    }

    /// Moves the unknown to its tightest bound, or as near to that as keeps it in its class of residues.
    fn remove(&mut self, unknown: Unknown) {
        let moduli = self.multiples.iter().filter(|own| own.sum.factor_of(unknown).is_some());
        let stride =
            moduli.fold(IBig::ONE, |stride, own| &stride * &own.by / IBig::from((&stride).gcd(&own.by)));
        let bounds = self.bounds.iter().filter_map(|bound| Some((bound, bound.factor_of(unknown)?)));
        let is_equation = |bound: &LinearSum| self.bounds.contains(&-bound);
        let tightest = bounds.min_by(|(one, own), (other, theirs)| {
            let rank = |bound, factor: &IBig| (!is_equation(bound), *factor < IBig::ZERO);
            let slack = |bound: &LinearSum, scale: &IBig| bound.at(&self.values) * scale.unsigned_abs();
            (rank(one, own), slack(one, theirs), own.unsigned_abs()).cmp(&(
                rank(other, theirs),
                slack(other, own),
                theirs.unsigned_abs(),
            ))
        });
        let (own, one) = (LinearSum::from(unknown), IBig::ONE);
        let (bound, factor) = tightest.unwrap_or((&own, &one));
        let slack = bound.at(&self.values).rem_euclid(stride * factor.unsigned_abs());
        self.solve(unknown, &bound.clone().plus(-IBig::from(slack)));
    }

    /// Removes the unknown by a sum that is 0.
    fn solve(&mut self, unknown: Unknown, equation: &LinearSum) {
        let Some(factor) = equation.factor_of(unknown) else { return };
        let (scale, sign) = (factor.clone().abs(), factor.signum());
        let without = |sum: &LinearSum| {
            Some(sum.times(&scale).plus_multiple(&-(sum.factor_of(unknown)? * &sign), equation))
        };
        for bound in &mut self.bounds {
            *bound = without(bound).map_or_else(|| bound.clone(), LinearSum::tightened);
        }
        for Multiple { sum, by } in self.multiples.iter_mut().chain(&mut self.choices) {
            if let Some(solved) = without(sum) {
                (*sum, *by) = (solved, &*by * &scale);
            }
        }
        if !scale.is_one() {
            self.multiples.push(Multiple { sum: equation.clone().without(unknown), by: scale });
        }
    }

    fn into_case(self) -> (Vec<Proposition>, Vec<LinearSum>) {
        let store = &mut self.game.store;
        let bounds: BTreeSet<LinearSum> = self.bounds.into_iter().collect();
        let mut tests: Vec<Proposition> = bounds.into_iter().map(Proposition::natural).collect();
        for Multiple { sum, by } in self.multiples.into_iter().map(Multiple::in_lowest_terms) {
            // With small factors and no constant, the cases share their remainders.
            let reduced = sum.terms().iter().fold(LinearSum::default(), |reduced, (unknown, factor)| {
                reduced.plus_multiple(&factor.rem_euclid(&by).into(), &(*unknown).into())
            });
            let residue = LinearSum::number((-&sum.constant).rem_euclid(&by));
            tests.push(Proposition::equal(&store.remainder(&reduced, &LinearSum::number(by)), &residue));
        }
        tests.retain(|test| *test != Proposition::TRUE);
        let choices = self.choices.into_iter().map(Multiple::in_lowest_terms);
        let divided = |Multiple { sum, by }| {
            if by == IBig::ONE { sum } else { store.quotient(&sum, &LinearSum::number(by)) }
        };
        (tests, choices.map(divided).collect())
    }
}

impl Multiple {
    fn in_lowest_terms(self) -> Self {
        let numbers = self.sum.terms().iter().map(|term| &term.1).chain([&self.sum.constant]);
        let common = numbers.fold(self.by.clone(), |common, number| common.gcd(number).into());
        Self { sum: self.sum.each_divided(&common), by: self.by / common }
    }
}
