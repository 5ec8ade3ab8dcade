//! What a file's name says about its part in a stress test.

use std::fmt;
use std::path::{Path, PathBuf};

use gainsay_core::files::has_extension;
use gainsay_runner::Languages;

use super::stem;

/// Words that may stand beside a role's name and change nothing, as in `brute_force`.
const FILLERS: [&str; 7] = ["force", "sol", "solution", "test", "tests", "input", "output"];
/// A file that belongs to one problem of a contest carries a label such as `b` or `c2`.
const LONGEST_LABEL: usize = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Oracle,
    Generator,
    Spec,
    Statement,
    Validator,
    Checker,
    Interactor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    /// Named after the role alone: `brute.py`.
    General,
    /// Named after the solution too: `a_brute.py` beside `a.cpp`.
    Own,
}

impl Role {
    /// `check` and `test` are missing, since those are mostly people's own stress scripts.
    fn names(self) -> &'static [&'static str] {
        match self {
            Role::Oracle => &["oracle", "brute", "bruteforce", "bf", "naive", "slow", "correct"],
            Role::Generator => &["gen", "generator", "generate"],
            Role::Spec => &["input", "spec", "problem"],
            Role::Statement => &["statement", "problem", "task"],
            Role::Validator => &["validator", "validate", "val"],
            Role::Checker => &["checker", "chk"],
            Role::Interactor => &["interactor"],
        }
    }

    /// Whether the file is of the right type. A program must be a source: an executable beside it
    /// may be stale.
    pub(super) fn takes(self, file: &Path, languages: &Languages) -> bool {
        match self {
            Role::Spec => has_extension(file, &["spec"]),
            Role::Statement => has_extension(file, &["md", "html", "htm", "tex", "txt"]),
            _ => languages.knows(file),
        }
    }

    pub(super) fn fit(self, file: &Path, solution: &str, neighbours: &[PathBuf]) -> Option<Fit> {
        let (mut rest, own) = (words(&stem(file)), words(solution));
        match rest.iter().position(|word| self.names().contains(&word.as_str())) {
            Some(at) => drop(rest.remove(at)),
            // Their extension says what they are, but `a.txt` is as likely an input.
            None if self == Role::Spec => {}
            None if self == Role::Statement && !has_extension(file, &["txt"]) => {
                return (rest == own).then_some(Fit::Own);
            }
            None => return None,
        }
        if rest == own {
            return Some(Fit::Own);
        }
        let belongs_to_another = neighbours
            .iter()
            .any(|other| other != file && !rest.is_empty() && words(&stem(other)) == rest);
        rest.retain(|word| !FILLERS.contains(&word.as_str()) && word.parse::<u32>().is_err());
        // Generators come in kinds, such as `gen_tree`. A `slow_wrong` is no oracle.
        let has_kinds = matches!(self, Role::Generator | Role::Spec);
        let is_kind = has_kinds && rest.iter().all(|word| word.len() > LONGEST_LABEL);
        (!belongs_to_another && (rest.is_empty() || is_kind)).then_some(Fit::General)
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// `BruteForce2` is `brute`, `force` and `2`.
fn words(stem: &str) -> Vec<String> {
    let (mut spaced, mut last) = (String::new(), ' ');
    for c in stem.chars() {
        if c.is_numeric() != last.is_numeric() || c.is_uppercase() && last.is_lowercase() {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphanumeric() { c } else { ' ' });
        last = c;
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fit(role: Role, file: &str) -> Option<Fit> {
        role.fit(Path::new(file), "a", &["maze.cpp".into(), file.into()])
    }

    #[test]
    fn a_name_fits_in_any_spelling() {
        for name in ["brute.py", "BruteForce.java", "brute_force2.cpp", "sol-naive.rs", "BF.c"] {
            assert_eq!(fit(Role::Oracle, name), Some(Fit::General), "{name}");
        }
        assert_eq!(fit(Role::Generator, "gen_tree.py"), Some(Fit::General));
        assert_eq!(fit(Role::Spec, "limits.spec"), Some(Fit::General));
    }

    #[test]
    fn a_file_named_after_the_solution_fits_best() {
        assert_eq!(fit(Role::Oracle, "A_brute.py"), Some(Fit::Own));
        assert_eq!(fit(Role::Generator, "genA.py"), Some(Fit::Own));
        assert_eq!(fit(Role::Spec, "a.spec"), Some(Fit::Own));
        assert_eq!(fit(Role::Statement, "a.html"), Some(Fit::Own));
    }

    #[test]
    fn another_problems_file_and_a_chance_likeness_do_not_fit() {
        for name in ["b_brute.py", "slow_wrong.cpp", "too_slow.py", "slowly.py", "maze_naive.c"] {
            assert_eq!(fit(Role::Oracle, name), None, "{name}");
        }
        for name in ["gen_b.py", "gen_maze.py", "general.py"] {
            assert_eq!(fit(Role::Generator, name), None, "{name}");
        }
        assert_eq!(fit(Role::Spec, "b.spec"), None);
        assert_eq!(fit(Role::Statement, "a.txt"), None);
        assert_eq!(fit(Role::Statement, "README.md"), None);
    }
}
