//! Sources as people save them, the cache, and the table of languages.

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use gainsay_runner::{BuildError, Config, Languages, Limits, Runner, Start};

use crate::workshop::*;

const PRINT_VALUE: &str =
    "#include <stdio.h>\n#include \"value.h\"\nint main() { printf(\"%d\", VALUE); }";

fn answer(workshop: &Workshop, path: &Path) -> Option<String> {
    built(workshop.runner.build(path, &NEVER))
        .map(|program| said(run(&program, Start::Fast, &[], "")))
}

fn with_languages(table: &str) -> Workshop {
    let folder = Workshop::new();
    let languages = Languages::load(&folder.write("languages.toml", table)).unwrap();
    Workshop::with(Runner::new(Config { languages, ..config() }).unwrap())
}

#[test]
fn odd_names_byte_order_marks_and_crlf_make_no_difference() {
    let workshop = Workshop::new();
    for (extension, text) in [
        ("C", "#include <stdio.h>\nint main() { int class = 42; printf(\"%d\", class); }"),
        ("CPP", "#include <cstdio>\nint main() { std::puts(\"42\"); }"),
        ("Rs", "fn main() {\nprintln!(\"42\");\n}"),
        ("PY", "if True:\n    print(42)\n"),
        (
            "JAVA",
            "// é\npublic class Odd { public static void main(String[] a) {\nSystem.out.println(42); } }",
        ),
        ("script", "#!/bin/sh\necho 42\n"),
        ("tool", "#!/usr/bin/env python3\nprint(42)\n"),
    ] {
        let name = format!("it's a \"folder\"/-o $(x) {{main}}.{extension}");
        let path = workshop.write(&name, format!("\u{feff}{}", text.replace('\n', "\r\n")));
        assert!(answer(&workshop, &path).is_none_or(|output| output == "42"), "{extension}");
    }
}

#[test]
fn an_executable_runs_as_it_is() {
    let workshop = Workshop::new();
    let program = workshop.try_build("shell", fs::read("/bin/sh").unwrap()).unwrap();
    for start in [Start::Fast, Start::Fast, Start::Fresh] {
        let run = run(&program, start, &["-c", "read x; echo $x$x$LD_PRELOAD"], "21\n");
        assert_eq!((run.start, said(run).as_str()), (start, "2121"));
    }
}

#[test]
fn python_can_import_from_an_include_folder() {
    let home = Workshop::new();
    home.write("outer.py", "from inner import VALUE");
    home.write("inner.py", "VALUE = 42");
    home.write("rival.py", "pass");
    let workshop =
        Workshop::with(Runner::new(Config { include: vec![home.path("")], ..config() }).unwrap());
    let path = workshop.write(
        "a.py",
        "import os, outer\nprint(outer.VALUE, 'rival.py' in os.listdir(os.path.dirname(__file__)))",
    );
    assert!(answer(&workshop, &path).is_none_or(|output| output == "42 False"));
}

#[test]
fn many_cpp_builds_come_to_share_a_precompiled_header() {
    let workshop = Workshop::new();
    // Builds of earlier test runs must not stand in for these.
    let source = |n| {
        format!(
            "// {}\n#include <bits/stdc++.h>\n#include <bits/stdc++.h>\nint main() {{ std::cout << {n}; }}",
            unique_word()
        )
    };
    for number in 0..4 {
        let Some(output) = answer(&workshop, &workshop.write("a.cpp", source(number))) else {
            return;
        };
        assert_eq!(output, number.to_string());
    }
    let mut builds = fs::read_dir(config().cache.unwrap().join("builds")).unwrap().flatten();
    assert!(builds.any(|build| build.path().join("preamble.h.gch").exists()));
}

#[test]
fn a_folder_can_be_one_program() {
    let workshop = Workshop::new();
    for (name, text) in [
        ("c/a.c", "#include <stdio.h>\n#include \"lib/b.h\"\nint main() { printf(\"%d\", b()); }"),
        ("c/lib/b.h", "int b(void);"),
        ("c/lib/b.c", "int b(void) { return 42; }"),
        ("python/__main__.py", "import helper\nprint(helper.VALUE)"),
        ("python/helper.py", "VALUE = 42"),
        ("java/A.java", "public class A { static int value = 42; }"),
        (
            "java/B.java",
            "public class B { public static void main(String[] a) { System.out.println(A.value); } }",
        ),
        ("scripts/build", "#!/bin/sh\nset -e\necho 'echo 42' > made\nchmod +x made"),
        ("scripts/run", "#!/bin/sh\n. \"$(dirname \"$0\")/made\""),
    ] {
        workshop.write(name, text);
    }
    for folder in ["c", "python", "java", "scripts"] {
        assert!(
            answer(&workshop, &workshop.path(folder)).is_none_or(|output| output == "42"),
            "{folder}"
        );
    }
}

