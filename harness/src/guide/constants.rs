//! Random cases that hold the programs' own constants, as values, as lengths and as numbers of cases.

use std::sync::Arc;

use gainsay_core::choices::Choices;
use gainsay_core::generator::{Dictionary, Draw};

use super::tracer::Maker;
use crate::search::{Make, Outcome, Place, Proposal, Round, Source};
use crate::stream::Position;

/// Around the constants a case stays small, so that a brute force can answer it.
const SIZES: [u32; 5] = [10, 22, 28, 35, 50];
/// Enough to spread the cost of a run over, and few enough for a slow oracle.
const CASES_PER_INPUT: u64 = 8;
/// A constant above this makes a long input, so it is a length only once in so many passes.
const QUICK_LENGTH: i64 = 2000;
const LONG_RARITY: u64 = 8;
/// More cases than this are left to the shapes at the limits.
const MOST_CASES: u64 = 200_000;

pub struct Constants<'a> {
    maker: Maker<'a>,
    all: Arc<Dictionary>,
    /// The numbers of the next input and of the next case.
    input: u64,
    case: u64,
}

/// What one input is drawn with.
struct Order {
    dictionary: Dictionary,
    size: u32,
    cases: u64,
}

impl<'a> Constants<'a> {
    pub fn new(maker: Maker<'a>, all: Dictionary) -> Self {
        Constants { maker, all: Arc::new(all), input: 0, case: 0 }
    }
}

/// The constants take turns, and each pass through them puts them to another use.
fn order(all: &Dictionary, max_cases: u64, number: u64, choices: &mut Choices) -> Order {
    let words = all.words.iter().filter(|_| choices.one_in(all.words.len().div_ceil(4)));
    let dictionary = Dictionary { words: words.cloned().collect(), ..Dictionary::default() };
    let cases = CASES_PER_INPUT.min(max_cases);
    let mut order = Order { dictionary, size: choices.one_of(&SIZES), cases };
    let Some(pass) = number.checked_div(all.values.len() as u64) else { return order };
    let constant = all.values[number as usize % all.values.len()];
    order.dictionary.values.push(constant);
    for _ in 0..choices.one_of(&[0, 0, 1, 3]) {
        order.dictionary.values.push(choices.one_of(&all.values));
    }
    let (turn, purpose) = (pass / 3, pass % 3);
    let is_affordable = constant <= QUICK_LENGTH || turn % LONG_RARITY == LONG_RARITY / 2;
    let crowd = constant.unsigned_abs().saturating_add_signed([1, 0, -1][turn as usize % 3]);
    if purpose == 1 && is_affordable {
        order.dictionary.counts.push(constant);
        order.cases = 1;
    } else if purpose == 2 && is_affordable && crowd <= max_cases.min(MOST_CASES) {
        (order.size, order.cases) = (SIZES[0], crowd);
    }
    order
}

impl<'a> Source<'a> for Constants<'a> {
    fn propose(&mut self, cases: u64) -> Round<'a> {
        let (maker, all) = (self.maker, self.all.clone());
        let max_cases = maker.problem.inputs.packing().max_cases as u64;
        let (mut case, end) = (self.case, self.case.saturating_add(cases));
        Box::new((self.input..).map_while(move |number| {
            let mut choices = maker.choices(number);
            let Order { dictionary, size, cases } = order(&all, max_cases, number, &mut choices);
            let cases = Some(case..end.min(case + cases)).filter(|cases| !cases.is_empty())?;
            let company = (cases.end - cases.start) as usize;
            case = cases.end;
            let make: Make = Box::new(move |cancel| {
                let draw = Draw { profile: 0, size, company };
                // A constant may leave no valid case, which is no fault of the spec's.
                let drawn = (0..company)
                    .map_while(|_| maker.generator.draw_with(draw, &dictionary, &mut choices).ok());
                maker.inputs(drawn.collect(), cancel)
            });
            let after = Position { case: number + 1, ..Position::default() };
            Some(Proposal {
                place: Place { cases, size, after, shape: None },
                is_fresh: false,
                make,
            })
        }))
    }

    fn observe(&mut self, outcome: &Outcome) {
        (self.input, self.case) = (outcome.place.after.case, outcome.place.cases.end);
    }

    fn is_exhausted(&self) -> bool {
        self.all.is_empty()
    }
}
