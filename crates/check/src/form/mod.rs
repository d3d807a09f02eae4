//! What the checker reads off a form, by rewriting it into forms that plainly have the same moves.

mod folds;
mod groups;
mod plain;
mod sums;

pub use self::folds::{members, without_generator};
pub(crate) use self::groups::for_member;
pub use self::plain::{plain_families, result_at};
pub use self::sums::{common_ground, one_heap, one_misere_heap};
use crate::rules::Form;
use crate::rules::form::Memory;

/// True if the two forms have the same moves, the same openings and the same way to win.
pub(crate) fn is_same_game(one: &Form, other: &Form) -> bool {
    // Every field is named, so that a new one cannot be overlooked.
    let Form {
        heap_count: _,
        part_width: _,
        families: _,
        heap_names: _,
        source: _,
        summand: _,
        letters: _,
        memory,
        part_memory,
        misere,
        veto,
        aims,
        assumptions,
    } = one;
    let start_alike = |own: &[Memory], theirs: &[Memory]| {
        own.iter().zip(theirs).all(|(own, theirs)| own.start == theirs.start)
    };
    one.has_moves_of(other)
        && (*misere, *veto) == (other.misere, other.veto)
        && (aims, assumptions) == (&other.aims, &other.assumptions)
        && start_alike(memory, &other.memory)
        && start_alike(part_memory, &other.part_memory)
}
