//! `mark`, on what course sites give a tutor: no student and no file is lost.

use std::collections::BTreeSet;
use std::fs;
use std::process::{Command, Stdio};

use crate::common::{eventually, moonlander, outputs, saved_forms};
use crate::mark::{BROKEN, folder_of, mark, problems, source};
use crate::support::dice::Dice;
use crate::support::{MOONLANDER, Scratch, json};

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

struct Row {
    submission: String,
    student: String,
    id: String,
    problem: String,
    built: Vec<String>,
    not_built: Vec<String>,
    /// What the quoting compiler said.
    compiled: String,
    report: String,
}

/// Marks with the quoting compiler, from inside the download. It gives the rows and the summary.
fn mark_quickly(download: &Scratch, paths: &[&str]) -> (Vec<Row>, String) {
    let tools = folder_of(&[("cc", QUOTING_COMPILER), ("known", "#!/bin/sh\nprintf 42\n")]);
    // This compiler needs a file of its own, which a confined one could not read.
    let mut command =
        moonlander(&["mark", "--unconfined", "--json", "--reports", &tools.path("reports")]);
    command.args(paths).env("CC", tools.path("cc")).current_dir(&download.0);
    let (text, summary) = outputs(command, "", 0);
    let reports: Vec<_> = fs::read_dir(tools.path("reports")).unwrap().flatten().collect();
    let row = |line: &str| {
        let field = |name| json::unescape(json::fields(line, name).first().unwrap_or(&""));
        let submission = field("submission");
        let letters = |name: &str| name.replace(|letter: char| !letter.is_alphanumeric(), "");
        // A report's name is the end of the submission's, less its punctuation and any `.c`.
        let name = letters(submission.strip_suffix(".c").unwrap_or(&submission));
        let stem =
            |file: &fs::DirEntry| letters(file.path().file_stem().unwrap().to_str().unwrap());
        let report = reports.iter().filter(|file| name.ends_with(&stem(file)));
        let report = report.max_by_key(|file| stem(file).len()).expect(&submission);
        Row {
            report: fs::read_to_string(report.path()).unwrap(),
            submission,
            student: field("student"),
            id: field("id"),
            problem: field("problem"),
            built: json::strings(line, "built"),
            not_built: json::strings(line, "not_built"),
            compiled: field("compiler_message"),
        }
    };
    let rows: Vec<_> = text.lines().filter(|line| line.starts_with('{')).map(row).collect();
    assert_eq!(reports.len(), rows.len());
    (rows, summary)
}

/// A line for each row, as `id: what was built / what was not`. A `.c` file has a `main`.
fn accounts(files: &[&str]) -> Vec<String> {
    let text = |name: &str| if name.ends_with(".c") { BROKEN } else { "" };
    let download = folder_of(&Vec::from_iter(files.iter().map(|&name| (name, text(name)))));
    let account = |row: &Row| {
        format!("{}: {} / {}", row.id, row.built.join(" "), row.not_built.join(" ")).trim().into()
    };
    mark_quickly(&download, &["."]).0.iter().map(account).collect()
}

/// The end of a path, which no site has changed.
fn first_name(path: &str) -> &str {
    path.rsplit(['/', '_']).next().unwrap()
}

/// The first form of each is the path of an upload, and the second is its owner's id.
const LAYOUTS: [(&str, &str); 11] = [
    ("{name}{user}/{file}", "{name}{user}"),
    ("{day}/{name}{user}/src/{file}", ""),
    ("{name}{user}{file}", ""),
    ("{name}_{user}_assignsubmission_file/{file}", "{user}"),
    ("{name}_{user}_assignsubmission_file_{file}", "{user}"),
    ("{name}_{user}_{upload}_{file}", "{user}"),
    ("{name}_LATE_{user}_{upload}_{file}", "{user}"),
    ("anon_x{user}Q_{upload}_{file}", "x{user}Q"),
    ("Ass 1_z{user}_attempt_2025-03-01-10-00-00_{file}", "z{user}"),
    ("{user}-77 - {name} - Mar 1, 2025 1000 AM/{file}", "{user}"),
    ("submission_{user}/{file}", "{user}"),
];
const NAMES: [&str; 8] =
    ["ann", "Zoë O'Neil", "李明", "Дарья", "محمد", "the_a_team", "LATE", "Lee - Smith"];
