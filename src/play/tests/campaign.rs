//! What the campaign teaches, as it shows in the smallest window.

use super::*;
use crate::levels::CHAPTERS;

const MOONSHOT_AT_PAR: &str = "hddjwsjta>>wwwwwtadwaswasda";

fn built_in(name: &str) -> Choice {
    level(GameId::Moonlander, name)
}

#[test]
fn each_level_opens_with_its_lesson_and_only_the_first_introduces_its_chapter() {
    for chapter in CHAPTERS {
        for (index, Level { name, about, .. }) in chapter.levels.iter().enumerate() {
            let mut stack = stack_after(built_in(name), "");
            let opening = text(&mut stack, SMALLEST_WINDOW, ColourMode::Plain);
            assert!(opening.lines().next().unwrap().contains(about), "{opening}");
            assert_eq!(opening.contains(&chapter.name.to_uppercase()), index == 0, "{opening}");
            assert_eq!(opening.contains("start, or just move"), index == 0, "{opening}");

            for key in "wasd".chars() {
                stack.press(Key::Char(key));
            }
            let later = text(&mut stack, SMALLEST_WINDOW, ColourMode::Plain);
            let title = later.lines().next().unwrap();
            assert!(title.contains(&format!("{name}  {about}   ")), "{later}");
        }
    }
    assert_shows(&built_in("trapdoor"), &[("", &["Bring 2 cheese"])]);
}

#[test]
fn an_introduction_gives_its_keys_and_never_swallows_a_move() {
    assert_shows(
        &built_in("trapdoor"),
        &[
            ("", &["Chapter 3 of 7", "h dig a hole", "j jump"]),
            ("D", &["Chapter 3 of 7", "Caps Lock"]),
            ("?x", &["Chapter 3 of 7"]),
            ("\r", &["0/2 delivered", "turn 0"]),
            ("d", &["0/2 delivered", "turn 1"]),
            ("dr", &["0/2 delivered", "turn 0"]),
            (&click(4, 6), &["1 held", "turn 3"]),
        ],
    );
}

#[test]
fn the_last_win_of_a_chapter_leads_to_the_next_idea() {
    let win = "wdwddwwwaasaaawaaddssss";
    assert_shows(
        &built_in("windfall"),
        &[(win, &["The next chapter is \"Air\"."]), (&format!("{win}n"), &["Chapter 2 of 7"])],
    );
}

#[test]
fn a_win_of_moonshot_ends_the_campaign_before_the_levels_with_no_limits() {
    let then = |keys| format!("{MOONSHOT_AT_PAR}{keys}");
    assert_shows(
        &built_in("moonshot"),
        &[
            (&then(""), &["Y O U W I N", "THE END"]),
            (&then("l"), &["> moonshot"]),
            (&then("n"), &["first-steps", "After the campaign"]),
        ],
    );
    let lost = after(built_in("moonshot"), "wdadada");
    assert!(lost.contains("O V E R") && !lost.contains("THE END"), "{lost}");
}
