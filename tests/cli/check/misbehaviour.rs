//! Programs that hang, flood, crash or leave children behind.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::Command;

use super::{assert_says, check, check_edited};
use crate::common::{eventually, send_signal};
use crate::support::{MOONLANDER, Scratch};

fn check_script(script: &str, options: &[&str]) -> String {
    let report =
        check(&[&["--stage=1.2", "--games=5"], options, &["sh", "-c", script]].concat(), 1);
    assert!(report.lines().count() < 60 && report.len() < 6000, "{report}");
    report
}

/// A zombie counts as gone: only its parent can remove it.
fn is_gone(pid_file: &str) -> bool {
    fs::read_to_string(pid_file).unwrap().split_whitespace().all(|pid| {
        if cfg!(target_os = "linux") {
            return fs::read_to_string(format!("/proc/{pid}/stat"))
                .map_or(true, |stat| stat.contains(") Z"));
        }
        let state = Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
        matches!(state.trim_ascii().first(), None | Some(b'Z'))
    })
}

#[test]
fn an_endless_loop_stops_the_check_early() {
    let report = check_script("trap '' TERM; while :; do :; done", &["--timeout=0.1"]);
    assert_says(&report, "did not finish in time");
    assert_says(&report, "1 fault in 1 game. The check stopped early");
}

#[test]
fn endless_output_is_cut_off() {
    assert_says(&check_script("yes", &[]), "kept printing");
    let report = check_script("yes >&2", &["--timeout=60"]);
    assert_says(&report, "kept writing to stderr");
    assert_says(&report, "stopped early");
}

#[test]
fn control_bytes_are_shown_escaped() {
    let report = check_script(r"printf '\033[2J\377\n'; printf '\033]0;x\007' >&2", &[]);
    assert_says(&report, r#"yours "\x1b[2J\xff\n""#);
    assert_says(&report, r"wrote to stderr: | \x1b]0;x\x07");
}

#[test]
fn a_crash_is_named_even_after_the_right_output() {
    let report = check_script(&format!("ulimit -c 0; '{MOONLANDER}'; kill -SEGV $$"), &[]);
    assert_says(&report, "Fault 1 of 1");
    assert_says(&report, "crashed with SIGSEGV");
}

#[test]
fn a_program_that_does_not_read_is_a_fault() {
    assert_says(&check_script("exit 0", &[]), "printed nothing");
}

#[test]
fn changing_output_looks_like_an_uninitialised_variable() {
    let report = check_edited(
        &[
            ("{.rate = BASE_RATE}", "{.rate = BASE_RATE, .lander_cheese = getpid()}"),
            ("#include <limits.h>", "#include <limits.h>\n#include <unistd.h>"),
        ],
        &[],
        1,
    );
    assert_says(&report, "Fault 1 of 1");
    assert_says(&report, "uninitialised variable");
}

#[test]
fn children_are_ended_with_the_program() {
    let scratch = Scratch::new();
    let pids = scratch.path("pids");
    check(
        &[
            "--stage=1.1",
            "--games=0",
            "sh",
            "-c",
            &format!("sleep 600 & echo $! >> '{pids}'; exec '{MOONLANDER}'"),
        ],
        0,
    );
    eventually("the children end", || is_gone(&pids));
}

#[test]
fn children_are_ended_on_ctrl_c() {
    let scratch = Scratch::new();
    let pids = scratch.write("pids", "");
    let script = format!("trap '' INT TERM; sleep 600 & echo $$ $! >> '{pids}'; wait");
    let mut checker = Command::new(MOONLANDER)
        .args(["check", "--timeout=600", "sh", "-c", &script])
        .spawn()
        .unwrap();
    eventually("the program starts", || !fs::read(&pids).unwrap().is_empty());
    send_signal("INT", checker.id());
    assert_eq!(checker.wait().unwrap().signal(), Some(2));
    eventually("the children end", || is_gone(&pids));
}

#[test]
fn a_check_under_nohup_outlives_a_hang_up() {
    let script = format!("kill -HUP $PPID; exec '{MOONLANDER}'");
    let words = [MOONLANDER, "check", "--stage=1.1", "--games=0", "sh", "-c", &script];
    crate::common::program("nohup", &words).assert().success();
}

#[test]
fn a_flood_from_the_game_loop_is_not_blamed_on_the_set_up() {
    let deaf =
        ("if (!read_char(&command) || command == 'q')", "command = 0; read_char(&command); if (0)");
    let report = check_edited(&[deaf], &["--stage=2.2"], 1);
    assert_says(&report, "Fault 1 of 1: stage 2.2");
    assert_says(&report, "player passed");
}
