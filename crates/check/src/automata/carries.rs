//! Linear equations and inequalities where the places are no powers of a base.
//!
//! Read from the highest place down, the digits from some place on are worth a *carry*: so many times that place,
//! so many times the one below, and so on. The rules turn it exactly into a carry of the next place down, and at
//! place 0 its first entry is the whole sum. A carry that the lower digits cannot outweigh is settled, and is
//! followed no further. Nothing else is left out, so the result is exact in any numeration. That only finitely
//! many carries stay unsettled is true where the places grow by a Pisot number; elsewhere the work runs out.
//!
//! The automaton reads upwards. Its state is the set of carries with which the higher digits would make it true.

use hashbrown::HashMap;

use super::numeration::ORDER;
use super::{Algebra, Dfa, NumberSystem, Track, too_large};
use crate::error::Result;

const LARGEST_ENTRY: i64 = 1 << 20;
const LARGEST_WEIGHT: i128 = 1 << 100;
const MOST_NODES: usize = 1 << 21;
/// A generous bound on what a node holds in memory, with its edges.
const BYTES_A_NODE: u64 = 256;

/// Multiples of a place and of those below it.
pub(super) type Multiples = [i64; ORDER];
/// The worth of a place and of those below it, or any positive multiple of that.
type Gauge = [i128; ORDER];

/// A sum of digits, each weighted by its track and its place, and of a constant.
pub(super) struct PlacedSum {
    pub tracks: Vec<Track>,
    /// What a 1 is worth on the track at some index, in a place of some phase.
    pub worths: Vec<Vec<Multiples>>,
    pub constant: i64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum HighDigits {
    Worth(Multiples),
    /// The whole sum is negative, whatever the lower digits are.
    TooLow,
}

/// A place, or from some place on all those of one phase.
struct Tier {
    above: usize,
    /// What each letter adds here, with the constant's digit.
    letters: Vec<Multiples>,
    /// The worths at each place of the tier are a positive combination of these.
    gauges: Vec<Gauge>,
}

/// A tier, and the state that the digits below it leave the automaton of numerals in.
type Rung = (usize, u32);

/// The carries of a sum.
struct Descent {
    system: NumberSystem,
    tiers: Vec<Tier>,
    /// The digits below a place, and the constant's, add up to between these multiples of its worth.
    reach: [i128; 2],
    is_exact: bool,
}

/// The carries that numerals can have at each rung, numbered.
#[derive(Default)]
struct CarryGraph {
    nodes: Vec<(Rung, HighDigits)>,
    numbers: HashMap<(Rung, HighDigits), u32>,
    /// The first so many nodes are those of higher digits that are all 0.
    resting: u32,
    /// A node, a letter, and a node from which that letter leads down to it. Sorted.
    edges: Vec<[u32; 3]>,
}

impl Algebra {
    /// `sum == 0`, or `sum <= 0`.
    pub(super) fn by_descent(&mut self, sum: &PlacedSum, is_exact: bool) -> Result<Dfa> {
        let (letters, numerals) = (self.letters(sum.tracks.len())?, self.numerals(sum.tracks.len())?);
        let descent = Descent::new(self.numeration, sum, letters, is_exact).ok_or_else(too_large)?;
        let CarryGraph { nodes, resting, edges, .. } = self.carry_graph(&descent, &numerals)?;
        let is_true = |&(rung, carry): &(Rung, HighDigits)| match carry {
            _ if rung != (0, 0) => false,
            HighDigits::Worth([total, ..]) => total == 0 || total < 0 && !is_exact,
            HighDigits::TooLow => true,
        };
        let start: Vec<u32> = (0..).zip(&nodes).filter(|(_, node)| is_true(node)).map(|(at, _)| at).collect();
        let firsts: Vec<usize> =
            (0..=nodes.len() as u32).map(|node| edges.partition_point(|edge| edge[0] < node)).collect();
        let step = |from: &Vec<u32>, letter: usize, work: &mut usize| {
            let own = from.iter().flat_map(|&node| &edges[firsts[node as usize]..firsts[node as usize + 1]]);
            let mut above: Vec<u32> =
                own.filter(|edge| edge[1] == letter as u32).map(|edge| edge[2]).collect();
            *work += (from.len() + above.len()) / 4;
            above.sort_unstable();
            Some(above).filter(|above| !above.is_empty())
        };
        self.explore(sum.tracks.clone(), start, step, |set| set.first().is_some_and(|&node| node < resting))
    }

    fn carry_graph(&mut self, descent: &Descent, numerals: &Dfa) -> Result<CarryGraph> {
        let (mut graph, arrivals) = (CarryGraph::default(), descent.arrivals(numerals));
        let most = MOST_NODES.min((self.meter.budget().memory_left() / BYTES_A_NODE) as usize);
        for &rung in arrivals.keys() {
            if let Some(carry) = descent.resting(rung.0)? {
                graph.number((rung, carry));
            }
        }
        graph.resting = graph.nodes.len() as u32;
        let mut done = 0;
        while let Some(&(rung, carry)) = graph.nodes.get(done) {
            self.spend(4 * arrivals[&rung].len() + 1)?;
            for &(lower, letter) in &arrivals[&rung] {
                if let Some(carry) = descent.down(carry, lower.0, letter)? {
                    let node = graph.number((lower, carry));
                    graph.edges.push([node, letter as u32, done as u32]);
                }
            }
            done += 1;
            if graph.nodes.len() > most || graph.edges.len() > 8 * most {
                return Err(too_large());
            }
        }
        graph.edges.sort_unstable();
        Ok(graph)
    }
}

impl CarryGraph {
    fn number(&mut self, node: (Rung, HighDigits)) -> u32 {
        *self.numbers.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            self.nodes.len() as u32 - 1
        })
    }
}

