//! Release numbers.

use std::fmt;
use std::str::FromStr;

/// A release of a component. `1.36`, `v1.36.0` and `v1.36.0-eks-4f2c` are equal.
#[derive(Clone, Copy, Debug)]
pub struct Version {
    numbers: [u32; 3],
    /// How many numbers were written, so that `1.36` prints as `1.36`.
    written: u8,
}

impl Version {
    /// Before every release: the date of a change that names none.
    pub(crate) const ALWAYS: Self = Self::new([0; 3], 1);

    pub(crate) const fn new(numbers: [u32; 3], written: u8) -> Self {
        Self { numbers, written }
    }

    /// The same release without its patch number.
    pub(crate) const fn minor_release(self) -> Self {
        Self::new([self.numbers[0], self.numbers[1], 0], 2)
    }
}

/// Text that is no [`Version`].
#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not a version such as 1.36 or v1.36.2")]
pub struct BadVersion(String);

impl FromStr for Version {
    type Err = BadVersion;

    fn from_str(text: &str) -> Result<Self, BadVersion> {
        let bad = || BadVersion(text.to_owned());
        let bare = text.trim().trim_start_matches(['v', 'V']);
        let core = bare.split(['-', '+', '~']).next().unwrap_or_default();
        let mut version = Self::new([0; 3], 0);
        for part in core.split('.') {
            let slot = version.numbers.get_mut(usize::from(version.written));
            *slot.ok_or_else(bad)? = part.parse().map_err(|_| bad())?;
            version.written += 1;
        }
        Ok(version)
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [major, rest @ ..] = self.numbers;
        write!(f, "{major}")?;
        rest.iter()
            .take(usize::from(self.written).saturating_sub(1))
            .try_for_each(|number| write!(f, ".{number}"))
    }
}

impl PartialEq for Version {
    fn eq(&self, other: &Self) -> bool {
        self.numbers == other.numbers
    }
}

impl Eq for Version {}

impl PartialOrd for Version {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Version {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.numbers.cmp(&other.numbers)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn version(text: &str) -> Version {
        text.parse().unwrap()
    }

    #[test]
    fn vendor_suffixes_and_prefixes_are_ignored() {
        assert_eq!(version("v1.36.2-eks-4f2c"), version("1.36.2"));
        assert_eq!(version("2.42.0+ds").to_string(), "2.42.0");
        assert_eq!(version("1.36"), version("1.36.0"));
    }

    #[test]
    fn parts_compare_as_numbers() {
        assert!(version("1.30") > version("1.4"));
        assert_eq!(version("1.30").to_string(), "1.30");
    }

    #[test]
    fn other_text_is_refused() {
        for text in ["", "latest", "1.", "1.x", "1.2.3.4", "-1"] {
            assert!(text.parse::<Version>().is_err(), "{text}");
        }
    }
}
