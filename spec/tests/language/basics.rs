//! Lines, ranges, lists, graphs and cases, and the errors and measures that go with them.

use gainsay_core::format::{Format, Packing};
use gainsay_core::scan::Strictness::{Forgiving, Strict};
use gainsay_core::statement::Measure;
use gainsay_spec::{MAX_SPEC_BYTES, SpecGenerator};

use crate::{assert_reads, assert_refused, spec};

#[test]
fn a_limit_means_the_same_however_it_is_written() {
    #[rustfmt::skip]
    let limits = [
        "200000", "2e5", "2E5", "0.2e6", "2*10^5", "2 · 10^5", "2×10⁵", "2 \\cdot 10^{5}", "200_000",
        "200,000", "200'000", "2*10**5", "0.2 * 10^6", "2(10^5)", "4e5 / 2",
    ];
    for limit in limits {
        assert_reads(&format!("n: 1 <= n <= {limit}"), &["200000/"], &[("200001/", "1 to 200000")]);
    }
}

#[test]
fn a_spec_means_the_same_however_it_is_typed_or_pasted() {
    let specs = [
        "n: 1..3\nrepeat n\n  a b: 0..9",
        "\u{feff}n : 1..3  # points\r\n\r\nREPEAT n:\r\n\ta\tb : 0..9 // both\r\n",
        "n (1 ≤ n ≤ 3)\nn lines of a, b ($0 \\le a, b \\le 9$)",
        "n\rfor i in 1..n: a_i b_i\rwhere n in [1, 3]\r0 <= a_i, b_i < 10.",
        "n\nrepeat n: a b\nConstraints:\n- 1 ≤ n ≤ 3\n* 0 ≤ a, b ≤ 9",
        "n: 3 >= n > 0\nn times: a b: a, b in 0..9",
    ];
    for text in specs {
        let invalid = [("4/", "n must be 1 to 3"), ("1/10 0/", "0 to 9"), ("1/0 -1/", "0 to 9")];
        assert_reads(text, &["1/0 9/", "3/1 2/3 4/9 0/"], &invalid);
    }
    for list in ["a[n]", "a_1 a_2 ... a_n", "a1, a2, …, an", "a_{1} \\ldots a_{n}", "a[0..n-1]"] {
        assert_reads(
            &format!("n: 1..3\n{list}: |a| <= 5"),
            &["2/-5 5/"],
            &[("2/1 -6/", "-5 to 5")],
        );
    }
}

#[test]
fn a_slip_in_a_spec_is_named_with_its_line_and_column() {
    assert_refused("", "line 1, column 1: the spec describes no line");
    assert_refused("n: 1..5\na[n]", "line 2, column 1: `a` needs a lower bound");
    assert_refused("n: n >= 1", "line 1, column 1: `n` needs an upper bound");
    assert_refused(
        "n: 1..5\na[N]: 1..5",
        "line 2, column 3: `N` is unknown here: do you mean `n`?",
    );
    assert_refused("n: 1 ≤ n ≤ 5 @", "line 1, column 14: unexpected `@`");
    assert_refused("n: 1..5, sortd", "line 1, column 10: `sortd` is no constraint");
    assert_refused("s: [a-z]", "`|s|` needs an upper bound");
    assert_refused("s: [a-z], 0 <= |s| <= 5", "can't be empty");
    assert_refused("x: 0.5..1", "say how many decimals `x` has");
    assert_refused("x: -1e19..1e19", "must fit 64 bits");
    assert_refused("n: 1..5\nrepeat n\nx: 1..5", "line 2, column 1: nothing is repeated");
    assert_refused("a[n]: 1..5\nn: 1..5", "line 1, column 3: a count must be");
    assert_refused("a[3]: 1..5\nx: 1..a", "`a` has many values");
    assert_refused("n: 1..5, sum(n) <= 3", "`sum` needs a list");
    assert_refused("1 x: 1..5\nor 1 y: 1..5", "line 2, column 4: each alternative must begin");
    assert_refused("1 x: 1..5\nor 2 y: 1..5\nz: 1..x", "known only on its own alternative line");
    assert_refused("repeat 3: u 0 v: tree", "side by side");
    assert_refused("repeat 1..3 until EOF: x: 1..5\ny: 1..5", "nothing can follow");
}

