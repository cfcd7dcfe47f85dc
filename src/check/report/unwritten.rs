//! What to build next, for a stage that is not written yet.

use super::input::labelled;
use super::layout::{heading, paragraph};
use crate::check::inputs::fixed::FIXED;
use crate::check::{Feature, Stage};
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

/// The rules of the stage, and an input to try. `our_name` is the command that runs this program.
pub fn next_to_write(stage: Stage, our_name: &str) -> Vec<String> {
    let input = example(stage);
    let command = shell::with_stdin_text(our_name, input);
    let rules = Feature::all().filter(|feature| feature.is_rule() && feature.stage() == stage);
    vec![
        heading(&format!("Next to write: stage {stage}, {}", stage.topic())),
        rules.map(|rule| paragraph(&format!("- {}", rule.text()))).collect(),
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::{Features, PlacementsEnd, Trace};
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
