//! Who wins a sum, and the sums one move away from it.

use nimlab_base::error::Result;

use crate::bundle::wins_pair;
use crate::lookahead::Lookahead;
use crate::{Arena, Bundle, Canonical, Side};

/// The steps that the search may take before the first try at adding up.
const FIRST_TURN: u64 = 1 << 15;

/// A sum that is asked about many times.
///
/// Means and atomic weights settle most questions. For the rest, a search and the canonical form of the whole
/// take turns of equal and growing length, since either can be hopeless where the other is quick.
pub struct Showdown {
    sum: Bundle,
    total: Option<Canonical>,
    lookahead: Option<Lookahead>,
    turn: u64,
    /// The steps that the search has taken in this turn.
    searched: u64,
}

impl Showdown {
    /// Does no work yet.
    pub fn new(sum: Bundle) -> Self {
        Self { sum, total: None, lookahead: None, turn: FIRST_TURN, searched: 0 }
    }

    /// The sum itself.
    pub fn sum(&self) -> &Bundle {
        &self.sum
    }

    /// True if `side` wins by moving first, once a few more terms are added.
    pub fn wins_with(&mut self, arena: &mut Arena, extra: &Bundle, side: Side) -> Result<bool> {
        let mut changed = self.sum.clone();
        changed.add_all(arena, extra)?;
        if let Some(wins) = changed.evident_win(arena, side)? {
            return Ok(wins);
        }
        loop {
            if let Some(total) = &self.total {
                let extra = extra.total(arena)?;
                return wins_pair(arena, total, &extra, side);
            }
            if let Some(wins) = self.search(arena, &changed, side)? {
                return Ok(wins);
            }
            self.total = arena.within(self.turn, |arena| self.sum.total(arena))?;
            (self.turn, self.searched) = (self.turn.saturating_mul(2), 0);
        }
    }

    /// `None` at the end of its turn.
    fn search(&mut self, arena: &mut Arena, sum: &Bundle, side: Side) -> Result<Option<bool>> {
        let Some(steps) = self.turn.checked_sub(self.searched) else { return Ok(None) };
        let lookahead = self.lookahead.get_or_insert_with(|| Lookahead::new(arena.meter.budget()));
        let spent = arena.meter.spent();
        let wins = arena.within(steps, |arena| lookahead.wins(arena, sum, side));
        self.searched += arena.meter.spent() - spent;
        wins
    }
}
