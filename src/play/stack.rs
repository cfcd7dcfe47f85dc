//! The open screens, one on top of another. The one in front gets the keys and draws the frame.
//! Questions, help and notices are drawn over it here, and so work alike on every screen.
//! Nothing here touches the terminal.

use super::catalogue::Catalogue;
use super::choice::{Choice, GameId, List};
use super::draw::canvas::{Canvas, Point};
use super::draw::colour::{ColourMode, RED, TEXT, YELLOW};
use super::draw::layout::{self, SMALLEST_WINDOW};
use super::games::moonlander::Place;
use super::saving::recorder::Recorder;
use super::shell::question::{Question, Reply};
use super::shell::screen::{Next, Screen};
use super::terminal::keys::Key;
use super::unused_key;
use crate::error::Result;
use crate::names::MoonLevel;
use crate::text::escape;

#[derive(Default)]
pub struct Stack {
    catalogue: Catalogue,
    /// The last is in front. None is left once the player has quit.
    screens: Vec<Box<dyn Screen>>,
    /// The screen in front was still changing when the latest frame was begun.
    pub wants_ticks: bool,
    question: Option<Question>,
    help: Option<&'static str>,
    /// Says that the last key did nothing. It covers the screen's message until the next key.
    unused_key: Option<String>,
}

impl Stack {
    /// Opens the choice on top of the menus that lead to it, so that leaving it goes back to them.
    pub fn new(catalogue: Catalogue, choice: Choice) -> Result<Stack> {
        let choices = lists_before(&choice).into_iter().map(Choice::List).chain([choice]);
        let screens = choices.map(|choice| catalogue.open(choice)).collect::<Result<_>>()?;
        let mut stack = Stack { catalogue, screens, ..Stack::default() };
        stack.enter_front();
        Ok(stack)
    }

    pub fn record_with(&mut self, recorder: Recorder) {
        self.catalogue.autosave.recorder.replace(Some(recorder));
        self.enter_front();
    }

    pub fn is_open(&self) -> bool {
        !self.screens.is_empty()
    }

    /// What to say on the way out, and whether every game was recorded.
    pub fn finish(mut self) -> (String, Result<()>) {
        self.quit();
        let autosave = self.catalogue.autosave;
        if let Err(error) = autosave.write_pending() {
            autosave.home.notify(format!("Your latest turns were not saved: {error}"));
        }
        let unshown: String =
            autosave.home.take_notices().iter().map(|notice| escape(notice) + "\n").collect();
        let (replays, recorded) =
            autosave.recorder.take().map_or((String::new(), Ok(())), Recorder::finish);
        (unshown + &replays, recorded)
    }

    pub fn frame(&mut self, size: Point, colour_mode: ColourMode) -> Canvas {
        // Asked before drawing, so that a search that finishes during this frame gets another.
        self.wants_ticks = self.screens.last().is_some_and(|screen| screen.wants_ticks());
        let mut canvas = Canvas::new(size, colour_mode);
        if !layout::fits(size) {
            let needs = format!("Needs {} x {}", SMALLEST_WINDOW.x, SMALLEST_WINDOW.y);
            canvas.centred(size.y / 2, &needs, TEXT);
            canvas.centred(size.y / 2 + 1, "Enlarge the window, or q quits", TEXT);
        } else if let Some(screen) = self.screens.last_mut() {
            screen.draw(&mut canvas);
            self.draw_over_screen(&mut canvas);
        }
        canvas
    }

    fn draw_over_screen(&self, canvas: &mut Canvas) {
        if let Some(question) = &self.question {
            question.draw(canvas);
        } else if let Some(help) = self.help {
            layout::help(canvas, help);
        }
        let recorder = self.catalogue.autosave.recorder.borrow();
        let not_recorded =
            recorder.as_ref().and_then(|recorder| Some(recorder.error.as_ref()?.to_string()));
        if let Some(notice) = not_recorded.or(self.catalogue.home().first_notice()) {
            layout::message(canvas, &notice, RED);
        } else if let Some(notice) = &self.unused_key {
            layout::message(canvas, notice, YELLOW);
        }
    }

