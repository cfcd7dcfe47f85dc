//! Turns the saves of earlier releases into today's. Nothing else knows their form.
//!
//! They are recordings, in `unfinished/GAME/NAME.txt` and `best/GAME/NAME.txt`. A file of the same
//! name in `undone/GAME/` has an unfinished game's undone turns too.
//!
//! An old file is removed only after its new save is written, and it always gives the same new
//! file. So if the program is killed half-way, the next start finishes the job.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::choice::{GameId, SHORT_SEEDS};
use super::games::robots::script::FirstField;
use super::games::{moonlander, robots, rover};
use super::saving::files;
use super::saving::home::Home;
use super::saving::save::{self, Save, Status};
use super::saving::store::LevelFolder;
use super::shell::session::{Session, View};
use crate::error::{Error, Result, at};
use crate::level_file::Level;
use crate::levels::MOST_LEVEL_BYTES;
use crate::names::{Date, MoonLevel, Puzzle, RoverLevel};
use crate::text::{counted, read_file, shell_word};

struct OldSave {
    path: PathBuf,
    /// `None` for a best result.
    undone_path: Option<PathBuf>,
}

/// What cannot be read stays where it is, and is tried again next time: its planet may be back.
pub fn run(home: &Home) {
    let Some(root) = home.subfolder("") else { return };
    let [unfinished, undone, best] = ["unfinished", "undone", "best"].map(|name| root.join(name));
    let mut failures = Vec::new();
    for game in GameId::ALL {
        let texts = |folder: &Path| files::texts_in(&folder.join(game.word()));
        for path in texts(&unfinished).chain(texts(&best)) {
            let undone_path = path.strip_prefix(&unfinished).ok().map(|name| undone.join(name));
            let old = OldSave { path, undone_path };
            // If the file has gone, another copy of the program has just converted it.
            if let Some(error) = old.migrate(home, game).err().filter(|_| old.path.exists()) {
                failures.push((old.path, error));
            }
        }
    }
    report(home, &failures);
    // Only empty folders can be removed in this way.
    for folder in [unfinished, undone, best] {
        for game in GameId::ALL {
            fs::remove_dir(folder.join(game.word())).ok();
        }
        fs::remove_dir(folder).ok();
    }
}

/// The screen has one line for a notice, so the paths and the advice wait until the player quits.
fn report(home: &Home, failures: &[(PathBuf, Error)]) {
    if failures.is_empty() {
        return;
    }
    let saves = counted(failures.len(), "old save");
    home.notify(format!("{saves} cannot be opened. When you quit, you will see what to do."));
    for (path, error) in failures {
        home.notify_on_exit(format!("Cannot open the old save {}", path.display()));
        home.notify_on_exit(format!("  {error}"));
    }
    let advice = "An old save is tried again at every start. If its planet or map has moved or \
                  changed, put the original back. If you do not want the game, delete the save.";
    home.notify_on_exit(advice.to_owned());
}

impl OldSave {
    fn migrate(&self, home: &Home, game: GameId) -> Result<()> {
        let file_name = self.path.file_name().unwrap_or_default().to_string_lossy();
        // A second level of the same name is in `NAME.2.txt`.
        let name = file_name.split('.').next().unwrap_or_default();
        match game {
            GameId::Moonlander => self.convert(home, name, |text| {
                Ok(moonlander::open(name, Level::read(name, text)?, None))
            }),
            GameId::Rover => self.convert(home, name, |text| {
                let script = rover::script::read(name, text)?;
                // A generated planet was named by a path, which is wrong once the folder has moved.
                let planet = RoverLevel::parse(name).map_or(script.planet, Ok)?;
                if let RoverLevel::File(path) = &planet {
                    self.check_unchanged(path)?;
                }
                rover::open(&planet, script.commands)
            }),
            GameId::Robots => self.convert(home, name, |text| {
                let (options, keys) = robots::script::read(name, text, None, None)?;
                if let FirstField::Map(path) = &options.start {
                    self.check_unchanged(path)?;
                }
                robots::open(options, &keys)
            }),
        }
    }

    /// An old save holds only the path of its planet or map. If that file is newer than the save,
    /// it may hold another level now, and only the player can tell.
    fn check_unchanged(&self, level: &Path) -> Result<()> {
        if modified(level)? > modified(&self.path)? {
            let touch = format!("touch {}", shell_word(&self.path));
            let cause = format!("it is newer than the save; if it is the same, run: {touch}");
            return Err(Error::at(level.display(), cause));
        }
        Ok(())
    }

    /// `open` turns the text of an old file into a game.
    fn convert<V: View>(
        &self,
        home: &Home,
        name: &str,
        open: impl Fn(&[u8]) -> Result<Session<V>>,
    ) -> Result<()> {
        let done = open(&read_file(&self.path, MOST_LEVEL_BYTES)?)?;
        // The same game with its undone turns.
        let open_whole = |path: &Path| open(&read_file(path, MOST_LEVEL_BYTES).ok()?).ok();
        let whole = self.undone_path.as_deref().and_then(open_whole).filter(|whole| {
            whole.level_text() == done.level_text() && whole.commands().starts_with(done.commands())
        });
        let run = whole.as_ref().unwrap_or(&done).to_save(&title(name));
        // A best result is over, even if its recording does not end the game.
        let is_finished = self.undone_path.is_none() && run.status == Status::Playing;
        let save = Save {
            time: save::nanoseconds(modified(&self.path)?),
            undone: run.turns - done.commands().len(),
            status: if is_finished { Status::Finished } else { run.status },
            ..run
        };
        let Some(folder) = LevelFolder::of(home, &done.level_text()) else { return Ok(()) };
        folder
            .add(&save.to_string())
            .and_then(|()| fs::remove_file(&self.path))
            .map_err(at(name))?;
        if let (Some(path), Some(_)) = (&self.undone_path, whole) {
            fs::remove_file(path).ok();
        }
        Ok(())
    }
}

fn modified(path: &Path) -> Result<SystemTime> {
    path.metadata().and_then(|file| file.modified()).map_err(at(path.display()))
}

/// A file's level was saved as `file-NAME`, and the puzzle of the day under its seed.
fn title(name: &str) -> String {
    let day = |puzzle: Puzzle| {
        let date = Date { days: puzzle.seed };
        let is_recent = (SHORT_SEEDS..=Date::today().days).contains(&date.days);
        (is_recent && puzzle == Puzzle::of_day(date)).then_some(date)
    };
    match Puzzle::parse(name).and_then(day) {
        Some(date) => MoonLevel::Daily(date).title(),
        None => name.strip_prefix("file-").unwrap_or(name).to_owned(),
    }
}
