//! `mark`: its pace on a mixed class, how that grows, what confinement costs, how long a second
//! run takes, and how soon it finds everyone's work.

use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use crate::build::binary_of;
use crate::measure::{Goals, show, side_by_side};
use crate::support::planted::{self, TUNED};
use crate::support::{MOONLANDER, Scratch, baseline};

/// Version 2.0.0.
const YARDSTICK_COMMIT: &str = "c7e1c6e";

pub fn measure_pace(goals: &mut Goals) {
    let yardstick = binary_of(YARDSTICK_COMMIT);
    let [ours, theirs] =
        side_by_side(3, [&|| _ = mark(MOONLANDER, 20, &[]), &|| _ = mark(&yardstick, 20, &[])]);
    show("a class of 20, submissions a minute", 20.0 * 60.0 / ours);
    goals.at_most(&format!("the same, time over {YARDSTICK_COMMIT}'s"), ours / theirs, 0.9);
}

pub fn measure_growth(goals: &mut Goals) {
    let [(small_time, small_memory), (time, memory)] =
        [10, 100].map(|size| mark(MOONLANDER, size, &[]));
    goals.at_most(
        "a class of 100 over one of 10 (not 1,000 over 100), time",
        time / small_time,
        11.0,
    );
    if let Some((memory, small_memory)) = memory.zip(small_memory) {
        show("a class of 100, megabytes", memory / 1024.0);
        goals.at_most("a class of 100 over one of 10, memory", memory / small_memory, 1.5);
    }
}

pub fn measure_confinement(goals: &mut Goals) {
    let [confined, unconfined] = side_by_side(
        5,
        [&|| _ = mark(MOONLANDER, 10, &[]), &|| _ = mark(MOONLANDER, 10, &["--unconfined"])],
    );
    show("a class of 10, unconfined, seconds", unconfined);
    goals.at_most("confined, time over that", confined / unconfined, 1.05);
}

pub fn measure_second_run(goals: &mut Goals) {
    let (class, results) = (Scratch::new(), Scratch::new());
    let mut worksheet = "ID,Grade,Maximum grade\n".to_owned();
    for (number, source) in ten_students().iter().cycle().take(200).enumerate() {
        class.write(&format!("z{number}.c"), source);
        worksheet += &format!("z{number},,20\n");
    }
    results.write("site.csv", worksheet);
    let run = || {
        let mut mark = Command::new(MOONLANDER);
        // Stage 1 keeps the first run short. The second run reads and hashes the same files.
        mark.args([
            "mark",
            "--stage=1.3",
            "--games=0",
            "--gradebook=site.csv",
            "--output=filled.csv",
        ]);
        let output = mark.arg("--reports=back").arg(&class.0).current_dir(&results.0).output();
        String::from_utf8(output.unwrap().stderr).unwrap()
    };
    let began = Instant::now();
    run();
    show("a class of 200 at stage 1.3, the first run, seconds", began.elapsed().as_secs_f64());
    let [again] = side_by_side(3, [&|| assert!(run().contains("Reused 200 results"))]);
    goals.at_most("the same again, seconds", again, 2.0);
}

/// Four right, four wrong, one that hangs and one that does not compile.
fn ten_students() -> Vec<String> {
    let wrong = |(index, name): (usize, &str)| {
        let faults = planted::faults(name);
        planted::edited(name, &[&faults[faults.len() * (index + 1) / 5]]).unwrap()
    };
    let edited = |edit| baseline::edit(baseline::source("baseline"), &[edit]).unwrap();
    let hangs = edited(("    game->lander = rotate(game->lander);\n", "    for (;;) {}\n"));
    let broken = edited(("int main(void)", "int main(void"));
    let wrong = TUNED.into_iter().enumerate().map(wrong);
    [hangs, broken].into_iter().chain(wrong).chain(TUNED.map(baseline::source)).collect()
}

/// Seconds, and the most kilobytes that it was seen to have held. Only Linux tells that.
fn mark(binary: &str, size: usize, options: &[&str]) -> (f64, Option<f64>) {
    let (class, results) = (Scratch::new(), Scratch::new());
    for (number, source) in ten_students().iter().cycle().take(size).enumerate() {
        class.write(&format!("{number:04}.c"), source);
    }
    let began = Instant::now();
    let mut child = Command::new(binary)
        .args(["mark", "--score", "--reports", &results.path("reports"), &class.path("")])
        .args(options)
        .stdout(File::create(results.path("table")).unwrap())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let status = format!("/proc/{}/status", child.id());
    let look = || {
        let status = fs::read_to_string(&status).ok()?;
        status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
    };
    let mut peak = None;
    while child.try_wait().unwrap().is_none() {
        peak = look().or(peak);
        thread::sleep(Duration::from_millis(20));
    }
    let seconds = began.elapsed().as_secs_f64();
    let table = fs::read_to_string(results.path("table")).unwrap();
    let count = |text| table.lines().filter(|row| row.contains(text)).count();
    assert_eq!(table.lines().count(), size + 1);
    assert_eq!([count(",4.2,0,,"), count("does not compile")], [size * 4 / 10, size / 10]);
    (seconds, peak)
}

/// The path of a student's file in each kind of download.
const DOWNLOADS: [(&str, &str); 3] = [
    ("Canvas", "student_{id}_9{id}_{file}"),
    ("Moodle", "Student_{id}_assignsubmission_file/{file}"),
    ("folders, with no site", "z{id}/src/{file}"),
];

pub fn measure_downloads(goals: &mut Goals) {
    let source = baseline::source("baseline");
    show("each student's source, kilobytes", source.len() as f64 / 1000.0);
    for (site, path) in DOWNLOADS {
        let class = Scratch::new();
        for id in 1000..3000 {
            for (file, text) in [("moon.c", &*source), ("game.c", "int turns;"), ("game.h", "")] {
                let path = path.replace("{id}", &id.to_string()).replace("{file}", file);
                fs::create_dir_all(class.0.join(&path).parent().unwrap()).unwrap();
                class.write(&path, text);
            }
        }
        let list =
            || assert!(Command::new("find").arg(&class.0).output().unwrap().status.success());
        // With no compiler, `mark` stops as soon as it has found the work.
        let find_work = || {
            let mut mark = Command::new(MOONLANDER);
            let output = mark.arg("mark").arg(&class.0).env("CC", "no-compiler").output().unwrap();
            assert!(String::from_utf8_lossy(&output.stderr).contains("no C compiler"));
        };
        let [listing, finding] = side_by_side(3, [&list, &find_work]);
        goals.at_most(
            &format!("2,000 students, seconds over `find`: {site}"),
            finding - listing,
            1.0,
        );
    }
}
