mod maps;
mod properties;
mod rules;

use crate::common::run;
use crate::support::Scratch;

/// A field with these rows in its top left corner, inside the wall.
fn map(rows: &[&str]) -> String {
    let wall = "#".repeat(60) + "\n";
    let inside = (0..19).map(|row| format!("#{:58}#\n", rows.get(row).unwrap_or(&"")));
    format!("{wall}{}{wall}", inside.collect::<String>())
}

fn play_map(map: impl AsRef<[u8]>, seed: u64, keys: impl AsRef<[u8]>) -> String {
    let scratch = Scratch::new();
    run(&["robots", "--seed", &seed.to_string(), "--map", &scratch.write("map", map)], keys)
}

struct Frame {
    rows: Vec<String>,
    level: usize,
    robots: usize,
    score: usize,
}

impl Frame {
    fn all_in(output: &str) -> Vec<Frame> {
        let lines: Vec<_> = output.lines().collect();
        let ends = (0..lines.len()).filter(|&line| lines[line].starts_with("Level: "));
        ends.map(|end| {
            let number = |word| lines[end].split_whitespace().nth(word).unwrap().parse().unwrap();
            let rows = lines[end - 21..end].iter().map(|row| row.to_string()).collect();
            Frame { rows, level: number(1), robots: number(3), score: number(5) }
        })
        .collect()
    }

    /// The row and column of each of these characters.
    fn find(&self, characters: &str) -> Vec<(usize, usize)> {
        let mut found = Vec::new();
        for (row, line) in self.rows.iter().enumerate() {
            for character in characters.chars() {
                found.extend(line.match_indices(character).map(|(col, _)| (row, col)));
            }
        }
        found
    }
}

fn distance(a: (usize, usize), b: (usize, usize)) -> usize {
    a.0.abs_diff(b.0) + a.1.abs_diff(b.1)
}
