//! Single Rust files, assembled from the project's own sources, that a judge builds with bare `rustc`.

use gainsay_packages::task::Export;
use include_dir::Dir;

const SHARED: [&str; 3] = ["budget", "scan", "statement"];

/// `solver_modules` are the problem's in the solvers' crate. `glue` is Rust that defines
/// `statement`, `answers` and `objection` for the exported programs.
pub fn assemble(
    name: &str,
    title: &'static str,
    statement: String,
    solver_modules: &[&str],
    glue: &str,
) -> Export {
    let problems = modules(&gainsay_core::SOURCES, "", &SHARED)
        + &modules(&gainsay_problems::SOURCES, "", &[name]);
    let solvers = modules(&gainsay_solvers::SOURCES, "", solver_modules);
    let program = |role, main| {
        format!("{}{glue}\n{main}\n{problems}pub mod solvers {{\n{solvers}}}\n", head(role))
    };
    Export {
        title,
        statement,
        solution: program("An accepted solution", include_str!("export/solution.rs.in")),
        validator: program("The input validator", include_str!("export/validator.rs.in")),
    }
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
