//! The inputs that a program is tried on.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use super::generate;
use super::named::{self, NAMED};
use super::rules::Note;
use super::stage::Stage;
use super::trace::{Trace, sets_adrift};
use crate::error::{Error, Result};
use crate::moonlander::event::script;
use crate::random::Random;
use crate::text::read_file;

/// Each byte of input may be a command, and call for a kilobyte of output.
const MOST_INPUT_BYTES: usize = 64 * 1024;

#[derive(Clone)]
pub struct Case {
    /// Output is judged until it needs a later stage than this.
    pub stage: Stage,
    source: Source,
}

#[derive(Clone)]
enum Source {
    Script(String),
    /// The seed. The game is made when it is needed, on whichever core is free.
    Random(u64),
    File(OsString, String),
}

impl Case {
    pub fn trace(&self) -> Result<Trace> {
        match &self.source {
            Source::Script(input) => Trace::of("a built-in case", input.clone()),
            Source::Random(seed) => {
                Trace::of("a random game", closed(generate::game(self.stage, *seed), self.stage))
            }
            Source::File(name, input) => Trace::of(&name.to_string_lossy(), input.clone()),
        }
    }

    pub fn file(&self) -> Option<&OsString> {
        if let Source::File(name, _) = &self.source { Some(name) } else { None }
    }

    pub fn is_random(&self) -> bool {
        matches!(self.source, Source::Random(_))
    }

    /// `None` unless this is a file that has some.
    pub fn without_bad_directions(&self) -> Result<Option<Case>> {
        let mut events = if self.file().is_some() { self.trace()?.events() } else { Vec::new() };
        let count = events.len();
        events.retain(|&event| sets_adrift(event) != Some(Note::BadDirection));
        Ok((events.len() < count)
            .then_some(Case { stage: self.stage, source: Source::Script(script(&events)) }))
    }
}

/// For each stage in turn, its named cases and then its share of the random games.
pub fn built_in(last: Stage, games: usize, seed: u64) -> Vec<Case> {
    let mut cases = Vec::new();
    for &(stage, _, lines) in NAMED {
        if stage <= last {
            cases.push(Case { stage, source: Source::Script(closed(named::input(lines), stage)) });
        }
    }
    // Later stages have more to go wrong, so they get more games.
    let mut shares = Vec::new();
    for (index, (stage, _)) in last.so_far().into_iter().enumerate() {
        shares.extend([stage].repeat(1 + index * index / 12));
    }
    let mut random = Random::new(seed);
    for &stage in shares.iter().rev().cycle().take(games) {
        cases.push(Case { stage, source: Source::Random(random.next()) });
    }
    cases.sort_by_key(|case| case.stage);
    cases
}

/// Ends a game with `q`, so that a program that mishandles the end of input fails only the stages
/// that test it. Those come before `q` is a command, and must do without it.
fn closed(input: String, stage: Stage) -> String {
    if (Stage::Moving..Stage::Endings).contains(&stage) { input } else { input + "q\n" }
}

pub fn from_files(names: &[&OsStr], stage: Stage) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for name in names {
        let path = Path::new(name);
        let input = String::from_utf8(read_file(path, MOST_INPUT_BYTES)?)
            .or(Err(Error::at(path.display(), "this is not UTF-8 text")))?;
        if input.trim().is_empty() {
            return Err(Error::at(
                path.display(),
                "the file is empty, so there is nothing to check",
            ));
        }
        let case = Case { stage, source: Source::File(name.into(), input) };
        case.trace()?; // no program is held to malformed input
        cases.push(case);
    }
    Ok(cases)
}
