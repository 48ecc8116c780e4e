//! Asks git which files are the same as at a merge base.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use rustc_hash::FxHashSet;

use crate::files::{self, Input, Origin, Part};

/// Marks the inputs that have not changed since `reference` and `HEAD` parted.
///
/// What git does not track counts as changed, so that no file escapes the gate by being unknown.
pub fn mark_unchanged(inputs: &mut [Input], reference: &str, folder: &Path) -> Result<(), String> {
    let unchanged = unchanged_since(reference, folder)
        .map_err(|cause| format!("--changed-since {reference}: {cause}"))?;
    // Git lists a submodule or a linked folder as one entry above its files.
    let is_unchanged = |path: &Path| path.ancestors().any(|path| unchanged.contains(path));
    for input in inputs
        .iter_mut()
        .filter(|input| input.part == Part::Reported)
    {
        if matches!(&input.origin, Origin::Disk { real, .. } if is_unchanged(real) && is_unchanged(&input.location))
        {
            input.part = Part::Unchanged;
        }
    }
    Ok(())
}

fn unchanged_since(reference: &str, folder: &Path) -> Result<FxHashSet<PathBuf>, String> {
    let top = PathBuf::from(
        git(folder, &["rev-parse", "--show-toplevel"])?.trim_end_matches(['\r', '\n']),
    );
    let top = files::resolved(&top);
    let base =
        git(&top, &["merge-base", "--end-of-options", reference, "HEAD"]).map_err(|cause| {
            format!(
                "no merge base with HEAD ({cause}); a shallow clone must fetch both histories first"
            )
        })?;
    let changed = git(
        &top,
        &[
            "diff",
            "--name-only",
            "--no-renames",
            "--ignore-submodules=none",
            "-z",
            base.trim(),
            "--",
        ],
    )?;
    let changed: FxHashSet<&str> = changed.split_terminator('\0').collect();
    let tracked = git(&top, &["ls-files", "-z"])?;
    let same = tracked
        .split_terminator('\0')
        .filter(|name| !changed.contains(name));
    Ok(same.map(|name| top.join(name)).collect())
}

fn git(folder: &Path, arguments: &[&str]) -> Result<String, String> {
    let output = Command::new("git")
        .current_dir(folder)
        .args(arguments)
        .stdin(Stdio::null())
        .output();
    let output = output.map_err(|error| format!("git cannot be run: {}", files::cause(&error)))?;
    if output.status.success() {
        return Ok(String::from_utf8_lossy(&output.stdout).into_owned());
    }
    let message = String::from_utf8_lossy(&output.stderr);
    let first_line = message.lines().next().unwrap_or("git found none");
    Err(first_line.trim_start_matches("fatal: ").to_owned())
}
