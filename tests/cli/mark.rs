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
pub const WRONG_DEFAULT: Edit = ("DEFAULT_LANDER_COL 4", "DEFAULT_LANDER_COL 5");

/// A program that is right at stage 1.1. It compiles much faster than the baseline.
const FIRST_STAGE: &str = r#"#include <stdio.h>
#define DEFAULT_LANDER_COL 4
#define RULE "+---+---+---+---+---+---+---+---+---+---+\n"
int main(void) {
    int row, col, held = 0;
    printf("Please enter the [row] [col] of the lander: ");
    if (scanf("%d %d", &row, &col) != 2) return 0;
    if (row < 0 || row > 9 || col < 0 || col > 9) {
        row = 4;
        col = DEFAULT_LANDER_COL;
    }
    printf(RULE "|       C S   M O O N L A N D E R       |\n" RULE);
    for (int tile = 0; tile < 100; tile++) {
        printf("|%s%s", tile == 10 * row + col ? "/|\\" : "   ", tile % 10 == 9 ? "|\n" RULE : "");
    }
    printf("Player Cheese: %d     Lander Cheese: 0\n", held);
    printf("Oxy: 0.00 / 0.00  @  1.000000 / move\n" RULE);
    return 0;
}
"#;
/// For `source`.
pub const UNSET_VARIABLE: Edit = ("held = 0", "held");

pub fn source(edits: &[Edit]) -> String {
    baseline::edit(FIRST_STAGE.to_owned(), edits).unwrap()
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

pub fn command(scratch: &Scratch, args: &[&str]) -> assert_cmd::Command {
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

/// Each run with a real compiler first proves the machine, so this one class has every kind of row.
#[test]
fn a_class_gets_a_table_a_summary_and_reports() {
    let part = source(&[("int main(void)", "int whole_game(void)")]);
    let scratch = folder_of(&[
        ("term3/bob/scraps.c", "not C at all"),
        ("term3/bob/files/cs_moonlander.c", &source(&[WRONG_DEFAULT])),
        ("term3/cat.c", BROKEN),
        ("term3/cat", "#!/bin/sh\n"),
        ("term3/dan.zip", "PK"),
        ("term3/eve.c", "\0\0\0\x01"),
        ("term3/fay.c", "\0\0\0\x01"),
        ("term3/gus/", ""),
        (
            "term3/s_7_10_cs_moonlander-1.c",
            "#include \"game.h\"\nint main(void) { return PLAY(); }\n",
        ),
        ("term3/s_7_11_game-1.h", "int whole_game(void);\n#define PLAY whole_game\n"),
        ("term3/s_7_12_game.c", &part),
        ("term3/t_2_13_game.h", "#error not mine\n"),
    ]);
    fs::copy(baseline::shared(&[]), scratch.path("term3/ann")).unwrap();
    symlink("..", scratch.path("term3/gus/up")).unwrap();
    let count_files = || fs::read_dir(scratch.path("term3")).unwrap().count();
    let files = count_files();
    let (table, summary) = mark(&scratch, &["term3", "--reports", "back"]);
    assert_eq!(count_files(), files);
    let rows: Vec<_> = table.lines().collect();
    assert_eq!(rows[0], "submission,1.1,reached,faults,first fault,problem");
    assert_eq!(rows[1], "term3/ann,passed,1.1,0,,");
    assert!(rows[2].starts_with("term3/bob,failed,,1,") && rows[2].contains("1.1 default-lander"));
    assert_eq!(rows[3], "term3/cat.c,not tried,,,,does not compile");
    assert!(rows[4].starts_with("term3/dan.zip,not tried,,,,no C file: found dan.zip. Unpack"));
    assert!(rows[7].starts_with("term3/gus,not tried,,,,no C file: found up."), "{table}");
    assert_eq!(rows[8], "term3/s_7_10_cs_moonlander-1.c,passed,1.1,0,,");
    for line in [
        "9 submissions: 2 passed, 1 failed, 6 could not be checked.\n",
        "    2  this is not text",
        "2   22%  1.1 the lander and the board\n",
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
    let scratch = folder_of(&[("b.zip", "")]);
    fs::copy(baseline::shared(&[WRONG_DEFAULT]), scratch.path("a")).unwrap();
    let others: Vec<_> = (100..400).map(|number| format!("z{number}.zip")).collect();
    others.iter().for_each(|name| _ = scratch.write(name, ""));
    let text = mark(&scratch, &["--json", "."]).0;
    assert!(text.starts_with("[\n{") && text.ends_with("}\n]\n"), "{text}");
    assert_eq!(text.matches("},\n{").count(), 301);
    assert_eq!(json::fields(&text, "submission")[2..], others);
    assert_eq!(json::fields(&text, "id")[..3], ["default-lander", "a", "b"]);
    assert_eq!(json::strings(&text, "built"), ["a"]);
    assert_eq!(json::strings(text.lines().nth(2).unwrap(), "not_built"), ["b.zip"]);
}

#[test]
fn what_would_spoil_the_marking_is_refused_before_it() {
    let scratch =
        folder_of(&[("ann.c", BROKEN), ("ann/", ""), ("bob/", ""), ("back/bob.txt", "mine")]);
    let [ann, bob, back] = ["ann", "bob", "back"].map(|name| scratch.path(name));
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
