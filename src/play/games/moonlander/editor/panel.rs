//! The figures, brushes and keys beside the editor's board, and its help.

use super::draft::{Brush, Draft};
use crate::moonlander::game::Ration;
use crate::play::draw::canvas::{Canvas, Point};
use crate::play::draw::colour::{CYAN, DIM, GREEN, RED, TEXT, YELLOW};
use crate::play::draw::layout::{Keys, Panel};
use crate::play::games::moonlander::job::Job;
use crate::solve::Answer;
use crate::text::counted;

const HOPELESS: &str = "cannot be won";
const NOTHING_KNOWN: Answer = Answer { win: None, at_least: Some(0) };

/// A line in the list of brushes.
pub struct BrushEntry {
    pub key: char,
    pub brush: Brush,
    name: &'static str,
}

pub const BRUSHES: [BrushEntry; 5] = [
    BrushEntry { key: '1', brush: Brush::Cheese, name: "cheese" },
    BrushEntry { key: '2', brush: Brush::Rock, name: "rock" },
    BrushEntry { key: '3', brush: Brush::Lander, name: "lander" },
    BrushEntry { key: '4', brush: Brush::Player, name: "player" },
    BrushEntry { key: '5', brush: Brush::Eraser, name: "eraser" },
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
f              save it to a file, for: moonlander play moonlander FILE";

/// Gives where the list of brushes starts.
pub fn draw(
    canvas: &mut Canvas,
    mut panel: Panel,
    draft: &Draft,
    par: &Job<Answer>,
    held: Brush,
) -> Point {
    let limit = |count: u32, most| if count < most { count.to_string() } else { "no limit".into() };
    let Ration { pairs, digs } = draft.ration;
    panel.figure(canvas, "Target", &format!("{} cheese", draft.target), YELLOW);
    panel.figure(canvas, "Tank", &format!("{:.2} oxygen", draft.tank), CYAN);
    panel.figure(canvas, "Portal pairs", &limit(pairs.into(), Ration::NONE.pairs.into()), TEXT);
    panel.figure(canvas, "Holes", &limit(digs, Ration::NONE.digs), TEXT);
    let is_searching = par.is_running();
    let par = par_words(&par.latest().unwrap_or(NOTHING_KNOWN), is_searching);
    panel.figure(canvas, "Par", &par, if par == HOPELESS { RED } else { GREEN });
    panel.skip();
    panel.line(canvas, "Brush", DIM);
    let brushes = panel.at;
    for BrushEntry { key, brush, name } in BRUSHES {
        let (mark, colour) = if brush == held { ('>', YELLOW) } else { (' ', TEXT) };
        panel.line(canvas, &format!("{mark} {key} {name}"), colour);
    }
    panel.keys(canvas, KEYS);
    brushes
}

/// Says only what is proved.
pub fn par_words(answer: &Answer, is_searching: bool) -> String {
    let dots = if is_searching { "..." } else { "" };
    match (&answer.win, answer.is_proved()) {
        (Some(win), true) => counted(win.len(), "turn"),
        (Some(win), false) => format!("best known {}{dots}", win.len()),
        (None, true) => HOPELESS.to_owned(),
        (None, false) if is_searching => "searching...".to_owned(),
        (None, false) => "not known".to_owned(),
    }
}
