//! One game being played: what all three share, from undo to the closing screen.

use std::path::PathBuf;
use std::rc::Rc;
use std::time::SystemTime;

use super::history::{Ending, History, Report};
use super::saving::home::Home;
use super::saving::recording::{Recording, Stamp};
use super::saving::save::{self, Save, Score, Status};
use super::saving::store::{self, LevelFolder, Stored};
use super::screen::{Next, Opener, Screen};
use super::shared_keys::{self, SharedKey};
use crate::error;
use crate::play::draw::canvas::{Canvas, Point};
use crate::play::draw::colour::{Colour, GREEN, RED, TEXT, YELLOW};
use crate::play::draw::{banner, layout};
use crate::play::terminal::keys::Key;

const WATCH: char = 'v';
const TICKS_PER_WATCHED_TURN: usize = 7;
/// A game with more turns than this is not saved after every key.
const LONG_GAME: usize = 10_000;

/// One game's keys, words and pictures. It keeps what undo must not touch, such as a cursor.
pub trait View {
    type Game: Clone;
    type Command: Copy + PartialEq;
    const NAME: &str;
    /// The game's name in a save.
    const WORD: &str;
    const HELP: &str;
    /// The help's words for two of the shared keys.
    const RESTART: &str = "restart";
    const LEAVE: &str = "leave the level";
    /// The command that follows `Ending::Cleared`.
    const NEXT_LEVEL: Option<Self::Command> = None;

    /// The message that the game opens with.
    fn goal(&self, game: &Self::Game) -> String;

    fn play(game: &mut Self::Game, command: Self::Command) -> Result<Report, String>;

    /// Input for the stdin/stdout game, and the command that reads it.
    fn record(&self, commands: &[Self::Command]) -> (String, String);

    /// The contents of the level, which are what makes it this level and no other.
    fn level_text(&self, start: &Self::Game) -> Vec<u8>;

    /// The commands as a save holds them. Unlike a recording, they name no file.
    fn moves(&self, commands: &[Self::Command]) -> String;

    /// Takes up what `moves` wrote for this level, and gives its commands.
    fn restore(&mut self, start: &Self::Game, moves: &str) -> error::Result<Vec<Self::Command>>;

    fn score(&self, history: &History<Self::Game, Self::Command>) -> Score;

    fn press(
        &mut self,
        history: &History<Self::Game, Self::Command>,
        key: Key,
    ) -> Response<Self::Command>;

    /// Gives the row that the player is drawn on, for a dialog to keep clear of.
    fn draw(&mut self, game: &Self::Game, canvas: &mut Canvas) -> usize;

    /// While this is true, `press` is sent `Key::Tick` at regular times.
    fn is_animating(&self) -> bool {
        false
    }

    /// For the title bar, which nothing covers.
    fn status(&self, _: &Self::Game) -> String {
        String::new()
    }

    /// What the level teaches, for the title bar.
    fn lesson(&self) -> &str {
        ""
    }

    /// The words for going on after this ending, or `None` if the player must try again.
    fn way_on(&self, _: Ending) -> Option<&'static str> {
        Some("next level")
    }

    /// Up to three lines for the closing screen.
    fn summary(&self, _: &History<Self::Game, Self::Command>) -> Vec<String> {
        Vec::new()
    }

    /// Text to print after the program has left full-screen mode.
    fn exit_message(&self, _: &History<Self::Game, Self::Command>) -> Option<String> {
        None
    }
}

/// What a view asks for after a key.
pub enum Response<C> {
    Play(C),
    /// Each is a turn. It stops at a refusal or an ending.
    PlayAll(Vec<C>),
    Say(String),
    Warn(String),
    /// The key is not one of this game's own.
    Pass,
}

/// The line under the board.
struct Message {
    text: String,
    colour: Colour,
}

impl Message {
    fn normal(text: impl Into<String>) -> Message {
        Message { text: text.into(), colour: TEXT }
    }

    fn warning(text: String) -> Message {
        Message { text, colour: YELLOW }
    }
}

