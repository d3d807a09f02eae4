//! The machine code that lists the moves of one state: as keys where a move only adds to one, or else as changes.

use std::sync::Arc;

use nimlab_native::{Array, Item, Var};

use super::DiveRules;
use super::changes::{EDIT, END, LARGEST_VALUE, MOST_SLOTS, PIECE, SLOT_UNIT, SPLIT, VALUE_UNIT, WRITE};
use super::digits::{KeyDigit, KeyDigits};
use super::layout::{KeyLayout, KeyPacking};
use super::spread::{RunningTotal, StateSpread, sticks_in};
use crate::compile::{
    Coder, Course, MoveCoder, Numeric, Program, StateCode, StepCode, Style, Test, WriteCode,
};
use crate::convention;
use crate::game::lead_at_end;
use crate::rules::edit::Edit;
use crate::rules::form::Effect;
use crate::rules::operator::Binary;
use crate::rules::{Expr, Form, MoveFamily, rows};
use crate::structure::facts::Facts;
use crate::structure::interval::Interval;
use crate::structure::symmetry::trying_equal_heaps_once;

/// The places in the array through which a run is steered.
pub mod control {
    /// The two words of the key, or else the number of heaps.
    pub const INPUT: usize = 0;
    /// How many numbers were listed.
    pub const LISTED: usize = 2;
    /// Where none were, and the lead is needed.
    pub const LEAD: usize = 3;
    pub const PLACES: usize = 4;
}

/// The numbers that the moves of one state may come to.
pub const LIST_LENGTH: usize = 1 << 18;
const LIST_ENDS: Interval = Interval { low: 0, high: LIST_LENGTH as i128, ..Coder::ANY };
/// The steps for one state. They take a few milliseconds.
const FUEL: i64 = 1 << 22;
const MOST_COPIES_OF_PIECE: i64 = 256;

/// Its arrays are the controls, the state and the list. It returns 0, unless it leaves the state to the portable path.
pub struct OptionRoutine {
    pub program: Program,
    /// For each slot of the state, as far as the longest goes.
    pub ranges: Vec<Interval>,
    pub list: ListKind,
    /// From the states that have keys, no move fails or leads to one that has none, and play ends.
    pub is_orderly: bool,
}

#[derive(Clone, Copy)]
pub enum ListKind {
    /// So many words of each key, and then any gain.
    Keys { words: usize },
    /// The caller gives it the state, whose length may or may not vary.
    Changes { has_one_length: bool },
}

/// What both kinds of routine have.
struct ListWriter {
    controls: Array,
    state: Array,
    list: Array,
    end: Var,
}

/// A slot of the state, and where its value comes from.
#[derive(Clone, Copy)]
enum SlotSource {
    Digit(KeyDigit),
    /// It is 1 if the digit is more than `rank`, and then stands for a heap of this size.
    Flag {
        digit: KeyDigit,
        rank: i64,
        size: i64,
    },
    Total(RunningTotal),
}

impl OptionRoutine {
    /// `None` if the rule cannot be compiled.
    pub fn new(
        rules: &DiveRules,
        layout: &KeyLayout,
        spread: &StateSpread,
        needs_leads: bool,
    ) -> Option<Self> {
        let form = &*rules.form;
        // A veto counts results, so they must be told apart before their heaps are sorted.
        let are_results_unclear =
            form.has_scores() || form.splits() || layout.is_reduced && form.edits_rows();
        if convention::of(form).counts_moves() && are_results_unclear || spread.longest() == 0 {
            return None;
        }
        let lead = needs_leads.then(|| lead_at_end(form));
        let (played, lead, digits, sources) = match &layout.packing {
            KeyPacking::Slots(digits) if !form.splits() => {
                (form, lead.as_ref(), digits, digits.digits.iter().copied().map(SlotSource::Digit).collect())
            }
            KeyPacking::Counts(counts) => {
                let (memory, runs) = counts.digits.digits.split_at(counts.totals.len());
                let memory = memory.iter().zip(&counts.totals);
                let mut sources = Vec::from_iter(
                    memory.map(|(&digit, total)| total.map_or(SlotSource::Digit(digit), SlotSource::Total)),
                );
                for (run, &digit) in counts.items.chunk_by(i64::eq).zip(runs) {
                    sources.extend(run.iter().zip(0..).map(|(&size, rank)| SlotSource::Flag {
                        digit,
                        rank,
                        size,
                    }));
                }
                (&counts.flagged.0, needs_leads.then_some(&counts.flagged.1), &counts.digits, sources)
            }
            _ => return Self::of_changes(rules, layout, spread, lead.as_ref()),
        };
        // On a board, much of a rule is about which cells lie where, and that is all worked out here.
        let style = Style { most_copies: 16 * rules.tuning.most_copies, ..Style::default() };
        let always_ends = Facts::always_ends(form);
        style.first_that_fits(|style| Self::of_keys((played, lead), (digits, &sources), always_ends, style))
    }

