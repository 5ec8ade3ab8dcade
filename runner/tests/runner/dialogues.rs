//! A solution and an interactor, joined.

use std::time::Duration;

use gainsay_runner::{Dialogue, End, Ending, Interactor, Limits, Program, Request, Start};

use crate::workshop::*;

/// Does what each argument says: `r` reads a line or exits with 9, `sTEXT` says a line, `hTEXT` says one without
/// flushing, `xCODE` exits, `c` closes the output, `e` reads to the end, `m` says a MiB, `l` loops, `z` sleeps.
const TALKER: &str = r#"#include <stdio.h>
    #include <stdlib.h>
    #include <unistd.h>
    int main(int count, char **acts) {
        char line[99];
        for (int at = 1; at < count; at++) switch (*acts[at]) {
            case 'r': if (!fgets(line, sizeof line, stdin)) return 9; break;
            case 's': puts(acts[at] + 1); fflush(stdout); break;
            case 'h': puts(acts[at] + 1); break;
            case 'x': return atoi(acts[at] + 1);
            case 'c': fclose(stdout); break;
            case 'e': while (getchar() != EOF) {} break;
            case 'm': for (int n = 0; n < 1 << 19; n++) puts("m"); fflush(stdout); break;
            case 'l': for (volatile int spin = 1; spin;) {} break;
            case 'z': sleep(99);
        }
    }"#;

fn converse(programs: [&Program; 2], acts: [&str; 2], start: Start, limits: Limits) -> Dialogue {
    let [ours, theirs] = acts.map(|acts| acts.split(' ').map(String::from).collect::<Vec<_>>());
    let request = |args, limits| Request { args, start, ..Request::new(b"", limits, &NEVER) };
    let interactor = Interactor {
        program: programs[1],
        request: request(&theirs, LIMITS),
        accepts: &|run| run.end == End::Exited(0),
    };
    programs[0].converse(&request(&ours, limits), interactor).unwrap()
}

#[test]
fn the_ending_follows_from_what_was_said() {
    use End::{Exited, TimeLimit};
    let held = |solution: &str, interactor: &str| Ending::Deadlock {
        held_back: [solution.into(), interactor.into()],
    };
    let limits =
        Limits { cpu: Duration::from_millis(200), wall: Duration::from_millis(600), ..LIMITS };
    // The acts of both, the ending, and the ends that it makes telling.
    let cases = [
        (["sa r", "r sb"], Ending::Judged, [Some(Exited(0)), Some(Exited(0))]),
        (["sa x3", "r x1"], Ending::Judged, [None, Some(Exited(1))]),
        (["sa l", "r x1"], Ending::Judged, [None, Some(Exited(1))]),
        (["sa x3", "r r"], Ending::SolutionFailed, [Some(Exited(3)), None]),
        (["sa x3", "r"], Ending::Judged, [Some(Exited(3)), Some(Exited(0))]),
        (["sa l", "r"], Ending::Judged, [Some(TimeLimit), Some(Exited(0))]),
        (["z", "r"], Ending::SolutionFailed, [Some(TimeLimit), None]),
        (["x0", "m r"], Ending::Judged, [Some(Exited(0)), Some(Exited(9))]),
        (["m e", "m x0"], Ending::Judged, [Some(Exited(0)), Some(Exited(0))]),
        (["ha r", "r sb"], held("a\n", ""), [None, None]),
        (["sa r", "r hb r"], held("", "b\n"), [None, None]),
    ];
    for workshop in Workshop::sandboxes() {
        let talker = workshop.try_build("talker.c", TALKER).unwrap();
        for (acts, ending, ends) in &cases {
            for start in [Start::Fast, Start::Fast, Start::Fresh] {
                let Dialogue { solution, interactor, ending: seen, .. } =
                    converse([&talker; 2], *acts, start, limits);
                assert_eq!((&seen, solution.start), (ending, start), "{acts:?}");
                let seen = [ends[0].and(Some(solution.end)), ends[1].and(Some(interactor.end))];
                assert_eq!(&seen, ends, "{acts:?} {start:?}");
            }
        }
    }
}

#[test]
fn a_closed_output_is_the_end_of_the_others_input() {
    let talker = Workshop::new().try_build("talker.c", TALKER).unwrap();
    for acts in [["sa c r", "e sb"], ["e sa", "sb c r"]] {
        let dialogue = converse([&talker; 2], acts, Start::Fresh, LIMITS);
        let ends = [dialogue.solution.end, dialogue.interactor.end];
        assert_eq!((dialogue.ending, ends), (Ending::Judged, [End::Exited(0); 2]));
    }
}

#[test]
fn python_and_java_talk_on_the_fast_path_and_leave_nothing_for_the_next_run() {
    let java = r#"class A { public static void main(String[] a) {
        System.out.println(new java.util.Scanner(System.in).nextInt() + 1); } }"#;
    for workshop in Workshop::sandboxes() {
        let talker = workshop.try_build("talker.c", TALKER).unwrap();
        for (name, text) in [("a.py", "print(int(input()) + 1)"), ("a.java", java)] {
            let Some(program) = workshop.build(name, text) else { continue };
            for number in 0..3 {
                let acts = ["", &format!("s{number} r sunread")];
                let dialogue = converse([&program, &talker], acts, Start::Fast, LIMITS);
                assert_eq!(dialogue.transcript, format!("<{number}\n>{}\n<unread\n", number + 1));
                assert_eq!(
                    (dialogue.solution.start, dialogue.solution.end),
                    (Start::Fast, End::Exited(0))
                );
            }
            let silence = converse([&program, &talker], ["", "r"], Start::Fast, LIMITS);
            assert!(matches!(silence.ending, Ending::Deadlock { .. }), "{name}: {silence:?}");
        }
    }
}
