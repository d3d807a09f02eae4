//! Bindings and generators.

use super::{BOUND, Reader, exactly};
use crate::automata::{Affine, Dfa, Numeration, Track};
use crate::proof::gap::{Gap, Shown};
use crate::rules::Expr;
use crate::rules::endless::Endless;
use crate::rules::expr::{Binding, Fold, List};
use crate::rules::operator::{Binary, Unary};

const MOST_MEMBERS: usize = 256;
/// The least or greatest of some members compares each with all the others.
const MOST_RIVALS: usize = 8;

impl Reader<'_> {
    pub fn members(&self, list: &List) -> Option<Vec<Expr>> {
        match list.rewrite(&mut |node| (*node == Expr::HeapCount).then_some(Expr::Const(self.heaps as i64))) {
            List::Heaps => Some((0..self.heaps).map(Expr::heap_at).collect()),
            list => list.members(MOST_MEMBERS),
        }
    }

    /// A list that no position changes: what `track` may hold, and the member that it then stands for.
    pub(super) fn as_set(&mut self, list: &List, track: Track) -> Shown<Option<(Dfa, Affine)>> {
        Ok(match list {
            List::Constants(values) => {
                let least = values.iter().copied().fold(0, i64::min);
                let set = self.algebra.one_of(track, values.iter().map(|value| value.abs_diff(least)))?;
                Some((set, Affine::track(track).shifted(least)?))
            }
            List::Endless(Endless::Fibonacci) if self.algebra.numeration == Numeration::Zeckendorf => {
                Some((self.algebra.lone_ones(track, 0, 1)?, Affine::track(track)))
            }
            _ => None,
        })
    }

    /// Gives the name a track, and returns where that holds a member of its list.
    pub fn bind(&mut self, Binding { var, list }: &Binding) -> Shown<(Dfa, Track)> {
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
            _ if let Some(members) = self.members(list) => {
                let members = members.iter().map(|member| self.value(member)).collect::<Shown<Vec<_>>>()?;
                let (mut is_index, mut value) = (Dfa::constant(false), Vec::new());
                for (index, member) in members.into_iter().enumerate() {
                    let is_it = self.algebra.equal(&Affine::track(track), &Affine::constant(index as i64))?;
                    is_index = self.algebra.or(&is_index, &is_it)?;
                    value.extend(self.only_where(&is_it, member)?);
                }
                (is_index, value)
            }
            List::Endless(list) => {
                return Err(Gap::flaw(format!("it has the list `{}`", Endless::NAMES[*list as usize])));
            }
            _ => return Err(Gap::flaw("it has `divisors` or `digits`")),
        };
        self.vars.insert(*var, value);
        Ok((is_member, track))
    }

    /// Makes the name stand for a power of the base: every `stride`th, from the one in place `first` on.
    pub fn bind_to_powers(&mut self, var: usize, first: usize, stride: usize) -> Shown<Dfa> {
        let track = self.fresh(BOUND);
        self.vars.insert(var, exactly(Affine::track(track)));
        Ok(self.algebra.lone_ones(track, first, stride)?)
    }

    /// `any` or `all`.
    pub(super) fn quantified(&mut self, fold: &Fold) -> Shown<Dfa> {
        if let Ok(written) = self.written_out(fold) {
            return self.truth(&written);
        }
        let is_any = fold.operator == Binary::Or;
        let decides = if is_any { fold.body.clone() } else { Expr::unary(Unary::Not, fold.body.clone()) };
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

    /// A generator over lists of fixed length, without the generator.
    pub(super) fn written_out(&self, fold: &Fold) -> Shown<Expr> {
        let unlisted = || Gap::flaw("it has a generator over a list of no fixed, short length");
        let mut choices = vec![fold.clone()];
        for index in 0..fold.bindings.len() {
            for earlier in std::mem::take(&mut choices) {
                let Binding { var, list } = &earlier.bindings[index];
                // A computed member could fail, and putting it where it is not evaluated would hide that.
                let members =
                    self.members(list).filter(|_| !matches!(list, List::Items(_))).ok_or_else(unlisted)?;
                choices.extend(members.iter().map(|member| {
                    let mut put = |node: &Expr| (*node == Expr::Var(*var)).then(|| member.clone());
                    let bindings = earlier.bindings.iter().map(|binding| binding.rewrite(&mut put)).collect();
                    Fold {
                        bindings,
                        condition: earlier.condition.rewrite(&mut put),
                        body: earlier.body.rewrite(&mut put),
                        ..earlier
                    }
                }));
                if choices.len() > MOST_MEMBERS {
                    return Err(unlisted());
                }
            }
        }
        // There is no heap 0, so this fails as `min` of nothing does.
        let failure = Expr::heap(Expr::Const(0));
        let identity = fold.operator.identity().map(Expr::Const);
        if identity.is_some() || choices.iter().all(|choice| choice.condition == Expr::TRUE) {
            let otherwise = identity.unwrap_or(Expr::TRUE);
            let items = choices
                .into_iter()
                .map(|choice| Expr::choice(choice.condition, choice.body, otherwise.clone()));
            return Ok(Expr::join(fold.operator, items.collect()).unwrap_or(failure));
        }
        if choices.len() > MOST_RIVALS {
            return Err(unlisted());
        }
        let order = if fold.operator == Binary::Min { Binary::AtMost } else { Binary::AtLeast };
        Ok(choices.iter().rfold(failure, |later, own| {
            let beats = |rival: &Fold| {
                Expr::unary(Unary::Not, rival.condition.clone())
                    .with(Binary::Or, own.body.clone().with(order, rival.body.clone()))
            };
            let is_best =
                Expr::all([own.condition.clone()].into_iter().chain(choices.iter().map(beats)).collect());
            Expr::choice(is_best, own.body.clone(), later)
        }))
    }
}
