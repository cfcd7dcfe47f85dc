//! Whatever a player does, their runs can be found and opened.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{env, fs};

use super::*;
use crate::play::saving::autosave::Autosave;
use crate::play::saving::home::Home;
use crate::play::saving::store::Stored;
use crate::play::saving::{files, store};
use crate::play::{lists, migration};
use crate::random::fresh_seed;

/// It is removed when the test ends.
struct Folder(PathBuf);

impl Folder {
    fn new() -> Folder {
        let path = env::temp_dir().join(format!("moonlander-saves-{:x}", fresh_seed()));
        fs::create_dir(&path).unwrap();
        Folder(path)
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        fs::remove_dir_all(&self.0).ok();
    }
}

fn home_at(folder: &Path) -> Home {
    Home::new(Some(folder.to_owned()))
}

fn start(home: &Path, choice: Choice) -> Stack {
    let autosave = Rc::new(Autosave::new(home_at(home)));
    Stack::new(Catalogue { autosave, seed: Some(3), ..Catalogue::default() }, choice).unwrap()
}

fn screen(stack: &mut Stack) -> String {
    text(stack, SMALLEST_WINDOW, ColourMode::Plain)
}

fn press(stack: &mut Stack, keys: &str) {
    keys.chars().for_each(|key| stack.press(Key::Char(key)));
}

/// As the title bar shows it.
fn turn(stack: &mut Stack) -> usize {
    let screen = screen(stack);
    screen.lines().next().unwrap().rsplit("turn ").next().unwrap().trim().parse().unwrap()
}

fn all_saves(home: &Path) -> Vec<Stored> {
    store::by_level(&home_at(home)).concat()
}

/// One copy of the program, and the run that its player has made. The run is worked out from the
/// keys and the title bar alone. A turn is known by its key.
struct Player {
    stack: Stack,
    run: Vec<char>,
    has_won: bool,
}

impl Player {
    /// `recorded` are the turns in the file. Robots is left out, as its turns span levels.
    fn open(home: &Path, game: GameId, file: &Path, recorded: &str) -> Player {
        let autosave = Rc::new(Autosave::new(home_at(home)));
        let catalogue = Catalogue { autosave, starts_afresh: true, ..Catalogue::default() };
        let mut stack = Stack::new(catalogue, level(game, file.to_str().unwrap())).unwrap();
        let has_won = screen(&mut stack).contains("won");
        Player { stack, run: recorded.chars().collect(), has_won }
    }

    /// Adds to `kept` a run that was left behind, and takes out one that was corrected or went on.
    fn press(&mut self, key: char, kept: &mut Vec<Vec<char>>) {
        let before = turn(&mut self.stack);
        self.stack.press(Key::Char(key));
        if "uUr".contains(key) || turn(&mut self.stack) == before {
            return;
        }
        if self.run.len() - before < 10 && !self.has_won {
            let own = kept.iter().position(|run| *run == self.run);
            own.map(|index| kept.remove(index));
        }
        self.run.truncate(before);
        self.run.push(key);
        self.has_won = screen(&mut self.stack).contains("You won");
        kept.push(self.run.clone());
    }
}

/// Opens each game from the list, and gives its turns as keys.
fn listed_runs(home: &Path) -> Vec<Vec<char>> {
    let count = all_saves(home).len();
    let open = |row| {
        let mut stack = start(home, Choice::List(List::Saves));
        stack.press(Key::Enter);
        press(&mut stack, &"s".repeat(row));
        stack.press(Key::Enter);
        let folder = all_saves(home)[0].path.with_file_name("");
        let rows = lists::rows(&List::SavesOf(folder), &home_at(home));
        let Choice::Saved(stored) = &rows[row].choice else { panic!("it is not a save") };
        assert_eq!(turn(&mut stack), stored.save.turns - stored.save.undone);
        let key = |line: &str| match line {
            "a" | "MOVE W 1" => Some('a'),
            "d" | "MOVE E 1" => Some('d'),
            "SCAN elevation" => Some(' '),
            _ => None,
        };
        stored.save.moves.lines().filter_map(key).collect()
    };
    (0..count).map(open).collect()
}

