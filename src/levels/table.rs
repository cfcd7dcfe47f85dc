//! The built-in levels, their pars and their chapters.

use std::ops::Range;

pub struct Level {
    pub name: &'static str,
    /// What it teaches. It must be true of a win at par.
    pub about: &'static str,
    pub text: &'static str,
    /// The turns of the best win known. Planets have none.
    pub par: Option<u32>,
    /// Whether it is proved that no win beats par.
    pub is_proved: bool,
    /// The commands of a win at par, where par is not proved and `solve` may not find one in time.
    pub solution: Option<&'static str>,
}

pub struct Chapter {
    pub name: &'static str,
    pub about: &'static str,
    pub levels: &'static [Level],
}

macro_rules! level {
    ($game:literal, $name:literal, $about:literal, $par:expr, $is_proved:literal) => {
        Level {
            name: $name,
            about: $about,
            text: include_str!(concat!("../../levels/", $game, "/", $name, ".txt")),
            par: $par,
            is_proved: $is_proved,
            solution: None,
        }
    };
}

macro_rules! proved {
    ($name:literal, $par:literal, $about:literal) => {
        level!("moonlander", $name, $about, Some($par), true)
    };
}

macro_rules! best_known {
    ($name:literal, $par:literal, $about:literal) => {
        Level {
            solution: Some(include_str!(concat!("../../levels/solutions/", $name, ".txt"))),
            ..level!("moonlander", $name, $about, Some($par), false)
        }
    };
}

macro_rules! planet {
    ($name:literal, $about:literal) => {
        level!("rover", $name, $about, None, false)
    };
}

pub const MOONLANDER: &[Level] = &[
    // No limits: played last, but first here, since `moonlander levels` keeps its order.
    proved!("first-steps", 4, "Fetch one cheese and bring it home"),
    best_known!("picnic", 8, "On foot, each cheese is a trip of its own"),
    proved!("boulder-maze", 6, "Find the short way through the rocks"),
    best_known!("last-breath", 10, "On foot, there is not a step to spare"),
    best_known!("cellar", 10, "Half of the cheese is underground"),
    proved!("vault", 5, "The cheese is walled in: open portals"),
    best_known!("islands", 14, "Four sealed corners, and eight pairs of portals"),
    best_known!("deep-mine", 25, "One cheese a layer, and ten to find"),
    best_known!("thin-air", 27, "Eight far cheeses, and air for three steps"),
    // Walking
    proved!("moonwalk", 15, "Round the boulder, and back to the lander"),
    proved!("as-crow-flies", 12, "The nearest cheese is not the closest walk"),
    proved!("crater-rim", 25, "Why turn back, when the path goes round?"),
    proved!("back-door", 18, "The lander has more than one side"),
    proved!("windfall", 23, "Four of the seven will do: choose well"),
    // Air
    proved!("two-trips", 15, "Stand by the lander to fill your tank"),
    proved!("pit-stop", 20, "The short cut has no air on it"),
    proved!("last-gasp", 32, "An empty tank is fine, if you are home"),
    proved!("errands", 38, "One cheese a trip, but in which order?"),
    proved!("four-valleys", 36, "Leave by one valley, return by another"),
    // Digging
    proved!("trapdoor", 11, "Dig, jump: there is more cheese below"),
    proved!("sub-basement", 17, "One cheese a layer: keep going down"),
    proved!("rich-seam", 18, "Pass the lone cheese, and mine the cluster"),
    proved!("underpass", 23, "Two galleries: give each its own shaft"),
    proved!("one-shaft", 28, "One hole must serve both galleries"),
    // One pair
    proved!("keyhole", 3, "Open a portal into the sealed cave"),
    proved!("far-side", 5, "Too far to walk: open a short cut"),
    proved!("one-way-trip", 13, "Walk out, and save the portal for home"),
    proved!("three-caves", 20, "Only one cave is worth your one pair"),
    proved!("downstairs", 24, "A portal can open on the layer below"),
    // Several sides
    proved!("both-ways", 9, "Go in from the left, then from the right"),
    proved!("dog-leg", 9, "Turn a corner by walking round the portal"),
    proved!("clover", 18, "Four leaves, and one stalk between them"),
    proved!("elbow-room", 27, "Find ground with three sides free"),
    proved!("roundabout", 21, "Both ends of a portal have four sides"),
    // Chains
    proved!("relay", 9, "Put portal by portal, and one step does both"),
    proved!("double-hop", 10, "Two hops out, then home in one step"),
    proved!("slingshot", 12, "Leave the last cave facing the right way"),
    proved!("switchback", 15, "Clear the big cave before you block its door"),
    proved!("express", 14, "Ride the same chain more than once"),
    // All together
    proved!("buried-vault", 10, "Portal in, then dig for the rest"),
    proved!("side-pockets", 13, "Two sides of a portal, and a shaft at home"),
    proved!("catacombs", 13, "Two pairs and one hole: waste none of them"),
    proved!("mine-lift", 19, "Portal to the far cave, and sink two shafts"),
    proved!("moonshot", 17, "Dig once, and use three sides of a portal"),
];

/// In the order of play.
pub const CHAPTERS: &[Chapter] = &[
    chapter("Walking", "Find the shortest way there and back", 9..14),
    chapter("Air", "The lander fills your tank", 14..19),
    chapter("Digging", "Every layer has its own cheese", 19..24),
    chapter("One pair", "Two portals, and one step between them", 24..29),
    chapter("Several sides", "The way in decides the way out", 29..34),
    chapter("Chains", "A portal can lead into another", 34..39),
    chapter("All together", "Portals, holes and a small tank", 39..44),
    chapter("No limits", "Find the shortcut", 0..9),
];

pub const ROVER: &[Level] = &[
    planet!("vesta", "A small world, with one hill to climb"),
    planet!("rift", "The way past the ridge is round the back of the planet"),
    planet!("olympus", "Four terraces, each with one way up"),
    planet!("eclipse", "Nearly all shade: plan from one sunny spot to the next"),
];

const fn chapter(name: &'static str, about: &'static str, places: Range<usize>) -> Chapter {
    // A constant cannot be indexed by a range.
    let levels = MOONLANDER.split_at(places.end).0.split_at(places.start).1;
    Chapter { name, about, levels }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chapters_hold_every_level_once() {
        let mut chapters = Vec::from_iter(CHAPTERS);
        chapters.rotate_right(1);
        let levels = chapters.iter().flat_map(|chapter| chapter.levels);
        assert!(levels.map(|level| level.name).eq(MOONLANDER.iter().map(|level| level.name)));
    }
}
