//! Splits one line of a level file into fields, as CSV from an editor or a spreadsheet.

use crate::text::csv::SEPARATORS;

/// The fields, trimmed and unquoted, without any empty ones at the end.
pub fn split(line: &str) -> Result<Vec<String>, String> {
    let mut rest = line.trim();
    let separator = separator_of(rest);
    let mut fields = Vec::new();
    while !rest.is_empty() {
        let (field, after) = first_field(rest, separator)?;
        fields.push(field);
        rest = after;
    }
    while fields.last().is_some_and(String::is_empty) {
        fields.pop();
    }
    Ok(fields)
}

/// The first field is a keyword, so whatever ends it is the separator.
/// A tab before a comma or a semicolon is only padding.
fn separator_of(line: &str) -> char {
    let after_keyword = &line[line.find(SEPARATORS).unwrap_or(line.len())..];
    let padded = after_keyword.trim_start();
    [',', ';'].into_iter().find(|&separator| padded.starts_with(separator)).unwrap_or('\t')
}

/// Returns the first field, and the rest of the text after its separator.
fn first_field(text: &str, separator: char) -> Result<(String, &str), String> {
    let (plain, after) = text.split_once(separator).unwrap_or((text, ""));
    if !plain.trim_start().starts_with('"') {
        return Ok((plain.trim().to_owned(), after));
    }
    let mut field = String::new();
    let mut rest = text.trim_start();
    while let Some(opened) = rest.strip_prefix('"') {
        let (part, after) = opened.split_once('"').ok_or("a quote is not closed")?;
        field += part;
        rest = after;
        if rest.starts_with('"') {
            field.push('"'); // two quotes stand for one
        }
    }
    let (padding, after) = rest.split_once(separator).unwrap_or((rest, ""));
    if !padding.trim().is_empty() {
        return Err("there is more text after a closing quote".to_owned());
    }
    Ok((field.trim().to_owned(), after))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_lines_own_separator_splits() {
        assert_eq!(split("name,A; B,,").unwrap(), ["name", "A; B"]);
        assert_eq!(split("name\tA, B\t").unwrap(), ["name", "A, B"]);
        assert_eq!(split("\t\"plains\"\t; 3 ;\t\"2\"").unwrap(), ["plains", "3", "2"]);
        assert_eq!(split("plains,,3").unwrap(), ["plains", "", "3"]);
        assert!(split(" ; ;\"\"").unwrap().is_empty());
    }

    #[test]
    fn what_is_written_reads_back() {
        for name in ["Vesta", "a,b", "\"", "say \"hi\"; go", ";", "é\"\""] {
            assert_eq!(
                split(&format!("name,{}", crate::text::csv::field(name))).unwrap(),
                ["name", name]
            );
        }
    }
}
