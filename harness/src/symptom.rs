//! How a wrong output differs from the right one. Different bugs mostly show in different ways.

/// A few words that are the same for every output that is wrong in this way.
pub fn symptom(expected: &str, actual: &str) -> &'static str {
    let (mut expected, mut actual) = (expected.split_whitespace(), actual.split_whitespace());
    let (right, wrong) = loop {
        match (expected.next(), actual.next()) {
            (Some(right), Some(wrong)) if right == wrong => {}
            (Some(right), Some(wrong)) => break (right, wrong),
            (Some(_), None) => return "too little output",
            (None, Some(_)) => return "too much output",
            (None, None) => return "layout",
        }
    };
    match (right.parse::<f64>(), wrong.parse::<f64>()) {
        (Ok(right), Ok(wrong)) if wrong == right + 1.0 => "one too high",
        (Ok(right), Ok(wrong)) if wrong == right - 1.0 => "one too low",
        (Ok(_), Ok(0.0)) => "zero",
        (Ok(right), Ok(wrong)) if (wrong < 0.0) != (right < 0.0) => "wrong sign",
        (Ok(right), Ok(wrong)) if wrong > right => "too high",
        (Ok(_), Ok(_)) => "too low",
        (Ok(_), Err(_)) => "a word for a number",
        (Err(_), Ok(_)) => "a number for a word",
        _ if wrong < right => "an earlier word",
        _ => "a later word",
    }
}
