//! `check`: its speed, and whether it is right about right programs.

use std::fs::{self, DirEntry};
use std::io;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use crate::measure::{Goals, run, show, side_by_side, start};
use crate::support::planted::TUNED;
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
    default_run(goals);
    false_alarms(goals);
    slow_programs(goals);
    long_inputs(goals);
}

fn default_run(goals: &mut Goals) {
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
    let source = scratch.path("baseline.c");
    let [built, from_source] =
        side_by_side(3, [&|| assert!(passes(&[&baseline])), &|| assert!(passes(&[&source]))]);
    goals.at_most("from source, time over the built program's check", from_source / built, 5.0);
}

fn false_alarms(goals: &mut Goals) {
    let scratch = Scratch::new();
    let mut right = vec![("4", MOONLANDER.to_owned())];
    for (index, source) in TUNED.map(baseline::source).iter().enumerate() {
        right.push(("4", baseline::compile(&scratch, &format!("plain-{index}"), source, &[])));
        if let Some(flags) = fused_multiply_add() {
            right
                .push(("4", baseline::compile(&scratch, &format!("fused-{index}"), source, flags)));
        }
    }
    for (stage, edits) in baseline::half_built() {
        right.push((stage, baseline::build(&scratch, &format!("stage-{stage}"), &edits)));
    }
    let mut false_alarms = 0.0;
    for (stage, program) in &right {
        for seed in 1..=5 {
            false_alarms +=
                f64::from(!passes(&["--stage", stage, "--seed", &seed.to_string(), program]));
        }
    }
    let what = format!("false alarms on {} right programs, with 5 seeds each", right.len());
    goals.at_most(&what, false_alarms, 0.0);
}

/// The compiler's flags for it, if this processor has it.
fn fused_multiply_add() -> Option<&'static [&'static str]> {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("fma").then_some(&["-mfma", "-ffp-contract=fast"]);
    #[cfg(not(target_arch = "x86_64"))]
    Some(&["-ffp-contract=fast"])
}

fn slow_programs(goals: &mut Goals) {
    let scratch = Scratch::new();
    for (kind, edits) in [("right", Vec::new()), ("stage 2.4", baseline::at_stage("2.4"))] {
        let program = baseline::build(&scratch, "slow", &edits);
        let began = Instant::now();
        assert_eq!(passes(&["sh", "-c", r#"sleep 1; exec "$0""#, &program]), edits.is_empty());
        let what = format!("a {kind} program that takes 1 s a run, seconds");
        goals.at_most(&what, began.elapsed().as_secs_f64(), 60.0);
    }
}

fn long_inputs(goals: &mut Goals) {
    let scratch = Scratch::new();
    let right = baseline::build(&scratch, "right", &[]);
    let wrong = baseline::build(&scratch, "wrong", &[("FACTOR 1.2", "FACTOR 1.3")]);
    // Pacing to and fro, with one moonquake away from the lander.
    let pacing = "ad".repeat(32_750);
    for (place, commands) in [("start", format!("am{pacing}")), ("end", format!("{pacing}am"))] {
        let input = scratch.write("long.in", format!("4 4 q 9 99999 3 3 {commands}\n"));
        let words = [&right, &wrong].map(|program| ["--input", &input, program]);
        let [passing, failing] =
            side_by_side(3, [&|| assert!(passes(&words[0])), &|| assert!(!passes(&words[1]))]);
        let what = format!("64 KB with a fault at the {place}");
        goals.at_most(&format!("{what}, time over a pass's"), failing / passing, 3.0);
        if let [Some(passing), Some(failing)] = words.map(|words| peak_kilobytes(&words)) {
            goals.at_most(&format!("{what}, memory over a pass's"), failing / passing, 3.0);
        }
    }
}

/// The most memory that a check was seen to have held. Only Linux tells.
fn peak_kilobytes(words: &[&str]) -> Option<f64> {
    let mut child = start(&[&[MOONLANDER, "check"], words].concat(), Stdio::null(), Stdio::null());
    let path = format!("/proc/{}/status", child.id());
    let look = || {
        let status = fs::read_to_string(&path).ok()?;
        status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
    };
    let mut peak = None;
    while child.try_wait().unwrap().is_none() {
        peak = look().or(peak);
        thread::sleep(Duration::from_millis(2));
    }
    peak
}
