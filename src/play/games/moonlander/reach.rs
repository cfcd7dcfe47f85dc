//! Finds the tiles that the player can reach alive by walking and jumping, and the routes to
//! them. It is a breadth-first search that plays real turns.

use std::collections::HashMap;

use crate::direction::Direction;
use crate::moonlander::{Command, Entity, Game, Position, Supplies};

/// One way of getting to a tile.
struct Arrival {
    tile: Position,
    supplies: Supplies,
    /// `None` for the tile that the player stands on.
    from: Option<Step>,
}

#[derive(Clone, Copy)]
struct Step {
    /// The index of the arrival that it starts from.
    previous: usize,
    command: Command,
}

pub struct Reach {
    /// In the order of their turns.
    arrivals: Vec<Arrival>,
    /// A tile has several if a longer way, past the lander, brings more air.
    by_tile: HashMap<Position, Vec<usize>>,
}

impl Reach {
    pub fn of(game: &Game) -> Reach {
        let mut reach = Reach { arrivals: Vec::new(), by_tile: HashMap::new() };
        reach.note(Arrival { tile: game.player, supplies: game.supplies, from: None });
        // One copy of the game serves every route: walking changes the board only by taking
        // cheese, and with this target the cheese never ends the game.
        let mut trial = Game { target: u32::MAX, ..game.clone() };
        let mut index = 0;
        while let Some(&Arrival { tile, supplies, .. }) = reach.arrivals.get(index) {
            for command in Direction::ALL.map(Command::Move).into_iter().chain([Command::Jump]) {
                trial.player = tile;
                trial.supplies = supplies;
                trial.outcome = None;
                if trial.take_turn(command).is_ok_and(|turn| turn.outcome.is_none()) {
                    let from = Some(Step { previous: index, command });
                    reach.note(Arrival { tile: trial.player, supplies: trial.supplies, from });
                }
            }
            index += 1;
        }
        reach
    }

    pub fn with_endless_air(game: &Game) -> Reach {
        Reach::of(&Game { supplies: Supplies::full_tank(f64::INFINITY), ..game.clone() })
    }

    /// Keeps an arrival only if it has more oxygen, or a slower leak, than each earlier one there.
    fn note(&mut self, arrival: Arrival) {
        let earlier = self.by_tile.entry(arrival.tile).or_default();
        let new = arrival.supplies;
        let improves_on = |old: Supplies| new.oxygen > old.oxygen || new.rate < old.rate;
        if earlier.iter().all(|&index| improves_on(self.arrivals[index].supplies)) {
            earlier.push(self.arrivals.len());
            self.arrivals.push(arrival);
        }
    }

    pub fn includes(&self, tile: Position) -> bool {
        self.by_tile.contains_key(&tile)
    }

    /// A route with the fewest turns.
    pub fn route_to(&self, tile: Position) -> Option<Vec<Command>> {
        let mut index = *self.by_tile.get(&tile)?.first()?;
        let mut route = Vec::new();
        while let Some(step) = self.arrivals[index].from {
            route.push(step.command);
            index = step.previous;
        }
        route.reverse();
        Some(route)
    }
}

/// The commands that lead to a tile, or why there are none.
pub fn walk_to(game: &Game, tile: Position) -> Result<Vec<Command>, &'static str> {
    Reach::of(game).route_to(tile).ok_or_else(|| match game.board.at(tile) {
        Entity::Rock => "You cannot stand on a rock.",
        Entity::Lander => "You cannot stand on the lander. Pick a tile beside it.",
        Entity::Portal { .. } => "You cannot stand in a portal. Pick a tile beyond its partner.",
        _ if Reach::with_endless_air(game).includes(tile) => {
            "That is too far: your oxygen would run out on the way."
        }
        _ => "There is no way to walk there.",
    })
}
