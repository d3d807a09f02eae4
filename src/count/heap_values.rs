//! Counts a sum of single heaps whose Grundy values are an automaton in base 2.

use dashu_int::{IBig, UBig};
use nimlab_check::Period;

use super::automaton::{count_automaton, heaps_alone};
use super::{CountJob, SeparatedCount, has_frequencies, periodic_frequencies};
use crate::automata::{Affine, Algebra, Dfa, Track};
use crate::budget::Budget;
use crate::proof::{AFTER, Direction, Objection, Provable, SetMembers, Sought, Theorem, VALUE};
use crate::{Text, text};

/// A period is looked for in the values of so many heaps. It and its preperiod may each be a quarter of them.
const SAMPLED_HEAPS: usize = 256;

/// `theorem` gives the values of one heap. Also says how the count was found.
pub fn count_sum_of_heaps(
    job: &CountJob,
    theorem: &Theorem,
    algebra: &mut Algebra,
    budget: &Budget,
) -> Sought<(IBig, Text)> {
    let values = theorem.openings(algebra, Provable::Grundy)?;
    // A period serves any number of heaps, where their automaton grows with each.
    if let Some(parts) = SeparatedCount::of_intervals(job)
        && let Some((period, first)) = likely_period(&values, algebra)?
        && has_frequencies(period, &parts)
        && theorem.has_period(algebra, period)?
    {
        let frequencies = &mut |_, bounds: &_| periodic_frequencies(period, &first, bounds);
        return Ok((parts.count_intervals(budget, frequencies)?, text!("kernel-period")));
    }
    let heaps = job.heap_count().ok_or(Objection::TooManySlots)?;
    let model = heaps_alone(job, heaps, algebra)?;
    let losses = losses_of_sum(&values, heaps, algebra)?;
    Ok((count_automaton(job, (&model, &losses), algebra, budget)?, text!("kernel-automaton")))
}

/// With the values up to the end of its first round.
fn likely_period(set: &Dfa, algebra: &mut Algebra) -> Sought<Option<(Period, Vec<u32>)>> {
    let mut values = Vec::new();
    for heap in 0..SAMPLED_HEAPS {
        let found = algebra.members(set, &[(0, UBig::from(heap))], &[(VALUE, Direction::Rising)], 1)?;
        let Some(value) = found.and_then(|found| u32::try_from(&found.first()?[0]).ok()) else {
            return Ok(None);
        };
        values.push(value);
    }
    let with_length = |period: usize| {
        let rise = |heap: usize| values[heap + period].checked_sub(values[heap]);
        let saltus = rise(SAMPLED_HEAPS - 1 - period)?;
        let last_break = (0..SAMPLED_HEAPS - period).rfind(|&heap| rise(heap) != Some(saltus));
        let preperiod = last_break.map_or(0, |heap| heap + 1);
        let first = values.get(..preperiod + period).filter(|_| preperiod <= SAMPLED_HEAPS / 4)?;
        Some((Period { preperiod, period, saltus }, first.to_vec()))
    };
    Ok((1..=SAMPLED_HEAPS / 4).find_map(with_length))
}

/// Adds one heap at a time, and keeps the XOR of the values so far on the track of a value.
fn losses_of_sum(values: &Dfa, heaps: usize, algebra: &mut Algebra) -> Sought<Dfa> {
    const EARLIER: Track = AFTER;
    const OWN: Track = AFTER + 1;
    let adds_up = algebra.digitwise([EARLIER, OWN, VALUE], |earlier, own| earlier != own)?;
    let mut sum = algebra.equal(&Affine::track(VALUE), &Affine::default())?;
    for heap in 0..heaps as Track {
        let earlier = algebra.renamed(&sum, |track| if track == VALUE { EARLIER } else { track })?;
        // The last heap must cancel the rest.
        let is_last = heap + 1 == heaps as Track;
        let own_track = if is_last { EARLIER } else { OWN };
        let own = algebra.renamed(values, |track| if track == VALUE { own_track } else { heap })?;
        let both = algebra.all([&earlier, &own].into_iter().chain((!is_last).then_some(&adds_up)))?;
        sum = algebra.exists(&both, |track| matches!(track, EARLIER | OWN))?;
    }
    Ok(sum)
}
