//! Writes a file so that it is wholly old or wholly new at every moment.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use super::{cause, read, resolved};

/// Puts `new` in place of the file at `real`, which must still hold `old`.
pub fn replace(real: &Path, old: &[u8], new: &[u8]) -> Result<(), String> {
    let metadata = fs::metadata(real).map_err(unwritable)?;
    let staged = stage(real, new, Some(&metadata)).map_err(unwritable)?;
    // Compared last, which leaves another writer the least time to slip in.
    if read::read_file(real)? != old {
        return Err("it changed after it was read; run the command again".to_owned());
    }
    commit(staged, real)
}

/// Creates or replaces one of our own files, such as a baseline.
pub fn save(path: &Path, bytes: &[u8]) -> Result<(), String> {
    let metadata = fs::metadata(path).ok();
    if metadata
        .as_ref()
        .is_some_and(|metadata| !metadata.is_file())
    {
        return fs::write(path, bytes).map_err(unwritable);
    }
    let real = resolved(path);
    commit(
        stage(&real, bytes, metadata.as_ref()).map_err(unwritable)?,
        &real,
    )
}

fn stage(real: &Path, bytes: &[u8], old: Option<&Metadata>) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    // No walk takes this ending, should a kill leave the file behind.
    builder.prefix(".promshift-").suffix(".tmp");
    match old {
        Some(old) => ensure_writable(real, old)?,
        None => use_default_mode(&mut builder),
    }
    let staged = builder.tempfile_in(real.parent().unwrap_or(Path::new(".")))?;
    let mut file = staged.as_file();
    file.write_all(bytes)?;
    if let Some(old) = old {
        keep_owner(file, old);
        file.set_permissions(old.permissions())?;
    }
    file.sync_all()?;
    Ok(staged)
}

fn commit(staged: NamedTempFile, real: &Path) -> Result<(), String> {
    staged
        .persist(real)
        .map(drop)
        .map_err(|failure| unwritable(failure.error))
}

/// A rename needs only the folder's permission, and would get round the file's.
fn ensure_writable(real: &Path, metadata: &Metadata) -> io::Result<()> {
    if metadata.permissions().readonly() {
        return Err(io::Error::other("the file is read-only"));
    }
    File::options().write(true).open(real).map(drop)
}

#[cfg(unix)]
fn use_default_mode(builder: &mut tempfile::Builder) {
    use std::os::unix::fs::PermissionsExt;
    builder.permissions(fs::Permissions::from_mode(0o666));
}

#[cfg(not(unix))]
fn use_default_mode(_: &mut tempfile::Builder) {}

#[cfg(unix)]
fn keep_owner(file: &File, old: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    // Only root may give a file away, but a member of its group may keep that.
    let _ = fchown(file, Some(old.uid()), Some(old.gid()))
        .or_else(|_| fchown(file, None, Some(old.gid())));
}

#[cfg(not(unix))]
fn keep_owner(_: &File, _: &Metadata) {}

fn unwritable(error: io::Error) -> String {
    format!("cannot be written: {}", cause(&error))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_changed_since_it_was_read_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("rules.yaml");
        fs::write(&file, "theirs").unwrap();
        let error = replace(&file, b"before", b"ours").unwrap_err();
        assert!(error.contains("changed after it was read"), "{error}");
        assert_eq!(fs::read(&file).unwrap(), b"theirs");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
