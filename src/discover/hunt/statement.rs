//! What is said with a formula once it is found.

use super::notes::Conjecture;
use crate::discover::assertion::Assertion;
use crate::discover::findings::Extent;
use crate::discover::formulas::{FittedFormula, heap_name};
use crate::discover::quantity::Quantity;
use crate::discover::tables::ExactTables;

/// A number of heaps of `None` is any number.
pub enum Statement {
    /// The formula as it was fitted.
    AsFitted { heaps: Option<usize> },
    /// A formula for any number of heaps, on a few. That adds nothing unless it is proved.
    OnFew { heaps: usize },
    /// The theorem of Sprague and Grundy, applied to the values of one heap. `counts` are those of its range.
    OfSum { of: Quantity, heaps: Option<usize>, counts: Vec<usize> },
}

impl Statement {
    pub fn needs_proof(&self) -> bool {
        matches!(self, Self::OnFew { .. })
    }

    /// Its own formula, what that gives, and on how many heaps. `fitted` is right on `tables`.
    pub fn formula(&self, fitted: &str, tables: &ExactTables) -> (String, Quantity, Option<usize>) {
        match *self {
            Self::AsFitted { heaps } => (fitted.into(), tables.of, heaps),
            Self::OnFew { heaps } => (fitted.into(), tables.of, Some(heaps)),
            Self::OfSum { of, heaps, .. } => {
                let name = heap_name(tables.sweep);
                let total =
                    if fitted == name { "xor(h)".into() } else { format!("xor({fitted} for {name} in h)") };
                (if of == Quantity::Grundy { total } else { format!("{total} == 0") }, of, heaps)
            }
        }
    }

    pub fn conjecture(&self, fitted: &FittedFormula, tables: &ExactTables) -> Conjecture {
        let (text, of, heaps) = self.formula(&fitted.text, tables);
        let mut range = tables.range();
        if let Some(reach) = fitted.reach {
            range.tables[0].max = reach.max.into();
        }
        if let Self::OfSum { counts, .. } = self {
            // A formula that is right on one heap is right on any number of heaps of that size.
            range.tables =
                counts.iter().map(|&heaps| Extent { heaps, max: range.tables[0].max.clone() }).collect();
        }
        Conjecture { assertion: Assertion::of_formula(of, &text, heaps, tables.sweep), range }
    }

    /// The numbers of heaps on which the prover may look for a counterexample to a claim about any number.
    pub fn counts_to_refute<'c>(&self, of_tables: &'c [usize]) -> &'c [usize] {
        if matches!(self, Self::AsFitted { .. }) { of_tables } else { &[] }
    }
}
