//! Whatever a player does, the longest run can be found and opened.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{env, fs};

use super::*;
use crate::play::migration;
use crate::play::saving::autosave::Autosave;
use crate::play::saving::home::Home;
use crate::play::saving::{files, store};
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

fn start(home: &Path, choice: Choice) -> Stack {
    let autosave = Rc::new(Autosave::new(Home::at(home)));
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

/// Plays in two copies of the program at once, and gives the highest turn that either showed.
fn play_at_random(home: &Path, choice: &Choice, random: &mut Random) -> usize {
    let keys: Vec<char> = "wasdwasdadadadad  yyuuUUrf".chars().collect();
    let mut copies = [0, 1].map(|_| start(home, choice.clone()));
    let mut longest = 0;
    for _ in 0..40 {
        let copy = &mut copies[random.below(2)];
        copy.press(Key::Char(keys[random.below(keys.len())]));
        longest = longest.max(turn(copy));
        if random.below(15) == 0 {
            std::mem::replace(copy, start(home, choice.clone())).finish().1.unwrap();
        }
    }
    // The copies are dropped without quitting, as if they were killed.
    longest
}

#[test]
fn the_longest_run_survives_any_keys_second_copies_and_moved_files() {
    let row = |inside: &str| format!("#{inside:58}#\n");
    let wall = row(&"#".repeat(58));
    let map =
        [wall.clone(), row(&format!("{:30}@{:>27}", "", "r")), row("").repeat(18), wall].concat();
    let files = [
        (GameId::Moonlander, "0 0 q 1 9 5 5"),
        (GameId::Rover, include_str!("../../../levels/rover/eclipse.txt")),
        (GameId::Robots, &map),
    ];
    for (seed, (game, contents)) in (0..6).zip(files.into_iter().cycle()) {
        let mut random = Random::new(seed);
        let folder = Folder::new();
        let mut home = folder.0.join("home");
        let mut longest = 0;
        for sitting in 0..3 {
            let file = folder.0.join(format!("level-{sitting}.txt"));
            fs::write(&file, contents).unwrap();
            let choice = level(game, file.to_str().unwrap());
            longest = longest.max(play_at_random(&home, &choice, &mut random));
            fs::remove_file(file).unwrap();
            let moved = folder.0.join(format!("home-{sitting}"));
            fs::rename(&home, &moved).unwrap();
            home = moved;

            let mut stack = start(&home, Choice::List(List::Saves));
            let saves = store::all(&Home::at(&home));
            let row = saves.iter().position(|stored| stored.save.turns == longest);
            let row = row.unwrap_or_else(|| panic!("seed {seed}: no run of {longest} turns"));
            press(&mut stack, &"s".repeat(row));
            let list = screen(&mut stack);
            let selected = list.lines().find(|line| line.contains("> level-")).unwrap();
            assert!(selected.contains(&format!(" {longest} turns")), "seed {seed}: {list}");
            stack.press(Key::Enter);
            let undone = saves[row].save.undone;
            assert_eq!(turn(&mut stack), longest - undone, "seed {seed}");
            press(&mut stack, &"U".repeat(undone));
            assert_eq!(turn(&mut stack), longest, "seed {seed}");
        }
    }
}

#[test]
fn saves_that_failed_are_written_on_quitting() {
    let folder = Folder::new();
    let obstacle = folder.0.join("saves");
    for is_cleared in [false, true] {
        fs::write(&obstacle, "").unwrap();
        let mut stack = start(&folder.0, level(GameId::Rover, "vesta"));
        press(&mut stack, "dad rdl");
        if is_cleared {
            fs::remove_file(&obstacle).unwrap();
        }
        assert_eq!(stack.finish().0.contains("were not saved"), !is_cleared);
    }
    let saves = store::all(&Home::at(&folder.0));
    assert_eq!(Vec::from_iter(saves.iter().map(|stored| stored.save.turns)), [1, 4]);
}

#[test]
fn a_migration_that_was_killed_at_any_step_is_finished_by_the_next() {
    let folder = Folder::new();
    let home = Home::at(&folder.0);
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
    let [whole] = &store::all(&home)[..] else { panic!("there must be one save") };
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
        let saves = store::all(&home);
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
