//! A game as a program in C++ or Python.

#[cfg(not(target_family = "wasm"))]
mod trial;

use super::game::Game;
use super::problem::Problem;
use crate::budget::Budget;
use crate::contest::say::SayDetail;
use crate::discover::{Certainty, Finding, Pattern, Quantity, Quest, QuotientQuest, discover};
use crate::error::{Error, Result};
use crate::export::{Basis, ExportTask, ExportWish, ProgramLanguage, WrittenProgram, write};
use crate::methods::answer::Method;
use crate::proof::one_misere_heap;
use crate::rules::Definition;
use crate::{Language, Text, text};

/// How long a pattern is looked for, unless there is a time limit. Then it is this share of what is left.
const SECONDS_FOR_A_PATTERN: f64 = 10.0;
const SHARE_FOR_A_PATTERN: f64 = 0.6;
/// The same for a misère quotient, where that is looked for first.
const SECONDS_FOR_A_QUOTIENT: f64 = 5.0;
const SHARE_FOR_A_QUOTIENT: f64 = 0.3;

/// Which program to write. Start from [`new`](Self::new) and change fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExportOptions {
    /// What it is written in.
    pub language: ProgramLanguage,
    /// It need serve only this many heaps. `None` is the rule's or the layout's own number, or else any.
    pub heaps: Option<usize>,
    /// `Theory` is a closed form, `Proof` a proved pattern, and the others the brute force. `None` is the best known.
    pub method: Option<Method>,
    /// Among functions, write `best_move` too. A problem has it if its words tell of a move.
    pub with_move: bool,
    /// Among functions, write `length` too.
    pub with_length: bool,
    /// Run it against the engine first, with the compiler or the Python that is found on this machine.
    pub tries_out: bool,
}

impl ExportOptions {
    /// The best that is known, tried out first.
    pub fn new(language: ProgramLanguage) -> Self {
        Self { language, heaps: None, method: None, with_move: false, with_length: false, tries_out: true }
    }
}

/// A standalone program, or some functions.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Export {
    /// Its text, with the opening comment in English.
    pub source: String,
    /// `Theory` for a closed form, `Proof` for a proved pattern, `Table` for a checked one, and `Search` for none.
    pub method: Method,
    /// How sure its closed form or pattern is. The brute force rests on none.
    pub verdict: Option<Certainty>,
    /// The number of cases on which it was run and agreed with the engine. It is 0 if it was not run.
    pub cases_tried: u64,
    program: WrittenProgram,
    trial: TrialReport,
}

/// What became of running a program.
#[derive(Clone, Debug)]
enum TrialReport {
    #[cfg_attr(target_family = "wasm", expect(dead_code))]
    Agreed(u64),
    NotRun(Text),
}

impl Export {
    fn new(program: WrittenProgram, trial: TrialReport) -> Self {
        let cases_tried = if let TrialReport::Agreed(cases) = trial { cases } else { 0 };
        let (method, verdict) = (program.method, program.verdict);
        let export = Self { source: String::new(), method, verdict, cases_tried, program, trial };
        Self { source: export.source_in(Language::English), ..export }
    }

    /// Its text, with the opening comment in this language.
    pub fn source_in(&self, language: Language) -> String {
        let note = if self.cases_tried > 0 { text!("export-was-run") } else { text!("export-was-not-run") };
        self.program.source(Some(&note), language)
    }

    /// What it rests on and how it was tried, which can be had in any language.
    pub fn text(&self) -> Text {
        let trial = match &self.trial {
            &TrialReport::Agreed(n) => text!("export-agreed", n),
            TrialReport::NotRun(reason) => text!("export-not-run", reason),
        };
        Text::joined([self.program.claim.clone(), trial], "\n")
    }
}

impl Game {
    /// Functions of a list of heaps, such as `wins`, from the best that is known of the game: a closed form, a proved
    /// pattern, a checked one, or else the brute force. A parameter with no value becomes a global variable.
    ///
    /// ```
    /// use nimlab::{Budget, ExportOptions, Game, ProgramLanguage};
    ///
    /// let mut options = ExportOptions::new(ProgramLanguage::Python);
    /// options.tries_out = false;
    /// let export = Game::parse("range:2,5")?.export(&options, &Budget::default())?;
    /// assert!(export.source.contains("return n % 7 // 2"));
    /// # Ok::<(), nimlab::Error>(())
    /// ```
    pub fn export(&self, options: &ExportOptions, budget: &Budget) -> Result<Export> {
        Exporter::new(self, None, options, budget)?.best()
    }

