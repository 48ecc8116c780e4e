//! Keeps secrets out of messages that repeat a server's words.

use std::cmp::Reverse;

const LONGEST_QUOTE: usize = 300;

#[derive(Default)]
pub struct Secrets(Vec<String>);

impl Secrets {
    pub fn add(&mut self, secret: &str) {
        // The second form is how a message in Go, Rust or JSON would quote it.
        let forms = [
            secret.to_owned(),
            secret.replace('\\', "\\\\").replace('"', "\\\""),
        ];
        self.0
            .extend(forms.into_iter().filter(|form| !form.is_empty()));
        // One secret may hold another.
        self.0.sort_by_key(|secret| Reverse(secret.len()));
    }

    /// For a header or parameter, which may be a key, or just a tenant such as `1`.
    pub fn add_possible(&mut self, value: &str) {
        let last_word = value.rsplit(' ').next().unwrap_or_default();
        for part in [value, last_word].into_iter().filter(|part| part.len() > 3) {
            self.add(part);
        }
    }

    /// Foreign text, made fit to print: no secrets, one line, short.
    pub fn quote(&self, text: &str) -> String {
        let hidden = self
            .0
            .iter()
            .fold(text.to_owned(), |text, secret| text.replace(secret, "***"));
        let mut characters = hidden
            .trim()
            .chars()
            .map(|c| if c.is_control() { ' ' } else { c });
        let mut quote: String = characters.by_ref().take(LONGEST_QUOTE).collect();
        if characters.next().is_some() {
            quote.push('…');
        }
        quote
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_secret_is_hidden_before_the_text_is_cut() {
        let mut secrets = Secrets::default();
        secrets.add("hunter2");
        let text = format!("{}hunter2 and more", "x".repeat(LONGEST_QUOTE - 4));
        assert!(secrets.quote(&text).ends_with("x*** …"));
    }

    #[test]
    fn a_header_is_hidden_with_or_without_its_scheme() {
        let mut secrets = Secrets::default();
        secrets.add_possible("Token abcdef");
        secrets.add_possible("1");
        assert_eq!(secrets.quote("401:\nabcdef\x1b[0m"), "401: *** [0m");
    }
}
