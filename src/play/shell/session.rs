//! One game being played: what all three share, from undo to the closing screen.
//!
//! A *run* is all the turns of a game, the undone ones too.

use std::path::PathBuf;
use std::rc::Rc;
use std::time::SystemTime;

use super::history::{Ending, History, Report};
use super::screen::{Next, Screen};
use crate::play::choice::{self, Choice, GameId};
use crate::play::draw::canvas::{Canvas, Point};
use crate::play::draw::colour::{GREEN, RED, TEXT, YELLOW};
use crate::play::draw::{banner, layout};
use crate::play::saving::autosave::Autosave;
use crate::play::saving::recorder::Recording;
use crate::play::saving::save::{self, Save, Score, Status};
use crate::play::saving::store::LevelFolder;
use crate::play::terminal::keys::Key;

const TICKS_PER_WATCHED_TURN: usize = 7;
/// A game with more turns than this is not saved after every key.
const LONG_GAME: usize = 10_000;
/// A long game is saved once it has not changed for this many ticks.
const TICKS_OF_REST: usize = 10;

/// To undo fewer turns than this and play on is a correction, which leaves no save behind.
const FEWEST_TURNS_KEPT: usize = 10;

/// One game's keys, words and pictures. It keeps what undo must not touch, such as a cursor.
pub trait View {
    type Game: Clone;
    type Command: Copy + PartialEq;
    const ID: GameId;
    const HELP: &str;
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

    /// Reads back what `moves` wrote for this level. `None` if it is damaged.
    fn restore(&mut self, start: &Self::Game, moves: &str) -> Option<Vec<Self::Command>>;

    fn score(&self, history: &History<Self::Game, Self::Command>) -> Score;

    fn press(
        &mut self,
        history: &History<Self::Game, Self::Command>,
        key: Key,
    ) -> Response<Self::Command>;

    /// Gives the row that the player is drawn on, for a dialog to keep clear of.
    fn draw(&mut self, game: &Self::Game, canvas: &mut Canvas) -> usize;

    /// A turn has been played, undone or redone. That ends whatever the view was asking.
    fn turn_changed(&mut self) {}

    /// While this is true, `tick` is called at regular times.
    fn wants_ticks(&self) -> bool {
        false
    }

    /// Gives a hint that has just been found. The game is then saved, to note that it had hints.
    fn tick(&mut self) -> Option<String> {
        None
    }

    /// For the title bar, which nothing covers.
    fn caption(&self, _: &Self::Game) -> String {
        String::new()
    }

    /// How well the player did, such as `8 turns, par 6`. It is shown on the closing screen, and
    /// printed on quitting.
    fn result(&self, history: &History<Self::Game, Self::Command>) -> Option<String>;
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

/// A replay that is being watched.
struct Replay {
    total_turns: usize,
    ticks_so_far: usize,
}

pub struct Session<V: View> {
    view: V,
    level: String,
    history: History<V::Game, V::Command>,
    /// The level that follows this one.
    pub next: Option<Choice>,
    /// For the closing screen of a win, such as the name of the next chapter.
    pub closing_line: String,
    pub autosave: Rc<Autosave>,
    /// With none, the game is only recorded.
    pub save_folder: Option<LevelFolder>,
    /// What the lists call the level.
    pub save_name: String,
    /// The latest save of this run.
    pub save_file: Option<PathBuf>,
    /// A recording is not the player's own game until they play a turn in it, and is not saved.
    is_only_viewed: bool,
    /// Counts down while there are changes that are not saved.
    ticks_until_save: Option<usize>,
    /// The line under the board.
    message: String,
    is_warning: bool,
    /// How the whole run ends, and its score. Undo changes neither.
    status: Status,
    score: Score,
    watching: Option<Replay>,
}

impl<V: View> Session<V> {
    pub fn new(view: V, level: &str, start: V::Game, commands: Vec<V::Command>) -> Session<V> {
        let history = History::new(V::play, start, commands);
        Session {
            is_only_viewed: !history.commands().is_empty(),
            status: status_after(&history.now.report),
            score: view.score(&history),
            message: Self::opening_message(&view, &history),
            is_warning: false,
            view,
            level: level.to_owned(),
            history,
            next: None,
            closing_line: String::new(),
            autosave: Rc::default(),
            save_folder: None,
            save_name: String::new(),
            save_file: None,
            ticks_until_save: None,
            watching: None,
        }
    }

    fn opening_message(view: &V, history: &History<V::Game, V::Command>) -> String {
        match history.done() {
            _ if history.can_redo() => "Resumed. U redoes the turns that you undid.".to_owned(),
            [] => view.goal(&history.now.game),
            _ => format!("Resumed. {}", history.now.report.message),
        }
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
            game: V::ID.word().to_owned(),
            name: name.to_owned(),
            time: save::nanoseconds(SystemTime::now()),
            turns,
            undone: turns - self.turns(),
            status: self.status,
            score: self.score.clone(),
            moves: self.view.moves(self.commands()),
        }
    }

