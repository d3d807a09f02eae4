//! Bounds on atomic weights, which say about how many ups an infinitesimal is worth.
//!
//! For Left, G weighs at least k if G >= (k - 1) ups + a remote star. These bounds add. A side whose sum weighs
//! at least 1 wins by moving first, and with 2 it wins whoever starts.

use nimlab_base::error::Result;

use crate::canonical::{Core, CoreKind};
use crate::{Arena, Side};

impl Arena {
    /// The greatest such k for each side. Both stops of the core must be 0.
    pub(crate) fn weights(&mut self, core: Core) -> Result<[i32; 2]> {
        let index = match core.kind() {
            CoreKind::Plain { ups, .. } => return Ok([ups, -ups]),
            CoreKind::Fork(index) => index,
        };
        if let Some(weights) = self.forks[index].weights {
            return Ok(weights);
        }
        let star = self.forks[index].top_nimber.saturating_add(1);
        let weights = [self.weight(core, Side::Left, star)?, self.weight(core, Side::Right, star)?];
        self.forks[index].weights = Some(weights);
        Ok(weights)
    }

    fn weight(&mut self, core: Core, side: Side, remote_star: u32) -> Result<i32> {
        let mut weighs = |weight: i64| {
            let bound = Core::checked_plain(i128::from((weight - 1) * i64::from(side.sign())), remote_star)?;
            self.is_as_good(side, &core.into(), &bound.into())
        };
        let (mut reached, mut missed) = (0, 1);
        while weighs(missed)? {
            (reached, missed) = (missed, 2 * missed);
        }
        while !weighs(reached)? {
            (reached, missed) = (2 * reached - 1, reached);
        }
        while missed - reached > 1 {
            let middle = reached.midpoint(missed);
            if weighs(middle)? { reached = middle } else { missed = middle }
        }
        Ok(reached as i32)
    }
}
