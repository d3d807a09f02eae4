//! Retrograde analysis of a whole box. One pass counts the moves of each cell and turns them round. Wins and losses
//! then spread backwards from where play ends, shortest first, and what they do not reach is a draw.

mod masks;
mod unmoves;

use std::ops::Range;

pub use self::masks::MOST_FORMULAS;
use self::masks::{FormulaMasks, MoveFormula};
use self::unmoves::Unmoves;
use super::circuit::{LaneSet, Numbers};
use super::lattice::RowStretch;
use super::schedule::{BatchLister, Landing, MoveBatch, MoveSchedule};
use super::{CellValues, OrSnag, Snag};
use crate::budget::{Account, Budget, Meter};
use crate::convention::{Fate, Goal, Remoteness, Value};
use crate::error::Result;
use crate::support::values::Values;

/// A cell below these counts its moves that are not known to lose.
const LOST: u8 = u8::MAX - 1;
const WON: u8 = u8::MAX;

struct BackwardCells {
    standings: Vec<u8>,
    lengths: Option<Values>,
    _account: Account,
}

impl CellValues for BackwardCells {
    #[inline]
    fn value(&self, cell: usize) -> Option<Value> {
        let fate = match self.standings[cell] {
            LOST => Fate::Loss,
            WON => Fate::Win,
            _ => Fate::Draw,
        };
        Some(
            self.lengths
                .as_ref()
                .map_or(fate.into(), |lengths| Remoteness::new(fate, lengths.get(cell)).into()),
        )
    }
}

struct BackwardPass {
    cells: BackwardCells,
    masks: FormulaMasks,
    /// The moves that the masks have no room for, once there are any.
    unmoves: Option<Box<Unmoves>>,
    /// The cells that are decided in so many moves, and those in one more.
    fronts: [Vec<u32>; 2],
    account: Account,
}

/// About the bytes that a cell takes, if most moves share their formulas.
pub fn bytes_a_cell(goal: Goal) -> f64 {
    if goal == Goal::Length { 5.0 } else { 3.0 }
}

/// The lattice has one layer, and the schedule no rays.
pub fn analyse(
    schedule: &MoveSchedule,
    goal: Goal,
    (most_lanes, most_formulas): (usize, usize),
    budget: &Budget,
) -> OrSnag<Box<dyn CellValues>> {
    let (count, mut account) = (schedule.lattice.cells(), budget.account());
    let lengths = (goal == Goal::Length).then(|| Values::new(count, budget)).transpose()?;
    let mut pass = BackwardPass {
        cells: BackwardCells { standings: account.filled(count, 0)?, lengths, _account: account },
        masks: FormulaMasks::new(count, most_formulas, budget),
        unmoves: None,
        fronts: Default::default(),
        account: budget.account(),
    };
    let mut lister = BatchLister::new(schedule, budget);
    for stretch in schedule.lattice.stretches(most_lanes, count) {
        schedule.lattice.enter(stretch, 0, &mut lister.evaluator);
        pass.note_moves(stretch, &mut lister, budget)?;
        if lister.meter.tick(16 + stretch.lanes)? {
            budget.report("positions", stretch.first_cell as u64 / 2, Some(count as u64));
        }
    }
    pass.spread(budget)?;
    Ok(Box::new(pass.cells))
}

impl BackwardPass {
    fn note_moves(&mut self, stretch: RowStretch, lister: &mut BatchLister, budget: &Budget) -> OrSnag<()> {
        let (first, mut exits, mut batches) = (stretch.first_cell, Vec::new(), 0);
        let (ended, leads) = lister.each_batch(|MoveBatch { lanes, landing, .. }| {
            match landing {
                Landing::Cell { back } => self.add_moves(stretch, &lanes, &back, budget)?,
                Landing::End { lead } => exits.push((lanes, lead)),
                _ => unreachable!("the schedule has no rays"),
            }
            batches += 1;
            Ok(())
        })?;
        // A way out to a draw will count as one more.
        if batches >= usize::from(LOST - 1)
            && self.cells.standings[stretch.cells(1)].iter().any(|&moves| moves >= LOST - 1)
        {
            return Err(Snag::Unfit);
        }
        for lane in ended.runs().flatten() {
            self.decide(first + lane, Fate::of_lead(leads.get(lane)), 0)?;
        }
        let leaving = exits.iter().fold(LaneSet::NONE, |all, (lanes, _)| all.or(lanes, stretch.lanes));
        for lane in leaving.runs().flatten() {
            let own = exits.iter().filter(|(lanes, _)| lanes.contains(lane));
            let best = Fate::of_lead(-own.map(|(_, lead)| lead.get(lane)).min().unwrap_or(0));
            match (best, &mut self.cells.standings[first + lane]) {
                (Fate::Draw, moves) => *moves += 1,
                (Fate::Win, _) | (Fate::Loss, 0) => self.decide(first + lane, best, 1)?,
                _ => {}
            }
        }
        Ok(())
    }

