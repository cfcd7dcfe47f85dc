//! The list of games, and each game's list of levels.

use super::canvas::{Canvas, Point};
use super::choice::{Choice, Title};
use super::colour::{BAR, Colour, DIM, NIGHT, TEXT, YELLOW};
use super::keys::Key;
use super::screen::{Next, Screen};
use super::sprites::{self};
use super::{banner, layout};
use crate::direction::Direction;
use crate::levels::{self, Level, Source};
use crate::random::Random;

const WIDTH: usize = 74;
const NAME_WIDTH: usize = 15;
const MOON_DUST: Colour = Colour(74, 76, 92);
const ROBOT_LEVELS: [(u16, &str); 6] = [
    (1, "From the beginning: one robot, and one stone"),
    (5, "A handful"),
    (10, "A gang"),
    (25, "A crowd"),
    (60, "A swarm"),
    (150, "A horde, and hardly room to teleport"),
];

struct Item {
    name: String,
    about: &'static str,
    choice: Choice,
}

pub struct Menu {
    heading: &'static str,
    items: Vec<Item>,
    is_first: bool,
    selected: usize,
    first_row: usize,
}

fn item(name: &str, about: &'static str, choice: Choice) -> Item {
    Item { name: name.to_owned(), about, choice }
}

fn shelf(levels: &'static [Level], choice: fn(Source) -> Choice) -> Vec<Item> {
    levels
        .iter()
        .map(|level| item(level.name, level.about, choice(Source::BuiltIn(level))))
        .collect()
}

impl Menu {
    pub fn of_games() -> Menu {
        let items = vec![
            item(
                "Moonlander",
                "Bring cheese to the lander before your oxygen runs out",
                Choice::Levels(Title::Moonlander),
            ),
            item("Rover256", "Explore a whole planet on solar power", Choice::Levels(Title::Rover)),
            item(
                "Robots",
                "Lure the robots that chase you into each other",
                Choice::Levels(Title::Robots),
            ),
        ];
        Menu { heading: "MOONLANDER", items, is_first: true, selected: 0, first_row: 0 }
    }

    pub fn of_levels(title: Title) -> Menu {
        let robots = |(level, about): (u16, &'static str)| {
            item(&format!("Level {level}"), about, Choice::RobotsLevel(level))
        };
        let (heading, mut items) = match title {
            Title::Moonlander => ("MOONLANDER", shelf(levels::MOONLANDER, Choice::Moonlander)),
            Title::Rover => ("ROVER256", shelf(levels::ROVER, Choice::Rover)),
            Title::Robots => ("ROBOTS", ROBOT_LEVELS.map(robots).into()),
        };
        if title == Title::Moonlander {
            items.push(item("New level", "Draw your own, try it and save it", Choice::Editor));
        }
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
            let is_selected = index == self.selected;
            canvas.fill(at, Point { x: WIDTH, y: 1 }, if is_selected { BAR } else { NIGHT });
            let name =
                format!(" {} {:<NAME_WIDTH$}", if is_selected { '>' } else { ' ' }, item.name);
            let after = canvas.text(at, &name, if is_selected { YELLOW } else { TEXT });
            canvas.text(after, item.about, if is_selected { TEXT } else { DIM });
        }
        let keys = [("arrows", "choose"), ("Enter", "open"), ("q", "quit"), ("Esc", "back")];
        layout::key_bar(canvas, &keys[..if self.is_first { 3 } else { 4 }]);
    }

    fn press(&mut self, key: Key) -> Next {
        let count = self.items.len();
        match (key, key.direction()) {
            (Key::Sign('q'), _) => return Next::Quit,
            (Key::Escape | Key::Backspace, _) | (_, Some(Direction::Left)) if !self.is_first => {
                return Next::Back;
            }
            (Key::PageUp, _) | (_, Some(Direction::Up)) => {
                self.selected = (self.selected + count - 1) % count
            }
            (Key::PageDown, _) | (_, Some(Direction::Down)) => {
                self.selected = (self.selected + 1) % count
            }
            (Key::Click(at), _) if (self.first_row..self.first_row + count).contains(&at.y) => {
                self.selected = at.y - self.first_row;
                return self.press(Key::Enter);
            }
            (_, way) if key.confirms() || way == Some(Direction::Right) => {
                return Next::Open(self.items[self.selected].choice.clone());
            }
            _ => {}
        }
        Next::Stay
    }
}

/// Stars down to row `sky`, and under them the cast, standing on the moon.
fn draw_scenery(canvas: &mut Canvas, sky: usize) {
    let mut random = Random::new(3);
    for _ in 0..canvas.size.x * sky / 40 {
        let at = Point { x: random.below(canvas.size.x), y: random.below(sky + 3) };
        canvas.text(
            at,
            random.pick([".", ".", ".", "+"]),
            NIGHT.towards(TEXT, 20 + random.below(50) as u16),
        );
    }
    let ground = Point { x: 0, y: sky + 4 };
    for x in 0..canvas.size.x {
        for y in 0..4 {
            canvas.pixel(ground, x, y, MOON_DUST.towards(NIGHT, random.pick([0, 0, 0, 0, 10, 25])));
        }
    }
    let cast = [
        &sprites::ROCK,
        &sprites::LANDER,
        &sprites::ASTRONAUT,
        &sprites::CHEESE,
        &sprites::ROVER,
        &sprites::ROBOT,
    ];
    for (index, sprite) in cast.into_iter().enumerate() {
        let at = Point { x: canvas.size.x / 2 - 34 + 12 * index, y: sky };
        canvas.fill(at, Point { x: 8, y: 4 }, NIGHT);
        sprite.draw(canvas, at, 8, TEXT);
    }
}
