//! The features that a case of any problem has: the limits that it reaches, the look of its answer,
//! how it was drawn, and what it makes the accepted solutions and their mutants do.

use gainsay_core::format::Case;
use gainsay_core::statement::Measure;
use gainsay_core::study::{Feature, Study, Tuning};

use super::mutable::Coverage;
use super::tier::{PLAIN_ITEMS, items};

/// For a problem without a guide, where effort is the number of items. Most mistakes show on short
/// inputs, so those get over half of the files.
pub const UNGUIDED: Tuning = Tuning {
    plain_case: PLAIN_ITEMS,
    plain_file: 1_200.0,
    plain_share: 34,
    small_share: 12,
    medium_share: 26,
    slow_share: 10,
    cases: 2_500,
};

/// A limit outweighs all the other features of one case.
const LIMIT: u16 = 2_000;
/// A case at many limits has dozens of these, which together should weigh about as much as a shape.
const LIMITS_TOGETHER: u16 = 60;
/// The first shape when it is small, middling and full. Short cases are chosen mostly by their kills.
const SHAPE: [usize; 3] = [200, 400, 1_200];
/// The shape with this rank weighs half as much as the first.
const HALVING_RANK: usize = 12;
/// A mutant that hardly any case kills. One that every other case kills weighs a hundredth of it.
const RARE_KILL: usize = 1_000;
/// A solution has about a hundred sites, which together should weigh as much as a rare kill.
const SITE: u16 = 8;
/// Pairs grow with the square of the measures. Sizes come first.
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
    Study { effort: items(case), is_small: false, features: inside.map(feature).collect() }
}

pub fn of_profile(profile: usize) -> Feature {
    Feature::new(12, "profile", &[profile as i64])
}

/// `class` is 0 for a small case, 1 for a middling one and 2 at full size.
pub fn of_shape(name: &str, rank: usize, class: usize) -> Feature {
    let weight = SHAPE[class] * HALVING_RANK / (HALVING_RANK + rank);
    Feature::new(weight as u16, name, &[-1, class as i64])
}

/// A way of drawing is wanted by itself, and less so with each kind of answer.
pub fn of_origin(origin: Feature, kind: &str) -> [Feature; 2] {
    let with_kind = origin.with(Feature::new(0, kind, &[]).key as i64);
    [origin, Feature { weight: origin.weight / 4, ..with_kind }]
}

/// Each site of an accepted solution, by how often it ran.
pub fn of_coverage(coverage: &Coverage) -> impl Iterator<Item = Feature> {
    let reached = (0..).zip(&coverage.hits).filter(|(_, bits)| **bits > 0);
    // Once, a few times, dozens, and then only the order of magnitude matter.
    reached.map(move |(site, &bits)| Feature::new(SITE, "site", &[site, bits.ilog2().into()]))
}

pub fn of_kill(mutant: usize, kills: usize, passes: usize) -> Feature {
    let weight = (RARE_KILL * passes / (RARE_KILL / 10 * kills).max(1)).clamp(1, RARE_KILL);
    Feature::new(weight as u16, "kill", &[mutant as i64])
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
