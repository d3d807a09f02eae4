//! The few positions that formulas are told apart by.

use crate::budget::{Budget, Meter};
use crate::discover::foresight::{BIG_SECONDS, fitted_max};
use crate::discover::tables::{ExactTable, ExactTables, Predictor, Spot, each_opening};
use crate::error::{ErrorKind, Result};
use crate::support::dice::Dice;

pub const MOST_EXAMPLES: usize = 256;
const FIRST_EXAMPLES: usize = 150;
const MISTAKES_A_ROUND: usize = 8;
/// Products of larger heaps would not fit the numbers that terms are kept in.
const LARGEST_HEAP: i64 = 30_000;
/// A wrong formula mostly shows it among the first so many positions of a table.
const FIRST_LOOKS: [f64; 2] = [300.0, 30_000.0];

pub struct FitExamples {
    pub spots: Vec<Spot>,
    /// As [`ExactTable::value`] gives them. One past 32 bits becomes a value that no term has.
    pub values: Vec<i32>,
    /// No example comes from the part of a table that is held back.
    holds_back: bool,
    dice: Dice,
}

/// The first few mistakes of a formula, and a few of the rest at random.
struct MistakeSample {
    spots: Vec<Spot>,
    seen: usize,
    dice: Dice,
}

impl FitExamples {
    /// Positions of every size. Losses are rare, so they are looked for, and each comes with a neighbour.
    pub fn new(tables: &ExactTables, holds_back: bool) -> Self {
        let mut examples = Self { spots: Vec::new(), values: Vec::new(), holds_back, dice: Dice::new(1) };
        for attempt in 0..20 * FIRST_EXAMPLES {
            for spot in draw(tables, holds_back, attempt % 2 == 1, &mut examples.dice) {
                examples.add(spot, tables);
            }
            if examples.spots.len() >= FIRST_EXAMPLES {
                break;
            }
        }
        examples
    }

    pub fn are_full(&self) -> bool {
        self.spots.len() == MOST_EXAMPLES
    }

    pub fn holds_back(&self) -> bool {
        self.holds_back
    }

    fn add(&mut self, spot: Spot, tables: &ExactTables) {
        let table = &tables.all[spot.table];
        let Some(value) = table.value(&spot.heaps, &mut Vec::new()) else { return };
        self.holds_back &= spot.largest_heap() <= fitted_max(table);
        if !self.are_full() && !self.spots.contains(&spot) {
            self.values.push(value.try_into().unwrap_or(i32::MAX));
            self.spots.push(spot);
        }
    }

    /// Adds some positions that the formula gets wrong or fails on. False if it is right on all the tables.
    ///
    /// Those that are held back are taken only if there is no other.
    pub fn add_mistakes_of(&mut self, formula: &str, tables: &ExactTables, budget: &Budget) -> Result<bool> {
        let sample = MistakeSample::of(formula, tables, self.holds_back, self.dice.clone(), budget)?;
        // Only now, so that a round that is stopped and run again draws the same.
        self.dice = sample.dice;
        sample.spots.into_iter().for_each(|spot| self.add(spot, tables));
        Ok(sample.seen > 0)
    }
}

/// False also for a text that is no formula of this rule, as when a name of the rule hides a function.
pub fn is_right_everywhere(formula: &str, tables: &ExactTables, budget: &Budget) -> Result<bool> {
    match MistakeSample::of(formula, tables, false, Dice::new(1), budget) {
        Err(error) if error.kind() == ErrorKind::BadInput => Ok(false),
        sample => Ok(sample?.seen == 0),
    }
}

/// A position that may be fitted to, or else a loss on a line through one and a neighbour of that loss.
fn draw(tables: &ExactTables, holds_back: bool, seeks_loss: bool, dice: &mut Dice) -> Vec<Spot> {
    let index = dice.below(tables.all.len());
    let (table, spot) = (&tables.all[index], |heaps| Spot { table: index, heaps });
    let max = if holds_back { fitted_max(table) } else { table.max };
    let scale = (max.min(LARGEST_HEAP) as f64).powf((dice.below(100) + 1) as f64 / 100.0) as i64;
    let heaps: Vec<i64> = (0..table.heaps).map(|_| dice.below(scale as usize + 1) as i64).collect();
    let (along, beside) = (dice.below(table.heaps), dice.below(table.heaps));
    let step = if dice.chance(50) { 1 } else { -1 };
    let loss = seeks_loss.then(|| loss_on_line(table, heaps.clone(), along, max.min(3 * scale + 2)));
    let Some(loss) = loss.flatten() else { return vec![spot(heaps)] };
    let mut neighbour = loss.clone();
    neighbour[beside] = (loss[beside] + step).clamp(0, max);
    vec![spot(loss), spot(neighbour)]
}

/// The first loss as one heap rises to `end`, or else as it falls.
fn loss_on_line(table: &ExactTable, mut heaps: Vec<i64>, axis: usize, end: i64) -> Option<Vec<i64>> {
    let (start, mut scratch) = (heaps[axis], Vec::new());
    let is_found = (start..=end).chain((0..start).rev()).any(|size| {
        heaps[axis] = size;
        table.value(&heaps, &mut scratch) == Some(0)
    });
    is_found.then_some(heaps)
}

impl MistakeSample {
    fn of(
        formula: &str,
        tables: &ExactTables,
        holds_back: bool,
        dice: Dice,
        budget: &Budget,
    ) -> Result<Self> {
        let mut sample = Self { spots: Vec::new(), seen: 0, dice };
        let may_fit = |table: &ExactTable| if holds_back { fitted_max(table) } else { table.max };
        for positions in FIRST_LOOKS {
            let max =
                |table: &ExactTable| may_fit(table).min(positions.powf(1.0 / table.heaps as f64) as i64);
            sample.look_if_empty(formula, tables, max, budget)?;
        }
        if holds_back {
            sample.look_if_empty(formula, tables, fitted_max, budget)?;
        }
        sample.look_if_empty(formula, tables, |table| table.max, budget)?;
        Ok(sample)
    }

    /// Compares the formula with each table up to its `max`, unless a mistake is known.
    fn look_if_empty(
        &mut self,
        formula: &str,
        tables: &ExactTables,
        max: impl Fn(&ExactTable) -> i64,
        budget: &Budget,
    ) -> Result<()> {
        if self.seen > 0 {
            return Ok(());
        }
        let (mut meter, mut scratch) = (Meter::new(budget), Vec::new());
        for (index, table) in tables.all.iter().enumerate() {
            let mut predictor = Predictor::of_formula(table, formula, BIG_SECONDS, budget)?;
            each_opening(table.heaps, max(table), &mut meter, |heaps| {
                if !predictor.is_right(heaps, table.value(heaps, &mut scratch))? {
                    self.offer(|| Spot { table: index, heaps: heaps.into() });
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    fn offer(&mut self, spot: impl FnOnce() -> Spot) {
        self.seen += 1;
        let place = self.dice.below(self.seen);
        if self.seen <= MISTAKES_A_ROUND {
            self.spots.push(spot());
        } else if (MISTAKES_A_ROUND / 2..MISTAKES_A_ROUND).contains(&place) {
            self.spots[place] = spot();
        }
    }
}
