//! What a statement says of how solutions are judged.

use std::time::Duration;

use crate::page::{Block, Page};
use crate::syntax::{Cursor, Lexeme, Sentence};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Judging {
    pub time_limit: Option<Duration>,
    pub memory_mib: Option<u64>,
    /// The absolute or relative error that numbers may have.
    pub tolerance: Option<f64>,
    pub ignores_case: bool,
    /// The sentence that allows several answers, which only a checker can judge.
    pub several_answers: Option<String>,
    /// The sentence that says that solutions talk to an interactor.
    pub interaction: Option<String>,
}

/// In a story, this is said of operations.
const ANY_ORDER: &str = "in any|arbitrary order";
const SEVERAL: &[&str] = &[
    "multiple|several|many|more .. any|arbitrary|whichever",
    "multiple|several|many .. print|output one of",
    "print|output|printing|outputting|find|report any|arbitrary",
    "any .. is|are|be accepted|acceptable|allowed",
    "any .. considered|judged correct",
    ANY_ORDER,
    "order .. not matter",
    "print|output|find|construct|show one such|way|possible|solution|valid|example",
    "not have|need|required|necessary to minimi~|maximi~",
    "—|:|( any",
    "restore|construct|give any",
    "output|answer .. considered|judged correct if|when .. satisf~|meet~",
    "output|answer .. accepted if|when .. satisf~|meet~",
];
/// Whoever asks for `a` sequence without saying which takes any.
const CONSTRUCTING: &[&str] = &[
    "construct one|such",
    "find|construct a|an .. satisf~|such",
    "find such a|an",
    "construct a|an .. print|output it",
];
/// The output shows how something is done, which can rarely be done in one way only.
const WITNESSES: &[&str] = &[
    "print|output|contain~ @|#|the|a|two .. description|descriptions",
    "print|contain~ description|descriptions",
    "represent~|describ~ the|a|an|each|your? #|two|three|@? th? operation~|move|moves|action~",
    "print|output a|an pair|sequence|permutation|array|set|grid|matrix|tree|graph .. consistent|satisf~",
    "print|output .. an instance",
    "exist~|is .. print|output such a|an",
    "print|output your solution|construction|program",
    "print|output .. some way|solution|schedule|valid|suitable|optimal",
    "print|output the|your|these operations|moves|actions|swaps",
    "print|output .. operations|moves|actions|swaps themselves",
];
const UNIQUE: &[&str] = &["unique~|lexicographically", "is|exists exactly|only one"];
const ANY_CASE: &[&str] = &[
    "case insensitive~",
    "in any|either|arbitrary letter? case|register",
    "letter~ in .. upper~ .. lower~",
    "letter~ in .. lower~ or upper~",
];
const INTERACTIVE: &[&str] = &[
    "is an interactive",
    "problem|task is interactive",
    "interactive problem|task",
    "flush .. output",
    "allowed to ask .. questions|queries",
];

