//! Every short test, cheapest first, with the examples that pass it.

use std::collections::BTreeMap;
use std::ops::{BitAnd, Not};

use hashbrown::HashMap;

use super::examples::{Examples, MOST_EXAMPLES};
use super::leaves::Reads;
use super::terms::{BEYOND_PROOF_COST, Node, Operator, Terms};
use super::text::{Grip, Text};
use crate::budget::Budget;
use crate::error::Result;
use crate::rules::endless::Endless;

const MOST_COST: usize = 10;
/// Past this, a test costs double, so that two plain ones beat a clever one.
const PLAIN_COST: usize = 5;
/// `(x ^ y) <= 1` is a trick that a reader has to work out.
const ORDERED_BITS_COST: usize = 2;
const MOST_LISTED: usize = 10;

/// A set of examples.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Bits([u64; MOST_EXAMPLES / 64]);

impl Bits {
    #[inline(always)]
    pub fn of_pairs(left: &[i32], right: &[i32], test: impl Fn(i32, i32) -> bool) -> Self {
        let mut flags = [0u8; MOST_EXAMPLES];
        flags
            .iter_mut()
            .zip(left.iter().zip(right))
            .for_each(|(flag, (&left, &right))| *flag = test(left, right).into());
        // The product gathers the lowest bit of each of eight bytes in its top byte.
        let byte =
            |eight: &[u8; 8]| (u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
        let eights = flags.as_chunks::<8>().0;
        Self(std::array::from_fn(|word| {
            u64::from_le_bytes(std::array::from_fn(|index| byte(&eights[word * 8 + index])))
        }))
    }

    pub fn of(values: &[i32], test: impl Fn(i32) -> bool) -> Self {
        Self::of_pairs(values, values, |value, _| test(value))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }
}

impl BitAnd for Bits {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl Not for Bits {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

#[derive(Clone, Copy)]
enum Test {
    Equal(u32),
    AtMost(u32),
    Less(u32),
    /// An index into the lists.
    Among(u32),
}

#[derive(Clone, Copy)]
pub struct Atom {
    pub passed: Bits,
    pub cost: u32,
    term: u32,
    test: Test,
}

pub struct Atoms {
    pub all: Vec<Atom>,
    lists: Vec<String>,
}

impl Atoms {
    /// Tries about `most` tests. Of a test and its opposite, one is kept.
    pub fn new(terms: &Terms, examples: &Examples, most: usize, budget: &Budget) -> Result<Self> {
        let (mut atoms, mut seen) = (Self { all: Vec::new(), lists: Vec::new() }, HashMap::new());
        let (everything, mut account) = (Bits::of(&examples.values, |_| true), budget.account());
        let (memberships, mut tried) = (atoms.memberships(terms, examples), 0);
        let mut keep = |atom: Atom| {
            let key = if atom.passed.0[0] & 1 == 0 { atom.passed } else { !atom.passed & everything };
            if key.is_empty() {
                return Ok(());
            }
            let index = *seen.entry(key).or_insert(atoms.all.len());
            match atoms.all.get_mut(index) {
                Some(known) if atom.cost < known.cost => *known = atom,
                Some(_) => {}
                None => return account.push(&mut atoms.all, atom),
            }
            Ok(())
        };
        // The cheaper side goes on the right.
        let sides =
            (2..=MOST_COST).flat_map(|cost| (cost.div_ceil(2)..cost).map(move |own| (own, cost - own)));
        let pairs = sides.flat_map(|(own, other)| {
            terms.of_cost(own).flat_map(move |term| terms.of_cost(other).map(move |other| (term, other)))
        });
        for (term, other) in pairs.filter(|(term, other)| term != other).take(most / 3) {
            let (term, other) = if terms.all[term].reads.heaps() || terms.all[other].reads == Reads::Nothing {
                (term, other)
            } else {
                (other, term)
            };
            let (own, theirs, left, right) =
                (terms.all[term], terms.all[other], terms.row(term), terms.row(other));
            let atom = |passed, test, is_ordered: bool| {
                let cost = own.price()
                    + theirs.price()
                    + own.reads.mixing_cost(theirs.reads)
                    + usize::from(is_ordered && theirs.reads.heaps())
                    + if is_ordered && (own.is_bitwise() || theirs.is_bitwise()) {
                        ORDERED_BITS_COST
                    } else {
                        0
                    };
                Atom {
                    passed,
                    cost: (cost + cost.saturating_sub(PLAIN_COST)) as u32,
                    term: term as u32,
                    test,
                }
            };
            keep(atom(
                Bits::of_pairs(left, right, |left, right| left == right),
                Test::Equal(other as u32),
                false,
            ))?;
            keep(atom(
                Bits::of_pairs(left, right, |left, right| left <= right),
                Test::AtMost(other as u32),
                true,
            ))?;
            keep(atom(
                Bits::of_pairs(left, right, |left, right| left < right),
                Test::Less(other as u32),
                true,
            ))?;
            tried += 1;
            if tried % 4096 == 0 {
                budget.check()?;
            }
        }
        memberships.into_iter().try_for_each(keep)?;
        atoms.all.sort_by_key(|atom| atom.cost);
        Ok(atoms)
    }

