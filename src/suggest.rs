//! "Did you mean" for any kind of name.

/// More edits than this make another name, however long the names are.
const MOST_EDITS: usize = 8;

/// Up to `most` candidates that look like `word`, closest first.
pub fn closest<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
    most: usize,
) -> Vec<&'a str> {
    let allowed = (word.len() / 3).clamp(1, MOST_EDITS);
    let letters = letter_counts(word);
    // One edit changes at most two counts, which rules out most of a server's names cheaply.
    let may_be_near = |candidate: &&str| {
        let differing = || {
            letters
                .iter()
                .zip(letter_counts(candidate))
                .map(|(a, b)| a.abs_diff(b))
                .sum::<usize>()
        };
        *candidate != word
            && candidate.len().abs_diff(word.len()) <= allowed
            && differing() <= 2 * allowed
    };
    let rated = candidates
        .into_iter()
        .filter(may_be_near)
        .map(|candidate| (distance(word, candidate), candidate));
    let mut near: Vec<_> = rated.filter(|(distance, _)| *distance <= allowed).collect();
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

fn letter_counts(name: &str) -> [usize; 32] {
    let mut counts = [0; 32];
    name.bytes()
        .for_each(|byte| counts[usize::from(byte % 32)] += 1);
    counts
}

fn distance(a: &str, b: &str) -> usize {
    // Renames often only reorder the words, which edit distance rates as far apart.
    if a.len() == b.len() && sorted_words(a) == sorted_words(b) {
        return 1;
    }
    let same_start = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    match (a.get(same_start..), b.get(same_start..)) {
        (Some(a), Some(b)) => strsim::osa_distance(a, b),
        _ => strsim::osa_distance(a, b),
    }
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
