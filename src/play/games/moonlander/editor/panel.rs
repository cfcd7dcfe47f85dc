//! The figures, brushes and keys beside the editor's board, and its help.

use super::draft::Brush;
use crate::moonlander::game::{Game, Ration};
use crate::play::draw::canvas::{Canvas, Point};
use crate::play::draw::colour::{CYAN, DIM, TEXT, YELLOW};
use crate::play::draw::layout::{Keys, Panel};
use crate::play::games::moonlander::par::Par;

/// In the order of their keys, from 1.
pub const BRUSHES: [(Brush, &str); 5] = [
    (Brush::Cheese, "cheese"),
    (Brush::Rock, "rock"),
    (Brush::Lander, "lander"),
    (Brush::Player, "player"),
    (Brush::Eraser, "eraser"),
];
const KEYS: Keys = &[
    ("arrows wasd", "move the cursor"),
    ("Space, click", "paint"),
    ("t", "set the target"),
    ("o", "set the tank"),
    ("P H", "ration pairs, holes"),
    ("p", "try it"),
    ("f", "save to a file"),
];
pub const HELP: &str = "\
YOUR OWN LEVEL
Cheese and rocks go on all 32 layers. A level has one lander and one
player, so their brushes move them. The target is the cheese that wins;
if it is more than the surface has, players must dig or open portals.
Par is the fewest turns that win; \"best known\" may yet be beaten.
Each change is kept among your own levels at once.

KEYS
1 2 3 4 5      pick a brush; or click its name
arrows, wasd   move the cursor
Space, Enter   paint; or click and drag
t, o           type the target, or the oxygen in the tank
P, H           type how many portal pairs, or holes; - is no limit
p              try the level; l comes back here
f              save it to a file, for: moonlander play moonlander FILE
u U r l q      undo, redo, begin another, leave the editor, quit";

/// Gives where the list of brushes starts.
pub fn draw(canvas: &mut Canvas, mut panel: Panel, draft: &Game, par: &Par, held: Brush) -> Point {
    let limit = |count: u32, most| if count < most { count.to_string() } else { "no limit".into() };
    let Ration { pairs, digs } = draft.ration;
    panel.figure(canvas, "Target", &format!("{} cheese", draft.target), YELLOW);
    panel.figure(canvas, "Tank", &format!("{:.2} oxygen", draft.supplies.capacity), CYAN);
    panel.figure(canvas, "Portal pairs", &limit(pairs.into(), Ration::NONE.pairs.into()), TEXT);
    panel.figure(canvas, "Holes", &limit(digs, Ration::NONE.digs), TEXT);
    par.draw(canvas, &mut panel);
    panel.skip();
    panel.line(canvas, "Brush", DIM);
    let brushes = panel.at;
    for (key, (brush, name)) in (1..).zip(BRUSHES) {
        let (mark, colour) = if brush == held { ('>', YELLOW) } else { (' ', TEXT) };
        panel.line(canvas, &format!("{mark} {key} {name}"), colour);
    }
    panel.keys(canvas, KEYS);
    brushes
}
