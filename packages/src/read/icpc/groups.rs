//! The tree of a scored package's test groups, in either version of the format.

use gainsay_core::files::FileError;
use serde_yaml_ng::Value;

use super::settings::{AllSettings, Settings, inherited};
use crate::read::files;
use crate::read::folder::{Folder, Layout};
use crate::read::scoring::{Aggregation, Grader, Member, Scoring, TestGroup};

/// What `secret` is worth in the versioned format, unless it says otherwise.
const USUAL_MAX_SCORE: f64 = 100.0;
const LEGACY_KEYS: [&str; 6] =
    ["on_reject", "grading", "grader_flags", "accept_score", "reject_score", "range"];
const VERSIONED_KEYS: [&str; 4] = ["max_score", "score_aggregation", "require_pass", "scoring"];
const DEFAULT_GRADER_FLAGS: [&str; 10] = [
    "worst_error",
    "no_errors",
    "first_error",
    "always_accept",
    "sum",
    "avg",
    "min",
    "max",
    "ignore_sample",
    "accept_if_any_accepted",
];

pub fn read(
    folder: &Folder,
    settings: &AllSettings,
    minimises: bool,
) -> Result<Scoring, FileError> {
    let program = files::programs(&folder.root.join("graders"))?.into_iter().next();
    let sets = |key: &&str| settings.values().any(|own| own.keys.contains_key(key));
    // problemtools scores by the legacy keys in every version, so its users keep writing them.
    let is_legacy = folder.layout == Layout::Legacy
        || LEGACY_KEYS.iter().any(sets) && !VERSIONED_KEYS.iter().any(sets);
    let reader = Reader { folder, settings, is_legacy, has_grader: program.is_some() };
    let mut root = reader.group("", &Vec::from_iter(0..folder.tests.len()))?;
    let groups = root.walk();
    for (at, group) in groups.iter().enumerate() {
        let is_earlier = |name: &&String| groups[..at].iter().any(|g| g.name == **name);
        let is_outer = |name: &String| group.name.starts_with(&format!("{name}/"));
        if let Some(name) = group.requires.iter().find(|name| !is_earlier(name) || is_outer(name)) {
            let cause = format!("require_pass names `{name}`, which is no earlier group");
            return Err(files::at_key(&settings[&group.name].path, "require_pass", cause));
        }
    }
    let secret = groups.iter().find(|group| group.name == "secret");
    let best = match is_legacy {
        true => reader.range("")?[usize::from(!minimises)],
        false => secret.and_then(|secret| secret.max_points),
    };
    root.max_points = root.max_points.or(best.filter(|_| !minimises));
    Ok(Scoring { root, best, program })
}

struct Reader<'a> {
    folder: &'a Folder,
    settings: &'a AllSettings,
    is_legacy: bool,
    has_grader: bool,
}

