//! Fills a box in which every move leads to an earlier cell, one stretch at a time.
//!
//! Moves to earlier stretches are taken first, each for all lanes at once. The [near](near) ones, which may stay
//! within the stretch, are then taken cell by cell.

mod near;
mod scale;
mod tape;

use std::ops::Range;

use self::near::{NearMoves, NearWork};
use self::scale::{Fates, LengthsIn, MeritScale, ScoresIn};
use self::tape::Tape;
use super::circuit::{LaneSet, Numbers};
use super::lattice::RowStretch;
use super::schedule::{BatchLister, Landing, MoveBatch, MoveSchedule};
use super::{CellValues, OrSnag, Snag};
use crate::budget::{Account, Budget};
use crate::convention::{Goal, Value};

/// With larger gains, scores would soon outgrow four bytes.
const SMALL_GAIN: i128 = 1 << 16;

const CACHED_CELLS: usize = 1 << 16;

#[derive(Clone, Copy)]
pub struct SweepJob<'a> {
    pub schedule: &'a MoveSchedule,
    pub goal: Goal,
    /// The only cells that are wanted, in order, unless all are.
    pub wanted: Option<&'a [usize]>,
    pub most_lanes: usize,
    pub instructions: pulp::Arch,
}

struct SweptCells<S: MeritScale> {
    cells: Vec<S::Cell>,
    first_cell: usize,
    /// Earlier cells that were wanted, in order.
    picked: Vec<(usize, S::Cell)>,
    _account: Account,
}

impl<S: MeritScale> CellValues for SweptCells<S> {
    #[inline]
    fn value(&self, cell: usize) -> Option<Value> {
        Some(S::value(match cell.checked_sub(self.first_cell) {
            Some(place) => *self.cells.get(place)?,
            None => self.picked[self.picked.binary_search_by_key(&cell, |&(cell, _)| cell).ok()?].1,
        }))
    }
}

