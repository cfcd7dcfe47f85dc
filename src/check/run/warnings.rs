//! Picks out the compiler's warnings that often explain a beginner's fault.

use super::place::Place;
use crate::text::escape;

pub const FLAGS: &str = "-Wall -Wempty-body";

/// How the flag of each useful warning begins, for gcc and clang.
const USEFUL: [&str; 17] = [
    "-Wformat",
    "-Wuninitialized",
    "-Wmaybe-uninitialized",
    "-Wsometimes-uninitialized",
    "-Wparentheses",
    "-Warray-bounds",
    "-Wempty-body",
    // `x == y;`
    "-Wunused-value",
    "-Wunused-comparison",
    // A missing `return`, and `void main`.
    "-Wreturn-type",
    "-Wreturn-mismatch",
    "-Wmain",
    // The course's compiler accepts these, but newer ones refuse them.
    "-Wimplicit-function-declaration",
    "-Wimplicit-int",
    "-Wint-conversion",
    "-Wincompatible-pointer-types",
    "-Wincompatible-function-pointer-types",
];

pub struct Warning {
    pub place: Place,
    /// The compiler's words, which end with the flag in brackets.
    pub text: String,
    /// The variable that may be used before it is set, if the warning is about one.
    pub unset_variable: Option<String>,
}

pub fn useful(message: &str) -> Vec<Warning> {
    message.lines().filter_map(useful_warning).collect()
}

fn useful_warning(line: &str) -> Option<Warning> {
    let (place, text) = line.split_once(": warning: ")?;
    let (_, flag) = text.rsplit_once('[')?;
    // gcc also uses this flag for `a && b || c`, which is seldom a mistake.
    let is_about_grouping = flag.starts_with("-Wparentheses") && !text.contains("assignment");
    if is_about_grouping || !USEFUL.iter().any(|useful| flag.starts_with(useful)) {
        return None;
    }
    let quoted = text.split(['\'', '‘', '’']).nth(1);
    let unset_variable = quoted.filter(|_| flag.ends_with("uninitialized]")).map(String::from);
    Some(Warning { place: Place::parse(place)?, text: escape(text), unset_variable })
}

#[cfg(test)]
mod tests {
    use super::useful;

    fn lines_kept(message: &str) -> Vec<usize> {
        useful(message).iter().map(|warning| warning.place.line).collect()
    }

    #[test]
    fn gccs_useful_warnings_are_kept_with_their_flags() {
        let message = "\
w.c:4:6: warning: return type of 'main' is not 'int' [-Wmain]
w.c:6:5: warning: statement with no effect [-Wunused-value]
w.c:9:18: warning: implicit declaration of function 'abs' [-Wimplicit-function-declaration]
w.c:10:7: warning: suggest parentheses around assignment used as truth value [-Wparentheses]
w.c:11:16: warning: suggest parentheses around '&&' within '||' [-Wparentheses]
w.c:2:33: warning: control reaches end of non-void function [-Wreturn-type]";
        assert_eq!(lines_kept(message), [4, 6, 9, 10, 2]);
        assert_eq!(useful(message)[1].text, "statement with no effect [-Wunused-value]");
    }

    #[test]
    fn clangs_useful_warnings_are_kept() {
        let message = "\
w.c:2:33: warning: non-void function does not return a value in all control paths [-Wreturn-type]
w.c:3:1: warning: type specifier missing, defaults to 'int' [-Wimplicit-int]
w.c:4:1: warning: return type of 'main' is not 'int' [-Wmain-return-type]
w.c:6:5: warning: equality comparison result unused [-Wunused-comparison]
w.c:11:16: warning: '&&' within '||' [-Wlogical-op-parentheses]
w.c:11:16: note: place parentheses around the '&&' expression to silence this warning
w.c:11:24: warning: variable 'u' is uninitialized when used here [-Wuninitialized]";
        assert_eq!(lines_kept(message), [2, 3, 4, 6, 11]);
        let unset = useful(message).into_iter().filter_map(|warning| warning.unset_variable);
        assert_eq!(Vec::from_iter(unset), ["u"]);
    }
}
