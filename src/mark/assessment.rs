//! Checks and scores one submission.

use std::path::{Path, PathBuf};

use super::listing::Entry;
use super::problem::Problem;
use super::program::{self, Check};
use super::score::{Scheme, Score};
use super::submission::{Submission, Work};
use crate::check::run::obstacle::Obstacle;
use crate::check::{Checked, Subject};
use crate::error::Error;

/// All that was learnt of a submission. It holds the built program, so it is not kept for long.
pub struct Assessment<'a> {
    pub submission: &'a Submission,
    /// The files that were given to the compiler, or run. Some may belong to another of the
    /// owner's rows.
    pub built: Vec<PathBuf>,
    pub checked: Result<Checked, Problem>,
    /// `None` unless it was asked for, and the program could be checked.
    pub score: Option<Score>,
}

impl<'a> Assessment<'a> {
    /// Fails only for the machine's sake. A submission's own problem goes into its assessment.
    /// `cores` is how many scored games may run at once.
    pub fn of(
        submission: &'a Submission,
        check: Check,
        scheme: Option<&Scheme>,
        cores: usize,
    ) -> Result<Assessment<'a>, Error> {
        let unchecked = |problem, built| {
            Ok(Assessment { submission, built, checked: Err(problem), score: None })
        };
        let path = &submission.path;
        let mut built = vec![path.clone()];
        let checked = match &submission.work {
            Work::Source { main, others } => {
                program::check_source(submission, main, others, check, &mut built)
            }
            Work::Built => {
                let name = Path::new(".").join(path.file_name().unwrap_or_default());
                check(&Subject::HandedIn { path: path.clone(), name })
            }
            Work::Unusable(problem) => return unchecked(problem.clone(), Vec::new()),
        };
        match checked {
            Ok(checked) => match scheme.map(|scheme| scheme.score(&checked, cores)).transpose() {
                Ok(score) => Ok(Assessment { submission, built, checked: Ok(checked), score }),
                Err(error) => unchecked(Problem::from_error(&error, path), built),
            },
            Err(Obstacle::DoesNotCompile(message)) => {
                let problem = Problem::new("does not compile", "");
                unchecked(Problem { compiler_message: Some(message), ..problem }, built)
            }
            Err(Obstacle::Failed(error)) => unchecked(Problem::from_error(&error, path), vec![]),
            Err(Obstacle::MachineFailed(error)) => Err(error),
        }
    }

    /// An error, such as a compiler that ran out of time, may not happen again.
    pub fn met_error(&self) -> bool {
        self.checked.as_ref().is_err_and(|problem| problem.is_error)
    }

    /// Every file of a submission is either built or among these.
    pub fn not_built(&self) -> impl Iterator<Item = &Entry> {
        self.submission.files.iter().filter(|file| !self.built.contains(&file.path))
    }

    /// What the check had to do without, if it was weaker than usual.
    pub fn weakness(&self) -> Option<String> {
        let notes = &self.checked.as_ref().ok()?.findings.notes;
        let ways: Vec<_> = notes.iter().filter_map(|note| note.weakness()).collect();
        if ways.is_empty() { None } else { Some(format!("weaker check: {}", ways.join(" and "))) }
    }
}