#[test]
fn every_run_but_a_corrected_one_survives_any_keys_second_copies_kills_and_moved_files() {
    // The cheese is two steps to the right, and the lander two to the left.
    let moon = "5 2\nc 5 7\nq\n1\n99\n5 5\n";
    let planet = include_str!("../../../levels/rover/eclipse.txt");
    for seed in 0..12 {
        let random = &mut Random::new(seed);
        let folder = Folder::new();
        let [mut home, file, friends] =
            ["home", "level.txt", "friend.txt"].map(|name| folder.0.join(name));
        let game = if seed % 4 == 0 { GameId::Rover } else { GameId::Moonlander };
        let bursts = ["a", "d", "d", " ", "adadadadad", "ddaaaa", "u", "uuuuuuuuu", "U", "r"];
        let mut kept = Vec::new();
        for sitting in 0..2 {
            fs::write(&file, if game == GameId::Rover { planet } else { moon }).unwrap();
            fs::write(&friends, format!("{moon}d\nd\na\na\na\na\n")).unwrap();
            let open = |random: &mut Random| match (game, random.below(3)) {
                (GameId::Moonlander, 0) => Player::open(&home, game, &friends, "ddaaaa"),
                _ => Player::open(&home, game, &file, ""),
            };
            let mut players = [open(random), open(random)];
            for _ in 0..25 {
                let player = &mut players[random.below(2)];
                random.pick(bursts).chars().for_each(|key| player.press(key, &mut kept));
                match random.below(16) {
                    0 => std::mem::replace(player, open(random)).stack.finish().1.unwrap(),
                    // It is dropped without quitting, as if it was killed.
                    1 => *player = open(random),
                    _ => {}
                }
            }
            fs::remove_file(&file).unwrap();
            let moved = folder.0.join(format!("home-{sitting}"));
            fs::rename(&home, &moved).unwrap();
            home = moved;
            let mut listed = listed_runs(&home);
            listed.sort();
            kept.sort();
            assert_eq!(listed, kept, "seed {seed}");
        }
    }
}

#[test]
fn a_correction_is_fewer_than_ten_turns_in_each_game() {
    let row = |inside: &str| format!("#{inside:58}#\n");
    let wall = row(&"#".repeat(58));
    let map = [wall.clone(), row(&format!("@{:>57}", "r")), row("").repeat(18), wall].concat();
    let planet = include_str!("../../../levels/rover/eclipse.txt");
    for (game, contents, keys) in [
        (GameId::Moonlander, "0 0 q 1 99 5 5", "ad"),
        (GameId::Rover, planet, "  "),
        (GameId::Robots, &map, "  "),
    ] {
        for (undone, expected) in [(9, &[4][..]), (10, &[3, 12])] {
            let folder = Folder::new();
            let file = folder.0.join("level.txt");
            fs::write(&file, contents).unwrap();
            let mut stack = start(&folder.0, level(game, file.to_str().unwrap()));
            press(&mut stack, &(keys.repeat(6) + &"u".repeat(undone) + &keys[..1]));
            let turns = Vec::from_iter(all_saves(&folder.0).iter().map(|stored| stored.save.turns));
            assert_eq!(turns, expected);
            fs::remove_file(file).unwrap();
            let opened = [Key::Home, Key::End].map(|row| {
                let mut stack = start(&folder.0, Choice::List(List::Saves));
                [Key::Enter, row, Key::Enter].into_iter().for_each(|key| stack.press(key));
                turn(&mut stack)
            });
            assert!(expected.iter().all(|turns| opened.contains(turns)), "{opened:?}");
        }
    }
}

#[test]
fn looking_at_a_recording_changes_no_file() {
    let folder = Folder::new();
    let set_up = include_str!("../../../levels/moonlander/first-steps.txt");
    press(&mut start(&folder.0, level(GameId::Moonlander, "first-steps")), "dadddaaaa");
    let paths = || Vec::from_iter(all_saves(&folder.0).into_iter().map(|stored| stored.path));
    let before = paths();
    assert_eq!(before.len(), 1);
    for turns in ["dddaaaa", "dadddaaaa"] {
        let file = folder.0.join("friend.txt");
        fs::write(&file, format!("{set_up}{turns}")).unwrap();
        let mut stack = start(&folder.0, level(GameId::Moonlander, file.to_str().unwrap()));
        press(&mut stack, "uUuuuv Ur");
        stack.finish().1.unwrap();
        assert_eq!(paths(), before);
    }
}

