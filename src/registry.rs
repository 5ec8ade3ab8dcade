//! What the PROBLEM on a command line stands for. Built-in problems are registered here alone.

use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};
use gainsay_builtin::pawns::PawnsProblem;
use gainsay_builtin::tetris::TetrisProblem;
use gainsay_builtin::{BuiltIn, task};
use gainsay_core::files::{has_extension, read_text};
use gainsay_harness::compare::Tokens;
use gainsay_harness::judge::BatchJudge;
use gainsay_packages::open;
use gainsay_packages::read::Folder;
use gainsay_packages::task::{Need, Task};
use gainsay_problems::rules_file;
use gainsay_problems::tetris::Rules;

use crate::options::ProblemArgs;

type Open = fn(&Rules) -> Task;

const BUILT_IN: [(&str, Open); 2] = [
    (PawnsProblem::NAME, |_| task(PawnsProblem)),
    (TetrisProblem::NAME, |rules| task(TetrisProblem::new(rules))),
];

pub fn names() -> impl Iterator<Item = &'static str> {
    BUILT_IN.iter().map(|&(name, _)| name)
}

pub fn built_in(name: &str, rules: &Rules) -> Option<Task> {
    let found = BUILT_IN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    found.map(|(_, open)| open(rules))
}

/// A built-in problem under the rules that a fixture or a campaign has stored.
pub fn reopen(name: &str, rules: &str) -> Result<Option<Task>> {
    if !names().any(|known| known == name) {
        return Ok(None);
    }
    let rules =
        if rules.is_empty() { rules_file::default_rules() } else { rules_file::read(rules)? };
    Ok(built_in(name, &rules))
}

pub fn tetris_rules(args: &ProblemArgs) -> Result<Rules> {
    let Some(path) = &args.rules else { return Ok(rules_file::default_rules()) };
    rules_file::read(&read_text(path)?).map_err(|e| anyhow!("{}: {e}", path.display()))
}

/// Whether the argument names a folder. A built-in problem's name wins, and `./` gets round that.
pub fn is_folder(argument: &str) -> bool {
    !names().any(|name| name.eq_ignore_ascii_case(argument)) && Path::new(argument).is_dir()
}

/// A problem's folder, with the flags that override its settings.
pub fn read_folder(argument: &str, args: &ProblemArgs) -> Result<Folder> {
    let mut folder = Folder::read(Path::new(argument))?;
    let has_judge = !folder.checkers.is_empty() || folder.interactor.is_some();
    let has_own_way = folder.is_package() || folder.comparison.exact || has_judge;
    ensure!(
        !(args.ignore_case && has_own_way),
        "--ignore-case: {argument} has its own way to compare outputs"
    );
    folder.comparison.ignore_case |= args.ignore_case;
    Ok(folder)
}

pub fn open(need: Need, argument: &str, args: &ProblemArgs) -> Result<Task> {
    if is_folder(argument) {
        let (folder, reserved) = (read_folder(argument, args)?, Vec::from_iter(names()));
        return Ok(open::open(folder, need, &reserved, args.context()?)?);
    }
    if has_extension(Path::new(argument), &["spec", "ctd"]) {
        ensure!(
            need <= Need::Inputs,
            "{argument} describes only the inputs: pass it to `stress` as --spec"
        );
        let (parts, context) =
            (open::Parts { spec: Some(argument.into()), ..Default::default() }, args.context()?);
        return Ok(Task::of_inputs(parts.inputs(context)?, argument, context.limits(parts.limits)));
    }
    let Some(mut task) = built_in(argument, &tetris_rules(args)?) else {
        let names = names().collect::<Vec<_>>().join(", ");
        bail!("`{argument}` is neither a built-in problem ({names}) nor a folder");
    };
    if args.ignore_case {
        task.problem.judge = std::sync::Arc::new(BatchJudge(Tokens::ICPC));
    }
    Ok(Task { limits: args.context()?.limits(task.limits), ..task })
}

/// The named problems, or else the built-in ones. With a mistake, those that have it.
pub fn open_all(
    arguments: &[String],
    mistake: Option<&str>,
    args: &ProblemArgs,
    need: Need,
) -> Result<Vec<Task>> {
    let mut distinct: Vec<&str> = Vec::new();
    let given = arguments.iter().map(String::as_str);
    for name in given.chain(names().filter(|_| arguments.is_empty()).map(|n| n as &str)) {
        if !distinct.contains(&name) {
            distinct.push(name);
        }
    }
    let tasks = distinct.iter().map(|name| open(need, name, args));
    let mut tasks = tasks.collect::<Result<Vec<_>>>()?;
    if let Some(name) = mistake.filter(|_| arguments.is_empty()) {
        tasks.retain(|task| task.mistake(name).is_ok());
        if tasks.is_empty() {
            bail!("no problem has a mistake `{name}`; `gainsay list` names them");
        }
    }
    Ok(tasks)
}
