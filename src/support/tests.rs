//! The processor's vector instructions against plain code.

use std::array::from_fn;

use fastrand::Rng;
use pulp::Arch;

use super::lanes::{Lanes, Portable, WORDS, WithLanes, dispatch};

/// Every operation on the blocks that a seed gives.
struct EachOperation(u64);

impl WithLanes for EachOperation {
    type Output = Vec<u64>;

    fn run<L: Lanes>(self, lanes: L) -> Vec<u64> {
        let mut rng = Rng::with_seed(self.0);
        let words: [u64; WORDS + 1] = from_fn(|_| rng.u64(..));
        let shifted = lanes.shifted(&words, self.0 as u32 % 64);
        let nearly_full = lanes.block(from_fn(|_| !(u64::from(rng.u8(..6) == 0) << rng.u8(..64))));
        let blocks = [shifted, lanes.or(shifted, nearly_full), lanes.and(shifted, nearly_full)];
        let mut results = blocks.map(|block| lanes.words(block)).concat();
        results.extend([lanes.is_full(nearly_full).into(), u64::from(lanes.unfilled(nearly_full))]);
        results.push(lanes.packed(&from_fn(|_| rng.u8(..2))));
        let places = lanes.spread(&from_fn(|_| rng.u16(..) >> rng.u8(..16)), rng.u32(..64));
        results.extend(lanes.words(places));
        results.extend(lanes.words(lanes.single_bits(places, 32 * rng.u32(..3))));
        results
    }
}

#[test]
fn blocks_agree_with_the_portable_ones() {
    for seed in 0..1000 {
        assert_eq!(
            dispatch(Arch::new(), EachOperation(seed)),
            EachOperation(seed).run(Portable),
            "seed {seed}"
        );
    }
}
