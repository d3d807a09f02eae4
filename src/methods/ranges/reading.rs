//! Reads the moves of a one-heap game as ranges of results, whose ends are formulas in the heap.

use super::ends::{MovingRange, RangeRule, RisingInverse};
use crate::methods::dense::circuit::Circuit;
use crate::methods::dense::flat::{FlatGame, FlatMove, has_value, only_if};
use crate::methods::dense::ray::{end_of, slope};
use crate::rules::expr::List;
use crate::rules::operator::{Binary, Unary};
use crate::rules::{Expr, Form};
use crate::structure::interval::{Interval, UNBOUNDED};
use crate::structure::linear::Linear;

/// Slot 0. Each further slot holds the value of a [`RisingInverse`].
const HEAP: Expr = Expr::Memory(0);
const SLOTS: usize = 9;
const MOST_RANGES: usize = 64;

struct RangeReader {
    rule: RangeRule,
    /// Some end is neither fixed nor a fixed distance from the heap.
    has_own_pace: bool,
}

/// What the tests of one move have said so far of its variable.
struct VarBounds {
    var: usize,
    lows: Vec<Expr>,
    highs: Vec<Expr>,
    /// Made in order, they hold where some value passes those tests, and fail where one of the tests may.
    guards: Vec<Expr>,
}

/// `None` unless every move is part of a range. Also where all are rays, which have kernels and periods of their own.
pub fn read(form: &Form) -> Option<RangeRule> {
    let mut pending = FlatGame::new(form, 1).filter(|game| game.slots == 1)?.moves;
    let mut reader = RangeReader { rule: RangeRule::new(Circuit::new(SLOTS)), has_own_pace: false };
    while let Some(played) = pending.pop() {
        (pending.len() + reader.rule.ranges.len() < MOST_RANGES).then_some(())?;
        let inverses = reader.rule.inverses.len();
        if let Some(alternatives) = alternatives(&played) {
            pending.extend(alternatives);
        } else if reader.add(&played).is_none() {
            reader.rule.inverses.truncate(inverses);
            pending.extend(members(&played)?);
        }
    }
    reader.has_own_pace.then(|| reader.rule.above_failures())
}

/// One move for each way to pass a test of the variable that has an `or` or a `!=`.
fn alternatives(played: &FlatMove) -> Option<Vec<FlatMove>> {
    let var = played.bindings.first()?.var;
    played.tests.iter().enumerate().find_map(|(index, test)| {
        let ways = match test {
            Expr::Binary(Binary::Or, pair) if test.uses(var) => (**pair).clone(),
            Expr::Binary(Binary::NotEqual, pair) if test.uses(var) => {
                [0, 1].map(|low| pair[low].clone().with(Binary::Less, pair[1 - low].clone()))
            }
            _ => return None,
        };
        let by_way = |way: Expr| {
            let mut played = played.clone();
            played.tests.splice(index..=index, way.conjuncts());
            played
        };
        Some(ways.map(by_way).into())
    })
}

/// One move for each member of the first binding, if they are few.
fn members(played: &FlatMove) -> Option<Vec<FlatMove>> {
    let (first, later) = played.bindings.split_first()?;
    let of_member = |member| FlatMove { bindings: later.to_vec(), ..played.substitute(first.var, member) };
    Some(first.list.members(MOST_RANGES)?.iter().map(of_member).collect())
}

/// With what cancels left out, so that bounds on it are tight.
fn tidied(expression: Expr) -> Option<Expr> {
    Linear::of(&expression).to_expr()
}

fn at_most(low: &Expr, high: &Expr) -> Option<Expr> {
    Some(Expr::Const(0).with(Binary::AtMost, tidied(high.clone().minus(low.clone()))?))
}

impl RangeReader {
    fn add(&mut self, played: &FlatMove) -> Option<()> {
        let [(_, result)] = &played.results[..] else { return None };
        let (mut guards, lows, highs) = match &played.bindings[..] {
            [] => (played.tests.clone(), vec![tidied(result.clone())?], vec![tidied(result.clone())?]),
            [binding] if matches!(binding.list, List::Range(..) | List::From(_)) => {
                let sign =
                    slope(&Linear::of(result), binding.var).filter(|slope| slope.unsigned_abs() == 1)?;
                let VarBounds { var, lows, highs, guards } = self.bounds(played, binding.var)?;
                let [lows, highs] = [lows, highs].map(|ends| -> Option<Vec<Expr>> {
                    ends.iter().map(|end| tidied(result.substitute(var, end))).collect()
                });
                if sign > 0 { (guards, lows?, highs?) } else { (guards, highs?, lows?) }
            }
            _ => return None,
        };
        let shrinks = highs.iter().map(|high| at_most(high, &HEAP.plus(-1))).collect::<Option<_>>()?;
        guards.push(only_if(Expr::join(Binary::Or, shrinks)?, Expr::TRUE));
        let is_of_ray = |end: &Expr| {
            let end = Linear::of(end);
            end.terms.is_empty() || end.terms.len() == 1 && end.coefficient(&HEAP) == 1
        };
        let has_own_pace = !lows.iter().chain(&highs).all(is_of_ray);
        let circuit = &mut self.rule.circuit;
        self.rule.ranges.push(MovingRange {
            is_open: circuit.add(&Expr::all(guards))?,
            low: circuit.add(&Expr::join(Binary::Max, lows)?)?,
            high: circuit.add(&Expr::join(Binary::Min, highs)?)?,
        });
        self.has_own_pace |= has_own_pace;
        Some(())
    }

