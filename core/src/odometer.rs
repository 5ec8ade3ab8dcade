//! Every case of a generator, level by level, by counting through its choices.

use crate::choices::{Choices, Tape};
use crate::format::Case;
use crate::generator::Generator;

/// A place in the enumeration. Everything before it has been produced.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Odometer {
    pub level: usize,
    /// The choices of the next case. Missing ones are the lowest.
    pub tape: Tape,
}

impl Odometer {
    pub fn at_level(level: usize) -> Self {
        Odometer { level, tape: Tape::new() }
    }

    pub fn is_finished(&self, generator: &dyn Generator) -> bool {
        self.tape.is_empty() && generator.level(self.level).is_none()
    }

    /// Tries the next sequence of choices, which may meet no case. The caller bounds the number of
    /// turns, and stops when the odometer [is finished](Self::is_finished).
    pub fn turn(&mut self, generator: &dyn Generator) -> Option<Case> {
        let mut choices = Choices::from_tape(&self.tape);
        let case = generator.enumerate(self.level, &mut choices);
        let asked = choices.into_log().choices;
        self.tape.clear();
        match asked.iter().rposition(|choice| choice.value < choice.hi) {
            Some(wheel) => {
                self.tape.extend(asked[..wheel].iter().map(|choice| choice.value));
                self.tape.push(asked[wheel].value + 1);
            }
            None => self.level += 1,
        }
        case
    }
}
