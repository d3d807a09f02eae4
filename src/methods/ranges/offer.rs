//! What moving ranges offer the planner.

use std::sync::Arc;

use dashu_int::{IBig, UBig};

use super::ends::HeapSpan;
use super::{HeapLine, LinePlan, RangeGoal, reading};
use crate::budget::{Budget, Cost};
use crate::convention::{self, Frequencies, Goal, Headcount, Nimber, Value};
use crate::count::{CountJob, SeparatedCount, SizeBounds};
use crate::game::{Listing, PartList, SlotChanges};
use crate::methods::answer::Method;
use crate::methods::offer::{
    Attempt, Bid, Bidder, Count, Counter, Entry, Filled, Filling, Haste, PartSolver, Setback, Subject,
    TableJob, Tabulator,
};
use crate::rules::Form;
use crate::structure::parts::Parts;
use crate::{Text, text};

pub const ENTRY: Entry = Entry {
    serves: &[Method::Table],
    covers,
    solver: Some(|subject, budget| Box::new(RangeWorker::new(subject, budget))),
    tabulator: Some(|subject, budget| Box::new(RangeWorker::new(subject, budget))),
    counter: Some(|subject, budget| Box::new(RangeWorker::new(subject, budget))),
};

/// It leaves room to double a heap.
const LARGEST_HEAP: i64 = i64::MAX / 2 - 1;

pub(super) fn covers(subject: &Subject) -> bool {
    let Form { memory, part_memory, heap_count, part_width, .. } = &*subject.form;
    let may_be_one_heap = heap_count.is_none_or(|heaps| heaps == 1) && *part_width == 1;
    may_be_one_heap
        && memory.is_empty()
        && part_memory.is_empty()
        && subject.is_classic()
        && !subject.form.splits()
}

struct RangeWorker {
    subject: Subject,
    /// Made when first needed. There is none if the moves are not ranges.
    line: Option<Option<HeapLine>>,
    plan: Option<LinePlan>,
    /// Outcomes often come in runs where Grundy values do not, and serve when those are out of reach.
    outcomes: Option<HeapLine>,
    budget: Budget,
}

fn small_heap(heap: impl TryInto<i64>) -> Attempt<i64> {
    heap.try_into().ok().filter(|&heap| heap <= LARGEST_HEAP).ok_or(Setback::NotCovered)
}

fn heap_of(part: &[IBig]) -> Attempt<i64> {
    if let [heap] = part { small_heap(heap) } else { Err(Setback::NotCovered) }
}

fn heaps_of(parts: &PartList) -> Attempt<Vec<HeapSpan>> {
    parts.iter().map(|part| heap_of(part).map(HeapSpan::of_heap)).collect()
}

fn kernel(plan: &LinePlan) -> Text {
    if plan.is_in_steps { text!("kernel-moving-ranges") } else { text!("kernel-runs") }
}

impl RangeWorker {
    fn new(subject: &Subject, budget: &Budget) -> Self {
        Self { subject: subject.clone(), line: None, plan: None, outcomes: None, budget: budget.clone() }
    }

    fn line_for(&self, goal: Goal) -> Option<HeapLine> {
        let form = &self.subject.form;
        let goal = if goal == Goal::Grundy {
            RangeGoal::Grundy
        } else {
            RangeGoal::Outcome(convention::of(form).quota()?)
        };
        Some(HeapLine::new(Arc::new(reading::read(form)?), goal, &self.budget))
    }

    fn line(&mut self) -> Attempt<&mut HeapLine> {
        if self.line.is_none() {
            self.line = Some(self.line_for(self.subject.goal));
        }
        self.line.as_mut().and_then(Option::as_mut).ok_or(Setback::NotCovered)
    }

    fn bid_for(&mut self, wanted: Vec<HeapSpan>) -> Attempt<Bid> {
        let plan = self.line()?.plan(wanted)?;
        let bid = plan.bid;
        self.plan = Some(plan);
        Ok(bid)
    }

