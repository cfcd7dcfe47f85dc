//! Runs the cases stage by stage, and follows up each new kind of failure.

use std::time::Duration;

use super::cases::Case;
use super::compare::Difference;
use super::findings::{Fault, Findings};
use super::judge::{Failure, Judge, Verdict};
use super::parallel::map_until;
use super::rules::Note;
use super::runner::{Ending, Run, Runner};
use super::shrink::Shrinker;
use super::stage::Stage;
use super::trace::Trace;
use crate::error::Result;
use crate::text::decode_marked;

const CASES_AT_A_TIME: usize = 128;
const RERUNS: usize = 3;

pub struct Options {
    pub stage: Stage,
    pub timeout: Duration,
    pub exact: bool,
}

struct Search<'a> {
    runner: &'a Runner<'a>,
    options: &'a Options,
    judge: Judge,
    findings: Findings,
    /// The longest that a run has taken and still ended.
    slowest: Duration,
    /// Reported only if no later stage turns out to explain it.
    put_off: Option<(Case, Failure)>,
}

/// `progress` is told what is going on.
pub fn search(
    runner: &Runner,
    options: &Options,
    cases: &[Case],
    progress: &dyn Fn(&str),
) -> Result<Findings> {
    let judge = Judge { exact: options.exact, misspellings: Vec::new() };
    let mut search = Search {
        runner,
        options,
        judge,
        findings: Findings::default(),
        slowest: Duration::ZERO,
        put_off: None,
    };
    for batch in cases.chunks(CASES_AT_A_TIME) {
        progress(&format!(
            "stage {}: {} of {} games",
            batch[0].stage,
            search.findings.cases_run,
            cases.len()
        ));
        let tries = map_until(
            batch,
            |case| search.try_case(case),
            |result| matches!(result, Err(_) | Ok(Try { time: None, .. })),
        );
        for (case, result) in batch.iter().zip(tries) {
            search.record(case, result?, progress)?;
        }
        if search.findings.stopped_early {
            search.findings.stopped_early = search.findings.cases_run < cases.len();
            break;
        }
    }
    if let (Some((case, failure)), true) =
        (search.put_off.take(), search.findings.faults.is_empty())
    {
        search.follow_up(&case, &failure)?;
    }
    search.findings.faults.sort_by_key(|fault| fault.failure.stage());
    Ok(search.findings)
}

struct Try {
    verdict: Verdict,
    /// The latest stage whose rules were put to the test.
    reached: Stage,
    /// `None` if it failed by dragging on, which ends the check.
    time: Option<Duration>,
}

