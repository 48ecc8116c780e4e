//! How far back a server is asked.

use std::fmt;
use std::str::FromStr;

pub const HOUR: u64 = 3600;
const DAY: u64 = 24 * HOUR;

/// At most a year, which keeps hourly steps below the 11,000 that a range query may have.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize, serde::Serialize,
)]
#[serde(try_from = "String", into = "String")]
pub struct Lookback {
    seconds: u64,
}

impl Lookback {
    pub const DEFAULT: Self = Self { seconds: 7 * DAY };
    pub const ALIVE: Self = Self { seconds: HOUR };

    pub const fn seconds(self) -> u64 {
        self.seconds
    }

    /// A metric with a sample in this many seconds is alive.
    pub fn alive_seconds(self) -> u64 {
        self.min(Self::ALIVE).seconds
    }
}

impl FromStr for Lookback {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let seconds = humantime::parse_duration(text).map(|duration| duration.as_secs());
        match seconds {
            // `humantime` counts a quarter of a leap day into `1y`; Prometheus does not.
            Ok(seconds) if (60..=366 * DAY).contains(&seconds) => Ok(Self {
                seconds: seconds.min(365 * DAY),
            }),
            _ => Err(format!(
                "`{}` is not a duration from 1m to 1y, such as 12h or 7d",
                text.escape_debug()
            )),
        }
    }
}

impl fmt::Display for Lookback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (size, unit) = [(DAY, 'd'), (HOUR, 'h'), (60, 'm')]
            .into_iter()
            .find(|(size, _)| self.seconds.is_multiple_of(*size))
            .unwrap_or((1, 's'));
        write!(f, "{}{unit}", self.seconds / size)
    }
}

impl TryFrom<String> for Lookback {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Lookback> for String {
    fn from(lookback: Lookback) -> Self {
        lookback.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prints_in_the_largest_whole_unit() {
        for (text, printed) in [
            ("1w", "7d"),
            ("1y", "365d"),
            ("36h", "36h"),
            ("1h30m", "90m"),
            ("61s", "61s"),
        ] {
            assert_eq!(text.parse::<Lookback>().unwrap().to_string(), printed);
        }
    }

    #[test]
    fn useless_durations_are_refused() {
        for text in ["", "7", "0s", "-1d", "2y", "soon"] {
            assert!(text.parse::<Lookback>().is_err(), "{text}");
        }
    }
}
