//! Running the binary, and making input for it.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use assert_cmd::Command;

use crate::support::{MOONLANDER, landlock, project_file};

/// The time limit only turns a hang into a failure.
pub fn program(path: &str, args: &[&str]) -> Command {
    let mut command = Command::new(path);
    command.args(args).timeout(Duration::from_secs(300));
    command.env("MOONLANDER_HOME", concat!(env!("CARGO_TARGET_TMPDIR"), "/unused-home"));
    command
}

pub fn moonlander(args: &[&str]) -> Command {
    match args {
        ["mark", rest @ ..] => program(MOONLANDER, &[landlock::mark(), rest].concat()),
        _ => program(MOONLANDER, args),
    }
}

/// Stdout and stderr of a run that must end with this status.
pub fn outputs(mut command: Command, input: impl AsRef<[u8]>, status: i32) -> (String, String) {
    let run = command.write_stdin(input.as_ref()).assert().code(status);
    let text = |bytes: &[u8]| String::from_utf8(bytes.to_vec()).unwrap();
    (text(&run.get_output().stdout), text(&run.get_output().stderr))
}

/// Stdout of a run that must succeed with nothing on stderr.
pub fn run(args: &[&str], input: impl AsRef<[u8]>) -> String {
    let (stdout, stderr) = outputs(moonlander(args), input, 0);
    assert_eq!(stderr, "");
    stdout
}

/// The one line on stderr of a run that must be refused.
pub fn refusal(args: &[&str]) -> String {
    let (stdout, stderr) = outputs(moonlander(args), "", 2);
    assert_eq!((stdout.as_str(), stderr.lines().count()), ("", 1), "{stderr}");
    stderr
}

pub fn read(path: &str) -> String {
    fs::read_to_string(project_file(path)).unwrap()
}

pub fn files_in(folder: &str, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(project_file(folder)).unwrap().map(|entry| entry.unwrap().path());
    let paths: Vec<_> = paths.filter(|path| path.extension().unwrap() == extension).collect();
    assert!(!paths.is_empty(), "nothing in {folder}");
    paths
}

/// Waits for something that another process does. The limit only turns a hang into a failure.
#[track_caller]
pub fn eventually(what: &str, mut has_happened: impl FnMut() -> bool) {
    for _ in 0..6000 {
        if has_happened() {
            return;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("it never happened that {what}");
}

pub fn send_signal(name: &str, process: u32) {
    program("sh", &["-c", &format!("kill -{name} {process}")]).assert().success();
}

/// The same text, as different editors and shells save it.
pub fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        text.trim_end().into(),
        format!("\n\n{text}\n\n").into(),
        text.replace('\n', "\r").into(),
        text.replace('\n', "\r\n").into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
    ]
}

/// Says that a test could not run here. Unlike `eprintln!`, this is shown when the test passes.
pub fn skipped(why: &str) {
    use std::io::Write;
    let test = std::thread::current();
    writeln!(std::io::stderr(), "skipped {}: {why}", test.name().unwrap_or("a test")).ok();
}

/// A test that calls this is marked `#[ignore]`, so that `cargo test` needs only `cc`.
pub fn installed(name: &str) -> PathBuf {
    let folders = std::env::var_os("PATH").unwrap();
    let mut paths = std::env::split_paths(&folders).map(|folder| folder.join(name));
    paths.find(|path| path.is_file()).unwrap_or_else(|| panic!("this test needs {name}"))
}
