//! Sums and propositions as text of the rule language, which the checker reads back.

use dashu_base::{Abs, DivRem};
use dashu_int::IBig;
use nimlab_check::arithmetic::{LinearSum, Proposition, Unknown};
use nimlab_check::linear::{LinearGame, TermKind};

/// A factor, and the text that it multiplies. That is empty for a constant.
type WrittenTerm = (IBig, String);

pub struct TermWriter<'a> {
    game: &'a mut LinearGame,
}

impl<'a> TermWriter<'a> {
    pub fn new(game: &'a mut LinearGame) -> Self {
        Self { game }
    }

    pub fn test(&mut self, test: &Proposition) -> String {
        match test {
            Proposition::Natural(sum) => self.comparison(sum, ">="),
            Proposition::All(parts) if parts.is_empty() => "1".into(),
            Proposition::Any(parts) if parts.is_empty() => "0".into(),
            Proposition::All(parts) => {
                let written = parts.iter().filter_map(|part| match part {
                    Proposition::Natural(sum) if parts.contains(&Proposition::Natural(-sum)) => {
                        (*sum > -sum).then(|| self.comparison(sum, "=="))
                    }
                    _ => Some(self.test(part)),
                });
                written.collect::<Vec<_>>().join(" and ")
            }
            Proposition::Any(parts) => {
                format!("({})", parts.iter().map(|part| self.test(part)).collect::<Vec<_>>().join(" or "))
            }
        }
    }

    fn comparison(&mut self, sum: &LinearSum, sign: &str) -> String {
        let (left, right): (Vec<_>, Vec<_>) =
            self.terms(sum).into_iter().partition(|term| term.0 > IBig::ZERO);
        let right = right.into_iter().map(|(factor, text)| (-factor, text)).collect();
        format!("{} {sign} {}", added(left), added(right))
    }

    pub fn sum(&mut self, sum: &LinearSum) -> String {
        added(self.terms(sum))
    }

    fn terms(&mut self, sum: &LinearSum) -> Vec<WrittenTerm> {
        let (mut rest, mut terms) = (sum.clone(), Vec::new());
        while let Some((without, term)) = self.remainder_in(&rest) {
            rest = without;
            terms.push(term);
        }
        terms.extend(rest.terms().iter().map(|(unknown, factor)| (factor.clone(), self.unknown(*unknown))));
        terms.extend((!rest.constant.is_zero()).then(|| (rest.constant, String::new())));
        terms
    }

    /// A multiple of some `a % b` that makes the sum shorter, and the sum without it.
    fn remainder_in(&mut self, sum: &LinearSum) -> Option<(LinearSum, WrittenTerm)> {
        sum.terms().iter().rev().find_map(|(unknown, factor)| {
            let quotient = match self.game.store.term(*unknown).0 {
                TermKind::Product(_, later) => later,
                _ => *unknown,
            };
            let TermKind::Quotient(number, divisor) = self.game.store.term(quotient).0.clone() else {
                return None;
            };
            let remainder = self.game.store.remainder(&number, &divisor);
            let times = factor / remainder.factor_of(*unknown)?;
            let without = sum.clone().plus_multiple(&-&times, &remainder);
            (without.factor_of(*unknown).is_none() && without.terms().len() < sum.terms().len()).then(|| {
                (without, (times, format!("({} % {})", self.operand(&number), self.operand(&divisor))))
            })
        })
    }

    fn operand(&mut self, sum: &LinearSum) -> String {
        match self.terms(sum) {
            terms if matches!(&terms[..], [(factor, text)] if factor.is_one() || text.is_empty()) => {
                added(terms)
            }
            terms => format!("({})", added(terms)),
        }
    }

    fn unknown(&mut self, unknown: Unknown) -> String {
        match self.game.store.term(unknown).0.clone() {
            TermKind::Free => self.game.names[unknown.0].clone(),
            TermKind::Choice(test, then, otherwise) => {
                format!("({} ? {} : {})", self.test(&test), self.sum(&then), self.sum(&otherwise))
            }
            TermKind::Largest(members) if members.len() == 1 => self.operand(&members[0]),
            TermKind::Largest(members) => {
                format!(
                    "max({})",
                    members.iter().map(|member| self.sum(member)).collect::<Vec<_>>().join(", ")
                )
            }
            TermKind::Quotient(number, divisor) => {
                format!("({} / {})", self.operand(&number), self.operand(&divisor))
            }
            TermKind::Product(one, other) => format!("({} * {})", self.unknown(one), self.unknown(other)),
        }
    }
}

fn added(mut terms: Vec<WrittenTerm>) -> String {
    terms.sort_by_key(|(factor, _)| *factor < IBig::ZERO);
    let mut text = String::new();
    for (factor, term) in terms {
        text += match (text.is_empty(), factor < IBig::ZERO) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        };
        text += &match factor.abs() {
            size if term.is_empty() => number(size),
            size if size.is_one() => term,
            size => format!("{} * {term}", number(size)),
        };
    }
    if text.is_empty() { "0".into() } else { text }
}

/// A literal must fit in 64 bits.
fn number(size: IBig) -> String {
    match size.div_rem(IBig::from(10).pow(18)) {
        (high, low) if high.is_zero() => low.to_string(),
        (high, low) => format!("({} * 10 ** 18 + {low})", number(high)),
    }
}
