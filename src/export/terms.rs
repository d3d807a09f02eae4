//! Numbers and tests as code.
//!
//! C++ needs to know how large each value can be: it is worked out in 128 bits if it may pass 64 on heaps up to 10^18,
//! and `/` and `%` are written plainly only where neither side can be negative.

use super::names::literal;
use super::scribe::Scribe;
use crate::rules::expr::List;
use crate::rules::operator::{Binary, Unary};
use crate::rules::{Expr, open};
use crate::structure::interval::Interval;

/// How loosely a term binds. Brackets are added wherever a compiler would suggest them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Looseness {
    Atom,
    Prefix,
    Product,
    Sum,
    Bits,
    Comparison,
    And,
    Or,
    Choice,
}

/// A type of C++.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum IntegerType {
    /// That of a small literal.
    Short,
    Int,
    Wide,
}

#[derive(Clone)]
pub struct CodeTerm {
    pub text: String,
    pub looseness: Looseness,
    pub range: Interval,
    /// Of its absolute value. An interval gives up before 128 of them.
    pub bits: u32,
    pub kind: IntegerType,
}

const MOST_BITS: u32 = 126;

fn bits_of(range: Interval) -> u32 {
    i128::BITS - range.size().leading_zeros()
}

impl IntegerType {
    fn holding(bits: u32) -> Self {
        [Self::Short, Self::Int, Self::Wide][usize::from(bits > 31) + usize::from(bits > 63)]
    }

    fn name(self) -> &'static str {
        if self == Self::Wide { "Wide" } else { "Int" }
    }
}

impl CodeTerm {
    /// A name or a call whose type is `Int`.
    pub fn atom(text: String, range: Interval) -> Self {
        let range = Interval::new(range.low.max(-i128::from(i64::MAX)), range.high.min(i64::MAX.into()));
        Self { text, looseness: Looseness::Atom, range, bits: bits_of(range), kind: IntegerType::Int }
    }

    pub fn heap(text: String) -> Self {
        Self::atom(text, Interval::new(0, open::LARGEST.into()))
    }

    pub fn memory(text: String) -> Self {
        Self::atom(text, Interval::new(-4 * i128::from(open::LARGEST), 4 * i128::from(open::LARGEST)))
    }

    pub fn test(text: String, looseness: Looseness) -> Self {
        Self { looseness, ..Self::atom(text, Interval::new(0, 1)) }
    }

    fn constant(value: i64) -> Self {
        let term = Self::atom(literal(value), Interval::exactly(value));
        let looseness = if value < 0 { Looseness::Prefix } else { Looseness::Atom };
        Self { looseness, kind: IntegerType::holding(term.bits), ..term }
    }

    /// Its text, in brackets if it is looser than this.
    pub fn within(&self, looseness: Looseness) -> String {
        if self.looseness > looseness { format!("({})", self.text) } else { self.text.clone() }
    }

    fn is_natural(&self) -> bool {
        self.range.low >= 0
    }
}

/// `e` for `0 - e` and the like.
pub fn negation_of(expression: &Expr) -> Option<Expr> {
    match expression {
        Expr::Const(value @ ..0) => value.checked_neg().map(Expr::Const),
        Expr::Binary(Binary::Subtract, pair) if pair[0] == Expr::Const(0) => Some(pair[1].clone()),
        Expr::Binary(Binary::Multiply, pair) if pair[0].constant().is_some() => {
            Some(negation_of(&pair[0])?.with(Binary::Multiply, pair[1].clone()))
        }
        _ => None,
    }
}

/// `expression + amount`, with one constant at its end.
pub fn shifted(expression: &Expr, amount: i64) -> Expr {
    let (inner, own) = match expression {
        Expr::Binary(Binary::Add, pair) => (&pair[0], pair[1].constant()),
        Expr::Binary(Binary::Subtract, pair) => (&pair[0], pair[1].constant().and_then(i64::checked_neg)),
        _ => (expression, None),
    };
    own.and_then(|own| own.checked_add(amount))
        .map_or_else(|| expression.clone().plus(amount), |all| shifted(inner, all))
}

