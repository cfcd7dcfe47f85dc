//! The command under "To see it yourself" shows the fault, whatever kind it is.

use super::{CC_WITHOUT_SANITIZERS, LONG_TIMEOUT, assert_says, small_source_running};
use crate::common::{moonlander, outputs, program};
use crate::support::Scratch;

/// It needs the maths library, and calls `abs` without its header, as the course's compiler allows.
const AS_STUDENTS_WRITE: &str =
    "double sqrt(double);\ndouble distance(int rows) { return sqrt(abs(rows)); }\n";

struct Seen {
    report: String,
    /// `None` if it had to be stopped.
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

fn reproduce(code: &str) -> Seen {
    reproduce_with(&small_source_running(code), CC_WITHOUT_SANITIZERS, LONG_TIMEOUT)
}

fn reproduce_with_sanitizers(code: &str) -> Seen {
    reproduce_with(&small_source_running(code), "cc", LONG_TIMEOUT)
}

/// Checks a source for stage 1.1, and pastes the report's command into a shell that has `PASTED` set.
fn reproduce_with(source: &str, cc: &str, timeout: &str) -> Seen {
    let scratch = Scratch::new();
    scratch.write("my game.c", AS_STUDENTS_WRITE.to_owned() + source);
    scratch.write("game.in", "1 1\n");
    let mut check = moonlander(&["check", "my game.c", "--stage=1.1", "--input=game.in", timeout]);
    check.current_dir(&scratch.0).env("CC", cc);
    let (report, _) = outputs(check, "", 1);
    let (_, rest) = report.split_once("To see it yourself:\n").unwrap();
    let mut shell = program("sh", &["-c", rest.lines().next().unwrap()]);
    shell.env("PASTED", "yes");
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

#[test]
fn a_wrong_figure_and_wrong_text() {
    assert!(reproduce("oxygen = 7;").stdout.contains("Oxy: 7.00 / 0.00"));
    let misspelt = small_source_running("").replace("enter the", "enter teh");
    assert!(reproduce_with(&misspelt, CC_WITHOUT_SANITIZERS, LONG_TIMEOUT).stdout.contains("teh"));
}

#[track_caller]
fn assert_shows_wrong_oxygen(Seen { stdout, .. }: Seen) {
    let lines: Vec<_> = stdout.lines().collect();
    let [_, right, "---", theirs] = lines[..] else { panic!("{stdout}") };
    assert!(right.starts_with("< Oxy: 0.00") && theirs.starts_with("> Oxy: "), "{stdout}");
}

#[test]
fn an_unset_variable() {
    assert_shows_wrong_oxygen(reproduce("int unset; oxygen -= unset % 1000;"));
}

#[test]
fn an_unset_field_after_the_board_in_a_block_from_malloc() {
    assert_shows_wrong_oxygen(reproduce_with_sanitizers(
        "void *malloc(size_t); struct { int tiles[12800], cheese; } *unset = malloc(sizeof *unset);
        oxygen -= unset->cheese % 1000;",
    ));
}

#[test]
fn a_memory_error_and_a_crash() {
    for (code, message) in [
        // The sanitizer could go on from this error, into a loop that prints without end.
        (
            "int few[2] = {0}; few[oxygen + 2 - 3] = 0; while (!oxygen) puts(\"again\");",
            "out of bounds",
        ),
        ("_Bool unset[2]; if (unset[1]) oxygen = 0;", "runtime error"),
    ] {
        let Seen { stdout, stderr, .. } = reproduce_with_sanitizers(code);
        assert!(stderr.contains(message) && stdout.len() + stderr.len() < 20_000, "{stderr}");
    }
    assert_eq!(reproduce("void abort(void); abort();").status, Some(128 + 6));
}

#[test]
fn a_loop_that_never_ends() {
    // It sleeps while it is checked, to leave the processor to other tests.
    let spins = small_source_running(
        r#"char *getenv(const char *); int pause(void);
        while (!oxygen) if (!getenv("PASTED")) pause();"#,
    );
    let status = reproduce_with(&spins, CC_WITHOUT_SANITIZERS, "--timeout=0.3").status;
    assert!(status.is_none_or(|status| status > 128));
}

#[test]
fn loops_that_print_with_no_newline() {
    for print in ["printf(\"againagain%80d\", 0)", "fprintf(stderr, \"againagain%8000d\", 0)"] {
        let Seen { stdout, stderr, .. } = reproduce(&format!("while (!oxygen) {print};"));
        assert!(stdout.contains("againagain"), "{print}");
        assert!(stdout.len() + stderr.len() < 20_000, "{print}");
    }
}

#[test]
fn input_that_is_read_again_after_a_rewind() {
    let seen = reproduce(r#"rewind(stdin); if (scanf("%d %d", &row, &col) == 2) puts("again");"#);
    assert!(seen.stdout.contains("again"), "{}", seen.stdout);
}

#[test]
fn a_fault_beside_an_array_that_needs_the_autotests_stack() {
    let seen = reproduce("char big[12000000]; sprintf(big, \"here\"); puts(big);");
    assert_says(&seen.report, r#"yours "here\n""#);
    assert!(seen.stdout.contains("here\n") && seen.status == Some(1), "{}", seen.stderr);
}

/// macOS does not enforce the command's limit on addresses.
#[cfg(target_os = "linux")]
#[test]
fn a_loop_that_takes_all_the_memory() {
    let seen = reproduce(
        "void *malloc(size_t), *memset(void *, int, size_t);
        while (!oxygen) memset(malloc(1 << 22), 1, 1 << 22);",
    );
    assert_says(&seen.report, "used over 512 MiB of memory");
    assert_eq!(seen.status, Some(128 + 11));
}
