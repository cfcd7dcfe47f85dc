//! Finds the lines of a source that are most likely to hold a fault.

/// Neighbouring lines of one file.
pub struct Excerpt {
    pub file: String,
    pub first: usize,
    /// The function that they are in, if any.
    pub function: Option<String>,
    pub lines: Vec<String>,
}

impl Excerpt {
    pub fn last(&self) -> usize {
        self.first + self.lines.len() - 1
    }
}
