//! What a piece of work concluded, and the exit code that tells scripts so.

/// Where several apply, the greatest in this order is the one returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    /// Cases were decided and none disagreed.
    Agreed,
    /// Bad usage or invalid input.
    Invalid,
    /// The jury's side or gainsay failed, or no case was decided.
    Inconclusive,
    /// A disagreement or a rejected solution.
    Disagreed,
}

impl Exit {
    pub fn code(self) -> u8 {
        match self {
            Exit::Agreed => 0,
            Exit::Disagreed => 1,
            Exit::Invalid => 2,
            Exit::Inconclusive => 3,
        }
    }
}
