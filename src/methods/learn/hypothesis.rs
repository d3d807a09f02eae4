//! An automaton from a table: two choices of the low digits are one state if no higher digits tell them apart.

use super::sample::Sample;
use crate::automata::{Algebra, Dfa, NumberSystem, Track};
use crate::budget::{Budget, Meter};
use crate::proof::{Gap, Sought, VALUE};

/// About how many choices of the higher digits are tried on each state.
const SUFFIXES: i64 = 2400;
const MOST_SIDE: i64 = 256;
const MOST_STATES: f64 = 500.0;
const MOST_LOOKUPS: f64 = 3e7;

pub struct Learner {
    pub numeration: NumberSystem,
    /// Further higher digits to try, taken from mistakes: for each, the digits of every track.
    extras: Vec<Vec<Vec<u8>>>,
    effort: f64,
    meter: Meter,
}

/// Low digits, and what the table says of them.
struct Prefix {
    point: Vec<i64>,
    places: usize,
    /// For each track, the state that they leave the automaton of numerals in.
    numerals: Vec<u32>,
    /// For as many of the suffixes as the table reaches.
    answers: Vec<bool>,
    extra_answers: Vec<Option<bool>>,
}

/// A number as higher digits: what it adds to a track, and the states of the automaton of numerals that it may follow.
type Raised = (i64, u128);

impl Learner {
    pub fn new(numeration: NumberSystem, budget: &Budget) -> Self {
        Self { numeration, extras: Vec::new(), effort: budget.effort(), meter: Meter::new(budget) }
    }

    /// Tries each ending of this point from now on. False if that is nothing new.
    pub fn attend_to(&mut self, point: &[i64]) -> bool {
        let (known, digits) =
            (self.extras.len(), point.iter().map(|&value| self.digits(value)).collect::<Vec<_>>());
        for place in 0..digits.iter().map(Vec::len).max().unwrap_or(0) {
            let ending: Vec<Vec<u8>> =
                digits.iter().map(|own| own.get(place..).unwrap_or_default().into()).collect();
            self.extras.extend((!self.extras.contains(&ending)).then_some(ending));
        }
        self.extras.len() > known
    }

    fn digits(&self, number: i64) -> Vec<u8> {
        self.numeration.digits(&number.unsigned_abs().into())
    }

    /// `None` if the table is too small to settle one.
    pub fn learn(&mut self, sample: &mut Sample, algebra: &mut Algebra) -> Sought<Option<Dfa>> {
        let (bounds, weights) = (sample.bounds(), self.numeration.weights().collect::<Vec<_>>());
        let (letters, suffixes) = (algebra.letters(bounds.len())?, suffixes(&bounds));
        let side = suffixes.last().map_or(0, |last| last.iter().max().unwrap_or(&0) + 1);
        let valid = algebra.numerals(1)?;
        let mut numerals = HigherDigits::first(&valid, MOST_SIDE as usize);
        let freer = freer_states(&valid, &numerals);
        numerals.truncate(side);
        let extras: Vec<Vec<HigherDigits>> = self
            .extras
            .iter()
            .map(|extra| extra.iter().map(|digits| HigherDigits::new(&valid, digits.clone())).collect())
            .collect();
        let raise = |HigherDigits { digits, follows }: &HigherDigits, places: usize| -> Raised {
            let worth = digits
                .iter()
                .zip(&weights[places..])
                .map(|(&digit, weight)| weight.saturating_mul(digit.into()));
            (worth.fold(0, i64::saturating_add), *follows)
        };
        let mut lookups_left = MOST_LOOKUPS * self.effort;
        let mut observe = |point: Vec<i64>, places: usize, states: Vec<u32>| -> Sought<Option<Prefix>> {
            let raised = numerals.iter().map(|digits| raise(digits, places));
            let raised: Vec<Raised> = raised
                .take_while(|(worth, _)| worth.saturating_add(weights[places] - 1) <= sample.max)
                .collect();
            let mut prefix =
                Prefix { point, places, numerals: states, answers: Vec::new(), extra_answers: Vec::new() };
            let mut whole = prefix.point.clone();
            let mut ask = |prefix: &Prefix, suffix: &dyn Fn(usize) -> Raised| -> Sought<Option<bool>> {
                let mut is_known = true;
                for (track, own) in whole.iter_mut().enumerate() {
                    let (worth, follows) = suffix(track);
                    *own = prefix.point[track].saturating_add(worth);
                    let clashes = follows & bit(prefix.numerals[track]) == 0;
                    if clashes || bounds[track].is_some_and(|bound| *own > bound) {
                        return Ok(Some(false));
                    }
                    is_known &= *own <= sample.max || bounds[track].is_some();
                }
                is_known.then(|| sample.holds(&whole)).transpose()
            };
            for suffix in
                suffixes.iter().take_while(|suffix| suffix.iter().all(|&number| number < raised.len()))
            {
                let answer = ask(&prefix, &|track| raised[suffix[track]])?;
                prefix.answers.push(answer == Some(true));
            }
            for extra in &extras {
                let answer = ask(&prefix, &|track| raise(&extra[track], places))?;
                prefix.extra_answers.push(answer);
            }
            self.meter.tick(prefix.answers.len())?;
            lookups_left -= prefix.answers.len() as f64;
            if lookups_left < 0.0 {
                return Err(Gap::StatesKeepGrowing);
            }
            Ok((raised.len() >= 2).then_some(prefix))
        };

        let mut states = Vec::from_iter(observe(vec![0; bounds.len()], 0, vec![0; bounds.len()])?);
        let mut rows: Vec<Vec<u32>> = Vec::new();
        while rows.len() < states.len() {
            let (own, mut row) = (rows.len(), Vec::new());
            for letter in 0..letters {
                let Prefix { point, places, numerals, .. } = &states[own];
                let digits = (0..).map(|track| self.numeration.digit(letter, track));
                let after: Vec<u32> = numerals
                    .iter()
                    .zip(digits.clone())
                    .map(|(&state, digit)| valid.row(state)[digit])
                    .collect();
                // Such a letter makes no numeral, and the algebra rejects it wherever it leads.
                if !after.iter().all(|&state| valid.accepts(state)) {
                    row.push(own as u32);
                    continue;
                }
                let longer = point
                    .iter()
                    .zip(digits)
                    .map(|(low, digit)| low + digit as i64 * weights[*places])
                    .collect();
                let Some(longer) = observe(longer, places + 1, after)? else {
                    return Ok(None);
                };
                let found = states.iter().position(|state| state.may_stand_for(&longer, &freer));
                row.push(found.unwrap_or(states.len()) as u32);
                states.extend(found.is_none().then_some(longer));
            }
            // States that the table tells apart are truly different, so a larger table would not help.
            if states.len() as f64 > MOST_STATES * self.effort {
                return Err(Gap::StatesKeepGrowing);
            }
            rows.push(row);
        }
        let tracks =
            (0..(sample.heaps + sample.ranges.len()) as Track).chain([VALUE]).take(bounds.len()).collect();
        let accepting: Vec<u32> =
            (0..).zip(&states).filter(|(_, state)| state.answers[0]).map(|(number, _)| number).collect();
        Ok(algebra.adopt(tracks, &rows, &accepting)?)
    }
}