impl Judging {
    pub(crate) fn of(page: &Page) -> Judging {
        let sentences = |blocks: &[Block]| -> Vec<Sentence> {
            blocks.iter().flat_map(|block| Sentence::all(block.text())).collect()
        };
        let [story, input, output, remarks] =
            [&page.story, &page.input, &page.output, &page.remarks].map(|blocks| sentences(blocks));
        let all = || output.iter().chain(&story).chain(&input).chain(&remarks);
        let tolerance = all().find_map(tolerance);
        let ignores_case = output.iter().chain(&remarks).any(|sentence| sentence.has(ANY_CASE));
        let is_about_form = |sentence: &Sentence| {
            sentence.has(ANY_CASE) || sentence.has(&["error|digits|precision"])
        };
        let is_asking = |sentence: &&Sentence| {
            sentence.has(&["print~|output~|accept~|find|construct|show|report|answers|solutions"])
        };
        let is_in_story = |sentence: &&Sentence| is_asking(sentence) && !sentence.has(&[ANY_ORDER]);
        let allows = output.iter().chain(story.iter().filter(is_in_story));
        let allows = allows.filter(|sentence| sentence.has(SEVERAL) && !is_about_form(sentence));
        let is_unique = story.iter().chain(&output).any(|sentence| sentence.has(UNIQUE));
        // The number of moves, and then a line for each.
        let lists_moves = output.windows(2).filter(|pair| {
            pair[0].has(&["number of moves|actions|operations|steps|swaps"])
                && pair[1]
                    .has(&["next|following @ lines", "then|after .. print|output @ lines|integers"])
        });
        let lists_moves = lists_moves.filter(|_| !is_unique).map(|pair| &pair[1]);
        let is_count = |sentence: &Sentence| sentence.has(&["single|one integer|number"]);
        let witnesses = output.iter().filter(|s| !is_unique && s.has(WITNESSES) && !is_count(s));
        let constructs = story.iter().filter(|sentence| {
            !is_unique
                && sentence.has(CONSTRUCTING)
                && !sentence.has(&["whether|number|minim~|maxim~", "determine|check if"])
                && (!sentence.has(&["if"]) || sentence.has(&["find such a|an"]))
        });
        let is_exact = tolerance.is_none() && !ignores_case;
        let also = ["also .. accepted", "accepted ,? too", "other .. accepted"];
        let admits = remarks.iter().filter(|sentence| is_exact && sentence.has(&also));
        let interaction = all().find(|sentence| sentence.has(INTERACTIVE)).map(|s| s.quote.clone());
        // A limit and its value may be two paragraphs.
        let heads: Vec<&str> = page.texts().collect();
        let heads: Vec<Sentence> = heads
            .windows(2)
            .map(|pair| pair.join(" "))
            .filter(|text| text.to_lowercase().contains(" limit"))
            .flat_map(|text| Sentence::all(&text))
            .collect();
        let seconds = limit(&heads, "time", &[("ms|millisecond~", 0.001), ("sec~|@", 1.0)]);
        let units = [
            ("mb|mib|megabyte~|mebibyte~", 1.0),
            ("gb|gib|gigabyte~", 1024.0),
            ("kb|kib|kilobyte~", 1.0 / 1024.0),
        ];
        Judging {
            time_limit: seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()),
            memory_mib: limit(&heads, "memory", &units).map(|mib| mib.ceil() as u64),
            tolerance,
            ignores_case,
            several_answers: allows
                .chain(admits)
                .chain(constructs)
                .chain(witnesses)
                .chain(lists_moves)
                .next()
                .map(|sentence| sentence.quote.clone()),
            interaction: interaction.or(page.has_interaction.then(|| "Interaction".into())),
        }
    }
}

fn number(cursor: &mut Cursor) -> Option<f64> {
    let Lexeme::Number(digits) = &cursor.skip()?.lexeme else { return None };
    digits.parse().ok().filter(|value: &f64| value.is_finite() && *value > 0.0)
}

/// `time limit per test: 2 seconds`
fn limit(sentences: &[Sentence], name: &str, units: &[(&str, f64)]) -> Option<f64> {
    sentences.iter().flat_map(|sentence| sentence.cursor().places()).find_map(|mut place| {
        place.need(name).and(place.need("limit per? test? :|is?"))?;
        let value = number(&mut place)?;
        units.iter().find(|unit| place.sees(unit.0)).map(|unit| value * unit.1)
    })
}

fn tolerance(sentence: &Sentence) -> Option<f64> {
    let places = || sentence.cursor().places();
    let small = |mut place: Cursor| match place.peek() == Some(&Lexeme::Number("10".into()))
        && place.take("# ^? {? -")
    {
        true => format!("1e-{}", number(&mut place)?).parse().ok(),
        false => number(&mut place).filter(|value| *value <= 0.1),
    };
    let digits = |mut place: Cursor| {
        place.take_any(&["at least", "no|not less than", "accura~ up? to"]).then_some(())?;
        let count = place.quantity()?.constant().filter(|count| (1..=18).contains(count))?;
        place.take_any(&["correct? digits|places after", "decimal places|digits"]).then_some(())?;
        format!("1e-{count}").parse().ok()
    };
    let is_about_error = sentence
        .has(&["error|errors|precision|accura~|toleran~", "differ~ .. answer|correct|judge|jury"]);
    let is_about_output = sentence.has(&["print~|output|answer"]);
    places()
        .find_map(small)
        .filter(|_| is_about_error)
        .or_else(|| places().find_map(digits).filter(|_| is_about_output))
}
