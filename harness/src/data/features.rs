//! What can be said of a case of any problem: the limits that it reaches, and the look of its answer.

use gainsay_core::format::Case;
use gainsay_core::statement::Measure;
use gainsay_core::study::{Feature, Study, Tuning};

/// For a problem without a guide, where effort is [`bulk`].
pub const UNGUIDED: Tuning = Tuning {
    plain_case: 18.0,
    plain_file: 1_200.0,
    plain_share: 40,
    small_share: 20,
    slow_share: 20,
    cases: 2_500,
};

/// Up to this bulk even a search of all permutations ends soon.
const SMALL_BULK: f64 = 10.0;
/// A limit outweighs all that one case can ask besides.
const LIMIT: u16 = 2_000;
const LIMITS_TOGETHER: u16 = 60;
/// Only so many measures are paired. Sizes come first.
const PAIRED: usize = 6;
/// A measure with at most this many values is wanted at each.
const FEW_VALUES: u64 = 40;

/// The kind of most answers of most problems.
pub const ANY_NUMBER: &str = "a number";

/// All that is known of a case without a guide. Values inside their ranges are wanted too, or
/// nothing but cases at several limits would be chosen, and those are often trivial.
pub fn unguided(case: &Case, measures: &[Measure]) -> Study {
    let inside = measures.iter().filter(|m| m.least < m.value && m.value < m.greatest);
    let feature = |m: &Measure| {
        let octave = i64::from(m.value.unsigned_abs().checked_ilog2().unwrap_or(0));
        Feature::new(LIMITS_TOGETHER, &m.name, &[3, octave * m.value.signum()])
    };
    let effort = bulk(case);
    Study { effort, is_small: effort <= SMALL_BULK, features: inside.map(feature).collect() }
}

/// The numbers and letters of a case.
pub fn bulk(case: &Case) -> f64 {
    let letters = |token: &str| token.bytes().filter(|byte| !b"-0123456789".contains(byte)).count();
    case.text.split_ascii_whitespace().map(|token| letters(token).max(1)).sum::<usize>() as f64
}

/// The first word of an output, with all numbers alike but for the usual signs of a special case.
pub fn kind_of_answer(output: &str) -> String {
    let first_line = output.lines().next().unwrap_or_default();
    let numbered = first_line.strip_prefix("Case").and_then(|rest| rest.split_once(':'));
    let answer = numbered.map_or(first_line, |(_, answer)| answer);
    match answer.split_ascii_whitespace().next().unwrap_or_default() {
        "" => "nothing".to_string(),
        special @ ("0" | "-1") => special.to_string(),
        token if token.parse::<f64>().is_ok() => ANY_NUMBER.to_string(),
        token => token.chars().take(16).collect(),
    }
}

pub fn of_any_case(measures: &[Measure], output: &str, kind: &str) -> Vec<Feature> {
    let kind = Feature::new(0, kind, &[]).key as i64;
    let numbers = output.split_ascii_whitespace().filter_map(|token| token.parse::<f64>().ok());
    let (least, greatest) = numbers.fold((0.0, 0.0), |(a, b), x| (x.min(a), x.max(b)));
    let magnitude = |number: f64| i64::from((number.abs() as u128).checked_ilog2().unwrap_or(0));
    let mut features = vec![
        Feature::new(LIMITS_TOGETHER, "kind", &[kind]),
        Feature::new(8, "answer's magnitude", &[magnitude(greatest)]),
        Feature::new(8, "answer's debt", &[magnitude(least)]),
        Feature::new(4, "answer's length", &[magnitude(output.len() as f64)]),
        Feature::new(6, output.get(..64).unwrap_or(output), &[]),
    ];
    // The integers of most languages end here.
    for bits in [31, 32, 53, 63].into_iter().filter(|&bits| magnitude(greatest.max(-least)) >= bits)
    {
        features.push(Feature::new(LIMITS_TOGETHER, "answer overflows", &[bits]));
    }
    let mut reached: Vec<Feature> = Vec::new();
    for (place, &Measure { ref name, value, least, greatest, .. }) in measures.iter().enumerate() {
        let is_few = greatest.abs_diff(least) <= FEW_VALUES;
        let class = if is_few { value } else { magnitude(value as f64) * value.signum() };
        features.push(Feature::new(2, name, &[0, class, kind]));
        for (end, bound) in [(1, least), (2, greatest)] {
            if value.abs_diff(bound) == 1 {
                features.push(Feature::new(4, name, &[end, -1]));
            } else if value == bound {
                // A bound may follow another number, and is then worth most where it is widest.
                let limit = Feature::new(LIMIT, name, &[end]);
                let narrower = Feature { weight: LIMITS_TOGETHER, ..limit };
                features.extend([limit, narrower.with(kind), narrower.with(class).with(0)]);
                if place < PAIRED {
                    features.extend(reached.iter().map(|other| narrower.with(other.key as i64)));
                    reached.push(limit);
                }
            }
        }
    }
    features
}

/// How a case differs from its twin, if that is in one token.
pub fn of_twins(one: &Case, other: &Case) -> Feature {
    let (ones, others) = (one.text.split_ascii_whitespace(), other.text.split_ascii_whitespace());
    let mut changes = ones.zip(others).enumerate().filter(|(_, (a, b))| a != b);
    let first_line = one.text.lines().next().unwrap_or_default().split_ascii_whitespace().count();
    match changes.next() {
        Some((place, _)) if place < first_line => Feature::new(24, "twin's head", &[place as i64]),
        Some((_, (a, b))) if a.len().max(b.len()) <= 2 && changes.next().is_none() => {
            Feature::new(48, a.min(b), &[Feature::new(0, a.max(b), &[]).key as i64])
        }
        change => Feature::new(24, "twin's body", &[change.map_or(0, |(at, _)| at.min(24) as i64)]),
    }
}
