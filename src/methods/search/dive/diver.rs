//! One thread's search, depth first. All that is known of a position's options is used before any is entered.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::lister::{Listed, ListerKit, MOVES_A_STEP, OptionLister};
use super::memo::{MOST_UNNOTED, Memo, StateKey, UNKNOWN, hash};
use super::options::OptionStack;
use super::umpire::{LOST, Umpire, umpire};
use super::{DivePlan, Surfacing};
use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::limits;

/// A diver looks up from its work after so many positions, or so many moves.
const POSITIONS_A_TICK: u64 = 1 << 8;
const MOVES_A_TICK: u64 = 1 << 16;
/// Threads gain nothing on a longer line of play, and each would hold all of it.
pub const DEEPEST_SHARED: usize = 1 << 16;
/// So many positions from the root are watched, in case another thread has valued them.
const WATCHED: usize = 48;
/// After so many positions, threads part for a while if they only repeat each other.
const FAIR_TRIAL: u64 = 1 << 13;
const CLAIMS: usize = 1 << 12;

pub struct Diver {
    pub kit: ListerKit,
    pub line: DiveLine,
}

/// A diver that is stopped keeps this, and goes on from there if it is asked for the same position.
pub struct DiveLine {
    pub umpire: Box<dyn Umpire>,
    stack: Vec<DiveFrame>,
    options: OptionStack,
    /// The indexes of the options that were not known. The last is entered first.
    pending: Vec<usize>,
    /// The frames below this have been claimed.
    claimed: usize,
    unnoted: usize,
    is_helper: bool,
    /// Of the positions that it has lately left, how many another thread had valued first, and how many they were.
    repeats: [u64; 2],
    entered: u64,
    /// In moves.
    work: u64,
}

struct DiveFrame {
    key: StateKey,
    first_option: usize,
    first_pending: usize,
    /// Its code, once that is known.
    verdict: u64,
    lost: u32,
    /// How often an option has been left to another thread.
    deferrals: u32,
}

/// What the threads of one dive share, besides the memo.
///
/// All start at the root. Each claims the positions that keep it busy for a while, and the others put those off.
pub struct Crew {
    pub is_recalled: AtomicBool,
    claims: Vec<AtomicU64>,
}

/// How a diver is held to its budget, and to the others.
pub struct Tether<'a> {
    pub budget: &'a Budget,
    /// Only the first diver has it.
    pub meter: Option<&'a mut Meter>,
    pub crew: Option<&'a Crew>,
    /// It asks for company after so many moves.
    pub work_alone: u64,
}

impl Crew {
    pub fn new() -> Self {
        Self { is_recalled: false.into(), claims: (0..CLAIMS).map(|_| 0.into()).collect() }
    }

    /// Where a key's claim is kept, and what it is.
    #[inline]
    fn claim_of(&self, key: StateKey) -> (&AtomicU64, u64) {
        let hash = hash(key);
        (&self.claims[(hash >> (64 - CLAIMS.ilog2())) as usize], hash | 1)
    }
}

impl Diver {
    pub fn new(plan: &DivePlan, budget: &Budget) -> Result<Self> {
        let has_extras = plan.rules.leaves_parts() || plan.rules.form.has_scores();
        let line = DiveLine {
            umpire: umpire(&plan.rules.form, plan.rules.goal),
            stack: Vec::new(),
            options: OptionStack::new(has_extras, plan.shortcut.0, budget),
            pending: Vec::new(),
            claimed: 0,
            unnoted: 0,
            is_helper: false,
            repeats: [0; 2],
            entered: 0,
            work: 0,
        };
        Ok(Self { kit: ListerKit::new(plan, budget)?, line })
    }

    /// The code of the root.
    pub fn run(
        &mut self,
        root: StateKey,
        plan: &DivePlan,
        memo: &Memo,
        mut tether: Tether,
    ) -> Result<u64, Surfacing> {
        let (line, mut lister) = (&mut self.line, self.kit.lister(plan, memo));
        (line.claimed, line.is_helper) = (0, tether.meter.is_none());
        if line.stack.first().is_some_and(|frame| frame.key != root) {
            line.cut(0, None);
        }
        let code = line.run(root, plan, memo, &mut lister, &mut tether);
        memo.note(std::mem::take(&mut line.unnoted));
        line.work += lister.work;
        code
    }
}

impl DiveLine {
    pub fn depth(&self) -> usize {
        self.stack.len()
    }

