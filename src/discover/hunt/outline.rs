//! Which inquiries a discovery makes, in the order in which they are reported.

use std::sync::Arc;

use super::Quest;
use super::agenda::{Agenda, Proviso};
use super::automaton::AutomatonInquiry;
use super::formula::FormulaInquiry;
use super::inquiry::Study;
use super::period::PeriodInquiry;
use super::quotient::QuotientInquiry;
use super::recurrence::RecurrenceInquiry;
use super::repetition::{RepetitionInquiry, has_classes, has_one_sequence};
use super::statement::Statement;
use crate::convention::{self, Goal};
use crate::discover::heap_counts::few_enough_to_prove;
use crate::discover::quantity::Quantity;
use crate::rules::Form;
use crate::structure::parts::Parts;

/// Of a time limit, what the theorems on periods may take: alone, and beside other inquiries.
const PERIOD_SHARE_ALONE: f64 = 0.85;
const PERIOD_SHARE: f64 = 0.6;

/// Adds the inquiries of one study. What covers both movers is left to the one that `is_first`.
/// `counts` are the numbers of heaps that tables are made of.
pub fn add<'a>(agenda: &mut Agenda<'a>, study: &Study<'a>, is_first: bool, quest: &Quest, counts: &[usize]) {
    let mut outline = Outliner { agenda, study, is_first, form: study.sweep.form(), counts };
    let measure = quest.of.filter(|of| matches!(of, Quantity::Length | Quantity::Score));
    if QuotientInquiry::applies_to(study) && (measure.is_none() || quest.quotient.is_specific()) {
        let is_alone = quest.periods_only || quest.quotient.is_specific();
        // On a named number of heaps, formulas and automata say more, unless moves make more heaps.
        if is_alone || quest.heaps.is_none() || outline.form.splits() {
            outline.agenda.add(QuotientInquiry::new(quest.quotient.clone(), is_alone), Proviso::Always);
        }
        if is_alone {
            return;
        }
    }
    outline.period(measure, quest.periods_only);
    match measure {
        _ if quest.periods_only => {}
        Some(of) => outline.on_measure(of, quest.heaps),
        None => outline.on_who_wins(quest.heaps),
    }
}

struct Outliner<'s, 'a> {
    agenda: &'s mut Agenda<'a>,
    study: &'s Study<'a>,
    is_first: bool,
    form: &'s Arc<Form>,
    counts: &'s [usize],
}

impl Outliner<'_, '_> {
    /// An inquiry that `is_alone` is made even where it can only say why it does not apply.
    fn period(&mut self, measure: Option<Quantity>, is_alone: bool) {
        let has_aims = self.form.aims.players.is_some() || Goal::of(self.form, false) != Goal::Outcome;
        match measure.or(has_aims.then_some(Quantity::Outcome)) {
            Some(Quantity::Outcome) if has_classes(self.form) && !self.is_first => {}
            Some(of) if is_alone && self.is_first || has_one_sequence(self.study) => {
                self.agenda.add(RepetitionInquiry::new(of), Proviso::Always);
            }
            None if is_alone || PeriodInquiry::applies_to(self.study) => {
                let share = if is_alone { PERIOD_SHARE_ALONE } else { PERIOD_SHARE };
                self.agenda.add(PeriodInquiry::new(share), Proviso::Always);
            }
            _ => {}
        }
    }

    /// Lengths and scores do not add, so one part of a sum says nothing of several.
    fn on_measure(&mut self, of: Quantity, heaps: Option<usize>) {
        if let Some(heaps) = heaps {
            self.formula(&[heaps], of, as_fitted(heaps), Proviso::Always);
            return;
        }
        let general =
            self.formula(self.counts, of, vec![Statement::AsFitted { heaps: None }], Proviso::Always);
        let few: Vec<usize> = if self.is_written_as_sum() {
            vec![self.form.part_width]
        } else {
            few_enough_to_prove(self.counts).collect()
        };
        for heaps in few {
            self.formula(&[heaps], of, as_fitted(heaps), Proviso::Unless(general));
        }
    }

