//! All the small cases, in growing cubes. The numbers of heaps take turns, the one with the smallest cube first.

use dashu_int::IBig;
use hashbrown::HashSet;

use super::truth::{KnownCase, Truth};
use crate::contest::case::ProblemCase;
use crate::contest::sample::space::{CaseSpace, FieldUse, ItemPlace};
use crate::error::Result;

/// The counts of a case are drawn so often for each number of heaps, since there may be several.
const FRAMES_DRAWN: usize = 12;
const MOST_HEAPS: usize = 64;
/// A cube is given up once the engine has failed so often in it.
const MOST_SETBACKS: u32 = 2;
/// So many cases are looked at for each that is wanted, since a rule may turn nearly all of them down.
const LOOKS: usize = 40;

pub struct SmallCases {
    cubes: Vec<GrowingCube>,
    /// Those that were made, but not run for lack of time.
    waiting: Vec<KnownCase>,
    is_fresh: bool,
}

/// The cases with one choice of the counts. A shell is those whose largest offset is `side`.
struct GrowingCube {
    frame: ProblemCase,
    places: Vec<ItemPlace>,
    /// The largest offset that each place may have.
    rooms: Vec<usize>,
    side: usize,
    /// The first place whose offset is `side`.
    pivot: usize,
    offsets: Vec<usize>,
    looked_at: u64,
    setbacks: u32,
}

impl SmallCases {
    pub fn new(truth: &mut Truth) -> Self {
        let sampler = &mut truth.sampler;
        let (mut seen, mut cubes) = (HashSet::new(), Vec::new());
        for heaps in sampler.lengths.clone().into_iter().filter(|&heaps| heaps <= MOST_HEAPS) {
            for _ in 0..FRAMES_DRAWN {
                let frame = sampler.frame(heaps);
                let frame = sampler.space.written_out(frame).filter(|frame| seen.insert(frame.clone()));
                cubes.extend(frame.map(|frame| GrowingCube::new(frame, &sampler.space)));
            }
        }
        cubes.retain(|cube| cube.places.len() <= 2 * MOST_HEAPS);
        cubes.sort_by_key(|cube| cube.places.len());
        Self { cubes, waiting: Vec::new(), is_fresh: true }
    }

    pub fn put_back(&mut self, cases: impl Iterator<Item = KnownCase>) {
        self.waiting.extend(cases);
    }

    /// Up to so many more, and fewer once `is_late` says so.
    pub fn next(
        &mut self,
        count: usize,
        truth: &mut Truth,
        is_late: &dyn Fn() -> bool,
    ) -> Result<Vec<KnownCase>> {
        let mut found = std::mem::take(&mut self.waiting);
        for look in 0..count * LOOKS {
            let Some(index) = (0..self.cubes.len()).min_by_key(|&index| self.cubes[index].turn()) else {
                break;
            };
            let cube = &mut self.cubes[index];
            if let Some(case) = cube.case(&truth.sampler.space) {
                // The first case pays for reading the rule.
                let moments = if self.is_fresh { 20.0 } else { 1.0 };
                let known = truth.within(moments, |sampler| sampler.known(case))?;
                self.is_fresh &= matches!(known, Some(None));
                cube.setbacks += u32::from(known.is_none());
                found.extend(known.flatten());
            }
            if cube.setbacks >= MOST_SETBACKS || !cube.advance() {
                self.cubes.remove(index);
            }
            if found.len() >= count || (look >= LOOKS || !found.is_empty()) && is_late() {
                break;
            }
        }
        Ok(found)
    }
}

impl GrowingCube {
    fn new(frame: ProblemCase, space: &CaseSpace) -> Self {
        let mut places = space.places(&frame, &[FieldUse::Parameter, FieldUse::Memory, FieldUse::Heaps]);
        let room = |&(field, _): &ItemPlace| {
            usize::try_from(&space.ranges[field].most - &space.ranges[field].least).unwrap_or(usize::MAX)
        };
        places.retain(|place| room(place) > 0);
        let (rooms, offsets) = (places.iter().map(room).collect(), vec![0; places.len()]);
        Self { frame, places, rooms, side: 0, pivot: 0, offsets, looked_at: 0, setbacks: 0 }
    }

    /// The lowest goes next. Each further place makes a cube wait longer, since few heaps show most faults.
    fn turn(&self) -> u64 {
        let places = self.places.len() as u64;
        (self.looked_at + 1) * (1 + places * places)
    }

    fn case(&self, space: &CaseSpace) -> Option<ProblemCase> {
        let mut case = self.frame.clone();
        for (&(field, item), &offset) in self.places.iter().zip(&self.offsets) {
            case.items_mut(field)[item] = &space.ranges[field].least + IBig::from(offset);
        }
        space.settled(case)
    }

    /// False once there is no further case.
    fn advance(&mut self) -> bool {
        self.looked_at += 1;
        for place in (0..self.places.len()).rev().filter(|&place| place != self.pivot && self.side > 0) {
            if self.offsets[place] < self.rooms[place].min(self.side - usize::from(place < self.pivot)) {
                self.offsets[place] += 1;
                return true;
            }
            self.offsets[place] = 0;
        }
        let last_with_room =
            |end: usize, side: usize| self.rooms[..end].iter().rposition(|&room| room >= side);
        let in_this_shell = last_with_room(self.pivot, self.side).map(|pivot| (self.side, pivot));
        let in_the_next =
            || last_with_room(self.places.len(), self.side + 1).map(|pivot| (self.side + 1, pivot));
        let Some(next) = in_this_shell.or_else(in_the_next) else { return false };
        (self.side, self.pivot) = next;
        self.offsets.fill(0);
        self.offsets[self.pivot] = self.side;
        true
    }
}
