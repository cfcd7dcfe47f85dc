//! Plays a scored game, and gives its two verdicts: on its result, and on its output.

use std::time::Duration;

use super::games::{Inputs, ScoredGame};
use super::result::{self, Shown};
use crate::check::decide::failure::Failure;
use crate::check::decide::judge::Judge;
use crate::check::decide::search::DEFAULT_GAMES;
use crate::check::inputs::cases::{self, Extent};
use crate::check::inputs::prune::input_of;
use crate::check::report::explain;
use crate::check::run::program::RunOptions;
use crate::check::{Case, Checked, Mode, Note, PlacementsEnd, Run, Stage, Trace, Trial};
use crate::error::Result;
use crate::moonlander::Reading;

const QUIT: &str = "q\n";

/// Which part of a game is wrong.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wrong {
    /// The last board or the ending is wrong. The output is then wrong too.
    Result,
    /// The result is right, but the autotest would not accept the run.
    Output,
}

pub struct Loss {
    pub verdict: Wrong,
    pub input: String,
    /// The first thing that was wrong, in a sentence or two.
    pub difference: String,
}

/// What the autotest would make of a game. A pass has its notes.
type Autotest = std::result::Result<Vec<Note>, Loss>;

pub struct Referee<'a> {
    checked: &'a Checked,
    /// It tolerates nothing.
    judge: Judge<'a>,
    /// Then its games get only the time of a first try, or they would take minutes.
    is_known_to_hang: bool,
}

