//! Tables of every opening position up to a size.

mod array;
mod block;
mod climb;
mod filler;
mod request;
mod rows;
mod shells;
mod slice;
mod traits;
mod values;

use std::sync::OnceLock;

use dashu_int::IBig;
use rayon::prelude::*;

pub use self::request::{Contents, TableRequest};
pub use self::rows::{OutcomeClass, Row};
use self::slice::TableSlice;
pub(crate) use self::traits::TableTraits;
pub use self::values::RowValues;
use super::checkpoint::Checkpoint;
use super::game::Game;
use crate::budget::{Budget, Cost};
use crate::error::{Error, Result};
use crate::game::Positions;
use crate::methods::answer::Method;
use crate::methods::table::largest_that_fits;
use crate::number::Int;
use crate::plan::{Order, Sheet, SheetMaker, combinations};
use crate::rules::{Definition, Rule};
use crate::sorting::CompactSort;
use crate::{Text, text};

/// A finished table. The openings that the rule leaves out by `assume` are no part of it.
///
/// ```
/// use nimlab::{Budget, Contents, Game, Table, TableRequest};
///
/// let mut request = TableRequest::new(300);
/// (request.heaps, request.contents) = (Some(3), Contents::Count);
/// let table = Table::new(&Game::parse("nim+pair")?, &request, &Budget::default())?;
/// assert_eq!(table.count_losses()?, 68197.into());
/// # Ok::<(), nimlab::Error>(())
/// ```
pub struct Table {
    axes: Vec<String>,
    positions: Positions,
    pub(super) contents: Contents,
    /// One for each combination of varied values, in lexicographic order.
    slices: Vec<TableSlice>,
    pub(super) traits: TableTraits,
    undecided: u64,
    /// Why `positions` ends short of the maximum that was asked for.
    stop: Option<Error>,
    first_wild: Option<Vec<i64>>,
    kernel: Text,
    /// The English of that, once it is asked for.
    kernel_name: OnceLock<String>,
    budget: Budget,
}

const SECONDS_A_VISIT: f64 = 1e-8;

impl Table {
    /// Works out the table. One that cannot fit is refused before it is started.
    pub fn new(game: &Game, request: &TableRequest, budget: &Budget) -> Result<Self> {
        let combinations = combinations(&request.vary)?;
        let compile = |values: &[i64]| request.compile(game, values, budget);
        let (_, first) = compile(&combinations[0])?;
        let traits = TableTraits::of(&first.form, request);
        if request.checkpoint.is_some() && !request.vary.is_empty() {
            return Err(Error::bad_input(text!("checkpoint-with-vary")));
        }
        if request.contents.has_row_values() && !traits.holds_grundy {
            return Self::of_values(game, request, &first, &combinations, budget);
        }
        let keeper_at = |path| Checkpoint::keeper(path, game, &first.form, budget);
        let keeper = request.checkpoint.as_deref().map(keeper_at).transpose()?;
        let max = request.true_max();
        let order = Order { keeper: keeper.as_ref(), ..request.order(&first.form, &max)? };
        let is_listed = request.contents.has_every_row() || combinations.len() > 1 && !order.only_counts;
        let listing = |positions: Positions| {
            let rows = if is_listed { positions.count() * combinations.len() as f64 } else { 0.0 };
            budget.admit(text!("work-listing-table"), Cost { seconds: rows * SECONDS_A_VISIT, bytes: 0.0 })
        };

        // Values of the memories share one form, and so one search. Values of the parameters do not.
        let is_param: Vec<bool> =
            request.vary.iter().map(|(name, _)| game.definition.has_param(name)).collect();
        let mut by_params = combinations.clone();
        by_params.arrange_by(|first, second| params_of(first, &is_param).cmp(params_of(second, &is_param)));
        let groups: Vec<_> = by_params
            .chunk_by(|first, second| params_of(first, &is_param).eq(params_of(second, &is_param)))
            .collect();
        let fill_group = |group: &&[Vec<i64>]| -> Result<Vec<_>> {
            let mut maker = SheetMaker::new(order, budget);
            let slice = |values: &Vec<i64>| {
                let (definition, rule) = compile(values)?;
                let mut slice = TableSlice::new(values, &rule, maker.sheet(&rule)?);
                if let Some(other) = traits.other_player(&slice) {
                    slice.other_first = Some(maker.sheet(&with_mover(definition, other, budget)?)?);
                }
                Ok(slice)
            };
            group.iter().map(slice).collect()
        };
        let fill_all = |threads| match threads {
            1 => groups.iter().map(fill_group).collect::<Result<Vec<_>>>(),
            _ => groups.par_iter().map(fill_group).collect(),
        };
        let filled = listing(order.positions).and_then(|()| budget.on_threads(groups.len() > 1, fill_all));
        let with_advice = |error: Error| {
            let fits = |max| {
                let positions = Positions { min: order.positions.min.min(max), max, ..order.positions };
                listing(positions).is_ok()
                    && Sheet::fits(&first, Order { positions, keeper: None, ..order }, budget)
            };
            match error.is_too_large().then(|| largest_that_fits(order.positions.max, fits)).flatten() {
                Some(max) if max >= order.positions.min => {
                    error.with_line(text!("error-help", help = text!("reach-maximum-that-fits", max)))
                }
                _ => error,
            }
        };
        let mut slices: Vec<_> = filled.map_err(with_advice)?.into_iter().flatten().collect();
        slices.arrange_by(|first, second| first.varied.cmp(&second.varied));
        if request.contents == Contents::Losing {
            budget.admit(
                text!("work-listing-losses"),
                Cost { seconds: slices[0].sheet.visits_for_losses() * SECONDS_A_VISIT, bytes: 0.0 },
            )?;
        }
        Self::of_slices(slices, order.positions, &first, request, budget)
    }

