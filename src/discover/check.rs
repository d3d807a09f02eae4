//! Tests a guess: against tables first, and then by proof.

use dashu_int::UBig;

use super::assertion::Assertion;
use super::findings::{Check, Range};
use super::heap_counts::heap_counts;
use super::judge::{Doubt, FormulaClaim, Ruling, within_proof};
use super::prover::Prover;
use super::quantity::{Quantity, may_draw};
use super::refutation::Discrepancy;
use super::sweep::{ParameterSweep, SweptAxis, SweptCase};
use super::tables::{
    Comparison, ExactTables, Mismatch, Predictor, TableAllowance, TableQueue, TableSize, ThesisRun,
    WrittenThesis,
};
use super::thesis::judge_thesis;
use crate::budget::Budget;
use crate::error::Result;
use crate::proof::WrittenRule;
use crate::rules::form::MemoryRole;
use crate::rules::operator::Binary;
use crate::rules::thesis::{ProbedValue, Thesis, ValueProbe};
use crate::rules::{Definition, Expr, Form, Formula, Rule};
use crate::{Text, convention, limits, text};

const PROOF_SECONDS: f64 = 20.0;
/// For the positions on which a guess outgrows 64 bits: in tables of the usual size, and of one that was asked for.
const BIG_SECONDS: f64 = 1.0;
const BIG_SECONDS_IF_ASKED: f64 = 20.0;
/// For larger tables that can only give a smaller counterexample.
const WIDENING_SECONDS: f64 = 5.0;

