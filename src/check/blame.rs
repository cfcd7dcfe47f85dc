//! Which rules a difference may have broken. The likeliest comes first, and is the one reported;
//! the others show when a difference is only a known fault in another guise.

use super::compare::{Difference, sounds_like};
use super::rules::{self, Rule};
use super::snapshot::{Boards, Figure};
use super::stage::Stage;
use super::trace::{State, Step, has_quake};
use crate::moonlander::board::Entity;
use crate::moonlander::command::Command;
use crate::moonlander::event::Event;
use crate::moonlander::game::BASE_RATE;
use crate::moonlander::print_board::{Glyph, PLAYER, glyph};
use crate::moonlander::protocol::{LOST, UNKNOWN, WON};
use crate::moonlander::turn::{Action, Effect, Refusal, Turn};

pub fn suspects(steps: &[Step], difference: &Difference) -> Vec<Rule> {
    let so_far = &steps[..=difference.step];
    let mut found = Vec::new();
    if is_rounding(so_far, difference) {
        found.push(Rule::Rounding);
    }
    found.extend(at_the_step(steps, difference));
    found.extend(from_earlier(so_far, difference));
    if sounds_like(difference.actual_text(), UNKNOWN) {
        found.push(Rule::WhiteSpace);
    }
    found
}

/// The figures are out only in their last place, or quakes have left the oxygen a hair from 0.
fn is_rounding(steps: &[Step], difference: &Difference) -> bool {
    let Some(boards) = difference.boards.as_ref() else { return false };
    let is_close = |&figure: &Figure| {
        let last_place = if figure == Figure::Rate { 0.000_001 } else { 0.01 };
        let numbers = boards.expected.number(figure).zip(boards.actual.number(figure));
        matches!(numbers, Some((right, wrong)) if (right - wrong).abs() < 1.5 * last_place + right.abs() * 1e-7)
    };
    if boards.differ() {
        boards.tiles.is_empty()
            && boards.figures.iter().all(is_close)
            && !is_only_written_differently(boards)
    } else {
        has_quake(steps) && boards.expected.number(Figure::Oxygen) == Some(0.0)
    }
}

/// Rules that can be broken unseen, and show only some turns later.
fn from_earlier(steps: &[Step], difference: &Difference) -> Vec<Rule> {
    let only_figures = matches!(&difference.boards, Some(boards) if boards.tiles.is_empty());
    let has_layers = steps.last().is_some_and(|step| step.stage >= Stage::Layers);
    let mut found = Vec::new();
    for step in steps {
        found.extend(match step.event {
            Event::Unknown(_) => Some(Rule::Unknown),
            _ if only_figures => None,
            Event::Placed(_) if has_layers => Some(Rule::Layers),
            Event::Turn(Command::Quake, _) => Some(Rule::Quake),
            Event::Turn(Command::Dig(_), Ok(_)) => Some(Rule::Dig),
            Event::Turn(Command::Move(_), Ok(_)) if step.state.is_some_and(is_on_hole) => {
                Some(Rule::WalkOnHole)
            }
            _ => None,
        });
    }
    // If it takes many portals to make one fail to open, the count is to blame.
    let opens = |step: &Step| rules::main_rule(step.event) == Rule::Open;
    let is_late_opening =
        steps.last().is_some_and(opens) && steps.iter().filter(|step| opens(step)).count() > 3;
    if is_late_opening {
        found.push(Rule::PortalLimit);
    }
    found
}

fn is_on_hole(state: State) -> bool {
    matches!(state.standing_on, Entity::HoleDown | Entity::HoleUp)
}

