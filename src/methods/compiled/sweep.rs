//! Runs the routine over a whole table, in rounds. Each round has one tactic, and ends with all its cells filled.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex};

use nimlab_native::Buffer;
use web_time::Instant;

use super::codes::{Codes, Coding};
use super::routine::{SweepRoutine, control, ending};
use super::tactics::{Sharing, Tactic, Tweak};
use super::tallier::Tallier;
use super::{SweepPlan, SweptTable};
use crate::budget::{Account, Budget};
use crate::compile::{Factors, Manner, Scratch, Style};
use crate::error::{Error, Result};
use crate::structure::interval::Interval;

/// About how long a thread goes without a look at the budget.
const SECONDS_A_CALL: f64 = 2e-4;
/// A tactic is kept for at most this many trials' time before the others are tried again.
const MOST_TRIALS_KEPT: f64 = 600.0;

/// Why a round is not finished.
enum Upset {
    TooWide,
    /// The rule is not compiled, or one position has too many moves.
    Unfit,
    Stopped(Error),
}

impl From<Error> for Upset {
    fn from(error: Error) -> Self {
        Self::Stopped(error)
    }
}

struct TableSweep<'a> {
    plan: &'a SweepPlan,
    style: Style,
    codes: Codes,
    /// For each manner, once it is needed.
    routines: [Option<ReadyRoutine>; 3],
    /// The first cell that is not filled.
    next: usize,
    /// The seconds that a cell has taken of late.
    pace: f64,
    best: Tactic,
    /// How many there may be. Asking the system takes time, so that waits until a table has proved long.
    threads: usize,
    wanted_ranges: Option<Vec<Interval>>,
    budget: &'a Budget,
}

struct ReadyRoutine {
    routine: SweepRoutine,
    /// What threads have finished with.
    desks: Mutex<Vec<Desk>>,
}

/// The arrays of one thread.
struct Desk {
    state: Vec<i64>,
    controls: Vec<i64>,
    stamps: Vec<u32>,
    scratch: Scratch,
    _account: Account,
}

/// What the threads of a round share.
struct SweepRound<'a> {
    plan: &'a SweepPlan,
    ready: &'a ReadyRoutine,
    table: Buffer<'a>,
    coding: Coding,
    cells: Range<usize>,
    run_length: usize,
    next_run: AtomicUsize,
    pace: f64,
    is_broken: AtomicBool,
    budget: &'a Budget,
}

/// `None` if the rule does not suit.
pub fn fill(plan: &SweepPlan, budget: &Budget) -> Result<Option<SweptTable>> {
    let cells = plan.lattice.cells();
    let mut account = budget.account();
    account.charge(plan.sieved().into())?;
    let style = Style {
        most_copies: plan.tuning.most_copies,
        most_table_bits: (2 * cells).clamp(1 << 16, 1 << 28),
        factors: Arc::new(Factors::sieving_to(plan.sieved())),
        manner: Manner::Plain,
    };
    let coding = plan.first_coding();
    let start = Instant::now();
    let Some(first) = ReadyRoutine::new(plan, coding, &style) else { return Ok(None) };
    let seconds_to_compile = start.elapsed().as_secs_f64();
    let (codes, routines, best) =
        (Codes::new(cells, coding, budget)?, [Some(first), None, None], Tactic::default());
    let mut sweep = TableSweep {
        plan,
        style,
        codes,
        routines,
        next: 0,
        pace: 1e-6,
        best,
        threads: 1,
        wanted_ranges: None,
        budget,
    };
    match sweep.run(seconds_to_compile) {
        Ok(()) => {
            let TableSweep { codes, wanted_ranges, .. } = sweep;
            Ok(Some(SweptTable { lattice: plan.lattice.clone(), codes, wanted_ranges }))
        }
        Err(Upset::Stopped(error)) => Err(error),
        Err(_) => Ok(None),
    }
}

impl ReadyRoutine {
    fn new(plan: &SweepPlan, coding: Coding, style: &Style) -> Option<Self> {
        Some(Self { routine: SweepRoutine::new(plan, coding, style)?, desks: Mutex::default() })
    }
}

