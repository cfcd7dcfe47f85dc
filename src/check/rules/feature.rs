//! A feature is something that can be true of a step of a game. It is either a rule at work, such
//! as "moving onto cheese picks it up", or a condition under which a rule often goes wrong, such as
//! "a second cheese is picked up". A fault is described by the features that its input needs.

use std::ops::BitOr;

use super::stage::Stage;

/// Declares the enum `Feature`, and what is known of each, from one list. Each entry is a rule and its conditions:
///
/// ```text
/// Rule Stage "id" "The rule in words." { Condition Stage "the condition in words" ... }
/// ```
macro_rules! features {
    ($($rule:ident $stage:ident $id:literal $text:literal
       { $($condition:ident $its_stage:ident $phrase:literal)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Feature { $($rule, $(#[doc = $phrase] $condition,)*)* }

        /// In the order of the enum, so that a feature is its own index.
        const ALL: &[Feature] = &[$(Feature::$rule, $(Feature::$condition,)*)*];

        impl Feature {
            /// The first stage whose games may have it.
            pub fn stage(self) -> Stage {
                match self { $(Self::$rule => Stage::$stage, $(Self::$condition => Stage::$its_stage,)*)* }
            }

            /// The rule that a condition belongs to. A rule gives itself.
            pub fn rule(self) -> Feature {
                match self { $(Self::$rule $(| Self::$condition)* => Self::$rule,)* }
            }

            /// The name of its rule in JSON and in `mark`'s table. Scripts rely on it, so it must
            /// not change.
            pub fn id(self) -> &'static str {
                match self { $(Self::$rule $(| Self::$condition)* => $id,)* }
            }

            /// Its rule, in words.
            pub fn text(self) -> &'static str {
                match self { $(Self::$rule $(| Self::$condition)* => $text,)* }
            }
        }
    };
}

features! {
    Lander Lander "lander" "The program prints the lander's prompt, reads a row and a column, and \
        prints the board with the lander there, no player, no cheese, no oxygen and a rate of 1."
        { LanderOffDiagonal Lander "the lander's row and column differ" }
    DefaultLander Lander "default-lander" "If the lander's row or column is off the board, both \
        become 4." {}
    Bounds Lander "bounds" "Rows and columns go from 0 to 9, and layers from 0 to 31." {
        Zero Lander "a row or column is 0"
        Nine Lander "a row or column is 9"
        Negative Lander "a coordinate is below 0"
        TooLarge Lander "a coordinate is too large"
        OneTooLarge Lander "a coordinate is just 1 too large"
        RowOff Lander "a row is off the board"
        ColumnOff Lander "a column is off the board"
    }
    Placements Terrain "placements" "After the first board comes the prompt for cheese and rocks. \
        The placements end with the input, or from stage 2.1 at q. Then the board is printed."
        { EndsAtQ Player "q ends the placements" }
    Place Terrain "place" "c ROW COL places cheese and r ROW COL a rock, on any empty tile." {
        Cheese Terrain "cheese is placed"
        Rock Terrain "a rock is placed"
        PlacedOffDiagonal Terrain "a placement's row and column differ"
    }
    Skip Terrain "skip" "During the placements, anything that is not a command is skipped in \
        silence." {}
    LargeRock Validation "large-rock" "R fills the rectangle from its first corner to its second, \
        both included, with rocks." {}
    BadPlacement Validation "bad-placement" "Cheese or a rock that is off the board, or on a tile \
        that is not empty, is refused with its own message, and nothing is placed." {
        OntoSomething Validation "a placement meets a tile that is not empty"
        OntoCheese Validation "a placement meets cheese"
    }
    BadLargeRock Validation "bad-large-rock" "A large rock is refused with one message, and no part of it is placed, if \
        any tile is off the board or not empty, or its first corner is below or right of its \
        second."
        { Backwards Validation "a large rock's corners are the wrong way round" }
    Prompts Player "prompts" "After q, the prompts for the target, the tank and the player are \
        each printed once, word for word, with no newline after them." {}
    Target Player "target" "The target is a whole number, 0 or more. One below 0 gets a message \
        and is read again, as often as needed, with no second prompt." {
        BadTarget Player "a target is below 0"
        ZeroTarget Player "the target is 0"
    }
    Tank Player "tank" "The tank's capacity is a double, 0 or more. One below 0 gets a message and \
        is read again, as often as needed, with no second prompt." {
        BadTank Player "a capacity is below 0"
        ZeroTank Player "the capacity is 0"
        Fraction Player "the capacity is not a whole number"
        ManyDigits Player "a figure has more digits than a float holds"
    }
    Player Player "player" "The player starts on an empty tile of the board. Any other tile, \
        cheese too, gets a message and is read again, as often as needed, with no second prompt." {
        BadPlayer Player "the player's tile is refused"
        OnCheese Player "the player is put on cheese"
    }
    Start Player "start" "The game starts with the banner and the board, a full tank and a rate \
        of 1. Nobody wins or loses before a turn." {}
    Move Moving "move" "w, a, s and d move the player one tile up, left, down and right. Each move \
        costs the rate in oxygen, and then the board is printed." {
        Up Moving "a move goes up"
        Left Moving "a move goes left"
        Down Moving "a move goes down"
        Right Moving "a move goes right"
    }
    SharedLine Moving "white-space" "A command is the next character that is not white space, so \
        one line may hold several." {}
    Unknown Moving "unknown-command" "Anything that is not a command prints \"Command not \
        recognised!\" and no board, and costs nothing. Capital letters are not commands." {}
    EndOfInput Moving "end-of-input" "Between turns, white space is skipped. At the end of input \
        the program stops, and prints nothing more." {}
    Refused Collisions "refused" "A refused command only prints the board: it has no cost, and \
        brings no refill, win or loss." {
        NoActionNearEnding Endings "a command is refused or unknown while the target is met or the \
            tank is empty"
    }
    Edge Collisions "edge" "A move off the edge of the board is refused, and uses no oxygen." {}
    Solid Collisions "solid" "A move onto a rock or the lander is refused, and uses no oxygen." {}
    Refill Collisions "refill" "The tank is refilled after any action that ends on one of the 8 \
        surface tiles around the lander, diagonals included, and nowhere else." {
        Diagonal Collisions "the player is at a corner of the lander"
        NearZone Collisions "the player is near the lander's tiles, or in line with them"
        ZoneMoved Quakes "the player is beside where the lander is or was, but not both"
        UnderZone Layers "the player is underneath the tiles around the lander"
    }
    PickUp Cheese "pick-up" "Moving onto cheese picks it up: the player holds one more, and the \
        tile becomes empty." {
        Carrying Cheese "a turn begins with cheese in hand"
        SecondCheese Cheese "a second cheese is picked up"
        PickUpAtLander Cheese "cheese is picked up beside the lander"
        PickUpAfterTrip Portals "a trip through a portal ends on cheese"
    }
    Deliver Cheese "deliver" "Beside the lander, and nowhere else, all held cheese is delivered: \
        it is added to the lander's, and the player holds none."
        { AfterDelivery Cheese "a turn begins with cheese in the lander" }
    Quit Endings "quit" "q quits at once, and prints nothing." {}
    Win Endings "win" "The game is won when an action ends beside the lander and the lander's \
        cheese is at least the target, even with no oxygen left. The board is printed, then the \
        message, and the program ends." {
        TargetMet Endings "the target is met on a turn that should not win"
        EnoughHeld Endings "the cheese in hand would meet the target"
        OverTarget Endings "the lander holds more than the target"
        InputAfterWin Endings "there is input after the win"
    }
    Lose Endings "lose" "The game is lost when an action leaves 0 oxygen or less, after any \
        refill, unless it wins. The board is printed, then the message, and the program ends." {
        LowAir Endings "there is 1 oxygen or less on a turn that should not lose"
        LastBreath Endings "the tank is empty for the moment before a refill"
        ExactlyEmpty Endings "the oxygen is exactly 0"
        BelowZero Endings "the oxygen is below 0"
        InputAfterLoss Endings "there is input after the loss"
    }
    Quake Quakes "quake" "A moonquake turns everything clockwise, from (row, col) to (col, 9 - \
        row): every layer, the player, the lander with its refill zone, and the portals' links. \
        It costs 0.2 times the tank's capacity, and multiplies the rate by 1.2." {
        QuakeOnUsedTank Quakes "a moonquake comes when the tank is not full"
        SecondQuake Quakes "a moonquake comes when the suit already leaks"
        QuakeAndLayers Layers "a lower layer is used, and there is a moonquake"
        QuakeWithPortals Portals "a moonquake comes after portals are opened"
    }
    LeakyCost Quakes "leak" "After a moonquake the suit leaks: an action costs the current rate, \
        not 1." {
        LeakyHole Layers "a leaking suit digs or jumps"
        LeakyPortal Portals "a leaking suit opens or enters a portal"
    }
    Mend Quakes "mend" "The rate returns to 1 beside the lander, and nowhere else." {}
    Dig Layers "dig" "h DIR digs a hole down beside the player and a hole up under it, on the \
        next of the 32 layers. It costs the rate."
        { HoleUpMatters Layers "a hole up is on the printed board, or in the way" }
    BadDig Layers "bad-dig" "Digging is refused, at no cost, unless the tile and the one under it \
        both exist and are empty. Layer 31 is the bottom."
        { BlockedBelow Layers "the tile underneath is missing or not empty" }
    WalkOnHole Layers "walk-on-hole" "Walking onto a hole is a plain move: the player stays on \
        that layer." {}
    Jump Layers "jump" "j jumps one layer down from a hole down, or up from a hole up, and costs \
        the rate."
        { JumpUp Layers "a jump goes up" }
    BadJump Layers "bad-jump" "A jump is refused, at no cost, unless the player stands on a \
        hole." {}
    Layers Layers "layers" "The board shows the player's layer. The set-up puts cheese and rocks \
        on every layer, and the lander on the surface only. Cheese that is picked up goes from \
        its own layer only." {
        TerrainBelow Layers "cheese or a rock matters on a lower layer"
        LayersAfterPickUp Layers "a lower layer is used after cheese is picked up"
        Bottom Layers "the game reaches the lowest layers"
    }
    Open Portals "open-portals" "t DIR LAYER ROW COL opens two linked portals, one beside the \
        player and one on the named tile. It costs the rate."
        { SecondPair Portals "a second pair is opened" }
    BadOpen Portals "bad-portals" "Opening portals is refused, at no cost, unless both tiles \
        exist, are empty and differ, and neither is the player's." {
        BadFarTile Portals "the named tile is missing or not empty"
        FarIsNear Portals "both portals would be on one tile"
        FarIsPlayer Portals "the named tile is the player's"
    }
    PortalLimit Portals "portal-limit" "There is a limit of 16 portals, be that tiles or pairs, \
        so 8 pairs can always be opened. Going over it is refused, at no cost." {}
    Trip Portals "trip" "Stepping onto either portal of a pair puts the player one step beyond \
        its partner, in the same direction, on the partner's layer. It costs the rate, and the \
        portals stay."
        { SecondTrip Portals "there is a second trip" }
    BlockedTrip Portals "blocked-trip" "A trip through portals is refused whole, at no cost, if \
        its last tile is off the board, a rock or the lander." {}
    Chain Portals "chain" "If a portal leads onto another, the trip goes on through the whole \
        chain. Each portal costs the rate." {}
    LostInChain Portals "lost-in-chain" "If the oxygen runs out before a chain's last portal, the \
        player is put on the last tile and has lost, even beside the lander." {}
}

impl Feature {
    pub fn all() -> impl Iterator<Item = Feature> {
        ALL.iter().copied()
    }

    /// Groups the rules that students usually write as one piece of code, and so break together.
    pub fn family(self) -> Feature {
        match self.rule() {
            Feature::DefaultLander | Feature::Bounds => Feature::Lander,
            Feature::BadLargeRock => Feature::LargeRock,
            Feature::BlockedTrip | Feature::Chain | Feature::LostInChain => Feature::Trip,
            rule => rule,
        }
    }

    pub fn is_rule(self) -> bool {
        self.rule() == self
    }
}

/// A set of features, with one bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Features {
    bits: u128,
}

// Checked by the compiler, so that a new feature cannot overflow the set unnoticed.
const _: () = assert!(ALL.len() <= u128::BITS as usize, "`Features` needs more bits");

impl Features {
    pub fn of(features: &[Feature]) -> Features {
        Features { bits: features.iter().fold(0, |bits, &feature| bits | (1 << feature as u32)) }
    }

    /// A stage can pass only when all of these have been seen to work.
    pub fn main_rules_of(stage: Stage) -> Features {
        use Feature::*;
        let main_rules = [
            Lander, Place, LargeRock, Start, Move, Refused, Refill, PickUp, Deliver, Win, Lose,
            Quake, Dig, Jump, Open, Trip,
        ];
        let of_stage: Vec<_> =
            main_rules.into_iter().filter(|rule| rule.stage() == stage).collect();
        Features::of(&of_stage)
    }

    pub fn add(&mut self, feature: Feature) {
        self.bits |= 1 << feature as u32;
    }

    pub fn add_if(&mut self, applies: bool, feature: Feature) {
        if applies {
            self.add(feature);
        }
    }

    pub fn has(self, feature: Feature) -> bool {
        self.covers(Features::of(&[feature]))
    }

    /// Whether every feature of `other` is in this set.
    pub fn covers(self, other: Features) -> bool {
        self.bits & other.bits == other.bits
    }

    pub fn iter(self) -> impl Iterator<Item = Feature> {
        let mut bits = self.bits;
        std::iter::from_fn(move || {
            if bits == 0 {
                return None;
            }
            let lowest = bits.trailing_zeros() as usize;
            bits &= !(1 << lowest);
            Some(ALL[lowest])
        })
    }

    /// The latest stage that any of the features needs.
    pub fn stage(self) -> Stage {
        self.iter().map(Feature::stage).max().unwrap_or(Stage::Lander)
    }
}

impl BitOr for Features {
    type Output = Features;

    fn bitor(self, other: Features) -> Features {
        Features { bits: self.bits | other.bits }
    }
}
