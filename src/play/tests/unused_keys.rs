//! A key that does nothing says so, on every screen.

use super::*;

const NOTICE: &str = "does nothing here";

fn screens() -> [Choice; 6] {
    [
        level(GameId::Moonlander, "picnic"),
        level(GameId::Rover, "vesta"),
        Choice::RobotsLevel(3),
        Choice::Editor(Some(MoonLevel::named("moonwalk".as_ref()).unwrap())),
        Choice::List(List::Games),
        Choice::List(List::Chapter(0)),
    ]
}

#[test]
fn every_screen_names_the_likely_cause() {
    for screen in screens() {
        assert_shows(
            &screen,
            &[
                ("Q", &["Capital Q does nothing here. Is Caps Lock on?"]),
                ("ц", &["Is your keyboard set to English?"]),
                ("x", &["That key does nothing here."]),
                ("\t", &["That key does nothing here."]),
            ],
        );
    }
}

#[test]
fn it_is_said_once_and_the_next_key_works() {
    for screen in screens() {
        assert_eq!(after(screen.clone(), "QQQ").matches(NOTICE).count(), 1);
        for keys in ["QQQs", "s", "w", "\x1b[<0;1;1M"] {
            let frame = after(screen.clone(), keys);
            assert!(!frame.contains(NOTICE), "{keys:?}:\n{frame}");
        }
    }
}

#[test]
fn a_question_stays_open_after_a_stray_key() {
    assert_shows(
        &moon_level("0 0 q 1 9 5 5"),
        &[
            ("hD", &[NOTICE, "pick a side"]),
            ("hDd", &["You dug a hole."]),
            ("tdwц\r", &["The portals are open."]),
            ("dhud", &["You took a step."]),
        ],
    );
    assert_shows(&Choice::RobotsLevel(25), &[("..Y", &["Caps Lock"]), ("..Yy", &["Killed"])]);
}

#[test]
fn keys_that_work_only_at_times_say_so_at_other_times() {
    let first_steps = level(GameId::Moonlander, "first-steps");
    assert_shows(&first_steps, &[("dn", &[NOTICE]), ("dddaaaad", &[NOTICE])]);
    assert_shows(&Choice::List(List::Games), &[("e", &[NOTICE]), ("\x1b", &[NOTICE])]);
    assert_shows(
        &Choice::Editor(None),
        &[("u", &["nothing to undo"]), ("U", &["nothing to redo"]), ("fцQ", &["Save as: цQ_"])],
    );
}