impl Search<'_> {
    fn run(&self, case: &Case, trace: &Trace) -> Result<Run> {
        let mut run = self.runner.run(&trace.input, trace.output.len(), self.options.timeout)?;
        if case.file().is_some() && !self.options.exact {
            run.stdout = decode_marked(run.stdout); // it may be a saved transcript
        }
        Ok(run)
    }

    fn try_case(&self, case: &Case) -> Result<Try> {
        let trace = case.trace()?;
        let run = self.run(case, &trace)?;
        let (dragged_on, time) = (run.dragged_on(self.options.timeout), run.time);
        let judged = trace.judged(case.stage);
        let reached =
            if case.file().is_some() { judged[judged.len() - 1].stage } else { case.stage };
        let goes_further = case.file().is_some() && judged.len() < trace.steps.len();
        let mut verdict = self.judge.verdict(trace, run, case.stage);
        if goes_further {
            verdict.notes.insert(Note::BeyondStage);
        }
        let hung = dragged_on && verdict.failure.is_some();
        Ok(Try { verdict, reached, time: (!hung).then_some(time) })
    }

    fn record(&mut self, case: &Case, result: Try, progress: &dyn Fn(&str)) -> Result<()> {
        let Try { mut verdict, reached, time } = result;
        self.findings.cases_run += 1;
        self.findings.stopped_early |= time.is_none();
        self.slowest = self.slowest.max(time.unwrap_or_default());
        // Once there is a fault, a random game may look like an open choice because of it.
        if !case.is_random() || self.findings.faults.is_empty() {
            self.findings.notes.append(&mut verdict.notes);
        }
        let mut passed = !verdict.misspelt;
        let mut next = verdict.failure;
        // A misspelling, once reported, is passed over, and may turn out to have hidden more.
        while let Some(failure) = next.take() {
            let verdict = self.judge.verdict(failure.trace, failure.run, case.stage);
            passed &= !verdict.misspelt;
            let Some(failure) = verdict.failure else { break };
            if failure.stage() > self.options.stage && time.is_some() {
                self.findings.notes.insert(Note::BuiltEarly);
                break;
            }
            if self.belongs_to_a_later_stage(case, &failure) {
                self.put_off.get_or_insert((case.clone(), failure));
                break;
            }
            passed &= failure.stage() > reached;
            let known = self.judge.misspellings.len();
            if self.findings.lack(&failure, !case.is_random()) {
                progress(&format!("stage {}: shrinking a failing input", failure.stage()));
                self.follow_up(case, &failure)?;
            }
            next = (self.judge.misspellings.len() > known).then_some(failure);
        }
        *self.findings.stages.entry(reached).or_insert(true) &= passed;
        self.retry_without_open_rule(case, progress)
    }

    /// A flood that follows a right set-up most likely comes from the loop that reads commands.
    fn belongs_to_a_later_stage(&self, case: &Case, failure: &Failure) -> bool {
        failure.run.ending == Ending::EndlessStdout
            && failure.difference.is_none()
            && case.stage < Stage::Moving
            && self.options.stage >= Stage::Moving
    }

    /// A bad direction may send a right program any way, so a file is also tried without it.
    fn retry_without_open_rule(&mut self, case: &Case, progress: &dyn Fn(&str)) -> Result<()> {
        if !self.findings.notes.contains(&Note::BadDirection) || self.findings.stopped_early {
            return Ok(());
        }
        match case.without_bad_directions()? {
            Some(plainer) if self.reads_input(case)? => {
                self.record(&plainer, self.try_case(&plainer)?, progress)
            }
            _ => Ok(()),
        }
    }

    /// False for `cat transcript.txt`, whose output stays the same whatever it is given.
    fn reads_input(&self, case: &Case) -> Result<bool> {
        let trace = case.trace()?;
        let other = Trace { input: "9 8\nr 8 7\nq\n7\n6\n5 4\nq\n".to_owned(), ..trace.clone() };
        Ok(self.run(case, &trace)?.stdout != self.run(case, &other)?.stdout)
    }

    fn follow_up(&mut self, case: &Case, failure: &Failure) -> Result<()> {
        let hung = failure.run.ending == Ending::TimedOut;
        let is_transcript = case.file().is_some() && !hung && !self.reads_input(case)?;
        let unstable = self.is_unstable(case, failure)?;
        if unstable && self.findings.faults.iter().any(|fault| fault.unstable) {
            return Ok(());
        }
        let smallest = if is_transcript { failure.clone() } else { self.shrink(case, failure)? };
        if !is_transcript && !self.findings.lack(&smallest, true) {
            return Ok(());
        }
        if let Some(Difference { wording, back_in_step: true, .. }) = &smallest.difference {
            if smallest.difference.as_ref().and_then(Difference::differing_boards).is_none() {
                self.judge.misspellings.push(wording.clone());
            }
        }
        let is_whole_file = smallest.trace.input == failure.trace.input;
        let file = case.file().filter(|_| is_whole_file).cloned();
        self.findings.faults.push(Fault { failure: smallest, unstable, file });
        Ok(())
    }

    fn is_unstable(&self, case: &Case, failure: &Failure) -> Result<bool> {
        if !matches!(failure.run.ending, Ending::Exited(_) | Ending::Crashed(_)) {
            return Ok(false);
        }
        for _ in 0..RERUNS {
            let again = self.run(case, &failure.trace)?;
            if (again.ending, &again.stdout) != (failure.run.ending, &failure.run.stdout) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn shrink(&self, case: &Case, failure: &Failure) -> Result<Failure> {
        // Far longer than this program has ever needed, and far shorter than the full timeout.
        let hung = failure.run.ending == Ending::TimedOut;
        let least = Duration::from_millis(if hung { 200 } else { 1000 });
        let shrinker = Shrinker {
            runner: self.runner,
            judge: &self.judge,
            stage: case.stage,
            timeout: (self.slowest * 5).max(least).min(self.options.timeout),
            // It may slip to a known rule only by losing its quake, which shows that it is known.
            is_new: &|found| self.findings.lack(found, true) || !self.findings.lack(failure, false),
        };
        let mut smallest = shrinker.shrink(failure.clone())?;
        smallest.blame_what_is_left();
        Ok(smallest)
    }
}
