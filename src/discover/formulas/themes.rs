//! Leaves that suit only some games. All at once they would swamp the search, so each theme has its own.

use super::beatty;
use super::coordinates::{coordinates, ignore_order};
use super::enumeration::{Breadth, Enumeration};
use super::leaves::{Reads, TermLeaf, leaf};
use super::operator::Operator;
use super::text::{FormulaText, Grip};
use crate::budget::Budget;
use crate::discover::tables::ExactTables;
use crate::error::Result;
use crate::rules::Formula;

pub const BREADTH: Breadth = Breadth { terms: 8_000, atoms: 30_000, glances: 400_000, rounds: 8 };
/// A theme also has the usual leaves that cost at most this.
const PLAIN_LEAF_COST: usize = 2;

#[derive(Clone, Copy)]
pub enum Theme {
    /// Multiples of an irrational number, rounded down.
    Slopes,
    /// Prefixes, runs and ends of a row of heaps.
    Rows,
    /// The bits of each heap.
    Digits,
    /// The heaps in order of size, and how many are odd.
    Order,
}

impl Theme {
    /// `None` if the theme does not suit the tables.
    pub fn enumeration(
        self,
        plain: &Enumeration,
        tables: &ExactTables,
        budget: &Budget,
    ) -> Result<Option<Enumeration>> {
        let is_list = tables.all.iter().any(|table| table.heaps > 2);
        let mut own = match self {
            Self::Slopes => beatty::leaves(tables),
            Self::Rows if is_list && !ignore_order(tables) => of_rows(),
            Self::Digits => of_digits(tables),
            Self::Order if is_list => of_order(),
            Self::Rows | Self::Order => Vec::new(),
        };
        // A rule may have a name of its own that hides a function.
        let (definition, rule) = tables.sweep.game();
        own.retain(|own| Formula::new(&own.text.text, definition, &rule.form, None, budget).is_ok());
        budget.check()?;
        if own.is_empty() {
            return Ok(None);
        }
        let usual = plain.leaves.iter().filter(|usual| usual.text.cost <= PLAIN_LEAF_COST).cloned();
        let has_bit_functions = own.iter().any(|own| own.text.text.starts_with("valuation"));
        let mut themed = Enumeration::new(usual.chain(own).collect(), tables, plain.may_be_proved);
        if has_bit_functions {
            themed.operators = Operator::ALL;
        }
        Ok(Some(themed))
    }
}

/// A count, and its parity, which mostly is what decides.
fn with_parity(count: String) -> [TermLeaf; 2] {
    let parity = FormulaText { text: format!("{count} % 2"), grip: Grip::Product, cost: 3 };
    [TermLeaf { text: parity, reads: Reads::Remainders }, leaf(count, 3, Reads::Counts)]
}

fn of_rows() -> Vec<TermLeaf> {
    const EACH: &str = "for 1 <= i <= len(h)";
    let mut counts = Vec::new();
    for [up_to_here, before] in [["1 <= j <= i", "1 <= j < i"], ["i <= j <= len(h)", "i < j <= len(h)"]] {
        let next = if before.starts_with('1') { "j + 1" } else { "j - 1" };
        let in_turn = ["<", ">", "==", "<=", ">="];
        counts.push(format!("sum(h[i] {EACH} if all(h[j] <= 1 for {up_to_here}))"));
        counts.extend(["1", "0"].map(|size| format!("sum(all(h[j] == {size} for {up_to_here}) {EACH})")));
        counts.extend(in_turn.map(|order| format!("sum(all(h[j] {order} h[{next}] for {before}) {EACH})")));
    }
    counts.push("sum(h[i] > h[j] for 1 <= i < j <= len(h))".into());
    counts.extend(["!=", "<", ">"].map(|order| format!("sum(h[i - 1] {order} h[i] for 2 <= i <= len(h))")));
    let mut leaves: Vec<TermLeaf> = counts.into_iter().flat_map(with_parity).collect();
    for others in ["1 <= j < i", "i < j <= len(h)"] {
        leaves.push(leaf(format!("sum(h[i] {EACH} if all(h[j] == 0 for {others}))"), 3, Reads::Sizes));
    }
    for parity in [0, 1] {
        let from_the_end = format!("{EACH} if (len(h) - i) % 2 == {parity}");
        leaves.extend([
            leaf(format!("sum(h[i] {EACH} if i % 2 == {parity})"), 3, Reads::Sizes),
            leaf(format!("xor(h[i] {from_the_end})"), 3, Reads::Xors),
            leaf(format!("xor(h[i] - (i > 1 ? h[i - 1] : 0) {from_the_end})"), 4, Reads::Xors),
            leaf(format!("xor(h[i] - (i > 1 ? h[i - 1] + 1 : 1) {from_the_end})"), 4, Reads::Xors),
        ]);
    }
    leaves.extend(with_parity(format!("sum(i * h[i] {EACH})")));
    leaves.push(leaf(format!("xor(i {EACH} if h[i] % 2 == 1)"), 3, Reads::Xors));
    leaves
}

fn of_digits(tables: &ExactTables) -> Vec<TermLeaf> {
    let mut leaves = Vec::new();
    let heaps = coordinates(tables, false);
    for heap in heaps.iter().map(|heap| &heap.text).take(if heaps.len() <= 2 { 2 } else { 0 }) {
        leaves.extend(with_parity(format!("valuation({heap})")));
        leaves.extend(with_parity(format!("popcount({heap})")));
        leaves.push(leaf(format!("sum(digits({heap}))"), 3, Reads::Sizes));
        let lowest_bit = FormulaText { text: format!("{heap} & -{heap}"), grip: Grip::Bits, cost: 3 };
        leaves.push(TermLeaf { text: lowest_bit, reads: Reads::Sizes });
    }
    if tables.all.iter().any(|table| table.heaps > 2) {
        for count in ["popcount(x)", "valuation(x)", "bit_length(x)"] {
            leaves.extend(with_parity(format!("sum({count} for x in h)")));
            leaves.extend(
                ["xor", "max", "min"]
                    .map(|fold| leaf(format!("{fold}({count} for x in h)"), 3, Reads::Counts)),
            );
        }
        leaves.push(leaf("xor(x & -x for x in h)", 3, Reads::Xors));
    }
    leaves
}

fn of_order() -> Vec<TermLeaf> {
    let mut leaves = vec![
        leaf("sorted(h)[2]", 2, Reads::Sizes),
        leaf("sorted(h)[len(h) / 2 + 1]", 3, Reads::Sizes),
        leaf("sum(x % 2 for x in h)", 2, Reads::Counts),
        leaf("gcd(h)", 2, Reads::Sizes),
        leaf("distinct(h)", 2, Reads::Counts),
        leaf("xor(x / 2 for x in h)", 3, Reads::Xors),
        leaf("xor(x - min(h) for x in h)", 3, Reads::Xors),
    ];
    let counts = ["sum(h)", "len(h)", "min(h)", "max(h)", "sum(x / 2 for x in h)", "sum(x > 0 for x in h)"];
    leaves.extend(counts.into_iter().flat_map(|count| with_parity(count.into())));
    leaves
}
