//! `check`, with the sandbox on.

use std::fs;
use std::process::Stdio;
use std::time::{Duration, Instant};

use crate::measure::{
    GAINSAY, command, figure, gainsay, json, loop_rate, output, print_rates, program,
};

const CLASS_CASES: &str = "--cases=20000";

/// Against a loop that starts the same program once for each case. The loop gets its cases free.
pub fn against_spawning() {
    let dir = tempfile::tempdir().expect("a folder can be made");
    let folder = dir.path().to_str().expect("its name is text");
    let source =
        |name: &str| program("tests/programs/pawns/right").join(name).display().to_string();
    let (binary, cpp, python, java) =
        (format!("{folder}/sum"), source("sum.cpp"), source("sum.py"), source("Sum.java"));
    output(command(&["g++", "-O2", "-o", &binary, &cpp]), b"");
    output(command(&["javac", "-d", folder, &java]), b"");
    // Past any version manager's shim, which would flatter us.
    let interpreter =
        output(command(&["python3", "-c", "import sys; print(sys.executable, end='')"]), b"");
    let interpreter = String::from_utf8(interpreter).expect("its path is text");
    let draw = |seed: u32| {
        output(
            command(&[GAINSAY, "generate", "pawns", "--cases=1", &format!("--seed={seed}")]),
            b"",
        )
    };
    let inputs: Vec<Vec<u8>> = (0..200).map(draw).collect();

    for (language, source, start) in [
        ("C++", &cpp, vec![&*binary]),
        ("Python", &python, vec![&*interpreter, &python]),
        ("Java", &java, vec!["java", "-cp", folder, "Sum"]),
    ] {
        let theirs =
            loop_rate(|case| drop(output(command(&start), &inputs[case as usize % inputs.len()])));
        // The first run builds, as the loop's program was built beforehand.
        json(gainsay(dir.path(), &["check", "pawns", source, "--cases=1"]));
        let result = json(gainsay(dir.path(), &["check", "pawns", source]));
        let ours = figure(&result["solutions"][0]["cases"]) / figure(&result["seconds"]);
        print_rates(
            &format!("check pawns, {language}, against a process a case"),
            ours,
            theirs,
            100.0,
        );
    }
}

/// Distinct right submissions, built from scratch.
pub fn class_sizes() {
    let source =
        fs::read_to_string(program("tests/programs/pawns/right/sum.c")).expect("it exists");
    let [(few_time, few_memory), (many_time, many_memory)] = [20, 200].map(|size| {
        let dir = tempfile::tempdir().expect("a folder can be made");
        fs::create_dir(dir.path().join("class")).expect("a folder can be made");
        for student in 0..size {
            let path = dir.path().join(format!("class/{student}.c"));
            fs::write(path, format!("{source}int student = {student};\n"))
                .expect("it can be written");
        }
        time_and_memory(gainsay(dir.path(), &["check", "pawns", "class", CLASS_CASES]))
    });
    println!(
        "200 submissions against 20: {many_time:.1} vs {few_time:.1} s = {:.1}× (target: at most 11×), \
         {many_memory} vs {few_memory} MiB",
        many_time / few_time
    );
}

/// Seconds, and the peak of resident MiB in that process alone, without its compilers.
fn time_and_memory(mut command: std::process::Command) -> (f64, u64) {
    let started = Instant::now();
    let mut child = command.stdout(Stdio::null()).spawn().expect("it starts");
    let mut peak = 0;
    let status = loop {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        peak = line.and_then(|line| line.split_whitespace().next()?.parse().ok()).unwrap_or(peak);
        match child.try_wait().expect("it can be waited for") {
            Some(status) => break status,
            None => std::thread::sleep(Duration::from_millis(10)),
        }
    };
    assert!(status.success(), "a right submission was not accepted");
    (started.elapsed().as_secs_f64(), peak / 1024)
}
