//! Users' files as text.

use std::borrow::Cow;

/// Decodes a file as editors save it: UTF-8, or what its byte-order mark says.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}
