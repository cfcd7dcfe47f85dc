//! A decimal number of any length, rounded exactly, in constant memory.
//!
//! `str::parse` does the rounding. This file only drops the digits that cannot change the result,
//! so that a number with millions of digits does not have to be held whole.

/// The midpoint of two doubles has at most 768 significant digits. Past those,
/// all that can affect rounding is whether any digit is not zero.
const MOST_DIGITS: usize = 800;

/// The value is 0.`digits` × 10^`exponent`.
#[derive(Default)]
pub struct Decimal {
    digits: String,
    exponent: i64,
}

impl Decimal {
    pub fn push_whole_digit(&mut self, digit: u8) {
        if digit != b'0' || !self.digits.is_empty() {
            self.push(digit);
            self.scale(1);
        }
    }

    pub fn push_fraction_digit(&mut self, digit: u8) {
        if digit != b'0' || !self.digits.is_empty() {
            self.push(digit);
        } else {
            self.scale(-1);
        }
    }

    pub fn scale(&mut self, power_of_ten: i64) {
        self.exponent = self.exponent.saturating_add(power_of_ten);
    }

    /// `None` if it is too large for a double.
    pub fn value(&self) -> Option<f64> {
        let value: f64 = format!("0.{}e{}", self.digits, self.exponent).parse().ok()?;
        value.is_finite().then_some(value)
    }

    /// Past `MOST_DIGITS`, it keeps only the first digit that is not zero, to break a tie.
    fn push(&mut self, digit: u8) {
        if self.digits.len() < MOST_DIGITS || (self.digits.len() == MOST_DIGITS && digit != b'0') {
            self.digits.push(digit.into());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value(whole: &str, fraction: &str, power: i64) -> Option<f64> {
        let mut decimal = Decimal::default();
        whole.bytes().for_each(|digit| decimal.push_whole_digit(digit));
        fraction.bytes().for_each(|digit| decimal.push_fraction_digit(digit));
        decimal.scale(power);
        decimal.value()
    }

    #[test]
    fn a_distant_digit_still_breaks_a_tie() {
        let midpoint = "9007199254740993"; // 2^53 + 1
        let zeros = "0".repeat(5000);
        assert_eq!(value(midpoint, &zeros, 0), Some(9007199254740992.0));
        assert_eq!(value(midpoint, &(zeros + "1"), 0), Some(9007199254740994.0));
    }

    #[test]
    fn zeros_and_exponents_cancel() {
        let zeros = "0".repeat(5000);
        assert_eq!(value(&format!("{zeros}25{zeros}"), "", -5001), Some(2.5));
        assert_eq!(value("", &format!("{zeros}25"), 5001), Some(2.5));
        assert_eq!(value("0", "", i64::MAX), Some(0.0));
        assert_eq!(value("1", "", i64::MIN), Some(0.0));
        assert_eq!(value("1", "", 309), None);
    }
}