    /// The turns that are not undone, as input for the stdin/stdout game.
    pub fn recording(&self) -> Recording {
        let (text, replay) = self.view.record(&self.commands()[..self.turns()]);
        Recording { text, replay, has_turns: self.turns() > 0 }
    }

    /// Goes on from a save of this level, with its undone turns ready to redo. Gives false, and
    /// keeps the game as it is, if the save is damaged.
    pub fn resume(&mut self, save: &Save) -> bool {
        let start = self.history.start().clone();
        let commands = self.view.restore(&start, &save.moves);
        let Some(commands) = commands.filter(|run| run.len() == save.turns) else { return false };
        self.history = History::new(V::play, start, commands);
        self.history.go_to(save.turns - save.undone);
        self.view.turn_changed();
        self.status = save.status;
        self.score = save.score.clone();
        self.message = Self::opening_message(&self.view, &self.history);
        true
    }

    /// Writes any changes to the data folder, and to the `--record` file.
    fn save(&mut self) {
        if self.ticks_until_save.take().is_none() {
            return;
        }
        self.put(self.own_run());
        self.record();
    }

    /// `None` if there is nothing to save, or nowhere to save it.
    fn own_run(&self) -> Option<Save> {
        let is_wanted = !self.is_only_viewed && !self.commands().is_empty();
        (is_wanted && self.save_folder.is_some()).then(|| self.to_save(&self.save_name))
    }

    /// Saves the run in place of its earlier save.
    fn put(&mut self, run: Option<Save>) {
        if let (Some(run), Some(folder)) = (run, self.save_folder.clone()) {
            self.save_file = Some(self.autosave.put(folder, run, self.save_file.take()));
        }
    }

    fn record(&self) {
        if let Some(recorder) = self.autosave.recorder.borrow_mut().as_mut() {
            recorder.keep(self.recording());
        }
    }

    /// Leaves the `--record` file as it is now. Later turns go to another.
    fn end_recording(&mut self) {
        self.save();
        if let Some(recorder) = self.autosave.recorder.borrow_mut().as_mut() {
            recorder.end_game();
        }
    }

    fn say(&mut self, message: impl Into<String>) {
        self.message = message.into();
        self.is_warning = false;
    }

    fn warn(&mut self, message: String) {
        self.message = message;
        self.is_warning = true;
    }

    /// Shows the game so far again, turn by turn.
    pub fn watch(&mut self) {
        let total_turns = self.history.done().len();
        if total_turns == 0 {
            return self.say("There is nothing to replay.");
        }
        self.watching = Some(Replay { total_turns, ticks_so_far: 0 });
        self.history.go_to(0);
        self.view.turn_changed();
        self.say("A replay. Any key ends it.");
    }

    /// Moves the replay on to this turn. It ends at the last.
    fn replay_to(&mut self, turn: usize) {
        self.history.go_to(turn);
        self.watching.take_if(|replay| turn == replay.total_turns);
        if turn > 0 {
            self.say(format!("Replay: {}", self.history.now.report.message));
        }
    }

    /// The turns of the whole game, even while a replay shows fewer.
    fn turns(&self) -> usize {
        self.watching.as_ref().map_or(self.history.done().len(), |replay| replay.total_turns)
    }

    /// Whether the next turn would take the place of undone ones, and be more than a correction.
    fn would_branch(&self) -> bool {
        let undone = self.commands().len() - self.turns();
        undone >= FEWEST_TURNS_KEPT || (undone > 0 && self.status == Status::Won)
    }

    /// The old run stays behind as a save of its own, and the new one starts with no file.
    fn leave_behind(&mut self, old_run: Option<Save>) {
        let status = if self.status == Status::Playing { Status::Restarted } else { self.status };
        self.put(old_run.map(|run| Save { undone: 0, status, ..run }));
        self.save_file = None;
    }

    /// Plays a turn for each command, as far as a refusal or an ending.
    fn play(&mut self, commands: &[V::Command]) {
        for &command in commands {
            let branch = self.would_branch().then(|| self.own_run());
            if let Err(refusal) = self.history.play(command) {
                return self.warn(refusal);
            }
            if let Some(old_run) = branch {
                self.leave_behind(old_run);
            }
            self.is_only_viewed = false;
            self.status = status_after(&self.history.now.report);
            self.score = self.view.score(&self.history);
            self.turn_changed(self.history.now.report.message.clone());
            if self.history.now.report.ending.is_some() {
                return;
            }
        }
    }

    fn turn_changed(&mut self, message: impl Into<String>) {
        self.view.turn_changed();
        self.ticks_until_save = Some(TICKS_OF_REST);
        self.say(message);
    }

