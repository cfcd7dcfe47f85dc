//! The report, for a person at an 80-column terminal.

use std::ffi::OsString;

use super::compare::{Difference, shared_bytes};
use super::explain;
use super::findings::{Fault, Findings, StageResult};
use super::shrink::LINES_ON_A_SCREEN;
use super::snapshot::{Boards, FIGURES, SIDE, Snapshot};
use super::stage::Stage;
use crate::text::{escape, wrap};

const WIDTH: usize = 78;
const LONGEST_EXCERPT: usize = 60;
const MOST_STDERR_LINES: usize = 6;

pub fn text(findings: &Findings, last: Stage, command: &[OsString]) -> String {
    let mut parts = Vec::new();
    for (index, fault) in findings.faults.iter().enumerate() {
        let title = format!(
            "Fault {} of {}: stage {}",
            index + 1,
            findings.faults.len(),
            fault.failure.stage()
        );
        parts.push(format!("{:=<WIDTH$}\n", format!("== {title} ")));
        parts.extend(fault_parts(fault, command));
    }
    parts.push(format!("{:=<WIDTH$}\n", "== Summary "));
    let mut stages = String::new();
    for (stage, topic) in last.so_far() {
        stages += &format!("  {stage}  {topic:<32}{}\n", in_words(findings.result(stage)));
    }
    parts.push(stages);
    for note in &findings.notes {
        parts.push(paragraph(&format!("Note: {}", note.text())));
    }
    let games = counted(findings.cases_run, "game");
    parts.push(paragraph(&match findings.faults.len() {
        0 => format!("Passed: no fault in {games}."),
        count if findings.stopped_early => format!(
            "Failed: {} in {games}. The check stopped early, as your program did not finish.",
            counted(count, "fault")
        ),
        count => format!(
            "Failed: {} in {games}. Fix the first, then check again: one fault can hide another.",
            counted(count, "fault")
        ),
    }));
    parts.join("\n")
}

fn in_words(result: StageResult) -> &'static str {
    match result {
        StageResult::Passed => "passed",
        StageResult::Failed => "FAILED",
        StageResult::FailedByAnother => "failed, by a fault shown above",
        StageResult::NotTried => "not tried",
    }
}

fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

fn paragraph(text: &str) -> String {
    wrap(text, WIDTH).join("\n") + "\n"
}

fn fault_parts(fault: &Fault, command: &[OsString]) -> Vec<String> {
    let failure = &fault.failure;
    let mut parts = vec![
        format!("Input:\n{}", excerpt(failure.trace.input.as_bytes(), LINES_ON_A_SCREEN)),
        paragraph(&format!(
            "It goes wrong {}. {}",
            explain::moment(failure),
            explain::sentences(fault).join(" ")
        )),
    ];
    if let Some(difference) = &failure.difference {
        parts.extend(difference.boards.as_ref().map(side_by_side));
        if difference.differing_boards().is_none() {
            parts.push(both_lines(difference));
        }
    }
    parts.push(paragraph(&format!("Rule: {}", failure.rule().text())));
    if let Some(rule) = fault.other_rule() {
        parts.push(paragraph(&format!("Also at work: {}", rule.text())));
    }
    if !failure.run.stderr.is_empty() {
        parts.push(format!(
            "Your program wrote to stderr:\n{}",
            excerpt(&failure.run.stderr, MOST_STDERR_LINES)
        ));
    }
    parts.push(format!("To see it yourself:\n  {}\n", explain::reproduction(fault, command)));
    parts
}

/// Someone else's text, behind a bar, so that it cannot pass for ours nor ours for it.
fn excerpt(text: &[u8], most_lines: usize) -> String {
    let lines: Vec<&[u8]> =
        text.strip_suffix(b"\n").unwrap_or(text).split(|&byte| byte == b'\n').collect();
    let mut shown = String::new();
    for line in lines.iter().take(most_lines) {
        let line = escape(line);
        let kept: String = line.chars().take(4 * WIDTH).collect();
        shown += &format!("  | {kept}\n");
        if kept != line {
            shown += "  (that line goes on)\n";
        }
    }
    if lines.len() > most_lines {
        shown += "  (more lines follow)\n";
    }
    shown
}

/// Both lines as C strings, from a little before they part.
fn both_lines(difference: &Difference) -> String {
    let (expected, actual) = (difference.expected_text(), difference.actual_text());
    let from = shared_bytes(expected, actual).saturating_sub(LONGEST_EXCERPT - 10);
    let shown = |line: &[u8]| {
        let part = &line[from..line.len().min(from + LONGEST_EXCERPT)];
        let text = part.escape_ascii().to_string().replace(r"\'", "'");
        match (line.len(), from + part.len() < line.len()) {
            (0, _) => "nothing more".to_owned(),
            (_, goes_on) => format!(
                "{}\"{text}\"{}",
                if from > 0 { "..." } else { "" },
                if goes_on { "..." } else { "" }
            ),
        }
    };
    format!("  expected  {}\n  yours     {}\n", shown(expected), shown(actual))
}

/// Without the lines between tiles, two boards fit side by side. No tile is drawn with `=`.
fn side_by_side(boards: &Boards) -> String {
    let pair = |label: &str, left: &str, right: &str, differs: bool| {
        let line =
            format!("{label:>2} {left:<32}  {right:<32}{}", if differs { " <- here" } else { "" });
        line.trim_end().to_owned() + "\n"
    };
    let (numbers, edge) = ("  0  1  2  3  4  5  6  7  8  9", "+------------------------------+");
    let mut text = pair("", " expected", " yours", false)
        + &pair("", numbers, numbers, false)
        + &pair("", edge, edge, false);
    for row in 0..SIDE {
        let tiles =
            |board: &Snapshot| format!("|{}|", escape(board.tiles[row * SIDE..][..SIDE].concat()));
        let mut marks = String::new();
        for tile in row * SIDE..(row + 1) * SIDE {
            marks += if boards.tiles.contains(&tile) { "===" } else { "   " };
        }
        let differs = marks.contains('=');
        text += &pair(&row.to_string(), &tiles(&boards.expected), &tiles(&boards.actual), differs);
        if differs {
            text += &pair("", &format!(":{marks}:"), &format!(":{marks}:"), false);
        }
    }
    text += &pair("", edge, edge, false);
    for (figure, _, name) in FIGURES {
        let shown =
            |board: &Snapshot| format!(" {name:<14}{}", explain::short(board.figure(figure)));
        text += &pair(
            "",
            &shown(&boards.expected),
            &shown(&boards.actual),
            boards.figures.contains(&figure),
        );
    }
    if !boards.tiles.is_empty() {
        text += "    (=== underlines a tile that differs; it is not part of the board)\n";
    }
    text
}