/// What a game's values are compared with.
#[derive(Clone, Copy)]
pub enum Rival<'a> {
    Formula(&'a str, Quantity),
    /// The flag asks for outcomes alone.
    Game(&'a Definition, bool),
    Thesis(WrittenThesis<'a>),
}

pub fn check(
    definition: &Definition,
    rival: Rival,
    heaps: Option<usize>,
    max: Option<u64>,
    vary: &[SweptAxis],
    budget: &Budget,
) -> Result<Check> {
    let sweep = match rival {
        Rival::Formula(..) | Rival::Thesis(_) => ParameterSweep::new(&[definition], vary, budget)?,
        Rival::Game(other, _) => ParameterSweep::new(&[definition, other], vary, budget)?,
    };
    let max = max.map(|max| i64::try_from(max).unwrap_or(i64::MAX).min(i64::MAX - 1));
    let trial = Trial::new(&sweep, rival, heaps, max, budget)?;
    Ok(trial.run()?.within(trial.scope(definition)).for_mover(sweep.premises().mover))
}

/// One guess, and where it is tested.
struct Trial<'a> {
    sweep: &'a ParameterSweep,
    rival: Rival<'a>,
    of: Quantity,
    /// `None` is any number.
    heaps: Option<usize>,
    counts: Vec<usize>,
    /// The memories that the guess names.
    memories_read: Vec<String>,
    /// The values that a thesis asks for.
    probes: Vec<ValueProbe>,
    /// The largest heap, if one was asked for.
    max: Option<i64>,
    budget: &'a Budget,
}

/// What tables say of a guess.
enum TableResult {
    Refuted(Box<Check>),
    Holds(Agreement),
}

struct Agreement {
    range: Range,
    /// Past the range, the rule or the guess is too large to compute.
    is_cut_short: bool,
    /// No larger table was asked for.
    is_all: bool,
}

impl<'a> Trial<'a> {
    fn new(
        sweep: &'a ParameterSweep,
        rival: Rival<'a>,
        heaps: Option<usize>,
        max: Option<i64>,
        budget: &'a Budget,
    ) -> Result<Self> {
        let games = &sweep.cases[0].games;
        let heaps = heaps.or(games.iter().find_map(|(_, rule)| rule.form.heap_count));
        let Thesis { formula, probes } = rival.compiled(&games[0], heaps, budget)?;
        let (of, memories_read) = (rival.quantity(games, &probes)?, memories_in(&formula));
        let (heaps, fewest) =
            match heaps_meant(&with_regions(formula, &games[0], heaps, budget)?, sweep.form()) {
                HeapsMeant::Exactly(count) => (heaps.or(Some(count)), 1),
                HeapsMeant::AtLeast(count) => (heaps, count),
            };
        Ok(Self {
            sweep,
            rival,
            of,
            heaps,
            counts: heap_counts(games, heaps, fewest, budget)?,
            memories_read,
            probes,
            max,
            budget,
        })
    }

    /// Tables of the usual size go first. Larger ones that were asked for are made only if no proof decides.
    fn run(&self) -> Result<Check> {
        let usual = match self.on_usual_tables() {
            Ok(TableResult::Refuted(check)) => return Ok(*check),
            Ok(TableResult::Holds(agreement)) => Ok(agreement),
            Err(error) if error.is_too_large() => Err(error),
            Err(error) => return Err(error),
        };
        let doubt = match Ruling::or_out_of_time(self.prove(usual.as_ref().ok()))? {
            Ruling::Proved(proof) => return Ok(Check::proved(proof)),
            Ruling::Refuted(heaps) => return Ok(self.refuted_by_proof(&self.sweep.cases[0], heaps)),
            Ruling::Open(doubt) => doubt,
        };
        if let Some((case, heaps)) = self.refuted_in_doubted_game(&doubt) {
            return Ok(self.refuted_by_proof(&case, heaps));
        }
        let result = match self.max.filter(|_| !usual.as_ref().is_ok_and(|agreement| agreement.is_all)) {
            Some(max) => self.on_tables_up_to(max, self.budget)?,
            None => TableResult::Holds(usual?),
        };
        Ok(match result {
            TableResult::Refuted(check) => *check,
            TableResult::Holds(Agreement { range, is_cut_short, .. }) => {
                Check::checked(self.claim(), range, is_cut_short, &doubt)
            }
        })
    }

    /// A verdict covers one starting value of each memory, where a reader might think that it covers all.
    fn scope(&self, definition: &Definition) -> Option<Text> {
        let mut given = WrittenRule::of(definition).memory;
        // The claim itself names the mover.
        given
            .retain(|name, _| definition.syntax.players.is_none() || *name != definition.syntax.mover_name());
        let is_fixed = |name: &&String| !given.contains_key(*name) && !self.sweep.names.contains(name);
        let fixed = self.memories_read.iter().filter(is_fixed).map(|name| text!("found-scope-start", name));
        let given = given.iter().map(|(name, value)| text!("found-scope-given", name, value));
        let conditions: Vec<Text> = given.chain(fixed).collect();
        (!conditions.is_empty())
            .then(|| text!("found-scope", conditions = Text::joined(conditions, text!("join-list"))))
    }

    fn on_usual_tables(&self) -> Result<TableResult> {
        let largest_heap = self.max.unwrap_or(i64::MAX);
        let size = TableSize::Within(TableAllowance { largest_heap, ..TableAllowance::USUAL });
        let tables = TableQueue::new(self.sweep, &self.counts, self.of, size).finish(self.budget)?;
        match self.compare(&tables, BIG_SECONDS)? {
            Comparison::Differs(mismatch) => {
                Ok(TableResult::Refuted(self.refuted_by_smallest(&tables, &mismatch).into()))
            }
            Comparison::Agrees { range, is_cut_short } => {
                let is_all = !is_cut_short && tables.reach(largest_heap);
                Ok(TableResult::Holds(Agreement { range, is_cut_short, is_all }))
            }
        }
    }

    fn on_tables_up_to(&self, max: i64, for_tables: &Budget) -> Result<TableResult> {
        let size = TableSize::UpTo(max);
        let tables = TableQueue::new(self.sweep, &self.counts, self.of, size).finish(for_tables)?;
        Ok(match self.compare(&tables, BIG_SECONDS_IF_ASKED)? {
            Comparison::Differs(mismatch) => TableResult::Refuted(self.refuted_by(&tables, &mismatch).into()),
            Comparison::Agrees { range, is_cut_short } => {
                TableResult::Holds(Agreement { range, is_cut_short, is_all: true })
            }
        })
    }

    /// A counterexample of smaller total than this one may have a heap that the tables do not reach.
    fn refuted_by_smallest(&self, tables: &ExactTables, mismatch: &Mismatch) -> Check {
        let max = mismatch.spot.total().min(self.max.unwrap_or(i64::MAX));
        if tables.all.iter().any(|table| table.max < max)
            && let Ok(TableResult::Refuted(check)) =
                self.on_tables_up_to(max, &self.budget.with_patience(WIDENING_SECONDS))
        {
            return *check;
        }
        self.refuted_by(tables, mismatch)
    }

    fn compare(&self, tables: &ExactTables, big_seconds: f64) -> Result<Comparison> {
        let for_each = big_seconds / tables.all.len() as f64;
        tables.compare(
            |table| match self.rival {
                Rival::Formula(text, _) => Predictor::of_formula(table, text, for_each, self.budget),
                Rival::Thesis(written) => {
                    Ok(Predictor::Thesis(ThesisRun::new(table, written, for_each, self.budget)?.into()))
                }
                Rival::Game(..) => Ok(Predictor::of_other_game(table)),
            },
            self.budget,
        )
    }

    fn refuted_by(&self, tables: &ExactTables, Mismatch { spot, guessed }: &Mismatch) -> Check {
        let table = &tables.all[spot.table];
        let values = table
            .truth(&spot.heaps)
            .map(|truth| Discrepancy { truth: truth.into(), guessed: guessed.0.clone() });
        let reason = values.map(|values| values.text(self.rival, self.of, &table.case.games[0].1.form));
        let reason = match self.rival {
            Rival::Thesis(written) => {
                let run = ThesisRun::new(table, written, BIG_SECONDS, self.budget);
                run.ok().and_then(|mut run| run.discrepancy(&spot.heaps)).or(reason)
            }
            _ => reason,
        };
        let heaps = spot.heaps.iter().map(|&heap| UBig::from(heap.unsigned_abs()));
        Check::refuted(self.sweep.counterexample(table.case, heaps), reason)
    }

    fn refuted_in_doubted_game(&self, doubt: &Doubt) -> Option<(SweptCase, Vec<UBig>)> {
        let Rival::Formula(text, of) = self.rival else { return None };
        let claim = FormulaClaim { text: text.into(), of: of.provable()?, heaps: self.heaps };
        claim.refuted_in_doubted_game(doubt, self.sweep, self.budget)
    }

    fn refuted_by_proof(&self, case: &SweptCase, heaps: Vec<UBig>) -> Check {
        let values = Discrepancy::work_out(&case.games, self.rival, self.of, &heaps, self.budget);
        let reason = values.map(|values| values.text(self.rival, self.of, self.sweep.form()));
        Check::refuted(self.sweep.counterexample(case, heaps), reason)
    }

    fn claim(&self) -> Text {
        let sameness = match (self.rival, self.of) {
            (Rival::Formula(text, of), _) => {
                return Assertion::of_formula(of, text, self.heaps, self.sweep).words;
            }
            (Rival::Thesis(WrittenThesis { text, .. }), _) => {
                let is_length = |probe: &ValueProbe| {
                    probe.of == ProbedValue::Length && (probe.is_of_other_game || may_draw(self.sweep.form()))
                };
                if self.probes.iter().any(is_length) {
                    text!("claim-holds-outside-draws", statement = text.trim())
                } else {
                    text!("claim-holds", statement = text.trim())
                }
            }
            (Rival::Game(..), Quantity::Grundy) => text!("claim-same-values"),
            (Rival::Game(..), Quantity::Score) => text!("claim-same-scores"),
            (Rival::Game(..), _) => text!("claim-same-outcomes"),
        };
        self.sweep.premises().on_heaps(self.heaps, sameness)
    }

    fn prove(&self, agreement: Option<&Agreement>) -> Result<Ruling> {
        let first_games = self.sweep.cases[0].games.iter();
        let of = match first_games
            .map(|(_, rule)| within_proof(self.of, &rule.form))
            .collect::<Result<Vec<_>, _>>()
        {
            Ok(asked) => asked[0],
            Err(doubt) => return Ok(Ruling::Open(doubt)),
        };
        let budget = self.budget.with_backstop(PROOF_SECONDS, 0.8);
        let Some(games) = self.sweep.only() else {
            let Rival::Formula(text, _) = self.rival else { return Ok(Ruling::Open(Doubt::SweptNames)) };
            let range = agreement.map(|agreement| agreement.range.clone()).unwrap_or_default();
            let claim = FormulaClaim { text: text.into(), of, heaps: self.heaps };
            return claim.judge_for_all(self.sweep, &range, &budget);
        };
        if !games.iter().all(|(_, rule)| rule.starts_as_written()) {
            return Ok(Ruling::Open(Doubt::MemoryIsList));
        }
        let mut prover = Prover::new(&games[0], &budget);
        match self.rival {
            Rival::Formula(text, _) => FormulaClaim { text: text.into(), of, heaps: self.heaps }.judge(
                &mut prover,
                &games[0],
                &self.counts,
            ),
            Rival::Thesis(written) => {
                judge_thesis(&games[0], (written, &self.probes), self.heaps, &self.counts, &budget)
            }
            Rival::Game(..) => {
                Ruling::of(prover.compare(&mut Prover::new(&games[1], &budget), self.heaps, of))
            }
        }
    }
}

impl Rival<'_> {
    /// What it says in the rule's names. Another game says nothing.
    fn compiled(
        self,
        (definition, rule): &(Definition, Rule),
        heaps: Option<usize>,
        budget: &Budget,
    ) -> Result<Thesis> {
        let text = match self {
            Self::Thesis(written) => return Thesis::new(written.text, definition, &rule.form, heaps, budget),
            Self::Formula(text, _) => text,
            Self::Game(..) => "0",
        };
        Ok(Thesis { formula: Formula::new(text, definition, &rule.form, heaps, budget)?, probes: Vec::new() })
    }

    /// What is compared. Of two games, it is the most that both have. For a thesis it only sizes the tables.
    fn quantity(self, games: &[(Definition, Rule)], probes: &[ValueProbe]) -> Result<Quantity> {
        let all = |test: fn(&Form) -> bool| games.iter().all(|(_, rule)| test(&rule.form));
        Ok(match self {
            Self::Formula(_, of) => of.must_exist_in(&games[0].1.form).map(|()| of)?,
            Self::Thesis(_)
                if probes.iter().any(|probe| probe.of == ProbedValue::Grundy && !probe.is_of_other_game) =>
            {
                Quantity::Grundy.must_exist_in(&games[0].1.form).map(|()| Quantity::Grundy)?
            }
            Self::Thesis(_) | Self::Game(_, true) => Quantity::Outcome,
            Self::Game(..) if all(|form| convention::of(form).has_nimbers()) => Quantity::Grundy,
            Self::Game(..) if all(Form::has_scores) => Quantity::Score,
            Self::Game(..) => Quantity::Outcome,
        })
    }
}

