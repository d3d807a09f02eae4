//! Every short test, cheapest first, with the examples that pass it.

use std::collections::BTreeMap;

use hashbrown::HashMap;

use super::bits::ExampleBits;
use super::examples::FitExamples;
use super::leaves::Reads;
use super::operator::Operator;
use super::terms::{BEYOND_PROOF_COST, Term, TermNode, TermPool};
use super::text::{FormulaText, Grip};
use crate::budget::{Account, Budget, Meter};
use crate::discover::tables::ExactTables;
use crate::error::Result;
use crate::rules::endless::Endless;

const MOST_COST: usize = 10;
/// Past this, a test costs double, so that two plain ones beat a clever one.
const PLAIN_COST: usize = 5;
/// `(x ^ y) <= 1` is a trick that a reader has to work out.
const ORDERED_BITS_COST: usize = 2;
const MOST_LISTED: usize = 10;
/// Only a term as cheap as this is looked up in a list.
const LISTED_TERM_COST: usize = 4;

#[derive(Clone, Copy)]
enum AtomTest {
    Equal(u32),
    AtMost(u32),
    Less(u32),
    /// An index into the lists.
    Among(u32),
}

#[derive(Clone, Copy)]
pub struct Atom {
    pub passed: ExampleBits,
    pub cost: u32,
    term: u32,
    test: AtomTest,
}

impl Atom {
    /// At the same cost, `n % 3 == 2` is plainer than `n % 3 > 1`.
    fn rank(&self) -> (u32, bool) {
        (self.cost, !matches!(self.test, AtomTest::Equal(_)))
    }
}

pub struct Atoms {
    pub all: Vec<Atom>,
    lists: Vec<String>,
}

/// Keeps the cheapest of the tests that split the examples alike. Of a test and its opposite, one is kept.
struct AtomSieve {
    kept: Vec<Atom>,
    places: HashMap<ExampleBits, usize>,
    all_examples: ExampleBits,
    account: Account,
}

impl AtomSieve {
    #[inline]
    fn offer(&mut self, atom: Atom) -> Result<()> {
        let key = atom.passed.up_to_negation(self.all_examples);
        if key.is_empty() {
            return Ok(());
        }
        let place = *self.places.entry(key).or_insert(self.kept.len());
        match self.kept.get_mut(place) {
            Some(known) if atom.rank() < known.rank() => *known = atom,
            Some(_) => {}
            None => self.account.push(&mut self.kept, atom)?,
        }
        Ok(())
    }
}

impl Atoms {
    /// Tries about `most` tests.
    pub fn new(
        terms: &TermPool,
        examples: &FitExamples,
        tables: &ExactTables,
        most: usize,
        budget: &Budget,
    ) -> Result<Self> {
        let all_examples = ExampleBits::of(&examples.values, |_| true);
        let mut sieve =
            AtomSieve { kept: Vec::new(), places: HashMap::new(), all_examples, account: budget.account() };
        let mut meter = Meter::new(budget);
        for (left, right) in sides(terms).take(most / 3) {
            comparisons(terms, left, right).into_iter().try_for_each(|atom| sieve.offer(atom))?;
            meter.tick(4)?;
        }
        // A list that goes on to the end of the tables is only the start of some sequence.
        let largest_listed = tables.all.iter().map(|table| table.max).max().unwrap_or(0) / 8;
        let mut lists = Vec::from(Endless::NAMES.map(String::from));
        let short_terms = (0..terms.all.len()).take_while(|&term| terms.all[term].cost <= LISTED_TERM_COST);
        for term in short_terms.filter(|&term| terms.all[term].reads.heaps()) {
            in_endless_lists(terms, term).try_for_each(|atom| sieve.offer(atom))?;
            if let Some(listed) = losing_values(terms, term, examples, largest_listed) {
                sieve.offer(membership(terms, term, lists.len(), listed.len() + 1, |value| {
                    listed.contains(&value)
                }))?;
                lists.push(format!("{listed:?}"));
            }
        }
        sieve.kept.sort_by_key(|atom| atom.cost);
        Ok(Self { all: sieve.kept, lists })
    }

    pub fn text(&self, atom: &Atom, holds: bool, terms: &TermPool) -> FormulaText {
        let (symbols, right) = match atom.test {
            AtomTest::Equal(other) => (["!=", "=="], terms.text(other as usize)),
            AtomTest::AtMost(other) => ([">", "<="], terms.text(other as usize)),
            AtomTest::Less(other) => ([">=", "<"], terms.text(other as usize)),
            AtomTest::Among(list) => (["not in", "in"], FormulaText::whole(&self.lists[list as usize], 0)),
        };
        let left = terms.text(atom.term as usize);
        let is_parity = left.grip == Grip::Product && left.text.ends_with(" % 2");
        // People say that a number is odd, and not that it is not even.
        let (symbol, right) = match (symbols[usize::from(holds)], &*right.text) {
            ("!=", "0") if is_parity => ("==", FormulaText::whole("1", 1)),
            ("!=", "1") if is_parity => ("==", FormulaText::whole("0", 1)),
            (symbol, _) => (symbol, right),
        };
        FormulaText { cost: atom.cost as usize, ..left.infix(symbol, Grip::Comparison, &right, 0) }
    }
}