#[test]
fn an_unusable_file_is_named_with_the_reason() {
    let workshop = Workshop::new();
    for (path, reason) in [
        (workshop.path("missing.cpp"), "no such file"),
        (workshop.write("empty.py", " \r\n"), "empty"),
        (workshop.write("binary.cpp", b"\x7fELF\0\0"), "binary"),
        (workshop.write("notes/a.txt", "hello"), "unknown kind"),
        (workshop.path("notes"), "no source file"),
    ] {
        let error = workshop.runner.build(&path, &NEVER).unwrap_err();
        let message = error.to_string();
        assert!(matches!(error, BuildError::Unusable { .. }), "{message}");
        assert!(
            message.starts_with(path.to_str().unwrap()) && message.contains(reason),
            "{message}"
        );
    }
}

#[test]
fn a_compile_error_comes_with_the_first_messages() {
    let workshop = Workshop::new();
    for (name, text, expected) in [
        ("a.c", "int main() {\nreturn x; }", "a.c:2:"),
        ("b.c", "int absent(); int main() { return absent(); }", "undefined"),
        ("a.py", "print(1)\nprint(", "line 2"),
        ("a.java", "class A {}", "main"),
    ] {
        let messages = workshop.refusal(name, text);
        assert!(
            messages.as_ref().is_none_or(|messages| messages.contains(expected)),
            "{messages:?}"
        );
    }
}

#[test]
fn a_compiler_that_runs_or_grows_without_end_is_stopped() {
    // About 16 million tokens: large, but with an end of its own.
    let macros = (1..=8).map(|n| format!("#define M{n} {}\n", format!("M{} ", n - 1).repeat(8)));
    let text =
        format!("#define M0 1,\n{}char a[] = {{M8}};\nint main() {{}}", macros.collect::<String>());
    for (limits, cause) in [
        (
            Limits { cpu: Duration::from_millis(300), memory: 2048 * MIB, ..LIMITS },
            "did not finish",
        ),
        (Limits { memory: 64 * MIB, ..LIMITS }, "more than 64 MiB"),
    ] {
        let workshop =
            Workshop::with(Runner::new(Config { build_limits: limits, ..config() }).unwrap());
        let messages = workshop.refusal("a.c", &text).unwrap();
        assert!(messages.contains(cause), "{messages}");
    }
}

#[test]
fn a_build_can_be_cancelled_halfway() {
    let workshop = Workshop::new();
    let (cancel, word) = (AtomicBool::new(false), unique_word());
    workshop.write("slow/build", format!("sh -c 'sleep 60; :' {word}"));
    std::thread::scope(|scope| {
        let building = scope.spawn(|| workshop.runner.build(&workshop.path("slow"), &cancel));
        eventually(|| processes_with(&word) > 0);
        cancel.store(true, Ordering::Relaxed);
        assert!(matches!(building.join().unwrap(), Err(BuildError::Cancelled)));
    });
    assert_eq!(processes_with(&word), 0);
}

#[test]
fn the_cache_follows_the_source_and_its_headers_and_nothing_else() {
    let home = Workshop::new();
    home.write("include/value.h", "#define VALUE 1");
    let config =
        Config { cache: Some(home.path("cache")), include: vec![home.path("include")], ..config() };
    let workshop = Workshop::with(Runner::new(config).unwrap());
    let path = workshop.write("a.c", PRINT_VALUE);
    let builds = || fs::read_dir(home.path("cache/builds")).unwrap().count();
    assert_eq!(answer(&workshop, &path).unwrap(), "1");
    let before = builds();
    workshop.write("unrelated.c", "int main() {}");
    workshop.write("a.c", PRINT_VALUE);
    assert_eq!((answer(&workshop, &path).unwrap().as_str(), builds()), ("1", before));
    home.write("include/value.h", "#define VALUE 2");
    assert_eq!(answer(&workshop, &path).unwrap(), "2");
    workshop.write("value.h", "#define VALUE 3");
    assert_eq!(answer(&workshop, &path).unwrap(), "3");
    workshop.write("a.c", PRINT_VALUE.replace("VALUE", "VALUE + 1"));
    assert_eq!(answer(&workshop, &path).unwrap(), "4");
}

