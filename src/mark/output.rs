//! Writes each row and its report as soon as the rows before it are written.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use super::outcome::Mark;
use super::reports;
use super::submission::Submission;
use super::summary::Summary;
use super::table::Table;
use crate::error::{Result, at};

pub type Print<'a> = &'a (dyn Fn(&str) -> Result<()> + Sync);

/// Where the table goes.
#[derive(Clone, Copy)]
pub enum Destination<'a> {
    Stdout(Print<'a>),
    NewFile(&'a Path),
}

pub struct Output<'a> {
    submissions: &'a [Submission],
    table: &'a Table,
    destination: Destination<'a>,
    /// One for each submission, or none.
    report_files: Vec<PathBuf>,
    /// It is made along with the first row, so that a failure leaves nothing in a retry's way.
    file: Option<File>,
    /// Marks that wait for an earlier one, by their place in the table.
    waiting: BTreeMap<usize, Mark>,
    rows_written: usize,
    summary: Summary,
}

impl<'a> Output<'a> {
    /// Fails if a file that would be written exists already.
    pub fn new(
        submissions: &'a [Submission],
        table: &'a Table,
        destination: Destination<'a>,
        reports: Option<&Path>,
    ) -> Result<Output<'a>> {
        if let Destination::NewFile(path) = destination {
            reports::refuse_to_overwrite(path)?;
        }
        let report_files = reports.map(|folder| reports::prepare(folder, submissions));
        Ok(Output {
            submissions,
            table,
            destination,
            report_files: report_files.transpose()?.unwrap_or_default(),
            file: None,
            waiting: BTreeMap::new(),
            rows_written: 0,
            summary: Summary::default(),
        })
    }

    /// Returns how many have been marked so far.
    pub fn add(&mut self, index: usize, mark: Mark) -> Result<usize> {
        self.waiting.insert(index, mark);
        while let Some(mark) = self.waiting.remove(&self.rows_written) {
            let submission = &self.submissions[self.rows_written];
            let is_first = self.rows_written == 0;
            let head = if is_first { self.table.head() } else { String::new() };
            self.write(&(head + &self.table.row(submission, &mark, is_first)))?;
            if let Some(file) = self.report_files.get(self.rows_written) {
                reports::write(file, &mark.report)?;
            }
            self.summary.add(submission, &mark);
            self.rows_written += 1;
        }
        Ok(self.rows_written + self.waiting.len())
    }

    pub fn finish(mut self) -> Result<Summary> {
        self.write(self.table.foot())?;
        Ok(self.summary)
    }

    fn write(&mut self, text: &str) -> Result<()> {
        match (self.destination, &mut self.file) {
            (Destination::Stdout(print), _) => print(text),
            (Destination::NewFile(path), Some(file)) => {
                file.write_all(text.as_bytes()).map_err(at(path.display()))
            }
            (Destination::NewFile(path), None) => {
                self.file = Some(File::create_new(path).map_err(at(path.display()))?);
                let written = self.write(text);
                if written.is_err() {
                    fs::remove_file(path).ok();
                }
                written
            }
        }
    }
}
