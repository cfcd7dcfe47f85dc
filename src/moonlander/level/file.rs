//! A level file as a person wrote it: the input that it holds, and warnings about the rest.

use std::fmt::{self, Display, Formatter};

use super::prose;
use super::warnings::{self, Slip};
use crate::error::Error;
use crate::moonlander::Prompt;
use crate::moonlander::event::Event;
use crate::moonlander::game::{Game, Ration};
use crate::moonlander::protocol::{self, Progress};
use crate::text::{Reader, quote};

const MOST_WARNINGS: usize = 10;
/// Far more than a set-up has. The rest of a file full of stray bytes need not be remembered.
const MOST_EVENTS: usize = 100_000;

pub struct LevelFile {
    name: String,
    /// Without comments and prose, but with every line in its place.
    text: Vec<u8>,
    /// The question that the file leaves open, unless a mistake stops it earlier.
    due: Option<Prompt>,
    /// If the set-up is whole.
    pub start: Option<Game>,
    pub ration: Ration,
    pub has_hints: bool,
    pub warnings: Vec<Warning>,
}

pub struct Warning {
    file: String,
    line: usize,
    cause: String,
}

/// What the game makes of a set-up.
struct SetUp {
    events: Vec<(usize, Event)>,
    start: Option<Game>,
    due: Option<Prompt>,
    last_line: usize,
}

impl LevelFile {
    /// `name` is for messages.
    pub fn read(name: &str, text: &[u8]) -> LevelFile {
        let written: Vec<_> = text.split(|&byte| byte == b'\n').collect();
        let mut lines: Vec<_> = written.iter().copied().map(prose::set_up_part).collect();
        let mut set_up = SetUp::read(&lines);
        if set_up.start.is_none() {
            // What looks like prose may hold a part of the set-up, as "and now q" does.
            let as_written = SetUp::read(&written);
            if as_written.start.is_some() {
                (set_up, lines) = (as_written, written.clone());
            }
        }
        let end = set_up.last_line.min(lines.len());
        if let Some(line) = lines.get_mut(set_up.last_line - 1) {
            *line = prose::last_answer_part(line);
        }
        for (line, written) in lines.iter_mut().zip(&written).skip(end) {
            *line = prose::command_part(written);
        }

        let skips = |byte| {
            let events = set_up.events.iter().filter(move |it| it.1 == Event::Skipped(byte));
            events.filter_map(|it| lines.get(it.0 - 1))
        };
        let mut slips = warnings::find(&set_up.events, &lines);
        slips.extend(left_out(&written, &lines, end).take(MOST_WARNINGS + 1));
        slips.extend(stray_commands(&lines, end).take(MOST_WARNINGS + 1));
        LevelFile {
            name: name.to_owned(),
            text: joined(&lines),
            ration: skips(b'B')
                .rev()
                .find_map(|it| warnings::ration_on(it))
                .unwrap_or(Ration::NONE),
            has_hints: skips(b'H').any(|line| line.trim_ascii() == b"H"),
            due: set_up.due,
            start: set_up.start,
            warnings: first_warnings(name, slips),
        }
    }

    pub fn input(&self) -> Reader {
        Reader::from_bytes(&self.name, self.text.clone())
    }

    /// What a file lacks that ends inside its set-up.
    pub fn missing(&self) -> Option<Error> {
        let cause = format!("the set-up is not whole: it ends at {}", self.due?.subject());
        Some(Error::at(&self.name, cause))
    }

    /// Why it has no start. The last warning, such as one about `Q`, is often the reason.
    pub fn unopened(&self) -> Error {
        let missing = self.missing().unwrap_or(Error::at(&self.name, "the set-up is not whole"));
        match self.warnings.last() {
            Some(warning) => Error::Failed(format!("{missing}; {}", warning.without_file())),
            None => missing,
        }
    }
}

impl SetUp {
    fn read(lines: &[&[u8]]) -> SetUp {
        let mut set_up =
            SetUp { events: Vec::new(), start: None, due: None, last_line: usize::MAX };
        let mut observe = |event, game: Option<&Game>, at: Progress| {
            match event {
                Event::Prompt(prompt) => set_up.due = Some(prompt),
                Event::Start => {
                    (set_up.start, set_up.due, set_up.last_line) = (game.cloned(), None, at.line);
                }
                _ => {}
            }
            if set_up.events.len() < MOST_EVENTS {
                set_up.events.push((at.line, event));
            }
        };
        // Whoever plays the input meets the same mistake, and reports it.
        if protocol::replay_set_up(Reader::from_bytes("", joined(lines)), &mut observe).is_err() {
            set_up.due = None;
        }
        set_up
    }
}

impl Warning {
    /// For where there is little room.
    pub fn without_file(&self) -> String {
        format!("line {}: {}", self.line, self.cause)
    }
}

impl Display for Warning {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "{}, {}", self.file, self.without_file())
    }
}

/// The last line is ended too, or else its number would run into whatever is typed next.
fn joined(lines: &[&[u8]]) -> Vec<u8> {
    let mut text = lines.join(&b'\n');
    text.push(b'\n');
    text
}

/// The words that were dropped, other than the comments of the set-up, which has `end` lines.
fn left_out(written: &[&[u8]], kept: &[&[u8]], end: usize) -> impl Iterator<Item = Slip> {
    written.iter().zip(kept).zip(1..).filter_map(move |((written, kept), number)| {
        let dropped = written[kept.len()..].trim_ascii();
        let is_comment = number <= end && prose::is_comment(written);
        (!dropped.is_empty() && !is_comment)
            .then(|| (number, format!("{} is not input, so it is left out", quote(dropped))))
    })
}

/// These lines are played as if typed, though `play` and `solve` would not show what is refused.
fn stray_commands(lines: &[&[u8]], end: usize) -> impl Iterator<Item = Slip> {
    let strays = (1..).zip(lines).skip(end).filter(|(_, line)| prose::has_stray_byte(line));
    strays.map(|(number, line)| {
        (number, format!("{} holds something that is not a command", quote(line.trim_ascii())))
    })
}

fn first_warnings(file: &str, mut slips: Vec<Slip>) -> Vec<Warning> {
    slips.sort_by_key(|slip| slip.0);
    slips.truncate(MOST_WARNINGS + 1);
    if let Some((_, cause)) = slips.get_mut(MOST_WARNINGS) {
        *cause = "more is wrong from here on".to_owned();
    }
    slips.into_iter().map(|(line, cause)| Warning { file: file.to_owned(), line, cause }).collect()
}
