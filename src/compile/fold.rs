//! Sums, maxima, `all` and the like.

use nimlab_native::Label;

use super::coder::{Coder, Test};
use super::expression::MoveCoder;
use super::lists::Body;
use super::numeric::Numeric;
use crate::rules::Expr;
use crate::rules::expr::{Binding, Fold};
use crate::rules::operator::Binary;
use crate::structure::interval::Interval;

impl<'a> MoveCoder<'a> {
    /// Writes `body` for each choice of the bindings that meets the condition.
    pub(super) fn each_choice(&mut self, bindings: &[Binding], condition: &Expr, body: Body<'a, '_>) {
        let Some((first, rest)) = bindings.split_first() else {
            let skip = self.coder.open();
            self.require(condition, true, skip);
            body(self);
            return self.coder.close();
        };
        self.each_member(&first.list, &mut |this, member| {
            this.bind(first.var, member);
            this.each_choice(rest, condition, body);
        });
    }

    /// The block on which an expression depends.
    fn depth_of(&self, expression: &Expr) -> usize {
        let binds = |var| {
            expression.any(&mut |node| {
                matches!(node, Expr::Fold(fold) if fold.bindings.iter().any(|binding| binding.var == var))
            })
        };
        let free = (0..self.vars.len()).filter(|&var| expression.uses(var) && !binds(var));
        free.map(|var| self.coder.depth_of(&self.vars[var])).fold(self.position, usize::max)
    }

    /// True if it has the same value in every round of a loop that is open.
    pub(super) fn is_worth_keeping(&self, expression: &Expr) -> bool {
        self.coder.home_of(self.depth_of(expression)) < self.coder.depth()
    }

    /// `whole` is the fold as an expression.
    pub(super) fn fold(&mut self, whole: &Expr, fold: &Fold) -> Numeric {
        if let Some(value) = self.written_out(fold) {
            return value;
        }
        if !self.is_worth_keeping(whole) {
            return self.fold_in_loops(fold);
        }
        // It is worked out only when first needed, since it may fail.
        let home = self.coder.home_of(self.depth_of(whole));
        let [is_known, kept] = [(); 2].map(|()| self.coder.variable_cleared_in(home));
        let (known, is_known_now) = (self.coder.open(), self.coder.read(is_known, Interval::new(0, 1)));
        self.coder.require(Test::equal(is_known_now, 0i64), known);
        let value = self.fold_in_loops(fold);
        let range = self.coder.is_reached().then(|| self.coder.range(&value));
        self.coder.set(kept, &value);
        self.coder.set(is_known, &Numeric::ONE);
        self.coder.close();
        self.coder.read(kept, range.unwrap_or(Coder::ANY))
    }

    /// A fold over a few known members is plain arithmetic, which can be shared and moved out of loops.
    fn written_out(&mut self, fold: &Fold) -> Option<Numeric> {
        let ([binding], identity) = (&fold.bindings[..], fold.operator.identity()) else { return None };
        let item = match identity {
            _ if fold.operator.is_test() => return None,
            Some(identity) => Expr::choice(fold.condition.clone(), fold.body.clone(), Expr::Const(identity)),
            None => (fold.condition == Expr::TRUE).then(|| fold.body.clone())?,
        };
        let members = self.few_members(&binding.list).filter(|members| !members.is_empty())?;
        let (mut value, copies) = (identity.map(Numeric::from), self.copies);
        self.copies *= members.len();
        for member in members {
            self.bind(binding.var, member);
            let item = self.value(&item);
            value =
                Some(value.map_or(item.clone(), |so_far| self.coder.binary(fold.operator, &so_far, &item)));
        }
        self.copies = copies;
        value
    }

    fn fold_in_loops(&mut self, fold: &Fold) -> Numeric {
        let operator = fold.operator;
        if operator.is_test() {
            let holds = &mut |this: &mut Self, fails| {
                this.require_of_members(fold, true, fails);
                Numeric::ONE
            };
            return self.either(holds, &mut |_| Numeric::ZERO);
        }
        let nothing =
            operator.identity().unwrap_or(if operator == Binary::Min { i64::MAX } else { i64::MIN });
        let (total, trips) = (self.coder.variable_at(nothing), self.coder.trips());
        // Small items are added apart, with no check. Their sum is no further from 0 than `weight`.
        let (small_total, mut weight) = (self.coder.variable_at(0i64), 0.0);
        let (mut items, mut has_large) = (None::<Interval>, false);
        self.each_choice(&fold.bindings, &fold.condition, &mut |this| {
            let item = this.value(&fold.body);
            let range = this.coder.range(&item);
            let own_weight = range.size() as f64 * this.coder.trips() / trips;
            items = Some(items.map_or(range, |items| items.hull(range)));
            if operator == Binary::Add && weight + own_weight < 2f64.powi(60) {
                weight += own_weight;
                return this.coder.increase(small_total, item);
            }
            has_large = true;
            let so_far = this.coder.read(total, Coder::ANY);
            let next = this.coder.binary(operator, &so_far, &item);
            this.coder.set(total, &next);
        });
        let items = items.unwrap_or(Interval::exactly(0));
        if operator.identity().is_none() {
            let total = self.coder.read(total, Coder::ANY);
            self.coder.demand(Test::unequal(&total, nothing));
            return self.coder.named(&total, items);
        }
        let up_to = |most: i128| Interval::new(if items.low < 0 { -most } else { 0 }, most);
        if operator != Binary::Add {
            return self.coder.read(total, up_to(2 * items.size()));
        }
        let small = self.coder.read(small_total, up_to((weight * 1.001) as i128));
        let large = self.coder.read(total, up_to(i128::from(has_large) << 64));
        self.coder.binary(operator, &small, &large)
    }

    /// As [`require`](Self::require), for `all` or `any`.
    pub(super) fn require_of_members(&mut self, fold: &Fold, wanted: bool, otherwise: Label) {
        let (usual, done) = (fold.operator == Binary::And, self.coder.open());
        let on_exception = if wanted == usual { otherwise } else { done };
        self.each_choice(&fold.bindings, &fold.condition, &mut |this| {
            this.require(&fold.body, usual, on_exception)
        });
        if wanted != usual {
            self.coder.jump(otherwise);
        }
        self.coder.close();
    }
}
