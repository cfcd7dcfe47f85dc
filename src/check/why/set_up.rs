//! What each step of the set-up settles.

use super::fact::Fact;
use super::moment::{Link, Moment, name, place};
use crate::moonlander::setup::{self, Placement};
use crate::moonlander::{Address, Entity, Event, Position};

/// `None` if the step has no bearing on the fact.
pub fn link(moment: Moment, fact: Fact) -> Option<Link> {
    let says = |text: &str| moment.link(format!("{} {text}.", moment.input()), []);
    Some(match (moment.event(), fact) {
        (Event::Lander(typed), Fact::Tile(tile)) => says(&lander(typed, tile)?),
        (Event::Placed(placement), Fact::Placement) => {
            says(&format!("is allowed, because {} on the board and empty", tiles(placement)))
        }
        (Event::Placed(placement), Fact::Tile(tile)) if covers(placement, tile) => {
            let what = match placement {
                Placement::Cheese(_) => "cheese",
                Placement::Rock(_) => "a rock",
                Placement::LargeRock(..) => "a part of its large rock",
            };
            let layers = if tile.layer() > 0 { " on every layer" } else { "" };
            says(&format!("puts {what} at {}{layers}", place(tile.on_layer(0))))
        }
        (Event::NotPlaced(placement), Fact::Placement) => refusal(moment, placement.corners())?,
        (Event::NotPlaced(placement), Fact::Tile(tile)) if covers(placement, tile) => {
            let mut link = refusal(moment, placement.corners())?;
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
        (Event::Player(typed), Fact::Player) => match setup::player(&moment.board(), typed) {
            Some(tile) => says(&format!("puts the player on the empty tile at {}", place(tile))),
            None => refusal(moment, [typed, typed])?,
        },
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

fn tiles(placement: Placement) -> &'static str {
    if let Placement::LargeRock(..) = placement { "all of its tiles are" } else { "its tile is" }
}

fn covers(placement: Placement, tile: Position) -> bool {
    is_within(placement.corners(), tile)
}

fn is_within([first, last]: [Address; 2], tile: Position) -> bool {
    let Address { row, col, .. } = tile.address();
    (first.row..=last.row).contains(&row) && (first.col..=last.col).contains(&col)
}

/// Why the rectangle between these corners cannot be used.
fn refusal(moment: Moment, corners: [Address; 2]) -> Option<Link> {
    let [first, last] = corners;
    let refused = format!("{} is refused, because", moment.input());
    if let Some(Address { row, col, .. }) = corners.iter().find(|tile| tile.position().is_none()) {
        return Some(moment.link(format!("{refused} the tile {row} {col} is off the board."), []));
    }
    if first.row > last.row || first.col > last.col {
        let side = if first.row > last.row { "below" } else { "to the right of" };
        return Some(moment.link(format!("{refused} its first corner is {side} its second."), []));
    }
    let board = moment.board();
    let mut surface = board.lander().whole_layer();
    let tile = surface.find(|&tile| is_within(corners, tile) && board.at(tile) != Entity::Empty)?;
    let sentence =
        format!("{refused} the {} at {} is in the way.", name(board.at(tile)), place(tile));
    Some(moment.link(sentence, [moment.before(Fact::Tile(tile))]))
}