/// Pairs of terms, cheapest first. The side that reads the heaps goes on the left, or else the dearer one.
fn sides(terms: &TermPool) -> impl Iterator<Item = (usize, usize)> {
    let costs = (2..=MOST_COST).flat_map(|cost| (cost.div_ceil(2)..cost).map(move |own| (own, cost - own)));
    let pairs = costs.flat_map(move |(dearer, cheaper)| {
        terms.of_cost(dearer).flat_map(move |left| terms.of_cost(cheaper).map(move |right| (left, right)))
    });
    pairs.filter(|(left, right)| left != right).map(|(left, right)| {
        let is_in_order = terms.all[left].reads.heaps() || terms.all[right].reads == Reads::Nothing;
        if is_in_order { (left, right) } else { (right, left) }
    })
}

/// `==`, `<=` and `<` between two terms.
#[inline]
fn comparisons(terms: &TermPool, left: usize, right: usize) -> [Atom; 3] {
    let [of_equality, of_order] = comparison_costs(terms.all[left], terms.all[right]);
    let atom = |passed, cost, test| Atom { passed, cost, term: left as u32, test };
    let (lefts, rights, right) = (terms.row(left), terms.row(right), right as u32);
    let at_most = ExampleBits::of_pairs(lefts, rights, |left, right| left <= right);
    let less = ExampleBits::of_pairs(lefts, rights, |left, right| left < right);
    [
        atom(at_most & !less, of_equality, AtomTest::Equal(right)),
        atom(at_most, of_order, AtomTest::AtMost(right)),
        atom(less, of_order, AtomTest::Less(right)),
    ]
}

/// Of a test for equality, and of one for order.
fn comparison_costs(left: Term, right: Term) -> [u32; 2] {
    let of_equality = left.price() + right.price() + left.reads.mixing_cost(right.reads);
    let for_bits = if left.is_bitwise() || right.is_bitwise() { ORDERED_BITS_COST } else { 0 };
    let of_order = of_equality + usize::from(right.reads.heaps()) + for_bits;
    [of_equality, of_order].map(|cost| (cost + cost.saturating_sub(PLAIN_COST)) as u32)
}

/// That a term is in the list with this index, which adds `list_cost`.
fn membership(
    terms: &TermPool,
    term: usize,
    list: usize,
    list_cost: usize,
    contains: impl Fn(i32) -> bool,
) -> Atom {
    Atom {
        passed: ExampleBits::of(terms.row(term), contains),
        cost: (terms.all[term].price() + list_cost) as u32,
        term: term as u32,
        test: AtomTest::Among(list as u32),
    }
}

/// That a short size is a prime, a square and so on.
fn in_endless_lists(terms: &TermPool, term: usize) -> impl Iterator<Item = Atom> {
    let Term { cost, reads, .. } = terms.all[term];
    let lists = Endless::NAMES.iter().filter_map(|name| Endless::named(name)).enumerate();
    lists.filter(move |_| cost < LISTED_TERM_COST && reads == Reads::Sizes).map(move |(index, list)| {
        let cost = 3 + if list == Endless::Fibonacci { 0 } else { BEYOND_PROOF_COST };
        membership(terms, term, index, cost, |value| list.contains(value.into()))
    })
}

/// The values of a heap, remainder or distance at which every example loses, if they are few and small.
fn losing_values(terms: &TermPool, term: usize, examples: &FitExamples, largest: i64) -> Option<Vec<i32>> {
    if !matches!(
        terms.all[term].node,
        TermNode::Leaf(_) | TermNode::Pair(Operator::Modulo | Operator::Distance, ..)
    ) {
        return None;
    }
    let mut always_loses = BTreeMap::new();
    for (&own, &value) in terms.row(term).iter().zip(&examples.values) {
        *always_loses.entry(own).or_insert(true) &= value == 0;
    }
    let listed: Vec<i32> = always_loses.into_iter().filter(|&(_, loses)| loses).map(|(own, _)| own).collect();
    let is_short = (2..=MOST_LISTED).contains(&listed.len());
    (is_short && listed.iter().all(|&value| i64::from(value) <= largest)).then_some(listed)
}
