//! `mark`, on small classes.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use crate::common::{eventually, moonlander, outputs, refusal, send_signal};
use crate::support::baseline::{self, Edit};
use crate::support::{MOONLANDER, Scratch, json};

/// The quickest program to mark: it has a `main`, and does not compile.
pub const BROKEN: &str = "int main(void) { return oops; }\n";
const WRONG_DEFAULT: Edit = ("DEFAULT_LANDER_COL 4", "DEFAULT_LANDER_COL 5");

pub fn source(edits: &[Edit]) -> String {
    baseline::edit(baseline::source("baseline"), edits).unwrap()
}

/// A name that ends in `/` is an empty folder, and a text that starts with `#!` a script.
pub fn folder_of(files: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::new();
    for (name, text) in files {
        let (folder, file) = name.rsplit_once('/').unwrap_or(("", name));
        fs::create_dir_all(scratch.path(folder)).unwrap();
        if !file.is_empty() {
            let mode = if text.starts_with("#!") { 0o755 } else { 0o644 };
            fs::set_permissions(scratch.write(name, text), PermissionsExt::from_mode(mode))
                .unwrap();
        }
    }
    scratch
}

fn command(scratch: &Scratch, args: &[&str]) -> assert_cmd::Command {
    let mut command = moonlander(&[&["mark", "--stage", "1.1", "--games", "0"], args].concat());
    command.current_dir(&scratch.0);
    command
}

/// The table and the summary.
pub fn mark(scratch: &Scratch, args: &[&str]) -> (String, String) {
    outputs(command(scratch, args), "", 0)
}

/// Each row's name and problem.
pub fn problems(scratch: &Scratch, args: &[&str]) -> Vec<String> {
    let table = mark(scratch, args).0;
    table.lines().skip(1).map(|row| row.replace(",not tried,,,,", ": ")).collect()
}

#[test]
fn a_class_gets_a_table_a_summary_and_reports() {
    let wrong = source(&[WRONG_DEFAULT]);
    let scratch = folder_of(&[
        ("term3/dan.zip", "PK"),
        ("term3/cat.c", BROKEN),
        ("term3/bob/files/cs_moonlander.c", &wrong),
        ("term3/ann.c", &source(&[])),
    ]);
    let (table, summary) = mark(&scratch, &["term3", "--reports", "back"]);
    let rows: Vec<_> = table.lines().collect();
    assert_eq!(rows[0], "submission,1.1,reached,faults,first fault,problem");
    assert_eq!(rows[1], "term3/ann.c,passed,1.1,0,,");
    assert!(rows[2].starts_with("term3/bob,failed,,1,") && rows[2].contains("1.1 default-lander"));
    assert_eq!(rows[3], "term3/cat.c,not tried,,,,does not compile");
    assert_eq!(
        rows[4..],
        ["term3/dan.zip,not tried,,,,no C file: found dan.zip. Unpack it and mark again"]
    );
    for line in [
        "4 submissions: 1 passed, 1 failed, 2 could not be checked.\n",
        "1   25%  1.1 the lander and the board\n",
        "1  default-lander: If the lander's row",
        "Input: ",
    ] {
        assert!(summary.contains(line), "{summary}");
    }
    for (name, phrase) in [
        ("ann", "Passed"),
        ("bob", " cs_moonlander.c -o"),
        ("cat", "cat.c:1:"),
        ("dan.zip", "no C file"),
    ] {
        let report = fs::read_to_string(scratch.path(&format!("back/{name}.txt"))).unwrap();
        assert!(report.contains(phrase) && !report.contains("term3"), "{report}");
    }
}

#[test]
fn everyone_in_an_export_is_found() {
    let scratch = folder_of(&[
        ("export/__MACOSX/class/._ann.c", ""),
        ("export/class/.DS_Store", ""),
        ("export/class/ann.C", BROKEN),
        ("export/class/ann", "#!/bin/sh\n"),
        ("export/class/ann.o", ""),
        ("export/class/bob/one.c", BROKEN),
        ("export/class/bob/old/two.c", BROKEN),
        ("export/class/cat/", ""),
        ("export/class/monday/dan/a/b/moon.c", BROKEN),
        ("export/class/monday/eve/cs_moonlander.c", BROKEN),
        ("export/class/monday/eve/test.c", BROKEN),
        ("export/class/monday/eve/old/cs_moonlander.c", BROKEN),
        ("export/class/monday/fay/essay.pdf", ""),
    ]);
    symlink("..", scratch.path("export/class/cat/up")).unwrap();
    assert_eq!(
        problems(&scratch, &["export"]),
        [
            "export/class/ann.C: does not compile",
            "export/class/bob: ambiguous: old/two.c or one.c",
            "export/class/cat: no C file: found up. Ask for the .c file",
            "export/class/monday/dan: does not compile",
            "export/class/monday/eve: does not compile",
            "export/class/monday/fay: no C file: found essay.pdf. Ask for the .c file",
        ]
    );
}

