//! The part of a routine that works a cell's code out from those of its options.

use nimlab_native::{Array, Computation, Label, Operation, Var};

use super::codes::{Coding, IN_A_WORD};
use crate::compile::{Coder, Course, MoveCoder, Numeric, Test};
use crate::convention::{self, Goal, Quota};
use crate::game::lead_at_end;
use crate::rules::Form;
use crate::rules::operator::Binary;
use crate::structure::interval::Interval;

/// A routine keeps a list of the winning moves, up to as many as are needed.
pub const MOST_WINS_NEEDED: u64 = 64;

/// It is made anew for each cell.
pub enum Tallier {
    /// Counts the distinct options that lose.
    Wins { quota: Quota, found: Array, count: Var, has_others: Var, on_win: Option<Label> },
    /// The AND of the options' codes, and where to go once that shows a loss.
    AllWin(Var, Option<Label>),
    /// The values that were seen, as the bits of a word.
    WordOfValues(Var),
    /// A value was seen if its item of the array holds the stamp.
    Stamps(Array, Numeric),
    /// The worst that an option is for the opponent, less what the move earns.
    Worst(Var),
}

const NO_OPTION: i64 = i64::MAX;

impl Tallier {
    /// The length of the array of stamps, whose last item is never stamped.
    pub fn stamps_needed(coding: Coding) -> usize {
        if coding.goal == Goal::Grundy {
            (coding.most as usize).next_power_of_two().max(256) * 2 + 1
        } else {
            0
        }
    }

    /// With `on_win`, the routine jumps there as soon as the cell is seen to win.
    pub fn new(
        coder: &mut Coder,
        form: &Form,
        coding: Coding,
        stamps: (Array, Numeric),
        (on_win, is_flat): (Option<Label>, bool),
    ) -> Self {
        match convention::of(form).quota() {
            _ if coding.goal == Goal::Grundy && coding.most < IN_A_WORD => {
                Self::WordOfValues(coder.variable_at(0i64))
            }
            _ if coding.goal == Goal::Grundy => Self::Stamps(stamps.0, stamps.1),
            Some(quota)
                if coding.goal == Goal::Outcome && (on_win.is_some() && !is_flat || quota.counts_moves) =>
            {
                let [count, has_others] = [(); 2].map(|()| coder.variable_at(0i64));
                Self::Wins {
                    quota,
                    found: coder.scratch(quota.wins_needed as usize),
                    count,
                    has_others,
                    on_win,
                }
            }
            _ if coding.goal == Goal::Outcome => Self::AllWin(coder.variable_at(coding.no_move()), on_win),
            _ => Self::Worst(coder.variable_at(NO_OPTION)),
        }
    }

    /// True if nearly every option is a win, and a loss is best dealt with out of line.
    pub fn expects_wins(&self) -> bool {
        matches!(self, Self::Wins { .. })
    }

    /// Leaves the cell if it is already seen to win.
    pub fn stop_if_won(&self, coder: &mut Coder) {
        if let Self::AllWin(all, Some(on_win)) = *self {
            let all = coder.read(all, Coder::ANY);
            coder.require(Test::unequal(all, 0i64), on_win);
        }
    }

    /// Takes in an option: its code and its cell, and what the move earns.
    pub fn see(&self, coder: &mut Coder, code: &Numeric, cell: &Numeric, gain: &Numeric) {
        match *self {
            Self::Wins { has_others, .. } => {
                let (done, is_lost) = (coder.open(), coder.open());
                coder.require(Test::unequal(code, 0i64), is_lost);
                coder.set(has_others, &Numeric::ONE);
                coder.jump(done);
                coder.close();
                self.count_win(coder, cell, done);
                coder.close();
            }
            Self::AllWin(all, _) => coder.update(all, Operation::And, code),
            Self::WordOfValues(word) => {
                let bit = coder.operate(&Numeric::ONE, Operation::ShiftLeft, code, Coder::ANY);
                coder.update(word, Operation::Or, &bit);
            }
            Self::Stamps(stamps, ref stamp) => coder.store(stamps, code, stamp),
            Self::Worst(worst) => {
                let (option, so_far) =
                    (coder.binary(Binary::Subtract, code, gain), coder.read(worst, Coder::ANY));
                coder.demand(Test::less(&option, NO_OPTION));
                let worse = coder.binary(Binary::Min, &so_far, &option);
                coder.set(worst, &worse);
            }
        }
    }

    fn count_win(&self, coder: &mut Coder, cell: &Numeric, done: Label) {
        let Self::Wins { quota, found, count, on_win, .. } = *self else { return };
        let needed = quota.wins_needed as i64;
        let so_far = coder.read(count, Interval::new(0, (needed - i64::from(on_win.is_some())).into()));
        coder.require(Test::less(&so_far, needed), done);
        let last = coder.add(&so_far, -1, 1i64);
        let index = coder.open_count(&Numeric::ZERO, &last, Course::Up).value;
        let earlier = coder.load(found, index, Coder::ANY);
        coder.require(Test::unequal(earlier, cell), done);
        coder.close_loop();
        if let Some(on_win) = on_win {
            coder.require(Test::less(&so_far, needed - 1), on_win);
        }
        coder.store(found, so_far, cell);
        coder.increase(count, 1i64);
    }

