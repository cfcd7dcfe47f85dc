//! Picks the likeliest statements, each with the condition that guards it, and joins neighbours
//! into excerpts.

use std::iter::successors;

use super::Span;
use super::outline::{Outline, Statement};

/// The last of them is kept for a constant.
const MOST_LINES: usize = 16;
const MOST_CONSTANTS: usize = 2;
const MOST_FUNCTIONS: usize = 4;
/// Spans with no more than this many lines between them are shown as one.
const LONGEST_GAP: usize = 1;

/// The excerpts of each function stand together, with the likeliest function first. The constants
/// that they use come last.
pub fn hint(outline: &Outline, scores: &[f64]) -> Vec<Span> {
    let mut order: Vec<_> = (0..scores.len()).filter(|&index| scores[index] > 0.0).collect();
    order.sort_by(|&one, &other| scores[other].total_cmp(&scores[one]));
    order.sort_by_key(|&index| outline.statements[index].is_constant());
    let mut code: Vec<&Statement> = Vec::new();
    let mut constants = Vec::new();
    for statement in order.into_iter().map(|index| &outline.statements[index]) {
        let mut more_code = code.clone();
        let mut more_constants = constants.clone();
        if !statement.is_constant() {
            more_code.extend(with_guard(outline, statement));
        } else if code.iter().any(|user| user.uses(statement)) {
            more_constants.push(statement);
        }
        let spans = excerpts(&[&more_code[..], &more_constants].concat());
        let lines: usize = spans.iter().map(|span| span.last + 1 - span.first).sum();
        let functions = spans.chunk_by(Span::is_in_same_function).count();
        if lines + usize::from(more_constants.is_empty()) <= MOST_LINES
            && more_constants.len() <= MOST_CONSTANTS
            && functions <= MOST_FUNCTIONS + more_constants.len().min(1)
        {
            (code, constants) = (more_code, more_constants);
        }
    }
    excerpts(&[code, constants].concat())
}

/// An `else` or a `case` means nothing without its own head, so that comes too.
fn with_guard<'a>(outline: &'a Outline, statement: &'a Statement) -> Vec<&'a Statement> {
    let guard = |inner: &&Statement| inner.guard.map(|index| &outline.statements[index]);
    let outwards =
        successors(guard(&statement), |inner| guard(inner).filter(|_| inner.is_branch()));
    [statement].into_iter().chain(outwards).collect()
}

/// `statements` are best first.
fn excerpts(statements: &[&Statement]) -> Vec<Span> {
    let spans = || statements.iter().map(|statement| &statement.span);
    let mut sorted: Vec<_> = spans().collect();
    sorted
        .sort_by_key(|span| (spans().position(|best| best.is_in_same_function(span)), span.first));
    let mut joined: Vec<Span> = Vec::new();
    for span in sorted {
        // Whatever stands between two constants has nothing to do with them.
        let gap = if span.function.is_some() { LONGEST_GAP } else { 0 };
        match joined.last_mut() {
            Some(last) if last.is_in_same_function(span) && span.first <= last.last + gap + 1 => {
                last.last = last.last.max(span.last);
            }
            _ => joined.push(span.clone()),
        }
    }
    joined
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The lines of each excerpt, when the statements that begin on these lines are likely in turn.
    fn chosen(source: &str, likely: &[usize]) -> Vec<(usize, usize)> {
        let mut outline = Outline::default();
        outline.add(0, source.replace(" / ", "\n").as_bytes());
        let score = |statement: &Statement| {
            let rank = likely.iter().position(|&line| line == statement.span.first);
            rank.map_or(0.0, |rank| 1.0 / (rank + 1) as f64)
        };
        let scores: Vec<_> = outline.statements.iter().map(score).collect();
        hint(&outline, &scores).iter().map(|span| (span.first, span.last)).collect()
    }

    #[test]
    fn neighbours_join_and_the_best_function_comes_first() {
        let source = "f() { / a; / } / g() { / b; / c; / d; / e; / e; / e; / h; / }";
        assert_eq!(chosen(source, &[11, 2, 5, 7]), [(5, 7), (11, 11), (2, 2)]);
    }

    #[test]
    fn lines_and_functions_each_have_a_limit() {
        let all = Vec::from_iter(1..99);
        assert_eq!(chosen(&format!("f() {{{}}}", "a; / ".repeat(98)), &all), [(1, MOST_LINES - 1)]);
        let functions: String = (0..9).map(|number| format!("f{number}() {{ a; }} / ")).collect();
        assert_eq!(chosen(&functions, &all).len(), MOST_FUNCTIONS);
    }

    #[test]
    fn only_two_constants_are_quoted_and_only_with_a_line_that_uses_them() {
        let source =
            "#define A 1 / #define B 2 / #define C 3 / #define D 4 / f() { / x = B + C + D; / }";
        assert_eq!(chosen(source, &[6, 1, 4, 3, 2]), [(6, 6), (3, 4)]);
    }

    #[test]
    fn a_statement_comes_with_the_condition_that_led_there() {
        let gap = "a; / a; / a; / a; / ";
        let source = format!(
            "f() {{ / if (x) {{ / {gap}b; / }} else {{ / {gap}c; / }} / {gap}return 0; / }}"
        );
        assert_eq!(chosen(&source, &[7]), [(2, 2), (7, 7)]);
        assert_eq!(chosen(&source, &[13]), [(2, 2), (8, 8), (13, 13)]);
        assert_eq!(chosen(&source, &[19]), [(2, 2), (19, 19)]);
        let source = format!("f() {{ / switch (x) {{ / {gap}case 1: / {gap}b; / }} / }}");
        assert_eq!(chosen(&source, &[12]), [(2, 2), (7, 7), (12, 12)]);
    }
}