fn at_the_step(steps: &[Step], difference: &Difference) -> Vec<Rule> {
    let step = steps[difference.step];
    let before = steps[difference.step.saturating_sub(1)];
    let main = rules::main_rule(step.event);
    let boards = difference.differing_boards();
    match (step.event, before.state.zip(step.state), boards) {
        (_, _, Some(boards)) if is_only_written_differently(boards) => vec![Rule::Layout],
        (Event::Lander(_), _, None) => vec![Rule::Layout],
        (Event::Lander(_), ..) => vec![main, Rule::Lander],
        (Event::Placed(_) | Event::NotPlaced(_) | Event::Skipped(_) | Event::TerrainDone, ..) => {
            in_terrain(steps)
        }
        (Event::Start, _, Some(boards)) if !boards.tiles.is_empty() => vec![Rule::Player, main],
        (Event::Start, _, Some(boards)) if boards.figures.contains(&Figure::Capacity) => {
            vec![Rule::Tank, main]
        }
        (Event::Turn(..), Some((_, to)), None) if is_about_ending(step.event, difference) => {
            in_ending(step.event, difference, to)
        }
        (Event::Turn(command, result), Some((from, to)), _) => match (result, boards) {
            (Err(refusal), _) => in_refusal(main, refusal, difference, rules::of_command(command)),
            // Stray text may be left over from the command before.
            (Ok(_), None) if before.turn > 0 && !difference.is_truncation() => {
                vec![main, rules::main_rule(before.event)]
            }
            (Ok(_), None) => vec![main],
            (Ok(turn), Some(boards)) if boards.tiles.is_empty() => {
                in_figures(main, turn, boards, from, to)
            }
            (Ok(_), Some(boards)) => in_tiles(main, boards, from, to),
        },
        (Event::EndOfInput, ..)
            if step.stage == Stage::Moving && sounds_like(difference.actual_text(), UNKNOWN) =>
        {
            vec![Rule::WhiteSpace, main]
        }
        // These print nothing. Past the stage that tests the end of input, what stands here is
        // more likely left over from the command before.
        (Event::Quit | Event::EndOfInput, ..) if before.turn > 0 && step.stage > Stage::Moving => {
            vec![rules::main_rule(before.event), main]
        }
        _ => vec![main],
    }
}

fn is_only_written_differently(boards: &Boards) -> bool {
    let places = |text: &str| text.rfind('.').map(|point| text.len() - point);
    boards.figures.iter().any(|&figure| {
        boards.actual.number(figure).is_some_and(f64::is_finite)
            && places(boards.expected.figure(figure)) != places(boards.actual.figure(figure))
    })
}

/// Placements print little, so any of them may be the cause. Shrinking leaves only those that are.
fn in_terrain(steps: &[Step]) -> Vec<Rule> {
    let mut found = Vec::new();
    for step in steps {
        if let Event::Placed(_) | Event::NotPlaced(_) | Event::Skipped(_) = step.event {
            found.insert(0, rules::main_rule(step.event));
        }
    }
    // A refusal is checked by the same code that places.
    if found.contains(&Rule::BadLargeRock) {
        found.push(Rule::LargeRock);
    }
    if found.is_empty() || found.contains(&Rule::BadPlacement) {
        found.push(Rule::Place);
    }
    found
}

fn in_refusal(main: Rule, refusal: Refusal, difference: &Difference, command: Rule) -> Vec<Rule> {
    let stood_still = matches!(&difference.boards, Some(boards) if boards.tiles.is_empty());
    match refusal {
        _ if difference.is_truncation() => vec![Rule::Refused, main, command],
        Refusal::Blocked { portals: 0, .. } if stood_still => vec![Rule::Refused, main],
        Refusal::Blocked { by, portals: 1.. } if !stood_still => {
            vec![main, rules::of_obstacle(by), Rule::Trip, Rule::Chain, Rule::Open, command]
        }
        _ if stood_still => vec![main, Rule::Refused, command],
        _ => vec![main, command, Rule::Move],
    }
}

/// A winning or losing message is stray, wrong or missing, or the program goes on after it.
fn is_about_ending(event: Event, difference: &Difference) -> bool {
    let ends = matches!(event, Event::Turn(_, Ok(Turn { outcome: Some(_), .. })));
    (ends && (difference.boards.is_some() || difference.is_truncation()))
        || sounds_like(difference.actual_text(), WON)
        || sounds_like(difference.actual_text(), LOST)
}

fn in_ending(event: Event, difference: &Difference, after: State) -> Vec<Rule> {
    let at_work = rules::at_work(event);
    let mut found = if at_work.contains(&Rule::LostInChain) {
        vec![Rule::LostInChain, Rule::Lose]
    } else if at_work.contains(&Rule::Win) || sounds_like(difference.actual_text(), WON) {
        vec![Rule::Win]
    } else {
        vec![Rule::Lose]
    };
    // With an empty tank, a wrong refill or cost may show in nothing but the ending.
    let also = [
        (matches!(event, Event::Turn(_, Err(_))), Rule::Refused),
        (difference.boards.is_none(), at_work[0]),
        (after.supplies.capacity == 0.0, Rule::Refill),
        (after.supplies.oxygen < 0.0, Rule::MoveCost),
    ];
    for (applies, rule) in also {
        if applies {
            found.push(rule);
        }
    }
    found
}

