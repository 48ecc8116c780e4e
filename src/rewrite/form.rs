//! How a selector is spelled in another release.

use super::syntax::{label_text, quoted};
use super::{Draft, NAME_LABEL, Site, Use};
use crate::promql::{self, MatchOp, Matcher, Word};
use crate::span::Span;
use crate::upgrade::Hop;

/// The differences between the metric as the query has it and one of its relatives.
#[derive(Clone, Debug, Default)]
pub struct Form {
    pub name: String,
    /// Matchers that pick the query's series out of the relative.
    pub matchers: Vec<(String, String)>,
    /// The query's label and the relative's.
    pub renamed: Vec<(String, String)>,
    /// Labels that only the relative has.
    pub gained: Vec<String>,
    /// Those of `gained` that spread one series over several.
    pub split: Vec<String>,
    /// Labels that only the query's metric has.
    pub lost: Vec<String>,
    /// Those of `lost` that have one value, so that matchers on them can simply go.
    pub implied: Vec<String>,
    /// The relative's value divided by the query's.
    pub scale: Option<f64>,
    /// The same for `le`.
    pub bucket_scale: Option<f64>,
    pub doubt: Option<String>,
}

impl Form {
    pub fn named(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            ..Self::default()
        }
    }

    /// The successor at the end of `hops`.
    pub fn forward(hops: &[Hop]) -> Result<Self, String> {
        let mut form = Self::default();
        for hop in hops {
            form.cross(hop, &hop.to.name, |scale| scale)?;
            for (old, new) in &hop.renamed_labels {
                if form.gained.contains(old) {
                    let matched = form.matchers.iter_mut().map(|(label, _)| label);
                    matched
                        .chain(&mut form.gained)
                        .chain(&mut form.split)
                        .filter(|label| *label == old)
                        .for_each(|label| label.clone_from(new));
                } else {
                    form.rename(old, new);
                }
            }
            form.matchers.extend(hop.to.matchers.iter().cloned());
            form.gained.extend(hop.gained_labels().cloned());
            form.split.extend(hop.to.split_labels.iter().cloned());
            form.lost.extend(hop.dropped_labels.iter().cloned());
        }
        Ok(form)
    }

    /// The predecessor at the start of the last of `hops`, which lead back from the query's name.
    pub fn backward(hops: &[Hop]) -> Result<Self, String> {
        let mut form = Self::default();
        for hop in hops {
            form.cross(hop, &hop.dated.change.metric, f64::recip)?;
            for (old, new) in &hop.renamed_labels {
                form.rename(new, old);
            }
            form.lost.extend(hop.gained_labels().cloned());
            form.implied.extend(
                hop.gained_labels()
                    .filter(|it| !hop.to.split_labels.contains(it))
                    .cloned(),
            );
            form.gained.extend(hop.dropped_labels.iter().cloned());
            form.split.extend(hop.dropped_labels.iter().cloned());
        }
        Ok(form)
    }

    fn cross(&mut self, hop: &Hop, name: &str, direct: fn(f64) -> f64) -> Result<(), String> {
        hop.obstacle().map_or(Ok(()), Err)?;
        let times = |total: Option<f64>, step: Option<f64>| {
            step.map(|it| direct(it) * total.unwrap_or(1.0)).or(total)
        };
        self.scale = times(self.scale, hop.to.scale);
        self.bucket_scale = times(self.bucket_scale, hop.to.bucket_scale);
        self.doubt = self.doubt.take().or_else(|| hop.dated.change.doubt.clone());
        name.clone_into(&mut self.name);
        Ok(())
    }

    pub fn rename(&mut self, from: &str, to: &str) {
        match self.renamed.iter_mut().find(|(_, current)| current == from) {
            Some((_, current)) => to.clone_into(current),
            None => self.renamed.push((from.to_owned(), to.to_owned())),
        }
    }

    /// Rewrites the selector's name and adds and removes matchers; `extra` is one more matcher to add.
    pub fn respell(
        &self,
        site: &Site,
        used: &Use,
        extra: Option<String>,
        draft: &mut Draft,
    ) -> Result<(), String> {
        if self.bucket_scale.is_some() && used.matchers_on("le").next().is_some() {
            return Err(
                "the bucket bounds change their unit, and the query picks one with `le`".into(),
            );
        }
        let is_needed = |label: &String| self.matchers.iter().any(|(needed, _)| needed == label);
        if let Some(label) = self
            .gained
            .iter()
            .find(|it| !is_needed(it) && used.matchers_on(it).next().is_some())
        {
            return Err(format!(
                "the query matches on `{label}`, which means something else on `{}`",
                self.name
            ));
        }
        let mut added = Vec::from_iter(extra);
        for (label, value) in &self.matchers {
            let same = |it: &Matcher| it.op == MatchOp::Equal && it.value.literal() == Some(value);
            match used.matchers_on(label).next() {
                Some(existing) if same(existing) => {}
                Some(_) => {
                    return Err(format!(
                        "the query already matches on `{label}`, which the successor needs"
                    ));
                }
                None => added.push(format!("{}={}", label_text(label), quoted(value))),
            }
        }
        if self.name != used.name.text {
            added.splice(0..0, self.rewrite_name(used, draft));
        }
        let implied = |it: &Matcher| self.implied.iter().any(|label| it.label.text == **label);
        remove_matchers(used, implied, !added.is_empty(), draft);
        add_matchers(site, used, &added, draft);
        Ok(())
    }

    /// Returns the matcher for a name that cannot stand bare.
    fn rewrite_name(&self, used: &Use, draft: &mut Draft) -> Option<String> {
        let in_regex = used
            .matchers_on(NAME_LABEL)
            .any(|it| it.op == MatchOp::Matches && it.value.span == used.name.span);
        let name = if in_regex {
            regex::escape(&self.name)
        } else {
            self.name.clone()
        };
        match used.name.quote {
            Some(quote) => draft.replace(used.name.span, promql::quote_content(&name, quote)),
            None if promql::is_plain_metric_name(&name) => draft.replace(used.name.span, name),
            None => {
                draft.delete(used.name.span);
                return Some(format!("{NAME_LABEL}={}", quoted(&name)));
            }
        }
        None
    }

    /// Renames the labels in the selector's own matchers.
    pub fn relabel(&self, used: &Use, draft: &mut Draft) {
        for (old, new) in &self.renamed {
            used.matchers_on(old)
                .for_each(|matcher| rename_label(&matcher.label, new, draft));
        }
    }
}

