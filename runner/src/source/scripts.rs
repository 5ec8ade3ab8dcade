//! Executables, and scripts that name their interpreter on a `#!` line.

use super::model::{Files, Source};
use crate::languages::Language;

pub fn is_executable(bytes: &[u8]) -> bool {
    [&b"#!"[..], b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"]
        .iter()
        .any(|magic| bytes.starts_with(magic))
}

/// The command on a script's `#!` line, without `env` or a folder: a solution must not choose a file for
/// us to run or to show it, only one of the user's installed tools.
pub fn interpreter(script: &[u8]) -> Option<Vec<String>> {
    let line =
        String::from_utf8_lossy(script.strip_prefix(b"#!")?.split(|&byte| byte == b'\n').next()?);
    let mut words =
        line.split_whitespace().skip_while(|word| word.ends_with("/env") || *word == "-S");
    let name = words.next()?.rsplit('/').next()?;
    Some([name].into_iter().chain(words).map(str::to_owned).collect())
}

/// Such as `python`, `python3.12` or `pypy3`.
pub fn is_python(interpreter: &str) -> bool {
    matches!(
        interpreter.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.'),
        "python" | "pypy"
    )
}

/// The first word of a script's `#!` line.
pub fn interpreter_path(script: &[u8]) -> Option<String> {
    let line = script.strip_prefix(b"#!")?.split(|&byte| byte == b'\n').next()?;
    String::from_utf8_lossy(line).split_whitespace().next().map(str::to_owned)
}

/// A program that is started through its file `run`, after its `build` script if it has one.
pub fn executable(mut files: Files) -> Source {
    let mut command = |name: &str, path: &str| {
        let script = files.get_mut(name)?;
        let mut words = interpreter(script).unwrap_or_default();
        if words.is_empty() && !is_executable(script) {
            words.push("sh".to_owned());
        }
        if let (false, Ok(text)) = (words.is_empty(), str::from_utf8(script)) {
            *script = text.replace("\r\n", "\n").into_bytes();
        }
        words.push(path.to_owned());
        Some(words)
    };
    let language = Language {
        name: "executable".to_owned(),
        compile: command("build", "./build").unwrap_or_default(),
        run: command("run", "{folder}/run").unwrap_or_else(|| vec!["{folder}/run".to_owned()]),
        ..Language::default()
    };
    Source { language, files, main: "run".to_owned(), ..Source::default() }
}
