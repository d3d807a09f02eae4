//! The codes of the values that are known, by key. Threads share one without locks.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize};

use crate::budget::{Account, Budget};
use crate::error::Result;

/// Stands for one state. Its top bit is clear.
pub type StateKey = u128;

pub const UNKNOWN: u64 = 0;
/// Codes are below 2 to this power.
pub const MOST_CODE_BITS: u32 = 62;
/// So many keys are looked up together, so that their cache misses overlap.
pub const BATCH: usize = 16;
/// A thread may add so many entries before it [says so](Memo::note).
pub const MOST_UNNOTED: usize = 64;
/// The first word of an entry whose other words are being written. Its code is unknown.
const CLAIMED: u64 = 1 << 63;

/// An array with a few bits for every key, or else an open-addressed table.
///
/// An entry of the table has one to three words. The first has the code, below what the others leave of the key.
pub struct Memo {
    words: Vec<AtomicU64>,
    /// The words in an entry, or 0 for an array.
    width: usize,
    slots: usize,
    code_bits: u32,
    entries: AtomicUsize,
    _account: Account,
}

/// What a memo must be able to hold.
#[derive(Clone, Copy, Default)]
pub struct MemoNeeds {
    pub entries: usize,
    pub largest_key: StateKey,
    pub largest_code: u64,
    /// No key is as large, and an array may be used.
    pub key_bound: Option<StateKey>,
}

impl MemoNeeds {
    pub fn include(&mut self, key: StateKey, code: u64) {
        self.entries += 1;
        (self.largest_key, self.largest_code) = (self.largest_key.max(key), self.largest_code.max(code));
    }
}

#[inline(always)]
pub fn hash(key: StateKey) -> u64 {
    let folded = (key as u64).wrapping_add(((key >> 64) as u64).wrapping_mul(0xD6E8_FEB8_6659_FD93));
    let mixed = folded.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (mixed ^ mixed >> 32).wrapping_mul(0xBF58_476D_1CE4_E5B9)
}

/// The part of a key that lies in the first word of its entry.
#[inline(always)]
fn top_of(key: StateKey, width: usize) -> StateKey {
    key.checked_shr(64 * (width as u32 - 1)).unwrap_or(0)
}

impl Memo {
    pub fn new(needs: MemoNeeds, budget: &Budget) -> Result<Self> {
        const SMALL_ARRAY_WORDS: u128 = 1 << 16;
        let code_bits = (u64::BITS - needs.largest_code.leading_zeros()).max(2).next_power_of_two();
        let key_bits = StateKey::BITS - needs.largest_key.leading_zeros();
        let width = (key_bits + code_bits.min(MOST_CODE_BITS)).div_ceil(64) as usize;
        let slots = (needs.entries * if needs.entries < 1 << 17 { 6 } else { 3 }).next_power_of_two();
        let slots = slots.max(1 << 12);
        let cells = needs.key_bound.map(|bound| bound.min(1 << key_bits));
        let array_words = |cells: u128| cells.div_ceil((64 / code_bits).into());
        let most_words = SMALL_ARRAY_WORDS.max(2 * (slots * width) as u128);
        let (words, width, slots, code_bits) = match cells.filter(|&cells| array_words(cells) <= most_words) {
            Some(cells) => (array_words(cells) as usize, 0, cells as usize, code_bits),
            None => (slots * width, width, slots, code_bits.min(MOST_CODE_BITS)),
        };
        let (mut account, mut zeros) = (budget.account(), Vec::new());
        account.make_room(&mut zeros, words)?;
        while zeros.len() < words {
            budget.check()?;
            zeros.resize_with(words.min(zeros.len() + (1 << 22)), AtomicU64::default);
        }
        Ok(Self { words: zeros, width, slots, code_bits, entries: 0.into(), _account: account })
    }

    /// A memo with room for these entries and more, under new keys. Those that have none are left out.
    pub fn rebuilt(
        &self,
        mut needs: MemoNeeds,
        new_key: &mut dyn FnMut(StateKey) -> Result<Option<StateKey>>,
        budget: &Budget,
    ) -> Result<Self> {
        self.each_entry(budget, &mut |key, code| {
            new_key(key).map(|key| key.into_iter().for_each(|key| needs.include(key, code)))
        })?;
        let memo = Self::new(needs, budget)?;
        self.each_entry(budget, &mut |key, code| {
            new_key(key).map(|key| key.into_iter().for_each(|key| _ = memo.insert(key, code)))
        })?;
        memo.note(needs.entries);
        Ok(memo)
    }

    fn each_entry(&self, budget: &Budget, visit: &mut dyn FnMut(StateKey, u64) -> Result<()>) -> Result<()> {
        for (index, entry) in self.words.chunks_exact(self.width.max(1)).enumerate() {
            if index.is_multiple_of(1 << 14) {
                budget.check()?;
            }
            let mut head = entry[0].load(Relaxed);
            if self.width > 0 && head != 0 {
                let join = |key: StateKey, word: &AtomicU64| key << 64 | StateKey::from(word.load(Relaxed));
                visit(
                    entry[1..].iter().rfold((head >> self.code_bits).into(), join),
                    head & self.code_mask(),
                )?;
                continue;
            }
            while head != 0 {
                let shift = head.trailing_zeros() & !(self.code_bits - 1);
                let cell = (64 * index + shift as usize) >> self.code_bits.ilog2();
                visit(cell as StateKey, head >> shift & self.code_mask())?;
                head &= !(self.code_mask() << shift);
            }
        }
        Ok(())
    }

