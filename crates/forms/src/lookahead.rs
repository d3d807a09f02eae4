//! A search among sums of values, until the winner is evident. It tries only the moves that gain most.

use hashbrown::HashMap;
use nimlab_base::budget::{Account, Budget};
use nimlab_base::error::Result;
use nimlab_base::sorting::CompactSort;

use crate::arena::TABLE_SLACK;
use crate::canonical::Core;
use crate::{Arena, Bundle, Canonical, Side};

/// What a move gains is itself a sum, which is worked out only for cores up to this height.
const TALLEST_WEIGHED: u32 = 8;

pub(crate) struct Lookahead {
    /// Whether the side wins by moving first.
    known: HashMap<(Bundle, Side), bool>,
    account: Account,
}

/// A sum whose moves are being tried.
struct OpenSum {
    sum: Bundle,
    side: Side,
    /// The most promising comes last.
    untried: Vec<Exchange>,
}

/// A move, as the term that it takes out of a sum and the one that it puts in.
struct Exchange {
    from: Core,
    to: Canonical,
}

impl Lookahead {
    pub fn new(budget: &Budget) -> Self {
        Self { known: HashMap::new(), account: budget.account() }
    }

    pub fn wins(&mut self, arena: &mut Arena, sum: &Bundle, side: Side) -> Result<bool> {
        let (mut line, mut held) = (Vec::new(), arena.meter.budget().account());
        let mut wins = self.open(arena, sum.clone(), side, &mut line, &mut held)?;
        while let Some(top) = line.last_mut() {
            let has_won = wins == Some(false);
            if !has_won && let Some(exchange) = top.untried.pop() {
                let (next, side) = (exchange.applied(arena, &top.sum)?, top.side.other());
                wins = self.open(arena, next, side, &mut line, &mut held)?;
            } else if let Some(OpenSum { sum, side, .. }) = line.pop() {
                held.refund(bytes(&sum));
                self.account.charge(bytes(&sum))?;
                self.known.insert((sum, side), has_won);
                wins = Some(has_won);
            }
        }
        Ok(wins == Some(true))
    }

    /// Says whether `side` wins, or else adds the sum to the line.
    fn open(
        &self,
        arena: &mut Arena,
        sum: Bundle,
        side: Side,
        line: &mut Vec<OpenSum>,
        held: &mut Account,
    ) -> Result<Option<bool>> {
        let key = (sum, side);
        let wins = key.0.evident_win(arena, side)?.or_else(|| self.known.get(&key).copied());
        if wins.is_none() {
            held.charge(bytes(&key.0))?;
            line.push(OpenSum { untried: sensible_moves(arena, &key.0, side)?, sum: key.0, side });
        }
        Ok(wins)
    }
}

fn bytes(sum: &Bundle) -> u64 {
    (TABLE_SLACK * size_of::<(Bundle, Side, bool)>() + 2 * size_of_val(&sum.forks[..])) as u64
}

impl Exchange {
    fn applied(&self, arena: &mut Arena, sum: &Bundle) -> Result<Bundle> {
        let mut next = sum.clone();
        if next.take(self.from, 1) == 0 {
            next.plain.core = Core::ZERO;
        }
        next.add(arena, &self.to, 1)?;
        Ok(next)
    }
}

/// Leaves out a move if another, in any term, gains at least as much.
fn sensible_moves(arena: &mut Arena, sum: &Bundle, side: Side) -> Result<Vec<Exchange>> {
    let (mut moves, mut best) = (Vec::new(), Vec::new());
    for from in sum.forks.iter().map(|&(core, _)| core).chain([sum.plain.core]) {
        let is_weighed = arena.height(from) <= TALLEST_WEIGHED;
        let loss = is_weighed.then(|| arena.negative(&from.into())).transpose()?;
        for place in 0..arena.option_count(from, side) {
            let exchange = Exchange { from, to: arena.option(from, side, place) };
            arena.tick(4)?;
            let Some(loss) = &loss else {
                moves.push(exchange);
                continue;
            };
            let gain = arena.plus(&exchange.to, loss)?;
            keep_if_best(arena, side, &mut best, gain, exchange)?;
        }
    }
    moves.extend(best.into_iter().map(|(_, exchange)| exchange));
    let mut ranked = Vec::new();
    for exchange in moves {
        let (before, after) = (arena.heat_of_core(exchange.from)?, arena.heat(&exchange.to)?);
        ranked.push(((before.temperature, side.view(&(&after.mean - &before.mean))), exchange));
    }
    ranked.arrange_by(|first, second| first.0.cmp(&second.0));
    Ok(ranked.into_iter().map(|(_, exchange)| exchange).collect())
}

fn keep_if_best(
    arena: &mut Arena,
    side: Side,
    best: &mut Vec<(Canonical, Exchange)>,
    gain: Canonical,
    exchange: Exchange,
) -> Result<()> {
    for place in (0..best.len()).rev() {
        if arena.is_as_good(side, &best[place].0, &gain)? {
            return Ok(());
        }
        if arena.is_as_good(side, &gain, &best[place].0)? {
            best.swap_remove(place);
        }
    }
    best.push((gain, exchange));
    Ok(())
}