impl Descent {
    /// `None` if its numbers are too large.
    fn new(system: NumberSystem, sum: &PlacedSum, letters: usize, is_exact: bool) -> Option<Self> {
        if sum.worths.iter().flatten().flatten().any(|entry| entry.unsigned_abs() > LARGEST_ENTRY as u64) {
            return None;
        }
        let (constant, sign) = (system.digits(&sum.constant.unsigned_abs().into()), sum.constant.signum());
        let added = |place: usize, letter: usize| -> Multiples {
            let mut total = [sign * i64::from(constant.get(place).copied().unwrap_or(0)), 0, 0, 0];
            for (index, worths) in sum.worths.iter().enumerate() {
                let (digit, worth) = (system.digit(letter, index) as i64, worths[system.phase(place)]);
                total = std::array::from_fn(|entry| total[entry] + digit * worth[entry]);
            }
            total
        };
        let (first_repeated, period) = (system.preperiod().max(constant.len()), system.period());
        let (mut tiers, mut worths) = (Vec::new(), [1, 0, 0, 0]);
        for place in 0..first_repeated + period {
            tiers.push(Tier {
                above: if place + 1 < first_repeated + period { place + 1 } else { first_repeated },
                letters: (0..letters).map(|letter| added(place, letter)).collect(),
                gauges: if place < first_repeated { vec![worths] } else { gauges(system, place, worths)? },
            });
            worths = raised(system, place, worths)?;
        }
        // Each track's lower digits are worth less than the place, and less still when each is put a place down.
        let reach = |side: i64| {
            let toward = |worth: &Multiples| worth.iter().map(|entry| (side * entry).max(0)).sum::<i64>();
            let tracks = sum.worths.iter().map(|worths| worths.iter().map(toward).max().unwrap_or(0));
            i128::from(side * (tracks.sum::<i64>() + i64::from(sign == side)))
        };
        Some(Self { system, tiers, reach: [reach(-1), reach(1)], is_exact })
    }

    /// For each rung that numerals reach: the rungs just below it, with the letters that lead up from them.
    fn arrivals(&self, numerals: &Dfa) -> HashMap<Rung, Vec<(Rung, usize)>> {
        let (mut arrivals, mut pending) = (HashMap::from([((0, 0), Vec::new())]), vec![(0, 0)]);
        while let Some(lower @ (tier, state)) = pending.pop() {
            for (letter, &to) in
                numerals.row(state).iter().enumerate().filter(|(_, to)| numerals.accepts(**to))
            {
                let upper = (self.tiers[tier].above, to);
                pending.extend((!arrivals.contains_key(&upper)).then_some(upper));
                arrivals.entry(upper).or_default().push((lower, letter));
            }
        }
        arrivals
    }

    /// The carry at a tier when the tracks have only zeros from there on. The constant ends below the last tier.
    fn resting(&self, tier: usize) -> Result<Option<HighDigits>> {
        let mut carry = Some(HighDigits::Worth([0; ORDER]));
        for lower in (tier..self.tiers.len() - 1).rev() {
            carry = carry.map(|carry| self.down(carry, lower, 0)).transpose()?.flatten();
        }
        Ok(carry)
    }

    /// The carry at a tier, from its letter and the carry above it. `None` if the relation is then false.
    fn down(&self, above: HighDigits, tier: usize, letter: usize) -> Result<Option<HighDigits>> {
        let HighDigits::Worth(above) = above else { return Ok(Some(above)) };
        let (rule, Tier { letters, gauges, .. }) = (self.system.rule(tier), &self.tiers[tier]);
        let carry: Multiples = std::array::from_fn(|entry| {
            above[0] * i64::from(rule[entry]) + above.get(entry + 1).unwrap_or(&0) + letters[letter][entry]
        });
        if carry.iter().any(|entry| entry.abs() > LARGEST_ENTRY) {
            return Err(too_large());
        }
        let total = |gauge: &Gauge, lower: i128| {
            lower * gauge[0]
                + gauge.iter().zip(carry).map(|(worth, times)| worth * i128::from(times)).sum::<i128>()
        };
        Ok(if gauges.iter().all(|gauge| total(gauge, self.reach[0]) > 0) {
            None
        } else if gauges.iter().all(|gauge| total(gauge, self.reach[1]) < 0) {
            (!self.is_exact).then_some(HighDigits::TooLow)
        } else {
            Some(HighDigits::Worth(carry))
        })
    }
}

/// The worths one place higher. This is linear, with no negative coefficient.
fn raised(system: NumberSystem, place: usize, mut worths: Gauge) -> Option<Gauge> {
    let next = worths.iter().zip(system.rule(place)).map(|(worth, times)| worth * i128::from(times)).sum();
    worths.rotate_right(1);
    worths[0] = next;
    (next <= LARGEST_WEIGHT).then_some(worths)
}

/// The worths at the first few places of a phase, and what so many periods make of each unit vector. Raising is
/// linear, so the worths at every later place of the phase are a positive combination of those last.
fn gauges(system: NumberSystem, place: usize, mut worths: Gauge) -> Option<Vec<Gauge>> {
    const SHARP_ENOUGH: i128 = 1 << 16;
    let mut units: [Gauge; ORDER] = std::array::from_fn(|own| std::array::from_fn(|at| (at == own).into()));
    let mut gauges = Vec::new();
    while units[0][0] < SHARP_ENOUGH {
        gauges.push(worths);
        for gauge in units.iter_mut().chain([&mut worths]) {
            *gauge = (place..place + system.period()).try_fold(*gauge, |own, at| raised(system, at, own))?;
        }
    }
    gauges.extend(units.into_iter().filter(|unit| *unit != [0; ORDER]));
    Some(gauges)
}
