//! The rules in plain words, and which of them a step of a game calls on.

use super::stage::Stage;
use crate::moonlander::board::Entity;
use crate::moonlander::command::Command;
use crate::moonlander::event::Event;
use crate::moonlander::game::Outcome;
use crate::moonlander::prompt::Prompt;
use crate::moonlander::setup::{Obstacle, Placement};
use crate::moonlander::turn::{Action, Effect, Refusal, Turn, Visit};

/// Declares each rule once, with its stage and its words.
macro_rules! rules {
    ($($name:ident, $stage:ident, $text:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Rule { $($name),* }

        impl Rule {
            pub fn stage(self) -> Stage {
                match self { $(Rule::$name => Stage::$stage),* }
            }

            pub fn text(self) -> &'static str {
                match self { $(Rule::$name => $text),* }
            }
        }
    };
}

rules! {
    NoCrash, Lander, "A program must not crash.";
    Finishes, Lander, "A program must finish once its input is used up.";
    ExitStatus, Lander, "A program must end with exit status 0, even after a lost game.";
    Layout, Lander, "The board is printed in one exact layout. Oxygen and capacity have 2 \
        decimal places, and the rate has 6.";
    LanderPrompt, Lander, "The program begins with the prompt for the lander, word for word, \
        with no newline after it.";
    Lander, Lander, "The lander goes on the row and column that were typed, and the board is \
        printed with no player, no cheese, no oxygen and a rate of 1.";
    DefaultLander, Lander, "If the lander's row or column is off the board, both become 4.";
    TerrainPrompt, Terrain, "After the first board comes the prompt for cheese and rocks, word \
        for word, on a line of its own.";
    Place, Terrain, "c ROW COL places cheese and r ROW COL a rock, on any empty tile. The board \
        is printed once, when the placements end.";
    Skip, Terrain, "During the placements, anything that is not a command is skipped in silence.";
    LargeRock, Validation, "R fills the rectangle from its first corner to its second, both \
        included, with rocks.";
    BadPlacement, Validation, "Cheese or a rock that is off the board, or on a tile that is not \
        empty, is refused with its own message, and nothing is placed.";
    BadLargeRock, Validation, "A large rock is refused whole, with one message, if any tile is off \
        the board or not empty, or if its first corner is below or right of its second.";
    SetUpPrompts, Player, "After q, the prompts for the target, the tank and the player are each \
        printed once, word for word, with no newline after them.";
    Target, Player, "The target is a whole number, 0 or more. One below 0 gets a message and is \
        read again, as often as needed, with no second prompt.";
    Tank, Player, "The tank's capacity is a double, 0 or more. One below 0 gets a message and is \
        read again, as often as needed, with no second prompt.";
    Player, Player, "The player starts on an empty tile of the board. Any other tile, cheese too, \
        gets a message and is read again, as often as needed, with no second prompt.";
    Start, Player, "The game starts with the banner and the board, a full tank and a rate of 1. \
        Nobody wins or loses before a turn.";
    Move, Moving, "w, a, s and d move the player one tile up, left, down and right, and then the \
        board is printed. Commands are read as scanf(\" %c\") reads them.";
    WhiteSpace, Moving, "White space between commands, newlines too, is skipped. Read a command \
        with scanf(\" %c\"), with the space.";
    Rounding, Player, "Oxygen and the rate are doubles, never floats. Each cost is one \
        subtraction, with no rounding or tolerance, and a moonquake's is exactly 0.2 * capacity. \
        On an ARM processor, as in a recent Mac, compile with -ffp-contract=off.";
    MoveCost, Moving, "Each move costs the rate in oxygen.";
    Unknown, Moving, "Anything that is not a command prints \"Command not recognised!\" and no \
        board, and costs nothing. Capital letters are not commands.";
    EndOfInput, Terrain, "At the end of input the program stops, and prints nothing more. Check \
        what scanf returns.";
    Edge, Collisions, "A move off the edge of the board is refused, and the board is printed.";
    Solid, Collisions, "A move onto a rock or the lander is refused, and the board is printed.";
    Refused, Collisions, "A refused command only prints the board: it has no cost, and brings no \
        refill, win or loss.";
    Refill, Collisions, "The tank is refilled after any action that ends on one of the 8 surface \
        tiles around the lander, diagonals included, and nowhere else.";
    PickUp, Cheese, "Moving onto cheese picks it up: the player holds one more, and the tile \
        becomes empty.";
    Deliver, Cheese, "Beside the lander, and nowhere else, all held cheese is delivered: it is \
        added to the lander's, and the player holds none.";
    Quit, Endings, "q quits at once, and prints nothing.";
    Win, Endings, "The game is won when an action ends beside the lander and the lander's cheese \
        is at least the target, whatever the oxygen. The board is printed, then the message, \
        and the program ends. A refused command never wins.";
    Lose, Endings, "The game is lost when an action leaves 0 oxygen or less, after any refill, \
        unless it wins. The board is printed, then the message, and the program ends. A \
        refused command never loses.";
    Quake, Quakes, "A moonquake turns everything clockwise, from (row, col) to (col, 9 - row): \
        every layer, the player, the lander with its refill zone, and the portals' links.";
    QuakeCost, Quakes, "A moonquake costs 0.2 times the tank's capacity.";
    Leak, Quakes, "Each moonquake multiplies the rate by 1.2.";
    LeakyCost, Quakes, "After a moonquake the suit leaks: an action costs the current rate, not 1.";
    Mend, Quakes, "The rate returns to 1 beside the lander, and nowhere else.";
    Dig, Layers, "h DIR digs a hole down beside the player and a hole up under it, on the next of \
        the 32 layers. It costs the rate.";
    BadDig, Layers, "Digging is refused, at no cost, unless the tile and the one under it both \
        exist and are empty. Layer 31 is the bottom.";
    WalkOnHole, Layers, "Walking onto a hole is a plain move: the player stays on that layer.";
    Jump, Layers, "j jumps one layer down from a hole down, or up from a hole up, and costs the \
        rate. The board shows the player's layer; only the surface has the lander.";
    BadJump, Layers, "A jump is refused, at no cost, unless the player stands on a hole.";
    Layers, Layers, "The set-up puts cheese and rocks on every layer. Cheese that is picked up \
        goes from its own layer only.";
    Open, Portals, "t DIR LAYER ROW COL opens two linked portals, one beside the player and one on \
        the named tile. It costs the rate.";
    BadOpen, Portals, "Opening portals is refused, at no cost, unless both tiles exist, are empty \
        and differ, and neither is the player's.";
    PortalLimit, Portals, "There is a limit of 16 portals, be that tiles or pairs, so 8 pairs \
        can always be opened. Going over it is refused, at no cost.";
    Trip, Portals, "Stepping onto either portal of a pair puts the player one step beyond its \
        partner, in the same direction, on the partner's layer. It costs the rate, and the \
        portals stay.";
    BlockedTrip, Portals, "A trip through portals is refused whole, at no cost, if its last tile \
        is off the board, a rock or the lander.";
    Chain, Portals, "If a portal leads onto another, the trip goes on through the whole chain. \
        Each portal costs the rate.";
    LostInChain, Portals, "If the oxygen runs out before a chain's last portal, the player is put \
        on the last tile and has lost, even beside the lander.";
}

