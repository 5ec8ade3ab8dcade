//! The HTML page, JUnit XML and CSV.

mod browser;

use std::fs;
use std::io::Write;
use std::net::TcpListener;

use super::{Desk, has};
use browser::Browser;

const ECHO: &str = "print(input())\n";

fn read(desk: &Desk, name: &str) -> String {
    fs::read_to_string(desk.path(name)).unwrap()
}

/// The name of each JUnit test case, with the element inside it. The totals must agree with them.
fn junit(desk: &Desk) -> Vec<(String, String)> {
    let text = read(desk, "r.xml");
    let document = roxmltree::Document::parse(&text).unwrap();
    let cases = document.descendants().filter(|node| node.has_tag_name("testcase"));
    let cases = cases.map(|case| {
        let outcome = case.first_element_child().unwrap().tag_name().name();
        (case.attribute("name").unwrap().to_string(), outcome.replace("system-out", "pass"))
    });
    let cases: Vec<_> = cases.collect();
    for (total, outcome) in [("failures", "failure"), ("errors", "error"), ("tests", "")] {
        let count = cases.iter().filter(|case| case.1.starts_with(outcome)).count();
        assert_eq!(document.root_element().attribute(total), Some(&*count.to_string()));
    }
    cases
}

fn outcomes(desk: &Desk) -> Vec<String> {
    junit(desk).into_iter().map(|(_, outcome)| outcome).collect()
}

/// A problem whose answer is its input, a digit.
fn echo() -> Option<Desk> {
    let desk = Desk::new();
    desk.write("p/input.spec", "a: 0..9\n").write("p/oracle.py", ECHO).write("right.py", ECHO);
    has(&["python3"]).then_some(desk)
}

fn first_mistake(desk: &Desk, problem: &str) -> String {
    let listed = desk.run(&format!("list {problem} --json")).json();
    listed["problems"][0]["mistakes"][0].as_str().unwrap().to_string()
}

#[test]
fn in_a_browser_the_page_asks_for_nothing_and_shows_markup_as_text() {
    let Some(desk) = echo().filter(|_| has(&["chromium"])) else { return };
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}/", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let _ = stream.write_all(b"HTTP/1.0 404 Not Found\r\n\r\n");
        }
    });
    let markup = format!("<script>window.ran = true</script><img src=\"{address}\">");
    let name = "\"><img src=x>.py";
    desk.write(
        name,
        format!("import sys\nfor to in sys.stdout, sys.stderr: print('{markup}', file=to)"),
    );
    desk.run(&format!("check p right.py '{name}' --cases 10 --html r.html")).exits(1);
    let mistake = first_mistake(&desk, "pawns");
    desk.run(&format!("fuzz pawns --mistake {mistake} --cases 100000 --html pawns.html")).exits(1);

    // Left unescaped, the same output is seen to run and to fetch.
    let mut browser = Browser::start();
    assert_eq!(browser.open(&desk.write("raw.html", &markup).path("raw.html")), [address]);
    assert_eq!(browser.evaluate("window.ran === true"), true);

    assert_eq!(browser.open(&desk.path("r.html")), [""; 0]);
    assert_eq!(browser.evaluate("window.ran === true"), false);
    assert_eq!(browser.evaluate("document.querySelectorAll('script, img').length"), 0);
    let text = browser.evaluate("document.body.innerText");
    assert!(
        text.as_str().is_some_and(|t| t.matches(&markup).count() >= 2 && t.contains(name)),
        "{text}"
    );

    assert_eq!(browser.open(&desk.path("pawns.html")), [""; 0]);
    let width =
        browser.evaluate("document.querySelector('.picture .white').getBoundingClientRect().width");
    assert!(width.as_f64().unwrap() > 10.0);
}

