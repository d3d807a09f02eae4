//! Lists, as loops or written out.

use std::sync::Arc;

use nimlab_native::{Array, Buffer, Label};

use super::coder::{Coder, Course, Test};
use super::divisors::{LARGEST, MOST_DIVISORS};
use super::expression::{Manner, MoveCoder};
use super::numeric::Numeric;
use crate::rules::Expr;
use crate::rules::endless::Endless;
use crate::rules::expr::{Binding, List};
use crate::rules::operator::Binary;
use crate::structure::bounds::Bounds;
use crate::structure::interval::Interval;

/// A list with known members is written out if it has no more than this.
const MOST_WRITTEN: usize = 64;
/// One whose ends vary, if it has no more than this.
const MOST_GUARDED: usize = 8;
/// The members that a generator may have, and that are taken from an endless list.
const MOST_GENERATED: usize = 1 << 12;
const MOST_OF_ENDLESS: usize = 1 << 21;

pub type Body<'a, 'b> = &'b mut dyn FnMut(&mut MoveCoder<'a>);
type OfMember<'a, 'b> = &'b mut dyn FnMut(&mut MoveCoder<'a>, Numeric);
/// The label leaves the loop. It may be taken only if the members come in increasing order.
type OfMemberInOrder<'a, 'b> = &'b mut dyn FnMut(&mut MoveCoder<'a>, Numeric, Label);

impl<'a> MoveCoder<'a> {
    pub(super) fn may_write_out(&self, members: usize) -> bool {
        members <= 1 || members <= MOST_WRITTEN && self.copies * members <= self.style.most_copies
    }

    /// The members in order, if they are few, and the same in number for every state.
    pub(super) fn few_members(&mut self, list: &List) -> Option<Vec<Numeric>> {
        let first_heap = self.form.memory.len();
        let (low, high) = match list {
            List::Constants(values) if self.may_write_out(values.len()) => {
                return Some(values.iter().map(|&value| value.into()).collect());
            }
            List::Items(items) if self.may_write_out(items.len()) => {
                return Some(items.iter().map(|item| self.value(item)).collect());
            }
            List::Heaps => {
                let heaps =
                    self.state.heaps.constant().filter(|&heaps| self.may_write_out(heaps as usize))?;
                return Some(
                    (0..heaps as usize).map(|heap| self.slot(&(first_heap + heap).into())).collect(),
                );
            }
            List::Range(low, high) => (self.value(low), self.value(high)),
            _ => return None,
        };
        let last = high.plus(-1, &low)?.constant()?.max(-1);
        let is_few = self.may_write_out(last.saturating_add(1) as usize);
        is_few.then(|| (0..=last).map(|offset| self.coder.add(&low, 1, offset)).collect())
    }

    /// Writes `body` for each member, in the order of the list.
    pub(super) fn each_member(&mut self, list: &List, body: OfMember<'a, '_>) {
        let in_order = &mut |this: &mut Self, member, _| body(this, member);
        match list {
            List::Range(low, high) => {
                let (low, high) = (self.value(low), self.value(high));
                self.each_between(&low, &high, Course::Up, in_order);
            }
            _ if let Some(members) = self.few_members(list) => self.each_of(members, in_order),
            List::Constants(values) => self.each_constant(values, Course::Up, in_order),
            List::Heaps => {
                let first = self.form.memory.len();
                let last = self.coder.add(first as i64 - 1, 1, &self.state.heaps);
                self.each_between(&first.into(), &last, Course::Up, &mut |this, slot, _| {
                    let heap = this.slot(&slot);
                    body(this, heap);
                });
            }
            List::Digits(number) => self.each_digit(number, body),
            List::Divisors(number) => self.each_divisor(number, true, body),
            List::Items(_) | List::Generated(_) => self.each_gathered(list, body),
            List::From(_) | List::Endless(_) | List::Partitions(_) | List::PartsOf(_) => self.coder.give_up(),
        }
    }

