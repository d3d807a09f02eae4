//! The expressions of a flat game, with each common part held once. They are evaluated on ranges of values, to
//! plan a table, and on a stretch of one of its rows, to fill it.

mod evaluator;
mod lanes;
mod numbers;
mod ranges;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use self::evaluator::StretchEvaluator;
pub use self::lanes::LaneSet;
pub use self::numbers::Numbers;
use super::flat::failure;
use crate::rules::Expr;
use crate::rules::endless::Endless;
use crate::rules::expr::List;
use crate::rules::operator::{Binary, Unary};
use crate::structure::interval::Interval;

/// The slots of the state and then the variables are inputs. A word has a bit for each.
pub const MOST_INPUTS: usize = 64;

/// The number of a gate.
pub type Wire = usize;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gate {
    Const(i64),
    Input(usize),
    Unary(Unary, Wire),
    Binary(Binary, Wire, Wire),
    Choice(Wire, Wire, Wire),
    /// The second, which fails unless the first holds.
    OnlyIf(Wire, Wire),
    /// Of the list with this number.
    Element(usize, Wire),
    Contains(usize, Wire),
    InEndless(Endless, Wire),
}

struct ConstantList {
    values: Arc<[i64]>,
    hull: Interval,
    /// Empty unless membership is tested.
    sorted: Vec<i64>,
}

pub struct Circuit {
    slots: usize,
    gates: Vec<Gate>,
    wires: BTreeMap<Gate, Wire>,
    /// For each gate, a bit for each input that it depends on.
    reads: Vec<u64>,
    lists: Vec<ConstantList>,
}

impl Circuit {
    pub fn new(slots: usize) -> Self {
        Self { slots, gates: Vec::new(), wires: BTreeMap::new(), reads: Vec::new(), lists: Vec::new() }
    }

    pub fn input_of_var(&self, var: usize) -> usize {
        self.slots + var
    }

    pub fn reads(&self, wire: Wire, input: usize) -> bool {
        self.reads[wire] >> input & 1 == 1
    }

    /// `None` for what no gate does, such as a generator.
    pub fn add(&mut self, expression: &Expr) -> Option<Wire> {
        let gate = match expression {
            Expr::Const(value) => Gate::Const(*value),
            Expr::Memory(slot) => Gate::Input(*slot),
            Expr::Var(var) => Gate::Input(self.input_of_var(*var)),
            Expr::Unary(operator, inner) => Gate::Unary(*operator, self.add(inner)?),
            Expr::Binary(operator, pair) => Gate::Binary(*operator, self.add(&pair[0])?, self.add(&pair[1])?),
            Expr::Choice(three) if three[2] == failure() => {
                Gate::OnlyIf(self.add(&three[0])?, self.add(&three[1])?)
            }
            Expr::Choice(three) => {
                Gate::Choice(self.add(&three[0])?, self.add(&three[1])?, self.add(&three[2])?)
            }
            Expr::Element(pair) => Gate::Element(self.list(&pair.0)?, self.add(&pair.1)?),
            Expr::Contains(pair) => match pair.0 {
                List::Endless(list) => Gate::InEndless(list, self.add(&pair.1)?),
                _ => Gate::Contains(self.sorted_list(&pair.0)?, self.add(&pair.1)?),
            },
            _ => return None,
        };
        let reads = match gate {
            Gate::Input(MOST_INPUTS..) => return None,
            Gate::Input(input) => 1 << input,
            _ => gate.operands().fold(0, |reads, operand| reads | self.reads[operand]),
        };
        Some(*self.wires.entry(gate).or_insert_with(|| {
            self.gates.push(gate);
            self.reads.push(reads);
            self.gates.len() - 1
        }))
    }

    fn list(&mut self, list: &List) -> Option<usize> {
        let List::Constants(values) = list else { return None };
        if let Some(known) = self.lists.iter().position(|known| Arc::ptr_eq(&known.values, values)) {
            return Some(known);
        }
        let widen = |(least, most): (i64, i64), &value: &i64| (least.min(value), most.max(value));
        let first = *values.first()?;
        let (least, most) = pulp::Arch::new().dispatch(
            #[inline(always)]
            || values.iter().fold((first, first), widen),
        );
        let hull = Interval::new(least.into(), most.into());
        self.lists.push(ConstantList { values: values.clone(), hull, sorted: Vec::new() });
        Some(self.lists.len() - 1)
    }

    fn sorted_list(&mut self, list: &List) -> Option<usize> {
        let number = self.list(list)?;
        let ConstantList { values, sorted, .. } = &mut self.lists[number];
        if sorted.is_empty() {
            sorted.extend_from_slice(values);
            sorted.sort_unstable();
        }
        Some(number)
    }
}

impl Gate {
    fn operands(self) -> impl Iterator<Item = Wire> {
        let (wires, count) = match self {
            Self::Const(_) | Self::Input(_) => ([0; 3], 0),
            Self::Unary(_, one)
            | Self::Element(_, one)
            | Self::Contains(_, one)
            | Self::InEndless(_, one) => ([one; 3], 1),
            Self::Binary(_, first, second) | Self::OnlyIf(first, second) => ([first, second, 0], 2),
            Self::Choice(test, then, otherwise) => ([test, then, otherwise], 3),
        };
        wires.into_iter().take(count)
    }
}