/// The main rule comes first.
pub fn at_work(event: Event) -> Vec<Rule> {
    let mut rules = vec![main_rule(event)];
    if matches!(event, Event::Turn(_, Err(_))) {
        rules.push(Rule::Refused);
    }
    if let Event::Turn(_, Ok(Turn { effect, visit, outcome, .. })) = event {
        let also = [
            (visit.is_some(), Rule::Refill),
            (effect == Effect::PickedUpCheese, Rule::PickUp),
            (matches!(visit, Some(Visit { delivered: 1.., .. })), Rule::Deliver),
            (outcome == Some(Outcome::Won), Rule::Win),
            (outcome == Some(Outcome::Lost), Rule::Lose),
            (effect == Effect::RanOutBetweenPortals, Rule::LostInChain),
        ];
        for (applies, rule) in also {
            if applies {
                rules.push(rule);
            }
        }
    }
    rules
}

/// Of the rules at work, the one that the course brings in last.
pub fn latest(event: Event) -> Rule {
    at_work(event).into_iter().rev().max_by_key(|rule| rule.stage()).unwrap_or(main_rule(event))
}

pub fn main_rule(event: Event) -> Rule {
    match event {
        Event::Prompt(Prompt::Lander) => Rule::LanderPrompt,
        Event::Prompt(Prompt::Terrain) => Rule::TerrainPrompt,
        Event::Prompt(_) => Rule::SetUpPrompts,
        Event::Lander(tile) if tile.position().is_none() => Rule::DefaultLander,
        Event::Lander(_) => Rule::Lander,
        Event::Placed(Placement::LargeRock(..)) => Rule::LargeRock,
        Event::Placed(_) | Event::TerrainDone => Rule::Place,
        Event::NotPlaced(Placement::LargeRock(..)) => Rule::BadLargeRock,
        Event::NotPlaced(_) => Rule::BadPlacement,
        Event::Skipped(_) => Rule::Skip,
        Event::Target(_) => Rule::Target,
        Event::Capacity(_) => Rule::Tank,
        Event::Player(_) => Rule::Player,
        Event::Start => Rule::Start,
        Event::Turn(_, Ok(Turn { action: Action::Move { portals: 1, .. }, .. })) => Rule::Trip,
        Event::Turn(_, Ok(Turn { action: Action::Move { portals: 2.., .. }, .. })) => Rule::Chain,
        Event::Turn(command, Ok(_)) => of_command(command),
        Event::Turn(command, Err(refusal)) => of_refusal(command, refusal),
        Event::Unknown(_) => Rule::Unknown,
        Event::Quit => Rule::Quit,
        Event::CutShort | Event::EndOfInput => Rule::EndOfInput,
    }
}

