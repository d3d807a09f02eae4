//! Values as text, in the plain notation of CGSuite.

use std::ops::Range;

use hashbrown::HashMap;
use nimlab_base::error::{Error, Result};
use nimlab_base::{limits, text};

use crate::canonical::{Core, CoreKind};
use crate::{Arena, Bundle, Canonical, Dyadic, Side};

/// An only option is written with no braces, and with fewer bars than the form round it. Past so many levels of
/// that, braces start again, or a long chain would be mostly bars.
const MOST_BARS: usize = 12;

type BarCounts = HashMap<(Canonical, usize), usize>;

/// What is still to be written.
enum Pending {
    /// A value, and how many levels of it may go without braces.
    Value(Canonical, usize),
    Sign(char, usize),
    /// The end of such a value, whose text starts here.
    End((Canonical, usize), usize),
}

impl Arena {
    /// Fails if the text is too long. Forms share their options, so it can be exponential in their size.
    pub fn text(&mut self, value: &Canonical) -> Result<String> {
        let limit = limits::VALUE_CHARACTERS;
        let written = self.start_of_text(value, limit)?;
        if written.len() <= limit {
            return Ok(written);
        }
        let heat = self.heat(value)?;
        let (mean, temperature) = (heat.mean.to_string(), heat.temperature.to_string());
        Err(Error::out_of_reach(text!("forms-text-too-long", limit, mean, temperature)))
    }

    /// Stops once it is longer than `length`.
    fn start_of_text(&mut self, value: &Canonical, length: usize) -> Result<String> {
        let (mut written, mut pending) = (String::new(), vec![Pending::Value(value.clone(), 0)]);
        // A form meets the same options again and again, so their text is copied.
        let (mut places, mut bars) = (HashMap::<_, Range<usize>>::new(), BarCounts::new());
        while let Some(next) = pending.pop().filter(|_| written.len() <= length) {
            match next {
                Pending::Sign(sign, times) => written.extend(std::iter::repeat_n(sign, times)),
                Pending::End(key, start) => _ = places.insert(key, start..written.len()),
                Pending::Value(value, levels) => {
                    let key = (value.clone(), levels);
                    if let Some(place) = places.get(&key) {
                        written.extend_from_within(place.clone());
                        continue;
                    }
                    pending.push(Pending::End(key, written.len()));
                    match self.name(&value)? {
                        Some(name) => written.push_str(&name),
                        None => self.spell_out(value, levels, &mut bars, &mut pending)?,
                    }
                }
            }
        }
        Ok(written)
    }

    /// Leaves the pieces in `pending`, the last one first.
    fn spell_out(
        &mut self,
        value: Canonical,
        levels: usize,
        known: &mut BarCounts,
        pending: &mut Vec<Pending>,
    ) -> Result<()> {
        if levels == 0 {
            pending.extend([Pending::Sign('}', 1), Pending::Value(value, MOST_BARS), Pending::Sign('{', 1)]);
            return Ok(());
        }
        let (start, bars) = (pending.len(), self.bars(&value, levels, known)?);
        for side in Side::BOTH {
            let levels = if self.option_count(value.core, side) == 1 { levels - 1 } else { 0 };
            for (place, option) in self.options(&value, side).enumerate() {
                pending.extend([Pending::Sign(',', place.min(1)), Pending::Value(option, levels)]);
            }
            pending.extend((side == Side::Left).then_some(Pending::Sign('|', bars)));
        }
        pending[start..].reverse();
        Ok(())
    }

    /// How many bars stand between the options of a value that has no name.
    fn bars(&mut self, value: &Canonical, levels: usize, known: &mut BarCounts) -> Result<usize> {
        if let Some(&bars) = known.get(&(value.clone(), levels)) {
            return Ok(bars);
        }
        let mut inner = 0;
        for option in self.only_options(value).into_iter().flatten() {
            if levels > 1 && !option.is_plain() && self.name(&option)?.is_none() {
                inner = inner.max(self.bars(&option, levels - 1, known)?);
            }
        }
        known.insert((value.clone(), levels), inner + 1);
        Ok(inner + 1)
    }

