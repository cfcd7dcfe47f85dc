//! The board as text, byte for byte.

use std::mem;

use super::board::{Board, Entity};
use super::game::Supplies;
use super::position::{Position, SIDE};
use super::two_places::push_two_places;

pub const RULE: &str = "+---+---+---+---+---+---+---+---+---+---+\n";
pub const TITLE: &str = "|       C S   M O O N L A N D E R       |\n";
const EMPTY_ROW: &str = "|   |   |   |   |   |   |   |   |   |   |\n";

pub type Glyph = [u8; 3];
pub const PLAYER: Glyph = *b"0.0";

pub fn glyph(entity: Entity) -> Glyph {
    match entity {
        Entity::Empty => *b"   ",
        Entity::Cheese => *b"<(]",
        Entity::Rock => *b"^^^",
        Entity::Lander => *br"/|\",
        Entity::HoleDown => *br"\O/",
        Entity::HoleUp => *br"/O\",
        Entity::Portal { .. } => *b"~~~",
    }
}

/// Little changes from one board to the next, so the printer keeps the last
/// one and redraws only what did. It serves one game.
pub struct Printer {
    frame: Vec<u8>,
    grid_bytes: usize,
    /// The layer and the board's revision that the grid shows.
    grid_shows: Option<(u8, u64)>,
    player_drawn_at: Option<Position>,
    /// The figures that `before_oxygen` and `after_oxygen` show.
    figures_shown: Option<(u32, u32, u64, u64)>,
    before_oxygen: String,
    after_oxygen: String,
}

impl Printer {
    pub fn new() -> Printer {
        let rows = [EMPTY_ROW, RULE].concat().repeat(SIDE.into());
        let frame = [RULE, TITLE, RULE, &rows].concat().into_bytes();
        Printer {
            grid_bytes: frame.len(),
            frame,
            grid_shows: None,
            player_drawn_at: None,
            figures_shown: None,
            before_oxygen: String::new(),
            after_oxygen: String::new(),
        }
    }

    /// The player's layer, or the surface before there is a player.
    pub fn print_board(
        &mut self,
        board: &Board,
        player: Option<Position>,
        supplies: &Supplies,
    ) -> &[u8] {
        self.draw_tiles(board, player.unwrap_or(board.lander()));
        self.draw_player(board, player);
        self.draw_supplies(supplies);
        &self.frame
    }

    fn draw_tiles(&mut self, board: &Board, on_layer: Position) {
        let wanted = Some((on_layer.layer(), board.revision()));
        if self.grid_shows != wanted {
            for position in on_layer.whole_layer() {
                self.draw(position, glyph(board.at(position)));
            }
            self.grid_shows = wanted;
            self.player_drawn_at = None;
        }
    }

    fn draw_player(&mut self, board: &Board, player: Option<Position>) {
        if let Some(left) = mem::replace(&mut self.player_drawn_at, player) {
            self.draw(left, glyph(board.at(left)));
        }
        if let Some(player) = player {
            self.draw(player, PLAYER);
        }
    }

    fn draw(&mut self, position: Position, glyph: Glyph) {
        let line = 3 + 2 * usize::from(position.row());
        let start = line * RULE.len() + 4 * usize::from(position.col()) + 1;
        self.frame[start..start + glyph.len()].copy_from_slice(&glyph);
    }

    fn draw_supplies(&mut self, supplies: &Supplies) {
        let Supplies { held, delivered, oxygen, capacity, rate } = *supplies;
        // Bits, because 0 and -0 are equal but print differently.
        let wanted = Some((held, delivered, capacity.to_bits(), rate.to_bits()));
        if self.figures_shown != wanted {
            self.before_oxygen =
                format!("Player Cheese: {held}     Lander Cheese: {delivered}\nOxy: ");
            self.after_oxygen = format!(" / {capacity:.2}  @  {rate:.6} / move\n{RULE}");
            self.figures_shown = wanted;
        }
        self.frame.truncate(self.grid_bytes);
        self.frame.extend_from_slice(self.before_oxygen.as_bytes());
        push_two_places(&mut self.frame, oxygen);
        self.frame.extend_from_slice(self.after_oxygen.as_bytes());
    }
}
