//! One game being played: what all three share, from undo to the closing screen.

use super::history::{Ending, History, Report};
use super::record::Recording;
use super::screen::{Next, Opener, Screen};
use super::shared_keys::{self, SharedKey};
use crate::play::draw::canvas::{Canvas, Point};
use crate::play::draw::colour::{Colour, GREEN, RED, TEXT, YELLOW};
use crate::play::draw::{banner, layout};
use crate::play::terminal::keys::Key;

/// One game's keys, words and pictures. It keeps what undo must not touch, such as a cursor.
pub trait View {
    type Game: Clone;
    type Command: Copy + PartialEq;
    const NAME: &str;
    /// The game's name on the command line, and in the data folder.
    const KIND: &str;
    const GOAL: &str;
    const HELP: &str;
    /// The help's words for two of the shared keys.
    const RESTART: &str = "restart";
    const LEAVE: &str = "leave the level";
    /// The command that follows `Ending::Cleared`.
    const NEXT_LEVEL: Option<Self::Command> = None;

    fn play(game: &mut Self::Game, command: Self::Command) -> Result<Report, String>;

    /// Input for the stdin/stdout game, and the command that reads it.
    fn record(&self, commands: &[Self::Command]) -> (String, String);

    fn press(
        &mut self,
        history: &History<Self::Game, Self::Command>,
        key: Key,
    ) -> Response<Self::Command>;

    /// Gives the row that the player is drawn on, for a dialog to keep clear of.
    fn draw(&mut self, game: &Self::Game, canvas: &mut Canvas) -> usize;

    /// Wants `Key::Tick`.
    fn is_animating(&self) -> bool {
        false
    }

    /// For the title bar, which nothing covers.
    fn status(&self, _: &Self::Game) -> String {
        String::new()
    }

    /// Up to three lines for the closing screen.
    fn summary(&self, _: &History<Self::Game, Self::Command>) -> Vec<String> {
        Vec::new()
    }

    /// To print once the screen has been given back.
    fn farewell(&self, _: &History<Self::Game, Self::Command>) -> Option<String> {
        None
    }
}

pub enum Response<C> {
    Play(C),
    /// Each is a turn. It stops at a refusal or an ending.
    PlayAll(Vec<C>),
    Say(String),
    Warn(String),
    /// The key is not one of this game's own.
    Pass,
}

pub struct Session<V: View> {
    view: V,
    level: String,
    history: History<V::Game, V::Command>,
    next: Option<Opener>,
    /// Where `SharedKey::Leave` leads.
    pub came_from: &'static str,
    message: (String, Colour),
    showing_help: bool,
}

impl<V: View> Session<V> {
    pub fn new(view: V, level: &str, start: V::Game, commands: Vec<V::Command>) -> Session<V> {
        let history = History::new(V::play, start, commands);
        let message = match history.done() {
            [] => V::GOAL.to_owned(),
            _ => format!("Resumed. {}", history.report.message),
        };
        Session {
            view,
            level: level.to_owned(),
            history,
            next: None,
            came_from: "levels",
            message: (message, TEXT),
            showing_help: false,
        }
    }

    pub fn followed_by(self, next: Option<Opener>) -> Session<V> {
        Session { next, ..self }
    }

    /// Says whether another could follow.
    fn play(&mut self, command: V::Command) -> bool {
        let refusal = self.history.play(command).err();
        let goes_on = refusal.is_none() && self.history.report.ending.is_none();
        self.message =
            refusal.map_or_else(|| (self.history.report.message.clone(), TEXT), |it| (it, YELLOW));
        goes_on
    }

    fn travel(&mut self, done: usize, message: &str) {
        self.history.go_to(done);
        self.message = (message.to_owned(), TEXT);
    }

