//! A list of screens to open, under a starry sky.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use super::question::{Answer, Typing, draw_yes_or_no, is_yes};
use super::screen::{Next, Opener, Screen};
use super::shared_keys::SharedKey;
use crate::direction::Direction;
use crate::error::Result;
use crate::play::draw::canvas::{Canvas, Point};
use crate::play::draw::colour::{BAR, CYAN, DIM, GREEN, NIGHT, RED, TEXT, YELLOW};
use crate::play::draw::sprites::{ASTRONAUT, CHEESE, LANDER, ROBOT, ROCK, ROVER};
use crate::play::draw::{banner, layout, scenery};
use crate::play::terminal::keys::Key;
use crate::text::fit;

const WIDTH: usize = 78;
const NAME_WIDTH: usize = 16;

/// Takes the name that was typed, and gives the item's new `id`.
pub type Rename = Box<dyn Fn(&str) -> Result<String>>;
pub type Delete = Box<dyn Fn() -> Result<()>>;

pub struct Item {
    /// No other item of the list has it. The cursor follows it when the list changes.
    pub id: String,
    pub name: String,
    pub about: String,
    /// At the right: how far the player has come with it.
    pub progress: String,
    pub is_won: bool,
    pub open: Opener,
    pub edit: Option<Opener>,
    pub rename: Option<Rename>,
    pub delete: Option<Delete>,
}

/// What is being asked about the selected item.
enum Question {
    NewName(Answer),
    Delete,
}

/// The `id` of the item that a list's cursor is on. It outlives the menu.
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
    question: Option<Question>,
    /// Why the last key failed to rename or delete.
    failure: Option<String>,
}

impl Menu {
    /// `list` is asked again each time that the menu comes back to the front.
    pub fn new(heading: &'static str, cursor: Cursor, list: Box<dyn Fn() -> Vec<Item>>) -> Menu {
        Menu {
            heading,
            items: list(),
            list,
            is_first: false,
            cursor,
            first_row: 0,
            shown: 0..0,
            question: None,
            failure: None,
        }
    }

    /// Until the cursor is moved, it is on the first thing that is not won.
    fn selected(&self) -> usize {
        let is_selected =
            |item: &Item| self.cursor.borrow().as_ref().map_or(!item.is_won, |id| *id == item.id);
        self.items.iter().position(is_selected).unwrap_or(0)
    }

    /// Moves the cursor to this item, or to the last one if the list is shorter.
    fn select(&self, index: usize) -> Option<&Item> {
        let item = self.items.get(index).or(self.items.last())?;
        self.cursor.replace(Some(item.id.clone()));
        Some(item)
    }

    /// Where this key moves the cursor, if it does. Only a single step wraps round at the ends.
    fn destination(&self, key: Key) -> Option<usize> {
        let selected = self.selected();
        let last = self.items.len().checked_sub(1)?;
        Some(match (key, key.direction()) {
            (_, Some(Direction::Up)) => selected.checked_sub(1).unwrap_or(last),
            (_, Some(Direction::Down)) => (selected + 1) % self.items.len(),
            (Key::WheelUp, _) => selected.saturating_sub(1),
            (Key::WheelDown, _) => selected + 1,
            (Key::PageUp, _) => selected.saturating_sub(self.shown.len()),
            (Key::PageDown, _) => selected + self.shown.len(),
            (Key::Home, _) => 0,
            (Key::End, _) => last,
            _ => return None,
        })
    }

    /// Handles a key that acts on one item.
    fn press_on(&mut self, index: usize, key: Key) -> Next {
        let Some(item) = self.select(index) else { return Next::Unused };
        let question = match (key, &item.edit) {
            (Key::Char('e'), Some(edit)) => return Next::Open(edit()),
            (Key::Char('r'), _) if item.rename.is_some() => {
                Question::NewName(Answer::suggesting(item.name.clone()))
            }
            (Key::Char('x'), _) if item.delete.is_some() => Question::Delete,
            _ if key.confirms() || key.direction() == Some(Direction::Right) => {
                return Next::Open((item.open)());
            }
            _ => return Next::Unused,
        };
        self.question = Some(question);
        Next::Stay
    }

    fn answer(&mut self, question: Question, key: Key) -> Result<()> {
        match question {
            Question::Delete if is_yes(key) => self.delete()?,
            Question::Delete => {}
            Question::NewName(mut answer) => match answer.press(key) {
                Typing::Unfinished => self.question = Some(Question::NewName(answer)),
                Typing::Cancelled => {}
                Typing::Done => self.rename(&answer.text)?,
            },
        }
        Ok(())
    }

    fn delete(&mut self) -> Result<()> {
        let index = self.selected();
        let Some(delete) = &self.items[index].delete else { return Ok(()) };
        let deleted = delete();
        self.refresh();
        self.select(index);
        deleted
    }

    fn rename(&mut self, name: &str) -> Result<()> {
        let Some(rename) = &self.items[self.selected()].rename else { return Ok(()) };
        let renamed = rename(name);
        self.refresh();
        self.cursor.replace(Some(renamed?));
        Ok(())
    }