#[test]
fn specs_past_the_limits_of_size_and_nesting_are_refused() {
    assert_refused(&"#".repeat(MAX_SPEC_BYTES + 1), "at most 65536 bytes");
    assert_refused(&format!("n: 1..{}5{}", "(".repeat(30), ")".repeat(30)), "nests at most 24");
    assert_refused(&format!("n: 1..1{}", "+1".repeat(300)), "at most 400 tokens");
    assert_refused(&format!("{}x: 1..5", "repeat 2: ".repeat(9)), "repeats nest at most 8");
    assert_refused(&"x: 1..5\n".repeat(1001), "at most 1000 names");
    let doubling = format!("n: 1..5, {}n{}", "(0 < ".repeat(22), " < 9)".repeat(22));
    assert_refused(&doubling, "too long");
}

#[test]
fn bounds_follow_earlier_values() {
    let invalid =
        [("3/2 2/", "line 2, column 3: r must be 3 to 3"), ("3/3 3/", "l must be 1 to 2")];
    assert_reads("n: 1..9\nl r: 1 <= l < r <= n", &["3/1 3/", "2/1 2/"], &invalid);
    assert_reads("n m: 1..9, n*m <= 12", &["3 4/"], &[("3 5/", "`n*m <= 12` must hold (line 1")]);
    assert_reads(
        "a[2]: 1..9\nb[2]: 0 <= b < a",
        &["1 9/0 8/"],
        &[("9 1/1 1/", "b must be 0 to 0")],
    );
    assert_reads(
        "u v w: 1..3, 5 <= w <= 6",
        &["1 3 6/"],
        &[("1 4 6/", "v must"), ("1 3 3/", "w must")],
    );
    assert_reads("l r: 1..3, l <= r", &["2 2/"], &[("2 1/", "r must"), ("0 1/", "l must")]);
    // With no element, nothing says that k is at least 1.
    assert_reads("k a[k]: 0 <= k <= 2, 1 <= a <= k", &["0/", "2 2 1/"], &[("1 2/", "a must")]);
}

#[test]
fn lists_are_distinct_sorted_or_permutations() {
    assert_reads(
        "a[3]: 1..9, distinct",
        &["3 1 2/"],
        &[("3 1 3/", "column 5: a must be distinct")],
    );
    assert_reads("a[3]: 1..9, sorted", &["1 1 2/"], &[("1 2 1/", "at least the one before")]);
    assert_reads("a[2]: 1..9, decreasing", &["2 1/"], &[("1 1/", "less than the one before")]);
    assert_reads("p[3]: permutation", &["2 3 1/"], &[("0 1 2/", "1 to 3"), ("1 1 2/", "distinct")]);
    assert_reads("p[2]: 0..1, permutation", &["1 0/"], &[("1 2/", "0 to 1")]);
    assert_reads("repeat 2: x y: 0..1, distinct", &["0 0/0 1/"], &[("0 1/0 1/", "x y must be")]);
    assert_reads("a b: 0..1, distinct", &["0 1/"], &[("1 1/", "`distinct` must hold")]);
    assert_reads("a[2][2]: 1..9, distinct", &["1 2/3 4/"], &[("1 2/3 1/", "distinct")]);
    assert_reads("repeat 2: a[2]: 1..9, distinct", &["1 2/2 1/"], &[("1 2/3 3/", "distinct")]);
    assert_reads("a[3]: 1..9, a[i] != a[i-1]", &["1 2 1/"], &[("1 2 2/", "column 5")]);
}

#[test]
fn strings_and_grids_keep_to_their_alphabet_and_counts() {
    let invalid = [("abd/", "column 3: s must consist of [abc]"), ("abca/", "|s| must be 1 to 3")];
    assert_reads("s: [a-c], 1..3", &["cab/"], &invalid);
    assert_reads("repeat 2: s: [ab], 1..2, distinct", &["aa/a/"], &[("ab/ab/", "distinct")]);
    assert_reads(
        "s[4]: \"()\", balanced",
        &["(())/"],
        &[("())(/", "column 3"), ("((()/", "balanced")],
    );
    let maze = "g[2][2]: [.#S], count(g, 'S') = 1\nr c: 1..2, g[r][c] = '.'";
    let invalid = [("S./.S/1 2/", "count"), ("../../1 2/", "count"), ("S./#./2 1/", "g[r][c]")];
    assert_reads(maze, &["S./#./1 2/"], &invalid);
}

