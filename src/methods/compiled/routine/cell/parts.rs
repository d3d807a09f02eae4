//! Moves that split a part, whose value is the XOR of what they leave.

use nimlab_native::{Label, Operation};

use super::CellWriter;
use crate::compile::{Coder, MoveCoder, Numeric, Test, WriteCode};
use crate::rules::edit::{Edit, Fragment};
use crate::rules::operator::Binary;
use crate::structure::interval::Interval;

impl CellWriter<'_> {
    /// The cell of the part that has these sizes. `option` is that of the state after the move's writes.
    fn cell_of_part(
        &mut self,
        moves: &mut MoveCoder,
        option: &Numeric,
        slot: &Numeric,
        sizes: &[Numeric],
    ) -> Numeric {
        sizes.iter().enumerate().fold(option.clone(), |cell, (heap, size)| {
            let slot = moves.coder.add(slot, 1, heap);
            let write = WriteCode { before: moves.slot(&slot), slot, after: size.clone() };
            let offset = self.offset(moves.coder, &write);
            moves.coder.add(cell, 1, offset)
        })
    }

    /// The move leaves a sum of parts.
    pub(super) fn look_at_parts(
        &mut self,
        moves: &mut MoveCoder,
        option: &Numeric,
        (slot, edit): (&Numeric, &Edit),
        done: Label,
    ) {
        let is_single = |fragment: &Fragment| {
            fragment.bindings.is_empty()
                && fragment.condition.constant() == Some(1)
                && fragment.copies.constant() == Some(1)
        };
        if !(self.plan.scouting.is_empty_part_dead
            && (1..=8).contains(&edit.fragments.len())
            && edit.fragments.iter().all(is_single))
        {
            return self.look_at_any_parts(moves, option, (slot, edit));
        }
        let mut parts = Vec::new();
        for fragment in &edit.fragments {
            let sizes: Vec<_> = fragment.sizes.iter().map(|size| moves.value(size)).collect();
            let cell = self.cell_of_part(moves, option, slot, &sizes);
            let cell = if moves.coder.trips() > 1.0 { moves.coder.stepped(cell) } else { cell };
            parts.push((cell, i64::from(parts.len() + 1 < edit.fragments.len()).into()));
        }
        let (coder, any) = (&mut *moves.coder, self.coding.any());
        let codes: Vec<_> = parts.iter().map(|(cell, _)| coder.load(self.table, cell, any)).collect();
        let rare = coder.label();
        let aside = coder.open_cold(rare);
        self.put_off(coder, &parts, done);
        coder.close_cold(aside);
        // Only a cell with no value has its top bit set.
        let [all_bits, sum] = [Binary::BitOr, Binary::Xor].map(|operator| {
            codes.iter().fold(Numeric::ZERO, |so_far, code| coder.binary(operator, &so_far, code))
        });
        coder.require(Test::at_most(all_bits, self.coding.unknown() / 2), rare);
        self.tallier.see(coder, &sum, option, &Numeric::ZERO);
    }

    /// Empty parts are dropped, unless no other is left.
    fn look_at_any_parts(
        &mut self,
        moves: &mut MoveCoder,
        option: &Numeric,
        (slot, edit): (&Numeric, &Edit),
    ) {
        let [sum, has_part] = [(); 2].map(|()| moves.coder.variable_at(0i64));
        let mut add_part = |moves: &mut MoveCoder, sizes: &[Numeric], copies: &Numeric| {
            let cell = self.cell_of_part(moves, option, slot, sizes);
            let coder = &mut *moves.coder;
            let (code, rare) = (coder.load(self.table, &cell, self.coding.any()), coder.label());
            let aside = coder.open_cold(rare);
            self.wait_for(coder, &cell);
            coder.close_cold(aside);
            coder.require(Test::at_most(&code, self.coding.most), rare);
            let parity = coder.binary(Binary::BitAnd, copies, &Numeric::ONE);
            let counted = coder.binary(Binary::Multiply, &code, &parity);
            coder.update(sum, Operation::Xor, &counted);
            coder.set(has_part, &Numeric::ONE);
        };
        moves.each_fragment(edit, &mut |moves, sizes, copies| {
            let is_empty = moves.coder.open();
            let bits =
                sizes.iter().fold(Numeric::ZERO, |bits, size| moves.coder.binary(Binary::BitOr, &bits, size));
            moves.coder.require(Test::less(0i64, bits), is_empty);
            add_part(moves, sizes, copies);
            moves.coder.close();
        });
        let (is_left, has_part) = (moves.coder.open(), moves.coder.read(has_part, Interval::new(0, 1)));
        moves.coder.require(Test::equal(has_part, 0i64), is_left);
        add_part(moves, &vec![Numeric::ZERO; edit.heaps.len()], &Numeric::ONE);
        moves.coder.close();
        let sum = moves.coder.read(sum, Coder::ANY);
        self.tallier.see(moves.coder, &sum, option, &Numeric::ZERO);
    }
}
