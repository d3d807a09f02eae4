//! Bindings and generators.

use super::{BOUND, Translator, exactly};
use crate::automata::{Affine, Dfa, NumberSystem, Track};
use crate::form::{members, without_generator};
use crate::objection::{Checked, Construct};
use crate::rules::Expr;
use crate::rules::endless::Endless;
use crate::rules::expr::{Binding, Fold, List};
use crate::rules::operator::{Binary, Unary};

impl Translator<'_> {
    /// A list that no position changes: what `track` may hold, and the member that it then stands for.
    pub(super) fn as_set(&mut self, list: &List, track: Track) -> Checked<Option<(Dfa, Affine)>> {
        Ok(match list {
            List::Constants(values) => {
                let least = values.iter().copied().fold(0, i64::min);
                let set = self.algebra.one_of(track, values.iter().map(|value| value.abs_diff(least)))?;
                Some((set, Affine::track(track).shifted(least)?))
            }
            List::Endless(Endless::Fibonacci) if self.algebra.numeration() == NumberSystem::ZECKENDORF => {
                Some((self.algebra.lone_ones(track, 0, 1)?, Affine::track(track)))
            }
            _ => None,
        })
    }

    /// Gives the name a track, and returns where that holds a member of its list.
    pub fn bind(&mut self, Binding { var, list }: &Binding) -> Checked<(Dfa, Track)> {
        let track = self.fresh(BOUND);
        let (is_member, value) = match list {
            List::Range(low, _) | List::From(low) => {
                // A track holds no negative number. It is simplest where it holds the member itself.
                let floor =
                    self.value(&if low.constant() >= Some(0) { Expr::Const(0) } else { low.clone() })?;
                let value = self.operate(Binary::Add, &floor, &exactly(Affine::track(track)))?;
                let low = self.value(low)?;
                let mut is_member = self.compare(Binary::AtMost, &low, &value)?;
                if let List::Range(_, high) = list {
                    let high = self.value(high)?;
                    let is_low_enough = self.compare(Binary::AtMost, &value, &high)?;
                    is_member = self.algebra.and(&is_member, &is_low_enough)?;
                }
                (is_member, value)
            }
            _ if let Some((set, value)) = self.as_set(list, track)? => (set, exactly(value)),
            _ if let Some(members) = members(list, self.heaps) => {
                let members = members.iter().map(|member| self.value(member)).collect::<Checked<Vec<_>>>()?;
                let (mut is_index, mut value) = (Dfa::constant(false), Vec::new());
                for (index, member) in members.into_iter().enumerate() {
                    let is_it = self.algebra.equal(&Affine::track(track), &Affine::constant(index as i64))?;
                    is_index = self.algebra.or(&is_index, &is_it)?;
                    value.extend(self.only_where(&is_it, member)?);
                }
                (is_index, value)
            }
            List::Endless(list) => return Err(Construct::EndlessList(*list).into()),
            _ => return Err(Construct::DivisorsOrDigits.into()),
        };
        self.vars.insert(*var, value);
        Ok((is_member, track))
    }

    /// Makes the name stand for a power of the base: every `stride`th, from the one in place `first` on.
    pub fn bind_to_powers(&mut self, var: usize, first: usize, stride: usize) -> Checked<Dfa> {
        let track = self.fresh(BOUND);
        self.vars.insert(var, exactly(Affine::track(track)));
        Ok(self.algebra.lone_ones(track, first, stride)?)
    }

    /// `any` or `all`.
    pub(super) fn quantified(&mut self, fold: &Fold) -> Checked<Dfa> {
        if let Some(written) = without_generator(fold, self.heaps) {
            return self.truth(&written);
        }
        let is_any = fold.operator == Binary::Or;
        let decides = if is_any { fold.body.clone() } else { Expr::unary(Unary::Not, fold.body.clone()) };
        let body = decides.clone().with(Binary::NotEqual, Expr::Const(0));
        let deciding = Expr::Fold(Box::new(Fold { operator: Binary::Add, body, ..fold.clone() }));
        if self.as_digit_sum(&deciding).is_some() {
            return self.truth(
                &deciding.with(if is_any { Binary::NotEqual } else { Binary::Equal }, Expr::Const(0)),
            );
        }
        let (outer, vars, mut tracks) = (self.assumed.len(), self.vars.clone(), Vec::new());
        for binding in &fold.bindings {
            let (is_member, track) = self.bind(binding)?;
            self.assumed.push(is_member);
            tracks.push(track);
        }
        let decides = self.truth(&fold.condition.clone().with(Binary::And, decides))?;
        let chosen = self.algebra.all(self.assumed.split_off(outer).iter().chain([&decides]))?;
        self.vars = vars;
        let is_decided = self.algebra.exists(&chosen, |track| tracks.contains(&track))?;
        Ok(if is_any { is_decided } else { self.algebra.not(&is_decided)? })
    }
}
