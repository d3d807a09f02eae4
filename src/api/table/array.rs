//! A table as an array: the one layout of npy files and of NumPy arrays in memory.

use std::io::{self, Write};

use super::block::RowBlock;
use super::{Contents, Table};
use crate::api::spool::{BYTES_A_WRITE, WriteFault};
use crate::budget::Cost;
use crate::convention::Fate;
use crate::error::{Error, Result};
use crate::methods::offer::Grade;
use crate::text;

impl Table {
    /// The element for a draw, in an array of outcomes or of lengths.
    pub const DRAW: i64 = -1;
    /// The element for an opening that is not decided.
    pub const UNDECIDED: i64 = -2;

    /// The shape of the table as an array: one length for each of the [`axes`](Self::axes), or for
    /// [`Contents::Losing`] the number of rows and of axes. A count, and any other sorted table, has none.
    pub fn shape(&self) -> Result<Vec<u64>> {
        match self.contents {
            Contents::Losing => {
                let rows = self.count_losses()?.to_i64().map_or(u64::MAX, i64::unsigned_abs);
                Ok(vec![rows, self.axes.len() as u64])
            }
            contents if contents.has_every_row() && !self.positions.sorted => {
                let heaps = std::iter::repeat_n((&self.positions.min, &self.positions.max), self.heaps());
                let varied = self.slices[0].varied.iter().zip(&self.slices[self.slices.len() - 1].varied);
                Ok(heaps.chain(varied).map(|(first, &last)| first.abs_diff(last) + 1).collect())
            }
            _ => Err(Error::bad_input(text!("tabulate-no-array"))),
        }
    }

    /// Visits the elements of that array in row-major order. Each is the first that the table has of a Grundy
    /// value, a length, a score, and 1 for a loss or 0 for a win. In its place may stand [`DRAW`](Self::DRAW),
    /// [`UNDECIDED`](Self::UNDECIDED) or the [mark](Self::left_out_element) of an opening that is left out.
    ///
    /// For [`Contents::Losing`], they are the numbers of each losing position.
    pub fn each_element<E: From<Error>>(&self, mut visit: impl FnMut(i64) -> Result<(), E>) -> Result<(), E> {
        if !self.contents.has_every_row() {
            return self.each_row(|row| row.position.iter().try_for_each(|&number| visit(number)));
        }
        let (mut block, mut elements) = (RowBlock::before(self), Vec::new());
        while block.advance()? {
            self.read_elements(&block, &mut elements);
            elements.iter().try_for_each(|&element| visit(element))?;
        }
        Ok(())
    }

    fn read_elements(&self, block: &RowBlock, elements: &mut Vec<i64>) {
        let (length, slices) = (block.run.length, self.slices.len());
        let element = |place: usize| match block.grade(place) {
            _ if !block.includes(place) => self.left_out_element(),
            _ if self.traits.holds_grundy => block.cells[place].into(),
            Some(Grade { length: Some(length), .. }) => length.into(),
            Some(Grade { score: Some(score), .. }) if self.contents == Contents::Outcomes => score,
            Some(Grade { fate: Fate::Draw, .. }) => Self::DRAW,
            Some(Grade { fate, .. }) => fate.is_loss().into(),
            None => Self::UNDECIDED,
        };
        elements.resize(length * slices, 0);
        for (offset, elements) in elements.chunks_exact_mut(slices).enumerate() {
            for (number, slot) in elements.iter_mut().enumerate() {
                *slot = element(number * length + offset);
            }
        }
    }

    /// NumPy's name for the type of the elements that [`write_elements`](Self::write_elements) gives.
    #[doc(hidden)]
    pub fn element_type(&self) -> &'static str {
        match self.element_bytes() {
            1 if self.is_boolean() => "|b1",
            1 => "|i1",
            _ => "<i8",
        }
    }

    #[doc(hidden)]
    pub fn element_bytes(&self) -> usize {
        if self.contents == Contents::Outcomes && !self.has_scores() { 1 } else { size_of::<i64>() }
    }

    /// Writes the [elements](Self::each_element) as they lie in an array.
    #[doc(hidden)]
    pub fn write_elements<E: From<Error> + From<io::Error>>(&self, out: &mut dyn Write) -> Result<(), E> {
        self.write_bytes_of_elements(out).map_err(WriteFault::passed_on)
    }

    fn write_bytes_of_elements(&self, out: &mut dyn Write) -> Result<(), WriteFault> {
        let mut bytes = Vec::new();
        let mut write_if_full = |bytes: &mut Vec<u8>| -> Result<(), WriteFault> {
            if bytes.len() >= BYTES_A_WRITE {
                out.write_all(bytes)?;
                bytes.clear();
            }
            Ok(())
        };
        if self.contents.has_every_row() {
            let (mut block, mut elements) = (RowBlock::before(self), Vec::new());
            while block.advance()? {
                self.append_block(&block, &mut elements, &mut bytes);
                write_if_full(&mut bytes)?;
            }
        } else {
            self.each_element(|number| {
                bytes.extend_from_slice(&number.to_le_bytes());
                write_if_full(&mut bytes)
            })?;
        }
        Ok(out.write_all(&bytes)?)
    }

    fn append_block(&self, block: &RowBlock, elements: &mut Vec<i64>, bytes: &mut Vec<u8>) {
        let is_narrow = self.element_bytes() == 1;
        if block.is_plain() && is_narrow {
            return bytes.extend(block.cells.iter().map(|&cell| u8::from(cell == 0)));
        }
        if block.is_plain() && self.traits.holds_grundy {
            return bytes.extend(block.cells.iter().flat_map(|&cell| u64::from(cell).to_le_bytes()));
        }
        self.read_elements(block, elements);
        if is_narrow {
            bytes.extend(elements.iter().map(|&element| element as u8));
        } else {
            bytes.extend(elements.iter().flat_map(|element| element.to_le_bytes()));
        }
    }

    /// The element for an opening that the rule leaves out: -3, or `i64::MIN` in an array of scores.
    pub fn left_out_element(&self) -> i64 {
        if self.has_scores() && self.contents == Contents::Outcomes { i64::MIN } else { -3 }
    }

    /// True for an array of outcomes whose rule allows no element but 0 and 1.
    pub fn is_boolean(&self) -> bool {
        self.contents == Contents::Outcomes && self.traits.is_two_valued && !self.is_selective()
    }

    /// The [`shape`](Self::shape), if an array of `T` fits in the budget beside the table.
    pub fn shape_in_memory<T>(&self) -> Result<Vec<u64>> {
        let shape = self.shape()?;
        let length: f64 = shape.iter().map(|&side| side as f64).product();
        self.budget
            .admit(text!("work-the-array"), Cost { seconds: 0.0, bytes: length * size_of::<T>() as f64 })?;
        Ok(shape)
    }
}
