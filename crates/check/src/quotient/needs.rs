//! That a monoid gives the right outcome of every sum of some games, however many there are.
//!
//! By induction it is enough that no move leads from a loss to a loss, and that every win has a move to a loss or no
//! move at all. Whether a move in one game of a sum wins depends only on the element of the rest. So the second
//! condition fails just if some list of games has a winning element, and each of them is *fruitless* beside the others.
//!
//! Such a list is sought from its end. Of the games that are still to come, only the product matters, and so there is
//! one state for each pair of elements.

use hashbrown::HashMap;

use super::monoid::{BipartiteMonoid, Element, ElementSet, IDENTITY};
use crate::budget::{Account, Budget, Meter};
use crate::error::Result;

pub struct Needs {
    /// For each element x: the elements of the sums that win beside x, and have no winning move of their own there.
    /// A game with the element x must have that move.
    of_each: Vec<ElementSet>,
    /// For each element: the rests beside which some game with that element is fruitless.
    fruitless: HashMap<Element, ElementSet>,
    _account: Account,
}

/// What comes of one more game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Admission {
    /// Some sum with it is given the wrong outcome.
    Refused,
    /// Later games are judged as they would be without it.
    Unnoticed,
    Telling,
}

impl Needs {
    /// With no game yet, the one sum is the empty one.
    pub(super) fn new(monoid: &BipartiteMonoid, budget: &Budget) -> Result<Self> {
        let mut account = budget.account();
        // The monoid is kept in memory for as long, and takes most of this.
        account.charge(monoid.order().pow(2) as u64 * 5 / 2)?;
        let mut of_each = vec![monoid.no_elements(); monoid.order()];
        of_each
            .iter_mut()
            .zip(monoid.elements())
            .for_each(|(own, x)| own.set(IDENTITY.into(), !monoid.loses(x)));
        Ok(Self { of_each, fruitless: HashMap::new(), _account: account })
    }

    pub fn of(&self, element: Element) -> &ElementSet {
        &self.of_each[usize::from(element)]
    }

    /// Adds a game that has a move, and has a winning one just where the rest is one of `won`.
    /// Whatever a refusal or an error leaves behind can only make later games harder to admit.
    pub(super) fn admit(
        &mut self,
        monoid: &BipartiteMonoid,
        (element, won): (Element, &ElementSet),
        meter: &mut Meter,
    ) -> Result<Admission> {
        if !monoid.partners(element).is_disjoint(won) {
            return Ok(Admission::Refused);
        }
        let mut fruitless = won.clone();
        fruitless.toggle_range(..);
        if self.fruitless.get(&element).is_some_and(|known| fruitless.is_subset(known)) {
            return Ok(Admission::Unnoticed);
        }
        let admission = self.put_in_front(monoid, element, &fruitless, meter)?;
        if admission != Admission::Refused {
            self.fruitless.entry(element).or_default().union_with(&fruitless);
        }
        Ok(admission)
    }

    /// The order of a list does not matter, so the copies of the newest game may all stand first.
    fn put_in_front(
        &mut self,
        monoid: &BipartiteMonoid,
        game: Element,
        fruitless: &ElementSet,
        meter: &mut Meter,
    ) -> Result<Admission> {
        let (with_game, mut admission) = (monoid.row(game), Admission::Unnoticed);
        // Each round puts in at least one more copy. It need only look at what the last one found.
        let mut newest = self.of_each.clone();
        while newest.iter().any(|found| !found.is_clear()) {
            let mut found = vec![monoid.no_elements(); monoid.order()];
            for before in monoid.elements() {
                let (rests, sums) =
                    (monoid.row(before), &newest[usize::from(with_game[usize::from(before)])]);
                let (known, found) =
                    (&mut self.of_each[usize::from(before)], &mut found[usize::from(before)]);
                for after in sums.ones().filter(|&after| fruitless.contains(rests[after].into())) {
                    if before == IDENTITY {
                        return Ok(Admission::Refused);
                    }
                    if !known.put(with_game[after].into()) {
                        found.insert(with_game[after].into());
                        admission = Admission::Telling;
                    }
                }
                meter.tick(monoid.order() / 16 + 3 * sums.count_ones(..))?;
            }
            newest = found;
        }
        Ok(admission)
    }
}
