//! How the states of a box are numbered, and cut into stretches.

use std::ops::Range;
use std::sync::Arc;

use super::MOST_CELLS;
use super::circuit::{Numbers, StretchEvaluator};
use super::flat::FlatGame;
use crate::rules::Expr;
use crate::rules::operator::Binary;
use crate::structure::interval::Interval;
use crate::structure::linear::Linear;

/// The most cells that may lie between two lanes.
const MOST_LAYERS: usize = 64;
/// A row this long makes up for what each stretch costs.
const LONG_ROW: usize = 16;
/// The most lanes in a row that joins several axes.
const MOST_JOINED: usize = 1 << 16;

#[derive(Clone, Copy)]
pub struct SlotAxis {
    pub slot: usize,
    pub first: i64,
    /// 1 or -1.
    pub step: i64,
    pub extent: usize,
    /// The cells between neighbouring values.
    pub spacing: usize,
}

/// Cells are numbered in lexicographic order of the axes. A row runs along one of them, and each choice of the
/// axes after that is a *layer*.
#[derive(Clone)]
pub struct Lattice {
    axes: Vec<SlotAxis>,
    cells: usize,
    row_axis: usize,
    shape: RowShape,
}

#[derive(Clone)]
enum RowShape {
    Straight,
    /// A row runs through all the axes from its own on. These are their values in each of its lanes.
    Joined(Vec<Arc<[i64]>>),
    /// A row runs forwards along the last axis and backwards along the one before. Every row has cells for the whole of
    /// the last axis, and those that lie outside the box are holes.
    Diagonal,
}

/// Some lanes of one row, in all their layers. Its cells are consecutive.
#[derive(Clone, Copy)]
pub struct RowStretch {
    pub first_cell: usize,
    pub lanes: usize,
}

fn extent(range: Interval) -> usize {
    (range.high - range.low + 1) as usize
}

/// Short axes go first, which leaves a long one for the rows.
fn slots_by_extent(ranges: &[Interval]) -> Vec<usize> {
    let mut slots = Vec::from_iter(0..ranges.len());
    slots.sort_by_key(|&slot| extent(ranges[slot]));
    slots
}

impl Lattice {
    /// An order in which each of the changes leads to an earlier cell, if there is one.
    pub fn ordered(ranges: &[Interval], changes: &[Vec<i128>]) -> Option<Self> {
        let (mut slots, mut order) = (slots_by_extent(ranges), Vec::new());
        let mut undecided = Vec::from_iter(changes);
        while !slots.is_empty() {
            let ways = (0..slots.len()).flat_map(|index| [(index, 1), (index, -1)]);
            let goes_back = |&(index, step): &(usize, i64)| {
                undecided.iter().all(|change| change[slots[index]].signum() != i128::from(step))
            };
            // If one axis takes every move back, and leaves long rows, then no cell waits for another in its row.
            let settles_all = |&(index, _): &(usize, i64)| {
                let leaves_long_row = (0..slots.len())
                    .any(|other| other != index && extent(ranges[slots[other]]) > MOST_LAYERS);
                leaves_long_row && undecided.iter().all(|change| change[slots[index]] != 0)
            };
            let mut ways = ways.filter(goes_back);
            let (index, step) = ways.clone().find(settles_all).or_else(|| ways.next())?;
            let slot = slots.remove(index);
            undecided.retain(|change| change[slot] == 0);
            order.push((slot, step));
        }
        undecided.is_empty().then(|| Self::in_order(ranges, &order))
    }

    /// With one layer. A row that is shorter than `long_row` is joined with its neighbours.
    pub fn unordered(ranges: &[Interval], long_row: usize) -> Self {
        let order = Vec::from_iter(slots_by_extent(ranges).into_iter().map(|slot| (slot, 1)));
        let mut lattice = Self { row_axis: order.len() - 1, ..Self::in_order(ranges, &order) };
        let length = |axis: &SlotAxis| axis.extent * axis.spacing;
        while let [.., outer, own] = &lattice.axes[..=lattice.row_axis]
            && length(own) < long_row
            && length(outer) <= MOST_JOINED
        {
            lattice.row_axis -= 1;
        }
        if let joined @ [outermost, _, ..] = &lattice.axes[lattice.row_axis..] {
            let value =
                |axis: &SlotAxis, lane: usize| axis.first + (lane / axis.spacing % axis.extent) as i64;
            let column = |axis| (0..length(outermost)).map(|lane| value(axis, lane)).collect();
            lattice.shape = RowShape::Joined(joined.iter().map(column).collect());
        }
        lattice
    }

