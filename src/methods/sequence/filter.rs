//! Looks through all the ways to break a heap for a few wanted values, 32 ways at a time.
//!
//! Each value is folded to twelve bits. Three table look-ups, one for each four bits of the folded XOR of
//! two parts, agree on a wanted value only if that XOR may be it.

use std::ops::Range;

use pulp::Arch;

use crate::budget::Account;
use crate::error::Result;

/// How many values one pass looks for.
pub const WANTED: usize = 16;

/// The folded values so far: the low eight bits and the high four, each in order and in reverse.
pub struct Filter {
    forward: [Vec<u8>; 2],
    backward: [Vec<u8>; 2],
    capacity: usize,
    has_high_bits: bool,
}

/// Folding is linear, so the fold of an XOR is the XOR of the folds.
fn folded(value: u32) -> [u8; 2] {
    [value as u8, (1..6).fold(0, |high, nibble| high ^ (value >> (4 + 4 * nibble)) as u8) & 15]
}

impl Filter {
    pub fn new(capacity: usize, account: &mut Account) -> Result<Self> {
        let mut plane = || account.filled(capacity, 0);
        Ok(Self {
            forward: [plane()?, plane()?],
            backward: [plane()?, plane()?],
            capacity,
            has_high_bits: false,
        })
    }

    pub fn set(&mut self, heap: usize, value: u32) {
        for (plane, byte) in folded(value).into_iter().enumerate() {
            (self.forward[plane][heap], self.backward[plane][self.capacity - 1 - heap]) = (byte, byte);
        }
        self.has_high_bits |= value > 255;
    }

    /// Calls `look` with each small part whose pair may have a wanted value, and perhaps with others.
    /// `look` returns the pair's value, and that value is wanted no longer. Stops when none is.
    #[cfg_attr(
        not(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64")),
        expect(unused_variables)
    )]
    pub fn pass(
        &self,
        instructions: Arch,
        total: usize,
        small_parts: Range<usize>,
        wanted: &[u32],
        mut look: impl FnMut(usize) -> u32,
    ) {
        let rest = match instructions {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Arch::V3(simd) => simd.vectorize(vector::Pass {
                simd,
                filter: self,
                total,
                small_parts,
                wanted,
                look: &mut look,
            }),
            #[cfg(target_arch = "aarch64")]
            Arch::Neon(simd) => simd.vectorize(vector::Pass {
                simd,
                filter: self,
                total,
                small_parts,
                wanted,
                look: &mut look,
            }),
            _ => small_parts,
        };
        rest.for_each(|small| _ = look(small));
    }
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64"))]
mod vector {
    use std::ops::Range;

    use pulp::NullaryFnOnce;

    use super::{Filter, WANTED, folded};
    use crate::support::bytes::{BYTES, ByteLanes};
    use crate::support::lanes::bits;

    pub struct Pass<'a, Simd, Look> {
        pub simd: Simd,
        pub filter: &'a Filter,
        pub total: usize,
        pub small_parts: Range<usize>,
        pub wanted: &'a [u32],
        pub look: Look,
    }

    impl<Simd: ByteLanes, Look: FnMut(usize) -> u32> NullaryFnOnce for Pass<'_, Simd, Look> {
        /// The small parts that are left over.
        type Output = Range<usize>;

        #[inline(always)]
        fn call(self) -> Range<usize> {
            if self.filter.has_high_bits { self.run::<true>() } else { self.run::<false>() }
        }
    }

    impl<Simd: ByteLanes, Look: FnMut(usize) -> u32> Pass<'_, Simd, Look> {
        #[inline(always)]
        fn run<const HIGH_BITS: bool>(mut self) -> Range<usize> {
            let (simd, Range { start, end }) = (self.simd, self.small_parts);
            // Each group of eight wanted values has a table for each four bits, with one bit for each value.
            let mut tables = [[[0u8; BYTES]; 3]; WANTED / 8];
            let toggle = |tables: &mut [[[u8; BYTES]; 3]; WANTED / 8], index: usize| {
                let [low, high] = folded(self.wanted[index]);
                for (table, nibble) in tables[index / 8].iter_mut().zip([low & 15, low >> 4, high]) {
                    table[nibble as usize] ^= 1 << (index % 8);
                    table[nibble as usize + 16] ^= 1 << (index % 8);
                }
            };
            (0..self.wanted.len()).for_each(|index| toggle(&mut tables, index));
            let mut still_wanted = (1u32 << self.wanted.len()) - 1;

            let (reversed, vectors) = (self.filter.capacity - 1 + start - self.total, (end - start) / BYTES);
            let [small_low, small_high] =
                [0, 1].map(|plane| &self.filter.forward[plane][start..].as_chunks::<BYTES>().0[..vectors]);
            let [large_low, large_high] = [0, 1]
                .map(|plane| &self.filter.backward[plane][reversed..].as_chunks::<BYTES>().0[..vectors]);
            let mut vector = 0;
            while still_wanted != 0 {
                let in_registers = tables;
                let hits = loop {
                    if vector >= vectors {
                        return start + vectors * BYTES..end;
                    }
                    let [first, second] = simd.nibbles(
                        simd.xor_bytes(simd.bytes(small_low[vector]), simd.bytes(large_low[vector])),
                    );
                    let mut hits = simd.bytes([0; BYTES]);
                    for group in in_registers {
                        let mut agreed = simd.and_bytes(
                            simd.look_up(simd.bytes(group[0]), first),
                            simd.look_up(simd.bytes(group[1]), second),
                        );
                        if HIGH_BITS {
                            let third = simd
                                .xor_bytes(simd.bytes(small_high[vector]), simd.bytes(large_high[vector]));
                            agreed = simd.and_bytes(agreed, simd.look_up(simd.bytes(group[2]), third));
                        }
                        hits = simd.or_bytes(hits, agreed);
                    }
                    if !simd.are_zero(hits) {
                        break simd.nonzero(hits);
                    }
                    vector += 1;
                };
                for lane in bits(hits.into()) {
                    let value = (self.look)(start + vector * BYTES + lane as usize);
                    if let Some(index) = self
                        .wanted
                        .iter()
                        .position(|&wanted| wanted == value)
                        .filter(|index| still_wanted >> index & 1 != 0)
                    {
                        still_wanted ^= 1 << index;
                        toggle(&mut tables, index);
                    }
                }
                vector += 1;
            }
            end..end
        }
    }
}
