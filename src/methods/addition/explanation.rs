//! Why a sum is won or lost, part by part.

use dashu_base::UnsignedAbs;
use dashu_int::IBig;

use crate::convention::{Fate, ValueKind};
use crate::rules::{Form, Position};
use crate::wording::joined;
use crate::{Text, text};

/// A longer value is cut short in an explanation.
pub const SHOWN_LETTERS: usize = 200;

pub fn opening(kind: ValueKind) -> Text {
    match kind {
        ValueKind::Grundy => text!("explain-sum"),
        ValueKind::Smith => text!("explain-values-smith"),
        ValueKind::Canonical => text!("explain-values-canonical"),
        ValueKind::Quotient => text!("explain-values-quotient"),
    }
}

/// `numbers` are those of the part's heaps in the whole position.
pub fn of_part(kind: &Form, numbers: Vec<usize>, cells: &[IBig], value: &str) -> Text {
    let (memory, heaps) = cells.split_at(kind.memory.len());
    let heaps = heaps.iter().map(UnsignedAbs::unsigned_abs).collect();
    // A part has one value, whoever is to move.
    let mut kind = kind.clone();
    kind.aims.players = None;
    let part = Position { memory: memory.into(), heaps, part_memory: Vec::new() }.describe(&kind);
    let value = shortened(value);
    match numbers[..] {
        [] => text!("explain-value-without-heaps", part, value),
        [heap] => text!("explain-value-of-one-heap", heap, part, value),
        _ => {
            text!("explain-value-of-heaps", heaps = joined(numbers, text!("explain-join-heaps")), part, value)
        }
    }
}

pub fn conclusion(total: &str, fate: Fate) -> Text {
    let value = shortened(total);
    match fate {
        Fate::Win => text!("explain-total-win", value),
        Fate::Loss => text!("explain-total-loss", value),
        Fate::Draw => text!("explain-total-draw", value),
    }
}

fn shortened(value: &str) -> String {
    match value.char_indices().nth(SHOWN_LETTERS) {
        Some((end, _)) => format!("{}…", &value[..end]),
        None => value.into(),
    }
}