impl Referee<'_> {
    pub fn new(checked: &Checked) -> Referee<'_> {
        let findings = &checked.findings;
        let is_known_to_hang =
            findings.has_hang() || findings.notes.contains(&Note::PlacementsNeedQ);
        Referee { checked, judge: Judge::of(&checked.program, &checked.options), is_known_to_hang }
    }

    /// `None` if both verdicts are good.
    pub fn play(&self, game: &ScoredGame) -> Result<Option<Loss>> {
        match &game.inputs {
            Inputs::These(cases) => self.worst_loss(cases),
            Inputs::AllThatCheckTries => self.play_all_that_check_tries(game.stage),
        }
    }

    fn play_all_that_check_tries(&self, stage: Stage) -> Result<Option<Loss>> {
        let findings = &self.checked.findings;
        let first_fault = findings.faults.first().filter(|fault| fault.stage <= stage);
        let has_doubt =
            [Note::Stderr, Note::NoLastBoard].iter().any(|note| findings.notes.contains(note));
        if first_fault.is_none() && !has_doubt {
            return Ok(None); // the search has just played them all, and found every byte right
        }
        let mut cases = cases::fixed(stage, Extent::Whole);
        let games = self.checked.options.games.unwrap_or(DEFAULT_GAMES);
        cases.extend(cases::random(stage, games, self.checked.options.seed));
        // A program that differs from run to run may pass now the game that it failed before.
        let failed_before = first_fault.filter(|fault| fault.stage == stage);
        Ok(self.worst_loss(&cases)?.or(failed_before.map(|fault| output_loss(&fault.failure))))
    }

    /// The first wrong result among the games, or else the first wrong output.
    fn worst_loss(&self, cases: &[Case]) -> Result<Option<Loss>> {
        let mut wrong_output = None;
        for case in cases {
            // A wrong result settles both verdicts, so a hang need be waited for only once.
            if self.is_known_to_hang {
                if let Some(loss) = self.wrong_result(case)? {
                    return Ok(Some(loss));
                }
            }
            if wrong_output.is_none() {
                match self.output(case)? {
                    // With no last board, the game may have ended a turn early.
                    Ok(notes) if notes.contains(&Note::NoLastBoard) => {}
                    Ok(_) => continue, // the result is a part of the output
                    Err(loss) => wrong_output = Some(loss),
                }
            } else if self.has_right_result_on_a_pipe(case)? {
                continue;
            }
            if let Some(loss) = self.wrong_result(case)? {
                return Ok(Some(loss));
            }
        }
        Ok(wrong_output)
    }

    /// Plays the game as it stands, on each build.
    fn output(&self, case: &Case) -> Result<Autotest> {
        let findings = &self.checked.findings;
        let trial = case.trial(findings.placements_end, |_| false)?;
        // On a pipe, a crash after the steps that are judged would lose their output.
        let plain = if trial.is_whole() { Mode::Piped } else { Mode::OnTerminal };
        let mut runs = vec![(plain, self.limit())];
        if self.checked.program.watched.is_some() && case.is_watched {
            runs.push((Mode::Watched, findings.timeout));
        }
        let mut notes = Vec::new();
        for (mode, limit) in runs {
            match self.judge.verdict(&trial, self.judge.run(&trial, limit, mode)?) {
                Ok(more) => notes.extend(more),
                Err(failure) => return Ok(Err(output_loss(&failure))),
            }
        }
        if notes.contains(&Note::Stderr) {
            let difference = "Your program writes to stderr.".to_owned();
            let input = trial.trace.input;
            return Ok(Err(Loss { verdict: Wrong::Output, input, difference }));
        }
        Ok(Ok(notes))
    }

    /// How a program stops must not decide its result. So the game is played with a final `q`, and
    /// then without one, and either will do. In stage 1, the second ends with the placements.
    /// It is played on a terminal, where a crash loses no output and `system("clear")` does not cut
    /// into a board.
    fn wrong_result(&self, case: &Case) -> Result<Option<Loss>> {
        let mut first_loss = None;
        for (placements_end, ending) in [(PlacementsEnd::AtQ, QUIT), (PlacementsEnd::WithInput, "")]
        {
            let trace = without_open_turns(case.trial(placements_end, |_| false)?)?;
            let run = self.run(&trace, ending, Mode::OnTerminal)?;
            let Some(mut difference) = self.difference(case.stage, &trace, &run, ending)? else {
                return Ok(None);
            };
            if let Some(sentence) = explain::about_ending(run.ending) {
                difference = format!("{difference} {sentence}");
            }
            let input = trace.input + ending;
            first_loss.get_or_insert(Loss { verdict: Wrong::Result, input, difference });
            if run.has_hung() {
                break; // it never came to the ending, so another would change nothing
            }
        }
        Ok(first_loss)
    }

    /// A pipe is several times as quick as a terminal, and settles most games.
    fn has_right_result_on_a_pipe(&self, case: &Case) -> Result<bool> {
        let trace = without_open_turns(case.trial(PlacementsEnd::AtQ, |_| false)?)?;
        let run = self.run(&trace, QUIT, Mode::Piped)?;
        Ok(run.has_exited() && self.difference(case.stage, &trace, &run, QUIT)?.is_none())
    }

    /// `None` if any reading of the open choices fits the run. Otherwise, how it differs from ours.
    fn difference(
        &self,
        stage: Stage,
        trace: &Trace,
        run: &Run,
        ending: &str,
    ) -> Result<Option<String>> {
        if stage < Stage::Player {
            return Ok(result::compare_terrain(trace, run).err());
        }
        let mut from_ours = None;
        for reading in Reading::all() {
            let trace = Trace::of("", trace.input.clone(), trace.placements_end, reading)?;
            let difference = match result::compare_game(&trace, run) {
                _ if trace.has_open_step() => return Ok(None),
                Ok(Shown::MessageAlone) if self.ends_early(&trace, run, ending)? => {
                    "Your game ends one turn too early.".to_owned()
                }
                Ok(_) => return Ok(None),
                Err(difference) => difference,
            };
            from_ours.get_or_insert(difference);
        }
        Ok(from_ours)
    }

    /// Whether the program prints just the same without the game's last turn.
    fn ends_early(&self, trace: &Trace, run: &Run, ending: &str) -> Result<bool> {
        let shorter = first_steps(trace, trace.steps.len() - 1)?;
        Ok(self.run(&shorter, ending, run.mode)?.stdout == run.stdout)
    }

    /// For one run of the plain build.
    fn limit(&self) -> Duration {
        let findings = &self.checked.findings;
        if self.is_known_to_hang { findings.patience } else { findings.timeout }
    }

    fn run(&self, trace: &Trace, ending: &str, mode: Mode) -> Result<Run> {
        let expected_bytes = trace.output.len();
        let options = RunOptions { expected_bytes, mode, ..RunOptions::within(self.limit()) };
        self.checked.program.run(&(trace.input.clone() + ending), options)
    }
}

/// Cuts the game before any turn that is not judged, as the last board would depend on it.
fn without_open_turns(trial: Trial) -> Result<Trace> {
    match trial.trace.steps.get(trial.judged) {
        Some(step) if step.is_command() => first_steps(&trial.trace, trial.judged),
        _ => Ok(trial.trace),
    }
}

fn first_steps(trace: &Trace, count: usize) -> Result<Trace> {
    Trace::of("", input_of(&trace.events()[..count]), trace.placements_end, trace.reading)
}

fn output_loss(failure: &Failure) -> Loss {
    let input = failure.trial.trace.input.clone();
    Loss { verdict: Wrong::Output, input, difference: explain::first_difference(failure) }
}
