//! Parameters that are left open, for a program that is to read them when it runs.
//!
//! Each stands in the form as a look-up that always fails. So analysis takes it for any number between the members of
//! that list, and nothing can play such a form by mistake.

use nimlab_base::budget::Budget;

use crate::error::Result;
use crate::expr::{Expr, Fold, List};
use crate::operator::Binary;
use crate::setting::Setting;
use crate::{Definition, Rule};

/// No open value is further from 0.
pub const LARGEST: i64 = 1_000_000_000_000_000_000;

/// Each parameter is a name and whether it is a list. It is known by its index here. The rule is not screened.
pub fn compile(definition: &Definition, parameters: &[(&str, bool)], budget: &Budget) -> Result<Rule> {
    opened(definition, parameters)?.compile(budget)
}

/// The definition that [`compile`] uses.
pub fn opened(definition: &Definition, parameters: &[(&str, bool)]) -> Result<Definition> {
    let mut opened = Definition { screen: |_| Ok(()), ..definition.clone() };
    for (index, &(name, is_list)) in parameters.iter().enumerate() {
        opened.set(name, Setting::Open { index, is_list })?;
    }
    Ok(opened)
}

pub fn number(index: usize) -> Expr {
    List::Constants([-LARGEST, LARGEST].into()).element(Expr::Const(-1 - index as i64))
}

pub(crate) fn list(index: usize) -> List {
    let body = number(index);
    List::generated(Fold { operator: Binary::Add, bindings: Vec::new(), condition: Expr::TRUE, body })
}

pub fn index_of_number(expression: &Expr) -> Option<usize> {
    let Expr::Element(pair) = expression else { return None };
    let is_open = matches!(&pair.0, List::Constants(ends) if **ends == [-LARGEST, LARGEST]);
    usize::try_from(!pair.1.constant().filter(|_| is_open)?).ok()
}

pub fn index_of_list(list: &List) -> Option<usize> {
    let List::Generated(generated) = list else { return None };
    let Fold { bindings, body, .. } = List::generator(generated);
    index_of_number(body).filter(|_| bindings.is_empty())
}

pub fn is_in(expression: &Expr) -> bool {
    expression.any(&mut |node| index_of_number(node).is_some())
}