/// A replay that is being watched.
#[derive(Clone, Copy)]
struct Replay {
    total_turns: usize,
    ticks_so_far: usize,
}

/// Where a game is saved.
struct Saving {
    home: Rc<Home>,
    folder: LevelFolder,
    name: String,
    /// The latest save of this run.
    file: Option<PathBuf>,
}

pub struct Session<V: View> {
    view: V,
    level: String,
    history: History<V::Game, V::Command>,
    next: Option<Opener>,
    /// Where `SharedKey::Leave` leads.
    pub came_from: &'static str,
    message: Message,
    showing_help: bool,
    saving: Option<Saving>,
    /// How the whole run ends, and its score. Undo changes neither.
    status: Status,
    score: Score,
    stamp: Stamp,
    watching: Option<Replay>,
}

impl<V: View> Session<V> {
    pub fn new(view: V, level: &str, start: V::Game, commands: Vec<V::Command>) -> Session<V> {
        let history = History::new(V::play, start, commands);
        let message = Self::opening_message(&view, &history);
        Session {
            status: status_after(&history.report),
            score: view.score(&history),
            view,
            level: level.to_owned(),
            message,
            history,
            next: None,
            came_from: "levels",
            showing_help: false,
            saving: None,
            stamp: Stamp::default(),
            watching: None,
        }
    }

    fn opening_message(view: &V, history: &History<V::Game, V::Command>) -> Message {
        Message::normal(match history.done() {
            _ if history.can_redo() => "Resumed. U redoes the turns that you undid.".to_owned(),
            [] => view.goal(&history.game),
            _ => format!("Resumed. {}", history.report.message),
        })
    }

    pub fn followed_by(self, next: Option<Opener>) -> Session<V> {
        Session { next, ..self }
    }

    pub fn level_text(&self) -> Vec<u8> {
        self.view.level_text(self.history.start())
    }

    pub fn commands(&self) -> &[V::Command] {
        self.history.commands()
    }

    /// `name` is the level's.
    pub fn to_save(&self, name: &str) -> Save {
        let turns = self.commands().len();
        Save {
            game: V::WORD.to_owned(),
            name: name.to_owned(),
            time: save::nanoseconds(SystemTime::now()),
            turns,
            undone: turns - self.turns(),
            status: self.status,
            score: self.score.clone(),
            moves: self.view.moves(self.commands()),
        }
    }

    /// From now on the game is saved, in place of the file that it was resumed from.
    pub fn save_in(&mut self, home: Rc<Home>, name: &str, resumed: Option<Stored>) {
        let file = resumed.map(|stored| stored.path);
        let folder = LevelFolder::of(&home, &self.level_text());
        self.saving = folder.map(|folder| Saving { home, folder, name: name.to_owned(), file });
    }

    /// Goes on from a save of this level, with its undone turns ready to redo.
    pub fn resume(&mut self, save: &Save) -> error::Result<()> {
        let start = self.history.start().clone();
        let commands = self.view.restore(&start, &save.moves)?;
        if commands.len() != save.turns {
            let cause = format!("the save has {} of its {} turns", commands.len(), save.turns);
            return Err(error::Error::at(&save.name, cause));
        }
        self.history = History::new(V::play, start, commands);
        self.history.go_to(save.turns - save.undone);
        (self.status, self.score) = (save.status, save.score.clone());
        self.message = Self::opening_message(&self.view, &self.history);
        Ok(())
    }

    /// The run as it would be left, if the next turn is to take the place of undone ones.
    fn run_at_risk(&self) -> Option<Save> {
        let saving = self.saving.as_ref().filter(|_| self.history.can_redo())?;
        let status = if self.status == Status::Playing { Status::Restarted } else { self.status };
        Some(Save { undone: 0, status, ..self.to_save(&saving.name) })
    }

    /// Shows the game so far again, turn by turn.
    pub fn watch(&mut self) {
        let turns = self.history.done().len();
        self.watching = (turns > 0).then_some(Replay { total_turns: turns, ticks_so_far: 0 });
        self.history.go_to(0);
        let message =
            if turns > 0 { "A replay. Any key ends it." } else { "There is nothing to replay." };
        self.message = Message::normal(message);
    }

