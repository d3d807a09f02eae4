//! One spelling for expressions that differ only in the order of their operands, such as `x + y` and `y + x`.

use super::linear::Linear;
use crate::rules::expr::Expr;
use crate::rules::operator::{Binary, Unary};
use crate::sorting::CompactSort;

/// Two expressions with one spelling have the same value wherever both have a value.
pub fn spelling(expression: &Expr) -> Expr {
    expression.rewrite(&mut respelled)
}

fn respelled(node: &Expr) -> Option<Expr> {
    use Binary::*;
    let against_zero = |operator, side: Expr| Expr::Binary(operator, Box::new([side, Expr::Const(0)]));
    match node {
        Expr::Unary(Unary::Abs, inner) => Some(Expr::unary(Unary::Abs, up_to_sign(Linear::of(inner))?)),
        Expr::Binary(Add | Subtract, _) => of_sum(Linear::of(node))?.to_expr(),
        Expr::Binary(test @ (Less | AtMost), pair) => {
            Some(against_zero(*test, of_sum(Linear::difference(pair)?)?.to_expr()?))
        }
        Expr::Binary(test @ (Equal | NotEqual), pair) => {
            Some(against_zero(*test, up_to_sign(Linear::difference(pair)?)?))
        }
        Expr::Binary(operator @ (Multiply | BitAnd | BitOr | Xor | And | Or | Min | Max | Gcd), _) => {
            let mut operands: Vec<Expr> = node.operands_of(*operator).into_iter().map(spelling).collect();
            operands.arrange();
            Expr::join(*operator, operands)
        }
        _ => None,
    }
}

/// The same sum with each atom respelled, which may merge some.
fn of_sum(sum: Linear) -> Option<Linear> {
    let constant = Linear { constant: sum.constant, ..Linear::default() };
    sum.terms.iter().try_fold(constant, |all, (atom, &times)| all.plus(times, &Linear::of(&spelling(atom))))
}

/// The sum or its negative, whichever starts with a positive term.
fn up_to_sign(sum: Linear) -> Option<Expr> {
    let sum = of_sum(sum)?;
    let sign = sum.terms.values().next().map_or(1, |times| times.signum());
    Linear::default().plus(sign, &sum)?.to_expr()
}
