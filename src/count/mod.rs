//! Counting openings: which are asked about, and the ways to count them once it is known who wins.
//!
//! Nothing here solves a game. Methods supply the values, and [`crate::plan`] chooses among them.
//!
//! | What is known | Counted by |
//! |---|---|
//! | The Grundy value of each part, or its element of a misère quotient | [`SeparatedCount`]: frequencies of the values, or a knapsack where the total is fixed |
//! | An automaton of the losses | [`count_automaton`], digit by digit |
//! | An automaton of the values of one heap | [`count_sum_of_heaps`], by one of those two |
//! | A test of each binary column | [`ColumnRule`], digit by digit, on many more heaps |
//! | Each outcome | [`HeapChoices::each`] and a [`Weigher`] |

mod automaton;
mod choices;
mod clause;
mod columns;
mod digits;
mod heap_values;
mod job;
mod knapsack;
mod narrowing;
mod periods;
mod separation;

pub use self::automaton::count_automaton;
#[cfg(test)]
pub use self::automaton::count_members;
pub use self::choices::{HeapChoices, SizeBounds};
pub use self::clause::{CountClause, Weigher};
pub use self::columns::ColumnRule;
#[cfg(test)]
pub use self::digits::TrackRange;
pub use self::heap_values::count_sum_of_heaps;
pub use self::job::CountJob;
pub use self::periods::{has_frequencies, periodic_frequencies};
pub use self::separation::SeparatedCount;
