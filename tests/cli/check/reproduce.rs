//! The command under "To see it yourself" shows the fault, whatever kind it is.

use super::{FREE_MOVES, LONG_TIMEOUT, assert_says};
use crate::common::{moonlander, outputs, program};
use crate::support::Scratch;
use crate::support::baseline::{self, Edit};

/// It needs the maths library, and calls `abs` without its header, as the course's compiler allows.
const AS_STUDENTS_WRITE: Edit = (
    "int main(",
    "double sqrt(double);\ndouble distance(int rows) { return sqrt(abs(rows)); }\nint main(",
);

struct Seen {
    report: String,
    /// `None` if it had to be stopped.
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

fn reproduce(edit: Edit) -> Seen {
    reproduce_with(edit, LONG_TIMEOUT)
}

/// Checks the edited baseline, and pastes the report's command into a shell.
fn reproduce_with(edit: Edit, timeout: &str) -> Seen {
    let scratch = Scratch::new();
    let source = baseline::edit(baseline::source("baseline"), &[AS_STUDENTS_WRITE, edit]);
    scratch.write("my game.c", source.unwrap());
    scratch.write("game.in", "1 1\nq\n9\n9\n6 6\nw\nx\n");
    let mut check = moonlander(&["check", "my game.c", "--input=game.in", timeout]);
    check.current_dir(&scratch.0);
    let (report, _) = outputs(check, "", 1);
    let (_, rest) = report.split_once("To see it yourself:\n").unwrap();
    let mut shell = program("sh", &["-c", rest.lines().next().unwrap()]);
    let output = shell.current_dir(&scratch.0).env("TMPDIR", &scratch.0).output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    assert!(scratch.0.join("my game").exists(), "{}", text(&output.stderr));
    Seen {
        report: report.clone(),
        status: output.status.code(),
        stdout: text(&output.stdout),
        stderr: text(&output.stderr),
    }
}

fn in_a_move(code: &str) -> Seen {
    reproduce(("    int portals = 0;", &format!("    int portals = 0;\n    {code}")))
}

fn last_tank(seen: &Seen) -> (f64, f64) {
    let mut words = seen.stdout.rsplit_once("Oxy: ").unwrap().1.split(' ');
    (words.next().unwrap().parse().unwrap(), words.nth(1).unwrap().parse().unwrap())
}

#[test]
fn a_wrong_figure_and_wrong_text() {
    let (oxygen, capacity) = last_tank(&reproduce(FREE_MOVES));
    assert!(oxygen == capacity && oxygen > 0.0);
    assert!(reproduce(("recognised", "recognized")).stdout.contains("recognized"));
    assert!(in_a_move("puts(\"here\");").stdout.contains("here\n"));
}

#[test]
fn an_unset_variable() {
    let (oxygen, capacity) = last_tank(&in_a_move("int unset; game->oxygen -= unset % 1000;"));
    assert_ne!(oxygen, capacity - 1.0);
}

#[test]
fn an_unset_field_after_the_board_in_a_block_from_malloc() {
    let code = "void *malloc(size_t); struct game *unset = malloc(sizeof *unset);
        game->oxygen -= unset->player_cheese % 1000;";
    let (oxygen, capacity) = last_tank(&in_a_move(code));
    assert_ne!(oxygen, capacity - 1.0);
}

#[test]
fn a_memory_error_and_a_crash() {
    assert!(in_a_move("int few[2] = {0}; few[portals + 2] = 0;").stderr.contains("out of bounds"));
    assert!(
        in_a_move("_Bool unset[2]; if (unset[1]) portals = 0;").stderr.contains("runtime error")
    );
    assert_eq!(in_a_move("void abort(void); abort();").status, Some(128 + 6));
}

#[test]
fn loops_that_never_end() {
    let spins = ("    int portals = 0;", "    int portals = 0;\n    while (!portals) {}");
    assert!(reproduce_with(spins, "--timeout=0.3").status.is_none_or(|status| status > 128));
    // With no newline, on stderr, and after an error that the sanitizer could go on from.
    for (before, print) in [
        ("", "printf(\"again\")"),
        ("", "fprintf(stderr, \"againagain%8000d\", 0)"),
        ("int few[2] = {0}; few[portals + 2 - 3] = 0;", "puts(\"again\")"),
    ] {
        let Seen { stdout, stderr, .. } = in_a_move(&format!("{before} while (!portals) {print};"));
        assert!(stdout.contains("againagain") || stderr.contains("out of bounds"), "{print}");
        assert!(stdout.len() + stderr.len() < 20_000, "{print}");
    }
}

#[test]
fn input_that_is_read_again_after_a_rewind() {
    let seen = in_a_move("static int once; if (!once++) rewind(stdin);");
    assert!(seen.stdout.matches("not recognised").count() > 1, "{}", seen.stdout);
}

#[test]
fn a_fault_beside_an_array_that_needs_the_autotests_stack() {
    let seen = in_a_move("char big[12000000]; sprintf(big, \"here\"); puts(big);");
    assert_says(&seen.report, r#"yours "here\n""#);
    assert!(seen.stdout.contains("here\n") && seen.status == Some(0), "{}", seen.stderr);
}

/// macOS does not enforce the command's limit on addresses.
#[cfg(target_os = "linux")]
#[test]
fn a_loop_that_takes_all_the_memory() {
    let seen = in_a_move(
        "void *malloc(size_t), *memset(void *, int, size_t);
        while (!portals) memset(malloc(1 << 22), 1, 1 << 22);",
    );
    assert_says(&seen.report, "used over 512 MiB of memory");
    assert_eq!(seen.status, Some(128 + 11));
}
