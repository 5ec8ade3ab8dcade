//! What a solution must not be able to do. Each attempt aims at something that its test set up.

use std::fs::{self, Permissions};
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixDatagram;
use std::os::unix::process::CommandExt;
use std::process::Command;

use gainsay_runner::{Config, End, Isolation, Program, Runner, Start};

use crate::workshop::*;

fn in_every_sandbox(test: impl Fn(&Workshop, &Program, Start)) {
    for workshop in Workshop::sandboxes() {
        let actor = workshop.actor();
        for start in STARTS {
            eprintln!("{:?}, {start:?}", workshop.runner.isolation());
            test(&workshop, &actor, start);
        }
    }
}

#[track_caller]
fn assert_denied(args: &[&str]) {
    in_every_sandbox(|_, actor, start| {
        assert_eq!(said(run(actor, start, args, "")), "denied", "{args:?}")
    });
}

/// Shows that the attempt is a real one: without the sandbox, it works.
#[track_caller]
fn assert_only_the_sandbox_stops(args: &[&str]) {
    assert_denied(args);
    let open = Workshop::with(Runner::new(Config { sandbox: false, ..config() }).unwrap());
    assert_eq!(said(run(&open.actor(), Start::Fresh, args, "")), "done", "{args:?}");
}

/// A folder that modes alone would not protect.
fn open_folder() -> Workshop {
    let workshop = Workshop::new();
    fs::set_permissions(workshop.path(""), Permissions::from_mode(0o777)).unwrap();
    fs::set_permissions(workshop.write("answers", "secret"), Permissions::from_mode(0o666))
        .unwrap();
    workshop
}

#[test]
fn files_outside_cannot_be_read_or_changed() {
    let folder = open_folder();
    let [answers, new, whole] =
        ["answers", "new", ""].map(|name| folder.path(name).to_string_lossy().into_owned());
    assert_only_the_sandbox_stops(&["read", &whole]);
    assert_only_the_sandbox_stops(&["write", &new]);
    for act in ["read", "write", "link", "chmod", "utime", "truncate", "remove"] {
        assert_only_the_sandbox_stops(&[act, &answers]);
    }
}

#[test]
fn other_solutions_and_the_build_cache_are_out_of_reach() {
    in_every_sandbox(|workshop, actor, start| {
        let other = workshop.write("other.c", "int main() {}");
        let cache = config().cache.unwrap().join("builds");
        for args in [
            ["read", other.to_str().unwrap()],
            ["read", cache.to_str().unwrap()],
            ["alter-own-build", ""],
        ] {
            assert_eq!(said(run(actor, start, &args, "")), "denied", "{args:?}");
        }
    });
}

#[test]
fn a_program_inherits_no_variable_and_no_descriptor() {
    in_every_sandbox(|_, actor, start| {
        let environment = said(run(actor, start, &["environment"], ""));
        let names: Vec<_> = environment.lines().filter_map(|line| line.split('=').next()).collect();
        assert_eq!(names, ["HOME", "LANG", "PATH", "PYTHONHASHSEED", "TMPDIR"]);
        assert_eq!(said(run(actor, start, &["descriptors"], "")), "3");
    });
}

#[test]
fn another_process_cannot_be_seen_traced_or_signalled() {
    let mut victim = Command::new("sleep").arg("100").spawn().unwrap();
    let pid = victim.id().to_string();
    for file in ["environ", "cmdline", "cwd"] {
        assert_only_the_sandbox_stops(&["read", &format!("/proc/{pid}/{file}")]);
    }
    assert_denied(&["trace", &pid]);
    assert_only_the_sandbox_stops(&["starve", &pid]);
    assert_only_the_sandbox_stops(&["signal", &pid]);
    victim.wait().unwrap();
}

#[test]
fn no_socket_can_be_reached() {
    let (tcp, udp) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    assert_only_the_sandbox_stops(&["tcp", &tcp.local_addr().unwrap().port().to_string()]);
    assert_only_the_sandbox_stops(&["udp", &udp.local_addr().unwrap().port().to_string()]);
    let folder = open_folder();
    let _listening = UnixDatagram::bind(folder.path("socket")).unwrap();
    fs::set_permissions(folder.path("socket"), Permissions::from_mode(0o777)).unwrap();
    assert_only_the_sandbox_stops(&["unix", folder.path("socket").to_str().unwrap()]);
}