impl Scribe<'_> {
    /// For a place that holds an `Int`.
    pub fn int(&mut self, expression: &Expr) -> String {
        let term = self.number(expression);
        self.narrowed(term).text
    }

    pub fn ints<'e>(&mut self, expressions: impl IntoIterator<Item = &'e Expr>) -> String {
        Vec::from_iter(expressions.into_iter().map(|expression| self.int(expression))).join(", ")
    }

    pub fn narrowed(&mut self, term: CodeTerm) -> CodeTerm {
        self.draft.may_overflow |= term.bits > 63;
        if term.kind == IntegerType::Wide { self.cast(term, IntegerType::Int) } else { term }
    }

    fn cast(&self, term: CodeTerm, kind: IntegerType) -> CodeTerm {
        let phrase = if kind == IntegerType::Wide { "wide" } else { "narrow" };
        match self.draft.phrase_if_any(phrase, &[&term.text]) {
            Some(text) => CodeTerm { text, looseness: Looseness::Atom, kind, ..term },
            None => term,
        }
    }

    fn at_least(&self, term: CodeTerm, kind: IntegerType) -> CodeTerm {
        if term.kind < kind { self.cast(term, kind) } else { term }
    }

    /// The index from 0 of a heap or a memory in a state.
    pub fn slot(&mut self, place: &Expr) -> String {
        let (memories, own) = (self.form.memory.len() as i64, self.form.part_memory.len() as i64);
        self.int(&match place {
            Expr::Memory(slot) => Expr::Const(*slot as i64),
            Expr::PartMemory(slot, part) => {
                let before = Expr::HeapCount
                    .with(Binary::Add, Expr::Const(own).with(Binary::Multiply, (**part).clone()));
                shifted(&before, memories + *slot as i64 - own)
            }
            heap => shifted(heap.children()[0], memories - 1),
        })
    }

    pub fn number(&mut self, expression: &Expr) -> CodeTerm {
        if let Some((_, term)) = self.named.iter().rfind(|(own, _)| own == expression) {
            return term.clone();
        }
        if let Some(name) = open::index_of_number(expression).and_then(|index| self.draft.globals.get(index))
        {
            return CodeTerm::atom(
                name.clone(),
                Interval::new((-open::LARGEST).into(), open::LARGEST.into()),
            );
        }
        match expression {
            test if test.is_test() => {
                let test = self.test(test);
                CodeTerm::test(self.phrase("number_of", &[&test.text]), Looseness::Atom)
            }
            Expr::Const(value) => CodeTerm::constant(*value),
            Expr::HeapCount => {
                CodeTerm::atom("len(h)".into(), Interval::new(0, crate::limits::HEAPS as i128))
            }
            Expr::Heap(number) => CodeTerm::heap(format!("h[{}]", self.int(&shifted(number, -1)))),
            Expr::Memory(_) | Expr::PartMemory(..) => {
                CodeTerm::memory(format!("s[{}]", self.slot(expression)))
            }
            Expr::Unary(operator, operand) => self.unary(*operator, operand),
            Expr::Binary(operator, pair) => self.binary(*operator, pair),
            Expr::Choice(three) => {
                let (test, [then, otherwise]) =
                    (self.test(&three[0]), [1, 2].map(|side| self.number(&three[side])));
                let texts = [&test, &then, &otherwise].map(|term| term.within(Looseness::Or));
                CodeTerm {
                    text: self.phrase("choice", &texts.each_ref().map(String::as_str)),
                    looseness: Looseness::Choice,
                    range: then.range.hull(otherwise.range),
                    bits: then.bits.max(otherwise.bits),
                    kind: then.kind.max(otherwise.kind),
                }
            }
            Expr::Fold(fold) => self.folded(fold),
            Expr::Element(pair) => match &**pair {
                (List::Range(low, _), number) => {
                    self.number(&shifted(&low.clone().with(Binary::Add, number.clone()), -1))
                }
                (list, number) => {
                    let list = self.list(list);
                    CodeTerm::atom(format!("{}[{}]", list.text, self.int(&shifted(number, -1))), list.range)
                }
            },
            Expr::Var(_) | Expr::Contains(_) => unreachable!("a variable is named when it is bound"),
        }
    }

    fn unary(&mut self, operator: Unary, operand: &Expr) -> CodeTerm {
        let operand = self.number(operand);
        let range = operand.range.unary(operator);
        match operator {
            Unary::Isqrt => {
                let most = Interval::new(0, range.high.min(1 << operand.bits.div_ceil(2)));
                CodeTerm::atom(format!("isqrt({})", operand.text), most)
            }
            Unary::Popcount => CodeTerm::atom(format!("bits_set({})", operand.text), Interval::new(0, 128)),
            _ => CodeTerm {
                text: self.phrase("abs", &[&operand.text]),
                looseness: Looseness::Atom,
                range,
                ..operand
            },
        }
    }

    fn binary(&mut self, operator: Binary, [left, right]: &[Expr; 2]) -> CodeTerm {
        use Binary::*;
        if let (Add | Subtract, Expr::Binary(Add | Subtract, inner), Some(amount)) =
            (operator, left, right.constant())
            && let Some(amount) = if operator == Add { Some(amount) } else { amount.checked_neg() }
            && inner[1].constant().is_some_and(|own| own.unsigned_abs().max(amount.unsigned_abs()) < 1 << 32)
        {
            return self.number(&shifted(left, amount));
        }
        let (operator, left, right) = match (operator, negation_of(left), negation_of(right)) {
            (Add, _, Some(right)) => (Subtract, left.clone(), right),
            (Subtract, _, Some(right)) => (Add, left.clone(), right),
            (Add, Some(left), _) => (Subtract, right.clone(), left),
            _ => (operator, left.clone(), right.clone()),
        };
        let (is_negation, left, right) =
            (operator == Subtract && left == Expr::Const(0), self.number(&left), self.number(&right));
        let term = self.operation(operator, left, right.clone());
        match is_negation {
            true => CodeTerm {
                text: format!("-{}", right.within(Looseness::Atom)),
                looseness: Looseness::Prefix,
                kind: right.kind,
                ..term
            },
            false => term,
        }
    }

    fn operation(&mut self, operator: Binary, left: CodeTerm, right: CodeTerm) -> CodeTerm {
        use Binary::*;
        let range = left.range.binary(operator, right.range);
        let bits = bits_of(range).min(match operator {
            Add | Subtract => left.bits.max(right.bits) + 1,
            Multiply => left.bits + right.bits,
            Divide | ShiftRight => left.bits,
            Modulo => right.bits,
            Power | ShiftLeft => u32::MAX,
            _ => left.bits.max(right.bits),
        });
        self.draft.may_overflow |= bits > MOST_BITS;
        let (is_cpp, needed) = (self.draft.is_cpp(), IntegerType::holding(bits));
        let kind = left.kind.max(right.kind).max(needed);
        let term =
            |text, looseness, kind| CodeTerm { text, looseness, range, bits: bits.min(MOST_BITS), kind };
        let call = |phrase: &str, kind: IntegerType| {
            term(
                self.phrase(phrase, &[&left.text, &right.text, kind.name()]),
                Looseness::Atom,
                kind.max(IntegerType::Int),
            )
        };
        let infix = |left: &CodeTerm, sign: &str, looseness, kind| {
            let (for_left, for_right) = match looseness {
                Looseness::Product => (looseness, Looseness::Prefix),
                Looseness::Sum => (looseness, Looseness::Product),
                _ => (Looseness::Prefix, Looseness::Prefix),
            };
            term(format!("{} {sign} {}", left.within(for_left), right.within(for_right)), looseness, kind)
        };
        let widened = if right.kind < kind { self.at_least(left.clone(), kind) } else { left.clone() };
        let rounds_down = !is_cpp || left.is_natural() && right.is_natural() && right.range.high > 0;
        match operator {
            Add => infix(&widened, "+", Looseness::Sum, kind),
            Subtract => infix(&widened, "-", Looseness::Sum, kind),
            Multiply => infix(&widened, "*", Looseness::Product, kind),
            Divide if rounds_down => infix(&widened, &self.phrase("divide", &[]), Looseness::Product, kind),
            Modulo if rounds_down => infix(&widened, "%", Looseness::Product, kind),
            BitAnd => infix(&widened, "&", Looseness::Bits, kind),
            BitOr => infix(&widened, "|", Looseness::Bits, kind),
            Xor => infix(&widened, "^", Looseness::Bits, kind),
            ShiftLeft | ShiftRight if !is_cpp => {
                infix(&left, if operator == ShiftLeft { "<<" } else { ">>" }, Looseness::Bits, kind)
            }
            ShiftLeft if left.is_natural() && right.range.high < MOST_BITS.into() && bits <= MOST_BITS => {
                let kind = left.kind.max(IntegerType::holding(bits.max(right.range.high.max(0) as u32 + 1)));
                infix(&self.at_least(left.clone(), kind), "<<", Looseness::Bits, kind)
            }
            ShiftRight if right.is_natural() && right.range.high < 64 => {
                let left = self.at_least(left.clone(), IntegerType::Int);
                infix(&left, ">>", Looseness::Bits, left.kind)
            }
            ShiftLeft | ShiftRight => {
                let may_overflow = self.draft.may_overflow;
                let factor = self.operation(Power, CodeTerm::constant(2), right);
                let shifted =
                    self.operation(if operator == ShiftLeft { Multiply } else { Divide }, left, factor);
                self.draft.may_overflow = may_overflow;
                CodeTerm { range, bits: bits.min(MOST_BITS), ..shifted }
            }
            Divide => call("floor_div", kind),
            Modulo => call("floor_mod", kind),
            Power => call("power", IntegerType::Wide),
            Min => call("min", kind),
            Max => call("max", kind),
            _ => call("gcd", kind),
        }
    }

    pub fn test(&mut self, expression: &Expr) -> CodeTerm {
        use Binary::*;
        match expression {
            _ if let Some(holds) = self.foregone(expression) => {
                CodeTerm::test(self.phrase(if holds { "true" } else { "false" }, &[]), Looseness::Atom)
            }
            Expr::Unary(Unary::Not, inner) if inner.is_test() => {
                let inner = self.test(inner).within(Looseness::Atom);
                CodeTerm::test(self.phrase("not", &[&inner]), Looseness::Comparison)
            }
            Expr::Unary(Unary::Not, inner) => self.test(&(**inner).clone().with(Equal, Expr::Const(0))),
            Expr::Binary(operator @ (And | Or), _) => {
                let (sign, looseness) =
                    if *operator == And { ("and", Looseness::And) } else { ("or", Looseness::Or) };
                let sides = expression.operands_of(*operator).into_iter();
                let sides = Vec::from_iter(sides.map(|side| self.test(side).within(Looseness::Comparison)));
                CodeTerm::test(sides.join(&format!(" {} ", self.phrase(sign, &[]))), looseness)
            }
            Expr::Binary(operator @ (Less | AtMost | Equal | NotEqual), pair) => {
                let is_turned = pair[0].constant().is_some();
                let sides = if is_turned { [&pair[1], &pair[0]] } else { [&pair[0], &pair[1]] };
                let [left, right] = sides.map(|side| self.number(side).within(Looseness::Sum));
                let signs = match operator {
                    Less => ["<", ">"],
                    AtMost => ["<=", ">="],
                    Equal => ["=="; 2],
                    _ => ["!="; 2],
                };
                CodeTerm::test(
                    format!("{left} {} {right}", signs[usize::from(is_turned)]),
                    Looseness::Comparison,
                )
            }
            Expr::Contains(pair) => self.membership(&pair.0, &pair.1),
            Expr::Fold(fold) if fold.operator.is_test() => self.quantified(fold),
            number => self.test(&number.clone().with(NotEqual, Expr::Const(0))),
        }
    }

    /// The result of a comparison that a compiler would warn of as always the same.
    fn foregone(&self, test: &Expr) -> Option<bool> {
        let Expr::Binary(operator @ (Binary::Less | Binary::AtMost | Binary::Equal | Binary::NotEqual), pair) =
            test
        else {
            return test.constant().map(|value| value != 0);
        };
        let holds = |left, right| operator.apply(left, right).ok().map(|value| value != 0);
        if pair[0] == pair[1] {
            return holds(0, 0);
        }
        let side = pair.iter().position(|side| side.constant().is_some())?;
        let (constant, other) = (pair[side].constant()?, &pair[1 - side]);
        let with = |value| if side == 0 { holds(constant, value) } else { holds(value, constant) };
        match other {
            _ if other.is_test() => with(0).filter(|_| with(0) == with(1)),
            Expr::Binary(bitwise @ (Binary::BitAnd | Binary::BitOr), sides)
                if !matches!(operator, Binary::Less | Binary::AtMost) =>
            {
                let mask = sides.iter().find_map(Expr::constant)?;
                (bitwise.apply(constant, mask).ok()? != constant).then_some(*operator == Binary::NotEqual)
            }
            _ => None,
        }
    }
}