#[test]
fn a_user_can_add_a_language_and_a_changed_compiler_builds_anew() {
    use std::os::unix::fs::PermissionsExt;
    let tools = Workshop::new();
    let compiler = tools.path("compiler");
    let table = format!(
        "[toy]\nextensions = ['.toy']\ncompile = [{compiler:?}]\nrun = ['cat', '{{folder}}/out']"
    );
    let workshop = with_languages(&table);
    for version in ["1", "22"] {
        tools.write("compiler", format!("#!/bin/sh\necho {version} > out"));
        fs::set_permissions(&compiler, fs::Permissions::from_mode(0o755)).unwrap();
        assert_eq!(answer(&workshop, &workshop.write("a.TOY", "text")).unwrap(), version);
    }
}

#[test]
fn a_user_can_override_single_keys() {
    let workshop = with_languages(
        "\u{feff}[C]\r\ntime_multiplier = 4\r\n[rust]\r\ncompile = ['no-such-compiler']\r\n",
    );
    assert_eq!(workshop.actor().time_multiplier(), 4.0);
    let error = workshop.try_build("a.rs", "fn main() {}").unwrap_err();
    assert!(
        matches!(error, BuildError::MissingTool { .. })
            && error.to_string().contains("no-such-compiler")
    );
}

#[test]
fn a_faulty_table_of_languages_is_refused_with_its_place() {
    let workshop = Workshop::new();
    for (table, expected) in [
        ("[c]\nspeed = 1", "line 2"),
        ("[zig]\nrun = ['zig']", "[zig]"),
        ("[c]\ntime_multiplier = 0", "0.01"),
    ] {
        let message =
            Languages::load(&workshop.write("table.toml", table)).unwrap_err().to_string();
        assert!(message.contains("table.toml") && message.contains(expected), "{message}");
    }
}

#[test]
fn a_damaged_cache_entry_is_built_again() {
    let home = Workshop::new();
    let config = Config { cache: Some(home.path("cache")), ..config() };
    let workshop = Workshop::with(Runner::new(config).unwrap());
    workshop.write("value.h", "#define VALUE 7");
    let path = workshop.write("a.c", PRINT_VALUE);
    let damages: [fn(&Path); 3] = [
        |file| fs::write(file, vec![0; fs::metadata(file).unwrap().len() as usize]).unwrap(),
        |file| fs::remove_file(file).unwrap(),
        |file| {
            drop(
                fs::remove_dir_all(file.parent().unwrap())
                    .and_then(|()| fs::write(file.parent().unwrap(), "")),
            )
        },
    ];
    for damage in damages {
        assert_eq!(answer(&workshop, &path).unwrap(), "7");
        let entries = fs::read_dir(home.path("cache/builds")).unwrap().flatten();
        damage(&entries.map(|entry| entry.path().join("main")).find(|main| main.exists()).unwrap());
    }
    assert_eq!(answer(&workshop, &path).unwrap(), "7");
}

#[test]
fn the_header_of_ones_own_program_is_precompiled_at_the_first_edit() {
    let home = Workshop::new();
    let config = Config { cache: Some(home.path("cache")), own_programs: true, ..config() };
    for edits in 0..3 {
        let workshop = Workshop::with(Runner::new(config.clone()).unwrap());
        let text = format!(
            "// mine\n#pragma GCC optimize(\"O3\")\n#define NDEBUG\n#include <cassert>\n#include <cstdio>
            int main() {{ assert(false); std::printf(\"{edits}\"); }}"
        );
        let Some(output) = answer(&workshop, &workshop.write("a.cpp", text)) else { return };
        let builds = fs::read_dir(home.path("cache/builds")).unwrap().flatten();
        let headers = builds.filter(|build| build.path().join("preamble.h.gch").exists()).count();
        assert_eq!((output, headers), (edits.to_string(), edits.min(1)));
    }
}
