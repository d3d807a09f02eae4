//! Expressions as sums, and tests as propositions, with a note of wherever they may fail.

use std::collections::BTreeMap;

use dashu_base::BitTest;
use dashu_int::IBig;

use super::terms::TermStore;
use crate::arithmetic::{LinearSum, Proposition};
use crate::form::{members, without_generator};
use crate::objection::{Checked, Objection, Translated};
use crate::rules::exact::arithmetic;
use crate::rules::expr::List;
use crate::rules::operator::{Binary, Unary};
use crate::rules::{Expr, general};

pub(super) const NOT_LINEAR: Objection = Objection::NotLinear(Translated::Rule);

pub struct TermReader<'a> {
    store: &'a mut TermStore,
    parameters: &'a [LinearSum],
    heaps: &'a [LinearSum],
    memory: &'a [LinearSum],
    pub vars: BTreeMap<usize, LinearSum>,
    /// What holds wherever the current expression is evaluated.
    pub assumed: Vec<Proposition>,
    /// Where none of these holds, all that has been read has a value, and it is the one that was given.
    pub failures: Vec<Proposition>,
}

impl<'a> TermReader<'a> {
    pub fn new(store: &'a mut TermStore, [parameters, heaps, memory]: [&'a [LinearSum]; 3]) -> Self {
        Self { store, parameters, heaps, memory, vars: BTreeMap::new(), assumed: vec![], failures: vec![] }
    }

    pub fn fails_where(&mut self, fault: Proposition) {
        if fault != Proposition::FALSE {
            self.failures.push(Proposition::all(self.assumed.iter().cloned().chain([fault])));
        }
    }

    fn assuming<T>(&mut self, test: Proposition, work: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        self.assumed.push(test);
        let done = work(self);
        self.assumed.pop();
        done
    }

    pub fn value(&mut self, expression: &Expr) -> Checked<LinearSum> {
        self.store.steps.charge(1 + self.assumed.len())?;
        let named = |value: Option<&LinearSum>| value.cloned().ok_or(NOT_LINEAR);
        match expression {
            Expr::Const(value) => Ok(LinearSum::number(*value)),
            Expr::HeapCount => Ok(LinearSum::number(self.heaps.len())),
            Expr::Var(var) => named(self.vars.get(var)),
            Expr::Memory(slot) => named(self.memory.get(*slot)),
            _ if let Some(index) = general::index_of(expression) => named(self.parameters.get(index)),
            Expr::Heap(number) => self.element(self.heaps.into(), number),
            Expr::Element(pair) => self.members(&pair.0).and_then(|members| self.element(members, &pair.1)),
            Expr::Choice(three) => {
                let (test, then, otherwise) = self.branches(three, Self::value)?;
                Ok(self.store.choice(test, then, otherwise))
            }
            test if test.is_test() => {
                let test = self.truth(test)?;
                Ok(self.store.choice(test, LinearSum::number(1), LinearSum::default()))
            }
            Expr::Unary(Unary::Abs, inner) => {
                self.value(inner).map(|own| self.store.largest(vec![-&own, own]))
            }
            Expr::Binary(operator @ (Binary::Min | Binary::Max), _) => {
                let sign = if *operator == Binary::Max { IBig::ONE } else { IBig::NEG_ONE };
                let members = expression.operands_of(*operator).into_iter();
                let members = members.map(|member| Ok(self.value(member)?.times(&sign)));
                members.collect::<Checked<_>>().map(|members| self.store.largest(members).times(&sign))
            }
            Expr::Binary(operator, pair) => {
                let (left, right) = (self.value(&pair[0])?, self.value(&pair[1])?);
                self.binary(*operator, left, &right)
            }
            Expr::Fold(fold) => self.value(&without_generator(fold, self.heaps.len()).ok_or(NOT_LINEAR)?),
            _ => Err(NOT_LINEAR),
        }
    }

    fn branches<T>(
        &mut self,
        [test, then, otherwise]: &[Expr; 3],
        read: fn(&mut Self, &Expr) -> Checked<T>,
    ) -> Checked<(Proposition, T, T)> {
        let test = self.truth(test)?;
        let then = self.assuming(test.clone(), |reader| read(reader, then))?;
        Ok((test.clone(), then, self.assuming(!test, |reader| read(reader, otherwise))?))
    }

    fn binary(&mut self, operator: Binary, left: LinearSum, right: &LinearSum) -> Checked<LinearSum> {
        self.store.steps.charge(left.terms().len() * right.terms().len() + left.constant.bit_len() / 8)?;
        if let (Some(left), Some(right)) = (left.as_number(), right.as_number())
            && let Ok(value) = arithmetic::binary(operator, left, right)
        {
            return Ok(LinearSum::number(value));
        }
        if matches!(operator, Binary::Divide | Binary::Modulo) {
            self.fails_where(!Proposition::positive(right));
        }
        match operator {
            Binary::Add => Ok(left + right),
            Binary::Subtract => Ok(left - right),
            Binary::Multiply => Ok(self.store.product(&left, right)),
            Binary::Divide => Ok(self.store.quotient(&left, right)),
            Binary::Modulo => Ok(self.store.remainder(&left, right)),
            _ => Err(NOT_LINEAR),
        }
    }

    fn members(&mut self, list: &List) -> Checked<Vec<LinearSum>> {
        members(list, self.heaps.len()).ok_or(NOT_LINEAR)?.iter().map(|member| self.value(member)).collect()
    }

    fn element(&mut self, members: Vec<LinearSum>, number: &Expr) -> Checked<LinearSum> {
        let (number, last) = (self.value(number)?, LinearSum::number(members.len()));
        self.fails_where(!Proposition::between(&LinearSum::number(1), &number, &last));
        let numbered = members.into_iter().enumerate().rev();
        Ok(numbered.fold(LinearSum::default(), |later, (index, member)| {
            self.store.choice(Proposition::equal(&number, &LinearSum::number(index + 1)), member, later)
        }))
    }

    pub fn truth(&mut self, test: &Expr) -> Checked<Proposition> {
        self.store.steps.charge(1 + self.assumed.len())?;
        Ok(match test {
            Expr::Unary(Unary::Not, inner) => !self.truth(inner)?,
            Expr::Binary(Binary::And, pair) => {
                let first = self.truth(&pair[0])?;
                first.clone().and(self.assuming(first, |reader| reader.truth(&pair[1]))?)
            }
            Expr::Binary(Binary::Or, pair) => {
                let first = self.truth(&pair[0])?;
                first.clone().or(self.assuming(!first, |reader| reader.truth(&pair[1]))?)
            }
            Expr::Binary(operator, pair) if operator.is_test() => {
                Proposition::compared(*operator, &self.value(&pair[0])?, &self.value(&pair[1])?)
                    .ok_or(NOT_LINEAR)?
            }
            Expr::Contains(pair) => {
                self.value(&pair.1).and_then(|member| self.membership(&member, &pair.0))?
            }
            Expr::Fold(fold) => self.truth(&without_generator(fold, self.heaps.len()).ok_or(NOT_LINEAR)?)?,
            number => !Proposition::zero(&self.value(number)?),
        })
    }

    pub fn membership(&mut self, member: &LinearSum, list: &List) -> Checked<Proposition> {
        Ok(match list {
            List::Range(low, high) => Proposition::between(&self.value(low)?, member, &self.value(high)?),
            List::From(low) => Proposition::at_most(&self.value(low)?, member),
            _ => Proposition::any(self.members(list)?.iter().map(|item| Proposition::equal(member, item))),
        })
    }
}