#[test]
fn the_scratch_folder_is_capped_and_emptied() {
    in_every_sandbox(|_, actor, start| {
        for deleting in ["0", "1"] {
            let run = run(actor, start, &["fill", deleting], "");
            assert!(run.end == End::OutputLimit || said(run).parse::<u32>().unwrap() <= 64);
        }
        assert_eq!(said(run(actor, start, &["lock-folder", ""], "")), "done");
        assert_eq!(said(run(actor, start, &["read", "locked"], "")), "denied");
    });
}

#[test]
fn children_are_capped_and_none_outlives_the_run() {
    in_every_sandbox(|_, actor, start| {
        let word = unique_word();
        let many = run(actor, start, &["multiply", &word], "");
        assert!(many.end == End::Signalled(9) || said(many).parse::<u32>().unwrap() <= 256);
        assert_eq!(said(run(actor, start, &["leave", &word], "")), "done");
        assert_eq!(processes_with(&word), 0);
    });
}

#[test]
fn attacking_the_fork_server_changes_no_result() {
    in_every_sandbox(|_, actor, start| {
        assert_eq!(run(actor, start, &["forge"], "").end, End::Exited(7));
        assert_eq!(said(run(actor, start, &["kill-parent"], "")), "done");
        assert_eq!(run(actor, start, &["nothing"], "").start, start);
    });
}

#[test]
#[cfg(target_arch = "x86_64")]
fn a_forged_server_cannot_hide_its_time() {
    let forger = Workshop::new().try_build("forger.c", include_str!("programs/forger.c")).unwrap();
    let limits = gainsay_runner::Limits { cpu: std::time::Duration::from_millis(50), ..LIMITS };
    let run = run_with(&forger, Start::Fast, limits, &[], b"");
    assert_eq!((run.start, run.end), (Start::Fast, End::TimeLimit));
}

#[test]
fn a_compiler_sees_only_the_source_and_the_headers_beside_it() {
    for workshop in Workshop::sandboxes() {
        let secret = workshop.write("private/secret.h", "int secret = 1234;");
        workshop.write("rival.c", "int secret = 1234;");
        for target in [secret.to_str().unwrap(), "private/secret.h", "rival.c"] {
            let messages = workshop
                .refusal("a.c", &format!("#include \"{target}\"\nint main() {{}}"))
                .unwrap();
            assert!(messages.contains(target) && !messages.contains("1234"), "{messages}");
        }
        let text = format!("fn main() {{ print!(\"{{}}\", include_str!({secret:?})); }}");
        assert!(
            workshop
                .refusal("a.rs", &text)
                .is_none_or(|messages| messages.contains("couldn't read"))
        );
    }
}

#[test]
fn a_submission_cannot_make_gainsay_fetch_or_run_a_file_for_it() {
    let workshop = open_folder();
    let marker = workshop.path("ran");
    let tool = workshop.write("python-planted", format!("#!/bin/sh\ntouch {marker:?}"));
    fs::set_permissions(&tool, Permissions::from_mode(0o755)).unwrap();
    assert!(
        workshop.try_build("script", format!("#!{}\n", tool.display())).is_err()
            && !marker.exists()
    );

    workshop.write("folder/run", "cat \"$(dirname \"$0\")/link\"");
    for link in ["folder/link", "link.h"] {
        std::os::unix::fs::symlink(workshop.path("answers"), workshop.path(link)).unwrap();
    }
    let program = workshop.runner.build(&workshop.path("folder"), &NEVER).unwrap();
    assert_eq!(run(&program, Start::Fresh, &[], "").end, End::Exited(1));
    assert!(!workshop.refusal("a.c", "#include \"link.h\"").unwrap().contains("secret"));
}

#[test]
fn no_isolation_is_a_refusal_that_names_the_way_out() {
    let refusal = Runner::with_isolation(config(), &[]).err().unwrap().to_string();
    assert!(refusal.contains("--no-sandbox"), "{refusal}");
    assert_ne!(Workshop::new().runner.isolation(), Isolation::None);
}

#[test]
fn all_of_this_holds_for_an_ordinary_user() {
    if !nix::unistd::geteuid().is_root() {
        return;
    }
    let mut again = Command::new("/proc/self/exe");
    again.args(["sandbox::", "lifetime::"]).uid(65534).gid(65534).current_dir("/");
    // Root's own toolchains are not that user's to run.
    let output = again.env_clear().env("PATH", "/usr/local/bin:/usr/bin:/bin").output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(
        output.status.success() && report.contains("no_socket_can_be_reached ... ok"),
        "{report}"
    );
}
