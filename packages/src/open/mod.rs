//! Turns a folder, or `stress`'s loose files, into a problem that is ready for work.

mod identity;
mod package;
mod parts;
mod promises;
mod reference;
mod solvers;
mod subtasks;

use gainsay_harness::context::{Context, Error};

use crate::read::Folder;
pub use crate::suite::build::{build_solution, is_foreign, reason};
use crate::task::{Need, Task, TestFile};
pub use identity::name;
pub use package::interpreter_remark;
pub use parts::{Part, Parts, grammar};
pub use promises::{Verified, broken_by_verdict, ensure_submissions, verify};
pub use solvers::solution_paths;
pub use subtasks::{Scope, Subtask, subtasks};

/// Builds what `need` asks for, on the current rayon pool. The task's name is none of `reserved`.
pub fn open(
    folder: Folder,
    need: Need,
    reserved: &[&str],
    context: &Context,
) -> Result<Task, Error> {
    if need >= Need::Judging {
        package::remark(&folder, context);
    }
    let mut task = match folder.is_package() {
        true => reference::open(&folder, need, context)?,
        false => open_own(&folder, need, context)?,
    };
    task.problem.name = name(&folder, reserved);
    task.problem.rules = identity::rules(&folder);
    task.folder = Some(folder.clone());
    if need >= Need::Judging && !folder.is_package() && !folder.is_dialogue() {
        task.problem.accepted = solvers::stand_ins(&folder, &task, context)?;
    }
    if need == Need::Solvers {
        task.solvers = solvers::accepted(&folder, &task, context)?;
    }
    Ok(task)
}

fn open_own(folder: &Folder, need: Need, context: &Context) -> Result<Task, Error> {
    let (parts, argument) = (Parts::of(folder)?, folder.root.to_string_lossy());
    let limits = context.limits(parts.limits);
    if need <= Need::Inputs {
        return Ok(Task::of_inputs(parts.inputs(context)?, &argument, limits));
    }
    let tests = folder.tests.iter();
    let tests = tests.map(|t| TestFile { input: t.input.clone(), answer: t.answer.clone() });
    Ok(Task { tests: tests.collect(), ..Task::bare(parts.assemble(context)?, &argument, limits) })
}
