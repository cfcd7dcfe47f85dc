//! Reads a report of `check` as a doubtful student would: it gives each fault's input to
//! `moonlander` and to the program, and holds each sentence against what they print.

use std::fs::{self, File};
use std::process::{Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use super::{MOONLANDER, Scratch, json};

const TIME_LIMIT: Duration = Duration::from_secs(3);
const MOST_OUTPUT_BYTES: u64 = 4 << 20;
const RULE: &str = "+---+---+---+---+---+---+---+---+---+---+\n";
const FIGURES: [&str; 5] = ["Player cheese", "Lander cheese", "Oxygen", "Capacity", "Rate"];

/// Sentences whose facts two plain runs cannot show. `{}` stands for any text.
const UNCONFIRMED: &[&str] = &[
    "Your program reads none of its input from stdin",
    "Your program opens a 9th pair of portals, so it is held to a limit of 16 pairs",
    "Your program is held to a cost of 1 for each portal{}",
    "moonlander reads the limit as 16 tiles, and refuses the 9th pair",
    "moonlander charges the rate for each",
    "Either is accepted",
    "A memory checker reported an error in your program",
    "Your program used over {} MiB of memory, so it was stopped",
    "The limit is {} s; --timeout changes it",
    "Some output may be lost{}",
    "Check the .c file to see where",
    "Two runs {} gave different output",
    "Type it again",
];

/// Sentences that say that the program does not end by itself.
const BAD_ENDINGS: &[&str] = &[
    "Your program crashed with {}",
    "Your program did not finish in time, on two runs",
    "Your program kept printing, so it was stopped",
    "Your program kept writing to stderr without end",
];

/// Describes each thing that is untrue in `report`, which `check --json PROGRAM` printed.
/// The program must be a built one: sentences about lines of source are not known here.
pub fn untrue(report: &str, program: &str) -> Vec<String> {
    let field = |fault, name| json::decode(json::fields(fault, name)[0]);
    let mut untrue = Vec::new();
    for fault in report.split("{\"stage\": ").skip(1) {
        let input = field(fault, "input");
        let problem = field(fault, "problem");
        let turn = fault.split_once("\"turn\": ").unwrap().1.split(',').next().unwrap();
        let evidence = Evidence {
            expected: field(fault, "expected"),
            actual: field(fault, "actual"),
            turn: turn.parse().unwrap(),
            ours: run(MOONLANDER, &input).output,
            theirs: run(program, &input),
            is_unstable: problem.contains("gave different output"),
        };
        let mut complain = |what: &str| untrue.push(format!("{what} (input {input:?})"));
        let names_both_readings = problem.contains("is held to") && problem.contains("moonlander ");
        if !names_both_readings && !evidence.expected_is_ours() {
            complain("`expected` is not what moonlander prints at that step");
        }
        if !evidence.actual_is_theirs() {
            complain("`actual` is not what the program prints at that step");
        }
        for sentence in sentences(&problem) {
            match evidence.confirms(sentence) {
                Some(true) => {}
                Some(false) => complain(&format!("untrue: {sentence}")),
                None => complain(&format!("of an unknown form: {sentence}")),
            }
        }
    }
    untrue
}

struct Evidence {
    expected: String,
    actual: String,
    turn: usize,
    ours: String,
    theirs: Run,
    is_unstable: bool,
}

impl Evidence {
    fn is_only_the_ending(&self) -> bool {
        self.expected == "Your program ends normally."
    }

    /// Not if the program's output changes between runs, or a crash lost the end of it.
    fn is_repeatable(&self) -> bool {
        !self.is_unstable && self.theirs.has_exited()
    }

    /// Where `expected` begins in our output, if it is in the turn that the report names.
    fn step_start(&self) -> Option<usize> {
        let turns = turns(&self.ours);
        let within = turns.get(self.turn)?.find(&self.expected)?;
        Some(turns[..self.turn].concat().len() + within)
    }

    fn expected_is_ours(&self) -> bool {
        self.is_only_the_ending() || self.expected.is_empty() || self.step_start().is_some()
    }

    fn actual_is_theirs(&self) -> bool {
        if self.is_only_the_ending() || !self.is_repeatable() {
            return true;
        }
        // The place is known if the step is a turn's, and all before it is right.
        let start = self.step_start().filter(|_| self.turn > 0 && !self.expected.is_empty());
        match start.and_then(|start| self.theirs.output.strip_prefix(&self.ours[..start])) {
            Some(rest) => rest.starts_with(&self.actual),
            None => self.theirs.output.contains(&self.actual),
        }
    }

    /// `None` if the sentence is of no known form.
    fn confirms(&self, sentence: &str) -> Option<bool> {
        let is_any_of = |forms: &[&str]| forms.iter().any(|form| blanks(form, sentence).is_some());
        if is_any_of(UNCONFIRMED) {
            Some(true)
        } else if is_any_of(BAD_ENDINGS) {
            Some(!self.is_repeatable())
        } else if sentence == "Your program printed nothing" {
            Some(self.is_unstable || self.theirs.output.is_empty())
        } else if let Some([line, claim]) = parse("Line {} of your output {}", sentence) {
            self.confirms_of_line(line.parse().ok()?, claim)
        } else {
            self.confirms_of_board(sentence)
        }
    }

    fn confirms_of_board(&self, sentence: &str) -> Option<bool> {
        let (right, wrong) = (tiles(&self.expected), tiles(&self.actual));
        if let Some([count]) = parse("In all, {} tiles differ", sentence) {
            let differing = right.iter().zip(&wrong).filter(|(right, wrong)| right != wrong);
            return Some(count.parse() == Ok(differing.count()));
        }
        let [subject, due, found] = parse("{} should be {}, but yours is {}", sentence)?;
        let (found, detail) = found.split_once(": there should be ").unwrap_or((found, ""));
        let shows = |passage: &str, value: &str| {
            if subject == "The player" {
                Some(tile(passage, value.strip_prefix("at ")?) == Some("\"0.0\"".to_owned()))
            } else if let Some(place) = subject.strip_prefix("The tile at ") {
                Some(tile(passage, place).as_deref() == Some(value))
            } else {
                let index = FIGURES.iter().position(|&name| name == subject)?;
                Some(figures(passage).get(index).is_some_and(|figure| is_figure(value, figure)))
            }
        };
        let is_detail_true = parse("{}, but yours has {}", detail).is_none_or(|[right, wrong]| {
            let pair = due.chars().zip(found.chars()).find(|(due, found)| due != found);
            pair.is_some_and(|(due, found)| names(right, Some(due)) && names(wrong, Some(found)))
        });
        let is_shown = shows(&self.expected, due)? && shows(&self.actual, found)?;
        Some(due != found && is_shown && is_detail_true)
    }

    fn confirms_of_line(&self, number: usize, claim: &str) -> Option<bool> {
        let line = self.theirs.output.split_inclusive('\n').nth(number - 1).unwrap_or("");
        let line_is = |is_so: bool| is_so || !self.is_repeatable();
        if let Some([found]) = parse("is an extra line, {}", claim) {
            return Some(line_is(has(line, found)));
        }
        if let Some([due]) = parse("should have {}, which is missing", claim) {
            return Some(has(&self.expected, due) && line_is(!has(line, due)));
        }
        if let Some([due, found]) = parse("should have {}, but has {}", claim) {
            return Some(due != found && has(&self.expected, due) && line_is(has(line, found)));
        }
        let form = "should have {}. At column {}, there should be {}, but yours has {}";
        if let Some([due, column, right, wrong]) = parse(form, claim) {
            let rest = line.get(column.parse::<usize>().ok()? - 1..).unwrap_or("");
            let is_there = line_is(names(wrong, rest.chars().next()));
            return Some(right != wrong && has(&self.expected, due) && is_there);
        }
        let is_one_of_ours = self.ours.split_inclusive('\n').any(|ours| ours == line);
        match claim {
            "is missing its newline" | "has extra text" => Some(line_is(!is_one_of_ours)),
            "begins an extra board" => Some(line_is(has(line, "a board"))),
            _ => None,
        }
    }
}

/// Splits at each full stop that is outside quotes. "At column" belongs to the sentence before it.
fn sentences(problem: &str) -> Vec<&str> {
    let mut sentences = Vec::new();
    let mut start = 0;
    for (end, _) in problem.match_indices(". ") {
        let quotes = problem[start..end].replace(r#"""""#, "").matches('"').count();
        if quotes % 2 == 0 && !problem[end..].starts_with(". At column ") {
            sentences.push(&problem[start..end]);
            start = end + 2;
        }
    }
    let last = &problem[start..];
    sentences.push(last.strip_suffix('.').unwrap_or(last));
    sentences
}

/// What stands for each `{}`, if the text is of this form.
fn blanks<'a>(form: &str, text: &'a str) -> Option<Vec<&'a str>> {
    let Some((start, form)) = form.split_once("{}") else {
        return (form == text).then(Vec::new);
    };
    let text = text.strip_prefix(start)?;
    (0..=text.len()).find_map(|length| {
        let (blank, rest) = text.split_at_checked(length)?;
        Some([vec![blank], blanks(form, rest)?].concat())
    })
}

