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

const AT_EOF: (&str, &str) = (" && command != 'q') {", ") {");
const NO_QUIT: (&str, &str) = (" || command == 'q') {", ") {");
const NO_LAYERS: [(&str, &str); 3] =
    [("command == 'j'", "0"), ("command == 'h'", "0"), ("command == 't'", "0")];

/// Edits that leave the baseline as a student's program stands at the end of a stage.
pub const HALF_BUILT: &[(&str, &[(&str, &str)])] = &[
    ("1.1", &[("set_up_lander(&game) &&", "set_up_lander(&game) && 0 &&")]),
    ("1.3", &[AT_EOF, ("return command == 'q';", "return false;")]),
    (
        "2.2",
        &[
            NO_QUIT,
            NO_LAYERS[0],
            NO_LAYERS[1],
            NO_LAYERS[2],
            ("command == 'm'", "0"),
            ("!in_world(p) || holds(game, p, ROCK) || holds(game, p, LANDER)", "0"),
            ("if (holds(game, p, CHEESE))", "if (0)"),
            ("result == DONE && visit_lander(game)", "0"),
            ("result != REFUSED && game->oxygen <= 0", "0"),
        ],
    ),
    ("3.2", &NO_LAYERS),
];
