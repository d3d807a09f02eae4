//! Expressions of the rule language as Walnut's formulas, whose variables are natural numbers.
//!
//! The checker has already shown that they have a value wherever they are evaluated.

use std::collections::BTreeMap;

use nimlab_check::{members, without_generator};

use super::sums::NamedSum;
use crate::automata::NumberSystem;
use crate::proof::BeattyTerm;
use crate::rules::Expr;
use crate::rules::expr::{Binding, Fold, List};
use crate::rules::operator::{Binary, Unary};

const TRUE: &str = "0=0";
const FALSE: &str = "0=1";
const MOST_WAYS: usize = 512;
/// Of all the comparisons in one file.
const MOST_COMPARISONS: usize = 20_000;

/// The value, where some choice of the `hidden` variables passes all the tests.
#[derive(Clone)]
pub struct PhrasedCase {
    pub hidden: Vec<String>,
    pub tests: Vec<String>,
    pub value: NamedSum,
}

/// The cases of one expression.
pub type Phrasings = Vec<PhrasedCase>;

pub fn only(value: NamedSum) -> Phrasings {
    vec![PhrasedCase { hidden: Vec::new(), tests: Vec::new(), value }]
}

fn joined(parts: impl IntoIterator<Item = String>, sign: &str, neutral: &str, decisive: &str) -> String {
    let mut parts: Vec<String> = parts.into_iter().filter(|part| part != neutral).collect();
    match parts.len() {
        _ if parts.iter().any(|part| part == decisive) => decisive.into(),
        0 => neutral.into(),
        1 => parts.remove(0),
        _ => format!("({})", parts.join(sign)),
    }
}

pub fn all_of(parts: impl IntoIterator<Item = String>) -> String {
    joined(parts, " & ", TRUE, FALSE)
}

pub fn any_of(parts: impl IntoIterator<Item = String>) -> String {
    joined(parts, " | ", FALSE, TRUE)
}

fn mentions(formula: &str, name: &str) -> bool {
    formula.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_').any(|word| word == name)
}

/// The same formula, with each of these variables free in it.
pub fn mentioning(names: &[String], formula: &str) -> String {
    let absent = names.iter().filter(|name| !mentions(formula, name)).map(|name| format!(" & {name}={name}"));
    format!("({formula})") + &absent.collect::<String>()
}

/// Walnut refuses to bind a variable that is not there.
fn quantified(quantifier: char, names: &[String], formula: &str) -> String {
    let names: Vec<&str> = names.iter().map(String::as_str).filter(|name| mentions(formula, name)).collect();
    if names.is_empty() { formula.into() } else { format!("({quantifier} {} {formula})", names.join(",")) }
}

pub fn for_some(names: &[String], formula: &str) -> String {
    quantified('E', names, formula)
}

pub fn for_all(names: &[String], formula: &str) -> String {
    quantified('A', names, formula)
}

impl PhrasedCase {
    pub fn such_that(&self, test: String) -> String {
        for_some(&self.hidden, &all_of(self.tests.iter().cloned().chain([test])))
    }

    pub fn giving(&self, test: String, value: NamedSum) -> Self {
        Self { hidden: self.hidden.clone(), tests: self.tests.iter().cloned().chain([test]).collect(), value }
    }

    /// Where both hold, with the value of the first.
    pub fn beside(&self, other: &Self) -> Self {
        Self {
            hidden: [&self.hidden[..], &other.hidden].concat(),
            tests: [&self.tests[..], &other.tests].concat(),
            value: self.value.clone(),
        }
    }
}

pub struct Phraser {
    pub(super) system: NumberSystem,
    /// What the names of all definitions start with.
    pub(super) name: String,
    heaps: usize,
    /// The heaps, and then the memories.
    pub slots: Vec<Phrasings>,
    pub vars: BTreeMap<usize, Phrasings>,
    /// The `reg` commands that are not yet written.
    pub patterns: Vec<String>,
    pub(super) known_patterns: Vec<String>,
    hidden: usize,
    comparisons: usize,
}

