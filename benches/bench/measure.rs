//! Timing, memory, and goals.

use std::fs::{self, File};
use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

#[derive(Default)]
pub struct Goals {
    pub has_failed: bool,
}

impl Goals {
    pub fn at_most(&mut self, what: &str, value: f64, limit: f64) {
        self.report(what, value, &format!("at most {limit}"), value <= limit);
    }

    pub fn at_least(&mut self, what: &str, value: f64, limit: f64) {
        self.report(what, value, &format!("at least {limit}"), value >= limit);
    }

    /// For a goal that is not reached yet. Only a figure below the floor fails the benchmark.
    pub fn aim_for(&mut self, what: &str, value: f64, goal: f64, floor: f64) {
        let verdict = if value >= goal { "met" } else { "missed" };
        self.report(what, value, &format!("goal {goal}: {verdict}; floor {floor}"), value >= floor);
    }

    fn report(&mut self, what: &str, value: f64, goal: &str, passes: bool) {
        println!("  {what:<62}{value:>9.2}  {goal}{}", if passes { "" } else { "  FAILED" });
        self.has_failed |= !passes;
    }
}

pub fn show(what: &str, value: f64) {
    println!("  {what:<62}{value:>9.2}");
}

/// The median seconds of each job. They take turns, so that all meet the same noise.
pub fn side_by_side<const N: usize>(rounds: usize, jobs: [&dyn Fn(); N]) -> [f64; N] {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..rounds {
        for (job, times) in jobs.iter().zip(&mut times) {
            let start = Instant::now();
            job();
            times.push(start.elapsed().as_secs_f64());
        }
    }
    times.map(median)
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn start(words: &[&str], input: impl Into<Stdio>, output: impl Into<Stdio>) -> Child {
    Command::new(words[0]).args(&words[1..]).stdin(input).stdout(output).spawn().unwrap()
}

/// Runs a command on a file, with its output thrown away.
pub fn run(words: &[&str], input: &str) {
    assert!(start(words, File::open(input).unwrap(), Stdio::null()).wait().unwrap().success());
}

/// The most memory that a command has held when it has used up its input and waits for more.
/// Only Linux tells; the system's own count for a child would include the benchmark's memory.
pub fn peak_bytes(words: &[&str], input: &[u8]) -> Option<f64> {
    let mut child = start(words, Stdio::piped(), Stdio::null());
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(input).unwrap();
    let status = loop {
        thread::sleep(Duration::from_millis(100));
        match fs::read_to_string(format!("/proc/{}/status", child.id())) {
            Ok(status) if status.contains("(running)") || status.contains("(disk sleep)") => {}
            status => break status.ok(),
        }
    };
    drop(stdin);
    child.wait().unwrap();
    let kilobytes: f64 = status?.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes * 1024.0)
}
