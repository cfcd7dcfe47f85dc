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
            assert!(opening.lines().nth(22).unwrap().contains(about), "{opening}");
            assert_eq!(opening.contains(&chapter.name.to_uppercase()), index == 0, "{opening}");
            assert_eq!(opening.contains("Enter  start"), index == 0, "{opening}");

            for key in "wasd".chars() {
                stack.press(Key::Char(key));
            }
            let later = text(&mut stack, SMALLEST_WINDOW, ColourMode::Plain);
            let title = later.lines().next().unwrap();
            assert!(title.contains(&format!("{name}  {about}   ")), "{later}");
        }
    }
    assert_shows(&built_in("trapdoor"), &[("", &["Deliver 2 cheese. Dig, jump"])]);
}

#[test]
fn an_introduction_gives_its_keys_and_never_swallows_a_move() {
    assert_shows(
        &built_in("trapdoor"),
        &[
            ("", &["Chapter 3 of 7", "h, a side dig a hole", "j jump down or up"]),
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
            (&then(""), &["the last level of the campaign", "n fly home"]),
            (&then("n"), &["T H E E N D", "Enter play with no limits"]),
            (&then("nl"), &["> moonshot"]),
            (&then("n\r"), &["first-steps", "After the campaign"]),
            // A loss earns no ending.
            ("wdadadan", &["G A M E O V E R", "| r try again"]),
        ],
    );
}

#[test]
fn the_lander_flies_up_and_then_the_ending_rests() {
    let mut stack = stack_after(built_in("moonshot"), &format!("{MOONSHOT_AT_PAR}n"));
    let row_of_lander = |stack: &mut Stack| {
        let frame = text(stack, SMALLEST_WINDOW, ColourMode::Ascii);
        frame.lines().position(|row| row.contains("|oo|")).unwrap()
    };
    let on_the_ground = row_of_lander(&mut stack);
    for _ in 0..100 {
        stack.tick();
    }
    assert!(row_of_lander(&mut stack) < on_the_ground && !stack.wants_ticks);
}
