//! Polygon's and library-checker's layouts, and packages whose tests are made by generator calls.

use serde_json::{Value, json};

use super::{Desk, has};

const DOUBLE: &str = "print(2 * int(input()))\n";
const CHECKER: &str =
    "import sys\nsys.exit(open(sys.argv[2]).read().split() != open(sys.argv[3]).read().split())\n";
const PROBLEM_XML: &str = r#"<?xml version="1.0" encoding="utf-8"?>
<problem short-name="double">
  <judging>
    <testset name="tests">
      <time-limit>2000</time-limit>
      <memory-limit>268435456</memory-limit>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>
        <test method="manual" group="low" points="0"/>
        <test method="generated" cmd="gen 5" group="low" points="40"/>
        <test method="generated" cmd="gen 700" group="high" points="25"/>
        <test method="generated" cmd="gen 900" from-file="4" group="high" points="35"/>
      </tests>
      <groups>
        <group name="low" points="40" points-policy="complete-group"/>
        <group name="high" points-policy="each-test">
          <dependencies><dependency group="low"/></dependencies>
        </group>
      </groups>
    </testset>
  </judging>
  <files><executables><executable><source path="files/gen.py"/></executable></executables></files>
  <assets>
    <checker><source path="files/check.py"/></checker>
    <validators><validator><source path="files/val.py"/></validator></validators>
    <solutions>
      <solution tag="wrong-answer"><source path="solutions/wrong.py"/></solution>
      <solution tag="main"><source path="solutions/main.py"/></solution>
      <solution tag="do-not-run"><source path="solutions/gone.py"/></solution>
    </solutions>
  </assets>
</problem>
"#;
const INFO: &str = "title = 'Double'\ntimelimit = 2.0\nchecker = 'checker.py'\nverifier = 'verifier.py'\n\
    [[tests]]\nname = 'example.in'\nnumber = 1\n[[tests]]\nname = 'near_max.cpp'\nnumber = 2\n\
    [[solutions]]\nname = 'wa.py'\nexpect = 'WA'\n[params]\nN_MAX = 1_000\n";

fn wrong_if(condition: &str) -> String {
    format!("n = int(input())\nprint(0 if {condition} else 2 * n)\n")
}

fn polygon() -> Option<Desk> {
    let desk = Desk::new();
    // With a further argument it draws a number that no variation of a test comes near.
    let generator = "import sys\nn = int(sys.argv[1]) + 123456 * (len(sys.argv) > 2)\n\
        print(n, file=open('4', 'w') if n == 900 else sys.stdout)\n";
    let validator = "import re, sys\ntext = sys.stdin.buffer.read()\n\
        assert re.fullmatch(rb'[1-9]\\d*\\n', text) and int(text) <= (9 if 'low' in sys.argv else 10**6)\n";
    desk.write("p/problem.xml", PROBLEM_XML)
        .write("p/tests/01", "3\r\n")
        .write("p/files/gen.py", generator)
        .write("p/files/check.py", CHECKER)
        .write("p/files/val.py", validator)
        .write("p/solutions/main.py", DOUBLE)
        .write("p/solutions/wrong.py", wrong_if("n == 900"));
    has(&["python3"]).then_some(desk)
}

fn library_checker() -> Option<Desk> {
    let desk = Desk::new();
    let generator = "#include <cstdio>\n#include <cstdlib>\n#include \"random.h\"\n#include \"../params.h\"\n\
        int main(int, char** argv) { printf(\"%lld\\n\", N_MAX - STEP * atoll(argv[1])); }\n";
    desk.write("common/testlib.h", "")
        .write("common/random.h", "#define STEP 10\n")
        .write("sample/p/info.toml", INFO)
        .write("sample/p/checker.py", CHECKER)
        .write("sample/p/verifier.py", "assert 1 <= int(input()) <= 1000\n")
        .write("sample/p/gen/example_00.in", "3\n")
        .write("sample/p/gen/near_max.cpp", generator)
        .write("sample/p/sol/correct.cpp", "#include <cstdio>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n); }\n")
        .write("sample/p/sol/wa.py", wrong_if("n == 990"));
    has(&["python3", "g++"]).then_some(desk)
}

fn planned(generators: &str) -> Option<Desk> {
    let desk = Desk::new();
    desk.write("p/problem.yaml", "problem_format_version: 2025-09\nlimits:\n  time_limit: 2\n")
        .write("p/generators/generators.yaml", generators)
        .write("p/generators/echo.py", "import sys\nprint(sys.argv[1])\n")
        .write("p/generators/manual/five.in", "5\n")
        .write("p/submissions/accepted/double.py", DOUBLE);
    has(&["python3"]).then_some(desk)
}

fn test_names(solution: &Value) -> Value {
    solution["tests"].as_array().unwrap().iter().map(|test| test["name"].clone()).collect()
}

#[test]
fn a_polygon_package_makes_its_tests_and_scores_by_its_policies() {
    let Some(desk) = polygon() else { return };
    let report = desk.run("check p --json").exits(0).json();
    let [wrong, main] = [0, 1].map(|index| &report["solutions"][index]);
    assert_eq!([&wrong["score"], &main["score"]], [65.0, 100.0]);
    assert_eq!([&wrong["promised"], &wrong["counterexample"]["input"]], ["wrong-answer", "900\n"]);
    assert!(!desk.path("p/tests/02").exists());
    desk.write("p/solutions/wrong.py", wrong_if("n == 3"));
    assert_eq!(desk.run("check p --json").exits(0).json()["solutions"][0]["score"], 0.0);
    desk.write("p/solutions/wrong.py", DOUBLE).run("check p").exits(1).says("no test gives it WA");
}

