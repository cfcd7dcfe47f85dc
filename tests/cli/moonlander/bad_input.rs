//! Input that the assignment rules out, and input as a stream.

use std::io::{Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crate::common::{moonlander, outputs, run, saved_forms};
use crate::support::MOONLANDER;
use crate::support::dice::Dice;

const GAME: &str = "4 4\nc 1 2\nq\n2\n20\n5 5\nw\nt d 1 1 1\nd\n";

#[test]
fn every_saved_form_gives_the_clean_output() {
    let mut forms = saved_forms(GAME);
    forms.push(GAME.replace(' ', "\t\x0b\x0c").into());
    for form in forms {
        assert_eq!(run(&[], form), run(&[], GAME));
    }
}

#[test]
fn a_bad_number_gets_one_line_and_loses_nothing() {
    for (before_line, bad, message) in [
        (1, "3,4", "line 1: expected a whole number for the row, but found \"3,4\""),
        (1, "3 x 7", "line 1: expected a whole number for the column, but found \"x\""),
        (2, "c x r 5 5", "line 2: expected a whole number for the row"),
        (3, "c 1", "line 4: expected a whole number for the column, but found \"q\""),
        (4, "2.5", "line 4: expected a whole number for the target, but found \"2.5\""),
        (5, "20,5", "line 5: expected a number such as 20 or 20.5 for the tank capacity"),
        (5, "nan", "\"nan\""),
        (5, "inf", "\"inf\""),
        (5, "1e", "\"1e\""),
        (5, "1e999", "\"1e999\""),
        (6, "\x1b[A", r#""\x1b[A""#),
        (7, "t d 1;1;1 w", "line 7: expected a whole number for the layer"),
        (7, "t d 1", "line 8: expected a whole number for the row, but found \"w\""),
    ] {
        let mut lines: Vec<_> = GAME.lines().collect();
        lines.insert(before_line - 1, bad);
        let (stdout, stderr) = outputs(moonlander(&[]), lines.join("\n"), 0);
        assert_eq!(stdout, run(&[], GAME), "{bad}");
        assert!(stderr.contains(message) && stderr.lines().count() == 1, "{bad}: {stderr}");
    }
}

#[test]
fn numbers_and_lines_may_be_any_length() {
    let zeros = "0".repeat(300_000);
    let long = format!("{zeros}4 4{} c 1 2 q 2 20.{zeros}1 5 5 w t d 1 1 1 d", " ".repeat(300_000));
    assert_eq!(run(&[], long), run(&[], GAME));
}

#[test]
fn random_bytes_never_panic_or_hang() {
    for seed in 0..300 {
        let mut dice = Dice(seed);
        let mut input = GAME.as_bytes()[..dice.below(GAME.len())].to_vec();
        for _ in 0..400 {
            let any_byte = dice.below(256) as u8;
            let likely = dice.pick(b"0123456789 \n\n-+.,ecrRwasdmhjt");
            input.push(dice.pick(&[any_byte, likely, likely]));
        }
        let (_, stderr) = outputs(moonlander(&[]), input, 0);
        assert!(stderr.lines().all(|line| line.starts_with("moonlander: input, line ")));
        assert!(!stderr.replace('\n', "").contains(char::is_control));
    }
}

#[test]
fn each_prompt_shows_before_its_answer_is_read() {
    let mut child =
        Command::new(MOONLANDER).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (send, bytes) = mpsc::channel();
    thread::spawn(move || {
        std::io::BufReader::new(stdout).bytes().try_for_each(|byte| send.send(byte.unwrap()))
    });
    for (prompt, answer) in [
        ("lander: ", "4 4\n"),
        ("locations:\n", "q\n"),
        ("cheese: ", "1\n"),
        ("capacity: ", "9\n"),
        ("player: ", "0 0\n"),
        ("9.00 / 9.00", "s\n"),
        ("8.00 / 9.00", "q\n"),
    ] {
        let mut shown = Vec::new();
        while !shown.ends_with(prompt.as_bytes()) {
            shown.push(bytes.recv_timeout(Duration::from_secs(60)).expect(prompt));
        }
        stdin.write_all(answer.as_bytes()).unwrap();
    }
    assert!(child.wait().unwrap().success());
}
