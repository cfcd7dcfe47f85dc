//! The assignment's text can be read in more than one way. A `Reading` is one such way.
//!
//! Our own game follows `Reading::OURS`. `check` accepts a program that follows any of them.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    /// The limit of 16 may count tiles, which makes 8 pairs, or it may count pairs.
    pub most_portal_pairs: u8,
    pub portal_cost: PortalCost,
}

/// The assignment says that a portal costs "one oxygen", but a leaking suit uses more than 1 for
/// each action. This says which portals of a trip cost the suit's rate. Any other costs 1.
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
    /// Whether the portal with this number, from 1, costs the rate on a trip through `portals`.
    pub fn is_the_rate(self, portal: u8, portals: u8) -> bool {
        match self {
            PortalCost::Every => true,
            PortalCost::First => portal == 1,
            PortalCost::Last => portal == portals,
            PortalCost::None => false,
        }
    }
}
