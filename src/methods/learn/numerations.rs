//! Which numerations to try: those that a rule or a formula mentions, and those that the losses point to.

use super::sample::Sample;
use crate::automata::{NumberSystem, ORDER, PlaceRule};
use crate::convention::Goal;
use crate::proof::{BeattyTerm, Sought};
use crate::rules::expr::List;
use crate::rules::operator::Binary;
use crate::rules::{Expr, Form};

/// In a larger base, even the moves of two heaps have too many letters.
const LARGEST_BASE: i64 = 11;

/// Those worth trying with no table at hand, likeliest first.
pub fn numerations(form: &Form, formula: Option<&Expr>) -> Vec<NumberSystem> {
    let (mut roots, mut bases) = (Vec::new(), Vec::new());
    let mut has_decimals = false;
    let mut note = |node: &Expr, is_move: bool| {
        roots.extend(BeattyTerm::of(node).and_then(|term| of_root(term.radicand)));
        match node {
            _ if node.has_list(|list| matches!(list, List::Digits(_))) => has_decimals = true,
            Expr::Binary(Binary::Power, pair) => bases.extend(pair[0].constant().and_then(of_power)),
            Expr::Binary(Binary::Divide, pair) if is_move => {
                bases.extend(pair[1].constant().and_then(of_power))
            }
            _ => {}
        }
        false
    };
    formula.map(|formula| formula.any(&mut |node| note(node, false)));
    for family in &form.families {
        family.any(|node| note(node, true));
    }
    bases.extend(of_power(10).filter(|_| has_decimals));
    let mut all = Vec::new();
    for system in roots.into_iter().take(1).chain(NumberSystem::USUAL).chain(bases.into_iter().take(1)) {
        all.extend((!all.contains(&system)).then_some(system));
    }
    all
}

/// The least base that has this power, unless it is a usual one.
fn of_power(power: i64) -> Option<NumberSystem> {
    let is_root = |&base: &i64| (1..40).any(|exponent| base.checked_pow(exponent) == Some(power));
    NumberSystem::in_base((2..=LARGEST_BASE).find(is_root).filter(|&base| base > 3)? as u8)
}

/// Of the Ostrowski numerations whose slope has this root in it, one with small digits and a short period.
fn of_root(mut radicand: i64) -> Option<NumberSystem> {
    const LARGEST_FACTOR: i64 = 1 << 10;
    for factor in 2..LARGEST_FACTOR {
        while radicand > 0 && radicand % (factor * factor) == 0 {
            radicand /= factor * factor;
        }
    }
    let (root, halves) = (radicand.checked_isqrt().filter(|_| radicand > 1)?, radicand % 4 == 1);
    // The tails of the continued fraction, each `(offset + sqrt(radicand)) / divisor`, repeat from the second on.
    let (mut offset, mut divisor, mut tails, mut quotients) =
        (i64::from(halves), 1 + i64::from(halves), vec![], vec![]);
    loop {
        offset = (offset + root) / divisor * divisor - offset;
        divisor = Some((radicand - offset * offset) / divisor).filter(|&divisor| divisor > 0)?;
        if tails.contains(&(offset, divisor)) {
            break;
        }
        tails.push((offset, divisor));
        quotients.push(u8::try_from((offset + root) / divisor).ok()?);
    }
    // The first quotient must be at least 2, and any rotation of the period keeps the root.
    let first = quotients.iter().position(|&quotient| quotient > 1);
    quotients.rotate_left(first.map_or(0, |first| first + 1));
    let repeated: Vec<PlaceRule> = quotients.iter().map(|&quotient| [quotient, 1, 0, 0]).collect();
    NumberSystem::new(&[[quotients[quotients.len() - 1].max(2), 0, 0, 0]], &repeated)
}

/// The numeration that the losses of a table point to, if any.
pub fn suggested(sample: &mut Sample) -> Sought<Option<NumberSystem>> {
    Ok(match (sample.goal, sample.heaps) {
        (Goal::Outcome, 1) => of_sparse_losses(&sparse_losses(sample)?),
        (Goal::Outcome, 2) => losses_above_diagonal(sample)?.and_then(|losses| of_line(&losses)),
        _ => None,
    })
}

/// The heaps that lose when any memory with no bound is about as large as the heap. Nothing if they are many.
fn sparse_losses(sample: &mut Sample) -> Sought<Vec<i64>> {
    const MOST: usize = 64;
    const LARGEST: i64 = 1 << 16;
    let (bounds, mut losses) = (sample.bounds(), Vec::new());
    for heap in 1..=sample.max.min(LARGEST) {
        let memory = bounds[1..].iter().zip(&sample.ranges);
        let memory = memory.map(|(bound, range)| bound.map_or(heap - 1, |_| 0) - range.least);
        let point: Vec<i64> = [heap].into_iter().chain(memory.map(|value| value.min(sample.max))).collect();
        losses.extend(sample.holds(&point)?.then_some(heap));
        if losses.len() > MOST {
            return Ok(Vec::new());
        }
    }
    Ok(losses)
}

/// The losses may be the places themselves. Otherwise they may still grow by a whole factor.
fn of_sparse_losses(losses: &[i64]) -> Option<NumberSystem> {
    of_places(losses).or_else(|| {
        let [.., first, second, third] = *losses else { return None };
        let factor = (third - second) / (second - first);
        of_power(factor).filter(|_| third - second == factor * (second - first))
    })
}

