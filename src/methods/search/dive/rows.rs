//! Keys for heaps that are sorted, or that come and go. The shared memory is in the low bits.

use std::sync::Arc;

use super::changes::{ChangeReader, EDIT, END, PIECE, WRITE};
use super::digits::KeyDigits;
use super::memo::StateKey;
use crate::structure::interval::Interval;

/// A 1 in each byte.
const BYTES: u64 = u64::MAX / 255;

pub struct RowKeys {
    memory: KeyDigits,
    memory_bits: u32,
    pub code: HeapCode,
}

pub enum HeapCode {
    /// The outline of the sorted heaps: from the smallest, the heap at index `i` sets the bit `heap + i`.
    /// It leaves out the sizes whose bits are set in `dead`.
    Outline { dead: u32 },
    /// So many bits for each cell, counted from `low`, and then a 1.
    Cells { low: i64, bits: u32 },
    /// One bit for each of these heaps that is left.
    Subset(Arc<[i64]>),
}

/// A state, ready for the keys of its options to be worked out from its own.
pub struct Vantage {
    pub state: Vec<i64>,
    memory: i64,
    code: u128,
    /// In an outline, for each size up to `top`: how many heaps are smaller. In a subset, the bit of each heap.
    places: [u8; 128],
    top: usize,
    /// The heap, the code of its pieces, and their bits.
    edits: Vec<(usize, u128, u32)>,
}

impl Default for Vantage {
    fn default() -> Self {
        Self { state: Vec::new(), memory: 0, code: 0, places: [0; 128], top: 0, edits: Vec::new() }
    }
}

/// Up to eight sizes below 127, one in each byte. A longer move is quicker to make by sorting its result.
#[derive(Clone, Copy)]
struct FewSizes(u64);

impl FewSizes {
    const NONE: Self = Self(127 * BYTES);

    #[inline(always)]
    fn with(self, size: u64) -> Option<Self> {
        (self.0 >> 56 == 127).then_some(Self(self.0 << 8 | size))
    }

    /// A 1 in each byte that is less.
    #[inline(always)]
    fn less_than(self, size: u64) -> u64 {
        ((size + 127) * BYTES - self.0) >> 7 & BYTES
    }
}

const BELOW: [u128; 128] = {
    let (mut masks, mut bits) = ([0; 128], 0);
    while bits < 128 {
        masks[bits] = (1 << bits) - 1;
        bits += 1;
    }
    masks
};

#[inline(always)]
fn is_dead(dead: u32, size: i64) -> bool {
    u64::from(dead) >> size.min(32) & 1 != 0
}

/// `None` if it passes 127 bits.
#[inline(always)]
fn shifted(code: u128, bits: u32) -> Option<u128> {
    (code.leading_zeros() > bits).then(|| code << bits)
}

#[inline(always)]
fn cell_code(value: i64, low: i64, bits: u32) -> Option<u128> {
    Some(u128::from(value.abs_diff(low))).filter(|code| value >= low && code >> bits == 0)
}

impl RowKeys {
    /// `None` unless there is room for a code of so many bits.
    pub fn new(memory: &[Interval], code: HeapCode, code_bits: u64) -> Option<Self> {
        let memory = KeyDigits::new(memory, memory.len()).filter(|memory| memory.words() == 1)?;
        let memory_bits = (memory.volumes[0] as u64).next_power_of_two().ilog2();
        (code_bits < u64::from(127 - memory_bits)).then_some(Self { memory, memory_bits, code })
    }

    #[inline(always)]
    fn joined(&self, memory: i64, code: u128) -> Option<StateKey> {
        (code <= BELOW[127 - self.memory_bits as usize])
            .then(|| code << self.memory_bits | memory as StateKey)
    }

    pub fn key(&self, state: &[i64]) -> Option<StateKey> {
        let (memory, cells) = state.split_at(self.memory.digits.len());
        let code = match self.code {
            HeapCode::Outline { dead } => {
                let mut heaps = cells.iter().rev().filter(|&&heap| !is_dead(dead, heap)).zip(0..);
                heaps.try_fold(0, |code, (&heap, index)| {
                    (heap < 127 - index).then(|| code | 1 << (heap + index))
                })?
            }
            HeapCode::Cells { low, bits } => {
                if cells.len() * bits as usize > 126 {
                    return None;
                }
                cells.iter().try_rfold(1, |code, &cell| Some(code << bits | cell_code(cell, low, bits)?))?
            }
            HeapCode::Subset(ref items) => {
                let mut items = items.iter().zip(0..);
                let mut bit_of = |heap| items.find(|&(item, _)| item == heap).map(|(_, bit)| 1u128 << bit);
                cells.iter().try_fold(0, |code, heap| Some(code | bit_of(heap)?))?
            }
        };
        self.joined(self.memory.key(memory)? as i64, code)
    }

