//! Inequalities that must all hold, solved by removing one unknown at a time: Pugh's Omega test.

use std::collections::BTreeMap;

use dashu_base::{Abs, DivEuclid, UnsignedAbs};
use dashu_int::IBig;

use super::{LinearSum, StepsLeft, Unknown, UnknownValues};

/// More cases than this near one bound come from huge factors, and are not worth trying.
const MOST_NEAR_CASES: usize = 64;
/// Each unknown takes a level of the stack.
const MOST_UNKNOWNS: usize = 200;

/// The choices that a conclusion rests on, one bit each. See [`cases`](super::cases).
pub type Blame = u128;

/// A solution, or the choices that together rule out every solution.
pub type Solvability = Result<UnknownValues, Blame>;

/// The sum is at least 0.
#[derive(Clone)]
pub struct Inequality {
    pub sum: LinearSum,
    pub blame: Blame,
}

pub fn solve(system: Vec<Inequality>, steps: &StepsLeft) -> Option<Solvability> {
    steps.spend(system.len() + 1)?;
    let system = match tidied(system) {
        Ok(system) => system,
        Err(blame) => return Some(Err(blame)),
    };
    let usage = usage(&system);
    if usage.len() > MOST_UNKNOWNS {
        return None;
    }
    match narrowest_pair(&system) {
        Some((width, pair)) if width < IBig::ZERO => return Some(Err(pair.blame)),
        Some((width, equation)) if width.is_zero() => return solve_with(equation, system, steps),
        _ => {}
    }
    match usage.into_iter().min_by_key(|(_, usage)| usage.cost()) {
        None => Some(Ok(UnknownValues::new())),
        Some((unknown, usage)) => Elimination::of(unknown, system).solve(usage.is_exact(), steps),
    }
}

/// Sorted by their terms, with only the tightest of those that differ in their constant alone.
pub fn tidied(system: Vec<Inequality>) -> Result<Vec<Inequality>, Blame> {
    let mut kept = Vec::with_capacity(system.len());
    for Inequality { sum, blame } in system {
        match sum.as_number() {
            Some(number) if *number < IBig::ZERO => return Err(blame),
            Some(_) => {}
            None => kept.push(Inequality { sum: sum.tightened(), blame }),
        }
    }
    kept.sort_unstable_by(|one, other| (&one.sum, one.blame).cmp(&(&other.sum, other.blame)));
    kept.dedup_by(|looser, tighter| looser.sum.terms() == tighter.sum.terms());
    Ok(kept)
}

/// Of the sums that are bounded from both sides, the one with the least room, and that room.
fn narrowest_pair(system: &[Inequality]) -> Option<(IBig, Inequality)> {
    let rising = system.iter().filter(|row| row.sum.terms()[0].1 > IBig::ZERO);
    let pairs = rising.filter_map(|row| {
        let opposite = -&row.sum;
        let other = &system[system.binary_search_by(|other| other.sum.terms().cmp(opposite.terms())).ok()?];
        Some((&row.sum.constant + &other.sum.constant, row, other))
    });
    let (width, row, other) = pairs.min_by(|one, other| one.0.cmp(&other.0))?;
    Some((width, Inequality { sum: row.sum.clone(), blame: row.blame | other.blame }))
}

/// Removes an unknown by an equation that the system implies, whose factors have no common divisor.
fn solve_with(equation: Inequality, mut system: Vec<Inequality>, steps: &StepsLeft) -> Option<Solvability> {
    let Inequality { mut sum, blame } = equation;
    let mut replacements = Vec::new();
    // Euclid's algorithm on the factors. Until one of them is 1, an unknown is only shifted by multiples of the
    // others, which keeps every solution and so adds no blame.
    while let Some((unknown, factor)) =
        sum.terms().iter().min_by_key(|term| (&term.1).unsigned_abs()).cloned()
    {
        steps.spend(system.len())?;
        let rising = if factor < IBig::ZERO { -&sum } else { sum.clone() };
        let factor = factor.abs();
        let (shift, blame) = if factor.is_one() {
            (-&rising, blame)
        } else {
            (-&rising.without(unknown).each_divided(&factor), 0)
        };
        for row in &mut system {
            if row.sum.factor_of(unknown).is_some() {
                *row = Inequality { sum: shifted(&row.sum, unknown, &shift), blame: row.blame | blame };
            }
        }
        sum = shifted(&sum, unknown, &shift);
        replacements.push((unknown, shift + &unknown.into()));
    }
    Some(solve(system, steps)?.map(|mut values| {
        for (unknown, replacement) in replacements.into_iter().rev() {
            values.insert(unknown, replacement.at(&values));
        }
        values
    }))
}

