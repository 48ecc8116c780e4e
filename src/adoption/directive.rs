//! The words of a `promshift:` comment.

use crate::code::Code;
use crate::finding::Finding;
use crate::suggest::did_you_mean;

pub const PREFIX: &str = "promshift:";
const FORM: &str = "write `promshift: ignore[CODE or METRIC, …] reason`";

#[derive(Debug, PartialEq, Eq)]
pub struct Directive {
    pub whole_file: bool,
    /// Empty only for a bare `ignore-file`, which silences everything.
    pub selectors: Vec<Selector>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Selector {
    Code(Code),
    Metric(String),
}

/// Where the directive starts in a comment. It must follow a comment marker, not other words.
pub fn start_in(comment: &str) -> Option<usize> {
    let follows_marker = |start: &usize| {
        let before = comment.get(..*start).unwrap_or_default().trim_end();
        before.is_empty() || before.ends_with(['#', '/', '*', '-'])
    };
    comment
        .match_indices(PREFIX)
        .map(|(start, _)| start)
        .find(follows_marker)
}

impl Directive {
    /// Reads what follows [`PREFIX`]. The error is a lower-case clause.
    pub fn parse(text: &str) -> Result<Self, String> {
        let text = text.trim_start();
        let is_word = |letter: char| letter.is_alphanumeric() || "-_".contains(letter);
        let (word, rest) =
            text.split_at(text.find(|letter| !is_word(letter)).unwrap_or(text.len()));
        let whole_file = match word {
            "ignore" => false,
            "ignore-file" => true,
            _ => {
                return Err(format!(
                    "`{word}` is neither `ignore` nor `ignore-file`; {FORM}"
                ));
            }
        };
        let selectors = match rest.trim_start().strip_prefix('[') {
            Some(list) => selectors(list)?,
            None if whole_file => Vec::new(),
            None => return Err(format!("it names no code or metric; {FORM}")),
        };
        Ok(Self {
            whole_file,
            selectors,
        })
    }

    pub fn selects(&self, finding: &Finding) -> bool {
        self.selectors.is_empty()
            || self.selectors.iter().any(|selector| match selector {
                Selector::Code(code) => finding.code == *code,
                Selector::Metric(metric) => finding.metric.as_ref() == Some(metric),
            })
    }
}

fn selectors(list: &str) -> Result<Vec<Selector>, String> {
    let (list, _) = list.split_once(']').ok_or("its `[` is not closed")?;
    let words = list.split(|letter: char| letter == ',' || letter.is_whitespace());
    let selectors: Vec<_> = words
        .filter(|word| !word.is_empty())
        .map(selector)
        .collect::<Result<_, _>>()?;
    if selectors.is_empty() {
        return Err(format!("its list is empty; {FORM}"));
    }
    Ok(selectors)
}

fn selector(word: &str) -> Result<Selector, String> {
    let unknown = match word.parse() {
        Ok(code) => return Ok(Selector::Code(code)),
        Err(unknown) => unknown,
    };
    // Only a code is spelled with nothing but letters and dashes.
    if word.contains('-')
        && word
            .chars()
            .all(|letter| letter == '-' || letter.is_ascii_alphabetic())
    {
        return Err(format!(
            "{unknown}{}",
            did_you_mean(word, Code::ALL.iter().map(|code| code.name()))
        ));
    }
    Ok(Selector::Metric(word.to_owned()))
}
