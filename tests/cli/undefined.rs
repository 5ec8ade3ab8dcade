//! Faults that no comparison with a brute force shows: undefined behaviour, and overflow beyond it.

use serde_json::Value;

use crate::{Desk, has};

/// How many pairs of equal values are there?
const SPEC: &str = "n: 1..1e5\na[n]: 1..9\n";
const BRUTE: &str = "n = int(input())\nassert n <= 50\na = input().split()\n\
                     print(sum(a[i] == a[j] for i in range(n) for j in range(i)))\n";

fn in_c(declarations: &str, step: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\nint seen[10], a[100000];\nint main() {{\n\
         int n; {declarations}\nscanf(\"%d\", &n);\nfor (int i = 0; i < n; i++) {{\n\
         scanf(\"%d\", &a[i]);\n{step}\n}}\nprintf(\"%lld\\n\", (long long)pairs);\n}}\n"
    )
}

fn judged(tool: &str, name: &str, text: &str, flags: &str) -> Option<(i32, Value)> {
    let desk = Desk::new();
    desk.write("input.spec", SPEC).write("brute.py", BRUTE).write(name, text);
    has(&[tool, "python3"]).then(|| {
        let ran = desk.run(&format!("stress {name} --spec input.spec --cases 200 --json {flags}"));
        (ran.code, ran.json()["solutions"][0].clone())
    })
}

const ORACLE: &str = "--oracle brute.py";

#[test]
fn a_read_before_an_array_is_ub_with_its_line_although_the_answer_is_right() {
    let source =
        in_c("long long pairs = 0; volatile int last;", "last = a[i - 1]; pairs += seen[a[i]]++;");
    let Some((code, solution)) = judged("gcc", "a.c", &source, ORACLE) else { return };
    assert_eq!((code, &solution["verdict"]), (1, &"UB".into()));
    assert_eq!(solution["counterexample"]["input"], "1\n1\n");
    assert!(solution["counterexample"]["detail"].as_str().unwrap().contains("a.c:9"), "{solution}");
    assert_eq!(judged("gcc", "a.c", &source, &format!("{ORACLE} --no-sanitize")).unwrap().0, 0);
}

#[test]
fn an_array_one_short_is_found_without_an_oracle() {
    let source = in_c("long long pairs = 0;", "a[i + 1] = 0; pairs += seen[a[i]]++;");
    let Some((code, solution)) = judged("gcc", "a.c", &source, "") else { return };
    assert_eq!(code, 1, "{solution}");
    assert!(solution["counterexample"]["input"].as_str().unwrap().starts_with("100000\n"));
}

#[test]
fn memory_that_only_happens_to_be_zero_is_found() {
    let source =
        in_c("long long pairs = 0; int *count = malloc(4000);", "pairs += count[500 + a[i]]++;");
    let Some((code, solution)) = judged("gcc", "a.c", &source, ORACLE) else { return };
    assert_eq!(code, 1, "{solution}");
}

#[test]
fn leaks_and_unsigned_wrapping_are_no_faults() {
    let declarations = "long long pairs = 0; volatile unsigned hash = 7; int *volatile lost = malloc(9); lost = 0;";
    let source = in_c(declarations, "hash = hash * 1000003u + a[i]; pairs += seen[a[i]]++;");
    let Some((code, solution)) = judged("gcc", "a.c", &source, ORACLE) else { return };
    assert_eq!(code, 0, "{solution}");
    // Nothing failed, but nothing was compared either.
    assert_eq!(judged("gcc", "a.c", &source, "").unwrap().0, 3);
}

#[test]
fn silent_narrowing_beyond_the_oracle_is_a_wrong_answer() {
    let source = in_c("int pairs = 0; long long sum = 0;", "sum += seen[a[i]]++; pairs = sum;");
    let Some((_, solution)) = judged("gcc", "a.c", &source, ORACLE) else { return };
    assert_eq!(solution["verdict"], "WA", "{solution}");
}

#[test]
fn overflow_in_java_is_found_and_its_twin_is_not_accused() {
    let java = |kind: &str| {
        format!(
            "import java.io.*;\npublic class A {{ public static void main(String[] args) throws Exception {{\n\
             var in = new BufferedReader(new InputStreamReader(System.in)); in.readLine();\n\
             int[] seen = new int[10]; {kind} pairs = 0;\n\
             for (String x : in.readLine().split(\" \")) pairs += seen[Integer.parseInt(x)]++;\n\
             System.out.println(pairs); }} }}\n"
        )
    };
    for narrow in ["int", "short"] {
        let Some((_, solution)) = judged("javac", "A.java", &java(narrow), ORACLE) else { return };
        assert_eq!(solution["verdict"], "WA", "{solution}");
    }
    assert_eq!(judged("javac", "A.java", &java("long"), ORACLE).unwrap().0, 0);
}

#[test]
fn overflow_in_rust_is_found() {
    let rust = "fn main() {\n let text = std::io::read_to_string(std::io::stdin()).unwrap();\n\
                let (mut seen, mut pairs) = ([0i32; 10], 0i32);\n\
                for x in text.split_whitespace().skip(1).map(|x| x.parse::<usize>().unwrap()) {\n\
                pairs += seen[x]; seen[x] += 1; }\n println!(\"{pairs}\");\n}\n";
    let Some((_, solution)) = judged("rustc", "a.rs", rust, ORACLE) else { return };
    assert_eq!(solution["verdict"], "UB", "{solution}");
}
