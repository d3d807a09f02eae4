//! Parity checks on Grundy values. A check is a mask, and a value passes if it has an even number of its bits.

/// Turns a count for each value into, for each check, the count that passes less the count that fails.
/// The length is a power of two.
pub fn walsh_hadamard(sums: &mut [i64]) {
    butterflies(sums, |even, odd| (*even, *odd) = (*even + *odd, *even - *odd));
}

/// The same transform on any kind of number. `mix` replaces two by their sum and their difference.
#[inline]
pub fn butterflies<T>(sums: &mut [T], mix: impl Fn(&mut T, &mut T)) {
    for half in (0..sums.len().ilog2()).map(|level| 1 << level) {
        for block in sums.chunks_mut(2 * half) {
            let (even, odd) = block.split_at_mut(half);
            even.iter_mut().zip(odd).for_each(|(even, odd)| mix(even, odd));
        }
    }
}