impl Phraser {
    pub fn new(system: NumberSystem, name: &str, heaps: usize) -> Self {
        Self {
            system,
            name: name.into(),
            heaps,
            slots: Vec::new(),
            vars: BTreeMap::new(),
            patterns: Vec::new(),
            known_patterns: Vec::new(),
            hidden: 0,
            comparisons: 0,
        }
    }

    /// Adds a hidden variable to a case.
    pub(super) fn hide(&mut self, case: &mut PhrasedCase) -> String {
        self.hidden += 1;
        case.hidden.push(format!("k_{}", self.hidden));
        format!("k_{}", self.hidden)
    }

    pub fn truth(&mut self, expression: &Expr) -> Option<String> {
        Some(match expression {
            Expr::Unary(Unary::Not, inner) => format!("~({})", self.truth(inner)?),
            Expr::Binary(Binary::And, pair) => all_of([self.truth(&pair[0])?, self.truth(&pair[1])?]),
            Expr::Binary(Binary::Or, pair) => any_of([self.truth(&pair[0])?, self.truth(&pair[1])?]),
            Expr::Binary(comparison, pair) if comparison.is_test() => {
                let (left, right) = (self.compared(&pair[0], &pair[1])?, self.compared(&pair[1], &pair[0])?);
                self.compare(*comparison, &left, &right)?
            }
            Expr::Contains(pair) => {
                let (member, members) = (self.value(&pair.1)?, self.members(&pair.0)?);
                self.compare(Binary::Equal, &member, &members)?
            }
            Expr::Fold(fold) if fold.operator == Binary::Or => self.some(fold, &fold.bindings, &fold.body)?,
            Expr::Fold(fold) if fold.operator == Binary::And => {
                format!(
                    "~({})",
                    self.some(fold, &fold.bindings, &Expr::unary(Unary::Not, fold.body.clone()))?
                )
            }
            number => {
                let number = self.value(number)?;
                self.compare(Binary::NotEqual, &number, &only(NamedSum::constant(0)))?
            }
        })
    }

    /// A value that compares with `other` as `own` does.
    fn compared(&mut self, own: &Expr, other: &Expr) -> Option<Phrasings> {
        match (own, other.constant()) {
            (Expr::Unary(Unary::Popcount, inner), Some(bound @ 0..64)) => {
                self.ones(inner, bound as usize + 2, false)
            }
            _ => self.value(own),
        }
    }

    /// That some choice of these bindings meets the generator's condition, and the test.
    fn some(&mut self, fold: &Fold, bindings: &[Binding], test: &Expr) -> Option<String> {
        let [Binding { var, list }, later @ ..] = bindings else {
            return Some(all_of([self.truth(&fold.condition)?, self.truth(test)?]));
        };
        let (outer, mut ways) = (self.vars.clone(), Vec::new());
        for member in self.members(list)? {
            self.vars.insert(*var, only(member.value.clone()));
            ways.push(member.such_that(self.some(fold, later, test)?));
        }
        self.vars = outer;
        Some(any_of(ways))
    }

    /// Cases that between them take the value of each member.
    pub fn members(&mut self, list: &List) -> Option<Phrasings> {
        if let Some(members) = members(list, self.heaps) {
            return Some(
                members.iter().map(|member| self.value(member)).collect::<Option<Vec<_>>>()?.concat(),
            );
        }
        let (low, high) = match list {
            List::Range(low, high) => (low, Some(high)),
            List::From(low) => (low, None),
            List::Constants(values) => {
                return Some(values.iter().flat_map(|&own| only(NamedSum::constant(own))).collect());
            }
            _ => return self.fibonacci_numbers(list),
        };
        let mut cases = self.value(low)?;
        for case in &mut cases {
            let own = NamedSum::of(&self.hide(case));
            if case.value.may_be_negative() {
                case.value = own.plus(1, &case.value)?;
            } else {
                *case = case.giving(case.value.compared(Binary::AtMost, &own)?, own);
            }
            if let Some(high) = high {
                let high = self.value(high)?;
                case.tests.push(self.compare(Binary::AtMost, &only(case.value.clone()), &high)?);
            }
        }
        Some(cases)
    }

