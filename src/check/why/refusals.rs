//! Why a command is refused. The engine gives the kind of refusal, and this finds its tile.

use super::fact::Fact;
use super::moment::{Link, Moment, name, place};
use crate::moonlander::setup::Obstacle;
use crate::moonlander::turn::Refusal;
use crate::moonlander::{Address, Board, Command, Entity, Position};

/// Where a command's direction leads.
pub struct Path {
    /// The portals that a move enters on the way.
    pub portals: Vec<Position>,
    /// It may be off the board.
    pub end: Address,
}

pub fn path(board: &Board, from: Position, command: Command) -> Path {
    let mut path = Path { portals: Vec::new(), end: from.address() };
    match command {
        Command::Move(direction) => {
            path.end = path.end.step(direction);
            while let Some(tile) = path.end.position() {
                let Entity::Portal { partner, .. } = board.at(tile) else { break };
                path.portals.push(tile);
                path.end = partner.address().step(direction);
            }
        }
        Command::Dig(Some(direction)) | Command::Portal(Some(direction), _) => {
            path.end = path.end.step(direction);
        }
        _ => {}
    }
    path
}

pub fn link(moment: Moment, player: Position, command: Command, refusal: Refusal) -> Option<Link> {
    let Path { portals, end } = path(&moment.board(), player, command);
    let mut tiles = Vec::new();
    let mut blocked = |by, address: Address| match (by, address.position()) {
        (Obstacle::Holds(entity), Some(tile)) => {
            tiles.push(tile);
            format!("the {} at {} is in the way", name(entity), place(tile))
        }
        _ if Address::surface(address.row, address.col).position().is_some() => {
            format!("there is no layer {}", address.layer)
        }
        _ => format!("the tile {} {} is off the board", address.row, address.col),
    };
    let cause = match (refusal, command) {
        (Refusal::Blocked { by, portals: 1.. }, _) => {
            format!("beyond the portals {}", blocked(by, end))
        }
        (Refusal::Blocked { by, .. } | Refusal::NearTile(by), _) => blocked(by, end),
        (Refusal::TileBelow(by), _) => blocked(by, Address { layer: end.layer + 1, ..end }),
        (Refusal::FarTile(by), Command::Portal(_, far)) => blocked(by, far),
        (Refusal::NotOnAHole, _) => format!("the player at {} is not on a hole", place(player)),
        (Refusal::FarTileIsNearTile, _) => {
            format!("both portals would be at {}", place(end.position()?))
        }
        (Refusal::FarTileIsPlayer, _) => format!("the player at {} is in the way", place(player)),
        (Refusal::PortalLimit, _) => {
            format!("{} pairs of portals are open already", moment.trace.reading.most_portal_pairs)
        }
        _ => "it has no direction".to_owned(),
    };
    let sentence = format!("{} is refused and changes nothing, because {cause}.", moment.input());
    let tiles = portals.into_iter().chain(tiles);
    Some(moment.link(sentence, tiles.map(|tile| moment.before(Fact::Tile(tile)))))
}
