//! Looks for patterns unaided.
//!
//! A discovery is a list of *inquiries*, such as "a formula for the losses on 2 heaps". `outline` lists them in
//! the order of the report. `agenda` lets them take turns, so that what is cheap comes first whatever its place.
//! Each inquiry works in steps that can be stopped and taken up again, and keeps its own `notes`.

mod agenda;
mod automaton;
mod formula;
mod inquiry;
mod notes;
mod outline;
mod period;
mod quotient;
mod recurrence;
mod repetition;
mod report;
mod statement;

use self::agenda::Agenda;
use self::inquiry::Study;
use self::quotient::QuotientInquiry;
pub use self::quotient::QuotientQuest;
use super::findings::{Discovery, Finding};
use super::heap_counts::heap_counts;
use super::quantity::Quantity;
use super::sweep::ParameterSweep;
use crate::budget::{Budget, TurnTimer};
use crate::error::{Error, Result};
use crate::rules::Definition;
use crate::text;

/// With no time limit, whatever is still running ends after this long.
const MOST_SECONDS: f64 = 26.0;
/// Ending a little before a time limit leaves time to report what was found.
const SHARE_OF_A_LIMIT: f64 = 0.95;

/// What a discovery is asked to look for.
#[derive(Clone, Default)]
pub struct Quest {
    /// `None` is the rule's own number, or else any.
    pub heaps: Option<usize>,
    pub periods_only: bool,
    /// `None` is the score if the rule has one, and otherwise who wins.
    pub of: Option<Quantity>,
    pub quotient: QuotientQuest,
}

/// Tells `listener` of each finding as it arrives. Work that is out of time or cancelled gives what it has.
pub fn discover(
    definition: &Definition,
    quest: Quest,
    budget: &Budget,
    listener: &mut dyn FnMut(&Finding),
) -> Result<Discovery> {
    let timer = TurnTimer::default();
    let own_budget = budget.with_backstop(MOST_SECONDS, SHARE_OF_A_LIMIT).with_turns(&timer);
    let sweeps = for_each_mover(definition, budget)?;
    let form = sweeps[0].form();
    let quest = Quest {
        heaps: quest.heaps.or(form.heap_count),
        of: quest.of.or(form.has_scores().then_some(Quantity::Score)),
        ..quest
    };
    quest.of.iter().try_for_each(|of| of.must_exist_in(form))?;
    let counts = heap_counts(&sweeps[0].cases[0].games, quest.heaps, 1, budget)?;
    let mut studies: Vec<_> =
        sweeps.iter().map(|sweep| Study::new(sweep, own_budget.clone(), timer.clone())).collect();
    if quest.quotient.is_specific() && !QuotientInquiry::applies_to(&studies[0]) {
        return Err(Error::bad_input(text!("quotient-none-to-discover")));
    }
    let mut agenda = Agenda::default();
    for (index, study) in studies.iter().enumerate() {
        agenda.turn_to(index);
        outline::add(&mut agenda, study, index == 0, &quest, &counts);
    }
    agenda.work_through(&mut studies, listener)
}

/// Named players are each studied as the mover, unless one is given.
fn for_each_mover(definition: &Definition, budget: &Budget) -> Result<Vec<ParameterSweep>> {
    let sweep = ParameterSweep::new(&[definition], &[], budget)?;
    let is_open = !definition.settings.contains_key(&definition.syntax.mover_name());
    let players = definition.syntax.players.as_ref().filter(|_| is_open);
    let second = players.map(|[_, second]| sweep.with_mover(&second.text, budget)).transpose()?;
    Ok([sweep].into_iter().chain(second).collect())
}
