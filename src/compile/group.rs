//! Moves that play several values of one binding at once.

use nimlab_native::{Array, Var};

use super::coder::{Coder, Course, Test};
use super::expression::MoveCoder;
use super::family::{Nest, OfMove, RawWrite, StepCode, WriteCode};
use super::numeric::Numeric;
use crate::rules::MoveFamily;
use crate::rules::form::Group;
use crate::rules::operator::Binary;
use crate::structure::interval::Interval;

/// The options that all the members of a group may have together.
const MOST_OPTIONS: usize = 1 << 12;
const OPTION_COUNTS: Interval = Interval { high: MOST_OPTIONS as i128, low: 0, ..Coder::ANY };

/// The writes of a move, one for each slot, in arrays of the routine.
pub(super) struct ListedWrites {
    count: Var,
    slots: Array,
    afters: Array,
    /// 1 where the value is set, and 0 where something is taken.
    kinds: Array,
    /// For each slot, its index in the others. It counts only if that leads back to the slot.
    indexes: Array,
    slot_range: Interval,
}

/// The members of a group that is written out, and what has been chosen of them so far.
#[derive(Clone)]
struct Choosing<'a> {
    rest: &'a [Numeric],
    most: &'a Option<Numeric>,
    chosen: i64,
    writes: Vec<RawWrite>,
    gain: Numeric,
}

/// One value of an option: where it is listed, and all that it can be.
struct OptionColumn {
    array: Array,
    range: Option<Interval>,
}

impl<'a> MoveCoder<'a> {
    pub(super) fn each_group_move(&mut self, nest: &Nest<'a>, group: &Group, visit: OfMove<'a, '_>) {
        let family = nest.family;
        if family.split.is_some() || !family.edits.is_empty() {
            return self.coder.give_up();
        }
        if self.each_heap_at_once(nest, group, visit) {
            return;
        }
        let most = group.most.as_ref().map(|most| self.value(most));
        let members = self.few_members(&family.bindings[group.binding].list);
        let ways = members.as_ref().map(|members| ways_to_choose(nest, group, members.len(), &most));
        let Some((members, ways)) = members.zip(ways).filter(|&(_, ways)| self.may_write_out(ways)) else {
            return self.each_listed_move(nest, group, most, visit);
        };
        // An option may fail even if no move plays it.
        let trial = self.coder.open_trial();
        for member in &members {
            self.bind(family.bindings[group.binding].var, member.clone());
            self.descend(nest, group.binding + 1..family.bindings.len(), &mut |this| {
                _ = this.effects(family)
            });
        }
        self.coder.keep_failures(trial);
        let copies = self.copies;
        self.copies *= ways;
        let choosing =
            Choosing { rest: &members, most: &most, chosen: 0, writes: Vec::new(), gain: Numeric::ZERO };
        self.choose(nest, group, choosing, visit);
        self.copies = copies;
    }

    /// Writes the moves that play the next member, and then those that do not.
    fn choose(&mut self, nest: &Nest<'a>, group: &Group, so_far: Choosing, visit: OfMove<'a, '_>) {
        let (family, done) = (nest.family, self.coder.open());
        if let Some(most) = so_far.most {
            self.coder.require(Test::at_most(so_far.chosen, most), done);
            if group.is_exact {
                self.coder.require(Test::at_most(most, so_far.chosen + so_far.rest.len() as i64), done);
            }
        }
        match so_far.rest.split_first() {
            _ if !self.coder.is_reached() => {}
            None if so_far.chosen == 0 => {}
            None => self.settle(family, so_far.writes, so_far.gain, visit),
            Some((member, rest)) => {
                let (left_out, later) = (self.coder.open(), group.binding + 1);
                self.bind(family.bindings[group.binding].var, member.clone());
                nest.tests[later].iter().for_each(|test| self.require(test, true, left_out));
                self.run_loops(nest, later..family.bindings.len(), &mut |this| {
                    let ((writes, gain), own_vars) = (this.effects(family), this.vars.clone());
                    let gain = this.coder.binary(Binary::Add, &so_far.gain, &gain);
                    let writes = [&so_far.writes[..], &writes].concat();
                    this.choose(
                        nest,
                        group,
                        Choosing { rest, chosen: so_far.chosen + 1, writes, gain, ..so_far },
                        visit,
                    );
                    this.vars = own_vars;
                });
                if so_far.most.is_none() {
                    self.coder.jump(done);
                }
                self.coder.close();
                self.choose(nest, group, Choosing { rest, ..so_far }, visit);
            }
        }
        self.coder.close();
    }

