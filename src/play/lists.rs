//! What each menu lists, and how far the player has come with each thing.

use super::choice::{Choice, List, Moon, Puzzle, Title};
use super::games::moonlander::OWN_LEVELS;
use super::memory::{self, Win};
use super::shell::home::Home;
use crate::levels::{CHAPTERS, Level, ROVER, Source};
use crate::moonlander::level;
use crate::solve::generate::Difficulty;

const GAMES: [(&str, &str); 3] = [
    ("Moonlander", "Bring cheese to the lander before your oxygen runs out"),
    ("Rover256", "Explore a whole planet on solar power"),
    ("Robots", "Lure the robots that chase you into each other"),
];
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
    pub standing: String,
    pub is_won: bool,
    pub choice: Choice,
}

fn row(name: &str, about: &str, choice: Choice) -> Row {
    Row {
        name: name.to_owned(),
        about: about.to_owned(),
        standing: String::new(),
        is_won: false,
        choice,
    }
}

pub fn heading(list: List) -> &'static str {
    match list {
        List::Levels(Title::Rover) => "ROVER256",
        List::Levels(Title::Robots) => "ROBOTS",
        _ => "MOONLANDER",
    }
}

pub fn rows(list: List, home: &Home) -> Vec<Row> {
    let (titles, rows) = match list {
        List::Games => {
            let game = |(title, (name, about))| row(name, about, Choice::List(List::Levels(title)));
            (Title::ALL.into(), Title::ALL.into_iter().zip(GAMES).map(game).collect())
        }
        List::Levels(Title::Moonlander) => (vec![Title::Moonlander], chapters(home)),
        List::Levels(Title::Rover) => (vec![Title::Rover], planets(home)),
        List::Levels(Title::Robots) => (vec![Title::Robots], robot_levels(home)),
        List::Chapter(index) => {
            return CHAPTERS[index].levels.iter().map(|it| level_row(it, home)).collect();
        }
        List::Puzzles => return puzzles(home),
        List::OwnLevels => return own_levels(home),
    };
    let resume = |(title, name): (Title, String)| {
        let about = format!("{}: {name}", GAMES[title as usize].0);
        row("Continue", &about, Choice::Unfinished(title, name))
    };
    memory::last_unfinished(home, &titles).map(resume).into_iter().chain(rows).collect()
}

fn chapters(home: &Home) -> Vec<Row> {
    let mut rows = Vec::new();
    for (index, chapter) in CHAPTERS.iter().enumerate() {
        let won = chapter.levels.iter().filter(|level| level_row(level, home).is_won).count();
        let (standing, is_won) =
            (format!("{won}/{} won", chapter.levels.len()), won == chapter.levels.len());
        rows.push(Row {
            standing,
            is_won,
            ..row(chapter.name, chapter.about, Choice::List(List::Chapter(index)))
        });
    }
    rows.push(row(
        "New puzzle",
        "Easy, medium or hard, and the puzzle of the day",
        Choice::List(List::Puzzles),
    ));
    if !home.names(OWN_LEVELS).is_empty() {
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
    let choice = Choice::Moonlander(Moon::Source(Source::BuiltIn(level)));
    let win = win_of(home, level.name, level.text.as_bytes());
    with_win(row(level.name, level.about, choice), win, level.par)
}

/// The best win of the level as it now is.
fn win_of(home: &Home, name: &str, text: &[u8]) -> Option<Win> {
    memory::best_win(home, name)
        .filter(|win| level::Level::read(name, text).is_ok_and(|it| it.set_up == win.set_up))
}

/// A star is for meeting par, and a question mark for hints.
fn with_win(row: Row, win: Option<Win>, par: Option<u32>) -> Row {
    let best = win.as_ref().map(|win| {
        let star = if Some(win.turns) <= par { "*" } else { "" };
        format!("{star}{}{} ", if win.has_hints { "?" } else { "" }, win.turns)
    });
    let standing = match (best, par) {
        (Some(best), Some(par)) => format!("{best}/ par {par:>2}"),
        (Some(best), None) => best + "turns",
        (None, par) => par.map(|par| format!("par {par:>2}")).unwrap_or_default(),
    };
    Row { standing, is_won: win.is_some(), ..row }
}

fn puzzles(home: &Home) -> Vec<Row> {
    let today = Puzzle::of_the_day();
    let daily = row(
        "Today",
        &format!("The puzzle of the day: {today}"),
        Choice::Moonlander(Moon::Puzzle(today)),
    );
    let abouts =
        ["One hole to dig", "One pair of portals", "One pair, and no plain plan comes near par"];
    let fresh = |(level, about)| row(&format!("New {level}"), about, Choice::NewPuzzle(level));
    let daily = with_win(daily, memory::best_win(home, &today.to_string()), None);
    [daily].into_iter().chain(Difficulty::ALL.into_iter().zip(abouts).map(fresh)).collect()
}

fn own_levels(home: &Home) -> Vec<Row> {
    let own = |(name, _): (String, _)| {
        let text = home.load(OWN_LEVELS, &name, |text| {
            level::Level::read(&name, text).and(Ok(text.to_vec()))
        })?;
        Some(with_win(
            row(&name, "", Choice::Moonlander(Moon::Own(name.clone()))),
            win_of(home, &name, &text),
            None,
        ))
    };
    home.names(OWN_LEVELS).into_iter().filter_map(own).collect()
}

fn planets(home: &Home) -> Vec<Row> {
    let planet = |level: &'static Level| {
        let best = memory::best_percent(home, level.name);
        let standing = best.map(|percent| format!("{percent}%")).unwrap_or_default();
        Row {
            standing,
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
        let best = memory::high_score(home, first)
            .map(|it| format!("best {}, to level {}", it.score, it.level));
        Row {
            standing: best.unwrap_or_default(),
            ..row(&format!("Level {first}"), about, Choice::RobotsLevel(first))
        }
    };
    ROBOT_LEVELS.map(level).into()
}