    /// The code of the cell, once all its options are seen. The routine jumps to `too_wide` if it has none.
    pub fn verdict(&self, moves: &mut MoveCoder, form: &Form, coding: Coding, too_wide: Label) -> Numeric {
        let coder = &mut *moves.coder;
        let code = match *self {
            Self::Wins { quota, count, has_others, on_win, .. } => {
                let most = quota.wins_needed - u64::from(on_win.is_some());
                let count = coder.read(count, Interval::new(0, most.into()));
                let has_enough = coder.truth(&Test::equal(&count, quota.wins_needed as i64));
                let [at_end, if_all_win] = [quota.at_end.is_win(), quota.all_winning_suffices].map(i64::from);
                let without_others =
                    coder.select(&Test::equal(count, 0i64), &at_end.into(), &if_all_win.into());
                let has_others = coder.read(has_others, Interval::new(0, 1));
                let otherwise = coder.select(&Test::equal(has_others, 0i64), &without_others, &Numeric::ZERO);
                coder.binary(Binary::BitOr, &has_enough, &otherwise)
            }
            Self::AllWin(all, _) => {
                let all = coder.read(all, Interval::new(0, coding.no_move().into()));
                let [has_loss, is_over] = [0, coding.no_move()].map(|code| Test::equal(&all, code));
                let has_loss = coder.truth(&has_loss);
                let at_end = convention::of(form).at_end().is_win();
                if at_end { coder.select(&is_over, &Numeric::ONE, &has_loss) } else { has_loss }
            }
            Self::WordOfValues(word) => {
                let word = coder.read(word, Coder::ANY);
                let carried = coder.add(&word, 1, 1i64);
                let changed = coder.operate(&word, Operation::Xor, &carried, Coder::ANY);
                let lowest_ones = coder.operate(&word, Operation::And, &changed, Coder::ANY);
                let count = Computation::Popcount(coder.operand(&lowest_ones));
                coder.compute(count, Interval::new(0, 64))
            }
            Self::Stamps(stamps, ref stamp) => {
                let (value, values) = (coder.variable_at(0i64), Interval::new(0, u32::MAX.into()));
                let round = coder.open_loop();
                let candidate = coder.read(value, values);
                let seen = coder.load(stamps, candidate, values);
                coder.require(Test::equal(seen, stamp), round.exit);
                coder.increase(value, 1i64);
                coder.close_loop();
                coder.read(value, values)
            }
            Self::Worst(worst) => return best_merit(moves, form, coding, worst, too_wide),
        };
        coder.require(Test::at_most(&code, coding.most), too_wide);
        code
    }
}

fn best_merit(moves: &mut MoveCoder, form: &Form, coding: Coding, worst: Var, too_wide: Label) -> Numeric {
    let coder = &mut *moves.coder;
    let (code, done, at_end) = (coder.variable(), coder.open(), coder.open());
    let worst = coder.read(worst, Coder::ANY);
    let (least, most) = (coding.range().low as i64, coding.most);
    coder.require(
        Test::less(&worst, if coding.goal == Goal::Score { NO_OPTION } else { coding.no_move() }),
        at_end,
    );
    if coding.goal == Goal::Score {
        coder.require(Test::at_most(least, &worst), too_wide);
        coder.require(Test::at_most(&worst, most), too_wide);
    }
    let worst = coder.named(&worst, coding.range());
    let mut reversed = coder.add(least + most, -1, &worst);
    if coding.goal == Goal::Length {
        // One move further from the end, and so one nearer to a draw, which it must not reach.
        for side in [-1, 1] {
            coder.require(Test::unequal(&worst, coding.zero + side), too_wide);
            let [from, to] = [coder.add(0i64, side, coding.zero), coder.add(0i64, side, &worst)];
            let is_on_side = coder.truth(&Test::less(from, to));
            reversed = coder.add(reversed, side, is_on_side);
        }
    }
    coder.set(code, &reversed);
    coder.jump(done);
    coder.close();

    let lead = moves.value(&lead_at_end(form));
    let coder = &mut *moves.coder;
    let merit = coder.add(0i64, if coding.goal == Goal::Length { coding.quickest_win() } else { 1 }, lead);
    coder.require(Test::at_most(least - coding.zero, &merit), too_wide);
    coder.require(Test::at_most(&merit, most - coding.zero), too_wide);
    let at_end = coder.add(merit, 1, coding.zero);
    coder.set(code, &at_end);
    coder.close();
    coder.read(code, coding.range())
}
