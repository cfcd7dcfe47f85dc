//! Checking C source: building it, its memory errors, and the line of each fault.

use std::fs;

use super::{
    LONG_TIMEOUT, assert_says, check, check_without_sanitizers, edited_baseline, line_of,
    small_source, small_source_running,
};
use crate::common::{moonlander, outputs, program, refusal};
use crate::support::baseline::{self, Edit};
use crate::support::planted;
use crate::support::{MOONLANDER, Scratch, project_file};

/// Reads a tile before it tests the bounds, so the output is still right.
const READS_FIRST: Edit = (
    "return in_world(p) && tile_at(game, p)->entity == entity;",
    "return (p.row != 10 || tile_at(game, p)->entity || 1) && in_world(p) && tile_at(game, p)->entity == entity;",
);

/// `check` or `check_without_sanitizers`.
type Check = fn(&[&str], i32) -> String;

/// The report on a source whose one fault is at the last stage that is checked. It must name and
/// quote the line that holds `text`.
#[track_caller]
fn assert_points_at(
    check: Check,
    source: &str,
    stage: &str,
    text: &str,
    description: &str,
) -> String {
    let scratch = Scratch::new();
    let report = check(&["--games=0", "--stage", stage, &scratch.write("mine.c", source)], 1);
    let line = line_of(source, text);
    assert_says(&report, &format!("Fault 1 of 1: stage {stage}"));
    assert_says(&report, &format!("Line {line} of your code {description}"));
    assert_says(&report, &format!("{line} | {}", source.lines().nth(line - 1).unwrap()));
    report
}

#[test]
fn several_files_as_people_save_them_pass_and_nothing_is_left_behind() {
    let scratch = Scratch::new();
    let temporary = Scratch::new();
    fs::create_dir(scratch.path("my café")).unwrap();
    let main = small_source(&[
        ("#define BOARD_LEN 10", "#include \"size.h\""),
        ("int main(", "int game("),
    ]);
    scratch.write("my café/game.c", format!("\u{feff}{}", main.replace('\n', "\r\n")));
    scratch.write("my café/size.h", "#define BOARD_LEN 10\n");
    let leaks = "#include <stdlib.h>\nint game(void);\n\
                 int main(void) { fclose(fopen(\"log\", \"w\")); malloc(9); return game(); }";
    scratch.write("my café/main.c", format!("#include <stdio.h>\n{leaks}"));
    let mut command = moonlander(&[
        "check",
        "my café/game.c",
        "my café/main.c",
        "--stage=1.1",
        "--games=0",
        LONG_TIMEOUT,
    ]);
    command.current_dir(&scratch.0).env("TMPDIR", &temporary.0);
    let (report, stderr) = outputs(command, "", 0);
    assert!(report.matches("Note").count() == 1 && stderr.is_empty(), "{report}{stderr}");
    assert_says(&report, "Line 4 of my café/main.c calls fopen, which opens a file.");
    let count = |folder: &str| fs::read_dir(folder).unwrap().count();
    assert_eq!(
        [scratch.path(""), scratch.path("my café"), temporary.path("")]
            .map(|folder| count(&folder)),
        [1, 3, 0]
    );
}

#[test]
fn a_compile_error_is_the_compilers_own_and_no_compiler_is_explained() {
    let scratch = Scratch::new();
    let file = scratch.write("mine.c", "int main(void) {\n  return oops; // \x1b[2J\n}\n");
    let (stdout, stderr) = outputs(moonlander(&["check", &file]), "", 2);
    assert!(
        stdout.is_empty() && stderr.contains("mine.c:2:") && stderr.contains("oops"),
        "{stderr}"
    );
    assert!(!stderr.contains('\x1b'));
    let mut command = moonlander(&["check", &file]);
    command.env("PATH", "").env_remove("CC");
    assert_says(&outputs(command, "", 2).1, "found no C compiler (cc, clang or gcc); install one");
    assert_says(&refusal(&["check", &file, "notes.txt"]), "\"notes.txt\" is not a .c file");
}

