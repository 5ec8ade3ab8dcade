//! Reads what the sanitizers, the C++ library's checks and Rust's overflow checks print.

use std::fmt;

use super::warnings::SourceLine;
use crate::languages::Family;
use crate::source::Source;
use crate::{End, Run};

/// The fault's line and its nearest callers say enough.
const MAX_FRAMES: usize = 3;
const OUT_OF_BOUNDS: &str = "out-of-bounds access";
/// Words of a report, and the cause that they show. One slip is reported in several ways as the input
/// changes, so causes are broad. Anything else, such as an exhausted stack, is no finding.
const CAUSES: [(&str, &str); 36] = [
    ("format '%", "format mismatch"),
    ("format specifies", "format mismatch"),
    ("conversions than", "format mismatch"),
    ("signed integer overflow", "integer overflow"),
    ("cannot be represented", "integer overflow"),
    ("with overflow", "integer overflow"),
    ("shift exponent", "shift out of range"),
    ("division by zero", "division by zero"),
    ("FPE", "division by zero"),
    ("passing zero to", "zero passed to clz or ctz"),
    ("without returning a value", "missing return"),
    ("unreachable program point", "missing return"),
    ("not a valid value for type", "invalid bool"),
    ("null pointer", "null pointer"),
    ("use-after-", "use after free"),
    ("double-free", "use after free"),
    ("param-overlap", "overlapping copy"),
    ("out of bounds", OUT_OF_BOUNDS),
    ("out-of-bounds", OUT_OF_BOUNDS),
    ("buffer-overflow", OUT_OF_BOUNDS),
    ("buffer-underflow", OUT_OF_BOUNDS),
    ("negative-size-param", OUT_OF_BOUNDS),
    ("unknown-crash", OUT_OF_BOUNDS),
    ("SEGV", OUT_OF_BOUNDS),
    ("BUS", OUT_OF_BOUNDS),
    ("__n < ", OUT_OF_BOUNDS),
    ("__pos <", OUT_OF_BOUNDS),
    ("empty()", "empty container"),
    ("in an empty container", "empty container"),
    ("_M_is_engaged", "empty container"),
    ("attempt to dereference", "invalid iterator"),
    ("attempt to erase", "invalid iterator"),
    ("attempt to subscript", "invalid iterator"),
    ("attempt to increment a singular", "invalid iterator"),
    ("attempt to decrement a singular", "invalid iterator"),
    ("valid iterator range", "invalid iterator"),
];

/// What an instrumented build reports of one run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UndefinedBehaviour {
    /// The kind of fault, which stays the same while an input is shrunk.
    pub cause: &'static str,
    /// The tool's own words, without addresses.
    pub headline: String,
    /// The lines of the program's own source, innermost first.
    pub frames: Vec<SourceLine>,
}

impl fmt::Display for UndefinedBehaviour {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}", self.headline)?;
        self.frames.iter().try_for_each(|frame| write!(formatter, "\n{frame}"))
    }
}

pub fn find(run: &Run, source: &Source) -> Option<UndefinedBehaviour> {
    let said = String::from_utf8_lossy(&run.stderr);
    // A program that moves to a stack of its own confuses the address sanitizer, which says so.
    if matches!(run.end, End::Exited(0) | End::Cancelled) || said.contains("False positive error") {
        return None;
    }
    let lines: Vec<_> = said.lines().collect();
    let read = if source.language.family == Family::Rust { panic } else { report };
    let (at, headline, place) = (0..lines.len())
        .find_map(|at| read(&lines[at..]).map(|(headline, place)| (at, headline, place)))?;
    let &(_, cause) = CAUSES.iter().find(|(words, _)| headline.contains(words))?;

    let is_frame = |line: &&&str| line.trim_start().starts_with('#');
    let stack = lines[at..].iter().skip_while(|line| !is_frame(line)).take_while(is_frame);
    let places = place.into_iter().chain(stack.filter_map(|frame| frame.rsplit(' ').next()));
    let mut frames: Vec<_> = places.filter_map(|place| SourceLine::at(place, source)).collect();
    frames.dedup();
    frames.truncate(MAX_FRAMES);
    Some(UndefinedBehaviour { cause, headline, frames })
}

/// The headline of a report that starts at the first of these lines, and its place if it gives one.
fn report<'a>(lines: &[&'a str]) -> Option<(String, Option<&'a str>)> {
    if let Some((place, message)) = lines[0].split_once(": runtime error: ") {
        Some((message.to_owned(), Some(place)))
    } else if let Some((_, kind)) = lines[0].split_once("ERROR: AddressSanitizer: ") {
        Some((address_error(kind, lines), None))
    } else if let Some((place, condition)) = lines[0].split_once(": Assertion '") {
        let headline = format!("the C++ library's assertion '{}", condition.trim_end_matches('.'));
        place.contains("/c++/").then_some((headline, None))
    } else if lines[0].starts_with("Error: ")
        && lines.iter().any(|line| line.starts_with("Objects involved"))
    {
        let paragraph = lines.iter().take_while(|line| !line.is_empty());
        let text = paragraph.map(|line| line.trim()).collect::<Vec<_>>().join(" ");
        Some((text["Error:".len()..].trim().trim_end_matches('.').to_owned(), None))
    } else {
        None
    }
}

/// Such as "heap-buffer-overflow: READ of size 4, 0 bytes to the right of 12-byte region".
fn address_error(kind: &str, lines: &[&str]) -> String {
    let kind = kind.trim_start_matches("attempting ").split([' ', ':']).next().unwrap_or_default();
    let access =
        lines.iter().find(|line| line.starts_with("READ of") || line.starts_with("WRITE of"));
    let access = access.and_then(|line| line.split(" at 0x").next());
    let place = lines.iter().find_map(|line| line.strip_prefix("0x")?.split_once(" is located "));
    let place = place.and_then(|(_, rest)| rest.split(" defined in ").next()?.split(" [0x").next());
    let details = access.into_iter().chain(place).collect::<Vec<_>>().join(", ");
    if details.is_empty() { kind.to_owned() } else { format!("{kind}: {details}") }
}

/// Other panics also happen in the plain build, where they are crashes.
fn panic<'a>(lines: &[&'a str]) -> Option<(String, Option<&'a str>)> {
    let (_, place) = lines[0].split_once(" panicked at ")?;
    let message = lines.get(1).filter(|message| message.ends_with("with overflow"))?;
    Some(((*message).to_owned(), Some(place)))
}
