//! Periods or discovery over a family of games.

use std::path::Path;

use super::family::Family;
use super::file::RowFile;
use super::format::{SurveyFormat, tag};
use super::job::{SurveyJob, SurveyOptions};
use super::row::{SurveyRow, SurveyVerdict, one_line};
use super::workers::in_order;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::text;
use crate::wording::quoted;

/// A survey, and the rows that it has so far. They come in the order of the family.
///
/// [`run`](Self::run) does the work here. To do it elsewhere, send each [`job`](Self::job) to
/// [`run_job`](Self::run_job), and [`record`](Self::record) the rows.
///
/// ```
/// use nimlab::{Budget, Family, Survey};
///
/// let budget = Budget::default();
/// let mut survey = Survey::new(Family::subtraction(3)?, Default::default(), &budget)?;
/// survey.run(&budget, |_| Ok::<(), nimlab::Error>(()))?;
/// assert_eq!((&*survey.rows()[6].game, survey.rows()[6].period), ("subtract:1,2,3", Some(4)));
/// # Ok::<(), nimlab::Error>(())
/// ```
pub struct Survey {
    assignment: Assignment,
    ledger: Ledger,
}

/// What is to be done, which all threads share.
struct Assignment {
    family: Family,
    options: SurveyOptions,
    tag: String,
}

/// What is done.
#[derive(Default)]
struct Ledger {
    rows: Vec<SurveyRow>,
    file: Option<RowFile>,
}

impl Survey {
    /// Fails if no game of the family is valid. One among valid games gets a row that says why it is not.
    pub fn new(family: Family, options: SurveyOptions, budget: &Budget) -> Result<Self> {
        let assignment = Assignment { tag: tag(&family, &options), family, options };
        let mut first_flaw = None;
        for index in 0..assignment.family.len() {
            budget.check()?;
            match assignment.job(index)?.flaw(budget) {
                Some(flaw) => first_flaw = first_flaw.or(Some(flaw)),
                None => return Ok(Self { assignment, ledger: Ledger::default() }),
            }
        }
        Err(first_flaw.expect("a family is never empty"))
    }

    /// Starts over from the rows in this file, if it exists, and adds each further row to it at once.
    ///
    /// A torn last line is dropped. A file that is not this survey's, or is in use, is refused and left as it is.
    pub fn kept_in(self, path: &Path, format: SurveyFormat) -> Result<Self> {
        let (file, rows) = RowFile::open(path, format, &self.assignment.family, &self.assignment.tag)?;
        Ok(Self { ledger: Ledger { rows, file: Some(file) }, ..self })
    }

    /// The number of games, which is the number of rows at the end.
    pub fn games(&self) -> usize {
        self.assignment.family.len()
    }

    /// What stands before its first row: a line, or nothing.
    pub fn header(&self, format: SurveyFormat) -> &'static str {
        format.header_for(&self.assignment.tag)
    }

    /// The rows so far.
    pub fn rows(&self) -> &[SurveyRow] {
        &self.ledger.rows
    }

    /// Works through the games that have no row, one on each of the budget's threads, and visits each new row.
    ///
    /// The limits on a game are those of the [`SurveyOptions`].
    pub fn run<E: From<Error>>(
        &mut self,
        budget: &Budget,
        mut visit: impl FnMut(&SurveyRow) -> Result<(), E>,
    ) -> Result<(), E> {
        let Self { assignment, ledger } = self;
        let work = |index| assignment.job(index)?.run(budget);
        in_order(ledger.rows.len()..assignment.family.len(), budget.threads(), work, |row| {
            ledger.add(assignment, row?)?;
            budget.report("games", ledger.rows.len() as u64, Some(assignment.family.len() as u64));
            visit(&ledger.rows[ledger.rows.len() - 1])
        })
    }

    /// The work on one game, counted from 0, as text that this version of nimlab can run on any machine.
    pub fn job(&self, index: usize) -> Result<String> {
        if index >= self.games() {
            return Err(Error::bad_input(text!("job-no-such-game", index)));
        }
        Ok(self.assignment.job(index)?.to_text())
    }

    /// Does a [`job`](Self::job) on this thread. The job has its own limits, and `budget` can cancel it.
    pub fn run_job(job: &str, budget: &Budget) -> Result<SurveyRow> {
        SurveyJob::from_text(job)?.run(budget)
    }

    /// Adds the row of the first game that has none. Any other row is refused.
    pub fn record(&mut self, row: SurveyRow) -> Result<()> {
        self.ledger.add(&self.assignment, row)
    }

    /// Gives the first game that has no row an `error` row with this note, as when it kills every worker.
    pub fn give_up(&mut self, note: &str) -> Result<&SurveyRow> {
        let index = self.rows().len();
        if index == self.games() {
            return Err(Error::bad_input(text!("job-none-left")));
        }
        let (game, survey) = (self.assignment.family.name(index), self.assignment.tag.clone());
        let verdict = SurveyVerdict::Error;
        self.record(SurveyRow { game, survey, verdict, notes: one_line(note), ..SurveyRow::default() })?;
        Ok(&self.rows()[index])
    }
}

impl Assignment {
    fn job(&self, index: usize) -> Result<SurveyJob> {
        SurveyJob::new(&self.family, index, &self.options, &self.tag)
    }
}

impl Ledger {
    fn add(&mut self, Assignment { family, tag, .. }: &Assignment, row: SurveyRow) -> Result<()> {
        let index = self.rows.len();
        if index == family.len() || row.survey != *tag || row.game != family.name(index) {
            return Err(Error::bad_input(text!("job-out-of-order", game = quoted(&row.game))));
        }
        self.file.iter_mut().try_for_each(|file| file.add(&row))?;
        self.rows.push(row);
        self.file.iter().filter(|_| index + 1 == family.len()).try_for_each(RowFile::sync)
    }
}
