//! From one entry to the changes of each series that it stands for.

use super::error::Fault;
use super::format::{Affects, Entry, MetricType, ValuesEntry};
use super::names::is_metric_name;
use super::{Affected, Change, ChangeKind, Successor, Version};

const REUSED: &str = "the name is still in use, with another meaning";

/// One series of a metric family.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Bare,
    Bucket,
    Sum,
    Count,
}

impl Part {
    fn all_of(kind: Option<MetricType>) -> &'static [Self] {
        match kind {
            Some(MetricType::Histogram) => &[Self::Bare, Self::Bucket, Self::Sum, Self::Count],
            Some(MetricType::Summary) => &[Self::Bare, Self::Sum, Self::Count],
            _ => &[Self::Bare],
        }
    }

    fn name_in(self, family: &str) -> String {
        let suffix = match self {
            Self::Bare => "",
            Self::Bucket => "_bucket",
            Self::Sum => "_sum",
            Self::Count => "_count",
        };
        format!("{family}{suffix}")
    }

    fn has_label(self, label: &str) -> bool {
        !(matches!(self, Self::Sum | Self::Count) && matches!(label, "le" | "quantile"))
    }
}

/// The names that a histogram called `family` has. A summary's are among them.
pub fn histogram_series(family: &str) -> impl Iterator<Item = String> {
    let parts = Part::all_of(Some(MetricType::Histogram));
    parts.iter().map(move |part| part.name_in(family))
}

impl Entry {
    /// The changes of one of [`Entry::subjects`].
    pub fn expand(
        &self,
        component: &str,
        old: &str,
        new: Option<&str>,
    ) -> Result<Vec<Change>, Fault> {
        if self.each.is_empty() {
            return self.expand_family(component, old, new);
        }
        let mut changes = Vec::new();
        for word in &self.each {
            let old = old.replace('*', word);
            let new = new.map(|new| new.replace('*', word));
            if let Some(bad) = std::iter::once(&old)
                .chain(&new)
                .find(|name| !is_metric_name(name))
            {
                return Err(Fault::at(word, format!("`{bad}` is not a metric name")));
            }
            changes.extend(self.expand_family(component, &old, new.as_deref())?);
        }
        Ok(changes)
    }

    fn expand_family(
        &self,
        component: &str,
        old: &str,
        new: Option<&str>,
    ) -> Result<Vec<Change>, Fault> {
        let mut changes = Vec::new();
        for &part in Part::all_of(self.old_type) {
            let mut kinds = self.label_changes(part)?;
            kinds.extend(self.name_change(part, old, new));
            changes.extend(kinds.into_iter().map(|kind| {
                Change {
                    component: component.to_owned(),
                    user_defined: false,
                    metric: part.name_in(old),
                    deprecated_in: self.deprecated_in.map(|release| release.0),
                    gone_in: self.gone_in(),
                    kind,
                    doubt: self
                        .doubt
                        .clone()
                        .or_else(|| (!self.reuse.0.is_empty()).then(|| REUSED.to_owned())),
                    advice: self
                        .advice
                        .as_deref()
                        .map(|advice| advice.trim().to_owned()),
                    source: self.source.clone(),
                }
            }));
        }
        Ok(changes)
    }

    fn gone_in(&self) -> Option<Version> {
        let undated = self.deprecated_in.is_none().then_some(Version::ALWAYS);
        self.gone_in.map(|release| release.0).or(undated)
    }

    fn name_change(&self, part: Part, old: &str, new: Option<&str>) -> Option<ChangeKind> {
        match new {
            Some(new) if self.reuse.0.is_empty() => {
                Some(ChangeKind::Succeeded(self.successor(part, new)))
            }
            Some(new) => {
                let mut successor = self.successor(part, new);
                // Only a matcher shows that a query is already fixed; a bare name may mean either.
                successor.rewritable &= old == new;
                Some(ChangeKind::Reused(successor))
            }
            None if self.remove.is_empty() => {
                self.opt_in.clone().map(|flag| ChangeKind::OptIn { flag })
            }
            None => Some(ChangeKind::Removed),
        }
    }

    fn successor(&self, part: Part, family: &str) -> Successor {
        let new_type = self.new_type.or(self.old_type);
        let new_parts = Part::all_of(new_type);
        let survives = new_parts.contains(&part);
        // Quantiles and buckets do not turn into each other; sums and counts carry over.
        let same_shape = part != Part::Bare || new_parts == Part::all_of(self.old_type);
        Successor {
            name: if survives {
                part.name_in(family)
            } else {
                family.to_owned()
            },
            since: self.since.map(|release| release.0),
            rewritable: self.replace.0.is_empty() && survives && same_shape,
            matchers: self.matchers.0.clone(),
            added_labels: self.added_labels.clone(),
            split_labels: self.split_labels.clone(),
            scale: self
                .scale
                .filter(|_| matches!(part, Part::Bare | Part::Sum)),
            bucket_scale: self.scale.filter(|_| part == Part::Bucket),
        }
    }

    fn label_changes(&self, part: Part) -> Result<Vec<ChangeKind>, Fault> {
        let since = self.since.or(self.gone_in).or(self.deprecated_in);
        let renamed =
            self.rename_labels
                .0
                .iter()
                .map(|(label, new_label)| ChangeKind::LabelRenamed {
                    label: label.clone(),
                    new_label: new_label.clone(),
                    since: since.map_or(Version::ALWAYS, |release| release.0),
                });
        let removed = self
            .remove_labels
            .iter()
            .map(|label| ChangeKind::LabelRemoved {
                label: label.clone(),
            });
        let mut kinds: Vec<_> = renamed.chain(removed).collect();
        for (label, values) in self
            .label_values
            .0
            .iter()
            .filter(|(label, _)| part.has_label(label))
        {
            kinds.push(ChangeKind::LabelValues {
                label: label.clone(),
                affected: affected(label, values)?,
            });
        }
        Ok(kinds)
    }
}

fn affected(label: &str, entry: &ValuesEntry) -> Result<Affected, Fault> {
    let renamed = entry
        .renamed
        .0
        .iter()
        .map(|(old, new)| (old.clone(), Some(new.clone())));
    let gone = entry.gone.iter().flat_map(|value| spellings(label, value));
    let values: Vec<_> = renamed.chain(gone.map(|value| (value, None))).collect();
    match (values.is_empty(), &entry.pattern, entry.affects) {
        (false, None, None) => Ok(Affected::Values(values)),
        (true, Some(pattern), None) => Ok(Affected::Pattern(pattern.clone())),
        (true, None, Some(Affects::ZeroSeries)) => Ok(Affected::ZeroSeries),
        (true, None, Some(Affects::AnyUse)) => Ok(Affected::Unknown),
        _ => Err(Fault::at(
            label,
            format!("`{label}` needs either `renamed` and `gone`, or `pattern`, or `affects`"),
        )),
    }
}

/// Prometheus 2 stores a bucket bound as `5`, and Prometheus 3 as `5.0`.
fn spellings(label: &str, value: &str) -> impl Iterator<Item = String> {
    let whole_bound = label == "le" && value.parse::<u32>().is_ok();
    std::iter::once(value.to_owned()).chain(whole_bound.then(|| format!("{value}.0")))
}
