//! A problem's test groups, and their folders in a package.

use gainsay_core::files::read_text;
use gainsay_harness::context::Error;
use gainsay_harness::data::Group;
use gainsay_harness::inputs::Inputs;

use crate::open;
use crate::task::Task;

/// The name of the group that is added where every group of a folder has further limits.
const WIDEST: &str = "full";

/// The last has no further limits. It has no name if it is the only one.
pub fn of(task: &Task) -> Result<Vec<Group>, Error> {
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
