//! Where an expression is true.

use super::{Cases, DERIVED, Translator, exactly};
use crate::automata::{Affine, Dfa, NumberSystem};
use crate::objection::{Checked, Construct};
use crate::rules::Expr;
use crate::rules::expr::List;
use crate::rules::operator::{Binary, Unary};

impl Translator<'_> {
    pub fn truth(&mut self, expression: &Expr) -> Checked<Dfa> {
        self.charge(expression)?;
        match expression {
            Expr::Unary(Unary::Not, inner) => {
                let inner = self.truth(inner)?;
                Ok(self.algebra.not(&inner)?)
            }
            Expr::Binary(Binary::And, pair) => {
                let first = self.truth(&pair[0])?;
                let second = self.assuming(first.clone(), |translator| translator.truth(&pair[1]))?;
                Ok(self.algebra.and(&first, &second)?)
            }
            Expr::Binary(Binary::Or, pair) => {
                let first = self.truth(&pair[0])?;
                let fails = self.algebra.not(&first)?;
                let second = self.assuming(fails, |translator| translator.truth(&pair[1]))?;
                Ok(self.algebra.or(&first, &second)?)
            }
            Expr::Binary(comparison, pair) if comparison.is_test() => {
                let (left, right) = (self.compared(&pair[0], &pair[1])?, self.compared(&pair[1], &pair[0])?);
                self.compare(*comparison, &left, &right)
            }
            Expr::Contains(pair) => self.membership(&pair.0, &pair.1),
            Expr::Fold(fold) if fold.operator.is_test() => self.quantified(fold),
            number => {
                let number = self.compared(number, &Expr::Const(0))?;
                self.compare(Binary::NotEqual, &number, &exactly(Affine::default()))
            }
        }
    }

    /// A value that compares with `other` as `own` does. A count of bits need only be kept up to a constant.
    fn compared(&mut self, own: &Expr, other: &Expr) -> Checked<Cases> {
        match (own, other.constant()) {
            (Expr::Unary(Unary::Popcount, inner), Some(bound @ 0..64))
                if self.algebra.numeration() == NumberSystem::BINARY =>
            {
                self.tallied_bits(inner, bound as usize + 2, |ones| ones.min(bound as usize + 1))
            }
            (_, Some(bound @ 0..64)) if let Some(sum) = self.as_digit_sum(own) => {
                self.tallied_digits(sum, bound as usize + 2, |sum| sum.min(bound as usize + 1))
            }
            _ => self.value(own),
        }
    }

    pub fn compare(&mut self, comparison: Binary, left: &Cases, right: &Cases) -> Checked<Dfa> {
        let mut holds = Dfa::constant(false);
        for (left, right) in left.iter().flat_map(|left| right.iter().map(move |right| (left, right))) {
            let when = self.algebra.and(&left.when, &right.when)?;
            if when.is_empty() {
                continue;
            }
            let (left, right) = (&left.value, &right.value);
            let test = match comparison {
                Binary::Less => self.algebra.less(left, right),
                Binary::AtMost => self.algebra.at_most(left, right),
                Binary::Greater => self.algebra.less(right, left),
                Binary::AtLeast => self.algebra.at_most(right, left),
                _ => self.algebra.equal(left, right),
            }?;
            let both = if comparison == Binary::NotEqual {
                self.algebra.without(&when, &test)
            } else {
                self.algebra.and(&when, &test)
            }?;
            let both = self.algebra.exists(&both, |track| track >= DERIVED)?;
            holds = self.algebra.or(&holds, &both)?;
        }
        Ok(holds)
    }

    fn membership(&mut self, list: &List, member: &Expr) -> Checked<Dfa> {
        let (member, track) = (self.value(member)?, self.fresh(super::BOUND));
        match self.as_set(list, track)? {
            Some((set, value)) => {
                let is_it = self.compare(Binary::Equal, &member, &exactly(value))?;
                let is_member = self.algebra.and(&is_it, &set)?;
                Ok(self.algebra.exists(&is_member, |other| other == track)?)
            }
            None => {
                let List::Endless(list) = list else {
                    return Err(Construct::OpenList.into());
                };
                let otherwise = Construct::EndlessList(*list);
                let is_member =
                    self.on_constants(&member, &exactly(Affine::default()), otherwise, |value, _| {
                        Ok(list.contains(value).into())
                    })?;
                self.compare(Binary::Equal, &is_member, &exactly(Affine::constant(1)))
            }
        }
    }
}
