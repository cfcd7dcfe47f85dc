//! A list of screens to open, under a starry sky.

use super::screen::{Next, Opener, Screen};
use super::shared_keys::SharedKey;
use crate::direction::Direction;
use crate::play::draw::canvas::{Canvas, Point};
use crate::play::draw::colour::{BAR, Colour, DIM, NIGHT, TEXT, YELLOW};
use crate::play::draw::sprites::{ASTRONAUT, CHEESE, LANDER, ROBOT, ROCK, ROVER};
use crate::play::draw::{banner, layout};
use crate::play::terminal::keys::Key;
use crate::random::Random;

const WIDTH: usize = 74;
const NAME_WIDTH: usize = 15;
const MOON_DUST: Colour = Colour(74, 76, 92);

pub struct Item {
    pub name: String,
    pub about: &'static str,
    pub open: Opener,
}

pub struct Menu {
    heading: &'static str,
    items: Vec<Item>,
    /// There is nothing to go back to.
    pub is_first: bool,
    selected: usize,
    first_row: usize,
}

impl Menu {
    /// `items` is not empty.
    pub fn new(heading: &'static str, items: Vec<Item>) -> Menu {
        Menu { heading, items, is_first: false, selected: 0, first_row: 0 }
    }
}

impl Screen for Menu {
    fn draw(&mut self, canvas: &mut Canvas) {
        let zoom = if canvas.size.x >= 110 && canvas.size.y >= 36 { 2 } else { 1 };
        let sky = canvas.size.y - 7;
        let top = (sky + 1 - (3 * zoom + 3 + self.items.len())) / 2;
        if !canvas.is_plain() {
            draw_scenery(canvas, sky);
        }
        canvas.fill(Point { x: 0, y: top }, Point { x: canvas.size.x, y: 3 * zoom }, NIGHT);
        banner::draw(canvas, top, self.heading, zoom, YELLOW);
        self.first_row = top + 3 * zoom + 2;
        for (index, item) in self.items.iter().enumerate() {
            let at = Point { x: (canvas.size.x - WIDTH) / 2, y: self.first_row + index };
            let (mark, paper, name_ink, about_ink) = if index == self.selected {
                ('>', BAR, YELLOW, TEXT)
            } else {
                (' ', NIGHT, TEXT, DIM)
            };
            canvas.fill(at, Point { x: WIDTH, y: 1 }, paper);
            let after = canvas.text(at, &format!(" {mark} {:<NAME_WIDTH$}", item.name), name_ink);
            canvas.text(after, item.about, about_ink);
        }
        let quit = (SharedKey::Quit.sign(), "quit");
        let keys = [("arrows", "choose"), ("Enter", "open"), quit, ("Esc", "back")];
        layout::key_bar(canvas, &keys[..if self.is_first { 3 } else { 4 }]);
    }

    fn press(&mut self, key: Key) -> Next {
        let count = self.items.len();
        match (key, key.direction()) {
            _ if SharedKey::of(key) == Some(SharedKey::Quit) => return Next::Quit,
            (Key::Escape | Key::Backspace, _) | (_, Some(Direction::Left)) if !self.is_first => {
                return Next::Back;
            }
            (Key::PageUp, _) | (_, Some(Direction::Up)) => self.selected += count - 1,
            (Key::PageDown, _) | (_, Some(Direction::Down)) => self.selected += 1,
            (Key::Click(at), _) if (self.first_row..self.first_row + count).contains(&at.y) => {
                self.selected = at.y - self.first_row;
                return self.press(Key::Enter);
            }
            (_, way) if key.confirms() || way == Some(Direction::Right) => {
                return Next::Open((self.items[self.selected].open)());
            }
            _ => {}
        }
        self.selected %= count;
        Next::Stay
    }
}

/// Stars down to row `sky`, and under them the cast, standing on the moon.
fn draw_scenery(canvas: &mut Canvas, sky: usize) {
    let mut random = Random::new(3);
    for _ in 0..canvas.size.x * sky / 40 {
        let at = Point { x: random.below(canvas.size.x), y: random.below(sky + 3) };
        let star = random.pick([".", ".", ".", "+"]);
        canvas.text(at, star, NIGHT.towards(TEXT, 20 + random.below(50) as u16));
    }
    let ground = Point { x: 0, y: sky + 4 };
    for x in 0..canvas.size.x {
        for y in 0..4 {
            canvas.pixel(ground, x, y, MOON_DUST.towards(NIGHT, random.pick([0, 0, 0, 0, 10, 25])));
        }
    }
    let cast = [&ROCK, &LANDER, &ASTRONAUT, &CHEESE, &ROVER, &ROBOT];
    for (index, sprite) in cast.into_iter().enumerate() {
        let at = Point { x: canvas.size.x / 2 - 34 + 12 * index, y: sky };
        canvas.fill(at, Point { x: 8, y: 4 }, NIGHT);
        sprite.draw(canvas, at, 8, TEXT);
    }
}
