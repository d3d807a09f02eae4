//! The moves of a routine, in every style, against those of the portable path.

pub mod rules;

use fastrand::Rng;
use nimlab_native::{Buffer, Item};

use self::rules::RandomRule;
use super::*;
use crate::budget::Budget;
use crate::eval::Mover;
use crate::rules::Form;
use crate::structure::interval::Interval;

/// The numbers that the moves of one state may come to.
const ROOM: usize = 1 << 14;

/// A move as its gain, the state after its writes, and the sticks in the parts that it leaves.
type Moves = Vec<Vec<i64>>;

/// Its arrays are the state and the moves, whose first item is their end. It returns 1 if it leaves the state out.
fn lister(form: &Form, ranges: &[Interval], style: &Style) -> Option<Program> {
    let mut coder = Coder::new(1 << 20);
    let (array, out) = (coder.given(Item::Long, ranges.len()), coder.given(Item::Long, ROOM));
    for exit in coder.exits() {
        let aside = coder.open_cold(exit);
        coder.leave_with(1);
        coder.close_cold(aside);
    }
    let heaps = form.heaps_in(&vec![0; ranges.len()]).into();
    let state = StateCode { array, ranges: ranges.to_vec(), heaps, moving: None, steady_in: 0 };
    let end = coder.variable_at(1i64);
    MoveCoder::new(&mut coder, form, &state, style).each_move(&mut |moves, step| {
        let is_allowed = moves.coder.unless_guarded(Numeric::ONE, 0);
        moves.coder.require(Test::equal(is_allowed, 1i64), step.done);
        let (start, sticks) =
            (moves.coder.read(end, Interval::new(1, ROOM as i128)), moves.coder.variable_at(0i64));
        let put = |coder: &mut Coder, offset: Numeric, value: &Numeric| {
            let place = coder.add(&start, 1, offset);
            coder.store(out, place, value);
        };
        for slot in 0..ranges.len() {
            let value = moves.slot(&slot.into());
            put(moves.coder, slot.into(), &value);
        }
        moves.sum_of_writes(step, Numeric::ZERO, &mut |moves, write| {
            put(moves.coder, write.slot.clone(), &write.after);
            Numeric::ZERO
        });
        for (_, edit) in &step.edits {
            moves.each_fragment(edit, &mut |moves, sizes, copies| {
                for size in sizes {
                    let all =
                        moves.coder.operate(size, nimlab_native::Operation::Multiply, copies, Coder::ANY);
                    moves.coder.increase(sticks, all);
                }
            });
        }
        let sticks = moves.coder.read(sticks, Coder::ANY);
        put(moves.coder, ranges.len().into(), &step.gain);
        put(moves.coder, (ranges.len() + 1).into(), &sticks);
        moves.coder.increase(end, ranges.len() + 2);
    });
    let end = coder.read(end, Coder::ANY);
    coder.store(out, 0i64, end);
    coder.finish()
}

fn in_order(mut moves: Moves) -> Moves {
    moves.sort_unstable();
    moves.dedup();
    moves
}

/// `Err` holds whether the rule fails, as against being too much work.
fn portable_moves(mover: &mut Mover, state: &[i64]) -> Result<Moves, bool> {
    let mut moves = Vec::new();
    mover.meter().set_fuel(Some(1 << 16));
    let listed = mover.each_move(state, |step| {
        let mut after = state.to_vec();
        step.writes.iter().for_each(|write| after[write.slot] = write.value);
        after.extend([step.gain, if step.split.is_some() { step.sticks_in_parts() as i64 } else { 0 }]);
        moves.push(after);
        Ok(true)
    });
    listed.map(|()| in_order(moves)).map_err(|error| !error.is_too_large())
}

#[test]
fn a_routine_makes_the_moves_of_the_rule_and_misses_no_failure() {
    let seeds = std::env::var("NIMLAB_SEEDS").map_or(1, |times| times.parse().unwrap()) * 1500;
    let (mut agreed, mut failed, mut left_out) = (0, 0, 0);
    for seed in 0..seeds {
        let random = &mut Rng::with_seed(seed);
        let Some(RandomRule { text, form, heaps }) = RandomRule::new(random, seed % 3 == 0) else { continue };
        let most = *random.choice(&[3, 12, 12, 200, 1 << 31, 1 << 40, i64::MAX]).unwrap();
        let memories = form.memory.iter().map(|_| (-2, 3));
        let ends: Vec<(i64, i64)> = memories.chain((0..heaps).map(|_| (random.i64(0..2), most))).collect();
        let ranges: Vec<_> = ends.iter().map(|&(low, high)| Interval::new(low.into(), high.into())).collect();
        let style = Style {
            most_copies: *random.choice(&[1, 8, 2048]).unwrap(),
            manner: *random.choice(&[Manner::Plain, Manner::Reversed, Manner::Flat]).unwrap(),
            most_table_bits: *random.choice(&[1, 256]).unwrap(),
            factors: Factors::sieving_to(random.u32(..300)).into(),
        };
        let Some(program) =
            lister(&form, &ranges, &style).filter(|_| most < 1 << 31 || !text.contains("primes"))
        else {
            continue;
        };
        let (mut mover, mut scratch, mut out) =
            (Mover::new(form, &Budget::default()), program.scratch(), vec![0i64; ROOM]);
        for _ in 0..12 {
            let pick = |&(low, high): &(i64, i64)| {
                (random.i64(low..=high) >> (random.u8(..3) * 28)).clamp(low, high)
            };
            let mut state: Vec<i64> = ends.iter().map(pick).collect();
            let (expected, width) = (portable_moves(&mut mover, &state), state.len() + 2);
            if expected == Err(false) {
                continue;
            }
            let is_left_out =
                program.run(&scratch.buffers(&[Buffer::new(&mut state), Buffer::new(&mut out)])) == 1;
            match expected {
                Ok(_) if is_left_out => left_out += 1,
                Ok(expected) => {
                    let moves =
                        in_order(out[1..out[0] as usize].chunks(width).map(<[i64]>::to_vec).collect());
                    assert_eq!(moves, expected, "seed {seed}, {:?}, at {state:?}:\n{text}", style.manner);
                    agreed += usize::from(!moves.is_empty());
                }
                Err(_) => {
                    assert!(is_left_out, "seed {seed}: a failure is missed at {state:?}:\n{text}");
                    failed += 1;
                }
            }
        }
    }
    let seeds = seeds as usize;
    assert!(
        agreed > 2 * seeds && failed > seeds / 4 && left_out < agreed / 8,
        "{agreed} {failed} {left_out}"
    );
}

#[test]
fn the_quick_gcd_is_the_operator() {
    let mut random = Rng::with_seed(1);
    for _ in 0..20_000 {
        let [first, second] = [(); 2].map(|()| random.u32(..) >> random.u8(..32) & !random.u32(..4));
        let expected = crate::rules::operator::Binary::Gcd.apply(first.into(), second.into());
        assert_eq!(Some(gcd::gcd(first, second).into()), expected.ok());
    }
}
