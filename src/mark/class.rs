//! Marks the submissions of a class, several at a time.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use super::assessment::Assessment;
use super::confinement;
use super::program::Check;
use super::reports;
use super::score::{Scheme, require_full_compiler};
use super::submission::{Submission, Work};
use super::summary::Summary;
use super::table::Table;
use super::writer::{Marked, Writer, refuse_to_overwrite};
use crate::check::Checker;
use crate::check::decide::search::Options;
use crate::check::run::access::Access;
use crate::check::run::scratch::Scratch;
use crate::error::{Result, at};
use crate::parallel::map_until;
use crate::sys;

/// The largest file that a student's program may write. The limit applies to the compiler too, so
/// it leaves room for a program with the sanitizers linked in.
const MOST_FILE_BYTES: u32 = 64 << 20;

pub struct Class<'a> {
    pub submissions: &'a [Submission],
    pub table: Table,
    /// `None` for stdout.
    pub table_file: Option<&'a Path>,
    pub reports: Option<&'a Path>,
    /// `None` if there are to be no scores.
    pub scheme: Option<&'a Scheme>,
    pub confines: bool,
}

impl Class<'_> {
    /// `show_progress` replaces its last text with a new one. After a signal, there is no summary.
    pub fn mark(&self, options: Options, show_progress: fn(&str)) -> Result<Option<Summary>> {
        let cores = options.cores;
        let checker = self.checker(options)?;
        self.table_file.map_or(Ok(()), refuse_to_overwrite)?;
        let report_files = match self.reports {
            Some(folder) => reports::prepare(folder, self.submissions)?,
            None => Vec::new(),
        };
        let progress =
            |count| show_progress(&format!("Marked {count} of {}", self.submissions.len()));
        let shared = Mutex::new((Writer::new(&self.table, self.table_file), Summary::default()));
        let mark = |&index: &usize| {
            let check: Check = &|subject, readable| checker.check(subject, readable, &|_| {});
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
        sys::with_small_files(MOST_FILE_BYTES, || map_until(cores, &indexes, mark, must_stop))
            .map_err(at("cannot limit the size of files"))?
            .into_iter()
            .collect::<Result<()>>()?;
        if sys::is_interrupted() {
            return Ok(None);
        }
        let (mut writer, summary) = shared.into_inner().unwrap_or_else(PoisonError::into_inner);
        show_progress("");
        writer.write(self.table.foot())?;
        Ok(Some(summary))
    }

    /// Fails at once if this machine cannot check the submissions. Otherwise that would
    /// show as a problem in every student's row.
    fn checker(&self, options: Options) -> Result<Checker> {
        let works = || self.submissions.iter().map(|submission| &submission.work);
        let programs = works().filter(|work| work.is_program()).count();
        // Submissions run in parallel, so each check gets only its share of the cores.
        let cores = options.cores.div_ceil(programs.max(1));
        let access = if self.confines { Access::Only(Vec::new()) } else { Access::Unconfined };
        let checker = Checker::new(Options { cores, ..options }, access);
        let has_sources = works().any(|work| matches!(work, Work::Source { .. }));
        if self.confines {
            confinement::prove_limits(self.submissions)?;
            if has_sources {
                confinement::prove_compiler(&checker)?;
            }
        }
        if has_sources {
            let machine = checker.machine()?;
            if self.scheme.is_some() {
                require_full_compiler(machine)?;
            }
        } else {
            Scratch::new(&Access::Unconfined)?;
        }
        Ok(checker)
    }
}
