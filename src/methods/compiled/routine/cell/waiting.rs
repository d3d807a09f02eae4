//! Options whose cells are not ready. They are put off until the other moves have been looked at: by then another
//! thread may have filled them, or one of the others may have won.

use nimlab_native::{Label, Operation};

use super::{CellWriter, control};
use crate::compile::{Coder, Course, Numeric, Test};
use crate::rules::operator::Binary;
use crate::structure::interval::Interval;

pub const MOST_PUT_OFF: usize = 1 << 10;

impl CellWriter<'_> {
    /// If the list is full, the run ends, and the cell is begun again once these are ready.
    pub(super) fn put_off(&self, coder: &mut Coder, items: &[(Numeric, Numeric)], done: Label) {
        let (end, full) =
            (coder.read(self.put_off_end, Interval::new(0, 2 * MOST_PUT_OFF as i128)), coder.open());
        coder.require(Test::at_most(&end, 2 * (MOST_PUT_OFF - items.len())), full);
        for (place, value) in items.iter().flat_map(|(cell, extra)| [cell, extra]).enumerate() {
            let place = coder.add(&end, 1, place);
            coder.store(self.put_off, place, value);
        }
        coder.increase(self.put_off_end, 2 * items.len());
        coder.jump(done);
        coder.close();
        self.give_up_on(coder, items);
    }

    fn give_up_on(&self, coder: &mut Coder, items: &[(Numeric, Numeric)]) {
        for (index, (cell, _)) in items.iter().enumerate() {
            let is_ready = coder.open();
            if index + 1 < items.len() {
                let code = coder.load(self.table, cell, self.coding.any());
                coder.require(Test::less(self.coding.most, code), is_ready);
            }
            self.wait_for(coder, cell);
            coder.close();
        }
    }

    pub(super) fn wait_for(&self, coder: &mut Coder, cell: &Numeric) {
        coder.set(self.not_ready.1, cell);
        coder.jump(self.not_ready.0);
    }

    pub(super) fn write_catching_up(&self, coder: &mut Coder, judged: Label) {
        let (end, has_parts) = (
            coder.read(self.put_off_end, Interval::new(2, 2 * MOST_PUT_OFF as i128)),
            self.plan.form.splits(),
        );
        let patience = coder.load(self.controls, control::PATIENCE, Coder::ANY);
        let (patience, sum, count) = (
            coder.variable_at(patience),
            coder.variable_at(0i64),
            coder.binary(Binary::Divide, &end, &2i64.into()),
        );
        let round = coder.open_rounds(&Numeric::ONE, &count, Course::Up);
        let [option, extra] = [-2i64, -1].map(|offset| {
            let place = coder.add(offset, 2, &round.value);
            coder.load(self.put_off, place, Coder::ANY)
        });
        let (ready, looks) = (coder.variable(), coder.open_loop());
        let code = coder.load(self.table, &option, self.coding.any());
        coder.set(ready, &code);
        coder.require(Test::less(self.coding.most, &code), looks.exit);
        let gives_up = coder.open();
        coder.require(Test::equal(code, self.coding.unknown()), gives_up);
        coder.require(Test::less(&option, &self.cell), gives_up);
        coder.increase(patience, -1i64);
        let patience = coder.read(patience, Coder::ANY);
        coder.require(Test::less(patience, 0i64), looks.next);
        coder.close();
        self.wait_for(coder, &option);
        coder.close_loop();
        let code = coder.read(ready, self.coding.range());
        if has_parts {
            coder.update(sum, Operation::Xor, &code);
            coder.require(Test::equal(extra, 0i64), round.next);
            let whole = coder.read(sum, Coder::ANY);
            self.tallier.see(coder, &whole, &option, &Numeric::ZERO);
            coder.set(sum, &Numeric::ZERO);
        } else {
            self.tallier.see(
                coder,
                &code,
                &option,
                &if self.plan.form.has_scores() { extra } else { Numeric::ZERO },
            );
        }
        coder.close_loop();
        coder.jump(judged);
    }
}
