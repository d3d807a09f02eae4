//! Merits as plain integers, so that a loop over them can use vector instructions. A better one is greater, and
//! moving to a worse one is worth more.

use std::ops::BitXor;

use crate::convention::{Fate, Lead, Remoteness, Value};

pub trait MeritScale: Send + Sync + 'static {
    type Cell: Copy + Default + Ord + BitXor<Output = Self::Cell> + Send + Sync;
    const HAS_GAINS: bool = false;
    /// Below what any move is worth.
    const NO_MOVE: Self::Cell;

    fn at_end(lead: i64) -> Self::Cell;

    /// What a move is worth that earns `gain` and leaves `option`.
    fn before(option: Self::Cell, gain: i64) -> Self::Cell;

    /// False for a cell so far out that those which follow from it may not fit.
    fn is_safe(cell: Self::Cell) -> bool;

    /// True if every cell is safe in a game with no more moves, and no larger gain or payoff.
    fn always_fits(moves: usize, gain: i128) -> bool;

    fn value(cell: Self::Cell) -> Value;
}

pub struct Fates;

/// As a [`Remoteness`], in this type.
pub struct LengthsIn<Cell>(Cell);

pub struct ScoresIn<Cell>(Cell);

impl MeritScale for Fates {
    type Cell = i8;
    const NO_MOVE: i8 = i8::MIN;

    #[inline(always)]
    fn at_end(lead: i64) -> i8 {
        lead as i8
    }

    #[inline(always)]
    fn before(option: i8, _: i64) -> i8 {
        -option
    }

    #[inline(always)]
    fn is_safe(_: i8) -> bool {
        true
    }

    fn always_fits(_: usize, _: i128) -> bool {
        true
    }

    #[inline(always)]
    fn value(cell: i8) -> Value {
        Fate::of_lead(cell.into()).into()
    }
}

macro_rules! lengths_in {
    ($($cell:ty),*) => {$(
        impl MeritScale for LengthsIn<$cell> {
            type Cell = $cell;
            const NO_MOVE: $cell = <$cell>::MIN;

            #[inline(always)]
            fn at_end(lead: i64) -> $cell {
                lead as $cell * <$cell>::MAX
            }

            #[inline(always)]
            fn before(option: $cell, _: i64) -> $cell {
                option.clamp(-1, 1) - option
            }

            /// One move more would look like a draw.
            #[inline(always)]
            fn is_safe(cell: $cell) -> bool {
                (cell != 1) & (cell != -1)
            }

            fn always_fits(moves: usize, _: i128) -> bool {
                moves < <$cell>::MAX as usize - 1
            }

            #[inline(always)]
            fn value(cell: $cell) -> Value {
                Remoteness::new(Fate::of_lead(cell.into()), (<$cell>::MAX - cell.abs()) as u32).into()
            }
        }
    )*};
}
lengths_in!(i16, i32);

macro_rules! scores_in {
    ($($cell:ty),*) => {$(
        impl ScoresIn<$cell> {
            /// Gains and payoffs must be nearer to 0 than this.
            pub const LIMIT: $cell = <$cell>::MAX / 2;
        }

        impl MeritScale for ScoresIn<$cell> {
            type Cell = $cell;
            const HAS_GAINS: bool = true;
            const NO_MOVE: $cell = <$cell>::MIN;

            #[inline(always)]
            fn at_end(lead: i64) -> $cell {
                lead as $cell
            }

            /// It wraps only after a cell that is not safe.
            #[inline(always)]
            fn before(option: $cell, gain: i64) -> $cell {
                (gain as $cell).wrapping_sub(option)
            }

            #[inline(always)]
            fn is_safe(cell: $cell) -> bool {
                (cell > -Self::LIMIT) & (cell < Self::LIMIT)
            }

            fn always_fits(moves: usize, gain: i128) -> bool {
                gain.saturating_mul(moves as i128 + 1) < Self::LIMIT.into()
            }

            #[inline(always)]
            fn value(cell: $cell) -> Value {
                Lead(cell.into()).into()
            }
        }
    )*};
}
scores_in!(i32, i64);