const PROGRAMS: [&str; 4] = ["cs_moonlander.c", "cs_moonlander-1.c", "final (1).c", "月.c"];
const OTHER_UPLOADS: [&str; 5] = ["util.c", "game.h", "work.zip", "old.tar.gz", "notes.pdf"];
/// Most look as if a site had named them.
const STRAY_FILES: [&str; 7] = [
    "hw_1_5300001_cs_moonlander.c",
    "hw_1_5300002_cs_moonlander-1.c",
    "hw_1_5300003_work.zip",
    "lab_1_2_ann.c",
    "late_attempt_2.c",
    "util.c",
    "extra.7z",
];
const CLUTTER: [&str; 5] = [
    ".DS_Store",
    "__MACOSX/._ann.c",
    "index.html",
    "submission_metadata.yml",
    "cmake-build-debug/CMakeFiles/CMakeCCompilerId.c",
];

struct Upload {
    path: String,
    /// Empty if the layout does not settle it.
    id: String,
}

impl Upload {
    fn has_main(&self) -> bool {
        self.path.ends_with(".c") && !self.path.ends_with("util.c")
    }

    /// The file's first line, which no other file has.
    fn label(&self) -> String {
        format!("/* <{}> */", self.path)
    }
}

/// Three students' files and a few stray ones.
fn uploads((path, id): (&str, &str), dice: &mut Dice) -> Vec<Upload> {
    let mut uploads = Vec::new();
    for user in 101..104 {
        let (name, day) = (dice.pick(&NAMES), dice.pick(&["mon", "tue"]));
        let fill = |form: &str| form.replace("{name}", name).replace("{user}", &user.to_string());
        let mut files = BTreeSet::from([dice.pick(&OTHER_UPLOADS)]);
        for _ in 0..dice.below(3) {
            files.insert(dice.pick(&[&PROGRAMS[..], &PROGRAMS, &OTHER_UPLOADS].concat()));
        }
        if user > 101 {
            // With fewer than two programs, the folder could rightly be read as one student's.
            files.insert(dice.pick(&PROGRAMS));
        }
        for file in files {
            let upload = (5000 + uploads.len()).to_string();
            let path = fill(path).replace("{day}", day).replace("{upload}", &upload);
            uploads.push(Upload { path: path.replace("{file}", file), id: fill(id) });
        }
    }
    for path in STRAY_FILES.into_iter().filter(|_| dice.below(4) == 0) {
        uploads.push(Upload { path: path.into(), id: String::new() });
    }
    uploads
}

#[test]
fn generated_downloads_lose_no_file_and_merge_no_programs() {
    for (seed, layout) in LAYOUTS.into_iter().cycle().take(2 * LAYOUTS.len()).enumerate() {
        let dice = &mut Dice(seed as u64);
        let uploads = uploads(layout, dice);
        let text = |upload: &Upload| {
            format!("{}\n{}", upload.label(), if upload.has_main() { BROKEN } else { "" })
        };
        let texts: Vec<_> = uploads.iter().map(text).collect();
        let mut files = vec![(dice.pick(&CLUTTER), BROKEN)];
        files.extend(uploads.iter().zip(&texts).map(|(upload, text)| (&*upload.path, &**text)));
        println!("seed {seed}: {:#?}", Vec::from_iter(files.iter().map(|(path, _)| path)));
        let (rows, summary) = mark_quickly(&folder_of(&files), &["."]);
        assert_every_file_is_built_or_named(&uploads, &rows, &summary);
        assert_no_programs_are_merged(&uploads, &rows, &summary);
    }
}

fn assert_every_file_is_built_or_named(uploads: &[Upload], rows: &[Row], summary: &str) {
    for upload in uploads {
        let path = &upload.path;
        let built = rows.iter().filter(|row| row.built.contains(path)).count();
        let named = rows.iter().filter(|row| row.not_built.contains(path)).count();
        if path.ends_with("util.c") || path.ends_with(".h") {
            // Each of its owner's programs may use it.
            assert!(built + named >= 1 && named <= 1, "{path}: {built} and {named}");
        } else {
            assert_eq!(built + named, 1, "{path}");
        }
    }
    for row in rows {
        for path in row.built.iter().chain(&row.not_built) {
            assert!(uploads.iter().any(|upload| upload.path == *path), "{path} is clutter");
        }
        for path in &row.not_built {
            assert!(row.report.contains(first_name(path)), "{path}: {}", row.report);
            assert!(summary.contains(path), "{path}: {summary}");
        }
        for upload in uploads.iter().filter(|upload| upload.path.ends_with(".c")) {
            let was_compiled = row.compiled.contains(&upload.label());
            assert_eq!(row.built.contains(&upload.path), was_compiled, "{}", upload.path);
        }
    }
}