/// The sum with `unknown + shift` in place of the unknown.
fn shifted(sum: &LinearSum, unknown: Unknown, shift: &LinearSum) -> LinearSum {
    sum.clone().plus_multiple(sum.factor_of(unknown).unwrap_or(&IBig::ZERO), shift)
}

/// How one unknown is bounded, from below and then from above.
#[derive(Default)]
struct Usage {
    bounds: [usize; 2],
    has_large_factor: [bool; 2],
}

impl Usage {
    /// With factors of 1 on one side, bounds that do not cross always have a whole number between them.
    fn is_exact(&self) -> bool {
        self.has_large_factor != [true; 2]
    }

    fn cost(&self) -> (bool, usize) {
        (!self.is_exact(), self.bounds[0] * self.bounds[1])
    }
}

fn usage(system: &[Inequality]) -> BTreeMap<Unknown, Usage> {
    let mut all = BTreeMap::<Unknown, Usage>::new();
    for (unknown, factor) in system.iter().flat_map(|row| row.sum.terms()) {
        let (usage, side) = (all.entry(*unknown).or_default(), usize::from(*factor < IBig::ZERO));
        usage.bounds[side] += 1;
        usage.has_large_factor[side] |= !factor.unsigned_abs().is_one();
    }
    all
}

/// A system, sorted by what it says of one unknown. Each bound comes with the size of the unknown's factor.
struct Elimination {
    unknown: Unknown,
    lower: Vec<(IBig, Inequality)>,
    upper: Vec<(IBig, Inequality)>,
    others: Vec<Inequality>,
}

impl Elimination {
    fn of(unknown: Unknown, system: Vec<Inequality>) -> Self {
        let mut sorted = Self { unknown, lower: Vec::new(), upper: Vec::new(), others: Vec::new() };
        for row in system {
            match row.sum.factor_of(unknown).cloned() {
                Some(factor) if factor > IBig::ZERO => sorted.lower.push((factor, row)),
                Some(factor) => sorted.upper.push((-factor, row)),
                None => sorted.others.push(row),
            }
        }
        sorted
    }

    fn solve(&self, is_exact: bool, steps: &StepsLeft) -> Option<Solvability> {
        steps.spend(self.lower.len() * self.upper.len())?;
        let blame = match solve(self.shadow(true), steps)? {
            Ok(values) => return Some(Ok(self.completed(values))),
            Err(blame) if is_exact => return Some(Err(blame)),
            Err(blame) => blame,
        };
        match solve(self.shadow(false), steps)? {
            Ok(_) => Some(self.solve_near_bounds(steps)?.map_err(|near| near | blame)),
            refuted => Some(refuted),
        }
    }

    /// The system without the unknown: no lower bound passes an upper one. `with_room` also keeps them so far
    /// apart that a whole number must lie between.
    fn shadow(&self, with_room: bool) -> Vec<Inequality> {
        let mut shadow = self.others.clone();
        for (a, low) in &self.lower {
            shadow.extend(self.upper.iter().map(|(b, high)| {
                let room = if with_room { (a - 1) * (b - 1) } else { IBig::ZERO };
                let sum = low.sum.times(b).plus_multiple(a, &high.sum).plus(-room);
                Inequality { sum, blame: low.blame | high.blame }
            }));
        }
        shadow
    }

    /// Gives the unknown its least value, or with no lower bound the value nearest to 0.
    fn completed(&self, mut values: UnknownValues) -> UnknownValues {
        let slack = |(factor, row): &(IBig, Inequality)| row.sum.at(&values).div_euclid(factor);
        let least = self.lower.iter().map(|bound| -slack(bound)).max();
        let value = least.unwrap_or_else(|| self.upper.iter().map(slack).fold(IBig::ZERO, IBig::min));
        values.insert(self.unknown, value);
        values
    }

    /// A solution that the shadow with room misses lies close above some lower bound. This tries each distance.
    fn solve_near_bounds(&self, steps: &StepsLeft) -> Option<Solvability> {
        let bounds = || self.lower.iter().chain(&self.upper).map(|(_, row)| row);
        let largest = self.upper.iter().map(|(factor, _)| factor).max()?;
        let mut blame = bounds().fold(0, |blame, row| blame | row.blame);
        for (factor, low) in &self.lower {
            let cases = (factor * largest - factor - largest).div_euclid(largest) + 1;
            for distance in 0..usize::try_from(cases).ok().filter(|&cases| cases <= MOST_NEAR_CASES)? {
                let sum = low.sum.clone().plus(-IBig::from(distance));
                let equation = [-&sum, sum].map(|sum| Inequality { sum, blame: 0 });
                match solve(bounds().chain(&self.others).cloned().chain(equation).collect(), steps)? {
                    Err(more) => blame |= more,
                    solved => return Some(solved),
                }
            }
        }
        Some(Err(blame))
    }
}
