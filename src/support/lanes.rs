//! Blocks of 512 bits, on the best instructions that the processor has.

use pulp::Arch;

pub const WORDS: usize = 8;

/// The places of the ones in a word, lowest first.
#[inline(always)]
pub fn bits(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros());
        word &= word.wrapping_sub(1);
        bit
    })
}

pub trait Lanes: Copy {
    type Block: Copy;
    /// True if [`Self::single_bits`] is a few instructions.
    const SHIFTS_EACH_HALF_WORD: bool = false;

    fn block(self, words: [u64; WORDS]) -> Self::Block;
    fn words(self, block: Self::Block) -> [u64; WORDS];
    fn or(self, first: Self::Block, second: Self::Block) -> Self::Block;
    fn and(self, first: Self::Block, second: Self::Block) -> Self::Block;
    /// The block that starts `shift` bits into `words`, where `shift` is below 64.
    fn shifted(self, words: &[u64; WORDS + 1], shift: u32) -> Self::Block;
    fn is_full(self, block: Self::Block) -> bool;
    /// One bit for each word that has a zero.
    fn unfilled(self, block: Self::Block) -> u32;
    /// One bit for each byte, which is 0 or 1.
    fn packed(self, marks: &[u8; 64]) -> u64;

    #[inline(always)]
    fn first_zero(self, block: Self::Block) -> usize {
        let word = self.unfilled(block).trailing_zeros() as usize % WORDS;
        word * 64 + self.words(block)[word].trailing_ones() as usize
    }

    /// Each cell XOR `flip`, in a half word.
    #[inline(always)]
    fn spread(self, cells: &[u16; 2 * WORDS], flip: u32) -> Self::Block {
        self.block(bytemuck::cast(cells.map(|cell| u32::from(cell) ^ flip)))
    }

    /// In each half word, only the bit whose place is that half word XOR `flip`. A place from 32 on gives no bit.
    #[inline(always)]
    fn single_bits(self, places: Self::Block, flip: u32) -> Self::Block {
        let places: [u32; 2 * WORDS] = bytemuck::cast(self.words(places));
        self.block(bytemuck::cast(places.map(|place| 1u32.unbounded_shl(place ^ flip))))
    }
}

/// Work that is compiled once for each instruction set. All that it calls with the lanes must be inlined into it.
pub trait WithLanes {
    type Output;

    fn run<L: Lanes>(self, lanes: L) -> Self::Output;
}

pub fn dispatch<Work: WithLanes>(instructions: Arch, work: Work) -> Work::Output {
    match instructions {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Arch::V3(simd) => simd.vectorize(avx2::Call(simd, work)),
        #[cfg(target_arch = "aarch64")]
        Arch::Neon(simd) => work.run(simd),
        _ => work.run(Portable),
    }
}

#[derive(Clone, Copy)]
pub struct Portable;

impl Lanes for Portable {
    type Block = [u64; WORDS];

    #[inline(always)]
    fn block(self, words: [u64; WORDS]) -> Self::Block {
        words
    }

    #[inline(always)]
    fn words(self, block: Self::Block) -> [u64; WORDS] {
        block
    }

    #[inline(always)]
    fn or(self, first: Self::Block, second: Self::Block) -> Self::Block {
        std::array::from_fn(|index| first[index] | second[index])
    }

    #[inline(always)]
    fn and(self, first: Self::Block, second: Self::Block) -> Self::Block {
        std::array::from_fn(|index| first[index] & second[index])
    }

    #[inline(always)]
    fn shifted(self, words: &[u64; WORDS + 1], shift: u32) -> Self::Block {
        std::array::from_fn(|index| words[index] >> shift | words[index + 1] << 1 << (63 - shift))
    }

    #[inline(always)]
    fn is_full(self, block: Self::Block) -> bool {
        block.iter().fold(!0, |all, word| all & word) == !0
    }

    #[inline(always)]
    fn unfilled(self, block: Self::Block) -> u32 {
        block.iter().rfold(0, |words, &word| words << 1 | u32::from(word != !0))
    }

