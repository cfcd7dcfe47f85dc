//! The rules of a turn.

use std::mem;

use super::board::Entity;
use super::command::Command;
use super::game::{BASE_RATE, Game, Outcome};
use super::position::{Address, Position};
use super::setup::{Obstacle, empty_tile};
use crate::direction::Direction;

pub const QUAKE_SHARE_OF_TANK: f64 = 0.2;
const QUAKE_RATE_FACTOR: f64 = 1.2;

/// What happened in a turn that was not refused.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turn {
    pub action: Action,
    pub effect: Effect,
    pub visit: Option<Visit>,
    pub outcome: Option<Outcome>,
}

/// A command that has passed its precondition.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Move { to: Position, portals: u8 },
    Quake,
    Dig { top: Position, bottom: Position },
    Jump { to: Position },
    OpenPortals { near: Position, far: Position },
}

/// What a move can lead to, beyond arriving.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    Nothing,
    PickedUpCheese,
    RanOutBetweenPortals,
}

/// A turn that ends beside the lander. It always fills the tank.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Visit {
    pub delivered: u32,
    pub mended_leak: bool,
    /// The action had used up the oxygen, so only the refill keeps the game from being lost.
    pub was_empty: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    GameOver,
    NotADirection,
    Blocked { by: Obstacle, portals: u8 },
    NearTile(Obstacle),
    TileBelow(Obstacle),
    DigLimit,
    NotOnAHole,
    FarTile(Obstacle),
    FarTileIsNearTile,
    FarTileIsPlayer,
    PortalLimit,
}

impl Game {
    /// A refused command changes nothing.
    pub fn take_turn(&mut self, command: Command) -> Result<Turn, Refusal> {
        let action = self.precondition(command)?;
        let effect = self.act(action);
        let visit = self.visit_lander(effect);
        self.outcome = self.outcome_after(visit);
        Ok(Turn { action, effect, visit, outcome: self.outcome })
    }

    pub fn precondition(&self, command: Command) -> Result<Action, Refusal> {
        match command {
            _ if self.outcome.is_some() => Err(Refusal::GameOver),
            Command::Move(direction) => self.plan_move(direction),
            Command::Quake => Ok(Action::Quake),
            Command::Dig(direction) => self.plan_hole(direction),
            Command::Jump => self.plan_jump().ok_or(Refusal::NotOnAHole),
            Command::Portal(direction, far) => self.plan_portals(direction, far),
        }
    }

    fn plan_move(&self, direction: Direction) -> Result<Action, Refusal> {
        let mut from = self.player;
        let mut portals = 0;
        // This ends: each portal is reached from one tile only, so a trip could
        // only circle through the player's tile, and that never holds a portal.
        while let Some(to) = from.step(direction) {
            match self.board.at(to) {
                Entity::Portal { partner, .. } => from = partner,
                solid @ (Entity::Rock | Entity::Lander) => {
                    return Err(Refusal::Blocked { by: Obstacle::Holds(solid, to), portals });
                }
                _ => return Ok(Action::Move { to, portals }),
            }
            portals += 1;
        }
        Err(Refusal::Blocked { by: Obstacle::Edge(from.address().step(direction)), portals })
    }

    fn plan_hole(&self, direction: Option<Direction>) -> Result<Action, Refusal> {
        let top = self.empty_neighbour(direction)?;
        let below = Address { layer: top.address().layer + 1, ..top.address() };
        let bottom = empty_tile(&self.board, below).map_err(Refusal::TileBelow)?;
        if self.digs_left() == 0 { Err(Refusal::DigLimit) } else { Ok(Action::Dig { top, bottom }) }
    }

    fn plan_jump(&self) -> Option<Action> {
        let to = match self.board.at(self.player) {
            Entity::HoleDown => self.player.below()?,
            Entity::HoleUp => self.player.above()?,
            _ => return None,
        };
        Some(Action::Jump { to })
    }

