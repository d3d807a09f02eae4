//! How many positions of a sum win or lose, from how often each value occurs in each part.
//!
//! The XOR of the values is 0 exactly when every parity check on it is even. Averaging a sign over all the
//! checks, which is a Walsh-Hadamard transform, turns the count into a product over the parts. A part's *balance*
//! under a check is what passes it less what fails. Misère sums have no such transform, and are multiplied out
//! in [`products`].

mod frequencies;
mod headcount;
mod products;
mod sums;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use dashu_base::BitTest;
use dashu_int::{IBig, UBig};

pub use self::frequencies::Frequencies;
use self::frequencies::XorBasis;
pub use self::headcount::{Headcount, Modulus};
pub use self::sums::ValueSums;
use super::Outcome;
use crate::budget::{Account, Budget, Cost, Meter};
use crate::error::{Error, Result};
use crate::text;

/// An exact count of ten million digits. Longer products could not be interrupted.
const MOST_BITS: f64 = 3.3e7;
const SECONDS_A_WORD: f64 = 2e-8;

/// The positions of a sum that are to be counted.
pub struct SumOfParts {
    /// Each kind of part, and how many copies of it a position may have.
    pub parts: Vec<(Frequencies, RangeInclusive<u64>)>,
    /// The order of the copies does not matter. There is then one kind of part.
    pub sorted: bool,
}

/// The checks, gathered by the balance that each part has under them.
struct CheckClasses {
    sizes: BTreeMap<Vec<Headcount>, UBig>,
    /// The balances under the check that every value passes.
    whole: Vec<Headcount>,
    low_checks: usize,
    account: Account,
    meter: Meter,
}

impl SumOfParts {
    /// For Grundy values.
    pub fn count(&self, outcome: Outcome, modulus: &Modulus, budget: &Budget) -> Result<Headcount> {
        let CheckClasses { sizes, whole, mut meter, account: _held, .. } = self.classes(budget)?;
        self.admit(&whole, sizes.len(), modulus, budget)?;
        // The mean is a whole number, so a wider modulus lets it be divided out, even where the modulus is even.
        let checks = IBig::from(sizes.values().sum::<UBig>());
        let wider = Modulus(modulus.0.as_ref().map(|modulus| modulus * &checks));
        let mut total = Headcount::default();
        for (balances, size) in sizes {
            total += &self.signed_count(&balances, &whole, &wider, &mut meter)?.scaled(&size.into());
        }
        let losses = Headcount { count: total.count / &checks, sum: total.sum / &checks };
        Ok(match outcome.is_win() {
            true => self.signed_count(&whole, &whole, modulus, &mut meter)?.less(&losses),
            false => losses,
        })
    }

    /// For so many products of all the parts. Returns about how many bits one has.
    fn admit(&self, whole: &[Headcount], products: usize, modulus: &Modulus, budget: &Budget) -> Result<f64> {
        let bits_of = |(whole, (_, copies)): (&Headcount, &(_, RangeInclusive<u64>))| {
            let (choices, copies) = (whole.count.to_f64().value(), *copies.end() as f64);
            let each = if choices <= 1.0 { 0.0 } else { whole.count.bit_len() as f64 };
            if self.sorted { (each * copies).min(choices * (copies + 1.0).log2()) } else { each * copies }
        };
        let bits = match &modulus.0 {
            Some(modulus) if !self.sorted => modulus.bit_len() as f64,
            _ => whole.iter().zip(&self.parts).map(bits_of).sum(),
        };
        if bits > MOST_BITS {
            return Err(Error::out_of_reach(text!("count-too-many-digits")));
        }
        let words = 1.0 + bits / 64.0;
        let work = if self.sorted { *self.parts[0].1.end() as f64 * words } else { words.powf(1.4) };
        let seconds = products as f64 * work * SECONDS_A_WORD;
        budget.admit(text!("work-the-count"), Cost { seconds, bytes: bits }).map(|()| bits)
    }

    /// The positions that pass a check, less those that fail it.
    fn signed_count(
        &self,
        balances: &[Headcount],
        whole: &[Headcount],
        modulus: &Modulus,
        meter: &mut Meter,
    ) -> Result<Headcount> {
        if self.sorted {
            return signed_multisets(&balances[0], &whole[0], &self.parts[0].1, meter);
        }
        balances.iter().zip(&self.parts).try_fold(Headcount::ONE, |product, (balance, (_, copies))| {
            let mut product = product.beside(&balance.rows(copies, modulus, meter)?);
            product.reduce(modulus);
            Ok(product)
        })
    }

    fn ends(&self) -> impl Iterator<Item = &UBig> {
        self.parts.iter().flat_map(|(frequencies, _)| frequencies.rows.keys())
    }

