//! Lists what lies below one folder, as its ignore files allow, without following links.

use std::io;
use std::path::{Path, PathBuf};

use ignore::{DirEntry, WalkBuilder};

use super::{Globs, paths};
use crate::document::Format;

/// What an entry is. A link comes with the real path of its target.
pub enum Kind {
    Folder,
    File,
    LinkToFile(PathBuf),
    LinkToFolder(PathBuf),
    /// A FIFO, socket or device: opening one can block for ever.
    Special,
    Unreadable(io::Error),
}

/// The folders below `root`, and the files whose names say that they may hold queries.
pub fn entries(root: &Path, excludes: &[Globs]) -> impl Iterator<Item = (PathBuf, Kind)> {
    let excludes = excludes.to_vec();
    // In a repository this keeps ignore files above its top from counting, as git does.
    let in_repository = root.ancestors().any(|folder| folder.join(".git").exists());
    let walk = WalkBuilder::new(root)
        .hidden(false)
        // One person's global ignore file must not make their run differ from the pipeline's.
        .git_global(false)
        .require_git(in_repository)
        .sort_by_file_path(|a, b| a.as_os_str().cmp(b.as_os_str()))
        .filter_entry(move |entry| {
            entry.file_name() != ".git" && !excludes.iter().any(|globs| globs.matches(entry.path()))
        })
        .build();
    walk.filter_map(move |entry| match entry {
        Ok(entry) if entry.depth() == 0 => None,
        Ok(entry) => kind_of(&entry).map(|kind| (entry.into_path(), kind)),
        Err(error) => failure(root, error),
    })
}

fn kind_of(entry: &DirEntry) -> Option<Kind> {
    let file_type = entry.file_type()?;
    if file_type.is_dir() {
        return Some(Kind::Folder);
    }
    let wanted = has_known_extension(entry.path());
    if !file_type.is_symlink() {
        return wanted.then(|| {
            if file_type.is_file() {
                Kind::File
            } else {
                Kind::Special
            }
        });
    }
    match paths::real(entry.path()) {
        Ok(real) if real.is_dir() => Some(Kind::LinkToFolder(real)),
        _ if !wanted => None,
        Ok(real) if real.is_file() => Some(Kind::LinkToFile(real)),
        Ok(_) => Some(Kind::Special),
        Err(error) => Some(Kind::Unreadable(error)),
    }
}

fn has_known_extension(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    // Emacs locks a file with a dangling link named after it.
    !name.starts_with(".#") && Format::by_extension(&name).is_some()
}

/// A bad line in an ignore file is no failure: without it, more is read rather than less.
fn failure(path: &Path, error: ignore::Error) -> Option<(PathBuf, Kind)> {
    match error {
        ignore::Error::WithPath { path, err } => failure(&path, *err),
        ignore::Error::WithDepth { err, .. } => failure(path, *err),
        ignore::Error::Io(error) => Some((path.to_owned(), Kind::Unreadable(error.kind().into()))),
        _ => None,
    }
}
