//! Full-screen play, in a real pseudo-terminal.

mod campaign;
mod files;
mod keeping;
mod menus;
mod names;
mod pasting;
mod released;
mod saves;

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::Command;

use crate::common::{outputs, program, read, refusal, run, send_signal};
use crate::support::pty::Pty;
use crate::support::{MOONLANDER, Scratch};

fn start(scratch: &Scratch, words: &[&str]) -> Pty {
    let mut command = Command::new(words[0]);
    command.args(&words[1..]).current_dir(&scratch.0);
    command.env("LC_ALL", "C.UTF-8").env_remove("NO_COLOR").env_remove("COLORTERM");
    command.env("MOONLANDER_HOME", scratch.path(".home"));
    Pty::start(command, 80, 24)
}

fn play(scratch: &Scratch, args: &str) -> Pty {
    let words: Vec<_> = [MOONLANDER, "play"].into_iter().chain(args.split_whitespace()).collect();
    let mut pty = start(scratch, &words);
    pty.read_until(|pty| {
        let screen = pty.screen();
        screen.contains("q quit") && !screen.contains("Making your puzzle")
    });
    pty
}

#[track_caller]
fn see(pty: &mut Pty, text: &str) {
    pty.read_until(|pty| pty.screen().contains(text));
}

#[track_caller]
fn press(pty: &mut Pty, keys: &str, text: &str) {
    pty.send(keys);
    see(pty, text);
}

fn output(pty: &Pty) -> String {
    String::from_utf8_lossy(&pty.output).into_owned()
}

/// What is printed once the screen has been given back.
fn quit(mut pty: Pty) -> String {
    pty.send("q");
    assert!(pty.finish().success());
    output(&pty).rsplit_once("\x1b[?1049l").unwrap().1.to_owned()
}

fn file(scratch: &Scratch, name: &str) -> String {
    fs::read_to_string(scratch.path(name)).unwrap()
}

/// The path and the text of each save, in the order of their texts.
fn saves(scratch: &Scratch) -> Vec<(String, String)> {
    let find = program("find", &[&scratch.path(".home/saves"), "-name", "????????????????.txt"]);
    let read = |path: &str| Some((path.to_owned(), fs::read_to_string(path).ok()?));
    let mut saves = Vec::from_iter(outputs(find, "", 0).0.lines().filter_map(read));
    saves.sort_by_key(|(_, text)| text.clone());
    saves
}

/// Opens the menu's last row, once there is a save.
/// The games of one level. Level 0 was played last.
fn saved_games(scratch: &Scratch, level: usize) -> Pty {
    let mut pty = play(scratch, "");
    press(&mut pty, "\x1b[F\r", " game");
    press(&mut pty, &format!("{}\r", "s".repeat(level)), "x delete");
    pty
}

#[track_caller]
fn assert_restored(pty: &Pty) {
    assert!(pty.is_in_first_mode());
    let output = output(pty);
    let (inside, _) = output.rsplit_once("\x1b[?1049l").unwrap();
    let after_last_frame = inside.rsplit("\x1b[?2026l").next().unwrap();
    assert!(after_last_frame.contains("\x1b[H\x1b[J"), "with no alternate screen, the game stays");
    for (taken, given_back) in [
        ("1049h", "1049l"),
        ("25l", "25h"),
        ("7l", "7h"),
        ("1000h", "1000l"),
        ("1002h", "1002l"),
        ("1006h", "1006l"),
        ("2004h", "2004l"),
    ] {
        let last = |mode| output.rfind(&format!("\x1b[?{mode}")).unwrap();
        assert!(last(taken) < last(given_back), "{taken}");
    }
}

#[test]
fn a_won_level_replays_to_the_same_win_without_undone_turns() {
    let scratch = Scratch::new();
    let mut pty = play(&scratch, "moonlander vault --record game.in");
    press(&mut pty, "sutd\x1b[Add\rdwsa", "You won!");
    assert!(quit(pty).contains("moonlander < game.in"));
    assert_eq!(
        file(&scratch, "game.in"),
        read("levels/moonlander/vault.txt") + "t d 0 4 6\nd\nw\ns\na\n"
    );
    assert!(run(&[], file(&scratch, "game.in")).ends_with("Congratulations, you won!\n"));
}

#[test]
fn a_kill_loses_no_turn_and_the_game_resumes_in_the_same_file() {
    let scratch = Scratch::new();
    let mut pty = play(&scratch, "moonlander first-steps --record game.in");
    press(&mut pty, "ddd", "1 held");
    drop(pty);
    let mut pty = play(&scratch, "game.in --record ./game.in");
    press(&mut pty, "aaaa", "You won!");
    quit(pty);
    assert!(run(&[], file(&scratch, "game.in")).ends_with("you won!\n"));
    assert_eq!(fs::read_dir(&scratch.0).unwrap().count(), ["game.in", ".home"].len());
}