    /// A tick moves the replay on. Any other key skips to its end.
    fn advance_replay(&mut self, mut replay: Replay, key: Key) {
        let shown = if key == Key::Tick {
            replay.ticks_so_far / TICKS_PER_WATCHED_TURN
        } else {
            replay.total_turns
        };
        self.history.go_to(shown);
        replay.ticks_so_far += 1;
        self.watching = (shown < replay.total_turns).then_some(replay);
        if shown > 0 {
            self.message = Message::normal(format!("Replay: {}", self.history.report.message));
        }
    }

    /// Plays one turn. Gives false if it was refused or ended the game.
    fn play(&mut self, command: V::Command) -> bool {
        let old_run = self.run_at_risk();
        let result = self.history.play(command);
        self.stamp.has_ended = self.history.report.ending.is_some();
        if let Err(refusal) = result {
            self.message = Message::warning(refusal);
            return false;
        }
        // The old run stays behind as a save of its own, and the new one starts with no file.
        if let (Some(old_run), Some(saving)) = (old_run, &mut self.saving) {
            store::put(&saving.home, &saving.folder, old_run, saving.file.take());
        }
        self.status = status_after(&self.history.report);
        self.score = self.view.score(&self.history);
        self.stamp.changes += 1;
        self.message = Message::normal(&self.history.report.message);
        !self.stamp.has_ended
    }

    /// Undoes or redoes until `done` turns have been played.
    fn go_to_turn(&mut self, done: usize, message: &str) {
        let is_won = self.history.report.ending == Some(Ending::Won);
        // Undoing a win counts as a new game, so that the win's recording is not overwritten.
        if is_won && done < self.history.done().len() {
            self.stamp.game += 1;
        }
        self.stamp.changes += 1;
        self.history.go_to(done);
        self.stamp.has_ended = self.history.report.ending.is_some();
        self.message = Message::normal(message);
    }

    fn shared_key(&mut self, key: Key) -> Next {
        let done = self.history.done().len();
        let ending = self.history.report.ending;
        match SharedKey::of(key) {
            Some(SharedKey::Quit) => return Next::Quit,
            Some(SharedKey::Leave) => return Next::Back,
            Some(SharedKey::Help) => self.showing_help = true,
            Some(SharedKey::Undo) if done == 0 => {
                self.go_to_turn(done, "There is nothing to undo.")
            }
            Some(SharedKey::Undo) => self.go_to_turn(done - 1, "Undone. U redoes it."),
            Some(SharedKey::Redo) if !self.history.can_redo() => {
                self.go_to_turn(done, "There is nothing to redo.")
            }
            Some(SharedKey::Redo) => {
                self.go_to_turn(done + 1, "Redone. ");
                self.message.text += &self.history.report.message;
            }
            Some(SharedKey::Restart) => self.restart(),
            None if key == Key::Enter && ending == Some(Ending::Lost) => self.restart(),
            None if key == Key::Char(WATCH) => self.watch(),
            None if matches!(key, Key::Char('n') | Key::Enter) => {
                match (ending, V::NEXT_LEVEL, &self.next) {
                    (Some(Ending::Cleared), Some(command), _) => _ = self.play(command),
                    (Some(ending), _, Some(next)) if self.view.way_on(ending).is_some() => {
                        return Next::Replace(next());
                    }
                    _ => return Next::Unused,
                }
            }
            None => return Next::Unused,
        }
        Next::Stay
    }

    /// The turns of the whole game, even while a replay shows fewer.
    fn turns(&self) -> usize {
        self.watching.map_or(self.history.done().len(), |replay| replay.total_turns)
    }

    fn restart(&mut self) {
        if self.level_start() < self.history.done().len() {
            self.stamp.game += 1;
        }
        self.go_to_turn(self.level_start(), "Restarted. U redoes your turns, one by one.");
    }

