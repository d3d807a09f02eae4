//! The winning moves of Moore's game in order, as far as a fixed amount of work reaches.
//!
//! Once the heaps to lower are chosen, the others dictate how many 1s those must hold in each column,
//! and so the total take. What remains is to deal these 1s out.

use dashu_int::UBig;

use super::ColumnCounts;
use crate::budget::Meter;
use crate::error::Result;
use crate::methods::theory::query::{TheoremQuery, leaving};
use crate::rules::Play;
use crate::sorting::CompactSort;

/// Binary digits looked at before giving up: a small fraction of a second.
const MOST_STEPS: u64 = 1 << 25;

/// Fills `moves` with the first winning moves. False if it gave up before it had all that are wanted.
pub fn list(query: TheoremQuery, columns: &ColumnCounts, moves: &mut Vec<Play>) -> Result<bool> {
    // Totals of 64-bit heaps fit in 128 bits.
    let non_empty = query.heaps.iter().enumerate().filter(|(_, heap)| !heap.is_zero());
    let small = non_empty.map(|(index, heap)| Some((index, u64::try_from(heap).ok()?)));
    let Some(heaps) = small.collect::<Option<Vec<_>>>() else { return Ok(false) };
    let mut meter = Meter::new(query.budget);
    meter.set_fuel(Some(MOST_STEPS));
    match fill(&heaps, columns, query.wanted.moves, moves, &mut meter) {
        Err(error) if error.is_too_large() => Ok(false),
        finished => finished.map(|()| true),
    }
}

/// A heap's index and its size.
type PlacedHeap = (usize, u64);

fn fill(
    heaps: &[PlacedHeap],
    columns: &ColumnCounts,
    wanted: usize,
    moves: &mut Vec<Play>,
    meter: &mut Meter,
) -> Result<()> {
    for first in 0..heaps.len() {
        let mut choices = winning_choices(&heaps[first..], columns, meter)?;
        choices.arrange_by_key(|choice| choice.take);
        for tied in choices.chunk_by(|one, other| one.take == other.take) {
            let room = wanted - moves.len();
            let mut results = Vec::new();
            for choice in tied {
                let dealt = Deal::new(&choice.heaps, columns).each_result(meter, room, |sizes| {
                    results.push(
                        choice
                            .heaps
                            .iter()
                            .map(|&(index, _)| index)
                            .zip(sizes.to_vec())
                            .collect::<Vec<PlacedHeap>>(),
                    );
                });
                // Without a rival of the same take, the results found before giving up are still the first.
                if dealt.is_err() && tied.len() == 1 {
                    moves.extend(results.drain(..).map(play));
                }
                dealt?;
            }
            // Changing an earlier heap leaves it smaller, so the lists of changes sort as the positions do.
            results.arrange();
            moves.extend(results.into_iter().take(room).map(play));
            if moves.len() == wanted {
                return Ok(());
            }
        }
    }
    Ok(())
}

fn play(changes: Vec<PlacedHeap>) -> Play {
    leaving(changes.into_iter().map(|(index, size)| (index, UBig::from(size))))
}

/// The heaps that a winning move lowers, and what it takes from them in all.
struct LoweredHeaps {
    heaps: Vec<PlacedHeap>,
    take: u128,
}

/// Every choice that includes the first of these heaps.
fn winning_choices(
    heaps: &[PlacedHeap],
    columns: &ColumnCounts,
    meter: &mut Meter,
) -> Result<Vec<LoweredHeaps>> {
    let mut choices = Vec::new();
    let mut places = vec![0];
    loop {
        let chosen: Vec<PlacedHeap> = places.iter().map(|&place| heaps[place]).collect();
        let deal = Deal::new(&chosen, columns);
        if deal.is_possible(meter)? {
            let before: u128 = chosen.iter().map(|&(_, size)| u128::from(size)).sum();
            choices.push(LoweredHeaps { heaps: chosen, take: before - deal.sticks() });
        }
        let mut next = places[places.len() - 1] + 1;
        while next == heaps.len() || places.len() as u64 == columns.modulus - 1 {
            match places.pop() {
                Some(place) if !places.is_empty() => next = place + 1,
                _ => return Ok(choices),
            }
        }
        places.push(next);
    }
}

/// The 1s still to be dealt out to the chosen heaps.
#[derive(Clone)]
struct Deal {
    /// For each column, lowest first.
    ones: Vec<u64>,
    /// What each heap has been dealt.
    sizes: Vec<u64>,
    /// The most that each may still be dealt.
    room: Vec<u64>,
}

impl Deal {
    /// What a heap costs besides its digits, in steps. This also bounds the memory that choices hold.
    const OVERHEAD: usize = 16;

    fn new(chosen: &[PlacedHeap], columns: &ColumnCounts) -> Self {
        let mut others = columns.clone();
        chosen.iter().for_each(|&(_, size)| others.remove(&size.into()));
        Self {
            ones: (0..others.ones.len()).map(|bit| others.shortfall(bit)).collect(),
            sizes: vec![0; chosen.len()],
            room: chosen.iter().map(|&(_, size)| size - 1).collect(),
        }
    }

    fn sticks(&self) -> u128 {
        self.ones.iter().enumerate().map(|(bit, &ones)| u128::from(ones) << bit).sum()
    }

    /// Giving each column's 1s to the heaps with the most room is never worse than any other way.
    fn is_possible(&self, meter: &mut Meter) -> Result<bool> {
        meter.tick((Self::OVERHEAD + self.ones.len()) * self.room.len())?;
        let mut room = self.room.clone();
        for (bit, &ones) in self.ones.iter().enumerate().rev() {
            room.sort_unstable_by(|one, other| other.cmp(one));
            if (room.partition_point(|&room| room >> bit > 0) as u64) < ones {
                return Ok(false);
            }
            for (rank, room) in room.iter_mut().enumerate() {
                *room = room_below(*room, bit, (rank as u64) < ones);
            }
        }
        Ok(true)
    }

    /// The deal once this heap has this digit in this column, if it can.
    fn with_digit(&self, heap: usize, bit: usize, is_one: bool) -> Option<Self> {
        if is_one && (self.ones[bit] == 0 || self.room[heap] >> bit == 0) {
            return None;
        }
        let mut deal = self.clone();
        deal.ones[bit] -= u64::from(is_one);
        deal.sizes[heap] |= u64::from(is_one) << bit;
        deal.room[heap] = room_below(self.room[heap], bit, is_one);
        Some(deal)
    }

    /// Visits the first `most` ways to finish, in lexicographic order, settling one digit at a time.
    fn each_result(self, meter: &mut Meter, most: usize, mut visit: impl FnMut(&[u64])) -> Result<()> {
        let (bits, mut found) = (self.ones.len(), 0);
        let mut pending = vec![(0, self)];
        while found < most
            && let Some((settled, deal)) = pending.pop()
        {
            if !deal.is_possible(meter)? {
                continue;
            }
            let (heap, bit) = (settled / bits, bits - 1 - settled % bits);
            if heap + 1 == deal.sizes.len() {
                // The last heap gets all that is left.
                visit(&[&deal.sizes[..heap], &[deal.sticks() as u64]].concat());
                found += 1;
                continue;
            }
            let next = [true, false].into_iter().filter_map(|is_one| deal.with_digit(heap, bit, is_one));
            pending.extend(next.map(|deal| (settled + 1, deal)));
        }
        Ok(())
    }
}

/// The room that a heap has in the lower columns, once its digit in this one is settled.
fn room_below(room: u64, bit: usize, is_one: bool) -> u64 {
    (room - (u64::from(is_one) << bit)).min((1 << bit) - 1)
}
