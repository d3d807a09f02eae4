//! Lists the options of a key: by the routine where it can, and otherwise by the portable path.

use nimlab_native::Buffer;

use super::changes::ChangeReader;
use super::digits::{joined, words_of};
use super::layout::KeyPacking;
use super::memo::{BATCH, Memo, StateKey};
use super::options::{OptionStack, SeenResults};
use super::routine::{LIST_LENGTH, ListKind, OptionRoutine, control};
use super::rows::{HeapCode, Vantage};
use super::umpire::LOST;
use super::{DivePlan, Surfacing};
use crate::budget::{Account, Budget};
use crate::compile::Scratch;
use crate::convention;
use crate::error::Result;
use crate::eval::Step;
use crate::game::{Rest, RuleGame, Ruleset};
use crate::methods::search::Canon;

/// A step of the portable path takes about as long as listing so many moves by machine code.
pub const MOVES_A_STEP: u64 = 16;

/// What one thread needs to list options.
pub struct ListerKit {
    arrays: Option<([Vec<i64>; 3], Scratch)>,
    pub tools: ListerTools,
    _account: Account,
}

pub struct ListerTools {
    game: RuleGame,
    pub canon: Canon,
    pub vantage: Vantage,
    step: Step,
    /// Only where moves are counted.
    seen: Option<SeenResults>,
}

pub struct OptionLister<'a> {
    plan: &'a DivePlan,
    memo: &'a Memo,
    /// The routine's own three come first.
    buffers: Vec<Buffer<'a>>,
    tools: &'a mut ListerTools,
    /// The work so far, in moves.
    pub work: u64,
}

/// What came of listing a position's options.
pub enum Listed {
    /// Enough are lost, and the rest may be left out.
    Settled,
    All,
    /// There are none, and this is the lead where that is needed.
    Nothing(i64),
}

impl ListerKit {
    pub fn new(plan: &DivePlan, budget: &Budget) -> Result<Self> {
        let (mut account, mut arrays) = (budget.account(), None);
        if let Some(OptionRoutine { program, ranges, .. }) = &plan.routine {
            account
                .charge(program.scratch_bytes() + ((LIST_LENGTH + ranges.len()) * size_of::<i64>()) as u64)?;
            arrays = Some((
                [control::PLACES, ranges.len(), LIST_LENGTH].map(|length| vec![0; length]),
                program.scratch(),
            ));
        }
        let tools = ListerTools {
            game: plan.rules.game(budget),
            canon: plan.rules.canon(),
            vantage: Vantage::default(),
            step: Step::default(),
            seen: convention::of(&plan.rules.form).counts_moves().then(SeenResults::default),
        };
        Ok(Self { arrays, tools, _account: account })
    }

    pub fn lister<'a>(&'a mut self, plan: &'a DivePlan, memo: &'a Memo) -> OptionLister<'a> {
        let buffers = self.arrays.as_mut().map_or_else(Vec::new, |(given, scratch)| {
            scratch.buffers(&given.each_mut().map(|array| Buffer::new(array)))
        });
        OptionLister { plan, memo, buffers, tools: &mut self.tools, work: 0 }
    }
}

/// Turns whole states into options.
struct Intake<'a> {
    plan: &'a DivePlan,
    memo: &'a Memo,
    canon: &'a mut Canon,
    options: &'a mut OptionStack,
    misfit: Option<Vec<i64>>,
}

impl Intake<'_> {
    /// False once the position is settled, or a state has no key.
    fn take(&mut self, state: &mut Vec<i64>, rest: Rest) -> Result<bool> {
        let Some(key) = self.plan.layout.key(&self.plan.rules, self.canon, state)? else {
            self.misfit = Some(state.clone());
            return Ok(false);
        };
        let extra = if let Rest::Gain(gain) = rest { gain } else { (rest == Rest::MoreParts).into() };
        self.options.make_room(1)?;
        Ok(!self.options.push(key, extra, self.memo))
    }

    fn verdict(self) -> Result<Listed, Surfacing> {
        match self.misfit {
            Some(state) => Err(Surfacing::Outgrown(state)),
            None => Ok(if self.options.look_up(self.memo) { Listed::Settled } else { Listed::All }),
        }
    }
}