    pub fn compare(&mut self, comparison: Binary, left: &Phrasings, right: &Phrasings) -> Option<String> {
        self.comparisons =
            Some(self.comparisons + left.len() * right.len()).filter(|&all| all < MOST_COMPARISONS)?;
        let pairs = left.iter().flat_map(|left| right.iter().map(move |right| (left, right)));
        let ways = pairs.map(|(left, right)| {
            Some(left.beside(right).such_that(left.value.compared(comparison, &right.value)?))
        });
        Some(any_of(ways.collect::<Option<Vec<_>>>()?))
    }

    pub fn value(&mut self, expression: &Expr) -> Option<Phrasings> {
        let constant = |value| only(NamedSum::constant(value));
        match expression {
            Expr::Const(value) => Some(constant(*value)),
            Expr::HeapCount => Some(constant(self.heaps as i64)),
            Expr::Var(var) => self.vars.get(var).cloned(),
            Expr::Memory(slot) => self.slots.get(self.heaps + slot).cloned(),
            Expr::Heap(number) => self.element(self.slots[..self.heaps].into(), number),
            Expr::Element(pair) => {
                let members = members(&pair.0, self.heaps)?;
                let members = members.iter().map(|member| self.value(member)).collect::<Option<_>>()?;
                self.element(members, &pair.1)
            }
            Expr::Choice(three) => {
                let ways = [self.value(&three[1])?, self.value(&three[2])?];
                self.choice(&three[0], ways)
            }
            test if test.is_test() => self.choice(test, [constant(1), constant(0)]),
            Expr::Unary(Unary::Abs, inner) => {
                let (mut cases, zero) = (Vec::new(), NamedSum::constant(0));
                for case in self.value(inner)? {
                    let own = &case.value;
                    cases.push(case.giving(zero.compared(Binary::AtMost, own)?, own.clone()));
                    cases.push(case.giving(own.compared(Binary::Less, &zero)?, zero.clone().plus(-1, own)?));
                }
                self.as_natural(&cases)
            }
            Expr::Binary(Binary::Modulo, pair) if let Expr::Unary(Unary::Popcount, inner) = &pair[0] => self
                .ones(inner, pair[1].constant().filter(|modulus| (1..64).contains(modulus))? as usize, true),
            Expr::Binary(operator, pair) => {
                let (left, right) = (self.value(&pair[0])?, self.value(&pair[1])?);
                self.operate(*operator, &left, &right)
            }
            Expr::Fold(fold) => self.value(&without_generator(fold, self.heaps)?),
            other => self.beatty(&BeattyTerm::of(other)?),
        }
    }

    /// A value that is never negative, as one new variable. Walnut is slow with many cases, or many variables.
    pub(super) fn as_natural(&mut self, value: &Phrasings) -> Option<Phrasings> {
        let mut case = only(NamedSum::constant(0)).remove(0);
        let own = NamedSum::of(&self.hide(&mut case));
        tidied(vec![case.giving(self.compare(Binary::Equal, &only(own.clone()), value)?, own)])
    }

    fn choice(&mut self, test: &Expr, [then, otherwise]: [Phrasings; 2]) -> Option<Phrasings> {
        let holds = self.truth(test)?;
        let then = then.iter().map(|case| case.giving(holds.clone(), case.value.clone()));
        tidied(
            then.chain(otherwise.iter().map(|case| case.giving(format!("~({holds})"), case.value.clone())))
                .collect(),
        )
    }

