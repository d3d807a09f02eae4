//! A formula over the positions of a rule, in the rule's own names.

use super::scope::Meaning;
use super::{Lowering, Probing};
use crate::budget::Budget;
use crate::error::Result;
use crate::expr::{Expr, List};
use crate::form::Memory;
use crate::syntax::{LayoutSyntax, Source, SyntaxNode};
use crate::{Definition, Form};

/// `form` is the definition's. The names of a part, and `n`, mean something only if the position is one part.
pub fn lower_formula(
    definition: &Definition,
    form: &Form,
    (source, node): (&Source, &SyntaxNode),
    is_one_part: bool,
    probing: &mut Option<Probing>,
    budget: &Budget,
) -> Result<Expr> {
    let syntax = &*definition.syntax;
    let mut lowering = Lowering::new(syntax, &definition.source, budget);
    lowering.declare(syntax)?;
    lowering.params(syntax, &definition.settings)?;
    let mut scope = lowering.scope;
    if let Some(LayoutSyntax::Sum(names)) = &syntax.layout {
        for name in names.iter().filter(|_| !is_one_part) {
            scope.globals.remove(&*name.text);
        }
        for (slot, Memory { name, .. }) in form.part_memory.iter().enumerate() {
            scope.globals.remove(&**name);
            let own = Meaning::Number(Expr::PartMemory(slot, Box::new(Expr::Const(1))));
            scope.globals.extend(is_one_part.then_some((&**name, own)));
        }
    }
    if let Some(LayoutSyntax::Rows(name)) = &syntax.layout {
        // A formula is about the whole position, zeros and all.
        scope.has_rows = false;
        scope.globals.insert(&name.text, Meaning::List(List::Heaps));
    }
    scope.mover = form.mover_slot().map(Expr::Memory);
    for (slot, memory) in form.memory.iter().enumerate() {
        scope.globals.entry(&memory.name).or_insert(Meaning::Number(Expr::Memory(slot)));
    }
    if is_one_part && form.heap_count.unwrap_or(form.part_width) == 1 {
        scope.globals.entry("n").or_insert(Meaning::Number(Expr::heap_at(0)));
    }
    // As a local name it leaves a heap called `h` to the helpers.
    scope.statement().locals.push(("h", Meaning::List(List::Heaps)));
    scope.source = source;
    scope.probing = probing.take();
    let expression = scope.number(node);
    *probing = scope.probing;
    expression
}
