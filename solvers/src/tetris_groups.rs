//! The three test groups of the original Tetris problem. Two of them limit the answer.

use gainsay_problems::tetris::{Answer, Game};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Lost,
    Upright,
    Full,
}

impl Group {
    pub const ALL: [Group; 3] = [Group::Lost, Group::Upright, Group::Full];

    pub const fn name(self) -> &'static str {
        match self {
            Group::Lost => "group1",
            Group::Upright => "group2",
            Group::Full => "group3",
        }
    }

    pub const fn about(self) -> &'static str {
        match self {
            Group::Lost => "no gadgets, and every case lost",
            Group::Upright => "no rotation needed in a case that can be won",
            Group::Full => "no further limits",
        }
    }

    /// The group's rule that a game with this answer breaks.
    pub fn objection(self, game: &Game, answer: Answer) -> Option<&'static str> {
        match (self, answer) {
            (Group::Lost, _) if !game.terms().iter().all(|term| term.is_piece()) => {
                Some("group1 has no gadgets")
            }
            (Group::Lost, Answer::Win { .. }) => Some("every case of group1 is lost"),
            (Group::Upright, Answer::Win { rotations: Some(1..) }) => {
                Some("a case of group2 that can be won needs no rotation")
            }
            _ => None,
        }
    }
}