fn assert_no_programs_are_merged(uploads: &[Upload], rows: &[Row], summary: &str) {
    for upload in uploads.iter().filter(|upload| upload.has_main() && !upload.path.contains('/')) {
        let row = rows.iter().find(|row| row.submission == upload.path).expect(&upload.path);
        assert!(row.built.contains(&upload.path), "{}", upload.path);
    }
    for row in rows {
        let is_built = |upload: &&Upload| row.built.contains(&upload.path);
        let built: Vec<_> = uploads.iter().filter(is_built).collect();
        assert!(built.iter().filter(|upload| upload.has_main()).count() <= 1, "{:?}", row.built);
        let named = uploads.iter().filter(|upload| row.not_built.contains(&upload.path));
        for upload in named.chain(built).filter(|upload| !upload.id.is_empty()) {
            assert_eq!(row.id, upload.id, "{}", upload.path);
        }
        if rows.iter().filter(|other| other.id == row.id).count() > 1 {
            assert!(shared_ids(summary).contains(&row.id), "{}: {summary}", row.id);
        }
    }
}

/// The summary's paragraph on ids that several rows have.
fn shared_ids(summary: &str) -> &str {
    summary.split("\n\n").find(|paragraph| paragraph.starts_with("These ids")).unwrap_or_default()
}

#[test]
fn names_that_only_look_like_one_canvas_students_keep_their_rows() {
    let files =
        ["hw_1_5300001_cs_moonlander.c", "hw_1_5300002_cs_moonlander-1.c", "hw_1_5300003_final.c"];
    assert_eq!(accounts(&files), files.map(|file| format!("1: {file} /")));
}

#[test]
fn a_later_upload_is_marked_or_named() {
    assert_eq!(
        accounts(&[
            "a_1_5001_cs_moonlander.c",
            "a_1_5090_final.zip",
            "b_2_5002_cs_moonlander.c",
            "b_2_5091_final.c",
            "c_3_5003_cs_moonlander (1).c",
            "c_3_5004_cs_moonlander.c",
            "c_3_5005_notes.pdf",
        ]),
        [
            "1: a_1_5001_cs_moonlander.c / a_1_5090_final.zip",
            "2: b_2_5002_cs_moonlander.c /",
            "2: b_2_5091_final.c /",
            "3: c_3_5003_cs_moonlander (1).c /",
            "3: c_3_5004_cs_moonlander.c / c_3_5005_notes.pdf",
        ]
    );
}

#[test]
fn an_archive_in_a_small_group_has_its_own_row() {
    assert_eq!(
        accounts(&["mon/bob/cs_moonlander.c", "mon/eve/work.zip", "tue/cat/a.c", "tue/dan/a.c"]),
        [
            "bob: mon/bob/cs_moonlander.c /",
            "eve:  / mon/eve/work.zip",
            "cat: tue/cat/a.c /",
            "dan: tue/dan/a.c /",
        ]
    );
}

#[test]
fn what_sites_and_editors_add_is_not_a_students_work() {
    assert_eq!(
        accounts(&[
            "11-7 - Ann Lee - Mar 1, 2025 1000 AM/main.c",
            "11-7 - Ann Lee - Mar 1, 2025 1000 AM/cmake-build-debug/CMakeFiles/CMakeCCompilerId.c",
            "11-7 - Ann Lee - Mar 1, 2025 1000 AM/build/CMakeFiles/CMakeCCompilerId.c",
            "A_bob_attempt_2025-03-01-10-00-00.txt",
            "A_bob_attempt_2025-03-01-10-00-00_moon.c",
            "A_cat_attempt_2025-03-01-10-00-00.txt",
            "index.html",
            "submission_metadata.yml",
        ]),
        [
            "11: 11-7 - Ann Lee - Mar 1, 2025 1000 AM/main.c /",
            "bob: A_bob_attempt_2025-03-01-10-00-00_moon.c /",
            "cat:  / A_cat_attempt_2025-03-01-10-00-00.txt",
        ]
    );
}

