//! Finds the numbers and the words that are written in a program, in any usual language.

use gainsay_core::generator::Dictionary;

/// Each constant gets its turn within a second or so. A pasted library has hundreds more.
const MAX_CONSTANTS: usize = 48;
/// Small random cases hold these values all the time.
const COMMON: std::ops::RangeInclusive<i64> = -3..=3;
const MAX_WORD_BYTES: usize = 32;

/// The constants of these sources. Those that something is compared with come first, and then
/// those near a file's end, since a library is pasted above the code that uses it.
pub fn dictionary<'a>(sources: impl Iterator<Item = &'a [u8]>) -> Dictionary {
    let (mut numbers, mut words) = (Vec::new(), Vec::new());
    for source in sources {
        numbers.extend(self::numbers(source).into_iter().rev().enumerate());
        words.extend(self::words(source).into_iter().rev().enumerate());
    }
    numbers.sort_by_key(|&(from_end, (_, is_compared))| (!is_compared, from_end));
    words.sort();
    let values = numbers.into_iter().map(|(_, (value, _))| value);
    Dictionary {
        values: first_distinct(values.filter(|value| !COMMON.contains(value))),
        counts: Vec::new(),
        words: first_distinct(words.into_iter().map(|(_, word)| word)),
    }
}

fn first_distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if kept.len() < MAX_CONSTANTS && !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}

fn is_in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// Each number and each formula of numbers, such as `10**9 + 7`, and whether it is compared.
fn numbers(source: &[u8]) -> Vec<(i64, bool)> {
    let (mut found, mut place) = (Vec::new(), 0);
    while place < source.len() {
        let (before, mut rest) = source.split_at(place);
        let is_inside = before.last().is_some_and(|&byte| is_in_name(byte) || byte == b'.');
        let starts = !is_inside || before.ends_with(b"..");
        let Some(mut value) = starts.then(|| power(&mut rest)).flatten() else {
            place += 1;
            continue;
        };
        let mut before = before.trim_ascii_end();
        if let Some(unsigned) = before.strip_suffix(b"-") {
            before = unsigned.trim_ascii_end();
            if before.last().is_none_or(|&byte| !is_in_name(byte) && !b")]".contains(&byte)) {
                value = -value;
            }
        }
        let first = value;
        while let Some(next) = operation(value, &mut rest) {
            value = next;
        }
        let signs: [&[u8]; 7] = [b"==", b"!=", b"<=", b">=", b"<", b">", b"%"];
        let is_compared = signs
            .iter()
            .any(|sign| before.ends_with(sign) || rest.trim_ascii_start().starts_with(sign));
        found.extend([(first, false), (value, is_compared)]);
        place = source.len() - rest.len();
    }
    found
}

/// Applies the operator that `text` begins with, if a number follows it.
fn operation(left: i64, text: &mut &[u8]) -> Option<i64> {
    // The bracket is that of `(1 << 30) - 1`, or of `int(1e9) + 7`.
    let after = text.strip_prefix(b")").unwrap_or(text).trim_ascii_start();
    let (sign, rest) = after.split_at_checked(if after.starts_with(b"<<") { 2 } else { 1 })?;
    let mut rest = rest.trim_ascii_start();
    let right = power(&mut rest)?;
    let value = match sign {
        b"+" => left.checked_add(right),
        b"-" => left.checked_sub(right),
        b"*" => left.checked_mul(right),
        b"<<" => left.checked_mul(2i64.checked_pow(right.try_into().ok()?)?),
        _ => None,
    }?;
    *text = rest;
    Some(value)
}

fn power(text: &mut &[u8]) -> Option<i64> {
    let base = literal(text)?;
    let raised = text.trim_ascii_start().strip_prefix(b"**").and_then(|rest| {
        let mut rest = rest.trim_ascii_start();
        Some((base.checked_pow(literal(&mut rest)?.try_into().ok()?)?, rest))
    });
    let (value, rest) = raised.unwrap_or((base, text));
    *text = rest;
    Some(value)
}

/// Reads an integer such as `1'000`, `0xff`, `2e5` or `7ULL`.
fn literal(text: &mut &[u8]) -> Option<i64> {
    text.first().filter(|byte| byte.is_ascii_digit())?;
    let is_part = |&&byte: &&u8| is_in_name(byte) || byte == b'.' || byte == b'\'';
    let (token, _) = text.split_at(text.iter().take_while(is_part).count());
    let token = str::from_utf8(token).ok()?.split("..").next()?;
    let plain = token.replace(['_', '\''], "").to_ascii_lowercase();
    let plain = plain.split(['u', 'l', 'i']).next()?;
    let value = match plain.strip_prefix("0x") {
        Some(digits) => i64::from_str_radix(digits, 16).ok(),
        None => plain.parse().ok().or_else(|| {
            let real: f64 = plain.parse().ok()?;
            (real.fract() == 0.0 && real < i64::MAX as f64).then_some(real as i64)
        }),
    }?;
    *text = &text[token.len()..];
    Some(value)
}

/// What stands between quotes on one line, if it could be a part of an input's word.
fn words(source: &[u8]) -> Vec<String> {
    let mut found = Vec::new();
    for line in source.split(|&byte| byte == b'\n') {
        for quote in [b'"', b'\''] {
            let quoted = line.split(|&byte| byte == quote).skip(1).step_by(2);
            let is_word = |text: &&[u8]| {
                (1..=MAX_WORD_BYTES).contains(&text.len())
                    && text.iter().all(|byte| byte.is_ascii_graphic() && !b"%\\".contains(byte))
            };
            found.extend(quoted.filter(is_word).map(|text| String::from_utf8_lossy(text).into()));
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(source: &str) -> Dictionary {
        dictionary([source.as_bytes()].into_iter())
    }

    #[test]
    fn numbers_are_read_as_each_language_writes_them() {
        let sources = [
            ("const int M = 1e9 + 7;", 1_000_000_007),
            ("M = 2 * 10 ** 5+1", 200_001),
            ("x = (1LL << 40) - 1;", (1 << 40) - 1),
            ("let m = 998_244_353_u64;", 998_244_353),
            ("for i in 0..1234 {", 1234),
            ("long a = 1'000'000;", 1_000_000),
            ("fill(0x3f3f3f3f)", 0x3f3f_3f3f),
            ("best = -1000", -1000),
            ("n - 1000", 1000),
        ];
        for (source, value) in sources {
            assert!(of(source).values.contains(&value), "{source}: {:?}", of(source));
        }
        assert_eq!(of("int64_t x86 = 0.25, y = 99999999999999999999999;").values, [0; 0]);
    }

    #[test]
    fn compared_numbers_outlast_a_long_table() {
        let table: String = (100..900).map(|value| format!("{value}, ")).collect();
        assert_eq!(of(&format!("if (n == 4242) {{}}\nint t[] = {{{table}}};")).values[0], 4242);
    }

    #[test]
    fn words_are_what_could_stand_in_an_input() {
        let words = of("scanf(\"%d\", &n); puts(\"two words\");\nif s == 'dream': pass").words;
        assert_eq!(words, ["dream"]);
    }
}
