//! What stops a search without saying anything about the candidate.

use gainsay_core::text::block;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("interrupted")]
    Cancelled,
    /// The jury's side or gainsay itself failed, on `input` if one is to blame.
    #[error("{message}")]
    Jury { message: String, input: Option<String> },
    /// Nothing failed for certain, but this candidate has not been shown right. Others may be.
    #[error("{0}")]
    Unproven(String),
}

impl Fault {
    pub fn jury(message: impl ToString) -> Self {
        Fault::Jury { message: message.to_string(), input: None }
    }

    pub fn on_input(message: impl ToString, input: &str) -> Self {
        Fault::Jury { message: message.to_string(), input: Some(input.to_string()) }
    }

    /// Blames this input.
    pub fn with_input(self, input: &str) -> Self {
        match self {
            Fault::Jury { message, .. } => Fault::on_input(message, input),
            other => other,
        }
    }

    /// The message, with the input that caused it.
    pub fn describe(&self) -> String {
        match self {
            Fault::Jury { message, input: Some(input) } => {
                format!("{message}\n{}", block("input", input).trim_end())
            }
            _ => self.to_string(),
        }
    }

    /// Adds where the input came from.
    pub fn at(self, place: &str) -> Self {
        match self {
            Fault::Cancelled | Fault::Unproven(_) => self,
            Fault::Jury { message, input } => {
                Fault::Jury { message: format!("{place}: {message}"), input }
            }
        }
    }
}

impl From<gainsay_runner::Error> for Fault {
    fn from(error: gainsay_runner::Error) -> Self {
        Fault::jury(error)
    }
}
