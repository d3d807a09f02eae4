//! Vectors of 32 bytes, on the processors that can look each one up in a table at once.

pub const BYTES: usize = 32;

pub trait ByteLanes: Copy {
    type Bytes: Copy;

    fn bytes(self, bytes: [u8; BYTES]) -> Self::Bytes;
    fn xor_bytes(self, first: Self::Bytes, second: Self::Bytes) -> Self::Bytes;
    fn and_bytes(self, first: Self::Bytes, second: Self::Bytes) -> Self::Bytes;
    fn or_bytes(self, first: Self::Bytes, second: Self::Bytes) -> Self::Bytes;
    /// The low four bits of each byte, and the high four.
    fn nibbles(self, bytes: Self::Bytes) -> [Self::Bytes; 2];
    /// The entry for each number below 16. The table holds its 16 entries twice over.
    fn look_up(self, table: Self::Bytes, nibbles: Self::Bytes) -> Self::Bytes;
    fn are_zero(self, bytes: Self::Bytes) -> bool;
    /// One bit for each byte that is not 0.
    fn nonzero(self, bytes: Self::Bytes) -> u32;
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
impl ByteLanes for pulp::x86::V3 {
    type Bytes = pulp::u8x32;

    #[inline(always)]
    fn bytes(self, bytes: [u8; BYTES]) -> Self::Bytes {
        pulp::cast(bytes)
    }

    #[inline(always)]
    fn xor_bytes(self, first: Self::Bytes, second: Self::Bytes) -> Self::Bytes {
        self.xor_u8x32(first, second)
    }

    #[inline(always)]
    fn and_bytes(self, first: Self::Bytes, second: Self::Bytes) -> Self::Bytes {
        self.and_u8x32(first, second)
    }

    #[inline(always)]
    fn or_bytes(self, first: Self::Bytes, second: Self::Bytes) -> Self::Bytes {
        self.or_u8x32(first, second)
    }

    #[inline(always)]
    fn nibbles(self, bytes: Self::Bytes) -> [Self::Bytes; 2] {
        let (high, nibble) = (self.avx2._mm256_srli_epi16::<4>(pulp::cast(bytes)), self.splat_u8x32(15));
        [self.and_u8x32(bytes, nibble), self.and_u8x32(pulp::cast(high), nibble)]
    }

    #[inline(always)]
    fn look_up(self, table: Self::Bytes, nibbles: Self::Bytes) -> Self::Bytes {
        pulp::cast(self.avx2._mm256_shuffle_epi8(pulp::cast(table), pulp::cast(nibbles)))
    }

    #[inline(always)]
    fn are_zero(self, bytes: Self::Bytes) -> bool {
        self.avx._mm256_testz_si256(pulp::cast(bytes), pulp::cast(bytes)) != 0
    }

    #[inline(always)]
    fn nonzero(self, bytes: Self::Bytes) -> u32 {
        !self.avx2._mm256_movemask_epi8(pulp::cast(self.cmp_eq_u8x32(bytes, self.splat_u8x32(0)))) as u32
    }
}