    fn of_keys(
        (form, lead): (&Form, Option<&Expr>),
        (digits, sources): (&KeyDigits, &[SlotSource]),
        always_ends: bool,
        style: &Style,
    ) -> Option<Self> {
        let (mut coder, words) = (Coder::new(FUEL), digits.words());
        let writer = ListWriter::new(&mut coder, sources.len());
        let word = |word: usize| {
            coder.load(
                writer.controls,
                control::INPUT + word,
                Interval::new(0, (digits.volumes[word] - 1).into()),
            )
        };
        let key = Vec::from_iter((0..words).map(word));
        let ranges = unpack(&mut coder, &key, sources, writer.state);
        let heaps = form.heaps_in(&vec![0; ranges.len()]).into();
        let state = StateCode { array: writer.state, ranges, heaps, moving: None, steady_in: 0 };
        let mut adder = KeyAdder::new(sources, &state.ranges, words);
        let mut moves = MoveCoder::new(&mut coder, form, &state, style);
        moves.each_move(&mut |moves, step| {
            let offsets = adder.offsets(moves, step);
            let mut numbers = Vec::from_iter(
                key.iter().zip(offsets).map(|(word, offset)| moves.coder.add(word, 1, offset)),
            );
            numbers.extend(form.has_scores().then(|| step.gain.clone()));
            writer.append(moves.coder, &numbers);
        });
        writer.finish(&mut moves, lead);
        let ends = always_ends || adder.may_rise != adder.may_fall;
        let is_orderly = ends && adder.stays_in_range && coder.failures() == 0;
        Some(Self {
            program: coder.finish()?,
            ranges: state.ranges,
            list: ListKind::Keys { words },
            is_orderly,
        })
    }

    fn of_changes(
        rules: &DiveRules,
        layout: &KeyLayout,
        spread: &StateSpread,
        lead: Option<&Expr>,
    ) -> Option<Self> {
        let form = &*rules.form;
        let ranges = if matches!(layout.packing, KeyPacking::Slots(_)) {
            spread.ranges()
        } else {
            spread.even_ranges(form)
        };
        let has_one_length = spread.has_one_length();
        let mut played = match ranges.len() {
            MOST_SLOTS.. => return None,
            _ if rules.adds_rows => on_one_row(form),
            _ if layout.is_reduced && rules.canon().only_sorts_heaps(form) => trying_equal_heaps_once(form),
            _ => form.clone(),
        };
        let mark = spread.cell_ends(form)[1].checked_add(1)?;
        let removals = played.families.extract_if(.., |family| removes_in_group(family));
        let removals = removals.map(|family| marking(family, mark)).collect();
        let removals = Form { families: removals, ..played.clone() };
        let style = Style { most_copies: rules.tuning.most_copies, ..Style::default() };
        let program = style.first_that_fits(|style| {
            let (mut coder, most_heaps) = (Coder::new(FUEL), form.heaps_in(&vec![0; ranges.len()]));
            let writer = ListWriter::new(&mut coder, ranges.len());
            let heaps = match has_one_length {
                true => most_heaps.into(),
                false => coder.load(writer.controls, control::INPUT, Interval::new(0, most_heaps as i128)),
            };
            let state =
                StateCode { array: writer.state, ranges: ranges.clone(), heaps, moving: None, steady_in: 0 };
            MoveCoder::new(&mut coder, &removals, &state, style).each_move(&mut |moves, step| {
                writer.append_move(moves, step, Some((form.memory.len(), mark)))
            });
            let mut moves = MoveCoder::new(&mut coder, &played, &state, style);
            moves.each_move(&mut |moves, step| writer.append_move(moves, step, None));
            writer.finish(&mut moves, lead);
            coder.finish()
        })?;
        Some(Self { program, ranges, list: ListKind::Changes { has_one_length }, is_orderly: false })
    }
}

/// A sum of rows, on states that hold at most one. Each family begins with the ends of its row.
fn on_one_row(form: &Form) -> Form {
    let within_row = |family: &MoveFamily| {
        let mut family = family.clone();
        for end in [Expr::Const(1), Expr::HeapCount] {
            let var = family.unbind(0).var;
            debug_assert!(var < rows::FREE_VAR);
            family = family.substitute(var, &end);
        }
        family.conditions.insert(0, Expr::Const(0).with(Binary::Less, Expr::HeapCount));
        family
    };
    Form { families: form.families.iter().map(within_row).collect(), ..form.clone() }
}

fn removes_in_group(family: &MoveFamily) -> bool {
    let only_removes = family.edits.iter().all(Edit::is_removal) && family.heap_effects().next().is_none();
    family.group.is_some() && !family.edits.is_empty() && only_removes && family.max_take.is_none()
}

