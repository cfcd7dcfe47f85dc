//! The rules that the assignment leaves open, as a value that a game follows.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    /// The limit of 16 may count tiles or pairs.
    pub most_portal_pairs: u8,
    pub fare: Fare,
}

/// Which portals of a trip cost the rate. Any other costs 1, as "one oxygen" would have it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fare {
    Every,
    First,
    Last,
    None,
}

impl Reading {
    pub const OURS: Reading = Reading { most_portal_pairs: 8, fare: Fare::Every };

    /// Ours comes first.
    pub fn all() -> impl Iterator<Item = Reading> {
        [Fare::Every, Fare::None, Fare::First, Fare::Last]
            .into_iter()
            .flat_map(|fare| [8, 16].map(|most_portal_pairs| Reading { most_portal_pairs, fare }))
    }
}

impl Fare {
    /// For the portal with this number, from 1, on a trip through `portals` of them.
    pub fn is_the_rate(self, portal: u8, portals: u8) -> bool {
        match self {
            Fare::Every => true,
            Fare::First => portal == 1,
            Fare::Last => portal == portals,
            Fare::None => false,
        }
    }
}
