//! A game on a fixed number of heaps, as automata: its positions and its moves.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::endings::has_inductive_outcomes;
use super::logic::{AFTER, BOUND, Cases, Translator, VALUE, exactly};
use super::moves::{Splits, assume_move, splits};
use crate::automata::{Affine, Algebra, Dfa, DownwardDfa, NumberSystem, Track};
use crate::claim::Provable;
use crate::form::plain_families;
use crate::objection::{Checked, Construct, Objection, Translated, require};
use crate::rules::operator::Binary;
use crate::rules::{Expr, Form, MoveFamily};

/// Heaps and memories together. Each is a track before a move and another after it.
pub const MOST_SLOTS: usize = 6;
/// The sets of values that one move may play at once. Six values have so many.
const MOST_SETS: usize = 64;

/// The values of one memory that a proof covers. Its track holds the value less `least`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MemoryRange {
    pub least: i64,
    pub most: Option<i64>,
}

/// Every method that takes an [`Algebra`] needs one in the model's numeration.
#[derive(Clone, Debug)]
pub struct Model {
    numeration: NumberSystem,
    form: Arc<Form>,
    heaps: usize,
    ranges: Vec<MemoryRange>,
    positions: Dfa,
    moves: Dfa,
    /// The same moves, each under the first family that has it.
    families: Vec<Dfa>,
    /// In place of `families`, where the numeration has long carries: what must all hold for a move of each.
    factored: Vec<Vec<DownwardDfa>>,
    splits: Vec<Splits>,
}

impl MemoryRange {
    pub(super) fn excludes(self, translator: &mut Translator, value: &Cases) -> Checked<Dfa> {
        let below = translator.compare(Binary::Less, value, &exactly(Affine::constant(self.least)))?;
        let Some(most) = self.most else { return Ok(below) };
        let above = translator.compare(Binary::Greater, value, &exactly(Affine::constant(most)))?;
        Ok(translator.algebra.or(&below, &above)?)
    }
}

/// The number of memories, with each part's counted apart.
pub fn memories(form: &Form, heaps: usize) -> usize {
    form.memory.len() + heaps / form.part_width * form.part_memory.len()
}

impl Model {
    /// `ranges` are for the shared memory, and then each part's. No move may leave them.
    pub fn new(
        algebra: &mut Algebra,
        form: &Arc<Form>,
        heaps: usize,
        ranges: &[MemoryRange],
    ) -> Checked<Self> {
        require(has_inductive_outcomes(form), Objection::NotClassic)?;
        require(heaps > 0 && heaps.saturating_add(ranges.len()) <= MOST_SLOTS, Objection::TooManySlots)?;
        let fits = form.heap_count.map_or(heaps.is_multiple_of(form.part_width), |count| count == heaps);
        require(fits, Objection::OtherGame)?;
        require(ranges.len() == memories(form, heaps), Objection::RangesDoNotMatch)?;
        let mut model = Self {
            numeration: algebra.numeration(),
            form: form.clone(),
            heaps,
            ranges: ranges.into(),
            positions: Dfa::constant(true),
            moves: Dfa::constant(false),
            families: Vec::new(),
            factored: Vec::new(),
            splits: Vec::new(),
        };
        model.read_positions(algebra)?;
        model.read_moves(algebra)?;
        Ok(model)
    }

    fn read_positions(&mut self, algebra: &mut Algebra) -> Checked<()> {
        for slot in 0..self.slots() {
            let track = Affine::track(slot);
            let within = match (slot as usize).checked_sub(self.heaps).map(|memory| self.ranges[memory]) {
                Some(MemoryRange { least, most: Some(most) }) => {
                    algebra.at_most(&track.shifted(least)?, &Affine::constant(most))
                }
                _ => algebra.at_most(&Affine::default(), &track),
            }?;
            self.positions = algebra.and(&self.positions, &within)?;
        }
        Ok(())
    }

