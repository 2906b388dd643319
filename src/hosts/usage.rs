//! The records that hosts keep of when a skill was used.

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

/// How often something was used, and when last.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct UseCount {
    pub count: usize,
    pub last: Option<Timestamp>,
}

impl UseCount {
    /// The total of two counts of different uses.
    pub fn plus(self, other: Self) -> Self {
        Self {
            count: self.count.saturating_add(other.count),
            last: self.last.max(other.last),
        }
    }

    /// The day of the last use, in UTC.
    pub fn last_date(self) -> Option<Date> {
        Some(self.last?.to_zoned_datetime(TimeZone::UTC).date())
    }
}