    /// Lists the options of each member, and then goes through the ways to combine them.
    fn each_listed_move(
        &mut self,
        nest: &Nest<'a>,
        group: &Group,
        most: Option<Numeric>,
        visit: OfMove<'a, '_>,
    ) {
        let family = nest.family;
        let (done, options, members) =
            (self.coder.open(), self.coder.variable_at(0i64), self.coder.variable_at(0i64));
        let is_blocked = self.coder.variable_at(0i64);
        let [member_of, ends] = [(); 2].map(|()| self.coder.scratch(MOST_OPTIONS));
        // The gain, and then the slot and the value of each effect.
        let columns = (0..1 + 2 * family.effects.len()).map(|_| self.coder.scratch(MOST_OPTIONS));
        let mut columns: Vec<_> = columns.map(|array| OptionColumn { array, range: None }).collect();
        let (copies, later) = (self.copies, group.binding + 1);
        self.copies = self.style.most_copies;
        self.each_value(&family.bindings[group.binding], &nest.bounds[group.binding], &mut |this| {
            let left_out = this.coder.open();
            nest.tests[later].iter().for_each(|test| this.require(test, true, left_out));
            let [first, member] = [options, members].map(|count| this.coder.read(count, OPTION_COUNTS));
            this.run_loops(nest, later..family.bindings.len(), &mut |this| {
                let ((writes, gain), option) =
                    (this.effects(family), this.coder.read(options, OPTION_COUNTS));
                let values =
                    [gain].into_iter().chain(writes.into_iter().flat_map(|write| [write.slot, write.value]));
                for (column, value) in columns.iter_mut().zip(values) {
                    column.range =
                        column.range.into_iter().chain([this.coder.range(&value)]).reduce(Interval::hull);
                    this.coder.store(column.array, &option, value);
                }
                this.coder.store(member_of, option, &member);
                this.coder.increase(options, 1i64);
            });
            let (end, has_options) = (this.coder.read(options, OPTION_COUNTS), this.coder.open());
            this.coder.require(Test::equal(&end, first), has_options);
            this.coder.set(is_blocked, &i64::from(most.is_none()).into());
            this.coder.jump(left_out);
            this.coder.close();
            this.coder.store(ends, member, end);
            this.coder.increase(members, 1i64);
            this.coder.close();
        });
        self.copies = copies;
        let is_blocked = self.coder.read(is_blocked, Interval::new(0, 1));
        self.coder.require(Test::equal(is_blocked, 0i64), done);
        let [options, members] = [options, members].map(|count| self.coder.read(count, OPTION_COUNTS));
        let least = match &most {
            None => members.clone(),
            Some(most) if group.is_exact => most.clone(),
            Some(_) => Numeric::ONE,
        };
        let listed = OptionList { options, members, member_of, ends };
        self.each_combination(
            &listed,
            [&least, &most.unwrap_or(i64::MAX.into())],
            &mut |this, chosen, count| {
                this.play_chosen(family, &columns, (chosen, count), visit);
            },
        );
        self.coder.close();
    }

    /// Writes `play` for each choice of options of different members, whose number is within these ends.
    /// It is given an array of the options, and their number.
    fn each_combination(
        &mut self,
        OptionList { options, members, member_of, ends }: &OptionList,
        [least, most]: [&Numeric; 2],
        play: &mut dyn FnMut(&mut Self, Array, &Numeric),
    ) {
        let (chosen, count, next) =
            (self.coder.scratch(MOST_OPTIONS), self.coder.variable_at(0i64), self.coder.variable_at(0i64));
        let round = self.coder.open_long_loop();
        let [depth, option] = [count, next].map(|variable| self.coder.read(variable, OPTION_COUNTS));
        let go_back = self.coder.open();
        self.coder.require(Test::less(&option, options), go_back);
        self.coder.require(Test::less(&depth, most), go_back);
        let member = self.coder.load(*member_of, &option, OPTION_COUNTS);
        let (members_left, deeper) = (self.coder.add(members, -1, &member), self.coder.add(&depth, 1, 1i64));
        let within_reach = self.coder.add(&depth, 1, members_left);
        self.coder.require(Test::at_most(least, within_reach), go_back);
        self.coder.store(chosen, &depth, option);
        let end = self.coder.load(*ends, member, OPTION_COUNTS);
        self.coder.set(next, &end);
        self.coder.set(count, &deeper);
        self.coder.require(Test::at_most(least, &deeper), round.next);
        play(self, chosen, &deeper);
        self.coder.jump(round.next);
        self.coder.close();

        self.coder.require(Test::less(0i64, &depth), round.exit);
        let shallower = self.coder.add(depth, -1, 1i64);
        let last = self.coder.load(chosen, &shallower, OPTION_COUNTS);
        let following = self.coder.add(last, 1, 1i64);
        self.coder.set(next, &following);
        self.coder.set(count, &shallower);
        self.coder.close_loop();
    }

