//! The games that a guess is tested on: one for each value of the parameters that are left open.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

use dashu_int::UBig;

use super::findings::{Counterexample, Range};
use crate::budget::Budget;
use crate::error::{ErrorKind, Result};
use crate::number::Int;
use crate::plan::combinations;
use crate::proof::Premises;
use crate::rules::setting::Setting;
use crate::rules::syntax::LayoutSyntax;
use crate::rules::{Definition, Form, Rule};
use crate::support::dice::Dice;

const MOST_SWEPT: i64 = 12;
/// A formula that is fitted to the swept values is then tried on so many others, none larger than this.
const FURTHER_CASES: usize = 24;
const MOST_FURTHER: i64 = 4 * MOST_SWEPT;

/// A name, and the values that it runs through.
pub type SweptAxis = (String, RangeInclusive<i64>);

pub struct ParameterSweep {
    pub names: Vec<String>,
    /// At least one. Those that a `require` rules out are left out.
    pub cases: Vec<SweptCase>,
    /// The games before any swept name has its value.
    open_games: Vec<Definition>,
    /// The user gave some name its values, and so asked about just those.
    is_varied: bool,
}

pub struct SweptCase {
    /// One for each name.
    pub values: Vec<i64>,
    /// The game, and then the one that it is compared with, if there is one.
    pub games: Vec<(Definition, Rule)>,
}

impl ParameterSweep {
    pub fn new(games: &[&Definition], vary: &[SweptAxis], budget: &Budget) -> Result<Self> {
        let mut open_games: Vec<Definition> = games.iter().map(|&game| game.clone()).collect();
        let axes = settle_parameters(&mut open_games, vary)?;
        share_mover(&mut open_games)?;
        let names = axes.iter().map(|(name, _)| name.clone()).collect();
        let (mut sweep, mut refusal) =
            (Self { names, cases: Vec::new(), open_games, is_varied: !vary.is_empty() }, None);
        for values in combinations(&axes)? {
            match sweep.case_at(values, budget) {
                Ok(case) => sweep.cases.push(case),
                Err(error) if error.kind() == ErrorKind::BadInput => refusal = Some(error),
                Err(error) => return Err(error),
            }
        }
        refusal.filter(|_| sweep.cases.is_empty()).map_or(Ok(sweep), Err)
    }

    pub fn case_at(&self, values: Vec<i64>, budget: &Budget) -> Result<SweptCase> {
        budget.check()?;
        let is_memory = |name: &str| !self.open_games.iter().any(|game| game.has_param(name));
        let mut games = Vec::new();
        for mut game in self.open_games.iter().cloned() {
            for (name, &value) in self.names.iter().zip(&values) {
                let is_mover = game.syntax.players.is_some() && *name == game.syntax.mover_name();
                if game.has_param(name) || (games.is_empty() || is_mover) && is_memory(name) {
                    game.set(name, Setting::Number(value.into()))?;
                }
            }
            let rule = game.compile(budget)?;
            games.push((game, rule));
        }
        Ok(SweptCase { values, games })
    }

    /// Some cases with a value past those that open parameters are swept through. There may be none.
    pub fn further_cases(&self, budget: &Budget) -> Result<Vec<SweptCase>> {
        let (mut dice, mut drawn, mut cases) = (Dice::new(1), BTreeSet::new(), Vec::new());
        for _ in 0..8 * FURTHER_CASES {
            let values: Vec<i64> =
                self.names.iter().map(|_| dice.below(MOST_FURTHER as usize + 1) as i64).collect();
            let is_further = values.iter().any(|&value| value > MOST_SWEPT);
            if cases.len() < FURTHER_CASES && is_further && drawn.insert(values.clone()) {
                cases.extend(self.case_at(values, budget).ok());
            }
        }
        budget.check().map(|()| cases)
    }

    /// The first game of the first case. Its heaps and memories are the same in every case.
    pub fn game(&self) -> &(Definition, Rule) {
        &self.cases[0].games[0]
    }

    pub fn form(&self) -> &Arc<Form> {
        &self.game().1.form
    }

