//! The built-in levels, as data. Nothing here knows the rules of a game.
//!
//! Start at `table.rs`, which lists the levels. `kind.rs` tells which game a file is for.

mod kind;
mod table;

pub use kind::Kind;
pub use table::{CHAPTERS, Chapter, Level, MOONLANDER, ROVER};

/// Far more than any level or recorded game, and little enough to refuse an endless file at once.
pub const MOST_LEVEL_BYTES: usize = 16 << 20;

/// What `moonlander levels` prints. The chapters come last, so that the lines before them keep the
/// places that scripts expect.
pub fn listing() -> String {
    let row = |level: &Level| format!("  {:<14}{}\n", level.name, level.about);
    let section = |heading: &str, levels: &[Level]| {
        format!("{heading}\n{}", String::from_iter(levels.iter().map(row)))
    };
    let [campaign @ .., no_limits] = CHAPTERS else { return String::new() };
    let mut sections = vec![
        section("Moonlander (moonlander --level NAME)", no_limits.levels),
        section("Rover256 (moonlander rover, then START NAME)", ROVER),
    ];
    for (number, Chapter { name, about, levels }) in (1..).zip(campaign) {
        sections.push(section(&format!("Moonlander, chapter {number}: {name}. {about}"), levels));
    }
    sections.join("\n")
}
