//! What one program is to do, and the forms that it is written from.

use std::sync::Arc;

use super::draft::{ProgramDraft, ProgramLanguage};
use crate::budget::Budget;
use crate::contest::layout::{FieldRole, InputLayout};
use crate::contest::say::{Say, SayDetail};
use crate::convention::{self, Fate};
use crate::count::{CountJob, HeapChoices, SizeBounds};
use crate::error::{Error, Result};
use crate::rules::setting::Setting;
use crate::rules::{Definition, Form, Opening, Rule, open};
use crate::structure::parts::Parts;
use crate::{limits, text};

pub struct ExportTask<'a> {
    pub definition: &'a Definition,
    pub language: ProgramLanguage,
    /// Without it there are only functions.
    pub problem: Option<(&'a InputLayout, &'a Say)>,
    /// `None` is any number.
    pub heaps: Option<usize>,
    pub details: Vec<SayDetail>,
    pub needs_outcome: bool,
    /// The parameters that get their values when the program runs, each with whether it is a list.
    pub open: Vec<(&'a str, bool)>,
    /// The memories that do. They start as further open values.
    pub read_memories: Vec<&'a str>,
    /// With the open values left open, or if they cannot be, the sample's.
    pub form: Arc<Form>,
    /// Why they cannot be.
    pub unopened: Option<Error>,
    /// With some values for the open parameters, if any that were tried suit the rule.
    pub sample: Option<Rule>,
    pub budget: &'a Budget,
}

/// What a caller chooses.
#[derive(Clone)]
pub struct ExportWish<'a> {
    pub language: ProgramLanguage,
    pub problem: Option<(&'a InputLayout, &'a Say)>,
    pub heaps: Option<usize>,
    /// For functions. A problem says its own.
    pub details: Vec<SayDetail>,
}

impl<'a> ExportTask<'a> {
    pub fn new(definition: &'a Definition, wish: ExportWish<'a>, budget: &'a Budget) -> Result<Self> {
        let (layout, say) = wish.problem.unzip();
        let read = |role| layout.into_iter().flat_map(move |layout| layout.with_role(role));
        if let Some(field) = read(FieldRole::Memory).find(|field| field.is_list()) {
            return Err(Error::out_of_reach(text!("export-list-of-memories", name = &field.name)));
        }
        let open = match layout {
            Some(_) => read(FieldRole::Parameter).map(|field| (&*field.name, field.is_list())).collect(),
            None => missing_parameters(definition, budget),
        };
        let sample = samples(definition, &open, budget).next().map(|(_, rule)| rule);
        let (rule, unopened) = match (open::compile(definition, &open, budget), &sample) {
            (_, None) if open.is_empty() => (definition.compile(budget)?, None),
            (Err(error), Some(sample)) => (sample.clone(), Some(error)),
            (opened, _) => (opened?, None),
        };
        if !rule.starts_as_written() {
            return Err(Error::out_of_reach(text!("export-memory-too-large")));
        }
        let heaps = match (layout.and_then(InputLayout::heaps), wish.heaps) {
            (Some(read), Some(heaps)) if read != heaps => {
                return Err(Error::bad_input(text!("export-heaps-differ", read, heaps)));
            }
            (read, heaps) => read.or(heaps).or(rule.form.heap_count),
        };
        heaps.map_or(Ok(()), |heaps| Opening::new(&rule, budget).check_heap_count(heaps))?;
        say.map_or(Ok(()), |say| say.check_against(&rule.form))?;

        let (mut form, read_memories) =
            ((*rule.form).clone(), Vec::from_iter(read(FieldRole::Memory).map(|field| &*field.name)));
        for memory in form.memory.iter_mut().chain(&mut form.part_memory) {
            let index = read_memories.iter().position(|name| *name == memory.name);
            memory.start = index.map_or(memory.start.clone(), |index| open::number(open.len() + index));
        }
        let tells_outcome =
            |say: &Say| [Fate::Loss, Fate::Draw].iter().any(|&fate| say.of(fate) != say.of(Fate::Win));
        Ok(Self {
            definition,
            language: wish.language,
            problem: wish.problem,
            heaps,
            details: say.map_or(wish.details, |say| say.details().collect()),
            needs_outcome: say.is_none_or(|say| {
                tells_outcome(say) || say.details().any(|detail| detail == SayDetail::Winner)
            }),
            open,
            read_memories,
            form: Arc::new(form),
            unopened,
            sample,
            budget,
        })
    }

