//! Guesses on made-up values, which fill larger sets than any game that is quick to work out.

use fastrand::Rng;
use nimlab_check::period::BreakInTwo;
use pulp::Arch;

use super::*;
use crate::budget::{Budget, Meter};
use crate::support::lanes::{Lanes, Portable, WORDS, WithLanes};

/// The least value that is common for the next heap and is not that of an option.
fn naive_guess(shape: &Shape, space: Space, values: &[u32], bound: usize) -> Option<u32> {
    let (heap, mut seen) = (values.len(), vec![false; bound]);
    shape.stepped_to(heap).for_each(|left| seen[values[left] as usize] = true);
    for total in shape.breaks.iter().map(|two_parts| heap - two_parts.take) {
        shape
            .small_parts(total)
            .for_each(|small| seen[(values[small] ^ values[total - small]) as usize] = true);
    }
    (0..bound as u32).find(|&value| !seen[value as usize] && !space.is_rare(heap, value))
}

fn random_shape(random: &mut Rng) -> Shape {
    let (mut shape, least_small, gap) = (Shape::default(), random.usize(1..4), random.usize(0..5));
    let takes = [random.usize(0..3), random.usize(3..24)].into_iter().take(random.usize(1..=2));
    shape.moves.breaks.extend(takes.map(|take| BreakInTwo { take, least_small, gap }));
    shape.moves.steps.extend([random.usize(1..4), random.usize(4..40), random.usize(40..3000)]);
    shape
}

#[test]
fn guesses_match_the_twin_for_sets_of_any_length() {
    let (mut random, budget, mut large_guesses) = (Rng::with_seed(5), Budget::default(), 0);
    for round in 0..72 {
        let (shape, limit) = (random_shape(&mut random), 64 * (1 + round % 12));
        let (bound, mask, size_mask) = (bound_for(limit - 1), random.u32(1..64), random.usize(0..2));
        // About so many rare heaps leave one common value out.
        let rare = (bound as f64 / 2.0 * (bound as f64).ln()) as usize / shape.breaks.len();
        let mut made_up = |heap: usize| {
            let parity = u32::from(random.u8(..4) > 0) ^ (heap & size_mask) as u32;
            std::iter::repeat_with(|| random.u32(..limit))
                .find(|value| (value & mask).count_ones() % 2 == parity)
        };
        let known: Vec<u32> = (0..4 * rare.max(64)).filter_map(&mut made_up).collect();
        let (mut values, mut survey) = (Values::new(0, &budget).unwrap(), RareHeaps::new(&budget));
        values.extend(&known).unwrap();
        let space = Sparse::new(&shape, &values, &mut survey).unwrap().space;
        survey.list_rare(&shape, space, &values, values.len()).unwrap();
        let most = known.iter().map(|&value| space.code(value) | 31).max().unwrap();
        let mut expected = known.clone();
        while let Some(guess) =
            naive_guess(&shape, space, &expected, bound).filter(|&guess| space.code(guess) <= most)
            && expected.len() < known.len() + 40
        {
            large_guesses += usize::from(guess >= 400);
            expected.push(guess);
        }
        for instructions in [Arch::Scalar, Arch::new()] {
            let (meter, shape, budget) = (Meter::new(&budget), &shape, &budget);
            let work =
                Work { shape, instructions, budget, keeper: None, meter, nanoseconds: 0.0, goal: None };
            let mut guesser = Guesser::new(&work, space, &survey.census).unwrap();
            guesser.catch_up(&values, &survey.rare, 40).unwrap();
            assert_eq!(guesser.guess(40), expected[known.len()..], "round {round}, {instructions:?}");
        }
    }
    assert!(large_guesses > 20, "{large_guesses}");
}

#[derive(Clone, Copy)]
struct SingleBits([u16; 2 * WORDS], u32, u32);

impl WithLanes for SingleBits {
    type Output = [u32; 2 * WORDS];

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Self::Output {
        bytemuck::cast(lanes.words(lanes.single_bits(lanes.spread(&self.0, self.1), self.2)))
    }
}

#[test]
fn single_bits_are_the_same_on_every_path() {
    let mut random = Rng::with_seed(6);
    for _ in 0..200 {
        let cells = std::array::from_fn(|_| random.u16(..) & 0x803F);
        let work = SingleBits(cells, random.u32(..64), 32 * random.u32(..2));
        let expected = cells.map(|cell| 1u32.checked_shl(u32::from(cell) ^ work.1 ^ work.2).unwrap_or(0));
        assert_eq!((work.run(Portable), dispatch(Arch::new(), work)), (expected, expected));
    }
}
