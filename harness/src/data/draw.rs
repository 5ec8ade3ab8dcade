//! Draws the pool's first cases: enumerated, from every profile, and in every shape.

use std::sync::atomic::AtomicBool;

use gainsay_core::choices::Choices;
use gainsay_core::format::Case;
use gainsay_core::generator::{Draw, FULL_SIZE, Generator, Shape};
use gainsay_core::scan::Strictness;

use super::features;
use super::pool::Origin;
use super::setter::{Setter, Stage};
use crate::fault::Fault;
use crate::inputs::Inputs;
use crate::stream::{Aim, Position, Shard, Stream};

/// Close together where most faults first show.
const SIZES: [u32; 11] = [14, 26, 35, 42, 50, 58, 66, 74, 82, 91, FULL_SIZE];
/// From this size up a case has thousands of items.
const LONG_SIZE: u32 = 66;
/// The sizes at which a shape is small, middling and full. Small cases differ the most.
const SHAPE_SIZES: [&[u32]; 3] = [&[20, 26, 30, 35], &[42, 50, 60], &[FULL_SIZE]];
/// Each shape costs about this many of the budget's cases.
const CASES_PER_SHAPE: u64 = 30;
/// These first shapes, and the short default cases, are drawn however little time there is.
const ESSENTIAL_SHAPES: usize = 4;
/// One group's shapes at full size take at most this much memory.
const SHAPES_BYTES: usize = 96 << 20;
/// The default profile gets as many draws as this many others.
const DEFAULT_SHARE: u64 = 3;
/// No more is drawn from one stream past these many bytes, to bound the memory.
const STREAM_BYTES: usize = 1 << 20;
const LIMIT_STREAM_BYTES: usize = 12 << 20;
/// Enough for each variable to have been at its limit.
const LIMIT_CASES: u64 = 24;

/// One way of drawing some cases.
pub(super) struct Order<'a> {
    inputs: &'a Inputs,
    group: Option<usize>,
    kind: Kind<'a>,
    pub is_essential: bool,
}

enum Kind<'a> {
    Stream {
        aim: Aim,
        count: u64,
    },
    /// The shape's place among the shapes, and an index of [`SHAPE_SIZES`].
    Shape {
        shape: &'a Shape,
        rank: usize,
        class: usize,
    },
}

