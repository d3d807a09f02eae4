//! Moves that cut a part in two at any of a range of places, as in Cutcake.
//!
//! As the cut slides, each piece moves along a line of states. The values on each line are kept side by side, so a
//! cut costs two reads where any other move costs a run of the rule and a look-up for each piece.

use std::sync::Arc;

use hashbrown::HashMap;
use nimlab_forms::Canonical;

use super::store::ValueStore;
use super::valuer::StateLedger;
use crate::budget::{Account, Budget, Meter};
use crate::convention::Addend;
use crate::error::Result;
use crate::eval::Formulas;
use crate::limits;
use crate::methods::addition::part_game::PartGame;
use crate::rules::expr::{Binding, List};
use crate::rules::{Expr, Form, MoveFamily};
use crate::structure::facts::Facts;
use crate::structure::linear::Linear;

const UNKNOWN: Addend = Addend(u32::MAX);

pub struct Cuts {
    /// For each family of cuts: its condition, the ends of its range, and the heaps of each piece at each end.
    families: Vec<Formulas>,
    /// The other families.
    rest: PartGame,
    first_heap: usize,
    /// By a state of the line with 0 in the heap that varies, and then that heap's slot.
    places: HashMap<Vec<i64>, usize>,
    lines: Vec<Vec<Addend>>,
    slides: Vec<([PieceTrack; 2], usize)>,
    /// Room for a state, or for a key of `places`.
    scratch: Vec<i64>,
    meter: Meter,
    account: Account,
}

/// Where one piece lies at each cut.
struct PieceTrack {
    /// At the first cut.
    state: Vec<i64>,
    /// The one heap that varies, and by how much from cut to cut.
    slot: usize,
    stride: i64,
}

impl Cuts {
    /// `None` if the form has no such moves.
    pub fn of(form: &Arc<Form>, budget: &Budget) -> Option<Self> {
        let (mut families, mut others) = (Vec::new(), Vec::new());
        for family in &form.families {
            let Some(formulas) = formulas_of(form, family) else {
                others.push(family.clone());
                continue;
            };
            let formulas = Vec::from_iter(formulas.into_iter().map(|formula| (formula, family.span)));
            families.push(Formulas::new(form.clone(), &formulas, budget));
        }
        (!families.is_empty()).then(|| Self {
            families,
            rest: PartGame::new(&Arc::new(Form { families: others, ..Form::clone(form) }), budget),
            first_heap: form.memory.len(),
            places: HashMap::new(),
            lines: Vec::new(),
            slides: Vec::new(),
            scratch: Vec::new(),
            meter: Meter::new(budget),
            account: budget.account(),
        })
    }

    /// Offers the value that each cut leaves, and returns the game of the other moves.
    /// It offers nothing, and returns `None`, if some cuts of this state are not regular.
    pub fn offer_all(
        &mut self,
        state: &[i64],
        ledger: &mut StateLedger,
        store: &mut ValueStore,
        offer: &mut dyn FnMut(Canonical) -> Result<()>,
    ) -> Result<Option<&mut PartGame>> {
        self.slides.clear();
        if (0..self.families.len()).any(|family| self.lay_out(family, state).is_none()) {
            return Ok(None);
        }
        while let Some((tracks, cuts)) = self.slides.pop() {
            self.meter.tick(16 + cuts / 8)?;
            let lines = [self.line(&tracks[0], cuts)?, self.line(&tracks[1], cuts)?];
            // Past the middle, such cuts leave the same two pieces in the other order.
            let are_mirrored = lines[0] == lines[1]
                && [0, 1].into_iter().all(|piece| tracks[piece].size(0) == tracks[1 - piece].size(cuts - 1));
            let cuts = if are_mirrored { cuts.div_ceil(2) } else { cuts };
            let (mut cut, mut last) = (0, [UNKNOWN; 2]);
            while let Some(next) = self.next_change(&tracks, lines, cut..cuts, last) {
                let read = |cuts: &mut Self, piece: usize, ledger: &mut StateLedger| {
                    cuts.read(&tracks[piece], lines[piece], next, ledger)
                };
                if let (Some(first), Some(second)) = (read(self, 0, ledger)?, read(self, 1, ledger)?) {
                    last = [first, second];
                    if ledger.is_complete() {
                        offer(store.sum_of_two(last)?)?;
                    }
                }
                cut = next + 1;
            }
        }
        Ok(Some(&mut self.rest))
    }

    /// Adds the family's cuts to `slides`, if it has any here. `None` if they are not regular.
    fn lay_out(&mut self, family: usize, state: &[i64]) -> Option<()> {
        let (formulas, width) = (&mut self.families[family], state.len() - self.first_heap);
        let mut value = |index| formulas.value(index, state).ok();
        if value(0)? == 0 {
            return Some(());
        }
        let Ok(steps) = u64::try_from(value(2)?.checked_sub(value(1)?)?) else { return Some(()) };
        let steps = (steps < limits::MOVES_PER_POSITION).then_some(steps as i64)?;
        let mut track = |piece: usize| {
            let mut track = PieceTrack { state: state.into(), slot: self.first_heap, stride: 0 };
            let mut has_sticks = [false; 2];
            for (heap, slot) in (self.first_heap..state.len()).enumerate() {
                let index = 3 + 2 * (piece * width + heap);
                let ends = [value(index)?, value(index + 1)?];
                if ends[0] < 0 || ends[1] < 0 || ends[0] != ends[1] && track.stride != 0 {
                    return None;
                }
                if ends[0] != ends[1] {
                    (track.slot, track.stride) = (slot, (ends[1] - ends[0]) / steps);
                }
                track.state[slot] = ends[0];
                has_sticks = [0, 1].map(|end| has_sticks[end] || ends[end] > 0);
            }
            // A piece with no stick is dropped, and a line is held from 0, so it must not lie far out.
            (has_sticks == [true; 2] && track.largest(steps as usize + 1) <= 4 * steps as usize + 256)
                .then_some(track)
        };
        let tracks = [track(0)?, track(1)?];
        self.slides.push((tracks, steps as usize + 1));
        Some(())
    }

