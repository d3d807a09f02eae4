//! The divisors of a number, from its prime factors.

use std::sync::OnceLock;

use nimlab_native::Buffer;

/// Larger numbers would take too long to factor. None up to here has more divisors than [`MOST_DIVISORS`].
pub const LARGEST: i64 = 1 << 40;
pub const MOST_DIVISORS: usize = 8192;

/// Factors numbers by a sieve up to some size, and by trial division past it.
#[derive(Default)]
pub struct Factors {
    sieved: usize,
    /// For each odd number, its least prime factor, or 0 if it is a prime. Made when first needed.
    least: OnceLock<Vec<u16>>,
}

impl Factors {
    /// The sieve takes a byte a number.
    pub fn sieving_to(largest: u32) -> Self {
        Self { sieved: largest as usize, least: OnceLock::new() }
    }

    fn sieve(&self) -> &[u16] {
        self.least.get_or_init(|| {
            let mut least = vec![0; self.sieved / 2 + 1];
            for factor in (3..=self.sieved.isqrt()).step_by(2) {
                if least[factor / 2] == 0 {
                    for known in least[factor * factor / 2..].iter_mut().step_by(factor) {
                        *known = if *known == 0 { factor as u16 } else { *known };
                    }
                }
            }
            least
        })
    }

    /// The least prime factor of a number that has none below `from`.
    fn least_factor(&self, number: u64, from: u64) -> u64 {
        let factor = match number {
            _ if number.is_multiple_of(2) => Some(2),
            _ if number <= self.sieved as u64 => Some(self.sieve()[number as usize / 2].into()),
            _ => (from | 1..=number.isqrt()).step_by(2).find(|&factor| number.is_multiple_of(factor)),
        };
        factor.filter(|&factor| factor != 0).unwrap_or(number)
    }

    /// Writes the divisors, in order if that is asked, and returns how many they are. 0 has none.
    pub(super) fn list_divisors(&self, number: i64, in_order: bool, divisors: Buffer) -> i64 {
        if !(1..=LARGEST).contains(&number) {
            return 0;
        }
        divisors.set(0, 1);
        let (mut rest, mut count, mut prime) = (number as u64, 1, 2);
        // How many divisors the smaller primes make.
        let mut before = 1;
        while rest > 1 {
            let next = self.least_factor(rest, prime);
            before = if next == prime { before } else { count };
            (prime, rest) = (next, rest / next);
            for index in count..count + before {
                divisors.set(index, divisors.get(index - before).unwrap_or(0) * prime as i64);
            }
            count += before;
        }
        if in_order {
            let mut sorted: Vec<i64> = (0..count).filter_map(|index| divisors.get(index)).collect();
            sorted.sort_unstable();
            sorted.into_iter().enumerate().for_each(|(index, divisor)| _ = divisors.set(index, divisor));
        }
        count as i64
    }
}