#[test]
fn a_moodle_student_has_one_row_however_the_folders_are_named_to_mark() {
    let files = [
        ("S_1_assignsubmission_file/moon.c", BROKEN),
        ("S_1_assignsubmission_onlinetext/onlinetext.html", ""),
        ("S_2_assignsubmission_onlinetext/onlinetext.html", ""),
        ("S_3_assignsubmission_file/essay.docx", ""),
        ("S_3_assignsubmission_onlinetext/moon.c", BROKEN),
        ("S_4_assignsubmission_file_/work.zip", ""),
        ("S_4_assignsubmission_onlinetext_/onlinetext.html", ""),
        ("S_5_assignsubmission_file/new/moon.c", BROKEN),
        ("S_5_assignsubmission_file/old/moon.c", BROKEN),
    ];
    let download = folder_of(&files);
    let folders = files.map(|(path, _)| path.split_once('/').unwrap().0);
    for paths in [&["."][..], &folders] {
        let rows = mark_quickly(&download, paths).0;
        let names = Vec::from_iter(rows.iter().map(|row| &row.submission));
        assert_eq!(names, [0, 2, 4, 5, 7].map(|index| folders[index]));
        assert!(rows.iter().all(|row| row.student == "S"));
    }
}

#[test]
fn main_is_found_however_its_file_was_saved() {
    let download = Scratch::new();
    for (index, bytes) in saved_forms(&format!("// Zoë\n#define A\n{BROKEN}")).iter().enumerate() {
        download.write(&format!("s_{index}_10_moon.c"), bytes);
        download.write(&format!("s_{index}_11_final.c"), bytes);
    }
    let rows = mark_quickly(&download, &["."]).0;
    assert_eq!(rows.len(), fs::read_dir(&download.0).unwrap().count());
}

/// This needs the real compiler. It stops at `#error`, which shows whose header it was given.
#[test]
fn each_site_gives_a_program_its_owners_header_under_its_first_name() {
    let owners = [
        ("A_1_z5_attempt_2025-03-01-10-00-00_", "z5", "z5"),
        ("LATE_anon_k3Xp9_77_", "k3Xp9", "k3Xp9"),
        ("Zoe Lee_12_assignsubmission_file_", "Zoe Lee", "12"),
        ("the_a_team_LATE_13_78_", "the_a_team", "13"),
    ];
    let download = Scratch::new();
    for (prefix, _, id) in owners {
        download.write(&format!("{prefix}moon.c"), "#include \"game.h\"\nint main(void) {}\n");
        download.write(&format!("{prefix}game.h"), format!("#error header of {id}\n"));
    }
    let text = mark(&download, &["--json", "."]).0;
    assert_eq!(json::fields(&text, "student"), owners.map(|(_, student, _)| student));
    assert_eq!(json::fields(&text, "id"), owners.map(|(.., id)| id));
    for (message, (.., id)) in json::fields(&text, "compiler_message").iter().zip(owners) {
        assert!(message.contains(&format!("header of {id}")), "{message}");
    }
}

#[test]
fn a_canvas_student_is_built_from_their_own_files() {
    let part = source(&[("int main(void)", "int whole_game(void)")]);
    let files = [
        ("s_7_10_cs_moonlander-1.c", "#include \"game.h\"\nint main(void) { return PLAY(); }\n"),
        ("s_7_11_game-1.h", "int whole_game(void);\n#define PLAY whole_game\n"),
        ("s_7_12_game.c", &part),
        ("t_2_13_game.h", "#error not mine\n"),
    ];
    let download = folder_of(&files);
    assert_eq!(problems(&download, &["."])[0], format!("{},passed,1.1,0,,", files[0].0));
    assert_eq!(fs::read_dir(&download.0).unwrap().count(), files.len());
}

#[test]
fn scores_end_with_the_student_and_the_id_as_text() {
    let names = ["-1.zip", "=s_007_10_a.zip", "ann/a.zip", "bob.b/a.zip"];
    let table = mark(&folder_of(&names.map(|name| (name, ""))), &["--score", "."]).0;
    let ends = Vec::from_iter(table.lines().map(|row| row.splitn(8, ',').last().unwrap()));
    assert_eq!(ends, ["total,student,id", ",'-1,'-1", ",'=s,007", ",ann,ann", ",bob.b,bob.b"]);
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
    let rows = mark_quickly(&scratch, &["."]).0;
    assert_eq!(
        Vec::from_iter(rows.iter().map(|row| format!("{}: {}", row.submission, row.problem))),
        [
            "a: no C file: found cs_moonlander.c.txt. Rename it to end in .c and mark again",
            "b.tar: no C file: found b.tar. Unpack it and mark again",
            "c.cpp: no C file: found c.cpp. If it is C then rename it to end in .c and mark again",
            "d: no C file: found game.h. Ask for the .c file",
            "e.h: no C file: found e.h. Ask for the .c file",
            "f: no C file: found z.ZIP and \\\\x1b.docx and a.png and 1 more. Unpack z.ZIP and mark again",
            "g.c: does not compile",
            "h.c: does not compile",
        ]
    );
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
