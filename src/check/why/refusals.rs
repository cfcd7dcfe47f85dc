//! Puts into words the engine's reason for refusing a command, a placement or the player's start.

use super::fact::Fact;
use super::moment::{Link, Moment, name, place};
use crate::moonlander::setup::Obstacle;
use crate::moonlander::turn::Refusal;
use crate::moonlander::{Address, Command, Event, Position};

pub fn of_command(
    moment: Moment,
    player: Position,
    command: Command,
    refusal: Refusal,
) -> Option<Link> {
    let cause = match (refusal, command) {
        (Refusal::Blocked { by, portals: 1.. }, Command::Move(direction)) => {
            let mut link = blocked(moment, "beyond the portals ", by);
            link.relies_on.insert(0, moment.before(Fact::Tile(player.step(direction)?)));
            return Some(link);
        }
        (
            Refusal::Blocked { by, .. }
            | Refusal::NearTile(by)
            | Refusal::TileBelow(by)
            | Refusal::FarTile(by),
            _,
        ) => return Some(blocked(moment, "", by)),
        (Refusal::NotOnAHole, _) => format!("the player at {} is not on a hole", place(player)),
        (Refusal::FarTileIsNearTile, Command::Portal(_, far)) => {
            format!("both portals would be at {}", place(far.position()?))
        }
        (Refusal::FarTileIsPlayer, _) => format!("the player at {} is in the way", place(player)),
        (Refusal::PortalLimit, _) => {
            format!("{} pairs of portals are open already", moment.trace.reading.most_portal_pairs)
        }
        _ => "it has no direction".to_owned(),
    };
    Some(because(moment, &cause))
}

/// `lead` stands before the words about the obstacle.
pub fn blocked(moment: Moment, lead: &str, obstacle: Obstacle) -> Link {
    match obstacle {
        Obstacle::Holds(entity, tile) => {
            let cause = format!("{lead}the {} at {} is in the way", name(entity), place(tile));
            Link { relies_on: vec![moment.before(Fact::Tile(tile))], ..because(moment, &cause) }
        }
        Obstacle::Edge(Address { layer, row, col }) => {
            match Address::surface(row, col).position() {
                Some(_) => because(moment, &format!("there is no layer {layer}")),
                None => because(moment, &format!("{lead}the tile {row} {col} is off the board")),
            }
        }
    }
}

pub fn because(moment: Moment, cause: &str) -> Link {
    let no_change = if let Event::Turn(..) = moment.event() { " and changes nothing" } else { "" };
    moment.says(&format!("is refused{no_change}, because {cause}"), [])
}
