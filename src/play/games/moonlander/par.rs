//! The turns to aim for, and how a win measures up.

use std::time::Duration;

use super::background::Background;
use crate::levels::Level;
use crate::moonlander::{Command, Game};
use crate::play::draw::canvas::Canvas;
use crate::play::draw::colour::{RED, TEXT};
use crate::play::draw::layout::Panel;
use crate::solve::{Answer, solve};
use crate::text::counted;

const TIME_LIMIT: Duration = Duration::from_secs(5);

pub enum Par {
    /// A built-in level's par is known in advance.
    BuiltIn(&'static Level),
    Search(Background<Answer>),
}

impl Par {
    pub fn search(start: Game) -> Par {
        Par::Search(Background::start(TIME_LIMIT, move |worker| {
            solve(&start, &mut |so_far| {
                worker.publish(so_far.clone());
                worker.should_stop()
            })
        }))
    }

    pub fn is_pending(&self) -> bool {
        matches!(self, Par::Search(search) if search.is_running())
    }

    /// The best win that its search has found so far.
    pub fn win(&self) -> Option<Vec<Command>> {
        let Par::Search(search) = self else { return None };
        search.latest()?.win
    }

    /// The turns of the best win so far, and whether it is proved that there is no better.
    fn so_far(&self) -> (Option<u32>, bool) {
        match self {
            Par::BuiltIn(level) => (level.par, level.is_proved),
            Par::Search(search) => {
                search.latest().map_or((None, false), |answer| (answer.turns(), answer.is_proved()))
            }
        }
    }

    /// Its line of the panel, which says only what is proved.
    pub fn draw(&self, canvas: &mut Canvas, panel: &mut Panel) {
        let dots = if self.is_pending() { "..." } else { "" };
        let (name, value, colour) = match self.so_far() {
            (Some(turns), true) => ("Par", counted(turns as usize, "turn"), TEXT),
            (Some(turns), false) => ("Best known", counted(turns as usize, "turn") + dots, TEXT),
            (None, true) => ("Par", "cannot be won".to_owned(), RED),
            (None, false) if self.is_pending() => ("Par", "working it out".to_owned(), TEXT),
            (None, false) => ("Par", "not known".to_owned(), TEXT),
        };
        panel.figure(canvas, name, &value, colour);
    }

    /// Such as `8 turns, par 6`. A win is measured only against a search that is over.
    pub fn measure(&self, turns: usize) -> String {
        let is_over = !self.is_pending();
        match self.so_far() {
            (Some(par), is_proved) if is_over => {
                let name = if is_proved { "par" } else { "best known" };
                let star = if turns <= par as usize { " *" } else { "" };
                format!("{}, {name} {par}{star}", counted(turns, "turn"))
            }
            _ => counted(turns, "turn"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::draw::canvas::Point;
    use crate::play::draw::colour::ColourMode;
    use crate::play::draw::layout::{self, SMALLEST_WINDOW};

    #[test]
    fn a_search_that_ends_without_a_proof_claims_none() {
        for (win, shown) in
            [(Some(vec![Command::Jump; 3]), "Bestknown3turns"), (None, "Parnotknown")]
        {
            let par =
                Par::Search(Background::start(TIME_LIMIT, |_| Answer { win, at_least: Some(1) }));
            while par.is_pending() {
                std::thread::yield_now();
            }
            let mut canvas = Canvas::new(SMALLEST_WINDOW, ColourMode::Plain);
            let (_, mut panel) = layout::arrange(&canvas, Point::default(), 33);
            par.draw(&mut canvas, &mut panel);
            let frame: String = canvas.cells.iter().map(|cell| cell.character).collect();
            assert_eq!(frame.replace(' ', ""), shown);
        }
    }
}
