//! Lists that may have millions of members.

use std::sync::Arc;

use super::scanner::NumberSink;
use crate::number::Int;

/// A shared list of integers of any size. It takes eight bytes a member if all fit in them.
#[derive(Clone, Debug)]
pub enum NumberList {
    Small(Arc<[i64]>),
    /// Some member is past 64 bits.
    Large(Arc<[Int]>),
}

impl NumberList {
    pub fn len(&self) -> usize {
        match self {
            Self::Small(numbers) => numbers.len(),
            Self::Large(numbers) => numbers.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn get(&self, index: usize) -> Int {
        match self {
            Self::Small(numbers) => numbers[index].into(),
            Self::Large(numbers) => numbers[index].clone(),
        }
    }

    pub fn to_vec(&self) -> Vec<Int> {
        (0..self.len()).map(|index| self.get(index)).collect()
    }
}

impl From<Vec<Int>> for NumberList {
    fn from(numbers: Vec<Int>) -> Self {
        let small = numbers.iter().map(Int::to_i64).collect::<Option<Vec<_>>>();
        small.map_or_else(|| Self::Large(numbers.into()), |small| Self::Small(small.into()))
    }
}

/// A list whose length is not yet known. It must be copied to be shared, so until then it is kept smaller still.
#[derive(Default)]
pub(super) struct GrowingList {
    /// [`ELSEWHERE`] stands for the next of `wider`.
    bytes: Vec<i8>,
    wider: Vec<i64>,
    /// Those past 64 bits, each with its index.
    large: Vec<(usize, Int)>,
}

const ELSEWHERE: i8 = i8::MIN;

impl GrowingList {
    pub fn finish(self) -> NumberList {
        let mut wider = self.wider.into_iter();
        let small = self.bytes.iter().map(|&byte| match byte {
            ELSEWHERE => wider.next().expect("each mark has its number"),
            _ => byte.into(),
        });
        if self.large.is_empty() {
            return NumberList::Small(small.collect());
        }
        let mut numbers: Vec<Int> = small.map(Int::from).collect();
        self.large.into_iter().for_each(|(index, number)| numbers[index] = number);
        NumberList::Large(numbers.into())
    }
}

impl NumberSink for GrowingList {
    fn count(&self) -> usize {
        self.bytes.len()
    }

    #[inline]
    fn add_small(&mut self, number: i64) {
        let byte = i8::try_from(number).unwrap_or(ELSEWHERE);
        self.bytes.push(byte);
        if byte == ELSEWHERE {
            self.wider.push(number);
        }
    }

    fn add(&mut self, number: Int) {
        let small = number.to_i64();
        self.large.extend(small.is_none().then_some((self.bytes.len(), number)));
        self.add_small(small.unwrap_or(0));
    }
}
