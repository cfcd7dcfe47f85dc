//! Puts a fault into words.

use std::ffi::OsString;

use super::compare::{Difference, shared_bytes, sounds_like};
use super::findings::Fault;
use super::judge::Failure;
use super::runner::Ending;
use super::snapshot::{Boards, FIGURES, SIDE, Snapshot};
use super::trace::Step;
use crate::moonlander::event::Event;
use crate::moonlander::print_board::{Glyph, PLAYER};
use crate::moonlander::protocol::{BAD_CHEESE, BAD_TARGET, LOST, WON};
use crate::sys::{self, Signal};
use crate::text::{printf, quote, shell_word};

const MOST_TILES_NAMED: usize = 2;

/// When it goes wrong.
pub fn moment(failure: &Failure) -> String {
    let Step { event, turn, .. } = *failure.at();
    match (event, event.typed()) {
        _ if failure.difference.is_none() => "with this input".to_owned(),
        (Event::EndOfInput, _) => "at the end of input".to_owned(),
        (Event::Start, _) => "at the start of the game".to_owned(),
        (Event::TerrainDone, _) => "in the set-up, after the placements".to_owned(),
        (_, None) => "in the set-up".to_owned(),
        (_, Some(typed)) if turn == 0 => format!("in the set-up, after {}", quote(typed)),
        (_, Some(typed)) => format!("on turn {turn}, after the command {}", quote(typed)),
    }
}

/// What is wrong.
pub fn sentences(fault: &Fault) -> Vec<String> {
    let mut sentences = match &fault.failure.difference {
        Some(difference) => match difference.differing_boards() {
            Some(boards) => about_boards(boards),
            None => vec![about_text(difference)],
        },
        None => Vec::new(),
    };
    sentences.extend(about_ending(fault.failure.run.ending));
    if fault.unstable {
        sentences.push("A second run on the same input gave different output. That looks like an uninitialised variable, or a read outside an array.".to_owned());
    }
    sentences
}

pub fn about_ending(ending: Ending) -> Option<String> {
    let endless = "so it was stopped. Look for an endless loop. At the end of input, scanf returns EOF, which is not 0.";
    Some(match ending {
        Ending::Exited(0) => return None,
        Ending::Exited(status) => format!("Your program ended with exit status {status}, not 0."),
        Ending::Crashed(signal) => format!("Your program crashed with {}.", signal_name(signal)),
        Ending::TimedOut => format!("Your program did not finish in time, {endless}"),
        Ending::EndlessStdout => format!("Your program kept printing, {endless}"),
        Ending::EndlessStderr => format!("Your program kept writing to stderr, {endless}"),
    })
}

fn signal_name(signal: Signal) -> String {
    let name = match signal {
        1 => "SIGHUP",
        2 => "SIGINT",
        3 => "SIGQUIT",
        4 => "SIGILL, an illegal instruction",
        5 => "SIGTRAP",
        6 => "SIGABRT, an abort: a failed assert, or damaged memory",
        8 => "SIGFPE, such as a division by zero",
        9 => "SIGKILL, perhaps for using too much memory",
        11 => "SIGSEGV, a segmentation fault: look for an index outside an array",
        13 => "SIGPIPE",
        14 => "SIGALRM",
        15 => "SIGTERM",
        sys::BUS_ERROR => "SIGBUS, a bad memory access",
        _ => return format!("signal {signal}"),
    };
    name.to_owned()
}

fn about_boards(boards: &Boards) -> Vec<String> {
    let mut sentences = Vec::new();
    let mut tiles = boards.tiles.clone();
    if let (Some(right), Some(wrong)) = (player(&boards.expected), player(&boards.actual)) {
        if right != wrong {
            sentences.push(format!(
                "The player should be at {}, but yours is at {}.",
                place(right),
                place(wrong)
            ));
            tiles.retain(|&tile| tile != right && tile != wrong);
        }
    }
    for &tile in tiles.iter().take(MOST_TILES_NAMED) {
        let (right, wrong) = (boards.expected.tiles[tile], boards.actual.tiles[tile]);
        let sentence = format!(
            "The tile at {} should be {}, but yours is {}",
            place(tile),
            tile_name(right),
            tile_name(wrong)
        );
        let same_signs = (0..right.len()).filter(|&sign| right[sign] == wrong[sign]).count();
        let is_near_miss = same_signs + 1 == right.len();
        sentences.push(if is_near_miss {
            format!("{sentence}: {}.", first_wrong_character(&right, &wrong))
        } else {
            sentence + "."
        });
    }
    if tiles.len() > MOST_TILES_NAMED {
        sentences.push(format!("In all, {} tiles differ.", boards.tiles.len()));
    }
    for (figure, _, name) in FIGURES {
        if boards.figures.contains(&figure) {
            let (right, wrong) =
                (short(boards.expected.figure(figure)), short(boards.actual.figure(figure)));
            sentences.push(format!("{name} should be {right}, but yours is {wrong}."));
        }
    }
    sentences
}

