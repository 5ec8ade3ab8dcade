//! Our canonical forms against those of the `cgt` crate.

use cgt::short::partizan::canonical_form::CanonicalForm;
use gainsay_oracle::game_values::{Value, Values, ZERO};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

fn random_game(depth: u32, values: &mut Values, rng: &mut Pcg64Mcg) -> (Value, CanonicalForm) {
    if depth == 0 {
        return (ZERO, CanonicalForm::new_integer(0));
    }
    let [(left, their_left), (right, their_right)]: [(Vec<_>, Vec<_>); 2] = [(); 2].map(|()| {
        let options = 0..rng.random_range(0..3);
        options.map(|_| random_game(rng.random_range(0..depth), values, rng)).unzip()
    });
    (values.of([left, right]), CanonicalForm::new_from_moves(their_left, their_right))
}

#[test]
fn order_equality_and_sums_agree_with_cgt() {
    let (mut values, mut rng) = (Values::default(), Pcg64Mcg::seed_from_u64(1));
    let mut equal_sums = 0;
    for _ in 0..3000 {
        let [(g, their_g), (h, their_h), (k, their_k)] =
            [(); 3].map(|()| random_game(4, &mut values, &mut rng));
        let (sum, their_sum) = (values.add(g, h), their_g + their_h);
        assert_eq!(values.is_at_most(sum, k), their_sum <= their_k);
        assert_eq!(values.is_at_most(k, sum), their_k <= their_sum);
        assert_eq!(sum == k, their_sum == their_k);
        equal_sums += usize::from(sum == k);
    }
    assert!(equal_sums > 20);
}
