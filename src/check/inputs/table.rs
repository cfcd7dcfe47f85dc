//! The table of rules by kinds of tile. One side has each place where a rule looks at a tile, and
//! the other each kind of tile. Every cell that can happen has a game.
//!
//! A game is a scene, which puts a tile of its kind to the right of the player, and then the
//! commands that use that tile. It is written as a template, in which `; ` ends a line, `6,7` is a
//! tile, `N` is the target and `T` the tank. So `T0` is a tank of ten times that.

use Kind::*;
use Site::*;

/// Where a rule looks at a tile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Site {
    Landing,
    CheesePlacement,
    RockPlacement,
    LargeRock,
    Start,
    Move,
    Dig,
    UnderDig,
    Jump,
    NearEnd,
    FarEnd,
    TripEnd,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Empty,
    /// An empty tile that is only just on the board.
    LastTile,
    OffBoard,
    Cheese,
    Rock,
    Lander,
    HoleDown,
    HoleUp,
    Portal,
}

/// With the words that name their games.
pub const SITES: [(Site, &str); 12] = [
    (Landing, "lander_on"),
    (CheesePlacement, "cheese_on"),
    (RockPlacement, "rock_on"),
    (LargeRock, "large_rock_on"),
    (Start, "player_on"),
    (Move, "move_onto"),
    (Dig, "dig_into"),
    (UnderDig, "dig_above"),
    (Jump, "jump_from"),
    (NearEnd, "near_portal_on"),
    (FarEnd, "far_portal_on"),
    (TripEnd, "trip_onto"),
];
pub const KINDS: [(Kind, &str); 9] = [
    (Empty, "empty"),
    (LastTile, "last_tile"),
    (OffBoard, "no_tile"),
    (Cheese, "cheese"),
    (Rock, "rock"),
    (Lander, "lander"),
    (HoleDown, "hole_down"),
    (HoleUp, "hole_up"),
    (Portal, "portal"),
];

impl Site {
    /// Whether a program may well have other code for each direction, or for each corner.
    pub fn has_directions(self) -> bool {
        matches!(self, LargeRock | Move | Dig | UnderDig | NearEnd | TripEnd)
    }
}

/// The cells that no game can reach.
pub fn is_impossible(site: Site, kind: Kind) -> bool {
    match site {
        // The lander comes first.
        Landing => !matches!(kind, Empty | LastTile | OffBoard),
        CheesePlacement | RockPlacement | LargeRock | Start => {
            matches!(kind, HoleDown | HoleUp | Portal)
        }
        // The tile above these is a rock too, does not exist, or is a hole down.
        UnderDig => matches!(kind, Rock | Lander | HoleUp),
        // The player cannot stand on the others.
        Jump => !matches!(kind, Empty | LastTile | HoleDown | HoleUp),
        Move | Dig | NearEnd | FarEnd | TripEnd => false,
    }
}

/// The game of a cell that is possible.
pub fn template(site: Site, kind: Kind) -> String {
    let column = match kind {
        // Under the last layer there is no tile, whatever the column.
        OffBoard if site != UnderDig => 10,
        LastTile => 9,
        _ => 7,
    };
    let tile = &format!("6,{column}");
    let beside = &format!("6,{}", column - 1);
    let lander = if kind == Lander || site == Landing { tile } else { "1,2" };
    let terrain = match kind {
        Cheese => "c 6,7; ",
        Rock => "r 6,7; ",
        _ => "",
    };
    let placement = match site {
        CheesePlacement => format!("c {tile}; "),
        RockPlacement => format!("r {tile}; "),
        LargeRock => format!("R 5,{} {tile}; ", column - 1),
        _ => String::new(),
    };
    // A second answer follows one that may be refused.
    let player = match (site, kind) {
        (Start, Empty | LastTile) => tile.clone(),
        (Start, _) => format!("{tile}; 3,5"),
        (Landing | CheesePlacement | RockPlacement | LargeRock, _) => "3,5".to_owned(),
        _ => beside.clone(),
    };
    let scene = if site == UnderDig { scene_below(kind) } else { scene(kind).to_owned() };
    let layer = u8::from(kind == HoleUp);
    // A last step shows what the tile holds once the player has left it.
    let commands = match site {
        Move => "; d; w".to_owned(),
        Dig | UnderDig => "; h d".to_owned(),
        Jump => "; d; j".to_owned(),
        NearEnd => "; t d 2 3,4".to_owned(),
        FarEnd => format!("; t w {layer} {tile}"),
        TripEnd => format!("; w; a; t d {layer} {beside}; d; w"),
        _ => String::new(),
    };
    let tank = if (site, kind) == (UnderDig, OffBoard) { "T0" } else { "T" };
    format!("{lander}; {terrain}{placement}q; N; {tank}; {player}{scene}{commands}")
}

/// The turns that make a tile which the set-up cannot. They leave the player at 6 6, beside it.
fn scene(kind: Kind) -> &'static str {
    match kind {
        HoleDown => "; h d",
        HoleUp => "; h d; d; j; a",
        Portal => "; t d 3 3,3",
        _ => "",
    }
}