    fn only_options(&self, value: &Canonical) -> [Option<Canonical>; 2] {
        Side::BOTH
            .map(|side| self.options(value, side).next().filter(|_| self.option_count(value.core, side) == 1))
    }

    /// The only option of `side`, and that of the opponent.
    fn move_and_reply(&self, value: &Canonical, side: Side) -> Option<(Canonical, Canonical)> {
        let [left, right] = self.only_options(value);
        if side == Side::Left { left.zip(right) } else { right.zip(left) }
    }

    fn name(&mut self, value: &Canonical) -> Result<Option<String>> {
        self.tick(8)?;
        if let CoreKind::Plain { ups, nimber } = value.core.kind() {
            return Ok(Some(plain_name(&value.shift, ups, nimber)));
        }
        for side in Side::BOTH {
            if let Some(name) = self.powers_name(value, side)?.or_else(|| self.tiny_name(value, side)) {
                return Ok(Some(name));
            }
        }
        let switch = self.move_and_reply(value, Side::Left);
        let is_even =
            |(left, right): &(Canonical, Canonical)| left.is_number() && *right == (-&left.shift).into();
        Ok(switch.filter(is_even).map(|(left, _)| format!("+-{}", left.shift)))
    }

    /// {0 || 0 | -x} for a number x, and its negative.
    fn tiny_name(&self, value: &Canonical, side: Side) -> Option<String> {
        let zero = Canonical::default();
        let (_, threat) = self.move_and_reply(value, side).filter(|(own, _)| *own == zero)?;
        let (_, end) =
            self.move_and_reply(&threat, side).filter(|(own, end)| *own == zero && end.is_number())?;
        let (size, word) = (side.other().view(&end.shift), ["Tiny", "Miny"][side as usize]);
        Some(if size.places() == 0 { format!("{size}.{word}") } else { format!("({size}).{word}") })
    }

    /// The sum of the first n powers of up is {that of the first n - 1 | *}.
    fn powers_name(&mut self, value: &Canonical, side: Side) -> Result<Option<String>> {
        let (mut rest, mut powers) = (value.clone(), 1);
        while rest != Core::plain(side.sign(), 0).into() {
            self.tick(1)?;
            match self.move_and_reply(&rest, side) {
                Some((own, reply)) if reply == Core::STAR.into() => (rest, powers) = (own, powers + 1),
                _ => return Ok(None),
            }
        }
        Ok(Some(format!("{}.PowTo({powers})", ["^", "v"][side as usize])))
    }
}

impl Bundle {
    /// The text of the total if that is quick to find, and otherwise of the terms. It stops some way past `length`.
    pub fn sketch(&self, arena: &mut Arena, length: usize) -> Result<String> {
        const STEPS: u64 = 1 << 18;
        if let Some(total) = arena.within(STEPS, |arena| self.total(arena))? {
            return arena.start_of_text(&total, length);
        }
        let mut written = arena.text(&self.plain)?;
        for &(core, copies) in &self.forks {
            if written.chars().count() <= length {
                written += &if copies == 1 { " + ".into() } else { format!(" + {copies} × ") };
                written += &arena.start_of_text(&core.into(), length)?;
            }
        }
        Ok(written)
    }
}

fn plain_name(number: &Dyadic, ups: i32, nimber: u32) -> String {
    let arrow = if ups > 0 { "^" } else { "v" };
    let arrows = match ups.unsigned_abs() {
        count @ 0..=2 => arrow.repeat(count as usize),
        count => format!("{arrow}{count}"),
    };
    let star = if nimber < 2 { "*".repeat(nimber as usize) } else { format!("*{nimber}") };
    if number.is_zero() && (ups, nimber) != (0, 0) {
        arrows + &star
    } else {
        format!("{number}{arrows}{star}")
    }
}