    /// Writes `body` for each value of a move's binding that is within its bounds, in any order.
    pub(super) fn each_value(
        &mut self,
        Binding { var, list }: &Binding,
        bounds: &Bounds,
        body: Body<'a, '_>,
    ) {
        let (mut low, mut high) = match list {
            List::Range(low, high) => (self.value(low), self.value(high)),
            List::From(low) => (self.value(low), i64::MAX.into()),
            List::Endless(list) => (list.first().into(), i64::MAX.into()),
            _ => (i64::MIN.into(), i64::MAX.into()),
        };
        let is_listed = matches!(list, List::Constants(_) | List::Endless(_));
        let is_range = matches!(list, List::Range(..) | List::From(_));
        let holding = if is_range || is_listed || matches!(list, List::Divisors(_)) {
            &bounds.holding[..]
        } else {
            &[]
        };
        let own_ends = low.constant().zip(high.constant()).filter(|_| is_range);
        for bound in &bounds.at_least {
            let bound = self.value_or(bound, i64::MIN);
            low = self.coder.binary(Binary::Max, &low, &bound);
        }
        let end_of_tests =
            self.last_that_may_hold(*var, holding, &low).filter(|_| is_range || list.is_endless());
        let at_most = bounds.at_most.iter().map(|bound| self.value_or(bound, i64::MAX));
        for bound in Vec::from_iter(at_most.chain(end_of_tests.map(Numeric::from))) {
            high = self.coder.binary(Binary::Min, &high, &bound);
        }
        if list.is_endless() {
            // An endless list goes on where 64 bits stop.
            self.coder.demand(Test::less(&high, i64::MAX));
        }

        let usual = if self.style.manner == Manner::Reversed { Course::Down } else { Course::Up };
        let direction = if holding.is_empty() { usual } else { Course::UpToExit };
        let play = &mut |this: &mut Self, value: Numeric, exit: Option<Label>| {
            let next = this.coder.open();
            this.admit(Test::at_most(&value, &high), exit.unwrap_or(next));
            this.admit(Test::at_most(&low, &value), next);
            this.bind(*var, value);
            holding.iter().for_each(|test| this.admit_if(test, exit.unwrap_or(next)));
            body(this);
            this.coder.close();
        };
        let possible = Interval::new(self.coder.range(&low).low, self.coder.range(&high).high);
        let in_order = &mut |this: &mut Self, value, exit| {
            play(this, value, (direction != Course::Down).then_some(exit))
        };
        match list {
            _ if own_ends.is_some() && self.may_write_out(count_of(possible)) => {
                self.each_constant(
                    &(possible.low as i64..=possible.high as i64).collect(),
                    direction,
                    in_order,
                );
            }
            _ if is_range => self.each_between(&low, &high, direction, in_order),
            _ if is_listed => match sorted_members(list, possible) {
                // From the top, a loop would first have to pass all that are too large.
                Some(members) if direction == Course::Down && high.constant().is_none() => {
                    self.each_constant(&members, Course::Up, &mut |this, value, exit| {
                        play(this, value, Some(exit))
                    });
                }
                Some(members) => self.each_constant(&members, direction, in_order),
                None => self.coder.give_up(),
            },
            List::Divisors(number) => {
                self.each_divisor(number, false, &mut |this, value| play(this, value, None))
            }
            _ => self.each_member(list, &mut |this, value| play(this, value, None)),
        }
    }

    /// A value past which some test fails for every state. Each, once false, stays false as the variable grows.
    fn last_that_may_hold(&mut self, var: usize, tests: &[Expr], low: &Numeric) -> Option<i64> {
        let first = self.coder.range(low).high as i64;
        let mut must_fail = |value: i64| {
            tests.iter().any(|test| {
                let (trial, failures) = (self.coder.open_trial(), self.coder.failures());
                self.bind(var, value.into());
                let fails = self.value(test) == Numeric::ZERO && self.coder.failures() == failures;
                self.coder.drop_trial(trial);
                fails
            })
        };
        let mut steps = (0..62).map_while(|power| first.checked_add(1 << power));
        let (mut held, mut failed) = (first, steps.find(|&value| must_fail(value))?);
        while failed - held > 1 {
            let middle = held + (failed - held) / 2;
            *if must_fail(middle) { &mut failed } else { &mut held } = middle;
        }
        Some(held)
    }

    fn each_of(&mut self, members: Vec<Numeric>, body: OfMemberInOrder<'a, '_>) {
        let (exit, copies) = (self.coder.open(), self.copies);
        self.copies *= members.len();
        for member in members {
            if self.coder.is_reached() {
                self.coder.open();
                body(self, member, exit);
                self.coder.close();
            }
        }
        self.copies = copies;
        self.coder.close();
    }

