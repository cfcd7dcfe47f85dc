//! Keeps each finished result in the folder of reports, with a hash of all that it was made from.
//! A later run reuses the result only if that hash is the same.

use std::collections::BTreeMap;
use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::assessment::Assessment;
use super::confinement::MOST_FILE_BYTES;
use super::listing::{Kind, shown};
use super::submission::{Submission, Work};
use super::summary::{self, Fact};
use super::table::Table;
use super::{record, reports};
use crate::error::{Result, at};

/// A submission's result, as it is printed.
pub struct Marked {
    pub row: String,
    pub report: String,
    pub total: Option<f64>,
    pub facts: Vec<Fact>,
}

impl Marked {
    pub fn of(assessment: &Assessment, table: &Table) -> Marked {
        Marked {
            row: table.row(assessment),
            report: reports::text(assessment),
            total: assessment.score.as_ref().map(|score| score.total),
            facts: summary::facts(assessment),
        }
    }
}

/// Where a submission's report goes, and where its result is kept.
pub struct Report {
    pub file: PathBuf,
    record: PathBuf,
    inputs: String,
}

impl Report {
    /// `settings` is everything else that can change a result.
    pub fn new(file: PathBuf, submission: &Submission, settings: &str) -> Report {
        let others = match &submission.work {
            Work::Source { others, .. } => &others[..],
            _ => &[],
        };
        // Most of the others are among its own files, and need not be read twice.
        let files = submission.files.iter().chain(others).map(|file| (&file.path, file));
        let own = BTreeMap::from_iter(files).into_values().map(|file| {
            let bytes = (file.kind != Kind::Link).then(|| hash_of_file(&file.path).ok());
            (&file.path, &file.name, file.kind as u8, bytes)
        });
        let shared = submission.shared_headers.iter().map(|path| (path, hash_of_file(path).ok()));
        let owner = (&submission.name, &submission.student, &submission.id);
        let inputs = hash((settings, owner, Vec::from_iter(own), Vec::from_iter(shared)));
        Report { record: record::path(&file.with_file_name(hash(&submission.path))), file, inputs }
    }

    /// `None` unless there is a whole result that was made from the same inputs.
    pub fn load(&self) -> Option<Marked> {
        let fields = record::read(&self.record)?.into_iter().map(String::from_utf8);
        let fields: Vec<_> = fields.collect::<std::result::Result<_, _>>().ok()?;
        let [row, report, total, facts @ .., inputs] = &fields[..] else { return None };
        let facts = facts.chunks(3).filter_map(|fact| Vec::from(fact).try_into().ok()).collect();
        let (row, report, total) = (row.clone(), report.clone(), total.parse().ok());
        (*inputs == self.inputs).then_some(Marked { row, report, total, facts })
    }

    pub fn store(&self, Marked { row, report, total, facts }: &Marked) -> Result<()> {
        let total = total.map(|total| total.to_string()).unwrap_or_default();
        // The hash is last, so that a record which was cut short is never reused.
        let fields = [row, report, &total].into_iter().chain(facts.iter().flatten());
        let fields = Vec::from_iter(fields.chain([&self.inputs]).map(String::as_bytes));
        record::write(&self.record, &fields).map_err(at(shown(&self.record)))
    }
}

/// A file that is larger than `MOST_FILE_BYTES` is never used, so the rest of it does not matter.
fn hash_of_file(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    if path.is_file() {
        File::open(path)?.take(u64::from(MOST_FILE_BYTES) + 1).read_to_end(&mut bytes)?;
    }
    Ok(hash(bytes))
}

fn hash(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}