    fn draw_keys(&self, canvas: &mut Canvas, item: Option<&Item>) {
        let mut keys = Vec::new();
        if let Some(item) = item {
            keys.extend([("arrows", "choose"), ("Enter", "open")]);
            keys.extend(item.edit.is_some().then_some(("e", "edit")));
            keys.extend(item.rename.is_some().then_some(("r", "rename")));
            keys.extend(item.delete.is_some().then_some(("x", "delete")));
        }
        keys.push((SharedKey::Quit.key_name(), "quit"));
        if !self.is_first {
            keys.push(("Esc", "back"));
        }
        layout::key_bar(canvas, &keys);
    }

    fn draw_item(&self, canvas: &mut Canvas, index: usize, y: usize, is_selected: bool) {
        let item = &self.items[index];
        let at = Point { x: (canvas.size.x - WIDTH) / 2, y };
        let mark = if is_selected { '>' } else { ' ' };
        let background = if is_selected { BAR } else { NIGHT };
        let name_colour = if is_selected { YELLOW } else { TEXT };
        let about_colour = if is_selected { TEXT } else { DIM };
        canvas.fill(at, Point { x: WIDTH, y: 1 }, background);
        let text_width = (WIDTH - 4).saturating_sub(item.progress.len());
        let name_width = if item.about.is_empty() { text_width } else { NAME_WIDTH };
        let after =
            canvas.text(at, &format!("{mark} {} ", fit(&item.name, name_width)), name_colour);
        let room = text_width.saturating_sub(name_width);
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

    fn is_typing(&self) -> bool {
        matches!(self.question, Some(Question::NewName(_)))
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
            self.draw_item(canvas, index, y, index == selected);
        }
        if count < self.items.len() {
            canvas.centred(
                self.first_row + count,
                &format!(" {} of {} ", selected + 1, self.items.len()),
                DIM,
            );
        }
        if self.items.is_empty() {
            canvas.centred(self.first_row, " This list is empty. ", DIM);
        }
        if let Some(failure) = &self.failure {
            layout::message(canvas, failure, RED);
        }
        match &self.question {
            Some(Question::NewName(answer)) => answer.draw(canvas, "New name"),
            Some(Question::Delete) => {
                let asked = format!("Delete {:.50} for good?", self.items[selected].name);
                draw_yes_or_no(canvas, &asked, "delete", "keep it");
            }
            None => self.draw_keys(canvas, self.items.get(selected)),
        }
    }

    fn press(&mut self, key: Key) -> Next {
        if key == Key::Tick {
            return Next::Stay;
        }
        self.failure = None;
        if let Some(question) = self.question.take() {
            self.failure = self.answer(question, key).err().map(|error| error.to_string());
            return Next::Stay;
        }
        if let Some(index) = self.destination(key) {
            self.select(index);
            return Next::Stay;
        }
        let item_rows = self.first_row..self.first_row + self.shown.len();
        match (key, key.direction()) {
            _ if SharedKey::of(key) == Some(SharedKey::Quit) => Next::Quit,
            (Key::Escape | Key::Backspace, _) | (_, Some(Direction::Left)) if !self.is_first => {
                Next::Back
            }
            (Key::Click(at), _) if item_rows.contains(&at.y) => {
                self.press_on(self.shown.start + at.y - self.first_row, Key::Enter)
            }
            _ => self.press_on(self.selected(), key),
        }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::draw::colour::ColourMode;

    /// Every row has the same name, and `about` is its number.
    fn long_menu() -> Menu {
        let numbers = Rc::new(RefCell::new(Vec::from_iter(1..=5000)));
        let list = move || {
            let item = |&number: &u32| {
                let numbers = numbers.clone();
                let delete = move || {
                    numbers.borrow_mut().retain(|&other| other != number);
                    Ok(())
                };
                Item {
                    id: number.to_string(),
                    name: "row".to_owned(),
                    about: number.to_string(),
                    progress: String::new(),
                    is_won: false,
                    open: Box::new(|| unreachable!()),
                    edit: None,
                    rename: None,
                    delete: Some(Box::new(delete)),
                }
            };
            numbers.borrow().iter().map(item).collect()
        };
        Menu::new("ROBOTS", Cursor::default(), Box::new(list))
    }

    fn number_at_cursor(menu: &mut Menu) -> usize {
        let mut canvas = Canvas::new(layout::SMALLEST_WINDOW, ColourMode::Plain);
        menu.draw(&mut canvas);
        let frame: String = canvas.cells.iter().map(|cell| cell.character).collect();
        frame.split_once("> row").unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
    }

    #[test]
    fn the_cursor_stays_in_view_in_a_long_list() {
        let mut menu = long_menu();
        assert_eq!(number_at_cursor(&mut menu), 1);
        let page = menu.shown.len();
        let [delete, yes] = ['x', 'y'].map(Key::Char);
        for (keys, number) in [
            (&[Key::PageDown][..], 1 + page),
            (&[delete, yes], 2 + page),
            (&[Key::End, Key::PageDown, Key::WheelDown], 5000),
            (&[delete, yes], 4999),
            (&[Key::PageUp], 4999 - page),
            (&[Key::Home, Key::PageUp, Key::WheelDown], 2),
        ] {
            keys.iter().for_each(|&key| _ = menu.press(key));
            assert_eq!(number_at_cursor(&mut menu), number, "{keys:?}");
        }
    }
}
