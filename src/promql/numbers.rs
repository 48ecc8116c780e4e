//! Number and duration literals.

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case};
use nom::character::complete::{char, digit1, hex_digit1, one_of, satisfy};
use nom::combinator::{not, opt, recognize, value};
use nom::multi::{fold_many1, many0_count, many1_count};
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use super::Dialect;

type Lexed<'a, T> = IResult<&'a str, T, ()>;

/// The longest duration that Prometheus can hold, about 292 years.
pub(super) const MAX_SECONDS: f64 = i64::MAX as f64 / 1e9;

/// A number, or a duration in seconds. `None` is a duration in steps, which only the server knows.
pub(super) fn literal(input: &str, dialect: Dialect) -> Lexed<'_, Option<f64>> {
    let end = || {
        not(satisfy(|c| {
            c.is_ascii_alphanumeric() || c == '_' || c == '.'
        }))
    };
    let standard = alt((
        terminated(decimal, end()),
        terminated(duration, end()),
        terminated(hexadecimal, end()),
    ))
    .map(Some)
    .parse(input);
    match (standard, dialect) {
        (Err(_), Dialect::MetricsQl) => alt((
            terminated(with_multiplier, end()).map(Some),
            terminated(loose_duration, end()),
        ))
        .parse(input),
        (standard, _) => standard,
    }
}

fn digits(input: &str) -> Lexed<'_, &str> {
    recognize((digit1, many0_count((char('_'), digit1)))).parse(input)
}

fn decimal(input: &str) -> Lexed<'_, f64> {
    let mantissa = alt((
        recognize((digits, opt((char('.'), opt(digits))))),
        recognize((char('.'), digits)),
    ));
    let exponent = (one_of("eE"), opt(one_of("+-")), digits);
    recognize((mantissa, opt(exponent)))
        .map_opt(decimal_value)
        .parse(input)
}

fn decimal_value(text: &str) -> Option<f64> {
    if text.contains('_') {
        return decimal_value(&text.replace('_', ""));
    }
    // As in Go, a leading zero makes an integer octal.
    if text.starts_with('0')
        && let Ok(octal) = i64::from_str_radix(text, 8)
    {
        return Some(octal as f64);
    }
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

fn hexadecimal(input: &str) -> Lexed<'_, f64> {
    preceded(
        tag_no_case("0x"),
        recognize(many1_count((opt(char('_')), hex_digit1))),
    )
    .map_opt(|text: &str| i64::from_str_radix(&text.replace('_', ""), 16).ok())
    .map(|number| number as f64)
    .parse(input)
}

/// In seconds.
fn unit(input: &str) -> Lexed<'_, f64> {
    alt((
        value(0.001, tag("ms")),
        value(1.0, char('s')),
        value(60.0, char('m')),
        value(3_600.0, char('h')),
        value(86_400.0, char('d')),
        value(604_800.0, char('w')),
        value(31_536_000.0, char('y')),
    ))
    .parse(input)
}

/// Whole counts of ever smaller units: `1h30m`.
fn duration(input: &str) -> Lexed<'_, f64> {
    fold_many1(
        (digit1.map_res(str::parse::<f64>), unit),
        || Some((0.0, f64::INFINITY)),
        |sum, (count, unit)| {
            let (seconds, previous_unit) = sum?;
            (unit < previous_unit).then_some((seconds + count * unit, unit))
        },
    )
    .map_opt(|sum| {
        sum.map(|(seconds, _)| seconds)
            .filter(|seconds| *seconds <= MAX_SECONDS)
    })
    .parse(input)
}

/// MetricsQL's `8k` and `1.5GiB`.
fn with_multiplier(input: &str) -> Lexed<'_, f64> {
    let power = alt((
        value(1, one_of("kK")),
        value(2, one_of("mM")),
        value(3, one_of("gG")),
        value(4, one_of("tT")),
    ));
    (
        decimal,
        not(terminated(char('m'), not(one_of("iIbB")))),
        power,
        opt(one_of("iI")),
        opt(one_of("bB")),
    )
        .map(|(number, (), power, binary, _)| {
            number * f64::powi(if binary.is_some() { 1024.0 } else { 1000.0 }, power)
        })
        .parse(input)
}

/// MetricsQL's `1.5h`, `30m1h`, `1D` and `5i`.
fn loose_duration(input: &str) -> Lexed<'_, Option<f64>> {
    let capital = one_of("SHDWY").map_opt(|c| {
        unit(c.to_ascii_lowercase().encode_utf8(&mut [0; 4]))
            .ok()
            .map(|(_, seconds)| seconds)
    });
    fold_many1(
        (
            decimal,
            alt((unit.map(Some), capital.map(Some), value(None, one_of("iI")))),
        ),
        || Some(0.0),
        |sum, (count, unit)| Some(sum? + count * unit?),
    )
    .parse(input)
}
