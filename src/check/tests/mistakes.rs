//! Mistakes that several tests give to a simulated program.

use super::simulated::Simulated;
use crate::moonlander::turn::{Action, QUAKE_SHARE_OF_TANK, Turn};
use crate::moonlander::{Event, Outcome};

pub fn free_moves(program: Simulated) -> Simulated {
    program.editing_turns(|played, game| {
        if let Ok(Turn { action: Action::Move { .. }, visit: None, .. }) = played.result {
            game.supplies.oxygen = played.before.supplies.oxygen;
            game.outcome = (game.supplies.oxygen <= 0.0).then_some(Outcome::Lost);
        }
    })
}

pub fn wins_anywhere(program: Simulated) -> Simulated {
    program.editing_turns(|_, game| {
        if game.supplies.delivered >= game.target {
            game.outcome = Some(Outcome::Won);
        }
    })
}

pub fn no_refill_after_a_quake(program: Simulated) -> Simulated {
    program.editing_turns(|played, game| {
        if let Ok(Turn { action: Action::Quake, visit: Some(_), .. }) = played.result {
            let before = played.before.supplies;
            game.supplies.oxygen = before.oxygen - QUAKE_SHARE_OF_TANK * before.capacity;
            game.supplies.rate = before.rate * 1.2;
        }
    })
}

/// It prints a message in place of the board.
pub fn complains_of_a_refusal(program: Simulated) -> Simulated {
    program.editing_text(|event, text| match event {
        Event::Turn(_, Err(_)) => "That is not a valid move!\n".to_owned(),
        _ => text,
    })
}

/// It shows oxygen below zero as 0.00, which is an open choice.
pub fn hides_debt(program: Simulated) -> Simulated {
    program.editing_turns(|_, game| game.supplies.oxygen = game.supplies.oxygen.max(0.0))
}
