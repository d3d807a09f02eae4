//! Every short expression that gives a number, cheapest first. Of those that agree on the examples, one is kept.

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::examples::FitExamples;
use super::leaves::{Reads, TermLeaf};
use super::operator::{LARGEST_VALUE, Operator};
use super::text::FormulaText;
use crate::budget::{Account, Budget, Meter};
use crate::discover::tables::{ExactTables, OpeningFormula, Prediction};
use crate::error::Result;

const MOST_KEPT: usize = 60_000;
const MOST_COST: usize = 11;
pub const BEYOND_PROOF_COST: usize = 4;
const TRICK_COST: usize = 4;

#[derive(Clone, Copy)]
pub enum TermNode {
    Leaf(usize),
    Pair(Operator, u32, u32),
}

#[derive(Clone, Copy)]
pub struct Term {
    pub node: TermNode,
    pub reads: Reads,
    pub cost: usize,
    /// It has an operator that no automaton can express.
    is_beyond_proof: bool,
    /// It has a remainder of a bound or of a bit operator, as `min(n, 3) % 3` has. That hides a case.
    is_trick: bool,
}

impl Term {
    pub fn is_bitwise(&self) -> bool {
        self.reads == Reads::Xors
            || matches!(self.node, TermNode::Pair(Operator::Xor | Operator::BitAnd | Operator::BitOr, ..))
    }

    /// A formula that can be proved, or read at a glance, is worth a few more symbols.
    pub fn price(&self) -> usize {
        self.cost
            + BEYOND_PROOF_COST * usize::from(self.is_beyond_proof)
            + TRICK_COST * usize::from(self.is_trick)
    }
}

pub struct TermPool<'a> {
    leaves: &'a [TermLeaf],
    operators: &'a [Operator],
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

/// An operator, and the kept terms on its two sides.
type Pairing = (Operator, usize, usize);

impl<'a> TermPool<'a> {
    /// Tries about `most` expressions.
    pub fn new(
        leaves: &'a [TermLeaf],
        operators: &'a [Operator],
        examples: &FitExamples,
        tables: &ExactTables,
        mut most: usize,
        budget: &Budget,
    ) -> Result<Self> {
        let (all, values, seen, hasher) = Default::default();
        let width = examples.spots.len();
        let mut terms = Self {
            leaves,
            operators,
            all,
            values,
            width,
            ends: vec![0],
            seen,
            hasher,
            account: budget.account(),
        };
        for cost in 1..=MOST_COST {
            for (index, leaf) in leaves.iter().enumerate().filter(|(_, leaf)| leaf.text.cost == cost) {
                let term = Term {
                    node: TermNode::Leaf(index),
                    reads: leaf.reads,
                    cost,
                    is_beyond_proof: false,
                    is_trick: false,
                };
                terms.keep(term, &leaf_values(&leaf.text.text, examples, tables, budget)?)?;
            }
            most -= terms.keep_pairs(cost, most, budget)?;
            terms.ends.push(terms.all.len());
            if most == 0 || terms.all.len() >= MOST_KEPT {
                break;
            }
        }
        Ok(terms)
    }

    /// Tries at most `most` terms of this cost that are made of kept ones, and returns how many.
    fn keep_pairs(&mut self, cost: usize, most: usize, budget: &Budget) -> Result<usize> {
        let (mut pairings, mut row, mut meter) = (Vec::new(), vec![0; self.width], Meter::new(budget));
        self.each_pair(cost, |pairing| {
            pairings.push(pairing);
            pairings.len() < most
        });
        for &pairing @ (operator, left, right) in &pairings {
            if self.all.len() >= MOST_KEPT {
                break;
            }
            meter.tick(self.width / 8)?;
            operator.apply_to_rows(self.row(left), self.row(right), &mut row);
            // One that is the same on every example, as `n - n` is, is only a constant in disguise.
            if row.iter().any(|&value| value != row[0]) {
                self.keep(self.pair(pairing, cost), &row)?;
            }
        }
        Ok(pairings.len())
    }

    #[inline]
    pub fn row(&self, term: usize) -> &[i32] {
        &self.values[term * self.width..][..self.width]
    }

    pub fn of_cost(&self, cost: usize) -> Range<usize> {
        self.ends.get(cost.wrapping_sub(1)..=cost).map_or(0..0, |ends| ends[0]..ends[1])
    }

    fn pair(&self, (operator, left, right): Pairing, cost: usize) -> Term {
        let node = TermNode::Pair(operator, left as u32, right as u32);
        let (left, right) = (self.all[left], self.all[right]);
        let is_beyond_proof =
            operator.is_beyond_proof(right.reads) || left.is_beyond_proof || right.is_beyond_proof;
        let hides_a_case = match left.node {
            TermNode::Pair(Operator::Min | Operator::Max, _, bound) => {
                self.all[bound as usize].reads == Reads::Nothing
            }
            TermNode::Pair(..) => left.is_bitwise(),
            TermNode::Leaf(_) => false,
        };
        let is_trick = operator == Operator::Modulo && hides_a_case || left.is_trick || right.is_trick;
        Term { node, reads: operator.reads(left.reads, right.reads), cost, is_beyond_proof, is_trick }
    }

    /// Keeps a term with these values, unless a cheaper one has them.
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

