//! Marks the submissions of a class, several at a time.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use super::confinement;
use super::outcome::Mark;
use super::output::{Destination, Output};
use super::score::{Scheme, require_full_compiler};
use super::submission::{Submission, Work};
use super::summary::Summary;
use super::table::Table;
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
    pub destination: Destination<'a>,
    pub reports: Option<&'a Path>,
    /// `None` if there are to be no scores.
    pub scheme: Option<&'a Scheme>,
    pub confines: bool,
}

impl Class<'_> {
    /// `progress` is told how many have been marked. After a signal, there is no summary.
    pub fn mark(
        &self,
        options: Options,
        progress: &(dyn Fn(usize) + Sync),
    ) -> Result<Option<Summary>> {
        let cores = options.cores;
        let checker = self.checker(options)?;
        let output = Output::new(self.submissions, &self.table, self.destination, self.reports)?;
        let output = Mutex::new(output);
        let mark = |&index: &usize| {
            let mark = Mark::of(&self.submissions[index], &checker, self.scheme);
            // A signal may have cut the check short, so its result cannot be trusted.
            if !sys::is_interrupted() {
                let mut output = output.lock().unwrap_or_else(PoisonError::into_inner);
                progress(sys::with_large_files(|| output.add(index, mark?))?);
            }
            Ok(())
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
        output.into_inner().unwrap_or_else(PoisonError::into_inner).finish().map(Some)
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
