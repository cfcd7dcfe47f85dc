//! Finds the work in downloads, with no compiler: no student and no file is lost.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::assessment::Assessment;
use super::listing::{shown, within};
use super::summary::{Summary, facts};
use super::{reports, submission};
use crate::check::run::obstacle::{Attempt, Obstacle};
use crate::check::run::scratch::Scratch;
use crate::check::{Checked, Stage, Subject};
use crate::random::Random;

pub const MAIN: &str = "int main(void) {}\n";

/// Its paths are relative to the download.
struct Row {
    submission: String,
    student: String,
    id: String,
    problem: String,
    built: Vec<String>,
    not_built: Vec<String>,
    /// What `quote_sources` said.
    compiled: String,
    report: String,
}

pub fn folder_of(files: &[(&str, impl AsRef<[u8]>)]) -> Scratch {
    let folder = Scratch::new(None).unwrap();
    for (name, text) in files {
        let path = folder.working_folder().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// Stands in for the checker. Nothing compiles, and the message is the text of each C file that it
/// was given, and of each file that those include.
fn quote_sources(subject: &Subject) -> Attempt<Checked> {
    let Subject::Source(source) = subject else { panic!("a program was built") };
    let files = source.files.iter().chain(&source.headers);
    Err(Obstacle::DoesNotCompile(files.map(|file| String::from_utf8_lossy(&file.text)).collect()))
}

/// The rows and the summary, for these paths in the download.
fn mark(download: &Scratch, paths: &[&str]) -> (Vec<Row>, String) {
    let paths = Vec::from_iter(paths.iter().map(|path| download.working_folder().join(path)));
    let relative = |path: &PathBuf| shown(within(&download.working_folder(), path));
    let mut rows = Vec::new();
    let mut summary = Summary::default();
    for submission in submission::find(&Vec::from_iter(paths.iter().map(Path::new)), &[]).unwrap() {
        let assessment = Assessment::of(&submission, &quote_sources, None, 1).unwrap();
        let problem = assessment.checked.as_ref().err().unwrap();
        summary.add(rows.len(), None, facts(&assessment), false);
        rows.push(Row {
            submission: relative(&submission.path),
            student: submission.student.clone(),
            id: submission.id.clone(),
            problem: problem.text.clone(),
            built: assessment.built.iter().map(relative).collect(),
            not_built: assessment.not_built().map(|file| relative(&file.path)).collect(),
            compiled: problem.compiler_message.clone().unwrap_or_default(),
            report: reports::text(&assessment),
        });
    }
    (rows, summary.text(Stage::Terrain))
}

/// Only the `.c` files have any text, and that is a `main`.
pub fn download_of(names: &[&str]) -> Scratch {
    let text = |name: &str| if name.to_lowercase().ends_with(".c") { MAIN } else { "" };
    folder_of(&Vec::from_iter(names.iter().map(|&name| (name, text(name)))))
}

/// As `id: what was built / what was not`.
fn account(row: &Row) -> String {
    format!("{}: {} / {}", row.id, row.built.join(" "), row.not_built.join(" ")).trim().into()
}

fn accounts(names: &[&str]) -> Vec<String> {
    mark(&download_of(names), &["."]).0.iter().map(account).collect()
}

/// Each row's name and problem, without the advice that follows it.
fn problems(download: &Scratch) -> Vec<String> {
    let line =
        |row: &Row| format!("{}: {}", row.submission, row.problem.split(". ").next().unwrap());
    mark(download, &["."]).0.iter().map(line).collect()
}

/// The end of a path, which no site has changed.
fn first_name(path: &str) -> &str {
    path.rsplit(['/', '_', ' ']).next().unwrap()
}

/// The first form of each is the path of an upload, and the second is its owner's id.
const LAYOUTS: [(&str, &str); 14] = [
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
    ("{user}-77 - {name} - May 8, 2026 1123 PM - {file}", "{user}"),
    ("submission_{user}/{file}", "{user}"),
    ("{name}, Jo(z{user})/Submission attachment(s)/{file}", "z{user}"),
    ("{name}{user}/1/{file}", "{name}{user}"),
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
fn uploads((path, id): (&str, &str), random: &mut Random) -> Vec<Upload> {
    let mut uploads = Vec::new();
    for user in 101..104 {
        let (name, day) = (random.pick(NAMES), random.pick(["mon", "tue"]));
        let fill = |form: &str| form.replace("{name}", name).replace("{user}", &user.to_string());
        let mut files = BTreeSet::from([random.pick(OTHER_UPLOADS)]);
        let choices = [&PROGRAMS[..], &PROGRAMS, &OTHER_UPLOADS].concat();
        for _ in 0..random.below(3) {
            files.insert(choices[random.below(choices.len())]);
        }
        if user > 101 {
            // With fewer than two programs, the folder could rightly be read as one student's.
            files.insert(random.pick(PROGRAMS));
        }
        for file in files {
            let upload = (5000 + uploads.len()).to_string();
            let path = fill(path).replace("{day}", day).replace("{upload}", &upload);
            uploads.push(Upload { path: path.replace("{file}", file), id: fill(id) });
        }
    }
    for path in STRAY_FILES.into_iter().filter(|_| random.below(4) == 0) {
        uploads.push(Upload { path: path.into(), id: String::new() });
    }
    uploads
}

#[test]
fn generated_downloads_lose_no_file_and_merge_no_programs() {
    for (seed, layout) in LAYOUTS.into_iter().cycle().take(2 * LAYOUTS.len()).enumerate() {
        let random = &mut Random::new(seed as u64);
        let uploads = uploads(layout, random);
        let text = |upload: &Upload| {
            format!("{}\n{}", upload.label(), if upload.has_main() { MAIN } else { "" })
        };
        let texts: Vec<_> = uploads.iter().map(text).collect();
        let mut files = vec![(random.pick(CLUTTER), MAIN)];
        files.extend(uploads.iter().zip(&texts).map(|(upload, text)| (&*upload.path, &**text)));
        println!("seed {seed}: {:#?}", Vec::from_iter(files.iter().map(|(path, _)| path)));
        let (rows, summary) = mark(&folder_of(&files), &["."]);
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
        ("S_1_assignsubmission_file/moon.c", MAIN),
        ("S_1_assignsubmission_onlinetext/onlinetext.html", ""),
        ("S_2_assignsubmission_onlinetext/onlinetext.html", ""),
        ("S_3_assignsubmission_file/essay.docx", ""),
        ("S_3_assignsubmission_onlinetext/moon.c", MAIN),
        ("S_4_assignsubmission_file_/work.zip", ""),
        ("S_4_assignsubmission_onlinetext_/onlinetext.html", ""),
        ("S_5_assignsubmission_file/new/moon.c", MAIN),
        ("S_5_assignsubmission_file/old/moon.c", MAIN),
    ];
    let download = folder_of(&files);
    let folders = files.map(|(path, _)| path.split_once('/').unwrap().0);
    for paths in [&["."][..], &folders] {
        let rows = mark(&download, paths).0;
        let names = Vec::from_iter(rows.iter().map(|row| &row.submission));
        assert_eq!(names, [0, 2, 4, 5, 7].map(|index| folders[index]));
        assert!(rows.iter().all(|row| row.student == "S"));
    }
}

#[test]
fn everyone_in_an_export_is_found() {
    let export = download_of(&[
        "__MACOSX/class/._ann.c",
        "class/.DS_Store",
        "class/ann.C",
        "class/ann.o",
        "class/bob/one.c",
        "class/bob/old/two.c",
        "class/monday/dan/a/b/moon.c",
        "class/monday/eve/cs_moonlander.c",
        "class/monday/eve/test.c",
        "class/monday/eve/old/cs_moonlander.c",
        "class/monday/fay/essay.pdf",
    ]);
    assert_eq!(
        problems(&export),
        [
            "class/ann.C: does not compile",
            "class/bob: ambiguous: old/two.c or one.c",
            "class/monday/dan: does not compile",
            "class/monday/eve: does not compile",
            "class/monday/fay: no C file: found essay.pdf",
        ]
    );
}

#[test]
fn a_students_folder_is_one_program_however_it_is_named_to_mark() {
    let download = folder_of(&[
        ("ann/main.c", "#include \"game.h\"\nint main(void) {}\n"),
        ("ann/game.h", ""),
        ("ann/game.c", ""),
        ("bob/cs_moonlander.c", MAIN),
        ("bob/notes.txt", ""),
        ("more/cat/cs_moonlander.c", MAIN),
        ("more/dan/.keep", ""),
    ]);
    let rows = mark(&download, &["more", "bob/", "./ann", "bob"]).0;
    assert_eq!(
        Vec::from_iter(rows.iter().map(account)),
        [
            "ann: ann/main.c ann/game.c ann/game.h /",
            "bob: bob/cs_moonlander.c / bob/notes.txt",
            "cat: more/cat/cs_moonlander.c /",
            "dan:  /",
        ]
    );
    assert_eq!(rows[3].problem, "no C file");
}

#[test]
fn each_site_gives_a_program_its_owners_header_under_its_first_name() {
    let owners = [
        ("A_1_z5_attempt_2025-03-01-10-00-00_", "z5", "z5"),
        ("LATE_anon_k3Xp9_77_", "k3Xp9", "k3Xp9"),
        ("Zoe Lee_12_assignsubmission_file_", "Zoe Lee", "12"),
        ("the_a_team_LATE_13_78_", "the_a_team", "13"),
    ];
    let download = download_of(&[]);
    let main = &format!("#include \"game.h\"\n{MAIN}");
    for (prefix, _, id) in owners {
        fs::write(download.working_folder().join(format!("{prefix}moon.c")), main).unwrap();
        fs::write(download.working_folder().join(format!("{prefix}game.h")), format!("// of {id}"))
            .unwrap();
    }
    let rows = mark(&download, &["."]).0;
    assert_eq!(rows.len(), owners.len());
    for (row, (_, student, id)) in rows.iter().zip(owners) {
        assert_eq!([&row.student, &row.id], [student, id]);
        assert_eq!(row.compiled, format!("{main}// of {id}"));
    }
}

#[test]
fn a_row_with_no_c_file_names_the_likeliest_file() {
    let download = folder_of(&[
        ("a/src/cs_moonlander.c.txt", ""),
        ("b.tar", ""),
        ("c.cpp", ""),
        ("d/game.h", ""),
        ("e.h", ""),
        ("f/a.png", ""),
        ("f/z.ZIP", ""),
        ("g.c", "#include \"shared.h\"\nint main(void) {}\n"),
        ("h.c", MAIN),
        #[cfg(unix)]
        ("i/\x1b.docx", ""),
        ("shared.h", ""),
    ]);
    assert_eq!(
        problems(&download),
        [
            "a: no C file: found cs_moonlander.c.txt",
            "b.tar: no C file: found b.tar",
            "c.cpp: no C file: found c.cpp",
            "d: no C file: found game.h",
            "e.h: no C file: found e.h",
            "f: no C file: found z.ZIP and 1 more",
            "g.c: does not compile",
            "h.c: does not compile",
            #[cfg(unix)]
            r"i: no C file: found \x1b.docx",
        ]
    );
}

fn ids(download: &Scratch, paths: &[&str]) -> Vec<String> {
    mark(download, paths).0.into_iter().map(|row| row.id).collect()
}

#[test]
fn a_class_has_the_same_ids_whether_it_or_its_folders_are_named() {
    for (names, expected) in [
        (&["ann/1/a.c", "bob/1/a.c", "bob/2/a.c"][..], &["ann", "bob", "bob"][..]),
        (&["ann/main.c"], &["ann"]),
        (&["ann/main.c", "bob/game.c", "eve/src/a.c"], &["ann", "bob", "eve"]),
        (&["ann/src/a.c", "ann/include/game.h", "bob/a.c"], &["ann", "bob"]),
        (&["1/a.c", "2/a.c", "3/a.c"], &["1", "2", "3"]),
    ] {
        let download = download_of(names);
        let folders = Vec::from_iter(names.iter().map(|name| name.split('/').next().unwrap()));
        assert_eq!(ids(&download, &folders), expected);
        if names.len() > 1 {
            assert_eq!(ids(&download, &["."]), expected);
        }
    }
}

#[test]
fn a_folder_for_a_late_upload_is_not_a_student() {
    let download = download_of(&["class/ann.c", "class/bob.c", "late/zoe.c"]);
    assert_eq!(ids(&download, &["class", "late"]), ["ann", "bob", "zoe"]);
}

#[test]
fn only_a_students_own_upload_is_marked() {
    assert_eq!(
        accounts(&[
            "Lee, Ann(alee)/Feedback Attachment(s)/cs_moonlander.c",
            "Lee, Ann(alee)/Submission attachment(s)/moon.c",
            "Wu, Bo(bwu)/Feedback Attachment(s)/moon.c",
            "cat.c",
            #[cfg(unix)]
            "cat.c:Zone.Identifier",
            "cat.c\u{f03a}Zone.Identifier",
            "dan_7_5001_moon.c",
            "dan_7_text.html",
            "eve_LATE_8_text.html",
        ]),
        [
            "alee: Lee, Ann(alee)/Submission attachment(s)/moon.c /",
            "bwu:  /",
            "cat: cat.c /",
            "7: dan_7_5001_moon.c / dan_7_text.html",
            "8:  / eve_LATE_8_text.html",
        ]
    );
}

#[test]
fn a_blackboard_username_is_cut_from_its_title() {
    for (title, users) in [
        ("Moon", ["z5_001", "z5_002"]),
        ("Moon_Game", ["j_smith", "k_jones"]),
        ("Ass_1", ["5300001", "5300002"]),
    ] {
        let names = users.map(|user| format!("{title}_{user}_attempt_2025-03-01-10-00-00_a.c"));
        assert_eq!(ids(&download_of(&[&names[0], &names[1]]), &["."]), users);
    }
}

#[test]
fn a_header_is_found_anywhere_and_a_main_that_is_switched_off_is_not() {
    let download = folder_of(&[
        ("ann/src/a.c", &*format!("#include \"game.h\"\n{MAIN}")),
        ("ann/include/game.h", ""),
        ("bob/a.c", MAIN),
        ("bob/old.c", &format!("#if 0\n{MAIN}#endif\n")),
    ]);
    assert_eq!(
        Vec::from_iter(mark(&download, &["."]).0.iter().map(account)),
        ["ann: ann/src/a.c ann/include/game.h /", "bob: bob/a.c bob/old.c /"]
    );
}