    pub fn draft(&self) -> ProgramDraft {
        let open = self.open.iter().copied().chain(self.read_memories.iter().map(|&name| (name, false)));
        let mut draft = ProgramDraft::new(self.language, open.clone().map(|(name, _)| name));
        let declared = open.zip(&draft.globals).map(|((_, is_list), name)| {
            draft.phrase(
                "statement",
                &[&draft.phrase("global", &[if is_list { "Heaps" } else { "Int" }, name])],
            )
        });
        let declared = Vec::from_iter(declared).join("\n");
        (!declared.is_empty()).then(|| draft.add_text(declared));
        draft
    }

    pub fn wants(&self, detail: SayDetail) -> bool {
        self.details.contains(&detail)
    }

    pub fn wants_move(&self) -> bool {
        self.details.iter().any(|detail| detail.is_of_move())
    }

    pub fn may_draw(&self) -> bool {
        let Form { aims, .. } = &*self.form;
        self.form.has_scores()
            || convention::is_loopy(&self.form)
            || aims.endings.iter().any(|ending| ending.fate == Fate::Draw)
    }

    /// The game of each run of heaps, if the position is a sum of those and nothing else.
    pub fn part(&self) -> Option<Arc<Form>> {
        part_of(&self.form)
    }

    /// The largest heap of any opening, if the rule assumes a bound.
    pub fn largest_heap(&self) -> Option<u64> {
        let rule = self.sample.as_ref().filter(|_| self.open.is_empty())?;
        let unbounded = open::LARGEST.unsigned_abs();
        let bounds = vec![SizeBounds { least: 0u8.into(), most: unbounded.into() }];
        let choices = HeapChoices { bounds, sizes: None, sorted: false, total: None };
        let heaps = self.heaps.map_or(0..=limits::TABLE_HEAPS as u64, |heaps| heaps as u64..=heaps as u64);
        let openings = CountJob::new(Arc::new(rule.clone()), heaps, choices).simplified();
        openings.choices.hull().most.try_into().ok().filter(|&most| most < unbounded)
    }

    pub fn samples(&self) -> impl Iterator<Item = (Vec<i64>, Rule)> {
        samples(self.definition, &self.open, self.budget)
    }
}

pub fn part_of(form: &Form) -> Option<Arc<Form>> {
    let is_whole_run = |kind: &Arc<Form>| {
        kind.heap_count == Some(form.part_width) && kind.memory.len() == form.part_memory.len()
    };
    Parts::sole_kind(form).filter(|kind| form.memory.is_empty() && is_whole_run(kind))
}

/// Each is a number, unless the rule reads only if it is a list.
fn missing_parameters<'a>(definition: &'a Definition, budget: &Budget) -> Vec<(&'a str, bool)> {
    const MOST_LISTS_TRIED: usize = 6;
    let names = definition.missing_params();
    let with_lists = |lists: usize| {
        Vec::from_iter(
            names
                .iter()
                .enumerate()
                .map(|(index, &name)| (name, index < MOST_LISTS_TRIED && lists >> index & 1 == 1)),
        )
    };
    let mut tries = (0..1 << names.len().min(MOST_LISTS_TRIED)).map(with_lists);
    tries.find(|open| open::compile(definition, open, budget).is_ok()).unwrap_or_else(|| with_lists(0))
}

/// The rule with rising and falling values of many sizes for the open parameters, wherever it takes them.
fn samples<'a>(
    definition: &'a Definition,
    open: &'a [(&'a str, bool)],
    budget: &'a Budget,
) -> impl Iterator<Item = (Vec<i64>, Rule)> + 'a {
    const SIZES: [i64; 9] = [2, 3, 4, 7, 12, 30, 1000, 1_000_003, 1_000_000_007];
    let count = open.len() as i64;
    let rising = move |size: i64, stride: i64| Vec::from_iter((0..count).map(|index| size + index * stride));
    let rows = SIZES
        .into_iter()
        .flat_map(move |size| [rising(size, 1), rising(size, size + 3), rising(size + count, -1)]);
    let rows = rows.step_by(if count > 1 { 1 } else { 3 }).take(if count > 0 { usize::MAX } else { 1 });
    rows.filter_map(|values| {
        let mut definition = definition.clone();
        for (&(name, is_list), &value) in open.iter().zip(&values) {
            let list = || Setting::list([1, 3, 3, 4].map(Into::into).into());
            definition.set(name, if is_list { list() } else { Setting::Number(value.into()) }).ok()?;
        }
        Some((values, definition.compile(budget).ok()?))
    })
}