    /// The steps that the options which wait for a look would take, at the mean cost of a position so far.
    pub fn steps_in_sight(&self) -> f64 {
        self.pending.len() as f64 * (self.work / MOVES_A_STEP) as f64 / self.entered.max(1) as f64
    }

    fn run(
        &mut self,
        root: StateKey,
        plan: &DivePlan,
        memo: &Memo,
        lister: &mut OptionLister,
        tether: &mut Tether,
    ) -> Result<u64, Surfacing> {
        if self.stack.is_empty() {
            self.enter(root, plan, lister)?;
        }
        let mut counted = 0;
        while let Some(frame) = self.stack.last_mut() {
            let waiting = &mut self.pending[frame.first_pending..];
            let Some(&next) = waiting.last().filter(|_| frame.verdict == UNKNOWN) else {
                let code = self.leave(memo, tether.crew)?;
                if self.stack.is_empty() {
                    return Ok(code);
                }
                self.learn(code, plan);
                continue;
            };
            let key = self.options.keys[next];
            if let code @ 1.. = memo.get(key) {
                self.learn(code, plan);
                continue;
            }
            let is_claimed = |crew: &Crew| {
                let (claim, own) = crew.claim_of(key);
                claim.load(Relaxed) == own
            };
            // Until one option has failed to win, work on the others is likely to be wasted.
            let may_branch =
                !plan.stops_early() || waiting.len() < self.options.keys.len() - frame.first_option;
            if tether.crew.is_some_and(is_claimed)
                && may_branch
                && (frame.deferrals as usize) < waiting.len() - 1
            {
                waiting.rotate_right(1);
                frame.deferrals += 1;
                continue;
            }
            self.enter(key, plan, lister)?;
            if self.entered.is_multiple_of(POSITIONS_A_TICK) || lister.work - counted > MOVES_A_TICK {
                let steps =
                    lister.work / MOVES_A_STEP - std::mem::replace(&mut counted, lister.work) / MOVES_A_STEP;
                self.tick(steps, memo, tether)?;
                if lister.work > tether.work_alone {
                    return Err(Surfacing::Lonely);
                }
            }
        }
        unreachable!("the root is left only with its code")
    }

    /// Gives the last position the code of the option that it waits for.
    #[inline]
    fn learn(&mut self, code: u64, plan: &DivePlan) {
        let (Some(frame), Some(option)) = (self.stack.last_mut(), self.pending.pop()) else { return };
        self.options.codes[option] = code;
        frame.lost += u32::from(code == LOST);
        if u64::from(frame.lost) >= plan.shortcut.0 {
            frame.verdict = plan.shortcut.1;
        }
    }

    /// Puts a position on the stack. After an error, the stack is as it was.
    #[inline]
    fn enter(&mut self, key: StateKey, plan: &DivePlan, lister: &mut OptionLister) -> Result<(), Surfacing> {
        // A cycle makes the line repeat for ever, which Brent's test notices with no mark on any position.
        let landmark = self.depth().checked_ilog2().map(|power| self.stack[(1 << power) - 1].key);
        if landmark == Some(key) || self.depth() == limits::SEARCH_DEPTH {
            return Err(Surfacing::Unfit);
        }
        self.options.account.make_room(&mut self.stack, 1)?;
        let (first_option, first_pending) = (self.options.keys.len(), self.pending.len());
        let verdict = self.list(key, plan, lister).inspect_err(|_| self.options.truncate(first_option))?;
        let lost = self.options.lost as u32;
        self.stack.push(DiveFrame { key, first_option, first_pending, verdict, lost, deferrals: 0 });
        self.entered += 1;
        Ok(())
    }

