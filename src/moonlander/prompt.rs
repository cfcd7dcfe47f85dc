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

    /// What it asks for, in our own words.
    pub fn subject(self) -> &'static str {
        match self {
            Prompt::Lander => "the lander's row and column",
            Prompt::Terrain => "the cheese and rocks, with the q that ends them",
            Prompt::Target => "the target",
            Prompt::Tank => "the player's oxygen tank",
            Prompt::Player => "the player's row and column",
        }
    }
}