/// A figure, which garbage can make hundreds of digits long.
pub fn short(figure: &str) -> String {
    match figure.len() {
        0 => "missing".to_owned(),
        1..=30 => figure.to_owned(),
        length => format!("{} ({length} long)", &figure[..18]),
    }
}

fn player(board: &Snapshot) -> Option<usize> {
    board.tiles.iter().position(|&tile| tile == PLAYER)
}

fn place(tile: usize) -> String {
    format!("row {}, column {}", tile / SIDE, tile % SIDE)
}

fn tile_name(tile: Glyph) -> String {
    if tile.trim_ascii().is_empty() { "empty".to_owned() } else { quote(tile) }
}

fn about_text(difference: &Difference) -> String {
    let (expected, actual) = (difference.expected_text(), difference.actual_text());
    let line = difference.line + 1;
    let shared = shared_bytes(expected, actual);
    let is_near_miss =
        shared > 3 || expected.trim_ascii().eq_ignore_ascii_case(actual.trim_ascii());
    if let Some(sentence) = about_verdict(difference) {
        sentence
    } else if actual.is_empty() && line == 1 {
        "Your program printed nothing. It may have ended without reading its input.".to_owned()
    } else if actual.is_empty() {
        format!("Your output ends too soon, at line {line}.")
    } else if expected.is_empty() {
        format!("Your output should end before line {line}, but it goes on.")
    } else if actual.trim_ascii().is_empty() && difference.earlier_bytes == 0 {
        format!("Line {line} of your output is an empty line, which should not be there.")
    } else if is_near_miss || actual.first().is_some_and(u8::is_ascii_whitespace) {
        let column = difference.earlier_bytes + shared + 1;
        format!(
            "In line {line} of the output, at column {column}, {}.",
            first_wrong_character(expected, actual)
        )
    } else {
        format!("Line {line} of your output has the wrong text.")
    }
}

/// One output has a complaint or an ending where the other has none.
fn about_verdict(difference: &Difference) -> Option<String> {
    let verdicts = [
        (WON, "The game", "won"),
        (LOST, "The game", "lost"),
        (BAD_CHEESE, "A placement", "refused"),
        (BAD_TARGET, "That number", "refused"),
    ];
    let last_due = difference.passages.0.trim_ascii_end().rsplit(|&byte| byte == b'\n').next()?;
    for (message, subject, verdict) in verdicts {
        return Some(
            match (
                sounds_like(difference.expected_text(), message),
                sounds_like(difference.actual_text(), message),
            ) {
                (true, false) => {
                    format!("{subject} should be {verdict} here, but your program does not say so.")
                }
                (false, true) if sounds_like(last_due, message) => {
                    "The board should be printed before this message.".to_owned()
                }
                (false, true) => format!(
                    "{subject} should not be {verdict} here, but your program says that it is."
                ),
                _ => continue,
            },
        );
    }
    None
}

fn first_wrong_character(expected: &[u8], actual: &[u8]) -> String {
    let shared = shared_bytes(expected, actual);
    format!(
        "there should be {}, but yours has {}",
        character(&expected[shared..]),
        character(&actual[shared..])
    )
}

/// Spells out the first character, as some cannot be seen and some look alike.
fn character(text: &[u8]) -> String {
    match text.first() {
        None => "nothing".to_owned(),
        Some(b' ') => "a space".to_owned(),
        Some(b'\n') => "a newline".to_owned(),
        Some(b'\t') => "a tab".to_owned(),
        Some(b'\r') => "a carriage return".to_owned(),
        Some(b'0') => "the digit zero".to_owned(),
        Some(&byte @ b'1'..=b'9') => format!("the digit {}", char::from(byte)),
        Some(&byte @ b'A'..=b'Z') => format!("the capital letter {}", char::from(byte)),
        Some(&byte @ b'a'..=b'z') => format!("the small letter {}", char::from(byte)),
        Some(&byte @ b'!'..=b'~') => quote([byte]),
        Some(byte) => format!("the byte 0x{byte:02X}"),
    }
}

/// A shell command that shows the fault.
pub fn reproduction(fault: &Fault, command: &[OsString]) -> String {
    let words: Vec<String> = command.iter().map(shell_word).collect();
    match &fault.file {
        Some(file) => format!("{} < {}", words.join(" "), shell_word(file)),
        None => format!("{} | {}", printf(fault.failure.trace.input.as_bytes()), words.join(" ")),
    }
}