    /// The number of commands that belong to earlier levels of this game.
    fn level_start(&self) -> usize {
        let last = |next| self.history.done().iter().rposition(|&command| command == next);
        V::NEXT_LEVEL.and_then(last).map_or(0, |index| index + 1)
    }

    fn draw_ending(&self, canvas: &mut Canvas, ending: Ending, player_row: usize) {
        let (heading, colour) = match ending {
            Ending::Won => ("YOU WIN", GREEN),
            Ending::Cleared => ("CLEARED", GREEN),
            Ending::Lost => ("GAME OVER", RED),
            Ending::Finished => ("DONE", YELLOW),
        };
        let summary = self.view.summary(&self.history);
        let size = Point { x: 78, y: 7 + summary.len() };
        let middle = canvas.size.y / 2;
        let top = if player_row < middle { middle } else { middle - size.y };
        layout::dialog(canvas, top, size, colour);
        banner::draw(canvas, top + 1, heading, 1, colour);
        for (index, line) in summary.iter().enumerate() {
            canvas.centred(top + 4 + index, line, if index == 0 { YELLOW } else { TEXT });
        }
        let [restart, undo, leave] = [SharedKey::Restart, SharedKey::Undo, SharedKey::Leave]
            .map(|key| key.label("try again", self.came_from));
        let mut keys = vec![restart, undo, ("v", "replay"), leave];
        let has_next = self.next.is_some() || ending == Ending::Cleared;
        if let Some(words) = self.view.way_on(ending).filter(|_| has_next) {
            keys.insert(0, ("n", words));
        }
        layout::key_row(canvas, top + size.y - 2, &keys);
    }
}

fn status_after(report: &Report) -> Status {
    match report.ending {
        None | Some(Ending::Cleared) => Status::Playing,
        Some(Ending::Won) => Status::Won,
        Some(Ending::Lost) => Status::Lost,
        Some(Ending::Finished) => Status::Finished,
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
            self.view.lesson(),
            &format!("{} turn {turns}", self.view.status(&self.history.game)),
        );
        layout::message(canvas, &self.message.text, self.message.colour);
        shared_keys::key_bar(canvas, "restart", self.came_from);
        if self.showing_help {
            shared_keys::help(canvas, V::HELP, V::RESTART, V::LEAVE);
        } else if let Some(ending) = self.history.report.ending {
            self.draw_ending(canvas, ending, player_row);
        }
    }

    fn press(&mut self, key: Key) -> Next {
        if let Some(watching) = self.watching {
            self.advance_replay(watching, key);
            return if SharedKey::of(key) == Some(SharedKey::Quit) {
                Next::Quit
            } else {
                Next::Stay
            };
        }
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
                for command in commands {
                    if !self.play(command) {
                        break;
                    }
                }
            }
            Response::Say(message) => {
                // A message on a tick is a hint that has just been found. The recording notes
                // that hints were used, so it has changed.
                if key == Key::Tick {
                    self.stamp.changes += 1;
                }
                self.message = Message::normal(message);
            }
            Response::Warn(message) => self.message = Message::warning(message),
            Response::Pass => return self.shared_key(key),
        }
        Next::Stay
    }

    fn is_animating(&self) -> bool {
        self.watching.is_some() || self.view.is_animating()
    }

    fn stamp(&self) -> Option<Stamp> {
        Some(Stamp { is_long: self.turns() > LONG_GAME, ..self.stamp })
    }

    fn exit_message(&self) -> Option<String> {
        self.view.exit_message(&self.history)
    }

    fn recording(&self) -> Option<Recording> {
        let turns = self.turns();
        let (text, replay) = self.view.record(&self.commands()[..turns]);
        Some(Recording { text, replay, has_turns: turns > 0 })
    }

    fn save(&mut self) {
        let Some(mut saving) = self.saving.take() else { return };
        if !self.commands().is_empty() {
            let save = self.to_save(&saving.name);
            saving.file = Some(store::put(&saving.home, &saving.folder, save, saving.file));
        }
        self.saving = Some(saving);
    }
}
