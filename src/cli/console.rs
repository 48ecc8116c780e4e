//! Standard output, standard error and `--output`.

use std::env;
use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use super::args::Color;
use crate::files;
use crate::report::printable;

pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

#[derive(Clone, Debug)]
pub enum Sink {
    Stdout,
    Stderr,
    File(PathBuf),
}

impl Sink {
    /// Where `--output` points, or else `self`.
    pub fn unless_given(self, output: Option<&Path>) -> Self {
        match output {
            Some(path) if is_dash(path) => Self::Stdout,
            Some(path) => Self::File(path.to_owned()),
            None => self,
        }
    }

    pub fn is_terminal(&self) -> bool {
        match self {
            Self::Stdout => io::stdout().is_terminal(),
            Self::Stderr => io::stderr().is_terminal(),
            Self::File(_) => false,
        }
    }

    pub fn width(&self) -> Option<usize> {
        let size = match self {
            Self::Stdout => terminal_size::terminal_size_of(io::stdout()),
            Self::Stderr => terminal_size::terminal_size_of(io::stderr()),
            Self::File(_) => None,
        };
        size.map(|(width, _)| usize::from(width.0))
    }

    pub fn takes_color(&self, choice: Option<Color>) -> bool {
        match choice.unwrap_or_default() {
            Color::Always => true,
            Color::Never => false,
            Color::Auto => {
                self.is_terminal()
                    && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
                    && env::var_os("TERM").is_none_or(|name| name != "dumb")
            }
        }
    }

    /// A reader that has gone, as `head` does, is no failure.
    pub fn write(
        &self,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), String> {
        let fill = |out: &mut dyn Write| {
            let mut out = BufWriter::new(out);
            content(&mut out).and_then(|()| out.flush())
        };
        let (name, written) = match self {
            Self::Stdout => ("standard output".into(), fill(&mut io::stdout().lock())),
            Self::Stderr => ("standard error".into(), fill(&mut io::stderr().lock())),
            Self::File(path) => (
                path.to_string_lossy(),
                File::create(path).and_then(|mut file| fill(&mut file)),
            ),
        };
        match written {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(format!(
                "{name}: cannot be written: {}",
                files::cause(&error)
            )),
            _ => Ok(()),
        }
    }
}

/// Prints a text of several lines, with nothing in it that could steer a terminal.
pub fn print(text: &str) -> Result<(), String> {
    Sink::Stdout.write(|out| {
        text.lines()
            .try_for_each(|line| writeln!(out, "{}", printable(line)))
    })
}

pub fn error(message: &str) {
    complain("error", message);
}

pub fn warning(message: &str) {
    complain("warning", message);
}

fn complain(level: &str, message: &str) {
    // Indented, so that no line from a file's name can pass for a message of its own.
    let lines: Vec<_> = message.lines().map(printable).collect();
    // With standard error gone there is nobody left to tell.
    let _ = Sink::Stderr.write(|out| writeln!(out, "{level}: {}", lines.join("\n  ")));
}
