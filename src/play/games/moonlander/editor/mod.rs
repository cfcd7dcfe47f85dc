//! The level editor: paint a level, try it, and save it.
//!
//! Start with `Editor::press` below, which handles each key. `draft.rs` is the level being drawn,
//! `document.rs` saves it, `question.rs` reads typed answers, and `panel.rs` draws the side panel.

mod document;
mod draft;
mod panel;
mod question;
#[cfg(test)]
mod tests;

use std::io::ErrorKind;
use std::mem;
use std::rc::Rc;

use super::board::Grid;
use super::job::{Job, start_solving};
use super::view::open_draft;
use crate::level_file::Level;
use crate::moonlander::position::Position;
use crate::play::draw::canvas::{Canvas, Point};
use crate::play::draw::colour::{TEXT, YELLOW};
use crate::play::draw::layout;
use crate::play::shell::question::{Answer, Typing, is_yes};
use crate::play::shell::saving::home::Home;
use crate::play::shell::screen::{Next, Screen};
use crate::play::shell::shared_keys::{self, SharedKey};
use crate::play::terminal::keys::Key;
use crate::solve;
use draft::{Brush, Draft};
use panel::{BRUSHES, HELP};

use document::Document;
pub use document::Origin;
use question::{Question, Setting};

const HINT: &str = "Pick a brush with 1 to 5, then paint with Space or the mouse.";
const NOT_KEPT: &str = "This cannot be kept among your levels. f saves it to a file.";

/// What undo brings back.
struct Version {
    draft: Draft,
    /// Which of the editor's documents it belongs to.
    document: usize,
}

/// One drag of the mouse. However many tiles it paints, it is undone in one step.
#[derive(Default)]
struct Stroke {
    last_tile: Option<Position>,
    has_undo_step: bool,
}

pub struct Editor {
    home: Rc<Home>,
    /// One for each level: clearing begins another.
    documents: Vec<Document>,
    now: Version,
    past: Vec<Version>,
    undone: Vec<Version>,
    par: Job<solve::Answer>,
    cursor: Position,
    brush: Brush,
    stroke: Stroke,
    question: Option<Question>,
    answer: Answer,
    message: String,
    showing_help: bool,
    /// Where the board was last drawn, to make sense of clicks.
    grid: Option<Grid>,
    /// Where the list of brushes was last drawn.
    brush_list: Point,
}

impl Editor {
    pub fn new(home: Rc<Home>) -> Editor {
        Editor::with(home, Document::blank(), Draft::new())
    }

    pub fn open(home: Rc<Home>, name: &str, level: &Level, origin: Origin) -> Editor {
        Editor::with(home, Document::of(name, level, origin), Draft::of(&level.start))
    }

    fn with(home: Rc<Home>, document: Document, draft: Draft) -> Editor {
        Editor {
            home,
            documents: vec![document],
            par: start_solving(draft.game()),
            now: Version { draft, document: 0 },
            past: Vec::new(),
            undone: Vec::new(),
            cursor: Position::DEFAULT_LANDER.rotated(),
            brush: Brush::Cheese,
            stroke: Stroke::default(),
            question: None,
            answer: Answer::default(),
            message: HINT.to_owned(),
            showing_help: false,
            grid: None,
            brush_list: Point::default(),
        }
    }

    fn document(&mut self) -> &mut Document {
        &mut self.documents[self.now.document]
    }

    /// Every change comes through here. Gives the version that it replaces.
    fn show(&mut self, version: Version) -> Version {
        self.par = start_solving(version.draft.game());
        if !self.documents[version.document].keep(&self.home, &version.draft) {
            self.message = NOT_KEPT.to_owned();
        }
        mem::replace(&mut self.now, version)
    }

    fn change_to(&mut self, draft: Draft, document: usize) {
        if draft != self.now.draft {
            let before = self.show(Version { draft, document });
            if !self.stroke.has_undo_step {
                self.stroke.has_undo_step = true;
                self.past.push(before);
            }
            self.undone.clear();
        }
    }

    fn undo(&mut self) {
        if let Some(version) = self.past.pop() {
            let replaced = self.show(version);
            self.undone.push(replaced);
        } else {
            self.message = "There is nothing to undo.".to_owned();
        }
    }

    fn redo(&mut self) {
        if let Some(version) = self.undone.pop() {
            let replaced = self.show(version);
            self.past.push(replaced);
        } else {
            self.message = "There is nothing to redo.".to_owned();
        }
    }

    fn begin_another(&mut self) {
        self.documents.push(Document::blank());
        self.change_to(Draft::new(), self.documents.len() - 1);
    }

