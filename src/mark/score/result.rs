//! Decides whether a game came out right. Only its last board counts, and how it ended. No
//! spelling matters, so no fault in the text can change this verdict.

use crate::check::decide::boards::Boards;
use crate::check::decide::compare::open_choice;
use crate::check::printed_board::{FIGURES, HELD, PrintedBoard, boards_in};
use crate::check::report::boards::sentences;
use crate::check::{Ending, Feature, Run, Step, Trace};
use crate::moonlander::print_board::{GLYPHS, PLAYER};
use crate::text::quote;

/// Words by which each message is known, even with slips in it.
const WINNING_WORDS: &[&str] = &["congra", "won", "win"];
const LOSING_WORDS: &[&str] = &["sorry", "ran out", "lost", "lose"];

/// A right result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shown {
    LastBoard,
    /// The game's message follows the board of the turn before. That is an open choice, but a
    /// program that ends a turn early prints the same.
    MessageAlone,
}

/// The error is the first difference, in a sentence.
type Comparison<T> = Result<T, String>;

/// For stage 1, which asks only for the cheese, the rocks and the lander.
pub fn compare_terrain(trace: &Trace, run: &Run) -> Comparison<Shown> {
    let mut due = last(&boards_in(&trace.output))?.clone();
    let mut theirs = last(&their_boards(run))?.clone();
    for (due, theirs) in due.tiles.iter_mut().zip(&mut theirs.tiles) {
        if due.as_bytes() == PLAYER || theirs.as_bytes() == PLAYER {
            due.clear();
            theirs.clear();
        }
    }
    theirs.figures = due.figures.clone();
    compare_boards(&due, &theirs, &trace.steps[0]).map(|()| Shown::LastBoard)
}

pub fn compare_game(trace: &Trace, run: &Run) -> Comparison<Shown> {
    let due = boards_in(&trace.output);
    let theirs = their_boards(run);
    let last_step = &trace.steps[trace.steps.len() - 1];
    let last_board = compare_boards(last(&due)?, last(&theirs)?, last_step);
    let is_won = last_step.features.has(Feature::Win);
    if !is_won && !last_step.features.has(Feature::Lose) {
        return last_board.map(|()| Shown::LastBoard);
    }
    let board_before = last(&due[..due.len() - 1])?;
    let shown = if last_board.is_err()
        && compare_boards(board_before, last(&theirs)?, &trace.steps[0]).is_ok()
    {
        Shown::MessageAlone
    } else {
        last_board?;
        Shown::LastBoard
    };
    compare_message(&theirs, is_won)?;
    Ok(shown)
}

/// Output that we stopped for being endless may break off inside a board's figures.
fn their_boards(run: &Run) -> Vec<PrintedBoard> {
    let mut boards = boards_in(&run.stdout);
    if run.ending == Ending::EndlessStdout {
        boards.retain(|board| board.figures.len() == FIGURES);
    }
    boards
}

fn last(boards: &[PrintedBoard]) -> Comparison<&PrintedBoard> {
    boards.last().ok_or_else(|| "No board was found in your output.".to_owned())
}

/// `step` says whether the assignment leaves some of the figures open.
fn compare_boards(due: &PrintedBoard, theirs: &PrintedBoard, step: &Step) -> Comparison<()> {
    let tiles = wrong_tiles(&due.tiles, &theirs.tiles);
    if tiles.is_empty() && theirs.figures.len() < FIGURES {
        return Err("Your last board does not have five figures under it.".to_owned());
    }
    let is_wrong = |&figure: &usize| {
        let shown = &theirs.figures[figure];
        !is_same_figure(&due.figures[figure], shown) && !is_open_choice(figure, shown, step)
    };
    let figures = (0..theirs.figures.len()).filter(is_wrong).collect();
    let boards = Boards { expected: due.clone(), actual: theirs.clone(), tiles, figures };
    sentences(&boards)
        .first()
        .map_or(Ok(()), |first| Err(format!("Your last board differs. {first}")))
}

