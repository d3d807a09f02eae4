//! Every short expression that gives a number, cheapest first. Of those that agree on the examples, one is kept.

use std::hash::BuildHasher;
use std::ops::Range;

use dashu_base::Gcd;
use hashbrown::{DefaultHashBuilder, HashTable};

use super::examples::Examples;
use super::leaves::{Leaf, Reads};
use super::text::{Grip, Text};
use crate::budget::{Account, Budget};
use crate::error::Result;

const MOST_KEPT: usize = 60_000;
const MOST_COST: usize = 11;
pub const BEYOND_PROOF_COST: usize = 4;
/// Values stay below this, so that sums of two fit.
const LARGEST_VALUE: i32 = 1 << 30;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Modulo,
    Divide,
    Multiply,
    Distance,
    Xor,
    Min,
    Max,
    BitAnd,
    BitOr,
    Gcd,
    /// These two ignore their right side.
    Popcount,
    Isqrt,
}

impl Operator {
    const ALL: [Self; 14] = {
        use Operator::*;
        [
            Subtract, Add, Modulo, Divide, Multiply, Distance, Xor, Min, Max, BitAnd, BitOr, Gcd, Popcount,
            Isqrt,
        ]
    };

    /// What it adds to the cost of its sides. `None` where people would not write it, or would swap the sides.
    fn cost(self, left: Reads, right: Reads) -> Option<usize> {
        use Operator::*;
        let (on_heaps, both) = (left.heaps(), right.heaps());
        let own = match self {
            _ if left.max(right) == Reads::Nothing => None,
            Subtract => Some(1),
            _ if left < right => None,
            Add => Some(1),
            Modulo | Divide => Some(if both { 4 } else { 1 }),
            Multiply => Some(if both { 2 } else { 1 }),
            Distance => both.then_some(1),
            Min | Max => Some(2),
            Xor | BitAnd => on_heaps.then_some(if both { 1 } else { 3 }),
            BitOr | Gcd => on_heaps.then_some(if both { 2 } else { 4 }),
            Popcount | Isqrt => on_heaps.then_some(1),
        };
        Some(own? + left.mixing_cost(right))
    }

    fn reads(self, left: Reads, right: Reads) -> Reads {
        match self {
            Self::Modulo | Self::Popcount if left.heaps() => Reads::Counts,
            Self::Xor if right.heaps() && left == Reads::Sizes => Reads::Xors,
            _ => left.max(right),
        }
    }

    fn is_symmetric(self) -> bool {
        !matches!(self, Self::Subtract | Self::Modulo | Self::Divide | Self::Popcount | Self::Isqrt)
    }

    /// As the rule language has it, with `LARGEST_VALUE` where there is no value or the divisor is negative.
    #[inline(always)]
    fn apply(self, left: i32, right: i32) -> i32 {
        match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left.saturating_mul(right),
            Self::Distance => (left - right).abs(),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
            Self::Xor => left ^ right,
            Self::BitAnd => left & right,
            Self::BitOr => left | right,
            Self::Modulo if right > 0 => left.rem_euclid(right),
            Self::Divide if right > 0 => left.div_euclid(right),
            Self::Gcd if left != 0 || right != 0 => left.unsigned_abs().gcd(right.unsigned_abs()) as i32,
            Self::Gcd => 0,
            Self::Popcount if left >= 0 => left.count_ones() as i32,
            Self::Isqrt if left >= 0 => left.isqrt(),
            _ => LARGEST_VALUE,
        }
    }
}

#[derive(Clone, Copy)]
pub enum Node {
    Leaf(usize),
    Pair(Operator, u32, u32),
}

#[derive(Clone, Copy)]
pub struct Term {
    pub node: Node,
    pub reads: Reads,
    pub cost: usize,
    /// It has an operator that no automaton can express.
    is_beyond_proof: bool,
}

impl Term {
    pub fn is_bitwise(&self) -> bool {
        self.reads == Reads::Xors
            || matches!(self.node, Node::Pair(Operator::Xor | Operator::BitAnd | Operator::BitOr, ..))
    }

    /// A formula that can be proved is worth a few more symbols.
    pub fn price(&self) -> usize {
        self.cost + if self.is_beyond_proof { BEYOND_PROOF_COST } else { 0 }
    }
}

pub struct Terms<'a> {
    leaves: &'a [Leaf],
    pub all: Vec<Term>,
    /// A row for each term, with its value on each example.
    values: Vec<i32>,
    width: usize,
    /// Where the terms of each cost end. The last cost may have only some of its terms.
    ends: Vec<usize>,
    seen: HashTable<u32>,
    hasher: DefaultHashBuilder,
    account: Account,
}

