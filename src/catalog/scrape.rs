//! Reads `/metrics` output, in the Prometheus text format or OpenMetrics.

use rustc_hash::FxHashMap;

/// The endings that tie a sample to the family declared before it.
const FAMILY_SUFFIXES: [&str; 8] = [
    "_bucket", "_sum", "_count", "_total", "_created", "_info", "_gsum", "_gcount",
];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scrape {
    pub families: Vec<Family>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Family {
    pub name: String,
    pub help: Option<String>,
    /// The word after `# TYPE`.
    pub kind: Option<String>,
    pub samples: Vec<Sample>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    pub name: String,
    pub labels: Vec<(String, String)>,
}

/// A line that is neither a comment nor a sample.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ScrapeError {
    pub line: usize,
    pub cause: String,
}

/// Families come in the order of their first line, and may be scattered, as in scrapes joined with `cat`.
pub fn parse(text: &str) -> Result<Scrape, ScrapeError> {
    let mut families = Families::default();
    for (index, line) in text.trim_start_matches('\u{feff}').lines().enumerate() {
        let read = families.read_line(line.trim());
        read.map_err(|cause| ScrapeError {
            line: index + 1,
            cause: cause.to_owned(),
        })?;
    }
    Ok(Scrape {
        families: families.list,
    })
}

#[derive(Default)]
struct Families {
    list: Vec<Family>,
    positions: FxHashMap<String, usize>,
}

impl Families {
    fn read_line(&mut self, line: &str) -> Result<(), &'static str> {
        if let Some(comment) = line.strip_prefix('#') {
            self.read_comment(comment.trim_start());
        } else if !line.is_empty() {
            let sample = sample(line)?;
            let family = self
                .declared_family(&sample.name)
                .unwrap_or(&sample.name)
                .to_owned();
            self.update(family, |family| family.samples.push(sample));
        }
        Ok(())
    }

    fn read_comment(&mut self, comment: &str) {
        let Some((keyword, rest)) = comment.split_once([' ', '\t']) else {
            return;
        };
        let Ok((name, rest)) = name(rest.trim_start()) else {
            return;
        };
        match keyword {
            "HELP" => self.update(name, |family| family.help = Some(unescape(rest.trim()))),
            "TYPE" => self.update(name, |family| {
                family.kind = Some(rest.trim().to_ascii_lowercase())
            }),
            _ => {}
        }
    }

    fn declared_family<'a>(&self, sample: &'a str) -> Option<&'a str> {
        if self.positions.contains_key(sample) {
            return None;
        }
        FAMILY_SUFFIXES.iter().find_map(|suffix| {
            let base = sample.strip_suffix(suffix)?;
            let kind = self.list.get(*self.positions.get(base)?)?.kind.as_deref()?;
            let belongs = matches!(
                (kind, *suffix),
                ("histogram", "_bucket" | "_sum" | "_count" | "_created")
                    | ("summary", "_sum" | "_count" | "_created")
                    | ("gaugehistogram", "_bucket" | "_gsum" | "_gcount")
                    | ("counter", "_total" | "_created")
                    | ("info", "_info")
            );
            belongs.then_some(base)
        })
    }

    fn update(&mut self, name: String, edit: impl FnOnce(&mut Family)) {
        let position = *self.positions.entry(name).or_insert_with_key(|name| {
            self.list.push(Family {
                name: name.clone(),
                ..Family::default()
            });
            self.list.len() - 1
        });
        if let Some(family) = self.list.get_mut(position) {
            edit(family);
        }
    }
}

fn sample(line: &str) -> Result<Sample, &'static str> {
    let (name, rest) = if line.starts_with('{') {
        (String::new(), line)
    } else {
        name(line)?
    };
    let mut sample = Sample {
        name,
        labels: Vec::new(),
    };
    let rest = match rest.trim_start().strip_prefix('{') {
        Some(inside) => read_labels(inside, &mut sample)?,
        None if rest.starts_with([' ', '\t']) => rest,
        None => return Err("expected `{` or a value after the metric name"),
    };
    if sample.name.is_empty() {
        return Err("the sample has no metric name");
    }
    // What follows the value is a timestamp or an exemplar. Braces hold a native histogram.
    let value = rest
        .split_whitespace()
        .next()
        .ok_or("the sample has no value")?;
    if value.parse::<f64>().is_err() && !value.starts_with('{') {
        return Err("the sample's value is not a number");
    }
    Ok(sample)
}

