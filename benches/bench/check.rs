//! `check`: its speed, and whether it is right about right and wrong programs.

use std::fs::{self, DirEntry};
use std::io;
use std::process::{Command, Stdio};

use crate::measure::{Goals, run, show, side_by_side};
use crate::support::planted::{PLANTED, hunt};
use crate::support::{MOONLANDER, Scratch, baseline};

fn passes(words: &[&str]) -> bool {
    Command::new(MOONLANDER)
        .arg("check")
        .args(words)
        .stdout(Stdio::null())
        .status()
        .unwrap()
        .success()
}

pub fn measure(goals: &mut Goals) {
    let (scratch, recorded) = (Scratch::new(), Scratch::new());
    let baseline = baseline::build(&scratch, "baseline", &[]);
    assert!(passes(&[
        "sh",
        "-c",
        r#"tee "$(mktemp "$1/XXXXXXXX")" | "$0""#,
        &baseline,
        &recorded.path("")
    ]));
    let path = |entry: io::Result<DirEntry>| entry.unwrap().path().display().to_string();
    let inputs: Vec<String> = fs::read_dir(&recorded.0).unwrap().map(path).collect();
    let one_by_one = || inputs.iter().for_each(|input| run(&[&baseline], input));
    let [ours, theirs] = side_by_side(5, [&|| assert!(passes(&[&baseline])), &one_by_one]);
    show(&format!("a default run of {} games, seconds", inputs.len()), ours);
    goals.at_most("the same, time over running them one after another", ours / theirs, 1.0);

    let mut right = vec![("4", baseline.clone()), ("4", MOONLANDER.to_owned())];
    for (stage, edits) in baseline::HALF_BUILT {
        right.push((stage, baseline::build(&scratch, &format!("stage-{stage}"), edits)));
    }
    let mut false_alarms = 0.0;
    for (stage, program) in &right {
        for seed in 1..=20 {
            false_alarms +=
                f64::from(!passes(&["--stage", stage, "--seed", &seed.to_string(), program]));
        }
    }
    goals.at_most("false alarms on 6 right programs, with 20 seeds each", false_alarms, 0.0);
}

pub fn measure_planted(goals: &mut Goals) {
    let (mut missed, mut twice) = (0.0, 0.0);
    for planted in PLANTED {
        match hunt(planted) {
            Ok(reports) => twice += f64::from(reports > 1),
            Err(shortfall) => {
                println!("  {shortfall}");
                missed += 1.0;
            }
        }
    }
    goals.at_most(
        &format!("of {} planted faults, missed or misreported", PLANTED.len()),
        missed,
        0.0,
    );
    show("found, and reported under a second rule too", twice);
}
