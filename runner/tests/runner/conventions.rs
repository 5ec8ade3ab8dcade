//! Standards, interpreters and flags: those of a shell, and those of a package's judge.

use std::process::Command;

use gainsay_runner::{Config, End, Recipe, Runner, Start};

use crate::workshop::*;

fn in_package(
    workshop: &Workshop,
    name: &str,
    entrypoint: Option<&str>,
) -> Option<gainsay_runner::Program> {
    let entrypoint = entrypoint.map(str::to_owned);
    let recipe = Recipe { package: true, entrypoint, ..Recipe::from(&workshop.path(name)) };
    built(workshop.runner.build(recipe, &NEVER))
}

#[test]
fn cpp_that_needs_an_older_or_a_newer_standard_gets_it() {
    let workshop = Workshop::new();
    for body in [
        "char s[9]; std::cin >> s + 1; std::cout << s + 1;",
        "std::string s; std::cin >> s; std::cout << s.contains('a') + 41;",
    ] {
        let text = format!("#include <iostream>\nint main() {{ {body} }}");
        let Some(program) = workshop.build("a.cpp", text) else { return };
        assert!(said(run(&program, Start::Fast, &[], "42a")).starts_with("42"));
    }
}

#[test]
fn a_packages_cpp_has_the_newest_standard_and_no_online_judge() {
    let workshop = Workshop::new();
    workshop.write(
        "a.cpp",
        "#if defined ONLINE_JUDGE || __cplusplus <= 202002\n#error\n#endif\nint main() {}",
    );
    assert!(
        in_package(&workshop, "a.cpp", None).is_none_or(|program| said(run(
            &program,
            Start::Fast,
            &[],
            ""
        ))
        .is_empty())
    );
}

#[test]
fn a_packages_java_starts_at_its_entry_point_with_the_judges_stack() {
    let workshop = Workshop::new();
    workshop.write("two/Aux.java", "class Aux { public static void main(String[] a) {} }");
    let deep = "class Sol { static int f(int n) { return n == 0 ? 0 : f(n - 1) + 1; }
        public static void main(String[] a) { System.out.println(f(Integer.parseInt(a[0]))); } }";
    workshop.write("two/Sol.java", deep);
    let Some(program) = in_package(&workshop, "two", Some("Sol")) else { return };
    assert_eq!(said(run(&program, Start::Fast, &["100000"], "")), "100000");
    assert_ne!(run(&program, Start::Fast, &["5000000"], "").end, End::Exited(0));
}

#[test]
fn a_packages_python_runs_on_pypy_among_its_own_files() {
    let workshop = Workshop::new();
    workshop.write("table/a.py", "");
    workshop.write("table/b.py", "print(open('answer.txt').read())");
    workshop.write("table/answer.txt", "42");
    let Some(program) = in_package(&workshop, "table", Some("b.py")) else { return };
    let has_pypy = Command::new("pypy3").arg("--version").output().is_ok();
    assert_eq!(program.language(), if has_pypy { "PyPy" } else { "Python" });
    for start in [Start::Fast, Start::Fast, Start::Fresh] {
        assert_eq!(said(run(&program, start, &[], "")), "42");
    }
}

#[test]
fn a_users_own_sanitizer_flags_work() {
    let workshop = Workshop::new();
    let table = "[c]\ncompile = ['gcc', '-fsanitize=address', '-o', 'main', '{sources}']";
    let languages = gainsay_runner::Languages::load(&workshop.write("table.toml", table)).unwrap();
    let workshop = Workshop::with(Runner::new(Config { languages, ..config() }).unwrap());
    let program =
        workshop.build("a.c", "#include <stdio.h>\nint main() { puts(\"42\"); }").unwrap();
    for start in STARTS {
        assert_eq!(said(run(&program, start, &[], "")), "42");
    }
}

#[test]
fn sources_are_the_files_that_a_judge_would_need() {
    let workshop = Workshop::new();
    workshop.write("used.h", "#include <lib/deep.h>");
    workshop.write("unused.h", "");
    workshop.write("include/lib/deep.h", "");
    let path = workshop.write("a.c", "#include <stdio.h>\n#include \"used.h\"");
    let recipe = Recipe { include: vec![workshop.path("include")], ..Recipe::from(&path) };
    let names: Vec<_> = workshop.runner.sources(recipe).unwrap().into_keys().collect();
    assert_eq!(names, ["a.c", "lib/deep.h", "used.h"]);
}

#[test]
fn a_program_that_uses_the_rarer_headers_has_them() {
    let workshop = Workshop::new();
    workshop.write("digits.h", "std::regex digits(\"[0-9]+\");");
    let text = "#include <bits/stdc++.h>\n#include \"digits.h\"\nint main() {}";
    let Some(program) = workshop.build("a.cpp", text) else { return };
    assert_eq!(run(&program, Start::Fast, &[], "").end, End::Exited(0));
}
