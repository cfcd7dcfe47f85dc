//! `mark`, on what course sites give a tutor. `src/mark/tests.rs` tests how the work is found.

use std::fs;
use std::process::{Command, Stdio};

use crate::common::{eventually, moonlander, outputs, saved_forms};
use crate::mark::{BROKEN, folder_of, mark, problems};
use crate::support::{MOONLANDER, Scratch};

/// A real compiler would take most of the time. This one "builds" only the program with which `mark`
/// tries the machine. It refuses any other, and its message is the first line of each C file.
const QUOTING_COMPILER: &str = r#"#!/bin/sh
for word; do
    case $last in -o) program=$word;; esac
    case $word in *.c) { read -r place; read -r line; } < "$word"; echo "$line";; esac
    last=$word
done
[ "$place" = '#line 1 "known.c"' ] && exec ln -sf "${0%/*}/known" "$program"
"#;

#[test]
fn scores_end_with_the_student_and_the_id_as_text() {
    let names = ["-1.zip", "=s_007_10_a.zip", "ann/a.zip", "bob.b/a.zip"];
    let table = mark(&folder_of(&names.map(|name| (name, ""))), &["--score", "."]).0;
    let ends = Vec::from_iter(table.lines().map(|row| row.splitn(8, ',').last().unwrap()));
    assert_eq!(ends, ["total,student,id", ",'-1,'-1", ",'=s,007", ",ann,ann", ",bob.b,bob.b"]);
}

#[test]
fn main_is_found_however_its_file_was_saved() {
    let download = Scratch::new();
    for (index, bytes) in saved_forms(&format!("// Zoë\n#define A\n{BROKEN}")).iter().enumerate() {
        fs::create_dir(download.path(&format!("s{index}"))).unwrap();
        download.write(&format!("s{index}/moon.c"), bytes);
        download.write(&format!("s{index}/final.c"), bytes);
        download.write(&format!("s{index}/util.c"), "");
    }
    let rows = problems(&download, &["."]);
    assert_eq!(rows.len(), fs::read_dir(&download.0).unwrap().count());
    assert!(rows.iter().all(|row| row.ends_with(": ambiguous: final.c or moon.c")), "{rows:?}");
}

#[test]
fn a_kill_keeps_each_row_that_was_done() {
    // It waits for as long as `mark` lives, so the run cannot end before it is killed.
    let waits = "#!/bin/sh\nwhile kill -0 $PPID; do sleep 0.1; done\n";
    let scratch = folder_of(&[("class/a.zip", ""), ("class/b.zip", ""), ("class/c", waits)]);
    let mut child = Command::new(MOONLANDER)
        .args([
            "mark",
            "--unconfined",
            "--timeout=1000",
            "--output=marks.csv",
            "--reports=back",
            "class",
        ])
        .current_dir(&scratch.0)
        .env("TMPDIR", &scratch.0)
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let table = || fs::read_to_string(scratch.path("marks.csv")).unwrap_or_default();
    eventually("two rows were written", || table().matches('\n').count() == 3);
    child.kill().unwrap();
    assert_eq!(child.wait().unwrap().code(), None);
    let table = table();
    let names = Vec::from_iter(table.lines().map(|row| row.split(',').next().unwrap()));
    assert_eq!(names, ["submission", "class/a.zip", "class/b.zip"]);
    assert!(fs::read_to_string(scratch.path("back/b.zip.txt")).unwrap().contains("no C file"));
}

#[test]
fn a_run_that_fails_before_its_first_row_does_not_block_the_next() {
    // The compiler works when the machine is tried, and breaks for good on the student's file.
    let breaks = "#!/bin/sh\ngrep -qs oops -- \"$@\" && : > \"$0.broken\"\n\
                  [ ! -e \"$0.broken\" ] && exec \"${0%/*}/cc\" \"$@\"\n";
    let scratch = folder_of(&[
        ("ann.c", BROKEN),
        ("breaks", breaks),
        ("cc", QUOTING_COMPILER),
        ("known", "#!/bin/sh\nprintf 42\n"),
    ]);
    for (compiler, status) in [("breaks", 2), ("cc", 0)] {
        let mut command =
            moonlander(&["mark", "--unconfined", "--output=marks.csv", "--reports=back", "ann.c"]);
        command.current_dir(&scratch.0).env("CC", scratch.path(compiler));
        outputs(command, "", status);
        assert!(scratch.0.join("breaks.broken").exists());
        assert_eq!(scratch.0.join("marks.csv").exists(), status == 0);
    }
}
