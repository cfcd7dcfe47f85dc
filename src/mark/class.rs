//! Marks a class in batches. The submissions of a batch are checked in parallel, and then their
//! rows are printed, so memory does not grow with the size of the class.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::outcome::Mark;
use super::reports;
use super::score::{Scheme, require_full_compiler};
use super::summary::Summary;
use super::table::Table;
use super::work::{Submission, Work};
use crate::check::Checker;
use crate::check::decide::search::Options;
use crate::check::run::scratch::Scratch;
use crate::error::{Result, at};
use crate::parallel::map_until;
use crate::sys;

/// Large enough that cores seldom sit idle while the last submission of a batch finishes.
const BATCH_PER_CORE: usize = 16;
/// The largest file that a student's program may write. The limit applies to the compiler too, so
/// it leaves room for a program with the sanitizers linked in.
const MOST_FILE_BYTES: u32 = 64 << 20;

pub struct Class<'a> {
    pub submissions: &'a [Submission],
    pub table: Table,
    pub reports: Option<&'a Path>,
    /// `None` if there are to be no scores.
    pub scheme: Option<&'a Scheme>,
    /// A new file for the table. Without one, the table is printed.
    pub output: Option<&'a Path>,
}

impl Class<'_> {
    /// `print` is given the table, piece by piece, and `progress` how many have been marked.
    /// After a signal it prints the rows that are ready, and gives no summary.
    pub fn mark(
        &self,
        options: Options,
        print: &dyn Fn(&str) -> Result<()>,
        progress: &(dyn Fn(usize) + Sync),
    ) -> Result<Option<Summary>> {
        if let Some(path) = self.output {
            reports::refuse_to_overwrite(path)?;
        }
        let cores = options.cores;
        let checker = self.checker(options)?;
        let report_files = match self.reports {
            Some(folder) => reports::prepare(folder, self.submissions)?,
            None => Vec::new(),
        };
        let mut report_files = report_files.into_iter();
        // It is made last, so that a refusal leaves no empty file in the way of the next try.
        let output = self.output.map(|path| File::create_new(path).map_err(at(path.display())));
        let output = output.transpose()?;
        let write = |text: &str| match output.as_ref().zip(self.output) {
            Some((mut file, path)) => file.write_all(text.as_bytes()).map_err(at(path.display())),
            None => print(text),
        };
        let mut summary = Summary::default();
        let marked = AtomicUsize::new(0);
        let mark = |submission: &Submission| {
            let mark = Mark::of(submission, &checker, self.scheme);
            progress(marked.fetch_add(1, Ordering::Relaxed) + 1);
            // A signal may have cut the check short, so its result cannot be trusted.
            if sys::is_interrupted() { None } else { Some(mark) }
        };
        write(&self.table.head())?;
        let mut is_first = true;
        for batch in self.submissions.chunks(BATCH_PER_CORE * cores) {
            progress(marked.load(Ordering::Relaxed));
            let work = || map_until(cores, batch, mark, |mark| !matches!(mark, Some(Ok(_))));
            let marks = sys::with_small_files(MOST_FILE_BYTES, work)
                .map_err(at("cannot limit the size of files"))?;
            for (submission, mark) in batch.iter().zip(marks) {
                let Some(mark) = mark.transpose()? else { return Ok(None) };
                if let Some(file) = report_files.next() {
                    reports::write(&file, &mark.report)?;
                }
                write(&self.table.row(&submission.name, &mark, is_first))?;
                summary.add(&mark);
                is_first = false;
            }
        }
        write(self.table.foot())?;
        Ok(Some(summary))
    }

    /// Fails at once if this machine cannot check the submissions. Otherwise that would
    /// show as a problem in every student's row.
    fn checker(&self, options: Options) -> Result<Checker> {
        let works = || self.submissions.iter().map(|submission| &submission.work);
        let programs = works().filter(|work| !matches!(work, Work::Problem(_))).count();
        // Submissions run in parallel, so each check gets only its share of the cores.
        let cores = options.cores.div_ceil(programs.max(1));
        let checker = Checker::new(Options { cores, ..options });
        if works().any(|work| matches!(work, Work::Source { .. })) {
            let machine = checker.machine()?;
            if self.scheme.is_some() {
                require_full_compiler(machine)?;
            }
        } else {
            Scratch::new()?;
        }
        Ok(checker)
    }
}
