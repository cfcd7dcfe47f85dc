//! Things that are worth saying, but are no fault.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Note {
    Shortened,
    LineEnds,
    DoubledReturn,
    Stderr,
    LaterTrouble,
    BeyondStage,
    LastBit,
    // The open rules, from here on.
    PlacementsNeedQ,
    NoLastBoard,
    NegativeOxygen,
    BadDirection,
    PortalLimit,
    LeakyTrip,
    LostInChain,
    CutShort,
    HugeNumber,
}

impl Note {
    pub fn is_open_rule(self) -> bool {
        self >= Note::PlacementsNeedQ
    }

    pub fn text(self) -> &'static str {
        match self {
            Note::Shortened => {
                "Your program is slow to run, so the check was shortened to a few \
                games for each rule. For the whole check, add --games 1500, or compile with cc."
            }
            Note::LineEnds => {
                "Spaces at the ends of lines, or CRLF line ends, had to be ignored, \
                as the autotest ignores them. --exact compares bytes."
            }
            Note::DoubledReturn => {
                "A line ends in \\r\\r\\n. We ignored that, but the autotest \
                does not. On Windows, print \\n alone."
            }
            Note::Stderr => {
                "Your program writes to stderr. We allow that, but the autotest fails \
                any test in which it happens. Take it out before you submit."
            }
            Note::LaterTrouble => {
                "After the part that was checked, your program crashed or did \
                not end well. Check a later stage to see it."
            }
            Note::BeyondStage => {
                "An input goes on to rules of a later stage. Its output was not \
                compared from there."
            }
            Note::LastBit => {
                "In an input, the last bit of a double decides what is printed. Right \
                programs differ there, so its output was not compared from there."
            }
            Note::PlacementsNeedQ => {
                "Open rule: your placements end at q, but no longer with the \
                input. Stage 1 asked for that, and its autotests may still do so."
            }
            Note::NoLastBoard => {
                "Open rule: you print the winning or losing message with no last \
                board. We print the board first, and the autotest may want that too."
            }
            Note::NegativeOxygen => {
                "Open rule: you show oxygen below zero as 0.00. We show the \
                negative number."
            }
            Note::BadDirection => {
                "Open rule: your output differs from ours after h or t with a \
                bad direction. We read all of the arguments, then refuse the command."
            }
            Note::PortalLimit => {
                "Open rule: you allow more than 8 pairs of portals. We read the \
                limit of 16 as tiles, but it may mean pairs."
            }
            Note::LeakyTrip => {
                "Open rule: your portals cost a leaking suit a different amount. We \
                charge the rate for each portal, but it may be 1."
            }
            Note::LostInChain => {
                "Open rule: your figures differ after oxygen runs out inside a \
                chain of portals. We charge the whole trip, and leave any cheese at its end."
            }
            Note::CutShort => {
                "Open rule: an input ends at a prompt or inside a command, and you \
                go on. We stop in silence."
            }
            Note::HugeNumber => {
                "Open rule: you treat a number too large for an int differently. \
                C leaves that undefined."
            }
        }
    }
}
