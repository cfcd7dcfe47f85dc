//! C's `%.2f`, for the one figure that changes on every turn.
//! Rust's own formatting gives the same text, but took over half of a turn's time.

const FRACTION_BITS: u64 = 52;
const EXPONENT_BIAS: u64 = 1023;

pub fn push_two_places(text: &mut Vec<u8>, number: f64) {
    let Some(mut rest) = hundredths(number) else {
        return text.extend(format!("{number:.2}").bytes());
    };
    let start = text.len();
    while rest > 0 || text.len() - start < "0.00".len() {
        if text.len() - start == 2 {
            text.push(b'.');
        }
        text.push(b'0' + (rest % 10) as u8);
        rest /= 10;
    }
    text[start..].reverse();
}

/// Rounded exactly, a half to even. `None` for a number that is negative, tiny or huge.
fn hundredths(number: f64) -> Option<u64> {
    if !(0.001..1e15).contains(&number) {
        return None;
    }
    // The number is exactly `mantissa` / 2^`shift`.
    let mantissa = number.to_bits() % (1 << FRACTION_BITS) + (1 << FRACTION_BITS);
    let shift = EXPONENT_BIAS + FRACTION_BITS - (number.to_bits() >> FRACTION_BITS);
    let whole = (mantissa * 100) >> shift;
    let remainder = (mantissa * 100) % (1 << shift);
    let half = 1 << (shift - 1);
    Some(whole + u64::from(remainder > half || (remainder == half && whole % 2 == 1)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn two_places(number: f64) -> String {
        let mut text = Vec::new();
        push_two_places(&mut text, number);
        String::from_utf8(text).unwrap()
    }

    #[test]
    fn rounds_as_c_does() {
        let shown = [0.125, 0.375, 2.675, 99.999, 0.001, -0.001, 0.0].map(two_places);
        assert_eq!(shown, ["0.12", "0.38", "2.67", "100.00", "0.00", "-0.00", "0.00"]);
    }

    #[test]
    fn agrees_with_the_standard_library_at_and_beside_every_tie() {
        for scale in [0.001, 0.005, 0.125, 1.2345e5, 0.7e11] {
            for step in 1..20_000 {
                let bits = (f64::from(step) * scale).to_bits();
                for number in [bits - 1, bits, bits + 1].map(f64::from_bits) {
                    assert_eq!(two_places(number), format!("{number:.2}"));
                }
            }
        }
    }
}