/// A program may spell a tile in a way of its own, if it uses that spelling for nothing else.
fn wrong_tiles(due: &[String], theirs: &[String]) -> Vec<usize> {
    let is_ours = |tile: &str| GLYPHS.iter().any(|glyph| glyph.trim_ascii() == tile.as_bytes());
    let is_respelt = |tile: usize| {
        let agrees = |other| (due[other] == due[tile]) == (theirs[other] == theirs[tile]);
        !is_ours(&theirs[tile]) && (0..due.len()).all(agrees)
    };
    (0..due.len()).filter(|&tile| due[tile] != theirs[tile] && !is_respelt(tile)).collect()
}

/// Whether they could be one number, though printed with different numbers of decimals.
fn is_same_figure(due: &str, theirs: &str) -> bool {
    let value = |figure: &str| figure.parse().unwrap_or(f64::NAN);
    let decimals = |figure: &str| figure.split_once('.').map_or(0, |(_, digits)| digits.len());
    let rounding = |figure: &str| 0.5 / 10_f64.powi(decimals(figure) as i32);
    if decimals(due) == decimals(theirs) {
        value(due) == value(theirs)
    } else {
        (value(due) - value(theirs)).abs() <= rounding(due) + rounding(theirs)
    }
}

fn is_open_choice(figure: usize, shown: &str, step: &Step) -> bool {
    let value = shown.parse().unwrap_or(f64::NAN);
    let decimals = if figure == HELD { 0 } else { 2 };
    open_choice(figure, &format!("{value:.decimals$}"), step).is_some()
}

/// The right message may stand before or after the last board. If it is not known by its words,
/// then any last line will do that does not say the opposite.
fn compare_message(boards: &[PrintedBoard], is_won: bool) -> Comparison<()> {
    let (due, right_words, wrong_words) = match is_won {
        true => ("won", WINNING_WORDS, LOSING_WORDS),
        false => ("lost", LOSING_WORDS, WINNING_WORDS),
    };
    let says =
        |line: &str, words: &[&str]| words.iter().any(|word| line.to_lowercase().contains(word));
    let mut around = boards.iter().rev().take(2).flat_map(|board| &board.lines_after);
    if around.any(|line| says(line, right_words)) {
        return Ok(());
    }
    match last(boards)?.lines_after.last() {
        None => Err(format!("The game should be {due}, but no message after the board says so.")),
        Some(line) if says(line, wrong_words) => {
            Err(format!("The game should be {due}, but your program says {}.", quote(line)))
        }
        Some(_) => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_may_have_other_decimals_but_no_other_value() {
        for (due, theirs) in [("1.728000", "1.73"), ("0.12", "0.125000"), ("-0.00", "0.00")] {
            assert!(is_same_figure(due, theirs), "{due} as {theirs}");
        }
        for (due, theirs) in [("1.728000", "1.74"), ("8.00", "8.01"), ("8.00", "nan"), ("1", "2")] {
            assert!(!is_same_figure(due, theirs), "{due} as {theirs}");
        }
    }

    #[test]
    fn a_game_may_end_with_any_message_but_the_opposite() {
        let fits = |message: &[&str], is_won| {
            let lines_after = message.iter().map(|line| line.to_string()).collect();
            compare_message(&[PrintedBoard { lines_after, ..Default::default() }], is_won).is_ok()
        };
        assert!(fits(&["You win"], true) && fits(&["Game over"], false));
        assert!(!fits(&["You lose"], true) && !fits(&["You win"], false));
        assert!(!fits(&[], true) && !fits(&[], false));
    }

    #[test]
    fn a_tile_may_be_respelt_but_not_confused_with_another() {
        let due = ["<(]", "<(]", "^^^", ""].map(String::from);
        let compare = |theirs: [&str; 4]| wrong_tiles(&due, &theirs.map(String::from)).is_empty();
        assert!(compare(["<[]", "<[]", "^^", "."]));
        assert!(!compare(["^^^", "^^^", "<(]", ""]));
        assert!(!compare(["???", "???", "???", ""]));
        assert!(!compare(["<[]", "<(]", "^^^", ""]));
    }
}
