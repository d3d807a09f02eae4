//! The evidence of a proof by linear arithmetic, and its check. The numbers are those of the argument in `mod.rs`.

use serde::{Deserialize, Serialize};

use super::game::{LinearGame, LinearMove};
use super::terms::Possibility;
use crate::arithmetic::{LinearSum, Proposition, UnknownValues};
use crate::objection::{Checked, Objection};

/// Each text is a formula of the rule language in the [names](LinearGame::names) of the slots.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Strategy {
    /// True of every opening, and kept by every move.
    pub invariant: String,
    pub measures: Vec<String>,
    pub cases: Vec<StrategyCase>,
}

/// Where a move is due and the test holds, this move serves.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StrategyCase {
    pub when: String,
    /// Its index, once the choices of heaps and other short lists are written out.
    pub family: usize,
    /// The value of each binding that is left.
    pub choose: Vec<String>,
}

impl LinearGame {
    pub(crate) fn check(&mut self, strategy: &Strategy) -> Checked<()> {
        let domain = self.check_invariant(&strategy.invariant)?;
        self.check_claim_is_kept(&domain)?;
        self.check_play_ends(&domain, &strategy.measures)?;
        self.check_cases(&domain, &strategy.cases)
    }

    /// Gives the positions that the proof covers.
    fn check_invariant(&mut self, text: &str) -> Checked<Proposition> {
        let (invariant, slots) = (self.parsed(text)?, self.slots.clone());
        let holds = self.strategy_reader(&slots).truth(&invariant)?;
        self.rule_out([self.is_opening.clone(), !holds.clone()], |_, _| Objection::InvariantBroken)?;
        let domain = self.is_position.clone().and(holds);
        for LinearMove { is_legal, after, .. } in self.moves.clone() {
            let is_broken = !self.strategy_reader(&after).truth(&invariant)?;
            self.rule_out([domain.clone(), is_legal, is_broken], |_, _| Objection::InvariantBroken)?;
        }
        Ok(domain)
    }

    /// That nothing fails, and 3. These need no evidence, so a search starts with them.
    pub fn check_claim_is_kept(&mut self, domain: &Proposition) -> Checked<()> {
        let may_fail = |_: &Self, _: &_| Objection::MayFail;
        let formula_fails = self.formula_fails()?;
        self.rule_out([self.fails_to_start.clone()], may_fail)?;
        self.rule_out([domain.clone(), formula_fails], may_fail)?;
        for any in self.moves.clone() {
            self.rule_out([domain.clone(), any.fails.clone()], may_fail)?;
            let is_against = self.is_against_claim(&any)?;
            self.rule_out([domain.clone(), any.is_legal, is_against], Self::step_fails_at)?;
        }
        Ok(())
    }

    fn check_play_ends(&mut self, domain: &Proposition, measures: &[String]) -> Checked<()> {
        let measures = measures.iter().map(|text| self.parsed(text)).collect::<Checked<Vec<_>>>()?;
        let slots = self.slots.clone();
        for LinearMove { is_legal, after, .. } in self.moves.clone() {
            let mut falls = Proposition::FALSE;
            for measure in measures.iter().rev() {
                let own = self.strategy_reader(&slots).value(measure)?;
                let next = self.strategy_reader(&after).value(measure)?;
                let falls_later = Proposition::at_most(&next, &own).and(falls);
                falls = Proposition::less(&next, &own).and(Proposition::natural(own)).or(falls_later);
            }
            self.rule_out([domain.clone(), is_legal, !falls], |_, _| Objection::MeasuresUndecided)?;
        }
        Ok(())
    }

    fn check_cases(&mut self, domain: &Proposition, cases: &[StrategyCase]) -> Checked<()> {
        let (is_due, slots) = (domain.clone().and(self.is_move_due()?), self.slots.clone());
        let mut is_left = vec![is_due.clone()];
        for (number, StrategyCase { when, family, choose }) in (1..).zip(cases) {
            let applies = self.parsed(when).and_then(|test| self.strategy_reader(&slots).truth(&test))?;
            let choices = choose.iter().map(|text| self.strategy_value(text)).collect::<Checked<_>>()?;
            let serves = self.play(*family, choices).and_then(|chosen| self.serves(&chosen))?;
            self.rule_out([is_due.clone(), applies.clone(), !serves], |_, _| Objection::CaseFails(number))?;
            is_left.push(!applies);
        }
        self.rule_out(is_left, |_, _| Objection::CaseMissing)
    }

    fn strategy_value(&mut self, text: &str) -> Checked<LinearSum> {
        let (expression, slots) = (self.parsed(text)?, self.slots.clone());
        self.strategy_reader(&slots).value(&expression)
    }

    /// Checks that these cannot all hold.
    fn rule_out(
        &mut self,
        together: impl IntoIterator<Item = Proposition>,
        objection: impl FnOnce(&Self, &UnknownValues) -> Objection,
    ) -> Checked<()> {
        match self.store.possibility(&Proposition::all(together))? {
            Possibility::Impossible => Ok(()),
            Possibility::At(values) => Err(objection(self, &values)),
            Possibility::Unsettled => Err(Objection::ArithmeticUnsettled),
        }
    }

    pub fn step_fails_at(&self, values: &UnknownValues) -> Objection {
        let slots = self.names.iter().zip(&self.slots).take(self.slots.len() - 1);
        Objection::StepFailsAt(slots.map(|(name, slot)| (name.clone(), slot.at(values))).collect())
    }
}