    fn plan_portals(&self, direction: Option<Direction>, far: Address) -> Result<Action, Refusal> {
        let near = self.empty_neighbour(direction)?;
        let far = empty_tile(&self.board, far).map_err(Refusal::FarTile)?;
        if far == near {
            Err(Refusal::FarTileIsNearTile)
        } else if far == self.player {
            Err(Refusal::FarTileIsPlayer)
        } else if self.pairs_left() == 0 {
            Err(Refusal::PortalLimit)
        } else {
            Ok(Action::OpenPortals { near, far })
        }
    }

    pub fn empty_neighbour(&self, direction: Option<Direction>) -> Result<Position, Refusal> {
        let direction = direction.ok_or(Refusal::NotADirection)?;
        empty_tile(&self.board, self.player.address().step(direction)).map_err(Refusal::NearTile)
    }

    fn act(&mut self, action: Action) -> Effect {
        match action {
            Action::Move { to, portals } => return self.travel(to, portals),
            Action::Quake => self.quake(),
            Action::Dig { top, bottom } => {
                self.board.put(top, Entity::HoleDown);
                self.board.put(bottom, Entity::HoleUp);
                self.holes += 1;
                self.breathe();
            }
            Action::Jump { to } => {
                self.player = to;
                self.breathe();
            }
            Action::OpenPortals { near, far } => {
                let pair = self.portal_pairs;
                self.board.put(near, Entity::Portal { partner: far, pair });
                self.board.put(far, Entity::Portal { partner: near, pair });
                self.portal_pairs += 1;
                self.breathe();
            }
        }
        Effect::Nothing
    }

    fn travel(&mut self, to: Position, portals: u8) -> Effect {
        let mut ran_out = false;
        // One subtraction a portal: multiplying would round differently.
        for portal in 1..=portals {
            ran_out = portal > 1 && self.supplies.oxygen <= 0.0;
            let is_the_rate = self.reading.portal_cost.is_the_rate(portal, portals);
            self.supplies.oxygen -= if is_the_rate { self.supplies.rate } else { BASE_RATE };
        }
        if portals == 0 {
            self.breathe();
        }
        self.player = to;
        if ran_out {
            Effect::RanOutBetweenPortals
        } else if self.board.at(to) == Entity::Cheese {
            self.board.put(to, Entity::Empty);
            self.supplies.held += 1;
            Effect::PickedUpCheese
        } else {
            Effect::Nothing
        }
    }

    fn quake(&mut self) {
        self.board.rotate();
        self.player = self.player.rotated();
        self.supplies.oxygen -= QUAKE_SHARE_OF_TANK * self.supplies.capacity;
        self.supplies.rate *= QUAKE_RATE_FACTOR;
    }

    fn breathe(&mut self) {
        self.supplies.oxygen -= self.supplies.rate;
    }

    fn visit_lander(&mut self, effect: Effect) -> Option<Visit> {
        if effect == Effect::RanOutBetweenPortals || !self.player.is_beside(self.board.lander()) {
            return None;
        }
        let supplies = &mut self.supplies;
        let delivered = mem::take(&mut supplies.held);
        let mended_leak = supplies.rate != BASE_RATE;
        let was_empty = supplies.oxygen <= 0.0;
        supplies.oxygen = supplies.capacity;
        supplies.delivered += delivered;
        supplies.rate = BASE_RATE;
        Some(Visit { delivered, mended_leak, was_empty })
    }

    fn outcome_after(&self, visit: Option<Visit>) -> Option<Outcome> {
        if visit.is_some() && self.supplies.delivered >= self.target {
            Some(Outcome::Won)
        } else if self.supplies.oxygen <= 0.0 {
            Some(Outcome::Lost)
        } else {
            None
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::moonlander::board::Board;

    #[test]
    fn a_lost_game_cannot_be_played_on_to_a_win() {
        let board = Board::new(Position::DEFAULT_LANDER);
        let mut game = Game::new(board, 0, 1.0, Position::new(0, 4, 7).unwrap());
        let left = Command::Move(Direction::Left);
        assert_eq!(game.take_turn(left).unwrap().outcome, Some(Outcome::Lost));
        let lost = game.clone();
        assert_eq!(game.take_turn(left), Err(Refusal::GameOver));
        assert_eq!(game, lost);
    }
}
