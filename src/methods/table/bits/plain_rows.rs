//! The tightest loop of the bit kernel: the rows of one layer in a plain plane.

use std::ops::Range;

use pulp::Arch;

use super::line::TallyLine;
use super::scan::BitTally;
use super::summary::SummedTally;
use crate::support::lanes::{Lanes, WORDS, WithLanes, bits, dispatch};

/// Stands where a row has no further loss.
pub const NONE: u32 = u32::MAX;
/// So many straight lines are kept in registers. Any more are read as if they were slanted, and their summaries lag.
const MOST_STRAIGHT: usize = 4;

pub struct PlainRows<'a> {
    pub lines: Vec<&'a mut TallyLine>,
    pub arena: &'a mut [u64],
    /// Places in the plane.
    pub rows: Range<usize>,
    pub length: usize,
    /// The loss of each row in the layer that a move reaches without changing a heap, if there is one.
    pub echo: &'a [u32],
    /// Receives the losses: for each row, as many as there are planes.
    pub losses: &'a mut [u32],
}

impl PlainRows<'_> {
    /// There are one or two planes.
    pub fn fill(mut self, planes: usize, instructions: Arch) {
        let straight: Vec<_> =
            self.lines.extract_if(.., |line| line.is_straight()).take(MOST_STRAIGHT).collect();
        macro_rules! by_lines {
            ($($straight:literal $slanted:literal,)*) => {
                match (straight.len(), planes) {
                    $(($straight, 1) if $slanted || self.lines.is_empty() => dispatch(instructions, FixedLines::<$straight, 1, $slanted>(self, straight)),
                    ($straight, 2) if $slanted || self.lines.is_empty() => dispatch(instructions, FixedLines::<$straight, 2, $slanted>(self, straight)),)*
                    _ => unreachable!("the sweep asks only for these"),
                }
            };
        }
        by_lines!(2 false, 3 false, 0 true, 1 true, 2 true, 3 true, 4 true,)
    }
}

/// The rows with their slanted lines, if they have any, and their straight lines.
struct FixedLines<'a, const STRAIGHT: usize, const PLANES: usize, const SLANTED: bool>(
    PlainRows<'a>,
    Vec<&'a mut TallyLine>,
);

impl<const STRAIGHT: usize, const PLANES: usize, const SLANTED: bool> WithLanes
    for FixedLines<'_, STRAIGHT, PLANES, SLANTED>
{
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Self(PlainRows { mut lines, arena, rows, length, echo, losses }, straight) = self;
        let Ok(mut straight) = <[_; STRAIGHT]>::try_from(straight) else { return };
        // Sizes that are known to be small need fewer checks.
        let length = length as u32 as usize;
        let words = length.div_ceil(64);
        let stride = SummedTally::stride_for(words);
        let inheriting = straight.each_ref().map(|line| line.inheriting());
        let all_inherit =
            inheriting.iter().fold(rows.clone(), |all, own| all.start.max(own.start)..all.end.min(own.end));
        let mut turns = straight.each_mut().map(|line| line.turns(rows.len(), PLANES));
        let mut slanted = vec![BitTally::default(); lines.len()];
        let slanted = if SLANTED { &mut slanted[..] } else { &mut [] };
        for (index, (row, losses)) in rows.zip(losses.as_chunks_mut::<PLANES>().0).enumerate() {
            let mut straight = [SummedTally { first: 0, words, stride }; STRAIGHT];
            for line in 0..STRAIGHT {
                straight[line].first = turns[line].take(PLANES * stride);
            }
            if !all_inherit.contains(&row) {
                std::hint::cold_path();
                for line in 0..STRAIGHT {
                    if !inheriting[line].contains(&row) {
                        arena[straight[line].first..][..PLANES * stride].fill(0);
                    }
                }
            }
            for (tally, line) in slanted.iter_mut().zip(&mut lines) {
                *tally = line.next_tally(row, arena, PLANES).0;
            }
            let mut tallies =
                RowTallies::<STRAIGHT, PLANES, SLANTED> { straight, slanted, arena, length, words };
            let echo = if PLANES == 1 { echo.get(index).copied().unwrap_or(NONE) } else { NONE };
            *losses = [NONE; PLANES];
            losses[0] = tallies.settle::<L, PLANES>(lanes, echo);
            // The first loss is one winning move for the rest of the row, so a second needs a cell with no other.
            // Each cell up to the first has one by now, so that search may start from 0 too.
            if PLANES == 2 && losses[0] != NONE {
                losses[PLANES - 1] = tallies.settle::<L, 1>(lanes, NONE);
            }
        }
    }
}

struct RowTallies<'a, const STRAIGHT: usize, const PLANES: usize, const SLANTED: bool> {
    straight: [SummedTally; STRAIGHT],
    slanted: &'a [BitTally],
    arena: &'a mut [u64],
    length: usize,
    words: usize,
}

