//! Endings that the rule states: `win if`, `lose if` and their kin.
//!
//! Where one holds, play is over, and the first that holds gives the outcome. So the induction takes that outcome
//! there, and elsewhere what the moves imply. It is sound because such a position has no move, which is checked,
//! and because no ending is a draw, so that what is no loss is a win.

use super::model::Model;
use crate::automata::{Algebra, Dfa};
use crate::objection::{Checked, Objection, require};
use crate::rules::operator::Binary;
use crate::rules::{Expr, Fate, Form, MoveFamily};

/// True if induction can give the outcomes: the moves are plain, and each ending is a win or a loss.
pub fn has_inductive_outcomes(form: &Form) -> bool {
    let has_drawn_ending = form.aims.endings.iter().any(|ending| ending.fate == Fate::Draw);
    !form.has_scores() && !has_drawn_ending && form.families.iter().all(MoveFamily::is_plain)
}

impl Model {
    /// The losses that the moves imply, corrected wherever an ending holds.
    pub(super) fn with_endings(&self, algebra: &mut Algebra, implied: Dfa) -> Checked<Dfa> {
        let form = self.form();
        if form.ends_plainly() {
            return Ok(implied);
        }
        let (mut is_over, mut is_lost) = (Expr::Const(0), Expr::Const(0));
        for ending in form.aims.endings.iter().rev() {
            let loses = |mover| Expr::Const(ending.fate_of(mover).is_loss().into());
            let own = match form.mover_slot() {
                Some(slot) => Expr::choice(Expr::Memory(slot), loses(Some(1)), loses(Some(0))),
                None => loses(None),
            };
            is_lost = Expr::choice(ending.test.value.clone(), own, is_lost);
            is_over = ending.test.value.clone().with(Binary::Or, is_over);
        }
        let mut translator = self.translator(algebra)?;
        let (over, lost) = (translator.truth(&is_over)?, translator.truth(&is_lost)?);
        require(algebra.and(&over, self.moves())?.is_empty(), Objection::NotClassic)?;
        let in_play = algebra.without(&implied, &over)?;
        Ok(algebra.or(&in_play, &lost)?)
    }
}
