//! Tells a fault in the text from a fault in the game: with the right allowance, the outputs
//! come back into step.

use super::compare::*;
use crate::moonlander::print_board::{AFTER_FIGURES, BEFORE_FIGURES, GLYPHS, RULE, TITLE};

/// The steps after a difference that must agree, for it to have been only text.
const LOOKAHEAD: usize = 3;
const LONGEST_SPELLING: usize = 120;

/// The allowance that takes the comparison furthest, if any takes it past the next piece too.
pub fn remedy(comparer: &Comparer, difference: &Difference, judged: usize) -> Option<Allowance> {
    let reach = |allowance: &Allowance| {
        let allowances = &[comparer.allowances, std::slice::from_ref(allowance)].concat();
        let mut again = Comparer { allowances, notes: Default::default(), ..*comparer };
        let steps = difference.step..judged.min(difference.step + 1 + LOOKAHEAD);
        again
            .compare(steps, difference.step_began)
            .err()
            .map_or(usize::MAX, |next| next.expected.start)
    };
    let piece = &comparer.trace.output[difference.expected.clone()];
    let line = lines(&comparer.actual[difference.actual..]).next().unwrap_or_default();
    let mut candidates = spellings(piece, line);
    candidates.push(Allowance::StrayText);
    if piece == RULE.as_bytes() {
        candidates.push(Allowance::NoLastNewline);
    }
    // Of equals, the last is taken.
    candidates.into_iter().max_by_key(reach).filter(|best| reach(best) > difference.expected.end)
}

/// Each way in which `line` could be this piece with one of its fixed texts spelt otherwise.
fn spellings(piece: &[u8], line: &[u8]) -> Vec<Allowance> {
    let mut found = Vec::new();
    for right in fixed_texts() {
        let Some(start) = position(piece, right) else { continue };
        let Some(rest) = line.strip_prefix(&piece[..start]) else { continue };
        for length in 0..=rest.len().min(LONGEST_SPELLING) {
            let theirs = &rest[..length];
            let is_fair = if right == piece {
                may_spell_whole_piece(right, theirs, rest)
            } else {
                may_spell_part_of_board(right, theirs)
            };
            if is_fair {
                found.push(Allowance::Spelling(right.to_vec(), theirs.to_vec()));
            }
        }
    }
    found
}

/// All that the game prints, but for its figures.
fn fixed_texts() -> Vec<&'static [u8]> {
    let labels = BEFORE_FIGURES.map(|label| label.trim_start_matches('\n'));
    let texts = messages().chain([RULE, TITLE, AFTER_FIGURES]).chain(labels);
    texts.map(str::as_bytes).chain(GLYPHS.iter().map(|glyph| &glyph[..])).collect()
}

/// A verdict that is missing, or another text of the game in its place, is a wrong game.
/// `theirs` is the start of `line`.
fn may_spell_whole_piece(right: &[u8], theirs: &[u8], line: &[u8]) -> bool {
    if theirs.is_empty() {
        return !VERDICTS.iter().any(|verdict| verdict.as_bytes() == right);
    }
    theirs.starts_with(right.trim_ascii_end()) || !begins_with_game_text(line)
}

/// A wrong tile or a wrong figure must not pass for a spelling.
fn may_spell_part_of_board(right: &[u8], theirs: &[u8]) -> bool {
    let is_glyph = |text: &[u8]| GLYPHS.iter().any(|glyph| glyph[..] == *text);
    if is_glyph(right) {
        !is_glyph(theirs)
    } else {
        !theirs.iter().any(|byte| b"-.0123456789".contains(byte))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::inputs::trace::{PlacementsEnd, Trace};
    use crate::moonlander::{Reading, protocol::WON};

    /// The allowance for the right output of a short win with this edit made throughout.
    fn remedy_for(old: &str, new: &str) -> Option<Allowance> {
        let input = "4 4\nc 4 6\nq\n1\n9\n4 7\nx\na\na\n".to_owned();
        let trace = Trace::of("", input, PlacementsEnd::AtQ, Reading::OURS).unwrap();
        let actual = String::from_utf8_lossy(&trace.output).replace(old, new).into_bytes();
        let mut comparer = Comparer {
            trace: &trace,
            actual: &actual,
            exact: false,
            allowances: &[],
            notes: [].into(),
        };
        let difference = comparer.compare(0..trace.steps.len(), 0).unwrap_err();
        remedy(&comparer, &difference, trace.steps.len())
    }

    #[test]
    fn wrong_text_is_allowed_for() {
        let spelling =
            |right: &str, theirs: &str| Some(Allowance::Spelling(right.into(), theirs.into()));
        let target = "Please enter the target qty of cheese: ";
        assert_eq!(remedy_for(target, "Target?"), spelling(target, "Target?"));
        assert_eq!(remedy_for(target, ""), spelling(target, ""));
        assert_eq!(remedy_for("<(]", "<[]"), spelling("<(]", "<[]"));
        assert_eq!(remedy_for("Oxy: ", "Air: "), spelling("Oxy: ", "Air: "));
        assert_eq!(remedy_for("Oxy", "row 3\nOxy"), Some(Allowance::StrayText));
        assert_eq!(remedy_for("won!\n", "won!\n\n"), Some(Allowance::StrayText));
        assert_eq!(remedy_for("won!\n", "won!"), spelling(WON, WON.trim_end()));
    }

    #[test]
    fn a_wrong_game_is_not() {
        for (old, new) in [
            ("Oxy: 8", "Oxy: 18"),
            ("<(]", "^^^"),
            ("<(]", "   "),
            ("Command not recognised!\n", ""),
            ("Congratulations, you won!\n", "Sorry, you ran out of oxygen and lost!\n"),
        ] {
            assert_eq!(remedy_for(old, new), None, "{old} as {new}");
        }
    }
}
