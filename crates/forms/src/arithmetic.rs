//! Sums, multiples and negatives.

use nimlab_base::error::Result;

use crate::arena::{OptionLists, TABLE_SLACK};
use crate::canonical::{Core, CoreKind};
use crate::simplify::centre;
use crate::{Arena, Canonical, Side};

impl Arena {
    /// The value of both games played side by side.
    #[inline]
    pub fn plus(&mut self, first: &Canonical, second: &Canonical) -> Result<Canonical> {
        let shift = &first.shift + &second.shift;
        if second.is_number() {
            return Ok(Canonical { shift, core: first.core });
        }
        Ok(self.sum_of_cores(pair(first.core, second.core))?.shifted(&shift))
    }

    /// The sum of so many copies.
    pub fn times(&mut self, value: &Canonical, copies: u64) -> Result<Canonical> {
        let mut sum = Canonical::default();
        for bit in (0..u64::BITS - copies.leading_zeros()).rev() {
            sum = self.plus(&sum, &sum)?;
            if copies >> bit & 1 == 1 {
                sum = self.plus(&sum, value)?;
            }
        }
        Ok(sum)
    }

    fn known_sum(&self, cores @ [first, second]: [Core; 2]) -> Result<Option<Canonical>> {
        Ok(match (first.kind(), second.kind()) {
            _ if first == Core::ZERO => Some(second.into()),
            (CoreKind::Plain { ups, nimber }, CoreKind::Plain { ups: more, nimber: other }) => {
                Some(Core::checked_plain(i128::from(ups) + i128::from(more), nimber ^ other)?.into())
            }
            _ => self.sums.get(&cores).cloned(),
        })
    }

    fn sum_of_cores(&mut self, wanted: [Core; 2]) -> Result<Canonical> {
        let (mut waiting, mut options) = (Vec::new(), OptionLists::default());
        loop {
            let cores = waiting.last().copied().unwrap_or(wanted);
            if let Some(sum) = self.known_sum(cores)? {
                if waiting.pop().is_none() {
                    return Ok(sum);
                }
            } else if self.gather_options(cores, &mut options, &mut waiting)? {
                let sum = self.simplify(&mut options)?;
                self.owe(TABLE_SLACK * (size_of_val(&cores) + sum.bytes()));
                self.sums.insert(cores, sum);
            }
        }
    }

    /// False if some options of the sum are not yet known. Those are added to `waiting`.
    fn gather_options(
        &mut self,
        [first, second]: [Core; 2],
        options: &mut OptionLists,
        waiting: &mut Vec<[Core; 2]>,
    ) -> Result<bool> {
        let waited = waiting.len();
        for (side, list) in Side::BOTH.into_iter().zip(options) {
            list.clear();
            for (moved, still) in [(first, second), (second, first)] {
                for place in 0..self.option_count(moved, side) {
                    self.tick(2)?;
                    let option = self.option(moved, side, place);
                    match self.known_sum(pair(option.core, still))? {
                        Some(sum) => list.push(sum.shifted(&option.shift)),
                        None => waiting.push(pair(option.core, still)),
                    }
                }
            }
        }
        Ok(waiting.len() == waited)
    }

    /// The value with the players' roles exchanged.
    pub fn negative(&mut self, value: &Canonical) -> Result<Canonical> {
        for index in self.lacking(value.core, |fork| fork.negative.is_none())? {
            let [left, right] = &self.forks[index].options;
            let mut options =
                [right, left].map(|list| list.iter().map(|option| self.known_negative(option)).collect());
            let cuts = self.cuts_of_options(&options).map(|cut| cut.expect("only a number lacks options"));
            let shift = cuts[0].stop.clone();
            let cuts = centre(&mut options, cuts);
            let core = self.find(&mut options).map_or_else(|| self.insert(&options, cuts), Ok)?;
            self.forks[index].negative = Some(Canonical { shift, core });
            self.tick(4)?;
        }
        Ok(self.known_negative(value))
    }

    fn known_negative(&self, value: &Canonical) -> Canonical {
        let of_core = match value.core.kind() {
            CoreKind::Plain { ups, nimber } => &Core::plain(-ups, nimber).into(),
            CoreKind::Fork(index) => self.forks[index].negative.as_ref().expect("options are negated first"),
        };
        of_core.shifted(&-&value.shift)
    }
}

/// 0 comes first.
fn pair(first: Core, second: Core) -> [Core; 2] {
    [first.min(second), first.max(second)]
}
