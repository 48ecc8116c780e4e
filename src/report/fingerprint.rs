//! Names for findings that outlive edits to the file.

use std::hash::Hasher;

use fnv::FnvHasher;
use rustc_hash::FxHashMap;

use super::FileReport;
use crate::finding::Finding;

/// One fingerprint for each finding. Baselines store them, so the recipe must never change.
pub fn fingerprints(file: &FileReport) -> Vec<String> {
    let mut seen = FxHashMap::<u64, u64>::default();
    let fingerprint = |finding| {
        let mut hasher = identity(&file.path, finding);
        let occurrence = seen.entry(hasher.finish()).or_default();
        hasher.write(&occurrence.to_le_bytes());
        *occurrence += 1;
        format!("{:016x}", hasher.finish())
    };
    file.findings.iter().map(fingerprint).collect()
}

fn identity(path: &str, finding: &Finding) -> FnvHasher {
    let mut hasher = FnvHasher::default();
    for part in [
        path,
        finding.code.name(),
        finding.metric.as_deref().unwrap_or_default(),
        finding.label.as_deref().unwrap_or_default(),
        finding.owner.as_ref().map_or("", |owner| &owner.name),
    ] {
        hasher.write(part.as_bytes());
        // No UTF-8 text holds this byte, so parts cannot run into each other.
        hasher.write(&[0xFF]);
    }
    hasher
}
