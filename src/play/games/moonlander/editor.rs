//! The set-up phase, as an editor.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::{env, mem};

use super::board::Grid;
use super::draft::{Brush, Draft};
use super::view::open_draft;
use crate::moonlander::position::Position;
use crate::moonlander::setup;
use crate::play::draw::canvas::{Canvas, Point};
use crate::play::draw::colour::{CYAN, DIM, TEXT, YELLOW};
use crate::play::draw::layout::{self, Keys};
use crate::play::shell::files;
use crate::play::shell::screen::{Next, Screen};
use crate::play::shell::shared_keys::{self, SharedKey};
use crate::play::terminal::keys::Key;

const BRUSHES: [(char, Brush, &str); 5] = [
    ('1', Brush::Cheese, "cheese"),
    ('2', Brush::Rock, "rock"),
    ('3', Brush::Lander, "lander"),
    ('4', Brush::Player, "player"),
    ('5', Brush::Eraser, "eraser"),
];
const KEYS: Keys = &[
    ("arrows wasd", "move the cursor"),
    ("Space, click", "paint"),
    ("t", "set the target"),
    ("o", "set the tank"),
    ("p", "try it"),
    ("f", "save to a file"),
];
const HINT: &str = "Pick a brush with 1 to 5, then paint with Space or the mouse.";
/// The end of a long answer, which is what is being typed, stays in view.
const SHOWN_OF_ANSWER: usize = 50;
const HELP: &str = "\
A NEW LEVEL
Cheese and rocks go on all 32 layers. A level has one lander and one
player, so their brushes move them. The target is the cheese that wins;
if it is more than the surface has, players must dig or open portals.

KEYS
1 2 3 4 5      pick a brush; or click its name
arrows, wasd   move the cursor
Space, Enter   paint; or click and drag
t, o           type the target, or the oxygen in the tank
p              try the level; l comes back here
f              save it to a file, for: moonlander play moonlander FILE";

#[derive(Clone, Copy, PartialEq)]
enum Question {
    Target,
    Tank,
    File,
    Overwrite,
}

pub struct Editor {
    draft: Draft,
    past: Vec<Draft>,
    undone: Vec<Draft>,
    saved: Draft,
    cursor: Position,
    brush: Brush,
    question: Option<Question>,
    answer: String,
    message: String,
    showing_help: bool,
    /// Where the board and the list of brushes were drawn.
    drawn: Option<(Grid, Point)>,
}

impl Editor {
    pub fn new() -> Editor {
        Editor {
            draft: Draft::new(),
            past: Vec::new(),
            undone: Vec::new(),
            saved: Draft::new(),
            cursor: Position::DEFAULT_LANDER.rotated(),
            brush: Brush::Cheese,
            question: None,
            answer: String::new(),
            message: HINT.to_owned(),
            showing_help: false,
            drawn: None,
        }
    }

    fn change_to(&mut self, draft: Draft) {
        if draft != self.draft {
            self.past.push(mem::replace(&mut self.draft, draft));
            self.undone.clear();
        }
    }

    fn paint(&mut self) {
        let mut draft = self.draft.clone();
        match draft.paint(self.brush, self.cursor) {
            Ok(()) => self.change_to(draft),
            Err(refusal) => self.message = refusal.to_owned(),
        }
    }

    fn point_at(&mut self, point: Point) {
        let Some((grid, brushes)) = self.drawn else { return };
        if let Some(tile) = grid.tile_at(point, self.cursor) {
            self.cursor = tile;
            self.paint();
        } else if let (true, Some(&(_, brush, _))) =
            (point.x >= brushes.x, BRUSHES.get(point.y.wrapping_sub(brushes.y)))
        {
            self.brush = brush;
        }
    }

    fn ask(&mut self, question: Question) {
        self.question = Some(question);
        self.answer.clear();
    }

    fn type_key(&mut self, question: Question, key: Key) {
        match (question, key) {
            (Question::Overwrite, Key::Sign('y' | 'Y')) => self.save(files::replace),
            (Question::Overwrite, _) | (_, Key::Escape) => self.question = None,
            (_, Key::Sign(sign)) => self.answer.push(sign),
            (_, Key::Backspace) => _ = self.answer.pop(),
            (_, Key::Enter) if self.answer.is_empty() => self.question = None,
            (Question::File, Key::Enter) => self.save(files::create),
            (_, Key::Enter) => self.set_number(question),
            _ => {}
        }
    }

    fn set_number(&mut self, question: Question) {
        self.question = None;
        let target = self.answer.trim().parse().ok().and_then(setup::target);
        let tank = self.answer.trim().parse().ok().and_then(setup::capacity);
        match (question, target, tank) {
            (Question::Target, Some(target), _) => self.change_to(self.draft.with_target(target)),
            (Question::Target, None, _) => {
                self.message = "The target must be a whole number from 0 to 2147483647.".to_owned()
            }
            (_, _, Some(tank)) if tank.is_finite() => self.change_to(self.draft.with_tank(tank)),
            _ => {
                self.message = "The tank must be a number such as 20 or 20.5, 0 or more.".to_owned()
            }
        }
    }

