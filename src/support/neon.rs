//! The lanes of AArch64. Every such processor has them, so work needs no second compilation to use them.

use std::arch::aarch64::{uint8x16_t, uint64x2_t};
use std::array::from_fn;

use pulp::aarch64::Neon;
use pulp::cast;

use super::bytes::{BYTES, ByteLanes};
use super::lanes::{Lanes, WORDS};

/// One bit for each byte, which is 0 or 1. NEON has no instruction for it, so neighbours are added in three rounds.
#[inline(always)]
fn gathered(Neon { neon, .. }: Neon, marks: [uint8x16_t; 4]) -> u64 {
    let places = cast([[0i8, 1, 2, 3, 4, 5, 6, 7]; 2]);
    let bits = marks.map(|marks| neon.vshlq_u8(marks, places));
    let nibbles = neon.vpaddq_u8(neon.vpaddq_u8(bits[0], bits[1]), neon.vpaddq_u8(bits[2], bits[3]));
    neon.vgetq_lane_u64::<0>(cast(neon.vpaddq_u8(nibbles, nibbles)))
}

impl Lanes for Neon {
    type Block = [uint64x2_t; 4];
    const SHIFTS_EACH_HALF_WORD: bool = true;

    #[inline(always)]
    fn block(self, words: [u64; WORDS]) -> Self::Block {
        cast(words)
    }

    #[inline(always)]
    fn words(self, block: Self::Block) -> [u64; WORDS] {
        cast(block)
    }

    #[inline(always)]
    fn or(self, first: Self::Block, second: Self::Block) -> Self::Block {
        from_fn(|index| self.neon.vorrq_u64(first[index], second[index]))
    }

    #[inline(always)]
    fn and(self, first: Self::Block, second: Self::Block) -> Self::Block {
        from_fn(|index| self.neon.vandq_u64(first[index], second[index]))
    }

    #[inline(always)]
    fn shifted(self, words: &[u64; WORDS + 1], shift: u32) -> Self::Block {
        // A negative count shifts down. A shift by 64 gives 0, which is just what a shift of 0 needs.
        let (down, up) = (cast([-i64::from(shift); 2]), cast([64 - i64::from(shift); 2]));
        let ([low @ .., _], [_, high @ ..]) = (words, words);
        let low = self.block(*low).map(|words| self.neon.vshlq_u64(words, down));
        self.or(low, self.block(*high).map(|words| self.neon.vshlq_u64(words, up)))
    }

    #[inline(always)]
    fn is_full(self, block: Self::Block) -> bool {
        let neon = self.neon;
        let all = neon.vandq_u64(neon.vandq_u64(block[0], block[1]), neon.vandq_u64(block[2], block[3]));
        neon.vminvq_u32(cast(all)) == !0
    }

    #[inline(always)]
    fn unfilled(self, block: Self::Block) -> u32 {
        let neon = self.neon;
        let full = block.map(|words| cast(neon.vceqq_u64(words, cast([!0u64; 2]))));
        let full =
            neon.vuzp1q_u16(cast(neon.vuzp1q_u32(full[0], full[1])), cast(neon.vuzp1q_u32(full[2], full[3])));
        neon.vaddvq_u16(neon.vbicq_u16(cast([1u16, 2, 4, 8, 16, 32, 64, 128]), full)).into()
    }

    #[inline(always)]
    fn packed(self, marks: &[u8; 64]) -> u64 {
        gathered(self, cast(*marks))
    }

    #[inline(always)]
    fn spread(self, cells: &[u16; 2 * WORDS], flip: u32) -> Self::Block {
        let quarters: [[u16; 4]; 4] = cast(*cells);
        quarters.map(|cells| cast(self.neon.veorq_u32(self.neon.vmovl_u16(cast(cells)), cast([flip; 4]))))
    }

    #[inline(always)]
    fn single_bits(self, places: Self::Block, flip: u32) -> Self::Block {
        let neon = self.neon;
        places.map(|places| {
            // A shift reads only the low byte of its count.
            let counts = neon.vminq_u32(neon.veorq_u32(cast(places), cast([flip; 4])), cast([32u32; 4]));
            cast(neon.vshlq_u32(cast([1u32; 4]), cast(counts)))
        })
    }
}

impl ByteLanes for Neon {
    type Bytes = [uint8x16_t; 2];

    #[inline(always)]
    fn bytes(self, bytes: [u8; BYTES]) -> Self::Bytes {
        cast(bytes)
    }

    #[inline(always)]
    fn xor_bytes(self, first: Self::Bytes, second: Self::Bytes) -> Self::Bytes {
        from_fn(|half| self.neon.veorq_u8(first[half], second[half]))
    }

    #[inline(always)]
    fn and_bytes(self, first: Self::Bytes, second: Self::Bytes) -> Self::Bytes {
        from_fn(|half| self.neon.vandq_u8(first[half], second[half]))
    }

    #[inline(always)]
    fn or_bytes(self, first: Self::Bytes, second: Self::Bytes) -> Self::Bytes {
        from_fn(|half| self.neon.vorrq_u8(first[half], second[half]))
    }

    #[inline(always)]
    fn nibbles(self, bytes: Self::Bytes) -> [Self::Bytes; 2] {
        [self.and_bytes(bytes, self.bytes([15; BYTES])), bytes.map(|half| self.neon.vshrq_n_u8::<4>(half))]
    }

    #[inline(always)]
    fn look_up(self, [table, _]: Self::Bytes, nibbles: Self::Bytes) -> Self::Bytes {
        nibbles.map(|half| self.neon.vqtbl1q_u8(table, half))
    }

    #[inline(always)]
    fn are_zero(self, [low, high]: Self::Bytes) -> bool {
        self.neon.vmaxvq_u32(cast(self.neon.vorrq_u8(low, high))) == 0
    }

    #[inline(always)]
    fn nonzero(self, bytes: Self::Bytes) -> u32 {
        let [low, high] = bytes.map(|half| self.neon.vminq_u8(half, cast([1u8; 16])));
        gathered(self, [low, high, low, high]) as u32
    }
}