fn parse<'a, const N: usize>(form: &str, text: &'a str) -> Option<[&'a str; N]> {
    blanks(form, text).map(|blanks| blanks.try_into().unwrap())
}

/// `what` is "a board", or a quotation, which may be cut short.
fn has(output: &str, what: &str) -> bool {
    if what == "a board" {
        return output.contains(RULE.trim_end());
    }
    let escape = |character: char| match character {
        ' '..='~' => character.to_string(),
        '\0'..='\x7f' => (character as u8).escape_ascii().to_string(),
        _ => character.escape_debug().to_string(),
    };
    let shown: String = output.chars().map(escape).collect();
    parse("\"{}\"", what.trim_end_matches('.')).is_some_and(|[quoted]| shown.contains(quoted))
}

/// Whether a phrase such as "the capital letter O" names this character.
fn names(phrase: &str, character: Option<char>) -> bool {
    match character {
        None => phrase == "nothing",
        Some(' ') => phrase == "a space",
        Some('\n') => phrase == "a newline",
        Some('\t') => phrase == "a tab",
        Some('\r') => phrase == "a carriage return",
        Some('\'') => phrase == "an apostrophe",
        Some('0') => phrase == "the digit zero",
        Some(character) if character.is_ascii_alphanumeric() => phrase.ends_with(character),
        Some(character @ '!'..='~') => phrase == format!("\"{character}\""),
        Some(char::REPLACEMENT_CHARACTER) => phrase.starts_with("the byte "),
        Some(character) => phrase.contains(&format!("{:02X}", u32::from(character))),
    }
}

