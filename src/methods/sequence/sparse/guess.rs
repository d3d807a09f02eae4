//! Guesses that each heap is common. Its common options all have a rare part, so the rare heaps give the guess.

use pulp::Arch;

use super::codes::{RARE_BIT, RecentCodes};
use super::pairs::{RarePairs, insert};
use super::space::{Census, Space};
use super::survey::Rare;
use crate::budget::Account;
use crate::error::Result;
use crate::methods::sequence::batch::{BATCH, Batch};
use crate::methods::sequence::shape::Shape;
use crate::methods::sequence::work::Work;
use crate::support::lanes::{Lanes, WithLanes, dispatch};
use crate::support::values::Values;

pub struct Guesser<'a> {
    shape: &'a Shape,
    space: Space,
    instructions: Arch,
    /// The value of each code that may be guessed, at an even size and at an odd one.
    values: [Vec<u32>; 2],
    /// Those codes fill this many groups of 32.
    groups: usize,
    /// The size and the code of each rare heap.
    rare: Vec<Rare>,
    codes: RecentCodes,
    /// A ring of sets: the codes of the pairs with a rare part, by their total.
    totals: Vec<u64>,
    batch: Option<Batch>,
    account: Account,
}

impl<'a> Guesser<'a> {
    pub fn new(work: &Work<'a>, space: Space, census: &Census) -> Result<Self> {
        let (shape, mut account, all) = (work.shape, work.budget.account(), 0..census.bound() as u32);
        let occurring = all.clone().filter(|&value| census.count(value) > 0);
        let groups = occurring.map(|value| space.code(value)).fold(0, u32::max) as usize / 32 + 1;
        let common =
            |heap| all.clone().filter(|&value| !space.is_rare(heap, value)).take(32 * groups).collect();
        let takes = shape.breaks[shape.breaks.len() - 1].take - shape.breaks[0].take;
        Ok(Self {
            shape,
            space,
            instructions: work.instructions,
            values: [common(0), common(1)],
            groups,
            rare: Vec::new(),
            codes: RecentCodes { first: 0, cells: Vec::new() },
            totals: account.filled((takes + BATCH).next_power_of_two() * groups.div_ceil(2), 0)?,
            batch: None,
            account,
        })
    }

    /// Learns the values and rare heaps that are new, and makes room for `count` guesses.
    pub fn catch_up(&mut self, values: &Values, rare: &[Rare], count: usize) -> Result<()> {
        for &(size, value) in &rare[self.rare.len()..] {
            self.account.push(&mut self.rare, (size, self.space.code(value)))?;
        }
        let Shape { moves, .. } = self.shape;
        let by_breaks =
            rare.last().map_or(0, |&(size, _)| size as usize) + moves.breaks[moves.breaks.len() - 1].take;
        let reach = by_breaks.max(moves.steps.last().copied().unwrap_or(0)).max(BATCH);
        self.codes.catch_up(self.space, values, reach, count, &mut self.account)
    }

    /// Forgets its guesses from this heap on.
    pub fn retract(&mut self, heap: usize) {
        self.codes.retract(heap);
    }

    /// Guesses for the next `count` heaps, or fewer if a guess would outgrow the sets.
    pub fn guess(&mut self, count: usize) -> Vec<u32> {
        let mut guesses = vec![0; count];
        let made = dispatch(self.instructions, GuessRun { guesser: self, guesses: &mut guesses });
        guesses.truncate(made);
        guesses
    }

    /// `LENGTH` is that of the sets where they fit in registers, and otherwise 0. Returns the number of guesses.
    #[inline(always)]
    fn fill<const LENGTH: usize>(&mut self, guesses: &mut [u32]) -> usize {
        let Self { shape, space, instructions, groups, .. } = *self;
        let Self { values, rare, codes, totals, batch, .. } = self;
        let (least_take, most_take) = (shape.breaks[0].take, shape.breaks[shape.breaks.len() - 1].take);
        let (other_breaks, steps, lead) = (&shape.breaks[1..], &shape.steps[..], most_take - least_take);
        let words = if LENGTH > 0 { LENGTH } else { groups.div_ceil(2) };
        let (ring_mask, first_total) = (totals.len() / words - 1, codes.end() - most_take);
        // Tiny parts pair with guesses of the same batch.
        let (tiny, rare) = rare.split_at(rare.partition_point(|&(size, _)| (size as usize) < BATCH));
        let (mut in_registers, mut in_memory) = ([0; LENGTH], vec![0; words - LENGTH]);
        let options = if LENGTH > 0 { &mut in_registers[..] } else { &mut in_memory[..] };
        for index in 0..lead + guesses.len() {
            let (total, slot) = (first_total + index, (index & ring_mask) * words);
            if index % BATCH == 0 {
                let sets = &mut totals[slot..][..BATCH * words];
                dispatch(
                    instructions,
                    RarePairs { shape, rare, codes, first_total: total, groups, sets, batch },
                );
            }
            let (cells, place) = (&codes.cells[..], total - codes.first);
            options.copy_from_slice(&totals[slot..][..words]);
            for &(size, code) in tiny.iter().rev() {
                insert::<LENGTH>(options, u32::from(cells[place - size as usize]) ^ code);
            }
            totals[slot..][..words].copy_from_slice(options);
            let Some(made) = index.checked_sub(lead) else { continue };
            for two_parts in other_breaks {
                let pairs = &totals[((index + least_take - two_parts.take) & ring_mask) * words..][..words];
                options.iter_mut().zip(pairs).for_each(|(word, other)| *word |= other);
            }
            for &take in steps.iter().take_while(|&&take| take <= cells.len()) {
                let flip = u32::from(space.swaps_kinds(take)) * RARE_BIT;
                insert::<LENGTH>(options, u32::from(cells[cells.len() - take]) ^ flip);
            }
            // Which word is the first with a gap cannot be foreseen, so no branch may depend on it.
            let code = options.iter().rfold(0, |above, &word| {
                std::hint::select_unpredictable(word == !0, 64 + above, word.trailing_ones() as usize)
            });
            let Some(&guess) = values[(total + least_take) % 2].get(code) else { return made };
            guesses[made] = guess;
            codes.cells.push(code as u16);
        }
        guesses.len()
    }
}

struct GuessRun<'a, 'b> {
    guesser: &'a mut Guesser<'b>,
    guesses: &'a mut [u32],
}

impl WithLanes for GuessRun<'_, '_> {
    type Output = usize;

    /// It has no vectors of its own, but gains from the instructions on bits that come with them.
    #[inline(always)]
    fn run<L: Lanes>(self, _: L) -> usize {
        let Self { guesser, guesses } = self;
        match guesser.groups.div_ceil(2) {
            _ if guesses.is_empty() => 0,
            1 => guesser.fill::<1>(guesses),
            2 => guesser.fill::<2>(guesses),
            3 => guesser.fill::<3>(guesses),
            _ => guesser.fill::<0>(guesses),
        }
    }
}
