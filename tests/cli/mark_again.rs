//! `mark` from a download to a gradebook, and what a second run reuses and replaces.

use std::collections::BTreeMap;
use std::fs;
use std::process::{Command, Stdio};
use std::thread;
use std::time::Instant;

use crate::common::{outputs, read, saved_forms};
use crate::mark::{BROKEN, WRONG_DEFAULT, command, folder_of, mark};
use crate::support::{MOONLANDER, Scratch, baseline};

const AGAIN: [&str; 3] = ["--output=marks.csv", "--reports=back", "class"];
const WORKSHEET: &str = "Identifier,Full name,Grade,Maximum grade\n\
                         Participant 7,Zoë Wu,,20.00\nParticipant 8,Bob Ray,5.00,20.00\n";

/// The table and the reports, by name.
fn written(scratch: &Scratch) -> BTreeMap<String, String> {
    let names = fs::read_dir(scratch.path("back")).unwrap().map(|entry| entry.unwrap().file_name());
    let reports = names.map(|name| format!("back/{}", name.to_str().unwrap()));
    let files = reports.filter(|name| name.ends_with(".txt")).chain(["marks.csv".to_owned()]);
    files.map(|name| (name.clone(), read(&scratch.path(&name)))).collect()
}

fn forget(scratch: &Scratch) {
    fs::remove_dir_all(scratch.path("back")).unwrap();
    fs::remove_file(scratch.path("marks.csv")).unwrap();
}

fn reused(summary: &str) -> usize {
    summary
        .split_once("Reused ")
        .map_or(0, |(_, rest)| rest.split(' ').next().unwrap().parse().unwrap())
}

#[test]
fn a_gradebook_gets_the_same_marks_however_it_was_saved() {
    let scratch = folder_of(&[("class/Bob Ray_8_assignsubmission_file/a.zip", "")]);
    fs::copy(baseline::shared(&[]), scratch.path("class/Zoë Wu_7_assignsubmission_file_a"))
        .unwrap();
    let filled = WORKSHEET.replace("Wu,,", "Wu,20.00,");
    for saved in saved_forms(WORKSHEET) {
        let site = scratch.write("site.csv", &saved);
        let (stdout, stderr) = mark(&scratch, &["--gradebook=site.csv", "--reports=back", "class"]);
        assert_eq!(stdout.strip_prefix('\u{feff}').unwrap().trim(), filled.trim());
        assert!(stderr.contains("(Participant 8 | Bob Ray): class/Bob Ray_8_"), "{stderr}");
        assert_eq!(fs::read(site).unwrap(), saved);
    }
    assert_eq!(mark(&scratch, &[&AGAIN[..], &["--gradebook=site.csv"]].concat()).0, "");
    assert_eq!(read(&scratch.path("marks.csv")), format!("\u{feff}{filled}"));
    let again = command(&scratch, &[&AGAIN[..], &["--gradebook=./marks.csv"]].concat());
    assert!(outputs(again, "", 2).1.contains("the gradebook is never changed"));
}