    pub fn tick(&mut self) {
        if let Some(next) = self.screens.last_mut().map(|screen| screen.tick()) {
            self.go(next);
        }
    }

    pub fn press(&mut self, key: Key) {
        let Some(screen) = self.screens.last_mut() else { return };
        let dismisses = self.catalogue.home().dismiss_notice().is_some();
        let next = match (key, self.question.take()) {
            (Key::Interrupt, _) | (Key::Char('q'), None) => return self.quit(),
            (_, Some(mut question)) => match question.press(key) {
                Reply::Unfinished => Next::Ask(question),
                Reply::Cancelled => Next::Stay,
                Reply::Given(answer) => screen.answer(&answer),
            },
            (Key::Drag(_), None) if self.help.is_some() => Next::Stay,
            _ if self.help.take().is_some() => Next::Stay,
            _ => screen.press(key),
        };
        let is_unused = matches!(next, Next::Unused) && !dismisses;
        self.unused_key = if is_unused { unused_key::notice(key) } else { None };
        self.go(next);
    }

    pub fn paste(&mut self, text: &str) {
        if matches!(self.question, Some(Question::Typed { .. })) {
            text.chars().for_each(|character| self.press(Key::Char(character)));
        } else {
            self.unused_key = Some(unused_key::PASTE.to_owned());
        }
    }

    fn go(&mut self, next: Next) {
        let replaces = matches!(next, Next::Replace(_));
        match next {
            Next::Stay | Next::Unused => {}
            Next::Failed(error) => self.catalogue.home().notify(error.to_string()),
            Next::Ask(question) => self.question = Some(question),
            Next::Help(help) => self.help = Some(help),
            Next::Open(choice) | Next::Replace(choice) => match self.catalogue.open_next(choice) {
                Ok(screen) => {
                    if replaces {
                        self.close_front();
                    }
                    self.screens.push(screen);
                    self.enter_front();
                }
                Err(error) => self.go(Next::Failed(error)),
            },
            Next::Back => {
                self.close_front();
                self.enter_front();
            }
        }
    }

    fn enter_front(&mut self) {
        self.unused_key = None;
        if let Some(screen) = self.screens.last_mut() {
            screen.enter();
        }
    }

    fn close_front(&mut self) {
        for line in self.screens.pop().map(|mut screen| screen.close()).unwrap_or_default() {
            self.catalogue.home().notify_on_exit(line);
        }
    }

    fn quit(&mut self) {
        while self.is_open() {
            self.close_front();
        }
    }
}

/// The menus that lead to a choice, the first menu first.
fn lists_before(choice: &Choice) -> Vec<List> {
    let game = match choice {
        Choice::List(List::Games) => return Vec::new(),
        Choice::List(_) => return vec![List::Games],
        Choice::Rover(_) => GameId::Rover,
        Choice::RobotsLevel(_) | Choice::RobotsFile(_) => GameId::Robots,
        _ => GameId::Moonlander,
    };
    let mut lists = vec![List::Games, List::Levels(game)];
    if let Choice::Moonlander(MoonLevel::BuiltIn(level)) = choice {
        lists.extend(Place::of(level.name).map(|place| List::Chapter(place.chapter)));
    }
    lists
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Its job finishes just after it has been drawn as "working".
    struct FinishesWhileDrawn {
        is_working: bool,
    }

    impl Screen for FinishesWhileDrawn {
        fn draw(&mut self, _: &mut Canvas) {
            self.is_working = false;
        }

        fn press(&mut self, _: Key) -> Next {
            Next::Stay
        }

        fn wants_ticks(&self) -> bool {
            self.is_working
        }
    }

    #[test]
    fn a_job_that_finishes_during_a_frame_gets_one_more_frame() {
        let screen = Box::new(FinishesWhileDrawn { is_working: true });
        let mut stack = Stack::new(Catalogue::default(), Choice::List(List::Games)).unwrap();
        stack.screens.push(screen);
        stack.frame(SMALLEST_WINDOW, ColourMode::Plain);
        assert!(stack.wants_ticks);
        stack.frame(SMALLEST_WINDOW, ColourMode::Plain);
        assert!(!stack.wants_ticks);
    }
}
