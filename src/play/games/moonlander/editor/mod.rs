//! The level editor: paint a level, try it, and save it.
//!
//! Start with `Editor::press` below, which handles each key. `draft.rs` is the level being drawn,
//! `document.rs` saves it, `setting.rs` reads typed figures, and `panel.rs` draws the side panel.

mod document;
mod draft;
mod panel;
mod setting;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{env, mem};

use super::board::Grid;
use super::par::Par;
use crate::moonlander::{Game, Position};
use crate::play::choice::{Choice, Purpose};
use crate::play::draw::canvas::{Canvas, Point};
use crate::play::draw::colour::{TEXT, YELLOW};
use crate::play::draw::layout;
use crate::play::saving::home::Home;
use crate::play::shell::question::{self, Question};
use crate::play::shell::screen::{Next, Screen};
use crate::play::terminal::keys::Key;
pub use document::Document;
use draft::Brush;
use panel::{BRUSHES, HELP};
use setting::Setting;

/// What *New level* begins with: a lander, and the player beside it.
pub const BLANK_LEVEL: &str = "4 4\nq\n1\n20\n5 4\n";
const HINT: &str = "Pick a brush with 1 to 5, then paint with Space or the mouse.";
const NOT_KEPT: &str = "This cannot be kept among your levels. f saves it to a file.";

/// One drag of the mouse. However many tiles it paints, it is undone in one step.
#[derive(Default)]
struct Stroke {
    last_tile: Option<Position>,
    has_undo_step: bool,
}

/// What the latest question was about.
enum Asked {
    Setting(Setting),
    File,
    /// Whether to overwrite the file with this name, as it was typed.
    Overwrite(String),
}

pub struct Editor {
    home: Rc<Home>,
    document: Document,
    /// The oldest first. Those after `now` have been undone.
    versions: Vec<Game>,
    now: usize,
    par: Par,
    cursor: Position,
    brush: Brush,
    stroke: Stroke,
    asked: Option<Asked>,
    message: String,
    /// Where the board was last drawn, to make sense of clicks.
    grid: Option<Grid>,
    /// Where the list of brushes was last drawn.
    brush_list: Point,
}

impl Editor {
    pub fn new(home: Rc<Home>, document: Document) -> Editor {
        Editor {
            home,
            par: Par::search(document.latest.clone()),
            versions: vec![document.latest.clone()],
            document,
            now: 0,
            cursor: Position::DEFAULT_LANDER.rotated(),
            brush: Brush::Cheese,
            stroke: Stroke::default(),
            asked: None,
            message: HINT.to_owned(),
            grid: None,
            brush_list: Point::default(),
        }
    }

    fn draft(&self) -> &Game {
        &self.versions[self.now]
    }

    /// Every change, undo and redo ends here.
    fn go_to(&mut self, version: usize) {
        self.now = version;
        self.par = Par::search(self.draft().clone());
        if !self.document.keep(&self.home, &self.versions[version]) {
            self.message = NOT_KEPT.to_owned();
        }
    }

    fn change_to(&mut self, draft: Game) {
        if draft != *self.draft() {
            // The rest of a stroke replaces the version that its first tile made.
            let continues_stroke = mem::replace(&mut self.stroke.has_undo_step, true);
            self.versions.truncate(if continues_stroke { self.now } else { self.now + 1 });
            self.versions.push(draft);
            self.go_to(self.versions.len() - 1);
        }
    }

    /// Moves the cursor there, and paints the tiles on the way.
    fn paint(&mut self, from: Position, to: Position) {
        self.cursor = to;
        let mut draft = self.draft().clone();
        for tile in draft::line(from, to) {
            if let Err(refusal) = draft::paint(&mut draft, self.brush, tile) {
                self.message = refusal.to_owned();
            }
        }
        self.change_to(draft);
    }

    fn point_at(&mut self, point: Point) {
        let Some(grid) = self.grid else { return };
        let brushes = self.brush_list;
        let tile = grid.tile_at(point, self.cursor);
        let last_tile = mem::replace(&mut self.stroke.last_tile, tile);
        let listed = BRUSHES.get(point.y.wrapping_sub(brushes.y)).filter(|_| point.x >= brushes.x);
        match (tile, listed) {
            // There is only one lander and one player, so a drag moves them and paints no line.
            (Some(tile), _) if matches!(self.brush, Brush::Lander | Brush::Player) => {
                self.paint(tile, tile)
            }
            (Some(tile), _) => self.paint(last_tile.unwrap_or(tile), tile),
            (None, Some(&(brush, _))) => self.brush = brush,
            (None, None) => {}
        }
    }

    fn ask_setting(&mut self, setting: Setting, words: &'static str) -> Next {
        self.asked = Some(Asked::Setting(setting));
        Next::Ask(Question::typed(words, String::new()))
    }

