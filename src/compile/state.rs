//! Where a routine finds the state whose moves it makes.

use nimlab_native::Array;

use super::coder::Coder;
use super::numeric::Numeric;
use crate::structure::interval::Interval;

pub struct StateCode {
    /// It holds the whole state.
    pub array: Array,
    /// All that each slot can hold. Where the number of heaps varies, this is as long as the longest state.
    pub ranges: Vec<Interval>,
    /// How many heaps there are.
    pub heaps: Numeric,
    /// A slot that the caller changes from one position to the next, and its value.
    pub moving: Option<(usize, Numeric)>,
    /// The other slots do not change within the block with this number.
    pub steady_in: usize,
}

impl StateCode {
    /// The slot is known to exist. The whole array does not change within the block `position`.
    pub(super) fn read(&self, coder: &mut Coder, slot: &Numeric, position: usize) -> Numeric {
        let slots = coder.range(slot);
        let within = |slot: i128| slot.clamp(0, self.ranges.len() as i128) as usize;
        let possible = within(slots.low)..within(slots.high + 1);
        let depth = match &self.moving {
            Some((moving, value)) if possible == (*moving..moving + 1) => return value.clone(),
            Some((moving, _)) if possible.contains(moving) => position,
            _ => self.steady_in,
        };
        let range = self.ranges[possible].iter().copied().reduce(Interval::hull);
        range.map_or(Numeric::ZERO, |range| coder.load_steady(self.array, slot, depth, range))
    }
}
