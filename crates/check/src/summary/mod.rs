//! Proofs for any number of heaps, by induction on a few named heaps and a summary of the rest.
//!
//! Each generator over the heaps, in the claim or in the rule, becomes a *summary*: an XOR, a sum, a greatest or a
//! least. A move names the few heaps that it changes, and leaves the summaries of the others as they are. So the
//! step of the induction is arithmetic on a fixed number of numbers, which automata in base 2 decide.
//!
//! # Why it is sound
//!
//! A set here is an automaton on summaries, and holds a position if it accepts the position's true summaries. What it
//! does with numbers that sum up no heaps is of no account. Two facts about lists are used, both in `kinds.rs`:
//!
//! 1. The summaries of a list are among those that `joined` gives for any one of its heaps and the rest.
//! 2. A summary that is not 0 guarantees a heap: one that is the greatest, one that adds to the sum, or for each 1 of
//!    an XOR one that has it too.
//!
//! By the first, trying every heap with every rest gives a set with *all* positions that have a move into a target.
//! By the second, if every guaranteed heap has such a move whatever the rest is, the position *surely* has one.
//! A loss must be outside the first set for the target "not a win", and a win inside the second for the target "a
//! loss". Every move falls in one well-founded order, so by induction the losses and the wins are as they are called.
//! Each approximation can thus only lose a proof.
//!
//! A rule may remember the heap of the last move. That heap then stays named, and the summaries leave it out.
//! The claim speaks only of openings, so the evidence says what it needs of later positions.

mod kinds;
mod moves;
mod naming;
mod numbers;
mod reading;
mod sets;
mod tracks;

use serde::{Deserialize, Serialize};

use self::moves::{PlayOrder, SummaryMove, leading_into};
use self::naming::{NamedMove, named_moves};
use self::reading::SummaryReader;
use self::sets::SummarySets;
use self::tracks::{GRUNDY, HELD, read, translator};
use crate::automata::{Algebra, Dfa};
use crate::claim::Provable;
use crate::objection::{Checked, Objection, Translated, require};
use crate::rules::operator::Binary;
use crate::rules::{Expr, Form};

const MOST_PLIES: usize = 4;

/// The evidence of a proof for any number of heaps. Each text is a formula, as in a claim.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SummaryPlan {
    /// Summaries that the proof needs beside those of the claim and the rule.
    pub also: Vec<String>,
    /// Just for a rule with a memory.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub later: Option<LaterPlay>,
}

/// Some losses and wins after the opening, which can be forced back into each other in so many moves.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LaterPlay {
    pub losing: String,
    pub winning: String,
    pub plies: usize,
}

impl SummaryPlan {
    /// Checks that the formula is right on every opening, of any number of heaps. `algebra` is in base 2.
    pub(crate) fn check(
        &self,
        form: &Form,
        formula: &Expr,
        of: Provable,
        compile: &dyn Fn(&str) -> Checked<Expr>,
        algebra: &mut Algebra,
    ) -> Checked<()> {
        must_be_covered(form, of)?;
        require(self.later.is_some() != form.memory.is_empty(), Objection::WrongKindOfEvidence)?;
        let mut reader = SummaryReader::default();
        let formula = reader.read(formula)?;
        for text in &self.also {
            reader.read(&compile(text)?)?;
        }
        let first_moves = named_moves(form, &mut reader)?;
        let mut later = None;
        if let Some(LaterPlay { losing, winning, plies }) = &self.later {
            require((1..=MOST_PLIES).contains(plies), Objection::WrongKindOfEvidence)?;
            reader.holds = true;
            let seeds = [reader.read(&compile(losing)?)?, reader.read(&compile(winning)?)?];
            later = Some((seeds, *plies, named_moves(form, &mut reader)?));
        }

        let sets = &mut SummarySets::new(algebra, &reader.into_summaries())?;
        let opening = PlayStage::new(first_moves, form.misere, sets)?;
        let holds = match (later, of) {
            (None, Provable::Grundy) => {
                play_ends(&[&opening], sets)? && opening.has_values(&formula, sets)?
            }
            (None, Provable::Losing) => {
                let claimed = claimed(&formula, sets)?;
                play_ends(&[&opening], sets)? && opening.forces(&claimed, &claimed, sets)?
            }
            (Some((seeds, plies, moves)), _) => {
                let (claimed, stage) = (claimed(&formula, sets)?, PlayStage::new(moves, form.misere, sets)?);
                play_ends(&[&opening, &stage], sets)?
                    && opening.forces(&claimed, &stage.grown(&seeds, plies, sets)?, sets)?
            }
        };
        require(holds, Objection::SummariesTooWeak)
    }
}

fn must_be_covered(form: &Form, of: Provable) -> Checked<()> {
    require(form.is_classic(), Objection::NotClassic)?;
    require(form.heap_count.is_none(), Objection::FixedHeapCount)?;
    require(form.veto.is_none() && form.part_width == 1 && !form.has_rows(), Objection::MovesNotNamed)?;
    let may_name_a_heap = match &form.memory[..] {
        [] => true,
        [last] => last.start == Expr::Const(0) && of == Provable::Losing && form.mover_slot().is_none(),
        _ => false,
    };
    require(may_name_a_heap && form.part_memory.is_empty(), Objection::MemoryNotAHeap)
}

