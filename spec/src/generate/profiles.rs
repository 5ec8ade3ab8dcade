//! The named manners of drawing a case.

use gainsay_core::generator::Profile;

use super::blueprint::Blueprint;
use super::graphs::Tree;
use super::style::{Pattern, Zone};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    Mixed,
    Tiny,
    Max,
    Uniform,
    Zoned(Zone),
    Patterned(&'static [Pattern]),
    Shaped(Tree),
    Related,
    Blueprint(Blueprint),
}

const fn profile(name: &'static str, about: &'static str, manner: Manner) -> (Profile, Manner) {
    (Profile { name, about }, manner)
}

#[rustfmt::skip]
pub const PROFILES: &[(Profile, Manner)] = &[
    profile("default", "a mix of all the others", Manner::Mixed),
    profile("tiny", "a few small values, with many ties", Manner::Tiny),
    profile("max", "every count as large as the size allows", Manner::Max),
    profile("uniform", "every value equally likely", Manner::Uniform),
    profile("extremes", "values at and next to their bounds", Manner::Zoned(Zone::Extremes)),
    profile("huge", "values near their upper bounds, for overflows", Manner::Zoned(Zone::High)),
    profile("equal", "all or nearly all of a list's values the same", Manner::Patterned(&[Pattern::Equal, Pattern::Mostly])),
    profile("few", "lists of a few values, in runs or periods", Manner::Patterned(&[Pattern::Few, Pattern::Runs, Pattern::Periodic])),
    profile("sorted", "lists that rise, fall or nearly do", Manner::Patterned(&[Pattern::Rising, Pattern::Falling, Pattern::NearlySorted])),
    profile("related", "values that are equal, adjacent, sums, multiples, squares or primes", Manner::Related),
    profile("path", "trees that are paths, and graphs around one", Manner::Shaped(Tree::Path)),
    profile("star", "trees that are stars, and graphs around one", Manner::Shaped(Tree::Star)),
    profile("caterpillar", "a path with leaves, and graphs around one", Manner::Shaped(Tree::Caterpillar)),
    profile("binary", "balanced binary trees, and graphs around one", Manner::Shaped(Tree::Binary)),
];
