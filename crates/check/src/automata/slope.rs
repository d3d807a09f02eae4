//! Multiples of a quadratic irrational, rounded down.
//!
//! The places `q[k]` of an Ostrowski numeration are the denominators of the convergents `p[k] / q[k]` of its
//! *slope* `s = [0; a[0], a[1], ..]`, where `a[k]` is the first entry of the rule at place `k`. The errors
//! `q[k] s - p[k]` alternate in sign, and those of a numeral add up to between `-s` and `1 - s`. So if `n` has the
//! digits `d[k]`, then `floor((n + 1) s)` is the sum of `d[k] p[k]`.
//!
//! Write `s` as `(P + sqrt D) / Q`, and `[a[k]; a[k + 1], ..]` as `(P[k] + sqrt D) / Q[k]`. Comparing the parts of
//! `s = (p[k] x + p[k - 1]) / (q[k] x + q[k - 1])`, for `x` the second of these, gives
//! `Q p[k] = (P + P[k]) q[k] + Q[k] q[k - 1]`. So that sum is linear in the digits, with weights that repeat.

use dashu_base::Gcd;

use super::carries::PlacedSum;
use super::{Algebra, Dfa, NumberSystem, Track};
use crate::error::Result;

/// `(offset + sqrt(radicand)) / divisor`, with the radicand of its slope.
#[derive(Clone, Copy)]
pub struct Surd {
    pub offset: i64,
    pub divisor: i64,
}

/// The irrational number that an Ostrowski numeration belongs to.
pub struct OstrowskiSlope {
    pub radicand: i64,
    pub value: Surd,
    /// For each phase, the continued fraction from there on.
    tails: Vec<Surd>,
}

impl NumberSystem {
    /// `None` if it is no Ostrowski numeration, or its numbers are large.
    pub fn slope(self) -> Option<OstrowskiSlope> {
        const LARGEST_ENTRY: i64 = 1 << 20;
        let quotient = |phase| i64::from(self.rule(phase)[0]);
        // The tail that repeats is a root of `x = (a x + b) / (c x + d)`.
        let mut period = (self.preperiod()..self.phases()).map(quotient);
        let [a, b, c, d] = period.try_fold([1, 0, 0, 1], |[a, b, c, d], own| {
            (self.is_ostrowski() && a < LARGEST_ENTRY).then(|| [a * own + b, a, c * own + d, c])
        })?;
        let common = (a - d).unsigned_abs().gcd(2 * b.unsigned_abs().gcd(c.unsigned_abs())) as i64;
        let (offset, divisor) = ((a - d) / common, 2 * c / common);
        let radicand = offset * offset + divisor * (2 * b / common);
        // `whole + 1 / tail`. Each divisor divides `radicand - offset^2`, as the first does.
        let before = |tail: Surd, whole: i64| {
            let divisor = radicand.checked_sub(tail.offset.checked_pow(2)?)? / tail.divisor;
            Some(Surd { offset: whole.checked_mul(divisor)?.checked_sub(tail.offset)?, divisor })
        };
        let mut tails = vec![Surd { offset, divisor }; self.phases() + 1];
        for phase in (0..self.phases()).rev() {
            tails[phase] = before(tails[phase + 1], quotient(phase))?;
        }
        tails.pop();
        let value = before(tails[0], 0)?;
        let is_small = |surd: &Surd| surd.offset.abs().max(surd.divisor.abs()) < LARGEST_ENTRY;
        (is_small(&value) && tails.iter().all(is_small)).then_some(OstrowskiSlope { radicand, value, tails })
    }
}

impl Algebra {
    /// Where the second track holds `floor((n + 1) s)`, for `n` on the first and `s` this numeration's slope.
    /// The tracks increase.
    pub fn next_multiple(&mut self, slope: &OstrowskiSlope, tracks: [Track; 2]) -> Result<Dfa> {
        let OstrowskiSlope { value, tails, .. } = slope;
        let numerators = tails.iter().map(|tail| [value.offset + tail.offset, tail.divisor, 0, 0]).collect();
        let worths = vec![numerators, vec![[-value.divisor, 0, 0, 0]; tails.len()]];
        self.by_descent(&PlacedSum { tracks: tracks.into(), worths, constant: 0 }, true)
    }
}
