//! Programs that hang, flood, crash or leave children behind.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use super::{assert_says, check, check_edited};
use crate::common::{eventually, outputs, program, send_signal};
use crate::support::json::fields;
use crate::support::{MOONLANDER, Scratch, baseline};

fn check_script(script: &str, options: &[&str]) -> String {
    let report =
        check(&[&["--stage=1.2", "--games=5"], options, &["sh", "-c", script]].concat(), 1);
    assert!(report.lines().count() < 60 && report.len() < 6000, "{report}");
    report
}

/// The letter that `ps` shows for a process, or `None` if there is no such process.
fn state(pid: &str) -> Option<char> {
    if cfg!(target_os = "linux") {
        let stat = fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
        return stat.rsplit_once(") ")?.1.chars().next();
    }
    let state = Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
    state.trim_ascii().first().map(|&letter| letter.into())
}

/// A zombie counts as gone: only its parent can remove it.
fn is_gone(pid_file: &str) -> bool {
    let pids = fs::read_to_string(pid_file).unwrap();
    pids.split_whitespace().all(|pid| matches!(state(pid), None | Some('Z')))
}

#[test]
fn an_endless_loop_is_one_fault_that_names_the_limit() {
    let report = check_script("trap '' TERM; while :; do sleep 600; done", &["--timeout=0.1"]);
    assert_says(&report, "did not finish in time, on two runs");
    assert_says(&report, "The limit is 0.1 s; --timeout changes it.");
    assert_says(&report, "1 fault in 1 game.");
}

#[test]
fn endless_output_is_cut_off() {
    let report = check_script("yes", &[]);
    assert_says(&report, r#"sh -c yes < "$input" 2>&1 | head"#);
    assert_says(&report, "kept printing");
}

#[test]
fn endless_stderr_is_cut_off() {
    let report = check_script("yes >&2", &["--timeout=60"]);
    assert_says(&report, "kept writing to stderr");
    assert_says(&report, "2>&1 | head");
}

#[test]
fn control_bytes_are_shown_escaped() {
    let report = check_script(r"printf '\033[2J\377\n'; printf '\033]0;x\007' >&2", &[]);
    assert_says(&report, r#"yours "\x1b[2J\xff\n""#);
    assert_says(&report, r"wrote to stderr: | \x1b]0;x\x07");
}

#[test]
fn a_crash_is_named_even_after_the_right_output() {
    let script = format!("ulimit -c 0; '{MOONLANDER}'; kill -SEGV $$");
    let report = check(&["--stage=2.2", "--games=5", "sh", "-c", &script], 1);
    assert_says(&report, "Fault 1 of 1");
    assert_says(&report, "crashed with SIGSEGV");
    let report = check(&["--stage=1.2", "--games=5", "sh", "-c", &script], 0);
    assert_says(&report, "After the part that was checked, your program crashed");
}

#[test]
fn a_program_that_does_not_read_is_a_fault() {
    assert_says(&check_script("exit 0", &["--json"]), "printed nothing");
    assert_says(&check_script("echo hello", &[]), "Fault 1 of 1: stage 1.1");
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
    program("nohup", &words).assert().success();
}

#[test]
fn a_flood_from_the_game_loop_is_not_blamed_on_the_set_up() {
    let deaf =
        ("if (!read_char(&command) || command == 'q')", "command = 0; read_char(&command); if (0)");
    let report = check_edited(&[deaf], &["--stage=2.2"], 1);
    assert_says(&report, "Fault 1 of 1: stage 2.2");
    assert_says(&report, "1.1 to 2.1 passed");
}

#[test]
fn the_command_that_shows_an_endless_printer_ends() {
    let deaf =
        ("if (!read_char(&command) || command == 'q')", "command = 0; read_char(&command); if (0)");
    let report = check(&["--stage=2.2", "--games=0", &baseline::shared(&[deaf])], 1);
    let command = report.split_once("To see it yourself:\n").unwrap().1.lines().next().unwrap();
    assert_says(command, "| head");
    assert!(outputs(program("sh", &["-c", command]), "", 0).0.contains("recognised!\nCommand not"));
}

#[test]
fn one_run_that_hangs_is_not_a_fault() {
    let scratch = Scratch::new();
    let input = scratch.write("game.in", "1 2 q 9 9 5 5 w");
    let mark = scratch.path("hung");
    let script = format!(
        r#"game=$(cat); [ "$game" = "$(cat '{input}')" ] && mkdir '{mark}' 2> /dev/null && sleep 600
        echo "$game" | '{MOONLANDER}'"#
    );
    check(&["--timeout=1", "--input", &input, "sh", "-c", &script], 0);
    assert!(fs::exists(mark).unwrap());
}

#[test]
fn time_that_the_check_spends_stopped_does_not_count() {
    let scratch = Scratch::new();
    let input = scratch.write("game.in", "1 2 q 9 9 5 5 w");
    let seen = scratch.path("seen");
    let pause = format!(
        "kill -STOP $PPID; until [ -e '{seen}' ]; do sleep 0.01; done
        sleep 1.1; kill -CONT $PPID; sleep 0.05"
    );
    let script = format!(
        r#"game=$(cat); [ "$game" = "$(cat '{input}')" ] && {{ {pause}; }}
        echo "$game" | '{MOONLANDER}'"#
    );
    let mut checker = Command::new(MOONLANDER)
        .args(["check", "--timeout=1", "--input", &input, "sh", "-c", &script])
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    eventually("the check is stopped", || state(&checker.id().to_string()) == Some('T'));
    fs::write(seen, "").unwrap();
    assert!(checker.wait().unwrap().success());
}

#[track_caller]
fn assert_fails_in_few_runs(student: &str) {
    let scratch = Scratch::new();
    let log = scratch.path("runs");
    let json = check(&["--json", "sh", "-c", &format!("echo >> '{log}'; exec {student}")], 1);
    assert_eq!(fields(&json, "stage"), ["1.1"]);
    let runs = fs::read(log).unwrap().len();
    assert!(runs <= 60, "it was run {runs} times");
}

#[test]
fn a_program_that_is_no_moonlander_takes_few_runs() {
    assert_fails_in_few_runs("true");
    assert_fails_in_few_runs("uname");
}

#[test]
fn a_first_run_that_outlasts_the_usual_timeout_is_waited_for() {
    let scratch = Scratch::new();
    let [began, woke] = ["began", "woke"].map(|name| scratch.path(name));
    // It works only if its first run was left to finish.
    let script = format!(
        "mkdir '{began}' 2> /dev/null && sleep 3.2 && mkdir '{woke}'
        [ -e '{woke}' ] && exec '{MOONLANDER}'"
    );
    check(&["--stage=1.1", "--games=0", "sh", "-c", &script], 0);
}

#[test]
fn a_program_has_the_autotests_stack() {
    let script = format!("[ $(ulimit -s) = 31250 ] && exec '{MOONLANDER}'");
    check(&["--stage=1.1", "--games=0", "sh", "-c", &script], 0);
}