/// Cuts our output into the set-up, and then what each turn prints.
fn turns(output: &str) -> Vec<String> {
    let mut turns = vec![String::new()];
    let mut has_started = false;
    let mut is_between_turns = false;
    let mut previous = "";
    for line in output.split_inclusive('\n') {
        let is_unknown = line.starts_with("Command not");
        if is_between_turns && (line == RULE || is_unknown) {
            turns.push(String::new());
        }
        *turns.last_mut().unwrap() += line;
        has_started |= line.contains("STARTING");
        is_between_turns = has_started && (is_unknown || previous.starts_with("Oxy"));
        previous = line;
    }
    turns
}

/// The tiles of a passage's board, row by row, as a report names them.
fn tiles(passage: &str) -> Vec<String> {
    let mut tiles = Vec::new();
    for line in passage.lines() {
        // The lander has a bar of its own.
        let line = line.replace("|/|", "|/\0");
        let row: Vec<_> = line.split('|').skip(1).take(10).map(str::trim).collect();
        if row.len() == 10 {
            tiles.extend(row.into_iter().map(|tile| match tile {
                "" => "empty".to_owned(),
                _ => format!("\"{}\"", tile.replace('\0', "|")),
            }));
        }
    }
    tiles
}

fn tile(passage: &str, place: &str) -> Option<String> {
    let [row, column] = parse("row {}, column {}", place)?.map(|number| number.parse::<usize>());
    tiles(passage).into_iter().nth(row.ok()? * 10 + column.ok()?)
}

/// The numbers under a passage's board.
fn figures(passage: &str) -> Vec<&str> {
    let words = passage.rsplit('|').next().unwrap().split([' ', '\n', ':', '=', '/', '@']);
    words.filter(|word| word.parse::<f64>().is_ok()).collect()
}

/// A report cuts a very long figure short.
fn is_figure(reported: &str, printed: &str) -> bool {
    match parse("{} ({} long)", reported) {
        Some([start, length]) => printed.starts_with(start) && length.parse() == Ok(printed.len()),
        None => reported == printed,
    }
}

struct Run {
    output: String,
    status: ExitStatus,
}

impl Run {
    fn has_exited(&self) -> bool {
        self.status.code().is_some()
    }
}

/// Stops a program that runs or prints without end.
fn run(program: &str, input: &str) -> Run {
    let scratch = Scratch::new();
    let output = scratch.path("output");
    let mut child = Command::new(program)
        .stdin(File::open(scratch.write("input", input)).unwrap())
        .stdout(File::create(&output).unwrap())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let start = Instant::now();
    while child.try_wait().unwrap().is_none() {
        if start.elapsed() > TIME_LIMIT || fs::metadata(&output).unwrap().len() > MOST_OUTPUT_BYTES
        {
            child.kill().unwrap();
        }
        thread::sleep(Duration::from_millis(1));
    }
    let status = child.wait().unwrap();
    Run { output: String::from_utf8_lossy(&fs::read(output).unwrap()).into_owned(), status }
}
