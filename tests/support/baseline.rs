//! Builds the independent Moonlanders in C, as they are or with edits.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::process::Command;

use super::{Scratch, project_file};

/// Text that stands exactly once in a source, and what replaces it.
pub type Edit<'a> = (&'a str, &'a str);

/// A test wants a quick build, and the benchmark a quick program.
const OPTIMISATION: &str = if cfg!(debug_assertions) { "-O0" } else { "-O2" };

/// `name` is such as `baseline` or `students/flat`.
pub fn source(name: &str) -> String {
    fs::read_to_string(project_file(&format!("tests/fixtures/{name}.c"))).unwrap()
}

/// Gives `None` if an edit's text does not stand exactly once when its turn comes.
pub fn edit(source: String, edits: &[Edit]) -> Option<String> {
    edits.iter().try_fold(source, |source, (old, new)| {
        (source.matches(old).count() == 1).then(|| source.replace(old, new))
    })
}

/// Gives the program's path. `flags` override the usual ones.
pub fn compile(scratch: &Scratch, name: &str, source: &str, flags: &[&str]) -> String {
    let (source, program) = (scratch.write(&format!("{name}.c"), source), scratch.path(name));
    let usual = [OPTIMISATION, "-w", "-ffp-contract=off", "-o", &program, &source, "-lm"];
    let status = Command::new("cc").args(usual).args(flags).status();
    assert!(status.expect("the tests need a C compiler, cc").success(), "{name} does not compile");
    program
}

/// The baseline, with these edits.
pub fn build(scratch: &Scratch, name: &str, edits: &[Edit]) -> String {
    let source = edit(source("baseline"), edits);
    compile(scratch, name, &source.unwrap_or_else(|| panic!("{edits:?} do not fit")), &[])
}

/// Like `build`, but the program is kept, and shared by all the tests that make the same edits.
pub fn shared(edits: &[Edit]) -> String {
    let mut hasher = DefaultHasher::new();
    (source("baseline"), edits, OPTIMISATION).hash(&mut hasher);
    let path = format!("{}/baseline-{:016x}", env!("CARGO_TARGET_TMPDIR"), hasher.finish());
    if !fs::exists(&path).unwrap() {
        // It is built elsewhere, so that no test can run half a program.
        fs::rename(build(&Scratch::new(), "student", edits), &path).unwrap();
    }
    path
}

/// A stage 1.3 program that already ends its placements at `q`.
pub const ENDS_AT_Q: &[Edit] = &[("return command == 'q';", "return false;")];
const NO_LAYERS: &[Edit] = &[("command == 'j'", "0"), ("command == 'h'", "0")];

/// From the last stage back: the edits that take out all that comes after each.
const UNDOING: &[(&str, &[Edit])] = &[
    ("4.1", &[("command == 't'", "0")]),
    ("3.2", NO_LAYERS),
    ("3.1", &[("command == 'm'", "0")]),
    (
        "2.4",
        &[
            (" || command == 'q') {", ") {"),
            ("at_lander && game->lander_cheese >= game->target_cheese", "0"),
            ("result != REFUSED && game->oxygen <= 0", "0"),
        ],
    ),
    ("2.3", &[("if (holds(game, p, CHEESE))", "if (0)")]),
    (
        "2.2",
        &[
            ("!in_world(p) || holds(game, p, ROCK) || holds(game, p, LANDER)", "0"),
            ("result == DONE && visit_lander(game)", "0"),
        ],
    ),
    ("2.1", &[("while (do_command(game, &result))", "while (0)")]),
    ("1.3", &[(" && command != 'q') {", ") {"), ENDS_AT_Q[0]]),
    (
        "1.2",
        &[
            ("command == 'R' && read_row_col(&first)", "0"),
            ("!area_is_free(game, first, last)", "0"),
        ],
    ),
    ("1.1", &[("set_up_lander(&game) &&", "set_up_lander(&game) && 0 &&")]),
];

/// Each stage but the last, with edits that leave the baseline as a student's stands at its end.
pub fn half_built() -> Vec<(&'static str, Vec<Edit<'static>>)> {
    let so_far = |index| UNDOING[..=index].iter().flat_map(|(_, edits)| *edits).copied().collect();
    (0..UNDOING.len()).rev().map(|index| (UNDOING[index].0, so_far(index))).collect()
}

pub fn at_stage(stage: &str) -> Vec<Edit<'static>> {
    let (_, edits) = half_built().into_iter().find(|(name, _)| *name == stage).unwrap();
    edits
}
