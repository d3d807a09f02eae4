//! The Smith values of a group of states that all reach each other, given the values of what lies beyond.
//!
//! Finite values are handed out in rounds, least first. A state gets the value m if that is the mex of its options,
//! and each option with no finite value has a move back to m. What is left at the end is infinite. Only what is sure
//! is used, so an option of unknown value can keep a state from its value, but never gives it a wrong one.

use super::values::{SmithValues, finite};
use crate::budget::Meter;
use crate::convention::Addend;
use crate::error::Result;
use crate::support::mex::Mex;

/// Where a move from a member of the knot leads.
#[derive(Clone, Copy)]
pub enum Strand {
    Member(u32),
    Known(Addend),
    Unknown,
}

/// A value, and a count that the winner of any sum can always bring down, so that play ends.
#[derive(Clone, Copy)]
pub struct SmithLabel {
    pub value: Addend,
    pub depth: u64,
}

pub struct Knot<'a> {
    /// The options of each member.
    options: &'a [Vec<Strand>],
    /// The members with a move to each member, once for each such move.
    sources: Vec<Vec<u32>>,
    labels: Vec<Option<SmithLabel>>,
    /// The greatest so far, here or beyond.
    depth: u64,
}

impl<'a> Knot<'a> {
    /// `depth` is the greatest of any known option.
    pub fn new(options: &'a [Vec<Strand>], depth: u64) -> Self {
        let mut sources = vec![Vec::new(); options.len()];
        for (source, options) in (0..).zip(options) {
            for option in options {
                if let Strand::Member(member) = *option {
                    sources[member as usize].push(source);
                }
            }
        }
        Self { options, sources, labels: vec![None; options.len()], depth }
    }

    /// `None` for a member that is not decided.
    pub fn labels(mut self, values: &mut SmithValues, meter: &mut Meter) -> Result<Vec<Option<SmithLabel>>> {
        let mut mex = Mex::default();
        // Those that may yet get a finite value, each with the least that it can be.
        let mut hopefuls: Vec<(usize, u32)> =
            (0..self.options.len()).map(|member| (member, self.mex(member, &mut mex))).collect();
        while let Some(value) = hopefuls.iter().map(|&(_, least)| least).min() {
            let due: Vec<usize> = hopefuls.iter().filter(|hope| hope.1 == value).map(|hope| hope.0).collect();
            let has_move_back = self.round(value, &due, values, meter)?;
            hopefuls.retain_mut(|(member, least)| {
                if *least == value && has_move_back[*member] {
                    *least = self.mex(*member, &mut mex);
                }
                *least > value
            });
        }
        self.label_the_infinite(values)?;
        Ok(self.labels)
    }

    fn finite_options(&self, member: usize) -> impl Iterator<Item = u32> {
        self.options[member].iter().filter_map(|option| match *option {
            Strand::Member(member) => finite(self.labels[member as usize]?.value),
            Strand::Known(value) => finite(value),
            Strand::Unknown => None,
        })
    }

    fn mex(&self, member: usize, mex: &mut Mex) -> u32 {
        mex.clear(self.options[member].len());
        mex.insert_all(self.finite_options(member));
        mex.least_missing()
    }

    /// Gives `value` to those of `due` that earn it. Returns which members need no further reply: those with a
    /// move to that value, and those with a smaller one.
    fn round(
        &mut self,
        value: u32,
        due: &[usize],
        values: &SmithValues,
        meter: &mut Meter,
    ) -> Result<Vec<bool>> {
        let mut is_answered = Vec::with_capacity(self.options.len());
        for (member, options) in self.options.iter().enumerate() {
            let is_labelled = self.labels[member].is_some();
            meter.tick(if is_labelled { 1 } else { 1 + options.len() })?;
            is_answered.push(is_labelled || self.finite_options(member).any(|option| option == value));
        }
        let is_unanswered = |option: &&Strand| match **option {
            Strand::Member(member) => !is_answered[member as usize],
            Strand::Known(known) => finite(known).is_none() && !values.reaches(known, value),
            Strand::Unknown => true,
        };
        let mut unanswered = vec![usize::MAX; self.options.len()];
        due.iter().for_each(|&member| {
            unanswered[member] = self.options[member].iter().filter(is_unanswered).count()
        });
        let mut layer: Vec<usize> = due.iter().copied().filter(|&member| unanswered[member] == 0).collect();
        while !layer.is_empty() {
            self.depth = self.depth.saturating_add(1);
            for member in std::mem::take(&mut layer) {
                self.labels[member] = Some(SmithLabel { value: Addend(value), depth: self.depth });
                for &answered in &self.sources[member] {
                    if std::mem::replace(&mut is_answered[answered as usize], true) {
                        continue;
                    }
                    meter.tick(1 + self.sources[answered as usize].len())?;
                    for &source in &self.sources[answered as usize] {
                        unanswered[source as usize] -= 1;
                        layer.extend((unanswered[source as usize] == 0).then_some(source as usize));
                    }
                }
            }
        }
        Ok(is_answered)
    }

    /// A member with no finite value is surely infinite, unless it reaches an unknown option through others.
    fn label_the_infinite(&mut self, values: &mut SmithValues) -> Result<()> {
        let mut is_infinite: Vec<bool> = self.labels.iter().map(Option::is_none).collect();
        let has_unknown =
            |&member: &usize| self.options[member].iter().any(|option| matches!(option, Strand::Unknown));
        let mut doubtful: Vec<usize> = (0..self.options.len()).filter(has_unknown).collect();
        while let Some(member) = doubtful.pop() {
            if std::mem::take(&mut is_infinite[member]) {
                doubtful.extend(self.sources[member].iter().map(|&source| source as usize));
            }
        }
        for member in (0..self.options.len()).filter(|&member| is_infinite[member]) {
            let value = values.infinite(self.finite_options(member).collect())?;
            self.labels[member] = Some(SmithLabel { value, depth: self.depth.saturating_add(1) });
        }
        Ok(())
    }
}
