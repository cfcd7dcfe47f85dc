mod generate;
mod loader;
mod rules;

use crate::common::{moonlander, outputs};
use crate::support::Scratch;

/// Stdout and stderr of `START`, then the commands.
fn start(options: &[&str], level: impl AsRef<[u8]>, commands: &str) -> (String, String) {
    let scratch = Scratch::new();
    let file = scratch.write("my planet.csv", level);
    outputs(moonlander(&[&["rover"], options].concat()), format!("START  {file} \n{commands}"), 0)
}

/// 5 × 5, with the rover at the top left. Tiles after the given ones are `plains,0`.
fn level(tiles: &[&str]) -> String {
    let tiles = tiles.iter().chain([&"plains,0"; 25]).take(25);
    let tiles: String = tiles.map(|tile| format!("{tile}\n")).collect();
    format!("[planet]\nname,Vesta\nwidth,5\nheight,5\nrover,0,0\n[tiles]\n{tiles}")
}

fn stats(explored: u32, battery: u32) -> String {
    format!("\nExplored: {explored}%\nBattery: {battery}/100\n\n")
}
