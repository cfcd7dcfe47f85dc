//! A list of screens to open.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs;
use std::ops::Range;
use std::rc::Rc;

use super::choice::{Choice, List};
use super::draw::canvas::{Canvas, Point};
use super::draw::colour::{BAR, CYAN, DIM, GREEN, NIGHT, TEXT, TRACK, YELLOW};
use super::draw::sprites::{ASTRONAUT, CHEESE, LANDER, ROCK, ROVER};
use super::draw::{banner, layout};
use super::lists::{self, Row};
use super::own_levels;
use super::saving::home::Home;
use super::shell::question::Question;
use super::shell::screen::{Next, Screen};
use super::terminal::keys::Key;
use crate::direction::Direction;
use crate::error::at;
use crate::text::fit;

const WIDTH: usize = 78;
const NAME_WIDTH: usize = 16;
/// The large heading, and the empty line under it.
const HEADING_ROWS: usize = 4;
/// The pictures, the ground that they stand on, and the keys.
const FOOT_ROWS: usize = 7;

/// For each list, the `id` of the row that its cursor is on. They outlive the menus.
pub type Cursors = Rc<RefCell<HashMap<List, String>>>;

pub struct Menu {
    list: List,
    home: Rc<Home>,
    cursors: Cursors,
    rows: Vec<Row>,
    /// The line of the window on which the first visible row was drawn.
    first_line: usize,
    /// How many rows fit in the window. A longer list is shown one page at a time.
    page: usize,
}

impl Menu {
    /// Its rows are read each time that it comes to the front.
    pub fn new(list: List, home: Rc<Home>, cursors: Cursors) -> Menu {
        Menu { list, home, cursors, rows: Vec::new(), first_line: 0, page: 1 }
    }

    /// Until the cursor is moved, it is on the first thing that is not won.
    fn selected(&self) -> usize {
        let cursor = self.cursors.borrow().get(&self.list).cloned();
        let is_selected = |row: &Row| cursor.as_ref().map_or(!row.is_won, |id| *id == row.id);
        self.rows.iter().position(is_selected).unwrap_or(0)
    }

    /// The rows on the cursor's page.
    fn shown(&self) -> Range<usize> {
        let first = self.selected() / self.page * self.page;
        first..self.rows.len().min(first + self.page)
    }

    /// Moves the cursor to this row, or to the last one if the list is shorter.
    fn select(&self, index: usize) -> Option<&Row> {
        let row = self.rows.get(index).or(self.rows.last())?;
        self.cursors.borrow_mut().insert(self.list.clone(), row.id.clone());
        Some(row)
    }

    /// Where this key moves the cursor, if it does. Only a single step wraps round at the ends.
    fn destination(&self, key: Key) -> Option<usize> {
        let selected = self.selected();
        let last = self.rows.len().checked_sub(1)?;
        Some(match (key, key.direction()) {
            (_, Some(Direction::Up)) => selected.checked_sub(1).unwrap_or(last),
            (_, Some(Direction::Down)) => (selected + 1) % self.rows.len(),
            (Key::WheelUp, _) => selected.saturating_sub(1),
            (Key::WheelDown, _) => selected + 1,
            (Key::PageUp, _) => selected.saturating_sub(self.page),
            (Key::PageDown, _) => selected + self.page,
            (Key::Home, _) => 0,
            (Key::End, _) => last,
            _ => return None,
        })
    }

    /// Handles a key that acts on one row.
    fn press_on(&self, index: usize, key: Key) -> Next {
        let Some(row) = self.select(index) else { return Next::Unused };
        match (key, &row.choice) {
            (Key::Char('e'), Choice::Moonlander(level)) => {
                Next::Open(Choice::Editor(Some(level.clone())))
            }
            (Key::Char('r'), _) if self.list == List::OwnLevels => {
                Next::Ask(Question::typed("New name", row.name.clone()))
            }
            (Key::Char('x'), _) if row.file.is_some() => {
                let game = if self.list == List::OwnLevels { "" } else { "this one game of " };
                Next::Ask(Question::YesOrNo(format!("Delete {game}{:.40} for good?", row.name)))
            }
            _ if key.confirms() || key.direction() == Some(Direction::Right) => {
                Next::Open(row.choice.clone())
            }
            _ => Next::Unused,
        }
    }

