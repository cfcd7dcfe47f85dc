//! The fixed games: those of the table of tiles, turned to face each way, and then the named ones.

use std::sync::LazyLock;

use super::edits::rotated;
use super::named::{self, NAMED};
use super::table::{self, KINDS, Kind, SITES, Site};
use super::trace::{PlacementsEnd, Trace};
use crate::check::Stage;
use crate::moonlander::event::script;
use crate::moonlander::{Event, Reading};

pub static FIXED: LazyLock<Vec<FixedGame>> = LazyLock::new(fixed_games);

pub struct FixedGame {
    pub stage: Stage,
    pub name: String,
    pub input: String,
    /// It only faces another way than the game before it, so it needs no sanitizers.
    pub is_repeat: bool,
}

/// A cell of the table that can happen.
pub struct Cell {
    pub stage: Stage,
    pub template: String,
    kind: Kind,
    name: String,
    events: Vec<Event>,
}

pub fn cells(site: Site) -> impl Iterator<Item = Cell> {
    let possible = KINDS.into_iter().filter(move |&(kind, _)| !table::is_impossible(site, kind));
    possible.filter_map(move |(kind, name)| {
        let template = table::template(site, kind);
        let input = input_of(&template.replace(',', " ").replace('N', "9").replace('T', "20"));
        let trace = Trace::of("", input, PlacementsEnd::AtQ, Reading::OURS).ok()?;
        // Every game has a whole set-up, but only the steps as far as the cell decide its stage.
        let is_last = |event| match site {
            Site::Landing => matches!(event, Event::Lander(_)),
            Site::CheesePlacement | Site::RockPlacement | Site::LargeRock => {
                event == Event::TerrainDone
            }
            _ => matches!(event, Event::Start | Event::Turn(..)),
        };
        let stage = trace.steps.iter().rfind(|step| is_last(step.event))?.so_far.stage();
        let name = format!("{}_{name}", SITES[site as usize].1);
        Some(Cell { stage, template, kind, name, events: trace.events() })
    })
}

fn fixed_games() -> Vec<FixedGame> {
    let mut games = Vec::new();
    for (site, _) in SITES {
        for Cell { stage, kind, name, mut events, .. } in cells(site) {
            let is_at_edge = matches!(kind, Kind::OffBoard | Kind::LastTile);
            for turns in 0..if is_at_edge || site.has_directions() { 4 } else { 1 } {
                games.push(FixedGame {
                    stage,
                    name: if turns == 0 { name.clone() } else { format!("{name}_turned_{turns}") },
                    input: script(&events),
                    // Each edge of the board has a test of its own, and an array to overrun.
                    is_repeat: turns > 0 && (kind != Kind::OffBoard || site == Site::UnderDig),
                });
                events = events.into_iter().map(rotated).collect();
            }
        }
    }
    let named = NAMED.iter().map(|&(stage, name, lines)| (stage, name, lines.to_owned()));
    for (stage, name, lines) in named.chain(named::on_the_last_layer()) {
        let (name, input) = (name.to_owned(), input_of(&lines));
        games.push(FixedGame { stage, name, input, is_repeat: false });
    }
    games
}

/// From lines that are joined by `; `.
pub fn input_of(lines: &str) -> String {
    lines.replace("; ", "\n") + "\n"
}
