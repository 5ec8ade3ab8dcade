//! `gainsay list`.

use anyhow::Result;
use gainsay_core::generator::Profile;
use gainsay_core::text::indented;
use gainsay_packages::task::{Need, Task};
use serde::Serialize;

use crate::exit::Exit;
use crate::options::ProblemArgs;
use crate::registry;
use crate::terminal::{print, print_json};

#[derive(clap::Args)]
pub struct Args {
    /// Built-in problems or problems' folders [default: the built-in ones]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    problem_args: ProblemArgs,
}

#[derive(Serialize)]
struct ListJson<'a> {
    problems: Vec<ProblemJson<'a>>,
}

#[derive(Serialize)]
struct ProblemJson<'a> {
    name: &'a str,
    profiles: Vec<&'a str>,
    shapes: Vec<&'a str>,
    mistakes: Vec<&'a str>,
}

pub fn run(args: &Args) -> Result<Exit> {
    let tasks = registry::open_all(&args.problems, None, &args.problem_args, Need::Validation)?;
    if args.json {
        print_json(&ListJson { problems: tasks.iter().map(json).collect() })?;
    } else {
        print(&tasks.iter().map(text).collect::<Vec<_>>().join("\n"))?;
    }
    Ok(Exit::Agreed)
}

fn json(task: &Task) -> ProblemJson<'_> {
    ProblemJson {
        name: &task.problem.name,
        profiles: profiles(task).iter().map(|profile| profile.name).collect(),
        shapes: shapes(task),
        mistakes: task.problem.mistakes.iter().map(|mistake| mistake.name).collect(),
    }
}

fn profiles(task: &Task) -> &[Profile] {
    task.problem.inputs.drawing_generator().map_or(&[], |generator| generator.profiles())
}

fn shapes(task: &Task) -> Vec<&str> {
    let generator = task.problem.inputs.drawing_generator();
    generator.iter().flat_map(|generator| generator.shapes()).map(|shape| &*shape.name).collect()
}

fn text(task: &Task) -> String {
    let section = |title: &str, rows: Vec<(&str, &str)>| {
        let width = rows.iter().map(|(name, _)| name.len()).max();
        let Some(width) = width else { return String::new() };
        let lines = rows.iter().map(|(name, about)| {
            format!("    {name:width$}  {about}").trim_end().to_string() + "\n"
        });
        format!("  {title}\n{}", lines.collect::<String>())
    };
    let mistakes = task.problem.mistakes.iter().map(|m| (m.name, m.behaviour));
    let mut text = format!("{}\n", task.problem.name);
    if let Some(variant) = task.variant() {
        text += &format!("  {}\n{}", variant.parts, indented(&variant.drawing));
    }
    if let Some(folder) = &task.folder {
        let specs: Vec<String> =
            folder.groups.iter().map(|g| g.spec.display().to_string()).collect();
        text += &section(
            "groups",
            folder.groups.iter().zip(&specs).map(|(g, s)| (&*g.name, &**s)).collect(),
        );
        text += &section("solutions", folder.submissions.iter().map(|s| (&*s.name, "")).collect());
    }
    text += &section("profiles", profiles(task).iter().map(|p| (p.name, p.about)).collect());
    let lines: Vec<String> = shapes(task).chunks(4).map(|names| names.join(", ")).collect();
    text += &section("shapes", lines.iter().map(|line| (&**line, "")).collect());
    text + &section("mistakes, each of which behaves as if", mistakes.collect())
}
