//! The report, for a person at an 80-column terminal.

use super::locate::locate;
use super::{boards, explain, look_at};
use crate::check::decide::compare::{lines, shared_bytes};
use crate::check::decide::findings::{Fault, Findings, StageResult};
use crate::check::{Checked, Stage, Trace};
use crate::moonlander::Event;
use crate::text::{counted, escape, wrap};

const WIDTH: usize = 78;
const LONGEST_EXCERPT: usize = 60;
const MOST_INPUT_LINES: usize = 25;
const MOST_STDERR_LINES: usize = 6;

/// The whole report. The first fault is shown in full, and so are the others with `all`.
pub fn text(checked: &Checked, all: bool) -> String {
    let findings = &checked.findings;
    let last = checked.last;
    let mut parts = vec![paragraph(&headline(findings, last))];
    let count = findings.faults.len();
    for (index, fault) in findings.faults.iter().enumerate() {
        if index == 0 || all {
            parts.push(heading(&format!("Fault {} of {count}: stage {}", index + 1, fault.stage)));
            parts.extend(in_full(fault, checked));
            parts.extend(look_at::text(index, checked, 28));
        } else {
            if index == 1 {
                parts.push(heading("Later faults, which --all shows in full"));
            }
            parts.push(in_brief(index + 1, fault, checked));
        }
    }
    parts.push(heading("Stages"));
    parts.push(last.so_far().map(|stage| stage_line(findings, stage)).collect());
    parts.extend(explain::notes(checked).iter().map(|note| paragraph(&format!("Note: {note}"))));
    let games = counted(findings.tallies.values().map(|tally| tally.tried).sum(), "game");
    parts.push(paragraph(&match count {
        0 => format!("Passed: no fault in {games}."),
        _ => format!(
            "Failed: {} in {games}. Fix the first, then check again: one fault can hide another.",
            counted(count, "fault")
        ),
    }));
    parts.join("\n")
}

/// The report's first line, which says how far the program has come.
fn headline(findings: &Findings, last: Stage) -> String {
    let next = Stage::Portals.so_far().find(|&stage| Some(stage) > findings.reached());
    let so_far = match (findings.reached(), findings.faults.first()) {
        (Some(stage), _) => format!("Right up to stage {stage}."),
        (None, Some(fault)) if fault.stage == Stage::Lander => "No stage is right yet.".to_owned(),
        (None, Some(fault)) => {
            return format!("Your input shows a fault at stage {}.", fault.stage);
        }
        (None, None) => return "Right on your input.".to_owned(),
    };
    match next {
        Some(next) if next > last => format!("{so_far} Next: {next}, which was not checked."),
        Some(next) => format!("{so_far} Next: {next}, {}.", next.topic()),
        None => format!("{so_far} That is the whole game."),
    }
}

fn stage_line(findings: &Findings, stage: Stage) -> String {
    let topic = stage.topic();
    let tally = findings.tally(stage);
    let result = findings.result(stage);
    let games = format!("{} of {}", tally.passed, counted(tally.tried, "game"));
    let avoided = fault_numbers(tally.avoided_faults.keys());
    let detail = match (result, avoided) {
        (StageResult::NotTried, Some(faults)) => format!("blocked by {faults}"),
        (StageResult::NotTried, None) => String::new(),
        (StageResult::Passed, Some(faults)) => format!("{games}, avoiding {faults}"),
        _ => games,
    };
    let result = if result == StageResult::Failed { "FAILED" } else { result.text() };
    format!("  {stage} {topic:<30} {result:<9} {detail}").trim_end().to_owned() + "\n"
}

/// Such as "fault 1" or "faults 1, 3", from places in the list. `None` if there are none.
fn fault_numbers<'a>(places: impl Iterator<Item = &'a usize>) -> Option<String> {
    let numbers: Vec<_> = places.map(|place| (place + 1).to_string()).collect();
    match &numbers[..] {
        [] => None,
        [number] => Some(format!("fault {number}")),
        _ => Some(format!("faults {}", numbers.join(", "))),
    }
}

fn heading(title: &str) -> String {
    format!("{:=<WIDTH$}\n", format!("== {title} "))
}

fn paragraph(text: &str) -> String {
    wrap(text, WIDTH).join("\n") + "\n"
}

fn problem(fault: &Fault) -> String {
    format!(
        "It goes wrong {}. {}",
        explain::moment(&fault.failure),
        explain::sentences(fault).join(" ")
    )
}

fn in_brief(number: usize, fault: &Fault, checked: &Checked) -> String {
    let place = locate(fault, checked).map(|location| location.sentence).unwrap_or_default();
    let text = format!("Fault {number}: stage {}. {} {place}", fault.stage, problem(fault));
    paragraph(text.trim_end()) + &paragraph(&input_on_one_line(&fault.failure.trial.trace.input))
}