    pub(super) fn each_between(
        &mut self,
        low: &Numeric,
        high: &Numeric,
        direction: Course,
        body: OfMemberInOrder<'a, '_>,
    ) {
        let spans = high.plus(-1, low).map_or(Coder::ANY, |span| self.coder.range(&span));
        let count = count_of(Interval::new(0, spans.high));
        let fits = [low, high].iter().all(|end| self.coder.range(end).size() < 1 << 62);
        if fits && self.may_write_out(count) && (spans.low == spans.high || count <= MOST_GUARDED) {
            let mut members: Vec<_> = (0..count).map(|offset| self.coder.add(low, 1, offset)).collect();
            if direction == Course::Down {
                members.reverse();
            }
            return self.each_of(members, &mut |this, member, exit| {
                let next = this.coder.open();
                this.admit(Test::at_most(&member, high), if direction == Course::Down { next } else { exit });
                body(this, member, exit);
                this.coder.close();
            });
        }
        let round = self.coder.open_count(low, high, direction);
        body(self, round.value, round.exit);
        self.coder.close_loop();
    }

    fn each_constant(&mut self, values: &Arc<[i64]>, direction: Course, body: OfMemberInOrder<'a, '_>) {
        let last = values.len() as i64 - 1;
        // A list is often left long before its end, and so takes fuel as it goes.
        let direction = if direction == Course::Up { Course::UpToExit } else { direction };
        self.each_between(&Numeric::ZERO, &last.into(), direction, &mut |this, index, exit| {
            let member = this.coder.member(values, &index);
            body(this, member, exit);
        });
    }

    fn each_digit(&mut self, number: &Expr, body: OfMember<'a, '_>) {
        let number = self.value(number);
        self.coder.demand(Test::at_most(0i64, &number));
        let places = self.coder.range(&number).high.max(1).ilog10() + 1;
        let units: Arc<[i64]> = (0..places).map(|place| 10i64.pow(place)).collect();
        let leading = self.coder.binary(Binary::Max, &number, &Numeric::ONE);
        self.each_constant(&units, Course::Down, &mut |this, unit, _| {
            let skip = this.coder.open();
            this.coder.require(Test::at_most(&unit, &leading), skip);
            let shifted = this.coder.binary(Binary::Divide, &number, &unit);
            let digit = this.coder.binary(Binary::Modulo, &shifted, &10i64.into());
            this.coder.assume(&Test::at_most(&digit, &number));
            body(this, digit);
            this.coder.close();
        });
    }

    fn each_divisor(&mut self, number: &Expr, in_order: bool, body: OfMember<'a, '_>) {
        let (number, excess) = (self.value(number), self.coder.excess());
        self.coder.demand(Test::at_most(0i64, &number));
        self.coder.require(Test::at_most(&number, LARGEST), excess);
        let (divisors, factors) = (self.coder.scratch(MOST_DIVISORS), self.style.factors.clone());
        let list = move |buffers: &[Buffer], number, _| {
            factors.list_divisors(number, in_order, buffers[divisors.0 as usize])
        };
        let most = self.coder.range(&number).high;
        let counts = Interval::new(0, most.min(MOST_DIVISORS as i128));
        let count = self.coder.call(Arc::new(list), [&number, &Numeric::ZERO], counts);
        self.each_stored(divisors, &count, Interval::new(1, most.max(1)), &mut |this, divisor| {
            this.coder.assume(&Test::at_most(&divisor, &number));
            body(this, divisor);
        });
    }

    /// For a list whose members are all worked out before any is used.
    fn each_gathered(&mut self, list: &List, body: OfMember<'a, '_>) {
        let (items, count) = (self.coder.scratch(MOST_GENERATED), self.coder.variable_at(0i64));
        let (counts, mut range) = (Interval::new(0, MOST_GENERATED as i128), None);
        let mut gather = |this: &mut Self, item: &Expr| {
            let (item, index) = (this.value(item), this.coder.read(count, counts));
            range = range.into_iter().chain([this.coder.range(&item)]).reduce(Interval::hull);
            this.coder.store(items, index, item);
            this.coder.increase(count, 1i64);
        };
        if let List::Generated(generated) = list {
            let fold = List::generator(generated);
            self.each_choice(&fold.bindings, &fold.condition, &mut |this| gather(this, &fold.body));
        } else {
            list.children().into_iter().for_each(|item| gather(self, item));
        }
        let count = self.coder.read(count, counts);
        self.each_stored(items, &count, range.unwrap_or(Coder::ANY), body);
    }

    fn each_stored(&mut self, items: Array, count: &Numeric, range: Interval, body: OfMember<'a, '_>) {
        let last = self.coder.add(count, -1, 1i64);
        let round = self.coder.open_count(&Numeric::ZERO, &last, Course::Up);
        let member = self.coder.load(items, round.value, range);
        body(self, member);
        self.coder.close_loop();
    }

