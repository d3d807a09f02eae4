//! The members of an automaton's set, at any size: testing and listing them.

use dashu_int::UBig;

use crate::automata::{Algebra, Dfa, NumberSystem, Track};
use crate::error::Result;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Rising,
    Falling,
}

/// The digits of the tracks whose values are given, by their index in the automaton.
type Given = Vec<(usize, Vec<u8>)>;

/// What is read off a proved set. No proof rests on it.
pub trait SetMembers {
    /// A track with no value counts as 0.
    fn contains(&self, dfa: &Dfa, values: &[(Track, UBig)]) -> bool;

    /// The first `most` members that have these values, sorted by the other tracks as `order` lists them.
    /// Each is given as its values on those tracks. `None` if there are infinitely many.
    fn members(
        &mut self,
        dfa: &Dfa,
        values: &[(Track, UBig)],
        order: &[(Track, Direction)],
        most: usize,
    ) -> Result<Option<Vec<Vec<UBig>>>>;
}

impl SetMembers for Algebra {
    fn contains(&self, dfa: &Dfa, values: &[(Track, UBig)]) -> bool {
        let given = given(self.numeration(), dfa, values);
        dfa.accepts(
            (0..length(&given))
                .fold(0, |state, place| dfa.row(state)[given_letter(self.numeration(), &given, place)]),
        )
    }

    fn members(
        &mut self,
        dfa: &Dfa,
        values: &[(Track, UBig)],
        order: &[(Track, Direction)],
        most: usize,
    ) -> Result<Option<Vec<Vec<UBig>>>> {
        let index_of = |&(track, direction): &(Track, Direction)| {
            Some((dfa.tracks().binary_search(&track).ok()?, direction))
        };
        let Some(order) = order.iter().map(index_of).collect::<Option<Vec<_>>>() else {
            return Ok(dfa.is_empty().then(Vec::new));
        };
        let (mut given, mut found) = (given(self.numeration(), dfa, values), Vec::new());
        let is_finite = extend(self, dfa, &mut given, &order, most, &mut found)?;
        let numbers = |member: Given| {
            member[member.len() - order.len()..]
                .iter()
                .map(|(_, digits)| number(self.numeration(), digits))
                .collect()
        };
        Ok(is_finite.then(|| found.into_iter().map(numbers).collect()))
    }
}

fn length(given: &Given) -> usize {
    given.iter().map(|(_, digits)| digits.len()).max().unwrap_or(0)
}

fn given(numeration: NumberSystem, dfa: &Dfa, values: &[(Track, UBig)]) -> Given {
    let digits_of = |(track, value): &(Track, UBig)| {
        Some((dfa.tracks().binary_search(track).ok()?, numeration.digits(value)))
    };
    values.iter().filter_map(digits_of).collect()
}

/// The letter that has the given digits in this place, and 0 on the other tracks.
fn given_letter(numeration: NumberSystem, given: &Given, place: usize) -> usize {
    let worth = |(index, digits): &(usize, Vec<u8>)| {
        usize::from(*digits.get(place).unwrap_or(&0)) * numeration.radix().pow(*index as u32)
    };
    given.iter().map(worth).sum()
}

/// Chooses the next track's digits from the highest down, among those that some lower digits can lead to.
fn extend(
    algebra: &mut Algebra,
    dfa: &Dfa,
    given: &mut Given,
    order: &[(usize, Direction)],
    most: usize,
    found: &mut Vec<Given>,
) -> Result<bool> {
    let Some((&(index, direction), later)) = order.split_first() else {
        found.push(given.clone());
        return Ok(true);
    };
    let numeration = algebra.numeration();
    let is_free = |letter: &usize| given.iter().all(|&(index, _)| numeration.digit(*letter, index) == 0);
    let free: Vec<usize> = (0..dfa.letters()).filter(is_free).collect();
    let Some(reached) = reached(algebra, dfa, given, &free)? else { return Ok(false) };
    let places = reached.len() - 1;
    let fixed: Vec<usize> =
        (0..places).map(|place| given_letter(algebra.numeration(), given, place)).collect();
    let last: Vec<u32> = reached[places].iter().copied().filter(|&state| dfa.accepts(state)).collect();
    // For each place chosen so far: the states that it must lead to, and how many digits have been tried below it.
    let mut stack = Vec::from_iter((!last.is_empty()).then_some((last, 0)));
    let mut digits = vec![0; places];
    while found.len() < most && !stack.is_empty() {
        let height = stack.len() - 1;
        let (targets, tried) = &mut stack[height];
        if height == places {
            given.push((index, digits.clone()));
            extend(algebra, dfa, given, later, most, found)?;
            given.pop();
        }
        if height == places || *tried == numeration.radix() {
            stack.pop();
            continue;
        }
        let digit = if direction == Direction::Rising { *tried } else { numeration.radix() - 1 - *tried };
        let place = places - 1 - height;
        (*tried, digits[place]) = (*tried + 1, digit as u8);
        let leads_on = |state: &u32| {
            let mut letters = free.iter().filter(|&&letter| numeration.digit(letter, index) == digit);
            letters.any(|letter| targets.binary_search(&dfa.row(*state)[fixed[place] + letter]).is_ok())
        };
        let before: Vec<u32> = reached[place].iter().copied().filter(leads_on).collect();
        algebra.spend(reached[place].len() * free.len())?;
        stack.extend((!before.is_empty()).then_some((before, 0)));
    }
    Ok(true)
}

/// The states after each number of places, for as many as the longest member has. `None` if there is no longest.
fn reached(algebra: &mut Algebra, dfa: &Dfa, given: &Given, free: &[usize]) -> Result<Option<Vec<Vec<u32>>>> {
    let (endings, dead) = (algebra.endings(dfa, free, 2)?, dfa.dead_state());
    let goes_on = |&state: &u32| endings[state as usize] > u32::from(dfa.accepts(state));
    let mut reached = vec![vec![0]];
    for place in 0..=length(given) + dfa.states() {
        if place >= length(given) && !reached[place].iter().any(goes_on) {
            return Ok(Some(reached));
        }
        let fixed = given_letter(algebra.numeration(), given, place);
        let after = reached[place]
            .iter()
            .flat_map(|&state| free.iter().map(move |letter| dfa.row(state)[fixed + letter]));
        let mut after: Vec<u32> = after.filter(|&state| Some(state) != dead).collect();
        algebra.spend(reached[place].len() * free.len() + 1)?;
        after.sort_unstable();
        after.dedup();
        after.shrink_to_fit();
        reached.push(after);
    }
    Ok(None)
}

/// The number that has these digits, lowest first.
pub(super) fn number(numeration: NumberSystem, digits: &[u8]) -> UBig {
    match numeration.base() {
        Some(base) => digits.iter().rfold(UBig::ZERO, |high, &digit| high * base + digit),
        None => digits.iter().zip(numeration.exact_weights()).map(|(&digit, weight)| weight * digit).sum(),
    }
}
