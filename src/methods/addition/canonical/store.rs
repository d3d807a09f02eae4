//! Addends that stand for canonical forms, or for sums of them that nobody has yet needed to add up.

use hashbrown::HashMap;
use nimlab_forms::{Arena, Bundle, Canonical};

use crate::budget::{Account, Budget};
use crate::convention::Addend;
use crate::error::{Error, Result};
use crate::text;

/// Addends from here on are sums.
const FIRST_SUM: u32 = 1 << 31;

pub struct ValueStore {
    pub arena: Arena,
    values: Vec<Canonical>,
    addends: HashMap<Canonical, Addend>,
    /// Each is an addend plus so many copies of another.
    sums: Vec<(Addend, Addend, u64)>,
    account: Account,
}

impl ValueStore {
    pub const ZERO: Addend = Addend(0);

    pub fn new(budget: &Budget) -> Self {
        Self {
            arena: Arena::new(budget),
            values: vec![Canonical::default()],
            addends: HashMap::from([(Canonical::default(), Self::ZERO)]),
            sums: Vec::new(),
            account: budget.account(),
        }
    }

    pub fn addend(&mut self, value: Canonical) -> Result<Addend> {
        if let Some(&known) = self.addends.get(&value) {
            return Ok(known);
        }
        let addend = Addend(numbered(self.values.len())?);
        self.account.charge(3 * (value.bytes() + size_of::<Addend>()) as u64)?;
        self.account.push(&mut self.values, value.clone())?;
        self.addends.insert(value, addend);
        Ok(addend)
    }

    /// `sum` and so many copies of a part, added up.
    #[inline]
    pub fn added(&mut self, sum: &Canonical, part: Addend, copies: u64) -> Result<Canonical> {
        let value = &self.values[part.0 as usize];
        if copies == 1 {
            return self.arena.plus(sum, value);
        }
        let all = self.arena.times(value, copies)?;
        self.arena.plus(sum, &all)
    }

    #[inline]
    pub fn sum_of_two(&mut self, parts: [Addend; 2]) -> Result<Canonical> {
        self.arena.plus(&self.values[parts[0].0 as usize], &self.values[parts[1].0 as usize])
    }

    pub fn negative(&mut self, part: Addend) -> Result<Canonical> {
        self.arena.negative(&self.values[part.0 as usize])
    }

    pub fn add_to(&mut self, sum: &mut Bundle, part: Addend, copies: u64) -> Result<()> {
        sum.add(&mut self.arena, &self.values[part.0 as usize], copies)
    }

    /// Only notes the sum.
    pub fn plus_copies(&mut self, sum: Addend, value: Addend, copies: u64) -> Result<Addend> {
        if value == Self::ZERO {
            return Ok(sum);
        }
        let addend = Addend(FIRST_SUM + numbered(self.sums.len())?);
        self.account.push(&mut self.sums, (sum, value, copies)).map(|()| addend)
    }

    pub fn forget_sums(&mut self) {
        self.sums.clear();
    }

    /// The terms of any addend.
    pub fn bundle(&mut self, addend: Addend) -> Result<Bundle> {
        let (mut bundle, mut waiting) = (Bundle::default(), vec![(addend, 1u64)]);
        while let Some((addend, copies)) = waiting.pop() {
            match addend.0.checked_sub(FIRST_SUM).map(|index| self.sums[index as usize]) {
                Some((sum, value, each)) => {
                    waiting.extend([(sum, copies), (value, copies.checked_mul(each).ok_or_else(too_many)?)]);
                }
                None => self.add_to(&mut bundle, addend, copies)?,
            }
        }
        Ok(bundle)
    }
}

fn numbered(count: usize) -> Result<u32> {
    u32::try_from(count).ok().filter(|&number| number < FIRST_SUM - 1).ok_or_else(too_many)
}

fn too_many() -> Error {
    Error::out_of_reach(text!("forms-too-large"))
}
