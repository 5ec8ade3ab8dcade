//! Programs that read `cows.in` and write `cows.out`, where others use the standard streams.

use std::path::{Component, Path};

use crate::run::{End, MIB, Request, Run};

/// Files with this prefix are gainsay's own.
const RESERVED: &str = "gainsay-";
/// Parts of the names of files that hold anything but the answer.
const ASIDES: [&str; 6] = ["err", "debug", "dbg", "log", "tmp", "temp"];
const OUTPUTS: [&str; 5] = ["out", "output", "ans", "answer", "res"];
/// A scratch folder has at least 64 MiB, so a file this long has all but filled it.
const FULL: u64 = 63 * MIB;

/// A program that is handed files, as a checker is, has other uses for those that it opens.
pub fn may_be_used(request: &Request) -> bool {
    request.files.iter().all(|(name, _)| name.starts_with(RESERVED))
}

/// Whether a run that ignored its standard input may have looked for a file in its place.
pub fn may_read_one(request: &Request, run: &Run) -> bool {
    run.ignored_input && run.end != End::Cancelled && !request.stdin.is_empty()
}

/// Of the names that such a run tried to read, those under which it may want its input.
pub fn inputs(tried: Vec<String>, request: &Request, run: &Run) -> Vec<String> {
    let is_wanted = |name: &String| {
        Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
            && !(name.is_empty() || name.starts_with('.') || name.ends_with('/'))
            && !name.starts_with(RESERVED)
            && request.files.iter().all(|(given, _)| given != name)
            && run.written.iter().all(|(own, _)| own != name)
    };
    let names = tried.iter().map(|name| name.trim_start_matches("./").to_owned());
    names.filter(|name| run.ignored_input && is_wanted(name)).collect()
}

/// Makes the file that holds the run's answer its output, if there is one. Beside standard output, that is
/// only an aptly named file of a program that `reads_one` too.
pub fn take_output(run: &mut Run, reads_one: bool, limit: u64) {
    let is_silent = run.stdout.trim_ascii().is_empty();
    let rank = |name: &str| {
        let name = name.to_lowercase();
        let words: Vec<_> = name.split(|letter: char| !letter.is_alphabetic()).collect();
        let is_aside = words.iter().any(|word| ASIDES.contains(word) || word.starts_with("error"));
        let is_apt = words.iter().any(|word| OUTPUTS.contains(word));
        // A task may be called `log`.
        let is_answer =
            if is_silent { is_apt || !is_aside } else { is_apt && !is_aside && reads_one };
        (is_answer && !name.starts_with(RESERVED)).then_some((is_aside, !is_apt))
    };
    let files = run.written.iter().enumerate().filter(|(_, (_, text))| !text.is_empty());
    let Some((_, at)) = files.filter_map(|(at, (name, _))| Some((rank(name)?, at))).min() else {
        return;
    };
    run.stdout = run.written.remove(at).1;
    if run.stdout.len() as u64 > limit.min(FULL) && run.end != End::Cancelled {
        run.stdout.truncate(limit as usize);
        run.end = End::OutputLimit;
    }
}
