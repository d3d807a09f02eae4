//! Which kind of key suits a game, and the states that it has been seen to reach.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::DiveRules;
use super::counts::ItemCounts;
use super::digits::KeyDigits;
use super::memo::StateKey;
use super::rows::{HeapCode, RowKeys, Vantage};
use super::spread::StateSpread;
use crate::budget::Budget;
use crate::convention;
use crate::error::Result;
use crate::methods::search::{Canon, NODE_LIMIT, Node, Numbering, PackedStates};

pub struct KeyLayout {
    pub packing: KeyPacking,
    /// A state is put in its canonical form before it gets a key.
    pub is_reduced: bool,
}

pub enum KeyPacking {
    Slots(KeyDigits),
    Counts(Box<ItemCounts>),
    Row(RowKeys),
    /// States that are too long for a key get numbers as they are met. Only one thread uses them.
    Numbered(Arc<Mutex<PackedStates>>),
}

fn locked(states: &Mutex<PackedStates>) -> MutexGuard<'_, PackedStates> {
    states.lock().unwrap_or_else(PoisonError::into_inner)
}

impl KeyLayout {
    /// `items` are the heaps of the first state, if no move does anything to a heap but remove it.
    pub fn new(rules: &DiveRules, spread: &StateSpread, items: Option<&[i64]>, budget: &Budget) -> Self {
        let (form, ranges, mut canon) = (&*rules.form, spread.ranges(), rules.canon());
        let (memories, sorts) = (form.memory.len(), canon.only_sorts_heaps(form));
        let (memory, cells) = (&ranges[..memories], (ranges.len() - memories) as u64);
        let (acts, [low, high]) = (canon.reorders() || canon.regroups(), spread.cell_ends(form));

        // Sorting a few heaps saves less than it costs.
        let slots = |most_heaps: u64| {
            let suits = !rules.reshapes && spread.has_one_length() && (!acts || cells <= most_heaps);
            suits.then(|| KeyDigits::new(&ranges, memories))?.map(KeyPacking::Slots)
        };
        let row = |code, bits| RowKeys::new(memory, code, bits).map(KeyPacking::Row);
        let counts =
            |items: &[i64]| ItemCounts::new(form, items, spread).map(Box::new).map(KeyPacking::Counts);
        // Equal rows that are left of different heaps have different keys, which a veto would count twice.
        let subset = |items: &[i64]| {
            row(HeapCode::Subset(items.into()), cells).filter(|_| !convention::of(form).counts_moves())
        };
        let are_varied = |items: &&[i64]| {
            2 * hashbrown::HashSet::<i64>::from_iter(items.iter().copied()).len() > items.len()
        };
        let mut outline = || {
            let dead = (0..=high.min(31)).filter(|&size| canon.drops(form, size)).map(|size| 1 << size).sum();
            row(HeapCode::Outline { dead }, spread.outline as u64)
        };
        let bits = high.abs_diff(low).max(1).ilog2() + 1;
        let keyed = || {
            (items.filter(|items| sorts && (items.len() <= 32 || are_varied(items))).and_then(counts))
                .or_else(|| items.filter(are_varied).and_then(subset))
                .or_else(|| slots(2))
                .or_else(|| sorts.then(&mut outline)?)
                .or_else(|| slots(3))
                .or_else(|| row(HeapCode::Cells { low, bits }, cells * u64::from(bits) + 1))
                .or_else(|| items.and_then(subset))
        };
        let packing = rules.tuning.has_keys.then(keyed).flatten().unwrap_or_else(|| {
            KeyPacking::Numbered(Arc::new(
                PackedStates::new(rules.form.clone(), Canon::none(), budget).into(),
            ))
        });
        Self { is_reduced: acts && !matches!(packing, KeyPacking::Slots(_)), packing }
    }

    /// `None` if it does not fit. The state may be changed into another of the same value.
    #[inline]
    pub fn key(
        &self,
        rules: &DiveRules,
        canon: &mut Canon,
        state: &mut Vec<i64>,
    ) -> Result<Option<StateKey>> {
        if self.is_reduced {
            canon.reduce(&rules.form, state);
        }
        Ok(match &self.packing {
            KeyPacking::Slots(digits) => digits.key(state),
            KeyPacking::Counts(counts) => counts.key(state),
            KeyPacking::Row(row) => row.key(state),
            KeyPacking::Numbered(states) => {
                Some(locked(states).node(state)?).filter(|&node| node < NODE_LIMIT).map(StateKey::from)
            }
        })
    }

    #[inline]
    pub fn read(&self, key: StateKey, vantage: &mut Vantage) {
        match &self.packing {
            KeyPacking::Slots(digits) => digits.read(key, &mut vantage.state),
            KeyPacking::Counts(counts) => counts.read(key, &mut vantage.state),
            KeyPacking::Row(row) => row.read(key, vantage),
            KeyPacking::Numbered(states) => {
                vantage.state =
                    locked(states).position(key as Node, Some(std::mem::take(&mut vantage.state)));
            }
        }
    }

    /// No key is as large.
    pub fn bound(&self) -> StateKey {
        match &self.packing {
            KeyPacking::Slots(digits) => digits.bound(),
            KeyPacking::Counts(counts) => counts.digits.bound(),
            _ => StateKey::MAX,
        }
    }

    /// True if it holds only what is left of one row.
    pub fn is_of_items(&self) -> bool {
        matches!(
            self.packing,
            KeyPacking::Counts(_) | KeyPacking::Row(RowKeys { code: HeapCode::Subset(_), .. })
        )
    }

    pub fn is_numbered(&self) -> bool {
        matches!(self.packing, KeyPacking::Numbered(_))
    }
}