    /// Where moves run along the rows, each cell must wait for the one before. None may run along a diagonal, which is
    /// then all vector loops. `None` if that is not so, if an axis is shorter than `least`, or if the options or the
    /// members of lists that a diagonal needs would not be neighbours.
    pub(super) fn by_diagonals(&self, game: &FlatGame, changes: &[Vec<i128>], least: usize) -> Option<Self> {
        let [ref earlier @ .., mut outer, mut inner] = self.axes[..] else { return None };
        let along = |axis: SlotAxis, change: &[i128]| change[axis.slot] * i128::from(axis.step);
        let in_plane = || changes.iter().filter(|change| earlier.iter().all(|axis| change[axis.slot] == 0));
        let is_of_use = in_plane().any(|change| along(outer, change) == 0)
            && in_plane().all(|change| along(outer, change) + along(inner, change) < 0);
        // Lists are best read forwards.
        if inner.extent > 2 * outer.extent || inner.step < outer.step && outer.extent <= 2 * inner.extent {
            (outer, inner) = (inner, outer);
        }
        let [outer_atom, inner_atom] = [outer, inner].map(|axis| Expr::Memory(axis.slot));
        let pace = |expression: &Expr| {
            let form = Linear::of(expression);
            let reads_axis = |atom: &Expr| atom.any(&mut |node| *node == outer_atom || *node == inner_atom);
            form.terms.keys().all(|atom| matches!(atom, Expr::Memory(_)) || !reads_axis(atom)).then(|| {
                form.coefficient(&inner_atom) * i128::from(inner.step)
                    - form.coefficient(&outer_atom) * i128::from(outer.step)
            })
        };
        let is_scattered =
            &mut |node: &Expr| matches!(node, Expr::Element(pair) if !matches!(pace(&pair.1), Some(-1..=1)));
        let suits = game.moves.iter().all(|played| {
            played
                .results
                .iter()
                .all(|(slot, result)| pace(&result.clone().minus(Expr::Memory(*slot))) == Some(0))
                && !played.tests.iter().any(|test| test.any(is_scattered))
        });
        let planes = earlier.iter().map(|axis| axis.extent as f64).product::<f64>();
        let fits = planes * (outer.extent + inner.extent) as f64 * inner.extent as f64 <= MOST_CELLS;
        (is_of_use && suits && fits && outer.extent.min(inner.extent) >= least).then_some(())?;
        let mut axes = vec![
            SlotAxis { spacing: inner.extent, ..outer },
            SlotAxis { spacing: inner.extent + 1, ..inner },
        ];
        let mut cells = (outer.extent + inner.extent - 1) * inner.extent;
        for &axis in earlier.iter().rev() {
            axes.insert(0, SlotAxis { spacing: cells, ..axis });
            cells *= axis.extent;
        }
        Some(Self { row_axis: axes.len() - 1, axes, cells, shape: RowShape::Diagonal })
    }

    fn in_order(ranges: &[Interval], order: &[(usize, i64)]) -> Self {
        let (mut axes, mut spacing) = (Vec::new(), 1);
        for &(slot, step) in order.iter().rev() {
            let (range, extent) = (ranges[slot], extent(ranges[slot]));
            let first = if step > 0 { range.low } else { range.high } as i64;
            axes.insert(0, SlotAxis { slot, first, step, extent, spacing });
            spacing *= extent;
        }
        let inner = (0..axes.len()).filter(|&axis| axes[axis].spacing <= MOST_LAYERS);
        let row_axis = inner.max_by_key(|&axis| axes[axis].extent.min(LONG_ROW)).unwrap_or(0);
        Self { axes, cells: spacing, row_axis, shape: RowShape::Straight }
    }

