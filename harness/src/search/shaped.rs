//! A generator's extreme shapes, one after another, at given sizes.

use gainsay_core::choices::Choices;
use gainsay_core::generator::Generator;

use super::source::{Make, Outcome, Place, Proposal, Round, Source};
use crate::inputs::Inputs;

/// Where the allowance is in cases, each input counts as a usual one.
pub struct Shaped<'a> {
    inputs: &'a Inputs,
    generator: &'a dyn Generator,
    seed: u64,
    /// Taken in turn, beside the shapes.
    sizes: Vec<u32>,
    next: u64,
}

impl<'a> Shaped<'a> {
    /// `None` unless inputs are drawn by a generator that has shapes.
    pub fn new(inputs: &'a Inputs, seed: u64, sizes: Vec<u32>) -> Option<Self> {
        let generator = inputs.drawing_generator().filter(|g| !g.shapes().is_empty())?;
        (!sizes.is_empty()).then_some(Shaped { inputs, generator, seed, sizes, next: 0 })
    }

    /// The index of input `number`'s shape, and its size. After the first pass through the shapes,
    /// every other input has the last one, which is a new mixture each time.
    fn aim(shapes: usize, sizes: &[u32], number: u64) -> (usize, u32) {
        let number = number as usize;
        let step = match number.checked_sub(shapes) {
            None => number,
            Some(later) if later % 2 == 0 => return (shapes - 1, sizes[later / 2 % sizes.len()]),
            Some(later) => shapes + later / 2,
        };
        (step % shapes, sizes[(step % shapes + step / shapes) % sizes.len()])
    }
}

impl<'a> Source<'a> for Shaped<'a> {
    fn propose(&mut self, cases: u64) -> Round<'a> {
        let Shaped { inputs, generator, seed, next, .. } = *self;
        let (shapes, sizes, each) =
            (generator.shapes(), self.sizes.clone(), self.inputs.usual_cases());
        Box::new((next..next.saturating_add(cases.div_ceil(each))).map(move |number| {
            let (shape, size) = Shaped::aim(shapes.len(), &sizes, number);
            let make: Make = Box::new(move |cancel| {
                let mut choices = Choices::random(seed, number);
                // A shape may be impossible under the problem's constraints.
                let input = shapes[shape].input(generator, &inputs.packing(), size, &mut choices);
                inputs.keep_valid(input.into_iter().collect(), cancel)
            });
            let (cases, shape) = (number * each..(number + 1) * each, shapes[shape].name.clone());
            let place = Place { cases, size, shape: Some(shape), ..Place::default() };
            Proposal { place, is_fresh: false, make }
        }))
    }

    fn observe(&mut self, outcome: &Outcome) {
        self.next = outcome.place.cases.end / self.inputs.usual_cases();
    }

    fn describe(&self, case: u64) -> Option<String> {
        let shapes = self.generator.shapes();
        let (shape, size) =
            Shaped::aim(shapes.len(), &self.sizes, case / self.inputs.usual_cases());
        Some(format!("the shape {} at size {size}", shapes[shape].name))
    }
}