    fn save(&mut self, write: fn(&Path, &str) -> io::Result<()>) {
        self.question = None;
        let path = match (self.answer.strip_prefix("~/"), env::var_os("HOME")) {
            (Some(rest), Some(home)) => Path::new(&home).join(rest),
            _ => self.answer.clone().into(),
        };
        match write(&path, &self.draft.text()) {
            Ok(()) => {
                self.saved = self.draft.clone();
                self.message = format!("Saved as {}", self.answer);
            }
            Err(error) if error.kind() == ErrorKind::AlreadyExists && path.is_file() => {
                self.question = Some(Question::Overwrite)
            }
            Err(error) => self.message = format!("Not saved: {}: {error}", self.answer),
        }
    }

    fn prompt(&self, question: Question) -> String {
        let hidden = self.answer.chars().count().saturating_sub(SHOWN_OF_ANSWER);
        let answer: String = self.answer.chars().skip(hidden).collect();
        match question {
            Question::Target => format!("Cheese to win: {answer}_"),
            Question::Tank => format!("Oxygen in the tank: {answer}_"),
            Question::File => format!("Save as: {answer}_"),
            Question::Overwrite => format!("{answer} exists. Overwrite it?"),
        }
    }
}

/// Steps to the last draft of `from`, if there is one.
fn step(draft: &mut Draft, from: &mut Vec<Draft>, to: &mut Vec<Draft>) {
    if let Some(other) = from.pop() {
        to.push(mem::replace(draft, other));
    }
}

impl Screen for Editor {
    fn draw(&mut self, canvas: &mut Canvas) {
        let (grid, mut panel) = Grid::arrange(canvas, 0);
        grid.draw(canvas, &self.draft.game(), self.cursor);
        grid.mark_cursor(canvas, self.cursor);
        panel.figure(canvas, "Target", &format!("{} cheese", self.draft.target), YELLOW);
        panel.figure(canvas, "Tank", &format!("{:.2} oxygen", self.draft.tank), CYAN);
        panel.skip();
        panel.line(canvas, "Brush", DIM);
        self.drawn = Some((grid, panel.at));
        for (key, brush, name) in BRUSHES {
            let (mark, ink) = if brush == self.brush { ('>', YELLOW) } else { (' ', TEXT) };
            panel.line(canvas, &format!("{mark} {key} {name}"), ink);
        }
        panel.keys(canvas, KEYS);
        let state = if self.draft == self.saved { "" } else { "not saved" };
        layout::title(canvas, "MOONLANDER", "new level", state);
        match self.question {
            Some(question) => layout::message(canvas, &self.prompt(question), YELLOW),
            None if self.message == HINT => layout::message(canvas, HINT, TEXT),
            None => layout::message(canvas, &self.message, YELLOW),
        }
        match self.question {
            Some(Question::Overwrite) => {
                layout::key_bar(canvas, &[("y", "overwrite"), ("n", "keep the file")])
            }
            Some(_) => layout::key_bar(canvas, &[("Enter", "done"), ("Esc", "cancel")]),
            None => shared_keys::key_bar(canvas, "clear", "levels"),
        }
        if self.showing_help {
            shared_keys::help(canvas, HELP, "start afresh", "leave the editor");
        }
    }

    fn press(&mut self, key: Key) -> Next {
        self.message = HINT.to_owned();
        if let Some(question) = self.question {
            self.type_key(question, key);
            return Next::Stay;
        }
        match (SharedKey::of(key), key) {
            (Some(SharedKey::Quit), _) => return Next::Quit,
            _ if self.showing_help => self.showing_help = false,
            (Some(SharedKey::Leave), _) => return Next::Back,
            (Some(SharedKey::Help), _) => self.showing_help = true,
            (Some(SharedKey::Undo), _) => step(&mut self.draft, &mut self.past, &mut self.undone),
            (Some(SharedKey::Redo), _) => step(&mut self.draft, &mut self.undone, &mut self.past),
            (Some(SharedKey::Restart), _) => self.change_to(Draft::new()),
            (_, Key::Sign('p')) => return Next::Open(open_draft(self.draft.text())),
            (_, Key::Sign('t')) => self.ask(Question::Target),
            (_, Key::Sign('o')) => self.ask(Question::Tank),
            (_, Key::Sign('f')) => self.ask(Question::File),
            (_, Key::Click(point) | Key::Drag(point)) => self.point_at(point),
            _ if key.confirms() => self.paint(),
            _ => {}
        }
        if let Some(&(_, brush, _)) = BRUSHES.iter().find(|(sign, ..)| key == Key::Sign(*sign)) {
            self.brush = brush;
        }
        if let Some(way) = key.direction() {
            self.cursor = self.cursor.step(way).unwrap_or(self.cursor);
        }
        Next::Stay
    }

    fn farewell(&self) -> Option<String> {
        let one_line = self.draft.text().trim_end().replace('\n', "  ");
        (self.draft != self.saved).then_some(format!(
            "Your level was not saved. To keep it:\n  echo '{one_line}' > my-level.txt\n"
        ))
    }
}
