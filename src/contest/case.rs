//! One case of a judge's input.

use std::rc::Rc;

use dashu_int::IBig;

use super::layout::{FieldRole, InputLayout};
use crate::budget::Budget;
use crate::rules::exact::Interpreter;
use crate::rules::syntax::Source;
use crate::rules::{Expr, Form, Position};

/// What one field holds: a number, or the items of a list. The cases under one head share its fields.
pub type FieldItems = Rc<Vec<IBig>>;

/// The items of each field of a layout, those of the head included.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ProblemCase(pub Vec<FieldItems>);

impl ProblemCase {
    pub fn push(&mut self, items: Vec<IBig>) {
        self.0.push(Rc::new(items));
    }

    pub fn items_mut(&mut self, field: usize) -> &mut Vec<IBig> {
        Rc::make_mut(&mut self.0[field])
    }

    /// `None` if the layout's arithmetic fails on these fields, as by dividing by 0.
    pub fn value_of(&self, expression: &Expr) -> Option<IBig> {
        match *expression {
            Expr::Const(value) => Some(value.into()),
            Expr::Var(field) => self.0[field].first().cloned(),
            _ => {
                let form = Form::blank(&Source::new("layout", "").ok()?);
                let numbers =
                    Vec::from_iter(self.0.iter().map(|items| items.first().cloned().unwrap_or_default()));
                Interpreter::new(&form, &Budget::default())
                    .value_with(expression, &Position::default(), &numbers)
                    .ok()
            }
        }
    }

    /// The heaps, in the rule's order. A long list is not copied unless another case shares it.
    pub fn into_heaps(self, layout: &InputLayout) -> Vec<IBig> {
        let mut heaps = Vec::new();
        for (items, field) in self.0.into_iter().zip(&layout.fields) {
            match field.role {
                FieldRole::Position => return Rc::unwrap_or_clone(items),
                FieldRole::Heap(index) => {
                    heaps.resize(heaps.len().max(index + 1), IBig::ZERO);
                    heaps[index] = items[0].clone();
                }
                _ => {}
            }
        }
        heaps
    }

    pub fn heaps(&self, layout: &InputLayout) -> Vec<IBig> {
        self.clone().into_heaps(layout)
    }

    /// The fields that hold for all the cases of one input.
    pub fn head(&self, layout: &InputLayout) -> &[FieldItems] {
        &self.0[..layout.repeat.as_ref().map_or(0, |repeat| repeat.first)]
    }
}
