//! Machines that go wrong. Each mock compiler is a script around `cc`, and prints what the real
//! tool printed. What depends on how long a launch takes is tested on given times, beside the code.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use super::{LONG_TIMEOUT, assert_says, small_source};
use crate::common::{installed, moonlander, outputs, program};
use crate::support::baseline::Edit;
use crate::support::{MOONLANDER, Scratch};

/// `wrap LINE` makes the program that was built run a line of shell first. A mock sees the flags for
/// the sanitizers, but `cc` leaves them out, as they are slow to link.
const PRELUDE: &str = r#"#!/bin/sh
for word; do [ "$previous" = -o ] && output=$word; previous=$word; done
flags="$*"
set -- "$@" -fno-sanitize=all
has() { case "$flags" in *"$1"*) true ;; *) false ;; esac; }
is_students() { grep -q BOARD_LEN "$(dirname "$output")/0.c"; }
wrap() {
    mv "$output" "$output.real"
    printf '#!/bin/sh\n%s\nexec "$0.real"\n' "$1" > "$output"
    chmod +x "$output"
}
"#;
const NO_ROOM: &str = "echo '0.c:458:1: fatal error: error writing to ccrzVU4o.s: No space left on device' >&2; exit 1";
const UNDECLARED_FUNCTION: Edit = ("    int oxygen = 0;", "    int oxygen = toupper(0);");

/// A folder with a compiler, a temporary folder, and the student's `mine.c`.
struct Machine(Scratch);

impl Machine {
    fn new(compiler: &str, edits: &[Edit]) -> Machine {
        let scratch = Scratch::new();
        let script = scratch.write("mock-cc", format!("{PRELUDE}{compiler}\n"));
        fs::set_permissions(script, PermissionsExt::from_mode(0o755)).unwrap();
        fs::create_dir(scratch.path("tmp")).unwrap();
        scratch.write("mine.c", small_source(edits));
        Machine(scratch)
    }

    /// Stdout and stderr of `check` or `mark`, which must leave no temporary file.
    #[track_caller]
    fn run(&self, subcommand: &str, status: i32) -> (String, String) {
        // With the games given, a busy machine does not shorten the check.
        self.run_with(&[subcommand, "--games=0", LONG_TIMEOUT], status)
    }

    #[track_caller]
    fn run_with(&self, args: &[&str], status: i32) -> (String, String) {
        let mut command = moonlander(&[args, &["--stage=1.1", "mine.c"]].concat());
        command.current_dir(&self.0.0).env("LANGUAGE", "de");
        command.env("CC", self.0.path("mock-cc")).env("TMPDIR", self.0.path("tmp"));
        let outputs = outputs(command, "", status);
        assert_eq!(fs::read_dir(self.0.path("tmp")).unwrap().count(), 0);
        outputs
    }

    #[track_caller]
    fn assert_stops(&self, phrases: &[&str]) {
        for subcommand in ["check", "mark"] {
            let (stdout, stderr) = self.run(subcommand, 2);
            assert!(!stdout.contains("mine") && stderr.lines().count() == 1, "{stdout}{stderr}");
            for phrase in phrases {
                assert_says(&stderr, phrase);
            }
        }
    }

    #[track_caller]
    fn assert_passes_with_no_note(&self) {
        let (report, _) = self.run("check", 0);
        assert!(!report.contains("Note"), "{report}");
    }
}

#[test]
fn a_compiler_that_builds_nothing_is_named() {
    let tcc = "tcc: error: invalid option -- '-iquote'";
    Machine::new(&format!("echo \"{tcc}\" >&2; exit 1"), &[]).assert_stops(&[
        "mock-cc",
        "cannot build",
        tcc,
        "set CC",
    ]);
}

#[test]
fn a_compiler_that_breaks_after_the_proof_is_named() {
    let breaks = r#"is_students && touch "$0.broken"; [ ! -e "$0.broken" ] && exec cc "$@""#;
    for words in [&["check", "--games=0"][..], &["mark", "--unconfined", "--games=0"]] {
        assert_says(&Machine::new(breaks, &[]).run_with(words, 2).1, "mock-cc cannot build");
    }
}

#[test]
fn a_full_disk_is_named_even_if_a_small_program_fits() {
    for compiler in [NO_ROOM, &format!("is_students || exec cc \"$@\"; {NO_ROOM}")] {
        let machine = Machine::new(compiler, &[]);
        // A limit on the size of a file stands in for the disk.
        let script = r#"trap '' XFSZ; ulimit -f 500; exec "$0" check mine.c"#;
        let mut command = program("sh", &["-c", script, MOONLANDER]);
        command.current_dir(&machine.0.0).env("CC", machine.0.path("mock-cc"));
        let (_, stderr) = outputs(command, "", 2);
        assert_says(&stderr, "is full (File too large");
        assert_says(&stderr, "set TMPDIR");
    }
}