    /// From the outermost.
    pub fn axes(&self) -> &[SlotAxis] {
        &self.axes
    }

    pub fn cells(&self) -> usize {
        self.cells
    }

    pub fn layers(&self) -> usize {
        if let RowShape::Straight = self.shape { self.axes[self.row_axis].spacing } else { 1 }
    }

    pub fn row_length(&self) -> usize {
        self.joined_length().max(self.axes[self.row_axis].extent)
    }

    /// The lanes of a row that joins several axes, and otherwise 0.
    pub fn joined_length(&self) -> usize {
        if let RowShape::Joined(columns) = &self.shape { columns[0].len() } else { 0 }
    }

    /// The lanes of a row that are not holes.
    fn lanes_of(&self, row: usize) -> Range<usize> {
        let (RowShape::Diagonal, [.., outer, inner]) = (&self.shape, &self.axes[..]) else {
            return 0..self.row_length();
        };
        let diagonal = row % (outer.extent + inner.extent - 1);
        (diagonal + 1).saturating_sub(outer.extent)..inner.extent.min(diagonal + 1)
    }

    /// True if play goes towards greater values of some slot.
    pub fn counts_up(&self) -> bool {
        self.axes.iter().any(|axis| axis.step < 0)
    }

    #[inline]
    pub fn cell(&self, state: &[i64]) -> Option<usize> {
        self.axes.iter().try_fold(0, |cell, axis| {
            let place =
                usize::try_from(state[axis.slot].checked_sub(axis.first)?.checked_mul(axis.step)?).ok()?;
            (place < axis.extent).then(|| cell + place * axis.spacing)
        })
    }

    /// How many cells further on a state lies that has one more in this slot.
    pub fn stride(&self, slot: usize) -> i64 {
        self.axes.iter().find(|axis| axis.slot == slot).map_or(0, |axis| axis.step * axis.spacing as i64)
    }

    /// The number of a state's cell, but for a constant.
    pub fn place(&self) -> Expr {
        let term = |axis: &SlotAxis| {
            Expr::Const(self.stride(axis.slot)).with(Binary::Multiply, Expr::Memory(axis.slot))
        };
        Expr::total(self.axes.iter().map(term).collect())
    }

    /// Those that hold the cells before `end`.
    pub fn stretches(&self, most_lanes: usize, end: usize) -> impl Iterator<Item = RowStretch> {
        let (length, layers) = (self.row_length(), self.layers());
        let lanes = length.div_ceil(length.div_ceil(most_lanes));
        let in_row = move |row: usize| {
            let Range { start, end } = self.lanes_of(row);
            let stretch = move |lane| RowStretch {
                first_cell: (row * length + lane) * layers,
                lanes: lanes.min(end - lane),
            };
            (start..end).step_by(lanes).map(stretch)
        };
        (0..).flat_map(in_row).take_while(move |stretch| stretch.first_cell < end)
    }

    /// Makes the evaluator's lanes those of a stretch, in one layer.
    pub(super) fn enter(&self, stretch: RowStretch, layer: usize, evaluator: &mut StretchEvaluator) {
        evaluator.set_lanes(stretch.lanes);
        let mut rest = stretch.first_cell + layer;
        for (index, axis) in self.axes.iter().enumerate() {
            let (place, pace) = match &self.shape {
                RowShape::Joined(columns) if index >= self.row_axis => {
                    evaluator
                        .set_column(axis.slot, Numbers::Each(columns[index - self.row_axis].clone(), rest));
                    continue;
                }
                RowShape::Diagonal if index == self.row_axis => (rest, 1),
                RowShape::Diagonal if index + 1 == self.row_axis => {
                    (rest / axis.spacing - rest % axis.spacing, -1)
                }
                _ => (rest / axis.spacing, (index == self.row_axis).into()),
            };
            evaluator.set_input(axis.slot, axis.first + axis.step * place as i64, axis.step * pace);
            rest %= axis.spacing;
        }
    }
}

impl RowStretch {
    pub fn cells(self, layers: usize) -> Range<usize> {
        self.first_cell..self.first_cell + self.lanes * layers
    }
}