/// The formula together with each `where` of the rule, since they all say how many heaps are meant.
fn with_regions(
    mut formula: Formula,
    (definition, rule): &(Definition, Rule),
    heaps: Option<usize>,
    budget: &Budget,
) -> Result<Formula> {
    for node in &definition.syntax.regions {
        let region = Formula::new(definition.source.slice(node.span), definition, &rule.form, heaps, budget)?;
        formula.expression = Expr::Binary(Binary::And, Box::new([region.expression, formula.expression]));
        formula.is_for_one_part |= region.is_for_one_part;
    }
    Ok(formula)
}

fn memories_in(Formula { expression, form, .. }: &Formula) -> Vec<String> {
    let shared = form.memory.iter().enumerate().filter(|&(slot, memory)| {
        memory.role != MemoryRole::Mover && expression.any(&mut |node| *node == Expr::Memory(slot))
    });
    let of_parts = form.part_memory.iter().enumerate().filter(|&(slot, _)| {
        expression.any(&mut |node| matches!(node, Expr::PartMemory(read, _) if *read == slot))
    });
    shared.chain(of_parts).map(|(_, memory)| memory.name.clone()).collect()
}

/// The numbers of heaps that a formula can be about.
enum HeapsMeant {
    Exactly(usize),
    AtLeast(usize),
}

fn heaps_meant(formula: &Formula, form: &Form) -> HeapsMeant {
    if formula.is_for_one_part {
        return HeapsMeant::Exactly(form.part_width);
    }
    let (mut named, mut reads_all) = (0, false);
    formula.expression.any(&mut |node| {
        named = node.heap_index().map_or(named, |index| named.max(index + 1));
        reads_all |= node.folds_heaps() || *node == Expr::HeapCount;
        false
    });
    let fewest = named.clamp(1, limits::TABLE_HEAPS + 1).next_multiple_of(form.part_width);
    if named > 0 && !reads_all { HeapsMeant::Exactly(fewest) } else { HeapsMeant::AtLeast(fewest) }
}