    /// Counts one move from each of the lanes, and turns it round.
    fn add_moves(
        &mut self,
        stretch: RowStretch,
        lanes: &LaneSet,
        back: &Numbers,
        budget: &Budget,
    ) -> Result<()> {
        /// Among many pieces, one with fewer moves than this seldom has a formula that serves again.
        const LEAST_PIECE: usize = 12;
        let (first, flags, Range { start: mut lane, end }) =
            (stretch.first_cell, lanes.bytes(stretch.lanes), lanes.hull());
        // Between the lanes with a move, the numbers may be anything.
        let rise = |lane: usize| back.get(lane + 1).wrapping_sub(back.get(lane));
        let bends = (lane + 1..end - 1).filter(|&lane| rise(lane) != rise(lane - 1));
        let has_few_pieces =
            matches!(back, Numbers::Even { .. }) || bends.take(LEAST_PIECE).count() < LEAST_PIECE;
        let mut unplaced = lane;
        while lane < end {
            let (step, mut last) = match back {
                Numbers::Even { step, .. } => (*step, end - 1),
                _ if flags[lane] == 0 || lane + 1 == end => (0, lane),
                _ => {
                    (rise(lane), (lane..end - 1).find(|&later| rise(later) != rise(lane)).unwrap_or(end - 1))
                }
            };
            let next = last + 1;
            while last > lane && flags[last] == 0 {
                last -= 1;
            }
            let is_regular = flags[lane] == 1 && (has_few_pieces || last + 1 - lane >= LEAST_PIECE);
            if is_regular && step != 1 && i32::try_from(step).is_ok() {
                let (source, slope) = ((first + lane) as i64, 1 - step);
                let formula = MoveFormula { slope, offset: source - back.get(lane) - slope * source };
                if let Some(number) = self.masks.number(formula)? {
                    self.masks.add(
                        number,
                        first + lane..first + last + 1,
                        &flags[lane..],
                        &mut self.cells.standings,
                    );
                    self.add_unmoves(first, lanes, unplaced..lane, back, budget)?;
                    unplaced = next;
                }
            }
            lane = next;
        }
        self.add_unmoves(first, lanes, unplaced..end, back, budget)
    }

    fn add_unmoves(
        &mut self,
        first: usize,
        lanes: &LaneSet,
        among: Range<usize>,
        back: &Numbers,
        budget: &Budget,
    ) -> Result<()> {
        let standings = &mut self.cells.standings;
        for run in lanes.runs_within(among) {
            standings[first..][run.clone()].iter_mut().for_each(|moves| *moves = moves.saturating_add(1));
            match &mut self.unmoves {
                Some(unmoves) => unmoves,
                none => none.insert(Box::new(Unmoves::new(standings.len(), budget)?)),
            }
            .add(first, run, back)?;
        }
        Ok(())
    }

    /// The length is 0 or 1.
    #[inline]
    fn decide(&mut self, cell: usize, fate: Fate, length: usize) -> Result<()> {
        if fate == Fate::Draw {
            return Ok(());
        }
        self.cells.standings[cell] = if fate.is_win() { WON } else { LOST };
        self.account.push(&mut self.fronts[length], cell as u32)
    }

    fn spread(&mut self, budget: &Budget) -> Result<()> {
        const GROUP: usize = 256;
        let Self {
            cells: BackwardCells { standings, lengths, .. },
            masks,
            unmoves,
            fronts: [front, next],
            account,
        } = self;
        let (mut meter, mut length, mut decided) = (Meter::new(budget), 0, 0);
        let (mut found, mut looked_up) = (vec![0; GROUP * MOST_FORMULAS + 1], [(0, false); GROUP]);
        while !(front.is_empty() && next.is_empty()) {
            for group in front.chunks(GROUP) {
                // In a loop of their own, the misses of the cache overlap.
                for (&cell, looked_up) in group.iter().zip(&mut looked_up) {
                    *looked_up = (masks.at(cell as usize), standings[cell as usize] == LOST);
                    lengths.as_mut().map_or(Ok(()), |lengths| lengths.set(cell as usize, length))?;
                }
                let (standings, mut count) = (&mut standings[..], 0);
                for (&cell, &(bits, is_lost)) in group.iter().zip(&looked_up) {
                    masks.each_source(cell as usize, bits, |source| {
                        found[count] = source as u32;
                        count += usize::from(settles(&mut standings[source], is_lost));
                    });
                }
                account.make_room(next, count)?;
                next.extend_from_slice(&found[..count]);
                if let Some(unmoves) = unmoves {
                    let had_room = next.capacity();
                    for (&cell, &(_, is_lost)) in group.iter().zip(&looked_up) {
                        unmoves.each_source(cell as usize, |source| {
                            next.extend(settles(&mut standings[source], is_lost).then_some(source as u32));
                        });
                    }
                    account.charge(((next.capacity() - had_room) * size_of::<u32>()) as u64)?;
                }
                decided += group.len();
                if meter.tick(4 * group.len())? {
                    budget.report(
                        "positions",
                        (standings.len() + decided) as u64 / 2,
                        Some(standings.len() as u64),
                    );
                }
            }
            std::mem::swap(front, next);
            next.clear();
            length += 1;
        }
        Ok(())
    }
}

/// Tells a cell of one of its options. True if that decides it. It has no branch, since none could be predicted.
#[inline(always)]
fn settles(standing: &mut u8, is_option_lost: bool) -> bool {
    let is_open = *standing < LOST;
    let is_decided = is_open & (is_option_lost | (*standing == 1));
    *standing = std::hint::select_unpredictable(
        is_decided,
        LOST + u8::from(is_option_lost),
        standing.wrapping_sub(is_open.into()),
    );
    is_decided
}
