//! Writes JSON on one line, in printable ASCII, so that it is safe on a terminal too.

/// Each value must already be JSON, such as the result of `string` or `list`.
pub fn object<K: AsRef<[u8]>>(fields: impl IntoIterator<Item = (K, String)>) -> String {
    let fields: Vec<_> =
        fields.into_iter().map(|(key, value)| format!("{}: {value}", string(key))).collect();
    format!("{{{}}}", fields.join(", "))
}

pub fn list(values: impl IntoIterator<Item = String>) -> String {
    let values: Vec<_> = values.into_iter().collect();
    format!("[{}]", values.join(", "))
}

pub fn or_null(value: Option<impl ToString>) -> String {
    value.map_or("null".to_owned(), |value| value.to_string())
}

/// A JSON string. JSON's `\u` escapes are UTF-16 code units, so an emoji takes two.
pub fn string(bytes: impl AsRef<[u8]>) -> String {
    let mut json = "\"".to_owned();
    for unit in String::from_utf8_lossy(bytes.as_ref()).encode_utf16() {
        match u8::try_from(unit) {
            Ok(b'\n') => json += r"\n",
            Ok(byte @ (b'"' | b'\\')) => json.extend(['\\', byte.into()]),
            Ok(byte @ b' '..=b'~') => json.push(byte.into()),
            _ => json += &format!("\\u{unit:04x}"),
        }
    }
    json + "\""
}

#[cfg(test)]
mod tests {
    #[test]
    fn any_bytes_make_a_valid_string() {
        assert_eq!(
            super::string(b"\"\\\n\x1b\xff\xf0\x9f\x8c\x95"),
            r#""\"\\\n\u001b\ufffd\ud83c\udf15""#
        );
    }
}