/// The family, with each heap that it removes set to `mark` instead. Groups are compiled only for effects.
fn marking(mut family: MoveFamily, mark: i64) -> MoveFamily {
    let heaps = family.edits.drain(..).flat_map(|edit| edit.heaps);
    family.effects.extend(heaps.map(|heap| Effect::set(heap, Expr::Const(mark))));
    family
}

/// Stores the state that a key stands for, and returns the range of each slot.
fn unpack(coder: &mut Coder, key: &[Numeric], sources: &[SlotSource], state: Array) -> Vec<Interval> {
    let digit_of = |coder: &mut Coder, KeyDigit { low, radix, word, stride }| {
        let above =
            if radix == 1 { Numeric::ZERO } else { coder.binary(Binary::Divide, &key[word], &stride.into()) };
        let digit = coder.binary(Binary::Modulo, &above, &radix.into());
        coder.add(digit, 1, low)
    };
    let (mut ranges, mut sticks, mut sizes) =
        (vec![Interval::new(0, 1); sources.len()], Numeric::ZERO, Vec::new());
    // Running totals come before the flags that they follow.
    for (slot, &source) in sources.iter().enumerate().rev() {
        let value = match source {
            SlotSource::Digit(digit) => {
                ranges[slot] =
                    Interval::new(digit.low.into(), i128::from(digit.low) + i128::from(digit.radix - 1));
                digit_of(coder, digit)
            }
            SlotSource::Flag { digit, rank, size } => {
                let count = digit_of(coder, digit);
                let flag = if digit.radix == 2 { count } else { coder.truth(&Test::less(rank, count)) };
                sticks = coder.add(&sticks, size, &flag);
                sizes.push(size);
                flag
            }
            SlotSource::Total(total) => {
                ranges[slot] =
                    Interval::exactly(total.start).hull(Interval::exactly(total.at(sticks_in(&sizes))));
                coder.add(total.start, total.sign, &sticks)
            }
        };
        coder.store(state, slot, value);
    }
    ranges
}

/// Works out what a move adds to each word of the key.
struct KeyAdder {
    /// For each slot, the least and the most that it may be set to.
    ends: [Arc<[i64]>; 2],
    /// What a unit in each slot adds: to each word, and then to the error of each running total.
    weights: Vec<Arc<[i64]>>,
    words: usize,
    stays_in_range: bool,
    /// Both are set by a move that may leave the key as it is.
    may_rise: bool,
    may_fall: bool,
}

impl KeyAdder {
    fn new(sources: &[SlotSource], ranges: &[Interval], words: usize) -> Self {
        let to_word = |word| {
            let weight = |source: &SlotSource| match source {
                SlotSource::Digit(digit) | SlotSource::Flag { digit, .. } if digit.word == word => {
                    digit.stride
                }
                _ => 0,
            };
            sources.iter().map(weight).collect()
        };
        let to_error = |(own, source): (usize, &SlotSource)| {
            let SlotSource::Total(total) = source else { return None };
            let weight = |(slot, source): (usize, &SlotSource)| match source {
                SlotSource::Flag { size, .. } => -total.sign * size,
                _ => i64::from(slot == own),
            };
            Some(sources.iter().enumerate().map(weight).collect())
        };
        // A total that has no error is in range.
        let held = |(source, &range): (&SlotSource, &Interval)| {
            if let SlotSource::Total(_) = source { Coder::ANY } else { range }
        };
        let ranges = || sources.iter().zip(ranges).map(held);
        Self {
            ends: [
                ranges().map(|range| range.low as i64).collect(),
                ranges().map(|range| range.high as i64).collect(),
            ],
            weights: (0..words).map(to_word).chain(sources.iter().enumerate().filter_map(to_error)).collect(),
            words,
            stays_in_range: true,
            may_rise: false,
            may_fall: false,
        }
    }

    fn insist(&mut self, coder: &mut Coder, test: Test) {
        if coder.is_reached() && coder.decide(&test) != Some(true) {
            let excess = coder.excess();
            coder.require(test, excess);
            self.stays_in_range = false;
        }
    }

