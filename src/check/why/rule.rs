//! The rule by which a step settles a fact.

use super::fact::Fact;
use crate::check::Feature::{self, *};
use crate::check::Step;
use crate::moonlander::Event;

/// A step may use several rules. In each list, one that says more stands before one that says less.
const OF_PLACEMENTS: [Feature; 7] =
    [DefaultLander, Lander, BadLargeRock, LargeRock, BadPlacement, Place, Skip];
const OF_COMMANDS: [Feature; 17] = [
    Unknown,
    Quit,
    BlockedTrip,
    Edge,
    Solid,
    BadDig,
    BadJump,
    BadOpen,
    Quake,
    Jump,
    Dig,
    Open,
    PortalLimit,
    Chain,
    Trip,
    WalkOnHole,
    Move,
];

pub fn settling(step: &Step, fact: Fact) -> Option<Feature> {
    let is_set_up = step.state.is_none();
    let rules: &[Feature] = match fact {
        Fact::Tile(tile) if is_set_up && tile.layer() > 0 => return Some(Layers),
        Fact::Tile(tile) if step.features.has(PickUp) => {
            let is_players = step.state.is_some_and(|state| state.player == tile);
            return Some(if is_players { PickUp } else { Layers });
        }
        Fact::NoVisit(_) if step.features.has(LostInChain) => &[LostInChain],
        Fact::NoVisit(rule) => return Some(rule),
        Fact::Oxygen if is_set_up => return Some(Start),
        Fact::Win | Fact::Loss if matches!(step.event, Event::Turn(_, Ok(_))) => {
            let is_about_winning = fact == Fact::Win || step.features.has(Win);
            let ending = if is_about_winning { Win } else { Lose };
            return Some(if step.features.has(LostInChain) { LostInChain } else { ending });
        }
        Fact::Win | Fact::Loss => &[Refused, Unknown, Quit],
        Fact::Placement | Fact::Tile(_) if is_set_up => &OF_PLACEMENTS,
        Fact::Target | Fact::Capacity | Fact::Player if is_set_up => &[Target, Tank, Player],
        Fact::Held | Fact::Delivered => &[Deliver, PickUp],
        Fact::Rate => &[Mend, Quake],
        Fact::Oxygen if step.features.has(Refill) => &[Refill],
        Fact::Oxygen if step.features.has(LeakyCost) && !step.features.has(Trip) => &[LeakyCost],
        _ => &OF_COMMANDS,
    };
    rules.iter().copied().find(|&rule| step.features.has(rule))
}
