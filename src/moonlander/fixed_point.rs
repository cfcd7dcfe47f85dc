//! C's `%.2f` and `%.6f`. Rust's own formatting gives the same text, but takes longer than all
//! the rest of a turn.

const FRACTION_BITS: u64 = 52;
const EXPONENT_BIAS: u64 = 1023;
const ZEROS: u64 = u64::from_le_bytes(*b"00000000");

/// With 1 to 6 decimal places.
#[inline(always)]
pub fn push_fixed<const PLACES: usize>(text: &mut Vec<u8>, number: f64) {
    let one = 10_u64.pow(PLACES as u32);
    let Some(scaled) = scaled(number, one) else {
        return text.extend(format!("{number:.PLACES$}").bytes());
    };
    let (whole, fraction) = (eight_digits(scaled / one), eight_digits(scaled % one));
    // One zero stays before the point.
    let leading_zeros = (whole.trailing_zeros() / 8).min(7);
    let end = text.len() + 8 - leading_zeros as usize;
    text.extend_from_slice(&((whole | ZEROS) >> (8 * leading_zeros)).to_le_bytes());
    text.truncate(end);
    text.push(b'.');
    text.extend_from_slice(&(fraction | ZEROS).to_le_bytes()[8 - PLACES..]);
}

/// One in each byte, the first in the lowest.
fn eight_digits(number: u64) -> u64 {
    let pair = |pair: u64| (pair / 10) | ((pair % 10) << 8);
    let four = |four: u64| pair(four / 100) | (pair(four % 100) << 16);
    four(number / 10_000) | (four(number % 10_000) << 32)
}

/// Times `factor`, rounded exactly, a half to even. `None` if it is negative, tiny, or
/// has over 8 whole digits.
fn scaled(number: f64, factor: u64) -> Option<u64> {
    if !(0.001..99_999_999.0).contains(&number) {
        return None;
    }
    // The number is exactly `mantissa` / 2^`shift`.
    let mantissa = number.to_bits() % (1 << FRACTION_BITS) + (1 << FRACTION_BITS);
    let shift = EXPONENT_BIAS + FRACTION_BITS - (number.to_bits() >> FRACTION_BITS);
    let product = u128::from(mantissa) * u128::from(factor);
    let whole = (product >> shift) as u64;
    let (remainder, half) = (product as u64 % (1 << shift), 1 << (shift - 1));
    Some(whole + u64::from(remainder > half || (remainder == half && whole % 2 == 1)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn two_places(number: f64) -> String {
        fixed::<2>(number)
    }

    fn fixed<const PLACES: usize>(number: f64) -> String {
        let mut text = Vec::new();
        push_fixed::<PLACES>(&mut text, number);
        String::from_utf8(text).unwrap()
    }

    #[test]
    fn rounds_as_c_does() {
        let shown = [0.125, 0.375, 2.675, 99.999, 0.001, -0.001, 0.0].map(two_places);
        assert_eq!(shown, ["0.12", "0.38", "2.67", "100.00", "0.00", "-0.00", "0.00"]);
    }

    #[test]
    fn agrees_with_the_standard_library_at_and_beside_every_tie() {
        for scale in [0.001, 0.005, 0.0078125, 0.0000015, 0.125, 1.2345e5, 4999.99975, 0.7e11] {
            for step in 1..20_000 {
                let bits = (f64::from(step) * scale).to_bits();
                for number in [bits - 1, bits, bits + 1].map(f64::from_bits) {
                    assert_eq!(two_places(number), format!("{number:.2}"));
                    assert_eq!(fixed::<6>(number), format!("{number:.6}"));
                }
            }
        }
    }
}
