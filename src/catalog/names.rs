//! Metric and label names, and the `prefix_*` form that stands for many of them.

/// The size of the bit set that turns most words away before any search.
pub const FILTER_BITS: usize = 1 << 16;

pub fn is_metric_name(name: &str) -> bool {
    let allowed = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || byte == b':';
    name.bytes()
        .next()
        .is_some_and(|first| !first.is_ascii_digit())
        && name.bytes().all(allowed)
}

pub fn is_label_name(name: &str) -> bool {
    is_metric_name(name) && !name.contains(':') && !name.starts_with("__")
}

pub fn is_prefix(name: &str) -> bool {
    name.ends_with('*')
}

/// What the `*` of `pattern` stands for in `series`.
pub fn rest_after<'a>(pattern: &str, series: &'a str) -> Option<&'a str> {
    let rest = series.strip_prefix(pattern.strip_suffix('*')?)?;
    (!rest.is_empty()).then_some(rest)
}

pub fn covers(pattern: &str, series: &str) -> bool {
    pattern == series || rest_after(pattern, series).is_some()
}

/// A name's bit in the filter, from its length and both ends. Short names share one.
pub fn filter_bit(name: &str) -> usize {
    let bytes = name.as_bytes();
    let head = bytes
        .first_chunk()
        .map_or(0, |chunk| u64::from_le_bytes(*chunk));
    let tail = bytes
        .last_chunk()
        .map_or(0, |chunk| u64::from_le_bytes(*chunk));
    let mixed = (head ^ tail.rotate_left(29)).wrapping_add(bytes.len() as u64);
    (mixed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - FILTER_BITS.ilog2())) as usize
}
