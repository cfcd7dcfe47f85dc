//! The board as text, byte for byte.

use super::board::{Board, Entity};
use super::fixed_point::push_fixed;
use super::game::Supplies;
use super::position::{LAYERS, Position, SIDE};

pub const RULE: &str = "+---+---+---+---+---+---+---+---+---+---+\n";
pub const TITLE: &str = "|       C S   M O O N L A N D E R       |\n";
const EMPTY_ROW: &str = "|   |   |   |   |   |   |   |   |   |   |\n";

pub type Glyph = [u8; 3];
pub const GLYPHS: [Glyph; 8] =
    [*b"   ", *b"<(]", *b"^^^", *br"/|\", *br"\O/", *br"/O\", *b"~~~", PLAYER];
pub const PLAYER: Glyph = *b"0.0";

pub fn glyph(entity: Entity) -> Glyph {
    let [empty, cheese, rock, lander, hole_down, hole_up, portal, _] = GLYPHS;
    match entity {
        Entity::Empty => empty,
        Entity::Cheese => cheese,
        Entity::Rock => rock,
        Entity::Lander => lander,
        Entity::HoleDown => hole_down,
        Entity::HoleUp => hole_up,
        Entity::Portal { .. } => portal,
    }
}

/// What stands before each figure: held, delivered, oxygen, capacity and rate.
pub const BEFORE_FIGURES: [&str; 5] =
    ["Player Cheese: ", "     Lander Cheese: ", "\nOxy: ", " / ", "  @  "];
pub const AFTER_FIGURES: &str = " / move\n";

/// Little changes from one board to the next, so the printer keeps what it has drawn.
/// It serves one game.
pub struct Printer {
    /// For each layer, turned each way, at a revision of the board.
    grids: Vec<[Kept<u64>; 4]>,
    cheese: Kept<(u32, u32)>,
    /// Of the capacity and the rate. Bits, because 0 and -0 are equal but print differently.
    tank: Kept<(u64, u64)>,
}

/// Text, and what it shows.
#[derive(Clone, Default)]
struct Kept<T> {
    shows: Option<T>,
    text: Vec<u8>,
}

impl<T: PartialEq> Kept<T> {
    fn or_draw(&mut self, wanted: T, draw: impl FnOnce(&mut Vec<u8>)) -> &[u8] {
        if self.shows.as_ref() != Some(&wanted) {
            self.redraw(wanted, draw);
        }
        &self.text
    }

    #[cold]
    fn redraw(&mut self, wanted: T, draw: impl FnOnce(&mut Vec<u8>)) {
        self.shows = Some(wanted);
        self.text.clear();
        draw(&mut self.text);
    }
}

impl Printer {
    pub fn new() -> Printer {
        let grids = vec![Default::default(); LAYERS.into()];
        Printer { grids, cheese: Kept::default(), tank: Kept::default() }
    }

    /// The player's layer, or the surface before there is a player.
    #[inline(always)]
    pub fn print_board(
        &mut self,
        out: &mut Vec<u8>,
        board: &Board,
        player: Option<Position>,
        supplies: &Supplies,
    ) {
        let (start, shown) = (out.len(), player.unwrap_or_else(|| board.lander()));
        let grid = &mut self.grids[usize::from(shown.layer())][usize::from(board.quarter_turns())];
        out.extend_from_slice(grid.or_draw(board.revision(), |text| draw_grid(text, board, shown)));
        if let Some(player) = player {
            draw(&mut out[start..], player, PLAYER);
        }
        self.print_supplies(out, supplies);
    }

    fn print_supplies(&mut self, out: &mut Vec<u8>, supplies: &Supplies) {
        let Supplies { held, delivered, oxygen, capacity, rate } = *supplies;
        let [to_held, to_delivered, to_oxygen, to_capacity, to_rate] = BEFORE_FIGURES;
        out.extend_from_slice(self.cheese.or_draw((held, delivered), |text| {
            text.extend(format!("{to_held}{held}{to_delivered}{delivered}{to_oxygen}").bytes());
        }));
        push_fixed::<2>(out, oxygen);
        out.extend_from_slice(self.tank.or_draw((capacity.to_bits(), rate.to_bits()), |text| {
            text.extend(to_capacity.as_bytes());
            push_fixed::<2>(text, capacity);
            text.extend(to_rate.as_bytes());
            push_fixed::<6>(text, rate);
            text.extend(AFTER_FIGURES.as_bytes());
            text.extend(RULE.as_bytes());
        }));
    }
}

fn draw_grid(text: &mut Vec<u8>, board: &Board, on_layer: Position) {
    let rows = [EMPTY_ROW, RULE].concat().repeat(SIDE.into());
    text.extend([RULE, TITLE, RULE, &rows].concat().bytes());
    for position in on_layer.whole_layer() {
        draw(text, position, glyph(board.at(position)));
    }
}

fn draw(grid: &mut [u8], position: Position, glyph: Glyph) {
    let line = 3 + 2 * usize::from(position.row());
    let start = line * RULE.len() + 4 * usize::from(position.col()) + 1;
    grid[start..start + glyph.len()].copy_from_slice(&glyph);
}