    /// The member with this number, from 1.
    pub(super) fn element(&mut self, list: &List, number: &Numeric) -> Numeric {
        self.coder.demand(Test::less(0i64, number));
        let index = self.coder.add(number, -1, 1i64);
        if let List::Constants(values) = list {
            self.coder.demand(Test::less(&index, values.len()));
            return self.coder.member(values, &index);
        }
        if let List::Range(low, high) = list {
            let (low, high) = (self.value(low), self.value(high));
            let member = self.coder.binary(Binary::Add, &low, &index);
            self.coder.demand(Test::at_most(&member, high));
            return member;
        }
        let (found, left) = (self.coder.variable(), self.coder.variable_at(index));
        let (done, mut range) = (self.coder.open(), None);
        self.each_member(list, &mut |this, member| {
            range = range.into_iter().chain([this.coder.range(&member)]).reduce(Interval::hull);
            this.coder.set(found, &member);
            let before = this.coder.read(left, Coder::ANY);
            this.coder.increase(left, -1i64);
            this.coder.require(Test::unequal(before, 0i64), done);
        });
        let failure = self.coder.failure();
        self.coder.jump(failure);
        self.coder.close();
        self.coder.read(found, range.unwrap_or(Coder::ANY))
    }

    /// 1 if the constant or endless list has the member, and otherwise 0.
    pub(super) fn contains(&mut self, list: &List, member: &Numeric) -> Numeric {
        let (possible, truths) = (self.coder.range(member), Interval::new(0, 1));
        let is_near = possible.high <= self.style.most_table_bits as i128 || !list.is_endless();
        let members = is_near.then(|| sorted_members(list, possible)).flatten();
        let helper: nimlab_native::Callback = match (members, list) {
            (Some(members), _) if members.len() <= 3 => {
                return members.iter().fold(Numeric::ZERO, |is_any, &own| {
                    let is_own = self.coder.truth(&Test::equal(member, own));
                    self.coder.binary(Binary::BitOr, &is_any, &is_own)
                });
            }
            (Some(members), _)
                if members[members.len() - 1].abs_diff(members[0]) < self.style.most_table_bits as u64 =>
            {
                return self.bit_of(&members, member);
            }
            (Some(members), _) => Arc::new(move |_, member, _| members.binary_search(&member).is_ok().into()),
            (None, &List::Endless(list)) => Arc::new(move |_, member, _| list.contains(member).into()),
            (None, _) => {
                self.coder.give_up();
                return Numeric::ZERO;
            }
        };
        self.coder.call_pure(helper, [member, &Numeric::ZERO], truths)
    }

    /// Looks a number up in a table with one bit for each, from the least member to the greatest.
    fn bit_of(&mut self, members: &[i64], member: &Numeric) -> Numeric {
        let (first, last) = (members[0], members[members.len() - 1]);
        let mut words = vec![0i64; (last - first) as usize / 64 + 1];
        members
            .iter()
            .for_each(|member| words[(member - first) as usize / 64] |= 1 << ((member - first) % 64));
        let words: Arc<[i64]> = words.into();
        let look_up = &mut |this: &mut Self, outside| {
            this.coder.require(Test::at_most(first, member), outside);
            this.coder.require(Test::at_most(member, last), outside);
            let place = this.coder.add(member, -1, first);
            let [word, bit] =
                [Binary::Divide, Binary::Modulo].map(|part| this.coder.binary(part, &place, &64i64.into()));
            let word = this.coder.member(&words, &word);
            let shifted = this.coder.binary(Binary::ShiftRight, &word, &bit);
            this.coder.binary(Binary::BitAnd, &shifted, &Numeric::ONE)
        };
        self.either(look_up, &mut |_| Numeric::ZERO)
    }
}

fn count_of(range: Interval) -> usize {
    usize::try_from((range.high - range.low + 1).max(0)).unwrap_or(usize::MAX)
}

/// The members of a constant or an endless list that lie in a range, in increasing order. `None` if they are too many.
fn sorted_members(list: &List, range: Interval) -> Option<Arc<[i64]>> {
    let is_not_past = |member: &i64| i128::from(*member) <= range.high;
    let mut members: Vec<i64> = match list {
        List::Constants(values) => values.iter().copied().filter(is_not_past).collect(),
        List::Endless(Endless::Primes) if range.high > 16 * MOST_OF_ENDLESS as i128 => return None,
        List::Endless(Endless::Squares) if range.high.max(0).isqrt() > MOST_OF_ENDLESS as i128 => {
            return None;
        }
        List::Endless(list) => list.members().take_while(is_not_past).collect(),
        _ => return None,
    };
    members.retain(|&member| i128::from(member) >= range.low);
    members.sort_unstable();
    Some(members.into())
}