    #[inline(always)]
    fn packed(self, marks: &[u8; 64]) -> u64 {
        // The product gathers the low bit of each byte into the top byte.
        let packed = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        marks.as_chunks::<8>().0.iter().rfold(0, |word, eight| word << 8 | packed(eight))
    }
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod avx2 {
    use pulp::x86::V3;
    use pulp::{NullaryFnOnce, cast, u64x4};

    use super::{Lanes, WORDS, WithLanes};

    pub struct Call<Work>(pub V3, pub Work);

    impl<Work: WithLanes> NullaryFnOnce for Call<Work> {
        type Output = Work::Output;

        #[inline(always)]
        fn call(self) -> Work::Output {
            self.1.run(self.0)
        }
    }

    impl Lanes for V3 {
        type Block = [u64x4; 2];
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
            [self.or_u64x4(first[0], second[0]), self.or_u64x4(first[1], second[1])]
        }

        #[inline(always)]
        fn and(self, first: Self::Block, second: Self::Block) -> Self::Block {
            [self.and_u64x4(first[0], second[0]), self.and_u64x4(first[1], second[1])]
        }

        #[inline(always)]
        fn shifted(self, words: &[u64; WORDS + 1], shift: u32) -> Self::Block {
            // A shift by 64 gives 0 here, which is just what a shift of 0 needs.
            let (down, up) = (self.splat_u64x4(shift.into()), self.splat_u64x4(64 - u64::from(shift)));
            let ([low @ .., _], [_, high @ ..]) = (words, words);
            let (low, high): (Self::Block, Self::Block) = (cast(*low), cast(*high));
            let low = [self.shr_dyn_u64x4(low[0], down), self.shr_dyn_u64x4(low[1], down)];
            self.or(low, [self.shl_dyn_u64x4(high[0], up), self.shl_dyn_u64x4(high[1], up)])
        }

        #[inline(always)]
        fn is_full(self, block: Self::Block) -> bool {
            self.avx._mm256_testc_si256(cast(self.and_u64x4(block[0], block[1])), cast(self.splat_u64x4(!0)))
                != 0
        }

        #[inline(always)]
        fn unfilled(self, block: Self::Block) -> u32 {
            let full = self.splat_u64x4(!0);
            let low = self.avx._mm256_movemask_pd(cast(self.cmp_eq_u64x4(block[0], full)));
            let high = self.avx._mm256_movemask_pd(cast(self.cmp_eq_u64x4(block[1], full)));
            (low | high << 4) as u32 ^ 0xFF
        }

        #[inline(always)]
        fn packed(self, marks: &[u8; 64]) -> u64 {
            let [low, high]: Self::Block = cast(*marks);
            let low = self.avx2._mm256_movemask_epi8(self.avx2._mm256_slli_epi16::<7>(cast(low)));
            let high = self.avx2._mm256_movemask_epi8(self.avx2._mm256_slli_epi16::<7>(cast(high)));
            u64::from(low as u32) | u64::from(high as u32) << 32
        }

        #[inline(always)]
        fn spread(self, cells: &[u16; 2 * WORDS], flip: u32) -> Self::Block {
            let ([low, high], flip): ([[u16; WORDS]; 2], _) = (cast(*cells), cast(self.splat_u32x8(flip)));
            [
                self.xor_u64x4(cast(self.avx2._mm256_cvtepu16_epi32(cast(low))), flip),
                self.xor_u64x4(cast(self.avx2._mm256_cvtepu16_epi32(cast(high))), flip),
            ]
        }

        #[inline(always)]
        fn single_bits(self, [low, high]: Self::Block, flip: u32) -> Self::Block {
            let (one, flip) = (self.splat_u32x8(1), self.splat_u32x8(flip));
            [
                cast(self.shl_dyn_u32x8(one, self.xor_u32x8(cast(low), flip))),
                cast(self.shl_dyn_u32x8(one, self.xor_u32x8(cast(high), flip))),
            ]
        }
    }
}