/// Reads up to the closing brace, and returns what follows it.
fn read_labels<'a>(mut rest: &'a str, sample: &mut Sample) -> Result<&'a str, &'static str> {
    loop {
        rest = rest.trim_start();
        if let Some(after) = rest.strip_prefix('}') {
            return Ok(after);
        }
        let (label, after) = name(rest).map_err(|_| "expected a label name or `}`")?;
        rest = match after.trim_start().strip_prefix('=') {
            Some(value) => {
                let (value, after) = quoted(value.trim_start())?;
                sample.labels.push((label, value));
                after
            }
            None if sample.name.is_empty() && rest.starts_with('"') => {
                sample.name = label;
                after
            }
            None => return Err("expected `=` after the label name"),
        }
        .trim_start();
        if !rest.starts_with('}') {
            rest = rest
                .strip_prefix(',')
                .ok_or("expected `,` or `}` after the label")?;
        }
    }
}

fn name(text: &str) -> Result<(String, &str), &'static str> {
    if text.starts_with('"') {
        return quoted(text);
    }
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_' || c == ':');
    let name = text
        .strip_suffix(rest)
        .filter(|name| super::names::is_metric_name(name));
    Ok((name.ok_or("expected a metric name")?.to_owned(), rest))
}

fn quoted(text: &str) -> Result<(String, &str), &'static str> {
    let inside = text
        .strip_prefix('"')
        .ok_or("a label value must be in double quotes")?;
    let mut escaped = false;
    let is_end = |c: char| {
        let end = c == '"' && !escaped;
        escaped = c == '\\' && !escaped;
        end
    };
    let (raw, rest) = inside.split_once(is_end).ok_or("a quote is never closed")?;
    Ok((unescape(raw), rest))
}

fn unescape(raw: &str) -> String {
    let mut text = String::with_capacity(raw.len());
    let mut chars = raw.chars();
    while let Some(c) = chars.next() {
        if c != '\\' {
            text.push(c);
            continue;
        }
        match chars.next() {
            Some('n') => text.push('\n'),
            Some(escaped @ ('\\' | '"')) => text.push(escaped),
            other => text.extend(std::iter::once('\\').chain(other)),
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn series(text: &str) -> Vec<(String, Vec<String>)> {
        let names = |family: Family| {
            (
                family.name,
                family
                    .samples
                    .into_iter()
                    .map(|sample| sample.name)
                    .collect(),
            )
        };
        parse(text)
            .unwrap()
            .families
            .into_iter()
            .map(names)
            .collect()
    }

    #[test]
    fn suffixes_join_a_family_only_where_its_type_has_them() {
        let found = series(
            "# TYPE a histogram\na_bucket{le=\"+Inf\"} 1\na_count 1\n# TYPE b gauge\nb NaN\nb_count 2 1700\n",
        );
        let sizes: Vec<_> = found
            .iter()
            .map(|(name, samples)| (name.as_str(), samples.len()))
            .collect();
        assert_eq!(sizes, [("a", 2), ("b", 1), ("b_count", 1)]);
    }

    #[test]
    fn openmetrics_counters_and_exemplars_are_read() {
        let found = series(
            "# TYPE a counter\r\n# UNIT a seconds\r\na_total 1 # {id=\"x\"} 1\r\na_created 17\r\n# EOF\r\n",
        );
        assert_eq!(
            found,
            [("a".into(), vec!["a_total".into(), "a_created".into()])]
        );
    }

    #[test]
    fn quoted_names_and_escapes_are_decoded() {
        let scrape =
            parse("# HELP \"a.b\" two\\nlines\n{\"a.b\", \"c.d\" = \"x\\\"}\\\\\",} -Inf\n")
                .unwrap();
        let family = &scrape.families[0];
        assert_eq!(family.help.as_deref(), Some("two\nlines"));
        assert_eq!(family.samples[0].name, "a.b");
        assert_eq!(
            family.samples[0].labels,
            [("c.d".to_owned(), "x\"}\\".to_owned())]
        );
    }

    #[test]
    fn other_text_is_refused_with_its_line() {
        for bad in [
            "<html>",
            "a",
            "a{b=c} 1",
            "a{b=\"c} 1",
            "a{b=\"c\"}",
            "groups: []",
            "{} 1",
            "a{b=\"c\" d=\"e\"} 1",
        ] {
            assert_eq!(
                parse(&format!("up 1\n{bad}\n")).unwrap_err().line,
                2,
                "{bad}"
            );
        }
    }
}
