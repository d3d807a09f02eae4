//! A guess with its region, put in the terms that [`check`] takes.

use super::check::{Rival, check};
use super::findings::Check;
use super::quantity::Quantity;
use super::sweep::{ParameterSweep, SweptAxis, with_statement};
use super::tables::WrittenThesis;
use crate::budget::Budget;
use crate::error::Result;
use crate::rules::operator::Binary;
use crate::rules::syntax::{NodeKind, Source, SyntaxNode, parse_formula};
use crate::rules::thesis::Thesis;
use crate::rules::{Definition, Formula};

/// Where a guess is tested.
pub struct CheckExtent<'a> {
    /// The guess is only about the openings that meet this.
    pub region: Option<&'a str>,
    pub heaps: Option<usize>,
    pub max: Option<u64>,
    pub vary: &'a [SweptAxis],
}

pub fn check_within(
    definition: &Definition,
    rival: Rival,
    extent: &CheckExtent,
    budget: &Budget,
) -> Result<Check> {
    let &CheckExtent { region, heaps, max, vary } = extent;
    let run = |definition: &Definition, rival: Rival| check(definition, rival, heaps, max, vary, budget);
    if region.is_none() && !matches!(rival, Rival::Thesis(_)) {
        return run(definition, rival);
    }
    let reader = ThesisReader { sweep: ParameterSweep::new(&[definition], vary, budget)?, heaps, budget };
    let plain = match rival {
        Rival::Thesis(WrittenThesis { text, .. }) => reader.as_formula(text)?,
        _ => None,
    };
    let plain = plain.as_ref().map_or(rival, |(formula, of)| Rival::Formula(formula, *of));
    let Some(region) = region.map(str::trim) else { return run(definition, plain) };
    if reader.asks_for_values(region)?
        && let Some((statement, other)) = reader.as_thesis(rival)?
    {
        let text = format!("not {} or {}", bracketed(region), bracketed(&statement));
        return run(definition, Rival::Thesis(WrittenThesis { text: &text, other }));
    }
    reader.formula(region)?;
    run(&with_statement(definition, &format!("where {region}"))?, plain)
}

/// A comment at the end must not hide the bracket.
fn bracketed(text: &str) -> String {
    format!("({}{})", text.trim(), if text.contains(['#', '＃']) { "\n" } else { "" })
}

/// Reads texts in the names of the rule, so that an error points into the text as it was given.
struct ThesisReader<'a> {
    sweep: ParameterSweep,
    heaps: Option<usize>,
    budget: &'a Budget,
}

impl ThesisReader<'_> {
    fn formula(&self, text: &str) -> Result<Formula> {
        Formula::new(text, &self.sweep.game().0, self.sweep.form(), self.heaps, self.budget)
    }

    fn asks_for_values(&self, text: &str) -> Result<bool> {
        let thesis = Thesis::new(text, &self.sweep.game().0, self.sweep.form(), self.heaps, self.budget)?;
        Ok(!thesis.probes.is_empty())
    }

    /// False where the rule has the word as a name of its own.
    fn is_free(&self, word: &str) -> bool {
        self.asks_for_values(word).unwrap_or(false)
    }

    /// `grundy == F` and `loss == TEST` are guesses of a formula, which more kinds of proof cover.
    fn as_formula(&self, text: &str) -> Result<Option<(String, Quantity)>> {
        self.asks_for_values(text)?;
        let source = Source::new("formula", text)?;
        let node = parse_formula(&source)?;
        let left = match &node.kind {
            NodeKind::Chain(sides, operators) if operators[..] == [Binary::Equal] => &sides[0],
            NodeKind::Binary(Binary::Equal, sides) => &sides[0],
            _ => return Ok(None),
        };
        let SyntaxNode { kind: NodeKind::Name(word), .. } = left else { return Ok(None) };
        let rest = source.text().trim().strip_prefix(word.as_str()).map(str::trim_start);
        let Some(rest) = rest.and_then(|rest| rest.strip_prefix("==")).map(str::trim) else {
            return Ok(None);
        };
        let of = match (word.as_str(), self.formula(rest)) {
            ("grundy", Ok(_)) => Quantity::Grundy,
            ("loss", Ok(formula)) if formula.expression.is_test() => Quantity::Losing,
            _ => return Ok(None),
        };
        Ok(self.is_free(word).then(|| (rest.into(), of)))
    }

    /// The guess as a statement about values, with its other game. `None` if it cannot be said so.
    fn as_thesis<'r>(&self, rival: Rival<'r>) -> Result<Option<(String, Option<&'r Definition>)>> {
        let (text, of) = match rival {
            Rival::Thesis(WrittenThesis { text, other }) => return Ok(Some((text.into(), other))),
            Rival::Game(..) => return Ok(None),
            Rival::Formula(text, of) => (self.formula(text).map(|_| bracketed(text))?, of),
        };
        let (word, value) = match of {
            Quantity::Grundy => ("grundy", text),
            Quantity::Length => ("length", text),
            Quantity::Score => ("score", text),
            Quantity::Losing | Quantity::Outcome => ("loss", format!("({text} != 0)")),
        };
        Ok(self.is_free(word).then(|| (format!("{word} == {value}"), None)))
    }
}
