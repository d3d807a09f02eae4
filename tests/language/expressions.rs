//! Operators, functions and lists. The expected values are Python's.

use super::*;

const HEAPS: [i64; 4] = [3, 0, 12, 3];

/// Parameters are folded when the rule is compiled and memories are not, so each case runs with both.
#[track_caller]
fn assert_values(cases: &[(&str, i64)]) {
    for &(expression, expected) in cases {
        for kind in ["param", "memory"] {
            let declarations = format!("{kind} zero = 0, one = 1, two = 2, seven = 7; param S = [5, 2, 9]");
            let value = evaluate(&declarations, expression, &HEAPS).map_err(|error| error.to_string());
            assert_eq!(value, Ok(expected), "{expression} with each name a {kind}");
        }
    }
}

#[test]
fn arithmetic() {
    assert_values(&[
        ("seven + two", 9),
        ("two - seven", -5),
        ("seven * two", 14),
        ("seven ** two", 49),
        ("zero ** zero", 1),
        ("(-one) ** 1001", -1),
        ("two ** 62", 1 << 62),
        ("- -seven", 7),
        ("+seven", 7),
        ("1_000 + 1e3 + one", 2001),
        ("9223372036854775807 - zero", i64::MAX),
    ]);
}

#[test]
fn division_floors_and_the_remainder_takes_the_sign_of_the_divisor() {
    assert_values(&[
        ("seven / two", 3),
        ("seven // two", 3),
        ("-seven / two", -4),
        ("-seven // two", -4),
        ("seven / -two", -4),
        ("-seven / -two", 3),
        ("-14 / seven", -2),
        ("seven % 3", 1),
        ("-seven % 3", 2),
        ("seven % -3", -2),
        ("-seven % -3", -1),
        ("-14 % seven", 0),
    ]);
}

#[test]
fn digits_valuations_and_order() {
    assert_values(&[
        ("valuation(48 * one)", 4),
        ("valuation(-48 * one)", 4),
        ("valuation(seven)", 0),
        ("valuation(zero) + valuation(zero, 3)", 0),
        ("valuation(-162 * one, 3)", 4),
        ("valuation(3 ** 39 * one, 3)", 39),
        ("valuation(1e18 * one, 10)", 18),
        ("bit_length(zero)", 0),
        ("bit_length(-8 * one)", 4),
        ("bit_length(9223372036854775807 * one)", 63),
        ("len(digits(9223372036854775807 * one, 3))", 40),
        ("len(digits(9223372036854775807 * one, 4294967295))", 2),
        ("len(digits(zero, 2)) + sum(digits(zero, 2))", 1),
        ("digits(33 * one, 3)[1] * 10 + digits(33 * one, 3)[3]", 12),
        ("sum(digits(255 * one, 16))", 30),
        ("sorted(S)[1]", 2),
        ("sorted(seven, one, two)[2]", 2),
        ("sorted(seven, one, two, seven, zero)[4]", 7),
        ("sum(sorted(h)[i] * 100 ** (4 - i) for 1 <= i <= 4)", 30312),
        ("sorted(x % 5 for x in h)[2]", 2),
        ("len(sorted(x for x in h if x > 99))", 0),
    ]);
}

#[test]
fn bits() {
    assert_values(&[
        ("seven & 12", 4),
        ("seven | 12", 15),
        ("seven ^ 12", 11),
        ("12 & -12 * one", 4),
        ("-one ^ seven", -8),
        ("seven << two", 28),
        ("seven >> one", 3),
        ("-seven >> one", -4),
        ("seven >> 100", 0),
        ("-seven >> 100", -1),
        ("zero << 100", 0),
    ]);
}

#[test]
fn precedence_and_grouping() {
    assert_values(&[
        ("one + two * seven", 15),
        ("(one + two) * seven", 21),
        ("seven - two - one", 4),
        ("100 / seven / two", 7),
        ("seven * 3 / two", 10),
        ("seven / two * 3", 9),
        ("two * seven % 4", 2),
        ("two ** 3 ** two", 512),
        ("-two ** two", -4),
        ("two * 3 ** two", 18),
        ("two ** - -two * 3", 12),
        ("one << two + one", 8),
        ("seven & one << two", 4),
        ("one ^ seven & two", 3),
        ("one | seven ^ one", 7),
        ("seven ^ seven == 0", 1),
        ("seven & two == two", 1),
        ("seven % 2 ^ 1", 0),
        ("not seven == two", 1),
        ("not zero and zero", 0),
        ("one or one and zero", 1),
        ("one + one in S", 1),
        ("not one in S", 1),
        ("zero or one ? seven : two", 7),
        ("one ? two : seven + 1", 2),
        ("one ? two : zero ? 3 : 4", 2),
        ("one ? zero ? 3 : 4 : 5", 4),
    ]);
}

