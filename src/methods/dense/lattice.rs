//! How the states of a box are numbered, and cut into stretches.

use std::ops::Range;

use super::circuit::StretchEvaluator;
use crate::rules::Expr;
use crate::rules::operator::Binary;
use crate::structure::interval::Interval;

/// The most cells that may lie between two lanes.
const MOST_LAYERS: usize = 64;
/// A row this long makes up for what each stretch costs.
const LONG_ROW: usize = 16;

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
    row_axis: usize,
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
            let (index, step) = ways.into_iter().find(goes_back)?;
            let slot = slots.remove(index);
            undecided.retain(|change| change[slot] == 0);
            order.push((slot, step));
        }
        undecided.is_empty().then(|| Self::in_order(ranges, &order))
    }

    /// With one layer.
    pub fn unordered(ranges: &[Interval]) -> Self {
        Self::in_order(ranges, &Vec::from_iter(slots_by_extent(ranges).into_iter().map(|slot| (slot, 1))))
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
        Self { axes, row_axis }
    }

    /// From the outermost.
    pub fn axes(&self) -> &[SlotAxis] {
        &self.axes
    }

    pub fn cells(&self) -> usize {
        self.axes[0].extent * self.axes[0].spacing
    }

    pub fn layers(&self) -> usize {
        self.axes[self.row_axis].spacing
    }

    pub fn row_length(&self) -> usize {
        self.axes[self.row_axis].extent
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
            let stretch = move |lane| RowStretch {
                first_cell: (row * length + lane) * layers,
                lanes: lanes.min(length - lane),
            };
            (0..length).step_by(lanes).map(stretch)
        };
        (0..).flat_map(in_row).take_while(move |stretch| stretch.first_cell < end)
    }

    /// Makes the evaluator's lanes those of a stretch, in one layer.
    pub(super) fn enter(&self, stretch: RowStretch, layer: usize, evaluator: &mut StretchEvaluator) {
        evaluator.set_lanes(stretch.lanes);
        let mut rest = stretch.first_cell + layer;
        for (index, axis) in self.axes.iter().enumerate() {
            let value = axis.first + axis.step * (rest / axis.spacing) as i64;
            evaluator.set_input(axis.slot, value, if index == self.row_axis { axis.step } else { 0 });
            rest %= axis.spacing;
        }
    }
}

impl RowStretch {
    pub fn cells(self, layers: usize) -> Range<usize> {
        self.first_cell..self.first_cell + self.lanes * layers
    }
}
