//! One line of a level file, as editors and spreadsheets write it.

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

/// Quotes are no guard. A spreadsheet that splits at `;` or a tab even begins a cell inside them.
pub fn holds_formula(field: &str) -> bool {
    field.split([';', '\t']).any(|cell| cell.trim_start().starts_with(['=', '+', '-', '@']))
}

/// The first field is a keyword, so whatever ends it is the separator.
/// A tab before a comma or a semicolon is only padding.
fn separator_of(line: &str) -> char {
    let after_keyword = &line[line.find(SEPARATORS).unwrap_or(line.len())..];
    let padded = after_keyword.trim_start();
    if padded.starts_with(',') {
        ','
    } else if padded.starts_with(';') {
        ';'
    } else {
        '\t'
    }
}

/// The field, and what follows its separator.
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
    match rest.split_once(separator).unwrap_or((rest, "")) {
        (padding, after) if padding.trim().is_empty() => Ok((field.trim().to_owned(), after)),
        _ => Err("there is more text after a closing quote".to_owned()),
    }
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
