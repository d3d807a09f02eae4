//! The moves of one kind of part, each with the parts that it leaves.

use std::sync::Arc;

use crate::budget::Budget;
use crate::error::Result;
use crate::eval::Step;
use crate::game::RuleGame;
use crate::methods::offer::Attempt;
use crate::rules::{Form, rows};

pub struct PartGame {
    game: RuleGame,
    /// A 0 in what a move leaves stands between two parts.
    leaves_rows: bool,
    remains: Remains,
    scratch: Vec<i64>,
}

/// The parts that a move leaves of one part. They are of its kind.
#[derive(Default)]
pub struct Remains {
    cells: Vec<i64>,
    /// Where each lies in `cells`, and how many copies of it there are.
    spans: Vec<(usize, usize, u64)>,
}

impl Remains {
    /// Each state, with a number of copies. One state may come more than once.
    pub fn iter(&self) -> impl Iterator<Item = (&[i64], u64)> {
        self.spans.iter().map(|&(start, end, copies)| (&self.cells[start..end], copies))
    }

    fn push(&mut self, pieces: [&[i64]; 2], copies: u64) {
        let start = self.cells.len();
        pieces.iter().for_each(|piece| self.cells.extend_from_slice(piece));
        self.spans.push((start, self.cells.len(), copies));
    }
}

/// True for a sum of rows that share nothing but the turn.
pub fn has_independent_rows(form: &Form) -> bool {
    form.has_rows()
        && form.memory.len() == usize::from(form.mover_slot().is_some())
        && form.aims.endings.is_empty()
}

impl PartGame {
    pub fn new(kind: &Arc<Form>, budget: &Budget) -> Self {
        Self {
            game: RuleGame::new(kind.clone(), budget),
            leaves_rows: has_independent_rows(kind),
            remains: Remains::default(),
            scratch: Vec::new(),
        }
    }

    /// Visits each move, until `visit` fails. One may come more than once.
    pub fn each_move(
        &mut self,
        state: &[i64],
        visit: &mut dyn FnMut(&Step, &Remains) -> Attempt<()>,
    ) -> Attempt<()> {
        let Self { game, leaves_rows, remains, scratch } = self;
        let (form, mut visited) = (game.form.clone(), Ok(()));
        game.each_step(state, |step| {
            remains.cells.clear();
            remains.spans.clear();
            if form.splits_into_parts() {
                split_into(remains, state, step, scratch)?;
            } else {
                scratch.clear();
                step.apply(&form, state, scratch);
                if *leaves_rows {
                    let (turn, heaps) = scratch.split_at(form.memory.len());
                    rows::of(heaps).for_each(|row| remains.push([turn, row], 1));
                } else {
                    remains.push([scratch, &[]], 1);
                }
            }
            visited = visit(step, remains);
            Ok(visited.is_ok())
        })?;
        visited
    }
}

fn split_into(remains: &mut Remains, state: &[i64], step: &Step, part: &mut Vec<i64>) -> Result<()> {
    step.each_part(state, part, |part| {
        remains.push([part, &[]], 1);
        Ok(())
    })?;
    let Some(slot) = step.split else { return Ok(()) };
    // The step leaves out the copies that would cancel if they had Grundy values.
    for (size, copies) in step.cancelled_copies() {
        part[slot] = size;
        remains.push([part, &[]], copies.unsigned_abs());
    }
    Ok(())
}
