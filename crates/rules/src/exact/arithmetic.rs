//! The operators and the built-in lists, on integers of any size. Rounding and bits are Python's.

use std::iter::successors;

use dashu_base::{Abs, BitTest, DivRem, Gcd, SquareRoot, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::Exact;
use crate::budget::Meter;
use crate::endless::Endless;
use crate::fault::{Excess, Undefined};
use crate::limits;
use crate::operator::{Binary, Unary};
use crate::sorting::CompactSort;

/// No product, power or shift is worked out past about this size, which is three times that of the largest heap.
const MOST_BITS: usize = 10 * limits::DIGITS;

pub fn unary(operator: Unary, value: &IBig) -> Exact<IBig> {
    Ok(match operator {
        Unary::Not => value.is_zero().into(),
        Unary::Abs => value.abs(),
        Unary::Isqrt => natural(value, Undefined::NegativeRoot)?.sqrt().into(),
        Unary::Popcount => value.unsigned_abs().count_ones().into(),
    })
}

/// `and` and `or` get both sides here. It is the caller that leaves the second out.
pub fn binary(operator: Binary, left: &IBig, right: &IBig) -> Exact<IBig> {
    Ok(match operator {
        Binary::Add => left + right,
        Binary::Subtract => left - right,
        Binary::Multiply => fits(left.bit_len() + right.bit_len()).map(|()| left * right)?,
        Binary::Divide => floor_division(left, right)?.0,
        Binary::Modulo => floor_division(left, right)?.1,
        Binary::Power => power(left, natural(right, Undefined::NegativeExponent)?)?,
        Binary::BitAnd => left & right,
        Binary::BitOr => left | right,
        Binary::Xor => left ^ right,
        Binary::ShiftLeft => shifted_left(left, natural(right, Undefined::NegativeShift)?)?,
        Binary::ShiftRight => shifted_right(left, natural(right, Undefined::NegativeShift)?),
        Binary::Less => (left < right).into(),
        Binary::AtMost => (left <= right).into(),
        Binary::Greater => (left > right).into(),
        Binary::AtLeast => (left >= right).into(),
        Binary::Equal => (left == right).into(),
        Binary::NotEqual => (left != right).into(),
        Binary::And => (!left.is_zero() && !right.is_zero()).into(),
        Binary::Or => (!left.is_zero() || !right.is_zero()).into(),
        Binary::Min => left.min(right).clone(),
        Binary::Max => left.max(right).clone(),
        Binary::Gcd if left.is_zero() && right.is_zero() => IBig::ZERO,
        Binary::Gcd => left.gcd(right).into(),
    })
}

fn natural(value: &IBig, otherwise: Undefined) -> Exact<UBig> {
    UBig::try_from(value.clone()).map_err(|_| otherwise.into())
}

fn fits(bits: usize) -> Exact<()> {
    if bits <= MOST_BITS { Ok(()) } else { Err(Excess::Value.into()) }
}

/// The quotient rounded down, and the remainder, which has the divisor's sign.
fn floor_division(number: &IBig, divisor: &IBig) -> Exact<(IBig, IBig)> {
    if divisor.is_zero() {
        return Err(Undefined::DivisionByZero.into());
    }
    let (quotient, remainder) = number.div_rem(divisor);
    let is_rounded_up = !remainder.is_zero() && remainder.sign() != divisor.sign();
    Ok(if is_rounded_up { (quotient - 1, remainder + divisor) } else { (quotient, remainder) })
}

fn power(base: &IBig, exponent: UBig) -> Exact<IBig> {
    let bits = base.unsigned_abs().bit_len();
    if bits <= 1 && !exponent.is_zero() {
        // The powers of 0, 1 and -1 depend on the exponent's parity alone.
        return Ok(base.pow(if exponent.bit(0) { 1 } else { 2 }));
    }
    let exponent = usize::try_from(exponent).map_err(|_| Excess::Value)?;
    fits(bits.saturating_mul(exponent)).map(|()| base.pow(exponent))
}

fn shifted_left(value: &IBig, places: UBig) -> Exact<IBig> {
    if value.is_zero() {
        return Ok(IBig::ZERO);
    }
    let places = usize::try_from(places).map_err(|_| Excess::Value)?;
    fits(value.bit_len().saturating_add(places)).map(|()| value << places)
}

fn shifted_right(value: &IBig, places: UBig) -> IBig {
    // Once all the bits are gone, only the sign is left: 0 or -1.
    let all = value.bit_len() + 1;
    value >> usize::try_from(places).map_or(all, |places| places.min(all))
}

/// The decimal digits, from the left.
pub fn digits(number: &IBig) -> Exact<Vec<IBig>> {
    let written = natural(number, Undefined::NegativeDigits)?.to_string();
    Ok(written.bytes().map(|digit| (digit - b'0').into()).collect())
}

/// In increasing order. 0 has none.
pub fn divisors(number: &IBig, meter: &mut Meter) -> Exact<Vec<IBig>> {
    let mut rest = natural(number, Undefined::NegativeDivisors)?;
    let mut divisors = if rest.is_zero() { Vec::new() } else { vec![UBig::ONE] };
    let mut account = meter.budget().account();
    let mut prime = UBig::ONE;
    while rest > UBig::ONE {
        prime = least_factor_above(&prime, &rest, meter)?;
        // Each further power of the prime multiplies those that the power before it made.
        let made = divisors.len();
        while (&rest % &prime).is_zero() {
            rest /= &prime;
            meter.tick(made)?;
            account.charge((made * (size_of::<UBig>() + number.bit_len() / 8)) as u64)?;
            let multiples: Vec<UBig> =
                divisors[divisors.len() - made..].iter().map(|divisor| divisor * &prime).collect();
            divisors.extend(multiples);
        }
    }
    divisors.arrange();
    Ok(divisors.into_iter().map(IBig::from).collect())
}

/// `number` is above 1, and has no factor from 2 to `floor`.
fn least_factor_above(floor: &UBig, number: &UBig, meter: &mut Meter) -> Exact<UBig> {
    if u64::try_from(number).is_ok_and(primal::is_prime) {
        return Ok(number.clone());
    }
    let floor = u64::try_from(floor).map_err(|_| Excess::PrimeTest)?;
    for factor in floor + 1..limits::BINDING_VALUES as u64 {
        meter.tick(1 + number.bit_len() / 64)?;
        if number % factor == 0 {
            return Ok(factor.into());
        }
    }
    Err(Excess::PrimeTest.into())
}

/// In increasing order, without end.
pub fn members(list: Endless) -> Box<dyn Iterator<Item = IBig>> {
    let first = |(member, _): (IBig, IBig)| member;
    match list {
        Endless::Primes => Box::new(primal::Primes::all().map(IBig::from)),
        Endless::Squares => Box::new((1u64..).map(|root| IBig::from(root) * root)),
        Endless::Factorials => Box::new(
            successors(Some((IBig::ONE, IBig::from(2))), |(member, next)| Some((member * next, next + 1)))
                .map(first),
        ),
        Endless::Fibonacci => Box::new(
            successors(Some((IBig::ONE, IBig::ONE)), |(member, before)| {
                Some((member + before, member.clone()))
            })
            .map(first),
        ),
    }
}

pub fn is_member(list: Endless, value: &IBig, meter: &mut Meter) -> Exact<bool> {
    if *value <= IBig::ZERO {
        return Ok(false);
    }
    match list {
        Endless::Primes => Ok(primal::is_prime(u64::try_from(value).map_err(|_| Excess::PrimeTest)?)),
        Endless::Squares => Ok(unary(Unary::Isqrt, value)?.pow(2) == *value),
        Endless::Factorials | Endless::Fibonacci => {
            for member in members(list).take_while(|member| member <= value) {
                meter.tick(1 + member.bit_len() / 64)?;
                if member == *value {
                    return Ok(true);
                }
            }
            Ok(false)
        }
    }
}