    /// Moves the cursor there, and paints the tiles on the way.
    fn paint(&mut self, from: Position, to: Position) {
        self.cursor = to;
        let mut draft = self.now.draft.clone();
        for tile in draft::line(from, to) {
            if let Err(refusal) = draft.paint(self.brush, tile) {
                self.message = refusal.to_owned();
            }
        }
        self.change_to(draft, self.now.document);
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
            (None, Some(entry)) => self.brush = entry.brush,
            (None, None) => {}
        }
    }

    fn pick_or_move(&mut self, key: Key) -> Next {
        if let Some(entry) = BRUSHES.iter().find(|entry| key == Key::Char(entry.key)) {
            self.brush = entry.brush;
        } else if let Some(direction) = key.direction() {
            self.cursor = self.cursor.step(direction).unwrap_or(self.cursor);
        } else {
            return Next::Unused;
        }
        Next::Stay
    }

    fn ask(&mut self, question: Question) {
        self.question = Some(question);
        let file = self.document().file().filter(|_| question == Question::File);
        let suggestion = file.map(|path| path.display().to_string());
        self.answer = suggestion.map(Answer::suggesting).unwrap_or_default();
    }

    fn type_key(&mut self, question: Question, key: Key) {
        let typing = match question {
            Question::Overwrite if is_yes(key) => Typing::Done,
            Question::Overwrite => Typing::Cancelled,
            _ => self.answer.press(key),
        };
        match (typing, question) {
            (Typing::Unfinished, _) => {}
            (Typing::Cancelled, _) => self.question = None,
            (Typing::Done, Question::Overwrite) => self.save(true),
            (Typing::Done, Question::File) => self.save(false),
            (Typing::Done, Question::Setting(setting)) => self.set(setting),
        }
    }

    fn set(&mut self, setting: Setting) {
        self.question = None;
        let mut draft = self.now.draft.clone();
        match setting.set(&mut draft, &self.answer.text) {
            Ok(()) => self.change_to(draft, self.now.document),
            Err(refusal) => self.message = refusal.to_owned(),
        }
    }

    fn save(&mut self, may_overwrite: bool) {
        self.question = None;
        let path = question::path(&self.answer, self.documents[self.now.document].file());
        match self.document().save(&path, may_overwrite) {
            Ok(()) => self.message = format!("Saved as {}", self.answer.text),
            Err(error) if error.kind() == ErrorKind::AlreadyExists && path.is_file() => {
                self.question = Some(Question::Overwrite)
            }
            Err(error) => self.message = format!("Not saved: {}: {error}", self.answer.text),
        }
    }
}

impl Screen for Editor {
    fn draw(&mut self, canvas: &mut Canvas) {
        let (grid, panel) = Grid::arrange(canvas, 0);
        grid.draw(canvas, &self.now.draft.game(), self.cursor);
        grid.mark_cursor(canvas, self.cursor);
        self.brush_list = panel::draw(canvas, panel, &self.now.draft, &self.par, self.brush);
        self.grid = Some(grid);
        let document = self.document();
        layout::title(canvas, "MOONLANDER", &document.title, "", &document.state());
        if let Some(question) = self.question {
            question.draw(canvas, &self.answer);
        } else {
            layout::message(
                canvas,
                &self.message,
                if self.message == HINT { TEXT } else { YELLOW },
            );
            shared_keys::key_bar(canvas, "clear", "levels");
        }
        if self.showing_help {
            shared_keys::help(canvas, HELP, "begin another", "leave the editor");
        }
    }

    fn press(&mut self, key: Key) -> Next {
        match key {
            Key::Tick => return Next::Stay,
            Key::Drag(_) => {}
            _ => self.stroke = Stroke::default(),
        }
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
            (Some(SharedKey::Undo), _) => self.undo(),
            (Some(SharedKey::Redo), _) => self.redo(),
            (Some(SharedKey::Restart), _) => self.begin_another(),
            (_, Key::Char('p')) => return Next::Open(open_draft(self.now.draft.text())),
            (_, Key::Char('t')) => self.ask(Question::Setting(Setting::Target)),
            (_, Key::Char('o')) => self.ask(Question::Setting(Setting::Tank)),
            (_, Key::Char('P')) => self.ask(Question::Setting(Setting::Pairs)),
            (_, Key::Char('H')) => self.ask(Question::Setting(Setting::Digs)),
            (_, Key::Char('f')) => self.ask(Question::File),
            (_, Key::Click(point) | Key::Drag(point)) => self.point_at(point),
            _ if key.confirms() => self.paint(self.cursor, self.cursor),
            _ => return self.pick_or_move(key),
        }
        Next::Stay
    }

    fn is_typing(&self) -> bool {
        matches!(self.question, Some(Question::Setting(_) | Question::File))
    }

    fn is_animating(&self) -> bool {
        self.par.is_running()
    }

    fn exit_message(&self) -> Option<String> {
        let exit_message: String = self.documents.iter().map(Document::exit_message).collect();
        if exit_message.is_empty() { None } else { Some(exit_message) }
    }
}
