//! One step of a game, the game around it, and the words that name its parts.

use std::io;

use super::fact::{Fact, Question};
use crate::check::Trace;
use crate::moonlander::{Entity, Event, Game, Position, protocol};
use crate::text::{Reader, quote};

/// What one step does to one fact.
pub struct Link {
    pub step: usize,
    pub sentence: String,
    /// The most telling comes first.
    pub relies_on: Vec<Question>,
}

#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub trace: &'a Trace,
    pub index: usize,
}

impl Moment<'_> {
    pub fn event(self) -> Event {
        self.trace.steps[self.index].event
    }

    /// Quotes what the step reads, and says where that is in the input.
    pub fn input(self) -> String {
        let step = &self.trace.steps[self.index];
        let typed = match step.event {
            Event::Unknown(byte) | Event::Skipped(byte) => quote([byte]),
            event => quote(event.typed().unwrap_or_default()),
        };
        if step.is_command() {
            format!("{typed} (turn {})", step.turn)
        } else {
            format!("{typed} (input line {})", step.line)
        }
    }

    pub fn link(self, sentence: String, relies_on: impl IntoIterator<Item = Question>) -> Link {
        Link { step: self.index, sentence, relies_on: relies_on.into_iter().collect() }
    }

    /// The fact as this step finds it. Step 0 is a prompt, which relies on nothing.
    pub fn before(self, fact: Fact) -> Question {
        Question { fact, step: self.index - 1 }
    }

    /// The fact as this step leaves it.
    pub fn after(self, fact: Fact) -> Question {
        Question { fact, step: self.index }
    }

    /// What is on a tile as this turn finds it. A trace keeps no boards, so it is played again.
    pub fn entity_at(self, tile: Position) -> Option<Entity> {
        let mut after_each_step = Vec::new();
        let mut note =
            |_, game: Option<&Game>, _| after_each_step.push(game.map(|game| game.board.at(tile)));
        let input = Reader::from_bytes("", self.trace.input.as_str());
        protocol::replay(input, self.trace.reading, io::sink(), &mut note).ok()?;
        after_each_step[self.index - 1]
    }

    /// A link whose sentence has this step's input as its subject.
    pub fn says(self, text: &str, relies_on: impl IntoIterator<Item = Question>) -> Link {
        self.link(format!("{} {text}.", self.input()), relies_on)
    }
}

/// A row and a column, as they are typed. The surface goes without saying.
pub fn place(tile: Position) -> String {
    match tile.layer() {
        0 => format!("{} {}", tile.row(), tile.col()),
        layer => format!("{} {} on layer {layer}", tile.row(), tile.col()),
    }
}

pub fn name(entity: Entity) -> &'static str {
    match entity {
        Entity::Empty => "empty tile",
        Entity::Cheese => "cheese",
        Entity::Rock => "rock",
        Entity::Lander => "lander",
        Entity::HoleDown => "hole down",
        Entity::HoleUp => "hole up",
        Entity::Portal { .. } => "portal",
    }
}
