//! Shows a student's marks, in their report and in JSON, and how to appeal against them.

use std::ffi::OsString;

use super::{Loss, LostGame, Referee, Score, ScoredGame, Wrong};
use crate::check::decide::search::DEFAULT_GAMES;
use crate::check::report::input::labelled;
use crate::check::report::layout::{heading, paragraph};
use crate::check::report::outside_calls;
use crate::check::{Checked, Stage};
use crate::error::Result;
use crate::text::json::{list, object, string};
use crate::text::{counted, shell, wrap};

/// For each stage. The JSON has them all.
const MOST_GAMES_LISTED: usize = 3;
const INDENTED_WIDTH: usize = 74;

const HOW_TO_APPEAL: &str = "A game's result is its last board and its ending, and is worth nine \
    tenths. Its output is all that it prints, and is worth one tenth. Under each game that you lost \
    is a command that plays it again, and shows its input.";

/// What a tutor needs in order to get the same marks again.
pub fn provenance(seed: u64) -> String {
    format!("Scored by moonlander {} with --seed {seed}.", env!("CARGO_PKG_VERSION"))
}

/// The end of the student's report.
pub fn text(score: &Score, checked: &Checked) -> String {
    let mut table = "  stage  right results  right outputs  score  marks\n".to_owned();
    let mut lost = Vec::new();
    for part in &score.stages {
        let stage = part.stage;
        let results = format!("{} of {}", part.right_results(), part.games);
        let outputs = format!("{} of {}", part.right_outputs(), part.games);
        let percent = format!("{}%", part.percent());
        let marks = format!("{:.2} of {:.2}", part.share() * part.worth, part.worth);
        table += &format!("  {stage}    {results:>13}  {outputs:>13} {percent:>6}  {marks}\n");
        if !part.lost.is_empty() {
            lost.push(lost_games(stage, &part.lost, checked));
        }
    }
    let title = heading(&format!("Total: {} out of 100", score.total));
    let mut parts = vec![title, table, paragraph(&provenance(checked.options.seed))];
    if !lost.is_empty() {
        parts.push(paragraph(HOW_TO_APPEAL));
    }
    [parts, lost].concat().join("\n")
}

/// The few that cost most.
fn lost_games(stage: Stage, lost: &[LostGame], checked: &Checked) -> String {
    let mut listed: Vec<_> = lost.iter().collect();
    listed.sort_by_key(|game| game.loss.verdict == Wrong::Output);
    listed.truncate(MOST_GAMES_LISTED);
    let mut text = String::new();
    for LostGame { name, loss } in &listed {
        let finding = format!("{stage}/{name}: {}", finding(loss));
        text += &(wrap(&finding, INDENTED_WIDTH).join("\n    ") + "\n");
        text += &format!("    {}\n", appeal_command(stage, name, checked));
    }
    if lost.len() > listed.len() {
        let more = counted(lost.len() - listed.len(), "more game");
        text += &format!("Stage {stage} lost marks in {more}.\n");
    }
    text
}

fn finding(loss: &Loss) -> String {
    match loss.verdict {
        Wrong::Result => format!("the result is wrong. {}", loss.difference),
        Wrong::Output => format!("the result is right, but not the output. {}", loss.difference),
    }
}

/// It has every option that could change the verdict.
fn appeal_command(stage: Stage, name: &str, checked: &Checked) -> String {
    let options = &checked.options;
    let mut command = format!("moonlander check --appeal {stage}/{name} --seed {}", options.seed);
    if let Some(games) = options.games.filter(|&games| games != DEFAULT_GAMES) {
        command += &format!(" --games {games}");
    }
    if let Some(timeout) = options.timeout {
        command += &format!(" --timeout {}", timeout.as_secs_f64());
    }
    if options.exact {
        command += " --exact";
    }
    if !options.confines {
        command += " --unconfined";
    }
    let mut words: Vec<_> = command.split(' ').map(OsString::from).collect();
    words.extend(checked.all_words());
    shell::command(&words)
}

/// What `check --appeal` prints, and whether the game gets full marks.
pub fn appeal(game: &ScoredGame, checked: &Checked) -> Result<(String, bool)> {
    let loss = Referee::new(checked).play(game)?;
    let verdict = loss.as_ref().map_or("the result and the output are right.".into(), finding);
    let mut parts = vec![paragraph(&format!("{}/{}: {verdict}", game.stage, game.name))];
    if let Some(Loss { input, .. }) = &loss {
        let command = shell::with_stdin_text(&checked.options.our_name, input);
        parts.extend([labelled(input), format!("To see the right output:\n  {command}\n")]);
    }
    parts.extend(outside_calls::note(checked).map(|note| paragraph(&format!("Note: {note}"))));
    parts.push(paragraph(&provenance(checked.options.seed)));
    Ok((parts.join("\n"), loss.is_none()))
}

pub fn stages_json(score: &Score) -> String {
    object(score.stages.iter().map(|score| (score.stage.to_string(), score.percent().to_string())))
}

pub fn lost_games_json(score: &Score, checked: &Checked) -> String {
    let mut games = Vec::new();
    for part in &score.stages {
        for LostGame { name, loss } in &part.lost {
            let verdict = if loss.verdict == Wrong::Result { "result" } else { "output" };
            games.push(object([
                ("stage", string(part.stage.to_string())),
                ("name", string(name)),
                ("input", string(&loss.input)),
                ("verdict", string(verdict)),
                ("difference", string(&loss.difference)),
                ("appeal", string(appeal_command(part.stage, name, checked))),
            ]));
        }
    }
    list(games)
}