#[test]
fn comparisons_chain_and_count_as_numbers() {
    assert_values(&[
        ("(one < two) + (two < two) + (seven < two)", 1),
        ("(one <= two) + (two <= two) + (seven <= two)", 2),
        ("(seven > two) + 2 * (two > two) + 4 * (one > two)", 1),
        ("(seven >= two) + 2 * (two >= two) + 4 * (one >= two)", 3),
        ("(two == two) + 2 * (one == two)", 1),
        ("(two != two) + 2 * (one != two)", 2),
        ("one < two < seven", 1),
        ("seven > two > one", 1),
        ("one < seven < two", 0),
        ("one < seven > two != zero", 1),
        ("two == two == two", 1),
        ("(two == two) == two", 0),
    ]);
}

#[test]
fn logic_gives_0_or_1() {
    assert_values(&[
        ("seven and two", 1),
        ("seven && zero", 0),
        ("zero or seven", 1),
        ("zero || zero", 0),
        ("not seven", 0),
        ("!zero", 1),
        ("not not seven", 1),
        ("not (one < two)", 0),
        ("not (two <= one)", 1),
        ("not (one != two)", 0),
    ]);
}

#[test]
fn what_is_not_needed_is_not_evaluated() {
    assert_values(&[
        ("zero and one / zero", 0),
        ("one or one / zero", 1),
        ("one ? two : one / zero", 2),
        ("zero ? one / zero : two", 2),
        ("two < one < one / zero", 0),
        ("any(12 / x == 4 for x in h)", 1),
        ("all(12 / x == 1 for x in h)", 0),
    ]);
}

#[test]
fn functions_of_numbers() {
    assert_values(&[
        ("abs(-seven) + abs(two)", 9),
        ("gcd(seven * 6, 28)", 14),
        ("gcd(-12, zero)", 12),
        ("gcd(zero, zero)", 0),
        ("gcd(12, 18, two * 4)", 2),
        ("isqrt(seven * seven - 1)", 6),
        ("isqrt(seven * seven)", 7),
        ("isqrt(999999999999999999 + zero)", 999_999_999),
        ("popcount(seven) + popcount(zero)", 3),
        ("min(seven, two, 5)", 2),
        ("max(two, seven, 5)", 7),
        ("sum(seven, two, 5)", 14),
        ("xor(seven, two, 1)", 4),
        ("all(seven, two) + 2 * all(seven, zero)", 1),
        ("any(zero, two) + 2 * any(zero, zero)", 1),
    ]);
}

#[test]
fn functions_of_lists() {
    assert_values(&[
        ("len(h)", 4),
        ("len(S)", 3),
        ("len([])", 0),
        ("len([one, one])", 2),
        ("count(h, 3)", 2),
        ("count(S, seven)", 0),
        ("mex(h) + 10 * mex([])", 1),
        ("mex(two, zero, one)", 3),
        ("mex(x % 3 for x in h if x < 9) + 10 * mex(-one, one)", 1),
        ("min(h) + max(h)", 12),
        ("min(S) + max(S)", 11),
        ("sum(h)", 18),
        ("xor(h)", 12),
        ("gcd(h)", 3),
        ("all(h) + 2 * any(h)", 2),
        ("all([seven]) + any([seven])", 2),
        ("sum([]) + xor([]) + any([]) + gcd([])", 0),
        ("all([])", 1),
    ]);
}

#[test]
fn generators() {
    assert_values(&[
        ("xor(x % 4 + 1 for x in h if x > 0)", 1),
        ("min(x for x in h if x > 0)", 3),
        ("max(i for 1 <= i <= len(h) if h[i] == 0)", 2),
        ("sum(1 for 1 <= i < j <= seven)", 21),
        ("sum(x * y for x in [1, two], y in S)", 48),
        ("sum(sum(y for 1 <= y <= x) for 1 <= x <= 3)", 10),
        ("sum(square for 1 <= x <= 3, square = x * x)", 14),
        ("sum(two for two in S) + two", 18),
        ("sum(x for seven <= x <= two)", 0),
        ("all(x > 5 for x in h if x > 100)", 1),
        ("any(x for x in h)", 1),
    ]);
}

