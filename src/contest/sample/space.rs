//! The cases that a layout allows within some bounds.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use dashu_int::{IBig, UBig};

use crate::contest::ProblemStatement;
use crate::contest::case::ProblemCase;
use crate::contest::layout::{FieldRole, FieldShape, InputField, InputLayout};
use crate::error::{Error, Result};
use crate::number::Int;
use crate::wording::quoted;
use crate::{limits, text};

/// Larger parameters would put most rules out of reach.
const USUAL_PARAMETER: u8 = 20;
/// The length of a list that is not the position.
const USUAL_COUNT: u8 = 5;

/// The limits of the cases that are made for a [`Problem`](crate::Problem). Start from the default and change fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CaseBounds {
    /// The least heap. The default is 0.
    pub min: Int,
    /// The largest heap. The default is 10^9.
    pub max: Int,
    /// The number of heaps, where the layout leaves it open. `None` is 1 to 10, or what the rule allows.
    pub heaps: Option<RangeInclusive<usize>>,
    /// The values of any name of the layout, or of each item of a list.
    ///
    /// A parameter that has none runs from 1 to 20, or to `max` in a game with a closed form.
    pub ranges: BTreeMap<String, RangeInclusive<Int>>,
}

impl Default for CaseBounds {
    fn default() -> Self {
        Self { min: 0.into(), max: 1_000_000_000.into(), heaps: None, ranges: BTreeMap::new() }
    }
}

/// What the choice of a field's value decides.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FieldUse {
    /// Nothing: it follows from others, or counts the cases.
    Bound,
    /// How many heaps there are.
    HeapCount,
    /// The length of another list, or how often the cases repeat.
    OtherCount,
    Heaps,
    Memory,
    Parameter,
}

#[derive(Clone)]
pub struct FieldRange {
    pub usage: FieldUse,
    pub least: IBig,
    pub most: IBig,
    /// `most` is only a default.
    is_open: bool,
}

/// The index of a field, and of an item in it.
pub type ItemPlace = (usize, usize);

#[derive(Clone)]
pub struct CaseSpace<'a> {
    pub layout: &'a InputLayout,
    pub ranges: Vec<FieldRange>,
    pub heaps: RangeInclusive<usize>,
    pub max: IBig,
    is_increasing: bool,
}

impl<'a> CaseSpace<'a> {
    pub fn new(statement: ProblemStatement<'a>, bounds: &CaseBounds) -> Result<Self> {
        let ProblemStatement { layout, is_increasing, .. } = statement;
        check_bounds(bounds, layout)?;
        let range_of = |(index, field): (usize, &InputField)| {
            let usage = usage_of(layout, index);
            let (least, most) = match bounds.ranges.get(&field.name) {
                Some(range) => (range.start().0.clone(), range.end().0.clone()),
                None => usual_range(statement, index, usage, bounds),
            };
            let is_open = field.role == FieldRole::Parameter && !bounds.ranges.contains_key(&field.name);
            within_alphabet(FieldRange { usage, least, most, is_open }, field)
        };
        let ranges = layout.fields.iter().enumerate().map(range_of).collect();
        let heaps = bounds.heaps.clone().unwrap_or(1..=limits::HEAPS);
        Ok(Self { layout, ranges, heaps, max: bounds.max.0.clone(), is_increasing })
    }

    /// `None` unless the layout reads a single number as a parameter, and no range was given for it.
    pub fn with_large_parameters(&self) -> Option<Self> {
        let (mut wider, mut has_grown) = (self.clone(), false);
        for (range, field) in wider.ranges.iter_mut().zip(&self.layout.fields) {
            if range.is_open
                && range.usage == FieldUse::Parameter
                && !field.is_list()
                && range.most < self.max
            {
                (range.most, has_grown) = (self.max.clone().min(i64::MAX.into()), true);
            }
        }
        has_grown.then_some(wider)
    }

    pub fn fields_for(&self, usage: FieldUse) -> impl Iterator<Item = usize> {
        (0..self.ranges.len()).filter(move |&field| self.ranges[field].usage == usage)
    }

    pub fn places(&self, case: &ProblemCase, usages: &[FieldUse]) -> Vec<ItemPlace> {
        let fields = (0..self.ranges.len()).filter(|&field| usages.contains(&self.ranges[field].usage));
        fields.flat_map(|field| (0..case.0[field].len()).map(move |item| (field, item))).collect()
    }

    /// The field that is the whole position.
    pub fn row(&self) -> Option<usize> {
        self.layout.fields.iter().position(|field| field.role == FieldRole::Position)
    }

