//! The findings that a repository had when it took up the gate.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::files;
use crate::finding::Finding;
use crate::report::{self, FileReport};

const FORMAT: u64 = 1;

#[derive(Debug)]
pub struct Baseline {
    /// The folder that the stored paths start from.
    root: PathBuf,
    stored: Stored,
}

/// It names no metric, so a run that does not know it as a baseline finds nothing in it.
#[derive(Debug, Deserialize, Serialize)]
struct Stored {
    format: u64,
    files: BTreeMap<String, BTreeSet<Known>>,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
struct Known {
    code: String,
    fingerprint: String,
}

impl Baseline {
    pub fn empty(root: &Path) -> Self {
        Self {
            root: root.to_owned(),
            stored: Stored {
                format: FORMAT,
                files: BTreeMap::new(),
            },
        }
    }

    /// The error is the cause, without the path.
    pub fn load(path: &Path, root: &Path) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Header {
            format: u64,
        }
        let text = files::read_text(path)?;
        let invalid = |error| format!("it is not a baseline: {error}");
        let Header { format } = serde_json::from_str(&text).map_err(invalid)?;
        if format != FORMAT {
            return Err(format!(
                "it has format {format}, and this promshift reads format {FORMAT}; upgrade promshift"
            ));
        }
        Ok(Self {
            root: root.to_owned(),
            stored: serde_json::from_str(&text).map_err(invalid)?,
        })
    }

    pub fn save(&self, path: &Path) -> Result<(), String> {
        let json = serde_json::to_string_pretty(&self.stored).map_err(|error| error.to_string())?;
        files::save(path, format!("{json}\n").as_bytes())
    }

    pub fn add(&mut self, location: &Path, text: &str, findings: &[Finding]) {
        if !findings.is_empty() {
            let path = files::display(&self.root, location);
            let known = identify(&path, text, findings);
            self.stored.files.entry(path).or_default().extend(known);
        }
    }

    /// For each finding of the file at `location`, whether it is known.
    pub fn holds(&self, location: &Path, text: &str, findings: &[Finding]) -> Vec<bool> {
        let path = files::display(&self.root, location);
        match self.stored.files.get(&path) {
            Some(known) => identify(&path, text, findings)
                .iter()
                .map(|finding| known.contains(finding))
                .collect(),
            None => vec![false; findings.len()],
        }
    }
}

fn identify(path: &str, text: &str, findings: &[Finding]) -> Vec<Known> {
    let file = FileReport {
        path: path.to_owned(),
        text: text.to_owned(),
        findings: findings.to_vec(),
    };
    let fingerprints = report::fingerprints(&file).into_iter().zip(findings);
    fingerprints
        .map(|(fingerprint, finding)| Known {
            code: finding.code.to_string(),
            fingerprint,
        })
        .collect()
}
