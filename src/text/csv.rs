//! Writing CSV for a spreadsheet.

/// A spreadsheet splits a row at one of these, depending on its country.
pub const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// The text as one field, in quotes if it needs them.
pub fn field(text: &str) -> String {
    if text.contains(SEPARATORS) || text.contains('"') {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text.to_owned()
    }
}
