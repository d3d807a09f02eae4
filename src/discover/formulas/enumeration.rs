//! The cheapest formula on some leaves that fits the examples, with each of its mistakes a further example.

use super::atoms::Atoms;
use super::examples::FitExamples;
use super::fit::Fitter;
use super::leaves::TermLeaf;
use super::operator::Operator;
use super::terms::TermPool;
use super::text::FormulaText;
use crate::budget::Budget;
use crate::discover::quantity::Quantity;
use crate::discover::tables::ExactTables;
use crate::error::Result;

/// How much is enumerated before cases are put together.
pub struct Breadth {
    pub terms: usize,
    pub atoms: usize,
    /// Terms that are compared with the values and not kept.
    pub glances: usize,
    /// How many formulas may turn out wrong.
    pub rounds: usize,
}

pub const QUICK: Breadth = Breadth { terms: 8_000, atoms: 100_000, glances: 200_000, rounds: 12 };
pub const DEEP: Breadth = Breadth { terms: 250_000, atoms: 1_500_000, glances: 20_000_000, rounds: 4 };
/// A longer formula is more likely a list of exceptions than a pattern.
pub const MOST_COST: usize = 24;

pub struct Enumeration {
    pub leaves: Vec<TermLeaf>,
    pub operators: &'static [Operator],
    pub examples: FitExamples,
    /// A formula that has to be fitted to what was held back is still of use.
    pub may_be_proved: bool,
    /// Of the run that was stopped.
    round: usize,
}

impl Enumeration {
    pub fn new(leaves: Vec<TermLeaf>, tables: &ExactTables, may_be_proved: bool) -> Self {
        let examples = FitExamples::new(tables, true);
        Self { leaves, operators: Operator::USUAL, examples, may_be_proved, round: 0 }
    }

    /// A formula that costs at most `bound`, and is right on all the tables.
    pub fn run(
        &mut self,
        breadth: &Breadth,
        bound: usize,
        tables: &ExactTables,
        budget: &Budget,
    ) -> Result<Option<FormulaText>> {
        let mut found = None;
        while found.is_none() && self.round < breadth.rounds && self.can_go_on() {
            budget.report("formulas tried", self.round as u64, None);
            let Some(formula) = self.cheapest_fit(breadth, bound, tables, budget)? else { break };
            found = (!self.examples.add_mistakes_of(&formula.text, tables, budget)?).then_some(formula);
            self.round += 1;
        }
        self.round = 0;
        Ok(found)
    }

    fn can_go_on(&self) -> bool {
        !self.examples.spots.is_empty()
            && !self.examples.are_full()
            && (self.may_be_proved || self.examples.holds_back())
    }

    /// The cheapest formula within the bound that is right on the examples.
    fn cheapest_fit(
        &self,
        breadth: &Breadth,
        bound: usize,
        tables: &ExactTables,
        budget: &Budget,
    ) -> Result<Option<FormulaText>> {
        let terms =
            TermPool::new(&self.leaves, self.operators, &self.examples, tables, breadth.terms, budget)?;
        if tables.of != Quantity::Losing
            && let Some(term) = terms.glance(&self.examples.values, breadth.glances, bound, budget)?
        {
            return Ok(Some(term));
        }
        let atoms = Atoms::new(&terms, &self.examples, tables, breadth.atoms, budget)?;
        let found = Fitter::new(&terms, &atoms, &self.examples, budget).fit(tables.of, bound);
        // A fit that was stopped has not seen all that it would.
        budget.check().map(|()| found)
    }
}