    fn element(&mut self, members: Vec<Phrasings>, number: &Expr) -> Option<Phrasings> {
        let (number, mut cases) = (self.value(number)?, Vec::new());
        for (own, member) in (1..).zip(members) {
            let is_picked = self.compare(Binary::Equal, &number, &only(NamedSum::constant(own)))?;
            cases.extend(member.iter().map(|case| case.giving(is_picked.clone(), case.value.clone())));
        }
        tidied(cases)
    }

    pub fn operate(&mut self, operator: Binary, left: &Phrasings, right: &Phrasings) -> Option<Phrasings> {
        let mut cases = Vec::new();
        for (left, right) in left.iter().flat_map(|left| right.iter().map(move |right| (left, right))) {
            cases.extend(self.operate_in(left.beside(right), operator, &right.value)?);
        }
        let is_plain = |case: &PhrasedCase| case.hidden.len() < 2 || case.value.as_constant().is_some();
        if cases.iter().all(is_plain) || cases.iter().any(|case| case.value.may_be_negative()) {
            return tidied(cases);
        }
        self.as_natural(&cases)
    }

    fn operate_in(&mut self, case: PhrasedCase, operator: Binary, right: &NamedSum) -> Option<Phrasings> {
        use Binary::*;
        let (left, zero) = (case.value.clone(), NamedSum::constant(0));
        let value = match (operator, left.as_constant(), right.as_constant()) {
            // A case that fails is one that never holds.
            (_, Some(left), Some(right)) => match operator.apply(left, right) {
                Ok(value) => NamedSum::constant(value),
                Err(_) => return Some(Vec::new()),
            },
            (Divide, _, Some(1)) => left,
            (Add, ..) => left.plus(1, right)?,
            (Subtract, ..) => left.plus(-1, right)?,
            (Multiply, Some(factor), _) => zero.plus(factor, right)?,
            (Multiply, _, Some(factor)) => zero.plus(factor, &left)?,
            (ShiftLeft, _, Some(shift @ 0..63)) => zero.plus(1 << shift, &left)?,
            (ShiftRight, _, Some(shift @ 0..63)) => return self.divided(case, 1 << shift, false),
            (Divide | Modulo, _, Some(divisor @ 1..)) => {
                return self.divided(case, divisor, operator == Modulo);
            }
            (BitAnd | BitOr | Xor, ..) => return self.bitwise(case, operator, right),
            (Min | Max, ..) => {
                let (first, second) = if operator == Min { (&left, right) } else { (right, &left) };
                return Some(vec![
                    case.giving(left.compared(AtMost, right)?, first.clone()),
                    case.giving(right.compared(Less, &left)?, second.clone()),
                ]);
            }
            _ => return None,
        };
        Some(vec![PhrasedCase { value, ..case }])
    }

    fn divided(&mut self, mut case: PhrasedCase, divisor: i64, gives_remainder: bool) -> Option<Phrasings> {
        let [natural, remainder] = [(); 2].map(|()| NamedSum::of(&self.hide(&mut case)));
        case.tests.push(remainder.compared(Binary::Less, &NamedSum::constant(divisor))?);
        let quotients = [natural.complement().filter(|_| case.value.may_be_negative()), Some(natural)];
        let with = |quotient: NamedSum| {
            let adds_up = case.value.compared(Binary::Equal, &remainder.clone().plus(divisor, &quotient)?)?;
            Some(case.giving(adds_up, if gives_remainder { remainder.clone() } else { quotient }))
        };
        quotients.into_iter().flatten().map(with).collect()
    }
}

/// Without the cases that never hold. `None` if too many are left.
fn tidied(mut cases: Phrasings) -> Option<Phrasings> {
    const LONGEST: usize = 1 << 20;
    cases.retain(|case| case.tests.iter().all(|test| test != FALSE));
    let length: usize = cases.iter().flat_map(|case| &case.tests).map(String::len).sum();
    (cases.len() <= MOST_WAYS && length <= LONGEST).then_some(cases)
}
