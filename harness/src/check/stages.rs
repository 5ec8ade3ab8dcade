//! The parts of the search on one solution, which share its allowance.

use gainsay_core::generator::FULL_SIZE;

use super::Settings;
use crate::inputs::Inputs;
use crate::stream::{Aim, Position, Stream};

/// Close together where brute force gives out, and where most faults first show.
const SIZES: [u32; 11] = [10, 16, 22, 28, 35, 42, 50, 58, 68, 82, FULL_SIZE];
const CROWD_SIZE: u32 = 10;

pub struct Stage<'a> {
    pub stream: Stream<'a>,
    pub position: Position,
    /// Seconds, or cases where the allowance is in cases.
    pub spent: f64,
    /// How many more turns may pass in a row without a case being decided.
    pub lives: u32,
    /// Whether its first input is run in a fresh process, to keep the fast path honest.
    pub starts_fresh: bool,
    /// Whether it holds the problem's limits. Such a stage gets a turn even when time is up.
    pub is_limit: bool,
    /// Whether every case so far was decided and passed.
    pub is_whole: bool,
    /// Whether a full input of it has been decided.
    pub has_decided: bool,
}

impl Stage<'_> {
    pub fn is_live(&self) -> bool {
        self.lives > 0 && !self.stream.ends_at(&self.position)
    }
}

/// In the order of their first turns.
pub fn stages<'a>(inputs: &'a Inputs, settings: &Settings) -> Vec<Stage<'a>> {
    let stage = |aim, seed| Stage {
        stream: Stream::new(inputs, seed, aim),
        position: Position::default(),
        spent: 0.0,
        lives: lives(inputs),
        starts_fresh: true,
        is_limit: false,
        is_whole: true,
        has_decided: false,
    };
    if inputs.drawing_generator().is_none() {
        let supplied = stage(Aim::Sized { profile: 0, size: 0 }, settings.seed);
        return inputs.supplier.iter().zip([supplied]).map(|(_, stage)| stage).collect();
    }
    // Each stage has a stream of its own, or they would all draw the same choices.
    let seed = |number: usize| settings.seed.wrapping_add((number as u64) << 40);
    let profile = settings.profile.unwrap_or(0);
    let top = settings.max_size;
    let mut stages = Vec::new();
    if settings.profile.is_none() {
        stages.push(stage(Aim::Exhaustive, settings.seed));
    }
    let sizes = SIZES.into_iter().filter(|&size| size < top).chain([top]);
    let mut grounds: Vec<(u32, usize)> = sizes.map(|size| (size, profile)).collect();
    let rich = inputs.generator().map_or(&[][..], |generator| generator.rich_grounds());
    for &(name, size) in rich.iter().filter(|(_, size)| settings.profile.is_none() && *size < top) {
        grounds.extend(inputs.profile(name).map(|profile| (size, profile)));
    }
    grounds.sort();
    for (size, profile) in grounds {
        let sized = stage(Aim::Sized { profile, size }, seed(stages.len()));
        stages.push(Stage { starts_fresh: size == SIZES[4], ..sized });
    }
    // Many cases and large cases apart, for a program that can't finish both together.
    if settings.profile.is_none()
        && inputs.packing().max_cases as u64 > stages[0].stream.cases_per_input()
    {
        let size = CROWD_SIZE.min(top);
        stages.insert(3.min(stages.len()), stage(Aim::Crowded { profile, size }, seed(20)));
    }
    if let Some(profile) =
        inputs.profile("max").filter(|&max| settings.profile.is_none_or(|p| p == max))
    {
        if !inputs.packing().max_load.is_empty() {
            let largest = stage(Aim::Lone { profile, size: top }, seed(22));
            stages.push(Stage { is_limit: true, ..largest });
        }
        let limits = stage(Aim::Crowded { profile, size: top }, seed(21));
        stages.push(Stage { is_limit: true, ..limits });
    }
    stages
}

/// A supplier's sizes vary, so one turn without a decided case says little.
pub fn lives(inputs: &Inputs) -> u32 {
    if inputs.supplier.is_some() { 8 } else { 1 }
}
