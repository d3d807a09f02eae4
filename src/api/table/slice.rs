//! What a table holds for one combination of varied values.

use std::sync::Arc;

use super::values::{RowValues, ValueSheet};
use crate::convention::is_loopy;
use crate::plan::Sheet;
use crate::rules::Rule;

pub struct TableSlice {
    pub varied: Vec<i64>,
    pub sheet: Sheet,
    /// The index of the named player who moves first.
    pub mover: Option<usize>,
    /// The same openings with the other player to move, where classes are wanted.
    pub other_first: Option<Sheet>,
    pub may_be_undecided: bool,
    /// Where the rows have values that the sheet's cells cannot say.
    pub values: Option<Arc<ValueSheet>>,
}

impl TableSlice {
    pub fn new(varied: &[i64], rule: &Rule, sheet: Sheet) -> Self {
        let form = &rule.form;
        Self {
            varied: varied.into(),
            sheet,
            mover: form.mover_slot().map(|slot| usize::from(form.memory[slot].start.constant() == Some(1))),
            other_first: None,
            may_be_undecided: is_loopy(form),
            values: None,
        }
    }

    /// Those of the opening with this index. A Grundy value is written into `room`.
    pub fn values_at<'a>(
        &'a self,
        index: usize,
        grundy: Option<u64>,
        room: &'a mut RowValues,
    ) -> Option<&'a RowValues> {
        let Some(grundy) = grundy else { return Some(&self.values.as_ref()?.entry(index)?.1) };
        room.value.get_or_insert_default().replace_range(.., itoa::Buffer::new().format(grundy));
        Some(room)
    }
}