    fn draw_keys(&self, canvas: &mut Canvas, row: Option<&Row>) {
        let mut keys = Vec::new();
        if let Some(row) = row {
            keys.extend([("arrows", "choose"), ("Enter", "open")]);
            keys.extend(matches!(row.choice, Choice::Moonlander(_)).then_some(("e", "edit")));
            keys.extend((self.list == List::OwnLevels).then_some(("r", "rename")));
            keys.extend(row.file.is_some().then_some(("x", "delete")));
        }
        keys.push(layout::QUIT);
        if self.list != List::Games {
            keys.push(("Esc", "back"));
        }
        layout::key_bar(canvas, &keys);
    }

    fn draw_row(&self, canvas: &mut Canvas, index: usize, y: usize, is_selected: bool) {
        let row = &self.rows[index];
        let at = Point { x: (canvas.size.x - WIDTH) / 2, y };
        let mark = if is_selected { '>' } else { ' ' };
        let background = if is_selected { BAR } else { NIGHT };
        let name_colour = if is_selected { YELLOW } else { TEXT };
        let about_colour = if is_selected { TEXT } else { DIM };
        canvas.fill(at, Point { x: WIDTH, y: 1 }, background);
        let text_width = (WIDTH - 4).saturating_sub(row.progress.len());
        let name_width = if row.about.is_empty() { text_width } else { NAME_WIDTH };
        let after =
            canvas.text(at, &format!("{mark} {} ", fit(&row.name, name_width)), name_colour);
        let room = text_width.saturating_sub(name_width);
        canvas.text(after, &fit(&row.about, room), about_colour);
        let right = at.plus(WIDTH.saturating_sub(row.progress.len()), 0);
        canvas.text(right, &row.progress, if row.is_won { GREEN } else { CYAN });
    }
}

impl Screen for Menu {
    fn enter(&mut self) {
        self.rows = lists::rows(&self.list, &self.home);
    }

    /// A typed answer is the selected row's new name, and a yes deletes the row.
    fn answer(&mut self, typed: &str) -> Next {
        let index = self.selected();
        let Some(file) = &self.rows[index].file else { return Next::Stay };
        let done = if typed.is_empty() {
            let deleted = fs::remove_file(file).map_err(at("Not deleted"));
            self.enter();
            self.select(index);
            deleted
        } else {
            let renamed = own_levels::rename(file, typed);
            self.enter();
            renamed.map(|name| _ = self.cursors.borrow_mut().insert(self.list.clone(), name))
        };
        done.map_or_else(Next::Failed, |()| Next::Stay)
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let room = canvas.size.y - FOOT_ROWS - HEADING_ROWS;
        let selected = self.selected();
        self.page = self.rows.len().clamp(1, room - 1);
        let top = (room - self.page) / 2;
        self.first_line = top + HEADING_ROWS;
        banner::draw(canvas, top, &lists::heading(&self.list).to_uppercase(), YELLOW);
        if !canvas.is_plain() {
            draw_pictures(canvas);
        }
        for (index, y) in self.shown().zip(self.first_line..) {
            self.draw_row(canvas, index, y, index == selected);
        }
        if self.page < self.rows.len() {
            let position = format!("{} of {}", selected + 1, self.rows.len());
            canvas.centred(self.first_line + self.page, &position, DIM);
        }
        if self.rows.is_empty() {
            canvas.centred(self.first_line, "This list is empty.", DIM);
        }
        self.draw_keys(canvas, self.rows.get(selected));
    }

    fn press(&mut self, key: Key) -> Next {
        if let Some(index) = self.destination(key) {
            self.select(index);
            return Next::Stay;
        }
        let lines = self.first_line..self.first_line + self.shown().len();
        match (key, key.direction()) {
            (Key::Escape | Key::Backspace, _) | (_, Some(Direction::Left))
                if self.list != List::Games =>
            {
                Next::Back
            }
            (Key::Click(at), _) if lines.contains(&at.y) => {
                self.press_on(self.shown().start + at.y - self.first_line, Key::Enter)
            }
            _ => self.press_on(self.selected(), key),
        }
    }
}

/// The games' sprites, standing on the moon.
fn draw_pictures(canvas: &mut Canvas) {
    let y = canvas.size.y - FOOT_ROWS;
    for (index, sprite) in [&ROCK, &LANDER, &ASTRONAUT, &CHEESE, &ROVER].into_iter().enumerate() {
        sprite.draw(canvas, Point { x: canvas.size.x / 2 - 28 + 12 * index, y }, 8, TEXT);
    }
    canvas.fill(Point { x: 0, y: y + 4 }, Point { x: canvas.size.x, y: 2 }, TRACK);
}