#[test]
fn generator_calls_feed_the_search_with_other_seeds() {
    let Some(desk) = polygon() else { return };
    desk.write("mine.py", wrong_if("n in (123461, 124156, 124356)"));
    desk.run("check p mine.py --cases 40").exits(1);
}

#[test]
fn a_broken_problem_xml_is_refused_with_its_line() {
    let Some(desk) = polygon() else { return };
    for (right, broken, complaint) in [
        ("</tests>", "</test>", "line 14: "),
        ("2000", "soon", "line 5: time-limit must be a number"),
        ("tests/%02d<", "../%02d<", "line 7: ../01 leads outside the package"),
        ("files/check.py", "/etc/hostname", "line 25: /etc/hostname leads outside the package"),
        ("files/val.py", "files/none.py", "line 26: files/none.py is missing"),
        ("gen 5", "other 5", "line 11: there is no generator `other`"),
        ("points=\"25\"", "points=\"-1\"", "line 12: points must be from 0 up"),
        ("dependency group=\"low\"", "dependency group=\"x\"", "line 18: there is no group `x`"),
        ("wrong-answer", "odd", "line 28: `odd` is no solution's tag"),
        ("<judging>", &"<a>".repeat(100_000), "elements nest at most"),
    ] {
        desk.write("p/problem.xml", PROBLEM_XML.replace(right, broken));
        desk.run("check p").exits(2).says(&format!("problem.xml: {complaint}"));
    }
    desk.write("p/problem.xml", format!("\u{feff}{}", PROBLEM_XML.replace('\n', "\r\n")));
    desk.run("check p").exits(0);
}

#[test]
fn a_library_checker_problem_is_built_with_its_parameters_and_held_to_its_hashes() {
    let Some(desk) = library_checker() else { return };
    let report = desk.run("check sample/p --json").exits(0).json();
    assert_eq!(
        test_names(&report["solutions"][0]),
        json!(["example_00", "near_max_00", "near_max_01"])
    );
    assert_eq!(report["solutions"][1]["counterexample"]["input"], "990\n");
    assert!(!desk.path("sample/p/params.h").exists());
    let hashes = json!({
        "example_00.in": "1121cfccd5913f0a63fec40a6ffd44ea64f9dc135c66634ba001d10bcf4302a2",
        "example_00.out": "06e9d52c1720fca412803e3b07c4b228ff113e303f4c7ab94665319d832bbfb7",
    });
    desk.write("sample/p/hash.json", hashes.to_string())
        .run("check sample/p")
        .says("with the hashes");
    desk.write("sample/p/gen/example_00.in", "4\n")
        .run("check sample/p")
        .says("differ from hash.json: example_00");
}

#[test]
fn a_broken_info_toml_is_refused_with_its_line() {
    let Some(desk) = library_checker() else { return };
    for (right, broken, complaint) in [
        ("2.0", "0.0", "line 2: timelimit must be from"),
        ("'WA'", "'XX'", "line 13"),
        ("'wa.py'", "'../../../wa.py'", "line 12: sol/../../../wa.py leads outside the package"),
        ("number = 2", "number = 9999999999", "line 9: a problem has at most"),
        ("number = 1", "number = 2", "line 6: gen/example_01.in is missing"),
        ("1_000", "[1]", "line 15: the parameter N_MAX must be"),
    ] {
        desk.write("sample/p/info.toml", INFO.replace(right, broken));
        desk.run("check sample/p").exits(2).says("info.toml").says(complaint);
    }
}

#[test]
fn generators_yaml_makes_the_tests_that_are_not_stored() {
    let plan = "data:\n  sample:\n    data:\n      one: {in: 1, ans: 2}\n  secret:\n    include: [one]\n    data:\n\
        \x20   - copied: {copy: manual/five}\n    - counted: {generate: 'echo.py \"1{count}\"', count: 2}\n\
        \x20   - '': echo.py {seed:2}\n";
    let Some(desk) = planned(plan) else { return };
    desk.write("p/data/secret/2-counted-1.in", "77\n")
        .write("p/submissions/wrong_answer/stored.py", wrong_if("n in (11, 77)"))
        .write("p/submissions/wrong_answer/seeded.py", wrong_if("n > 100"));
    let report = desk.run("check p --json").exits(0).json();
    let names = [
        "sample/one",
        "secret/1-copied",
        "secret/2-counted-1",
        "secret/3-counted-2",
        "secret/4",
        "secret/one",
    ];
    assert_eq!(test_names(&report["solutions"][0]), json!(names));
    // The seed that BAPCtools gives this call.
    assert_eq!(report["solutions"][1]["counterexample"]["input"], "390884064\n");
    assert_eq!(report["solutions"][2]["counterexample"]["input"], "77\n");
    let check = |text: String| desk.write("p/generators/generators.yaml", text).run("check p");
    check(plan.replace("manual/five", "../../five")).exits(2).says("leads outside the package");
    check(plan.replace("[one]", "[two]"))
        .exits(2)
        .says("generators.yaml: line 6: include names `two`");
    check(plan.replace("echo.py {seed:2}", "echo.py")).exits(3).says("secret/4: the generator");
}

#[test]
fn a_link_that_leads_outside_a_package_is_refused() {
    let Some(desk) = planned("") else { return };
    desk.write("private", "7\n").write("p/data/secret/1.ans", "14\n");
    std::os::unix::fs::symlink(desk.path("private"), desk.path("p/data/secret/1.in")).unwrap();
    desk.run("check p").exits(2).says("1.in: it leads outside the package");
}

#[test]
fn a_layout_that_is_not_read_is_named() {
    Desk::new()
        .write("p/task.yaml", "name: double\n")
        .run("check p")
        .exits(2)
        .says("CMS and task-maker");
}
