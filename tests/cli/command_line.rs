//! Help, mistakes and exit statuses.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::common::{moonlander, refusal, run};
use crate::support::MOONLANDER;

/// Those that print something when given no operand. An easy puzzle is the quickest to make.
const COMMANDS: [&str; 6] =
    ["", "generate --difficulty=easy", "levels", "robots", "rover", "rover generate"];

#[test]
fn every_command_has_help_with_an_example() {
    let games = ["", "levels", "play", "robots", "rover", "rover generate"];
    for name in games.into_iter().chain(["cases", "check", "generate", "mark", "solve"]) {
        let command = &Vec::from_iter(name.split_whitespace())[..];
        let help = run(&[command, &["--help"][..]].concat(), "");
        assert_eq!(help, run(&[command, &["-h"][..]].concat(), ""));
        assert!(help.contains(&format!("Usage: moonlander {name}")), "{help}");
        assert!(help.split_once("Example:\n").unwrap().1.contains("moonlander"), "{help}");
        assert!(help.lines().all(|line| line.len() <= 80), "{help}");
    }
}

#[test]
fn version() {
    let version = concat!("moonlander ", env!("CARGO_PKG_VERSION"), "\n");
    moonlander(&["--version"]).assert().success().stdout(version);
}

#[test]
fn a_mistake_is_named_and_points_to_the_help() {
    for (args, named) in [
        (&["--levle", "x"][..], "unknown option \"--levle\"; try 'moonlander --help'"),
        (&["--level"], "--level needs a value"),
        (&["--help=yes"], "--help takes no value"),
        (&["plya"], "unexpected argument \"plya\""),
        (&["--", "--help"], "unexpected argument \"--help\""),
        (&["levels", "a", "b"], "\"b\"; try 'moonlander levels --help'"),
        (&["\x1b[2J"], r#""\x1b[2J""#),
    ] {
        assert!(refusal(args).contains(named), "{}", refusal(args));
    }
}

#[test]
fn a_value_may_be_attached() {
    assert_eq!(run(&["--level=picnic"], "w"), run(&["--level", "picnic"], "w"));
}

fn run_with_stdout(args: &str, stdout: Stdio) -> (Option<i32>, String) {
    let mut command = Command::new(MOONLANDER);
    command
        .args(args.split_whitespace())
        .stdin(Stdio::piped())
        .stdout(stdout)
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(b"4 4 q 1 9 0 0 w\nHELP\n").ok();
    let output = child.wait_with_output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for command in COMMANDS {
        assert_eq!(run_with_stdout(command, Stdio::piped()), (Some(0), String::new()));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    for command in COMMANDS {
        let full = std::fs::File::create("/dev/full").unwrap();
        let (status, message) = run_with_stdout(command, full.into());
        assert_eq!(status, Some(2));
        assert!(message.starts_with("moonlander: cannot write the output: "), "{message}");
    }
}
