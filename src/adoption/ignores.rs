//! The configuration's ignores, for files that cannot hold a comment.

use std::path::Path;

use globset::{Glob, GlobSet, GlobSetBuilder};

use crate::code::Code;
use crate::files::Globs;
use crate::finding::Finding;
use crate::suggest::did_you_mean;

/// Silences the findings that match on every count that it names.
#[derive(Debug)]
pub struct Ignore {
    paths: Option<Globs>,
    codes: Vec<Code>,
    metrics: GlobSet,
}

impl Ignore {
    pub fn new(
        base: &Path,
        paths: &[String],
        codes: &[String],
        metrics: &[String],
    ) -> Result<Self, String> {
        if paths.is_empty() && codes.is_empty() && metrics.is_empty() {
            return Err("it needs a `path`, a `code` or a `metric`".to_owned());
        }
        let mut patterns = GlobSetBuilder::new();
        for metric in metrics {
            patterns.add(Glob::new(metric).map_err(|error| error.to_string())?);
        }
        Ok(Self {
            paths: (!paths.is_empty())
                .then(|| Globs::new(base, paths))
                .transpose()?,
            codes: codes
                .iter()
                .map(|name| code(name))
                .collect::<Result<_, _>>()?,
            metrics: patterns.build().map_err(|error| error.to_string())?,
        })
    }

    pub fn applies_to(&self, location: &Path) -> bool {
        self.paths
            .as_ref()
            .is_none_or(|paths| paths.matches(location))
    }

    pub fn selects(&self, finding: &Finding) -> bool {
        let metric = finding.metric.as_deref();
        (self.codes.is_empty() || self.codes.contains(&finding.code))
            && (self.metrics.is_empty()
                || metric.is_some_and(|metric| self.metrics.is_match(metric)))
    }
}

fn code(name: &str) -> Result<Code, String> {
    let names = Code::ALL.iter().map(|code| code.name());
    name.parse()
        .map_err(|unknown| format!("{unknown}{}", did_you_mean(name, names)))
}