    /// About how many values it holds.
    pub fn entries(&self) -> usize {
        self.entries.load(Relaxed)
    }

    pub fn note(&self, added: usize) {
        self.entries.fetch_add(added, Relaxed);
    }

    /// No more than [`MOST_UNNOTED`] entries for each thread may be added then.
    pub fn is_crowded(&self) -> bool {
        self.width > 0 && self.entries() > self.slots / 8 * 5
    }

    /// So many threads cannot fill it before they notice.
    pub fn most_threads(&self) -> usize {
        if self.width == 0 { usize::MAX } else { self.slots / 8 / MOST_UNNOTED }
    }

    #[inline(always)]
    fn code_mask(&self) -> u64 {
        u64::MAX >> (64 - self.code_bits)
    }

    #[inline(always)]
    fn home(&self, key: StateKey) -> usize {
        (hash(key) >> (64 - self.slots.trailing_zeros())) as usize
    }

    pub fn is_array(&self) -> bool {
        self.width == 0
    }

    /// As [`get`](Self::get), for an array.
    #[inline(always)]
    pub fn cell(&self, key: StateKey) -> u64 {
        if key >= self.slots as StateKey {
            return UNKNOWN;
        }
        let bit = key as usize * self.code_bits as usize;
        self.words[bit / 64].load(Relaxed) >> (bit % 64) & self.code_mask()
    }

    /// Goes on from a slot, whose first word has been read, to the key's entry or the end of the run.
    #[inline(always)]
    fn probe(&self, key: StateKey, width: usize, (mut slot, mut head): (usize, u64)) -> (usize, u64) {
        let has_word = |slot: usize, word: usize| {
            width <= word
                || self.words[slot * width + word].load(Relaxed) == (key >> (64 * (word - 1))) as u64
        };
        while head != 0 {
            if StateKey::from(head >> self.code_bits) == top_of(key, width)
                && has_word(slot, 1)
                && has_word(slot, 2)
            {
                break;
            }
            slot = (slot + 1) & (self.slots - 1);
            head = self.words[slot * width].load(Acquire);
        }
        (slot, head)
    }

    #[inline(always)]
    fn first_look(&self, key: StateKey, width: usize) -> (usize, u64) {
        let slot = self.home(key);
        (slot, self.words[slot * width].load(Acquire))
    }

    #[inline]
    pub fn get(&self, key: StateKey) -> u64 {
        match self.width {
            0 => self.cell(key),
            1 => self.probe(key, 1, self.first_look(key, 1)).1 & self.code_mask(),
            width => self.probe(key, width, self.first_look(key, width)).1 & self.code_mask(),
        }
    }

    /// Appends the code of each key.
    #[inline]
    pub fn get_all(&self, keys: &[StateKey], codes: &mut Vec<u64>) {
        match self.width {
            0 => codes.extend(keys.iter().map(|&key| self.cell(key))),
            1 => self.probe_all(keys, 1, codes),
            2 => self.probe_all(keys, 2, codes),
            _ => self.probe_all(keys, 3, codes),
        }
    }

    #[inline(always)]
    fn probe_all(&self, keys: &[StateKey], width: usize, codes: &mut Vec<u64>) {
        let mut looks = [(0, 0); BATCH];
        for keys in keys.chunks(BATCH) {
            for (look, &key) in looks.iter_mut().zip(keys) {
                *look = self.first_look(key, width);
            }
            for (look, &key) in looks.iter_mut().zip(keys) {
                *look = self.probe(key, width, *look);
            }
            codes.extend(looks[..keys.len()].iter().map(|(_, head)| head & self.code_mask()));
        }
    }

    /// False if the key or the code is too large for it.
    #[inline]
    pub fn insert(&self, key: StateKey, code: u64) -> bool {
        let width = self.width;
        if code > self.code_mask() || width == 0 && key >= self.slots as StateKey {
            return false;
        }
        if width == 0 {
            let bit = key as usize * self.code_bits as usize;
            // If another thread writes to the word meanwhile, its value is only forgotten.
            let word = &self.words[bit / 64];
            word.store(word.load(Relaxed) | code << (bit % 64), Relaxed);
            return true;
        }
        let top = top_of(key, width);
        if top >> (64 - self.code_bits) != 0 {
            return false;
        }
        let (head, mut look) = ((top as u64) << self.code_bits | code, self.first_look(key, width));
        loop {
            let (slot, 0) = self.probe(key, width, look) else { return true };
            let entry = &self.words[slot * width..][..width];
            match entry[0].compare_exchange(0, if width == 1 { head } else { CLAIMED }, Acquire, Acquire) {
                Ok(_) => {
                    let rest = entry[1..].iter().zip([key as u64, (key >> 64) as u64]);
                    rest.for_each(|(word, value)| word.store(value, Relaxed));
                    entry[0].store(head, Release);
                    return true;
                }
                Err(other) => look = (slot, other),
            }
        }
    }
}
