//! What each turn settles.

use super::fact::{Fact, Question};
use super::moment::{Link, Moment, name, place};
use super::refusals;
use crate::check::rules::detect::Snapshot;
use crate::moonlander::game::BASE_RATE;
use crate::moonlander::turn::{Action, Effect, QUAKE_SHARE_OF_TANK, Turn};
use crate::moonlander::{Command, Entity, Event, Outcome, Position, Supplies};
use crate::text::counted;

/// `None` if the step has no bearing on the fact.
pub fn link(moment: Moment, fact: Fact) -> Option<Link> {
    let steps = &moment.trace.steps;
    let after = steps[moment.index].state?;
    let before = steps[moment.index - 1].state?;
    let says = |text: &str| Some(moment.says(text, []));
    match (moment.event(), fact) {
        (Event::Turn(command, Ok(turn)), _) => {
            Played { moment, command, turn, before, after }.link(fact)
        }
        (Event::Turn(command, Err(refusal)), Fact::Command) => {
            refusals::of_command(moment, before.player, command, refusal)
        }
        (Event::Turn(..), Fact::Win | Fact::Loss) => {
            Some(moment.says("cannot end the game", [moment.after(Fact::Command)]))
        }
        (Event::Unknown(_), Fact::Command | Fact::Win | Fact::Loss) => {
            says("is not a command, so it changes nothing")
        }
        (Event::Quit, Fact::Command | Fact::Win | Fact::Loss) => says("quits the game at once"),
        _ => None,
    }
}

/// A turn that was not refused.
struct Played<'a> {
    moment: Moment<'a>,
    command: Command,
    turn: Turn,
    before: Snapshot,
    after: Snapshot,
}

