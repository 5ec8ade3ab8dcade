//! Primes, and values that share none.

use std::collections::HashSet;

use super::op::Op;

/// Dividing by these settles most numbers before the slower test.
const SMALL_PRIMES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
/// With these bases the Miller-Rabin test is exact below 2^32 (Jaeschke) and 2^64 (Sinclair).
const SHORT_BASES: [u64; 3] = [2, 7, 61];
const LONG_BASES: [u64; 7] = [2, 325, 9375, 28178, 450775, 9780504, 1795265022];
/// Trial division goes this far. What it leaves of a value up to a million is a prime.
const TRIAL_LIMIT: u64 = 1000;

pub fn is_prime(number: u64) -> bool {
    if number < 2 || SMALL_PRIMES.iter().any(|prime| number % prime == 0) {
        return SMALL_PRIMES.contains(&number);
    }
    let is_short = number >> 32 == 0;
    let times = |a: u64, b: u64| match is_short {
        true => a * b % number,
        false => (u128::from(a) * u128::from(b) % u128::from(number)) as u64,
    };
    let twos = (number - 1).trailing_zeros();
    let passes = |&base: &u64| {
        let (mut power, mut square, mut exponent) = (1, base % number, (number - 1) >> twos);
        while exponent > 0 {
            power = if exponent & 1 == 1 { times(power, square) } else { power };
            (square, exponent) = (times(square, square), exponent >> 1);
        }
        let squares = std::iter::successors(Some(power), |&power| Some(times(power, power)));
        power == 1 || squares.take(twos as usize).any(|power| power == number - 1)
    };
    let bases: &[u64] = if is_short { &SHORT_BASES } else { &LONG_BASES };
    // A base that the number divides is a witness to nothing.
    bases.iter().filter(|&base| base % number != 0).all(passes)
}

/// Small primes whose product is the number, and last what is left, which may be composite.
pub fn factors(mut number: u64) -> Vec<u64> {
    let mut factors = Vec::new();
    let trials = if is_prime(number) { 0 } else { TRIAL_LIMIT };
    for divisor in std::iter::once(2).chain((3..trials).step_by(2)) {
        if divisor * divisor > number {
            break;
        }
        while number % divisor == 0 {
            factors.push(divisor);
            number /= divisor;
        }
    }
    factors.extend((number > 1).then_some(number));
    factors
}

/// Whether no two of the values have a common divisor above 1.
pub fn are_coprime(values: &[i64]) -> bool {
    let magnitudes = || values.iter().map(|value| value.unsigned_abs()).filter(|&value| value != 1);
    if magnitudes().any(|value| value == 0) {
        return magnitudes().count() == 1;
    }
    let mut seen = HashSet::new();
    for value in magnitudes() {
        let mut own = factors(value);
        own.dedup();
        if !own.into_iter().all(|factor| seen.insert(factor)) {
            return false;
        }
    }
    let shares = |a: u64, b: u64| a != b && Op::Gcd.apply(a.into(), b.into()) != Ok(1);
    let mut composites = seen.iter().filter(|&&factor| !is_prime(factor));
    !composites.any(|&composite| seen.iter().any(|&other| shares(composite, other)))
}
