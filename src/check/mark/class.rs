//! Marks a class in lots, so that memory does not grow with it.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::outcome::Mark;
use super::reports;
use super::submissions::Submission;
use super::summary::Summary;
use super::table::Table;
use super::work::Work;
use crate::check::Checker;
use crate::check::decide::search::Options;
use crate::check::run::scratch::Scratch;
use crate::error::{Result, at};
use crate::parallel::map_until;
use crate::sys;

/// Enough that cores seldom wait for the last of a lot.
const LOT_FOR_A_CORE: usize = 16;
/// Room for a program with the sanitizers linked in, as the compiler is held to it too.
const MOST_FILE_BYTES: u32 = 64 << 20;

pub struct Class<'a> {
    pub submissions: &'a [Submission],
    pub table: Table,
    pub reports: Option<&'a Path>,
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
        let cores = options.cores;
        let checker = self.checker(options)?;
        let files = self.reports.map(|folder| reports::prepare(folder, self.submissions));
        let mut files = files.transpose()?.into_iter().flatten();
        let (mut summary, marked) = (Summary::default(), AtomicUsize::new(0));
        let mark = |submission: &Submission| {
            let mark = Mark::of(submission, &checker);
            progress(marked.fetch_add(1, Ordering::Relaxed) + 1);
            (!sys::is_interrupted()).then_some(mark)
        };
        print(&self.table.head())?;
        let mut is_first = true;
        for lot in self.submissions.chunks(LOT_FOR_A_CORE * cores) {
            progress(marked.load(Ordering::Relaxed));
            let work = || map_until(cores, lot, mark, Option::is_none);
            let marks = sys::with_small_files(MOST_FILE_BYTES, work)
                .map_err(at("cannot limit the size of files"))?;
            for (submission, mark) in lot.iter().zip(marks) {
                let Some(mark) = mark else { return Ok(None) };
                if let Some(file) = files.next() {
                    reports::write(&file, &mark.report)?;
                }
                print(&self.table.row(&submission.name, &mark, is_first))?;
                summary.add(&mark);
                is_first = false;
            }
        }
        print(self.table.foot())?;
        Ok(Some(summary))
    }

    /// What the tutor's machine lacks must not be put down to each student in turn.
    fn checker(&self, options: Options) -> Result<Checker> {
        let works = || self.submissions.iter().map(|it| &it.work);
        let programs = works().filter(|work| !matches!(work, Work::Problem(_))).count();
        let cores = options.cores.div_ceil(programs.max(1));
        let checker = Checker::new(Options { cores, ..options });
        Scratch::new()?;
        if works().any(|work| matches!(work, Work::Source { .. })) {
            checker.compiler_is_there()?;
        }
        Ok(checker)
    }
}
