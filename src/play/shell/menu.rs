//! A list of screens to open, under a starry sky.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use super::screen::{Next, Opener, Screen};
use super::shared_keys::SharedKey;
use crate::direction::Direction;
use crate::play::draw::canvas::{Canvas, Point};
use crate::play::draw::colour::{BAR, CYAN, DIM, GREEN, NIGHT, TEXT, YELLOW};
use crate::play::draw::sprites::{ASTRONAUT, CHEESE, LANDER, ROBOT, ROCK, ROVER};
use crate::play::draw::{banner, layout, scenery};
use crate::play::terminal::keys::Key;
use crate::text::fit;

const WIDTH: usize = 78;
const NAME_WIDTH: usize = 15;
const EDIT: char = 'e';

pub struct Item {
    pub name: String,
    pub about: String,
    /// At the right: how far the player has come with it.
    pub progress: String,
    pub is_won: bool,
    pub open: Opener,
    pub edit: Option<Opener>,
}

/// The name of the item that a list's cursor is on. It outlives the menu.
pub type Cursor = Rc<RefCell<Option<String>>>;

pub struct Menu {
    heading: &'static str,
    list: Box<dyn Fn() -> Vec<Item>>,
    items: Vec<Item>,
    /// There is nothing to go back to.
    pub is_first: bool,
    cursor: Cursor,
    /// The row of the window on which the first visible item was drawn.
    first_row: usize,
    /// The items that are visible. A long list scrolls.
    shown: Range<usize>,
}

impl Menu {
    /// `list` is asked again each time that the menu comes back to the front.
    pub fn new(heading: &'static str, cursor: Cursor, list: Box<dyn Fn() -> Vec<Item>>) -> Menu {
        Menu { heading, items: list(), list, is_first: false, cursor, first_row: 0, shown: 0..0 }
    }

    /// Until the cursor is moved, it is on the first thing that is not won.
    fn selected(&self) -> usize {
        let is_selected = |item: &Item| {
            self.cursor.borrow().as_ref().map_or(!item.is_won, |name| *name == item.name)
        };
        self.items.iter().position(is_selected).unwrap_or(0)
    }

    /// Moves the cursor to this item. An index past the end wraps round to the start.
    fn select(&self, index: usize) -> Option<&Item> {
        let item = self.items.get(index.checked_rem(self.items.len())?)?;
        self.cursor.replace(Some(item.name.clone()));
        Some(item)
    }

    fn draw_item(&self, canvas: &mut Canvas, index: usize, y: usize) {
        let item = &self.items[index];
        let at = Point { x: (canvas.size.x - WIDTH) / 2, y };
        let is_selected = index == self.selected();
        let mark = if is_selected { '>' } else { ' ' };
        let background = if is_selected { BAR } else { NIGHT };
        let name_colour = if is_selected { YELLOW } else { TEXT };
        let about_colour = if is_selected { TEXT } else { DIM };
        canvas.fill(at, Point { x: WIDTH, y: 1 }, background);
        let after =
            canvas.text(at, &format!("{mark} {} ", fit(&item.name, NAME_WIDTH)), name_colour);
        let room = (WIDTH - NAME_WIDTH - 4).saturating_sub(item.progress.len());
        canvas.text(after, &fit(&item.about, room), about_colour);
        let foreground = if item.is_won { GREEN } else { CYAN };
        canvas.text(
            at.plus(WIDTH.saturating_sub(item.progress.len()), 0),
            &item.progress,
            foreground,
        );
    }
}

impl Screen for Menu {
    fn refresh(&mut self) {
        self.items = (self.list)();
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let zoom = if canvas.size.x >= 110 && canvas.size.y >= 36 { 2 } else { 1 };
        let sky = scenery::sky_rows(canvas);
        let selected = self.selected();
        let count = self.items.len().min(sky - 3 * zoom - 2);
        let top = (sky - (3 * zoom + 1 + count)) / 2;
        scenery::draw(canvas);
        if !canvas.is_plain() {
            draw_cast(canvas, sky);
        }
        canvas.fill(Point { x: 0, y: top }, Point { x: canvas.size.x, y: 3 * zoom }, NIGHT);
        banner::draw(canvas, top, self.heading, zoom, YELLOW);
        // Scroll no further than is needed to keep the selected item in view.
        let first = self
            .shown
            .start
            .min(selected)
            .max((selected + 1).saturating_sub(count))
            .min(self.items.len() - count);
        self.first_row = top + 3 * zoom + 1;
        self.shown = first..first + count;
        for (index, y) in self.shown.clone().zip(self.first_row..) {
            self.draw_item(canvas, index, y);
        }
        if count < self.items.len() {
            canvas.centred(
                self.first_row + count,
                &format!(" {} of {} ", selected + 1, self.items.len()),
                DIM,
            );
        }
        let mut keys =
            vec![("arrows", "choose"), ("Enter", "open"), (SharedKey::Quit.key_name(), "quit")];
        if self.items.get(selected).is_some_and(|item| item.edit.is_some()) {
            keys.insert(2, ("e", "edit"));
        }
        if !self.is_first {
            keys.push(("Esc", "back"));
        }
        layout::key_bar(canvas, &keys);
    }

    fn press(&mut self, key: Key) -> Next {
        let selected = self.selected();
        let item_rows = self.first_row..self.first_row + self.shown.len();
        let opener = match (key, key.direction()) {
            _ if SharedKey::of(key) == Some(SharedKey::Quit) => return Next::Quit,
            (Key::Escape | Key::Backspace, _) | (_, Some(Direction::Left)) if !self.is_first => {
                return Next::Back;
            }
            (Key::PageUp, _) | (_, Some(Direction::Up)) => {
                self.select((selected + self.items.len()).saturating_sub(1));
                return Next::Stay;
            }
            (Key::PageDown, _) | (_, Some(Direction::Down)) => {
                self.select(selected + 1);
                return Next::Stay;
            }
            (Key::Click(at), _) if item_rows.contains(&at.y) => {
                self.select(self.shown.start + at.y - self.first_row).map(|item| &item.open)
            }
            (Key::Char(EDIT), _) => self.select(selected).and_then(|item| item.edit.as_ref()),
            (_, direction) if key.confirms() || direction == Some(Direction::Right) => {
                self.select(selected).map(|item| &item.open)
            }
            _ => None,
        };
        opener.map_or(Next::Unused, |open| Next::Open(open()))
    }
}

/// The games' sprites, standing on the moon.
fn draw_cast(canvas: &mut Canvas, sky: usize) {
    let cast = [&ROCK, &LANDER, &ASTRONAUT, &CHEESE, &ROVER, &ROBOT];
    for (index, sprite) in cast.into_iter().enumerate() {
        let at = Point { x: canvas.size.x / 2 - 34 + 12 * index, y: sky };
        canvas.fill(at, Point { x: 8, y: 4 }, NIGHT);
        sprite.draw(canvas, at, 8, TEXT);
    }
}
