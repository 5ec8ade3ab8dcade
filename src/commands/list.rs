//! `gainsay list`.

use anyhow::Result;
use gainsay_core::generator::Profile;
use serde_json::json;

use crate::builtin::tetris::drawing;
use crate::exit::Exit;
use crate::options::ProblemArgs;
use crate::subject::{Need, Subject};
use crate::terminal::{indented, print, print_json};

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

pub fn run(args: &Args) -> Result<Exit> {
    let subjects = Subject::open_all(&args.problems, None, &args.problem_args, Need::Inputs)?;
    if args.json {
        let describe = |subject: &Subject| {
            json!({
                "name": subject.problem.name,
                "profiles": profiles(subject).iter().map(|p| p.name).collect::<Vec<_>>(),
                "mistakes": subject.problem.mistakes.iter().map(|m| m.name).collect::<Vec<_>>(),
            })
        };
        print_json(&json!({ "problems": subjects.iter().map(describe).collect::<Vec<_>>() }))?;
    } else {
        print(&subjects.iter().map(text).collect::<Vec<_>>().join("\n"))?;
    }
    Ok(Exit::Agreed)
}

fn profiles(subject: &Subject) -> &[Profile] {
    subject.problem.inputs.drawing_generator().map_or(&[], |generator| generator.profiles())
}

fn text(subject: &Subject) -> String {
    let section = |title: &str, rows: Vec<(&str, &str)>| {
        let width = rows.iter().map(|(name, _)| name.len()).max();
        let Some(width) = width else { return String::new() };
        let lines = rows.iter().map(|(name, about)| {
            format!("    {name:width$}  {about}").trim_end().to_string() + "\n"
        });
        format!("  {title}\n{}", lines.collect::<String>())
    };
    let mistakes = subject.problem.mistakes.iter().map(|m| (m.name, m.behaviour));
    let mut text = format!("{}\n", subject.problem.name);
    if let Some(rules) = &subject.tetris_rules {
        text += &format!("  pieces\n{}", indented(&drawing::pieces(rules)));
    }
    if let Some(folder) = &subject.folder {
        let specs: Vec<String> =
            folder.groups.iter().map(|g| g.spec.display().to_string()).collect();
        text += &section(
            "groups",
            folder.groups.iter().zip(&specs).map(|(g, s)| (&*g.name, &**s)).collect(),
        );
        text += &section("solutions", folder.submissions.iter().map(|s| (&*s.name, "")).collect());
    }
    text += &section("profiles", profiles(subject).iter().map(|p| (p.name, p.about)).collect());
    text + &section("mistakes, each of which behaves as if", mistakes.collect())
}