#[test]
fn decimals_have_their_places() {
    let invalid =
        [("0.5/", "have 2 decimals"), ("1.00/", "be 0.01 to 0.99"), ("00.50/", "as 0.50")];
    assert_reads("p: 0 < p < 1, 2 decimals", &["0.50/", "0.99/"], &invalid);
    let invalid =
        [("0.125/", "at most 2"), ("-0.0/", "as 0.0"), ("1e0/", "a decimal"), ("1./", "as 1")];
    assert_reads(
        "x: -1.5..10^-2*150, up to 2 decimals",
        &["1/", "-1.5/", "1.50/", "-0.05/"],
        &invalid,
    );
    assert_eq!(spec("p: 0..1, 2 decimals").read(b"+.5", Forgiving).unwrap().text(), "0.50\n");
}

#[test]
fn lines_may_be_alternatives_or_run_to_a_terminator() {
    let queries = "repeat 2\n  + x: 1..9\n  or \"ask\" c: c in {L, R}\n  or -1";
    let invalid = [("- 1/", "begins with + or ask or -1"), ("ask X/", "one of {L, R}")];
    assert_reads(queries, &["+ 3/ask L/", "-1/-1/"], &invalid);
    let invalid = [("0 0/", "must be 1 to 2, not 0"), ("1 1/", "found the end of the file")];
    assert_reads("repeat 1..2 until 0 0: a b: 0..9", &["0 1/1 0/0 0/"], &invalid);
    assert_reads("repeat 1..2 until EOF: a: 0..9", &["0/", "0/1/"], &[("0/1/2/", "1 to 2, not 3")]);
}

#[test]
fn trees_and_graphs_are_what_they_are_said_to_be() {
    let graph = |words: &str| format!("n m: 0..9\nrepeat m: u v: 1..n, {words}");
    let invalid =
        [("3 2/1 2/2 1/", "line 3, column 3: this edge closes"), ("3 1/1 2/", "connected")];
    assert_reads(&graph("tree"), &["1 0/", "3 2/3 1/1 2/"], &invalid);
    let invalid = [("2 1/2 2/", "no loop"), ("2 2/1 2/2 1/", "no edge twice")];
    assert_reads(&graph("simple graph"), &["3 3/1 2/2 3/3 1/"], &invalid);
    assert_reads(&graph("simple directed graph"), &["2 2/1 2/2 1/"], &[("2 2/1 2/1 2/", "twice")]);
    assert_reads(&graph("connected"), &["2 2/1 1/2 1/"], &[("4 3/1 2/2 1/3 4/", "connected")]);
    let triangle = "3 3/1 2/2 3/1 3/";
    assert_reads(
        &graph("acyclic, directed"),
        &[triangle],
        &[("3 3/1 2/2 3/3 1/", "directed cycle")],
    );
    assert_reads(&graph("acyclic"), &["4 2/1 2/3 4/"], &[(triangle, "closes a cycle")]);
    let (path, star, spider) =
        ("4 3/1 2/2 3/3 4/", "4 3/1 2/1 3/1 4/", "7 6/1 2/2 3/1 4/4 5/1 6/6 7/");
    assert_reads(&graph("path"), &[path], &[(star, "a path")]);
    assert_reads(&graph("star"), &[star], &[(path, "a star")]);
    assert_reads(&graph("caterpillar"), &[path, star], &[(spider, "a caterpillar")]);
    assert_reads("n: 1..9\np[2..n]: parents", &["1//", "3/1 2/"], &[("3/3 1/", "1 to 1")]);
    assert_reads("n: 1..9\np[2..n]: tree", &["3/3 1/"], &[("3/3 2/", "cycle")]);
}

#[test]
fn independent_cases_are_packed_under_their_limits() {
    let counted = Packing { counted: true, max_cases: 9, max_load: vec![5] };
    for text in [
        "t cases: 1..9\nn: 1..9\na[n]: 0..1\nsum n <= 5",
        "T: 1..9\nrepeat T\n n: 1..9\n a[n]: 0..1\nsum(n) < 6",
    ] {
        assert_eq!(spec(text).packing(), counted);
        let input = spec(text).read(b"2\n1\n0\n2\n1 1\n", Strict).unwrap();
        let cases: Vec<_> =
            input.cases().iter().map(|case| (case.text.as_str(), case.load[0])).collect();
        assert_eq!(cases, [("1\n0\n", 1), ("2\n1 1\n", 2)]);
        assert_reads(text, &[], &[("3/3/0 0 0/3/0 0 0/1/0/", "(case 2 of 3)")]);
    }
    let dependent = [
        "n: 1..9\nrepeat n: x y: 0..9",
        "t cases: 2..9\nx: 0..9",
        "t cases: 1..9\nx: 0..t",
        "t cases: 1..9\nx: 0..9\nsum x = 9",
        "t cases: 1..9\nx: -9..9\nsum x <= 9",
    ];
    for text in dependent {
        assert_eq!(spec(text).packing(), Packing::WHOLE_FILE, "{text}");
    }
}

