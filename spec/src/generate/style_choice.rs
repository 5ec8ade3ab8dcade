//! Which style a variable's random values get, by the profile and by the variable's role.

use gainsay_core::choices::Choices;

use super::profiles::Manner;
use super::scale::{reach, value_reach};
use super::style::{Pattern, Style, Zone};
use crate::model::{Id, Model};
use crate::plan::{Plan, Role};

/// The parts of a [`Random`](super::random::Random) source that the choice depends on.
pub struct StyleChoice<'a> {
    pub model: &'a Model,
    pub plan: &'a Plan,
    pub manner: Manner,
    pub size: u32,
    pub has_small_values: bool,
    pub is_retrying: bool,
}

impl StyleChoice<'_> {
    pub fn pick(&self, choices: &mut Choices, id: Id) -> Style {
        use {Pattern::*, Zone::*};
        let (kind, rule) = (&self.model.variables[id].kind, &self.plan.rules[id]);
        let is_bounded_by_size = kind.options().is_some() || rule.pointer.is_some();
        let is_alone = rule.role == Role::Lone;
        let zone = match self.manner {
            Manner::Uniform => Whole,
            _ if self.is_retrying => choices.one_of(&[Whole, Whole, Small, Magnitudes]),
            Manner::Zoned(zone) => zone,
            Manner::Max if is_alone && rule.highs.iter().all(|high| high.constant().is_some()) => {
                High
            }
            Manner::Max => choices.one_of(&[Whole, Whole, High, High, Extremes]),
            _ if kind.options().is_some() => choices.one_of(&[Whole, Whole, Small, Small, High]),
            _ if is_bounded_by_size => {
                choices.one_of(&[Whole, Whole, Whole, Whole, Whole, Low, High, Extremes])
            }
            _ if self.has_small_values => Small,
            _ => choices.one_of(&[Whole, Whole, Small, Low, High, High, Extremes, Magnitudes]),
        };
        let by_size = reach(self.size, u32::MAX.into()) + 2;
        let width = match self.manner {
            Manner::Max if is_alone => 0,
            _ if kind.options().is_some() => choices.one_of(&[1, 1, 2, 4]),
            _ if zone == Small && is_alone => {
                choices.one_of(&[2, by_size, 2 * by_size, 5 * by_size])
            }
            _ if zone == Small => choices.one_of(&[1, 2, 3, by_size, by_size, 3 * by_size]),
            _ => choices.one_of(&[0, 1, 3, by_size]),
        };
        let pattern = match self.manner {
            _ if is_alone => Random,
            Manner::Patterned(patterns) if !self.is_retrying => choices.one_of(patterns),
            Manner::Uniform => Random,
            _ if choices.range(0, 4) < 3 => Random,
            _ => choices.one_of(&[
                Equal,
                Mostly,
                Mostly,
                Few,
                Few,
                Runs,
                Rising,
                Falling,
                NearlySorted,
                Mirrored,
                Periodic,
            ]),
        };
        let one = 10u64.pow(kind.places());
        let magnitude = value_reach(self.model, self.plan, self.size, id);
        let grain = if one > 1 && choices.one_in(2) {
            one as i64 / choices.one_of(&[1, 1, 2, 10])
        } else {
            1
        };
        Style { zone, width, pattern, magnitude, grain }
    }
}