#[test]
fn json_has_the_line_only_if_one_was_seen() {
    let scratch = Scratch::new();
    let missing = ("printf(\"The target qty of cheese must be >= 0!\\n\");", "");
    let source = edited_baseline(&[missing, ("recognised", "recognized")]);
    let line = line_of(&source, "recognized");
    let file = scratch.write("mine.c", source);
    let json = check_without_sanitizers(&["--json", "--games=0", "--stage=2.2", &file], 1);
    let (missing, wrong) = json.split_once("\"file\": null, \"line\": null").unwrap();
    assert!(missing.contains("\"stage\": \"2.1\""));
    assert_says(wrong, &format!("\"file\": \"{file}\", \"line\": {line}"));
}

/// Checks a starter-shaped program with one of its faults and these further edits. Gives the text
/// of the line that the first fault names.
fn named_line(program: &str, description: &str, edits: &[Edit]) -> Option<String> {
    let program = format!("students/{program}");
    let faults = planted::faults(&program);
    let fault = faults.iter().find(|fault| fault.description.contains(description)).unwrap();
    let source = baseline::edit(planted::edited(&program, &[fault]).unwrap(), edits).unwrap();
    let scratch = Scratch::new();
    let file = scratch.write("mine.c", &source);
    let json =
        check_without_sanitizers(&["--json", "--games=0", "--stage", &fault.stage, &file], 1);
    let (_, rest) = json.split_once("\"line\": ").unwrap();
    let line: usize = rest.split([',', '}']).next().unwrap().parse().ok()?;
    Some(source.lines().nth(line - 1).unwrap().trim().to_owned())
}

#[test]
fn missing_text_or_a_wrong_board_is_not_put_down_to_a_print() {
    assert_eq!(named_line("starter_a", "0 0 for the player", &[]), None);
    assert_eq!(named_line("starter_a", "starting banner", &[]), None);
    assert_eq!(named_line("starter_a", "bad cheese placement", &[]), None);
    assert_eq!(named_line("starter_b", "placement in silence", &[]), None);
    let short = named_line("starter_a", "at 5 5", &[("lander: ", "lander:")]).unwrap();
    assert!(short.contains("of the lander:"), "{short}");
}