    fn offsets(&mut self, moves: &mut MoveCoder, step: &StepCode) -> Vec<Numeric> {
        moves.each_write(step, &mut |moves, WriteCode { slot, after, .. }| {
            let [low, high] = self.ends.each_ref().map(|ends| moves.coder.member(ends, slot));
            self.insist(moves.coder, Test::at_most(low, after));
            self.insist(moves.coder, Test::at_most(after, high));
        });
        let sum = |weights: &Arc<[i64]>| {
            moves.sum_of_writes(step, Numeric::ZERO, &mut |moves, WriteCode { slot, before, after }| {
                let (weight, change) =
                    (moves.coder.member(weights, slot), moves.coder.add(after, -1, before));
                match weight.constant() {
                    Some(weight) => moves.coder.add(0i64, weight, change),
                    None => moves.coder.binary(Binary::Multiply, &change, &weight),
                }
            })
        };
        let mut offsets = Vec::from_iter(self.weights.iter().map(sum));
        for error in offsets.split_off(self.words) {
            self.insist(moves.coder, Test::equal(error, 0i64));
        }
        let mut ranges = offsets.iter().rev().map(|offset| moves.coder.range(offset));
        let leading = ranges.find(|range| range.size() != 0).unwrap_or(Interval::exactly(0));
        if moves.coder.is_reached() {
            (self.may_rise, self.may_fall) =
                (self.may_rise || leading.high >= 0, self.may_fall || leading.low <= 0);
        }
        offsets
    }
}

impl ListWriter {
    fn new(coder: &mut Coder, slots: usize) -> Self {
        let [controls, state, list] =
            [control::PLACES, slots, LIST_LENGTH].map(|length| coder.given(Item::Long, length));
        for exit in coder.exits() {
            let aside = coder.open_cold(exit);
            coder.leave_with(1);
            coder.close_cold(aside);
        }
        Self { controls, state, list, end: coder.variable_at(0i64) }
    }

    fn append(&self, coder: &mut Coder, numbers: &[Numeric]) {
        for number in numbers {
            let end = coder.read(self.end, LIST_ENDS);
            coder.store(self.list, end, number);
            coder.increase(self.end, 1i64);
        }
    }

    fn append_change(&self, coder: &mut Coder, kind: impl Into<Numeric>, slot: &Numeric, value: &Numeric) {
        let excess = coder.excess();
        coder.require(Test::at_most(-LARGEST_VALUE, value), excess);
        coder.require(Test::at_most(value, LARGEST_VALUE), excess);
        let place = coder.add(kind, SLOT_UNIT, slot);
        let change = coder.add(place, VALUE_UNIT, value);
        self.append(coder, &[change]);
    }

    /// `removal` is the slot of the first heap, and a size that stands for a heap's removal.
    fn append_move(&self, moves: &mut MoveCoder, step: &StepCode, removal: Option<(usize, i64)>) {
        moves.each_write(step, &mut |moves, WriteCode { slot, after, .. }| {
            let kind = removal.map_or(WRITE.into(), |(first, mark)| {
                let on_heap = moves.coder.select(&Test::equal(after, mark), &EDIT.into(), &WRITE.into());
                moves.coder.select(&Test::at_most(first, slot), &on_heap, &WRITE.into())
            });
            self.append_change(moves.coder, kind, slot, after);
        });
        for (slot, edit) in &step.edits {
            let kind = if edit.is_of_part { SPLIT } else { EDIT };
            self.append_change(moves.coder, kind, slot, &edit.heaps.len().into());
            let first = moves.coder.read(self.end, LIST_ENDS);
            moves.each_fragment(edit, &mut |moves, sizes, copies| {
                self.append_pieces(moves.coder, edit, sizes, copies)
            });
            if edit.is_of_part {
                let (has_piece, end) = (moves.coder.open(), moves.coder.read(self.end, LIST_ENDS));
                moves.coder.require(Test::equal(end, first), has_piece);
                self.append(moves.coder, &vec![PIECE.into(); edit.heaps.len()]);
                moves.coder.close();
            }
        }
        self.append_change(moves.coder, END, &Numeric::ZERO, &step.gain);
    }

    fn append_pieces(&self, coder: &mut Coder, edit: &Edit, sizes: &[Numeric], copies: &Numeric) {
        let (is_empty, excess) = (coder.open(), coder.excess());
        if !edit.keeps_zeros {
            let bits =
                sizes.iter().fold(Numeric::ZERO, |bits, size| coder.binary(Binary::BitOr, &bits, size));
            coder.require(Test::less(0i64, bits), is_empty);
        }
        coder.require(Test::at_most(copies, MOST_COPIES_OF_PIECE), excess);
        let round = (*copies != Numeric::ONE).then(|| coder.open_count(&Numeric::ONE, copies, Course::Up));
        sizes.iter().for_each(|size| self.append_change(coder, PIECE, &Numeric::ZERO, size));
        round.into_iter().for_each(|_| coder.close_loop());
        coder.close();
    }

    fn finish(&self, moves: &mut MoveCoder, lead: Option<&Expr>) {
        let end = moves.coder.read(self.end, LIST_ENDS);
        moves.coder.store(self.controls, control::LISTED, &end);
        if let Some(lead) = lead {
            let has_move = moves.coder.open();
            moves.coder.require(Test::equal(end, 0i64), has_move);
            let lead = moves.value(lead);
            moves.coder.store(self.controls, control::LEAD, lead);
            moves.coder.close();
        }
        moves.coder.leave_with(0);
    }
}