    /// Functions for one of the game's findings, if it can be written so. They are not tried out.
    pub(crate) fn export_finding(
        &self,
        finding: &Finding,
        language: ProgramLanguage,
        budget: &Budget,
    ) -> Option<Export> {
        let game = finding.mover.iter().try_fold(self.clone(), |game, mover| game.mover(mover)).ok()?;
        let wish = ExportWish { language, problem: None, heaps: None, details: Vec::new() };
        let mut task = ExportTask::new(&game.definition, wish, budget).ok()?;
        let is_of_values = matches!(
            finding.pattern,
            Pattern::Period { .. }
                | Pattern::Recurrence { .. }
                | Pattern::Formula { of: Quantity::Grundy, .. }
        );
        let heaps = if matches!(finding.pattern, Pattern::Period { .. } | Pattern::Repetition { .. }) {
            Some(1)
        } else {
            finding.heaps
        };
        let adds_up = is_of_values && heaps == Some(task.form.part_width) && task.part().is_some();
        (task.heaps, task.needs_outcome) = (heaps.filter(|_| !adds_up).or(task.heaps), false);
        let program = write(&task, Basis::Finding(finding)).ok()??;
        Some(Export::new(program, TrialReport::NotRun(text!("export-not-asked"))))
    }
}

impl Problem {
    /// As [`Game::export`], but a whole program that reads this problem's input and prints its words.
    pub fn export(&self, options: &ExportOptions, budget: &Budget) -> Result<Export> {
        Exporter::new(&self.game, Some(self), options, budget)?.best()
    }
}

struct Exporter<'a> {
    #[cfg_attr(target_family = "wasm", expect(dead_code))]
    problem: Option<&'a Problem>,
    options: &'a ExportOptions,
    task: ExportTask<'a>,
}

impl<'a> Exporter<'a> {
    fn new(
        game: &'a Game,
        problem: Option<&'a Problem>,
        options: &'a ExportOptions,
        budget: &'a Budget,
    ) -> Result<Self> {
        let details = [(SayDetail::Length, options.with_length), (SayDetail::Position, options.with_move)];
        let wish = ExportWish {
            language: options.language,
            problem: problem.map(|problem| (&problem.layout, &problem.say)),
            heaps: options.heaps,
            details: details
                .into_iter()
                .filter_map(|(detail, is_wanted)| is_wanted.then_some(detail))
                .collect(),
        };
        Ok(Self { problem, options, task: ExportTask::new(&game.definition, wish, budget)? })
    }

    fn best(&self) -> Result<Export> {
        let allows = |method| self.options.method.is_none_or(|only| only == method);
        let theorem = if allows(Method::Theory) { write(&self.task, Basis::Theorem)? } else { None };
        let is_settled = theorem.as_ref().is_some_and(|program| program.verdict == Some(Certainty::Proved));
        let findings = if allows(Method::Proof) && !is_settled { self.findings()? } else { Vec::new() };
        let with =
            |verdict| findings.iter().filter(move |finding| finding.verdict == verdict).map(Basis::Finding);
        let checked = with(Certainty::Checked).filter(|_| self.options.method.is_none());
        let search = (allows(Method::Table) || allows(Method::Search)).then_some(Basis::Search);
        for basis in
            with(Certainty::Proved).chain(theorem.map(|_| Basis::Theorem)).chain(checked).chain(search)
        {
            let Some(program) = write(&self.task, basis)? else { continue };
            match self.tried_out(&program, basis) {
                Ok(trial) => return Ok(Export::new(program, trial)),
                // A pattern that was only checked may fail further out.
                Err(_) if program.verdict == Some(Certainty::Checked) => self.task.budget.check()?,
                Err(error) => return Err(error),
            }
        }
        Err(Error::out_of_reach(if allows(Method::Theory) {
            text!("export-no-theorem")
        } else {
            text!("export-no-proof")
        }))
    }