impl SweepJob<'_> {
    /// Small cells are tried first.
    pub fn run(self, budget: &Budget) -> OrSnag<Box<dyn CellValues>> {
        let gain = self.schedule.largest_gain;
        let narrow = match self.goal {
            Goal::Length => self.fill::<LengthsIn<i16>>(budget),
            Goal::Score if gain < SMALL_GAIN => self.fill::<ScoresIn<i32>>(budget),
            Goal::Score => Err(Snag::Overflow),
            _ => self.fill::<Fates>(budget),
        };
        match narrow {
            Err(Snag::Overflow) if self.goal == Goal::Length => self.fill::<LengthsIn<i32>>(budget),
            Err(Snag::Overflow) if gain < ScoresIn::<i64>::LIMIT.into() => self.fill::<ScoresIn<i64>>(budget),
            filled => filled,
        }
    }

    /// The cells that are swept.
    pub fn end(self) -> usize {
        self.wanted.and_then(<[usize]>::last).map_or(self.schedule.lattice.cells(), |cell| cell + 1)
    }

    /// The cells of the tape: all, unless far fewer will do.
    fn room(self) -> usize {
        let MoveSchedule { lattice, farthest_back, .. } = self.schedule;
        let needed = farthest_back + self.most_lanes.min(lattice.row_length()) * lattice.layers();
        // A longer tape is moved up less often, which pays while it stays in the cache.
        let room = (2 * needed).max(CACHED_CELLS.min(4 * needed));
        if 2 * room < lattice.cells() { room } else { lattice.cells() }
    }

    fn needs_copy(self) -> bool {
        self.wanted.is_none() && self.room() < self.schedule.lattice.cells()
    }

    /// With the smallest cells that are tried.
    pub fn bytes(self) -> f64 {
        let MoveSchedule { lattice, lines, segment_paces, largest_gain, .. } = self.schedule;
        let width = match self.goal {
            Goal::Length => 2,
            Goal::Score if *largest_gain < SMALL_GAIN => 4,
            Goal::Score => 8,
            _ => 1,
        };
        let copy = if self.needs_copy() { lattice.cells() as f64 * width as f64 } else { 0.0 };
        copy + self.room() as f64 * (width * (1 + lines.len()) + 4 * segment_paces.len()) as f64
    }

    fn fill<S: MeritScale>(self, budget: &Budget) -> OrSnag<Box<dyn CellValues>> {
        let MoveSchedule { lattice, lines, segment_paces, farthest_back, .. } = self.schedule;
        let (mut account, mut copy, mut picked) = (budget.account(), Vec::new(), Vec::new());
        let mut wanted = self.wanted.unwrap_or_default().iter().copied().peekable();
        let mut tape = Tape::<S>::new(self.room(), lines.len(), segment_paces.len(), &mut account)?;
        account.make_room(&mut copy, if self.needs_copy() { lattice.cells() } else { 0 })?;
        let (mut lister, mut near, mut places) =
            (BatchLister::new(self.schedule, budget), NearWork::default(), 0..0);
        for stretch in lattice.stretches(self.most_lanes, self.end()) {
            places = tape.admit(stretch.cells(lattice.layers()), *farthest_back);
            self.fill_stretch(stretch, places.clone(), &mut tape, &mut lister, &mut near)?;
            if self.needs_copy() {
                copy.resize(stretch.first_cell, S::NO_MOVE);
                copy.extend_from_slice(&tape.planes[places.clone()]);
            }
            while let Some(cell) = wanted.next_if(|&cell| cell < tape.first_cell + places.end) {
                account.push(&mut picked, (cell, tape.planes[cell - tape.first_cell]))?;
            }
            if lister.meter.tick(16 + places.len() / 4)? {
                budget.report("positions", stretch.first_cell as u64, Some(self.end() as u64));
            }
        }
        tape.planes.truncate(places.end);
        let (cells, first_cell) = if self.needs_copy() { (copy, 0) } else { (tape.planes, tape.first_cell) };
        Ok(Box::new(SweptCells::<S> { cells, first_cell, picked, _account: account }))
    }

    fn fill_stretch<S: MeritScale>(
        self,
        stretch: RowStretch,
        places: Range<usize>,
        tape: &mut Tape<S>,
        lister: &mut BatchLister,
        near: &mut NearWork,
    ) -> OrSnag<()> {
        let (Self { schedule, instructions, .. }, layers) = (self, self.schedule.lattice.layers());
        // In one layer, the first values to come often cover the stretch, and are then simply written.
        let mut is_blank = true;
        near.clear();
        for layer in 0..layers {
            let spot = TapeSpot { first: places.start, lanes: stretch.lanes, layers, layer };
            schedule.lattice.enter(stretch, layer, &mut lister.evaluator);
            let (ended, leads) = lister.each_batch(|batch| {
                instructions.dispatch(
                    #[inline(always)]
                    || take(batch, spot, schedule, tape, near, &mut is_blank),
                )
            })?;
            instructions.dispatch(
                #[inline(always)]
                || match leads.constant() {
                    Some(lead) if is_blank && layers == 1 && ended.is_all(stretch.lanes) => {
                        tape.planes[places.clone()].fill(S::at_end(lead))
                    }
                    _ => {
                        spot.clear_if(&mut is_blank, tape);
                        for run in ended.runs() {
                            raise::<S>(tape, spot, run, &leads, S::at_end);
                        }
                    }
                },
            );
            for lines in &schedule.lines {
                let goes_on = lister.evaluator.select(lines.goes_on, &LaneSet::Run(0..stretch.lanes));
                near.lines_go_on.push(goes_on.ok_or(Snag::Unfit)?);
            }
        }
        instructions.dispatch(
            #[inline(always)]
            || {
                near.finish(places.clone(), schedule, tape);
                let is_safe = S::always_fits(schedule.lattice.cells(), schedule.largest_gain)
                    || tape.planes[places].iter().fold(true, |all, &cell| all & S::is_safe(cell));
                is_safe.then_some(()).ok_or(Snag::Overflow)
            },
        )
    }
}

/// One layer of a stretch, on the tape.
#[derive(Clone, Copy)]
struct TapeSpot {
    /// The place of the stretch's first cell.
    first: usize,
    lanes: usize,
    layers: usize,
    layer: usize,
}

impl TapeSpot {
    #[inline(always)]
    fn place(self, lane: usize) -> usize {
        self.first + self.layer + lane * self.layers
    }

    /// Gives all the stretch's cells the value of having no move yet.
    #[inline(always)]
    fn clear_if<S: MeritScale>(self, is_blank: &mut bool, tape: &mut Tape<S>) {
        if std::mem::take(is_blank) {
            tape.planes[self.first..][..self.lanes * self.layers].fill(S::NO_MOVE);
        }
    }

    /// The least and the most of `measure`, which is even wherever all of `numbers` are.
    #[inline(always)]
    fn extremes(lanes: &LaneSet, numbers: &[&Numbers], measure: impl Fn(usize) -> i64) -> (i64, i64) {
        let is_even = numbers.iter().all(|numbers| matches!(numbers, Numbers::Even { .. }));
        let widen = |(least, most): (i64, i64), value: i64| (least.min(value), most.max(value));
        lanes.runs().fold((i64::MAX, i64::MIN), |ends, run| match is_even {
            true => widen(widen(ends, measure(run.start)), measure(run.end - 1)),
            false => run.map(&measure).fold(ends, widen),
        })
    }
}