    /// Every field at its least, and no list written out yet.
    pub fn blank(&self) -> ProblemCase {
        ProblemCase(self.ranges.iter().map(|range| vec![range.least.clone()].into()).collect())
    }

    /// Works out the fields that follow from others, and cuts or pads each list to its count.
    pub fn written_out(&self, mut case: ProblemCase) -> Option<ProblemCase> {
        self.work_out_givens(&mut case)?;
        for (index, (field, range)) in self.layout.fields.iter().zip(&self.ranges).enumerate() {
            let FieldShape::List(count) = &field.shape else { continue };
            let count =
                usize::try_from(case.value_of(count)?).ok().filter(|&count| count <= limits::HEAPS)?;
            if case.0[index].len() != count {
                case.items_mut(index).resize(count, range.least.clone());
            }
        }
        Some(case)
    }

    /// The case written out, if it is within the bounds.
    pub fn settled(&self, case: ProblemCase) -> Option<ProblemCase> {
        let mut case = self.written_out(case)?;
        for (index, (field, range)) in self.layout.fields.iter().zip(&self.ranges).enumerate() {
            if field.role == FieldRole::Position && self.is_increasing {
                case.items_mut(index).sort();
            }
            let is_within = |item: &IBig| range.least <= *item && *item <= range.most;
            let is_heap = matches!(field.role, FieldRole::Heap(_));
            let is_fit = |item: &IBig| {
                if range.usage == FieldUse::Bound { !is_heap || *item >= IBig::ZERO } else { is_within(item) }
            };
            case.0[index].iter().all(is_fit).then_some(())?;
        }
        let has_heaps = self.row().is_none_or(|row| self.heaps.contains(&case.0[row].len()));
        let has_cases =
            self.layout.forced_cases(&case).is_none_or(|count| (1..=limits::HEAPS).contains(&count));
        (has_heaps && has_cases && !self.ends_input(&case)).then_some(case)
    }

    fn ends_input(&self, case: &ProblemCase) -> bool {
        let is_read = |(field, _): &(&InputField, _)| !matches!(field.shape, FieldShape::Given(_));
        let mut items =
            self.layout.fields.iter().zip(&case.0).filter(is_read).flat_map(|(_, items)| items.iter());
        self.layout.ends_at_zero && items.next().is_none_or(IBig::is_zero)
    }

    fn work_out_givens(&self, case: &mut ProblemCase) -> Option<()> {
        for (index, field) in self.layout.fields.iter().enumerate() {
            if let FieldShape::Given(value) = &field.shape {
                case.items_mut(index)[0] = case.value_of(value)?;
            }
        }
        Some(())
    }

    /// How many heaps the counts of this case call for.
    pub fn length_of(&self, mut case: ProblemCase) -> Option<usize> {
        let row = self.row()?;
        let FieldShape::List(length) = &self.layout.fields[row].shape else { return None };
        self.work_out_givens(&mut case)?;
        usize::try_from(case.value_of(length)?).ok().filter(|length| self.heaps.contains(length))
    }

    /// Sets the last count of the position, so that there are as many heaps as can be up to `heaps`.
    pub fn fit_count(&self, case: &mut ProblemCase, heaps: usize) {
        let Some(row) = self.row() else { return };
        let FieldShape::List(length) = &self.layout.fields[row].shape else {
            return case.items_mut(row).resize(heaps, self.ranges[row].least.clone());
        };
        let Some(count) = self.fields_for(FieldUse::HeapCount).last() else { return };
        let (mut least, mut most) = (self.ranges[count].least.clone(), self.ranges[count].most.clone());
        while least < most {
            let middle = (&least + &most + IBig::ONE) >> 1usize;
            case.items_mut(count)[0] = middle.clone();
            let length = self.work_out_givens(case).and_then(|()| case.value_of(length));
            if length.is_some_and(|length| length <= heaps.into()) {
                least = middle
            } else {
                most = middle - 1
            }
        }
        case.items_mut(count)[0] = least;
    }

    /// The case with these heaps in the place of its own.
    pub fn with_heaps(&self, case: &ProblemCase, heaps: Vec<IBig>) -> Option<ProblemCase> {
        let (mut case, count) = (case.clone(), heaps.len());
        let Some(row) = self.row() else {
            (Some(count) == self.layout.heaps()).then_some(())?;
            for (index, field) in self.layout.fields.iter().enumerate() {
                if let FieldRole::Heap(heap) = field.role {
                    case.items_mut(index)[0] = heaps[heap].clone();
                }
            }
            return self.settled(case);
        };
        if case.0[row].len() != count {
            self.fit_count(&mut case, count);
        }
        case.0[row] = heaps.into();
        self.settled(case).filter(|case| case.0[row].len() == count)
    }

