//! What is said of digits: Walnut's names for numerations, and sets that its regular expressions describe.

use super::phrases::{PhrasedCase, Phraser, Phrasings, for_some, only};
use super::sums::NamedSum;
use crate::automata::NumberSystem;
use crate::proof::BeattyTerm;
use crate::rules::Expr;
use crate::rules::endless::Endless;
use crate::rules::expr::List;
use crate::rules::operator::{Binary, Unary};

/// Walnut's name for a numeration, and the command that teaches it one that it lacks.
pub fn walnut_system(system: NumberSystem) -> Option<(String, Option<String>)> {
    let name = match (system, system.base()) {
        (_, Some(base)) => base.to_string(),
        (NumberSystem::ZECKENDORF, _) => "fib".into(),
        (NumberSystem::PELL, _) => "pell".into(),
        (NumberSystem::TRIBONACCI, _) => "trib".into(),
        _ if system.is_ostrowski() => {
            let quotients: Vec<String> =
                (0..system.phases()).map(|at| system.rule(at)[0].to_string()).collect();
            let (start, repeated) = quotients.split_at(system.preperiod());
            let name = format!("ost{}p{}", start.join("x"), repeated.join("x"));
            let command = format!("ost {name} [0 {}] [{}];", start.join(" "), repeated.join(" "));
            return Some((format!("lsd_{name}"), Some(command)));
        }
        _ => return None,
    };
    Some((format!("lsd_{name}"), None))
}

impl Phraser {
    /// That the digits of these variables match a regular expression.
    fn matching(&mut self, pattern: String, variables: &[&str]) -> String {
        let known = self.known_patterns.iter().position(|own| *own == pattern);
        let name = format!("{}_digits_{}", self.name, known.unwrap_or(self.known_patterns.len()) + 1);
        if known.is_none() {
            let tracks = vec![super::walnut_track(self.system); variables.len()].join(" ");
            self.patterns.push(format!("reg {name} {tracks} \"{pattern}\";"));
            self.known_patterns.push(pattern);
        }
        format!("${name}({})", variables.join(","))
    }

    /// The numbers whose only digit is a 1, in every `stride`th place from `first` on.
    pub fn powers(&mut self, first: usize, stride: usize) -> Phrasings {
        let mut case = only(NamedSum::constant(0)).remove(0);
        let name = self.hide(&mut case);
        let is_power = self.matching(format!("{}({})*10*", "0".repeat(first), "0".repeat(stride)), &[&name]);
        vec![case.giving(is_power, NamedSum::of(&name))]
    }

    pub(super) fn fibonacci_numbers(&mut self, list: &List) -> Option<Phrasings> {
        (*list == List::Endless(Endless::Fibonacci) && self.system == NumberSystem::ZECKENDORF)
            .then(|| self.powers(0, 1))
    }

    /// The case, with a new variable that equals `value`.
    fn named(&mut self, mut case: PhrasedCase, value: &NamedSum) -> Option<(PhrasedCase, String)> {
        let name = self.hide(&mut case);
        case.tests.push(NamedSum::of(&name).compared(Binary::Equal, value)?);
        Some((case, name))
    }

    /// The number of 1s in base 2, modulo `counts` or else up to `counts - 1`.
    pub(super) fn ones(&mut self, number: &Expr, counts: usize, wraps: bool) -> Option<Phrasings> {
        let mut cases = Vec::new();
        for case in
            self.value(&Expr::unary(Unary::Abs, number.clone())).filter(|_| self.system.base() == Some(2))?
        {
            let (case, name) = self.named(case.clone(), &case.value)?;
            for count in 0..counts {
                let more = match wraps {
                    true => format!("({})*", "10*".repeat(counts)),
                    false => if count + 1 == counts { "(10*)*" } else { "" }.into(),
                };
                let has_them = self.matching(format!("0*{}{more}", "10*".repeat(count)), &[&name]);
                cases.push(case.giving(has_them, NamedSum::constant(count as i64)));
            }
        }
        Some(cases)
    }

