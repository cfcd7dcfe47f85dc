//! Pairs submissions with the rows of a gradebook that have their ids.

use std::collections::{BTreeMap, BTreeSet};

use super::sheet::Sheet;
use crate::mark::sites::Site;
use crate::mark::submission::Submission;
use crate::text::csv::Row;

/// A submission whose id is in a row. Both are given by their indexes.
pub struct Pair {
    pub submission: usize,
    pub row: usize,
    pub column: usize,
}

/// The pairs in the column that holds the most ids. If columns tie, all of them count, so a
/// submission on which they disagree has several rows.
pub fn pairs(sheet: &Sheet, submissions: &[Submission]) -> Vec<Pair> {
    let mut owners = BTreeMap::<&str, Vec<usize>>::new();
    for (index, submission) in submissions.iter().enumerate() {
        for id in &submission.possible_ids {
            owners.entry(id).or_default().push(index);
        }
    }
    let owners_of = |id: &str| owners.get(id).into_iter().flatten().copied();
    let mut pairs = Vec::new();
    let mut found = BTreeMap::<usize, BTreeSet<usize>>::new();
    for (row, cells) in sheet.rows.iter().enumerate() {
        for column in (0..cells.cells.len()).filter(|&column| sheet.may_hold_ids(column)) {
            let cell = cells.text(column);
            let (id, has_space) = after_word(cell).unwrap_or_default();
            // In some languages, Moodle has no space after its word for "Participant".
            let fits = |&index: &usize| has_space || submissions[index].site == Some(Site::Moodle);
            for submission in owners_of(cell).chain(owners_of(id).filter(fits)) {
                found.entry(column).or_default().insert(submission);
                pairs.push(Pair { submission, row, column });
            }
        }
    }
    let most = found.values().map(BTreeSet::len).max();
    pairs.retain(|pair| Some(found[&pair.column].len()) == most);
    pairs
}

/// What follows the first word, and whether a space comes between. It must have a digit, or else
/// `Lee` would be an id in `Ann Lee`.
fn after_word(cell: &str) -> Option<(&str, bool)> {
    let rest = &cell[cell.find(|next: char| next.is_whitespace() || next.is_ascii_digit())?..];
    let has_digit = rest.contains(|next: char| next.is_ascii_digit());
    has_digit.then(|| (rest.trim_start(), rest.starts_with(char::is_whitespace)))
}

/// Whether the words of a name are in the row, in any order. They must be in one cell, or fill
/// their cells, or else `Group 5` would be found in `Group 2` and a date.
pub fn has_name(row: &Row, name: &str) -> bool {
    let name = words(name);
    let cells = Vec::from_iter(row.filled_cells().map(words));
    let parts = cells.iter().filter(|cell| cell.is_subset(&name)).flatten().cloned();
    cells.iter().any(|cell| name.is_subset(cell)) || name == BTreeSet::from_iter(parts)
}

/// Moodle takes punctuation out of a folder's name.
fn words(text: &str) -> BTreeSet<String> {
    let plain = |word: &str| word.to_lowercase().replace(|next: char| !next.is_alphanumeric(), "");
    let words = text.split(|next: char| next.is_whitespace() || ",-_".contains(next));
    words.map(plain).filter(|word| !word.is_empty()).collect()
}
