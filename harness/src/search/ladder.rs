//! The usual lanes: every tiny case, growing sizes, crowds of cases, and the limits.

use gainsay_core::generator::FULL_SIZE;

use super::shaped::Shaped;
use super::{Lane, Listed, Streamed};
use crate::inputs::{Inputs, USUAL_CASES};
use crate::stream::{Aim, Stream};

/// Close together where brute force gives out, and where most faults first show.
pub const SIZES: [u32; 11] = [10, 16, 22, 28, 35, 42, 50, 58, 68, 82, FULL_SIZE];
/// The size whose lane also runs some inputs fresh: large enough to use memory, and still quick.
const SPOT_CHECKED_SIZE: u32 = 35;
/// Cases in a crowd are tiny, so that a brute force can answer thousands.
const CROWD_SIZE: u32 = 10;
/// Each kind of input at the limits weighs as much as this many sizes, since few fit a second.
const LIMITS_WEIGHT: f64 = 2.0;
/// The shapes at the limits get about a quarter of the search.
const SHAPES_WEIGHT: f64 = 7.0;
/// The first few shapes break the most solutions, and are run however little time there is.
const OWED_SHAPES: u64 = 3;
/// Sizes short of the limits for the same shapes: within reach of an exponential brute force, of a
/// quadratic one, and beyond. Each has a lane, or the slow sizes would hold up the quick ones.
const SHAPED_SIZES: [&[u32]; 3] = [&[28, 35, 42], &[58, 50, 66], &[75, 88]];
/// Cases chosen beforehand are few, and each is worth many random ones.
const HARDENED_WEIGHT: f64 = 4.0;
/// A generator program is one lane, where a spec has more than a dozen.
const SUPPLIER_WEIGHT: f64 = 12.0;

/// Which inputs to draw.
#[derive(Clone, Copy)]
pub struct Ladder<'a> {
    pub inputs: &'a Inputs,
    pub seed: u64,
    /// Draw with this profile alone.
    pub profile: Option<usize>,
    /// From 0 to 100.
    pub max_size: u32,
}

impl<'a> Ladder<'a> {
    /// In the order of their first turns.
    pub fn lanes(&self) -> Vec<Lane<'a>> {
        let Some(generator) = self.inputs.drawing_generator() else { return self.supplied() };
        let (profile, top) = (self.profile.unwrap_or(0), self.max_size);
        let sizes = SIZES.into_iter().filter(|&size| size < top).chain([top]);
        let mut rungs: Vec<(u32, usize)> = sizes.map(|size| (size, profile)).collect();
        for &(name, size) in generator.rich_profiles().iter().filter(|_| self.profile.is_none()) {
            rungs.extend(self.inputs.profile(name).filter(|_| size < top).map(|rich| (size, rich)));
        }
        rungs.sort();
        let rung = |(number, (size, profile))| {
            let source = self.source(number, Aim::Sized { profile, size });
            Lane::new(if size == SPOT_CHECKED_SIZE { source.with_spot_checks() } else { source })
        };
        let mut lanes: Vec<Lane> = (1..).zip(rungs).map(rung).collect();
        if self.profile.is_none() {
            lanes.insert(0, Lane::new(self.source(0, Aim::Exhaustive).with_spot_checks()));
            lanes.splice(3.min(lanes.len())..3.min(lanes.len()), self.crowds());
        }
        lanes.extend(self.limits());
        for (number, sizes) in (25..).zip(SHAPED_SIZES) {
            let sizes = sizes.iter().copied().filter(|&size| size < top).collect();
            lanes.extend(self.shaped(number, sizes));
        }
        lanes
    }

    /// Inputs at the limits. They are owed a turn even when the allowance is spent.
    pub fn limits(&self) -> Vec<Lane<'a>> {
        let (packing, size) = (self.inputs.packing(), self.max_size);
        if let Some(shaped) = self.shaped(24, vec![size]) {
            return vec![
                shaped.weighing(SHAPES_WEIGHT).owing(OWED_SHAPES * self.inputs.usual_cases()),
            ];
        }
        let max = self.inputs.profile("max").filter(|&max| self.profile.is_none_or(|p| p == max));
        let Some(profile) = max else { return Vec::new() };
        let lone = (!packing.max_load.is_empty()).then_some((22, Aim::Lone { profile, size }));
        let lane = |(number, aim)| {
            let whole_input = self.stream(number, aim).cases_per_input();
            Lane::new(self.source(number, aim)).weighing(LIMITS_WEIGHT).owing(whole_input)
        };
        lone.into_iter().chain([(21, Aim::Crowded { profile, size })]).map(lane).collect()
    }

    /// At most `most` of the cases that the generator has chosen beforehand.
    pub fn hardened(&self, most: usize) -> Option<Lane<'a>> {
        let is_unrestricted = self.profile.is_none() && self.max_size == FULL_SIZE;
        let mut cases = self.inputs.drawing_generator().filter(|_| is_unrestricted)?.hardened();
        cases.truncate(most);
        let inputs = self.inputs.packing().pack(cases);
        (!inputs.is_empty()).then(|| Lane::new(Listed::new(inputs)).weighing(HARDENED_WEIGHT))
    }

    /// A few lanes that span all sizes, for a build that is too slow for the whole ladder.
    pub fn survey(&self) -> Vec<Lane<'a>> {
        if self.inputs.drawing_generator().is_none() {
            return self.supplied().into_iter().map(|lane| lane.weighing(2.0)).collect();
        }
        let profile = self.profile.unwrap_or(0);
        let sizes = [SIZES[0], SIZES[3], SIZES[6]].map(|size| size.min(self.max_size));
        let sized = (30..).zip(sizes).map(|(n, size)| self.source(n, Aim::Sized { profile, size }));
        let exhaustive = self.profile.is_none().then(|| self.source(0, Aim::Exhaustive));
        let small =
            exhaustive.into_iter().chain(sized).map(|source| Lane::new(source).weighing(0.5));
        small.chain(self.limits()).collect()
    }

    /// Many cases and large cases come apart, for a program that can't finish both together.
    fn crowds(&self) -> Vec<Lane<'a>> {
        let (profile, size) = (0, CROWD_SIZE.min(self.max_size));
        if self.inputs.packing().max_cases <= USUAL_CASES {
            return Vec::new();
        }
        let lane = |(number, aim)| Lane::new(self.source(number, aim));
        [(20, Aim::Crowded { profile, size }), (23, Aim::Gathered { profile, size })]
            .map(lane)
            .into()
    }

    fn shaped(&self, number: u64, sizes: Vec<u32>) -> Option<Lane<'a>> {
        let shaped = Shaped::new(self.inputs, self.seed_of(number), sizes);
        shaped.filter(|_| self.profile.is_none()).map(Lane::new)
    }

    fn supplied(&self) -> Vec<Lane<'a>> {
        let stream = Stream::new(self.inputs, self.seed, Aim::Sized { profile: 0, size: 0 });
        let lane = Lane::new(Streamed::new(stream).with_spot_checks()).weighing(SUPPLIER_WEIGHT);
        if self.inputs.supplier.is_some() { vec![lane] } else { Vec::new() }
    }

    fn source(&self, number: u64, aim: Aim) -> Streamed<'a> {
        Streamed::new(self.stream(number, aim))
    }

    fn stream(&self, number: u64, aim: Aim) -> Stream<'a> {
        Stream::new(self.inputs, self.seed_of(number), aim)
    }

    /// Each lane has a seed of its own, or they would all draw the same choices.
    fn seed_of(&self, number: u64) -> u64 {
        self.seed.wrapping_add(number << 40)
    }
}
