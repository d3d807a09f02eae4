//! What is known of a routine's variables at the place where code is being written.

use nimlab_native::Var;

use super::numeric::Numeric;
use crate::structure::interval::{Interval, UNBOUNDED};

/// So many slacks may be chained in one argument.
const MOST_STEPS: usize = 3;
/// Only the latest of a variable's slacks are tried, and only on short formulas.
const MOST_SLACKS: usize = 4;
const MOST_TERMS: usize = 6;

#[derive(Default)]
pub struct Knowledge {
    vars: Vec<VarFacts>,
    /// What was known before each thing was learnt.
    trail: Vec<(Var, [i64; 2], usize)>,
}

struct VarFacts {
    ends: [i64; 2],
    /// Formulas that are at least 0, and in which this is the last variable.
    slacks: Vec<Numeric>,
}

impl Knowledge {
    pub fn new_var(&mut self) -> Var {
        self.vars.push(VarFacts { ends: [i64::MIN, i64::MAX], slacks: Vec::new() });
        Var(self.vars.len() as u32 - 1)
    }

    /// For [`forget_since`](Self::forget_since).
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    pub fn forget_since(&mut self, mark: usize) {
        for (var, ends, slacks) in self.trail.drain(mark..).rev() {
            let facts = &mut self.vars[var.0 as usize];
            facts.ends = ends;
            facts.slacks.truncate(slacks);
        }
    }

    fn learning(&mut self, var: Var) -> &mut VarFacts {
        let facts = &mut self.vars[var.0 as usize];
        self.trail.push((var, facts.ends, facts.slacks.len()));
        facts
    }

    pub fn narrow(&mut self, var: Var, range: Interval) {
        let [low, high] = &mut self.learning(var).ends;
        *low = range.low.clamp((*low).into(), (*high).into()) as i64;
        *high = range.high.clamp((*low).into(), (*high).into()) as i64;
    }

    /// Learns that `slack` is at least 0.
    pub fn assume(&mut self, slack: &Numeric) {
        let Some(&(last, _)) = slack.terms.last().filter(|_| slack.terms.len() <= MOST_TERMS) else { return };
        for (index, &(var, times)) in slack.terms.iter().enumerate() {
            let mut rest = slack.clone();
            rest.terms.remove(index);
            let Some(least) = rest.times(-1).map(|opposite| self.least_by_terms(&opposite)) else { continue };
            let most = (-least).div_euclid(times.unsigned_abs().into());
            let (low, high) = if times > 0 { (-most, UNBOUNDED) } else { (-UNBOUNDED, most) };
            if least > -UNBOUNDED {
                self.narrow(var, Interval::new(low, high));
            }
        }
        if slack.terms.len() > 1 {
            self.learning(last).slacks.push(slack.clone());
        }
    }

    pub fn range(&self, value: &Numeric) -> Interval {
        let high = value.times(-1).map_or(UNBOUNDED, |opposite| -self.least(&opposite));
        let low = self.least(value);
        // They cross only in code that cannot be reached.
        Interval::new(low, high.max(low))
    }

    /// `-UNBOUNDED` if there is no bound.
    pub fn least(&self, value: &Numeric) -> i128 {
        self.least_within(value, if value.terms.len() <= MOST_TERMS { MOST_STEPS } else { 0 })
    }

    /// Eliminates the last variable, by its range or by a slack, as Fourier and Motzkin do.
    fn least_within(&self, value: &Numeric, steps: usize) -> i128 {
        let Some((&(var, times), earlier)) = value.terms.split_last().filter(|_| steps > 0) else {
            return self.least_by_terms(value);
        };
        let rest = Numeric { terms: earlier.to_vec(), constant: value.constant };
        let by_range = lower_sum(self.least_within(&rest, steps), self.least_term(var, times));
        let slacks = self.vars[var.0 as usize].slacks.iter().rev();
        let cancelling =
            slacks.filter(|slack| slack.terms[slack.terms.len() - 1].1.signum() == times.signum());
        let by_slack = cancelling.take(MOST_SLACKS).filter_map(|slack| {
            let scale = slack.terms[slack.terms.len() - 1].1.checked_abs()?;
            let least =
                self.least_within(&value.times(scale)?.plus(-times.checked_abs()?, slack)?, steps - 1);
            (least > -UNBOUNDED).then(|| -(-least).div_euclid(scale.into()))
        });
        by_slack.fold(by_range, i128::max)
    }

    fn least_by_terms(&self, value: &Numeric) -> i128 {
        let terms = value.terms.iter().map(|&(var, times)| self.least_term(var, times));
        terms.fold(value.constant.into(), lower_sum)
    }

    fn least_term(&self, var: Var, times: i64) -> i128 {
        i128::from(self.vars[var.0 as usize].ends[usize::from(times < 0)]) * i128::from(times)
    }
}

/// A lower bound of a sum, from those of its two parts.
fn lower_sum(first: i128, second: i128) -> i128 {
    if first.min(second) == -UNBOUNDED { -UNBOUNDED } else { first.saturating_add(second).max(-UNBOUNDED) }
}