    fn on_who_wins(&mut self, heaps: Option<usize>) {
        let is_sum = self.form.heap_count.is_none() && self.has_values_that_add();
        let has_single_heaps = is_sum && Parts::heap_kind(self.form).is_some();
        match heaps {
            Some(heaps) if has_single_heaps && heaps > 1 => self.on_several_of_a_sum(heaps),
            Some(heaps) => self.on(heaps, Proviso::Always),
            None if has_single_heaps => self.on_one_part(Proviso::Always, self.of_sum(None)),
            None if is_sum => self.on_one_part(Proviso::Always, Vec::new()),
            None => self.on_any_number(),
        }
    }

    fn is_written_as_sum(&self) -> bool {
        self.form.heap_count.is_none() && !self.form.heap_names.is_empty()
    }

    fn has_values_that_add(&self) -> bool {
        // An `assume` on a whole list may leave out a lone heap that it lets stand beside others.
        let parts_are_openings =
            self.form.assumptions.is_empty() || self.form.heap_count.is_some() || self.is_written_as_sum();
        self.form.memory.is_empty() && parts_are_openings && Parts::sole_kind(self.form).is_some()
    }

    fn on(&mut self, heaps: usize, proviso: Proviso) {
        if self.has_values_that_add() && heaps == self.form.part_width {
            self.on_one_part(proviso, Vec::new());
        } else {
            self.automaton(heaps, proviso);
            self.losses_and_then_values(heaps, proviso);
        }
    }

    /// Values matter most where they add up. `of_sum` is what else is said with their formula.
    fn on_one_part(&mut self, proviso: Proviso, of_sum: Vec<Statement>) {
        let heaps = self.form.part_width;
        let statements = as_fitted(heaps).into_iter().chain(of_sum).collect();
        let values = self.formula(&[heaps], Quantity::Grundy, statements, proviso);
        if heaps == 1 && Parts::heap_kind(self.form).is_some() {
            self.agenda.add(RecurrenceInquiry::new(), Proviso::Unless(values));
        }
        self.formula(&[heaps], Quantity::Losing, as_fitted(heaps), proviso);
        self.automaton(heaps, proviso);
    }

    /// Values that do not add are worth a look only if the losses have a formula.
    fn losses_and_then_values(&mut self, heaps: usize, proviso: Proviso) {
        let losses = self.formula(&[heaps], Quantity::Losing, as_fitted(heaps), proviso);
        if convention::of(self.form).has_nimbers() {
            self.formula(&[heaps], Quantity::Grundy, as_fitted(heaps), Proviso::After(losses));
        }
    }

    fn on_several_of_a_sum(&mut self, heaps: usize) {
        let each = self.formula(&[1], Quantity::Grundy, self.of_sum(Some(heaps)), Proviso::Always);
        self.automaton(heaps, Proviso::Always);
        self.losses_and_then_values(heaps, Proviso::Unless(each));
    }

    fn on_any_number(&mut self) {
        let few = || few_enough_to_prove(self.counts);
        let on_few = few().filter(|&heaps| heaps > 1).map(|heaps| Statement::OnFew { heaps });
        let statements = [Statement::AsFitted { heaps: None }].into_iter().chain(on_few).collect();
        let few: Vec<usize> = few().collect();
        let general = self.formula(self.counts, Quantity::Losing, statements, Proviso::Always);
        few.into_iter().for_each(|heaps| self.on(heaps, Proviso::Unless(general)));
    }

    fn of_sum(&self, heaps: Option<usize>) -> Vec<Statement> {
        [Quantity::Grundy, Quantity::Losing]
            .map(|of| Statement::OfSum { of, heaps, counts: self.counts.into() })
            .into()
    }

    fn formula(
        &mut self,
        counts: &[usize],
        of: Quantity,
        statements: Vec<Statement>,
        proviso: Proviso,
    ) -> usize {
        self.agenda.add(FormulaInquiry::new(counts, of, statements, self.study), proviso)
    }

    fn automaton(&mut self, heaps: usize, proviso: Proviso) {
        if self.is_first && self.study.may_prove(Quantity::Losing) && !self.form.splits() {
            self.agenda.add(AutomatonInquiry::new(heaps), proviso);
        }
    }
}

fn as_fitted(heaps: usize) -> Vec<Statement> {
    vec![Statement::AsFitted { heaps: Some(heaps) }]
}