    /// `first` is the rule of the first slice.
    fn of_slices(
        slices: Vec<TableSlice>,
        positions: Positions,
        first: &Rule,
        request: &TableRequest,
        budget: &Budget,
    ) -> Result<Self> {
        let axes = first
            .form
            .names_of(positions.heaps)
            .into_iter()
            .chain(request.vary.iter().map(|(name, _)| name.clone()));
        let mut table = Self {
            axes: axes.collect(),
            positions,
            contents: request.contents,
            kernel: slices[slices.len() - 1].sheet.kernel.clone(),
            kernel_name: OnceLock::new(),
            slices,
            traits: TableTraits::of(&first.form, request),
            undecided: 0,
            stop: None,
            first_wild: None,
            budget: budget.clone(),
        };
        table.undecided = table.count_undecided()?;
        table.first_wild = table.find_first_wild()?;
        Ok(table)
    }

    /// The names of the heaps, then the varied names.
    pub fn axes(&self) -> &[String] {
        &self.axes
    }

    /// The number of heaps in each position.
    pub fn heaps(&self) -> usize {
        self.positions.heaps
    }

    /// The method that found the values.
    pub fn method(&self) -> Method {
        self.slices[self.slices.len() - 1].sheet.method
    }

    /// The kernel that found the values, in words for people.
    pub fn kernel(&self) -> &str {
        self.kernel_name.get_or_init(|| self.kernel.to_string())
    }

    /// The kernel, which can be had in any language.
    pub fn kernel_text(&self) -> &Text {
        &self.kernel
    }

    /// The rule's named players. The first is Left.
    pub fn players(&self) -> Option<[&str; 2]> {
        self.traits.players.as_ref().map(|players| players.each_ref().map(String::as_str))
    }

    /// The named player who moves first, if that is the same in every row.
    pub fn mover(&self) -> Option<&str> {
        let mover =
            self.slices[0].mover.filter(|&first| self.slices.iter().all(|slice| slice.mover == Some(first)));
        Some(self.players()?[mover?])
    }

    /// True if the rule has scores, and so each row a [`score`](Row::score).
    pub fn has_scores(&self) -> bool {
        self.traits.has_scores
    }

    /// True if the rows have a [`class`](Row::class): in a table of outcomes, where the players have names and
    /// the rule assumes nothing about who starts.
    pub fn has_classes(&self) -> bool {
        self.traits.has_classes
    }

    /// True if the rule has an `assume`, so that some positions of the axes may have no row.
    pub fn is_selective(&self) -> bool {
        self.traits.is_selective
    }

    /// The number of openings whose outcome, length or class is not decided. There are some only where heaps
    /// can grow for ever.
    pub fn undecided(&self) -> u64 {
        self.undecided
    }

    /// Fails, as out of reach, if some openings are [not decided](Self::undecided). If the table was
    /// [stopped](Self::exact_to), it fails with the cause.
    pub fn require_decided(&self) -> Result<()> {
        self.stop.clone().map_or(Ok(()), Err)?;
        Err(Error::out_of_reach(match self.undecided {
            0 => return Ok(()),
            n if self.contents == Contents::Losing => text!("tabulate-losses-incomplete", n),
            n => text!("tabulate-undecided", n),
        }))
    }

    /// The number of losing positions, over all varied values. It is out of reach if some are not decided.
    pub fn count_losses(&self) -> Result<Int> {
        self.stop.clone().map_or(Ok(()), Err)?;
        let mut total = IBig::ZERO;
        for TableSlice { sheet, .. } in &self.slices {
            total += sheet.count_losses(&self.budget)?;
        }
        match self.undecided {
            0 => Ok(Int(total)),
            n => Err(Error::out_of_reach(text!("tabulate-count-incomplete", n, losses = total.to_string()))),
        }
    }
}

fn params_of(values: &[i64], is_param: &[bool]) -> impl Iterator<Item = i64> {
    values.iter().zip(is_param).filter(|(_, is_param)| **is_param).map(|(&value, _)| value)
}

fn with_mover(mut definition: Definition, player: &str, budget: &Budget) -> Result<Rule> {
    definition.set_mover(player)?;
    definition.compile(budget)
}
