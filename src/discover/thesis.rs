//! Looks for the values that a statement asks about, and puts them to the checker.

use dashu_int::UBig;

use super::heap_counts::few_enough_to_prove;
use super::judge::{Doubt, Ruling, within_proof};
use super::prover::{Judgement, Prover, attempted};
use super::quantity::Quantity;
use super::tables::WrittenThesis;
use crate::automata::NumberSystem;
use crate::budget::Budget;
use crate::error::Result;
use crate::methods::learn;
use crate::proof::{
    Claim, Gap, Grounds, Known, MemoryRange, Provable, Sought, Theorem, ThesisArgument, ValueNeed,
    WrittenRule,
};
use crate::rules::thesis::ValueProbe;
use crate::rules::{Definition, Rule};

/// `heaps` is `None` for any number, which no proof covers. The statement may still be refuted on one of the `counts`.
pub fn judge_thesis(
    own: &(Definition, Rule),
    (written, probes): (WrittenThesis, &[ValueProbe]),
    heaps: Option<usize>,
    counts: &[usize],
    budget: &Budget,
) -> Result<Ruling> {
    let other = written.other_game(&own.0, budget)?;
    let games = [own, other.as_ref().unwrap_or(own)];
    for probe in probes {
        let form = &games[usize::from(probe.is_of_other_game)].1.form;
        if let Err(doubt) = within_proof(Quantity::of_probe(probe.of), form) {
            return Ok(Ruling::Open(doubt));
        }
    }
    let is_asked = probes.iter().any(|probe| probe.is_of_other_game);
    let mut search = ThesisSearch {
        provers: games.map(|game| Prover::new(game, budget)),
        definition: &own.0,
        text: written.text.trim(),
        other: other.as_ref().filter(|_| is_asked).map(|(other, _)| WrittenRule::of(other)),
        budget,
    };
    if let Some(heaps) = heaps {
        return search.ruling(heaps);
    }
    let (mut proved_up_to, mut counterexamples) = (None, Vec::new());
    for count in few_enough_to_prove(counts) {
        match Ruling::or_out_of_time(search.ruling(count))? {
            Ruling::Proved(_) => proved_up_to = Some(count),
            Ruling::Refuted(heaps) => counterexamples.push(heaps),
            Ruling::Open(_) => break,
        }
    }
    let smallest = counterexamples.into_iter().min_by_key(|heaps| heaps.iter().sum::<UBig>());
    let doubt = Doubt::AnyNumberOfHeaps { gap: Gap::ThesisNotSummed, proved_up_to };
    Ok(smallest.map_or(Ruling::Open(doubt), Ruling::Refuted))
}

struct ThesisSearch<'a> {
    /// Of the game, and of the other one.
    provers: [Prover<'a>; 2],
    definition: &'a Definition,
    text: &'a str,
    other: Option<WrittenRule>,
    budget: &'a Budget,
}

impl ThesisSearch<'_> {
    fn ruling(&mut self, heaps: usize) -> Result<Ruling> {
        Ruling::of(attempted(self.judge(heaps)).map(|judged| judged.unwrap_or_else(Judgement::Open)))
    }

    /// All the values must be in one numeration, which can also express the statement. The first to give any is
    /// tried first.
    fn judge(&mut self, heaps: usize) -> Sought<Judgement> {
        let argument =
            ThesisArgument::new(self.definition, self.text, self.other.as_ref(), heaps, self.budget)?;
        let claim = Claim::Holds { statement: self.text.into(), other: self.other.clone(), heaps };
        let (form, test) = argument.in_full();
        let (mut untried, mut first_gap) = (learn::numerations(form, Some(&test)), None);
        while !untried.is_empty() {
            let mut chosen = None;
            let known = argument.needs.iter().map(|need| self.values(need, &untried, &mut chosen));
            let known = known.collect::<Sought<Vec<_>>>();
            let is_hopeless = known.is_err() && chosen.is_none();
            let numeration = chosen.unwrap_or(untried[0]);
            let grounds = known.map(|known| Grounds::Several { numeration, known });
            match attempted(grounds.and_then(|grounds| self.provers[0].judge_by(&claim, grounds)))? {
                Ok(judgement) => return Ok(judgement),
                Err(gap) => first_gap = first_gap.or(Some(gap)),
            }
            // Values that call for a numeration of their own have no automaton in the usual ones.
            let is_last = is_hopeless || !untried.contains(&numeration);
            untried.retain(|other| *other != numeration && !is_last);
        }
        Err(first_gap.unwrap_or(Gap::NoNumeration))
    }

    /// The first theorem sets the `chosen` numeration.
    fn values(
        &mut self,
        need: &ValueNeed,
        untried: &[NumberSystem],
        chosen: &mut Option<NumberSystem>,
    ) -> Sought<Known> {
        let prover = &mut self.provers[usize::from(need.is_of_other_game)];
        if let Ok(periodic) = attempted(prover.periodic(0.3))? {
            return Ok(Known::Periodic(periodic));
        }
        let theorem = theorem_for(need, prover, chosen.as_ref().map_or(untried, std::slice::from_ref))?;
        *chosen = Some(theorem.numeration());
        Ok(Known::Automatic(theorem))
    }
}

fn theorem_for(need: &ValueNeed, prover: &Prover, numerations: &[NumberSystem]) -> Sought<Theorem> {
    let Some(most) = need.most.filter(|_| !need.form.splits()) else {
        return prover.learn(need.heaps, need.of, numerations);
    };
    let mut ranges = prover.ranges(need.heaps)?;
    ranges.insert(need.form.memory.len(), MemoryRange { least: 0, most: Some(most) });
    let (form, goal) = (need.form_for(Provable::Losing), Provable::Losing.into());
    learn::theorem(&form, need.heaps, &ranges, goal, numerations, &prover.budget)
}
