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

/// The strings in the first list of this name. They must hold no `"`.
pub fn strings(json: &str, name: &str) -> Vec<String> {
    let pieces: Vec<_> = json.split_once(&format!("\"{name}\": ")).unwrap().1.split('"').collect();
    let items = pieces.chunks(2).take_while(|pair| !pair[0].contains(']'));
    items.map(|pair| unescape(pair[1])).collect()
}

/// Turns each `\uXXXX` back into its character, and leaves other escapes alone.
pub fn unescape(text: &str) -> String {
    let mut pieces = text.split("\\u");
    let mut units: Vec<_> = pieces.next().unwrap().encode_utf16().collect();
    for piece in pieces {
        units.push(u16::from_str_radix(&piece[..4], 16).unwrap());
        units.extend(piece[4..].encode_utf16());
    }
    String::from_utf16(&units).unwrap()
}

/// Undoes all the escapes that `check` writes.
pub fn decode(text: &str) -> String {
    let by_number = text.replace(r"\\", r"\u005c").replace(r"\n", "\n").replace("\\\"", "\"");
    unescape(&by_number)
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