    /// Returns what did the work, in words.
    fn follow_plan(&mut self) -> Attempt<Text> {
        let plan = self.plan.take().ok_or(Setback::NotCovered)?;
        let (followed, kernel) = (self.line()?.follow(&plan), kernel(&plan));
        self.plan = Some(plan);
        followed.map(|()| kernel)
    }

    /// `None` unless the outcome of a lone part is sure to come soon.
    fn plan_outcome(&mut self, parts: &PartList) -> Option<LinePlan> {
        let wanted =
            heaps_of(parts).ok().filter(|heaps| heaps.len() == 1 && self.subject.goal == Goal::Grundy)?;
        if self.outcomes.is_none() {
            self.outcomes = self.line_for(Goal::Outcome);
        }
        self.outcomes.as_mut()?.plan(wanted).ok().filter(|plan| plan.bid == Bid::Sole)
    }

    fn drop_values(&mut self) {
        self.line.take_if(|line| line.is_some());
        (self.plan, self.outcomes) = (None, None);
    }
}

impl Bidder<PartList> for RangeWorker {
    fn bid(&mut self, parts: &PartList) -> Attempt<Bid> {
        let wanted = heaps_of(parts)?;
        self.line()?;
        match self.bid_for(wanted) {
            Err(setback) if !setback.is_decisive() && self.plan_outcome(parts).is_some() => {
                self.plan = None;
                Ok(Bid::LongShot)
            }
            bid => bid,
        }
    }

    fn forget(&mut self) {
        self.drop_values();
    }
}

impl PartSolver for RangeWorker {
    fn knows(&mut self, parts: &PartList) -> bool {
        let Some(Some(line)) = &self.line else { return false };
        parts.iter().all(|part| heap_of(part).is_ok_and(|heap| line.value(heap).is_some()))
    }

    fn work(&mut self, parts: &PartList, haste: Haste) -> Attempt<()> {
        let is_hopeful = matches!(self.plan, Some(LinePlan { bid: Bid::LongShot, .. }));
        let lesser = (haste == Haste::Pressed).then(|| self.plan_outcome(parts)).flatten();
        let Some(lesser) = lesser else { return self.follow_plan().map(drop) };
        match is_hopeful.then(|| self.follow_plan()) {
            Some(Ok(_)) => Ok(()),
            Some(Err(setback)) if setback.is_decisive() => Err(setback),
            _ => self.outcomes.as_mut().ok_or(Setback::NotCovered)?.follow(&lesser),
        }
    }

    fn value(&mut self, part: &[IBig]) -> Attempt<Value> {
        let (heap, goal) = (heap_of(part)?, self.subject.goal);
        let own = self.line()?.value(heap).map(|cell| goal.value_of_cell(cell));
        let lesser = || Some(Goal::Outcome.value_of_cell(self.outcomes.as_ref()?.value(heap)?));
        own.or_else(lesser).ok_or(Setback::NotCovered)
    }

    fn list_moves(&mut self, part: &[IBig], target: &Value, listing: &mut Listing) -> Attempt<()> {
        let heap = heap_of(part)?;
        let value = match target.nimber() {
            Some(Nimber(value)) if let Ok(value) = u32::try_from(value) => value,
            Some(_) => return Ok(()),
            None => target.fate().is_win().into(),
        };
        let line = match &mut self.outcomes {
            Some(outcomes) if target.nimber().is_none() => outcomes,
            _ => self.line()?,
        };
        line.options_with(value, heap, listing.most(), |option| {
            listing.add(SlotChanges {
                heaps: vec![(0, vec![option.unsigned_abs().into()])],
                memory: Vec::new(),
            });
        })
    }

    fn method(&self, _: &PartList) -> Method {
        Method::Table
    }

    /// A heap with few options is better explained by them.
    fn grounds(&self, parts: &PartList) -> Vec<Text> {
        const MANY_OPTIONS: i64 = 1 << 20;
        let is_large = parts.iter().any(|part| heap_of(part).is_ok_and(|heap| heap > MANY_OPTIONS));
        Vec::from_iter(is_large.then(|| text!("explain-ranges")))
    }
}

