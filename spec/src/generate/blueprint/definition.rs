//! What a shape wants of each part of a case.

use super::counts::Counts;
use super::layout::{Layout, Walls};
use super::network::Network;
use super::queries::{Kinds, Queries};
use crate::model::Id;

/// The default is random values, with every count at its greatest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Blueprint {
    pub(super) counts: Counts,
    /// For the values of lists and repeats.
    pub(super) lists: Layout,
    /// For the values that a case has one of. Without it they are greatest, or half of a count.
    pub(super) lone: Option<Layout>,
    /// One variable that differs from the rest.
    pub(super) exception: Option<(Id, Layout)>,
    pub(super) walls: Option<Walls>,
    pub(super) queries: Queries,
    pub(super) kinds: Kinds,
    pub(super) network: Network,
}