#[test]
fn lists_are_numbered_from_1() {
    assert_values(&[
        ("h[1] * 100 + h[len(h) - one]", 312),
        ("h[h[1]]", 12),
        ("S[one] * 10 + S[3]", 59),
        ("[seven, two][two]", 2),
        ("divisors(12)[5]", 6),
        ("digits(seven * 100)[1]", 7),
    ]);
}

#[test]
fn divisors_and_digits() {
    assert_values(&[
        ("sum(divisors(h[3]))", 28),
        ("sum(divisors(seven * seven))", 57),
        ("len(divisors(one))", 1),
        ("len(divisors(zero))", 0),
        ("sum(digits(1907 * one))", 17),
        ("count(digits(1000 * one), 0)", 3),
        ("len(digits(zero)) * 10 + digits(zero)[1]", 10),
    ]);
}

#[test]
fn membership() {
    assert_values(&[
        ("two in S", 1),
        ("seven in S", 0),
        ("seven not in S", 1),
        ("two not in S", 0),
        ("zero in h", 1),
        ("seven in h", 0),
        ("two in [one, one + one]", 1),
        ("seven in divisors(91)", 1),
        ("zero in digits(101)", 1),
        ("one in []", 0),
        ("1_000_000_000 + seven in primes", 1),
        ("7540113804746346429 * one in fibonacci", 1),
    ]);
}

#[test]
fn endless_lists_hold_the_same_members_as_tests_and_as_bindings() {
    let lists: [(&str, &[i64]); 4] = [
        ("primes", &[2, 3, 5, 7, 11, 13, 17, 19, 23, 29]),
        ("squares", &[1, 4, 9, 16, 25]),
        ("factorials", &[1, 2, 6, 24]),
        ("fibonacci", &[1, 2, 3, 5, 8, 13, 21]),
    ];
    for (name, members) in lists {
        let bits = format!("sum(1 << x + 5 for -5 <= x <= 30 if x in {name})");
        assert_eq!(
            ok(evaluate("", &bits, &[0])),
            members.iter().map(|x| 1 << (x + 5)).sum::<i64>(),
            "{name}"
        );
        let left: Vec<Vec<i64>> = members.iter().rev().map(|take| vec![30 - take]).collect();
        assert_eq!(moves::results("heaps n", &format!("n -= k for k in {name}"), &[30]), left, "{name}");
    }
}

#[test]
fn helpers() {
    let helpers = "let total = sum(h); let odd(v) = v % 2 == 1; let mix(a, b) = 10 * a + b; \
                   let odds(list) = sum(odd(x) for x in list); let proper = divisors(total); \
                   let triangle(m) = sum(x for 1 <= x <= m)";
    let cases = [
        ("2 * total", 36),
        ("odd(1 + 2) + odd(4)", 1),
        ("mix(mix(1, 2), h[1])", 123),
        ("odds(h) * 10 + odds(proper)", 23),
        ("sum(triangle(x) for 1 <= x <= 3)", 10),
        ("triangle(triangle(h[1]))", 21),
    ];
    for (expression, expected) in cases {
        assert_eq!(ok(evaluate(helpers, expression, &HEAPS)), expected, "{expression}");
    }
}

#[test]
fn mathematical_and_full_width_signs() {
    assert_values(&[("two × seven", 14), ("one ≤ two ≠ seven ≥ seven", 1), ("ｍａｘ（ｔｗｏ，３）−１", 2)]);
}

#[test]
fn a_long_run_keeps_its_value() {
    let terms: String =
        (1..=100).map(|term| format!(" {} {term}", if term % 3 == 0 { '+' } else { '-' })).collect();
    let expected: i64 = (1..=100).map(|term| if term % 3 == 0 { term } else { -term }).sum();
    assert_values(&[
        (&format!("seven{terms}"), 7 + expected),
        (&format!("seven{}", " * 3 / 2".repeat(20)), 21079),
    ]);
}
