//! When the game in front is saved: after every change, or in a long game, when the keys rest.

use super::recorder::Recorder;
use super::recording::Stamp;
use crate::error::{Error, Result};
use crate::play::shell::screen::Screen;
use crate::play::shell::shared_keys::SharedKey;
use crate::play::terminal::keys::Key;

/// A long game is saved once no key has been pressed for this many ticks.
const TICKS_OF_REST: usize = 10;

#[derive(Default)]
pub struct Autosave {
    recorder: Option<Recorder>,
    /// The stamp that the game in front had when it was last saved.
    saved: Option<Stamp>,
    ticks_since_key: usize,
}

impl Autosave {
    pub fn with(recorder: Recorder) -> Autosave {
        Autosave { recorder: Some(recorder), ..Autosave::default() }
    }

    /// Another screen has come to the front.
    pub fn follow(&mut self, screen: &dyn Screen) {
        self.saved = screen.stamp();
        let Some(recorder) = &mut self.recorder else { return };
        recorder.end_game();
        if let Some(recording) = screen.recording() {
            recorder.keep(&recording);
        }
    }

    pub fn has_unsaved_changes(&self, screen: &dyn Screen) -> bool {
        screen.stamp() != self.saved
    }

    pub fn before_key(&mut self, screen: &mut dyn Screen, key: Key) {
        self.ticks_since_key = if key == Key::Tick { self.ticks_since_key + 1 } else { 0 };
        let is_small_step = key.direction().is_some()
            || matches!(SharedKey::of(key), Some(SharedKey::Undo | SharedKey::Redo));
        // Any key but a small step may leave the game.
        let may_leave = key != Key::Tick && !is_small_step;
        if may_leave || self.ticks_since_key == TICKS_OF_REST {
            self.save(screen);
        }
    }

    pub fn after_key(&mut self, screen: &mut dyn Screen) {
        let can_wait = screen.stamp().is_some_and(|stamp| stamp.is_long && !stamp.has_ended);
        if !can_wait {
            self.save(screen);
        }
    }

    /// Why the latest turns are not in the `--record` file.
    pub fn recording_error(&self) -> Option<&Error> {
        self.recorder.as_ref()?.error()
    }

    /// What to say on the way out, and whether every game was recorded.
    pub fn finish(self) -> (String, Result<()>) {
        self.recorder.map_or((String::new(), Ok(())), Recorder::finish)
    }

    fn save(&mut self, screen: &mut dyn Screen) {
        if !self.has_unsaved_changes(screen) {
            return;
        }
        let game_before = self.saved.map(|stamp| stamp.game);
        self.saved = screen.stamp();
        screen.save();
        if let Some(recorder) = &mut self.recorder {
            let Some(recording) = screen.recording() else { return };
            if game_before != self.saved.map(|stamp| stamp.game) {
                recorder.end_game();
            }
            recorder.keep(&recording);
        }
    }
}
