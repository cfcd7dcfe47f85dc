//! Says why the right output is right, with the chain of events behind the first wrong fact.
//! Every sentence is about our engine's game, and none is about the student's code.
//!
//! `fact.rs` picks the fact. `chain`, below, looks back for the last step that settled it, and
//! then does the same for the facts that this step relied on. `set_up.rs`, `turns.rs` and
//! `refusals.rs` say what one step settles, and `moment.rs` gives them the game as it was then.
//! `rule.rs` names the rule by which it does so.

mod fact;
mod moment;
mod refusals;
mod rule;
mod set_up;
#[cfg(test)]
mod tests;
mod turns;

use self::fact::{Fact, Question};
use self::moment::{Link, Moment};
use crate::check::decide::findings::Fault;
use crate::check::{Feature, Trace};

/// With a short heading, this wraps to about four lines of a report.
const MOST_CHARACTERS: usize = 280;

/// Sentences, in the order of their events. Empty if there is nothing certain to add.
pub fn reasons(fault: &Fault) -> Vec<String> {
    let links = chain(&fault.failure.trial.trace, fact::questions(fault));
    links.into_iter().map(|link| link.sentence).collect()
}

/// The rule that settled the first wrong fact, if any did.
pub fn rule(fault: &Fault) -> Option<Feature> {
    let trace = &fault.failure.trial.trace;
    let is_playing = fault.failure.at().turn > 0;
    fact::questions(fault).into_iter().find_map(|question| {
        let step = &trace.steps[answer(trace, question)?.step];
        // Before the first turn, a board has shown that the set-up of the surface is right.
        let is_on_surface = matches!(question.fact, Fact::Tile(tile) if tile.layer() == 0);
        let was_right = is_playing && is_on_surface && step.turn == 0;
        rule::settling(step, question.fact).filter(|_| !was_right)
    })
}

/// The indexes of the steps that the reasons speak of.
pub fn causes(fault: &Fault) -> Vec<usize> {
    chain(&fault.failure.trial.trace, fact::questions(fault)).iter().map(|link| link.step).collect()
}

/// The links that answer these questions, and the ones that those raise. The nearest causes are kept.
fn chain(trace: &Trace, mut questions: Vec<Question>) -> Vec<Link> {
    let mut links: Vec<Link> = Vec::new();
    let mut length = 0;
    while !questions.is_empty() {
        let Some(link) = answer(trace, questions.remove(0)) else { continue };
        if links.iter().any(|known| known.sentence == link.sentence) {
            continue;
        }
        length += link.sentence.len() + 1;
        if length > MOST_CHARACTERS && !links.is_empty() {
            break;
        }
        questions.extend(&link.relies_on);
        links.push(link);
    }
    // Within one step, a cause was found after its effect.
    links.reverse();
    links.sort_by_key(|link| link.step);
    links
}

/// What the last step to settle the fact did to it.
fn answer(trace: &Trace, Question { fact, step }: Question) -> Option<Link> {
    (0..=step).rev().find_map(|index| {
        let moment = Moment { trace, index };
        set_up::link(moment, fact).or_else(|| turns::link(moment, fact))
    })
}
