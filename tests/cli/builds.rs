//! Programs that work in a shell work here: their headers, modules, folders and graders.

use std::process::Command;

use crate::{Desk, Ran, has};

const JURY: &str = "--oracle oracle.c --spec input.spec --cases 5";

/// The problem is to double a number.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("input.spec", "n: 1..100\n").write("oracle.c", doubler("", "2 * n"));
    desk
}

fn doubler(preamble: &str, answer: &str) -> String {
    format!(
        "#include <stdio.h>\n{preamble}\nint main() {{ int n; scanf(\"%d\", &n); printf(\"%d\\n\", {answer}); }}"
    )
}

fn ran(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let code = output.status.code().unwrap();
    Ran { code, stdout: text(output.stdout), stderr: text(output.stderr) }
}

#[test]
fn stress_follows_includes_and_notices_when_one_changes() {
    let desk = desk();
    let includes = "#include \"../lib/two.h\"\n#include <atcoder/all>\n#include <far.h>";
    desk.write("round/a.c", doubler(includes, "TWO * n + ZERO + FAR"))
        .write("lib/two.h", "#include \"deep/one.h\"\n#define TWO (ONE + 1)")
        .write("lib/deep/one.h", "#define ONE 1")
        .write("round/atcoder/all", "#include <atcoder/zero.hpp>")
        .write("round/atcoder/zero.hpp", "#define ZERO 0");
    let far = Desk::new();
    far.write("far.h", "#define FAR 0");
    let stress = || {
        ran(desk.command(&format!("stress round/a.c {JURY}")).env("C_INCLUDE_PATH", far.path("")))
    };
    stress().exits(0);
    desk.write("lib/deep/one.h", "#define ONE 2");
    stress().exits(1).says("WA");
}

#[test]
fn check_keeps_strangers_apart_and_names_the_flag() {
    if !has(&["python3"]) {
        return;
    }
    let desk = desk();
    desk.write("class/a.c", doubler("#include \"../two.h\"", "TWO * n"))
        .write("two.h", "#define TWO 2")
        .write("class/copycat.py", "import rival")
        .write("class/rival.py", "print(1)");
    desk.run("check pawns class/a.c").exits(1).says("CE").says("--include");
    desk.run("check pawns class/copycat.py --cases 1").exits(1).says("RTE").says("--include");
}

#[test]
fn a_build_under_stress_sees_no_other_file_outside_the_working_folder() {
    let (desk, elsewhere) = (desk(), Desk::new());
    elsewhere.write("notes.txt", "2");
    let factor = format!("int two =\n#include {:?}\n;", elsewhere.path("notes.txt"));
    desk.write("a.c", doubler(&factor, "two * n"));
    desk.run(&format!("stress a.c {JURY}")).exits(1).says("CE");
}

#[test]
fn stress_finds_modules_beside_the_script_and_installed_for_the_user() {
    if !has(&["python3"]) {
        return;
    }
    let (desk, home) = (desk(), Desk::new());
    let mut python = Command::new("python3");
    python.args(["-m", "site", "--user-site"]).env("PYTHONUSERBASE", home.path(""));
    home.write(&format!("{}/installed.py", ran(&mut python).stdout.trim()), "ZERO = 0");
    desk.write("a.py", "from mine.ops import twice\nprint(twice(int(input())))")
        .write("mine/__init__.py", "")
        .write(
            "mine/ops.py",
            "import installed, two\ntwice = lambda n: two.TWO * n + installed.ZERO",
        )
        .write("two.py", "TWO = 2");
    let stress =
        || ran(desk.command(&format!("stress a.py {JURY}")).env("PYTHONUSERBASE", home.path("")));
    stress().exits(0);
    desk.write("two.py", "TWO = 1 // 0");
    stress().exits(1).says("File \"two.py\", line 1");
}

#[test]
fn a_traceback_has_the_users_file_name() {
    if has(&["python3"]) {
        let desk = desk();
        desk.write("heapq.py", "import heapq\nheapq.heappop([])");
        desk.run(&format!("stress heapq.py {JURY}")).exits(1).says("File \"heapq.py\", line 2");
    }
}