#[test]
fn a_students_folder_is_one_program_with_the_files_that_it_needs() {
    let whole = source(&[]);
    let part = source(&[("int main(void)", "int whole_game(void)")]);
    let scratch = folder_of(&[
        ("ann/main.c", "#include \"game.h\"\nint main(void) { return whole_game(); }\n"),
        ("ann/game.h", "int whole_game(void);\n"),
        ("ann/game.c", &part),
        ("bob/cs_moonlander.c", &whole),
        ("bob/notes.txt", ""),
        ("more/cat/cs_moonlander.c", &whole),
        ("more/cat/scraps.c", "not C at all"),
        ("more/dan/", ""),
    ]);
    let rows = problems(&scratch, &["more", "bob/", "./ann", "bob"]);
    let passed = ["ann", "bob", "more/cat"].map(|name| format!("{name},passed,1.1,0,,"));
    assert_eq!(rows[..3], passed);
    assert_eq!(rows[3..], ["more/dan: no C file"]);
}

#[test]
fn names_are_safe_in_a_spreadsheet_and_as_reports() {
    let names = ["=1+1", "O\"Neil, Zoë", "a\x1b\n", "a__"];
    let scratch = Scratch::new();
    names.iter().for_each(|name| fs::create_dir(scratch.path(name)).unwrap());
    let back = Scratch::new();
    let table = mark(&scratch, &[".", "--reports", &back.path("")]).0;
    assert_eq!(
        table.replace(",not tried,,,,no C file", ""),
        "\u{feff}submission,1.1,reached,faults,first fault,problem\n\
         '=1+1\n\"O\"\"Neil, Zoë\"\na\\x1b\\n\na__\n"
    );
    for name in ["=1+1.txt", "O_Neil, Zoë.txt", "a__.txt", "a__-2.txt"] {
        assert!(back.0.join(name).exists(), "{name}");
    }
}

#[test]
fn no_program_stops_the_rest_or_leaves_files() {
    let hoards = format!(
        "#!/bin/sh\n[ \"$(ulimit -f)\" = unlimited ] && exit 1\necho > litter\nexec '{MOONLANDER}'\n"
    );
    let scratch = folder_of(&[
        // The first launch is not judged, and would be waited for much longer.
        ("class/hangs", "#!/bin/sh\nmkdir launched 2> /dev/null || exec sleep 100\n"),
        ("class/lost", "#!/no/such/shell\n"),
        ("class/writes", &hoards),
        ("tmp/", ""),
    ]);
    let mut command = command(&scratch, &["--unconfined", "--timeout", "0.5", "class"]);
    command.env("TMPDIR", scratch.path("tmp"));
    let table = outputs(command, "", 0).0;
    assert!(table.contains("\nclass/hangs,failed,"), "{table}");
    assert!(table.contains(",cannot run lost: the interpreter on its first line"), "{table}");
    assert!(table.ends_with("\nclass/writes,passed,1.1,0,,\n"), "{table}");
    let count = |folder| fs::read_dir(scratch.path(folder)).unwrap().count();
    assert_eq!(["", "class", "tmp"].map(count), [2, 3, 0]);
}

#[test]
fn json_has_the_whole_results_of_a_large_class() {
    let scratch = folder_of(&[("a.c", &source(&[WRONG_DEFAULT])), ("b.c", BROKEN)]);
    let others: Vec<_> = (100..400).map(|number| format!("z{number}.zip")).collect();
    others.iter().for_each(|name| _ = scratch.write(name, ""));
    let text = mark(&scratch, &["--json", "."]).0;
    assert!(text.starts_with("[\n{") && text.ends_with("}\n]\n"), "{text}");
    assert_eq!(text.matches("},\n{").count(), 301);
    assert_eq!(json::fields(&text, "submission")[2..], others);
    assert_eq!(json::fields(&text, "id")[..3], ["default-lander", "a", "b"]);
    assert!(json::fields(&text, "compiler_message")[0].contains("oops"));
}

#[test]
fn what_would_spoil_the_marking_is_refused_before_it() {
    let scratch = folder_of(&[("ann.c", BROKEN), ("bob.c", BROKEN), ("back/bob.txt", "mine")]);
    let [ann, bob, back] = ["ann.c", "bob.c", "back"].map(|name| scratch.path(name));
    assert!(refusal(&["mark"]).contains("name a PATH"));
    assert!(refusal(&["mark", &ann, "nobody.c"]).contains("nobody.c: No such file"));
    assert!(refusal(&["mark", &ann, &bob, "--reports", &back]).contains("bob.txt: it exists"));
    assert_eq!(fs::read_dir(&back).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(scratch.path("back/bob.txt")).unwrap(), "mine");
    let mut without_compiler = command(&scratch, &["ann.c"]);
    without_compiler.env("CC", "no-such-compiler");
    let (table, message) = outputs(without_compiler, "", 2);
    assert!(table.is_empty() && message.contains("no C compiler"), "{message}");
}

#[test]
fn a_signal_leaves_no_false_row_and_no_scratch_folder() {
    let hangs = "#!/bin/sh\necho > \"$TMPDIR/../../began\"\nexec sleep 100\n";
    let scratch = folder_of(&[("ann.zip", ""), ("bob", hangs), ("tmp/", "")]);
    let child = Command::new(MOONLANDER)
        .args(["mark", "--unconfined", "--timeout", "100", "ann.zip", "bob"])
        .current_dir(&scratch.0)
        .env("TMPDIR", scratch.path("tmp"))
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    eventually("the program began", || scratch.0.join("began").exists());
    send_signal("TERM", child.id());
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.signal(), Some(15));
    assert!(!String::from_utf8(output.stdout).unwrap().contains("bob"));
    assert_eq!(fs::read_dir(scratch.path("tmp")).unwrap().count(), 0);
}