/// The turns that put such a tile under an empty one, and leave the player beside that.
fn scene_below(kind: Kind) -> String {
    match kind {
        Cheese => "; d; a".to_owned(),
        HoleDown => "; h s; s; j; w; h d; s; j; w".to_owned(),
        Portal => "; t w 1 6,7".to_owned(),
        OffBoard => to_last_layer(),
        _ => String::new(),
    }
}

/// Digs down to layer 31, in the row below the player, and returns to the player's row and column.
pub fn to_last_layer() -> String {
    format!("; s{}; h a; a; j; d; w", "; h a; a; j; h d; d; j".repeat(15))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::inputs::cases::{self, Extent};
    use crate::check::{Case, PlacementsEnd, Stage};
    use crate::moonlander::setup::{self, Placement};
    use crate::moonlander::{Address, Board, Command, Entity, Event, Game, Position};

    fn kind_at(board: &Board, tile: Address) -> Kind {
        let Some(position) = tile.position() else { return OffBoard };
        match board.at(position) {
            Entity::Empty if [tile.row, tile.col].iter().any(|line| line % 9 == 0) => LastTile,
            Entity::Empty => Empty,
            Entity::Cheese => Cheese,
            Entity::Rock => Rock,
            Entity::Lander => Lander,
            Entity::HoleDown => HoleDown,
            Entity::HoleUp => HoleUp,
            Entity::Portal { .. } => Portal,
        }
    }

    fn tiles_of_turn(game: &Game, command: Command) -> Vec<(Site, Address)> {
        let player = game.player.address();
        let is_empty = |tile| matches!(kind_at(&game.board, tile), Empty | LastTile);
        match command {
            Command::Move(way) => {
                let mut tiles = vec![(Move, player.step(way))];
                let at = |tile: Address| tile.position().map(|tile| game.board.at(tile));
                while let Some(Entity::Portal { partner, .. }) = at(tiles.last().unwrap().1) {
                    tiles.push((TripEnd, partner.address().step(way)));
                }
                tiles
            }
            Command::Dig(Some(way)) if is_empty(player.step(way)) => {
                let below = Address { layer: player.layer + 1, ..player.step(way) };
                vec![(Dig, player.step(way)), (UnderDig, below)]
            }
            Command::Dig(Some(way)) => vec![(Dig, player.step(way))],
            Command::Portal(Some(way), far) if is_empty(player.step(way)) => {
                vec![(NearEnd, player.step(way)), (FarEnd, far)]
            }
            Command::Portal(Some(way), _) => vec![(NearEnd, player.step(way))],
            Command::Jump => vec![(Jump, player)],
            _ => Vec::new(),
        }
    }

    /// Works out, apart from the table, which tiles the rules look at in a game.
    fn cells_in(case: &Case) -> Vec<(Site, Kind)> {
        let mut cells = Vec::new();
        let mut game =
            Game::new(Board::new(Position::DEFAULT_LANDER), 99, 1e9, Position::DEFAULT_LANDER);
        for event in case.trial(PlacementsEnd::AtQ, |_| false).unwrap().trace.events() {
            let before = game.board.clone();
            let tiles = match event {
                Event::Lander(tile) => {
                    game.board = setup::land(tile);
                    let kind = kind_at(&before, tile);
                    cells.push((Landing, if kind == Lander { Empty } else { kind }));
                    continue;
                }
                Event::Placed(placement) | Event::NotPlaced(placement, _) => {
                    _ = setup::place(&mut game.board, placement);
                    let site = match placement {
                        Placement::Cheese(_) => CheesePlacement,
                        Placement::Rock(_) => RockPlacement,
                        Placement::LargeRock(..) => LargeRock,
                    };
                    placement.corners().map(|corner| (site, corner)).into()
                }
                Event::Player(tile, _) => {
                    game.player = tile.position().unwrap_or(game.player);
                    vec![(Start, tile)]
                }
                Event::Turn(command, _) => {
                    let tiles = tiles_of_turn(&game, command);
                    _ = game.take_turn(command);
                    tiles
                }
                _ => continue,
            };
            cells.extend(tiles.into_iter().map(|(site, tile)| (site, kind_at(&before, tile))));
        }
        cells
    }

    #[test]
    fn every_cell_has_a_game_that_reaches_it_or_is_listed_as_impossible() {
        let cases_of = |stage| cases::fixed(stage, Extent::Whole);
        let fixed: Vec<_> = Stage::Portals.so_far().flat_map(cases_of).collect();
        let reached: Vec<_> = fixed.iter().flat_map(cells_in).collect();
        for (site, _) in SITES {
            for (kind, _) in KINDS {
                assert_ne!(
                    reached.contains(&(site, kind)),
                    is_impossible(site, kind),
                    "{site:?} {kind:?}"
                );
            }
        }
    }

    #[test]
    fn no_random_game_reaches_a_cell_that_is_listed_as_impossible() {
        for case in Stage::Portals.so_far().flat_map(|stage| cases::random(stage, 600, 1)) {
            for (site, kind) in cells_in(&case) {
                assert!(!is_impossible(site, kind), "{site:?} {kind:?}");
            }
        }
    }
}
