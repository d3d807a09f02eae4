//! What can be claimed of a game.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::automata::NumberSystem;
use crate::certificate::WrittenRule;
use crate::form::one_heap;
use crate::premises::Premises;
use crate::quotient::{Coverage, Quotient};
use crate::rules::expr::{Binding, Fold, List};
use crate::rules::operator::{Binary, Unary};
use crate::rules::{Expr, Form};
use crate::{Text, text};

/// What a proof can say of each position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Provable {
    /// True exactly on the losing positions.
    Losing,
    /// The Grundy value.
    Grundy,
}

/// Where `heaps` is `None`, the claim is about any number of heaps.
///
/// A claim is about the openings that meet the rule's assumptions, with its first mover unless it covers both.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
pub enum Claim {
    Period {
        preperiod: usize,
        period: usize,
        saltus: u32,
    },
    Formula {
        of: Provable,
        formula: String,
        heaps: Option<usize>,
    },
    Recurrence(Recurrence),
    /// The automaton of the evidence accepts exactly the losses.
    Automaton {
        numeration: NumberSystem,
        states: usize,
        heaps: usize,
    },
    SameAs {
        of: Provable,
        other: WrittenRule,
        heaps: Option<usize>,
    },
    /// One heap has these outcomes, a letter for each size from 0: `start`, and then `repeated` for ever.
    /// `N` is a win for whoever moves and `P` a loss. `L` and `R` are wins for the first and the second named
    /// player, whoever moves. `-` says nothing.
    Outcomes {
        start: String,
        repeated: String,
    },
    /// A [thesis](crate::rules::thesis) is true of every opening. Its `other_` words are about the `other` game.
    Holds {
        statement: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        other: Option<WrittenRule>,
        heaps: usize,
    },
    /// The monoid of the evidence is the misère quotient of all sums of these heaps, whatever the rule assumes.
    Quotient {
        order: usize,
        /// How many elements lose.
        losing: usize,
        covers: Coverage,
    },
}

/// One heap of a sum has the Grundy value `value` if it passes `test`, and otherwise that of the heap `smaller`.
/// All four are formulas, and `heap` is the size itself.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recurrence {
    pub heap: String,
    pub test: String,
    pub value: String,
    pub smaller: String,
}

/// Whether a formula gives the values of the openings on a fixed number of heaps.
#[derive(Clone)]
pub struct Question {
    pub form: Arc<Form>,
    pub heaps: usize,
    pub formula: Expr,
    pub of: Provable,
}

impl Question {
    pub fn new(form: &Arc<Form>, heaps: usize, formula: &Expr, of: Provable) -> Self {
        Self { form: Self::form_on(form, heaps), heaps, formula: formula.clone(), of }
    }

    /// The form that evidence about this many heaps must speak of. One heap of a sum is a game of its own.
    pub fn form_on(form: &Arc<Form>, heaps: usize) -> Arc<Form> {
        one_heap(form).filter(|_| heaps == 1).unwrap_or_else(|| form.clone())
    }

    /// For `xor(f(x) for x in h)` in a sum, or for that being 0: whether `f` gives the values of one heap.
    /// If it does, the formula is right on any number of heaps, by the theorem of Sprague and Grundy.
    pub fn about_each_heap(form: &Arc<Form>, formula: &Expr, of: Provable) -> Option<Self> {
        let total = match (of, formula) {
            (Provable::Grundy, total) => total,
            (Provable::Losing, Expr::Unary(Unary::Not, total)) => total,
            (Provable::Losing, Expr::Binary(Binary::Equal, pair)) if pair[1] == Expr::Const(0) => &pair[0],
            _ => return None,
        };
        let Expr::Fold(fold) = total else { return None };
        let Fold { operator: Binary::Xor, bindings, condition, body } = &**fold else { return None };
        let [Binding { var, list: List::Heaps }] = bindings[..] else { return None };
        let each = Expr::choice(condition.clone(), body.clone(), Expr::Const(0));
        let sees_others = each.reads_heaps() || each.any(&mut |node| *node == Expr::HeapCount);
        let formula = each.substitute(var, &Expr::heap_at(0));
        Some(Self { form: one_heap(form).filter(|_| !sees_others)?, heaps: 1, formula, of: Provable::Grundy })
    }
}

impl Claim {
    /// All that a quotient says.
    pub fn of_quotient(quotient: &Quotient) -> Self {
        let (order, losing) = (quotient.monoid().order(), quotient.monoid().written().losing.len());
        Self::Quotient { order, losing, covers: quotient.coverage() }
    }

    /// As a sentence with no full stop.
    pub fn in_words(&self, premises: &Premises) -> Text {
        match self {
            Self::Period { preperiod, period, saltus } => {
                let rise = if *saltus > 0 { format!(" + {saltus}") } else { String::new() };
                premises.around(text!("claim-period", period, rise, preperiod))
            }
            Self::Formula { of, formula, heaps } => {
                let statement = match (of, formula.as_str()) {
                    (Provable::Grundy, _) => text!("claim-grundy", formula),
                    (Provable::Losing, "0") => text!("claim-all-win"),
                    (Provable::Losing, "1") => text!("claim-all-lose"),
                    (Provable::Losing, _) => text!("claim-losses", formula),
                };
                premises.on_heaps(*heaps, statement)
            }
            Self::Recurrence(Recurrence { heap, test, value, smaller }) => {
                premises.on_heaps(Some(1), text!("claim-recurrence", heap, test, value, smaller))
            }
            // It covers every position, of either mover, that play can reach.
            Self::Automaton { numeration, states, heaps } => Premises::default()
                .on_heaps(Some(*heaps), text!("claim-automaton", states, numeration = numeration.name())),
            Self::SameAs { of: Provable::Grundy, heaps, .. } => {
                premises.on_heaps(*heaps, text!("claim-same-values"))
            }
            Self::SameAs { heaps, .. } => premises.on_heaps(*heaps, text!("claim-same-outcomes")),
            Self::Holds { statement, heaps, .. } => {
                premises.on_heaps(Some(*heaps), text!("claim-holds", statement))
            }
            Self::Outcomes { start, repeated } => premises.for_either_mover().outcomes(start, repeated),
            &Self::Quotient { order, losing, covers: Coverage::ToHeap(heap) } => {
                text!("claim-partial-quotient", order, losing, heap)
            }
            &Self::Quotient { order, losing, covers: Coverage::Periodic { preperiod, period } } => {
                text!("claim-quotient", order, losing, preperiod, period)
            }
        }
    }
}

/// True on the heaps whose letter is one of `wanted`, where the letters are `start` and then `repeated` for ever.
pub(crate) fn has_letter(start: &str, repeated: &str, wanted: &str) -> Expr {
    let picked = |letters: &str, index: Expr| {
        List::Constants(letters.chars().map(|letter| wanted.contains(letter).into()).collect())
            .element(index.plus(1))
    };
    let [preperiod, period] = [start, repeated].map(|letters| Expr::Const(letters.chars().count() as i64));
    let heap = Expr::heap_at(0);
    let later = picked(repeated, heap.clone().minus(preperiod.clone()).with(Binary::Modulo, period));
    match start {
        "" => later,
        _ => Expr::choice(heap.clone().with(Binary::Less, preperiod), picked(start, heap), later),
    }
}