#[test]
fn a_bad_gradebook_or_output_is_refused_before_the_compiler_is_needed() {
    let scratch = folder_of(&[
        ("Zoë Wu_7_assignsubmission_file/a.c", BROKEN),
        ("site.csv", WORKSHEET),
        ("site.xlsx", "PK\x03\x04\0"),
        ("huge.csv", &"a".repeat((16 << 20) + 1)),
    ]);
    for (options, cause) in [
        (&["--gradebook=site.xlsx"][..], "site.xlsx: a .xlsx file cannot be read; save it as CSV"),
        (&["--gradebook=huge.csv"], "huge.csv: longer than the limit"),
        (&["--gradebook=site.csv", "--column=Mark"], "no column \"Mark\""),
        (&["--gradebook=site.csv", "--out-of=0"], "--out-of must be"),
        (&["--gradebook=site.csv", "--json"], "choose --gradebook or --json"),
        (&["--gradebook=site.csv", "--output=no/filled.csv"], "no/filled.csv: No such file"),
        (&["--out-of=20"], "need --gradebook"),
    ] {
        let mut command =
            command(&scratch, &[options, &["Zoë Wu_7_assignsubmission_file"]].concat());
        command.env("CC", "no-such-compiler");
        let message = outputs(command, "", 2).1;
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_second_run_checks_only_what_changed_and_gives_what_a_first_would() {
    let scratch =
        folder_of(&[("class/cat/a.zip", ""), ("class/shared.h", ""), ("cc", "#!/bin/sh\n")]);
    let hand_in = |name, edits| fs::copy(baseline::shared(edits), scratch.path(name)).unwrap();
    hand_in("class/bob", &[WRONG_DEFAULT]);
    let run = |options: &[&str]| {
        let mut command = command(&scratch, &[&AGAIN, options].concat());
        command.env("CC", scratch.path("cc"));
        outputs(command, "", 0).1
    };
    let expect = |options: &[&str], count| {
        let (summary, files) = (run(options), written(&scratch));
        assert_eq!(reused(&summary), count, "{options:?}: {summary}");
        forget(&scratch);
        let lines = summary.split_inclusive('\n').filter(|line| !line.starts_with("Reused"));
        assert_eq!(run(options), String::from_iter(lines));
        assert_eq!(written(&scratch), files);
    };
    run(&[]);
    expect(&[], 3);
    // This name also changes how the whole table is encoded.
    scratch.write("class/Åsa.zip", "");
    expect(&[], 3);
    hand_in("class/bob", &[]);
    expect(&[], 3);
    scratch.write("class/cat/a.zip", "again");
    expect(&[], 3);
    scratch.write("class/shared.h", "int a;");
    assert_eq!(reused(&run(&[])), 0);
    scratch.write("cc", "#!/bin/sh\necho 2\n");
    assert_eq!(reused(&run(&[])), 0);
    fs::remove_file(scratch.path("class/bob")).unwrap();
    assert!(run(&[]).contains("none of these submissions:\n  back/bob.txt\n"));
    let mut options = Vec::new();
    for option in [
        "--seed=2",
        "--stage=1.2",
        "--exact",
        "--timeout=9",
        "--unconfined",
        "--score",
        "--weights=1.1=9",
        "--games=1",
        "--json",
    ] {
        options.push(option);
        assert_eq!([reused(&run(&options)), reused(&run(&options))], [0, 3], "{option}");
    }
}

#[test]
fn an_edited_file_stops_the_run_before_anything_is_written() {
    let scratch = folder_of(&[("class/ann.zip", ""), ("class/bob.zip", "")]);
    mark(&scratch, &AGAIN);
    scratch.write("class/abe.zip", "");
    for name in ["marks.csv", "back/bob.zip.txt"] {
        let ours = read(&scratch.path(name));
        for edited in [format!("{ours}\n"), ours.replace('b', "B"), String::new()] {
            scratch.write(name, edited);
            let before = written(&scratch);
            let message = outputs(command(&scratch, &AGAIN), "", 2).1;
            assert!(message.contains(&format!("{name}: it exists already")), "{message}");
            assert_eq!(written(&scratch), before);
        }
        scratch.write(name, ours);
    }
    assert_eq!(reused(&mark(&scratch, &AGAIN).1), 2);
}

#[test]
fn our_own_files_in_the_class_are_not_submissions() {
    let scratch = folder_of(&[("ann.zip", ""), ("bob.zip", "")]);
    for options in
        [&["--output=marks.csv", "."][..], &["--output=marks.csv", "--reports=back", "."]]
    {
        mark(&scratch, options);
        mark(&scratch, options);
        assert_eq!(read(&scratch.path("marks.csv")).lines().count(), 3);
    }
}

/// With no programs to check, nearly all of a run is spent in writing files.
#[test]
fn a_run_after_kills_gives_what_a_first_run_would() {
    const KILLS: u32 = 8;
    let scratch = folder_of(&[("class/", "")]);
    (0..30).for_each(|number| _ = scratch.write(&format!("class/{number}.zip"), ""));
    let start = || {
        let mut command = Command::new(MOONLANDER);
        command.args(["mark", "--unconfined"]).args(AGAIN).current_dir(&scratch.0);
        command.env("TMPDIR", &scratch.0).stderr(Stdio::null()).spawn().unwrap()
    };
    let began = Instant::now();
    assert!(start().wait().unwrap().success());
    let (whole_run, first) = (began.elapsed(), written(&scratch));
    for kill in 1..KILLS {
        forget(&scratch);
        let mut child = start();
        thread::sleep(whole_run * kill / KILLS);
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(start().wait().unwrap().success());
        assert_eq!(written(&scratch), first);
    }
}
