//! What to build next, for a stage that is not written yet.

use super::input::labelled;
use super::layout::{heading, paragraph};
use crate::check::Stage;
use crate::check::decide::unwritten::example;
use crate::text::shell;

pub fn next_to_write(stage: Stage) -> Vec<String> {
    let input = example(stage);
    let command = shell::with_stdin_text("moonlander", &input);
    vec![
        heading(&format!("Next to write: stage {stage}, {}", stage.topic())),
        paragraph(task(stage)),
        format!("{}To see the right output for it:\n  {command}\n", labelled(&input)),
        paragraph(
            "Your program does nothing for this stage yet. If you have written it, check that your \
 program reaches that code.",
        ),
    ]
}

fn task(stage: Stage) -> &'static str {
    match stage {
        Stage::Lander => {
            "Ask for the lander's row and column, put the lander there, and print the board. If it \
             is off the board, put it at row 4, column 4."
        }
        Stage::Terrain => {
            "Ask for cheese and rocks. Until the input ends, c ROW COL places cheese and r ROW COL \
             places a rock. Then print the board."
        }
        Stage::Validation => {
            "Refuse a placement that is off the board or on a used tile, with a message. Add \
             R ROW COL ROW COL, which fills a rectangle with rocks."
        }
        Stage::Player => {
            "End the placements at q. Ask for the target, the tank's capacity and the player's \
             tile, reading each again until it is valid. Then print the banner and the board."
        }
        Stage::Moving => {
            "Read commands until the input ends. w, a, s and d move the player, cost oxygen and \
             print the board. Any other command prints \"Command not recognised!\"."
        }
        Stage::Collisions => {
            "Refuse a move off the board, or onto a rock or the lander. Refill the tank on the 8 \
             tiles around the lander."
        }
        Stage::Cheese => "Pick up cheese by moving onto it, and deliver it beside the lander.",
        Stage::Endings => {
            "q quits. The player wins beside the lander once it holds the target, and loses when \
             the oxygen is 0 or less."
        }
        Stage::Quakes => {
            "m is a moonquake. It turns everything clockwise, costs 0.2 times the tank's capacity, \
             and multiplies the rate by 1.2 until the player is beside the lander again."
        }
        Stage::Layers => {
            "Give the board 32 layers. h DIR digs a hole beside the player, down to the next \
             layer. j jumps through the hole that the player stands on."
        }
        Stage::Portals => {
            "t DIR LAYER ROW COL opens two linked portals. Stepping onto one puts the player one \
             step beyond the other, in the same direction."
        }
    }
}