    /// Visits the ways to make a term of this cost from kept ones. False if `visit` ended it.
    fn each_pair(&self, cost: usize, mut visit: impl FnMut(Pairing) -> bool) -> bool {
        self.operators.iter().all(|&operator| {
            // With the longer side on the left, `a + b - c` is met before `a - (c - b)`.
            let mut lefts = (1..cost).rev().flat_map(|own| self.of_cost(own));
            lefts.all(|left| {
                self.each_right_side(operator, left, cost, |right| visit((operator, left, right)))
            })
        })
    }

    /// Visits the right sides that bring a term to this cost. A unary operator gets its left side again.
    #[inline]
    fn each_right_side(
        &self,
        operator: Operator,
        left: usize,
        cost: usize,
        mut visit: impl FnMut(usize) -> bool,
    ) -> bool {
        let own = self.all[left];
        let room = |right: Reads| cost.checked_sub(own.cost + operator.cost(own.reads, right)?);
        if operator.is_unary() {
            return room(Reads::Nothing) != Some(1) || visit(left);
        }
        Reads::ALL.into_iter().filter_map(|reads| Some((reads, room(reads)?))).all(|(reads, room)| {
            // Of `a + b` and `b + a` one is enough, and `a + a` is better written `2 * a`.
            let may_swap = operator.is_symmetric() && own.reads == reads;
            let is_repeated = |right: usize| {
                room > own.cost
                    || room == own.cost && (right < left || right == left && operator != Operator::Multiply)
            };
            let is_wanted =
                |&right: &usize| self.all[right].reads == reads && !(may_swap && is_repeated(right));
            self.of_cost(room).filter(is_wanted).all(&mut visit)
        })
    }

    /// A term with just these values: a kept one, or one of about `most` that are one step further.
    pub fn glance(
        &self,
        wanted: &[i32],
        most: usize,
        bound: usize,
        budget: &Budget,
    ) -> Result<Option<FormulaText>> {
        let found = match (0..self.all.len()).find(|&term| self.row(term) == wanted) {
            Some(term) => Some(self.text(term)),
            None => self.one_step_further(wanted, most, bound, budget),
        };
        budget.check().map(|()| found.filter(|text| text.cost <= bound))
    }

    fn one_step_further(
        &self,
        wanted: &[i32],
        most: usize,
        bound: usize,
        budget: &Budget,
    ) -> Option<FormulaText> {
        // The largest value is the one that a wrong term is least likely to hit.
        let telling = (0..wanted.len()).max_by_key(|&example| wanted[example])?;
        let column: Vec<i32> = (0..self.all.len()).map(|term| self.row(term)[telling]).collect();
        let gives_wanted = |(operator, left, right): Pairing| {
            let values = || {
                self.row(left).iter().zip(self.row(right)).map(|(&left, &right)| operator.apply(left, right))
            };
            operator.apply(column[left], column[right]) == wanted[telling]
                && values().eq(wanted.iter().copied())
        };
        let (mut tried, mut found, mut meter) = (0, None, Meter::new(budget));
        let first_cost = (self.ends.len() - 1).max(2);
        (first_cost..=bound.min(MOST_COST)).all(|cost| {
            self.each_pair(cost, |pairing| {
                if gives_wanted(pairing) {
                    found = Some(self.text_of(self.pair(pairing, cost)));
                }
                tried += 1;
                found.is_none() && tried < most && meter.tick(1).is_ok()
            })
        });
        found
    }

    pub fn text(&self, term: usize) -> FormulaText {
        self.text_of(self.all[term])
    }

    fn text_of(&self, term: Term) -> FormulaText {
        let (operator, left, right) = match term.node {
            TermNode::Leaf(leaf) => return self.leaves[leaf].text.clone(),
            TermNode::Pair(operator, left, right) => {
                (operator, self.all[left as usize], self.all[right as usize])
            }
        };
        // People write `2 * n`, and not `n * 2`.
        let is_scaled = left.reads.heaps() && !right.reads.heaps() || right.reads == Reads::Nothing;
        let (first, second) =
            if operator == Operator::Multiply && is_scaled { (right, left) } else { (left, right) };
        FormulaText { cost: term.price(), ..operator.text(&self.text_of(first), &self.text_of(second)) }
    }
}

/// A leaf that fails on some example gets a value there that no term may have.
fn leaf_values(
    text: &str,
    examples: &FitExamples,
    tables: &ExactTables,
    budget: &Budget,
) -> Result<Vec<i32>> {
    let (spots, narrowed) = (&examples.spots, |value: i64| value.try_into().unwrap_or(LARGEST_VALUE));
    if let Ok(constant) = text.parse() {
        return Ok(vec![narrowed(constant); spots.len()]);
    }
    let (mut values, mut order) = (vec![LARGEST_VALUE; spots.len()], Vec::from_iter(0..spots.len()));
    order.sort_by_key(|&example| spots[example].table);
    for group in order.chunk_by(|&first, &second| spots[first].table == spots[second].table) {
        let mut formula = OpeningFormula::new(&tables.all[spots[group[0]].table], text, 0.0, budget)?;
        for &example in group {
            if let Ok(Prediction::Value(value)) = formula.value(&spots[example].heaps) {
                values[example] = narrowed(value);
            }
        }
    }
    budget.check().map(|()| values)
}
