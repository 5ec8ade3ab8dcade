//! Traced variants show the code that a run reached, what it compared, and what it cost.

use gainsay_runner::{End, Instrumentation, Operands, Program, Start, Trace};

use crate::workshop::*;

/// Each reads n and a key, does n² steps, and fails if the key is 998244353.
const QUADRATIC: [(&str, &str); 4] = [
    (
        "a.c",
        r#"#include <stdio.h>
        int main(void) {
            int n, key;
            volatile unsigned sum = 0;
            scanf("%d %d", &n, &key);
            for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) sum += j;
            if (key == 998244353) __builtin_trap();
            printf("%u", sum);
        }"#,
    ),
    (
        "a.py",
        "n, key = map(int, input().split())\ntotal = 0\nfor i in range(n):\n  total += sum(j for j in range(n))\nif key == 998244353: raise ValueError\nprint(total)",
    ),
    (
        "a.rs",
        r#"fn main() {
            let line = std::io::read_to_string(std::io::stdin()).unwrap();
            let numbers: Vec<u32> = line.split_whitespace().map(|word| word.parse().unwrap()).collect();
            let n = numbers[0];
            let sum: u32 = (0..n).flat_map(|_| 0..n).map(std::hint::black_box).sum();
            assert!(numbers[1] != 998244353);
            print!("{sum}");
        }"#,
    ),
    (
        "a.java",
        r#"class A { public static void main(String[] a) {
            java.util.Scanner in = new java.util.Scanner(System.in);
            int n = in.nextInt();
            long key = in.nextLong(), sum = 0;
            for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) sum += j;
            if (key == 998244353) throw new Error(new StringBuilder(n > 0 ? "a" : "b").toString());
            System.out.print(sum);
        } }"#,
    ),
];

fn traced(workshop: &Workshop, name: &str, text: &str) -> Option<Program> {
    Some(workshop.build(name, text)?.variant(Instrumentation::Traced, &NEVER).unwrap().unwrap())
}

fn trace(program: &Program, input: &str) -> Trace {
    let run = run(program, Start::Fast, &[], input);
    run.trace.unwrap_or_else(|| panic!("{program:?}: {}", String::from_utf8_lossy(&run.stderr)))
}

#[test]
fn every_language_shows_its_code_its_operands_and_its_cost() {
    for workshop in Workshop::sandboxes() {
        for (name, text) in QUADRATIC {
            let Some(program) = traced(&workshop, name, text) else { continue };
            let [small, large, again] =
                ["100 5", "400 5", "100 5"].map(|input| trace(&program, input));
            assert_eq!(small, again, "{name}");
            assert!((12..=17).contains(&(large.cost / small.cost)), "{name}: {large:?}");
            let wanted = Operands { left: 998_244_353, right: 5, left_is_constant: true };
            assert!(small.operands.contains(&wanted), "{name}: {:?}", small.operands);

            let crash = run(&program, Start::Fast, &[], "100 998244353");
            assert_ne!(crash.end, End::Exited(0));
            let features = crash.trace.unwrap().features;
            assert!(features.iter().any(|feature| !small.features.contains(feature)), "{name}");
            let outputs = STARTS.map(|start| said(run(&program, start, &[], "4 5")));
            assert_eq!(outputs, ["24"; 2], "{name}");
        }
    }
}

#[test]
fn work_inside_libraries_is_part_of_the_cost() {
    let chains = r#"#include <cstdio>
        #include <unordered_map>
        int main() {
            long step;
            scanf("%ld", &step);
            std::unordered_map<long, int> seen(2000);
            if (step == 0) step = seen.bucket_count();
            for (long at = 0; at < 2000; at++) seen[at * step]++;
        }"#;
    let erasing = r#"#include <cstdio>
        #include <vector>
        int main() {
            int back;
            scanf("%d", &back);
            std::vector<long> items(9000);
            while (!items.empty()) items.erase(back ? items.end() - 1 : items.begin());
        }"#;
    let popping = "back = int(input())\nitems = [0] * 9000\nwhile items: items.pop() if back else items.pop(0)";
    let workshop = Workshop::new();
    for (name, text) in [("chains.cpp", chains), ("erasing.cpp", erasing), ("popping.py", popping)]
    {
        let Some(program) = traced(&workshop, name, text) else { continue };
        let [slow, quick] = ["0", "1"].map(|input| trace(&program, input).cost);
        assert!(slow > 20 * quick, "{name}: {slow} against {quick}");
    }
}

#[test]
fn tracing_keeps_the_meaning_of_python() {
    let text = r#"from __future__ import annotations
class A:
    "doc"
    def __init__(self, x): self.__x = x
    def __lt__(self, other): return "less"
    def __gt__(self, other): return "greater"
    squares = [i * i for i in range(3) if i != 1]
def f(a, *rest):
    "text"
    global g
    try: g = a[1:]
    except TypeError: pass
    else: a.sort()
    finally: yield max(*rest) or None
print(A(1) < 2, 2 < A(1), 1 < 2 < 3, 10**30 > 5, A.squares, f.__doc__, list(f([2, 1], 0, 0)), g, 1 in g)"#;
    let Some(program) = traced(&Workshop::new(), "a.py", text) else { return };
    let [fast, fresh] = STARTS.map(|start| run(&program, start, &[], ""));
    assert!(fast.trace.is_some() && fresh.trace.is_none());
    assert_eq!(said(fast), said(fresh));
}
