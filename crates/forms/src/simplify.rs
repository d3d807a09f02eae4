//! From options to the canonical form: drop the dominated ones, and bypass the reversible ones.

use hashbrown::HashSet;
use nimlab_base::error::Result;

use crate::arena::OptionLists;
use crate::canonical::{Core, CoreKind};
use crate::section::{Section, simplest_between};
use crate::{Arena, Canonical, Side};

impl Arena {
    /// The value of the game with these options for Left and for Right. The lists serve as scratch space.
    pub fn simplify(&mut self, options: &mut [Vec<Canonical>; 2]) -> Result<Canonical> {
        self.tick(1 + options[0].len() + options[1].len())?;
        let cuts = match self.cuts_of_options(options) {
            [Some(left), Some(right)] if left >= right => [left, right],
            [low, high] => return Ok(simplest_between(low.as_ref(), high.as_ref()).into()),
        };
        let shift = cuts[0].stop.clone();
        let cuts = centre(options, cuts);
        let core = match as_nimber(options) {
            Some(nimber) => nimber,
            None => self.simplest_core(options, cuts)?,
        };
        Ok(Canonical { shift, core })
    }

    /// The best cut that each side can leave. They are the game's own, unless a number lies between them.
    pub(crate) fn cuts_of_options(&self, options: &OptionLists) -> [Option<Section>; 2] {
        let left_by = |side: Side| {
            let cut = move |option: &Canonical| self.cut(option.core, side.other()).shifted(&option.shift);
            options[side as usize].iter().map(cut)
        };
        [left_by(Side::Left).max(), left_by(Side::Right).min()]
    }

    fn simplest_core(&mut self, options: &mut OptionLists, cuts: [Section; 2]) -> Result<Core> {
        if let Some(core) = self.prune_and_recognise(options)? {
            return Ok(core);
        }
        let comparisons = self.decided.len();
        let draft = self.draft(options, cuts.clone())?;
        let recognised = self.bypass_and_recognise(draft, options);
        // A new form takes the place of its draft, and so inherits the comparisons.
        if matches!(recognised, Ok(None)) || self.decided.len() == comparisons {
            self.forks.pop();
        } else {
            self.keep_draft();
        }
        recognised?.map_or_else(|| self.insert(options, cuts), Ok)
    }

    fn prune_and_recognise(&mut self, options: &mut OptionLists) -> Result<Option<Core>> {
        for side in Side::BOTH {
            self.drop_dominated(side, &mut options[side as usize])?;
        }
        Ok(as_nimber(options).or(as_ups(options)?).or_else(|| self.find(options)))
    }

    fn bypass_and_recognise(&mut self, draft: Core, options: &mut OptionLists) -> Result<Option<Core>> {
        let mut has_changed = false;
        for side in Side::BOTH {
            has_changed |= self.bypass_reversible(&draft.into(), side, &mut options[side as usize])?;
        }
        if has_changed { self.prune_and_recognise(options) } else { Ok(None) }
    }

    fn drop_dominated(&mut self, side: Side, options: &mut Vec<Canonical>) -> Result<()> {
        // The best so far lie at the front.
        let mut kept = 0;
        'options: for next in 0..options.len() {
            let mut place = 0;
            while place < kept {
                if self.is_as_good(side, &options[place], &options[next])? {
                    continue 'options;
                }
                if self.is_as_good(side, &options[next], &options[place])? {
                    kept -= 1;
                    options.swap(place, kept);
                } else {
                    place += 1;
                }
            }
            options.swap(kept, next);
            kept += 1;
        }
        options.truncate(kept);
        Ok(())
    }

    /// True if any was. The game is no number, so what a number would add to its options is dominated.
    fn bypass_reversible(
        &mut self,
        game: &Canonical,
        side: Side,
        options: &mut Vec<Canonical>,
    ) -> Result<bool> {
        let (mut place, mut seen) = (0, HashSet::new());
        while let Some(option) = options.get(place) {
            let Some(reply) = self.reversal(game, side, option)? else {
                place += 1;
                continue;
            };
            seen.insert(options.swap_remove(place));
            options.extend(self.options(&reply, side).filter(|option| seen.insert(option.clone())));
        }
        Ok(!seen.is_empty())
    }

    /// A reply to the option that leaves the opponent no worse off than in the game itself.
    fn reversal(&mut self, game: &Canonical, side: Side, option: &Canonical) -> Result<Option<Canonical>> {
        for place in 0..self.option_count(option.core, side.other()) {
            let reply = self.option(option.core, side.other(), place).shifted(&option.shift);
            if self.is_as_good(side.other(), &reply, game)? {
                return Ok(Some(reply));
            }
        }
        Ok(None)
    }
}

/// Moves the options and the cuts so that the left stop is 0.
pub(crate) fn centre(options: &mut OptionLists, cuts: [Section; 2]) -> [Section; 2] {
    let back = -&cuts[0].stop;
    options.iter_mut().flatten().for_each(|option| *option = option.shifted(&back));
    cuts.map(|cut| cut.shifted(&back))
}

fn as_plain(option: &Canonical) -> Option<(i32, u32)> {
    match option.core.kind() {
        CoreKind::Plain { ups, nimber } if option.shift.is_zero() => Some((ups, nimber)),
        _ => None,
    }
}

/// The rule of the least excluded nimber, where both sides exclude the same.
fn as_nimber(options: &OptionLists) -> Option<Core> {
    if !options.iter().flatten().all(|option| matches!(as_plain(option), Some((0, _)))) {
        return None;
    }
    let [left, right] = options.each_ref().map(|list| {
        let mut is_met = vec![false; list.len() + 1];
        for (_, nimber) in list.iter().filter_map(as_plain) {
            is_met.get_mut(nimber as usize).into_iter().for_each(|is_met| *is_met = true);
        }
        is_met.iter().take_while(|&&is_met| is_met).count()
    });
    (left == right).then(|| Core::plain(0, left as u32))
}

/// {0, * | 0} is ^*, and any other {0 | G} for a plain G with no downs is G + ^*. Likewise for Right.
fn as_ups(options: &OptionLists) -> Result<Option<Core>> {
    for side in Side::BOTH {
        let (own, [reply]) = (&options[side as usize], &options[side.other() as usize][..]) else { continue };
        let Some((ups, nimber)) = as_plain(reply) else { continue };
        let has = |core: Core| own.contains(&core.into());
        let fits = match reply.core {
            Core::ZERO => own.len() == 2 && has(Core::STAR),
            _ => own.len() == 1 && ups.signum() != -side.sign(),
        };
        if fits && has(Core::ZERO) {
            return Core::checked_plain(i128::from(ups) + i128::from(side.sign()), nimber ^ 1).map(Some);
        }
    }
    Ok(None)
}
