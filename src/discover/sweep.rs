//! The games that a guess is tested on: one for each value of the parameters that are left open.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use dashu_int::UBig;

use super::findings::Counterexample;
use crate::budget::Budget;
use crate::error::{ErrorKind, Result};
use crate::number::Int;
use crate::rules::setting::Setting;
use crate::rules::{Definition, Form, Rule};
use crate::tabulate::combinations;

const SWEPT_VALUES: RangeInclusive<i64> = 0..=12;

pub struct Sweep {
    pub names: Vec<String>,
    /// At least one. Those that a `require` rules out are left out.
    pub cases: Vec<Case>,
}

pub struct Case {
    /// One for each name.
    pub values: Vec<i64>,
    /// The game, and then the one that it is compared with, if there is one.
    pub games: Vec<(Definition, Rule)>,
}

impl Sweep {
    pub fn new(
        games: &[&Definition],
        vary: &[(String, RangeInclusive<i64>)],
        budget: &Budget,
    ) -> Result<Self> {
        let mut games: Vec<Definition> = games.iter().map(|&game| game.clone()).collect();
        let mut axes = vary.to_vec();
        let given = games[0].settings.clone();
        for game in &mut games {
            for name in game.missing_params().into_iter().map(String::from).collect::<Vec<_>>() {
                match given.get(&name) {
                    Some(value) => game.set(&name, value.clone())?,
                    None if axes.iter().any(|(known, _)| *known == name) => {}
                    None => axes.push((name, SWEPT_VALUES)),
                }
            }
        }
        let names: Vec<String> = axes.iter().map(|(name, _)| name.clone()).collect();
        let is_memory: Vec<bool> =
            names.iter().map(|name| !games.iter().any(|game| game.has_param(name))).collect();
        let compile = |values: &[i64], index: usize| {
            let mut game = games[index].clone();
            for ((name, &value), &is_memory) in names.iter().zip(values).zip(&is_memory) {
                if game.has_param(name) || is_memory && index == 0 {
                    game.set(name, Setting::Number(value.into()))?;
                }
            }
            game.compile(budget).map(|rule| (game, rule))
        };
        let (mut cases, mut refusal) = (Vec::new(), None);
        for values in combinations(&axes)? {
            budget.check()?;
            match (0..games.len()).map(|index| compile(&values, index)).collect() {
                Ok(games) => cases.push(Case { values, games }),
                Err::<_, crate::Error>(error) if error.kind() == ErrorKind::BadInput => refusal = Some(error),
                Err(error) => return Err(error),
            }
        }
        refusal.filter(|_| cases.is_empty()).map_or(Ok(Self { names, cases }), Err)
    }

    /// The form of the first game. Its heaps and memories are the same in every case.
    pub fn form(&self) -> &std::sync::Arc<Form> {
        &self.cases[0].games[0].1.form
    }

    /// The games, if nothing is swept.
    pub fn only(&self) -> Option<&[(Definition, Rule)]> {
        self.names.is_empty().then(|| &self.cases[0].games[..])
    }

    pub fn counterexample(&self, case: &Case, heaps: impl IntoIterator<Item = UBig>) -> Counterexample {
        let values = self.names.iter().cloned().zip(case.values.iter().map(|&value| Int::from(value)));
        let (params, memory): (BTreeMap<_, _>, _) =
            values.partition(|(name, _)| case.games.iter().any(|(game, _)| game.has_param(name)));
        Counterexample { heaps: heaps.into_iter().map(|heap| Int(heap.into())).collect(), params, memory }
    }
}