    /// Which openings are compared. One that either game leaves out is not.
    pub fn premises(&self) -> Premises {
        let mut premises = Premises::of(&self.open_games[0]);
        for test in self.open_games[1..].iter().flat_map(|other| Premises::of(other).assumed) {
            if !premises.assumed.contains(&test) {
                premises.assumed.push(test);
            }
        }
        if self.names.contains(&self.open_games[0].syntax.mover_name()) {
            premises.for_either_mover()
        } else {
            premises
        }
    }

    /// The same sweep of the first game, with this named player to move.
    pub fn with_mover(&self, name: &str, budget: &Budget) -> Result<Self> {
        let mut game = self.open_games[0].clone();
        game.set_mover(name)?;
        Self::new(&[&game], &[], budget)
    }

    /// The games, if nothing is swept.
    pub fn only(&self) -> Option<&[(Definition, Rule)]> {
        self.names.is_empty().then(|| &self.cases[0].games[..])
    }

    /// The first game, with each open parameter taking every value from its least in `range`.
    pub fn for_all(&self, range: &Range) -> Result<Option<Definition>> {
        let mut game = self.open_games[0].clone();
        for (index, name) in self.names.iter().enumerate() {
            let compared = range.swept.get(name).and_then(|[least, _]| least.to_i64());
            let least = compared.or(self.cases.iter().map(|case| case.values[index]).min()).unwrap_or(0);
            game.set(name, Setting::Every { least })?;
        }
        Ok((!self.is_varied).then_some(game))
    }

    pub fn counterexample(&self, case: &SweptCase, heaps: impl IntoIterator<Item = UBig>) -> Counterexample {
        let values = self.names.iter().cloned().zip(case.values.iter().map(|&value| Int::from(value)));
        let (params, memory): (BTreeMap<_, _>, _) =
            values.partition(|(name, _)| case.games.iter().any(|(game, _)| game.has_param(name)));
        let heaps = heaps.into_iter().map(|heap| Int(heap.into())).collect();
        Counterexample { heaps, params, memory, mover: Premises::of(&case.games[0].0).mover }
    }
}

/// The game with one more `assume`, that no heap is below `least`. So a certificate says that too.
pub fn with_least_heap(definition: &Definition, least: u64) -> Result<Definition> {
    let tests = match definition.syntax.layout.as_ref().filter(|_| least > 0) {
        None => return Ok(definition.clone()),
        Some(LayoutSyntax::List(list) | LayoutSyntax::Rows(list)) => format!("min({}) >= {least}", list.text),
        Some(LayoutSyntax::Named(names) | LayoutSyntax::Sum(names)) => {
            names.iter().map(|name| format!("{} >= {least}", name.text)).collect::<Vec<_>>().join(" and ")
        }
    };
    with_statement(definition, &format!("assume {tests}"))
}

/// The game with one more statement at the end of its rule.
pub fn with_statement(definition: &Definition, statement: &str) -> Result<Definition> {
    let text = format!("{}\n{statement}\n", definition.source.text().trim_end());
    let Definition { source, syntax, .. } = Definition::parse(definition.source.origin(), &text)?;
    Ok(Definition { source, syntax, ..definition.clone() })
}

/// Where the first game is given a mover, the player in the same place moves in the other, unless it has its own.
fn share_mover(games: &mut [Definition]) -> Result<()> {
    let has_players = |game: &Definition| game.syntax.players.is_some();
    if let [own, other] = games
        && has_players(own)
        && has_players(other)
        && !other.settings.contains_key(&other.syntax.mover_name())
        && let Some(mover) = own.settings.get(&own.syntax.mover_name())
    {
        other.set(&other.syntax.mover_name(), mover.clone())?;
    }
    Ok(())
}

/// Gives a parameter with no value that of the first game, or else an axis. Returns all the axes.
fn settle_parameters(games: &mut [Definition], vary: &[SweptAxis]) -> Result<Vec<SweptAxis>> {
    let (mut axes, given) = (vary.to_vec(), games[0].settings.clone());
    for game in games {
        for name in game.missing_params().into_iter().map(String::from).collect::<Vec<_>>() {
            match given.get(&name) {
                Some(value) => game.set(&name, value.clone())?,
                None if axes.iter().any(|(known, _)| *known == name) => {}
                None => axes.push((name, 0..=MOST_SWEPT)),
            }
        }
    }
    Ok(axes)
}
