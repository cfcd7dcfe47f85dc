//! The rules that the assignment leaves open, as a value that a game follows.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    /// The limit of 16 may count tiles or pairs.
    pub most_portal_pairs: u8,
    pub portal_cost: PortalCost,
}

/// Which portals of a trip cost the rate. Any other costs 1, as "one oxygen" would have it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PortalCost {
    Every,
    First,
    Last,
    None,
}

impl Reading {
    pub const OURS: Reading = Reading { most_portal_pairs: 8, portal_cost: PortalCost::Every };

    /// Ours comes first.
    pub fn all() -> impl Iterator<Item = Reading> {
        [PortalCost::Every, PortalCost::None, PortalCost::First, PortalCost::Last]
            .into_iter()
            .flat_map(|portal_cost| {
                [8, 16].map(|most_portal_pairs| Reading { most_portal_pairs, portal_cost })
            })
    }
}

impl PortalCost {
    /// For the portal with this number, from 1, on a trip through `portals` of them.
    pub fn is_the_rate(self, portal: u8, portals: u8) -> bool {
        match self {
            PortalCost::Every => true,
            PortalCost::First => portal == 1,
            PortalCost::Last => portal == portals,
            PortalCost::None => false,
        }
    }
}
