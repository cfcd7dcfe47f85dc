//! The questions of the set-up.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Prompt {
    Lander,
    Terrain,
    Target,
    Tank,
    Player,
}

impl Prompt {
    pub const fn text(self) -> &'static str {
        match self {
            Prompt::Lander => "Please enter the [row] [col] of the lander: ",
            Prompt::Terrain => "Please enter cheese and rock locations:\n",
            Prompt::Target => "Please enter the target qty of cheese: ",
            Prompt::Tank => "Please enter the player's oxygen tank capacity: ",
            Prompt::Player => "Please enter the [row] [col] of the player: ",
        }
    }

    /// Our reminder for a person who is typing. It is not part of the game's output.
    pub fn help(self) -> &'static str {
        match self {
            Prompt::Lander => "type the lander's ROW COL, each from 0 to 9, such as 4 4",
            Prompt::Terrain => {
                "type c ROW COL (cheese), r ROW COL (a rock), R ROW COL ROW COL (a block of \
                 rocks), or q when you have placed them all"
            }
            Prompt::Target => "type how many cheeses you must bring home to win, such as 1",
            Prompt::Tank => "type how much oxygen the tank holds, such as 20. A step uses 1",
            Prompt::Player => "type the ROW COL of an empty tile, where you will start",
        }
    }
}