    fn shared_key(&mut self, key: Key) -> Next {
        let done = self.history.done().len();
        let ending = self.history.report.ending;
        match SharedKey::of(key) {
            Some(SharedKey::Quit) => return Next::Quit,
            Some(SharedKey::Leave) => return Next::Back,
            Some(SharedKey::Help) => self.showing_help = true,
            Some(SharedKey::Undo) if done == 0 => self.travel(done, "There is nothing to undo."),
            Some(SharedKey::Undo) => self.travel(done - 1, "Undone. U redoes it."),
            Some(SharedKey::Redo) if !self.history.can_redo() => {
                self.travel(done, "There is nothing to redo.")
            }
            Some(SharedKey::Redo) => {
                self.history.go_to(done + 1);
                self.message = (format!("Redone. {}", self.history.report.message), TEXT);
            }
            Some(SharedKey::Restart) => {
                self.travel(self.level_start(), "Restarted. U redoes your turns, one by one.")
            }
            None if matches!(key, Key::Sign('n') | Key::Enter) => {
                match (ending, V::NEXT_LEVEL, &self.next) {
                    (Some(Ending::Cleared), Some(command), _) => _ = self.play(command),
                    (Some(_), _, Some(next)) => return Next::Replace(next()),
                    _ => {}
                }
            }
            None => {}
        }
        Next::Stay
    }

    /// The number of commands that belong to earlier levels of this game.
    fn level_start(&self) -> usize {
        let begins_level = |command: &V::Command| Some(*command) == V::NEXT_LEVEL;
        self.history.done().iter().rposition(begins_level).map_or(0, |index| index + 1)
    }

    fn draw_ending(&self, canvas: &mut Canvas, ending: Ending, player_row: usize) {
        let (heading, colour) = match ending {
            Ending::Won => ("YOU WIN", GREEN),
            Ending::Cleared => ("CLEARED", GREEN),
            Ending::Lost => ("GAME OVER", RED),
            Ending::Finished => ("DONE", YELLOW),
        };
        let summary = self.view.summary(&self.history);
        let (size, middle) = (Point { x: 78, y: 7 + summary.len() }, canvas.size.y / 2);
        let top = if player_row < middle { middle } else { middle - size.y };
        layout::dialog(canvas, top, size, colour);
        banner::draw(canvas, top + 1, heading, 1, colour);
        for (index, line) in summary.iter().enumerate() {
            canvas.centred(top + 4 + index, line, if index == 0 { YELLOW } else { TEXT });
        }
        let [restart, undo, leave] = [SharedKey::Restart, SharedKey::Undo, SharedKey::Leave]
            .map(|key| key.label("try again", self.came_from));
        let keys = [("n", "next level"), restart, undo, leave];
        let has_next = self.next.is_some() || ending == Ending::Cleared;
        layout::key_row(canvas, top + size.y - 2, &keys[usize::from(!has_next)..]);
    }
}

impl<V: View> Screen for Session<V> {
    fn draw(&mut self, canvas: &mut Canvas) {
        let player_row = self.view.draw(&self.history.game, canvas);
        let turns = self.history.done().len() - self.level_start();
        layout::title(
            canvas,
            V::NAME,
            &self.level,
            &format!("{} turn {turns}", self.view.status(&self.history.game)),
        );
        layout::message(canvas, &self.message.0, self.message.1);
        shared_keys::key_bar(canvas, "restart", self.came_from);
        if self.showing_help {
            shared_keys::help(canvas, V::HELP, V::RESTART, V::LEAVE);
        } else if let Some(ending) = self.history.report.ending {
            self.draw_ending(canvas, ending, player_row);
        }
    }

    fn press(&mut self, key: Key) -> Next {
        if self.showing_help && SharedKey::of(key) != Some(SharedKey::Quit) {
            self.showing_help = matches!(key, Key::Tick | Key::Drag(_));
            return Next::Stay;
        }
        if self.history.report.ending.is_some() && key != Key::Tick {
            return self.shared_key(key);
        }
        match self.view.press(&self.history, key) {
            Response::Play(command) => _ = self.play(command),
            Response::PlayAll(commands) => {
                _ = commands.into_iter().all(|command| self.play(command))
            }
            Response::Say(message) => self.message = (message, TEXT),
            Response::Warn(message) => self.message = (message, YELLOW),
            Response::Pass => return self.shared_key(key),
        }
        Next::Stay
    }

    fn is_animating(&self) -> bool {
        self.view.is_animating()
    }

    fn farewell(&self) -> Option<String> {
        self.view.farewell(&self.history)
    }

    fn recording(&self) -> Option<Recording> {
        let (text, replay) = self.view.record(self.history.done());
        Some(Recording {
            text,
            replay,
            kind: V::KIND,
            name: None,
            ending: self.history.report.ending,
            has_turns: !self.history.done().is_empty(),
        })
    }
}
