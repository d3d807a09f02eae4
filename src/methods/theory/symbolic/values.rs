//! Expressions as sums, and tests as propositions.

use dashu_base::BitTest;
use dashu_int::IBig;

use super::{SymbolicPosition, VarValues};
use crate::methods::theory::arithmetic::{LinearSum, Proposition};
use crate::rules::Expr;
use crate::rules::exact::arithmetic;
use crate::rules::expr::List;
use crate::rules::operator::{Binary, Unary};

/// A list of at most so many members may be taken one member at a time.
pub const FEW_MEMBERS: usize = 16;

impl SymbolicPosition<'_> {
    /// Where the expression fails, as by dividing by 0, this is some number of no meaning.
    pub(super) fn value(&mut self, expression: &Expr, vars: &VarValues) -> Option<LinearSum> {
        self.steps.spend(1)?;
        match expression {
            Expr::Const(value) => Some(LinearSum::number(*value)),
            Expr::Var(var) => vars.get(var).cloned(),
            Expr::HeapCount => Some(self.heap_count.clone()),
            Expr::Heap(number) => self.value(number, vars).map(|number| self.heap(&number)),
            Expr::Memory(slot) | Expr::PartMemory(slot, _) => self.memory.get(*slot).cloned(),
            Expr::Fold(fold) => self.fold(fold, vars),
            test if test.is_test() => self.truth(test, vars).and_then(|test| self.as_value(test)),
            Expr::Unary(operator, operand) => {
                self.value(operand, vars).and_then(|operand| self.unary(*operator, &operand))
            }
            Expr::Binary(operator, pair) => {
                let (left, right) = (self.value(&pair[0], vars)?, self.value(&pair[1], vars)?);
                self.binary(*operator, left, &right)
            }
            Expr::Choice(three) => {
                let test = self.truth(&three[0], vars)?;
                let (then, otherwise) = (self.value(&three[1], vars)?, self.value(&three[2], vars)?);
                self.choice(test, &then, &otherwise)
            }
            Expr::Element(pair) => {
                let number = usize::try_from(self.value(&pair.1, vars)?.as_number()?).ok()?;
                self.few_members(&pair.0, vars)?.get(number.checked_sub(1)?).cloned()
            }
            Expr::Contains(_) => None,
        }
    }

    pub(super) fn truth(&mut self, test: &Expr, vars: &VarValues) -> Option<Proposition> {
        Some(match test {
            Expr::Unary(Unary::Not, inner) => !self.truth(inner, vars)?,
            Expr::Binary(Binary::And, pair) => self.truth(&pair[0], vars)?.and(self.truth(&pair[1], vars)?),
            Expr::Binary(Binary::Or, pair) => self.truth(&pair[0], vars)?.or(self.truth(&pair[1], vars)?),
            Expr::Binary(operator, pair) if operator.is_test() => {
                Proposition::compared(*operator, &self.value(&pair[0], vars)?, &self.value(&pair[1], vars)?)?
            }
            Expr::Contains(pair) => {
                let member = self.value(&pair.1, vars)?;
                self.membership(&member, &pair.0, vars)?
            }
            number => !Proposition::zero(&self.value(number, vars)?),
        })
    }

    /// 1 where the proposition holds, and otherwise 0.
    pub(super) fn as_value(&mut self, test: Proposition) -> Option<LinearSum> {
        self.choice(test, &LinearSum::number(1), &LinearSum::default())
    }

    fn unary(&mut self, operator: Unary, operand: &LinearSum) -> Option<LinearSum> {
        match operator {
            Unary::Abs => self.choice(Proposition::natural(operand.clone()), operand, &-operand),
            _ => arithmetic::unary(operator, operand.as_number()?).ok().map(LinearSum::number),
        }
    }

    pub(super) fn binary(
        &mut self,
        operator: Binary,
        left: LinearSum,
        right: &LinearSum,
    ) -> Option<LinearSum> {
        let power_of_two = || self.constant(Binary::ShiftLeft, &IBig::ONE, right.as_number()?);
        match operator {
            Binary::Add => Some(left + right),
            Binary::Subtract => Some(left - right),
            Binary::Min => self.choice(Proposition::at_most(&left, right), &left, right),
            Binary::Max => self.choice(Proposition::at_most(right, &left), &left, right),
            Binary::Divide => self.quotient(&left, right),
            Binary::Modulo => {
                let quotient = self.quotient(&left, right)?;
                Some(left - &self.product(&quotient, right)?)
            }
            _ if let (Some(left), Some(right)) = (left.as_number(), right.as_number()) => {
                self.constant(operator, left, right)
            }
            Binary::Multiply => self.product(&left, right),
            Binary::ShiftLeft => power_of_two().and_then(|factor| self.product(&left, &factor)),
            Binary::ShiftRight => power_of_two().and_then(|divisor| self.quotient(&left, &divisor)),
            Binary::BitAnd if let Some(modulus) = modulus_of_mask(right) => {
                self.binary(Binary::Modulo, left, &modulus)
            }
            _ => None,
        }
    }

    fn constant(&self, operator: Binary, left: &IBig, right: &IBig) -> Option<LinearSum> {
        let value = arithmetic::binary(operator, left, right).ok()?;
        self.steps.spend(value.bit_len() / 8)?;
        Some(LinearSum::number(value))
    }

    pub(super) fn membership(
        &mut self,
        member: &LinearSum,
        list: &List,
        vars: &VarValues,
    ) -> Option<Proposition> {
        Some(match list {
            List::Range(low, high) => {
                Proposition::between(&self.value(low, vars)?, member, &self.value(high, vars)?)
            }
            List::From(low) => Proposition::at_most(&self.value(low, vars)?, member),
            List::Endless(list) => Proposition::constant(list.contains(member.as_number()?.try_into().ok()?)),
            List::Constants(values) => {
                self.steps.spend(values.len() / 4)?;
                among_constants(member, values)
            }
            _ => Proposition::any(
                self.few_members(list, vars)?.iter().map(|item| Proposition::equal(member, item)),
            ),
        })
    }

    /// `None` unless the list is short at every position.
    pub(super) fn few_members(&mut self, list: &List, vars: &VarValues) -> Option<Vec<LinearSum>> {
        self.members_up_to(FEW_MEMBERS, list, vars)
    }

    pub(super) fn members_up_to(
        &mut self,
        most: usize,
        list: &List,
        vars: &VarValues,
    ) -> Option<Vec<LinearSum>> {
        match list {
            List::Heaps => {
                let numbers = self.members_up_to(most, &List::heap_numbers(), vars)?;
                Some(numbers.iter().map(|number| self.heap(number)).collect())
            }
            List::Range(low, high) => {
                let low = self.value(low, vars)?;
                let span = i64::try_from((self.value(high, vars)? - &low).as_number()?).ok()?;
                (span < most as i64).then(|| (0..=span).map(|offset| low.clone().plus(offset)).collect())
            }
            _ => list.members(most)?.iter().map(|member| self.value(member, vars)).collect(),
        }
    }
}

/// `n & 7` is `n % 8`.
fn modulus_of_mask(mask: &LinearSum) -> Option<LinearSum> {
    let modulus = u64::try_from(mask.as_number()? + 1).ok()?;
    modulus.is_power_of_two().then(|| LinearSum::number(modulus))
}

/// Each run of consecutive values is one case.
fn among_constants(member: &LinearSum, values: &[i64]) -> Proposition {
    let mut values = values.to_vec();
    values.sort_unstable();
    let runs = values.chunk_by(|value, next| value.abs_diff(*next) <= 1);
    Proposition::any(runs.map(|run| {
        Proposition::between(&LinearSum::number(run[0]), member, &LinearSum::number(run[run.len() - 1]))
    }))
}
