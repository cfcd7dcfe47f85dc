//! One step of a game, the game around it, and the words that name its parts.

use super::fact::{Fact, Question};
use crate::check::Trace;
use crate::moonlander::{Board, Entity, Event, Game, Position, setup};
use crate::text::quote;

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

    /// The board as this step finds it. A trace keeps no boards, so the engine plays it again.
    pub fn board(self) -> Board {
        let steps = &self.trace.steps[..self.index];
        let mut board = Board::new(Position::DEFAULT_LANDER);
        for step in steps {
            match step.event {
                Event::Lander(tile) => board = setup::land(tile),
                Event::Placed(placement) => _ = setup::place(&mut board, placement),
                _ => {}
            }
        }
        let Some(start) = steps.iter().find_map(|step| step.state) else { return board };
        let game = Game::new(board, start.target, start.supplies.capacity, start.player);
        let mut game = Game { reading: self.trace.reading, ..game };
        for step in steps {
            if let Event::Turn(command, _) = step.event {
                _ = game.take_turn(command);
            }
        }
        game.board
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