/// Takes the moves now if they lead to earlier stretches, and otherwise leaves them for later.
///
/// Neither the order of the cells nor the length of the tape is taken on trust.
#[inline(always)]
fn take<S: MeritScale>(
    MoveBatch { lanes, landing, gain }: MoveBatch,
    spot: TapeSpot,
    schedule: &MoveSchedule,
    tape: &mut Tape<S>,
    near: &mut NearWork,
    is_blank: &mut bool,
) -> OrSnag<()> {
    let (back, plane, segment) = match landing {
        Landing::End { lead } => {
            spot.clear_if(is_blank, tape);
            for run in lanes.runs() {
                match gain.constant() {
                    Some(gain) => raise(tape, spot, run, &lead, |lead| S::before(S::at_end(lead), gain)),
                    None => run.for_each(|lane| {
                        let cell = &mut tape.planes[spot.place(lane)];
                        *cell = S::before(S::at_end(lead.get(lane)), gain.get(lane)).max(*cell);
                    }),
                }
            }
            return Ok(());
        }
        Landing::Cell { back } => (back, 0, None),
        Landing::Line { back, lines } => (back, tape.plane_of_lines(lines), None),
        Landing::Segment { back, count, pace } => (back, 0, Some((count, pace))),
    };
    let target = |lane| spot.place(lane) as i64 - back.get(lane);
    let (mut earliest, latest) = TapeSpot::extremes(&lanes, &[&back], target);
    if let Some((count, pace)) = &segment {
        let farthest = |lane| target(lane) - (count.get(lane) - 1) * schedule.segment_paces[*pace] as i64;
        earliest = TapeSpot::extremes(&lanes, &[&back, count], farthest).0;
    }
    let is_far = latest < spot.first as i64;
    if earliest < 0 || !is_far && TapeSpot::extremes(&lanes, &[&back], |lane| back.get(lane)).0 < 1 {
        return Err(Snag::Unfit);
    }
    if !is_far || segment.is_some() {
        near.moves.push(NearMoves { layer: spot.layer, lanes, back, plane, segment, gain });
        return Ok(());
    }
    let is_shift = spot.layers == 1 && back.constant().is_some();
    let covers_blanks = is_shift && lanes.is_all(spot.lanes) && std::mem::take(is_blank);
    spot.clear_if(is_blank, tape);
    for run in lanes.runs() {
        if is_shift {
            let (own, option) = (spot.place(run.start), plane + target(run.start) as usize);
            let both = tape.planes.get_disjoint_mut([own..own + run.len(), option..option + run.len()]);
            let [cells, options] = both.expect("the options lie before the stretch");
            match gain.constant() {
                Some(gain) => improve::<S>(cells, options, |_| gain, covers_blanks),
                None if S::HAS_GAINS => {
                    let gains = &gain.spread(run)[..cells.len()];
                    improve::<S>(cells, options, |lane| gains[lane], covers_blanks);
                }
                None => improve::<S>(cells, options, |_| 0, covers_blanks),
            }
        } else {
            for lane in run {
                let gain = if S::HAS_GAINS { gain.get(lane) } else { 0 };
                let worth = S::before(tape.planes[plane + target(lane) as usize], gain);
                tape.planes[spot.place(lane)] = worth.max(tape.planes[spot.place(lane)]);
            }
        }
    }
    Ok(())
}

/// Raises each cell to what the move to its option is worth.
#[inline(always)]
fn improve<S: MeritScale>(
    cells: &mut [S::Cell],
    options: &[S::Cell],
    gain: impl Fn(usize) -> i64,
    are_blank: bool,
) {
    // The compiler would store only the cells that change, and masked stores are slow.
    let (zero, options) = (std::hint::black_box(S::Cell::default()), &options[..cells.len()]);
    for lane in 0..cells.len() {
        let worth = S::before(options[lane], gain(lane));
        cells[lane] = if are_blank { worth } else { worth.max(cells[lane]) ^ zero };
    }
}

/// Raises each cell of a run to what its lead is worth.
#[inline(always)]
fn raise<S: MeritScale>(
    tape: &mut Tape<S>,
    spot: TapeSpot,
    run: Range<usize>,
    leads: &Numbers,
    worth: impl Fn(i64) -> S::Cell,
) {
    match leads.constant().map(&worth) {
        Some(worth) if spot.layers == 1 => {
            tape.planes[spot.place(run.start)..][..run.len()]
                .iter_mut()
                .for_each(|cell| *cell = worth.max(*cell));
        }
        _ => run.for_each(|lane| {
            let cell = &mut tape.planes[spot.place(lane)];
            *cell = worth(leads.get(lane)).max(*cell);
        }),
    }
}
