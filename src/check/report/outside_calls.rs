//! Finds the calls by which a program leaves the game: those that open a file or start a program.

use crate::check::run::place::Place;
use crate::check::run::source::Source;
use crate::check::tokens::tokens;

const OPEN_A_FILE: [&str; 4] = ["fopen", "freopen", "tmpfile", "mkstemp"];
const START_A_PROGRAM: [&str; 6] = ["system", "popen", "execl", "execlp", "execv", "execvp"];

pub struct OutsideCall {
    pub place: Place,
    pub name: String,
    pub opens_file: bool,
}

/// The first of them, with any call that opens a file before one that starts a program.
pub fn first_outside_call(source: &Source) -> Option<OutsideCall> {
    let mut calls = Vec::new();
    for (file, text) in source.texts().enumerate() {
        let mut depth = 0;
        for pair in tokens(text).windows(2) {
            let name = pair[0].text.as_str();
            depth += i32::from(name == "{") - i32::from(name == "}");
            let opens_file = OPEN_A_FILE.contains(&name);
            // Outside a function, it would only be declared.
            if (opens_file || START_A_PROGRAM.contains(&name)) && pair[1].text == "(" && depth > 0 {
                let place = source.place(file, pair[0].line);
                calls.push(OutsideCall { place, name: name.to_owned(), opens_file });
            }
        }
    }
    calls.into_iter().min_by_key(|call| !call.opens_file)
}