impl TableSweep<'_> {
    fn run(&mut self, seconds_to_compile: f64) -> Result<(), Upset> {
        let (start, trial) = (Instant::now(), self.plan.tuning.trial_seconds);
        let stops_early = self.routines[0].as_ref().is_some_and(|ready| ready.routine.stops_early);
        self.keep_on(trial * (2.0 + 1e3 * seconds_to_compile))?;
        while self.next < self.plan.lattice.cells() {
            self.threads = self.budget.threads();
            for change in Tweak::all(stops_early, self.threads > 1) {
                let rival = change.made_in(self.best);
                if rival != self.best && self.next < self.plan.lattice.cells() {
                    self.try_out(rival)?;
                }
            }
            self.keep_on((3.0 * start.elapsed().as_secs_f64()).min(MOST_TRIALS_KEPT * trial))?;
        }
        Ok(())
    }

    /// Fills cells in the best way known, for about so long.
    fn keep_on(&mut self, seconds: f64) -> Result<(), Upset> {
        let start = Instant::now();
        while self.next < self.plan.lattice.cells() {
            // Later cells may be far dearer, so a round at most doubles the table.
            let cells = ((seconds / 2.0 / self.pace) as usize).clamp(1, self.next.max(16));
            match self.round(self.best, cells)? {
                Some(pace) => self.pace = pace,
                None => self.best.sharing = Sharing::Alone,
            }
            if start.elapsed().as_secs_f64() >= seconds {
                break;
            }
        }
        Ok(())
    }

    /// Compares a tactic with the best, on the cells just before and just after.
    fn try_out(&mut self, rival: Tactic) -> Result<(), Upset> {
        let cells = (self.plan.tuning.trial_seconds / self.pace) as usize + 1;
        if rival.run_length(&self.plan.lattice, self.pace, self.plan.tuning).is_some() {
            self.pace = self.round(self.best, cells)?.unwrap_or(self.pace);
            // Threads are worth having only if they are clearly faster.
            let margin = if rival.sharing == Sharing::Alone { 1.05 } else { 0.95 };
            if let Some(pace) = self.round(rival, cells)?.filter(|&pace| pace < margin * self.pace) {
                (self.best, self.pace) = (rival, pace);
            }
        }
        Ok(())
    }

    /// Fills about so many cells, and returns the seconds that each took. `None` if it filled none.
    fn round(&mut self, tactic: Tactic, cells: usize) -> Result<Option<f64>, Upset> {
        loop {
            match self.round_at_this_width(tactic, cells) {
                Err(Upset::TooWide) => {
                    let wider = self.codes.coding.wider(self.plan.form.splits()).ok_or(Upset::Unfit)?;
                    self.codes.widen(self.next, wider, self.budget)?;
                    self.routines = Default::default();
                }
                pace => return pace,
            }
        }
    }

    fn round_at_this_width(&mut self, tactic: Tactic, cells: usize) -> Result<Option<f64>, Upset> {
        const LEAST_RUNS_A_THREAD: usize = 3;
        let Self { plan, budget, next, pace, .. } = *self;
        let (all_cells, coding, is_shared) =
            (plan.lattice.cells(), self.codes.coding, tactic.sharing != Sharing::Alone);
        let run_length = tactic.run_length(&plan.lattice, pace, plan.tuning).filter(|_| next < all_cells);
        let ready = &mut self.routines[tactic.manner as usize];
        if ready.is_none() && run_length.is_some() {
            *ready = ReadyRoutine::new(plan, coding, &Style { manner: tactic.manner, ..self.style.clone() });
            (ready.is_some() || tactic != self.best).then_some(()).ok_or(Upset::Unfit)?;
        }
        let (Some(ready), Some(run_length)) = (&*ready, run_length) else { return Ok(None) };
        let end = match is_shared {
            true => (next + cells.max(LEAST_RUNS_A_THREAD * self.threads * run_length))
                .next_multiple_of(run_length),
            false => next + cells,
        };
        let (cells, table, next_run) =
            (next..end.min(all_cells), self.codes.buffer(), (next / run_length).into());
        let round = SweepRound {
            plan,
            ready,
            table,
            coding,
            cells,
            run_length,
            next_run,
            pace,
            is_broken: false.into(),
            budget,
        };
        let (seconds, end) = (round.run(is_shared)?, round.cells.end);
        for Desk { controls, .. } in ready.desks.lock().expect("no thread has panicked").iter() {
            if controls[control::HAS_GAPS] != 0 {
                let wanted = self.wanted_ranges.get_or_insert_with(|| plan.ranges.clone());
                for (range, ends) in wanted.iter_mut().zip(controls[control::OUTSIDE..].chunks(2)) {
                    *range = range.hull(Interval::new(ends[0].into(), ends[1].into()));
                }
            }
        }
        self.next = end;
        budget.report("positions", end as u64, Some(all_cells as u64));
        Ok(Some(seconds.max(1e-9) / (end - next) as f64))
    }
}

