//! Says why the right output is right, with the chain of events behind the first wrong fact.
//! Every sentence is about our engine's game, and none is about the student's code.
//!
//! `fact.rs` picks the fact. `chain`, below, looks back for the last step that settled it, and
//! then does the same for the facts that this step relied on. `set_up.rs`, `turns.rs` and
//! `refusals.rs` say what one step settles, and `moment.rs` gives them the game as it was then.

mod fact;
mod moment;
mod refusals;
mod set_up;
#[cfg(test)]
mod tests;
mod turns;

use self::fact::Question;
use self::moment::{Link, Moment};
use crate::check::Trace;
use crate::check::decide::failure::Failure;

/// With a short heading, this wraps to about four lines of a report.
const MOST_CHARACTERS: usize = 280;

/// Sentences, in the order of their events. Empty if there is nothing certain to add.
pub fn reasons(failure: &Failure) -> Vec<String> {
    let trace = &failure.trial.trace;
    let mut sentences = Vec::new();
    let mut subject = None;
    for Link { step, sentence, .. } in chain(trace, fact::questions(failure)) {
        // Two sentences in a row about one command do not both quote it.
        let input = Moment { trace, index: step }.input();
        let rest = sentence.strip_prefix(&input);
        sentences.push(match rest {
            Some(rest) if subject == Some(step) => format!("It{rest}"),
            _ => sentence.clone(),
        });
        subject = rest.map(|_| step);
    }
    sentences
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
