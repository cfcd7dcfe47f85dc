//! Puts the table's rows in order, and writes as many as are ready.

use std::collections::BTreeMap;
use std::mem;
use std::path::Path;

use super::output;
use super::table::Table;
use crate::console;
use crate::error::Result;

pub struct Writer<'a> {
    table: &'a Table,
    /// `None` for stdout.
    path: Option<&'a Path>,
    /// Rows that wait for an earlier one, by their place in the table.
    waiting: BTreeMap<usize, String>,
    rows_ready: usize,
    /// For a file, the table so far. For stdout, what has not been printed yet.
    text: String,
}

impl<'a> Writer<'a> {
    pub fn new(table: &'a Table, path: Option<&'a Path>) -> Writer<'a> {
        Writer { table, path, waiting: BTreeMap::new(), rows_ready: 0, text: String::new() }
    }

    pub fn add(&mut self, index: usize, row: String) {
        self.waiting.insert(index, row);
        while let Some(row) = self.waiting.remove(&self.rows_ready) {
            self.text += &self.table.printed(self.rows_ready, &row);
            self.rows_ready += 1;
        }
    }

    pub fn flush(&mut self) -> Result<()> {
        match self.path {
            Some(_) if self.text.is_empty() => Ok(()),
            Some(path) => output::write(path, self.text.as_bytes()),
            None => console::print(&mem::take(&mut self.text)),
        }
    }

    pub fn finish(mut self) -> Result<()> {
        self.text += self.table.foot();
        self.flush()
    }
}
