//! Reads files and streams up to the size limit.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::{Content, cause};

const MAX_MEBIBYTES: u64 = 64;
const MAX_BYTES: u64 = MAX_MEBIBYTES << 20;

pub fn read_file(path: &Path) -> Result<Vec<u8>, String> {
    let file = File::open(path).map_err(unreadable)?;
    let size = file.metadata().map_err(unreadable)?.len();
    if size > MAX_BYTES {
        return Err(too_large());
    }
    read_all(file, usize::try_from(size).unwrap_or_default())
}

pub fn read_stream(stream: impl Read) -> Result<Vec<u8>, String> {
    read_all(stream, 0)
}

/// The text of one of our own files, which must be exact.
pub fn read_text(path: &Path) -> Result<String, String> {
    let content = Content::decode(read_file(path)?)?;
    match content.flaw {
        Some(flaw) => Err(flaw.kind.cause().to_owned()),
        None => Ok(content.text),
    }
}

fn read_all(source: impl Read, expected: usize) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::with_capacity(expected);
    let mut limited = source.take(MAX_BYTES + 1);
    limited.read_to_end(&mut bytes).map_err(unreadable)?;
    if limited.limit() == 0 {
        Err(too_large())
    } else {
        Ok(bytes)
    }
}

pub fn unreadable(error: io::Error) -> String {
    format!("cannot be read: {}", cause(&error))
}

fn too_large() -> String {
    format!("it is larger than the limit of {MAX_MEBIBYTES} MiB for one file")
}