    fn play_chosen(
        &mut self,
        family: &MoveFamily,
        columns: &[OptionColumn],
        (chosen, count): (Array, &Numeric),
        visit: OfMove<'a, '_>,
    ) {
        let (done, slots) = (self.coder.open(), self.state.ranges.len());
        let [slots_written, afters, kinds, indexes] = [(); 4].map(|()| self.coder.scratch(slots));
        let slot_ranges = columns.iter().skip(1).step_by(2).filter_map(|column| column.range);
        let slot_range = slot_ranges.reduce(Interval::hull).unwrap_or(Interval::exactly(0));
        let (written, gain) = (self.coder.variable_at(0i64), self.coder.variable_at(0i64));
        let listed =
            ListedWrites { count: written, slots: slots_written, afters, kinds, indexes, slot_range };

        let last = self.coder.add(count, -1, 1i64);
        let round = self.coder.open_count(&Numeric::ZERO, &last, Course::Up);
        let option = self.coder.load(chosen, round.value, OPTION_COUNTS);
        let load = |column: &OptionColumn| {
            self.coder.load(column.array, &option, column.range.unwrap_or(Coder::ANY))
        };
        let values: Vec<_> = columns.iter().map(load).collect();
        let so_far = self.coder.read(gain, Coder::ANY);
        let sum = self.coder.binary(Binary::Add, &so_far, &values[0]);
        self.coder.set(gain, &sum);
        for (effect, pair) in family.effects.iter().zip(values[1..].chunks(2)) {
            self.merge_into(&listed, &pair[0], effect.sets, &pair[1]);
        }
        self.coder.close_loop();

        self.each_listed_heap(&listed, family.must_shrink, &mut |this, write| {
            this.demand_shrinking(family, write)
        });
        self.each_listed_heap(&listed, true, &mut |this, write| this.require_fit(family, write, done));
        let gain =
            self.coder.read(gain, if family.gain.is_some() { Coder::ANY } else { Interval::exactly(0) });
        visit(self, &StepCode { writes: Vec::new(), listed: Some(listed), edits: Vec::new(), gain, done });
        self.coder.close();
    }

    fn merge_into(&mut self, listed: &ListedWrites, slot: &Numeric, sets: bool, value: &Numeric) {
        let counts = Interval::new(0, self.state.ranges.len() as i128);
        let (count, index) =
            (self.coder.read(listed.count, counts), self.coder.load(listed.indexes, slot, counts));
        let result = |this: &mut Self, before: &Numeric| match sets {
            true => value.clone(),
            false => this.coder.binary(Binary::Subtract, before, value),
        };
        let (done, is_new) = (self.coder.open(), self.coder.open());
        self.coder.require(Test::less(&index, &count), is_new);
        let owner = self.coder.load(listed.slots, &index, counts);
        self.coder.require(Test::equal(owner, slot), is_new);
        let [kind, earlier] =
            [listed.kinds, listed.afters].map(|array| self.coder.load(array, &index, Coder::ANY));
        self.coder.demand(Test::equal(kind, i64::from(sets)));
        if sets {
            self.coder.demand(Test::equal(&earlier, value));
        }
        let after = result(self, &earlier);
        self.coder.store(listed.afters, index, after);
        self.coder.jump(done);
        self.coder.close();

        let before = self.slot(slot);
        let after = result(self, &before);
        for (array, value) in
            [(listed.slots, slot.clone()), (listed.kinds, i64::from(sets).into()), (listed.afters, after)]
        {
            self.coder.store(array, &count, value);
        }
        self.coder.store(listed.indexes, slot, count);
        self.coder.increase(listed.count, 1i64);
        self.coder.close();
    }

    fn each_listed_heap(
        &mut self,
        listed: &ListedWrites,
        is_needed: bool,
        visit: &mut dyn FnMut(&mut Self, &WriteCode),
    ) {
        if !is_needed {
            return;
        }
        let first = self.form.memory.len();
        self.each_listed_write(listed, &mut |this, write| {
            let (skip, end) = (this.coder.open(), this.coder.add(first, 1, &this.state.heaps));
            this.coder.require(Test::at_most(first, &write.slot), skip);
            this.coder.require(Test::less(&write.slot, end), skip);
            visit(this, write);
            this.coder.close();
        });
    }

    pub(super) fn each_listed_write(
        &mut self,
        listed: &ListedWrites,
        visit: &mut dyn FnMut(&mut Self, &WriteCode),
    ) {
        let count = self.coder.read(listed.count, Interval::new(0, self.state.ranges.len() as i128));
        let last = self.coder.add(count, -1, 1i64);
        let index = self.coder.open_count(&Numeric::ZERO, &last, Course::Up).value;
        let slot = self.coder.load(listed.slots, &index, listed.slot_range);
        let (before, after) = (self.slot(&slot), self.coder.load(listed.afters, index, Coder::ANY));
        visit(self, &WriteCode { slot, before, after });
        self.coder.close_loop();
    }
}

/// The options of a group, member by member.
struct OptionList {
    options: Numeric,
    members: Numeric,
    member_of: Array,
    /// For each member, the first option of the next.
    ends: Array,
}

/// About how many copies of a move it takes to write a group out.
fn ways_to_choose(nest: &Nest, group: &Group, members: usize, most: &Option<Numeric>) -> usize {
    let subsets = |sizes: std::ops::RangeInclusive<usize>| {
        let of_size =
            |size| (0..size).map(|taken| (members - taken) as f64 / (taken + 1) as f64).product::<f64>();
        sizes.map(of_size).sum::<f64>().round() as usize
    };
    match most.as_ref().map(|most| most.constant().map(|most| most.clamp(0, members as i64) as usize)) {
        None if nest.tests[group.binding + 1].is_empty() => 1,
        Some(Some(most)) => subsets(if group.is_exact { most } else { 1 }..=most),
        _ => subsets(1..=members),
    }
}
