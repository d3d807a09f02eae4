//! Counting the openings that lose, or win.

use std::ops::RangeInclusive;
use std::sync::Arc;

use dashu_int::UBig;

use super::Game;
use crate::budget::Budget;
use crate::convention::{Modulus, Outcome};
use crate::count::{CountClause, CountJob, HeapChoices, SizeBounds};
use crate::error::{Error, Result};
use crate::input::parse_list;
use crate::methods::answer::Method;
use crate::number::{Int, magnitude};
use crate::rules::{Formula, Opening, Rule};
use crate::sorting::CompactSort;
use crate::{Text, limits, plan, text};

/// Which openings to count. Start from the default, and bound the heaps by `max`, `sizes` or `total`, unless the rule
/// or the condition does.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CountRequest {
    /// The numbers of heaps. `None` is one for each of several `max`, else the rule's own number, else one part's.
    pub heaps: Option<RangeInclusive<u64>>,
    /// The least size of each heap.
    pub min: Int,
    /// The largest size: one for all the heaps, or one for each.
    pub max: Vec<Int>,
    /// The only sizes that a heap may have. Their order and any repeats do not matter.
    pub sizes: Option<Vec<Int>>,
    /// What the heaps must add up to.
    pub total: Option<Int>,
    /// Count only the openings whose heaps never decrease.
    pub sorted: bool,
    /// A formula that an opening must meet, written as a guess is.
    pub condition: Option<String>,
    /// Count the wins of the player to move, and not the losses. A draw is neither.
    pub wins: bool,
    /// A formula to add up over the openings, in place of counting them.
    pub sum: Option<String>,
    /// Give the remainder by this number, which need not be prime.
    pub modulus: Option<Int>,
    /// The one method to use. `None` picks the cheapest.
    pub method: Option<Method>,
}

/// The answer to a [`CountRequest`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OpeningCount {
    /// The number of openings, or the sum over them.
    pub value: Int,
    /// The method that said who wins.
    pub method: Method,
    /// How they were counted, in words for people.
    pub kernel: Text,
}

impl Game {
    /// Counts the losing openings that meet the rule's `assume`, exactly and without listing them where it can.
    ///
    /// ```
    /// use nimlab::{Budget, CountRequest, Game};
    ///
    /// let mut request = CountRequest::default();
    /// (request.total, request.max) = (Some(6.into()), vec![2.into(), 3.into(), 4.into()]);
    /// request.wins = true;
    /// assert_eq!(Game::parse("nim")?.count(&request, &Budget::default())?.value, 4.into());
    /// # Ok::<(), nimlab::Error>(())
    /// ```
    pub fn count(&self, request: &CountRequest, budget: &Budget) -> Result<OpeningCount> {
        let rule = Arc::new(self.definition.compile(budget)?);
        let heaps = request.heap_counts(&rule, budget)?;
        let most_heaps = Some(usize::try_from(*heaps.end()).unwrap_or(usize::MAX));
        let clause = |text: &Option<String>| {
            let read = |text: &String| Formula::new(text, &self.definition, &rule.form, most_heaps, budget);
            text.as_ref().map(|text| read(text).map(CountClause::from)).transpose()
        };
        let mut job = CountJob::new(rule.clone(), heaps, request.choices()?);
        job.tests.extend(clause(&request.condition)?);
        (job.summed, job.outcome) = (clause(&request.sum)?, Outcome::win_if(request.wins));
        job.modulus = match &request.modulus {
            Some(modulus) if *modulus < 1.into() => return Err(Error::bad_input(text!("count-bad-modulus"))),
            modulus => Modulus(modulus.clone().map(|modulus| modulus.0)),
        };
        let job = job.simplified();
        if !job.is_empty() && job.choices.hull().most == unbounded() {
            return Err(Error::bad_input(text!("count-no-bound")));
        }
        let count = plan::count(&job, request.method, budget)?;
        Ok(OpeningCount { value: Int(count.value), method: count.method, kernel: count.kernel })
    }
}

impl CountRequest {
    /// Sets [`sizes`](Self::sizes) from the text of a file, read as a list for [`Game::set_list`] is.
    pub fn read_sizes(&mut self, text: &str) -> Result<()> {
        self.sizes = Some(parse_list(text)?.to_vec());
        Ok(())
    }

    /// Both ends make whole parts.
    fn heap_counts(&self, rule: &Rule, budget: &Budget) -> Result<RangeInclusive<u64>> {
        let (width, caps) = (rule.form.part_width as u64, self.max.len() as u64);
        let usual = if caps > 1 { caps } else { rule.form.heap_count.map_or(width, |heaps| heaps as u64) };
        let (first, last) = self.heaps.clone().unwrap_or(usual..=usual).into_inner();
        let fault = match (first, last) {
            _ if first > last => text!("count-heaps-downwards", first, last),
            _ if last > limits::COUNTED_HEAPS => text!("count-too-many-heaps"),
            _ if caps > limits::TABLE_HEAPS as u64 => {
                text!("count-too-many-caps", limit = limits::TABLE_HEAPS)
            }
            _ if caps > 1 && (first, last) != (caps, caps) => text!("count-caps-for-heaps", caps),
            _ => {
                let whole = first.next_multiple_of(width)..=last - last % width;
                let (opening, heaps) =
                    (Opening::new(rule, budget), if whole.is_empty() { first..=last } else { whole });
                for &end in [heaps.start(), heaps.end()] {
                    opening.check_heap_count(end.try_into().unwrap_or(usize::MAX))?;
                }
                return Ok(heaps);
            }
        };
        Err(Error::bad_input(fault))
    }

    fn choices(&self) -> Result<HeapChoices> {
        let all = |sizes: &[Int]| sizes.iter().map(natural).collect::<Result<Vec<_>>>();
        let (least, mut caps) = (natural(&self.min)?, all(&self.max)?);
        if let Some(most) = caps.iter().find(|&most| *most < least) {
            let (min, max) = (least.to_string(), most.to_string());
            return Err(Error::bad_input(text!("tabulate-min-above-max", min, max)));
        }
        let total = self.total.as_ref().map(natural).transpose()?;
        let mut sizes = self.sizes.as_deref().map(all).transpose()?;
        if let Some(sizes) = &mut sizes {
            sizes.arrange_by(Ord::cmp);
            sizes.dedup();
        }
        if caps.is_empty() {
            caps.push(unbounded());
        }
        let bounds = caps.into_iter().map(|most| SizeBounds { least: least.clone(), most }).collect();
        Ok(HeapChoices { bounds, sizes: sizes.map(Arc::from), sorted: self.sorted, total })
    }
}

/// Stands for no maximum until the rest of the request has been read. No heap is as large.
fn unbounded() -> UBig {
    UBig::ONE << (4 * limits::DIGITS)
}

fn natural(size: &Int) -> Result<UBig> {
    if *size < Int::default() {
        return Err(Error::bad_input(text!("count-negative-size", size)));
    }
    Ok(magnitude(size.clone()))
}