    pub fn with_item(
        &self,
        case: &ProblemCase,
        (field, item): ItemPlace,
        value: IBig,
    ) -> Option<ProblemCase> {
        let mut case = case.clone();
        case.items_mut(field)[item] = value;
        self.settled(case)
    }
}

fn check_bounds(bounds: &CaseBounds, layout: &InputLayout) -> Result<()> {
    let refuse = |message| Err(Error::bad_input(message));
    if bounds.min < Int::default() || bounds.min > bounds.max {
        return refuse(text!("bounds-no-sizes", min = &bounds.min, max = &bounds.max));
    }
    if let Some(heaps) = &bounds.heaps {
        if heaps.is_empty() || *heaps.start() == 0 || *heaps.end() > limits::HEAPS {
            return refuse(text!("bounds-no-heaps", limit = limits::HEAPS));
        }
        if let Some(n) = layout.heaps().filter(|own| !heaps.contains(own)) {
            return refuse(text!("bounds-fixed-heaps", n));
        }
    }
    for (name, range) in &bounds.ranges {
        let mut named = (0..layout.fields.len()).filter(|&index| layout.fields[index].name == *name);
        let Some(index) = named.find(|&index| usage_of(layout, index) != FieldUse::Bound) else {
            return refuse(text!("bounds-unknown-name", name = quoted(name)));
        };
        let may_be_negative = matches!(usage_of(layout, index), FieldUse::Memory | FieldUse::Parameter);
        if range.is_empty() || !may_be_negative && *range.start() < Int::default() {
            return refuse(text!("bounds-bad-range", name = quoted(name)));
        }
    }
    Ok(())
}

/// True if this field, or one that is worked out from it, passes `test`.
fn feeds(layout: &InputLayout, index: usize, test: &dyn Fn(usize) -> bool) -> bool {
    let mut reached = vec![index];
    for (later, field) in layout.fields.iter().enumerate().skip(index + 1) {
        if matches!(&field.shape, FieldShape::Given(value) if reached.iter().any(|&own| value.uses(own))) {
            reached.push(later);
        }
    }
    reached.into_iter().any(test)
}

fn usage_of(layout: &InputLayout, index: usize) -> FieldUse {
    let counts_heaps = |own| {
        let mut rows = layout.with_role(FieldRole::Position);
        rows.any(|row| matches!(&row.shape, FieldShape::List(count) if count.uses(own)))
    };
    let is_heap = |own: usize| matches!(layout.fields[own].role, FieldRole::Heap(_) | FieldRole::Position);
    match layout.fields[index].shape {
        FieldShape::Given(_) => FieldUse::Bound,
        _ if layout.case_counter() == Some(index) => FieldUse::Bound,
        _ if feeds(layout, index, &counts_heaps) => FieldUse::HeapCount,
        _ if feeds(layout, index, &|own| layout.is_count(own)) => FieldUse::OtherCount,
        _ if feeds(layout, index, &is_heap) => FieldUse::Heaps,
        _ if layout.fields[index].role == FieldRole::Memory => FieldUse::Memory,
        _ => FieldUse::Parameter,
    }
}

fn usual_range(
    statement: ProblemStatement,
    index: usize,
    usage: FieldUse,
    bounds: &CaseBounds,
) -> (IBig, IBig) {
    let (layout, syntax, max) = (statement.layout, &statement.definition.syntax, bounds.max.0.clone());
    let is_mover = syntax.players.is_some() && layout.fields[index].name == syntax.mover_name();
    let matters = feeds(layout, index, &|own| layout.fields[own].role != FieldRole::Ignored);
    match usage {
        FieldUse::HeapCount => (IBig::ONE, limits::HEAPS.into()),
        FieldUse::OtherCount => (IBig::ONE, USUAL_COUNT.into()),
        FieldUse::Heaps => (bounds.min.0.clone(), max),
        FieldUse::Memory => (IBig::ZERO, if is_mover { IBig::ONE } else { max }),
        FieldUse::Parameter if matters => (IBig::ONE, max.clamp(IBig::ONE, USUAL_PARAMETER.into())),
        FieldUse::Parameter | FieldUse::Bound => (IBig::ONE, IBig::ONE),
    }
}

fn within_alphabet(range: FieldRange, field: &InputField) -> FieldRange {
    let Some(alphabet) = &field.letters else { return range };
    let has_letter = |value: &usize| alphabet.spell([&UBig::from(*value)], false).is_some();
    let letters = IBig::from((1..).take_while(has_letter).count());
    let [least, most] = [range.least, range.most].map(|end| end.clamp(IBig::ONE, letters.clone()));
    FieldRange { least, most, ..range }
}
