//! Things that are worth saying, but are no fault.

/// Declares the enum `Note` and its texts from one list, so that they stay in the same order.
macro_rules! notes {
    ($($name:ident $text:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Note { $($name),* }

        const TEXTS: &[&str] = &[$($text),*];
    };
}

notes! {
    Shortened "Your program is slow to run, so the check was shortened to a few games for each \
        rule. For the whole check, add --games 1500, or compile with cc."
    NoSanitizers "There was no working address sanitizer, so a read or write outside an array \
        may have gone unseen. Try another compiler with CC, or free some disk space or memory."
    NoFilling "Your compiler cannot fill unset variables, so an uninitialised one may have gone \
        unseen. gcc 12 and clang 8 can."
    Stderr "Your program writes to stderr. We allow that, but the autotest fails any test in \
        which it happens. Take it out before you submit."
    ExitStatus "Your program ends with an exit status other than 0. The autotest ignores that, but \
        main should return 0 when nothing has gone wrong."
    LaterTrouble "After the part that was checked, your program crashed. \
        Check a later stage to see it."
    BeyondStage "An input goes on to rules of a later stage. Its output was not compared from \
        there."
    LastBit "In an input, the last bit of a double decides what is printed. Right programs \
        differ there, so its output was not compared from there."
    PlacementsNeedQ "Open rule: your placements end at q, but no longer with the input. Stage 1 \
        asked for that, and its autotests may still do so."
    NoLastBoard "Open rule: you print the winning or losing message with no last board. We print \
        the board first, and the autotest may want that too."
    NegativeOxygen "Open rule: you show oxygen below zero as 0.00. We show the negative number."
    BadDirection "Open rule: your output differs from ours after h or t with a bad direction. We \
        read all of the arguments, then refuse the command."
    PortalLimit "Open rule: you allow more than 8 pairs of portals. We read the limit of 16 as \
        tiles, but it may mean pairs."
    LeakyTrip "Open rule: your portals cost a leaking suit a different amount. We charge the \
        rate for each portal, but it may be 1."
    LostInChain "Open rule: your figures differ after oxygen runs out inside a chain of portals. \
        We charge the whole trip, and leave any cheese at its end."
    CutShort "Open rule: an input ends at a prompt or inside a command, and you go on. We stop \
        in silence."
    HugeNumber "Open rule: you treat a number too large for an int differently. C leaves that \
        undefined."
}

impl Note {
    /// Whether it is about a rule that the assignment leaves open. Those come last in the list.
    pub fn is_open_rule(self) -> bool {
        self >= Note::PlacementsNeedQ
    }

    /// A few words for a table, if the note says that the check was weaker than usual.
    pub fn weakness(self) -> Option<&'static str> {
        match self {
            Note::Shortened => Some("fewer games"),
            Note::NoSanitizers => Some("no address sanitizer"),
            Note::NoFilling => Some("no test for unset variables"),
            _ => None,
        }
    }

    pub fn text(self) -> &'static str {
        TEXTS[self as usize]
    }
}