#[test]
fn a_recording_overwrites_nothing() {
    let scratch = Scratch::new();
    scratch.write("game-2.in", "mine");
    let mut refused = start(&scratch, &[MOONLANDER, "play", "--record", "game-2.in"]);
    assert_eq!(refused.finish().code(), Some(2));
    assert!(output(&refused).starts_with("moonlander: game-2.in: it exists already"));

    let mut pty = play(&scratch, "moonlander first-steps --record game.in");
    press(&mut pty, "dddaaaanm", "Moonquake");
    quit(pty);
    assert!(
        file(&scratch, "game.in").ends_with("a\n") && file(&scratch, "game-3.in").ends_with("m\n")
    );
    assert_eq!(file(&scratch, "game-2.in"), "mine");
}

#[test]
fn rover_and_robots_replay_with_the_command_that_is_printed() {
    let scratch = Scratch::new();
    let wall = "#".repeat(60);
    scratch.write(
        "a.map",
        format!("{wall}\n#{:58}#\n{}{wall}", "@*r", format!("#{:58}#\n", "").repeat(18)),
    );
    for (args, keys, shown, replayed) in [
        ("vesta --record rover.in", " d ", "17%", "You explored 17% of Vesta"),
        (
            "robots a.map --record robots.in",
            ".n",
            "Level 2. Your move.",
            "Level: 2  Robots: 2  Score: 10",
        ),
    ] {
        let mut pty = play(&scratch, args);
        press(&mut pty, keys, shown);
        let farewell = quit(pty);
        let command = farewell.trim().split_once(": moonlander").unwrap().1;
        let mut shell = program("sh", &["-c", &format!("\"$0\"{command}"), MOONLANDER]);
        shell.current_dir(&scratch.0);
        assert!(outputs(shell, "", 0).0.contains(replayed));
    }
}

#[test]
fn the_editor_saves_a_level_and_asks_before_overwriting() {
    let scratch = Scratch::new();
    scratch.write("mine.txt", "old");
    let mut pty = play(&scratch, "moonlander");
    press(&mut pty, "w\r fmine.txt\r", "Overwrite it?");
    press(&mut pty, "n", "Pick a brush");
    assert_eq!(file(&scratch, "mine.txt"), "old");
    press(&mut pty, "fmine.txt\ry", "Saved as mine.txt");
    assert_eq!(file(&scratch, "mine.txt"), "4 4\nc 4 5\nq\n1\n20\n5 4\n");
    pty.send("2 ");
    assert!(quit(pty).contains("my-level.txt"));
    assert_eq!(file(&scratch, ".home/levels/my-level.txt"), "4 4\nr 4 5\nq\n1\n20\n5 4\n");
}

#[test]
fn the_terminal_comes_back_after_each_way_of_ending() {
    let scratch = Scratch::new();
    for key in ["q", "\x03"] {
        let mut pty = play(&scratch, "moonlander picnic");
        assert!(!pty.is_in_first_mode());
        pty.send(key);
        assert!(pty.finish().success());
        assert_restored(&pty);
    }
    for (name, number) in [("HUP", 1), ("INT", 2), ("TERM", 15)] {
        let mut pty = play(&scratch, "robots");
        send_signal(name, pty.child.id());
        assert_eq!(pty.finish().signal(), Some(number));
        assert_restored(&pty);
    }
}

#[test]
fn a_recording_that_fails_is_shown_and_is_an_error_at_the_end() {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("gone")).unwrap();
    let mut pty = play(&scratch, "moonlander picnic --record gone/game.in");
    fs::remove_dir_all(scratch.path("gone")).unwrap();
    press(&mut pty, "s", "cannot record to gone/game.in");
    pty.send("lq");
    assert_eq!(pty.finish().code(), Some(2));
    assert_restored(&pty);
}

#[test]
fn ctrl_z_gives_the_terminal_back_until_fg() {
    let scratch = Scratch::new();
    let mut pty = start(
        &scratch,
        &["bash", "-mc", "\"$0\" play moonlander picnic; echo paused; read; fg", MOONLANDER],
    );
    see(&mut pty, "q quit");
    pty.send("\x1a");
    pty.read_until(|pty| output(pty).contains("paused"));
    assert_restored(&pty);
    pty.output.clear();
    press(&mut pty, "\n", "q quit");
    assert!(output(&pty).contains("\x1b[?1049h") && !pty.is_in_first_mode());
    quit(pty);
}

#[test]
fn it_ends_when_the_terminal_goes_away_even_without_a_signal() {
    let scratch = Scratch::new();
    let mut pty = start(&scratch, &["sh", "-c", "trap '' HUP; \"$0\" play; exit $?", MOONLANDER]);
    see(&mut pty, "q quit");
    pty.hang_up();
    assert!(pty.finish().success());
}

#[test]
fn it_follows_resizes_and_a_lone_escape() {
    let scratch = Scratch::new();
    let mut pty = play(&scratch, "moonlander picnic");
    pty.resize(60, 20);
    see(&mut pty, "Needs 80 x 24");
    pty.resize(160, 50);
    pty.read_until(|pty| pty.screen().lines().nth(49).unwrap().contains("q quit"));
    press(&mut pty, "h", "Dig on which side");
    press(&mut pty, "\x1b", "Bring 3 cheese");
}