pub fn rename_label(word: &Word, new: &str, draft: &mut Draft) {
    let text = word.quote.map_or_else(
        || label_text(new),
        |quote| promql::quote_content(new, quote),
    );
    draft.replace(word.span, text);
}

fn span_of(matcher: &Matcher) -> Span {
    matcher.label.outer_span().cover(matcher.value.outer_span())
}

pub(super) fn add_matchers(site: &Site, used: &Use, added: &[String], draft: &mut Draft) {
    if added.is_empty() {
        return;
    }
    let Some(braces) = used.selector.braces else {
        return draft.insert(used.name.span.end, format!("{{{}}}", added.join(", ")));
    };
    let inside = site.text(braces);
    let separator = if inside.contains(',') && !inside.contains(", ") {
        ","
    } else {
        ", "
    };
    let list = added.join(separator);
    let quoted_name = Some(used.name.outer_span()).filter(|name| braces.contains(*name));
    let last = used
        .selector
        .matchers
        .last()
        .map(span_of)
        .into_iter()
        .chain(quoted_name)
        .max();
    match last {
        // Only the start of the braces is sure to be outside every template action.
        _ if used.selector.open_ended || site.holds_fixture(braces) => {
            draft.insert(braces.start + 1, list + separator)
        }
        Some(last) => draft.insert(last.end, format!("{separator}{list}")),
        None => draft.insert(braces.start + 1, list),
    }
}

/// Deletes matchers with their commas, and the braces too if nothing else needs them.
pub(super) fn remove_matchers(
    used: &Use,
    unwanted: impl Fn(&Matcher) -> bool,
    keep_braces: bool,
    draft: &mut Draft,
) {
    let (selector, Some(braces)) = (used.selector, used.selector.braces) else {
        return;
    };
    let quoted_name = selector
        .name
        .as_ref()
        .map(Word::outer_span)
        .filter(|name| braces.contains(*name));
    let mut items: Vec<_> = selector
        .matchers
        .iter()
        .map(|it| (span_of(it), unwanted(it)))
        .collect();
    items.extend(quoted_name.map(|span| (span, false)));
    items.sort_unstable();
    let Some(first_kept) = items.iter().position(|(_, unwanted)| !unwanted) else {
        if let Some((first, _)) = items.first() {
            let whole = !keep_braces && !selector.open_ended;
            let last = items.last().map_or(*first, |(last, _)| *last);
            draft.delete(if whole { braces } else { first.cover(last) });
        }
        return;
    };
    draft.delete(Span::new(items[0].0.start, items[first_kept].0.start));
    for pair in items[first_kept..].windows(2).filter(|pair| pair[1].1) {
        draft.delete(Span::new(pair[0].0.end, pair[1].0.end));
    }
}
