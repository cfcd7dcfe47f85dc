//! Marks the submissions of a class, several at a time.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::assessment::Assessment;
use super::cache::{Marked, Report};
use super::confinement::{Needs, with_checker};
use super::program::Check;
use super::score::Scheme;
use super::submission::{Submission, Work};
use super::summary::Summary;
use super::table::Table;
use super::writer::Writer;
use super::{output, reports};
use crate::check::decide::search::Options;
use crate::check::run::compiler::Compiler;
use crate::error::{Result, at};
use crate::parallel::map_until;
use crate::sys;

pub struct Class<'a> {
    pub submissions: &'a [Submission],
    pub options: Options,
    pub table: &'a Table,
    /// `None` if there are to be no scores.
    pub scheme: Option<&'a Scheme>,
    /// It replaces its last text with a new one.
    pub show_progress: fn(&str),
}

impl Class<'_> {
    /// Fails unless we can write every file, and may replace it. There are no reports without a folder.
    pub fn prepare(&self, table: Option<&Path>, folder: Option<&Path>) -> Result<Vec<Report>> {
        let files = folder.map_or(Vec::new(), |folder| reports::files(folder, self.submissions));
        let outputs = || table.into_iter().chain(files.iter().map(PathBuf::as_path));
        outputs().try_for_each(|file| output::contents(file).map(drop))?;
        folder.map_or(Ok(()), |folder| fs::create_dir_all(folder).map_err(at(folder.display())))?;
        // One report speaks for its folder.
        outputs().take(2).try_for_each(output::prove_writable)?;
        let settings = folder.map(|_| self.settings()).unwrap_or_default();
        let report = |(file, submission)| Report::new(file, submission, &settings);
        Ok(files.into_iter().zip(self.submissions).map(report).collect())
    }

    /// All that can change a result, apart from the student's files.
    fn settings(&self) -> String {
        let Options { stage, games, timeout, seed, exact, confines, .. } = self.options;
        let options = format!("{stage} {games:?} {timeout:?} {seed} {exact} {confines}");
        let weights = self.scheme.map(|scheme| &scheme.weights);
        let is_json = self.table.is_json;
        let compilers = [Compiler::find(confines).ok(), Compiler::clang(confines)];
        let compilers = compilers.map(|compiler| compiler.map(|compiler| compiler.identity()));
        format!("{} {options} {weights:?} {is_json} {compilers:?}", env!("CARGO_PKG_VERSION"))
    }

    /// The `writer` gets the table, if one is wanted. After a signal, there is no summary.
    pub fn mark(&self, reports: &[Report], writer: Option<Writer>) -> Result<Option<Summary>> {
        let all = self.submissions.len();
        let shared = Mutex::new((writer, Summary::default()));
        let add = |index: usize, marked: Marked, is_reused: bool| {
            if let Some(report) = reports.get(index) {
                output::write(&report.file, marked.report.as_bytes())?;
            }
            let (writer, summary) = &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
            summary.add(index, marked.total, marked.facts, is_reused);
            (self.show_progress)("");
            if let Some(writer) = writer {
                writer.add(index, marked.row);
                if !is_reused {
                    writer.flush()?;
                }
            }
            (self.show_progress)(&format!("Marked {} of {all}", summary.totals.len()));
            Ok(())
        };
        let mut unmarked = Vec::new();
        for index in 0..all {
            match reports.get(index).and_then(|report| report.load()) {
                Some(marked) => add(index, marked, true)?,
                None => unmarked.push(index),
            }
        }
        self.assess(&unmarked, &|index, assessment| {
            let marked = Marked::of(assessment, self.table);
            sys::with_large_files(|| {
                if let Some(report) = reports.get(index).filter(|_| !assessment.met_error()) {
                    report.store(&marked)?;
                }
                add(index, marked, false)
            })
        })?;
        if sys::is_interrupted() {
            return Ok(None);
        }
        let (writer, summary) = shared.into_inner().unwrap_or_else(PoisonError::into_inner);
        (self.show_progress)("");
        writer.map_or(Ok(()), Writer::finish)?;
        Ok(Some(summary))
    }

    /// Calls `take` with the assessment of each of these submissions, until a signal comes.
    fn assess(
        &self,
        indexes: &[usize],
        take: &(dyn Fn(usize, &Assessment) -> Result<()> + Sync),
    ) -> Result<()> {
        let works = || indexes.iter().map(|&index| &self.submissions[index].work);
        // They are sorted, so the first and the last are the furthest apart.
        let ends = self.submissions.first().into_iter().chain(self.submissions.last());
        let private_files = Vec::from_iter(ends.filter_map(|end| Some(&*end.files.first()?.path)));
        let needs = Needs {
            private_files: &private_files,
            compiles: works().any(|work| matches!(work, Work::Source { .. })),
            scores: self.scheme.is_some(),
        };
        // Submissions run in parallel, so each check gets only its share of the cores.
        let cores = self.options.cores;
        let share = cores.div_ceil(works().filter(|work| work.is_program()).count().max(1));
        with_checker(Options { cores: share, ..self.options.clone() }, needs, |checker| {
            let assess = |&index: &usize| {
                let check: Check = &|subject| checker.check(subject, &|_| {});
                let assessment =
                    Assessment::of(&self.submissions[index], check, self.scheme, share);
                // A signal may have cut the check short, so its result cannot be trusted.
                if sys::is_interrupted() { Ok(()) } else { take(index, &assessment?) }
            };
            let must_stop = |result: &Result<()>| result.is_err() || sys::is_interrupted();
            map_until(cores, indexes, assess, must_stop).into_iter().collect()
        })
    }
}
