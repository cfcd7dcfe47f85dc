//! Rover256: loading, generating, and commands whose cost must not follow the planet or the number.

use std::process::Command;

use crate::measure::{Goals, peak_bytes, run, show, side_by_side};
use crate::support::{MOONLANDER, Scratch};

const ROVER: &[&str] = &[MOONLANDER, "rover"];

/// The top row is sunlit, and every column has shade.
fn planet(scratch: &Scratch, side: usize) -> String {
    let header = format!("[planet]\nname,P\nwidth,{side}\nheight,{side}\nrover,0,0\n[tiles]\n");
    let tiles = "plains,0\n".repeat(side * side - side) + &"shaded,1,0\n".repeat(side);
    scratch.write(&format!("{side}.csv"), header + &tiles)
}

pub fn measure(goals: &mut Goals) {
    let scratch = Scratch::new();
    let (tiny, small, large) = (planet(&scratch, 5), planet(&scratch, 316), planet(&scratch, 1000));
    let script = |name: &str, planet: &str, commands: &str| {
        scratch.write(name, format!("START {planet}\n{commands}"))
    };
    let race = |first: &str, second: &str| {
        let [first, second] = side_by_side(7, [&|| run(ROVER, first), &|| run(ROVER, second)]);
        first / second
    };

    let load_large = script("large", &large, "");
    goals.at_most(
        "loading 1000 x 1000, time over 316 x 316",
        race(&load_large, &script("small", &small, "")),
        12.0,
    );
    let [ours, wc] = side_by_side(7, [&|| run(ROVER, &load_large), &|| run(&["wc"], &large)]);
    show("loading 1000 x 1000, ms", ours * 1e3);
    show("the same, time over wc's", ours / wc);
    let file = std::fs::read(&large).unwrap();
    if let (Some(ours), Some(wc)) =
        (peak_bytes(ROVER, format!("START {large}\n").as_bytes()), peak_bytes(&["wc"], &file))
    {
        goals.at_most("peak memory, bytes a tile", ours / 1e6, 32.0);
        show("wc's peak memory, bytes a tile", wc / 1e6);
    }

    let nothing = scratch.write("nothing", "");
    let generate = |side| [MOONLANDER, "rover", "generate", "--width", side, "--height", side];
    let made = Command::new(MOONLANDER).args(&generate("1000")[1..]).output().unwrap().stdout;
    let load_made = script("load-made", &scratch.write("made.csv", made), "");
    let [making, making_small, loading] = side_by_side(
        7,
        [&|| run(&generate("1000"), &nothing), &|| run(&generate("316"), &nothing), &|| {
            run(ROVER, &load_made)
        }],
    );
    goals.at_most("generating 1000 x 1000, time over 316 x 316", making / making_small, 12.0);
    goals.at_most("the same, time over loading the result", making / loading, 5.0);

    let stats = "STATS\n".repeat(1_000_000);
    let (on_large, on_tiny) = (script("a", &large, &stats), script("b", &tiny, &stats));
    let [large, load, tiny_stats] = side_by_side(
        7,
        [&|| run(ROVER, &on_large), &|| run(ROVER, &load_large), &|| run(ROVER, &on_tiny)],
    );
    goals.at_most("STATS on 1000 x 1000, time over 5 x 5", (large - load) / tiny_stats, 1.5);

    let moves =
        |name: &str, steps: &str| script(name, &small, &format!("MOVE E {steps}\n").repeat(10_000));
    let needed: u64 = 316 + 1_000_000_000_000_000_000 % 316;
    let ratio = race(&moves("a", "1000000000000000000"), &moves("b", &needed.to_string()));
    goals.at_most("MOVE E 10^18, time over one lap and the remainder", ratio, 1.5);
}
