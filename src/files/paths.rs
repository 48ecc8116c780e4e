//! Paths as reports show them.

use std::path::{Component, Path, PathBuf};

/// `path` seen from `base`, without `.` and `..`. Links are kept unless a `..` steps out of one.
pub fn absolute(base: &Path, path: &Path) -> PathBuf {
    let mut whole = PathBuf::new();
    for component in base.join(path).components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => {
                if whole.is_symlink() {
                    whole = whole.canonicalize().unwrap_or(whole);
                }
                whole.pop();
            }
            other => whole.push(other),
        }
    }
    whole
}

/// The way from `base` to `path`, both absolute. On another drive that is `path` itself.
pub fn relative(base: &Path, path: &Path) -> PathBuf {
    if let Ok(below) = path.strip_prefix(base) {
        return below.to_owned();
    }
    let pairs = base.components().zip(path.components());
    let shared = pairs.take_while(|(ours, theirs)| ours == theirs).count();
    if shared == 0 {
        return path.to_owned();
    }
    let up = base.components().skip(shared).map(|_| Component::ParentDir);
    up.chain(path.components().skip(shared)).collect()
}

/// [`relative`] as text, with `/` on every system.
pub fn display(base: &Path, path: &Path) -> String {
    let way = relative(base, path);
    match way.to_string_lossy() {
        text if text.is_empty() => ".".to_owned(),
        text => text.replace(std::path::MAIN_SEPARATOR, "/"),
    }
}

/// `path` with its links resolved, as far as it exists.
pub fn resolved(path: &Path) -> PathBuf {
    real(path).unwrap_or_else(|_| in_real_folder(path))
}

/// `path` with the links among its folders resolved.
pub fn in_real_folder(path: &Path) -> PathBuf {
    match (path.parent().map(real), path.file_name()) {
        (Some(Ok(folder)), Some(name)) => folder.join(name),
        _ => path.to_owned(),
    }
}

/// Like `canonicalize`, but without the `\\?\` of Windows, which the working directory lacks.
pub fn real(path: &Path) -> std::io::Result<PathBuf> {
    let real = path.canonicalize()?;
    let plain = real.to_str().and_then(|text| text.strip_prefix(r"\\?\"));
    let on_drive = plain
        .filter(|text| !text.starts_with("UNC"))
        .map(PathBuf::from);
    Ok(on_drive.unwrap_or(real))
}
