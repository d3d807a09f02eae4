//! Automata as files for other programs. Both formats leave out the state that rejects for good.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::walnut::walnut_track;
use crate::automata::{Dfa, NumberSystem};

/// The states that can still accept, and the start, each with its letters and where they lead.
fn live_rows(dfa: &Dfa, numeration: NumberSystem, separator: &str) -> Vec<(bool, Vec<(String, u32)>)> {
    let dead = dfa.dead_state();
    let renumbered = |state: u32| state - u32::from(dead.is_some_and(|dead| dead < state));
    let spelled = |letter| {
        let digits = (0..dfa.tracks().len()).map(|index| numeration.digit(letter, index).to_string());
        digits.collect::<Vec<_>>().join(separator)
    };
    let row_of = |state| {
        let live = dfa.row(state).iter().enumerate().filter(|(_, to)| Some(**to) != dead);
        (dfa.accepts(state), live.map(|(letter, &to)| (spelled(letter), renumbered(to))).collect())
    };
    (0..dfa.states() as u32).filter(|&state| state == 0 || Some(state) != dead).map(row_of).collect()
}

/// `names` are those of the tracks, which hold no quotation mark or backslash.
pub fn to_graphviz(dfa: &Dfa, numeration: NumberSystem, names: &[String]) -> String {
    let mut text = format!(
        "digraph {{\n  label=\"Digits of ({}) in {}, lowest first\";\n  rankdir=LR;\n  start [shape=point];\n  start -> 0;\n",
        names.join(", "),
        numeration.name()
    );
    for (state, (accepts, row)) in live_rows(dfa, numeration, "").into_iter().enumerate() {
        let mut edges: BTreeMap<u32, Vec<String>> = BTreeMap::new();
        row.into_iter().for_each(|(letter, to)| edges.entry(to).or_default().push(letter));
        // Writing to a string cannot fail.
        let _ = writeln!(text, "  {state} [shape={}circle];", if accepts { "double" } else { "" });
        for (to, letters) in edges {
            let _ = writeln!(text, "  {state} -> {to} [label=\"{}\"];", letters.join(" "));
        }
    }
    text + "}\n"
}

pub fn to_walnut(dfa: &Dfa, numeration: NumberSystem) -> String {
    let system = walnut_track(numeration);
    let mut text = vec![system; dfa.tracks().len()].join(" ") + "\n";
    for (state, (accepts, row)) in live_rows(dfa, numeration, " ").into_iter().enumerate() {
        text += &format!("\n{state} {}\n", u8::from(accepts));
        text.extend(row.iter().map(|(letter, to)| format!("{letter} -> {to}\n")));
    }
    text
}