    fn tried_out(&self, program: &WrittenProgram, basis: Basis) -> Result<TrialReport> {
        #[cfg(not(target_family = "wasm"))]
        if self.options.tries_out {
            return trial::run(self, program, basis);
        }
        let _ = (program, basis);
        Ok(TrialReport::NotRun(text!("export-not-asked")))
    }

    /// A discovery on a named number of heaps leaves it out, and any other does not stop at the rule's bound.
    fn quotient(&self) -> Result<Option<Finding>> {
        let task = &self.task;
        let is_sum = task.heaps != Some(1) || task.form.splits();
        let max = task.largest_heap().and_then(|heap| heap.try_into().ok());
        let is_left_out = task.heaps.is_some() || max.is_some();
        let may_serve = task.open.is_empty() && !task.wants(SayDetail::Length);
        if !(is_sum && is_left_out && may_serve) || one_misere_heap(&task.form).is_none() {
            return Ok(None);
        }
        let quest =
            Quest { periods_only: true, quotient: QuotientQuest { max, keeper: None }, ..Quest::default() };
        let budget = task.budget.with_backstop(SECONDS_FOR_A_QUOTIENT, SHARE_FOR_A_QUOTIENT);
        let found = discover(task.definition, quest, &budget, &mut |_| {});
        task.budget.check()?;
        Ok(found
            .into_iter()
            .flat_map(|discovery| discovery.findings)
            .find(|finding| self.is_served_by(finding)))
    }

    fn is_served_by(&self, finding: &Finding) -> bool {
        finding.verdict == Certainty::Proved
            && write(&self.task, Basis::Finding(finding)).is_ok_and(|program| program.is_some())
    }

    /// Formulas, then periods and quotients, then automata. The search ends at the first proof that serves.
    fn findings(&self) -> Result<Vec<Finding>> {
        let task = &self.task;
        if !task.read_memories.is_empty()
            || task.unopened.is_some()
            || task.open.iter().any(|(_, is_list)| *is_list)
        {
            return Ok(Vec::new());
        }
        if let Some(quotient) = self.quotient()? {
            return Ok(vec![quotient]);
        }
        let is_one_part = task.part().is_some() && task.heaps != Some(task.form.part_width);
        let quest = |heaps| Quest {
            quotient: Default::default(),
            heaps,
            periods_only: false,
            of: task.wants(SayDetail::Length).then_some(Quantity::Length),
        };
        let (mut findings, definition) = (Vec::new(), self.studied()?);
        let budget = task.budget.with_backstop(SECONDS_FOR_A_PATTERN, SHARE_FOR_A_PATTERN);
        // The values of one part serve any number of them.
        for heaps in is_one_part.then_some(Some(task.form.part_width)).into_iter().chain([task.heaps]) {
            let (own, mut is_served) = (budget.with_own_switch(), false);
            let found = discover(&definition, quest(heaps), &own, &mut |finding| {
                if self.is_served_by(finding) {
                    is_served = true;
                    own.cancel();
                }
            });
            task.budget.check()?;
            findings.extend(found.into_iter().flat_map(|discovery| discovery.findings));
            if is_served || task.heaps.is_none() {
                break;
            }
        }
        let rank = |finding: &Finding| match finding.pattern {
            Pattern::Formula { .. } => 0,
            Pattern::Automaton { .. } => 2,
            _ => 1,
        };
        Ok((0..3)
            .flat_map(|wanted| findings.iter().filter(move |finding| rank(finding) == wanted))
            .cloned()
            .collect())
    }

    /// The rule with one first mover, and with no default for a parameter that is read, so that it is swept.
    fn studied(&self) -> Result<Definition> {
        let definition = self.task.definition;
        let mut text = definition.source.text().to_string();
        for (name, default) in definition.syntax.params.iter().rev() {
            if let Some(default) =
                default.as_ref().filter(|_| self.task.open.iter().any(|(open, _)| *open == name.text))
            {
                text.replace_range(name.span.end..default.span.end, "");
            }
        }
        let Definition { source, syntax, .. } = Definition::parse(definition.source.origin(), &text)?;
        let mut studied = Definition { source, syntax, ..definition.clone() };
        if let Some([first, _]) = &definition.syntax.players
            && !definition.settings.contains_key(&definition.syntax.mover_name())
        {
            studied.set_mover(&first.text)?;
        }
        Ok(studied)
    }
}