pub fn of_command(command: Command) -> Rule {
    match command {
        Command::Move(_) => Rule::Move,
        Command::Quake => Rule::Quake,
        Command::Dig(_) => Rule::Dig,
        Command::Jump => Rule::Jump,
        Command::Portal(..) => Rule::Open,
    }
}

pub fn of_obstacle(obstacle: Obstacle) -> Rule {
    match obstacle {
        Obstacle::Holds(Entity::Rock | Entity::Lander) => Rule::Solid,
        _ => Rule::Edge,
    }
}

fn of_refusal(command: Command, refusal: Refusal) -> Rule {
    match (command, refusal) {
        (_, Refusal::Blocked { by, portals: 0 }) => of_obstacle(by),
        (_, Refusal::Blocked { .. }) => Rule::BlockedTrip,
        (_, Refusal::NotOnAHole) => Rule::BadJump,
        (_, Refusal::PortalLimit) => Rule::PortalLimit,
        (Command::Dig(_), _) => Rule::BadDig,
        _ => Rule::BadOpen,
    }
}

/// Something that differs, but is no fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Note {
    LineEnds,
    BeyondStage,
    BuiltEarly,
    NegativeOxygen,
    BadDirection,
    PortalLimit,
    LeakyTrip,
    LostInChain,
    CutShort,
    HugeNumber,
}

impl Note {
    pub fn text(self) -> &'static str {
        match self {
            Note::LineEnds => {
                "Spaces at the ends of lines, or CRLF line ends, had to be ignored, as the autotest \
                ignores them. --exact compares bytes."
            }
            Note::BeyondStage => {
                "An input goes on to rules of a later stage. Its output was not compared from there."
            }
            Note::BuiltEarly => {
                "Your program has begun on a rule of a later stage, and differs there. That was \
                 not counted; check a later stage to see it."
            }
            Note::NegativeOxygen => {
                "Open rule: you show oxygen below zero as 0.00. We show the negative number."
            }
            Note::BadDirection => {
                "Open rule: you treat h or t with a bad direction differently. We read all of the \
                arguments, then refuse the command."
            }
            Note::PortalLimit => {
                "Open rule: you allow more than 8 pairs of portals. We read the limit of 16 as tiles, \
                but it may mean pairs."
            }
            Note::LeakyTrip => {
                "Open rule: your portals cost a leaking suit a different amount. We charge the rate for \
                each portal, but it may be 1."
            }
            Note::LostInChain => {
                "Open rule: your figures differ after oxygen runs out inside a chain of portals. We \
                charge the whole trip, and leave any cheese at its end."
            }
            Note::CutShort => {
                "Open rule: an input ends at a prompt or inside a command, and you go on. We stop in \
                silence."
            }
            Note::HugeNumber => {
                "Open rule: you treat a number too large for an int differently. C leaves that \
                undefined."
            }
        }
    }
}
