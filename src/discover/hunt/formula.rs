//! The inquiry into a formula: tables, a search, a test on further games, and then the prover.

use super::inquiry::{Chore, Inquiry, Study};
use super::notes::{Conjecture, Miss, NoFormula, Note, stands};
use super::statement::Statement;
use crate::discover::foresight::{FurtherTest, test_further};
use crate::discover::formulas::{FittedFormula, FormulaSearch, SearchPhase};
use crate::discover::judge::{Doubt, FormulaClaim, Obstacle, Ruling};
use crate::discover::quantity::Quantity;
use crate::discover::tables::{ExactTables, TableQueue};
use crate::error::Result;

pub struct FormulaInquiry<'a> {
    brief: FormulaBrief,
    step: FormulaStep<'a>,
    /// About the best formula so far, in the order of the statements.
    notes: Vec<Note>,
}

/// What a formula is fitted to, and what is then said with it.
struct FormulaBrief {
    counts: Vec<usize>,
    of: Quantity,
    /// If the first does not stand, the rest are not made.
    statements: Vec<Statement>,
}

enum FormulaStep<'a> {
    Tabulating(Box<TableQueue<'a>>),
    Fitting(Box<Fitting<'a>>),
    Finished,
}

struct Fitting<'a> {
    tables: ExactTables<'a>,
    /// Made when it is first run.
    search: Option<FormulaSearch>,
    /// The search waits while a formula of its own is examined.
    candidate: Option<Candidate>,
}

struct Candidate {
    formula: FittedFormula,
    /// The statement that the prover gets next. `None` before the test on further games.
    statement: Option<usize>,
}

impl<'a> FormulaInquiry<'a> {
    pub fn new(counts: &[usize], of: Quantity, statements: Vec<Statement>, study: &Study<'a>) -> Self {
        let step = FormulaStep::Tabulating(Box::new(study.tables(counts, of)));
        Self { brief: FormulaBrief { counts: counts.into(), of, statements }, step, notes: Vec::new() }
    }
}

impl<'a> Inquiry<'a> for FormulaInquiry<'a> {
    fn heaps(&self) -> Option<usize> {
        self.brief.heaps()
    }

    fn next_chore(&self) -> Option<Chore> {
        match &self.step {
            FormulaStep::Tabulating(_) => Some(Chore::Groundwork),
            FormulaStep::Fitting(fitting) => fitting.next_chore(stands(&self.notes)),
            FormulaStep::Finished => None,
        }
    }

    fn advance(&mut self, study: &mut Study<'a>) -> Result<()> {
        match &mut self.step {
            FormulaStep::Tabulating(queue) => match queue.finish(&study.budget) {
                Ok(tables) => {
                    self.step =
                        FormulaStep::Fitting(Box::new(Fitting { tables, search: None, candidate: None }));
                    return Ok(());
                }
                Err(error) => {
                    let (heaps, obstacle) = (self.brief.counts[0], Obstacle::of(error)?);
                    self.notes.push(Note::Missed(Miss::Table { heaps, obstacle }));
                }
            },
            FormulaStep::Fitting(fitting) => {
                let cause = match fitting.advance(&self.brief, &mut self.notes, study) {
                    Ok(()) if fitting.next_chore(false).is_some() => return Ok(()),
                    Ok(()) => NoFormula::NoneFits,
                    Err(error) => NoFormula::Obstructed(Obstacle::of(error)?),
                };
                if self.notes.is_empty() {
                    self.notes.push(self.brief.miss(cause));
                }
            }
            FormulaStep::Finished => {}
        }
        // This lets go of the tables.
        self.step = FormulaStep::Finished;
        Ok(())
    }

    fn notes(&self) -> &[Note] {
        &self.notes
    }

    fn notes_mut(&mut self) -> &mut Vec<Note> {
        &mut self.notes
    }
}

impl FormulaBrief {
    fn heaps(&self) -> Option<usize> {
        Some(self.counts[0]).filter(|_| self.counts.len() == 1)
    }

    fn miss(&self, cause: NoFormula) -> Note {
        Note::Missed(Miss::Formula { of: self.of, heaps: self.heaps(), cause })
    }

    /// The statements from this one on, as they are reported if the prover never gets to them.
    fn pending(&self, from: usize, formula: &FittedFormula, tables: &ExactTables) -> Vec<Note> {
        let shown =
            self.statements[from..].iter().filter(|statement| formula.is_tested && !statement.needs_proof());
        shown.map(|statement| Note::Pending(statement.conjecture(formula, tables).into())).collect()
    }
}

