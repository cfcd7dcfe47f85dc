//! The end of the campaign: the lander flies home.

use super::campaign::CAMPAIGN_CHAPTERS;
use super::saved::Win;
use crate::levels::{CHAPTERS, Level};
use crate::play::choice::Choice;
use crate::play::draw::canvas::{Canvas, Point};
use crate::play::draw::colour::{DIM, GREEN, NIGHT, TEXT, YELLOW};
use crate::play::draw::sprites::{FLAME, LANDER};
use crate::play::draw::{banner, layout, scenery};
use crate::play::shell::screen::{Next, Screen};
use crate::play::terminal::keys::Key;

const FLIGHT_TICKS: usize = 50;
const TEXT_SIZE: Point = Point { x: 54, y: 11 };
const PLAIN_LANDER: [&str; 6] = ["   /\\", "  |oo|", " /|__|\\", "  '''' ", "  '''' ", "   ''"];

pub struct Finale {
    levels: usize,
    won: usize,
    at_par: usize,
    /// The first level with no limits.
    next: Choice,
    ticks: usize,
}

impl Finale {
    /// `best_win` gives the player's best win of a level.
    pub fn new(best_win: impl Fn(&Level) -> Option<Win>, next: Choice) -> Finale {
        let mut finale = Finale { levels: 0, won: 0, at_par: 0, next, ticks: 0 };
        for level in CHAPTERS[..CAMPAIGN_CHAPTERS].iter().flat_map(|chapter| chapter.levels) {
            finale.levels += 1;
            if let Some(Win { turns, .. }) = best_win(level) {
                finale.won += 1;
                finale.at_par += usize::from(level.par.is_some_and(|par| turns <= par));
            }
        }
        finale
    }

    fn draw_words(&self, canvas: &mut Canvas, corner: Point) {
        let Finale { levels, won, at_par, .. } = self;
        let tally = format!("You have won {won} of the {levels} levels, {at_par} at par.");
        canvas.fill(corner, TEXT_SIZE, NIGHT);
        banner::draw(canvas, corner.y, "THE END", 1, YELLOW);
        canvas.centred(corner.y + 4, "The hold is full of cheese, and you are flying home.", TEXT);
        // With no data folder, not even the last win is known.
        if *won > 0 {
            canvas.centred(corner.y + 6, &tally, GREEN);
        }
        canvas.centred(corner.y + 9, "If you want more, the moon has other levels,", DIM);
        canvas.centred(corner.y + 10, "with no limits on your tools.", DIM);
    }
}

fn draw_lander(canvas: &mut Canvas, at: Point) {
    if canvas.is_plain() {
        for (y, row) in PLAIN_LANDER.into_iter().enumerate() {
            canvas.text(at.plus(0, y), row, TEXT);
        }
    } else {
        FLAME.draw(canvas, at.plus(0, 3), 8, TEXT);
        LANDER.draw(canvas, at, 8, TEXT);
    }
}

impl Screen for Finale {
    fn draw(&mut self, canvas: &mut Canvas) {
        let sky = scenery::sky_rows(canvas);
        scenery::draw(canvas);
        let corner = Point { x: (canvas.size.x - TEXT_SIZE.x) / 2, y: (sky + 4 - TEXT_SIZE.y) / 2 };
        self.draw_words(canvas, corner);
        let risen = (sky - 1) * self.ticks / FLIGHT_TICKS;
        draw_lander(canvas, Point { x: corner.x + TEXT_SIZE.x + 2, y: sky - risen });
        layout::key_bar(canvas, &[("Enter", "play with no limits"), ("l", "levels"), layout::QUIT]);
    }

    fn press(&mut self, key: Key) -> Next {
        match key {
            Key::Char('l') | Key::Escape => Next::Back,
            Key::Char('n') | Key::Enter => Next::Replace(self.next.clone()),
            _ => Next::Unused,
        }
    }

    fn wants_ticks(&self) -> bool {
        self.ticks < FLIGHT_TICKS
    }

    fn tick(&mut self) -> Next {
        self.ticks = FLIGHT_TICKS.min(self.ticks + 1);
        Next::Stay
    }
}