    fn bounds(&mut self, played: &FlatMove, var: usize) -> Option<VarBounds> {
        let guards = played.tests.iter().filter(|test| !test.uses(var)).cloned().collect();
        let mut bounds = VarBounds { var, lows: Vec::new(), highs: Vec::new(), guards };
        for test in played.tests.iter().filter(|test| test.uses(var)) {
            self.guard_against_failure(test, &mut bounds)?;
            for slack in Linear::slacks(test)? {
                match slope(&slack, var) {
                    Some(0) => bounds.guards.push(Expr::Const(0).with(Binary::AtMost, slack.to_expr()?)),
                    Some(slope) => bounds.add(end_of(&slack, var, slope)?, slope > 0)?,
                    None => self.invert(slack, &mut bounds)?,
                }
            }
        }
        Some(bounds)
    }

    /// Solving a test for the variable may drop a part that fails. `None` if a failure may depend on the variable.
    fn guard_against_failure(&mut self, node: &Expr, bounds: &mut VarBounds) -> Option<()> {
        use Binary::*;
        match node {
            _ if !node.uses(bounds.var) => bounds.guards.extend(has_value(node)),
            Expr::Var(_) => {}
            Expr::Binary(Divide, pair) if pair[1].constant() > Some(0) => {
                self.guard_against_failure(&pair[0], bounds)?;
            }
            Expr::Binary(Add | Subtract | Multiply | Min | Max | Less | AtMost | Equal, pair) => {
                pair.iter().try_for_each(|side| self.guard_against_failure(side, bounds))?;
            }
            _ => {
                let least = self.least(bounds)?;
                self.range(node, bounds.var, least).filter(|range| range.is_defined)?;
            }
        }
        Some(())
    }

    /// Bounds that hold for every heap, where the variable is at least `least`.
    fn range(&mut self, expression: &Expr, var: usize, least: i64) -> Option<Interval> {
        let circuit = &mut self.rule.circuit;
        let mut inputs = vec![Interval::new(-UNBOUNDED, UNBOUNDED); circuit.input_of_var(var)];
        inputs[0] = Interval::new(0, UNBOUNDED);
        inputs.push(Interval::new(least.into(), UNBOUNDED));
        let wire = circuit.add(expression)?;
        Some(circuit.range(wire, &inputs))
    }

    /// A constant that the variable is never below.
    fn least(&mut self, bounds: &VarBounds) -> Option<i64> {
        let low = self.range(&Expr::join(Binary::Max, bounds.lows.clone())?, bounds.var, 0)?.low;
        i32::try_from(low).ok().map(i64::from)
    }

    /// For a test such as `k * k <= n`, with a rising function of the variable alone on one side.
    fn invert(&mut self, slack: Linear, bounds: &mut VarBounds) -> Option<()> {
        let (var, least, mut rest) = (bounds.var, self.least(bounds)?, slack.clone());
        rest.terms.retain(|atom, _| !atom.uses(var));
        let own = slack.plus(-1, &rest)?;
        let is_low = *own.terms.values().next()? > 0;
        let function = Linear::default().plus(if is_low { 1 } else { -1 }, &own)?.to_expr()?;
        let slot = 1 + self.rule.inverses.len();
        (slot < SLOTS && self.rises(&function, var, least)).then_some(())?;
        // The function must be more than this for a lower end, and no more than this for an upper one.
        let bound = if is_low { Expr::Const(-1).minus(rest.to_expr()?) } else { rest.to_expr()? };
        let circuit = &mut self.rule.circuit;
        let (function, bound) = (circuit.add(&function)?, circuit.add(&bound)?);
        self.rule.inverses.push(RisingInverse { function, input: circuit.input_of_var(var), least, bound });
        bounds.add(Expr::Memory(slot).plus(is_low.into()), is_low)
    }

    /// True if it depends on the variable alone, and never falls as that grows from `least`.
    fn rises(&mut self, node: &Expr, var: usize, least: i64) -> bool {
        use Binary::*;
        let (operator, [left, right]) = match node {
            Expr::Const(_) | Expr::Var(_) => return true,
            Expr::Unary(Unary::Isqrt, inner) => return self.rises(inner, var, least),
            Expr::Binary(operator, pair) => (*operator, &**pair),
            _ => return false,
        };
        let mut is_from = |side, low| self.range(side, var, least).is_some_and(|range| range.low >= low);
        let keeps_order = match operator {
            Add | Min | Max => true,
            Subtract => right.constant().is_some(),
            Divide => right.constant() > Some(0),
            Multiply | ShiftLeft => is_from(left, 0) && is_from(right, 0),
            Power => is_from(left, right.constant().is_none().into()) && is_from(right, 0),
            _ => false,
        };
        keeps_order && self.rises(left, var, least) && self.rises(right, var, least)
    }
}

impl VarBounds {
    fn add(&mut self, end: Expr, is_low: bool) -> Option<()> {
        let (own, others) =
            if is_low { (&mut self.lows, &self.highs) } else { (&mut self.highs, &self.lows) };
        for other in others {
            self.guards.push(if is_low { at_most(&end, other) } else { at_most(other, &end) }?);
        }
        own.push(end);
        Some(())
    }
}
