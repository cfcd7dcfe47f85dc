//! What each menu lists, and how far the player has come with each thing.

use super::choice::{self, Choice, GameId, List};
use super::games::moonlander::{self, Win};
use super::games::{robots, rover};
use super::shell::saving::home::{Home, SavedFile};
use super::shell::saving::progress::{self, LevelId};
use super::shell::saving::recording::{Format, SetUp};
use crate::data_folder::OWN_LEVELS;
use crate::level_file;
use crate::levels::{CHAPTERS, Level, ROVER, Source};
use crate::names::{Date, MoonLevel};
use crate::solve::generate::Difficulty;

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
    pub name: String,
    pub about: String,
    /// Shown at the right, such as `3/5 won`.
    pub progress: String,
    pub is_won: bool,
    pub choice: Choice,
}

fn row(name: &str, about: &str, choice: Choice) -> Row {
    Row {
        name: name.to_owned(),
        about: about.to_owned(),
        progress: String::new(),
        is_won: false,
        choice,
    }
}

pub fn heading(list: List) -> &'static str {
    match list {
        List::Levels(GameId::Rover) => "ROVER256",
        List::Levels(GameId::Robots) => "ROBOTS",
        _ => "MOONLANDER",
    }
}

pub fn rows(list: List, home: &Home) -> Vec<Row> {
    match list {
        List::Games => with_continue(games(), &GameId::ALL, home),
        List::Levels(game) => {
            let rows = match game {
                GameId::Moonlander => chapters(home),
                GameId::Rover => planets(home),
                GameId::Robots => robot_levels(home),
            };
            with_continue(rows, &[game], home)
        }
        List::Chapter(index) => {
            CHAPTERS[index].levels.iter().map(|level| level_row(level, home)).collect()
        }
        List::Puzzles => puzzles(home),
        List::OwnLevels => own_levels(home),
    }
}

pub fn format(game: GameId) -> &'static Format {
    match game {
        GameId::Moonlander => &moonlander::FORMAT,
        GameId::Rover => &rover::FORMAT,
        GameId::Robots => &robots::FORMAT,
    }
}

/// Puts "Continue" first, if one of these games was left unfinished.
fn with_continue(mut rows: Vec<Row>, games: &[GameId], home: &Home) -> Vec<Row> {
    let newest_of = |&game: &GameId| {
        let file = progress::unfinished_files(home, format(game)).into_iter().next()?;
        Some((game, file))
    };
    let newest = games.iter().filter_map(newest_of).max_by_key(|(_, file)| file.modified);
    if let Some((game, file)) = newest {
        let title = choice::title_of_save(&progress::level_name(&file.path));
        let about = format!("{}: {title}", game.display_name());
        rows.insert(0, row("Continue", &about, Choice::Unfinished(game, file.path)));
    }
    rows
}

fn games() -> Vec<Row> {
    let mut rows = Vec::new();
    for game in GameId::ALL {
        let about = match game {
            GameId::Moonlander => "Bring cheese to the lander before your oxygen runs out",
            GameId::Rover => "Explore a whole planet on solar power",
            GameId::Robots => "Lure the robots that chase you into each other",
        };
        rows.push(row(game.display_name(), about, Choice::List(List::Levels(game))));
    }
    rows
}

fn chapters(home: &Home) -> Vec<Row> {
    let mut rows = Vec::new();
    for (index, chapter) in CHAPTERS.iter().enumerate() {
        let won = chapter.levels.iter().filter(|level| level_row(level, home).is_won).count();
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
    if !home.files(OWN_LEVELS).is_empty() {
        rows.push(row(
            "Your levels",
            "Play or edit what you have drawn",
            Choice::List(List::OwnLevels),
        ));
    }
    rows.push(row("New level", "Draw your own, try it and save it", Choice::Editor(None)));
    rows
}

fn level_row(level: &'static Level, home: &Home) -> Row {
    let choice = Choice::Moonlander(MoonLevel::Source(Source::BuiltIn(level)));
    with_win(row(level.name, level.about, choice), built_in_win(home, level), level.par)
}

pub fn best_turns(home: &Home, level: &Level) -> Option<u32> {
    built_in_win(home, level).map(|win| win.turns)
}

fn built_in_win(home: &Home, built_in: &Level) -> Option<Win> {
    let level = level_file::Level::read(built_in.name, built_in.text.as_bytes()).ok()?;
    best_win(home, built_in.name, level)
}

fn best_win(home: &Home, name: &str, level: level_file::Level) -> Option<Win> {
    let set_up = SetUp::Text(level.set_up);
    let id = LevelId { format: &moonlander::FORMAT, name: name.to_owned(), set_up };
    moonlander::win(&progress::best(home, &id)?.text)
}

/// Adds the best win and par to a row. `*` marks a win that meets par, and `?` one with hints.
fn with_win(row: Row, win: Option<Win>, par: Option<u32>) -> Row {
    let best = win.as_ref().map(|win| {
        let star = if par.is_some_and(|par| win.turns <= par) { "*" } else { "" };
        let hints = if win.has_hints { "?" } else { "" };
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
    let best =
        progress::best_by_name(home, &moonlander::FORMAT, &choice::moonlander_save_name(&today));
    let about = format!("The puzzle of the day: {}", today.title());
    let daily = row("Today", &about, Choice::Moonlander(today));
    let abouts = [
        "One hole to dig",
        "One pair of portals",
        "One pair, and no plain plan comes near par",
        "Two tools, and several ideas at once",
    ];
    let mut rows = vec![with_win(daily, best.and_then(|best| moonlander::win(&best.text)), None)];
    for (difficulty, about) in Difficulty::ALL.into_iter().zip(abouts) {
        rows.push(row(&format!("New {difficulty}"), about, Choice::NewPuzzle(difficulty)));
    }
    rows
}

fn own_levels(home: &Home) -> Vec<Row> {
    let mut rows = Vec::new();
    for SavedFile { path, .. } in home.files(OWN_LEVELS) {
        let name = choice::stem(&path);
        if let Some((level, _)) = home.load(&path, |text| level_file::Level::read(&name, text)) {
            let choice = Choice::Moonlander(MoonLevel::Own(path));
            rows.push(with_win(row(&name, "", choice), best_win(home, &name, level), None));
        }
    }
    rows
}

fn planets(home: &Home) -> Vec<Row> {
    let planet = |level: &'static Level| {
        let best = progress::best_by_name(home, &rover::FORMAT, level.name)
            .and_then(|best| rover::percent_explored(&best.text).ok());
        let progress = best.map(|percent| format!("{percent}%")).unwrap_or_default();
        Row {
            progress,
            is_won: best == Some(100),
            ..row(level.name, level.about, Choice::Rover(Source::BuiltIn(level)))
        }
    };
    ROVER
        .iter()
        .map(planet)
        .chain([row("New planet", "One that nobody has seen", Choice::Planet(None))])
        .collect()
}

fn robot_levels(home: &Home) -> Vec<Row> {
    let level = |(first, about)| {
        let best = progress::best_by_name(home, &robots::FORMAT, &choice::robots_save_name(first))
            .and_then(|best| robots::score(&best.text).ok())
            .map(|best| format!("best {}, to level {}", best.score, best.level));
        Row {
            progress: best.unwrap_or_default(),
            ..row(&format!("Level {first}"), about, Choice::RobotsLevel(first))
        }
    };
    ROBOT_LEVELS.map(level).into()
}
