//! Finds a short formula for tables.
//!
//! | Module | Job |
//! |---|---|
//! | `enumeration` | The cheapest formula that fits some `examples`, with each mistake a further example |
//! | `leaves`, `terms`, `atoms`, `fit` | Its steps: numbers, tests on those, and a few cases of them |
//! | `themes`, `beatty` | Further leaves, each for a short enumeration of its own |
//! | `listed`, `each_heap`, `runs`, `polynomial`, `regions` | Formulas of one shape, read off the tables |

mod atoms;
mod beatty;
mod bits;
mod coordinates;
mod each_heap;
mod enumeration;
mod examples;
mod fit;
mod leaves;
mod listed;
mod operator;
mod polynomial;
mod regions;
mod runs;
mod terms;
mod text;
mod themes;

use self::enumeration::{DEEP, Enumeration, MOST_COST, QUICK};
use self::examples::{FitExamples, is_right_everywhere};
pub use self::leaves::heap_name;
use self::runs::RunsReach;
use self::text::FormulaText;
use self::themes::Theme;
use super::foresight::{fitted_max, holds_back_enough};
use super::periods::ObservedPeriod;
use super::quantity::Quantity;
use super::tables::ExactTables;
use crate::budget::Budget;
use crate::error::Result;

/// The quick search finds every formula that is as cheap as this.
const PLAINLY_SHORT: usize = 7;
/// Examples with no heap as large as this may be too alike to lead to a formula.
const TELLING_HEAP: i64 = 20;
/// A period is looked for among so many heaps.
const HEAPS_FOR_A_PERIOD: i64 = 50_000;

/// A formula that is right on all the tables.
#[derive(Clone)]
pub struct FittedFormula {
    pub text: String,
    /// It was fitted to a small part of them, and predicted the rest. If not, only a proof can vouch for it.
    pub is_tested: bool,
    /// For a list of runs that was worked out past the tables.
    pub reach: Option<RunsReach>,
}

/// What a search for a formula does next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SearchPhase {
    Quick,
    Deep,
    Over,
}

/// One step of a search.
#[derive(Clone, Copy)]
enum FitApproach {
    Quick,
    Themed(Theme),
    Runs,
    Polynomial,
    Regions,
    Deep,
}

/// The likeliest and cheapest come first. A formula of one shape is long, so it is a last resort.
const APPROACHES: [FitApproach; 9] = [
    FitApproach::Quick,
    FitApproach::Themed(Theme::Slopes),
    FitApproach::Themed(Theme::Rows),
    FitApproach::Themed(Theme::Digits),
    FitApproach::Themed(Theme::Order),
    FitApproach::Runs,
    FitApproach::Polynomial,
    FitApproach::Regions,
    FitApproach::Deep,
];

/// A search that can be stopped at any time, and then goes on from the round that it was in.
pub struct FormulaSearch {
    /// The quick and the deep search share their examples.
    plain: Enumeration,
    themed: Option<Enumeration>,
    /// The approaches that remain.
    approaches: &'static [FitApproach],
    /// Only a formula that costs at most this is still wanted. `None` until one is found.
    bound: Option<usize>,
    /// One that was found and has not been taken.
    found: Option<FittedFormula>,
    /// If nothing is found, the search starts again with examples from the whole tables.
    has_second_pass: bool,
}

impl FormulaSearch {
    /// If it `may_be_proved`, a formula that has to be fitted to what was held back is still of use.
    pub fn new(tables: &ExactTables, may_be_proved: bool, budget: &Budget) -> Result<Self> {
        let period = match &tables.all[..] {
            [table] if table.heaps == 1 => {
                let values = table.sequence(HEAPS_FOR_A_PERIOD);
                ObservedPeriod::of(values.len(), |heap| values[heap])
            }
            _ => None,
        };
        let leaves = leaves::for_tables(tables, period.as_ref().map(|observed| observed.period));
        let mut search = Self {
            plain: Enumeration::new(leaves, tables, may_be_proved),
            themed: None,
            approaches: &APPROACHES,
            bound: None,
            found: None,
            has_second_pass: may_be_proved && fitted_max(&tables.all[0]) < TELLING_HEAP,
        };
        period.iter().try_for_each(|period| search.start_from_list(period, tables, budget))?;
        if beatty::is_among_values(tables) {
            search.approaches = &[FitApproach::Quick];
        }
        search.offer(each_heap::formula(tables, budget)?, tables, budget)?;
        Ok(search)
    }