    /// Short terms in the endless lists, and remainders and heaps among the few values at which every example loses.
    fn memberships(&mut self, terms: &Terms, examples: &Examples) -> Vec<Atom> {
        const LISTED_TERM_COST: usize = 4;
        // A list that goes on to the end of the tables is only the start of some sequence.
        let largest = examples.tables.all.iter().map(|table| table.max).max().unwrap_or(0) / 8;
        let mut found = Vec::new();
        self.lists.extend(Endless::NAMES.map(String::from));
        for (term, own) in terms
            .all
            .iter()
            .enumerate()
            .take_while(|(_, term)| term.cost <= LISTED_TERM_COST)
            .filter(|(_, term)| term.reads.heaps())
        {
            let row = terms.row(term);
            let atom = |passed, cost: usize, list: usize| Atom {
                passed,
                cost: (own.price() + cost) as u32,
                term: term as u32,
                test: Test::Among(list as u32),
            };
            for (list, endless) in Endless::NAMES
                .iter()
                .filter_map(|name| Endless::named(name))
                .enumerate()
                .filter(|_| own.cost < LISTED_TERM_COST && own.reads == Reads::Sizes)
            {
                let cost = 3 + if endless == Endless::Fibonacci { 0 } else { BEYOND_PROOF_COST };
                found.push(atom(Bits::of(row, |value| endless.contains(value.into())), cost, list));
            }
            if matches!(own.node, Node::Leaf(_) | Node::Pair(Operator::Modulo | Operator::Distance, ..)) {
                let mut always_loses = BTreeMap::new();
                row.iter()
                    .zip(&examples.values)
                    .for_each(|(&own, &value)| *always_loses.entry(own).or_insert(true) &= value == 0);
                let listed: Vec<i32> =
                    always_loses.into_iter().filter(|&(_, loses)| loses).map(|(own, _)| own).collect();
                if (2..=MOST_LISTED).contains(&listed.len())
                    && listed.iter().all(|&value| i64::from(value) <= largest)
                {
                    found.push(atom(
                        Bits::of(row, |value| listed.contains(&value)),
                        listed.len() + 1,
                        self.lists.len(),
                    ));
                    self.lists.push(format!("{listed:?}"));
                }
            }
        }
        found
    }

    pub fn text(&self, atom: &Atom, holds: bool, terms: &Terms) -> Text {
        let (symbols, right) = match atom.test {
            Test::Equal(other) => (["!=", "=="], terms.text(other as usize)),
            Test::AtMost(other) => ([">", "<="], terms.text(other as usize)),
            Test::Less(other) => ([">=", "<"], terms.text(other as usize)),
            Test::Among(list) => (["not in", "in"], Text::whole(&self.lists[list as usize], 0)),
        };
        Text {
            cost: atom.cost as usize,
            ..terms.text(atom.term as usize).infix(symbols[usize::from(holds)], Grip::Comparison, &right, 0)
        }
    }
}