impl Fitting<'_> {
    fn next_chore(&self, has_finding: bool) -> Option<Chore> {
        match (&self.candidate, self.search.as_ref().map_or(SearchPhase::Quick, FormulaSearch::phase)) {
            (Some(Candidate { statement: Some(_), .. }), _) => Some(Chore::Proving),
            (Some(_), _) | (None, SearchPhase::Quick) => Some(Chore::Groundwork),
            (None, SearchPhase::Deep) => {
                Some(if has_finding { Chore::Shortening } else { Chore::DeepSearch })
            }
            (None, SearchPhase::Over) => None,
        }
    }

    fn advance(&mut self, brief: &FormulaBrief, notes: &mut Vec<Note>, study: &mut Study) -> Result<()> {
        let Some(Candidate { formula, statement }) = &mut self.candidate else {
            return self.search(brief, notes, study);
        };
        let examination = Examination { brief, tables: &self.tables, notes };
        *statement = match *statement {
            None => examination.test_further(formula, study)?,
            Some(index) => examination.judge(index, formula, study)?,
        };
        self.candidate.take_if(|candidate| candidate.statement.is_none());
        Ok(())
    }

    fn search(&mut self, brief: &FormulaBrief, notes: &mut Vec<Note>, study: &Study) -> Result<()> {
        let search = match &mut self.search {
            Some(search) => search,
            empty => {
                let may_be_proved = study.may_prove(brief.of) && brief.heaps().is_some();
                let search = empty.insert(FormulaSearch::new(&self.tables, may_be_proved, &study.budget)?);
                // The list of a period is known at once, and stands in until something shorter is found.
                notes
                    .extend(search.found().into_iter().flat_map(|list| brief.pending(0, list, &self.tables)));
                search
            }
        };
        let searched = search.run_phase(&self.tables, &study.budget);
        match searched {
            Err(error) if error.is_too_large() && search.found().is_some() => search.give_up(),
            searched => searched?,
        }
        self.candidate = search.take_found().map(|formula| Candidate { formula, statement: None });
        Ok(())
    }
}

/// What is done with a formula that fits its tables. Each step returns the statement to judge next, if any.
struct Examination<'e, 'a> {
    brief: &'e FormulaBrief,
    tables: &'e ExactTables<'a>,
    notes: &'e mut Vec<Note>,
}

impl Examination<'_, '_> {
    fn test_further(mut self, formula: &mut FittedFormula, study: &Study) -> Result<Option<usize>> {
        match test_further(&formula.text, self.tables, self.brief.heaps().is_none(), &study.budget)? {
            FurtherTest::Passed => {}
            FurtherTest::OutOfReach => formula.is_tested = false,
            FurtherTest::Failed(counterexample) => {
                self.lead_with(self.conjecture(0, formula).refuted_at(counterexample));
                return Ok(None);
            }
        }
        if !stands(self.notes) {
            *self.notes = self.brief.pending(0, formula, self.tables);
        }
        Ok(Some(0))
    }

    fn judge(mut self, index: usize, formula: &FittedFormula, study: &mut Study) -> Result<Option<usize>> {
        let statement = &self.brief.statements[index];
        let (game, (text, of, heaps)) = (study.sweep.game(), statement.formula(&formula.text, self.tables));
        let ruling = match study.prover_for(of) {
            _ if formula.reach.is_some_and(|reach| reach.are_more_expected) => Ruling::Open(Doubt::MoreRuns),
            Ok((prover, of)) => FormulaClaim { text, of, heaps }.judge(
                prover,
                game,
                statement.counts_to_refute(&self.brief.counts),
            )?,
            Err(Doubt::OpenParameters) if let Some(of) = of.provable() => FormulaClaim { text, of, heaps }
                .judge_for_all(study.sweep, &self.tables.range(), &study.budget)?,
            Err(doubt) => Ruling::Open(doubt),
        };
        let covers_all = heaps.is_none() && matches!(ruling, Ruling::Proved(_));
        let note = match ruling {
            Ruling::Open(_) | Ruling::Refuted(_) if statement.needs_proof() => None,
            Ruling::Open(_) if !formula.is_tested => {
                (index == 0).then(|| self.brief.miss(NoFormula::Untested(self.tables.range())))
            }
            ruling => Some(self.conjecture(index, formula).after(ruling, study.sweep)),
        };
        if index > 0 {
            self.notes.retain(|note| !matches!(note, Note::Pending(_)));
            self.notes.extend(note);
        } else if !(note.is_some_and(|note| self.lead_with(note)) && stands(self.notes)) {
            return Ok(None);
        }
        self.notes.extend(self.brief.pending(index + 1, formula, self.tables));
        let adds = |next: &Statement| !(covers_all && next.needs_proof());
        Ok(self.brief.statements.get(index + 1).is_some_and(adds).then_some(index + 1))
    }

    fn conjecture(&self, index: usize, formula: &FittedFormula) -> Conjecture {
        self.brief.statements[index].conjecture(formula, self.tables)
    }

    /// Drops the notes on an earlier formula for this one, unless that is surer. False if it is.
    fn lead_with(&mut self, note: Note) -> bool {
        let is_as_sure = self.notes.first().is_none_or(|earlier| earlier.rank() <= note.rank());
        if is_as_sure {
            *self.notes = vec![note];
        }
        is_as_sure
    }
}
