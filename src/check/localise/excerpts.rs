//! Picks the likeliest lines, and joins neighbours into excerpts.

use super::Span;
use super::outline::{Outline, Statement};

const MOST_LINES: usize = 14;
const MOST_EXCERPTS: usize = 3;
const MOST_CONSTANTS: usize = 2;
/// Spans with no more than this many lines between them are shown as one.
const LONGEST_GAP: usize = 4;

/// The excerpts, best first. A constant comes straight after the first excerpt that uses it.
pub fn hint(outline: &Outline, scores: &[f64]) -> Vec<Span> {
    let mut order: Vec<_> = (0..scores.len()).filter(|&index| scores[index] > 0.0).collect();
    order.sort_by(|&one, &other| scores[other].total_cmp(&scores[one]));
    let ranked = order.into_iter().map(|index| &outline.statements[index]);
    let (constants, code): (Vec<_>, Vec<_>) = ranked.partition(|statement| statement.is_constant());
    let excerpts = excerpts(code.iter().map(|statement| &statement.span));

    let first_user = |constant: &Statement| {
        let name = constant.defined_name()?;
        let uses_it = |excerpt: &Span| {
            code.iter().any(|statement| statement.has(name) && excerpt.holds(&statement.span))
        };
        Some((excerpts.iter().position(uses_it)?, constant.span.clone()))
    };
    let constants = constants.into_iter().filter_map(first_user).take(MOST_CONSTANTS);
    let mut hint: Vec<_> = excerpts.iter().cloned().enumerate().chain(constants).collect();
    hint.sort_by_key(|&(excerpt, _)| excerpt);
    hint.into_iter().map(|(_, span)| span).collect()
}

/// `ranked` and the result are best first.
fn excerpts<'a>(ranked: impl Iterator<Item = &'a Span>) -> Vec<Span> {
    let mut chosen = Vec::new();
    for span in ranked {
        let more = with_span(&chosen, span);
        let lines: usize = more.iter().map(|span| span.last + 1 - span.first).sum();
        if lines <= MOST_LINES && more.len() <= MOST_EXCERPTS {
            chosen = more;
        }
    }
    chosen
}

/// The span joins any excerpts that it is near, in the place of the best of them.
fn with_span(excerpts: &[Span], span: &Span) -> Vec<Span> {
    let place = excerpts.iter().position(|excerpt| are_near(excerpt, span));
    let (near, mut others): (Vec<_>, Vec<_>) =
        excerpts.iter().cloned().partition(|excerpt| are_near(excerpt, span));
    let mut joined = span.clone();
    for excerpt in near {
        joined.first = joined.first.min(excerpt.first);
        joined.last = joined.last.max(excerpt.last);
    }
    others.insert(place.unwrap_or(others.len()), joined);
    others
}

fn are_near(one: &Span, other: &Span) -> bool {
    let gap = one.first.max(other.first).saturating_sub(one.last.min(other.last) + 1);
    one.file == other.file && one.function == other.function && gap <= LONGEST_GAP
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(lines: &[usize]) -> Vec<(usize, usize)> {
        let span = |&line| Span { file: 0, first: line, last: line, function: None };
        let ranked: Vec<_> = lines.iter().map(span).collect();
        excerpts(ranked.iter()).iter().map(|span| (span.first, span.last)).collect()
    }

    #[test]
    fn neighbours_join_and_the_best_stays_first() {
        assert_eq!(chosen(&[50, 10, 54, 52]), [(50, 54), (10, 10)]);
    }

    #[test]
    fn excerpts_and_lines_each_have_a_limit() {
        assert_eq!(chosen(&[10, 20, 30, 40]), [(10, 10), (20, 20), (30, 30)]);
        assert_eq!(chosen(&Vec::from_iter(1..99)), [(1, MOST_LINES)]);
    }

    #[test]
    fn only_two_constants_are_quoted_and_only_after_a_line_that_uses_them() {
        let mut outline = Outline::default();
        let source =
            "#define A 1\n#define B 2\n#define C 3\n#define D 4\nf() {\nx = B + C + D;\ny = A;\n}";
        outline.add(0, source.as_bytes());
        let hint = hint(&outline, &[9.0, 2.0, 3.0, 4.0, 1.0, 0.0]);
        assert_eq!(Vec::from_iter(hint.iter().map(|span| span.first)), [6, 4, 3]);
    }
}
