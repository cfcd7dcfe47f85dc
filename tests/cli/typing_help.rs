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

/// Types the lines and Ctrl-D. Checks that stdout is as if `played` had been piped, and returns
/// the lines of help.
fn help_for(args: &str, typed: &str, played: &str) -> Vec<String> {
    let scratch = Scratch::new();
    let mut pty =
        in_terminal(&scratch, &format!("stty -echo; echo ready; exec \"$0\" {args} >out"));
    pty.read_until(|pty| pty.output.ends_with(b"\n"));
    pty.send(&format!("{typed}\x04"));
    assert!(pty.finish().success());
    let mut piped = moonlander(&Vec::from_iter(args.split_whitespace()));
    assert_eq!(
        fs::read(scratch.path("out")).unwrap(),
        piped.write_stdin(played).output().unwrap().stdout
    );
    let shown = String::from_utf8(pty.output.clone()).unwrap();
    assert!(!shown.contains("expected"), "asking for help is no mistake: {shown}");
    let dim = shown.split("\x1b[2mmoonlander: ").skip(1);
    let help =
        Vec::from_iter(dim.map(|help| help.split_once("\x1b[0m").unwrap().0.replace("\r\n ", "")));
    assert!(help.iter().all(|line| line.ends_with("Ctrl-C leaves the game")), "{help:?}");
    help
}

#[track_caller]
fn assert_help(args: &str, typed: &str, wanted: &[&str]) {
    let help = help_for(args, typed, typed);
    assert_eq!(help.len(), wanted.len(), "{help:?}");
    for (line, part) in help.iter().zip(wanted) {
        assert!(line.contains(part), "{part} is not in {line}");
    }
}

#[test]
fn a_game_with_no_mistake_gets_help_only_at_its_start() {
    assert_help("", "4 4\nc 4 6\nq\n1\n9\n4 5\nd\na\n", &["c ROW COL", "h DIR"]);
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
            "h DIR",
        ],
    );
    assert_help(
        "rover",
        "help\nSTART vesta\n?\nFINISH\nSTART\n",
        &["START", "START", "MOVE DIR N", "START"],
    );
}

#[test]
fn a_line_that_ends_inside_an_entry_is_told_what_is_awaited() {
    let set_up = ["4 4", "c 4 6", "r 1 1", "R 7 7 8 8", "q", "1", "9", "2 2"];
    let entries = [&set_up[..], &["h d", "t a 10 3 3", "w"]].concat();
    let mut wanted = Vec::new();
    for entry in &entries {
        wanted.extend(entry.match_indices(' ').map(|(end, _)| format!("\"{}\"", &entry[..end])));
    }
    let one_word_a_line = entries.join("\n").replace(' ', "\n") + "\n";
    let help = help_for("", &one_word_a_line, &entries.join("\n"));
    let begun = help.iter().filter_map(|line| Some(line.split_once(" is not finished")?.0));
    assert_eq!(Vec::from_iter(begun), wanted);
}

#[test]
fn a_word_that_opens_a_command_swallows_nothing_in_silence() {
    assert_help(
        "--level keyhole",
        "exit\n\nw\n1\n2\n3\n",
        &[
            "h DIR",
            "\"t\" is not finished: type the direction",
            "\"t\" is not finished: type the direction",
            "\"t w\" is not finished: type the layer",
            "\"t w 1\" is not finished: type the row",
            "\"t w 1 2\" is not finished: type the column",
        ],
    );
}

#[test]
fn a_level_tells_its_target_wherever_the_file_ends() {
    let scratch = Scratch::new();
    let level = |text: &str| format!("--level {}", scratch.write("level", text));
    let target = "bring 3 cheeses to the lander";
    assert_help(&level("4\n4 q 3 9 0\n0\n"), "?\n", &[target, target]);
    assert_help(&level("4 4 q 3 9 0 0\nd\nh\nd\n"), "", &[target]);
    assert_help(&level("4 4 q 3\n"), "9\n0 0\n", &["oxygen", target]);
}

#[test]
fn robots_plays_a_typed_line_whole_or_not_at_all() {
    let game = "robots --seed 7 --level 10";
    for word in ["restart", "exit", "help", "?", "w,", "dq!", "wé", "\x1b[A w"] {
        let help = help_for(game, &format!("a .\n{word}\nd\n"), "a.d");
        assert_eq!(help.len(), 2, "{help:?}");
        assert!(help[1].starts_with("nothing in") && !help[1].contains('\x1b'), "{help:?}");
    }
    assert_help(game, " quit\n", &["teleport"]);
    assert_help(game, "aq\n", &["teleport"]);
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
