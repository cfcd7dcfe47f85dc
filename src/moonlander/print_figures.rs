//! Prints the oxygen and the rate as `print_board.rs` does, but faster. This file adds no rule.
//!
//! These two figures change too often to be cached, and formatting a double in general takes as
//! long as all the rest of a turn. An everyday figure can be printed as a whole number instead.

use super::print_board as plain;

/// Below this, a double holds every whole number and every half exactly.
const EXACT_HALVES: f64 = (1_u64 << 52) as f64;

pub fn print_oxygen(out: &mut Vec<u8>, oxygen: f64) {
    let Some(hundredths) = rounded(oxygen * 1e2) else {
        return plain::print_oxygen(out, oxygen);
    };
    out.extend_from_slice(b"Oxy: ");
    print_fixed_point(out, hundredths, 2);
}

pub fn print_rate(out: &mut Vec<u8>, rate: f64) {
    let Some(millionths) = rounded(rate * 1e6) else {
        return plain::print_rate(out, rate);
    };
    out.extend_from_slice(b"  @  ");
    print_fixed_point(out, millionths, 6);
    out.extend_from_slice(b" / move\n");
}

/// The nearest whole number, unless the product is negative, huge or in doubt. The multiplication
/// has rounded once already. That can move a product onto a half, but never past one.
fn rounded(product: f64) -> Option<u64> {
    let whole = product as u64;
    let fraction = product - whole as f64;
    let is_certain = product.is_sign_positive() && product < EXACT_HALVES && fraction != 0.5;
    is_certain.then(|| whole + u64::from(fraction > 0.5))
}

/// Prints `number` with a point before its last `places` digits.
fn print_fixed_point(out: &mut Vec<u8>, mut number: u64, places: usize) {
    let mut text = [b'.'; 20];
    let point = text.len() - 1 - places;
    let mut start = text.len();
    while number > 0 || start >= point {
        start -= 1;
        if start != point {
            text[start] = b'0' + (number % 10) as u8;
            number /= 10;
        }
    }
    out.extend_from_slice(&text[start..]);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    fn assert_plain(figure: f64) {
        let mut fast = Vec::new();
        print_oxygen(&mut fast, figure);
        print_rate(&mut fast, figure);
        let mut wanted = Vec::new();
        plain::print_oxygen(&mut wanted, figure);
        plain::print_rate(&mut wanted, figure);
        assert_eq!(String::from_utf8(fast), String::from_utf8(wanted), "{figure:e}");
    }

    #[test]
    fn figures_at_the_limits_print_as_the_plain_functions_print_them() {
        let limits = [EXACT_HALVES / 1e2, EXACT_HALVES / 1e6, f64::MAX, f64::INFINITY];
        for figure in [0.0, 1e-300, 0.001, 0.125, 1.0, 9.999_999_9].into_iter().chain(limits) {
            assert_plain(figure);
            assert_plain(-figure);
        }
    }

    #[test]
    fn figures_around_a_tie_round_as_the_plain_functions_round_them() {
        let mut random = Random::new(1);
        for _ in 0..2000 {
            let size = 2_f64.powi(random.below(56) as i32);
            let whole = (size * random.below(1_000_000) as f64 / 1e6).floor();
            for tie in [(whole + 0.5) / 1e2, (whole + 0.5) / 1e6] {
                for bits in tie.to_bits() - 2..=tie.to_bits() + 2 {
                    assert_plain(f64::from_bits(bits));
                }
            }
        }
    }
}
