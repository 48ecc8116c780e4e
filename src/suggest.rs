//! "Did you mean" for any kind of name.

/// Up to `most` candidates that look like `word`, closest first.
pub fn closest<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
    most: usize,
) -> Vec<&'a str> {
    let allowed = (word.len() / 3).max(1);
    let mut near: Vec<_> = candidates
        .into_iter()
        .filter(|candidate| *candidate != word && candidate.len().abs_diff(word.len()) <= allowed)
        .map(|candidate| (distance(word, candidate), candidate))
        .filter(|(distance, _)| *distance <= allowed)
        .collect();
    near.sort_unstable();
    near.dedup();
    near.into_iter().take(most).map(|(_, name)| name).collect()
}

/// `; did you mean `x`?`, or nothing.
pub fn did_you_mean<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let best = closest(word, candidates, 1);
    best.first()
        .map_or_else(String::new, |name| format!("; did you mean `{name}`?"))
}

fn distance(a: &str, b: &str) -> usize {
    // Renames often only reorder the words, which edit distance rates as far apart.
    if sorted_words(a) == sorted_words(b) {
        return 1;
    }
    strsim::osa_distance(a, b)
}

fn sorted_words(name: &str) -> Vec<&str> {
    let mut words: Vec<_> = name.split(['_', '-']).collect();
    words.sort_unstable();
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typos_and_reordered_words_are_close() {
        let names = ["disk_errors_total", "kubernetes", "etcd"];
        assert_eq!(closest("kuberntes", names, 3), ["kubernetes"]);
        assert_eq!(closest("disk_total_errors", names, 3), [names[0]]);
        assert_eq!(did_you_mean("flux", names), "");
    }
}
