//! The least text that a case of given sizes comes to.

use crate::analysis::interval::Interval;
use crate::model::{Field, Form, Id, Kind, Model, Span, Step};
use crate::plan::{Plan, Role};

/// The least that a part of a case comes to.
#[derive(Clone, Copy, Default)]
pub struct Footprint {
    pub tokens: u64,
    pub bytes: u64,
    /// How many of its values have a rank (see [`is_ranked`]), and how many are pointers.
    pub ranked: u64,
    pub pointers: u64,
}

impl Footprint {
    pub fn zip(self, other: Footprint, with: impl Fn(u64, u64) -> u64) -> Footprint {
        Footprint {
            tokens: with(self.tokens, other.tokens),
            bytes: with(self.bytes, other.bytes),
            ranked: with(self.ranked, other.ranked),
            pointers: with(self.pointers, other.pointers),
        }
    }

    pub fn plus(self, other: Footprint) -> Footprint {
        self.zip(other, u64::saturating_add)
    }

    fn times(self, span: &Span, ranges: &[Interval]) -> Footprint {
        let count = Interval::of(&span.count, &|id| ranges[id]).lo.clamp(0, u32::MAX.into()) as u64;
        self.zip(self, |each, _| each.saturating_mul(count))
    }

    pub fn of_block(model: &Model, plan: &Plan, ranges: &[Interval], block: usize) -> Footprint {
        let token = Footprint { tokens: 1, bytes: 2, ..Footprint::default() };
        let of_field = |field: &Field| {
            let Field::Variable(id) = *field else { return token };
            let (variable, rule) = (&model.variables[id], &plan.rules[id]);
            let one = Footprint {
                ranked: is_ranked(plan, id).into(),
                pointers: rule.pointer.is_some().into(),
                ..token
            };
            match (&variable.list, &variable.kind) {
                (Some(span), Kind::Letters(_)) => {
                    let letters = Footprint { tokens: 0, bytes: 1, ..one }.times(span, ranges);
                    let is_filled = u64::from(letters.bytes > 0);
                    Footprint { tokens: is_filled, bytes: letters.bytes + is_filled, ..letters }
                }
                (Some(span), _) => one.times(span, ranges),
                (None, _) => one,
            }
        };
        let of_step = |step: &Step| match step {
            Step::Line(forms) => {
                let of_form = |form: &Form| {
                    let (glue, fields): (Vec<_>, Vec<_>) =
                        form.fields.iter().partition(|field| matches!(field, Field::Glue));
                    let apart = fields
                        .into_iter()
                        .map(of_field)
                        .fold(Footprint::default(), Footprint::plus);
                    let glue = Footprint {
                        tokens: glue.len() as u64,
                        bytes: glue.len() as u64,
                        ..Footprint::default()
                    };
                    apart.zip(glue, u64::saturating_sub)
                };
                forms.iter().map(of_form).reduce(|a, b| a.zip(b, u64::min)).unwrap_or_default()
            }
            Step::EndOfLine => Footprint::default(),
            Step::Repeat(inner) => match &model.blocks[*inner].span {
                Some(span) => Footprint::of_block(model, plan, ranges, *inner).times(span, ranges),
                None => Footprint::default(),
            },
        };
        model.blocks[block].steps.iter().map(of_step).fold(Footprint::default(), Footprint::plus)
    }
}

/// Whether its values have ranks. Sizes have a growth instead, and bound the pointers.
pub fn is_ranked(plan: &Plan, id: Id) -> bool {
    plan.rules[id].role != Role::Size && plan.rules[id].pointer.is_none()
}