    #[inline]
    pub fn read(&self, key: StateKey, vantage: &mut Vantage) {
        let Vantage { state, places, .. } = vantage;
        let (memory, mut code) = (key & BELOW[self.memory_bits as usize], key >> self.memory_bits);
        (vantage.memory, vantage.code) = (memory as i64, code);
        self.memory.read(memory, state);
        let first = state.len();
        let mut next_bit = || {
            let bit = code.trailing_zeros() as usize;
            code &= code.wrapping_sub(1);
            bit
        };
        match self.code {
            HeapCode::Outline { dead } => {
                let (count, mut size) = (vantage.code.count_ones() as usize, 0);
                // A sum always has a heap.
                state.resize(first + count.max((dead != 0).into()), dead.trailing_zeros().into());
                for smaller in 0..count {
                    let heap = next_bit() - smaller;
                    state[first + count - 1 - smaller] = heap as i64;
                    places[size..heap + 1].fill(smaller as u8);
                    size = heap + 1;
                }
                (places[size], vantage.top) = (count as u8, size);
            }
            HeapCode::Cells { low, bits } => state.extend((0..vantage.code.ilog2() / bits).map(|_| {
                let cell = code & BELOW[bits as usize];
                code >>= bits;
                low.wrapping_add(cell as i64)
            })),
            HeapCode::Subset(ref items) => {
                state.extend(places[..vantage.code.count_ones() as usize].iter_mut().map(|place| {
                    *place = next_bit() as u8;
                    items[usize::from(*place)]
                }));
            }
        }
    }

    /// Reads a move, and gives its key and its gain. `None` if the result has to be made in full to tell.
    #[inline(always)]
    pub fn after(&self, vantage: &mut Vantage, changes: &mut ChangeReader) -> Option<(StateKey, i64)> {
        match self.code {
            HeapCode::Outline { dead } => self.outline_after(dead, vantage, changes),
            HeapCode::Cells { low, bits } => self.cells_after((low, bits), vantage, changes),
            HeapCode::Subset(_) => self.subset_after(vantage, changes),
        }
    }

    /// What a write to the memory adds to it.
    #[inline(always)]
    fn remembered(&self, vantage: &Vantage, slot: usize, value: i64) -> Option<i64> {
        let digit = self.memory.digits.get(slot)?;
        Some(digit.worth(value)? - (vantage.state[slot] - digit.low) * digit.stride)
    }

    #[inline(always)]
    fn outline_after(
        &self,
        dead: u32,
        vantage: &Vantage,
        changes: &mut ChangeReader,
    ) -> Option<(StateKey, i64)> {
        let (mut memory, mut code) = (vantage.memory, vantage.code);
        let (mut come, mut gone) = (FewSizes::NONE, FewSizes::NONE);
        let bits_below = |size: i64, come: FewSizes, gone: FewSizes| {
            let size = Some(size as u64).filter(|&size| size < 127)?;
            let gained_and_8 =
                (come.less_than(size) + BYTES - gone.less_than(size)).wrapping_mul(BYTES) >> 56;
            let smaller = u64::from(vantage.places[vantage.top.min(size as usize)]) + gained_and_8 - 8;
            BELOW[..127].get((size + smaller) as usize).copied()
        };
        loop {
            let (kind, slot, value) = changes.read();
            if kind == END {
                return Some((self.joined(memory, code)?, value));
            }
            if kind != PIECE {
                let before = vantage.state[slot];
                if slot < self.memory.digits.len() {
                    memory += self.remembered(vantage, slot, value)?;
                    continue;
                } else if kind == WRITE && value == before {
                    continue;
                } else if !is_dead(dead, before) {
                    let below = bits_below(before, come, gone)?;
                    gone = gone.with(before as u64)?;
                    code = code & below | code >> 1 & !below;
                }
            }
            if (kind == WRITE || kind == PIECE) && !is_dead(dead, value) {
                let below = bits_below(value, come, gone).filter(|_| code >> 126 == 0)?;
                come = come.with(value as u64)?;
                code += (code & !below) + below + 1;
            }
        }
    }

    #[inline(always)]
    fn cells_after(
        &self,
        (low, bits): (i64, u32),
        vantage: &mut Vantage,
        changes: &mut ChangeReader,
    ) -> Option<(StateKey, i64)> {
        let (mut memory, mut code, first) = (vantage.memory, vantage.code, self.memory.digits.len());
        vantage.edits.clear();
        let gain = loop {
            match changes.read() {
                (WRITE, slot, value) if slot < first => memory += self.remembered(vantage, slot, value)?,
                (WRITE, slot, value) => {
                    let change = cell_code(value, low, bits)? ^ u128::from(vantage.state[slot].abs_diff(low));
                    code ^= change << ((slot - first) as u32 * bits);
                }
                (EDIT, slot, _) => {
                    let later = vantage.edits.iter().take_while(|edit| edit.0 > slot - first).count();
                    let (mut pieces, mut width, mut ahead) = (0, 0, *changes);
                    while let (PIECE, _, size) = ahead.read() {
                        pieces |= shifted(cell_code(size, low, bits)?, width)?;
                        (width, *changes) = (width + bits, ahead);
                    }
                    vantage.edits.insert(later, (slot - first, pieces, width));
                }
                (END, _, gain) => break gain,
                _ => return None,
            }
        };
        for &(heap, pieces, width) in &vantage.edits {
            let start = heap as u32 * bits;
            code = shifted(shifted(code >> (start + bits), width)? | pieces, start)?
                | code & BELOW[start as usize];
        }
        Some((self.joined(memory, code)?, gain))
    }

    #[inline(always)]
    fn subset_after(&self, vantage: &Vantage, changes: &mut ChangeReader) -> Option<(StateKey, i64)> {
        let (mut memory, mut code, first) = (vantage.memory, vantage.code, self.memory.digits.len());
        loop {
            match changes.read() {
                (WRITE, slot, value) => memory += self.remembered(vantage, slot, value)?,
                (EDIT, slot, _) => code &= !(BELOW[usize::from(vantage.places[slot - first])] + 1),
                (END, _, gain) => return Some((self.joined(memory, code)?, gain)),
                _ => return None,
            }
        }
    }
}