/// The numeration with these first places, if their rules have come round at least three times.
fn of_places(places: &[i64]) -> Option<NumberSystem> {
    let rule_for = |next: usize| {
        let (mut rule, mut rest) = ([0; ORDER], places[next]);
        for (times, place) in rule.iter_mut().zip(places[..next].iter().rev()) {
            (*times, rest) = (u8::try_from(rest / place).ok()?, rest % place);
        }
        (rest == 0 && places[0] == 1).then_some(rule)
    };
    let rules = (1..places.len()).map(rule_for).collect::<Option<Vec<PlaceRule>>>()?;
    (1..=rules.len() / 3).find_map(|period| {
        let (start, end) = rules.split_at(rules.len() - 3 * period);
        NumberSystem::new(start, end).filter(|_| end[period..] == end[..2 * period])
    })
}

/// For each first heap, the least larger second heap that loses with it. `None` unless they keep near a line.
fn losses_above_diagonal(sample: &mut Sample) -> Sought<Option<Vec<[f64; 2]>>> {
    const LARGEST: i64 = 1 << 11;
    const FARTHEST: f64 = 24.0;
    const ENOUGH: usize = 16;
    let mut point: Vec<i64> =
        [0, 0].into_iter().chain(sample.ranges.iter().map(|range| -range.least)).collect();
    let (max, mut losses) = (sample.max.min(LARGEST), Vec::<[f64; 2]>::new());
    for first in 1..max {
        // The line has left the table, or there is none.
        if first as f64 > losses.last().map_or(0.0, |last| last[0]) + FARTHEST {
            break;
        }
        for second in first + 1..=max {
            point[..2].copy_from_slice(&[first, second]);
            if sample.holds(&point)? {
                let [x, y] = [first as f64, second as f64];
                if losses.len() >= ENOUGH
                    && losses.last().is_some_and(|[u, v]| (y - x * v / u).abs() > FARTHEST)
                {
                    return Ok(None);
                }
                losses.push([x, y]);
                break;
            }
        }
    }
    Ok(Some(losses).filter(|losses| losses.len() >= ENOUGH))
}

/// The slope of the best line through the points, and how far it may be off.
fn fitted_slope(points: &[[f64; 2]]) -> (f64, f64) {
    let count = points.len() as f64;
    let [mid_x, mid_y] = [0, 1].map(|axis| points.iter().map(|point| point[axis]).sum::<f64>() / count);
    let centred = || points.iter().map(|[x, y]| (x - mid_x, y - mid_y));
    let spread: f64 = centred().map(|(x, _)| x * x).sum();
    let slope = centred().map(|(x, y)| x * y).sum::<f64>() / spread;
    let misfit: f64 = centred().map(|(x, y)| (y - slope * x).powi(2)).sum();
    (slope, 1.5 * (misfit / count / spread).sqrt() + 1e-9)
}

/// The numeration of the simplest equation that the slope solves. A rational slope needs none.
fn of_line(losses: &[[f64; 2]]) -> Option<NumberSystem> {
    const LARGEST_HEIGHT: i64 = 16;
    let (slope, error) = fitted_slope(losses);
    let is_root = |coefficients: &[i64]| {
        let at = |x: f64| coefficients.iter().fold(0.0, |high, &own| high * x + own as f64);
        at(slope - error) * at(slope + error) <= 0.0
    };
    if (1..=4).any(|below| is_root(&[below, -(slope * below as f64).round() as i64])) {
        return None;
    }
    // With each equation of degree 2 or 3 that has small leading coefficients goes just one last coefficient.
    let squares = (1..=4).flat_map(|a| (-LARGEST_HEIGHT..=LARGEST_HEIGHT).map(move |b| vec![a, b]));
    let cubes = (1..=3).flat_map(|a| (0..=a).map(move |b| vec![1, -a, -b]));
    let equations = squares.chain(cubes).map(|mut own| {
        own.push(-own.iter().fold(0.0, |high, &own| (high + own as f64) * slope).round() as i64);
        own
    });
    let height = |equation: &Vec<i64>| equation.iter().map(|own| own.abs()).sum::<i64>();
    let solved = equations.filter(|equation| height(equation) <= LARGEST_HEIGHT && is_root(equation));
    let systems = solved.filter_map(|equation| Some((height(&equation), of_equation(&equation)?)));
    systems.min_by_key(|&(height, _)| height).map(|(_, system)| system)
}

/// Where the places can grow by the root itself, multiplying by it is little more than a shift of the digits.
fn of_equation(equation: &[i64]) -> Option<NumberSystem> {
    const PLACES: usize = 9;
    match *equation {
        [1, b, c] if b <= c && c < -1 => {}
        [a, b, c] => return of_root(b * b - 4 * a * c),
        [.., -1] => {}
        _ => return None,
    }
    let mut places: Vec<i64> = Vec::new();
    while places.len() < PLACES {
        let sum: i64 =
            equation[1..].iter().zip(places.iter().rev()).map(|(times, place)| -times * place).sum();
        places.push(sum + i64::from(places.len() + 1 < equation.len()));
    }
    of_places(&places)
}