impl<'a> Terms<'a> {
    /// Tries about `most` expressions.
    pub fn new(leaves: &'a [Leaf], examples: &Examples, most: usize, budget: &Budget) -> Result<Self> {
        let width = examples.spots.len();
        let (seen, hasher) = Default::default();
        let mut terms = Self {
            leaves,
            all: Vec::new(),
            values: Vec::new(),
            width,
            ends: vec![0],
            seen,
            hasher,
            account: budget.account(),
        };
        let (mut tried, mut row) = (0, vec![0; width]);
        for cost in 1..=MOST_COST {
            for (index, Leaf { text, reads }) in
                leaves.iter().enumerate().filter(|(_, leaf)| leaf.text.cost == cost)
            {
                terms.keep(
                    Term { node: Node::Leaf(index), reads: *reads, cost, is_beyond_proof: false },
                    &leaf_values(&text.text, examples, budget)?,
                )?;
            }
            let mut pairs = Vec::new();
            let is_whole = terms.each_pair(cost, |operator, left, right| {
                pairs.push((operator, left, right));
                tried + pairs.len() < most
            });
            tried += pairs.len();
            for (operator, left, right) in pairs {
                if terms.all.len() < MOST_KEPT && terms.combine(operator, left, right, &mut row) {
                    terms.keep(terms.pair(operator, left, right, cost), &row)?;
                }
            }
            terms.ends.push(terms.all.len());
            budget.check()?;
            if !is_whole || terms.all.len() >= MOST_KEPT {
                break;
            }
        }
        Ok(terms)
    }

    #[inline]
    pub fn row(&self, term: usize) -> &[i32] {
        &self.values[term * self.width..][..self.width]
    }

    pub fn of_cost(&self, cost: usize) -> Range<usize> {
        self.ends.get(cost.wrapping_sub(1)..=cost).map_or(0..0, |ends| ends[0]..ends[1])
    }

    fn pair(&self, operator: Operator, left: usize, right: usize, cost: usize) -> Term {
        use Operator::*;
        let (node, left, right) =
            (Node::Pair(operator, left as u32, right as u32), self.all[left], self.all[right]);
        let is_beyond_proof = operator == Isqrt
            || matches!(operator, Modulo | Divide | Multiply | Gcd) && right.reads > Reads::Counts;
        Term {
            node,
            reads: operator.reads(left.reads, right.reads),
            cost,
            is_beyond_proof: is_beyond_proof || left.is_beyond_proof || right.is_beyond_proof,
        }
    }

    fn keep(&mut self, term: Term, row: &[i32]) -> Result<()> {
        let Self { values, seen, hasher, width, .. } = self;
        let row_of = |term: &u32| &values[*term as usize * *width..][..*width];
        let hash = hasher.hash_one(row);
        if row.iter().all(|value| value.unsigned_abs() < LARGEST_VALUE as u32)
            && seen.find(hash, |known| row_of(known) == row).is_none()
        {
            seen.insert_unique(hash, self.all.len() as u32, |known| hasher.hash_one(row_of(known)));
            self.account.make_room(values, row.len())?;
            values.extend_from_slice(row);
            self.all.push(term);
        }
        Ok(())
    }

    /// False if the result is the same on every example though it reads a heap, as `n - n` is.
    fn combine(&self, operator: Operator, left: usize, right: usize, row: &mut [i32]) -> bool {
        let sides = self.row(left).iter().zip(self.row(right));
        // Each arm is a loop of its own, which the compiler can vectorise.
        macro_rules! each {
            ($($name:ident),*) => {
                match operator {
                    $(Operator::$name => row.iter_mut().zip(sides).for_each(|(value, (&left, &right))| *value = Operator::$name.apply(left, right)),)*
                }
            };
        }
        each!(
            Add, Subtract, Modulo, Divide, Multiply, Distance, Xor, Min, Max, BitAnd, BitOr, Gcd, Popcount,
            Isqrt
        );
        row.iter().any(|&value| value != row[0])
    }

    /// Visits the ways to make a term of this cost from kept ones. False if `visit` ended it.
    fn each_pair(&self, cost: usize, mut visit: impl FnMut(Operator, usize, usize) -> bool) -> bool {
        for operator in Operator::ALL {
            let is_unary = matches!(operator, Operator::Popcount | Operator::Isqrt);
            // With the longer side on the left, `a + b - c` is met before `a - (c - b)`.
            for left in (1..cost).rev().flat_map(|own| self.of_cost(own)) {
                let own = self.all[left];
                if is_unary {
                    if operator
                        .cost(own.reads, Reads::Nothing)
                        .is_some_and(|extra| own.cost + extra + 1 == cost)
                        && !visit(operator, left, left)
                    {
                        return false;
                    }
                    continue;
                }
                for reads in Reads::ALL {
                    let Some(rest) =
                        operator.cost(own.reads, reads).and_then(|extra| cost.checked_sub(own.cost + extra))
                    else {
                        continue;
                    };
                    // Of `a + b` and `b + a` one is enough, and `a + a` is better written `2 * a`.
                    let is_repeated = |right: usize| {
                        rest > own.cost
                            || rest == own.cost
                                && (right < left || right == left && operator != Operator::Multiply)
                    };
                    let is_wanted = |&right: &usize| {
                        self.all[right].reads == reads
                            && !(operator.is_symmetric() && own.reads == reads && is_repeated(right))
                    };
                    if !self.of_cost(rest).filter(is_wanted).all(|right| visit(operator, left, right)) {
                        return false;
                    }
                }
            }
        }
        true
    }

