//! The help on stderr for a person who types into one of the three text games.

use std::fs;
use std::process::Command;

use crate::common::{moonlander, run};
use crate::support::pty::Pty;
use crate::support::{MOONLANDER, Scratch};

/// Runs a shell command in a terminal, with `$0` as our program.
fn in_terminal(scratch: &Scratch, script: &str) -> Pty {
    let mut command = Command::new("sh");
    command.args(["-c", script, MOONLANDER]).current_dir(&scratch.0).env_remove("NO_COLOR");
    Pty::start(command, 80, 24)
}

/// Types the lines and Ctrl-D. Checks stdout against a piped run, and returns the lines of help.
fn help_for(args: &str, typed: &str) -> Vec<String> {
    let scratch = Scratch::new();
    let mut pty =
        in_terminal(&scratch, &format!("stty -echo; echo ready; exec \"$0\" {args} >out"));
    pty.read_until(|pty| pty.output.ends_with(b"\n"));
    pty.send(&format!("{typed}\x04"));
    assert!(pty.finish().success());
    let mut piped = moonlander(&Vec::from_iter(args.split_whitespace()));
    assert_eq!(
        fs::read(scratch.path("out")).unwrap(),
        piped.write_stdin(typed).output().unwrap().stdout
    );
    let shown = String::from_utf8(pty.output.clone()).unwrap();
    assert!(!shown.contains("expected"), "asking for help is no mistake: {shown}");
    let dim = shown.split("\x1b[2mmoonlander: ").skip(1);
    dim.map(|help| help.split_once("\x1b[0m").unwrap().0.replace("\r\n ", "")).collect()
}

#[track_caller]
fn assert_help(args: &str, typed: &str, wanted: &[&str]) {
    let help = help_for(args, typed);
    assert_eq!(help.len(), wanted.len(), "{help:?}");
    for (line, part) in help.iter().zip(wanted) {
        assert!(line.contains(part), "{part} is not in {line}");
    }
}

#[test]
fn a_game_with_no_mistake_gets_one_line() {
    assert_help("", "4 4\nc 4 6\nq\n1\n9\n4 5\nd\na\n", &["c ROW COL"]);
    assert_help("--level keyhole", "w\n", &["h DIR"]);
    assert_help("rover", "START vesta\nSTATS\nFINISH\n", &["START vesta"]);
    assert_help("robots --seed 7", "w\n", &["then Enter"]);
}

#[test]
fn each_unknown_line_gets_one_reminder_of_what_is_due() {
    assert_help(
        "",
        "?\n4 4\ndone\nhelp\nq\n?\n1\n?\n9\n?\n0 0\nhelp\nh x\n",
        &[
            "? gives help",
            "lander's ROW COL",
            "r ROW COL",
            "r ROW COL",
            "how many cheeses",
            "oxygen",
            "you will start",
            "h DIR",
            "h DIR",
        ],
    );
    assert_help(
        "rover",
        "help\nSTART vesta\n?\nFINISH\nSTART\n",
        &["START", "START", "MOVE DIR N", "START"],
    );
    assert_help("robots --seed 7", "help\n??\n", &["teleport"; 3]);
}

#[test]
fn no_color_makes_the_help_plain() {
    let scratch = Scratch::new();
    let mut pty = in_terminal(&scratch, "NO_COLOR=1 exec \"$0\" rover");
    pty.read_until(|pty| pty.output.ends_with(b"\n"));
    assert!(pty.output.starts_with(b"moonlander: type START") && !pty.output.contains(&0x1b));
}

#[test]
fn there_is_no_help_unless_stdin_and_stderr_are_both_terminals() {
    for game in ["--level first-steps", "rover", "robots --seed 7"] {
        let scratch = Scratch::new();
        let mut piped = in_terminal(&scratch, &format!("echo '?' | \"$0\" {game} >out"));
        assert!(piped.finish().success());
        assert_eq!(piped.output, b"");

        let mut redirected = in_terminal(&scratch, &format!("\"$0\" {game} >out 2>errors"));
        redirected.send("?\n\x04");
        assert!(redirected.finish().success());
        assert_eq!(fs::read(scratch.path("errors")).unwrap(), b"");
        let args = Vec::from_iter(game.split_whitespace());
        assert_eq!(fs::read_to_string(scratch.path("out")).unwrap(), run(&args, "?\n"));
    }
}