    /// That the last variable is the operator of the others in base 2. Each stands for its complement where the
    /// number is negative.
    pub fn digitwise(&mut self, operator: Binary, signs: [bool; 2], variables: [&str; 3]) -> String {
        let bit = |left: bool, right: bool| operator.apply(left.into(), right.into()) == Ok(1);
        let letters = [[false, false], [false, true], [true, false], [true, true]].map(|[left, right]| {
            let result = bit(left ^ signs[0], right ^ signs[1]) ^ bit(signs[0], signs[1]);
            format!("[{},{},{}]", u8::from(left), u8::from(right), u8::from(result))
        });
        self.matching(format!("({})*", letters.join("|")), &variables)
    }

    pub(super) fn bitwise(
        &mut self,
        case: PhrasedCase,
        operator: Binary,
        right: &NamedSum,
    ) -> Option<Phrasings> {
        let signed = |value: &NamedSum, is_negative| {
            if is_negative { value.complement() } else { Some(value.clone()) }
        };
        let (left, mut cases) = (&case.value, Vec::new());
        for signs in [[false, false], [false, true], [true, false], [true, true]] {
            if signs[0] && !left.may_be_negative() || signs[1] && !right.may_be_negative() {
                continue;
            }
            let (case, first) = self.named(case.clone(), &signed(left, signs[0])?)?;
            let (mut case, second) = self.named(case, &signed(right, signs[1])?)?;
            let result = self.hide(&mut case);
            case.tests.push(self.digitwise(operator, signs, [&first, &second, &result]));
            let is_negative = operator.apply(signs[0].into(), signs[1].into()) == Ok(1);
            cases.push(settled(case, &result, signed(&NamedSum::of(&result), is_negative)?));
        }
        Some(cases).filter(|_| self.system.base() == Some(2))
    }

    /// Where the slope is `s = [0; a, b, b, ..]`, and `m` has the digits of `n` one place higher,
    /// `floor((n + 1) s)` is `(m - a n) / (a b + 1 - a^2)`.
    pub(super) fn beatty(&mut self, term: &BeattyTerm) -> Option<Phrasings> {
        const LARGEST_RADIX: usize = 6;
        let slope = self
            .system
            .slope()
            .filter(|_| self.system.phases() == 2 && self.system.radix() <= LARGEST_RADIX)?;
        let ([above, below], [a, b]) =
            (term.over(&slope)?, [0, 1].map(|at| i64::from(self.system.rule(at)[0])));
        let (zero, mut cases) = (NamedSum::constant(0), Vec::new());
        for mut case in self.value(&term.size())? {
            let size = case.value.clone();
            cases.push(case.giving(size.compared(Binary::Equal, &zero)?, zero.clone()));
            let multiple = self.hide(&mut case);
            let scaled = NamedSum::constant(-1).plus(above * slope.value.divisor.abs(), &size)?;
            let (mut case, previous) = self.named(case, &scaled)?;
            let raised = self.hide(&mut case);
            case.tests.push(self.matching(raising(self.system.radix()), &[&previous, &raised]));
            let gap = NamedSum::of(&raised).plus(-a, &NamedSum::of(&previous))?;
            case.tests.push(
                gap.compared(
                    Binary::Equal,
                    &zero.clone().plus(a * b + 1 - a * a, &NamedSum::of(&multiple))?,
                )?,
            );
            let own = NamedSum::of(&multiple);
            let value = if slope.value.divisor < 0 { own.complement()? } else { own };
            cases.push(settled(case, &multiple, value.plus(-above * slope.value.offset, &size)?));
        }
        let whole = self.as_natural(&cases)?;
        self.operate(Binary::Divide, &whole, &only(NamedSum::constant(below)))
    }
}

/// Binds at once the variables that the value does not need, since Walnut is slow with many.
fn settled(case: PhrasedCase, kept: &str, value: NamedSum) -> PhrasedCase {
    let (hidden, bound): (Vec<_>, Vec<_>) =
        case.hidden.into_iter().partition(|name| name == kept || value.reads(name));
    PhrasedCase { hidden, tests: vec![for_some(&bound, &super::phrases::all_of(case.tests))], value }
}

/// The pairs whose second has the digits of the first one place higher. These are the walks from digit 0 back to it.
fn raising(radix: usize) -> String {
    fn walks(from: usize, to: usize, through: usize) -> String {
        if through == 0 {
            return format!("[{to},{from}]");
        }
        let [direct, there, round, on] = [(from, to), (from, through), (through, through), (through, to)]
            .map(|(from, to)| walks(from, to, through - 1));
        format!("({direct}|{there}({round})*{on})")
    }
    format!("({})*", walks(0, 0, radix - 1))
}
