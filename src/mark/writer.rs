//! Writes each row and its report as soon as the rows before it are written. No file is ever
//! overwritten.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use super::table::Table;
use crate::console;
use crate::error::{Error, Result, at};

/// A submission's result, as it is printed.
pub struct Marked {
    pub row: String,
    /// Its file and its text, if reports are wanted.
    pub report: Option<(PathBuf, String)>,
}

pub struct Writer<'a> {
    table: &'a Table,
    /// `None` for stdout.
    path: Option<&'a Path>,
    /// It is made along with the first row, so that a failure leaves nothing in a retry's way.
    file: Option<File>,
    /// Results that wait for an earlier one, by their place in the table.
    waiting: BTreeMap<usize, Marked>,
    rows_written: usize,
}

impl<'a> Writer<'a> {
    pub fn new(table: &'a Table, path: Option<&'a Path>) -> Writer<'a> {
        Writer { table, path, file: None, waiting: BTreeMap::new(), rows_written: 0 }
    }

    /// Returns how many have been marked so far.
    pub fn add(&mut self, index: usize, marked: Marked) -> Result<usize> {
        self.waiting.insert(index, marked);
        while let Some(Marked { row, report }) = self.waiting.remove(&self.rows_written) {
            self.write(&(self.table.before_row(self.rows_written) + &row))?;
            if let Some((path, text)) = report {
                create(&path, &text)?;
            }
            self.rows_written += 1;
        }
        Ok(self.rows_written + self.waiting.len())
    }

    pub fn write(&mut self, text: &str) -> Result<()> {
        match (self.path, &mut self.file) {
            (None, _) => console::print(text)?,
            (Some(path), None) => self.file = Some(create(path, text)?),
            (Some(path), Some(file)) => {
                file.write_all(text.as_bytes()).map_err(at(path.display()))?
            }
        }
        Ok(())
    }
}

pub fn refuse_to_overwrite(file: &Path) -> Result<()> {
    if file.symlink_metadata().is_ok() {
        return Err(Error::at(file.display(), "it exists already, so nothing was marked"));
    }
    Ok(())
}

/// Leaves no file if the text cannot be written.
fn create(path: &Path, text: &str) -> Result<File> {
    let mut file = File::create_new(path).map_err(at(path.display()))?;
    if let Err(error) = file.write_all(text.as_bytes()) {
        drop(file);
        fs::remove_file(path).ok();
        return Err(Error::at(path.display(), error));
    }
    Ok(file)
}
