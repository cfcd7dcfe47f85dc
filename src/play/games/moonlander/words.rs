//! What a turn of Moonlander did, or why it was refused.

use crate::direction::Direction;
use crate::moonlander::board::Entity;
use crate::moonlander::command::Command;
use crate::moonlander::game::{Game, Outcome};
use crate::moonlander::position::Position;
use crate::moonlander::setup::Obstacle;
use crate::moonlander::turn::{Action, Effect, Refusal, Turn, Visit};

pub const HELP: &str = "\
THE GOAL
Walk onto cheese to pick it up, and bring enough of it to the lander.
Each action costs oxygen, and you lose if it runs out. On the 8 marked
tiles around the lander you deliver, refill your tank and mend your suit.
Tiles marked with ::: are out of reach: you cannot walk to them alive.

There are 32 layers, all with the same cheese and rocks. Step into a
portal and you come out one step beyond its partner, which has its
number. A moonquake costs a fifth of your tank and makes your suit leak.

KEYS
arrows, wasd   move; or click any tile to walk there
h, then a way  dig a hole beside you
j              jump down or up the hole that you stand on
t, then a way  open a portal, then aim its partner; @ is the way out
m              moonquake: the whole moon turns clockwise
< >            look at other layers; it costs nothing
i              a hint: the next move, or how far to undo
u U r l q      undo, redo, restart, leave the level, quit";

/// `game` is as the turn left it.
pub fn turn(turn: Turn, game: &Game) -> String {
    let mut sentences = vec![match turn.action {
        _ if turn.effect == Effect::RanOutBetweenPortals => {
            "You stopped between two portals.".into()
        }
        _ if turn.effect == Effect::PickedUpCheese => "You picked up cheese.".to_owned(),
        Action::Move { portals: 0, to } => walked_to(game.board.at(to), turn),
        Action::Move { to, .. } => format!("Through a portal to {}.", depth(to)),
        Action::Quake => "Moonquake! Your suit leaks.".to_owned(),
        Action::Dig { .. } => "You dug a hole.".to_owned(),
        Action::Jump { to } => format!("You jumped to {}.", depth(to)),
        Action::OpenPortals { .. } => "The portals are open.".to_owned(),
    }];
    if let Some(Visit { delivered, mended_leak, .. }) = turn.visit {
        if delivered > 0 {
            sentences.push(format!("Delivered {delivered} cheese."));
        }
        let refill = if mended_leak { "Tank full, suit mended." } else { "Tank refilled." };
        let result = if turn.outcome == Some(Outcome::Won) { "You won!" } else { refill };
        sentences.push(result.to_owned());
    }
    if turn.outcome == Some(Outcome::Lost) {
        sentences.push("You ran out of oxygen and lost.".to_owned());
    }
    sentences.join(" ")
}

fn walked_to(entity: Entity, turn: Turn) -> String {
    let goes_on = turn.outcome.is_none();
    match (entity, turn.visit) {
        (Entity::HoleDown, _) if goes_on => "On a hole: j jumps down.",
        (Entity::HoleUp, _) if goes_on => "Under a hole: j jumps up.",
        (_, Some(_)) => "At the lander.",
        _ => "You took a step.",
    }
    .to_owned()
}

pub fn refusal(refusal: Refusal, game: &Game) -> String {
    match refusal {
        Refusal::GameOver => "The game is over.".to_owned(),
        Refusal::NotADirection => "That is not a direction.".to_owned(),
        Refusal::Blocked { by, portals: 0 } | Refusal::NearTile(by) | Refusal::FarTile(by) => {
            format!("Not there: {} is in the way.", obstacle(by))
        }
        Refusal::Blocked { by, .. } => {
            format!("The portal's way out is blocked by {}.", obstacle(by))
        }
        Refusal::TileBelow(Obstacle::Edge(_)) => {
            "You cannot dig: this is the bottom layer.".to_owned()
        }
        Refusal::TileBelow(by) => format!("You cannot dig there: {} is underneath.", obstacle(by)),
        Refusal::DigLimit | Refusal::NotOnAHole if game.ration.digs == 0 => {
            "This level has no digging.".to_owned()
        }
        Refusal::DigLimit => "You have no digs left.".to_owned(),
        Refusal::NotOnAHole => "You can jump only when you stand on a hole.".to_owned(),
        Refusal::FarTileIsNearTile => "That tile is for the first portal. Pick another.".to_owned(),
        Refusal::FarTileIsPlayer => "You are standing there. Pick another tile.".to_owned(),
        Refusal::PortalLimit if game.ration.pairs == 0 => "This level has no portals.".to_owned(),
        Refusal::PortalLimit => "You have no portal pairs left.".to_owned(),
    }
}

fn obstacle(obstacle: Obstacle) -> &'static str {
    match obstacle {
        Obstacle::Edge(_) => "the edge",
        Obstacle::Holds(Entity::Empty, _) => "nothing",
        Obstacle::Holds(Entity::Cheese, _) => "cheese",
        Obstacle::Holds(Entity::Rock, _) => "a rock",
        Obstacle::Holds(Entity::Lander, _) => "the lander",
        Obstacle::Holds(Entity::HoleDown | Entity::HoleUp, _) => "a hole",
        Obstacle::Holds(Entity::Portal { .. }, _) => "a portal",
    }
}

/// What to do, with its keys.
pub fn command(command: Command) -> String {
    let side = |direction: Option<Direction>| match direction {
        Some(Direction::Up) => "up",
        Some(Direction::Left) => "left",
        Some(Direction::Down) => "down",
        Some(Direction::Right) => "right",
        None => "nowhere",
    };
    match command {
        Command::Move(direction) => format!("move {} ({command})", side(Some(direction))),
        Command::Quake => "start a moonquake (m)".to_owned(),
        Command::Dig(direction) => format!("dig, then pick {} ({command})", side(direction)),
        Command::Jump => "jump (j)".to_owned(),
        Command::Portal(direction, far) => {
            let far = far.position().map(place).unwrap_or_default();
            format!("portal {}, to {far}", side(direction))
        }
    }
}

/// Says where the player would come out of the portal that is being aimed.
pub fn way_out(step: Result<Turn, Refusal>) -> String {
    match step {
        Err(Refusal::Blocked { by, .. }) => {
            format!("Enter opens it, but its way out is blocked by {}.", obstacle(by))
        }
        Ok(Turn {
            action: Action::Move { to, .. }, outcome: None | Some(Outcome::Won), ..
        }) => {
            format!("Enter opens it. Way out: {}.", place(to))
        }
        _ => "Enter opens it, but the game would end before you got through.".to_owned(),
    }
}

fn place(tile: Position) -> String {
    format!("row {}, column {} of {}", tile.row(), tile.col(), depth(tile))
}

pub fn depth(position: Position) -> String {
    match position.layer() {
        0 => "the surface".to_owned(),
        layer => format!("layer {layer}"),
    }
}
