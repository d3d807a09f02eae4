//! What each track holds. An expression reads a track as `Expr::Memory`.

use crate::automata::{Affine, Algebra, Dfa, Track};
use crate::induction::{Translator, exactly};
use crate::objection::Checked;
use crate::rules::Expr;
use crate::rules::operator::Unary;

/// The heaps that one move names, with the held one. Their sizes are on the tracks from 0.
pub const MOST_NAMED: usize = 4;
pub const MOST_SUMMARIES: usize = 7;

/// The heap that a summary's own expressions speak of.
pub const ITEM: NamedHeap = NamedHeap::before(MOST_NAMED);
/// The heap that the memory names, between moves.
pub const HELD: NamedHeap = NamedHeap::before(0);
const FIRST_INDEX: Track = 8;
const FIRST_AFTER: Track = 16;
/// The number of heaps, which no move changes.
pub const LENGTH: Track = 20;
pub const GRUNDY: Track = 21;
/// A power of two.
pub const BIT: Track = 22;
/// A summary's next value, and the part of it that the others do not fix.
pub const NEXT: Track = 23;
pub const UNKNOWN: Track = 24;
pub const FIRST_SUMMARY: Track = 25;
pub const TRACKS: Track = FIRST_SUMMARY + MOST_SUMMARIES as Track;

/// The tracks of one heap's size, and of its index from 0.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct NamedHeap {
    pub size: Track,
    pub index: Track,
}

impl NamedHeap {
    pub const fn before(slot: usize) -> Self {
        Self { size: slot as Track, index: FIRST_INDEX + slot as Track }
    }

    pub const fn after(slot: usize) -> Self {
        Self { size: FIRST_AFTER + slot as Track, ..Self::before(slot) }
    }

    pub fn number(self) -> Expr {
        read(self.index).plus(1)
    }

    pub fn has(self, track: Track) -> bool {
        track == self.size || track == self.index
    }

    /// A renaming of this heap's tracks to the other's.
    pub fn onto(self, other: Self) -> impl Fn(Track) -> Track {
        move |track| match track {
            _ if track == self.size => other.size,
            _ if track == self.index => other.index,
            _ => track,
        }
    }
}

pub fn read(track: Track) -> Expr {
    Expr::Memory(track as usize)
}

pub fn is_summary(track: Track) -> bool {
    (FIRST_SUMMARY..TRACKS).contains(&track)
}

pub fn reads(expression: &Expr, test: impl Fn(Track) -> bool) -> bool {
    expression.any(&mut |node| matches!(*node, Expr::Memory(track) if test(track as Track)))
}

pub fn with_tracks(expression: &Expr, value: impl Fn(Track) -> Option<Expr>) -> Expr {
    expression.rewrite(&mut |node| if let Expr::Memory(track) = *node { value(track as Track) } else { None })
}

pub fn are_zero(tracks: impl Iterator<Item = Track>) -> Expr {
    Expr::all(tracks.map(|track| Expr::unary(Unary::Not, read(track))).collect())
}

/// There is no heap 0, so the translator refuses this wherever it can be reached.
pub fn failure() -> Expr {
    Expr::heap(Expr::Const(0))
}

/// What it gives is right within `context`, and nothing fails there.
pub fn translator<'a>(algebra: &'a mut Algebra, context: &Dfa) -> Translator<'a> {
    let mut translator = Translator::new(algebra, MOST_NAMED);
    translator.memory.extend((0..TRACKS).map(|track| exactly(Affine::track(track))));
    translator.assumed.push(context.clone());
    translator
}

/// Where a test holds that can never fail.
pub fn truth(algebra: &mut Algebra, test: &Expr) -> Checked<Dfa> {
    translator(algebra, &Dfa::constant(true)).truth(test)
}
