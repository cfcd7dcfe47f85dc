//! The paragraph that says why the right output is right.

use super::simulated::Simulated;
use super::{assert_says, on_input};
use crate::moonlander::{Command, Entity};

#[test]
fn a_refused_dig_is_traced_to_the_cheese_on_every_layer() {
    let nothing_below = Simulated::right().editing_turns(|played, game| {
        let (Command::Dig(direction), Err(_)) = (played.command, played.result) else { return };
        if let Ok(top) = game.empty_neighbour(direction) {
            game.board.put(top, Entity::HoleDown);
            game.supplies.oxygen -= game.supplies.rate;
        }
    });
    assert_says(
        &nothing_below.fails(&on_input("1 1\nc 6 7\nq\n9\n9\n6 6\nd\na\nh d\n")).text,
        r#"What should happen: "c 6 7" (input line 2) puts cheese at 6 7 on every layer. "d" (turn 1) takes the
        cheese at 6 7 from layer 0 only. "h d" (turn 3) is refused and changes nothing, because the
        cheese at 6 7 on layer 1 is in the way."#,
    );
}

#[test]
fn a_misspelling_needs_no_reason() {
    let program = Simulated::right().replacing("you won!", "you win!");
    let report = program.fails(&on_input("4 4\nq\n0\n9\n4 6\na\n")).text;
    assert_says(&report, "you win!");
    assert!(!report.contains("What should happen:"), "{report}");
}
