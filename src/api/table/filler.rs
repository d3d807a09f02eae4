//! Fills one sheet of values, a shell of openings at a time.

use std::sync::Arc;

use hashbrown::HashMap;

use super::shells::{each_in_shell, in_table_order};
use super::slice::TableSlice;
use super::values::{RowValues, ValueSheet};
use crate::api::solver::ValuedOpening;
use crate::api::{Game, SolveOptions, Solver};
use crate::budget::{Account, Budget, Meter};
use crate::convention::{Fate, WrittenValue};
use crate::error::{Error, Result};
use crate::game::{Positions, Selection};
use crate::methods::addition::Makeup;
use crate::methods::answer::Method;
use crate::plan::Sheet;
use crate::rules::Rule;
use crate::text;

/// About what a solver holds before any work.
const SOLVER_BYTES: u64 = 16 << 10;
/// What a map spends on an entry, beside its key's own buffer.
const ENTRY_BYTES: u64 = 64;

pub struct ShellFiller {
    rule: Rule,
    solver: Solver,
    selection: Selection,
    /// An opening's values follow from those of its heaps.
    is_sum_of_heaps: bool,
    ledger: ValueLedger,
    method: Method,
    meter: Meter,
    _account: Account,
}

/// A sheet in the making, in which every element is named in one quotient.
struct ValueLedger {
    sheet: ValueSheet,
    known: HashMap<(Fate, RowValues), u32>,
    /// The entry of each single heap, from the least.
    of_heaps: Vec<u32>,
    /// The entry of a sum, by those of its heaps in order.
    of_sums: HashMap<Vec<u32>, u32>,
    key: Vec<u32>,
    /// An answer has come in another quotient than the sheet's.
    is_stale: bool,
    /// For all but the finished sheet.
    account: Account,
}

impl ShellFiller {
    pub fn new(game: &Game, rule: Rule, options: SolveOptions, budget: &Budget) -> Result<Self> {
        let mut account = budget.account();
        account.charge(SOLVER_BYTES)?;
        Ok(Self {
            is_sum_of_heaps: !options.genus
                && rule.form.assumptions.is_empty()
                && Makeup::of(&rule.form).is_of_like_heaps(),
            solver: Solver::new(game, options, budget)?,
            selection: Selection::new(&rule, budget),
            rule,
            ledger: ValueLedger::new(budget),
            method: Method::Search,
            meter: Meter::new(budget),
            _account: account,
        })
    }

    /// Does the work for an opening, and notes nothing.
    pub fn prepare(&mut self, heaps: &[i64]) -> Result<()> {
        self.solver.values_of(heaps).map(drop)
    }

    /// Adds the openings whose largest heap is `shell.max`. If it fails, the earlier ones stand.
    pub fn add_shell(&mut self, shell: Positions) -> Result<()> {
        self.append(shell)?;
        if !self.ledger.is_stale {
            return Ok(());
        }
        let earlier = std::mem::replace(&mut self.ledger, ValueLedger::new(self.meter.budget()));
        let renamed = (shell.min..=shell.max).try_for_each(|max| self.append(Positions { max, ..shell }));
        if renamed.is_err() || self.ledger.is_stale {
            self.ledger = earlier;
            return renamed.and(Err(Error::out_of_reach(text!("tabulate-no-one-quotient"))));
        }
        Ok(())
    }

    /// The table of these positions, whose shells are all added.
    pub fn into_slice(self, varied: &[i64], positions: Positions) -> TableSlice {
        let mut sheet = self.ledger.sheet;
        sheet.places.truncate(positions.count().round() as usize);
        sheet.places = in_table_order(sheet.places, positions);
        let values = Arc::new(sheet);
        let grades = Sheet::of_grades(Box::new(values.clone()), &self.rule, positions, self.method);
        TableSlice {
            values: Some(values),
            may_be_undecided: false,
            ..TableSlice::new(varied, &self.rule, grades)
        }
    }

    fn append(&mut self, shell: Positions) -> Result<()> {
        let by_heaps = self.is_sum_of_heaps && shell.heaps > 1;
        if by_heaps {
            let entry = self.solve(&[shell.max])?;
            self.ledger.of_heaps.push(entry);
        }
        each_in_shell(shell, &mut |heaps| {
            self.meter.tick(heaps.len())?;
            let entry = match self.selection.includes(heaps)? {
                false => ValueSheet::LEFT_OUT,
                true if by_heaps => self.add_up(heaps, shell.min)?,
                true => self.solve(heaps)?,
            };
            self.ledger.push(entry, shell.heaps)
        })
    }

    fn add_up(&mut self, heaps: &[i64], min: i64) -> Result<u32> {
        let ValueLedger { key, of_heaps, of_sums, .. } = &mut self.ledger;
        key.clear();
        key.extend(heaps.iter().map(|&heap| of_heaps[(heap - min) as usize]));
        key.sort_unstable();
        if let Some(&entry) = of_sums.get(key) {
            return Ok(entry);
        }
        let entry = self.solve(heaps)?;
        let ValueLedger { key, of_sums, account, .. } = &mut self.ledger;
        account.charge(ENTRY_BYTES + size_of_val(&key[..]) as u64)?;
        of_sums.insert(key.clone(), entry);
        Ok(entry)
    }

    fn solve(&mut self, heaps: &[i64]) -> Result<u32> {
        let ValuedOpening { fate, method, written, genus } = self.solver.values_of(heaps)?;
        self.method = method;
        let has_value = written.is_some();
        let WrittenValue { text, mean, temperature, quotient } = written.unwrap_or_default();
        let (genus, tame) = genus.map(|genus| (genus.text, genus.is_tame)).unzip();
        let values = RowValues { value: has_value.then_some(text), mean, temperature, genus, tame };
        self.ledger.entry_for((fate, values), quotient)
    }
}

impl ValueLedger {
    fn new(budget: &Budget) -> Self {
        Self {
            sheet: ValueSheet::new(budget),
            known: HashMap::new(),
            of_heaps: Vec::new(),
            of_sums: HashMap::new(),
            key: Vec::new(),
            is_stale: false,
            account: budget.account(),
        }
    }

    fn entry_for(&mut self, entry: (Fate, RowValues), quotient: Option<Arc<str>>) -> Result<u32> {
        let sheet = &mut self.sheet;
        match (&sheet.quotient, &quotient) {
            (Some(own), Some(other)) => self.is_stale |= !Arc::ptr_eq(own, other),
            _ => sheet.quotient = quotient,
        }
        if let Some(&place) = self.known.get(&entry) {
            return Ok(place);
        }
        let (place, bytes) = (sheet.entries.len() as u32, entry.1.bytes());
        self.account.charge(ENTRY_BYTES + size_of_val(&entry) as u64 + bytes)?;
        sheet.account.charge(bytes)?;
        sheet.account.push(&mut sheet.entries, entry.clone())?;
        self.known.insert(entry, place);
        Ok(place)
    }

    fn push(&mut self, entry: u32, heaps: usize) -> Result<()> {
        let ValueSheet { places, account, .. } = &mut self.sheet;
        let room = places.capacity();
        account.push(places, entry)?;
        // Putting them in order takes as much again, when it is too late to refuse.
        match places.capacity() - room {
            grown if grown > 0 && heaps > 1 => self.account.charge((grown * size_of::<u32>()) as u64),
            _ => Ok(()),
        }
    }
}