fn play_ends(stages: &[&PlayStage], sets: &mut SummarySets) -> Checked<bool> {
    for play_order in [PlayOrder::Total, PlayOrder::FromLast, PlayOrder::FromFirst] {
        let mut moves = stages.iter().flat_map(|stage| &stage.moves);
        if moves.try_fold(true, |all, own| Checked::Ok(all && own.falls(play_order, sets)?))? {
            return Ok(true);
        }
    }
    Err(Objection::NoDescent)
}

/// Where a formula holds, of positions that have a heap. It must fail on none of them.
fn where_true(formula: &Expr, sets: &mut SummarySets) -> Checked<Dfa> {
    let context = sets.containing(&[HELD])?;
    translator(sets.algebra, &context)
        .truth(formula)
        .map_err(|objection| objection.within(Translated::Formula))
}

/// The losses and the wins, as a formula has them.
fn claimed(formula: &Expr, sets: &mut SummarySets) -> Checked<[Dfa; 2]> {
    let losses = where_true(formula, sets)?;
    Ok([losses.clone(), sets.algebra.not(&losses)?])
}

/// The moves of the openings, or of the positions that come later.
struct PlayStage {
    moves: Vec<SummaryMove>,
    is_misere: bool,
}

impl PlayStage {
    fn new(moves: Vec<NamedMove>, is_misere: bool, sets: &mut SummarySets) -> Checked<Self> {
        let moves = moves.into_iter().filter_map(|named| SummaryMove::new(named, sets).transpose());
        Ok(Self { moves: moves.collect::<Checked<_>>()?, is_misere })
    }

    /// Positions that are surely losses, and surely wins, if these are.
    fn one_move_before(&self, [losses, wins]: &[Dfa; 2], sets: &mut SummarySets) -> Checked<[Dfa; 2]> {
        let escapes = sets.algebra.not(wins)?;
        let may_escape = leading_into(&self.moves, &escapes, false, sets)?;
        let (mut losses, mut wins) =
            (sets.algebra.not(&may_escape)?, leading_into(&self.moves, losses, true, sets)?);
        if self.is_misere {
            let has_move = leading_into(&self.moves, &Dfa::constant(true), true, sets)?;
            let may_have_move = leading_into(&self.moves, &Dfa::constant(true), false, sets)?;
            losses = sets.algebra.and(&losses, &has_move)?;
            wins = sets.algebra.combine(&wins, &may_have_move, |wins, may_move| wins || !may_move)?;
        }
        Ok([losses, wins])
    }

    /// Whether the openings have the `claimed` outcomes, if the positions after a move have the `known` ones.
    fn forces(&self, claimed: &[Dfa; 2], known: &[Dfa; 2], sets: &mut SummarySets) -> Checked<bool> {
        let openings = sets.possibly(&Dfa::constant(true), HELD)?;
        let forced = self.one_move_before(known, sets)?;
        are_within(claimed, &forced, &openings, sets)
    }

    /// The seeds and all that can be forced into them. Each has its outcome, provided that the seeds are forced too.
    fn grown(&self, seeds: &[Expr; 2], plies: usize, sets: &mut SummarySets) -> Checked<[Dfa; 2]> {
        let mut seed = |formula| {
            let whole = where_true(formula, sets)?;
            sets.parted(&whole, &[HELD], false)
        };
        let seeds = [seed(&seeds[0])?, seed(&seeds[1])?];
        let (mut known, possible) = (seeds.clone(), sets.possible.clone());
        for _ in 0..plies {
            let forced = self.one_move_before(&known, sets)?;
            if are_within(&seeds, &forced, &possible, sets)? {
                return Ok(known);
            }
            for (known, forced) in known.iter_mut().zip(&forced) {
                let either = sets.algebra.or(known, forced)?;
                *known = sets.algebra.and(&either, &possible)?;
            }
        }
        Err(Objection::SummariesTooWeak)
    }

    /// Whether the formula is never negative, no move keeps it, and some move takes it to each smaller value.
    fn has_values(&self, formula: &Expr, sets: &mut SummarySets) -> Checked<bool> {
        let mut compared = |left: Expr, order| where_true(&left.with(order, formula.clone()), sets);
        let (is_value, is_below) =
            (compared(read(GRUNDY), Binary::Equal)?, compared(read(GRUNDY), Binary::Less)?);
        let is_natural = compared(Expr::Const(0), Binary::AtMost)?;
        let openings = sets.possibly(&Dfa::constant(true), HELD)?;
        let may_keep = leading_into(&self.moves, &is_value, false, sets)?;
        let forced = [sets.algebra.not(&may_keep)?, leading_into(&self.moves, &is_value, true, sets)?];
        Ok(sets.is_within(&openings, &is_natural)?
            && are_within(&[is_value, is_below], &forced, &openings, sets)?)
    }
}

fn are_within(claimed: &[Dfa; 2], forced: &[Dfa; 2], among: &Dfa, sets: &mut SummarySets) -> Checked<bool> {
    for (claimed, forced) in claimed.iter().zip(forced) {
        let claimed = sets.algebra.and(claimed, among)?;
        if !sets.is_within(&claimed, forced)? {
            return Ok(false);
        }
    }
    Ok(true)
}
