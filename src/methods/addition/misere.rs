//! Misère sums of single heaps, by their [quotient](crate::methods::quotient).

use std::sync::Arc;

use dashu_base::UnsignedAbs;
use dashu_int::{IBig, UBig};

use super::calculus::{Beside, Calculus, Component, SumOfKinds, walk_moves};
use super::part_game::PartGame;
use crate::budget::{Budget, Meter};
use crate::convention::{Addend, Fate, Monoid, Outcome, ValueKind, WrittenValue};
use crate::error::{Error, Result};
use crate::game::{Listing, SlotChanges};
use crate::methods::answer::Method;
use crate::methods::offer::{Attempt, Bid, Setback, Subject};
use crate::methods::quotient::{QuotientFinder, USUAL_STEPS, element_name, losing_names, presentation};
use crate::methods::sequence::{MOST_FOR_TRIPLES, TakeWalk};
use crate::proof::{BipartiteMonoid, Claim, Element, Gap, IDENTITY, Premises, Quotient, one_misere_heap};
use crate::{Text, text};

/// Names are those of the whole quotient if that takes no more than this, so that they do not depend on the position.
const STEPS_FOR_STEADY_NAMES: f64 = 3e8;
const LARGEST_WALKED_HEAP: usize = 1 << 20;
/// A larger quotient is not written out in an explanation.
const MOST_ELEMENTS_SHOWN: usize = 50;

pub fn recognise(sum: &SumOfKinds, budget: &Budget) -> Option<Box<dyn Calculus>> {
    let Subject { form, forced, .. } = sum.subject;
    let is_allowed = match forced {
        None | Some(Method::Proof) => true,
        Some(method) => *method == Method::Table && sum.is_alone,
    };
    (sum.value_kind == ValueKind::Quotient && is_allowed && one_misere_heap(form).is_some()).then(|| {
        let (subject, budget) = (sum.subject.clone(), budget.clone());
        Box::new(MisereSums {
            subject,
            shows_names: sum.is_alone,
            may_look_ahead: sum.is_alone,
            finder: None,
            quotient: None,
            legend: None,
            budget,
        }) as _
    })
}

struct MisereSums {
    subject: Subject,
    shows_names: bool,
    may_look_ahead: bool,
    finder: Option<QuotientFinder>,
    /// As it stood after the last work.
    quotient: Option<Quotient>,
    /// Its presentation and losing elements, once they are asked for.
    legend: Option<Arc<str>>,
    budget: Budget,
}

fn largest_heap(parts: &[Component]) -> UBig {
    parts.iter().flat_map(|part| part.cells).max().map(UnsignedAbs::unsigned_abs).unwrap_or_default()
}

fn element(Addend(number): Addend) -> Element {
    number as Element
}

impl MisereSums {
    fn quotient(&self) -> &Quotient {
        self.quotient.as_ref().expect("work comes before any value")
    }

    fn monoid(&self) -> &BipartiteMonoid {
        self.quotient().monoid()
    }

    fn must_settle(&self) -> bool {
        self.subject.forced == Some(Method::Proof)
    }

    fn finder(&mut self) -> Attempt<&mut QuotientFinder> {
        let Subject { form, keeper, .. } = &self.subject;
        Ok(match &mut self.finder {
            Some(finder) => finder,
            none => none.insert(QuotientFinder::of(form, keeper.clone(), &self.budget)?),
        })
    }

    /// Tries once for the whole quotient. What a failure leaves beyond `heap` is dropped, since it may fill the memory.
    fn look_ahead(&mut self, heap: usize) -> Attempt<()> {
        if self.may_look_ahead {
            let finder = self.finder()?;
            if !finder.settles_within(STEPS_FOR_STEADY_NAMES)? && finder.last_heap() > heap {
                self.finder = None;
            }
            self.may_look_ahead = false;
        }
        Ok(())
    }

    fn extend(&mut self, heap: &UBig) -> Attempt<()> {
        match usize::try_from(heap).ok().filter(|_| !self.must_settle()) {
            Some(heap) => self.look_ahead(heap).and_then(|()| self.extend_to(heap)),
            None if self.finder()?.may_settle() => self.extend_to(usize::MAX),
            None => Err(Setback::NoProof(Gap::EndlessTakes)),
        }
    }

    fn extend_to(&mut self, heap: usize) -> Attempt<()> {
        let shows_names = self.shows_names;
        let finder = self.finder()?;
        finder.reach(heap, USUAL_STEPS)?;
        let is_cut_back = shows_names && !finder.is_settled();
        self.quotient = Some(if is_cut_back { finder.quotient_to(heap)? } else { finder.quotient() });
        Ok(())
    }

    fn element_of(&self, heap: &UBig) -> Result<Element> {
        self.quotient()
            .big_element(heap)
            .ok_or_else(|| Error::out_of_reach(text!("objection-heap-does-not-shrink")))
    }
}

impl Monoid for MisereSums {
    fn zero(&mut self) -> Addend {
        Addend(IDENTITY.into())
    }

    fn plus(&mut self, first: Addend, second: Addend) -> Result<Addend> {
        Ok(Addend(self.monoid().times(element(first), element(second)).into()))
    }

