//! Whole outputs, each stream apart. After an intended change, run these with `INSTA_UPDATE=always`
//! and read the difference.

use std::fs;

use super::{Desk, has};

/// What differs from run to run, or with any tuning of the search.
const FILTERS: [(&str, &str); 10] = [
    (r"(?s)<style>.*</style>", "<style/>"),
    (r"\b\d+\.\d+ s\b", "T s"),
    (r" +\d+ MiB", " M MiB"),
    (r#"(seconds": |_bytes": |"runs": |"count": |time=")[\d.e-]+"#, "${1}N"),
    (r"[\d,]+ (runs?|hits?|a second)\b", "N $1"),
    (r"(?m)^(.*?,\d+,\d+),\d+,[\d.]+,\d+,", "$1,N,N,N,"),
    (r"<dd>\d+\.\d</dd>", "<dd>T</dd>"),
    (r"[0-9a-f]{16}\.in", "HASH.in"),
    (r"N (run|hit)\b", "N ${1}s"),
    (r"(?m) +$", ""),
];

fn snapshot(name: &str, text: &str) {
    let mut settings = insta::Settings::clone_current();
    settings.set_filters(FILTERS);
    settings.set_omit_expression(true);
    settings.set_prepend_module_to_snapshot(false);
    settings.bind(|| insta::assert_snapshot!(name, text));
}

fn transcript(desk: &Desk, line: &str) -> String {
    let ran = desk.run(line);
    let (code, out, err) = (ran.code, ran.stdout, ran.stderr);
    format!("$ gainsay {line}\nexit {code}\n--- stdout\n{out}--- stderr\n{err}")
}

/// Three solutions to a problem with ten inputs, which are all among its tests.
fn class() -> Option<Desk> {
    let desk = Desk::new();
    desk.write("p/input.spec", "a: 0..9\n").write("p/oracle.py", "print(input())");
    for a in 0..=9 {
        desk.write(&format!("p/tests/{a}.in"), format!("{a}\n"));
    }
    desk.write("right.py", "print(input())").write("nine.py", "print(int(input()) % 9)");
    desk.write("exits.py", "a = input()\nif a == '9': exit('no nines')\nprint(a)");
    has(&["python3"]).then_some(desk)
}

#[test]
fn one_solution() {
    let Some(desk) = class() else { return };
    let lines = ["right.py", "nine.py", "exits.py --json", "nine.py --input absent.in"];
    let runs = lines.map(|line| transcript(&desk, &format!("check p {line} --cases 0 -j 1")));
    snapshot("one_solution", &runs.join("\n"));
}

#[test]
fn a_class_in_every_form() {
    let Some(desk) = class() else { return };
    let line =
        "check p right.py nine.py exits.py --cases 0 -j 1 --html r.html --junit r.xml --csv r.csv";
    snapshot("class_text", &transcript(&desk, line));
    for form in ["html", "xml", "csv"] {
        let text = fs::read_to_string(desk.path(&format!("r.{form}"))).unwrap();
        snapshot(&format!("class_{form}"), &text);
    }
}

#[test]
fn a_campaign_and_its_replay() {
    let desk = Desk::new();
    let fuzz = "fuzz pawns --mistake black-starts --profile tiny --cases 100 --state s";
    let replay = "replay pawns --mistake black-starts";
    let lines = [fuzz, "report s --json", replay, "replay pawns --json", "report absent"];
    snapshot("campaign", &lines.map(|line| transcript(&desk, line)).join("\n"));
}

#[test]
fn every_help_page() {
    let desk = Desk::new();
    let top = desk.run("--help").exits(0).stdout;
    let commands = top.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands = commands.map_while(|line| line.split_whitespace().next());
    let mut pages = top.clone();
    for command in commands.filter(|command| *command != "help") {
        let page = desk.run(&format!("{command} --help")).exits(0).stdout;
        // The comment on a group of flags has stood in for a command's description before.
        assert!(top.contains(page.lines().next().unwrap()), "{page}");
        pages += &format!("\n$ gainsay {command} --help\n{page}");
    }
    snapshot("help", &pages);
}