#[test]
fn a_folder_is_one_solution_if_it_is_one_program() {
    let desk = desk();
    let rust = "mod two;\nfn main() { let n: i32 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();
        println!(\"{}\", two::TWO * n); }";
    desk.write("one/a.c", doubler("int twice(int);", "twice(n)"))
        .write("one/b.c", "int twice(int n) { return 2 * n; }")
        .write("two/a.c", doubler("", "2 * n"))
        .write("two/b.c", doubler("", "n + n"))
        .write("project/Cargo.toml", "[package]\nname = 'sol'\nedition = '2024'\n[dependencies]")
        .write("project/src/main.rs", rust)
        .write("project/src/two.rs", "pub const TWO: i32 = 2;");
    let report = desk.run(&format!("stress one two project {JURY} --json")).exits(0).json();
    assert_eq!(report["solutions"].as_array().unwrap().len(), 4);
    desk.write("project/Cargo.toml", "[package]\nname = 'sol'\n[dependencies]\nproconio = '0.5'");
    desk.run(&format!("stress project {JURY}")).exits(2).says("project/target/release/sol");
}

#[test]
fn a_module_that_the_jury_lacks_accuses_no_one() {
    if has(&["python3"]) {
        let desk = desk();
        desk.write("checker.py", "import no_such_module");
        let line =
            format!("stress oracle.c {JURY} --checker checker.py --checker-convention testlib");
        desk.run(&line).exits(3).says("no_such_module");
    }
}

#[test]
fn a_limit_of_the_shell_is_no_verdict() {
    let desk = desk();
    let deep = "int f(int n) { volatile char pad[999]; *pad = 0; return n ? f(n - 1) + *pad : 0; }";
    desk.write("deep.c", doubler(deep, "2 * n + f(50000)"));
    let mut shell = Command::new("sh");
    shell.current_dir(desk.path("")).env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
    let line = format!("ulimit -s 8192; exec \"$0\" stress deep.c {JURY}");
    ran(shell.args(["-c", &line, env!("CARGO_BIN_EXE_gainsay")])).exits(3).says("ulimit -s");
}

#[test]
fn graders_are_built_with_each_solution_in_its_language() {
    if !has(&["g++", "javac", "python3"]) {
        return;
    }
    let desk = desk();
    let java = "public class grader { public static void main(String[] a) {
        System.out.println(new task().twice(new java.util.Scanner(System.in).nextInt())); } }";
    desk.write("jury/grader.cpp", doubler("#include \"task.h\"", "twice(n)"))
        .write("jury/task.h", "int twice(int n);")
        .write("jury/grader.java", java)
        .write("jury/grader.py", "import sys, task\nprint(task.twice(int(sys.stdin.read())))")
        .write("a.cpp", "#include \"task.h\"\nint twice(int n) { return 2 * n; }")
        .write("a.java", "public class task { int twice(int n) { return 2 * n; } }")
        .write("a.py", "def twice(n): return 2 * n")
        .write("wrong.py", "def twice(n): return n * n");
    let graders = "--grader jury/grader.cpp --grader jury/grader.java --grader jury/grader.py";
    desk.run(&format!("stress a.cpp a.java a.py {JURY} {graders}")).exits(0);
    let line = format!("stress wrong.py --oracle a.cpp --spec input.spec {graders}");
    desk.run(&line).exits(1).says("WA").says("--grader jury/grader.py");
    let line = format!("stress a.py {JURY} --grader jury/grader.cpp");
    desk.run(&line).exits(2).says("none of the graders is in Python");
}

#[test]
fn an_unknown_extension_names_the_flag() {
    let desk = desk();
    desk.write("a.zig", "const x = 1;");
    desk.run(&format!("stress a.zig {JURY}")).exits(2).says("--languages");
}

#[test]
fn a_maximum_that_starts_as_garbage_is_found() {
    let desk = desk();
    let most = "int most(int n) { int best; for (int i = 1; i <= n; i++) if (i > best) best = i; return best; }";
    desk.write("a.c", doubler(most, "2 * most(n)"));
    desk.run(&format!("stress a.c {JURY}")).exits(1).says("uninitiali");
}