#[test]
fn a_compile_error_that_speaks_of_a_full_disk_is_the_students() {
    let mistake = ("    return 0;", "    return oops; // No space left on device, quota exceeded");
    let (table, _) = Machine::new(r#"exec cc "$@""#, &[mistake]).run("mark", 0);
    assert_says(&table, "does not compile");
}

#[test]
fn a_source_that_prints_a_sanitizers_complaint_is_still_judged() {
    let code = r#"int main(void) { if (fputs("Sanitizer failed to allocate", stderr)) return 1;"#;
    let (report, _) =
        Machine::new(r#"exec cc "$@""#, &[("int main(void) {", code)]).run("check", 1);
    assert!(!report.contains("address sanitizer"), "{report}");
}

/// With no sanitizers, both builds get their blocks from glibc.
#[cfg(target_env = "gnu")]
#[test]
fn a_block_that_malloc_gives_again_holds_zeros_in_the_plain_build() {
    let code = "void *malloc(size_t); void free(void *);
        int main(void) {
            int *block = malloc(40); block[8] = 7; free(block);
            block = malloc(40); if (block[0] || block[8]) return 0;";
    let compiler = r#"has -fsanitize && exit 1; exec cc "$@""#;
    Machine::new(compiler, &[("int main(void) {", code)]).run("check", 0);
}

#[test]
fn a_folder_where_nothing_may_run_is_named() {
    Machine::new(r#"echo > "$output"; chmod -x "$output""#, &[]).assert_stops(&["set TMPDIR"]);
}

#[test]
fn a_weaker_check_shows_in_the_table_and_the_summary() {
    let compiler = format!("has -fsanitize && is_students || exec cc \"$@\"; {NO_ROOM}");
    let (table, summary) = Machine::new(&compiler, &[]).run("mark", 0);
    assert_says(&table, "mine.c,passed,1.1,0,,weaker check: no address sanitizer");
    assert_says(&summary, "1 weaker check: no address sanitizer");
}

#[test]
fn a_new_compiler_takes_the_courses_dialect_and_warns() {
    let gcc_15 = r#"exec cc -Werror=implicit-function-declaration "$@""#;
    let (report, _) = Machine::new(gcc_15, &[UNDECLARED_FUNCTION]).run("check", 0);
    assert_says(&report, "[-Wimplicit-function-declaration]");
}

#[test]
fn warnings_are_kept_on_a_pass_whatever_the_users_language() {
    let german = r#"[ "$LANGUAGE" = de ] || exec cc "$@"
        cc "$@" 2>&1 | sed 's/: warning: /: Warnung: /' >&2"#;
    let slips = [
        ("    int oxygen = 0;", "    int oxygen = 0;\n    oxygen == 1;"),
        ("int main(", "int sign(int x) { if (x) return 1; }\nint main("),
    ];
    let (report, _) = Machine::new(german, &slips).run("check", 0);
    assert_says(&report, "[-Wunused-");
    assert_says(&report, "[-Wreturn-type]");
}

#[test]
fn only_the_students_own_stderr_gets_a_note() {
    let macos = r#"cc "$@" || exit; has =address || exit 0
        wrap 'echo "watched($$,0x1f2a) malloc: nano zone abandoned" >&2'"#;
    Machine::new(macos, &[]).assert_passes_with_no_note();
    let debugs = ("int main(void) {", "int main(void) {\n    fputs(\"here\\n\", stderr);");
    assert_says(&Machine::new(macos, &[debugs]).run("check", 0).0, "writes to stderr");
}

#[test]
fn a_sanitizer_that_does_not_work_is_a_note() {
    let broken = r#"has =address && exit 1; exec cc "$@""#;
    assert_says(&Machine::new(broken, &[]).run("check", 0).0, "no working address sanitizer");
}

#[test]
fn the_files_that_dcc_and_its_programs_leave_are_removed() {
    let dcc = r#"cc "$@" || exit; touch "$TMPDIR/dcc-$$"; wrap 'touch "$TMPDIR/vgdb-pipe-$$"'"#;
    Machine::new(dcc, &[]).assert_passes_with_no_note();
}

#[test]
fn a_compiler_whose_programs_run_only_with_sanitizers_is_given_them() {
    Machine::new(r#"cc "$@" || exit; has =address || wrap 'exit 1'"#, &[])
        .assert_passes_with_no_note();
}

#[test]
fn a_sanitizer_that_never_starts_is_tried_once_on_the_known_program() {
    let hangs = r#"cc "$@" || exit; has =address || exit 0
        is_students || echo >> "$0.log"; wrap 'yes >&2'"#;
    let machine = Machine::new(hangs, &[]);
    assert_says(&machine.run("check", 0).0, "no working address sanitizer");
    assert_eq!(fs::read_to_string(machine.0.path("mock-cc.log")).unwrap(), "\n");
}

#[test]
#[ignore = "needs gcc"]
fn a_right_source_takes_three_compiles() {
    // These are gcc's flags, without which the machine has to be proved.
    let gcc = installed("gcc");
    let machine = Machine::new(&format!(r#"echo >> "$0.log"; exec {gcc:?} "$@""#), &[]);
    machine.assert_passes_with_no_note();
    assert_eq!(fs::read_to_string(machine.0.path("mock-cc.log")).unwrap().len(), 3);
}

#[test]
fn a_built_program_that_cannot_start_has_no_fault() {
    for message in [
        "==28915==ASan runtime does not come first in initial library list; you should either",
        "==28918==ERROR: AddressSanitizer failed to allocate 0xdfff0001000 (15392894357504) bytes",
    ] {
        let script = format!("echo '{message}' >&2; exit 1");
        let (stdout, stderr) = outputs(moonlander(&["check", "sh", "-c", &script]), "", 2);
        assert_eq!(stdout, "");
        assert_says(&stderr, &format!("cannot start: \"{message}\""));
    }
}
