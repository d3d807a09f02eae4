//! The kernel that visits every position: for Grundy values, and for outcomes that the bit-parallel kernel cannot give.

mod line;

use std::collections::BTreeMap;

use self::line::{Line, Way};
use super::guards::Guards;
use super::layers::{Arrow, Layers};
use super::region::Region;
use crate::answer::Goal;
use crate::budget::{Account, Budget, Cost, Meter};
use crate::error::{Error, Result};
use crate::mex::Mex;
use crate::rules::eval::Mover;
use crate::rules::structure::breaks::Break;
use crate::values::{Cell, Values, at_any_width};

/// Which device serves each ray.
#[derive(Clone)]
pub struct Wiring {
    lines: Vec<Line>,
    layers: Vec<Inputs>,
}

#[derive(Clone, Default)]
struct Inputs {
    /// Each line, with its guard.
    lines: Vec<(usize, Option<usize>)>,
    /// Single steps, in order of their first place in a row.
    steps: Vec<Arrow<Vec<Way>>>,
}

impl Wiring {
    pub fn new(game: &Layers, region: &Region) -> Self {
        let (mut lines, mut numbers) = (Vec::new(), BTreeMap::new());
        let layers = game.layers.iter().map(|layer| {
            let (mut inputs, mut steps) = (Inputs::default(), BTreeMap::<_, Vec<Way>>::new());
            for Arrow { shape: ray, guard, target } in &layer.rays {
                if ray.is_step() {
                    steps.entry((*guard, *target)).or_default().push(Way::new(&ray.offset, region));
                    continue;
                }
                let line = *numbers.entry((ray, target)).or_insert_with(|| {
                    lines.push(Line::new(ray, *target, region));
                    lines.len() - 1
                });
                inputs.lines.push((line, *guard));
            }
            steps.values_mut().for_each(|ways| ways.sort_by_key(Way::first_place));
            inputs.steps.extend(steps.into_iter().map(|((guard, target), shape)| Arrow {
                shape,
                guard,
                target,
            }));
            inputs
        });
        Self { layers: layers.collect(), lines }
    }

    pub fn cost(&self, game: &Layers, region: &Region, goal: Goal) -> Cost {
        let corner = region.corner();
        let most_moves = |layer: &super::layers::Layer| {
            layer.rays.iter().map(|arrow| arrow.shape.moves_from(&corner) as f64).sum::<f64>()
        };
        let has_long_rays = goal == Goal::Grundy && !self.lines.is_empty();
        let largest_value =
            if has_long_rays { game.layers.iter().map(most_moves).fold(0.0, f64::max) / 2.0 } else { 0.0 };
        let steps =
            self.layers.iter().flat_map(|inputs| &inputs.steps).map(|steps| steps.shape.len()).sum::<usize>();
        let breaks =
            game.layers.iter().map(|layer| layer.breaks.len()).sum::<usize>() * region.row_length() / 4;
        let scanned = if self.lines.len() > 1 { largest_value / 200.0 } else { 0.0 };
        let nanoseconds = (8 * region.layers + 15 * game.guards.len() + steps) as f64
            + 0.7 * breaks as f64
            + self.lines.len() as f64 * (5.0 + scanned);
        let cell_bytes = if largest_value < 256.0 {
            1.0
        } else if largest_value < 65536.0 {
            3.0
        } else {
            6.0
        };
        let sets = self.lines.iter().map(|line| line.bytes(1.0 + largest_value / 64.0)).sum::<f64>();
        Cost {
            seconds: (region.cells() / region.layers) as f64 * nanoseconds * 1e-9,
            bytes: region.cells() as f64 * cell_bytes + sets,
        }
    }
}

