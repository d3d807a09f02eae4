//! A guess about a rule's positions, compiled.

use std::sync::Arc;

use super::aims::Stated;
use super::expr::Expr;
use super::form::Form;
use super::lower::{Probing, lower_formula};
use super::operator::Binary;
use super::rule::Definition;
use super::syntax::{Source, Span, SyntaxNode, parse_formula};
use super::thesis::Thesis;
use crate::budget::Budget;
use crate::error::Result;
use crate::text;

pub struct Formula {
    pub expression: Expr,
    /// It uses `n` or the names of a part, so it speaks only of a position that is one part.
    pub is_for_one_part: bool,
    /// The rule's form, with errors pointing into the formula's text.
    pub form: Arc<Form>,
    pub span: Span,
}

impl Formula {
    /// `form` is the definition's. `heaps` is the number of heaps, if that is known.
    pub fn new(
        text: &str,
        definition: &Definition,
        form: &Form,
        heaps: Option<usize>,
        budget: &Budget,
    ) -> Result<Self> {
        Self::lowered(text, definition, form, heaps, false, budget).map(|thesis| thesis.formula)
    }

    pub(crate) fn lowered(
        text: &str,
        definition: &Definition,
        form: &Form,
        heaps: Option<usize>,
        may_probe: bool,
        budget: &Budget,
    ) -> Result<Thesis> {
        let source = Source::new("formula", text)?;
        let node = parse_formula(&source)?;
        let lower = |is_one_part| -> Result<_> {
            let mut probing =
                may_probe.then(|| Probing { heaps: heaps.or(form.heap_count), found: Vec::new() });
            let expression =
                lower_formula(definition, form, (&source, &node), is_one_part, &mut probing, budget)?;
            Ok((expression, probing.map_or_else(Vec::new, |probing| probing.found)))
        };
        let ((expression, probes), is_for_one_part) = match lower(form.heap_count.is_some()) {
            Ok(lowered) => (lowered, false),
            Err(_) => (lower(true)?, true),
        };
        if let Some(heaps) = heaps.filter(|&heaps| is_for_one_part && heaps != form.part_width) {
            let message = text!("lower-formula-heap-count", n = form.part_width, heaps);
            return Err(source.error(node.span, message, text!("lower-help-formula-heap-count")));
        }
        let form = Form { source: source.clone(), families: Vec::new(), ..form.clone() };
        let formula = Self { expression, is_for_one_part, form: Arc::new(form), span: node.span };
        Ok(Thesis { formula, probes })
    }

    /// A `where` of the rule, as an assumption. One that names a part holds only of a position that is one part.
    pub(crate) fn region(
        node: &SyntaxNode,
        definition: &Definition,
        form: &Form,
        budget: &Budget,
    ) -> Result<Stated> {
        let written = (&definition.source, node);
        let lower = |is_one_part| lower_formula(definition, form, written, is_one_part, &mut None, budget);
        let value = lower(form.heap_count.is_some()).or_else(|_| {
            let is_one_part = Expr::HeapCount.with(Binary::Equal, Expr::Const(form.part_width as i64));
            lower(true).map(|test| is_one_part.with(Binary::And, test))
        })?;
        Ok(Stated { value, span: node.span })
    }
}
