//! What each step of the set-up settles.

use super::fact::Fact;
use super::moment::{Link, Moment, place};
use super::refusals::{because, blocked};
use crate::moonlander::setup::{self, Misplaced, Placement};
use crate::moonlander::{Address, Event, Position};

/// `None` if the step has no bearing on the fact.
pub fn link(moment: Moment, fact: Fact) -> Option<Link> {
    let says = |text: &str| moment.says(text, []);
    Some(match (moment.event(), fact) {
        (Event::Lander(typed), Fact::Tile(tile)) => says(&lander(typed, tile)?),
        (Event::Placed(placement), Fact::Placement) => {
            let is_large = matches!(placement, Placement::LargeRock(..));
            let tiles = if is_large { "all of its tiles are" } else { "its tile is" };
            says(&format!("is allowed, because {tiles} on the board and empty"))
        }
        (Event::Placed(placement), Fact::Tile(tile)) if placement.covers(tile) => {
            let what = match placement {
                Placement::Cheese(_) => "cheese",
                Placement::Rock(_) => "a rock",
                Placement::LargeRock(..) => "a part of its large rock",
            };
            let layers = if tile.layer() > 0 { " on every layer" } else { "" };
            says(&format!("puts {what} at {}{layers}", place(tile.on_layer(0))))
        }
        (Event::NotPlaced(_, why), Fact::Placement) => refusal(moment, why),
        (Event::NotPlaced(placement, why), Fact::Tile(tile)) if placement.covers(tile) => {
            let mut link = refusal(moment, why);
            link.relies_on.push(moment.before(fact));
            link
        }
        (Event::Skipped(_), Fact::Placement) => says("is not a placement, so it is skipped"),
        (Event::Target(target), Fact::Target) => match setup::target(target) {
            Some(_) => says("is accepted as the target"),
            None => says("is refused as the target, because it is below 0"),
        },
        (Event::Capacity(capacity), Fact::Capacity) => match setup::capacity(capacity) {
            Some(_) => says("is accepted as the tank's capacity"),
            None => says("is refused as the tank's capacity, because it is below 0"),
        },
        (Event::Capacity(capacity), Fact::Oxygen) => {
            says(&format!("gives a full tank of {:.2} oxygen", setup::capacity(capacity)?))
        }
        (Event::Player(typed, None), Fact::Player) => {
            says(&format!("puts the player on the empty tile at {}", place(typed.position()?)))
        }
        (Event::Player(_, Some(obstacle)), Fact::Player) => blocked(moment, "", obstacle),
        _ => return None,
    })
}

/// `None` unless the tile is the lander's, or under it.
fn lander(typed: Address, tile: Position) -> Option<String> {
    let lander = setup::land(typed).lander();
    let verb = if typed.position().is_some() {
        "puts the lander at"
    } else {
        "is off the board, so the lander goes to"
    };
    let layers = if tile.layer() > 0 { ", on the surface only" } else { "" };
    (tile.spot() == lander.spot()).then(|| format!("{verb} {}{layers}", place(lander)))
}

fn refusal(moment: Moment, why: Misplaced) -> Link {
    match why {
        Misplaced::Backwards => because(moment, "its first corner is not the top left one"),
        Misplaced::Blocked(obstacle) => blocked(moment, "", obstacle),
    }
}
