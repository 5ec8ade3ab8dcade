//! Comparing an output with the right one.

use std::sync::atomic::AtomicBool;

use gainsay_problems::format::Input;
use gainsay_problems::scan::quoted;

use crate::fault::Fault;
use crate::problem::{Care, Comparison};

/// Token by token, whatever the white space between.
#[derive(Clone, Debug, Default)]
pub struct Tokens {}

impl Comparison for Tokens {
    fn difference(
        &self,
        _: &Input,
        expected: &[u8],
        actual: &[u8],
        _: Care,
        _: &AtomicBool,
    ) -> Result<Option<String>, Fault> {
        if expected == actual {
            return Ok(None);
        }
        let (mut expected, mut actual) = (tokens(expected), tokens(actual));
        let show = |token: Option<&[u8]>| token.map_or("the end of the output".to_string(), quoted);
        for number in 1.. {
            match (expected.next(), actual.next()) {
                (None, None) => break,
                (right, given) if right == given => {}
                (right, given) => {
                    let (right, given) = (show(right), show(given));
                    return Ok(Some(format!("token {number}: expected {right}, found {given}")));
                }
            }
        }
        Ok(None)
    }
}

fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}
