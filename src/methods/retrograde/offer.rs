//! What retrograde analysis offers the planner. It is the search of games in which play may not end.

use dashu_int::IBig;

use super::tabulator::RegionTabulator;
use super::{Patience, Retrograde};
use crate::budget::Budget;
use crate::convention::{Fate, Value, is_loopy};
use crate::error::Result;
use crate::game::{Listing, PartList, RuleGame, small_state};
use crate::methods::answer::Method;
use crate::methods::offer::{Attempt, Bid, Bidder, Entry, Haste, PartSolver, Subject};

pub const ENTRY: Entry = Entry {
    serves: &[Method::Search],
    covers: |subject| is_loopy(&subject.form),
    solver: Some(|subject, budget| {
        Box::new(Analyst { subject: subject.clone(), started: None, budget: budget.clone() })
    }),
    tabulator: Some(|subject, budget| Box::new(RegionTabulator::new(subject, budget))),
    counter: None,
};

struct Analyst {
    subject: Subject,
    started: Option<Retrograde>,
    budget: Budget,
}

impl Analyst {
    fn analysis(&mut self) -> &mut Retrograde {
        let Self { subject, started, budget } = self;
        started.get_or_insert_with(|| Retrograde::new(subject.form.clone(), subject.goal, budget))
    }

    fn decided(&mut self, state: &[i64]) -> Result<Value> {
        let patience = Patience::of_question(self.subject.forced, &self.budget);
        let analysis = self.analysis();
        let value = analysis.value(state, patience)?;
        value.ok_or_else(|| analysis.undecided(state))
    }
}

impl Bidder<PartList> for Analyst {
    fn bid(&mut self, parts: &PartList) -> Attempt<Bid> {
        parts.each_state(|_| Ok(())).map(|()| Bid::LongShot)
    }

    fn forget(&mut self) {
        self.started = None;
    }
}

impl PartSolver for Analyst {
    fn knows(&mut self, _: &PartList) -> bool {
        false
    }

    fn work(&mut self, parts: &PartList, _: Haste) -> Attempt<()> {
        parts.each_state(|state| Ok(self.decided(state).map(drop)?))
    }

    fn value(&mut self, part: &[IBig]) -> Attempt<Value> {
        Ok(self.decided(small_state(part, &mut Vec::new())?)?)
    }

    fn value_if_decided(&mut self, part: &[IBig]) -> Attempt<Option<Value>> {
        Ok(self.analysis().value(small_state(part, &mut Vec::new())?, Patience::LITTLE)?)
    }

    fn list_moves(&mut self, part: &[IBig], target: &Value, listing: &mut Listing) -> Attempt<()> {
        let (mut game, mut has_gaps) = (RuleGame::new(self.subject.form.clone(), &self.budget), false);
        let analysis = self.analysis();
        game.list_moves_to(
            small_state(part, &mut Vec::new())?,
            target,
            listing,
            |option| -> Result<Value> {
                let value = analysis.value(option, Patience::LITTLE)?;
                has_gaps |= value.is_none();
                // Any value but the target would do.
                Ok(value.unwrap_or(Fate::Win.into()))
            },
        )?;
        listing.has_gaps |= has_gaps;
        Ok(())
    }

    fn method(&self, _: &PartList) -> Method {
        Method::Search
    }
}
