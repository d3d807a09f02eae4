//! One family of moves as an automaton that relates a position to the results.

use super::logic::{AFTER, Cases, Translator, exactly};
use super::model::MemoryRange;
use crate::automata::{Affine, Dfa, NumberSystem, Track};
use crate::form::result_at;
use crate::objection::{Checked, Construct};
use crate::rules::expr::List;
use crate::rules::fault::Undefined;
use crate::rules::form::Split;
use crate::rules::operator::Binary;
use crate::rules::{Expr, MoveFamily};

const MOST_PARTS: usize = 3;

/// The ways to split the one heap. The parts are on the tracks from [`AFTER`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Splits {
    pub parts: Dfa,
    /// How many heaps each part stands for.
    pub copies: Vec<i64>,
}

/// Makes the translator assume a move, whose result is on the tracks from [`AFTER`]. What it does not assume is
/// returned: that the other heaps and memories stay as they are.
pub fn assume_move(
    translator: &mut Translator,
    family: &MoveFamily,
    heaps: usize,
    ranges: &[MemoryRange],
) -> Checked<Vec<Dfa>> {
    let family = choose(translator, family)?;
    let places: Vec<Expr> =
        (0..heaps).map(Expr::heap_at).chain((0..ranges.len()).map(Expr::Memory)).collect();
    for effect in &family.effects {
        translator.value(&effect.place)?;
    }
    let mut results: Vec<Option<Cases>> = Vec::new();
    for place in &places {
        results.push(result_at(place, &family.effects)?.map(|result| translator.value(&result)).transpose()?);
    }
    for effect in family.heap_effects().filter(|_| family.must_shrink) {
        let stays = translator.truth(&effect.taken().with(Binary::Less, Expr::Const(1)))?;
        translator.rule_out(&stays, Construct::Failure(Undefined::DoesNotShrink))?;
    }
    let mut unchanged = Vec::new();
    for (slot, result) in results.iter().enumerate() {
        let (before, after) = (Affine::track(slot as Track), Affine::track(AFTER + slot as Track));
        let range = slot.checked_sub(heaps).map(|memory| ranges[memory]);
        let Some(result) = result else {
            unchanged.push(translator.algebra.equal(&before, &after)?);
            continue;
        };
        if let Some(range) = range {
            let outside = range.excludes(translator, result)?;
            translator.rule_out(&outside, Construct::MemoryOutOfRange)?;
        } else if let Some(most) = family.max_take {
            let is_small = translator.algebra.at_most(&before, &after.shifted(most)?)?;
            translator.assumed.push(is_small);
        }
        let after = exactly(after.shifted(range.map_or(0, |range| range.least))?);
        let is_result = translator.compare(Binary::Equal, result, &after)?;
        translator.assumed.push(is_result);
    }
    Ok(unchanged)
}

pub fn splits(mut translator: Translator, family: &MoveFamily) -> Checked<Splits> {
    let family = choose(&mut translator, family)?;
    let Some(Split { parts, .. }) = &family.split else { unreachable!("only a split is passed") };
    let copies: Option<Vec<i64>> =
        parts.iter().map(|(_, copies)| copies.constant().filter(|&copies| copies > 0)).collect();
    let copies = copies.filter(|copies| copies.len() <= MOST_PARTS);
    let copies = copies.ok_or(Construct::VaryingSplit)?;
    let sizes = parts.iter().map(|(size, _)| translator.value(size)).collect::<Checked<Vec<_>>>()?;
    for (track, size) in (AFTER..).zip(&sizes) {
        let is_size = translator.compare(Binary::Equal, size, &exactly(Affine::track(track)))?;
        translator.assumed.push(is_size);
    }
    if let Some(most) = family.max_take {
        let left = Affine::weighted((AFTER..).zip(copies.iter().copied()));
        let is_small = translator.algebra.at_most(&Affine::track(0), &left.shifted(most)?)?;
        translator.assumed.push(is_small);
    }
    Ok(Splits { parts: translator.conclusion()?.0, copies })
}

/// Assumes a choice of the bindings that meets the conditions. Returns the family as the translator must read it.
fn choose(translator: &mut Translator, family: &MoveFamily) -> Checked<MoveFamily> {
    let mut family = family.clone();
    for index in 0..family.bindings.len() {
        let binding = family.bindings[index].clone();
        let is_member = match as_powers(&family, index, translator.algebra.numeration()) {
            Some((rewritten, first, stride)) => {
                family = rewritten;
                translator.bind_to_powers(binding.var, first, stride)?
            }
            None => translator.bind(&binding)?.0,
        };
        translator.assumed.push(is_member);
    }
    for test in &family.conditions {
        let holds = translator.truth(test)?;
        translator.assumed.push(holds);
    }
    Ok(family)
}

/// Where an endless `k` is only ever the exponent of one power of the base: the family with `k` for that power,
/// the place of the first such power, and the places from one to the next.
pub fn as_powers(
    family: &MoveFamily,
    index: usize,
    numeration: NumberSystem,
) -> Option<(MoveFamily, usize, usize)> {
    let (var, list) = (family.bindings[index].var, &family.bindings[index].list);
    let (List::From(Expr::Const(first @ 0..64)), Some(_)) = (list, numeration.base()) else {
        return None;
    };
    let (mut base, mut is_only_use) = (None, true);
    let rewritten = family.rewrite(&mut |node| {
        let own = match node {
            Expr::Binary(Binary::Power, pair) if pair[1] == Expr::Var(var) => pair[0].constant(),
            Expr::Binary(Binary::ShiftLeft, pair) if **pair == [Expr::Const(1), Expr::Var(var)] => Some(2),
            _ => None,
        };
        is_only_use &= *node != Expr::Var(var) && own.is_none_or(|own| *base.get_or_insert(own) == own);
        own.map(|_| Expr::Var(var))
    });
    let stride = numeration.weights().position(|weight| Some(weight) == base).filter(|&stride| stride > 0)?;
    is_only_use.then_some((rewritten, *first as usize * stride, stride))
}
