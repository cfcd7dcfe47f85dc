//! A level file as a person wrote it: the input that it holds, and warnings about the rest.

use std::cmp::Ordering;

use super::prose;
use super::warnings::{self, SetUpLine, Warning, Warnings};
use crate::error::{Error, Result};
use crate::levels::Kind;
use crate::moonlander::game::Ration;
use crate::moonlander::protocol::{self, Observer};
use crate::moonlander::{Event, Prompt};
use crate::text::Reader;

/// Far more than a set-up has. The rest of a file full of stray bytes need not be remembered.
const MOST_EVENTS: usize = 100_000;

pub struct LevelFile {
    pub name: String,
    /// Without its title, comments and prose. Their lines stay, empty, to keep the numbering.
    text: Vec<u8>,
    /// The question at which the file ends, if it ends inside its set-up.
    unanswered: Option<Prompt>,
    /// It is false too if the set-up stops at a mistyped number, which leaves nothing `unanswered`.
    is_whole: bool,
    pub ration: Ration,
    pub has_hints: bool,
    pub warnings: Vec<Warning>,
}

impl LevelFile {
    /// Like `read`, but another game's file is refused, with the command that takes it.
    pub fn read_or_redirect(name: &str, text: Vec<u8>) -> Result<LevelFile> {
        let file = LevelFile::read(name, &text);
        if file.is_whole {
            return Ok(file);
        }
        match Kind::of(&text) {
            None | Some(Kind::Moonlander) => Ok(file),
            Some(other) => Err(other.redirection(name)),
        }
    }

    /// `name` is for messages. The set-up may be unfinished.
    pub fn read(name: &str, written: &[u8]) -> LevelFile {
        let set_up = SetUp::find(written);
        let last_line = set_up.last_line.unwrap_or(usize::MAX);
        let mut warnings = Warnings::new(name);
        let mut text = Vec::with_capacity(written.len() + 1);
        let mut set_up_parts = set_up_parts(written, set_up.part);
        for (number, line) in (1..).zip(lines(written)) {
            let kept = match number.cmp(&last_line) {
                Ordering::Less => set_up_parts.next().unwrap_or_default(),
                Ordering::Equal => prose::last_answer_part(set_up_parts.next().unwrap_or_default()),
                // Past the set-up the game knows other letters, so prose is told by other rules.
                Ordering::Greater => prose::command_part(line),
            };
            warnings.check_line(number, line, kept, number <= last_line);
            push_line(&mut text, kept);
        }

        let set_up_lines = set_up.by_line(&text);
        let skipping = |byte| set_up_lines.iter().filter(move |line| line.skips(byte));
        let ration = skipping(b'B').rev().find_map(|line| warnings::ration_on(line.text));
        let has_hints = skipping(b'H').any(|line| line.text == b"H");
        LevelFile {
            name: name.to_owned(),
            unanswered: set_up.unanswered,
            is_whole: set_up.last_line.is_some(),
            ration: ration.unwrap_or(Ration::NONE),
            has_hints,
            warnings: warnings.with_set_up(&set_up_lines),
            text,
        }
    }

    pub fn input(&self) -> Reader {
        Reader::from_bytes(&self.name, self.text.clone())
    }

    /// Says what is missing, if the file ends inside its set-up.
    pub fn missing(&self) -> Option<Error> {
        let cause = format!("the set-up is not whole: it ends at {}", self.unanswered?.subject());
        Some(Error::at(&self.name, cause))
    }

    /// Why the set-up is not whole. The last warning, such as one about `Q`, is often the reason.
    pub fn why_not_whole(&self) -> Error {
        let missing = self.missing().unwrap_or(Error::at(&self.name, "the set-up is not whole"));
        match self.warnings.last() {
            Some(warning) => Error::Failed(format!("{missing}; {}", warning.without_file())),
            None => missing,
        }
    }
}

/// Gives the part of a line that is input.
type Part = fn(&[u8]) -> &[u8];

/// What happens when the game reads a set-up.
struct SetUp {
    /// The function that was used to tell input from prose.
    part: Part,
    /// Each with its line's number, from 1. The accepted `Event::Player` is left out, so any that
    /// is here was refused.
    events: Vec<(usize, Event)>,
    unanswered: Option<Prompt>,
    /// The line of the last answer, if the set-up is whole.
    last_line: Option<usize>,
}

impl SetUp {
    fn find(written: &[u8]) -> SetUp {
        let without_prose = SetUp::read(written, prose::set_up_part);
        if without_prose.last_line.is_some() {
            return without_prose;
        }
        // What looks like prose may hold a part of the set-up, as "and now q" does.
        let with_prose = SetUp::read(written, |line| line);
        if with_prose.last_line.is_some() { with_prose } else { without_prose }
    }

    fn read(written: &[u8], part: Part) -> SetUp {
        let mut text = Vec::with_capacity(written.len() + 1);
        set_up_parts(written, part).for_each(|line| push_line(&mut text, line));
        let mut set_up = SetUp { part, events: Vec::new(), unanswered: None, last_line: None };
        let observer: Observer = &mut |event, _, at| match event {
            Event::Prompt(prompt) => set_up.unanswered = Some(prompt),
            Event::Start => {
                set_up.events.pop(); // the accepted `Event::Player`
                set_up.unanswered = None;
                set_up.last_line = Some(at.line);
            }
            _ if set_up.events.len() < MOST_EVENTS => set_up.events.push((at.line, event)),
            _ => {}
        };
        // A mistyped number is not reported here: it is met again when the input is played.
        if protocol::replay_set_up(Reader::from_bytes("", text), observer).is_err() {
            set_up.unanswered = None;
        }
        set_up
    }

    /// The lines of `text` that led to events.
    fn by_line<'a>(&self, text: &'a [u8]) -> Vec<SetUpLine<'a>> {
        let mut numbered_lines = (1..).zip(lines(text));
        let mut found = Vec::new();
        for events in self.events.chunk_by(|(line, _), (next_line, _)| line == next_line) {
            let (wanted, _) = events[0];
            if let Some((number, line)) = numbered_lines.find(|&(number, _)| number == wanted) {
                let events = events.iter().map(|&(_, event)| event).collect();
                found.push(SetUpLine { number, text: line.trim_ascii(), events });
            }
        }
        found
    }
}

/// A recording may have millions, so they are never collected.
fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(|&byte| byte == b'\n')
}

/// What would be played of each line, if it were in the set-up.
fn set_up_parts(written: &[u8], part: Part) -> impl Iterator<Item = &[u8]> {
    prose::without_title(lines(written).map(part))
}

/// The last line is ended too, or else its number would run into whatever is typed next.
fn push_line(text: &mut Vec<u8>, line: &[u8]) {
    text.extend_from_slice(line);
    text.push(b'\n');
}