    /// The track's line, with room for all of it.
    fn line(&mut self, track: &PieceTrack, cuts: usize) -> Result<usize> {
        let Self { places, lines, scratch: key, account, .. } = self;
        key.clone_from(&track.state);
        key[track.slot] = 0;
        key.push(track.slot as i64);
        let place = match places.get(key) {
            Some(&place) => place,
            None => {
                account.charge((3 * size_of::<(Vec<i64>, usize)>() + size_of_val(&key[..])) as u64)?;
                account.push(lines, Vec::new())?;
                places.insert(key.clone(), lines.len() - 1);
                lines.len() - 1
            }
        };
        let (line, length) = (&mut lines[place], track.largest(cuts) + 1);
        if line.len() < length {
            let extra = length - line.len();
            account.make_room(line, extra)?;
            line.resize(length, UNKNOWN);
        }
        Ok(place)
    }

    /// The first of these cuts whose pieces are not known to have the values `last`.
    fn next_change(
        &self,
        [first, second]: &[PieceTrack; 2],
        lines: [usize; 2],
        mut cuts: std::ops::Range<usize>,
        last: [Addend; 2],
    ) -> Option<usize> {
        if last[0] == UNKNOWN {
            return cuts.next();
        }
        let (one, other) = (&self.lines[lines[0]][..], &self.lines[lines[1]][..]);
        cuts.find(|&cut| one[first.size(cut)] != last[0] || other[second.size(cut)] != last[1])
    }

    #[inline]
    fn read(
        &mut self,
        track: &PieceTrack,
        line: usize,
        cut: usize,
        ledger: &mut StateLedger,
    ) -> Result<Option<Addend>> {
        let known = &mut self.lines[line][track.size(cut)];
        if *known == UNKNOWN {
            self.scratch.clone_from(&track.state);
            self.scratch[track.slot] = track.size(cut) as i64;
            *known = ledger.value_or_want(&self.scratch)?.unwrap_or(UNKNOWN);
        }
        Ok(Some(*known).filter(|&known| known != UNKNOWN))
    }
}

impl PieceTrack {
    #[inline]
    fn size(&self, cut: usize) -> usize {
        usize::try_from(self.state[self.slot] + self.stride * cut as i64).unwrap_or(usize::MAX)
    }

    fn largest(&self, cuts: usize) -> usize {
        self.size(0).max(self.size(cuts - 1))
    }
}

/// `None` unless the family only cuts the part in two, with heaps that are linear in its one variable.
fn formulas_of(form: &Form, family: &MoveFamily) -> Option<Vec<Expr>> {
    let [Binding { var, list: List::Range(low, high) }] = &family.bindings[..] else { return None };
    let (pieces, turn) = (pieces_of(family)?, Expr::Memory(form.mover_slot()?));
    let is_linear =
        |size: &&Expr| Linear::of(size).terms.keys().all(|atom| *atom == Expr::Var(*var) || !atom.uses(*var));
    let only_cuts = family.effects.iter().all(|effect| effect.place == turn)
        && (&family.group, &family.gain, family.max_take, family.must_shrink) == (&None, &None, None, false);
    let is_regular = pieces.len() == 2
        && pieces.iter().all(|sizes| Some(sizes.len()) == form.heap_count && sizes.iter().all(is_linear))
        && !family.conditions.iter().any(|test| test.uses(*var));
    (only_cuts && is_regular && Facts::cannot_fail(family, form.heap_count)).then(|| {
        let at = |size: &Expr, end: &Expr| {
            size.rewrite(&mut |node| (*node == Expr::Var(*var)).then(|| end.clone()))
        };
        let ends = pieces.iter().flatten().flat_map(|size| [at(size, low), at(size, high)]);
        [Expr::all(family.conditions.clone()), low.clone(), high.clone()].into_iter().chain(ends).collect()
    })
}

/// The heaps of each piece, if the family always leaves one copy of each.
fn pieces_of(family: &MoveFamily) -> Option<Vec<Vec<&Expr>>> {
    let once = Expr::Const(1);
    match (&family.split, &family.edits[..]) {
        (Some(split), []) => {
            split.parts.iter().map(|(size, copies)| (*copies == once).then(|| vec![size])).collect()
        }
        (None, [edit]) if edit.is_of_part => (edit.fragments.iter())
            .map(|piece| {
                let is_certain =
                    piece.bindings.is_empty() && piece.condition == Expr::TRUE && piece.copies == once;
                is_certain.then(|| piece.sizes.iter().collect())
            })
            .collect(),
        _ => None,
    }
}
