//! Expressions of the rule language as automata, on exact integers.
//!
//! Whatever could fail where it is evaluated, such as a division by zero, is refused. So a translation
//! that succeeds also shows that the expression has a value everywhere.

mod arithmetic;
mod digits;
mod lists;
mod probes;
mod roots;
mod truth;

use std::collections::BTreeMap;

pub(crate) use self::probes::openings_that_fail;
pub use self::roots::BeattyTerm;
use crate::automata::{Affine, Algebra, Dfa, Track};
use crate::form::{members, without_generator};
use crate::objection::{Checked, Construct};
use crate::rules::Expr;
use crate::rules::operator::{Binary, Unary};
use crate::rules::thesis::Thesis;

/// A position's heaps and then its memories are on the tracks from 0. After a move, they are this much further.
pub const AFTER: Track = 1 << 10;
/// The track of a Grundy value.
pub const VALUE: Track = 1 << 11;
/// Tracks that are free for the translator's caller.
pub const SPARE: Track = VALUE + 1;
/// The first track for a name that a `for` binds.
pub const BOUND: Track = 1 << 12;
/// The first track for a step of a calculation, such as a quotient.
const DERIVED: Track = 1 << 30;

/// An expression with at most this many values may stand where only a constant can.
const MOST_CONSTANTS: usize = 256;
const MOST_CASES: usize = 1024;

/// Where `when` holds, the value is `value`. `when` also fixes each derived track that `value` reads.
#[derive(Clone)]
pub struct Branch {
    when: Dfa,
    value: Affine,
}

/// The value of an expression, as branches that exclude each other and cover all that the translator assumes.
pub type Cases = Vec<Branch>;

pub fn exactly(value: Affine) -> Cases {
    vec![Branch { when: Dfa::constant(true), value }]
}

/// Turns expressions into automata, under what it has been told to assume.
pub struct Translator<'a> {
    pub algebra: &'a mut Algebra,
    heaps: usize,
    pub memory: Vec<Cases>,
    vars: BTreeMap<usize, Cases>,
    /// What holds wherever the current expression is evaluated.
    pub assumed: Vec<Dfa>,
    /// What answers each probe of a thesis.
    answers: Vec<Option<Dfa>>,
    tracks_used: Track,
}

impl<'a> Translator<'a> {
    pub fn new(algebra: &'a mut Algebra, heaps: usize) -> Self {
        Self {
            algebra,
            heaps,
            memory: Vec::new(),
            vars: BTreeMap::new(),
            assumed: Vec::new(),
            answers: Vec::new(),
            tracks_used: 0,
        }
    }

    fn fresh(&mut self, first: Track) -> Track {
        self.tracks_used += 1;
        first + self.tracks_used
    }

    fn assuming<T>(&mut self, test: Dfa, work: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        self.assumed.push(test);
        let done = work(self);
        self.assumed.pop();
        done
    }

    /// `test` with all that is assumed.
    fn in_context(&mut self, test: &Dfa) -> Checked<Dfa> {
        Ok(self.algebra.all([test].into_iter().chain(self.assumed.iter().rev()))?)
    }

    /// Refuses the expression if this can happen.
    pub fn rule_out(&mut self, when: &Dfa, fault: Construct) -> Checked<()> {
        if self.in_context(when)?.is_empty() { Ok(()) } else { Err(fault.into()) }
    }

    /// Where all that is assumed holds for some choice of the bound names.
    pub fn conclusion(mut self) -> Checked<(Dfa, &'a mut Algebra)> {
        let all = self.in_context(&Dfa::constant(true))?;
        Ok((self.algebra.exists(&all, |track| track >= BOUND)?, self.algebra))
    }

    /// Drops empty cases and derived tracks that are no longer read, and joins cases with one value.
    fn tidy(&mut self, cases: Cases) -> Checked<Cases> {
        let mut joined: BTreeMap<Affine, Dfa> = BTreeMap::new();
        for Branch { when, value } in cases.into_iter().filter(|case| !case.when.is_empty()) {
            let mut when = self.algebra.exists(&when, |track| track >= DERIVED && !value.reads(track))?;
            if let Some(earlier) = joined.get(&value) {
                when = self.algebra.or(earlier, &when)?;
            }
            joined.insert(value, when);
        }
        if joined.len() > MOST_CASES {
            return Err(Construct::TooManyCases.into());
        }
        Ok(joined.into_iter().map(|(value, when)| Branch { when, value }).collect())
    }

    /// Gathers what `each` makes of every pair of cases that can hold together.
    fn pairwise(
        &mut self,
        left: &Cases,
        right: &Cases,
        mut each: impl FnMut(&mut Self, Dfa, &Affine, &Affine) -> Checked<Cases>,
    ) -> Checked<Cases> {
        let mut cases = Vec::new();
        for (left, right) in left.iter().flat_map(|left| right.iter().map(move |right| (left, right))) {
            let when = self.algebra.and(&left.when, &right.when)?;
            if !when.is_empty() {
                cases.extend(each(self, when, &left.value, &right.value)?);
            }
        }
        self.tidy(cases)
    }

    fn only_where(&mut self, test: &Dfa, value: Cases) -> Checked<Cases> {
        value
            .into_iter()
            .map(|case| Ok(Branch { when: self.algebra.and(test, &case.when)?, ..case }))
            .collect()
    }

