//! What a statement's own text says for or against it, given how the program went wrong.

use std::collections::BTreeSet;

use super::outline::{Outline, Statement};
use crate::check::decide::findings::Fault;
use crate::check::decide::symptom::Symptom;
use crate::check::run::builds::Build;

const ACCUSED_DECLARATION: f64 = 2.0;
const WRONG_TEXT: f64 = 1.0;
const NAMES_WHAT_IS_WRONG: f64 = 0.4;
const DRAWS_THE_BOARD: f64 = -1.0;

/// For each of `FIGURE_NAMES`, what the name of its variable is likely to contain.
const FIGURE_WORDS: [&[&str]; 5] =
    [&["cheese"], &["cheese"], &["oxy"], &["capac", "tank"], &["rate"]];
const TILE_WORDS: &[&str] = &["empty", "cheese", "rock", "lander", "hole", "portal"];
const BOARD_TEXT: [&str; 4] = ["|", "---", "Oxy:", "Cheese:"];
const TYPES: [&str; 7] = ["int", "double", "float", "char", "bool", "struct", "enum"];
/// A shorter piece of a string could be in the wrong line by chance.
const SHORTEST_TEXT: usize = 6;
/// Only the start of a string is compared, so that one with a slip in it still matches.
const COMPARED_TEXT: usize = 12;

pub struct Clues<'a> {
    /// Variables that a sanitizer saw overrun, or that the compiler thinks are unset.
    accused: Vec<&'a str>,
    /// The right line of output and the program's, unless they are part of a board.
    wrong_text: String,
    /// What the code is likely to call the wrong figure or tile.
    words: &'static [&'static str],
    board_functions: BTreeSet<&'a str>,
}

impl<'a> Clues<'a> {
    pub fn of(fault: &'a Fault, build: &'a Build, outline: &'a Outline) -> Clues<'a> {
        let failure = &fault.failure;
        let error = failure.run.memory_error.as_ref();
        let mut accused = Vec::from_iter(error.and_then(|error| error.nearest_variable.as_deref()));
        if fault.unstable {
            accused.extend(
                build.warnings.iter().filter_map(|warning| warning.unset_variable.as_deref()),
            );
        }
        let mut wrong_text = String::new();
        if failure.boards().is_none() {
            let (expected, actual) = failure.pieces();
            wrong_text = String::from_utf8_lossy(&[expected, actual].concat()).into_owned();
        }
        let words = match Symptom::of(failure) {
            Symptom::Figure(figure) => FIGURE_WORDS[figure],
            Symptom::Tile => TILE_WORDS,
            _ => &[],
        };
        Clues { accused, wrong_text, words, board_functions: board_functions(outline) }
    }

    /// The clues that count only for a statement that the fault's own game ran.
    pub fn if_it_ran(&self, statement: &Statement) -> f64 {
        let function = statement.span.function.as_deref().unwrap_or("");
        NAMES_WHAT_IS_WRONG * f64::from(self.names_what_is_wrong(statement))
            + DRAWS_THE_BOARD * f64::from(self.board_functions.contains(function))
    }

    pub fn in_any_case(&self, statement: &Statement) -> f64 {
        let is_declaration = TYPES.contains(&statement.tokens[0].as_str());
        let is_accused = self.accused.iter().any(|name| statement.has(name));
        let has_wrong_text = statement.strings().any(|string| self.is_in_wrong_text(string));
        ACCUSED_DECLARATION * f64::from(is_declaration && is_accused)
            + WRONG_TEXT * f64::from(has_wrong_text)
    }

    fn names_what_is_wrong(&self, statement: &Statement) -> bool {
        let code = statement.tokens.iter().filter(|token| !token.starts_with('"'));
        code.map(|token| token.to_lowercase())
            .any(|name| self.words.iter().any(|word| name.contains(word)))
    }

    fn is_in_wrong_text(&self, string: &str) -> bool {
        let plain = string.trim_start_matches(r"\n").split(['\\', '%']).next().unwrap_or("");
        let start: String = plain.trim().chars().take(COMPARED_TEXT).collect();
        start.len() >= SHORTEST_TEXT && self.wrong_text.contains(&start)
    }
}

/// Those that print part of a board and read nothing. They show a fault, but seldom cause it.
fn board_functions(outline: &Outline) -> BTreeSet<&str> {
    let mut drawing = BTreeSet::new();
    let mut reading = BTreeSet::new();
    for statement in &outline.statements {
        let Some(function) = statement.span.function.as_deref() else { continue };
        if statement.strings().any(|string| BOARD_TEXT.iter().any(|text| string.contains(text))) {
            drawing.insert(function);
        }
        if statement.reads() {
            reading.insert(function);
        }
    }
    &drawing - &reading
}