    /// Returns the position's code, if that needs no look at the options that it adds to the pending ones.
    #[inline]
    fn list(&mut self, key: StateKey, plan: &DivePlan, lister: &mut OptionLister) -> Result<u64, Surfacing> {
        let (first_option, first_pending) = (self.options.keys.len(), self.pending.len());
        match lister.list(key, &mut self.options)? {
            Listed::Settled => return Ok(plan.shortcut.1),
            Listed::Nothing(lead) if plan.needs_leads => {
                return self.umpire.at_end(lead).ok_or(Surfacing::Unfit);
            }
            _ => {}
        }
        let OptionStack { keys, codes, account, .. } = &mut self.options;
        account.make_room(&mut self.pending, keys.len() - first_option)?;
        self.pending.extend(first_option..keys.len());
        let (waiting, mut count) = (&mut self.pending[first_pending..], 0);
        for (option, &code) in codes.iter().enumerate().skip(first_option) {
            waiting[count] = option;
            count += usize::from(code == UNKNOWN);
        }
        self.pending.truncate(first_pending + count);
        // Following the longest moves first keeps the stack shallow, and meets losses early.
        let distance = |&option: &usize| keys[option].abs_diff(key);
        let waiting = &mut self.pending[first_pending..];
        let [first, .., last] = *waiting else { return Ok(UNKNOWN) };
        let is_numbered = plan.layout.is_numbered();
        let mut length_of =
            |end| if is_numbered { lister.sticks_between([key, keys[end]]) } else { distance(&end) };
        if length_of(first) > length_of(last) {
            waiting.reverse();
        }
        if plan.stops_early() && !is_numbered && !waiting.is_sorted_by_key(distance) {
            waiting.sort_unstable_by_key(distance);
        }
        // Threads that kept to one order would all need the same positions at the same time.
        if self.is_helper {
            waiting.swap((hash(key ^ StateKey::from(self.entered)) >> 32) as usize % count, count - 1);
        }
        Ok(UNKNOWN)
    }

    /// Takes the last position off the stack, and returns its code. After an error, it is still there.
    #[inline]
    fn leave(&mut self, memo: &Memo, crew: Option<&Crew>) -> Result<u64, Surfacing> {
        if self.unnoted == MOST_UNNOTED {
            memo.note(std::mem::take(&mut self.unnoted));
            if memo.is_crowded() {
                return Err(Surfacing::Crowded(0, UNKNOWN));
            }
        }
        let depth = self.depth() - 1;
        let DiveFrame { key, first_option, verdict, .. } = self.stack[depth];
        let code = match verdict {
            UNKNOWN => {
                let extras = self.options.extras.get(first_option..).unwrap_or_default();
                self.umpire.of_options(&self.options.codes[first_option..], extras).ok_or(Surfacing::Unfit)?
            }
            code => code,
        };
        let is_repeated = crew.is_some() && memo.get(key) != UNKNOWN;
        if !is_repeated && !memo.insert(key, code) {
            return Err(Surfacing::Crowded(key, code));
        }
        self.unnoted += usize::from(!is_repeated);
        self.repeats =
            [self.repeats[0] + u64::from(is_repeated), self.repeats[1] + u64::from(crew.is_some())];
        self.cut(depth, crew);
        Ok(code)
    }

    /// Drops the positions from this depth on.
    #[inline]
    fn cut(&mut self, depth: usize, crew: Option<&Crew>) {
        let Some(frame) = self.stack.get(depth) else { return };
        self.options.truncate(frame.first_option);
        self.pending.truncate(frame.first_pending);
        if let Some(crew) = crew.filter(|_| depth < self.claimed) {
            self.stack[depth..self.claimed]
                .iter()
                .for_each(|frame| crew.claim_of(frame.key).0.store(0, Relaxed));
            self.claimed = depth;
        }
        self.stack.truncate(depth);
    }

    #[cold]
    fn tick(&mut self, steps: u64, memo: &Memo, tether: &mut Tether) -> Result<(), Surfacing> {
        tether.budget.check()?;
        if let Some(meter) = &mut tether.meter
            && meter.tick(steps as usize)?
        {
            tether.budget.report("positions searched", memo.entries() as u64, None);
        }
        let Some(crew) = tether.crew else { return Ok(()) };
        if crew.is_recalled.load(Relaxed) || self.depth() > DEEPEST_SHARED {
            return Err(Surfacing::Recalled);
        }
        if let [repeated, left @ FAIR_TRIAL..=u64::MAX] = self.repeats {
            self.repeats = [0; 2];
            if 5 * repeated > left {
                return Err(Surfacing::Recalled);
            }
        }
        let codes = self.stack.iter().take(WATCHED).map(|frame| memo.get(frame.key));
        if let Some((depth, code)) = codes.enumerate().find(|&(_, code)| code != UNKNOWN) {
            self.cut(depth + 1, Some(crew));
            self.stack[depth].verdict = code;
        }
        for frame in &self.stack[self.claimed..] {
            let (claim, own) = crew.claim_of(frame.key);
            claim.store(own, Relaxed);
        }
        self.claimed = self.depth();
        Ok(())
    }
}