    /// A term with just these values: a kept one, or one of about `most` that are one step further.
    pub fn glance(&self, wanted: &[i32], most: usize, bound: usize) -> Option<Text> {
        if let Some(term) = (0..self.all.len()).find(|&term| self.row(term) == wanted) {
            return Some(self.text(term)).filter(|text| text.cost <= bound);
        }
        // The largest value is the one that a wrong term is least likely to hit.
        let telling = (0..wanted.len()).max_by_key(|&example| wanted[example])?;
        let column: Vec<i32> = (0..self.all.len()).map(|term| self.row(term)[telling]).collect();
        let (mut tried, mut found) = (0, None);
        for cost in (self.ends.len() - 1).max(2)..=bound.min(MOST_COST) {
            let goes_on = self.each_pair(cost, |operator, left, right| {
                let sides = || self.row(left).iter().zip(self.row(right));
                if operator.apply(column[left], column[right]) == wanted[telling]
                    && sides()
                        .zip(wanted)
                        .all(|((&left, &right), &value)| operator.apply(left, right) == value)
                {
                    found = Some(Text {
                        cost: self.pair(operator, left, right, cost).price(),
                        ..self.pair_text(operator, left, right)
                    });
                }
                tried += 1;
                found.is_none() && tried < most
            });
            if !goes_on {
                break;
            }
        }
        found.filter(|text| text.cost <= bound)
    }

    pub fn text(&self, term: usize) -> Text {
        let (node, cost) = (self.all[term].node, self.all[term].price());
        match node {
            Node::Leaf(leaf) => self.leaves[leaf].text.clone(),
            Node::Pair(operator, left, right) => {
                Text { cost, ..self.pair_text(operator, left as usize, right as usize) }
            }
        }
    }

    fn pair_text(&self, operator: Operator, left: usize, right: usize) -> Text {
        let is_scaled = self.all[left].reads.heaps() && !self.all[right].reads.heaps()
            || self.all[right].reads == Reads::Nothing;
        let (left, right) = (self.text(left), self.text(right));
        let call = |name: &str, arguments: &[&Text]| {
            Text::whole(
                format!(
                    "{name}({})",
                    arguments.iter().map(|argument| &*argument.text).collect::<Vec<_>>().join(", ")
                ),
                0,
            )
        };
        match operator {
            Operator::Add => left.infix("+", Grip::Sum, &right, 0),
            Operator::Subtract => left.infix("-", Grip::Sum, &right, 0),
            Operator::Multiply if is_scaled => right.infix("*", Grip::Product, &left, 0),
            Operator::Multiply => left.infix("*", Grip::Product, &right, 0),
            Operator::Divide => left.infix("/", Grip::Product, &right, 0),
            Operator::Modulo => left.infix("%", Grip::Product, &right, 0),
            Operator::Xor => left.infix("^", Grip::Bits, &right, 0),
            Operator::BitAnd => left.infix("&", Grip::Bits, &right, 0),
            Operator::BitOr => left.infix("|", Grip::Bits, &right, 0),
            Operator::Distance => call("abs", &[&left.infix("-", Grip::Sum, &right, 0)]),
            Operator::Min => call("min", &[&left, &right]),
            Operator::Max => call("max", &[&left, &right]),
            Operator::Gcd => call("gcd", &[&left, &right]),
            Operator::Popcount => call("popcount", &[&left]),
            Operator::Isqrt => call("isqrt", &[&left]),
        }
    }
}

/// A leaf that fails on some example gets a value there that no term may have.
fn leaf_values(text: &str, examples: &Examples, budget: &Budget) -> Result<Vec<i32>> {
    if let Ok(constant) = text.parse::<i64>() {
        return Ok(vec![constant.try_into().unwrap_or(LARGEST_VALUE); examples.spots.len()]);
    }
    let (mut values, mut order): (_, Vec<usize>) =
        (vec![LARGEST_VALUE; examples.spots.len()], (0..examples.spots.len()).collect());
    order.sort_by_key(|&example| examples.spots[example].table);
    for group in order.chunk_by(|&first, &second| examples.spots[first].table == examples.spots[second].table)
    {
        let mut evaluate = examples.tables.all[examples.spots[group[0]].table].evaluator(text, budget)?;
        for &example in group {
            values[example] = evaluate(&examples.spots[example].heaps)
                .ok()
                .and_then(|value| value.try_into().ok())
                .unwrap_or(LARGEST_VALUE);
        }
    }
    Ok(values)
}
