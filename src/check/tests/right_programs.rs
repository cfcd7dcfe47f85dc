//! No false alarms.

use super::mistakes::{free_moves, hides_debt};
use super::simulated::Simulated;
use super::{assert_says, every_stage, on_input, up_to};
use crate::check::Ending;
use crate::check::decide::search::Options;
use crate::moonlander::protocol::{LOST, UNKNOWN, WON};
use crate::moonlander::reading::PortalCost;
use crate::moonlander::turn::{Action, Effect, Refusal, Turn};
use crate::moonlander::{Event, Outcome, Reading};

fn bad_direction_is_unknown(program: Simulated) -> Simulated {
    program.editing_text(|event, text| match event {
        Event::Turn(_, Err(Refusal::NotADirection)) => UNKNOWN.to_owned(),
        _ => text,
    })
}

fn last_portal_is_free_after_a_loss(program: Simulated) -> Simulated {
    program.editing_turns(|played, game| {
        if let Ok(Turn { effect: Effect::RanOutBetweenPortals, .. }) = played.result {
            game.supplies.oxygen += game.supplies.rate;
        }
    })
}

fn no_last_board(program: Simulated) -> Simulated {
    program.editing_text(|event, text| match event {
        Event::Turn(_, Ok(Turn { effect: Effect::RanOutBetweenPortals, .. })) => text,
        Event::Turn(_, Ok(Turn { outcome: Some(Outcome::Won), .. })) => WON.to_owned(),
        Event::Turn(_, Ok(Turn { outcome: Some(Outcome::Lost), .. })) => LOST.to_owned(),
        _ => text,
    })
}

#[test]
fn an_open_choice_is_a_note() {
    let right = Simulated::right;
    let more_pairs = Reading { most_portal_pairs: 16, ..Reading::OURS };
    let one_leaky_portal = Reading { portal_cost: PortalCost::Last, ..Reading::OURS };
    for (program, note) in [
        (right().with(hides_debt), "below zero as 0.00"),
        (right().with(bad_direction_is_unknown), "bad direction"),
        (right().following(more_pairs), "more than 8 pairs"),
        (right().following(one_leaky_portal), "cost a leaking suit"),
        (right().with(last_portal_is_free_after_a_loss), "inside a chain"),
        (right().with(no_last_board), "no last board"),
    ] {
        assert_says(&program.passes(&every_stage()).text, note);
    }
}

#[test]
fn a_fault_behind_a_bad_direction_is_still_found() {
    let options = on_input("0 0 q 1 9 6 6 h x w");
    let program = Simulated::right().with(bad_direction_is_unknown);
    assert_says(&program.passes(&options).text, "bad direction");
    assert_says(&program.with(free_moves).fails(&options).text, "Each move costs");
}

#[test]
fn any_arithmetic_in_doubles_passes() {
    let quakes: [fn(f64, f64) -> f64; 3] = [
        |oxygen, capacity| oxygen - capacity / 5.0,
        |oxygen, capacity| oxygen - capacity * 20.0 / 100.0,
        // Rounded once, as by a fused multiply-add.
        |oxygen, capacity| capacity.mul_add(-0.2, oxygen),
    ];
    for after_quake in quakes {
        let program = Simulated::right().editing_turns(move |played, game| {
            if let Ok(Turn { action: Action::Quake, visit: None, .. }) = played.result {
                let before = played.before.supplies;
                game.supplies.oxygen = after_quake(before.oxygen, before.capacity);
            }
            if played.result.is_ok_and(|turn| turn.visit.is_none()) {
                game.outcome = (game.supplies.oxygen <= 0.0).then_some(Outcome::Lost);
            }
        });
        program.passes(&Options { games: Some(200), ..up_to("3.2") });
        program.passes(&on_input("0 0 q 9 8.25 6 6 w w w m w w w"));
    }
}

#[test]
fn a_program_without_h_or_t_gets_no_note_on_them() {
    let program = Simulated::right().editing_input(|input| input.replace(['h', 'j', 't'], "x"));
    for report in [program.passes(&up_to("3.2")), program.fails(&every_stage())] {
        assert!(!report.text.contains("Note"), "{}", report.text);
    }
}

#[test]
fn no_case_ends_at_a_prompt() {
    let cut_short = |event| (event == Event::CutShort).then_some(Ending::EndlessStdout);
    Simulated::right().stopping(cut_short).passes(&every_stage());
}

#[test]
fn line_ends_are_forgiven_unless_exact() {
    for (ending, unseen) in [("move \n", "a space"), ("move\r", "a carriage return")] {
        let program = Simulated::right().replacing("move\n", ending);
        assert!(!program.passes(&up_to("1.1")).text.contains("Note"));
        assert_says(
            &program.fails(&Options { exact: true, ..up_to("1.1") }).text,
            &format!("should be a newline, but yours has {unseen}"),
        );
    }
}

#[test]
fn an_exit_status_other_than_0_is_only_a_note() {
    let program = Simulated::right().editing_runs(|run| run.ending = Ending::Exited(3));
    let report = program.passes(&up_to("2.2")).text;
    assert_says(&report, "Note: Your program ends with an exit status other than 0.");
}

#[test]
fn debug_text_on_stderr_is_a_note_about_the_autotest() {
    let program = Simulated::right().editing_runs(|run| run.stderr.extend(b"here\n"));
    let report = program.passes(&up_to("1.1")).text;
    assert_says(&report, "stderr. We allow that, but the autotest fails");
}