    fn fate(&mut self, value: Addend, _: usize) -> Result<Fate> {
        Ok(Outcome::win_if(!self.monoid().loses(element(value))).into())
    }

    fn text(&mut self, value: Addend) -> Result<String> {
        Ok(element_name(self.monoid(), element(value)))
    }

    fn written(&mut self, value: Addend) -> Result<WrittenValue> {
        let legend = self.legend.take().unwrap_or_else(|| {
            let monoid = self.monoid();
            format!("{}; P = {{{}}}", presentation(monoid), losing_names(monoid).join(", ")).into()
        });
        self.legend = Some(legend.clone());
        Ok(WrittenValue { quotient: Some(legend), ..self.text(value)?.into() })
    }
}

impl Calculus for MisereSums {
    fn bid(&mut self, _: &[Component]) -> Attempt<Bid> {
        Ok(if self.subject.keeper.is_some() { Bid::Sole } else { Bid::LongShot })
    }

    fn knows(&mut self, parts: &[Component]) -> bool {
        self.quotient.as_ref().is_some_and(|quotient| quotient.big_element(&largest_heap(parts)).is_some())
    }

    fn work(&mut self, parts: &[Component]) -> Attempt<()> {
        // Where a sprint was cut short, the names must not depend on how far it came.
        if !self.shows_names && self.knows(parts) {
            return Ok(());
        }
        self.legend = None;
        match self.extend(&largest_heap(parts)) {
            // It looks at every smaller heap, and play may never reach the one that fails.
            Err(Setback::RuleFails(_)) if !self.shows_names => Err(Setback::NotCovered),
            Err(setback) => {
                self.quotient =
                    self.finder.as_ref().filter(|_| !self.must_settle()).map(QuotientFinder::quotient);
                Err(setback)
            }
            extended => extended,
        }
    }

    fn value(&mut self, part: Component) -> Attempt<Addend> {
        let of_heap = |heap: &IBig| self.element_of(&heap.unsigned_abs());
        let product =
            part.cells.iter().try_fold(IDENTITY, |own, heap| Ok(self.monoid().times(own, of_heap(heap)?)));
        product.map(|own| Addend(own.into())).map_err(|error: Error| error.into())
    }

    fn list_moves(
        &mut self,
        part: Component,
        beside: Beside,
        game: &mut PartGame,
        listing: &mut Listing,
    ) -> Attempt<()> {
        let (quotient, heap) = (self.quotient(), largest_heap(&[part]));
        // In a row, only the rule says in which order the parts stand.
        let is_in_row = self.subject.form.edits_rows();
        if is_in_row && heap > LARGEST_WALKED_HEAP.into() {
            listing.has_gaps = true;
            return Ok(());
        }
        let pattern = quotient.game().pattern().filter(|moves| heap >= moves.settled.into() && !is_in_row);
        let Some(moves) = pattern else { return walk_moves(self, part, beside, game, listing) };
        let (monoid, period) = (quotient.monoid(), quotient.coverage().period());
        let is_wanted = &|parts: &[&UBig]| {
            let elements =
                parts.iter().map(|part| quotient.big_element(part).expect("smaller heaps are covered"));
            monoid.loses(monoid.times(monoid.product(elements), element(beside.rest)))
        };
        let mut walk = TakeWalk { moves, tail: None, period, is_wanted, meter: Meter::new(&self.budget) };
        let checked = period.map(|own| (own.heaps_needed(moves) as usize).max(moves.settled + own.period));
        let found = match checked.filter(|&checked| heap > checked.max(MOST_FOR_TRIPLES).into()) {
            Some(checked) if !moves.triples.is_empty() => {
                let found = walk.through_smaller_heap(&heap, checked)?;
                listing.has_gaps |= found.is_some();
                Vec::from_iter(found)
            }
            _ => walk.in_order(&heap, listing.most())?,
        };
        for parts in found {
            listing.add(SlotChanges { heaps: vec![(0, parts)], memory: Vec::new() });
        }
        Ok(())
    }

    fn method(&self, _: &[Component]) -> Method {
        let is_settled = self.quotient().coverage().period().is_some();
        self.subject.forced.unwrap_or(if is_settled { Method::Proof } else { Method::Table })
    }

    fn grounds(&self, _: &[Component]) -> Vec<Text> {
        let (monoid, claim) = (self.monoid(), Claim::of_quotient(self.quotient()));
        let mut lines = vec![text!("explain-quotient", claim = claim.in_words(&Premises::default()))];
        if monoid.order() <= MOST_ELEMENTS_SHOWN {
            lines.push(text!("explain-quotient-presentation", presentation = presentation(monoid)));
            lines.push(text!("explain-quotient-losing", elements = losing_names(monoid).join(", ")));
        }
        lines
    }

    fn advice(&mut self, _: &[Component]) -> Option<Text> {
        self.finder.as_ref()?.shortfall().filter(|_| !self.shows_names).map(|error| error.text().first_line())
    }

    fn progress(&self) -> Option<Text> {
        self.finder.as_ref()?.progress()
    }

    /// What is exact is small, and dear.
    fn forget(&mut self) {
        self.finder.iter_mut().for_each(QuotientFinder::forget_growth);
    }
}
