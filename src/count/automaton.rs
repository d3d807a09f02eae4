//! Counts openings whose losses are an automaton. The conditions become automata too.

use std::sync::Arc;

use dashu_int::IBig;

use super::CountJob;
use super::digits::{DigitReader, TrackRange, count_tuples};
use crate::automata::{Affine, Algebra, Dfa, NumberSystem, Track};
use crate::budget::Budget;
use crate::convention::{Headcount, Modulus};
use crate::error::{Error, Result};
use crate::proof::{Model, Provable, SPARE, Sought, VALUE};
use crate::rules::{Expr, Form};
use crate::structure::linear::Linear;
use crate::text;

/// The track that holds the total of the heaps.
const TOTAL: Track = SPARE;
/// How much longer than the heaps a term of the sum may be.
const SPARE_PLACES: usize = 128;

/// `losses` is on the tracks of the model's heaps. The job may not list its sizes.
pub fn count_automaton(
    job: &CountJob,
    (model, losses): (&Model, &Dfa),
    algebra: &mut Algebra,
    budget: &Budget,
) -> Sought<IBig> {
    let set = counted_set(job, model, losses, algebra)?;
    let Linear { terms, constant } = job.weight_on(model.heaps());
    let is_heap = |atom: &Expr| atom.heap_index().is_some_and(|heap| heap < model.heaps());
    let slope_of = |track: Track| terms.get(&Expr::heap_at(track as usize)).copied().unwrap_or(0);
    let count = |set: &Dfa, slope: &dyn Fn(Track) -> i128, modulus: &Modulus| {
        let range = |&track: &Track| TrackRange { slope: slope(track), ..range_of(job, track) };
        let ranges: Vec<_> = set.tracks().iter().map(range).collect();
        count_members(set, model.numeration(), &ranges, modulus, budget)
    };
    let others: Vec<_> = terms.iter().filter(|(atom, _)| !is_heap(atom)).collect();
    let modulus = if others.is_empty() { &job.modulus } else { &Modulus::default() };
    let found = count(&set, &|track| if track == TOTAL { 0 } else { slope_of(track) }, modulus)?;
    let mut answer = found.sum + &found.count * constant;
    // Any other term gets a track of its own. An opening where it does not fit on one goes missing.
    for (atom, &slope) in others {
        let values = model.formula_set(algebra, atom, Provable::Grundy)?;
        let valued = count(&algebra.and(&set, &values)?, &|track| (track == VALUE).into(), modulus)?;
        if valued.count != found.count {
            return Err(Error::out_of_reach(text!("count-term-not-natural")).into());
        }
        answer += valued.sum * slope;
    }
    Ok(answer)
}

/// A model with no moves, which is enough to read conditions on a game that has no memory.
pub(super) fn heaps_alone(job: &CountJob, heaps: usize, algebra: &mut Algebra) -> Sought<Model> {
    let form = Form { heap_count: Some(heaps), ..Form::blank(&job.rule.form.source) };
    Ok(Model::new(algebra, &Arc::new(form), heaps, &[])?)
}

/// The openings of the job, but for their bounds.
fn counted_set(job: &CountJob, model: &Model, losses: &Dfa, algebra: &mut Algebra) -> Sought<Dfa> {
    let heaps = model.heaps() as Track;
    let tests = Expr::all(job.tests.iter().map(|test| test.expression.clone()).collect());
    let passing = model.formula_set(algebra, &tests, Provable::Losing)?;
    let mut set = if job.outcome.is_win() {
        algebra.without(&passing, losses)?
    } else {
        algebra.and(&passing, losses)?
    };
    for heap in (1..heaps).filter(|_| job.choices.sorted) {
        let rises = algebra.at_most(&Affine::track(heap - 1), &Affine::track(heap))?;
        set = algebra.and(&set, &rises)?;
    }
    if job.choices.total.is_some() {
        let adds_up =
            algebra.equal(&Affine::weighted((0..heaps).map(|heap| (heap, 1))), &Affine::track(TOTAL))?;
        set = algebra.and(&set, &adds_up)?;
    }
    Ok(set)
}

fn range_of(job: &CountJob, track: Track) -> TrackRange {
    let (bounds, total) = (job.choices.bounds_of(track as usize), &job.choices.total);
    match track {
        VALUE => TrackRange::default(),
        TOTAL => TrackRange { least: total.clone().unwrap_or_default(), most: total.clone(), slope: 0 },
        _ => TrackRange { least: bounds.least.clone(), most: Some(bounds.most.clone()), slope: 0 },
    }
}

/// The members of a set, with one range for each of its tracks.
pub fn count_members(
    dfa: &Dfa,
    numeration: NumberSystem,
    ranges: &[TrackRange],
    modulus: &Modulus,
    budget: &Budget,
) -> Result<Headcount> {
    let longest = ranges.iter().filter_map(|range| range.most.as_ref()).max();
    let spare = if ranges.iter().all(|range| range.most.is_some()) { 0 } else { SPARE_PLACES };
    let places = longest.map_or(0, |longest| numeration.digits(longest).len()) + spare;
    let units = (0..ranges.len() as u32).map(|track| numeration.radix().pow(track)).collect();
    let reader = AutomatonReader { dfa, dead: dfa.dead_state(), units };
    count_tuples(&reader, numeration, (ranges, places), modulus, budget)
}

struct AutomatonReader<'a> {
    dfa: &'a Dfa,
    dead: Option<u32>,
    /// What a 1 on each track adds to the number of a letter.
    units: Vec<usize>,
}

impl DigitReader for AutomatonReader<'_> {
    /// The automaton's state, and as much of the next letter as has been read.
    type State = (u32, u32);

    #[inline]
    fn read(
        &self,
        (state, letter): Self::State,
        _: usize,
        track: usize,
        digit: usize,
    ) -> Option<Self::State> {
        let letter = letter as usize + digit * self.units[track];
        if track + 1 < self.units.len() {
            return Some((state, letter as u32));
        }
        let next = self.dfa.row(state)[letter];
        (Some(next) != self.dead).then_some((next, 0))
    }

    fn accepts(&self, (state, _): Self::State) -> bool {
        self.dfa.accepts(state)
    }
}
