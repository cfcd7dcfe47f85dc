//! Builds the independent Moonlander in C, as it is or with edits.

use std::fs;
use std::process::Command;

use super::{Scratch, project_file};

/// Each edit replaces text that stands exactly once in the source.
pub fn build(scratch: &Scratch, name: &str, edits: &[(&str, &str)]) -> String {
    let mut source = fs::read_to_string(project_file("tests/fixtures/baseline.c")).unwrap();
    for (old, new) in edits {
        assert_eq!(source.matches(old).count(), 1, "{name}: {old:?} must stand once");
        source = source.replace(old, new);
    }
    let source = scratch.write(&format!("{name}.c"), source);
    let program = scratch.path(name);
    let flags = ["-O2", "-w", "-ffp-contract=off", "-o", &program, &source];
    let status = Command::new("cc").args(flags).status().expect("the tests need a C compiler, cc");
    assert!(status.success(), "{name} does not compile");
    program
}
