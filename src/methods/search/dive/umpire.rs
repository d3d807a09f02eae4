//! Every kind of value as a code of a few bits, so that one diver serves them all.

use super::memo::MOST_CODE_BITS;
use crate::convention::{
    self, Fate, Goal, Lead, Minimax, Nimber, Nimbers, Outcome, Outcomes, Remoteness, TimedLead, Valuation,
    Value,
};
use crate::rules::Form;

/// The code of the options that count towards [`Umpire::settled_by`].
pub const LOST: u64 = 1;
const FATES: [Fate; 3] = [Fate::Loss, Fate::Draw, Fate::Win];
/// The bits of each length in a timed lead.
const LENGTH_BITS: u32 = 14;

/// A [`Valuation`] on codes, which count from 1. A value that is too large has none.
pub trait Umpire: Send {
    /// Each extra is an option's gain, or else says whether its move leaves the next part too. There may be none.
    fn of_options(&mut self, codes: &[u64], extras: &[i64]) -> Option<u64>;

    /// False if the options say all, even where there are none.
    fn needs_leads(&self) -> bool;

    fn at_end(&self, lead: i64) -> Option<u64>;

    fn settled_by(&self) -> Option<(u64, u64)>;

    fn value(&self, code: u64) -> Value;
}

pub fn umpire(form: &Form, goal: Goal) -> Box<dyn Umpire> {
    fn boxed<V: Valuation<Value: Ranked + Send> + Send + 'static>(valuation: V) -> Box<dyn Umpire> {
        Box::new(CodedValuation { valuation, options: Vec::new() })
    }
    let convention = convention::of(form);
    match goal {
        Goal::Outcome => boxed(Outcomes(convention)),
        Goal::Grundy => boxed(Nimbers::default()),
        Goal::Fate => boxed(Minimax::<Fate>::new(convention)),
        Goal::Length => boxed(Minimax::<Remoteness>::new(convention)),
        Goal::Score => boxed(Minimax::<Lead>::new(convention)),
        Goal::TimedScore => boxed(Minimax::<TimedLead>::new(convention)),
    }
}

struct CodedValuation<V: Valuation> {
    valuation: V,
    options: Vec<V::Value>,
}

impl<V: Valuation<Value: Ranked + Send> + Send> Umpire for CodedValuation<V> {
    fn of_options(&mut self, codes: &[u64], extras: &[i64]) -> Option<u64> {
        let values = codes.iter().map(|code| V::Value::of_rank(code - 1));
        self.options.clear();
        if extras.is_empty() {
            self.options.extend(values);
        } else if V::HAS_GAINS {
            for (value, &gain) in values.zip(extras) {
                self.options.push(V::less(value, gain)?);
            }
        } else {
            let mut earlier_parts = None;
            for (part, &continues) in values.zip(extras) {
                let sum = earlier_parts.take().map_or(Some(part), |earlier| V::sum(earlier, part))?;
                if continues == 0 { self.options.push(sum) } else { earlier_parts = Some(sum) }
            }
        }
        self.valuation.of_options(self.options.iter().copied(), codes.len()).code()
    }

    fn needs_leads(&self) -> bool {
        V::AT_END.is_some()
    }

    fn at_end(&self, lead: i64) -> Option<u64> {
        V::AT_END?(lead).code()
    }

    fn settled_by(&self) -> Option<(u64, u64)> {
        self.valuation.settled_by().and_then(|(enough, value)| Some((enough, value.code()?)))
    }

    fn value(&self, code: u64) -> Value {
        V::Value::of_rank(code - 1).into()
    }
}

/// Values numbered from 0, with the commonest first. A loss is 0.
trait Ranked: Copy {
    fn rank(self) -> Option<u64>;

    fn of_rank(rank: u64) -> Self;

    fn code(self) -> Option<u64> {
        self.rank()?.checked_add(1).filter(|code| code >> MOST_CODE_BITS == 0)
    }
}

impl Ranked for Outcome {
    fn rank(self) -> Option<u64> {
        Some(self.is_win().into())
    }

    fn of_rank(rank: u64) -> Self {
        Self::win_if(rank != 0)
    }
}

impl Ranked for Nimber {
    fn rank(self) -> Option<u64> {
        Some(self.0.into())
    }

    fn of_rank(rank: u64) -> Self {
        Self(rank as u32)
    }
}

impl Ranked for Fate {
    fn rank(self) -> Option<u64> {
        Some(self as u64)
    }

    fn of_rank(rank: u64) -> Self {
        FATES[rank as usize]
    }
}

impl Ranked for Remoteness {
    fn rank(self) -> Option<u64> {
        Some(u64::from(self.length().unwrap_or(0)) << 2 | self.fate() as u64)
    }

    fn of_rank(rank: u64) -> Self {
        Self::new(Fate::of_rank(rank & 3), (rank >> 2) as u32)
    }
}

impl Ranked for Lead {
    fn rank(self) -> Option<u64> {
        Some((self.0 << 1 ^ self.0 >> 63) as u64)
    }

    fn of_rank(rank: u64) -> Self {
        Self((rank >> 1) as i64 ^ -((rank & 1) as i64))
    }
}

impl Ranked for TimedLead {
    fn rank(self) -> Option<u64> {
        let append = |rank: u64, length: u32| {
            Some(rank.checked_mul(1 << LENGTH_BITS)? | u64::from(length))
                .filter(|_| length >> LENGTH_BITS == 0)
        };
        [self.hurried, self.stalled].into_iter().try_fold(Lead(self.lead).rank()?, append)
    }

    fn of_rank(rank: u64) -> Self {
        let [hurried, stalled] = [LENGTH_BITS, 0].map(|shift| (rank >> shift) as u32 % (1 << LENGTH_BITS));
        Self { lead: Lead::of_rank(rank >> (2 * LENGTH_BITS)).0, hurried, stalled }
    }
}