    /// The same value with a constant in every case. `None` if it takes too many values.
    fn constants(&mut self, value: &Cases) -> Checked<Option<Cases>> {
        let mut cases = Vec::new();
        for case in value {
            if case.value.as_constant().is_some() {
                cases.push(case.clone());
                continue;
            }
            for (when, track, is_negative) in self.naturals(std::slice::from_ref(case))? {
                let possible = self.in_context(&when)?;
                let possible = self.algebra.exists(&possible, |other| other != track)?;
                let Some(naturals) = self.algebra.few_numbers(&possible, MOST_CONSTANTS)? else {
                    return Ok(None);
                };
                for natural in naturals {
                    let is_it = self.algebra.equal(&Affine::track(track), &Affine::constant(natural))?;
                    let value = Affine::constant(if is_negative { !natural } else { natural });
                    cases.push(Branch { when: self.algebra.and(&when, &is_it)?, value });
                }
            }
        }
        self.tidy(cases).map(Some)
    }

    fn few_valued(&mut self, value: &Cases, otherwise: Construct) -> Checked<Cases> {
        self.constants(value)?.ok_or(otherwise.into())
    }

    /// The value on a new track, or if it is negative its complement `-value - 1`, which the flag says.
    fn naturals(&mut self, value: &[Branch]) -> Checked<Vec<(Dfa, Track, bool)>> {
        let (track, mut signs) = (self.fresh(DERIVED), Vec::new());
        for is_negative in [false, true] {
            let own = Affine::track(track);
            let own = if is_negative { Affine::constant(-1).plus(-1, &own)? } else { own };
            let mut any = Dfa::constant(false);
            for case in value {
                let is_it = self.algebra.equal(&case.value, &own)?;
                let when = self.algebra.and(&case.when, &is_it)?;
                let when = self.algebra.exists(&when, |other| other >= DERIVED && other != track)?;
                any = self.algebra.or(&any, &when)?;
            }
            signs.extend((!any.is_empty()).then_some((any, track, is_negative)));
        }
        Ok(signs)
    }

    /// Generators inside generators make a short text long, however small its automata are.
    fn charge(&mut self, expression: &Expr) -> Checked<()> {
        const STEPS_A_NODE: usize = 500;
        Ok(self.algebra.spend(STEPS_A_NODE * if matches!(expression, Expr::Fold(_)) { 200 } else { 1 })?)
    }

    pub fn value(&mut self, expression: &Expr) -> Checked<Cases> {
        self.charge(expression)?;
        if let Some(term) = BeattyTerm::of(expression)
            && let Some(value) = self.beatty(&term)?
        {
            return Ok(value);
        }
        match expression {
            Expr::Const(value) => Ok(exactly(Affine::constant(*value))),
            Expr::HeapCount => Ok(exactly(Affine::constant(self.heaps as i64))),
            Expr::Var(var) => self.vars.get(var).cloned().ok_or(Construct::UnboundName.into()),
            Expr::Memory(slot) => self.memory.get(*slot).cloned().ok_or(Construct::UnboundName.into()),
            Expr::PartMemory(..) => Err(Construct::UnboundName.into()),
            Expr::Heap(number) => {
                let heaps = (0..self.heaps as Track).map(|heap| exactly(Affine::track(heap))).collect();
                self.element(heaps, number)
            }
            _ if let Some((index, heaps)) = Thesis::probe_at(expression) => self.probed(index, &heaps),
            Expr::Element(pair) => {
                let members = members(&pair.0, self.heaps).ok_or(Construct::OpenList)?;
                let members = members.iter().map(|member| self.value(member)).collect::<Checked<_>>()?;
                self.element(members, &pair.1)
            }
            Expr::Choice(three) => self.choice(
                &three[0],
                |translator| translator.value(&three[1]),
                |translator| translator.value(&three[2]),
            ),
            test if test.is_test() => {
                let constant = |value| move |_: &mut Self| Ok(exactly(Affine::constant(value)));
                self.choice(test, constant(1), constant(0))
            }
            Expr::Unary(Unary::Abs, inner) => {
                let inner = self.value(inner)?;
                let opposite = self.operate(Binary::Subtract, &exactly(Affine::default()), &inner)?;
                self.operate(Binary::Max, &inner, &opposite)
            }
            Expr::Unary(operator, inner) => {
                let inner = self.value(inner)?;
                let (zero, otherwise) = (exactly(Affine::default()), Construct::OpenRootOrCount);
                self.on_constants(&inner, &zero, otherwise, |value, _| operator.apply(value))
            }
            Expr::Binary(operator, pair) => self.arithmetic(*operator, pair),
            Expr::Fold(fold) => {
                self.value(&without_generator(fold, self.heaps).ok_or(Construct::OpenGenerator)?)
            }
            Expr::Contains(_) => unreachable!("membership is a test"),
        }
    }

    fn choice(
        &mut self,
        test: &Expr,
        then: impl FnOnce(&mut Self) -> Checked<Cases>,
        otherwise: impl FnOnce(&mut Self) -> Checked<Cases>,
    ) -> Checked<Cases> {
        let holds = self.truth(test)?;
        let fails = self.algebra.not(&holds)?;
        let (then, otherwise) =
            (self.assuming(holds.clone(), then)?, self.assuming(fails.clone(), otherwise)?);
        let cases = [self.only_where(&holds, then)?, self.only_where(&fails, otherwise)?].concat();
        self.tidy(cases)
    }

    fn element(&mut self, members: Vec<Cases>, number: &Expr) -> Checked<Cases> {
        let (number, mut cases) = (self.value(number)?, Vec::new());
        for Branch { when, value } in self.few_valued(&number, Construct::OpenIndex)? {
            let index = value.as_constant().and_then(|number| usize::try_from(number.checked_sub(1)?).ok());
            match index.and_then(|index| members.get(index)) {
                Some(member) => cases.extend(self.only_where(&when, member.clone())?),
                None => self.rule_out(&when, Construct::IndexOutOfRange)?,
            }
        }
        self.tidy(cases)
    }
}