    fn read_moves(&mut self, algebra: &mut Algebra) -> Checked<()> {
        // A split needs the values of its parts to add up, so it is read only in the game that one heap plays.
        let may_split = self.form.heap_count == Some(1) && self.ranges.is_empty() && self.form.is_normal();
        for family in plain_families(&self.form, self.heaps, MOST_SETS)? {
            if family.split.is_some() {
                require(may_split && family.effects.is_empty(), Construct::CoupledSplit.into())?;
                let found = splits(self.translator(algebra)?, &family)?;
                self.splits.push(found);
            } else {
                self.read_family(algebra, &family)?;
            }
        }
        self.moves = algebra.and(&self.moves, &self.positions)?;
        Ok(())
    }

    fn read_family(&mut self, algebra: &mut Algebra, family: &MoveFamily) -> Checked<()> {
        let mut translator = self.translator(algebra)?;
        let unchanged = assume_move(&mut translator, family, self.heaps, &self.ranges)?;
        // A veto counts the moves, so it needs them whole.
        let found = if self.numeration.has_long_carries() && self.form.veto.is_none() {
            let factors = [translator.assumed, unchanged].concat();
            let factors = factors.iter().map(|own| algebra.downward(own)).collect::<Result<Vec<_>, _>>()?;
            let outline = algebra.joined(&factors, &|track| track >= BOUND || self.is_open_memory(track))?;
            self.factored.push(factors);
            outline
        } else {
            let changed = translator.conclusion()?.0;
            let found = algebra.all([&changed].into_iter().chain(&unchanged).chain([&self.positions]))?;
            self.families.push(algebra.without(&found, &self.moves)?);
            found
        };
        self.moves = algebra.or(&self.moves, &found)?;
        Ok(())
    }

    /// True for the track of a memory with no upper bound, before or after a move.
    fn is_open_memory(&self, track: Track) -> bool {
        let memory = ((track % AFTER) as usize).checked_sub(self.heaps);
        memory.and_then(|memory| self.ranges.get(memory)).is_some_and(|range| range.most.is_none())
    }

    /// The positions and the moves do not depend on where a memory starts.
    pub(super) fn starting_with(&self, slot: usize, value: i64) -> Self {
        let mut form = Form::clone(&self.form);
        form.memory[slot].start = Expr::Const(value);
        Self { form: Arc::new(form), ..self.clone() }
    }

    pub fn numeration(&self) -> NumberSystem {
        self.numeration
    }

    pub fn form(&self) -> &Arc<Form> {
        &self.form
    }

    pub fn heaps(&self) -> usize {
        self.heaps
    }

    pub fn ranges(&self) -> &[MemoryRange] {
        &self.ranges
    }

    /// The number of heaps and memories.
    pub fn slots(&self) -> Track {
        (self.heaps + self.ranges.len()) as Track
    }

    /// The tracks of an automaton that gives this quantity.
    pub fn tracks(&self, of: Provable) -> Vec<Track> {
        (0..self.slots()).chain((of == Provable::Grundy).then_some(VALUE)).collect()
    }

    /// The positions that are covered.
    pub fn positions(&self) -> &Dfa {
        &self.positions
    }

    /// Relates each position to the results of its moves, other than splits.
    ///
    /// Where the moves are kept as factors, this says nothing of a memory with no upper bound. It may then hold
    /// more than the moves, which is enough to show that play ends. [`moves_into`](Self::moves_into) is exact.
    pub fn moves(&self) -> &Dfa {
        &self.moves
    }

    /// The factors of each family. If there are any, there is no veto and there are no [`families`](Self::families).
    pub(super) fn factored(&self) -> &[Vec<DownwardDfa>] {
        &self.factored
    }

    /// Sets of moves that share none, and together are all of [`moves`](Self::moves).
    pub(super) fn families(&self) -> &[Dfa] {
        &self.families
    }

    pub fn splits(&self) -> &[Splits] {
        &self.splits
    }