#[test]
fn only_our_own_stale_temporary_files_are_removed() {
    let folder = Folder::new();
    let files = [
        ("saves/1/.5f3a.tmp", true, false),
        ("levels/.my-maze.txt.tmp", true, false),
        ("saves/1/.77.tmp", false, true),
        ("levels/.notes.tmp", true, true),
        ("levels/beef.tmp", true, true),
    ];
    for (name, is_old, _) in files {
        files::publish(&folder.0.join(name), b"").unwrap();
        let file = fs::File::options().write(true).open(folder.0.join(name)).unwrap();
        is_old.then(|| file.set_modified(std::time::UNIX_EPOCH).unwrap());
    }
    store::remove_stale_temporaries(&home_at(&folder.0));
    for (name, _, stays) in files {
        assert_eq!(folder.0.join(name).exists(), stays, "{name}");
    }
}

#[test]
fn saves_that_failed_are_written_on_quitting() {
    let folder = Folder::new();
    let obstacle = folder.0.join("saves");
    for is_cleared in [false, true] {
        fs::write(&obstacle, "").unwrap();
        let mut stack = start(&folder.0, level(GameId::Rover, "vesta"));
        press(&mut stack, "dad       rdl");
        if is_cleared {
            fs::remove_file(&obstacle).unwrap();
        }
        assert_eq!(stack.finish().0.contains("were not saved"), !is_cleared);
    }
    let saves = all_saves(&folder.0);
    assert_eq!(Vec::from_iter(saves.iter().map(|stored| stored.save.turns)), [1, 10]);
}

#[test]
fn a_migration_that_was_killed_at_any_step_is_finished_by_the_next() {
    let folder = Folder::new();
    let home = home_at(&folder.0);
    let [unfinished, undone] =
        ["unfinished", "undone"].map(|kind| folder.0.join(kind).join("robots/level-3.txt"));
    let write_old = || {
        files::publish(&undone, b"..\nq\n--seed 7 --level 3\n").unwrap();
        files::publish(&unfinished, b".\nq\n--seed 7 --level 3\n").unwrap();
        let file = fs::File::options().write(true).open(&unfinished).unwrap();
        file.set_modified(std::time::UNIX_EPOCH).unwrap();
    };
    write_old();
    migration::run(&home);
    let [whole] = &all_saves(&folder.0)[..] else { panic!("there must be one save") };
    assert_eq!((whole.save.turns, whole.save.undone), (2, 1));
    let (copy, _) = whole.level().unwrap();

    // Each step backwards leaves the folder as an earlier kill would.
    let steps: [&dyn Fn(); 6] = [
        &|| files::publish(&undone, b"..\nq\n--seed 7 --level 3\n").unwrap(),
        &write_old,
        &|| fs::write(&whole.path, "").unwrap(),
        &|| fs::remove_file(&whole.path).unwrap(),
        &|| fs::write(&copy, "").unwrap(),
        &|| fs::remove_file(&copy).unwrap(),
    ];
    for count in 1..=steps.len() {
        steps[..count].iter().for_each(|step| step());
        migration::run(&home);
        let saves = all_saves(&folder.0);
        assert!(saves.len() == 1 && saves[0].save == whole.save, "{count} steps back");
        assert!(whole.level().is_ok() && !unfinished.exists() && home.take_notices().is_empty());
    }
}

#[test]
fn the_cursor_stays_in_view_in_a_long_list() {
    let folder = Folder::new();
    // Every row has the same name, and its turns are its number.
    for number in 1..=50 {
        let header = format!("game: rover\nlevel: row\ntime: {}\nturns: {number}\n", 99 - number);
        let text = header + "undone: 0\nstatus: playing\nscore:\n\n";
        files::publish(&folder.0.join(format!("saves/0/{number}.txt")), text.as_bytes()).unwrap();
    }
    let mut stack = start(&folder.0, Choice::List(List::Saves));
    assert_eq!(screen(&mut stack).matches("50 games").count(), 1);
    stack.press(Key::Enter);
    let page = screen(&mut stack).matches("playing").count();
    let [delete, yes] = ['x', 'y'].map(Key::Char);
    for (keys, number) in [
        (&[][..], 1),
        (&[Key::PageDown], 1 + page),
        (&[delete, yes], 2 + page),
        (&[Key::End, Key::PageDown, Key::WheelDown], 50),
        (&[delete, yes], 49),
        (&[Key::PageUp], 49 - page),
        (&[Key::Home, Key::PageUp, Key::WheelDown], 2),
    ] {
        keys.iter().for_each(|&key| stack.press(key));
        let list = screen(&mut stack);
        let selected = list.lines().find(|line| line.contains("> row")).unwrap();
        assert!(selected.contains(&format!(" {number} turn")), "{keys:?}:\n{list}");
    }
}
