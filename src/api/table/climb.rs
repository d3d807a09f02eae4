//! Makes a table of values or genera from its smallest heaps up, as far as the budget allows.

use std::time::Duration;

use super::filler::ShellFiller;
use super::{Table, TableRequest};
use crate::api::{Game, SolveOptions};
use crate::budget::{Budget, Cost, TurnTimer};
use crate::convention::ValueKind;
use crate::error::{Error, ErrorKind, Result};
use crate::game::Positions;
use crate::rules::{Opening, Rule};
use crate::text;

/// Of a time limit, this share is kept for writing the rows, up to so many seconds.
const SHARE_FOR_WRITING: f64 = 0.15;
const SECONDS_FOR_WRITING: f64 = 10.0;
/// The share of the time in which to try the largest opening first.
const SHARE_FOR_LARGEST: f64 = 0.6;

impl Table {
    /// `first` is the rule under the first of the combinations.
    pub(super) fn of_values(
        game: &Game,
        request: &TableRequest,
        first: &Rule,
        combinations: &[Vec<i64>],
        budget: &Budget,
    ) -> Result<Self> {
        let wanted = request.order(&first.form, &request.true_max())?.positions;
        Opening::new(first, budget).check_heap_count(wanted.heaps)?;
        let seconds = wanted.count() * combinations.len() as f64 * super::SECONDS_A_VISIT;
        budget.admit(text!("work-listing-table"), Cost { seconds, bytes: 0.0 })?;

        let timer = TurnTimer::default();
        let mut fillers = fillers(game, request, combinations, &budget.with_turns(&timer))?;
        // A quotient that covers the largest heap names all the others, and is verified only once.
        if request.contents.has_values() && ValueKind::of(&first.form).ok() == Some(ValueKind::Quotient) {
            timer.start(budget.seconds_left().map(|left| Duration::from_secs_f64(left * SHARE_FOR_LARGEST)));
            for filler in &mut fillers {
                // The climb meets any failure again, if it gets so far.
                filler.prepare(&wanted.corner()).ok();
            }
        }
        let for_work = |left: f64| left - (left * SHARE_FOR_WRITING).min(SECONDS_FOR_WRITING);
        timer.start(budget.seconds_left().map(for_work).map(Duration::from_secs_f64));
        let (positions, stop) = climb(&mut fillers, wanted, budget)?;
        timer.start(None);

        let slices = fillers
            .into_iter()
            .zip(combinations)
            .map(|(filler, varied)| filler.into_slice(varied, positions));
        Ok(Self { stop, ..Self::of_slices(slices.collect(), positions, first, request, budget)? })
    }
}

fn fillers(
    game: &Game,
    request: &TableRequest,
    combinations: &[Vec<i64>],
    budget: &Budget,
) -> Result<Vec<ShellFiller>> {
    let options = SolveOptions {
        value: request.contents.has_values(),
        genus: request.contents.has_genera(),
        method: request.method,
        checkpoint: request.checkpoint.clone(),
        ..Default::default()
    };
    let filler = |varied: &Vec<i64>| {
        budget.check()?;
        let (definition, rule) = request.compile(game, varied, budget)?;
        ShellFiller::new(&Game { definition }, rule, options.clone(), budget)
    };
    combinations.iter().map(filler).collect()
}

/// The positions that all have their values, and why those are fewer than were wanted.
fn climb(
    fillers: &mut [ShellFiller],
    wanted: Positions,
    budget: &Budget,
) -> Result<(Positions, Option<Error>)> {
    const HEAPS_BETWEEN_REPORTS: i64 = 1 << 10;
    for max in wanted.min..=wanted.max {
        let added = fillers.iter_mut().try_for_each(|filler| filler.add_shell(Positions { max, ..wanted }));
        match added.map_err(without_own_limit) {
            Err(error)
                if max > wanted.min && (error.is_too_large() || error.kind() == ErrorKind::OutOfTime) =>
            {
                let stop =
                    error.reworded(|cause| text!("tabulate-stopped", heap = (max - 1).to_string(), cause));
                return Ok((Positions { max: max - 1, ..wanted }, Some(stop)));
            }
            added => added?,
        }
        let done = max - wanted.min;
        if done < HEAPS_BETWEEN_REPORTS || done % HEAPS_BETWEEN_REPORTS == 0 {
            budget.report("heaps", max.unsigned_abs(), Some(wanted.max.unsigned_abs()));
        }
    }
    Ok((wanted, None))
}

/// The work's own time limit is not the one that the user gave.
fn without_own_limit(error: Error) -> Error {
    match error.kind() {
        ErrorKind::OutOfTime => Error::new(ErrorKind::OutOfTime, text!("tabulate-out-of-time")),
        _ => error,
    }
}
