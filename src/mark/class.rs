//! Marks the submissions of a class, several at a time.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use super::assessment::Assessment;
use super::confinement::{Needs, with_checker};
use super::program::Check;
use super::reports;
use super::score::Scheme;
use super::submission::{Submission, Work};
use super::summary::Summary;
use super::table::Table;
use super::writer::{Marked, Writer, refuse_to_overwrite};
use crate::check::Checker;
use crate::check::decide::search::Options;
use crate::error::Result;
use crate::parallel::map_until;
use crate::sys;

pub struct Class<'a> {
    pub submissions: &'a [Submission],
    pub table: Table,
    /// `None` for stdout.
    pub table_file: Option<&'a Path>,
    pub reports: Option<&'a Path>,
    /// `None` if there are to be no scores.
    pub scheme: Option<&'a Scheme>,
}

impl Class<'_> {
    /// `show_progress` replaces its last text with a new one. After a signal, there is no summary.
    pub fn mark(&self, options: Options, show_progress: fn(&str)) -> Result<Option<Summary>> {
        let works = || self.submissions.iter().map(|submission| &submission.work);
        // They are sorted, so the first and the last are the furthest apart.
        let ends = self.submissions.first().into_iter().chain(self.submissions.last());
        let private_files = Vec::from_iter(ends.filter_map(|end| Some(&*end.files.first()?.path)));
        let needs = Needs {
            private_files: &private_files,
            compiles: works().any(|work| matches!(work, Work::Source { .. })),
            scores: self.scheme.is_some(),
        };
        // Submissions run in parallel, so each check gets only its share of the cores.
        let cores = options.cores;
        let share = cores.div_ceil(works().filter(|work| work.is_program()).count().max(1));
        let options = Options { cores: share, ..options };
        with_checker(options, needs, |checker| self.mark_with(checker, cores, show_progress))
    }

    fn mark_with(
        &self,
        checker: &Checker,
        cores: usize,
        show_progress: fn(&str),
    ) -> Result<Option<Summary>> {
        self.table_file.map_or(Ok(()), refuse_to_overwrite)?;
        let report_files = match self.reports {
            Some(folder) => reports::prepare(folder, self.submissions)?,
            None => Vec::new(),
        };
        let progress =
            |count| show_progress(&format!("Marked {count} of {}", self.submissions.len()));
        let shared = Mutex::new((Writer::new(&self.table, self.table_file), Summary::default()));
        let mark = |&index: &usize| {
            let check: Check = &|subject| checker.check(subject, &|_| {});
            let assessment =
                Assessment::of(&self.submissions[index], check, self.scheme, checker.cores());
            // A signal may have cut the check short, so its result cannot be trusted.
            if sys::is_interrupted() {
                return Ok(());
            }
            let assessment = assessment?;
            let report =
                report_files.get(index).map(|file| (file.clone(), reports::text(&assessment)));
            let marked = Marked { row: self.table.row(&assessment), report };
            let (writer, summary) = &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
            summary.add(&assessment);
            show_progress("");
            sys::with_large_files(|| writer.add(index, marked)).map(progress)
        };
        progress(0);
        let indexes = Vec::from_iter(0..self.submissions.len());
        let must_stop = |result: &Result<()>| result.is_err() || sys::is_interrupted();
        map_until(cores, &indexes, mark, must_stop).into_iter().collect::<Result<()>>()?;
        if sys::is_interrupted() {
            return Ok(None);
        }
        let (mut writer, summary) = shared.into_inner().unwrap_or_else(PoisonError::into_inner);
        show_progress("");
        writer.write(self.table.foot())?;
        Ok(Some(summary))
    }
}
