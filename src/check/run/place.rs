//! A line of a student's source, as a compiler or a memory checker names it.

#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub file: String,
    pub line: usize,
}

impl Place {
    /// From `FILE:LINE` or `FILE:LINE:COLUMN`.
    pub fn parse(text: &str) -> Option<Place> {
        let numbered = |text: &str| {
            let (before, number) = text.rsplit_once(':')?;
            Some(Place { file: before.into(), line: number.parse().ok()? })
        };
        let place = numbered(text)?;
        Some(numbered(&place.file).unwrap_or(place))
    }
}
