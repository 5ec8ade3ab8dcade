//! A problem's test groups, with their points and their folders in a package.

use gainsay_core::files::read_text;
use gainsay_harness::context::{Context, Error};
use gainsay_harness::data::Group;
use gainsay_harness::inputs::Inputs;

use crate::open::{self, Scope};
use crate::read::{Folder, Scoring};
use crate::task::Task;

/// The name of the group that is added where every group of a folder has further limits.
const WIDEST: &str = "full";

/// The last has no further limits. It has no name if it is the only one.
pub fn of(task: &Task, context: &Context) -> Result<Vec<Group>, Error> {
    if let Some(scoring) = task.folder.as_ref().and_then(|folder| folder.scoring.as_ref()) {
        return of_package(task, scoring, context);
    }
    let mut groups = task.setting.as_ref().map(|setting| setting.groups()).unwrap_or_default();
    let Some(folder) = task.folder.as_ref().filter(|folder| !folder.groups.is_empty()) else {
        groups.extend(groups.is_empty().then(Group::default));
        return Ok(groups);
    };
    let own = folder.spec.as_deref().map(read_text).transpose()?;
    for group in &folder.groups {
        let is_narrower = Some(read_text(&group.spec)?) != own;
        let grammar = is_narrower.then(|| open::grammar(&group.spec)).transpose()?;
        let inputs = grammar.map(|grammar| Inputs { grammar: Some(grammar), ..Inputs::default() });
        let spec = group.spec.strip_prefix(&folder.root).unwrap_or(&group.spec);
        let about = format!("what {} allows", spec.display());
        groups.push(Group { name: group.name.clone(), about, inputs, rule: None });
    }
    groups.sort_by_key(|group| group.inputs.is_none());
    if groups.iter().all(|group| group.inputs.is_some()) {
        let mut name = WIDEST.to_string();
        while groups.iter().any(|group| group.name.eq_ignore_ascii_case(&name)) {
            name.push('_');
        }
        groups.push(Group { name, about: "no further limits".to_string(), ..Group::default() });
    }
    Ok(groups)
}

/// The groups that a test can be added to: their limits are known, and one more test moves no points.
fn of_package(task: &Task, scoring: &Scoring, context: &Context) -> Result<Vec<Group>, Error> {
    let (tree, mut groups, mut widest) = (scoring.root.walk(), Vec::new(), Group::default());
    for subtask in open::subtasks(task, context)? {
        let name = subtask.name.rsplit('/').next().unwrap_or_default().to_string();
        match subtask.scope {
            _ if !tree.iter().any(|own| own.name == subtask.name && own.falls_at_once()) => {}
            Scope::Filtered(own) | Scope::Drawn(own) => {
                groups.push(Group { name, inputs: Some(own.inputs), ..Group::default() })
            }
            Scope::Whole => widest.name = name,
            Scope::Unknown => {}
        }
    }
    groups.push(widest);
    Ok(groups)
}

/// What a group is worth to a solution that passes it and the groups that it requires.
pub struct Points {
    pub points: f64,
    pub requires: Vec<usize>,
}

/// One for each group, or none if the folder gives no points.
pub fn points(folder: Option<&Folder>, groups: &[Group]) -> Vec<Points> {
    let declared = folder.map_or(&[][..], |folder| &folder.groups);
    let index =
        |name: &String| groups.iter().position(|group| group.name.eq_ignore_ascii_case(name));
    let points = |group: &Group| {
        let own = declared.iter().find(|own| own.name == group.name);
        let requires = own.iter().flat_map(|own| &own.requires).filter_map(index).collect();
        Points { points: own.and_then(|own| own.points).unwrap_or(0.0), requires }
    };
    let is_scored = declared.iter().any(|group| group.points.is_some());
    groups.iter().filter(|_| is_scored).map(points).collect()
}

/// A solution's points and the most that there are, if there are any.
pub fn score(groups: &[Points], passes: impl Fn(usize) -> bool) -> Option<(f64, f64)> {
    let earned = groups
        .iter()
        .enumerate()
        .filter(|(index, own)| passes(*index) && own.requires.iter().all(|&g| passes(g)));
    (!groups.is_empty()).then(|| {
        (earned.map(|(_, own)| own.points).sum(), groups.iter().map(|own| own.points).sum())
    })
}

/// The folder below `data/` for the tests of a group, or for the samples. A judge takes groups in
/// the order of their names, so they are numbered unless that is their order already.
pub fn folder_of(groups: &[Group], group: Option<usize>) -> String {
    match group.map(|index| (index + 1, groups[index].name.as_str())) {
        None => "sample".to_string(),
        Some((_, "")) => "secret".to_string(),
        Some((_, name)) if groups.is_sorted_by_key(|g| &g.name) => format!("secret/{name}"),
        Some((number, name)) => format!("secret/{number:02}-{name}"),
    }
}
