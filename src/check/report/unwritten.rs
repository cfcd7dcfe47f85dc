//! What to build next, for a stage that is not written yet.

use super::input::labelled;
use super::layout::{heading, paragraph};
use crate::check::Stage;
use crate::check::inputs::fixed::FIXED;
use crate::text::shell;

/// For each stage, the fixed game that shows it best.
const EXAMPLES: [&str; 11] = [
    "lander_on_empty",
    "cheese_and_rock",
    "refused_then_placed",
    "fractional_tank",
    "four_directions",
    "refused_and_refilled",
    "deliver",
    "win",
    "leak",
    "jump_down_and_up",
    "there_and_back",
];

/// `our_name` is the command that runs this program.
pub fn next_to_write(stage: Stage, our_name: &str) -> Vec<String> {
    let input = example(stage);
    let command = shell::with_stdin_text(our_name, input);
    vec![
        heading(&format!("Next to write: stage {stage}, {}", stage.topic())),
        paragraph(task(stage)),
        format!("{}To see the right output for it:\n  {command}\n", labelled(input)),
        paragraph(
            "Your program does nothing for this stage yet. If you have written it, check that your \
 program reaches that code.",
        ),
    ]
}

fn example(stage: Stage) -> &'static str {
    let game = FIXED.iter().find(|game| game.name == EXAMPLES[stage as usize]);
    let input = game.map_or("", |game| &game.input);
    match input.split_once('q') {
        // Until stage 2.1, the end of the input ends the placements.
        Some((placements, _)) if stage < Stage::Player => placements,
        _ => input,
    }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::{Feature, Features, PlacementsEnd, Trace};
    use crate::moonlander::Reading;

    #[test]
    fn each_example_uses_its_stages_main_rules_and_no_later_one() {
        for stage in Stage::Portals.so_far() {
            let input = example(stage).to_owned();
            let trace = Trace::of("", input, PlacementsEnd::AtQ, Reading::OURS).unwrap();
            // Stage 1.1 stops at its board, and so does stage 2.1.
            let mut used = trace.steps[trace.within(stage) - 1].so_far;
            let unjudged = &trace.steps[trace.within(stage)..];
            assert!(
                unjudged.iter().all(|step| step.event.typed().is_none() || stage == Stage::Lander)
            );
            used.add_if(used.has(Feature::Win), Feature::Lose); // no game has both
            assert!(used.covers(Features::main_rules_of(stage)), "{stage}");
        }
    }
}