    /// Reads expressions over the positions.
    pub(super) fn translator<'a>(&self, algebra: &'a mut Algebra) -> Checked<Translator<'a>> {
        let mut translator = Translator::new(algebra, self.heaps);
        for (track, range) in (self.heaps as Track..).zip(&self.ranges) {
            let value = Affine::track(track).shifted(range.least)?;
            let bound = range.most.map(|most| translator.algebra.at_most(&value, &Affine::constant(most)));
            translator.assumed.extend(bound.transpose()?);
            translator.memory.push(exactly(value));
        }
        Ok(translator)
    }

    /// The starting value of each memory, from the heaps and the memories before it.
    pub fn starts(&self) -> Vec<Expr> {
        let form = &self.form;
        let own = (0..self.heaps / form.part_width).flat_map(|part| {
            let first_memory = form.memory.len() + part * form.part_memory.len();
            form.part_memory.iter().map(move |memory| {
                memory.start.rewrite(&mut |node| match node {
                    Expr::Memory(slot) => Some(Expr::Memory(first_memory + slot)),
                    _ => node.heap_index().map(|index| Expr::heap_at(part * form.part_width + index)),
                })
            })
        });
        form.memory.iter().map(|memory| memory.start.clone()).chain(own).collect()
    }

    /// Reads expressions over the openings, where each memory has its starting value.
    fn opening_translator<'a>(&self, algebra: &'a mut Algebra) -> Checked<Translator<'a>> {
        let mut translator = Translator::new(algebra, self.heaps);
        for start in self.starts() {
            let value =
                translator.value(&start).map_err(|objection| objection.within(Translated::MemoryStart))?;
            translator.memory.push(value);
        }
        Ok(translator)
    }

    /// The members that are openings, without the tracks of the memory.
    pub(super) fn openings_in(&self, algebra: &mut Algebra, set: &Dfa) -> Checked<Dfa> {
        let (mut translator, mut set) = (self.opening_translator(algebra)?, set.clone());
        let starts = translator.memory.clone();
        for ((track, range), start) in (self.heaps as Track..).zip(&self.ranges).zip(starts) {
            require(range.excludes(&mut translator, &start)?.is_empty(), Objection::StartOutOfRange)?;
            let own = exactly(Affine::track(track).shifted(range.least)?);
            let is_start = translator.compare(Binary::Equal, &start, &own)?;
            let started = translator.algebra.and(&set, &is_start)?;
            set = translator.algebra.exists(&started, |other| other == track)?;
        }
        Ok(set)
    }

    /// What a formula says of each opening, as a set like a theorem's on the tracks of the heaps.
    pub fn formula_set(&self, algebra: &mut Algebra, formula: &Expr, of: Provable) -> Checked<Dfa> {
        let formula =
            formula.rewrite(&mut |node| (*node == Expr::HeapCount).then_some(Expr::Const(self.heaps as i64)));
        let mut translator = self.opening_translator(algebra)?;
        let set = match of {
            Provable::Losing => translator.truth(&formula),
            Provable::Grundy => translator
                .value(&formula)
                .and_then(|value| translator.compare(Binary::Equal, &value, &exactly(Affine::track(VALUE)))),
        };
        let set = set.map_err(|objection| objection.within(Translated::Formula))?;
        let all = algebra.exists(&self.positions, |track| track >= self.heaps as Track)?;
        Ok(algebra.and(&set, &all)?)
    }

    /// The names of the heaps and memories on the tracks, for people.
    pub fn track_names(&self) -> Vec<String> {
        let form = &self.form;
        let own = (1..=self.heaps / form.part_width)
            .flat_map(|part| form.part_memory.iter().map(move |memory| format!("{}{part}", memory.name)));
        let memory = form.memory.iter().map(|memory| memory.name.clone()).chain(own).zip(&self.ranges);
        let shifted = memory.map(|(name, range)| match range.least {
            0 => name,
            least => format!("{name} {} {}", if least < 0 { '+' } else { '-' }, least.unsigned_abs()),
        });
        form.names_of(self.heaps).into_iter().chain(shifted).collect()
    }
}
