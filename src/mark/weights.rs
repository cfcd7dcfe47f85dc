//! What each stage is worth, from `--weights`.

use crate::check::Stage;
use crate::text::quote;

pub const FULL_MARKS: f64 = 100.0;
const LARGEST_WEIGHT: f64 = 1e6;

/// The marks for each stage that is checked, in order. They add up to `FULL_MARKS`.
pub type Weights = Vec<f64>;

pub fn equal(last: Stage) -> Weights {
    let count = last.so_far().count();
    vec![FULL_MARKS / count as f64; count]
}

/// Reads such a list as `1=35,2=30,4.2=10`. Stages that it leaves out share what is left of
/// 100. The error says what is wrong with the list.
pub fn parse(list: &str, last: Stage) -> Result<Weights, String> {
    let mut given = vec![None; last.so_far().count()];
    for entry in list.split(',') {
        let Some((name, weight)) = entry.split_once('=') else {
            return Err(format!("{} is not STAGE=WEIGHT, such as 2=30", quote(entry)));
        };
        let parts = parts_of(name.trim(), last)?;
        let weight = parse_weight(weight.trim())?;
        for &stage in &parts {
            if given[stage as usize].replace(weight / parts.len() as f64).is_some() {
                return Err(format!("stage {stage} is given two weights"));
            }
        }
    }
    let left_over = (FULL_MARKS - given.iter().flatten().sum::<f64>()).max(0.0);
    let left_out = given.iter().filter(|weight| weight.is_none()).count();
    let weights: Vec<_> =
        given.iter().map(|weight| weight.unwrap_or(left_over / left_out as f64)).collect();
    let sum: f64 = weights.iter().sum();
    if sum == 0.0 {
        return Err("every weight is 0".to_owned());
    }
    Ok(weights.iter().map(|weight| weight / sum * FULL_MARKS).collect())
}

/// The stages that a name such as `2` or `2.3` stands for, as far as they are checked.
fn parts_of(name: &str, last: Stage) -> Result<Vec<Stage>, String> {
    if Stage::parse(name).is_none() {
        return Err(format!("there is no stage {}", quote(name)));
    }
    let parts: Vec<_> = last.so_far().filter(|stage| stage.to_string().starts_with(name)).collect();
    if parts.is_empty() {
        return Err(format!("stage {name} is not marked, as --stage is {last}"));
    }
    Ok(parts)
}

fn parse_weight(text: &str) -> Result<f64, String> {
    match text.parse::<f64>() {
        // `abs` turns -0 into 0.
        Ok(weight) if (0.0..=LARGEST_WEIGHT).contains(&weight) => Ok(weight.abs()),
        _ => Err(format!("{} is not a number from 0 to {LARGEST_WEIGHT}", quote(text))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn marks(list: &str, last: &str) -> Vec<f64> {
        let weights = parse(list, Stage::parse(last).unwrap()).unwrap();
        weights.iter().map(|mark| (mark * 100.0).round() / 100.0).collect()
    }

    #[test]
    fn a_whole_stage_is_shared_among_the_parts_that_are_checked() {
        let course = [11.67, 11.67, 11.67, 7.5, 7.5, 7.5, 7.5, 10.0, 10.0, 7.5, 7.5];
        assert_eq!(marks("1=35,2=30,3=20,4=15", "4"), course);
        assert_eq!(marks("1 = 60, 2 = 40", "2.2"), [20.0; 5]);
    }

    #[test]
    fn stages_that_are_left_out_share_what_is_left() {
        assert_eq!(marks("4.2=10", "4"), [&[9.0; 10][..], &[10.0]].concat());
        assert_eq!(marks("1.1=150,1.2=50", "1"), [75.0, 25.0, 0.0]);
    }

    #[test]
    fn a_full_list_is_scaled_to_100() {
        assert_eq!(marks("1.1=1,1.2=1,1.3=2", "1"), [25.0, 25.0, 50.0]);
    }
}