pub fn input_on_one_line(input: &str) -> String {
    let mut lines: Vec<_> = input.lines().take(MOST_INPUT_LINES).map(escape).collect();
    if input.lines().count() > lines.len() {
        lines.push("...".to_owned());
    }
    format!("Input: {}", lines.join(" / "))
}

/// The paragraphs about one fault: its input, what is wrong, the line, the rules, and any hints.
fn in_full(fault: &Fault, checked: &Checked) -> Vec<String> {
    let failure = &fault.failure;
    let input = excerpt(failure.trial.trace.input.as_bytes(), MOST_INPUT_LINES, |line| {
        label(&failure.trial.trace, line)
    });
    let mut parts = vec![format!("Input:\n{input}"), paragraph(&problem(fault))];
    if let Some(boards) = failure.boards() {
        parts.push(boards::side_by_side(&boards));
    }
    if explain::shows_lines(failure) {
        let (expected, actual) = failure.pieces();
        parts.push(both_lines(expected, actual));
    }
    if let Some(location) = locate(fault, checked) {
        let quoted =
            location.text.map(|text| format!("  {} | {:.200}\n", location.place.line, text));
        // A memory error explains everything else, so it comes first.
        let at = if failure.run.memory_error.is_some() && failure.is_cut_off() {
            0
        } else {
            parts.len()
        };
        parts.insert(at, paragraph(&location.sentence) + &quoted.unwrap_or_default());
    }
    for (index, rule) in fault.rules().into_iter().enumerate() {
        let role = if index == 0 { "The input needs this rule" } else { "And this one" };
        parts.push(paragraph(&format!("{role}: {}", rule.text())));
    }
    if !fault.culprit.is_rule() {
        parts.push(paragraph(&format!("In this input, {}.", fault.culprit.text())));
    }
    if let Some(hint) = explain::hint(fault) {
        parts.push(paragraph(&format!("Hint: {hint}")));
    }
    let stderr = explain::stderr(fault, checked);
    if !stderr.is_empty() {
        let stderr = excerpt(&stderr, MOST_STDERR_LINES, |_| String::new());
        parts.push(format!("Your program wrote to stderr:\n{stderr}"));
    }
    parts.push(format!("To see it yourself:\n  {}\n", explain::reproduction(fault, checked)));
    parts
}

/// What a line of input is for.
fn label(trace: &Trace, line: usize) -> String {
    let is_typed = |event: Event| event.typed().is_some();
    let Some(step) = trace.steps.iter().find(|step| step.line == line && is_typed(step.event))
    else {
        let is_left_over = trace.steps.iter().all(|step| step.line < line);
        return if is_left_over { "after the game's end" } else { "" }.to_owned();
    };
    let name = match step.event {
        Event::Lander(_) => "lander",
        Event::Placed(_) => "placement",
        Event::NotPlaced(_) => "placement, to be refused",
        Event::Skipped(_) => "to be skipped",
        Event::TerrainDone => "end of the placements",
        Event::Target(_) => "target",
        Event::Capacity(_) => "tank",
        Event::Player(_) => "player",
        _ => return format!("command {}", step.turn),
    };
    name.to_owned()
}

/// Quotes an input or a program's output. A bar before each line sets it apart from our own words.
fn excerpt(text: &[u8], most_lines: usize, label: impl Fn(usize) -> String) -> String {
    let mut shown = String::new();
    for (index, line) in lines(text).take(most_lines).enumerate() {
        let line = escape(line.strip_suffix(b"\n").unwrap_or(line));
        let kept: String = line.chars().take(4 * WIDTH).collect();
        let label = label(index + 1);
        if label.is_empty() {
            shown += &format!("  | {kept}\n");
        } else {
            shown += &format!("  | {kept:<12}  ({label})\n");
        }
        if kept != line {
            shown += "  (that line goes on)\n";
        }
    }
    if lines(text).nth(most_lines).is_some() {
        shown += "  (more lines follow)\n";
    }
    shown
}

/// Shows both lines as C strings. Long ones are cut to the part around their first difference.
fn both_lines(expected: &[u8], actual: &[u8]) -> String {
    let from = shared_bytes(expected, actual).saturating_sub(LONGEST_EXCERPT - 10);
    let shown = |line: &[u8]| {
        let part = &line[from..line.len().min(from + LONGEST_EXCERPT)];
        let text = part.escape_ascii().to_string().replace(r"\'", "'");
        let before = if from > 0 { "..." } else { "" };
        let after = if from + part.len() < line.len() { "..." } else { "" };
        if line.is_empty() {
            "nothing more".to_owned()
        } else {
            format!("{before}\"{text}\"{after}")
        }
    };
    format!("  expected  {}\n  yours     {}\n", shown(expected), shown(actual))
}
