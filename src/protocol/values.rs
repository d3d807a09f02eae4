//! Values that add in a sum, as far as they can be had in a moment. A page shows them beside its answers.

use serde::{Deserialize, Serialize};

use super::reply::ErrorReply;
use super::request::{WrittenHeaps, WrittenSettings, game_for};
use super::size::{WrittenSize, smallest_heap};
use crate::api::{Contents, Game, Moves, SolveOptions, Solver, Table, TableRequest};
use crate::budget::Budget;
use crate::error::{Error, ErrorKind, Result};
use crate::words::Bilingual;
use crate::{Text, text};

/// For the values, and as long again for the genus.
const SECONDS: f64 = 2.0;
const MOST_CELLS: u64 = 4096;
const LONGEST_CELL: usize = 200;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ValueRequest {
    game: String,
    #[serde(default)]
    settings: WrittenSettings,
    mover: Option<String>,
    heaps: WrittenHeaps,
}

/// What is not found in time is null.
#[derive(Default, Serialize)]
pub struct ValueReply {
    kind: Option<&'static str>,
    value: Option<String>,
    mean: Option<String>,
    temperature: Option<String>,
    quotient: Option<String>,
    genus: Option<String>,
    tame: Option<bool>,
}

impl ValueRequest {
    pub fn answer(self, budget: &Budget) -> Result<ValueReply, ErrorReply> {
        let game = game_for(&self.game, &self.settings, self.mover.as_deref())?;
        let heaps = self.heaps.exact(&game).map_err(|error| ErrorReply::in_field("heaps", error))?;
        let solve = |value, genus| {
            let options = SolveOptions { value, genus, moves: Moves::First(0), ..Default::default() };
            let solver = Solver::new(&game, options, &briefly(budget));
            if_found(solver.and_then(|mut solver| solver.solve_with_draws(&heaps)))
        };
        let mut reply = ValueReply { kind: game.value_kind(budget)?, ..Default::default() };
        if let Some(found) = solve(true, false)? {
            (reply.value, reply.quotient) = (found.value, found.quotient);
            (reply.mean, reply.temperature) = (found.mean, found.temperature);
        }
        if reply.kind == Some("quotient")
            && let Some(found) = solve(false, true)?
        {
            (reply.genus, reply.tame) = (found.genus, found.tame);
        }
        Ok(reply)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ValueTableRequest {
    game: String,
    #[serde(default)]
    settings: WrittenSettings,
    mover: Option<String>,
    heaps: usize,
    min: Option<WrittenSize>,
    max: u32,
}

/// The lists are in the order of a picture's cells.
#[derive(Serialize)]
pub struct ValueTableReply {
    kind: Option<&'static str>,
    values: Vec<Option<String>>,
    /// Empty unless the play is misère.
    genera: Vec<Option<String>>,
    remarks: Vec<Bilingual>,
}

impl ValueTableRequest {
    pub fn answer(self, budget: &Budget) -> Result<ValueTableReply, ErrorReply> {
        let game = game_for(&self.game, &self.settings, self.mover.as_deref())?;
        let mut request = TableRequest::new(self.max.into());
        (request.heaps, request.min) = (Some(self.heaps), smallest_heap(self.min, request.max)?);
        let side = request.max - request.min + 1;
        if !(1..=2).contains(&self.heaps) || side.saturating_pow(self.heaps as u32) > MOST_CELLS {
            return Err(Error::bad_input(text!("request-values-too-many", limit = MOST_CELLS)).into());
        }
        let (kind, mut remarks) = (game.value_kind(budget)?, Vec::new());
        let mut list = |contents| {
            request.contents = contents;
            cells(&game, &request, &mut remarks, budget)
        };
        let values = list(Contents::Values)?;
        let genera = if kind == Some("quotient") { list(Contents::Genera)? } else { Vec::new() };
        Ok(ValueTableReply { kind, values, genera, remarks: remarks.iter().map(Text::for_app).collect() })
    }
}

/// A cell is `None` where it is left out, or where the remarks say why.
fn cells(
    game: &Game,
    request: &TableRequest,
    remarks: &mut Vec<Text>,
    budget: &Budget,
) -> Result<Vec<Option<String>>> {
    let table = match Table::new(game, request, &briefly(budget)) {
        Err(error) if error.kind() != ErrorKind::Cancelled => {
            remarks.push(error.text().clone());
            return Ok(Vec::new());
        }
        table => table?,
    };
    let (side, min) = ((request.max - request.min + 1) as usize, request.min as i64);
    let mut cells = vec![None; side.pow(table.heaps() as u32)];
    table.each_row_with_draws::<Error>(|row| {
        let index = row.position.iter().rfold(0, |index, &heap| index * side + (heap - min) as usize);
        cells[index] = row
            .values
            .and_then(|values| values.value.as_ref().or(values.genus.as_ref()))
            .map(|text| abridged(text));
        Ok(())
    })?;
    remarks.extend(table.remarks());
    let of = table.value_kind().unwrap_or("genus");
    remarks.extend(table.exact_to().map(|heap| text!("request-values-stopped", of, heap = heap.to_string())));
    Ok(cells)
}

fn abridged(value: &str) -> String {
    match value.char_indices().nth(LONGEST_CELL) {
        Some((end, _)) => format!("{}…", &value[..end]),
        None => value.into(),
    }
}

fn briefly(budget: &Budget) -> Budget {
    let seconds = budget.seconds_left().map_or(SECONDS, |left| left.min(SECONDS));
    budget.clone().with_time_limit(std::time::Duration::from_secs_f64(seconds))
}

/// `solve` tells of any fault in the position. Here it only means that there is no value to show.
fn if_found<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::Cancelled => Err(error),
        result => Ok(result.ok()),
    }
}
