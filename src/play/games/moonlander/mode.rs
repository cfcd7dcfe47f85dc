//! What the keys are being used for, and the marks on the board that go with it.

use super::board::{CURSOR, Grid};
use crate::direction::Direction;
use crate::moonlander::game::Ration;
use crate::moonlander::turn::{Action, Refusal, Turn};
use crate::moonlander::{Command, Entity, Game, Position};
use crate::play::draw::canvas::Canvas;
use crate::play::draw::colour::GREEN;
use crate::solve::Walks;

#[derive(Clone, Copy, Default)]
pub enum Mode {
    #[default]
    Walking,
    /// Walking, while the panel introduces the chapter with this index.
    Introducing(usize),
    /// Looking at another layer: the one that this tile is on.
    Looking(Position),
    /// Choosing the side to dig on.
    Digging,
    /// Choosing the side for the near portal.
    Opening,
    /// The side for the near portal, and the cursor for the far one.
    Aiming(Direction, Position),
}

impl Mode {
    /// Whether a direction or a click moves the player.
    pub fn is_on_foot(self) -> bool {
        matches!(self, Mode::Walking | Mode::Introducing(_) | Mode::Looking(_))
    }

    pub fn draw_marks(self, game: &Game, grid: Grid, canvas: &mut Canvas) {
        for direction in Direction::ALL {
            let is_valid = match self {
                Mode::Digging => game.precondition(Command::Dig(Some(direction))).is_ok(),
                Mode::Opening => game.empty_neighbour(Some(direction)).is_ok(),
                _ => false,
            };
            if let Some(tile) = game.player.step(direction).filter(|_| is_valid) {
                grid.mark_valid(canvas, tile);
            }
        }
        if let Mode::Aiming(direction, cursor) = self {
            for tile in cursor.whole_layer() {
                match game.precondition(Command::Portal(Some(direction), tile.address())) {
                    Ok(_) => grid.mark_valid(canvas, tile),
                    Err(Refusal::FarTileIsNearTile) => grid.label(canvas, tile, "O", CURSOR),
                    Err(_) => {}
                }
            }
            match step_through(game, direction, cursor).map(|turn| turn.action) {
                Ok(Action::Move { to, .. }) if to.layer() == cursor.layer() => {
                    grid.label(canvas, to, "@", CURSOR)
                }
                _ => {}
            }
            grid.mark_cursor(canvas, cursor);
        }
    }

    pub fn keys(self, ration: Ration) -> Vec<(&'static str, &'static str)> {
        match self {
            Mode::Introducing(_) => {
                [vec![("Enter", "start, or just move")], walking_keys(ration)].concat()
            }
            Mode::Walking | Mode::Looking(_) => walking_keys(ration),
            Mode::Digging | Mode::Opening => {
                vec![("arrows wasd", "pick a side (+)"), ("Esc", "cancel")]
            }
            Mode::Aiming(..) => vec![
                ("arrows wasd", "aim at a tile (+)"),
                ("< >", "layer up, down"),
                ("Enter, click", "open"),
                ("Esc", "cancel"),
            ],
        }
    }
}

/// Only the keys that the level has a use for.
fn walking_keys(ration: Ration) -> Vec<(&'static str, &'static str)> {
    let mut keys = vec![("arrows wasd", "move")];
    if ration.digs > 0 {
        keys.extend([("h", "dig a hole"), ("j", "jump")]);
    }
    if ration.pairs > 0 {
        keys.push(("t", "open portals"));
    }
    if ration == Ration::NONE {
        keys.push(("m", "moonquake"));
    }
    if ration.digs > 0 || ration.pairs > 0 {
        keys.push(("< >", "look up, down"));
    }
    keys.push(("i", "hint"));
    keys
}

/// What opening a pair and stepping into it would do.
pub fn step_through(game: &Game, direction: Direction, far: Position) -> Result<Turn, Refusal> {
    let mut trial = game.clone();
    trial.take_turn(Command::Portal(Some(direction), far.address()))?;
    trial.take_turn(Command::Move(direction))
}

/// The tiles to shade: the player could stand on them, but cannot walk there alive.
pub fn out_of_reach(game: &Game, shown: Position) -> Vec<Position> {
    let reachable = Vec::from_iter(Walks::new(game).map(|walk| walk.end).chain([game.player]));
    let is_ground = |&tile: &Position| {
        !matches!(game.board.at(tile), Entity::Rock | Entity::Lander | Entity::Portal { .. })
    };
    shown.whole_layer().filter(is_ground).filter(|tile| !reachable.contains(tile)).collect()
}

pub fn draw_hint(game: &Game, hint: Command, shown: Position, grid: Grid, canvas: &mut Canvas) {
    let near = match hint {
        Command::Move(direction)
        | Command::Dig(Some(direction))
        | Command::Portal(Some(direction), _) => game.player.step(direction),
        _ => Some(game.player),
    };
    if let Some(tile) = near.filter(|tile| tile.layer() == shown.layer()) {
        grid.mark(canvas, tile, GREEN, ["*", "*"]);
    }
    if let Ok(Action::OpenPortals { far, .. }) = game.precondition(hint) {
        grid.mark(canvas, far, GREEN, ["*", "*"]);
        grid.label(canvas, far, &format!("L{:<2}", far.layer()), GREEN);
    }
}