#[test]
fn a_class_gets_a_table_a_sheet_and_junit_in_which_only_the_accepted_pass() {
    let Some(desk) = echo() else { return };
    desk.write(
        "=cmd.py",
        "import sys\nsys.stdout.buffer.write(b'\\0\\x1b[31m\\xff\\xef\\xbf\\xbf]]>&')",
    )
    .write("nine.py", "a = input()\nprint(8 if a == '9' else a)\n")
    .write("other.cob", "DISPLAY 1.");
    let solutions = "right.py =cmd.py nine.py other.cob";
    desk.run(&format!(
        "check p {solutions} --cases 60 --html out/r.html --junit r.xml --csv r.csv"
    ))
    .exits(1);
    assert_eq!(outcomes(&desk), ["pass", "failure", "failure", "error"]);

    let sheet = read(&desk, "r.csv");
    let rows: Vec<Vec<&str>> = sheet.lines().map(|row| row.split(',').take(2).collect()).collect();
    assert_eq!(rows[2], ["\"'=cmd.py\"", "\"WA\""]);
    assert_eq!(rows[4], ["\"other.cob\"", "\"ERROR\""]);

    let page = read(&desk, "out/r.html");
    let cells = page
        .split("<td class=\"test\">")
        .skip(1)
        .map(|cell| cell.split(['<', '>']).nth(2).unwrap());
    assert_eq!(cells.collect::<Vec<_>>(), ["AC", "AC", "WA", "WA", "AC", "WA", "·", "·"]);
    assert!(page.contains("<mark>9</mark>") && page.contains("<mark>8</mark>"));
    assert!(page.contains("gainsay check p nine.py --input"));
}

#[test]
fn a_score_fails_on_its_survivors_and_faulty_files() {
    let Some(desk) = echo() else { return };
    desk.write("t/1.in", "0\n")
        .write("t/1.ans", "0\n")
        .write("t/2.in", "1\n")
        .write("t/2.ans", "7\n");
    desk.write("zero.py", "print(0)\n").write("nine.py", "print(int(input()) % 9)\n");
    desk.run("score p t zero.py nine.py --cases 100 --html r.html --junit r.xml").exits(1);
    let cases: Vec<_> =
        junit(&desk).iter().map(|(name, outcome)| format!("{name}: {outcome}")).collect();
    let suspects = ["zero.py: pass", "nine.py: failure"];
    let files_and_limits = ["1.in: pass", "2.in: failure", "a = 0: pass", "a = 9: skipped"];
    assert_eq!(cases, [&suspects[..], &files_and_limits].concat());
    let page = read(&desk, "r.html");
    assert!(page.contains("1 survivor, 1 faulty file") && page.contains("<mark>9</mark>"));
}

#[test]
fn a_missing_shard_is_an_error_and_no_pass() {
    let desk = Desk::new();
    desk.run("fuzz pawns --cases 4000 --shard 1/2 --state s --junit r.xml").exits(0);
    assert_eq!(outcomes(&desk), ["pass"]);
    desk.run("report s gone --junit r.xml --html r.html").exits(3);
    assert_eq!(outcomes(&desk), ["error"; 3]);
    let page = read(&desk, "r.html");
    for part in ["shard 2&#x2f;2 is missing", "Incomplete", "<polyline", "Sizes and limits"] {
        assert!(page.contains(part), "{part}");
    }
}

#[test]
fn a_finding_is_new_then_known_then_fixed_and_its_play_is_drawn() {
    let desk = Desk::new();
    let mistake = format!("--mistake {}", first_mistake(&desk, "tetris"));
    let runs =
        [(&*mistake, "new", "failure"), (&mistake, "known", "failure"), ("", "fixed", "pass")];
    for (flag, status, outcome) in runs {
        desk.run(&format!("fuzz tetris {flag} --cases 2000 --state s --html r.html --junit r.xml"));
        let page = read(&desk, "r.html");
        assert!(
            page.contains(&format!(">{status}</span>")) && page.contains("a best play"),
            "{status}"
        );
        let finding = junit(&desk).into_iter().find(|(name, _)| name.starts_with("WA on"));
        assert_eq!(finding.unwrap().1, outcome);
    }
}

#[test]
fn a_file_that_cannot_be_written_loses_no_other_report() {
    let desk = Desk::new();
    desk.write("file", "");
    let ran = desk.run("fuzz pawns --cases 100 --html file/r.html --junit r.xml");
    ran.exits(3).says("all agree").says("can't write file/r.html");
    assert_eq!(outcomes(&desk), ["pass"]);
}

#[test]
fn a_command_that_fails_early_leaves_no_earlier_pass_behind() {
    let desk = Desk::new();
    desk.run("fuzz pawns --cases 100 --junit r.xml").exits(0);
    desk.run("fuzz no-such-problem --junit r.xml").exits(2);
    assert_eq!(outcomes(&desk), ["error"]);
}

#[test]
fn a_report_never_replaces_a_solution() {
    let desk = Desk::new();
    desk.write("a.cpp", "mine").run("check pawns --html a.cpp b.cpp").exits(2);
    assert_eq!(read(&desk, "a.cpp"), "mine");
}