impl SweepRound<'_> {
    /// Returns the seconds that it took.
    fn run(&self, is_shared: bool) -> Result<f64, Upset> {
        let first_upset = Mutex::new(None);
        let work = || {
            if let Err(cause) = self.work() {
                first_upset.lock().expect("no thread has panicked").get_or_insert(cause);
                self.is_broken.store(true, Relaxed);
            }
        };
        let seconds = self.budget.on_threads(is_shared, |threads| {
            let start = Instant::now();
            match threads {
                1 => work(),
                _ => rayon::scope(|scope| {
                    (1..threads).for_each(|_| scope.spawn(|_| work()));
                    work();
                }),
            }
            start.elapsed().as_secs_f64()
        });
        first_upset.into_inner().expect("no thread has panicked").map_or(Ok(seconds), Err)
    }

    fn new_desk(&self) -> Result<Desk> {
        let (program, ranges, mut account) =
            (&self.ready.routine.program, &self.plan.ranges, self.budget.account());
        let stamps = Tallier::stamps_needed(self.coding);
        account.charge(program.scratch_bytes() + (stamps * size_of::<u32>()) as u64)?;
        let ends = ranges.iter().flat_map(|range| [range.low as i64, range.high as i64]);
        Ok(Desk {
            state: vec![0; ranges.len()],
            controls: [0; control::OUTSIDE].into_iter().chain(ends).collect(),
            stamps: vec![0; stamps],
            scratch: program.scratch(),
            _account: account,
        })
    }

    /// Runs are taken in order, so the earliest that is unfinished never waits.
    fn work(&self) -> Result<(), Upset> {
        let spare = self.ready.desks.lock().expect("no thread has panicked").pop();
        let mut desk = spare.map_or_else(|| self.new_desk(), Ok)?;
        let (state, controls) = (Buffer::new(&mut desk.state), Buffer::new(&mut desk.controls));
        let buffers = desk.scratch.buffers(&[self.table, state, controls, Buffer::new(&mut desk.stamps)]);
        // To begin a cell again costs about as much as to wait this long.
        controls.set(control::PATIENCE, (self.pace * 4e9).min(1e7) as i64);
        let mut unchecked = 0;
        loop {
            let first = self.next_run.fetch_add(1, Relaxed).saturating_mul(self.run_length);
            if first >= self.cells.end {
                break;
            }
            let cells =
                first.max(self.cells.start)..first.saturating_add(self.run_length).min(self.cells.end);
            self.fill_run(cells, &buffers, [state, controls], &mut unchecked)?;
        }
        self.ready.desks.lock().expect("no thread has panicked").push(desk);
        Ok(())
    }

    /// `unchecked` is how many cells may still be filled before the next look at the budget.
    fn fill_run(
        &self,
        mut cells: Range<usize>,
        buffers: &[Buffer],
        [state, controls]: [Buffer; 2],
        unchecked: &mut usize,
    ) -> Result<(), Upset> {
        let read = |place| controls.get(place).unwrap_or(0) as usize;
        while !cells.is_empty() && !self.is_broken.load(Relaxed) {
            let most_cells = (SECONDS_A_CALL / self.pace) as usize + 1;
            let end = cells.end.min(cells.start + most_cells);
            if *unchecked < end - cells.start {
                self.budget.check()?;
                *unchecked = most_cells;
            }
            *unchecked -= end - cells.start;
            for axis in self.plan.lattice.axes() {
                state.set(
                    axis.slot,
                    axis.first + axis.step * (cells.start / axis.spacing % axis.extent) as i64,
                );
            }
            controls.set(control::CELL, cells.start as i64);
            controls.set(control::END, end as i64);
            cells.start = match self.ready.routine.program.run(buffers) {
                ending::DONE => end,
                ending::WAITING => self.wait_for(read(control::AWAITED)).map(|()| read(control::CELL))?,
                ending::OUT_OF_FUEL if read(control::CELL) > cells.start => read(control::CELL),
                ending::TOO_WIDE => return Err(Upset::TooWide),
                _ => return Err(Upset::Unfit),
            };
        }
        Ok(())
    }

    /// Lets the other thread get somewhat ahead, since two that work on one line of the cache slow each other.
    fn wait_for(&self, cell: usize) -> Result<()> {
        const SECONDS_AHEAD: f64 = 3e-6;
        const SPINS: u32 = 1 << 10;
        let last_of_run = cell - cell % self.run_length + (self.run_length - 1);
        let ahead = (cell + (SECONDS_AHEAD / self.pace) as usize).min(last_of_run);
        for spins in 1u32.. {
            if self.table.get(ahead) != Some(self.coding.unknown()) || self.is_broken.load(Relaxed) {
                break;
            }
            std::hint::spin_loop();
            if spins.is_multiple_of(SPINS) {
                self.budget.check()?;
                std::thread::yield_now();
            }
        }
        Ok(())
    }
}