    fn start_from_list(
        &mut self,
        period: &ObservedPeriod,
        tables: &ExactTables,
        budget: &Budget,
    ) -> Result<()> {
        let heap = heap_name(tables.sweep);
        // Only a formula as cheap as the bound is worth more than the list.
        let (text, bound) = match tables.of {
            Quantity::Losing | Quantity::Outcome => (listed::of_losses(&heap, period), 5),
            Quantity::Grundy | Quantity::Length | Quantity::Score => (listed::of_values(&heap, period), 8),
        };
        if let Some(text) = text
            && !self.plain.examples.add_mistakes_of(&text, tables, budget)?
        {
            let is_tested = period.is_tested_by(tables.all[0].max);
            (self.found, self.bound) = (Some(FittedFormula { text, is_tested, reach: None }), Some(bound));
            self.approaches = &[FitApproach::Quick, FitApproach::Deep];
        }
        Ok(())
    }

    pub fn phase(&self) -> SearchPhase {
        match self.approaches.first() {
            Some(FitApproach::Quick) => SearchPhase::Quick,
            Some(_) => SearchPhase::Deep,
            None => SearchPhase::Over,
        }
    }

    /// The shortest so far, unless it was taken.
    pub fn found(&self) -> Option<&FittedFormula> {
        self.found.as_ref()
    }

    pub fn take_found(&mut self) -> Option<FittedFormula> {
        self.found.take()
    }

    pub fn give_up(&mut self) {
        self.approaches = &[];
    }

    /// Works to the end of the next approach.
    pub fn run_phase(&mut self, tables: &ExactTables, budget: &Budget) -> Result<()> {
        let Some((&approach, later)) = self.approaches.split_first() else { return Ok(()) };
        self.follow(approach, tables, budget)?;
        self.approaches = if self.bound() >= PLAINLY_SHORT { later } else { &[] };
        if self.approaches.is_empty() && self.bound.is_none() && self.has_second_pass {
            self.plain.examples = FitExamples::new(tables, false);
            (self.approaches, self.has_second_pass) = (&[FitApproach::Quick, FitApproach::Deep], false);
        }
        Ok(())
    }

    fn bound(&self) -> usize {
        self.bound.unwrap_or(MOST_COST)
    }

    fn follow(&mut self, approach: FitApproach, tables: &ExactTables, budget: &Budget) -> Result<()> {
        match approach {
            FitApproach::Quick | FitApproach::Deep => {
                let breadth = if matches!(approach, FitApproach::Quick) { &QUICK } else { &DEEP };
                let formula = self.plain.run(breadth, self.bound(), tables, budget)?;
                self.keep(formula, self.plain.examples.holds_back(), tables, budget)
            }
            FitApproach::Themed(theme) => self.follow_theme(theme, tables, budget),
            _ if self.bound.is_some() => Ok(()),
            FitApproach::Runs => {
                if let Some(formula) = runs::formula(tables, budget)? {
                    // A shorter one could only be told from it past the tables.
                    (self.found, self.bound) = (Some(formula), Some(0));
                }
                Ok(())
            }
            FitApproach::Polynomial => self.offer(polynomial::formula(tables), tables, budget),
            FitApproach::Regions => self.offer(regions::formula(tables, budget)?, tables, budget),
        }
    }

    fn follow_theme(&mut self, theme: Theme, tables: &ExactTables, budget: &Budget) -> Result<()> {
        let bound = self.bound();
        if self.themed.is_none() {
            self.themed = theme.enumeration(&self.plain, tables, budget)?;
        }
        let Some(themed) = &mut self.themed else { return Ok(()) };
        let (formula, holds_back) =
            (themed.run(&themes::BREADTH, bound, tables, budget)?, themed.examples.holds_back());
        self.keep(formula, holds_back, tables, budget)?;
        self.themed = None;
        Ok(())
    }

    /// For a formula that was read off the part of the tables that is not held back.
    fn offer(&mut self, formula: Option<FormulaText>, tables: &ExactTables, budget: &Budget) -> Result<()> {
        match formula {
            Some(formula) if is_right_everywhere(&formula.text, tables, budget)? => {
                self.keep(Some(formula), true, tables, budget)
            }
            _ => Ok(()),
        }
    }

    fn keep(
        &mut self,
        formula: Option<FormulaText>,
        holds_back: bool,
        tables: &ExactTables,
        budget: &Budget,
    ) -> Result<()> {
        let Some(formula) = formula else { return Ok(()) };
        let is_tested = holds_back && holds_back_enough(tables, formula.cost, budget)?;
        self.bound = Some(self.bound().min(formula.cost - 1));
        if is_tested || !self.found.as_ref().is_some_and(|listed| listed.is_tested) {
            self.found = Some(FittedFormula { text: formula.text, is_tested, reach: None });
        }
        Ok(())
    }
}

/// A short formula for tables of one heap, by a quick search alone.
pub fn quickly(tables: &ExactTables, budget: &Budget) -> Result<Option<String>> {
    let mut enumeration = Enumeration::new(leaves::for_tables(tables, None), tables, false);
    let formula = enumeration.run(&QUICK, MOST_COST, tables, budget)?;
    Ok(formula.map(|formula| formula.text))
}