impl Bidder<TableJob> for RangeWorker {
    fn bid(&mut self, job: &TableJob) -> Attempt<Bid> {
        let (positions, is_listed) = (job.positions, !job.only_counts);
        if positions.heaps != 1 {
            return Err(Setback::NotCovered);
        }
        let bid = self.bid_for(vec![HeapSpan::new(positions.min, small_heap(positions.max)? + 1)])?;
        if is_listed {
            self.budget.admit(text!("work-the-table"), Cost { seconds: 0.0, ..job.listing_cost() })?;
        }
        Ok(bid)
    }

    fn forget(&mut self) {
        self.drop_values();
    }
}

impl Tabulator for RangeWorker {
    fn fill(&mut self, job: &TableJob) -> Attempt<Filling> {
        let (kernel, budget) = (self.follow_plan()?, self.budget.clone());
        let (line, heaps) = (self.line()?, HeapSpan::new(job.positions.min, job.positions.max + 1));
        let is_whole_table = heaps == HeapSpan::new(0, line.filled());
        let cells = match line.table.take_if(|_| is_whole_table) {
            Some(table) if job.only_counts => Filled::Counted(table.losses().into()),
            Some(table) => Filled::Listed(table.values),
            None if job.only_counts && heaps.end <= line.runs.solid => {
                Filled::Counted(line.runs.losses_in(heaps).into())
            }
            None => job.list(&budget, |heaps| line.value(heaps[0]).ok_or(Setback::NotCovered))?,
        };
        Ok(Filling { cells, method: Method::Table, kernel })
    }
}

fn span_of(bounds: &SizeBounds) -> Attempt<HeapSpan> {
    Ok(HeapSpan::new(small_heap(&bounds.least)?, small_heap(&bounds.most)? + 1))
}

/// It counts from runs alone. Tables serve the rest.
impl Bidder<CountJob> for RangeWorker {
    fn bid(&mut self, job: &CountJob) -> Attempt<Bid> {
        /// A table of fewer heaps is counted in no time.
        const MANY_HEAPS: i64 = 1 << 16;
        let (heaps, is_sum) = (span_of(&job.choices.hull())?, *job.heaps.end() > 1);
        if heaps.count() < MANY_HEAPS || *job.heaps.start() == 0 {
            return Err(Setback::NotCovered);
        }
        SeparatedCount::of_intervals(job).ok_or(Setback::NotCovered)?;
        if is_sum {
            self.subject.form = Parts::heap_kind(&job.rule.form).ok_or(Setback::NotCovered)?;
        }
        self.subject.goal = if is_sum { Goal::Grundy } else { Goal::Outcome };
        let bid = self
            .bid_for(vec![heaps])
            .map_err(|setback| if setback.is_decisive() { setback } else { Setback::NotCovered })?;
        matches!(self.plan, Some(LinePlan { is_in_steps: false, .. }))
            .then_some(bid)
            .ok_or(Setback::NotCovered)
    }

    fn forget(&mut self) {
        self.drop_values();
    }
}

impl Counter for RangeWorker {
    fn count(&mut self, job: &CountJob) -> Attempt<Count> {
        let (kernel, budget) = (self.follow_plan()?, self.budget.clone());
        let runs = &self.line()?.runs;
        let value = SeparatedCount::of_intervals(job).ok_or(Setback::NotCovered)?.count_intervals(
            &budget,
            &mut |_, bounds| {
                let (heaps, mut frequencies) =
                    (span_of(bounds).ok().expect("it was bid for"), Frequencies::default());
                for run in runs.within(heaps) {
                    let (start, end) = (run.heaps.start.max(heaps.start), run.heaps.end.min(heaps.end));
                    let (count, sum) =
                        (IBig::from(end - start), IBig::from(end - start) * (start + end - 1) / 2);
                    frequencies.add_below(UBig::ONE, run.value as usize, &Headcount { count, sum });
                }
                frequencies
            },
        )?;
        Ok(Count { value, method: Method::Table, kernel })
    }
}