impl Played<'_> {
    fn link(&self, fact: Fact) -> Option<Link> {
        let moves = !matches!(self.turn.action, Action::Dig { .. } | Action::OpenPortals { .. });
        let picks_up = self.turn.effect == Effect::PickedUpCheese;
        let visit = self.turn.visit;
        Some(match fact {
            Fact::Command => self.action(),
            Fact::Player if moves => self.action(),
            Fact::Tile(tile) => self.tile(tile)?,
            Fact::NoVisit(_) if visit.is_none() => self.no_visit(""),
            Fact::Held | Fact::Delivered if visit.is_some_and(|visit| visit.delivered > 0) => {
                self.delivery()
            }
            Fact::Held if picks_up => self.pick_up(),
            Fact::Oxygen if visit.is_some() => {
                self.visit(&format!("the tank is refilled to {:.2}", self.after.supplies.oxygen))
            }
            Fact::Oxygen => self.cost(),
            Fact::Rate if visit.is_some_and(|visit| visit.mended_leak) => {
                self.visit("the rate returns to 1")
            }
            Fact::Rate if self.turn.action == Action::Quake => {
                let [old, new] = [self.before.supplies.rate, self.after.supplies.rate];
                let text =
                    format!("is a moonquake, which raises the rate from {old:.6} to {new:.6}");
                self.moment.says(&text, self.leak())
            }
            Fact::Win => self.win(),
            Fact::Loss => self.loss(),
            _ => return None,
        })
    }

    fn tile_before(&self, tile: Position) -> Question {
        self.moment.before(Fact::Tile(tile))
    }

    /// The rate needs explaining only while the suit leaks.
    fn leak(&self) -> Option<Question> {
        (self.before.supplies.rate != BASE_RATE).then(|| self.moment.before(Fact::Rate))
    }

    fn action(&self) -> Link {
        let from = self.before.player;
        let mut journey =
            format!("the player from {} to {}", place(from), place(self.after.player));
        if self.turn.effect == Effect::PickedUpCheese {
            journey += ", and picks up the cheese there";
        }
        match self.turn.action {
            Action::Move { to, portals: 0 } => {
                self.moment.says(&format!("moves {journey}"), [self.tile_before(to)])
            }
            Action::Move { to, portals } => {
                let text = format!("uses {} to take {journey}", pairs(portals));
                self.moment.says(&text, self.ends_of_trip(to, portals))
            }
            Action::Quake => {
                self.moment.says(&format!("is a moonquake, which turns {journey}"), [])
            }
            Action::Jump { to } => {
                let layers = format!("from layer {} to layer {}", from.layer(), to.layer());
                let text = format!("jumps through the hole at {}, {layers}", place(to.on_layer(0)));
                self.moment.says(&text, [self.tile_before(from)])
            }
            Action::Dig { top, bottom } => {
                let (layer, top_place) = (bottom.layer(), place(top));
                let text = format!("digs a hole down at {top_place}, which leads to layer {layer}");
                self.moment.says(&text, [self.tile_before(top), self.tile_before(bottom)])
            }
            Action::OpenPortals { near, far } => {
                let text =
                    format!("opens a portal at {}, linked to one at {}", place(near), place(far));
                self.moment.says(&text, [self.tile_before(near), self.tile_before(far)])
            }
        }
    }

    /// The portal that the player enters and, after a chain, the one that they come out of.
    fn ends_of_trip(&self, to: Position, portals: u8) -> Vec<Question> {
        let Command::Move(way) = self.command else { return Vec::new() };
        let exit = to.step(way.clockwise().clockwise()).filter(|_| portals > 1);
        let ends = self.before.player.step(way).into_iter().chain(exit);
        ends.map(|tile| self.tile_before(tile)).collect()
    }

    fn tile(&self, tile: Position) -> Option<Link> {
        match self.turn.action {
            Action::Quake => {
                let was = tile.turned(3);
                let what = name(self.moment.entity_at(was)?);
                let (from, to) = (place(was), place(tile));
                let text = format!("is a moonquake, which moves the {what} from {from} to {to}");
                Some(self.moment.says(&text, [self.tile_before(was)]))
            }
            Action::Dig { top, bottom } if tile == top || tile == bottom => Some(self.action()),
            Action::OpenPortals { near, far } if tile == near || tile == far => Some(self.action()),
            Action::Move { to, .. } if self.turn.effect == Effect::PickedUpCheese => {
                if tile == to {
                    return Some(self.pick_up());
                }
                if tile.spot() != to.spot() || self.moment.entity_at(tile)? != Entity::Cheese {
                    return None;
                }
                let (spot, layer) = (place(to.on_layer(0)), to.layer());
                let text = format!("takes the cheese at {spot} from layer {layer} only");
                Some(self.moment.says(&text, [self.tile_before(tile)]))
            }
            _ => None,
        }
    }

    fn pick_up(&self) -> Link {
        let tile = self.after.player;
        let held = self.before.supplies.held;
        let text =
            format!("picks up the cheese at {}, so the player holds {}", place(tile), held + 1);
        let earlier = (held > 0).then(|| self.moment.before(Fact::Held));
        self.moment.says(&text, earlier.into_iter().chain([self.tile_before(tile)]))
    }

    fn cost(&self) -> Link {
        let Supplies { oxygen, capacity, rate, .. } = self.before.supplies;
        let left = self.after.supplies.oxygen;
        let fall = format!("so the oxygen goes from {oxygen:.2} to {left:.2}");
        match self.turn.action {
            Action::Quake => {
                let share = format!("{QUAKE_SHARE_OF_TANK} times the capacity of {capacity:.2}");
                self.moment
                    .says(&format!("costs {share}, {fall}"), [self.moment.before(Fact::Capacity)])
            }
            // What a portal costs is an open rule, so the amount is taken from the game.
            Action::Move { portals: portals @ 1.., .. } => {
                let cost = oxygen - left;
                let text = format!("costs {cost:.2} for going through {}, {fall}", pairs(portals));
                self.moment.says(&text, [self.moment.after(Fact::Command)])
            }
            _ => self.moment.says(&format!("costs the rate of {rate:.6}, {fall}"), self.leak()),
        }
    }

    /// Where the player is, and what follows from that. `relation` is "is" or "is not".
    fn by_lander(&self, relation: &str, result: &str) -> Link {
        let Snapshot { player, lander, .. } = self.after;
        let surface = if player.layer() > 0 { " on the surface" } else { "" };
        let sentence = format!(
            "After {}, the player at {} {relation} beside the lander at {}{surface}{result}.",
            self.moment.input(),
            place(player),
            place(lander)
        );
        self.moment.link(sentence, [self.moment.after(Fact::Tile(lander))])
    }

    fn visit(&self, result: &str) -> Link {
        self.by_lander("is", &format!(", so {result}"))
    }

    fn no_visit(&self, result: &str) -> Link {
        if self.turn.effect == Effect::RanOutBetweenPortals {
            return self.loss();
        }
        self.by_lander("is not", result)
    }

    fn delivery(&self) -> Link {
        let Supplies { held, delivered, .. } = self.before.supplies;
        let total = self.after.supplies.delivered;
        let mut link = self.visit(&format!(
            "the player delivers {} cheese and holds 0, and the lander holds {total}",
            total - delivered
        ));
        let mut sources = Vec::new();
        if delivered > 0 {
            sources.push(self.moment.before(Fact::Delivered));
        }
        if self.turn.effect == Effect::PickedUpCheese {
            sources.push(self.moment.after(Fact::Command));
        }
        if held > 0 {
            sources.push(self.moment.before(Fact::Held));
        }
        link.relies_on.splice(..0, sources);
        link
    }

    fn win(&self) -> Link {
        if self.turn.visit.is_none() {
            return self.no_visit(", so the game is not won");
        }
        let Snapshot { supplies: Supplies { delivered, .. }, target, .. } = self.after;
        let result = if self.turn.outcome == Some(Outcome::Won) { "won" } else { "not won" };
        let text = format!(
            "ends beside the lander, which holds {delivered} cheese. The target is {target}, so the \
             game is {result}"
        );
        let lander = Fact::Tile(self.after.lander);
        let facts = [Fact::Delivered, Fact::Target, lander];
        self.moment.says(&text, facts.map(|fact| self.moment.after(fact)))
    }

    fn loss(&self) -> Link {
        let oxygen = [self.moment.after(Fact::Oxygen)];
        match self.turn.outcome {
            Some(Outcome::Won) => self.win(),
            _ if self.turn.effect == Effect::RanOutBetweenPortals => self.moment.says(
                "uses up the oxygen before the last portal, so the game is lost with no refill",
                oxygen,
            ),
            Some(Outcome::Lost) => {
                self.moment.says("leaves 0 oxygen or less, so the game is lost", oxygen)
            }
            None => self.moment.says("leaves more than 0 oxygen, so the game is not lost", oxygen),
        }
    }
}

fn pairs(portals: u8) -> String {
    format!("{} of portals", counted(portals.into(), "pair"))
}
