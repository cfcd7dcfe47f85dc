//! How the totals of a class are spread.

use crate::text::counted;

const BANDS: usize = 10;
const BAND_WIDTH: usize = 10;
const LONGEST_BAR: usize = 40;

/// The median, and a bar for each ten marks. It is empty if there are no totals.
pub fn text(totals: &[f64]) -> String {
    if totals.is_empty() {
        return String::new();
    }
    let mut counts = [0_usize; BANDS];
    for &total in totals {
        counts[(total as usize / BAND_WIDTH).min(BANDS - 1)] += 1;
    }
    let fullest = counts.into_iter().max().unwrap_or(0);
    let students_a_character = fullest.div_ceil(LONGEST_BAR);
    let scored = counted(totals.len(), "submission");
    let mut text = format!("\nTotals of {scored}, with a median of {}:\n", median(totals));
    for (band, count) in counts.into_iter().enumerate() {
        let least = band * BAND_WIDTH;
        let most = if band == BANDS - 1 { "100".to_owned() } else { format!("{}.9", least + 9) };
        let bar = "#".repeat(count.div_ceil(students_a_character));
        text += format!("{count:>5}  {least:>2} to {most:<4}  {bar}").trim_end();
        text += "\n";
    }
    text
}

fn median(totals: &[f64]) -> f64 {
    let mut sorted = totals.to_vec();
    sorted.sort_by(f64::total_cmp);
    let middle = (sorted[(sorted.len() - 1) / 2] + sorted[sorted.len() / 2]) / 2.0;
    (middle * 100.0).round() / 100.0
}

#[cfg(test)]
mod tests {
    use super::text;

    #[test]
    fn full_marks_are_in_the_top_band_and_an_even_class_has_the_mean_of_its_middle_two() {
        let text = text(&[100.0, 9.9, 10.2, 90.0]);
        assert!(text.contains("4 submissions, with a median of 50.1:"), "{text}");
        for line in ["1   0 to 9.9   #\n", "1  10 to 19.9  #\n", "2  90 to 100   ##\n"] {
            assert!(text.contains(line), "{text}");
        }
    }

    #[test]
    fn a_large_class_fits_the_screen_and_one_student_still_shows() {
        let text = text(&[&[55.0; 1000][..], &[0.0]].concat());
        assert!(text.lines().all(|line| line.len() < 80) && text.contains("9.9   #\n"), "{text}");
    }
}