impl<'a> Setter<'a> {
    /// About `budget` cases from the streams, and shapes for up to `files` files at full size.
    pub(super) fn orders(&self, budget: u64, files: usize) -> Vec<Order<'a>> {
        let narrower = self
            .groups
            .iter()
            .enumerate()
            .filter_map(|(g, group)| Some((Some(g), group.inputs.as_ref()?)));
        let mut orders = Vec::new();
        for (group, inputs) in [(None, &self.problem.inputs)].into_iter().chain(narrower) {
            let mut order =
                |is_essential, kind| orders.push(Order { inputs, group, kind, is_essential });
            let Some(generator) = inputs.drawing_generator() else {
                order(true, Kind::Stream { aim: Aim::Sized { profile: 0, size: 0 }, count: 1 });
                continue;
            };
            order(true, Kind::Stream { aim: Aim::Exhaustive, count: 2 * DEFAULT_SHARE });
            let shapes: Vec<&Shape> =
                generator.shapes().iter().filter(|shape| shape.company == 1).collect();
            let at_full_size =
                files.min(SHAPES_BYTES / full_bytes(generator, &shapes)).max(ESSENTIAL_SHAPES);
            let affordable = ((self.budget() / CASES_PER_SHAPE) as usize).max(ESSENTIAL_SHAPES);
            for (rank, &shape) in shapes.iter().enumerate().take(affordable) {
                for class in 0..SHAPE_SIZES.len() - usize::from(rank >= at_full_size) {
                    order(rank < ESSENTIAL_SHAPES, Kind::Shape { shape, rank, class });
                }
            }
            for (size, profile) in
                SIZES.into_iter().flat_map(|s| (0..generator.profiles().len()).map(move |p| (s, p)))
            {
                // The shapes stand for the other profiles there.
                let is_max = size == FULL_SIZE && inputs.profile("max") == Some(profile);
                if size < LONG_SIZE || profile == 0 || is_max || shapes.is_empty() {
                    let count = if profile == 0 { DEFAULT_SHARE } else { 1 };
                    order(
                        profile == 0 && size < LONG_SIZE,
                        Kind::Stream { aim: Aim::Sized { profile, size }, count },
                    );
                }
            }
        }
        let mut counts: Vec<&mut u64> = orders
            .iter_mut()
            .filter_map(|order| match &mut order.kind {
                Kind::Stream { count, .. } => Some(count),
                Kind::Shape { .. } => None,
            })
            .collect();
        let shares: u64 = counts.iter().map(|share| **share).sum();
        counts.iter_mut().for_each(|count| **count = (budget * **count).div_ceil(shares));
        orders
    }

    /// `number` tells the order from all others.
    pub(super) fn draw(
        &self,
        order: &Order,
        number: i64,
        cancel: &AtomicBool,
    ) -> Result<Vec<(Case, Origin)>, Fault> {
        let mut origin = Origin { group: order.group, ..Origin::default() };
        let cases = match order.kind {
            Kind::Stream { aim, count } => {
                let profile = if let Aim::Sized { profile, .. } = aim { profile } else { 0 };
                origin.feature = self.guide.is_none().then(|| features::of_profile(profile));
                match self.streamed(order.inputs, aim, number, count, cancel) {
                    // A special profile may be impossible under these limits.
                    Err(Fault::Jury { input: None, .. }) if profile > 0 => Vec::new(),
                    cases => cases?,
                }
            }
            Kind::Shape { shape, rank, class } => {
                (origin.shape, origin.feature) = (
                    (class + 1 == SHAPE_SIZES.len()).then(|| shape.name.clone()),
                    Some(features::of_shape(&shape.name, rank, class)),
                );
                let draw = |&size: &u32| {
                    let choices =
                        &mut Choices::random(self.seed_for("shape", &[number]), size.into());
                    order
                        .inputs
                        .generator()?
                        .draw(Draw { profile: shape.profile, size, company: 1 }, choices)
                        .ok()
                };
                SHAPE_SIZES[class].iter().filter_map(draw).collect()
            }
        };
        let reread = |case| {
            Ok((
                if order.group.is_some() { self.reread(order.inputs, case)? } else { case },
                origin.clone(),
            ))
        };
        cases.into_iter().map(reread).collect()
    }

    /// A case of a group's format as the problem reads it, which may count its sums in another way.
    pub(super) fn reread(&self, narrower: &Inputs, case: Case) -> Result<Case, Fault> {
        let Some(grammar) = &self.problem.inputs.grammar else {
            return Ok(narrower.packing().single(case).text().to_string().into());
        };
        let input = narrower.packing().single(case);
        let reading = grammar.format.read(input.text().as_bytes(), Strictness::Strict);
        let refusal = |rule| {
            Fault::on_input(
                format!("a group allows what the problem doesn't: {rule}"),
                input.text(),
            )
        };
        Ok(reading.map_err(refusal)?.cases()[0].clone())
    }

    fn streamed(
        &self,
        inputs: &Inputs,
        aim: Aim,
        number: i64,
        count: u64,
        cancel: &AtomicBool,
    ) -> Result<Vec<Case>, Fault> {
        let (profile, size) =
            if let Aim::Sized { profile, size } = aim { (profile, size) } else { (0, 0) };
        let is_supplied = inputs.supplier.is_some();
        let is_limit = is_supplied || size == FULL_SIZE && inputs.profile("max") == Some(profile);
        // Users' generators expect small seeds.
        let seed = if is_supplied { self.seed } else { self.seed_for("draw", &[number]) };
        let stream = Stream::new(inputs, seed, aim);
        let count = if is_limit { count.max(LIMIT_CASES) } else { count };
        let mut batches: Vec<_> =
            stream.batches(Position::default(), count, Shard::WHOLE).collect();
        // Under a limit on a sum, only a case that is alone in its input can be large.
        if !inputs.packing().max_load.is_empty() && size >= LONG_SIZE {
            let alone = stream.batches(Position::default(), u64::MAX, Shard::WHOLE);
            let alone = alone.filter(|batch| batch.cases.end - batch.cases.start == 1);
            batches.splice(0..0, alone.take(if is_limit { LIMIT_CASES as usize / 2 } else { 1 }));
        }
        let mut room = match (is_supplied, is_limit) {
            (true, _) => SHAPES_BYTES,
            (_, true) => LIMIT_STREAM_BYTES,
            _ => STREAM_BYTES,
        };
        let mut cases = Vec::new();
        for mut batch in batches {
            for input in stream.make(&mut batch, cancel)? {
                room = room.saturating_sub(input.text().len());
                cases.extend_from_slice(input.cases());
            }
            if room == 0 || !cases.is_empty() && self.clock.is_past(Stage::Drawing) {
                break;
            }
        }
        Ok(cases)
    }
}

/// About how long a case at full size is. At least 1.
fn full_bytes(generator: &dyn Generator, shapes: &[&Shape]) -> usize {
    let draw = |shape: &&Shape| {
        generator
            .draw(
                Draw { profile: shape.profile, size: FULL_SIZE, company: 1 },
                &mut Choices::random(0, 0),
            )
            .ok()
    };
    shapes.iter().find_map(draw).map_or(1, |case| case.text.len().max(1))
}
