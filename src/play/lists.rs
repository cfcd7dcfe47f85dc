//! What each menu lists, and how far the player has come with each thing.

use std::path::PathBuf;
use std::rc::Rc;
use std::time::SystemTime;

use super::choice::{Choice, GameId, List};
use super::games::robots;
use super::saving::home::Home;
use super::saving::save::{self, Save, Status};
use super::saving::store::{self, Stored};
use crate::level_file;
use crate::levels::{CHAPTERS, Level, ROVER};
use crate::names::{Date, MoonLevel, RoverLevel};
use crate::rover::level::Axes;
use crate::solve::generate::Difficulty;
use crate::text::{counted, fit};

/// The levels of Robots that the menu offers to start from, each with its description.
const ROBOT_LEVELS: [(u16, &str); 6] = [
    (1, "One robot, and one stone"),
    (5, "A handful"),
    (10, "A gang"),
    (25, "A crowd"),
    (60, "A swarm"),
    (150, "A horde, and hardly room to teleport"),
];

pub struct Row {
    /// No other row of the list has it. The cursor follows it when the list changes.
    pub id: String,
    pub name: String,
    pub about: String,
    /// Shown at the right, such as `3/5 won`.
    pub progress: String,
    pub is_won: bool,
    pub choice: Choice,
    /// The player's own level or save, which `x` deletes. A deleted save leaves the copy of its
    /// level behind, as a recording may name that.
    pub file: Option<PathBuf>,
}

fn row(name: &str, about: &str, choice: Choice) -> Row {
    Row {
        id: name.to_owned(),
        name: name.to_owned(),
        about: about.to_owned(),
        progress: String::new(),
        is_won: false,
        choice,
        file: None,
    }
}

pub fn heading(list: &List) -> &'static str {
    match list {
        List::Levels(game) => game.display_name(),
        List::Saves | List::SavesOf(_) => "Saved games",
        _ => GameId::Moonlander.display_name(),
    }
}

pub fn rows(list: &List, home: &Home) -> Vec<Row> {
    let newest_saves = || store::by_level(home).into_iter().map(|mut saves| saves.swap_remove(0));
    match *list {
        List::Games => {
            let newest = newest_saves().next();
            let about = "Go back to any game, or delete one";
            let saves =
                newest.is_some().then(|| row("Saved games", about, Choice::List(List::Saves)));
            let games = GameId::ALL.map(game_row);
            newest.map(continue_row).into_iter().chain(games).chain(saves).collect()
        }
        List::Levels(game) => {
            let rows = match game {
                GameId::Moonlander => chapters(home),
                GameId::Rover => planets(home),
                GameId::Robots => robot_levels(home),
            };
            let newest = newest_saves().find(|stored| stored.save.game == game.word());
            newest.map(continue_row).into_iter().chain(rows).collect()
        }
        List::Chapter(index) => chapter_levels(index, home),
        List::Puzzles => puzzles(home),
        List::OwnLevels => own_levels(home),
        List::Saves => store::by_level(home).iter().map(|saves| saved_level_row(saves)).collect(),
        List::SavesOf(ref folder) => save_rows(store::in_folder(home, folder)),
    }
}

fn game_name(save: &Save) -> &str {
    GameId::parse(save.game.as_ref()).map_or(&save.game, |game| game.display_name())
}

fn continue_row(stored: Stored) -> Row {
    let about = format!("{}: {}", game_name(&stored.save), stored.save.name);
    let is_won = stored.save.status == Status::Won && !stored.save.is_unfinished();
    Row { is_won, ..row("Continue", &about, Choice::Saved(Rc::new(stored))) }
}

/// The level's `saves` are the newest first, and there is at least one.
fn saved_level_row(saves: &[Stored]) -> Row {
    let Stored { path, save } = &saves[0];
    let folder = path.with_file_name("");
    let about = format!("{} {:>10}", fit(game_name(save), 10), counted(saves.len(), "game"));
    Row {
        id: folder.display().to_string(),
        progress: age(save),
        ..row(&save.name, &about, Choice::List(List::SavesOf(folder)))
    }
}

/// The best comes first, and the others keep their order.
fn save_rows(mut saves: Vec<Stored>) -> Vec<Row> {
    let best = save::best(saves.iter().map(|stored| &stored.save)).cloned();
    let is_best = |stored: &Stored| Some(&stored.save) == best.as_ref();
    saves.sort_by_key(|stored| !is_best(stored));
    saves.into_iter().map(|stored| save_row(is_best(&stored), stored)).collect()
}

fn save_row(is_best: bool, stored: Stored) -> Row {
    let save = &stored.save;
    let turns = counted(save.turns, "turn");
    let result = match save.score.words.as_str() {
        "" => save.status.word().to_owned(),
        score => format!("{} ({score})", save.status.word()),
    };
    Row {
        id: stored.path.display().to_string(),
        name: save.name.clone(),
        about: format!("{:4} {turns:>10}  {result}", if is_best { "best" } else { "" }),
        progress: age(save),
        is_won: false,
        file: Some(stored.path.clone()),
        choice: Choice::Saved(Rc::new(stored)),
    }
}

/// An age needs no time zone, as a time of day would.
fn age(save: &Save) -> String {
    match save::nanoseconds(SystemTime::now()).saturating_sub(save.time) / 60_000_000_000 {
        0 => "just now".to_owned(),
        minutes @ ..60 => format!("{minutes} min ago"),
        minutes @ ..1440 => format!("{} h ago", minutes / 60),
        minutes => format!("{} d ago", minutes / 1440),
    }
}

