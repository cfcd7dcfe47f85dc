use super::*;
use crate::levels::Kind;
use crate::play::draw::colour::{Colour, ColourMode};
use crate::play::draw::layout::SMALLEST_WINDOW;
use crate::play::shell::screen::Screen;
use crate::rover::planet::{Planet, Size};

fn resume(name: &str, text: &[u8]) -> Result<Session<RoverView>> {
    let script = script::read(name, text)?;
    open(&script.planet?, script.commands)
}

fn after(script: &str, keys: &str) -> Session<RoverView> {
    let mut session = resume("a.in", script.as_bytes()).unwrap();
    keys.chars().for_each(|key| _ = session.press(Key::Char(key)));
    session
}

fn characters(canvas: &Canvas) -> String {
    canvas.cells.iter().map(|cell| cell.character).collect()
}

fn frame(session: &mut Session<RoverView>) -> String {
    let mut canvas = Canvas::new(SMALLEST_WINDOW, ColourMode::Plain);
    session.draw(&mut canvas);
    characters(&canvas)
}

fn flat(height: i32, shaded: bool) -> Tile {
    Tile { shaded, lowest: height, highest: height }
}

/// Flat and sunny but for the tile 9, and explored but for the rows from `rows_driven` on.
fn rover(side: usize, odd_tile: Tile, rows_driven: usize) -> Rover {
    let mut tiles = vec![flat(0, false); side * side];
    tiles[9] = odd_tile;
    let size = Size::new(side, side).unwrap();
    let mut rover = Rover::land(Planet { name: String::new(), size, tiles, start: 0 });
    for _ in 0..rows_driven {
        rover.take_turn(Command::Move(Direction::Right, side as u64));
        rover.take_turn(Command::Move(Direction::Down, 1));
    }
    rover
}

#[test]
fn finishing_gives_the_share_explored_and_records_one_finish() {
    let mut session = after("START vesta", " f");
    assert!(frame(&mut session).contains("Result: 14% explored"));
    assert_eq!(session.close(), ["Rover256 Vesta: 14% explored"]);
    assert_eq!(session.recording().text, "START vesta\nSCAN elevation\nFINISH\n");
}

#[test]
fn a_recording_resumes_unchanged_and_goes_on() {
    let old = include_str!("../../../../tests/fixtures/release-1/rover.in");
    let is_recording = |text: &[u8]| Kind::RoverRecording.fits(text);
    assert!(is_recording(old.as_bytes()) && !is_recording(b"[planet]\nname,START here"));
    assert_eq!(after(old, "").recording().text, old);
    assert!(after(old, " ").recording().text.ends_with("100\nSCAN elevation\nFINISH\n"));
    let scanned = after("HELP\nSTART vesta\nSCAN shade\nFINISH\nQUIT", "");
    assert_eq!(scanned.to_save("").score.words, "14%");
    let error = |text: &[u8]| resume("a.in", text).err().unwrap().to_string();
    assert!(error(b"START vesta\nFINISH\nSTART rift").starts_with("a.in, line 3: a second game"));
    assert!(error(b"\nSTART nowhere").starts_with("a.in, line 2: nowhere: no such file"));
}

#[test]
fn a_long_move_that_meets_a_cliff_stops_where_single_steps_do() {
    let mut long = after("START vesta\nMOVE N 2\nMOVE E 50", "uU");
    assert_eq!(
        frame(&mut long)[80..22 * 80],
        frame(&mut after("START vesta", "wwdddddddd"))[80..22 * 80]
    );
}

#[test]
fn driving_on_stops_at_a_change() {
    let slope = Tile { shaded: false, lowest: 0, highest: 1 };
    for (odd_tile, steps) in [(flat(0, false), 20), (flat(0, true), 9), (slope, 9)] {
        assert_eq!(rover(20, odd_tile, 20).steps_until_change(Direction::Right), steps);
    }
    let mut by_cliff = rover(20, flat(5, false), 0);
    for _ in 0..9 {
        by_cliff.take_turn(Command::ScanShade);
        by_cliff.take_turn(Command::Move(Direction::Right, 1));
    }
    by_cliff.at = 0;
    assert_eq!(by_cliff.steps_until_change(Direction::Right), 8);
    let mut half_explored = rover(20, flat(0, false), 10);
    half_explored.at = 5 * 20;
    assert_eq!(half_explored.steps_until_change(Direction::Up), 4);
    assert!(after("START vesta", "D").recording().text.contains("MOVE E 1\n"));
}

#[test]
fn the_map_shows_the_last_tile_of_a_large_planet() {
    let mut rover = rover(500, flat(0, false), 499);
    rover.take_turn(Command::Move(Direction::Right, 498));
    rover.take_turn(Command::Move(Direction::Up, 200));
    let mut canvas = Canvas::new(SMALLEST_WINDOW, ColourMode::Plain);
    let (_, mut panel) = overview::draw(&rover, &mut canvas);
    assert_eq!(characters(&canvas).matches('?').count(), 1);
    overview::legend(&rover, &mut canvas, &mut panel);
    assert!(characters(&canvas).contains("200 S 1 E"));
}

#[test]
fn in_256_colours_higher_ground_is_lighter_and_never_green_or_pink() {
    let light = |Colour(red, green, blue)| u32::from(red) + u32::from(green) + u32::from(blue);
    for shaded in [false, true] {
        let ramp = [-2, -1, 0, 1, 2, 3, 4, 5].map(|height| map::colour(flat(height, shaded)));
        assert!(
            ramp.windows(2)
                .all(|pair| light(pair[0]) < light(pair[1]) && pair[0].index() < pair[1].index())
        );
        assert!(ramp.iter().all(|Colour(red, green, blue)| red >= green && green >= blue));
    }
}
