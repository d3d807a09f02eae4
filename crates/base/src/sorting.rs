//! Sorting where speed does not matter.
//!
//! Each type or closure that the standard library sorts by costs some 10 kB of code, and the time to compile it.
//! These share one sort of indexes.

use std::cmp::Ordering;

/// Stable sorts, which are several times slower than the standard ones.
pub trait CompactSort<T> {
    fn arrange_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    fn arrange_by_key<Key: Ord>(&mut self, mut key: impl FnMut(&T) -> Key) {
        self.arrange_by(|first, second| key(first).cmp(&key(second)));
    }

    fn arrange(&mut self)
    where
        T: Ord,
    {
        self.arrange_by(T::cmp);
    }
}

impl<T> CompactSort<T> for [T] {
    fn arrange_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        let swaps = swaps_that_sort(self.len(), &mut |first, second| compare(&self[first], &self[second]));
        swaps.into_iter().enumerate().for_each(|(place, other)| self.swap(place, other));
    }
}

/// For each place in turn, the one to swap it with.
#[inline(never)]
fn swaps_that_sort(length: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources = Vec::from_iter(0..length);
    sources.sort_by(|&first, &second| compare(first, second));
    let (mut item_at, mut place_of) = (Vec::from_iter(0..length), Vec::from_iter(0..length));
    for (place, source) in sources.iter_mut().enumerate() {
        *source = place_of[*source];
        let displaced = item_at[place];
        (item_at[*source], place_of[displaced]) = (displaced, *source);
    }
    sources
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_short_list_comes_out_as_from_the_standard_stable_sort() {
        for (length, code) in (0..=6).flat_map(|length| (0..4u32.pow(length)).map(move |code| (length, code)))
        {
            let mut ours = Vec::from_iter((0..length).map(|place| (code >> (2 * place) & 3, place)));
            let mut standard = ours.clone();
            ours.arrange_by_key(|&(key, _)| key);
            standard.sort_by_key(|&(key, _)| key);
            assert_eq!(ours, standard);
        }
    }
}
