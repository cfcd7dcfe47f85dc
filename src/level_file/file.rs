//! A level file as a person wrote it: the input that it holds, and warnings about the rest.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::io;

use super::prose::{self, Part, lines, set_up_parts};
use super::warnings::{Warnings, ration_on};
use crate::console::Console;
use crate::error::{Error, Result};
use crate::levels::Kind;
use crate::moonlander::conversation::{Conversation, Observer, OnMistake};
use crate::moonlander::game::Ration;
use crate::moonlander::input::scanner::Stop;
use crate::moonlander::{Event, Prompt, Reading, protocol};
use crate::text::Reader;

/// Far more than a set-up has. The rest of a file full of stray bytes need not be remembered.
const MOST_EVENTS: usize = 100_000;

pub struct LevelFile {
    pub name: String,
    /// Without its title, comments and prose. Their lines stay, empty, to keep the numbering.
    text: Vec<u8>,
    /// Says what is missing, if the file ends inside its set-up.
    pub missing: Option<Error>,
    pub ration: Ration,
    pub has_hints: bool,
    /// Each begins with its line's number.
    pub warnings: Vec<String>,
}

impl LevelFile {
    /// `name` is for messages. The set-up may be unfinished, but another game's file is refused,
    /// with the command that takes it.
    pub fn read(name: &str, written: &[u8]) -> Result<LevelFile> {
        let set_up = SetUp::find(written);
        if set_up.last_line.is_none() {
            if let Some(other) = Kind::of(written).filter(|&kind| kind != Kind::Moonlander) {
                return Err(other.redirection(name));
            }
        }
        let last_line = set_up.last_line.unwrap_or(usize::MAX);
        let mut set_up_parts = set_up_parts(written, set_up.part);
        let mut text = Vec::with_capacity(written.len() + 1);
        let mut ration = Ration::NONE;
        let mut has_hints = false;
        let mut warnings = Warnings::default();
        for (number, line) in (1..).zip(lines(written)) {
            let kept = match number.cmp(&last_line) {
                Ordering::Less => set_up_parts.next().unwrap_or_default(),
                Ordering::Equal => prose::last_answer_part(set_up_parts.next().unwrap_or_default()),
                // Past the set-up the game knows other letters, so prose is told by other rules.
                Ordering::Greater => prose::command_part(line),
            };
            if let Some(events) = set_up.events.get(&number) {
                if events.contains(&Event::Skipped(b'B')) {
                    ration = ration_on(kept).unwrap_or(ration);
                }
                has_hints |= events.contains(&Event::Skipped(b'H')) && kept.trim_ascii() == b"H";
                warnings.check_set_up(number, kept.trim_ascii(), events);
            }
            warnings.check_text(number, line, kept, number <= last_line);
            push_line(&mut text, kept);
        }
        let missing = set_up.unanswered.map(|prompt| {
            let question = prompt.text().trim_end_matches([':', ' ', '\n']);
            Error::at(name, format!("the set-up is not whole: it has no answer to \"{question}\""))
        });
        let warnings = warnings.list;
        Ok(LevelFile { name: name.to_owned(), text, missing, ration, has_hints, warnings })
    }

    pub fn input(&self) -> Reader {
        Reader::from_bytes(&self.name, self.text.clone())
    }
}

/// What happens when the game reads a set-up.
pub struct SetUp {
    /// The function that was used to tell input from prose.
    pub part: Part,
    /// By the number of their line, from 1.
    pub events: BTreeMap<usize, Vec<Event>>,
    /// The question at which the file ends, if it ends inside its set-up.
    unanswered: Option<Prompt>,
    /// The line of the last answer, if the set-up is whole.
    pub last_line: Option<usize>,
}

impl SetUp {
    pub fn find(written: &[u8]) -> SetUp {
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
        let mut set_up = SetUp { part, events: BTreeMap::new(), unanswered: None, last_line: None };
        let mut count = 0;
        let observer: Observer = &mut |event, _, at| {
            count += 1;
            match event {
                Event::Prompt(prompt) => set_up.unanswered = Some(prompt),
                Event::Start => set_up.last_line = Some(at.line),
                _ if count <= MOST_EVENTS => set_up.events.entry(at.line).or_default().push(event),
                _ => {}
            }
        };
        let console = Console::new(Reader::from_bytes("", text), io::sink());
        let mut conversation = Conversation::new(console, OnMistake::Fail, observer);
        let read = protocol::set_up(&mut conversation, Reading::OURS);
        drop(conversation);
        // A mistyped number is not reported here: it is met again when the input is played.
        if !matches!(read, Err(Stop::EndOfInput)) {
            set_up.unanswered = None;
        }
        set_up
    }
}

/// The last line is ended too, or else its number would run into whatever is typed next.
pub fn push_line(text: &mut Vec<u8>, line: &[u8]) {
    text.extend_from_slice(line);
    text.push(b'\n');
}
