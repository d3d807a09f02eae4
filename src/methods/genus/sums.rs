//! The simplest form of a sum of forms.
//!
//! A form that was first met as a sum is always taken apart into the same *atoms*, so that a sum is looked up by
//! its sorted atoms, however it was put together.

use super::forms::{FormLists, FormNumber, MisereForms};
use crate::budget::{Budget, Meter};
use crate::error::Result;

/// The game with no move, and the Nim heap of 1. Two of those cancel.
pub const EMPTY: FormNumber = 0;
pub const ONE: FormNumber = 1;

pub struct FormSums {
    pub forms: MisereForms,
    /// Each list of atoms whose sum is known.
    sums: FormLists,
    /// By the number of the list.
    totals: Vec<FormNumber>,
    /// For each form, the number of its list of atoms.
    atoms: Vec<u32>,
    pub meter: Meter,
}

/// A sum that waits for the forms of its options.
struct PendingSum {
    atoms: Vec<FormNumber>,
    /// The atom that is being played, and how many of its options are done.
    place: (usize, usize),
    options: Vec<FormNumber>,
}

impl FormSums {
    pub fn new(budget: &Budget) -> Result<Self> {
        let (forms, sums, meter) = (MisereForms::new(budget), FormLists::new(budget), Meter::new(budget));
        let mut sums = Self { forms, sums, totals: Vec::new(), atoms: Vec::new(), meter };
        let empty = sums.forms.with_options(&mut Vec::new())?;
        sums.record(&[], empty)?;
        sums.with_options(&mut vec![EMPTY])?;
        Ok(sums)
    }

    /// As [`MisereForms::with_options`]. If the form is new, it is an atom.
    pub fn with_options(&mut self, options: &mut Vec<FormNumber>) -> Result<FormNumber> {
        self.meter.tick(options.len())?;
        let form = self.forms.with_options(options)?;
        if form as usize == self.atoms.len() {
            self.record(&[form], form)?;
            // An odd Nim heap is the even one below it, beside a heap of 1.
            if form > ONE && self.forms.is_nim_heap(form) && options.len().is_multiple_of(2) {
                let odd = self.forms.with_options(&mut [&options[..], &[form]].concat())?;
                self.record(&[ONE, form], odd)?;
            }
        }
        Ok(form)
    }

    fn record(&mut self, atoms: &[FormNumber], total: FormNumber) -> Result<()> {
        let list = self.sums.add(atoms, 16)?;
        self.totals.push(total);
        self.atoms.extend((total as usize == self.atoms.len()).then_some(list));
        Ok(())
    }

    pub fn atoms(&self, form: FormNumber) -> &[FormNumber] {
        self.sums.get(self.atoms[form as usize])
    }

    fn known(&self, atoms: &mut Vec<FormNumber>) -> Option<FormNumber> {
        atoms.sort_unstable();
        atoms.drain(..atoms.partition_point(|&atom| atom == ONE) / 2 * 2);
        self.sums.find(atoms).map(|list| self.totals[list as usize])
    }

    /// The atoms may come in any order.
    pub fn total(&mut self, atoms: &mut Vec<FormNumber>) -> Result<FormNumber> {
        let (mut line, mut account) = (Vec::<PendingSum>::new(), self.meter.budget().account());
        let mut found = self.known(atoms);
        loop {
            self.meter.tick(4 + atoms.len())?;
            match (found, line.last_mut()) {
                (Some(form), None) => return Ok(form),
                (Some(form), Some(waiting)) => waiting.options.push(form),
                (None, _) => {
                    account.charge(PendingSum::bytes(atoms))?;
                    line.push(PendingSum { atoms: atoms.clone(), place: (0, 0), options: Vec::new() });
                }
            }
            let last = line.len() - 1;
            found = if self.next_option(&mut line[last], atoms) {
                self.known(atoms)
            } else {
                let mut done = line.swap_remove(last);
                account.refund(PendingSum::bytes(&done.atoms));
                let form = self.forms.with_options(&mut done.options)?;
                self.record(&done.atoms, form)?;
                Some(form)
            };
        }
    }

    /// Fills `option` with the atoms that the next move leaves. False if there is none.
    fn next_option(&self, sum: &mut PendingSum, option: &mut Vec<FormNumber>) -> bool {
        while let Some(&atom) = sum.atoms.get(sum.place.0) {
            let (index, done) = sum.place;
            if let Some(&left) = self.forms.options(atom).get(done) {
                sum.place.1 += 1;
                sum.atoms.clone_into(option);
                option.remove(index);
                option.extend_from_slice(self.atoms(left));
                return true;
            }
            sum.place = (sum.atoms.partition_point(|&other| other <= atom), 0);
        }
        false
    }
}

impl PendingSum {
    fn bytes(atoms: &[FormNumber]) -> u64 {
        256 + size_of_val(atoms) as u64
    }
}
