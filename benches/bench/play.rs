//! Full-screen play at 160 × 50, from a key going into a pseudo-terminal to its frame coming out.

use std::fs;
use std::process::Command;
use std::time::Instant;

use crate::measure::{Goals, median};
use crate::support::pty::Pty;
use crate::support::{MOONLANDER, Scratch};

const REFRESH_SECONDS: f64 = 1.0 / 60.0;

/// The seconds and the bytes of the next frame.
fn frame(pty: &mut Pty, key: &str) -> (f64, f64) {
    pty.output.clear();
    let start = Instant::now();
    pty.send(key);
    pty.read_until(|pty| pty.output.ends_with(b"\x1b[?2026l"));
    (start.elapsed().as_secs_f64(), pty.output.len() as f64)
}

fn start(home: &Scratch, args: &[&str]) -> Pty {
    let mut command = Command::new(MOONLANDER);
    command
        .arg("play")
        .args(args)
        .env("MOONLANDER_HOME", &home.0)
        .env("LC_ALL", "C.UTF-8")
        .env("COLORTERM", "truecolor")
        .env_remove("NO_COLOR");
    Pty::start(command, 160, 50)
}

/// Each save is of another level, which is the slowest case.
fn many_saves(goals: &mut Goals) {
    let home = Scratch::new();
    for number in 0..5000 {
        let folder = format!("saves/{number:016x}");
        fs::create_dir_all(home.path(&folder)).unwrap();
        let header = format!("game: rover\nlevel: planet-{number}\ntime: {number}\nturns: 200\n");
        let moves = "MOVE E 1\n".repeat(200);
        let text = format!("{header}undone: 0\nstatus: playing\nscore: 9%\nrank: 9\n\n{moves}");
        home.write(&format!("{folder}/save.txt"), text);
    }
    let mut pty = start(&home, &[]);
    let (menu, _) = frame(&mut pty, "");
    frame(&mut pty, "w");
    let (list, _) = frame(&mut pty, "\r");
    assert!(pty.screen().contains("1 of 5000"));
    let (scroll, _) = frame(&mut pty, "w");
    assert!(pty.screen().contains("> planet-0"));
    goals.at_most("5,000 saves: seconds to open the menu", menu, 1.0);
    goals.at_most("5,000 saves: seconds to list them", list, 1.0);
    goals.at_most("5,000 saves: seconds to scroll to the last", scroll, 0.1);
}

/// A restart and a turn after ten others leaves a save behind, which is the most that a key does.
fn many_saves_of_one_level(goals: &mut Goals) {
    let homes = [Scratch::new(), Scratch::new()];
    let mut ptys = homes.each_ref().map(|home| start(home, &["rover", "olympus"]));
    ptys.iter_mut().for_each(|pty| _ = (frame(pty, ""), frame(pty, " ")));
    let folder = fs::read_dir(homes[1].path("saves")).unwrap().next().unwrap().unwrap().path();
    for number in 0..1000 {
        let header =
            format!("game: rover\nlevel: olympus\ntime: {number}\nturns: 200\nundone: 0\n");
        let text = header + "status: finished\nscore: 9%\nrank: 9\n\n" + &"MOVE E 1\n".repeat(200);
        fs::write(folder.join(format!("{number}.txt")), text).unwrap();
    }
    let mut seconds = [Vec::new(), Vec::new()];
    for key in "adadadadadadr".repeat(20).split_inclusive(|_| true) {
        for (pty, seconds) in ptys.iter_mut().zip(&mut seconds) {
            seconds.push(frame(pty, key).0);
        }
    }
    let [none, many] = seconds.map(median);
    goals.at_most("a key's frame with 1,000 saves of the level, over none", many / none, 1.1);
}

pub fn measure(goals: &mut Goals) {
    many_saves(goals);
    many_saves_of_one_level(goals);
    for (game, level, keys) in
        [("moonlander", "picnic", "swud"), ("rover", "olympus", "adws"), ("robots", "10", "wuau")]
    {
        let home = Scratch::new();
        let mut pty = start(&home, &[game, level, "--seed=1"]);
        let (_, full_redraw) = frame(&mut pty, "");
        let keys = format!("{keys}r").repeat(100);
        let (seconds, bytes): (Vec<f64>, Vec<f64>) =
            keys.split_inclusive(char::is_alphabetic).map(|key| frame(&mut pty, key)).unzip();
        goals.at_most(
            &format!("{game}: a key's frame, % of a 60 Hz refresh"),
            100.0 * median(seconds) / REFRESH_SECONDS,
            10.0,
        );
        goals.at_most(
            &format!("{game}: the largest move's bytes, share of a full redraw"),
            bytes.into_iter().fold(0.0, f64::max) / full_redraw,
            0.25,
        );
    }
}