#[test]
fn colours_follow_the_environment() {
    let scratch = Scratch::new();
    for (settings, expected) in [
        ("NO_COLOR=", "[48;5;"),
        ("COLORTERM=truecolor", "[48;2;"),
        ("COLORTERM=truecolor TERM=screen", "[48;5;"),
        ("COLORTERM=truecolor STY=1", "[48;5;"),
        ("COLORTERM=truecolor TERM=screen-256color TMUX=1", "[48;2;"),
        // The blue ground and the cyan refill zone.
        ("COLORTERM=truecolor TERM=linux", "[44m [46m"),
        ("COLORTERM=truecolor TERM=vt100", ""),
        ("NO_COLOR=1", ""),
        ("LC_ALL=C", ""),
    ] {
        let line = format!("exec env -u TMUX -u STY {settings} $0 play moonlander picnic");
        let mut pty = start(&scratch, &["sh", "-c", &line, MOONLANDER]);
        see(&mut pty, "q quit");
        let kinds = ["[44m", "[46m", "[48;5;", "[48;2;"];
        let used: Vec<_> = kinds.into_iter().filter(|kind| output(&pty).contains(kind)).collect();
        assert_eq!(used.join(" "), expected, "{settings}");
        assert_eq!(pty.output.is_ascii(), expected.is_empty(), "{settings}");
    }
}

#[test]
fn a_name_shows_in_its_own_script_but_cannot_turn_the_line_round() {
    let scratch = Scratch::new();
    let name = "月\u{202e}.txt";
    scratch.write(name, "4 4\nc 1 1\nq\n1\n20\n5 5\n");
    let pty = play(&scratch, &format!("moonlander {name}"));
    assert!(output(&pty).contains('月') && output(&pty).contains(r"\u{202e}"));
    assert!(!output(&pty).contains('\u{202e}'));
}

#[test]
fn what_cannot_be_played_is_said_before_the_screen_is_taken() {
    let scratch = Scratch::new();
    scratch.write("short.txt", "4 4\nq\n3\n");
    scratch.write("bad.txt", "4 4\nc 1,2\n");
    for (words, said) in [
        ("TERM=dumb $0 play rover", "'moonlander rover' and 'moonlander robots' need none"),
        (
            "$0 play moonlander short.txt",
            "short.txt: the set-up is not whole: it has no answer to \"Please enter the player's oxygen",
        ),
        ("$0 play moonlander bad.txt", "bad.txt, line 2: expected"),
        ("$0 play rover bad.txt", "bad.txt: this is a level of Moonlander"),
        ("$0 play robots bad.txt", "bad.txt: this is a level of Moonlander"),
        ("$0 play robots 734", "from 1 to 733"),
        ("$0 play chess", "moonlander, rover or robots"),
        ("$0 play --record no/folder", "no/folder: "),
    ] {
        let mut pty = start(&scratch, &["sh", "-c", &words.replace("$0", "\"$0\""), MOONLANDER]);
        assert_eq!(pty.finish().code(), Some(2));
        assert!(output(&pty).contains(said) && !output(&pty).contains('\x1b'), "{}", output(&pty));
    }
    assert!(refusal(&["play"]).contains("needs a terminal"));
}

#[test]
fn a_stopped_game_can_be_killed() {
    let scratch = Scratch::new();
    for first in [":", "bg; sleep 0.2"] {
        let script =
            format!("\"$0\" play; {first}; kill %1; while kill -0 %1; do sleep 0.05; done");
        let mut pty = start(&scratch, &["bash", "-mc", &script, MOONLANDER]);
        see(&mut pty, "q quit");
        pty.send("\x1a");
        pty.finish();
        assert_restored(&pty);
    }
}

#[test]
fn a_recording_leaves_a_changed_file_alone_and_keeps_its_permissions() {
    use std::os::unix::fs::PermissionsExt;
    let scratch = Scratch::new();
    let mut pty = play(&scratch, "picnic --record game.in");
    fs::set_permissions(scratch.path("game.in"), PermissionsExt::from_mode(0o600)).unwrap();
    press(&mut pty, "s", "turn 1");
    assert_eq!(fs::metadata(scratch.path("game.in")).unwrap().permissions().mode() & 0o777, 0o600);
    scratch.write("game.in", "mine");
    press(&mut pty, "s", "turn 2");
    assert!(quit(pty).contains("< game-2.in") && file(&scratch, "game-2.in").ends_with("s\ns\n"));
    assert_eq!(file(&scratch, "game.in"), "mine");
}

#[test]
fn files_of_release_1_open() {
    let scratch = Scratch::new();
    for (name, shown) in [
        ("level.txt", "7.50 / 7.50"),
        ("moonlander.in", "You won!"),
        ("planet.txt", "Ceres, minor"),
    ] {
        scratch.write(name, read(&format!("tests/fixtures/release-1/{name}")));
        let game = if name == "planet.txt" { "rover" } else { "moonlander" };
        see(&mut play(&scratch, &format!("{game} {name}")), shown);
    }
}
