//! What a runtime says on standard error about a failure that the exit code doesn't show.

use crate::run::{End, Run};

/// The exception that ended a thread of a program which still exited with 0.
pub fn thread_crash(run: &Run) -> Option<String> {
    if run.end != End::Exited(0) {
        return None;
    }
    let text = String::from_utf8_lossy(&run.stderr);
    let mut lines = text.lines();
    while let Some(line) = lines.next() {
        if let Some((_, java)) = line.split_once("Exception in thread \"") {
            return Some(java.split_once("\" ")?.1.to_owned());
        }
        let is_python = ["Exception in thread ", "Exception ignored in thread started by"]
            .iter()
            .any(|sign| line.contains(sign));
        if is_python && lines.next().is_some_and(|next| next.starts_with("Traceback")) {
            return lines.find(|line| !line.starts_with(' ')).map(str::to_owned);
        }
        if line.starts_with("thread '") && line.contains(" panicked at ") {
            return Some(format!("panic: {}", lines.next().unwrap_or_default()));
        }
    }
    None
}

/// Whether the program, or one of its threads, died with one of its runtime's `signs` of a want of memory.
pub fn was_refused_memory(run: &Run, signs: &[String]) -> bool {
    let has_sign = |text: &str| signs.iter().any(|sign| text.contains(sign));
    let text = String::from_utf8_lossy(&run.stderr);
    match run.end {
        End::Exited(0) => {
            text.lines().any(|line| line.starts_with("Exception in thread ") && has_sign(line))
                || thread_crash(run).is_some_and(|exception| has_sign(&exception))
        }
        End::Exited(_) | End::Signalled(_) => has_sign(&text),
        _ => false,
    }
}
