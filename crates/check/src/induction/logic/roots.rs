//! Beatty terms: `isqrt(c * e * e)` is `|e|` times the root of `c`, rounded down.

use dashu_base::Gcd;

use super::{Branch, Cases, DERIVED, Translator, exactly};
use crate::automata::{Affine, OstrowskiSlope, Surd};
use crate::objection::Checked;
use crate::rules::Expr;
use crate::rules::operator::{Binary, Unary};

/// `isqrt(radicand * base * base) / divisor`.
pub struct BeattyTerm<'a> {
    pub radicand: i64,
    base: &'a Expr,
    divisor: i64,
}

impl<'a> BeattyTerm<'a> {
    /// If this is the root of a square, times and perhaps over positive constants.
    pub fn of(expression: &'a Expr) -> Option<Self> {
        let Expr::Unary(Unary::Isqrt, inner) = expression else { return None };
        // Rounding `c e^2 / m` down first does not change its root's whole part, which is that of `sqrt(c m e^2) / m`.
        let (product, divisor) = match &**inner {
            Expr::Binary(Binary::Divide, pair) => (&pair[0], pair[1].constant()?),
            product => (product, 1),
        };
        let (mut factors, mut radicand) = (Vec::new(), divisor);
        Self::gather(product, &mut factors, &mut radicand)?;
        let [base, same] = factors[..] else { return None };
        (base == same && radicand > 0 && divisor > 0).then_some(Self { radicand, base, divisor })
    }

    /// What the root multiplies.
    pub fn size(&self) -> Expr {
        Expr::unary(Unary::Abs, self.base.clone())
    }

    /// Its root is the first of these over the second, times that of the slope's radicand.
    pub fn over(&self, slope: &OstrowskiSlope) -> Option<[i64; 2]> {
        let root = exact_root(self.radicand.checked_mul(slope.radicand)?)?;
        let common = root.unsigned_abs().gcd(slope.radicand.unsigned_abs()) as i64;
        Some([root / common, self.divisor.checked_mul(slope.radicand / common)?])
    }

    fn gather(product: &'a Expr, factors: &mut Vec<&'a Expr>, constant: &mut i64) -> Option<()> {
        match product {
            Expr::Const(own) => *constant = constant.checked_mul(*own)?,
            Expr::Binary(Binary::Multiply, pair) => {
                pair.iter().try_for_each(|side| Self::gather(side, factors, constant))?
            }
            Expr::Binary(Binary::Power, pair) if pair[1] == Expr::Const(2) => factors.extend([&pair[0]; 2]),
            factor => factors.push(factor),
        }
        Some(())
    }
}

impl Translator<'_> {
    /// `None` if the numeration does not belong to this root.
    pub(super) fn beatty(&mut self, term: &BeattyTerm) -> Checked<Option<Cases>> {
        let slope = self.algebra.numeration().slope();
        let (whole, below) = match (exact_root(term.radicand), slope) {
            (Some(root), _) => {
                (self.value(&term.size().with(Binary::Multiply, Expr::Const(root)))?, term.divisor)
            }
            (None, Some(slope)) if let Some([above, below]) = term.over(&slope) => {
                (self.times_root(&term.size(), above, &slope)?, below)
            }
            _ => return Ok(None),
        };
        match below {
            1 => Ok(Some(whole)),
            _ => self.operate(Binary::Divide, &whole, &exactly(Affine::constant(below))).map(Some),
        }
    }

    /// `size * factor * sqrt(radicand)`, rounded down, where that root is `divisor * slope - offset`.
    /// The size is not negative, and the factor is positive.
    fn times_root(&mut self, size: &Expr, factor: i64, slope: &OstrowskiSlope) -> Checked<Cases> {
        let (size, Surd { offset, divisor }, mut cases) = (self.value(size)?, slope.value, Vec::new());
        for (when, track, _) in self.naturals(&size)? {
            let [previous, multiple, root] = [(); 3].map(|()| self.fresh(DERIVED));
            let algebra = &mut *self.algebra;
            let scaled = Affine::weighted([(track, factor * divisor.abs())]);
            let is_previous = algebra.equal(&Affine::track(previous).shifted(1)?, &scaled)?;
            let is_multiple = algebra.next_multiple(slope, [previous, multiple])?;
            let related = algebra.and(&is_previous, &is_multiple)?;
            let related = algebra.exists(&related, |own| own == previous)?;

            // No multiple is whole, so its opposite rounds down to one less than the opposite of its floor.
            let value = Affine::weighted([(multiple, divisor.signum()), (track, -factor * offset)]);
            let is_root = algebra.equal(&value.shifted(-i64::from(divisor < 0))?, &Affine::track(root))?;
            let related = algebra.and(&related, &is_root)?;
            let related = algebra.exists(&related, |own| own == multiple)?;

            let are_zero = algebra.equal(&Affine::weighted([(track, 1), (root, 1)]), &Affine::default())?;
            let related = algebra.or(&related, &are_zero)?;
            cases.push(Branch { when: algebra.and(&when, &related)?, value: Affine::track(root) });
        }
        self.tidy(cases)
    }
}

fn exact_root(square: i64) -> Option<i64> {
    square.checked_isqrt().filter(|root| root * root == square)
}