    fn undo(&mut self) {
        // The recording of a win is not written over.
        if self.history.now.report.ending == Some(Ending::Won) {
            self.end_recording();
        }
        self.history.go_to(self.turns() - 1);
        self.turn_changed("Undone. U redoes it.");
    }

    fn redo(&mut self) {
        self.history.go_to(self.turns() + 1);
        self.turn_changed(format!("Redone. {}", self.history.now.report.message));
    }

    fn restart(&mut self) {
        if self.level_start() < self.turns() {
            self.end_recording();
        }
        self.history.go_to(self.level_start());
        self.turn_changed("Restarted. U redoes your turns, one by one.");
    }

    /// Handles the keys that are the same in every game.
    fn shared_key(&mut self, key: Key) -> Next {
        match key {
            Key::Char('l') => return Next::Back,
            Key::Char('?') => return Next::Help(V::HELP),
            Key::Char('u') if self.turns() == 0 => self.say("There is nothing to undo."),
            Key::Char('u') => self.undo(),
            Key::Char('U') if !self.history.can_redo() => self.say("There is nothing to redo."),
            Key::Char('U') => self.redo(),
            Key::Char('r') => self.restart(),
            Key::Char('v') => self.watch(),
            Key::Enter if self.history.now.report.ending == Some(Ending::Lost) => self.restart(),
            Key::Char('n') | Key::Enter if self.offers_next() => match &self.next {
                Some(next) => return Next::Replace(next.clone()),
                None => self.play(V::NEXT_LEVEL.as_slice()),
            },
            _ => return Next::Unused,
        }
        Next::Stay
    }

    /// Whether the closing screen offers the next level.
    fn offers_next(&self) -> bool {
        let ending = self.history.now.report.ending;
        ending.is_some_and(|end| end == Ending::Cleared || self.next.is_some())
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
        let size = Point { x: 78, y: 9 };
        let middle = canvas.size.y / 2;
        let top = if player_row < middle { middle } else { middle - size.y };
        layout::dialog(canvas, top, size, colour);
        banner::draw(canvas, top + 1, heading, colour);
        if let Some(result) = self.view.result(&self.history) {
            canvas.centred(top + 4, &format!("Result: {result}"), YELLOW);
        }
        if ending == Ending::Won {
            canvas.centred(top + 5, &self.closing_line, TEXT);
        }
        let mut keys = vec![("r", "try again"), ("u", "undo"), ("v", "replay"), ("l", "leave")];
        if self.offers_next() {
            keys.insert(0, ("n", "next level"));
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
        let player_row = self.view.draw(&self.history.now.game, canvas);
        let turn = format!("turn {}", self.history.done().len() - self.level_start());
        let caption = self.view.caption(&self.history.now.game);
        layout::title(canvas, &V::ID.display_name().to_uppercase(), &self.level, &caption, &turn);
        layout::message(canvas, &self.message, if self.is_warning { YELLOW } else { TEXT });
        layout::key_bar(canvas, layout::SHARED_KEYS);
        if let Some(ending) = self.history.now.report.ending {
            self.draw_ending(canvas, ending, player_row);
        }
    }

    fn press(&mut self, key: Key) -> Next {
        if self.watching.is_some() {
            self.replay_to(self.turns());
            return Next::Stay;
        }
        let response = match self.history.now.report.ending {
            Some(_) => Response::Pass,
            None => self.view.press(&self.history, key),
        };
        let mut next = Next::Stay;
        match response {
            Response::Play(command) => self.play(&[command]),
            Response::PlayAll(commands) => self.play(&commands),
            Response::Say(message) => self.say(message),
            Response::Warn(message) => self.warn(message),
            Response::Pass => next = self.shared_key(key),
        }
        if self.turns() <= LONG_GAME || self.history.now.report.ending.is_some() {
            self.save();
        }
        next
    }

    fn wants_ticks(&self) -> bool {
        self.watching.is_some() || self.ticks_until_save.is_some() || self.view.wants_ticks()
    }

    fn tick(&mut self) -> Next {
        if let Some(replay) = &mut self.watching {
            let turn = replay.ticks_so_far / TICKS_PER_WATCHED_TURN;
            replay.ticks_so_far += 1;
            self.replay_to(turn);
        } else if let Some(hint) = self.view.tick() {
            self.say(hint);
            self.ticks_until_save = Some(0);
        }
        match &mut self.ticks_until_save {
            Some(ticks @ 1..) => *ticks -= 1,
            _ => self.save(),
        }
        Next::Stay
    }

    fn enter(&mut self) {
        self.record();
    }

    fn close(&mut self) -> Vec<String> {
        // A replay may be showing an earlier turn.
        self.replay_to(self.turns());
        self.end_recording();
        let title = format!("{} {}", V::ID.display_name(), choice::save_name(&self.level));
        Vec::from_iter(self.view.result(&self.history).map(|result| format!("{title}: {result}")))
    }
}