pub struct Sweep<'a> {
    game: &'a Layers,
    region: &'a Region,
    goal: Goal,
    lines: Vec<Line>,
    layers: Vec<Inputs>,
    others: Vec<Option<Mover>>,
    guards: Guards,
    values: Values,
    /// Words in a set of values. No value so far needs the last bit, so that no set is full.
    width: usize,
    /// The values of the moves that are not on lines.
    seen: Mex,
    open_lines: Vec<usize>,
    /// Under a veto, the cells that the moves lead to.
    reached: Vec<usize>,
    heaps: Vec<i64>,
    result: Vec<i64>,
    meter: Meter,
    account: Account,
}

impl<'a> Sweep<'a> {
    pub fn fill(
        game: &'a Layers,
        region: &'a Region,
        wiring: &Wiring,
        goal: Goal,
        budget: &Budget,
    ) -> Result<Values> {
        let Wiring { lines, layers } = wiring.clone();
        let mover = |layer: usize| {
            (!game.layers[layer].others.is_empty()).then(|| Mover::new(game.form_of_others(layer), budget))
        };
        let mut sweep = Sweep {
            game,
            region,
            goal,
            lines,
            layers,
            others: (0..region.layers).map(mover).collect(),
            guards: Guards::new(game, region, budget),
            values: Values::new(region.cells(), budget)?,
            width: 0,
            seen: Mex::default(),
            open_lines: Vec::new(),
            reached: Vec::new(),
            heaps: vec![0; region.heaps()],
            result: Vec::new(),
            meter: Meter::new(budget),
            account: budget.account(),
        };
        sweep.make_room_for(0)?;
        (0..region.rows()).try_for_each(|row| sweep.fill_row(row))?;
        Ok(sweep.values)
    }

    #[cold]
    fn make_room_for(&mut self, value: u32) -> Result<()> {
        let words = (value as usize + 1) / 64 + 1;
        self.width = words + words / 4;
        self.account.charge(((words - words / 2) * 64 * size_of::<u32>()) as u64)?;
        self.lines.iter_mut().try_for_each(|line| line.widen(self.width, &mut self.account))
    }

    fn fill_row(&mut self, row: usize) -> Result<()> {
        let region = self.region;
        let (length, row_in_plane, row_heap) =
            (region.row_length(), row % region.rows_in_plane(), region.row_heap());
        region.locate_row(row, &mut self.heaps);
        if row_in_plane == 0 {
            self.guards.enter_plane(&self.heaps)?;
        }
        self.lines.iter_mut().for_each(|line| line.enter_row(&self.heaps, row_in_plane, length));
        let mut steps_a_place = 1 + self.lines.len();
        for way in
            self.layers.iter_mut().flat_map(|inputs| &mut inputs.steps).flat_map(|steps| &mut steps.shape)
        {
            way.enter_row(&self.heaps, row_in_plane, length);
            steps_a_place += 1;
        }
        let is_quadratic =
            self.game.layers.iter().any(|layer| !layer.breaks.is_empty() || !layer.others.is_empty());
        for place in 0..length {
            let cell = row * region.layers * length + place;
            self.heaps[row_heap] = place as i64;
            self.lines.iter_mut().for_each(|line| line.advance(cell, place, length, &self.values));
            for layer in 0..region.layers {
                let value = self.value(layer, cell, place)?;
                self.values.set(cell + layer * length, value)?;
                if value as usize + 1 >= self.width * 64 {
                    self.make_room_for(value)?;
                }
            }
            if self.meter.tick(steps_a_place + if is_quadratic { place / 8 } else { 0 })? {
                self.meter.budget().report(
                    "positions",
                    (row * length + place) as u64,
                    Some((region.rows() * length) as u64),
                );
            }
        }
        Ok(())
    }

