//! A day of the calendar, for the puzzle of the day.

use std::fmt::{self, Display, Formatter};
use std::time::{SystemTime, UNIX_EPOCH};

const FIRST_YEAR: u64 = 1970;
const SECONDS_PER_DAY: u64 = 24 * 60 * 60;

#[derive(Clone, Copy)]
pub struct Date {
    /// The days since 1 January 1970.
    pub days: u64,
}

impl Date {
    /// In UTC, so that all the world has the same one.
    pub fn today() -> Date {
        let seconds = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        Date { days: seconds / SECONDS_PER_DAY }
    }

    /// Such as `2026-03-09`.
    pub fn parse(text: &str) -> Option<Date> {
        let mut numbers = text.split('-').map(|part| part.parse::<u16>().ok().map(u64::from));
        let (year, month, day) = (numbers.next()??, numbers.next()??, numbers.next()??);
        let earlier_years: u64 = (FIRST_YEAR..year).map(days_in_year).sum();
        let earlier_months: u64 = (1..month).map(|month| days_in_month(year, month)).sum();
        let date = Date { days: earlier_years + earlier_months + day.checked_sub(1)? };
        // A date that does not exist, such as 30 February, is written back as another one.
        (date.to_string() == text).then_some(date)
    }
}

impl Display for Date {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let mut days = self.days;
        let mut year = FIRST_YEAR;
        while days >= days_in_year(year) {
            days -= days_in_year(year);
            year += 1;
        }
        let mut month = 1;
        while days >= days_in_month(year, month) {
            days -= days_in_month(year, month);
            month += 1;
        }
        write!(out, "{year}-{month:02}-{:02}", days + 1)
    }
}

fn days_in_year(year: u64) -> u64 {
    (1..=12).map(|month| days_in_month(year, month)).sum()
}

fn days_in_month(year: u64, month: u64) -> u64 {
    let is_leap_year = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    match month {
        2 if is_leap_year => 29,
        2 => 28,
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn days_agree_with_the_unix_date_command() {
        for (days, text) in [
            (0, "1970-01-01"),
            (11016, "2000-02-29"),
            (20812, "2026-12-25"),
            (21549, "2028-12-31"),
            (47541, "2100-03-01"),
        ] {
            assert_eq!(Date { days }.to_string(), text);
            assert_eq!(Date::parse(text).unwrap().days, days);
        }
    }

    #[test]
    fn only_a_real_date_is_read() {
        for text in ["2026-02-29", "2026-13-01", "2026-01-00", "1969-12-31", "2026-1-1", "2026", ""]
        {
            assert!(Date::parse(text).is_none(), "{text}");
        }
    }
}
