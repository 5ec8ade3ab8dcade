//! Campaigns, judging, shrinking and fixtures, for any problem.

pub mod attempt;
pub mod campaign;
pub mod candidate;
pub mod check;
pub mod compare;
mod confirm;
pub mod context;
pub mod data;
pub mod explain;
pub mod fault;
pub mod finding;
pub mod fixtures;
mod guide;
pub mod inputs;
pub mod judge;
pub mod jury;
pub mod matchup;
pub mod minimise;
pub mod parallel;
pub mod problem;
pub mod programs;
mod reach;
pub mod reference;
pub mod scripts;
pub mod search;
pub mod shrink;
pub mod stream;
mod symptom;
pub mod table;
pub mod tally;
pub mod text;
pub mod variants;

use sha2::{Digest, Sha256};

/// A name for some content, in hexadecimal, the same in every release.
pub fn fingerprint<T: AsRef<[u8]>>(parts: impl IntoIterator<Item = T>) -> String {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update((part.as_ref().len() as u64).to_le_bytes());
        hasher.update(part);
    }
    format!("{:x}", hasher.finalize())[..16].to_string()
}