    /// `cell` is the position's cell in layer 0.
    #[inline(always)]
    fn value(&mut self, layer: usize, cell: usize, place: usize) -> Result<u32> {
        let (length, form) = (self.region.row_length(), &self.game.bare);
        // A power of two also bounds the XOR of several values.
        self.seen.clear((self.width * 64).next_power_of_two());
        for steps in &self.layers[layer].steps {
            if self.guards.holds(steps.guard, &self.heaps)? {
                let from = cell + steps.target * length;
                at_any_width!(&self.values.cells, cells => see_steps(&steps.shape, cells, from, place, &mut self.seen));
            }
        }
        for Arrow { shape, guard, target } in &self.game.layers[layer].breaks {
            if self.guards.holds(*guard, &self.heaps)? {
                at_any_width!(&self.values.cells, cells => see_breaks(shape, &cells[target * length..], place, &mut self.seen));
            }
        }
        if self.others[layer].is_some() {
            self.see_others(layer, cell)?;
        }
        if form.veto.is_some() {
            self.reached.sort_unstable();
            self.reached.dedup();
            let (winning, moves) =
                (self.reached.iter().filter(|&&cell| self.values.get(cell) == 0).count(), self.reached.len());
            self.reached.clear();
            return Ok(form.is_win(winning as u64, moves as u64).into());
        }
        self.open_lines.clear();
        for &(line, guard) in &self.layers[layer].lines {
            if self.guards.holds(guard, &self.heaps)? {
                self.open_lines.push(line);
            }
        }
        Ok(match self.goal {
            Goal::Grundy => self.mex(),
            Goal::Outcome => {
                let reaches = |value: u32| self.seen.contains(value) || self.on_lines(0) >> value & 1 != 0;
                form.is_win(reaches(0).into(), (reaches(0) || reaches(1)).into()).into()
            }
        })
    }

    #[inline(always)]
    fn on_lines(&self, word: usize) -> u64 {
        self.open_lines.iter().fold(0, |seen, &line| seen | self.lines[line].word(word))
    }

    #[inline(always)]
    fn mex(&self) -> u32 {
        let Some(mut word) = self.open_lines.iter().map(|&line| self.lines[line].full_words()).max() else {
            return self.seen.least_missing();
        };
        loop {
            let mut missing = if word < self.width { !self.on_lines(word) } else { !0 };
            while missing != 0 {
                let value = word as u32 * 64 + missing.trailing_zeros();
                if !self.seen.contains(value) {
                    return value;
                }
                missing &= missing - 1;
            }
            word += 1;
        }
    }

    fn see_others(&mut self, layer: usize, cell: usize) -> Result<()> {
        let Self { game, region, values, heaps, result, .. } = self;
        let Some(mover) = &mut self.others[layer] else { return Ok(()) };
        mover.each_move(heaps, |step| {
            let (target, mut sum) = (game.layers[layer].others[step.family].1, 0);
            step.each_part(heaps, result, |part| {
                let earlier = region
                    .cell(part, 0)
                    .filter(|&other| (other, target) < (cell, layer))
                    .ok_or_else(leaves_the_order)?;
                let reached = earlier + target * region.row_length();
                sum ^= values.get(reached);
                if game.bare.veto.is_some() { self.account.push(&mut self.reached, reached) } else { Ok(()) }
            })?;
            self.seen.insert(sum);
            Ok(true)
        })
    }
}

#[cold]
fn leaves_the_order() -> Error {
    Error::out_of_reach("a move leads outside the table, or to a position that is not filled yet")
}

#[inline(always)]
fn see_steps<T: Cell>(ways: &[Way], cells: &[T], cell: usize, place: usize, seen: &mut Mex) {
    for way in ways.iter().take_while(|way| way.first_place() <= place).filter(|way| way.leaves(place)) {
        seen.insert(cells[way.from(cell)].value());
    }
}

#[inline(always)]
fn see_breaks<T: Cell>(shape: &Break, cells: &[T], size: usize, seen: &mut Mex) {
    let Some((left, small_sizes)) = shape.parts(size) else { return };
    let (least, most) = small_sizes.into_inner();
    // An empty part is dropped, so its value does not count.
    if least == 0 {
        seen.insert(cells[left].value());
    }
    let least = least.max(1);
    if least <= most {
        for (small, large) in cells[least..=most].iter().zip(cells[left - most..=left - least].iter().rev()) {
            seen.insert(small.value() ^ large.value());
        }
    }
}
