//! Unified diffs that `git apply` and `patch -p1` take.

use std::path::Path;

use similar::udiff::UnifiedHunkHeader;
use similar::{Algorithm, DiffTag};

const CONTEXT_LINES: usize = 3;

/// The change to one file, line by line. Only `\n` ends a line, as for git and patch.
///
/// There is no `diff --git` line: with one, git reads paths from the top of the repository,
/// and silently skips them when it runs in a folder below.
pub struct Patch<'a> {
    pub path: &'a Path,
    pub old: &'a [u8],
    pub new: &'a [u8],
}

/// What a line of a patch is, for those who colour it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PatchStyle {
    File,
    Hunk,
    Context,
    Removed,
    Added,
}

impl Patch<'_> {
    /// Hands over each line of the patch, without its `\n`.
    pub fn lines(&self, mut emit: impl FnMut(PatchStyle, &[u8])) {
        emit(PatchStyle::File, header("---", "a/", self.path).as_bytes());
        emit(PatchStyle::File, header("+++", "b/", self.path).as_bytes());
        let (old, new) = (split_lines(self.old), split_lines(self.new));
        let changes = similar::capture_diff_slices(Algorithm::Myers, &old, &new);
        for hunk in similar::group_diff_ops(changes, CONTEXT_LINES) {
            emit(
                PatchStyle::Hunk,
                UnifiedHunkHeader::new(&hunk).to_string().as_bytes(),
            );
            for (tag, old_range, new_range) in hunk.iter().map(similar::DiffOp::as_tag_tuple) {
                let before = old.get(old_range).unwrap_or_default();
                if tag == DiffTag::Equal {
                    emit_all(&mut emit, PatchStyle::Context, b" ", before);
                } else {
                    emit_all(&mut emit, PatchStyle::Removed, b"-", before);
                    emit_all(
                        &mut emit,
                        PatchStyle::Added,
                        b"+",
                        new.get(new_range).unwrap_or_default(),
                    );
                }
            }
        }
    }
}

fn split_lines(bytes: &[u8]) -> Vec<&[u8]> {
    bytes.split_inclusive(|byte| *byte == b'\n').collect()
}

fn emit_all(
    emit: &mut impl FnMut(PatchStyle, &[u8]),
    style: PatchStyle,
    sign: &[u8],
    lines: &[&[u8]],
) {
    for line in lines {
        let ended = line.strip_suffix(b"\n");
        emit(style, &[sign, ended.unwrap_or(line)].concat());
        if ended.is_none() {
            emit(PatchStyle::Context, br"\ No newline at end of file");
        }
    }
}

fn header(sign: &str, side: &str, path: &Path) -> String {
    let parts: Vec<_> = path.iter().map(|part| part.as_encoded_bytes()).collect();
    let name = parts.join(&b'/');
    let is_plain = |text: &&str| {
        !text.ends_with(' ')
            && !text.contains(|letter: char| letter.is_control() || "\"\\".contains(letter))
    };
    match str::from_utf8(&name).ok().filter(is_plain) {
        // Without the tab, patch ends the name at its first space.
        Some(text) if text.contains(' ') => format!("{sign} {side}{text}\t"),
        Some(text) => format!("{sign} {side}{text}"),
        None => format!(
            "{sign} \"{side}{}\"",
            name.iter().copied().map(escaped).collect::<String>()
        ),
    }
}

fn escaped(byte: u8) -> String {
    match byte {
        b'"' | b'\\' => format!("\\{}", char::from(byte)),
        b' '..=b'~' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    }
}