impl<const STRAIGHT: usize, const PLANES: usize, const SLANTED: bool>
    RowTallies<'_, STRAIGHT, PLANES, SLANTED>
{
    /// Finds the first cell but `echo` with fewer than `NEEDED` winning moves, and adds it to the tallies as a loss.
    #[inline(always)]
    fn settle<L: Lanes, const NEEDED: usize>(&mut self, lanes: L, echo: u32) -> u32 {
        // Most rows have one group. Where a row takes only a few steps, the loop would be a good part of them.
        if !SLANTED && let Some(loss) = self.settle_in::<L, NEEDED>(lanes, 0, echo) {
            return loss;
        }
        for group in usize::from(!SLANTED)..self.words.div_ceil(64) {
            if !SLANTED {
                std::hint::cold_path();
            }
            if let Some(loss) = self.settle_in::<L, NEEDED>(lanes, group, echo) {
                return loss;
            }
        }
        NONE
    }

    /// The same among the 64 words that one word of a summary stands for. `None` if the search must go on.
    #[inline(always)]
    fn settle_in<L: Lanes, const NEEDED: usize>(&mut self, lanes: L, group: usize, echo: u32) -> Option<u32> {
        let mut full = [0; 2];
        for tally in self.straight {
            full = counted(
                full,
                tally.full_words(self.arena, 0, group),
                tally.full_words(self.arena, NEEDED - 1, group),
            );
        }
        let mut unfilled = !full[NEEDED - 1];
        while unfilled != 0 {
            let word = 64 * group + unfilled.trailing_zeros() as usize;
            if word >= self.words {
                return Some(NONE);
            }
            // Slanted lines leave many more words to look at, and at less regular places.
            if SLANTED && self.words > 1 {
                let won = self.block::<L, NEEDED>(lanes, word);
                for index in bits(lanes.unfilled(won).into()).map(|index| index as usize % WORDS) {
                    if let Some(loss) = self.lose(word + index, !lanes.words(won)[index], echo) {
                        return Some(loss);
                    }
                }
                unfilled &= !0 << WORDS << (word % 64);
            } else if let Some(loss) = self.lose(word, !self.word::<NEEDED>(word), echo) {
                return Some(loss);
            } else {
                unfilled &= unfilled - 1;
            }
        }
        None
    }

    /// The cells of a word that have `NEEDED` winning moves.
    #[inline(always)]
    fn word<const NEEDED: usize>(&self, word: usize) -> u64 {
        let mut won = [0; 2];
        for tally in self.straight {
            won = counted(won, self.arena[tally.place(0, word)], self.arena[tally.place(NEEDED - 1, word)]);
        }
        for tally in self.slanted {
            won = counted(won, tally.word(self.arena, 0, word), tally.word(self.arena, NEEDED - 1, word));
        }
        won[NEEDED - 1]
    }

    /// The same for a block.
    #[inline(always)]
    fn block<L: Lanes, const NEEDED: usize>(&self, lanes: L, word: usize) -> L::Block {
        let mut won = [lanes.block([0; WORDS]); 2];
        for tally in self.straight {
            let read = |plane| {
                self.arena[tally.place(plane, word)..][..WORDS].try_into().expect("the length is fixed")
            };
            won = counted_blocks(lanes, won, lanes.block(read(0)), lanes.block(read(NEEDED - 1)));
        }
        for tally in self.slanted {
            let one = tally.block(lanes, self.arena, 0, word);
            let two = if NEEDED == 2 { tally.block(lanes, self.arena, 1, word) } else { one };
            won = counted_blocks(lanes, won, one, two);
        }
        won[NEEDED - 1]
    }

    /// Makes a loss of the first of the `open` cells of this word but `echo`, if there is one.
    #[inline(always)]
    fn lose(&mut self, word: usize, mut open: u64, echo: u32) -> Option<u32> {
        let first = |open: u64| (open != 0).then(|| 64 * word + open.trailing_zeros() as usize);
        let mut cell = first(open)?;
        if PLANES == 1 && cell == echo as usize {
            std::hint::cold_path();
            open &= open - 1;
            cell = first(open)?;
        }
        if word >= self.words || cell >= self.length {
            return Some(NONE);
        }
        for tally in self.straight {
            tally.add(self.arena, PLANES, word, open & open.wrapping_neg());
        }
        for tally in self.slanted {
            tally.add(self.arena, PLANES, cell);
        }
        Some(cell as u32)
    }
}

/// Adds a tally's bits for at least 1 and at least 2 to those of a sum.
#[inline(always)]
fn counted([once, twice]: [u64; 2], one: u64, two: u64) -> [u64; 2] {
    [once | one, twice | two | once & one]
}

#[inline(always)]
fn counted_blocks<L: Lanes>(
    lanes: L,
    [once, twice]: [L::Block; 2],
    one: L::Block,
    two: L::Block,
) -> [L::Block; 2] {
    [lanes.or(once, one), lanes.or(lanes.or(twice, two), lanes.and(once, one))]
}
