//! Holds the sentences to the engine's own games, over random inputs.

use super::fact::{FIGURES, Fact, Question};
use super::moment::{Link, name, place};
use super::{MOST_CHARACTERS, answer, chain};
use crate::check::inputs::cases;
use crate::check::{PlacementsEnd, Stage, Trace};
use crate::moonlander::{Event, Game, Outcome, Position, Reading, protocol};
use crate::text::Reader;

/// A trace, with the whole game after each step from the start of play.
struct Sample {
    trace: Trace,
    games: Vec<Option<Game>>,
}

fn samples() -> impl Iterator<Item = Sample> {
    let stages = [Stage::Endings, Stage::Quakes, Stage::Layers, Stage::Portals];
    let cases = stages.into_iter().flat_map(|stage| cases::random(stage, 100, 1));
    let cases = cases.chain(cases::fixed(Stage::Portals, cases::Extent::Short));
    cases.zip(Reading::all().collect::<Vec<_>>().into_iter().cycle()).map(|(case, reading)| {
        let input = case.trial(PlacementsEnd::AtQ, |_| false).unwrap().trace.input;
        let mut games = Vec::new();
        let mut observer = |_, game: Option<&Game>, _| games.push(game.cloned());
        let reader = Reader::from_bytes("", input.as_str());
        protocol::replay(reader, reading, std::io::sink(), &mut observer).unwrap();
        Sample { trace: Trace::of("", input, PlacementsEnd::AtQ, reading).unwrap(), games }
    })
}

/// A figure as the board prints it, or what else stands for a fact.
fn value(game: &Game, fact: Fact) -> String {
    match fact {
        Fact::Held => game.supplies.held.to_string(),
        Fact::Delivered => game.supplies.delivered.to_string(),
        Fact::Oxygen => format!("{:.2}", game.supplies.oxygen),
        Fact::Rate if game.supplies.rate == 1.0 => "1".to_owned(),
        Fact::Rate => format!("{:.6}", game.supplies.rate),
        Fact::Player => place(game.player.on_layer(0)),
        Fact::Tile(tile) => name(game.board.at(tile)).to_owned(),
        _ => String::new(),
    }
}

/// The figures, the player, and the tiles in the player's column on this layer and the next.
fn facts(game: &Game) -> Vec<Fact> {
    let column = game.player.whole_layer().filter(|tile| tile.col() == game.player.col());
    let tiles = column.flat_map(|tile| [Some(tile), tile.below()]).flatten().map(Fact::Tile);
    FIGURES.into_iter().chain([Fact::Player]).chain(tiles).collect()
}

/// Reads each "the rock at 1 2 on layer 3" back, and looks for it just before or after its step.
fn count_things_in_place(link: &Link, games: &[Option<Game>]) -> usize {
    let [Some(before), Some(after)] = &games[link.step - 1..=link.step] else { return 0 };
    let words: Vec<_> =
        link.sentence.split(' ').map(|word| word.trim_end_matches([',', '.'])).collect();
    let mut count = 0;
    for index in 1..words.len() {
        let [thing, "at" | "from", row, col, ref rest @ ..] = words[index - 1..] else { continue };
        let (Ok(row), Ok(col)) = (row.parse(), col.parse()) else { continue };
        let layer = match rest {
            ["on" | "from", "layer", layer, ..] => layer,
            _ => "0",
        };
        let tile = Position::new(layer.parse().unwrap(), row, col).unwrap();
        let is_there = |game: &Game| match thing {
            "player" => game.player == tile,
            "one" => name(game.board.at(tile)) == "portal",
            _ => name(game.board.at(tile)).contains(thing),
        };
        assert!(thing == "be" || is_there(before) || is_there(after), "{}", link.sentence);
        count += 1;
    }
    count
}

#[test]
fn a_fact_is_put_down_to_a_step_that_gave_it_its_value() {
    let mut changes = 0;
    for Sample { trace, games } in samples() {
        for step in 1..games.len() {
            let [Some(before), Some(game)] = &games[step - 1..=step] else { continue };
            for fact in facts(game) {
                let right = value(game, fact);
                if value(before, fact) == right {
                    continue;
                }
                let link = answer(&trace, Question { fact, step }).unwrap();
                assert_eq!(link.step, step, "{fact:?} in {:?}", trace.input);
                let is_tile = matches!(fact, Fact::Tile(_));
                assert!(is_tile || link.sentence.contains(&right), "{right}: {}", link.sentence);
                changes += 1;
            }
        }
    }
    assert!(changes > 1000, "only {changes} changes");
}

#[test]
fn every_turn_has_a_short_chain_that_agrees_with_the_game() {
    let mut things = 0;
    for Sample { trace, games } in samples() {
        for (step, game) in games.iter().enumerate() {
            let (Event::Turn(_, turn), Some(game)) = (trace.steps[step].event, game) else {
                continue;
            };
            let mut story = |fact| {
                let links = chain(&trace, vec![Question { fact, step }]);
                assert_eq!(links.last().unwrap().step, step);
                things +=
                    links.iter().map(|link| count_things_in_place(link, &games)).sum::<usize>();
                let sentences: Vec<_> = links.into_iter().map(|link| link.sentence).collect();
                assert!(sentences.join(" ").len() <= MOST_CHARACTERS);
                sentences.last().unwrap().clone()
            };
            assert_eq!(story(Fact::Command).contains("refused"), turn.is_err());
            assert_eq!(story(Fact::Win).contains("is won"), game.outcome == Some(Outcome::Won));
            assert_eq!(story(Fact::Loss).contains("is lost"), game.outcome == Some(Outcome::Lost));
        }
    }
    assert!(things > 1000, "only {things} things were named");
}