    fn classes(&self, budget: &Budget) -> Result<CheckClasses> {
        let rows = self.parts.iter().flat_map(|(frequencies, _)| frequencies.rows.values());
        let low_checks = rows.map(Vec::len).max().unwrap_or(1).next_power_of_two();
        let mut account = budget.account();
        account.charge((low_checks * self.parts.len() * size_of::<Headcount>()) as u64)?;
        let meter = Meter::new(budget);
        let mut classes =
            CheckClasses { sizes: BTreeMap::new(), whole: Vec::new(), low_checks, account, meter };
        classes.add(self, self.ends().map(|end| end.clone().into()).collect(), &UBig::ONE)?;
        let high_bits = self.ends().map(|end| (end - 1u8).bit_len()).max().unwrap_or(0);
        for lowest in 0..high_bits {
            self.add_high_checks(&mut classes, lowest, high_bits)?;
        }
        Ok(classes)
    }

    /// The checks on the high number whose lowest bit is this one. Whole blocks of twice that size cancel, so what
    /// is left of a row is a fixed amount, with a sign from the higher bits of its end.
    fn add_high_checks(&self, classes: &mut CheckClasses, lowest: usize, high_bits: usize) -> Result<()> {
        let block = UBig::ONE << (lowest + 1);
        let amount = |end: &UBig| {
            let rest = end % &block;
            IBig::from((&block - &rest).min(rest))
        };
        let amounts: Vec<IBig> = self.ends().map(amount).collect();
        let mut basis = XorBasis::default();
        let names = self.higher_bits(lowest + 1, high_bits).iter().map(|bits| basis.name(bits)).collect();
        let names: Vec<usize> =
            Option::ok_or_else(names, || Error::out_of_reach(text!("count-too-many-bounds")))?;
        let (signings, size) = (1usize << basis.bits(), UBig::ONE << (high_bits - lowest - 1 - basis.bits()));
        let steps = (signings * names.len()) as f64 * (high_bits - lowest) as f64 * classes.low_checks as f64;
        classes.meter.budget().admit(text!("work-the-count"), Cost { seconds: steps * 2e-7, bytes: 0.0 })?;
        (0..signings).try_for_each(|signing| {
            let signed = |(amount, name): (&IBig, &usize)| {
                if (name & signing).count_ones() % 2 == 1 { -amount } else { amount.clone() }
            };
            classes.add(self, amounts.iter().zip(&names).map(signed).collect(), &size)
        })
    }

    /// The bits of each end that give its sign.
    fn higher_bits(&self, from: usize, to: usize) -> Vec<UBig> {
        let higher = |end: &UBig| if end.bit_len() > to { UBig::ZERO } else { end >> from };
        let mut bits: Vec<UBig> = self.ends().map(higher).collect();
        // Where each part is one row, only the product of the signs matters, and the first can bear it for all.
        if self.parts.iter().all(|(frequencies, copies)| frequencies.rows.len() == 1 && *copies == (1..=1)) {
            bits[0] = bits.iter_mut().fold(UBig::ZERO, |all, own| all ^ std::mem::take(own));
        }
        bits
    }
}

impl CheckClasses {
    /// Adds `size` checks on the high number, under which each row counts as `factors` says, with each low check.
    fn add(&mut self, sum: &SumOfParts, factors: Vec<IBig>, size: &UBig) -> Result<()> {
        let (mut factors, mut spectra) = (factors.into_iter(), Vec::new());
        for (frequencies, _) in &sum.parts {
            spectra
                .push(frequencies.balances(factors.by_ref().take(frequencies.rows.len()), self.low_checks));
            self.meter.tick(16 * self.low_checks)?;
        }
        for check in 0..self.low_checks {
            let balance = |[counts, sums]: &mut [Vec<IBig>; 2]| Headcount {
                count: std::mem::take(&mut counts[check]),
                sum: std::mem::take(&mut sums[check]),
            };
            let balances: Vec<Headcount> = spectra.iter_mut().map(balance).collect();
            let words: usize = balances.iter().map(Headcount::words).sum();
            self.meter.tick(8 * words)?;
            if self.sizes.is_empty() {
                self.whole.clone_from(&balances);
            }
            let bytes = 96 + size_of_val(&balances[..]) + 8 * words + size.bit_len() / 8;
            let known = self.sizes.entry(balances).or_default();
            if known.is_zero() {
                self.account.charge(bytes as u64)?;
            }
            *known += size;
        }
        Ok(())
    }
}

/// The coefficients of (1 - t)^-passing (1 + t)^-failing, from its differential equation. That divides, so they
/// are worked out exactly.
fn signed_multisets(
    balance: &Headcount,
    whole: &Headcount,
    sizes: &RangeInclusive<u64>,
    meter: &mut Meter,
) -> Result<Headcount> {
    let (mut before, mut now, mut total) = (IBig::ZERO, IBig::ONE, Headcount::default());
    // A member's quantity counts once for each i such that it is there i times or more. These are the multisets
    // that are smaller by an odd i, and by an even one.
    let (mut odd, mut even) = (IBig::ZERO, IBig::ZERO);
    for size in 0..=*sizes.end() {
        if sizes.contains(&size) {
            total += &Headcount { count: now.clone(), sum: &odd * &balance.sum + &even * &whole.sum };
        }
        meter.tick(8 + now.bit_len() / 16)?;
        (odd, even) = (even + &now, odd);
        let next = (&now * &balance.count + before * (&whole.count + size - 1)) / (size + 1);
        (before, now) = (now, next);
    }
    Ok(total)
}