    fn ask_file(&mut self) -> Next {
        self.asked = Some(Asked::File);
        let suggestion = self.document.file().map(|path| path.display().to_string());
        Next::Ask(Question::typed("Save as", suggestion.unwrap_or_default()))
    }

    fn save(&mut self, typed: &str, may_overwrite: bool) -> Next {
        let path = typed_path(typed, self.document.file());
        match self.document.save(&path, may_overwrite) {
            Ok(()) => self.message = format!("Saved as {typed}"),
            Err(error) if error.kind() == ErrorKind::AlreadyExists && path.is_file() => {
                self.asked = Some(Asked::Overwrite(typed.to_owned()));
                let asked = format!("{} exists. Overwrite it?", question::shown(typed));
                return Next::Ask(Question::YesOrNo(asked));
            }
            Err(error) => self.message = format!("Not saved: {typed}: {error}"),
        }
        Next::Stay
    }
}

/// The file that an answer names. `suggested` is used as it is, since it may not be valid text.
fn typed_path(typed: &str, suggested: Option<&Path>) -> PathBuf {
    match (suggested, typed.strip_prefix("~/"), env::var_os("HOME")) {
        (Some(suggested), ..) if suggested.to_string_lossy() == typed => suggested.to_owned(),
        (_, Some(rest), Some(home)) => Path::new(&home).join(rest),
        _ => typed.into(),
    }
}

impl Screen for Editor {
    fn draw(&mut self, canvas: &mut Canvas) {
        let (grid, panel) = Grid::arrange(canvas);
        grid.draw(canvas, self.draft(), self.cursor);
        grid.mark_cursor(canvas, self.cursor);
        self.brush_list = panel::draw(canvas, panel, self.draft(), &self.par, self.brush);
        self.grid = Some(grid);
        layout::title(canvas, "EDITOR", &self.document.title, "", &self.document.state());
        layout::message(canvas, &self.message, if self.message == HINT { TEXT } else { YELLOW });
        layout::key_bar(canvas, layout::SHARED_KEYS);
    }

    fn press(&mut self, key: Key) -> Next {
        if !matches!(key, Key::Drag(_)) {
            self.stroke = Stroke::default();
        }
        self.message = HINT.to_owned();
        match key {
            Key::Char('l') => return Next::Back,
            Key::Char('?') => return Next::Help(HELP),
            Key::Char('u') if self.now > 0 => self.go_to(self.now - 1),
            Key::Char('u') => self.message = "There is nothing to undo.".to_owned(),
            Key::Char('U') if self.now + 1 < self.versions.len() => self.go_to(self.now + 1),
            Key::Char('U') => self.message = "There is nothing to redo.".to_owned(),
            // This editor stays open underneath, so that one key never loses a level.
            Key::Char('r') => return Next::Open(Choice::Editor(None)),
            Key::Char('p') => {
                let text = draft::text(self.draft());
                return Next::Open(Choice::Text {
                    title: "your level".into(),
                    text,
                    purpose: Purpose::Try,
                });
            }
            Key::Char('t') => return self.ask_setting(Setting::Target, "Cheese to win"),
            Key::Char('o') => return self.ask_setting(Setting::Tank, "Oxygen in the tank"),
            Key::Char('P') => {
                return self.ask_setting(Setting::Pairs, "Portal pairs (- for no limit)");
            }
            Key::Char('H') => return self.ask_setting(Setting::Digs, "Holes (- for no limit)"),
            Key::Char('f') => return self.ask_file(),
            Key::Char(digit @ '1'..='5') => {
                (self.brush, _) = BRUSHES[digit as usize - '1' as usize]
            }
            Key::Click(point) | Key::Drag(point) => self.point_at(point),
            _ if key.confirms() => self.paint(self.cursor, self.cursor),
            _ => match key.direction() {
                Some(direction) => self.cursor = self.cursor.step(direction).unwrap_or(self.cursor),
                None => return Next::Unused,
            },
        }
        Next::Stay
    }

    fn answer(&mut self, typed: &str) -> Next {
        match self.asked.take() {
            Some(Asked::Setting(setting)) => {
                let mut draft = self.draft().clone();
                match setting.set(&mut draft, typed) {
                    Ok(()) => self.change_to(draft),
                    Err(refusal) => self.message = refusal.to_owned(),
                }
                Next::Stay
            }
            Some(Asked::File) => self.save(typed, false),
            Some(Asked::Overwrite(name)) => self.save(&name, true),
            None => Next::Stay,
        }
    }

    fn wants_ticks(&self) -> bool {
        self.par.is_pending()
    }

    fn close(&mut self) -> Vec<String> {
        self.document.exit_lines()
    }
}
