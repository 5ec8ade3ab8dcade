//! Single Rust files, assembled from the project's own sources, that a judge builds with bare `rustc`.

use include_dir::Dir;

use gainsay_packages::task::Export;

const SHARED: [&str; 3] = ["budget", "scan", "statement"];
const VALIDATOR: &str = include_str!("templates/validator.rs.in");

pub fn solution(name: &str, export: &Export) -> String {
    built_in("An accepted solution", name, export, include_str!("templates/solution.rs.in"))
}

pub fn validator(name: &str, export: &Export) -> String {
    let main = format!("{VALIDATOR}\n{}", include_str!("templates/validate_built_in.rs.in"));
    built_in("The input validator", name, export, &main)
}

fn built_in(role: &str, name: &str, export: &Export, main: &str) -> String {
    let problems = modules(&gainsay_core::SOURCES, "", &SHARED)
        + &modules(&gainsay_problems::SOURCES, "", &[name]);
    let solvers = modules(&gainsay_solvers::SOURCES, "", export.solver_modules);
    format!("{}{}\n{main}\n{problems}pub mod solvers {{\n{solvers}}}\n", head(role), export.glue)
}

fn head(role: &str) -> String {
    format!(
        "// {role}, assembled by gainsay from its own sources (MIT licence).\n\
         // It needs Rust 1.65 or later: rustc -O --edition 2021\n\
         #![allow(dead_code, unused_imports)]\n\n\
         extern crate self as gainsay_core;\n\
         extern crate self as gainsay_problems;\n\n"
    )
}

/// These modules of the folder `dir`, each with its own modules written out in place.
fn modules(sources: &Dir, dir: &str, names: &[&str]) -> String {
    names
        .iter()
        .map(|name| format!("pub mod {name} {{\n{}}}\n\n", body(sources, dir, name)))
        .collect()
}

fn body(sources: &Dir, dir: &str, name: &str) -> String {
    let paths = [format!("{dir}{name}.rs"), format!("{dir}{name}/mod.rs")];
    let source = paths.iter().find_map(|path| sources.get_file(path)?.contents_utf8());
    let source = source.unwrap_or_else(|| panic!("the module {dir}{name} is among the sources"));
    let mut text = String::new();
    for line in source.lines() {
        let declared = line.strip_suffix(';').and_then(|line| line.split_once("mod "));
        match declared.filter(|(before, _)| before.is_empty() || before.starts_with("pub")) {
            // A module of tests is never compiled, so it can stay empty.
            Some((before, child)) if text.ends_with("#[cfg(test)]\n") => {
                text += &format!("{before}mod {child} {{}}\n");
            }
            Some((before, child)) => {
                text += &format!(
                    "{before}mod {child} {{\n{}}}\n",
                    body(sources, &format!("{dir}{name}/"), child)
                );
            }
            None => text.extend([line, "\n"]),
        }
    }
    text
}
