//! A form's moves, each as a move on a few named heaps that may also read summaries of all.

use super::numbers::Stride;
use super::reading::{BoundName, SummaryReader};
use super::tracks::{MOST_NAMED, NamedHeap, read};
use crate::form::for_member;
use crate::objection::{Checked, Objection, require};
use crate::rules::expr::{Binding, List};
use crate::rules::form::{Effect, Group};
use crate::rules::{Expr, Form, MoveFamily};

const UNREAD: Objection = Objection::MovesNotNamed;
const MOST_MOVES: usize = 64;

/// The moves of a family for one way in which its heaps can be the same or differ. All those named here differ.
pub struct NamedMove {
    /// Its effects are on the heaps in the slots, and it binds no name to a heap.
    pub family: MoveFamily,
    pub slots: Vec<Naming>,
    /// The slot that the memory names afterwards.
    pub holds: Option<usize>,
    /// Any other heaps may make such a move at the same time.
    pub is_open: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Naming {
    Held,
    Chosen,
    /// So many places after the heap in the first slot.
    Neighbour(i64),
}

/// For each name, the slots of the heaps that it picks.
type Picks = Vec<Vec<(Stride, usize)>>;

/// All the moves of the form, from a position whose memory is as the reader has it.
pub fn named_moves(form: &Form, reader: &mut SummaryReader) -> Checked<Vec<NamedMove>> {
    let mut moves = Vec::new();
    for family in form.families.iter().filter(|family| !family.is_empty()) {
        require(family.split.is_none(), UNREAD)?;
        match &family.group {
            None => moves.extend(single_moves(family, !form.memory.is_empty(), reader)?),
            Some(group) if form.memory.is_empty() => moves.extend(group_moves(family, group, reader)?),
            Some(_) => return Err(UNREAD),
        }
        require(moves.len() <= MOST_MOVES, UNREAD)?;
    }
    Ok(moves)
}

/// The strides of each name that picks a heap.
fn pickers(family: &MoveFamily) -> Vec<(usize, Vec<Stride>)> {
    let strides = |var| (var, Stride::all_in(&family.expressions(), var).into_iter().collect::<Vec<_>>());
    family.bindings.iter().map(|binding| strides(binding.var)).filter(|own| !own.1.is_empty()).collect()
}

fn single_moves(
    family: &MoveFamily,
    has_memory: bool,
    reader: &mut SummaryReader,
) -> Checked<Vec<NamedMove>> {
    let pickers = pickers(family);
    let ways = match &pickers[..] {
        all if all.len() < MOST_NAMED && all.iter().all(|own| own.1 == [Stride::PLAIN]) => {
            coincidences(all.len(), reader.holds)
        }
        [(_, strides)]
            if !has_memory && strides.len() <= MOST_NAMED && strides.iter().all(|own| own.factor == 1) =>
        {
            (0..strides.len()).map(|first| neighbourhood(strides, first)).collect()
        }
        _ => return Err(UNREAD),
    };
    let vars: Vec<usize> = pickers.iter().map(|own| own.0).collect();
    let moves = ways.into_iter().map(|(slots, picks)| on_slots(family, &vars, slots, &picks, reader));
    let moves: Vec<NamedMove> = moves.collect::<Checked<_>>()?;
    require(!vars.is_empty() && moves.iter().all(|own| own.holds.is_some() == has_memory), UNREAD)?;
    Ok(moves)
}

/// Each name picks a heap that is already named, or another.
fn coincidences(names: usize, holds: bool) -> Vec<(Vec<Naming>, Picks)> {
    let mut ways = vec![(Vec::from_iter(holds.then_some(Naming::Held)), Picks::new())];
    for _ in 0..names {
        for (slots, picks) in std::mem::take(&mut ways) {
            ways.extend((0..=slots.len()).map(|slot| {
                let (mut slots, mut picks) = (slots.clone(), picks.clone());
                slots.resize(slots.len().max(slot + 1), Naming::Chosen);
                picks.push(vec![(Stride::PLAIN, slot)]);
                (slots, picks)
            }));
        }
    }
    ways
}

/// Any one of the heaps may be the one that is chosen, and that fixes the others.
fn neighbourhood(strides: &[Stride], first: usize) -> (Vec<Naming>, Picks) {
    let mut strides = strides.to_vec();
    strides.swap(0, first);
    let others = strides[1..].iter().map(|own| Naming::Neighbour(own.offset - strides[0].offset));
    ([Naming::Chosen].into_iter().chain(others).collect(), vec![strides.into_iter().zip(0..).collect()])
}

/// `up to K of` is a move on one heap, or two, and so on. With a larger K it must be `some`.
fn group_moves(family: &MoveFamily, group: &Group, reader: &mut SummaryReader) -> Checked<Vec<NamedMove>> {
    let (chosen, inner) = family.bindings.split_first().filter(|_| group.binding == 0).ok_or(UNREAD)?;
    require(pickers(family) == [(chosen.var, vec![Stride::PLAIN])], UNREAD)?;
    let (most, is_open) = match group.most {
        Some(Expr::Const(i64::MAX)) => (1, true),
        Some(Expr::Const(most)) if (1..MOST_NAMED as i64).contains(&most) => (most as usize, false),
        _ => return Err(UNREAD),
    };
    let mut joint =
        MoveFamily { bindings: vec![], group: None, conditions: vec![], effects: vec![], ..family.clone() };
    let (mut vars, mut moves) = (Vec::new(), Vec::new());
    for count in 1..=most {
        let offset = count * family.fresh_var();
        let own = for_member(family, chosen, inner, &Expr::Var(chosen.var + offset), offset);
        joint.bindings.insert(vars.len(), Binding { var: chosen.var + offset, list: chosen.list.clone() });
        vars.push(chosen.var + offset);
        joint.bindings.extend(own.bindings);
        joint.conditions.extend(own.conditions);
        joint.effects.extend(own.effects);
        let picks = (0..count).map(|slot| vec![(Stride::PLAIN, slot)]).collect();
        moves.push(NamedMove {
            is_open,
            ..on_slots(&joint, &vars, vec![Naming::Chosen; count], &picks, reader)?
        });
    }
    Ok(moves)
}

fn on_slots(
    family: &MoveFamily,
    vars: &[usize],
    slots: Vec<Naming>,
    picks: &Picks,
    reader: &mut SummaryReader,
) -> Checked<NamedMove> {
    let mut named = MoveFamily { bindings: vec![], conditions: vec![], effects: vec![], ..family.clone() };
    let mut tests = Vec::new();
    for binding in &family.bindings {
        match vars.iter().position(|&var| var == binding.var) {
            Some(index) => tests.extend(bind_to_slots(binding, &picks[index], reader)?),
            None => {
                // A list that is worked out before the heaps are picked could fail where there are too few to pick.
                let is_safe = reader.names.len() == vars.len()
                    || binding.list.children().iter().all(|end| end.is_closed());
                require(is_safe && binding.list != List::Heaps, UNREAD)?;
                named.bindings.push(Binding { var: binding.var, list: read_list(&binding.list, reader)? });
            }
        }
    }
    for test in tests.iter().chain(&family.conditions) {
        named.conditions.push(reader.read(test)?);
    }
    let mut holds = None;
    for Effect { place, sets, value } in &family.effects {
        let value = reader.read(value)?;
        if let Expr::Heap(_) = place {
            let place = reader.read(place)?;
            let slot =
                (0..slots.len()).find(|&slot| place == read(NamedHeap::before(slot).size)).ok_or(UNREAD)?;
            named.effects.push(Effect { place: Expr::heap_at(slot), sets: *sets, value });
        } else {
            require(*sets && holds.is_none(), UNREAD)?;
            holds =
                Some((0..slots.len()).find(|&slot| value == NamedHeap::before(slot).number()).ok_or(UNREAD)?);
        }
    }
    reader.names.clear();
    Ok(NamedMove { family: named, slots, holds, is_open: false })
}

/// Gives the name its meaning, and returns the tests of its range. They imply that all its heaps exist.
fn bind_to_slots(
    binding: &Binding,
    picks: &[(Stride, usize)],
    reader: &mut SummaryReader,
) -> Checked<Vec<Expr>> {
    let may_fail =
        binding.list.children().iter().any(|end| end.any(&mut |node| matches!(node, Expr::Fold(_))));
    require(!may_fail && picks.iter().all(|&(stride, _)| reader.tests(stride, binding).is_some()), UNREAD)?;
    let (stride, slot) = picks[0];
    let tests = reader.tests(stride, binding).ok_or(UNREAD)?;
    let picks = picks.iter().map(|&(stride, slot)| (stride, read(NamedHeap::before(slot).size))).collect();
    reader.names.push(BoundName {
        var: binding.var,
        value: stride.member(NamedHeap::before(slot).number()),
        picks,
    });
    Ok(tests)
}

fn read_list(list: &List, reader: &mut SummaryReader) -> Checked<List> {
    let mut ends =
        list.children().into_iter().map(|end| reader.read(end)).collect::<Checked<Vec<_>>>()?.into_iter();
    Ok(list.rewrite(&mut |_| ends.next()))
}