fn in_tiles(main: Rule, boards: &Boards, from: State, to: State) -> Vec<Rule> {
    let involves = |wanted: Glyph| {
        boards.tiles.iter().any(|&tile| {
            boards.expected.tiles[tile] == wanted || boards.actual.tiles[tile] == wanted
        })
    };
    let shows = |entity: Entity| involves(glyph(entity));
    let changed_layer = from.player.layer() != to.player.layer();
    let onto_hole = main == Rule::Move && is_on_hole(to);
    if onto_hole && (involves(PLAYER) || shows(Entity::Lander)) {
        vec![Rule::WalkOnHole, Rule::Dig, Rule::Move]
    } else if main == Rule::Chain {
        vec![main, Rule::Trip, Rule::Open, Rule::Layers, Rule::PickUp, Rule::Move]
    } else if main == Rule::Trip && involves(PLAYER) {
        vec![main, Rule::Open, Rule::Move]
    } else if involves(PLAYER) || shows(Entity::Lander) || main == Rule::Quake {
        vec![main, Rule::Move]
    } else if shows(Entity::HoleDown) || shows(Entity::HoleUp) {
        vec![Rule::Dig, main, Rule::BadDig, Rule::Move]
    } else if shows(Entity::Portal { partner: to.player, pair: 0 }) {
        vec![
            if main == Rule::Trip { main } else { Rule::Open },
            Rule::Open,
            Rule::Trip,
            Rule::BadOpen,
            Rule::Move,
        ]
    } else if changed_layer {
        vec![Rule::Layers, Rule::PickUp, main]
    } else if shows(Entity::Cheese) {
        vec![Rule::PickUp, main]
    } else {
        vec![main]
    }
}

fn in_figures(main: Rule, turn: Turn, boards: &Boards, from: State, to: State) -> Vec<Rule> {
    let differs = |figure: Figure| boards.figures.contains(&figure);
    let is_full = boards.actual.figure(Figure::Oxygen) == boards.actual.figure(Figure::Capacity);
    if differs(Figure::Capacity) {
        vec![Rule::Tank]
    } else if differs(Figure::Oxygen) && turn.effect == Effect::RanOutBetweenPortals {
        vec![Rule::LostInChain, Rule::Chain, Rule::Trip, Rule::Refill]
    } else if differs(Figure::Oxygen) && turn.visit.is_some() {
        vec![Rule::Refill]
    } else if differs(Figure::Oxygen) {
        let mut found = costs(main, turn, from);
        // A full tank that stays full may be a free action or a stray refill. Distance tells.
        let was_full = from.supplies.oxygen == from.supplies.capacity;
        if is_full {
            found.insert(
                if !was_full || is_near_lander(to) { 0 } else { found.len() },
                Rule::Refill,
            );
        }
        found
    } else if differs(Figure::Rate) && turn.action == Action::Quake && turn.visit.is_none() {
        vec![Rule::Leak, Rule::Mend, Rule::Refill]
    } else if differs(Figure::Rate) {
        vec![Rule::Mend, Rule::Refill]
    } else if differs(Figure::Delivered)
        && !(turn.effect == Effect::PickedUpCheese
            && turn.visit.is_some()
            && !differs(Figure::Held))
    {
        vec![Rule::Deliver]
    } else if turn.visit.is_some() {
        vec![Rule::Deliver, Rule::PickUp]
    } else {
        vec![Rule::PickUp]
    }
}

fn costs(main: Rule, turn: Turn, from: State) -> Vec<Rule> {
    let mut found = match turn.action {
        Action::Quake => return vec![Rule::QuakeCost],
        Action::Move { portals: 0, .. } => vec![Rule::MoveCost],
        Action::Move { .. } => vec![main, Rule::Trip, Rule::MoveCost],
        _ => vec![main],
    };
    if from.supplies.rate != BASE_RATE {
        found.insert(0, Rule::LeakyCost);
    }
    found
}

/// Near enough, in its row or its column, for a wrong test of distance to pass.
fn is_near_lander(state: State) -> bool {
    let State { player, lander, .. } = state;
    player.row().abs_diff(lander.row()).min(player.col().abs_diff(lander.col())) <= 2
}