impl OptionLister<'_> {
    /// Adds the options, and looks them up. After an error, some may have been added.
    #[inline]
    pub fn list(&mut self, key: StateKey, options: &mut OptionStack) -> Result<Listed, Surfacing> {
        let first = options.keys.len();
        options.lost = 0;
        if let Some(routine) = &self.plan.routine {
            self.load(routine, key)?;
            let (has_listed, read) =
                (routine.program.run(&self.buffers) == 0, |place| self.buffers[0].get(place).unwrap_or(0));
            let (length, lead) = (read(control::LISTED) as usize, read(control::LEAD));
            self.work += (length + routine.ranges.len().min(32)) as u64;
            let listed = match routine.list {
                _ if !has_listed => None,
                _ if length == 0 => Some(Listed::Nothing(lead)),
                ListKind::Keys { words } => Some(self.take_keys(words, length, options)?),
                ListKind::Changes { .. } => self.take_changes(length, options)?,
            };
            if let Some(listed) = listed {
                return Ok(listed);
            }
            options.truncate(first);
            options.lost = 0;
        }
        self.list_portably(key, options)
    }

    /// How many sticks lie between two positions.
    pub fn sticks_between(&mut self, keys: [StateKey; 2]) -> u128 {
        let [first, second] = keys.map(|key| {
            self.plan.layout.read(key, &mut self.tools.vantage);
            self.tools.game.size(&self.tools.vantage.state)
        });
        first.abs_diff(second)
    }

    #[inline]
    fn load(&mut self, routine: &OptionRoutine, key: StateKey) -> Result<(), Surfacing> {
        let (controls, cells) = (self.buffers[0], self.buffers[1]);
        let ListKind::Changes { has_one_length } = routine.list else {
            let [low, high] = words_of(key);
            controls.set(control::INPUT, low);
            controls.set(control::INPUT + 1, high);
            return Ok(());
        };
        self.plan.layout.read(key, &mut self.tools.vantage);
        let (state, ranges) = (&self.tools.vantage.state, &routine.ranges);
        let mut fits = state.len() == ranges.len() || state.len() < ranges.len() && !has_one_length;
        for (slot, (&value, range)) in state.iter().zip(ranges).enumerate() {
            fits &= (range.low as i64 <= value) & (value <= range.high as i64);
            cells.set(slot, value);
        }
        controls.set(control::INPUT, self.plan.rules.form.heaps_in(state) as i64);
        if fits { Ok(()) } else { Err(Surfacing::Outgrown(state.clone())) }
    }

    #[inline]
    fn take_keys(&mut self, words: usize, length: usize, options: &mut OptionStack) -> Result<Listed> {
        let (list, stride) = (self.buffers[2], words + usize::from(options.has_extras));
        let number = |index| list.get(index).unwrap_or(0);
        // Most positions are won, and nothing need be kept of their options.
        if stride == 1 && options.enough == 1 && self.memo.is_array() {
            for index in 0..length {
                if self.memo.cell(joined([number(index), 0])) == LOST {
                    return Ok(Listed::Settled);
                }
            }
        }
        options.make_room(length)?;
        if stride == 1 && self.tools.seen.is_none() {
            for first in (0..length).step_by(BATCH) {
                options
                    .keys
                    .extend((first..length.min(first + BATCH)).map(|index| joined([number(index), 0])));
                if options.look_up(self.memo) {
                    return Ok(Listed::Settled);
                }
            }
            return Ok(Listed::All);
        }
        self.tools.seen.iter_mut().try_for_each(|seen| seen.clear(length, &mut options.account))?;
        for first in (0..length).step_by(stride) {
            let key = joined([number(first), if words == 2 { number(first + 1) } else { 0 }]);
            let is_new = self.tools.seen.as_mut().is_none_or(|seen| seen.insert(key));
            if is_new && options.push(key, number(first + stride - 1), self.memo) {
                return Ok(Listed::Settled);
            }
        }
        Ok(if options.look_up(self.memo) { Listed::Settled } else { Listed::All })
    }

    /// `None` if the results cannot be told apart.
    fn take_changes(
        &mut self,
        length: usize,
        options: &mut OptionStack,
    ) -> Result<Option<Listed>, Surfacing> {
        let (plan, memo, ListerTools { game, canon, vantage, step, seen }) =
            (self.plan, self.memo, &mut *self.tools);
        let row = match &plan.layout.packing {
            KeyPacking::Row(row) if !plan.rules.leaves_parts() => Some(row)
                .filter(|row| !(plan.layout.is_reduced && matches!(row.code, HeapCode::Cells { .. }))),
            _ => None,
        };
        options.make_room(length)?;
        let mut seen =
            seen.as_mut().filter(|_| !ChangeReader::new(self.buffers[2]).are_plainly_distinct(length));
        seen.iter_mut().try_for_each(|seen| seen.clear(length / 2 + 1, &mut options.account))?;
        let (mut intake, mut changes) =
            (Intake { plan, memo, canon, options, misfit: None }, ChangeReader::new(self.buffers[2]));
        while changes.next < length {
            let whole = changes;
            let option = row.and_then(|row| row.after(vantage, &mut changes));
            if option.is_none() {
                changes = whole;
                changes.read_step(step);
                self.work += 8 + vantage.state.len() as u64;
            }
            if let Some(seen) = &mut seen {
                let result = match option {
                    _ if plan.rules.edits_rows => option.map(|(key, _)| key),
                    _ => whole.read_result(&vantage.state),
                };
                match result {
                    Some(result) if seen.insert(result) => {}
                    Some(_) => continue,
                    None => return Ok(None),
                }
            }
            let goes_on = match option {
                Some((key, gain)) => !intake.options.push(key, gain, memo),
                None => game.each_result(&vantage.state, step, |state, rest| intake.take(state, rest))?,
            };
            if !goes_on || intake.misfit.is_some() {
                break;
            }
        }
        intake.verdict().map(Some)
    }

    #[cold]
    fn list_portably(&mut self, key: StateKey, options: &mut OptionStack) -> Result<Listed, Surfacing> {
        let (plan, memo, ListerTools { game, canon, vantage, .. }) = (self.plan, self.memo, &mut *self.tools);
        let (first, spent) = (options.keys.len(), game.meter().spent());
        plan.layout.read(key, vantage);
        let mut intake = Intake { plan, memo, canon, options, misfit: None };
        game.each_option(&vantage.state, |state, rest| intake.take(state, rest))?;
        self.work += (game.meter().spent() - spent + 1) * MOVES_A_STEP;
        let listed = intake.verdict()?;
        Ok(match options.keys.len() > first {
            true => listed,
            false => Listed::Nothing(if plan.needs_leads { game.lead_at_end(&vantage.state)? } else { 0 }),
        })
    }
}
