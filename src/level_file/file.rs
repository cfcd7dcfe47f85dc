//! A level file as a person wrote it: the input that it holds, and warnings about the rest.

use super::prose;
use super::warnings::{self, LineEvent, Warning};
use crate::error::Error;
use crate::moonlander::game::Ration;
use crate::moonlander::protocol::{self, StreamPosition};
use crate::moonlander::{Event, Game, Prompt};
use crate::text::Reader;

/// Far more than a set-up has. The rest of a file full of stray bytes need not be remembered.
const MOST_EVENTS: usize = 100_000;

pub struct LevelFile {
    name: String,
    /// Without its title, comments and prose. Their lines stay, empty, to keep the numbering.
    text: Vec<u8>,
    /// The question at which the file ends, if it ends inside its set-up.
    unanswered: Option<Prompt>,
    /// The game before its first turn, if the set-up is whole.
    pub start: Option<Game>,
    pub ration: Ration,
    pub has_hints: bool,
    pub warnings: Vec<Warning>,
}

impl LevelFile {
    /// `name` is for messages.
    pub fn read(name: &str, text: &[u8]) -> LevelFile {
        let written = Vec::from_iter(text.split(|&byte| byte == b'\n'));
        let (mut lines, set_up) = find_set_up(&written);

        // Past the set-up the game knows other letters, so prose is told by other rules.
        let set_up_lines = set_up.last_line.unwrap_or(lines.len()).min(lines.len());
        if set_up.start.is_some() {
            lines[set_up_lines - 1] = prose::last_answer_part(lines[set_up_lines - 1]);
        }
        for index in set_up_lines..lines.len() {
            lines[index] = prose::command_part(written[index]);
        }

        let ration = set_up.lines_that_skip(b'B', &lines).rev().find_map(warnings::ration_on);
        let has_hints = set_up.lines_that_skip(b'H', &lines).any(|line| line.trim_ascii() == b"H");
        LevelFile {
            name: name.to_owned(),
            text: joined(&lines),
            unanswered: set_up.unanswered,
            ration: ration.unwrap_or(Ration::NONE),
            has_hints,
            warnings: warnings::find(name, &set_up.events, &written, &lines, set_up_lines),
            start: set_up.start,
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

    /// Why `start` is `None`. The last warning, such as one about `Q`, is often the reason.
    pub fn why_not_whole(&self) -> Error {
        let missing = self.missing().unwrap_or(Error::at(&self.name, "the set-up is not whole"));
        match self.warnings.last() {
            Some(warning) => Error::Failed(format!("{missing}; {}", warning.without_file())),
            None => missing,
        }
    }
}

/// The lines to play, and what the game makes of them.
fn find_set_up<'a>(written: &[&'a [u8]]) -> (Vec<&'a [u8]>, SetUp) {
    let without_prose = prose::without_title(written.iter().copied().map(prose::set_up_part));
    let set_up = SetUp::read(&without_prose);
    if set_up.start.is_none() {
        // What looks like prose may hold a part of the set-up, as "and now q" does.
        let with_prose = prose::without_title(written.iter().copied());
        let second_try = SetUp::read(&with_prose);
        if second_try.start.is_some() {
            return (with_prose, second_try);
        }
    }
    (without_prose, set_up)
}

/// What happens when the game reads a set-up.
#[derive(Default)]
struct SetUp {
    events: Vec<LineEvent>,
    start: Option<Game>,
    unanswered: Option<Prompt>,
    /// The line of the last answer, from 1, if the set-up is whole.
    last_line: Option<usize>,
}

impl SetUp {
    fn read(lines: &[&[u8]]) -> SetUp {
        let mut set_up = SetUp::default();
        let mut observe = |event, game: Option<&Game>, at: StreamPosition| {
            match event {
                Event::Prompt(prompt) => set_up.unanswered = Some(prompt),
                Event::Start => {
                    set_up.start = game.cloned();
                    set_up.unanswered = None;
                    set_up.last_line = Some(at.line);
                }
                _ => {}
            }
            if set_up.events.len() < MOST_EVENTS {
                set_up.events.push(LineEvent { line: at.line, event });
            }
        };
        // A mistyped number is not reported here: it is met again when the input is played.
        if protocol::replay_set_up(Reader::from_bytes("", joined(lines)), &mut observe).is_err() {
            set_up.unanswered = None;
        }
        set_up
    }

    /// The lines on which the game skipped this byte.
    fn lines_that_skip<'a>(
        &self,
        byte: u8,
        lines: &[&'a [u8]],
    ) -> impl DoubleEndedIterator<Item = &'a [u8]> {
        let skips = self.events.iter().filter(move |step| step.event == Event::Skipped(byte));
        skips.filter_map(|step| lines.get(step.line - 1).copied())
    }
}

/// The last line is ended too, or else its number would run into whatever is typed next.
fn joined(lines: &[&[u8]]) -> Vec<u8> {
    let mut text = lines.join(&b'\n');
    text.push(b'\n');
    text
}
