//! `mark`, on what course sites give a tutor.

use std::fs;

use crate::mark::{BROKEN, folder_of, mark, problems, source};
use crate::support::json;

/// The rows of a class, which must be as many when a shell names each thing in its folder.
fn rows_both_ways(files: &[(&str, &str)]) -> Vec<String> {
    let scratch = folder_of(files);
    let rows = problems(&scratch, &["."]);
    let entries = fs::read_dir(&scratch.0).unwrap();
    let names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    assert_eq!(problems(&scratch, &names).len(), rows.len(), "{rows:#?}");
    rows
}

#[test]
fn gradescopes_metadata_is_not_a_student() {
    let rows = rows_both_ways(&[
        ("submission_1/cs_moonlander.c", BROKEN),
        ("submission_2/cs_moonlander.c", BROKEN),
        ("submission_metadata.yml", "---\n"),
    ]);
    assert_eq!(rows, ["submission_1: does not compile", "submission_2: does not compile"]);
}

#[test]
fn a_moodle_student_has_one_row() {
    let rows = rows_both_ways(&[
        ("S_1_assignsubmission_file/moon.c", BROKEN),
        ("S_1_assignsubmission_file/notes.pdf", ""),
        ("S_1_assignsubmission_onlinetext/onlinetext.html", ""),
        ("S_2_assignsubmission_onlinetext/onlinetext.html", ""),
        ("S_3_assignsubmission_file/essay.docx", ""),
        ("S_3_assignsubmission_onlinetext/moon.c", BROKEN),
        ("S_4_assignsubmission_file_/work.zip", ""),
        ("S_4_assignsubmission_onlinetext_/onlinetext.html", ""),
        ("S_5_assignsubmission_file/new/moon.c", BROKEN),
        ("S_5_assignsubmission_file/old/moon.c", BROKEN),
    ]);
    assert_eq!(
        rows,
        [
            "S_1_assignsubmission_file: does not compile",
            "S_2_assignsubmission_onlinetext: no C file: found onlinetext.html. Ask for the .c file",
            "S_3_assignsubmission_onlinetext: does not compile",
            "S_4_assignsubmission_file_: no C file: found work.zip. Unpack it and mark again",
            "S_5_assignsubmission_file: ambiguous: new/moon.c or old/moon.c",
        ]
    );
}

#[test]
fn a_canvas_student_is_built_from_their_own_newest_files() {
    let main = "#include \"game.h\"\nint main(void) { return PLAY(); }\n";
    let part = source(&[("int main(void)", "int whole_game(void)")]);
    let files = [
        ("class/s_1_98_cs_moonlander.c", BROKEN),
        ("class/s_1_99_game.h", "#error old\n"),
        ("class/s_LATE_1_100_cs_moonlander-1.c", main),
        ("class/s_LATE_1_101_game-1.h", "int whole_game(void);\n#define PLAY whole_game\n"),
        ("class/s_LATE_1_102_game.c", &part),
        ("class/s_2_103_cs_moonlander.c", main),
        ("class/s_2_104_notes.pdf", ""),
        ("class/s_3_105_cs_moonlander.c", "\0"),
        ("class/s_3_106_game.h", ""),
    ];
    let scratch = folder_of(&files);
    let text = mark(&scratch, &["--json", "class", "--reports", "back"]).0;
    assert_eq!(json::fields(&text, "submission"), [files[5].0, files[7].0, files[2].0]);
    let report = |name| fs::read_to_string(scratch.path(&format!("back/{name}.txt"))).unwrap();
    assert!(report("s_LATE_1_100_cs_moonlander-1").contains("Passed"), "{text}");
    assert!(report("s_2_103_cs_moonlander").contains("game.h"), "{text}");
    assert!(report("s_3_105_cs_moonlander").contains("checked: cs_moonlander.c"), "{text}");
    assert_eq!(fs::read_dir(scratch.path("class")).unwrap().count(), files.len());
}

#[test]
fn a_canvas_student_with_no_program_or_several_has_one_row() {
    let rows = rows_both_ways(&[
        ("a_1_11_moon.c", BROKEN),
        ("a_1_12_game.h", ""),
        ("b_2_13_game.h", ""),
        ("c_3_14_essay.pdf", ""),
        ("c_3_15_work.zip", ""),
        ("d_4_16_moon.c", BROKEN),
        ("d_4_17_game.h", ""),
        ("d_4_18_final.c", BROKEN),
        ("e_5_19_moon.cpp", ""),
    ]);
    assert_eq!(rows.len(), 5, "{rows:#?}");
    assert_eq!(rows[3], "d_4_18_final.c: ambiguous: d_4_16_moon.c or d_4_18_final.c");
    assert_eq!(rows[0], "a_1_11_moon.c: does not compile");
    assert_eq!(rows[1], "b_2_13_game.h: no C file: found b_2_13_game.h. Ask for the .c file");
    assert!(rows[2].contains("c_3_14_essay.pdf. Unpack c_3_15_work.zip and"), "{rows:#?}");
}

#[test]
fn names_that_only_look_like_canvas_keep_their_rows() {
    for names in [
        ["lab_1_2_ann.c", "lab_1_3_bob.c"],
        ["lab_1_2_ann.zip", "lab_1_3_bob.zip"],
        ["lab_1_2_student-1.c", "lab_1_3_student-2.c"],
        ["ass_1511_5000001_cs_moonlander.c", "ass_1511_5000002_cs_moonlander.c"],
        ["a/s_1_2_moon.c", "b/s_1_3_moon-1.c"],
    ] {
        let scratch = folder_of(&names.map(|name| (name, BROKEN)));
        assert_eq!(problems(&scratch, &names).len(), 2, "{names:?}");
    }
}

#[test]
fn a_row_with_no_c_file_says_what_was_found_and_what_to_do() {
    let scratch = folder_of(&[
        ("a/src/cs_moonlander.c.txt", ""),
        ("b.tar", ""),
        ("c.cpp", ""),
        ("d/game.h", ""),
        ("e.h", ""),
        ("f/\x1b.docx", ""),
        ("f/a.png", ""),
        ("f/b.png", ""),
        ("f/z.ZIP", ""),
        ("g.c", "#include \"shared.h\"\nint main(void) { return oops; }\n"),
        ("h.c", BROKEN),
        ("shared.h", ""),
    ]);
    assert_eq!(
        problems(&scratch, &["."]),
        [
            "a: no C file: found cs_moonlander.c.txt. Rename it to end in .c and mark again",
            "b.tar: no C file: found b.tar. Unpack it and mark again",
            "c.cpp: no C file: found c.cpp. If it is C then rename it to end in .c and mark again",
            "d: no C file: found game.h. Ask for the .c file",
            "e.h: no C file: found e.h. Ask for the .c file",
            "f: no C file: found z.ZIP and \\x1b.docx and a.png and 1 more. Unpack z.ZIP and mark again",
            "g.c: does not compile",
            "h.c: does not compile",
        ]
    );
}
