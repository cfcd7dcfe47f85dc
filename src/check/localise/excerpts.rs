//! Picks as many of the likeliest lines as there is room for, and joins neighbours into excerpts.

use super::Span;

const MOST_SOURCE_LINES: usize = 24;
const MOST_EXCERPTS: usize = 3;
/// Spans with no more than this many lines between them are shown as one.
const LONGEST_GAP: usize = 4;

/// `ranked` and the result are best first. Each excerpt needs one line of the `room` for a heading.
pub fn excerpts(ranked: &[Span], room: usize) -> Vec<Span> {
    let mut chosen = Vec::new();
    for span in ranked {
        let more = with_span(&chosen, span);
        let lines: usize = more.iter().map(|span| span.last + 1 - span.first).sum();
        if lines <= MOST_SOURCE_LINES && more.len() <= MOST_EXCERPTS && lines + more.len() <= room {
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

    fn chosen(lines: &[usize], room: usize) -> Vec<(usize, usize)> {
        let span = |&line| Span { file: 0, first: line, last: line, function: None };
        let ranked: Vec<_> = lines.iter().map(span).collect();
        excerpts(&ranked, room).iter().map(|span| (span.first, span.last)).collect()
    }

    #[test]
    fn neighbours_join_and_the_best_stays_first() {
        assert_eq!(chosen(&[50, 10, 54, 52], 99), [(50, 54), (10, 10)]);
    }

    #[test]
    fn headings_count_against_the_room_and_source_lines_have_their_own_limit() {
        assert_eq!(chosen(&[50, 10, 51], 3), [(50, 51)]);
        assert_eq!(chosen(&[50], 1), []);
        assert_eq!(chosen(&[10, 20, 30, 40], 99), [(10, 10), (20, 20), (30, 30)]);
        assert_eq!(chosen(&Vec::from_iter(1..99), 99), [(1, 24)]);
    }
}
