//! Names what is wrong in a failure, whatever input showed it.

use super::boards::Boards;
use super::compare::message_at;
use super::failure::Failure;
use crate::check::Ending;
use crate::check::run::place::Place;

#[derive(Clone, Debug, PartialEq)]
pub enum Symptom {
    /// A tile of the board is wrong.
    Tile,
    /// The tiles are right, and this is the first wrong figure, as an index of `FIGURE_NAMES`.
    Figure(usize),
    /// Each of these two figures has the other's value, and the rest of the board is right.
    SwappedFigures(usize, usize),
    /// This prompt or message of the game is out of place, missing or misspelt.
    Message(&'static str),
    /// A board is missing, extra or badly laid out, or there is text that is not the game's.
    OtherText,
    /// A memory checker reported an error, at this line if it gave one.
    MemoryError(Option<Place>),
    Crash,
    /// It timed out, or printed without end.
    NeverEnds,
}

impl Symptom {
    pub fn of(failure: &Failure) -> Symptom {
        let run = &failure.run;
        // Wrong output is only a side effect of these.
        if let Some(error) = &run.memory_error {
            return Symptom::MemoryError(error.place.clone());
        }
        if failure.difference.is_none() || failure.is_cut_off() {
            return match run.ending {
                Ending::Crashed(_) => Symptom::Crash,
                _ => Symptom::NeverEnds,
            };
        }
        if let Some(boards) = failure.boards() {
            return Symptom::in_boards(&boards);
        }
        let (expected, actual) = failure.pieces();
        message_at(actual).or(message_at(expected)).map_or(Symptom::OtherText, Symptom::Message)
    }

    /// Whether two separate mistakes are most unlikely both to have it.
    pub fn is_distinctive(&self) -> bool {
        matches!(self, Symptom::SwappedFigures(..) | Symptom::MemoryError(Some(_)))
    }

    fn in_boards(boards: &Boards) -> Symptom {
        // By value, as the figures are printed with different numbers of decimals.
        let is_shown_at = |figure: usize, place: usize| {
            boards.expected.figures[figure].parse::<f64>() == boards.actual.figures[place].parse()
        };
        match boards.figures[..] {
            _ if !boards.tiles.is_empty() => Symptom::Tile,
            [one, other] if is_shown_at(one, other) && is_shown_at(other, one) => {
                Symptom::SwappedFigures(one, other)
            }
            _ => Symptom::Figure(boards.figures[0]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::moonlander::protocol::UNKNOWN;

    fn symptom(old: &str, new: &str) -> Symptom {
        Symptom::of(&Failure::example("0 0\nq\n1\n9\n6 6\nw\nx\n", old, new))
    }

    #[test]
    fn each_kind_of_wrong_output_has_its_name() {
        assert_eq!(symptom("|0.0|", "|   |"), Symptom::Tile);
        assert_eq!(symptom("8.00 / 9.00", "9.00 / 9.00"), Symptom::Figure(2));
        assert_eq!(symptom("8.00 / 9.00", "7.00 / 8.00"), Symptom::Figure(2));
        assert_eq!(symptom("8.00 / 9.00", "9.00 / 8.00"), Symptom::SwappedFigures(2, 3));
        assert_eq!(symptom(UNKNOWN, ""), Symptom::Message(UNKNOWN));
        assert_eq!(symptom("Oxy: 8", "here\nOxy: 8"), Symptom::OtherText);
    }

    #[test]
    fn output_that_only_stops_is_named_by_the_ending() {
        let mut failure = Failure::example("0 0\nq\n1\n9\n6 6\nx\n", UNKNOWN, "");
        failure.run.ending = Ending::Crashed(11);
        assert_eq!(Symptom::of(&failure), Symptom::Crash);
        failure.run.ending = Ending::EndlessStderr;
        assert_eq!(Symptom::of(&failure), Symptom::NeverEnds);
    }
}
