//! Where the player can walk alive, and why a tile is out of reach.

use std::collections::HashSet;

use crate::moonlander::{Command, Entity, Game, Position, Supplies};
use crate::solve::Walks;

/// The tile that the player stands on, and the end of every walk.
pub fn tiles(game: &Game) -> HashSet<Position> {
    Walks::new(game).map(|walk| walk.end).chain([game.player]).collect()
}

/// The commands of a shortest walk to another tile, or why there is none.
pub fn walk_to(game: &Game, tile: Position) -> Result<Vec<Command>, &'static str> {
    Walks::new(game).next_to(|end| end == tile).ok_or_else(|| match game.board.at(tile) {
        Entity::Rock => "You cannot stand on a rock.",
        Entity::Lander => "You cannot stand on the lander. Pick a tile beside it.",
        Entity::Portal { .. } => "You cannot stand in a portal. Pick a tile beyond its partner.",
        _ if tiles(&with_endless_air(game)).contains(&tile) => {
            "That is too far: your oxygen would run out on the way."
        }
        _ => "There is no way to walk there.",
    })
}

fn with_endless_air(game: &Game) -> Game {
    Game { supplies: Supplies::full_tank(f64::INFINITY), ..game.clone() }
}
