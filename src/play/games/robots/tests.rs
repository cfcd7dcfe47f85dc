use super::*;
use crate::levels::Kind;
use crate::play::draw::canvas::Point;
use crate::play::draw::colour::ColourMode;
use crate::play::draw::layout;
use crate::play::shell::screen::Screen;
use crate::random::Random;

fn open_level(level: u16, seed: u64) -> Session<RobotsView> {
    open(GameOptions { seed, start: FirstField::Level(level) }, "").unwrap()
}

fn resume(
    name: &str,
    text: &[u8],
    seed: Option<u64>,
    level: Option<u16>,
) -> Result<Session<RobotsView>> {
    let (options, keys) = script::read(name, text, seed, level)?;
    open(options, &keys)
}

fn after(mut session: Session<RobotsView>, keys: &str) -> Session<RobotsView> {
    keys.chars().for_each(|key| _ = session.press(Key::Char(key)));
    session
}

fn frame(session: &mut Session<RobotsView>) -> String {
    let mut canvas = Canvas::new(layout::SMALLEST_WINDOW, ColourMode::Plain);
    session.draw(&mut canvas);
    canvas.cells.iter().map(|cell| cell.character).collect()
}

fn is_recording(text: &[u8]) -> bool {
    Kind::RobotsRecording.fits(text)
}

fn recorded(session: &Session<RobotsView>) -> String {
    session.recording().text
}

#[test]
fn the_score_is_in_the_title_the_ending_and_the_farewell() {
    let mut session = after(open_level(25, 3), "..y");
    let shown = frame(&mut session);
    let score = session.to_save("").score.rank.unwrap();
    assert!(score >= 30 && shown[..80].contains(&format!("score {score} ")));
    assert!(shown.contains(&format!("Result: score {score} on level 25")));
    assert_eq!(session.close(), [format!("Robots seed 3: score {score} on level 25")]);
}

#[test]
fn a_safe_wait_goes_as_far_as_single_waits_and_never_kills() {
    for seed in 0..30 {
        let mut session = after(open_level(4, seed), "z");
        assert_eq!(recorded(&session), recorded(&after(open_level(4, seed), &".".repeat(99))));
        assert!(!frame(&mut session).contains("Killed"));
    }
}

#[test]
fn what_is_recorded_resumes_as_the_same_game() {
    let mut levels_cleared = 0;
    for seed in 0..20 {
        let mut random = Random::new(seed);
        let mut session = open_level(2, seed);
        for _ in 0..15 {
            session.press(Key::Char(random.pick(['w', 'a', 's', 'd', 't', 'z', 'z', 'y', 'n'])));
            let text = recorded(&session);
            let mut resumed = resume("a.in", text.as_bytes(), Some(999), Some(9)).unwrap();
            assert!(is_recording(text.as_bytes()) && recorded(&resumed) == text);
            assert_eq!(frame(&mut resumed)[..22 * 80], frame(&mut session)[..22 * 80]);
        }
        levels_cleared +=
            session.commands().iter().filter(|&&advance| advance == Advance::NextLevel).count();
    }
    assert!(levels_cleared > 0);
}

#[test]
fn an_old_recording_needs_its_seed_and_a_damaged_one_says_why() {
    let old = include_bytes!("../../../../tests/fixtures/release-1/robots.in");
    let error = |text: &[u8]| resume("a.in", text, None, None).err().unwrap().to_string();
    assert!(error(old).contains("--seed") && error(old).contains("--level"));
    let resumed = resume("a.in", old, Some(7), Some(3)).unwrap();
    assert_eq!(recorded(&resumed), "aawt..s\nq\n--seed 7 --level 3\n");
    assert!(error(b".\nq\n--seed x --level 1\n").starts_with("a.in: expected --seed"));
    assert!(error(b".\nq\n--seed 1 --level 734\n").contains("from 1 to 733"));
    assert!(is_recording(old) && !is_recording(b"\n####") && !is_recording(b""));
}

#[test]
fn the_field_grows_with_the_window_and_keeps_its_figures_and_keys() {
    for (x, y, brick) in
        [(80, 24, "#"), (120, 25, "#"), (120, 26, "_|"), (140, 26, "_|"), (120, 47, "_|")]
    {
        let mut canvas = Canvas::new(Point { x, y }, ColourMode::TrueColour);
        open_level(1, 1).draw(&mut canvas);
        let shown: String = canvas.cells.iter().map(|cell| cell.character).collect();
        for text in [&brick.repeat(60), "robots 1", "danger", "teleport"] {
            assert!(shown.contains(text), "{text} at {x} x {y}");
        }
    }
}
