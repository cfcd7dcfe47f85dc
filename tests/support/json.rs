//! Just enough to read `check`'s JSON.

/// The value of each string field of this name, still escaped.
pub fn fields<'a>(json: &'a str, name: &str) -> Vec<&'a str> {
    let end = |rest: &str| {
        let mut is_escaped = false;
        rest.find(|character| {
            let is_end = character == '"' && !is_escaped;
            is_escaped = character == '\\' && !is_escaped;
            is_end
        })
    };
    let start = format!("\"{name}\": \"");
    json.split(&start).skip(1).map(|rest| &rest[..end(rest).unwrap()]).collect()
}

/// What one of the maps from stages holds for a stage, as it is written.
pub fn of_stage<'a>(json: &'a str, map: &str, stage: &str) -> &'a str {
    let map = json.split_once(&format!("\"{map}\": {{")).unwrap().1;
    let value = map.split_once(&format!("\"{stage}\": ")).unwrap().1;
    if value.starts_with('{') {
        value.split_inclusive('}').next().unwrap()
    } else {
        value.split([',', '}']).next().unwrap().trim_matches('"')
    }
}