impl Reader<'_> {
    fn group(&self, name: &str, tests: &[usize]) -> Result<TestGroup, FileError> {
        let is_legacy = self.is_legacy;
        let mut group = if is_legacy { self.legacy(name)? } else { self.versioned(name)? };
        let subgroup_of = |test: &usize| {
            let test = &self.folder.tests[*test].name;
            let start = if name.is_empty() { 0 } else { name.len() + 1 };
            let subgroup = &test[..start + test[start..].find('/')?];
            let is_marked = name == "secret" && self.settings.contains_key(subgroup);
            (is_legacy || name.is_empty() || is_marked).then_some(subgroup)
        };
        for tests in tests.chunk_by(|a, b| subgroup_of(a) == subgroup_of(b)) {
            match subgroup_of(&tests[0]) {
                Some(subgroup) => group.members.push(Member::Group(self.group(subgroup, tests)?)),
                None => group.members.extend(tests.iter().copied().map(Member::Test)),
            }
        }
        Ok(group)
    }

    fn legacy(&self, name: &str) -> Result<TestGroup, FileError> {
        let choice = |key, [yes, no]: [&str; 2], rule: &str| {
            let parse = |value: &Value| (value == yes || value == no).then(|| value == yes);
            inherited(self.settings, name, &[key], rule, parse)
        };
        let is_custom = match self.has_grader {
            true => choice("grading", ["custom", "default"], "default or custom")?,
            false => {
                choice("grading", ["default"; 2], "default, as graders/ is empty")?.map(|_| false)
            }
        };
        let is_custom = is_custom.unwrap_or(false);
        let is_known = |flag: &String| is_custom || DEFAULT_GRADER_FLAGS.contains(&&**flag);
        let parse = |value: &Value| files::words(value).filter(|flags| flags.iter().all(is_known));
        let rule = format!("among {}", DEFAULT_GRADER_FLAGS.join(", "));
        let score = |key| inherited(self.settings, name, &[key], "a number", number);
        let grader = Grader {
            is_custom,
            flags: inherited(self.settings, name, &["grader_flags"], &rule, parse)?
                .unwrap_or_default(),
            stops_at_rejection: choice("on_reject", ["break", "continue"], "break or continue")?
                .unwrap_or(true),
            accept_score: score("accept_score")?.unwrap_or(1.0),
            reject_score: score("reject_score")?.unwrap_or(0.0),
        };
        // A range that is only inherited says little about this group.
        let has_range = self.settings.get(name).is_some_and(|own| own.keys.contains_key("range"));
        let max_points = self.range(name)?[1].filter(|_| has_range);
        Ok(TestGroup::new(name, Aggregation::Graded(grader), max_points))
    }

    /// The least and the greatest score, where they are finite.
    fn range(&self, name: &str) -> Result<[Option<f64>; 2], FileError> {
        let parse = |value: &Value| {
            let ends = files::words(value)?.into_iter().map(|word| word.parse::<f64>().ok());
            let [least, most] = ends.collect::<Option<Vec<_>>>()?.try_into().ok()?;
            (least <= most).then(|| [least, most].map(|end: f64| end.is_finite().then_some(end)))
        };
        let rule = "two numbers, the lesser first";
        Ok(inherited(self.settings, name, &["range"], rule, parse)?.unwrap_or_default())
    }

    fn versioned(&self, name: &str) -> Result<TestGroup, FileError> {
        match name {
            "" => return Ok(TestGroup::new(name, Aggregation::Sum, None)),
            "sample" => return Ok(TestGroup::new(name, Aggregation::PassFail, Some(0.0))),
            _ => {}
        }
        let mut own = self.settings.get(name).cloned().unwrap_or_default();
        adopt_draft_keys(&mut own);
        let parse = |value: &Value| match value.as_str()? {
            "pass-fail" => Some(Aggregation::PassFail),
            "sum" => Some(Aggregation::Sum),
            "min" => Some(Aggregation::Min),
            _ => None,
        };
        let usual = if name == "secret" { Aggregation::Sum } else { Aggregation::PassFail };
        let aggregation =
            own.get("score_aggregation", "pass-fail, sum or min", parse)?.unwrap_or(usual);
        let parse = |value: &Value| match value == "unbounded" {
            true => Some(None),
            false => number(value).filter(|score| *score >= 0.0).map(Some),
        };
        let max_points = own.get("max_score", "a number from 0 up, or unbounded", parse)?;
        let max_points = max_points.unwrap_or((name == "secret").then_some(USUAL_MAX_SCORE));
        if aggregation == Aggregation::PassFail && max_points.is_none() {
            return Err(files::at_key(
                &own.path,
                "max_score",
                "a pass-fail group needs a max_score",
            ));
        }
        let requires =
            own.get("require_pass", "names of groups", files::words)?.unwrap_or_default();
        Ok(TestGroup { requires, ..TestGroup::new(name, aggregation, max_points) })
    }
}

/// Drafts of the format had the three keys under `scoring`, two of them by other names.
fn adopt_draft_keys(settings: &mut Settings) {
    let Some(scoring) = settings.keys.get("scoring").cloned() else { return };
    let names = [("score", "max_score"), ("aggregation", "score_aggregation")];
    for (draft, key) in names.into_iter().chain([("require_pass", "require_pass")]) {
        settings.keys.extend(scoring.get(draft).map(|value| (key.into(), value.clone())));
    }
}

fn number(value: &Value) -> Option<f64> {
    files::scalar(value)?.trim().parse().ok().filter(|number: &f64| number.is_finite())
}