#[test]
fn sum_is_per_case_where_it_is_written_and_total_is_per_file() {
    let input = "2/2 2/2 2/";
    assert_reads("t cases: 1..9\na[2]: 0..9, sum(a) <= 4", &[input], &[("1/2 3/", "sum(a)")]);
    assert_reads("t cases: 1..9\na[2]: 0..9, total(a) <= 7", &[], &[(input, "total(a)")]);
}

#[test]
fn forgiving_reading_gives_the_strict_layout() {
    let spec = spec("n: 1..9\na[n]: -9..9\ns[n]: [ab]");
    let untidy = b" 2\r\n\r\n+01\t-0 \r\nab";
    assert_eq!(spec.read(untidy, Forgiving).unwrap().text(), "2\n1 0\nab\n");
    assert!(spec.read(untidy, Strict).is_err());
    assert!(spec.read(b"2 1 0 ab 7", Forgiving).unwrap_err().rule.contains("the end of the file"));
}

#[test]
fn a_huge_count_in_a_file_costs_nothing() {
    let huge = "1000000000000000000";
    let graph = "n m: 0..1e18\nrepeat m: u v: 1..n, simple acyclic graph";
    assert_reads(
        graph,
        &[&format!("{huge} 1/1 {huge}/")],
        &[(&format!("9 {huge}/"), "end of the file")],
    );
    assert_reads(
        "n: 0..1e18\na[n]: permutation",
        &[],
        &[(&format!("{huge}/1/"), "a single space")],
    );
    let idle = "n m: 0..1e18\nrepeat n: repeat m: x: 0..1";
    assert_reads(idle, &["9 0/"], &[(&format!("{huge} 0/"), "repeats nothing too often")]);
}

#[test]
fn measures_put_sizes_first_and_give_the_bounds_in_force() {
    let spec = spec("t cases: 1..9\nk n: 1 <= k <= n <= 9\na[n]: 0..k\nsum n <= 5");
    let input = spec.read(b"1\n2 3\n1 2 1\n", Strict).unwrap();
    let measures = spec.measures(&input.cases()[0]).into_iter();
    let shown: Vec<_> = measures
        .map(|m| format!("{} = {} of {}..{}", m.name, m.value, m.least, m.greatest))
        .collect();
    assert_eq!(shown, ["n = 3 of 2..5", "k = 2 of 1..9", "max a = 2 of 0..2", "min a = 1 of 0..2"]);
}

#[test]
fn a_files_totals_are_measured_and_a_limit_holds_for_every_input() {
    let spec = spec("t cases: 1..9\nn m: 1..50, n*m <= 20\nrepeat n: k a[k]: 0..m\nsum(n*m) <= 99");
    let input = spec.read(b"2\n1 3\n1 0\n2 2\n0\n0\n", Strict).unwrap();
    let shown = |measures: Vec<Measure>| -> Vec<String> {
        let sizes = measures.iter().filter(|m| m.is_size && !m.name.starts_with("min"));
        sizes.map(|m| format!("{} = {} of {}", m.name, m.value, m.limit)).collect()
    };
    assert_eq!(shown(spec.measures(&input.cases()[0])), ["n = 1 of 20", "max k = 1 of 50"]);
    assert_eq!(shown(spec.totals(&[7])), ["sum(n*m) = 7 of 99"]);
}

#[test]
fn an_error_shows_the_spot() {
    let error = |text| SpecGenerator::open("input.spec", text).err().unwrap().to_string();
    let shown = "input.spec: line 2, column 14: `sortd` is on no line of the input\n  |\n\
                 2 | a[n]: 1 ≤ a, sortd > 1\n  |              ^^^^^";
    assert_eq!(error("n: 1..5\r\na[n]: 1 ≤ a, sortd > 1"), shown);
    assert!(error("n: 5..9\n  a[n]: 1..3, distinct").ends_with("|   ^^^^^^^^^^^^^^^^^^^^"));
    assert!(!error("n: 1..5 \u{1b}[31m").contains('\u{1b}'));
    assert!(error("n: 1..").contains("1 | n: 1..\n  |       ^"));
}