/// The best result on the level that has this text.
fn best(home: &Home, level: &[u8]) -> Option<Save> {
    save::best(store::of_level(home, level).iter().map(|stored| &stored.save)).cloned()
}

fn game_row(game: GameId) -> Row {
    let about = match game {
        GameId::Moonlander => "Bring cheese to the lander before your oxygen runs out",
        GameId::Rover => "Explore a whole planet on solar power",
        GameId::Robots => "Lure the robots that chase you into each other",
    };
    row(game.display_name(), about, Choice::List(List::Levels(game)))
}

fn chapters(home: &Home) -> Vec<Row> {
    let mut rows = Vec::new();
    for (index, chapter) in CHAPTERS.iter().enumerate() {
        let won = chapter_levels(index, home).iter().filter(|row| row.is_won).count();
        rows.push(Row {
            progress: format!("{won}/{} won", chapter.levels.len()),
            is_won: won == chapter.levels.len(),
            ..row(chapter.name, chapter.about, Choice::List(List::Chapter(index)))
        });
    }
    rows.push(row(
        "New puzzle",
        "From easy to expert, and the puzzle of the day",
        Choice::List(List::Puzzles),
    ));
    if !home.own_levels().is_empty() {
        rows.push(row(
            "Your levels",
            "Play or edit what you have drawn",
            Choice::List(List::OwnLevels),
        ));
    }
    rows.push(row("New level", "Draw your own, try it and save it", Choice::Editor(None)));
    rows
}

fn chapter_levels(index: usize, home: &Home) -> Vec<Row> {
    let row = |level| level_row(MoonLevel::BuiltIn(level), level.about, level.par, home);
    CHAPTERS[index].levels.iter().filter_map(row).collect()
}

/// `None` if the level cannot be read.
fn level_row(level: MoonLevel, about: &str, par: Option<u32>, home: &Home) -> Option<Row> {
    let set_up = level_file::Level::read("", &level.text().ok()?).ok()?.set_up;
    let win = best(home, set_up.as_bytes());
    Some(with_win(row(&level.title(), about, Choice::Moonlander(level)), win, par))
}

/// Adds the best win and par to a row. `*` marks a win that meets par, and `?` one with hints.
fn with_win(row: Row, win: Option<Save>, par: Option<u32>) -> Row {
    let best = win.as_ref().map(|win| {
        let star = if par.is_some_and(|par| win.turns <= par as usize) { "*" } else { "" };
        let hints = if win.score.words == save::WITH_HINTS { "?" } else { "" };
        format!("{star}{hints}{} ", win.turns)
    });
    let progress = match (best, par) {
        (Some(best), Some(par)) => format!("{best}/ par {par:>2}"),
        (Some(best), None) => best + "turns",
        (None, Some(par)) => format!("par {par:>2}"),
        (None, None) => String::new(),
    };
    Row { progress, is_won: win.is_some(), ..row }
}

fn puzzles(home: &Home) -> Vec<Row> {
    let today = MoonLevel::Daily(Date::today());
    // Making the puzzle, to look it up by its contents, would hold up the menu.
    let (name, saves) = (today.title(), store::by_level(home).concat());
    let best = save::best(saves.iter().map(|stored| &stored.save).filter(|save| save.name == name));
    let about = format!("The puzzle of the day: {}", today.title());
    let daily = row("Today", &about, Choice::Moonlander(today));
    let abouts = [
        "One hole to dig",
        "One pair of portals",
        "One pair, and no plain plan comes near par",
        "Two tools, and several ideas at once",
    ];
    let mut rows = vec![with_win(daily, best.cloned(), None)];
    for (difficulty, about) in Difficulty::ALL.into_iter().zip(abouts) {
        rows.push(row(&format!("New {difficulty}"), about, Choice::new_puzzle(difficulty)));
    }
    rows
}

fn own_levels(home: &Home) -> Vec<Row> {
    let mut rows = Vec::new();
    for path in home.own_levels() {
        match level_row(MoonLevel::Own(path.clone()), "", None, home) {
            Some(row) => rows.push(Row { file: Some(path), ..row }),
            None => home.set_aside(&path),
        }
    }
    rows
}

fn planets(home: &Home) -> Vec<Row> {
    let planet = |level: &'static Level| {
        let source = RoverLevel::BuiltIn(level);
        let planet = source.load(Axes::RowFirst).ok();
        let best = planet.and_then(|planet| best(home, planet.to_string().as_bytes()));
        let score = best.map(|best| best.score).unwrap_or_default();
        Row {
            progress: score.words,
            is_won: score.rank == Some(100),
            ..row(level.name, level.about, Choice::Rover(source))
        }
    };
    ROVER
        .iter()
        .map(planet)
        .chain([row("New planet", "One that nobody has seen", Choice::new_planet())])
        .collect()
}

fn robot_levels(home: &Home) -> Vec<Row> {
    let level = |(first, about)| {
        let best =
            best(home, &robots::level_text(first)).map(|best| format!("best {}", best.score.words));
        Row {
            progress: best.unwrap_or_default(),
            ..row(&format!("Level {first}"), about, Choice::RobotsLevel(first))
        }
    };
    ROBOT_LEVELS.map(level).into()
}
