//! Numbers with arithmetic properties that solutions get wrong.

use gainsay_core::choices::Choices;

pub fn is_prime(number: i64) -> bool {
    u64::try_from(number).is_ok_and(crate::model::primes::is_prime)
}

/// The primes up to `limit`, the greatest first.
pub fn primes_down_from(limit: i64) -> impl Iterator<Item = i64> {
    (2..=limit).rev().filter(|&number| is_prime(number))
}

/// A number up to `limit` with about as many divisors as any has.
pub fn with_many_divisors(limit: i64) -> i64 {
    // The running products are the superior highly composite numbers.
    const FACTORS: [i64; 25] =
        [2, 3, 2, 5, 2, 3, 7, 2, 11, 13, 2, 3, 5, 17, 19, 2, 23, 7, 29, 3, 31, 2, 37, 41, 43];
    FACTORS.iter().fold(1, |product: i64, &factor| {
        product.checked_mul(factor).filter(|&next| next <= limit).unwrap_or(product)
    })
}

/// A number at or next to a square, a power, a prime or the like, not far above `limit`.
pub fn notable(choices: &mut Choices, limit: i64) -> i64 {
    let limit = limit.max(4);
    // Half near the limit, where rounding goes wrong, and half of any magnitude.
    let top = if choices.one_in(2) {
        limit
    } else {
        limit >> choices.range(0, limit.ilog2() as usize - 2)
    };
    let seed = choices.pick(top / 2, top);
    let prime = |limit: i64| primes_down_from(limit).next().unwrap_or(2);
    let root = seed.isqrt();
    let exact = match choices.range(0, 9) {
        0 | 1 => root * root,
        2 => 1 << seed.ilog2(),
        3 => 10i64.pow(seed.ilog10()) * choices.one_of(&[1, 1, seed / 10i64.pow(seed.ilog10())]),
        4 => {
            let base = choices.pick(2, 1 << (seed.ilog2() / 3 + 1));
            base.pow(seed.ilog(base))
        }
        5 => root * (root - 1) / 2,
        6 => return with_many_divisors(seed),
        7 => return prime(root) * prime(root - choices.pick(0, 1) * (root / 4)),
        _ => return prime(seed),
    };
    exact.saturating_add(choices.one_of(&[0, 0, -1, 1]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn primes_are_told_from_pseudoprimes() {
        let by_division = |n: i64| n > 1 && (2..=n.isqrt()).all(|d| n % d != 0);
        assert!((-5..5000).all(|n| is_prime(n) == by_division(n)));
        assert!(is_prime(998_244_353) && is_prime((1 << 61) - 1));
        assert!(!is_prime(3_215_031_751) && !is_prime(3_825_123_056_546_413_051));
    }

    #[test]
    fn a_million_allows_a_number_with_240_divisors() {
        assert_eq!(with_many_divisors(1_000_000), 720_720);
    }
}