impl Prefix {
    /// `longer` has no fewer places, and so no more answers.
    fn may_stand_for(&self, longer: &Prefix, freer: &[u128]) -> bool {
        let agree =
            |(own, other): (&Option<bool>, &Option<bool>)| own.is_none() || other.is_none() || own == other;
        // A state's row says nothing of the letters that may not follow its own digits.
        self.numerals.iter().zip(&longer.numerals).all(|(&own, &other)| freer[other as usize] & bit(own) != 0)
            && self.answers.starts_with(&longer.answers)
            && self.extra_answers.iter().zip(&longer.extra_answers).all(agree)
    }
}

/// Digits that may stand above some others.
struct HigherDigits {
    digits: Vec<u8>,
    /// A bit for each state of the automaton of numerals that accepts them.
    follows: u128,
}

impl HigherDigits {
    fn new(numerals: &Dfa, digits: Vec<u8>) -> Self {
        let read = |state| digits.iter().fold(state, |state, &digit| numerals.row(state)[usize::from(digit)]);
        let states = (0..numerals.states() as u32).filter(|&state| numerals.accepts(read(state)));
        Self { follows: states.fold(0, |set, state| set | bit(state)), digits }
    }

    /// In the order of their worth.
    fn first(numerals: &Dfa, count: usize) -> Vec<Self> {
        let mut all = vec![Self::new(numerals, Vec::new())];
        while all.len() < count {
            let longer = (0..numerals.letters() as u8)
                .flat_map(|digit| all.iter().map(move |lower| [&lower.digits[..], &[digit]].concat()));
            all = longer.map(|digits| Self::new(numerals, digits)).filter(|own| own.follows != 0).collect();
        }
        all.truncate(count);
        all
    }
}

fn bit(state: u32) -> u128 {
    1 << (state % u128::BITS)
}

/// For each state of the automaton of numerals, those that allow whatever it allows.
fn freer_states(numerals: &Dfa, higher: &[HigherDigits]) -> Vec<u128> {
    let allowed =
        |state| higher.iter().map(|own| own.follows).filter(move |follows| follows & bit(state) != 0);
    (0..numerals.states() as u32).map(|state| allowed(state).fold(u128::MAX, |all, own| all & own)).collect()
}

/// The points of a cube, smallest cubes first, so that what a table reaches is always a run from the start.
fn suffixes(bounds: &[Option<i64>]) -> Vec<Vec<usize>> {
    let lengths = |side: i64| bounds.iter().map(move |bound| bound.map_or(side, |bound| side.min(bound + 1)));
    let side =
        (3..=MOST_SIDE).take_while(|&side| lengths(side).product::<i64>() <= SUFFIXES).last().unwrap_or(2);
    let mut all = vec![Vec::new()];
    for length in lengths(side) {
        all = all
            .iter()
            .flat_map(|start| (0..length as usize).map(move |last| [start, &[last][..]].concat()))
            .collect();
    }
    all.sort_by_key(|suffix| suffix.iter().copied().max());
    all
}