#[test]
fn a_read_that_stalls_for_a_person_is_a_note() {
    let scratch = Scratch::new();
    let stalls = r#"scanf("%d %d\n""#;
    let source = small_source(&[(r#"scanf("%d %d""#, stalls)]);
    let line = line_of(&source, stalls);
    let report = check_without_sanitizers(
        &["--games=0", "--stage=1.1", &scratch.write("mine.c", source)],
        0,
    );
    assert_says(&report, &format!("Line {line} of your code waits for a further line"));
    assert_says(&report, "Hint: end a scanf format with no space");
}

#[test]
fn a_read_of_too_many_numbers_is_not_blamed_on_a_space() {
    let scratch = Scratch::new();
    let reads_four =
        r#"'c' && scanf("%d %d %d %d", &first.row, &first.col, &last.row, &last.col) > 1"#;
    let source = edited_baseline(&[("'c' && read_row_col(&first)", reads_four)]);
    let report = check_without_sanitizers(
        &["--games=0", "--stage=1.3", &scratch.write("mine.c", source)],
        0,
    );
    assert_says(&report, "waits for a further line");
    assert!(!report.contains("Hint"), "{report}");
}

#[test]
fn dccs_line_leads_however_late_it_comes() {
    let printed = project_file("tests/fixtures/stderr/dcc-index.txt");
    let script = "(yes '' | head -n 7; cat \"$0\") >&2; kill -PIPE $$";
    let words = ["--stage=1.1", "--games=0", "sh", "-c", script, printed.to_str().unwrap()];
    let report = check(&words, 1);
    assert_says(&report, "in your program. Line 3 of d.c uses index -1 of an array");
    assert!(!report.contains("SIGPIPE"));
}

#[test]
fn likely_slips_on_the_command_line_are_named() {
    let scratch = Scratch::new();
    baseline::compile(&scratch, "my prog", &small_source(&[]), &[]);
    let warnings = |args: &[&str]| {
        let mut command = moonlander(&[&["check", "--stage=1.1", "--games=0"], args].concat());
        command.current_dir(&scratch.0);
        outputs(command, "", 0).1
    };
    assert_eq!(warnings(&["my prog"]), "");
    assert_says(&warnings(&["./my prog", "--stage", "2"]), "--stage is passed to './my prog'");
    assert_says(&warnings(&["./my prog", MOONLANDER]), "and is not checked");
    let source = fs::File::options().write(true).open(scratch.path("my prog.c")).unwrap();
    source.set_modified(std::time::SystemTime::now() + std::time::Duration::from_secs(9)).unwrap();
    assert_says(&warnings(&["./my prog"]), "is older than './my prog.c'");

    let script = scratch.write("run", "#!/bin/sh\r\nexit\r\n");
    program("chmod", &["+x", &script]).assert().success();
    assert_says(&refusal(&["check", &script]), "its first line ends in CRLF");
}

#[test]
fn a_memory_error_is_a_fault_though_the_output_is_right() {
    let description = "uses index 10 of an array whose indexes go from 0 to 9";
    let source = edited_baseline(&[READS_FIRST]);
    assert_points_at(check, &source, "1.3", "return &game->tiles", description);
}

#[test]
fn a_built_programs_sanitizer_report_is_a_fault() {
    let scratch = Scratch::new();
    let source = edited_baseline(&[READS_FIRST]);
    let student = baseline::compile(&scratch, "mine", &source, &["-O0", "-fsanitize=bounds"]);
    let report = check(&["--games=0", "--stage=1.3", &student], 1);
    assert_says(&report, "Right up to stage 1.2");
    assert_says(&report, "mine.c uses index 10 of an array whose indexes go from 0 to 9");
}

#[test]
fn a_memory_error_is_described_as_far_as_it_is_known() {
    for (code, text, description) in [
        (
            "int mine[8], next[8] = {0}, *slot = mine + 15;\n    *slot = 1;\n    oxygen = next[0];",
            "*slot = 1;",
            "writes outside an array.",
        ),
        (
            "int mine[8], next[8] = {0}, *volatile slot = mine;\n    slot[15] = next[0];",
            "slot[15]",
            "writes outside an array.",
        ),
        (
            "void *malloc(size_t);\n    malloc((oxygen - 1) * sizeof(int));",
            "malloc((",
            "asks for memory with a size that is negative or too large.",
        ),
    ] {
        assert_points_at(check, &small_source_running(code), "1.1", text, description);
    }
}

#[test]
fn an_uninitialised_local_is_found_and_its_warning_shown() {
    let source =
        small_source_running("int cost;\n    if (row > 4) cost = 0; else oxygen -= !!cost;");
    let scratch = Scratch::new();
    let file = scratch.write("mine.c", source);
    let report = check_without_sanitizers(&["--games=0", "--stage=1.1", &file], 1);
    assert_says(&report, "Fault 1 of 1: stage 1.1");
    assert_says(&report, "other values in unset variables");
    assert_says(&report, "uninitialized");
}

#[test]
fn stray_and_wrong_text_have_their_lines_even_if_the_print_calls_a_function() {
    let calls = r#"printf("%d\n", twice(oxygen));"#;
    let twice = "int twice(int n) { return 2 * n; }\n".to_owned();
    for (source, text) in [
        (small_source_running("puts(\"here\");"), "puts("),
        (small_source(&[("enter the", "enter teh")]), "teh"),
        (twice + &small_source_running(calls), calls),
    ] {
        assert_points_at(check_without_sanitizers, &source, "1.1", text, "printed that text");
    }
}

#[test]
fn a_crash_has_its_line_and_no_rule() {
    let no_ampersand = ("read_int(&game->target_cheese)", "scanf(\"%d\", game->target_cheese)");
    let source = edited_baseline(&[no_ampersand]);
    let report =
        assert_points_at(check, &source, "2.1", "scanf(\"%d\"", "uses a bad address, and crashes");
    assert_says(&report, "in the set-up, after \"9\"");
    assert!(!report.contains("The rule:"), "{report}");
}

#[test]
fn a_program_that_reads_a_file_in_place_of_stdin_is_told_so_and_nothing_is_guessed() {
    let reopens =
        ("int main(void) {", "int main(void) {\n    freopen(\"input.txt\", \"r\", stdin);");
    let source = baseline::edit(baseline::source("students/starter_a"), &[reopens]).unwrap();
    let scratch = Scratch::new();
    let report = check(&["--games=0", "--stage=2.2", &scratch.write("mine.c", &source)], 1);
    assert_says(&report, "Your program reads none of its input from stdin. It goes wrong");
    let line = line_of(&source, "freopen");
    assert_says(&report, &format!("Line {line} of your code calls freopen, which opens a file."));
    for guess in ["Hint", "Where to look", "unset", "Open rule"] {
        assert!(!report.contains(guess), "{report}");
    }
}
