//! Adds to a folder's tests only those that kill something new.

use std::path::Path;

use gainsay_core::exit::Exit;
use gainsay_core::files::{FileError, HEADERS, has_extension};
use gainsay_harness::context::Error;
use gainsay_harness::data::{NewTest, Record, Solution};
use gainsay_harness::fault::Fault;
use gainsay_harness::inputs::Validator;

use super::own;
use super::programs::copy;
use super::score::{Scored, audit};
use super::setup::{Built, Setup};
use super::timing::Timing;
use crate::read::{Folder, Layout};
use crate::write::{self, File, legal_name};

/// Deeper than any package, and it ends a circle of links.
const MAX_DEPTH: usize = 32;

pub struct Added<'a> {
    /// The tests as they were.
    pub scored: Scored<'a>,
    /// The new tests' names within the folder, without an extension.
    pub names: Vec<String>,
    /// Their files, and for a copy all that the folder held.
    pub files: Vec<File>,
}

impl Added<'_> {
    /// As `score` would exit now.
    pub fn exit(&self) -> Exit {
        let Scored { score, .. } = &self.scored;
        let is_uncured =
            |record: &Record| record.hunt().is_none_or(|hunt| hunt.findings.is_empty());
        let has_gap =
            self.names.len() < score.new_tests.len() || self.scored.survivors().any(is_uncured);
        match self.scored.exit() {
            Exit::Disagreed
                if !has_gap && score.files.iter().all(|file| file.fault().is_none()) =>
            {
                Exit::Agreed
            }
            exit => exit,
        }
    }
}

pub fn add<'a>(setup: &Setup<'a>, is_copy: bool) -> Result<Added<'a>, Error> {
    let Some(folder) =
        setup.folder().filter(|folder| folder.is_icpc() || folder.layout == Layout::Own)
    else {
        return Err(Error::invalid(
            "--add takes a problem's folder in gainsay's layout, or an ICPC package",
        ));
    };
    let scored = setup.with_setter(|setter| {
        let scored = audit(setup, setter, &own::stored(setup)?)?;
        let tests: Vec<_> = scored.score.new_tests.iter().map(|new| &new.test).collect();
        setter.confirm(&tests)?;
        let accepted = setup.accepted.iter().filter(|_| !setup.has_only_oracle());
        let accepted: Vec<Solution> = accepted.map(Built::solution).collect();
        Timing::new(setup.task.limits.time).measure(setup, setter, &accepted, tests)?;
        Ok(scored)
    })?;
    let mut tests = Vec::new();
    for new in &scored.score.new_tests {
        let Some(dir) = place(setup, folder, new)? else {
            setup.context.remark(format!(
                "a test that kills {} fits none of the package's groups",
                new.target
            ));
            continue;
        };
        let stem = format!("{dir}/added-{}", legal_name(&new.target).replace('.', "-"));
        let mut names =
            (1..).map(|number| if number == 1 { stem.clone() } else { format!("{stem}-{number}") });
        let is_free = |name: &String| {
            let is_there = |extension| {
                folder.root.join(format!("{name}.{extension}")).symlink_metadata().is_ok()
            };
            !["in", "ans"].into_iter().any(is_there)
                && tests.iter().all(|test: &write::Test| test.name != *name)
        };
        let name = names.find(is_free).unwrap_or_default();
        tests.push(write::Test::new(name, &new.test, "", folder.comparison.exact));
    }
    let mut files = write::plain(&tests, "ans");
    if is_copy {
        copy_all(setup, &folder.root, &folder.root, &mut files)?;
    }
    Ok(Added { scored, names: tests.into_iter().map(|test| test.name).collect(), files })
}

/// The folder for a new test. In a package it is that of a secret test whose validators accept it.
fn place(setup: &Setup, folder: &Folder, new: &NewTest) -> Result<Option<String>, Fault> {
    let group = &setup.groups[new.group].name;
    let Some(suite) = &setup.task.suite else {
        let tests = crate::read::entries(&folder.root).unwrap_or_default().into_iter();
        let tests = tests.filter_map(|path| Some(path.file_name()?.to_str()?.to_string()));
        let tests = tests
            .into_iter()
            .find(|name| name.eq_ignore_ascii_case("tests"))
            .unwrap_or("tests".to_string());
        return Ok(Some(format!("{tests}/{group}").trim_end_matches('/').to_string()));
    };
    let mut tried = Vec::new();
    for (index, case) in folder.tests.iter().enumerate().rev() {
        let dir = case.name.rsplit_once('/').map_or("", |(dir, _)| dir);
        let is_groups = folder.scoring.is_none() || dir.rsplit('/').next() == Some(group);
        if dir.starts_with("secret") && is_groups && !tried.contains(&dir) {
            let text = new.test.input.text().as_bytes();
            if suite.validators.of_test(index).objection(text, setup.context.cancel)?.is_none() {
                return Ok(Some(format!("data/{dir}")));
            }
            tried.push(dir);
        }
    }
    Ok(None)
}

/// Hidden files too, since `.timelimit` is one. A link becomes what it leads to within the folder.
fn copy_all(setup: &Setup, root: &Path, dir: &Path, files: &mut Vec<File>) -> Result<(), Error> {
    let unreadable = |error| FileError::new(dir, error);
    let real_root = root.canonicalize().map_err(unreadable)?;
    let mut paths: Vec<_> =
        dir.read_dir().map_err(unreadable)?.flatten().map(|entry| entry.path()).collect();
    paths.sort();
    for path in paths.iter().filter(|path| !path.ends_with(".git")) {
        let name = path.strip_prefix(root).unwrap_or(path);
        let is_inside = path
            .canonicalize()
            .is_ok_and(|real| real.starts_with(&real_root) || has_extension(&real, &HEADERS));
        if !is_inside || name.components().count() > MAX_DEPTH {
            setup
                .context
                .remark(format!("{} is not copied: it leads outside the folder", path.display()));
        } else if path.is_dir() {
            copy_all(setup, root, path, files)?;
        } else if path.is_file() {
            files.push(copy(path, name.display().to_string())?);
        }
    }
    Ok(())
}
