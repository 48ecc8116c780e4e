//! The live options as the user wrote them.

use std::path::PathBuf;

use clap::parser::ValueSource;
use clap::{ArgMatches, Args};

use super::layer;
use super::live::LiveArgs;

/// Stands for a value that may hold a secret. No flag accepts it, so a pasted command stops there.
const HIDDEN: &str = "<as before>";

#[derive(Clone, Default)]
pub struct GivenLive {
    /// Each flag's name and value, fit to be printed.
    pub flags: Vec<(String, String)>,
    pub snapshots: Vec<PathBuf>,
}

impl GivenLive {
    pub fn new(matches: &ArgMatches) -> Self {
        let mut given = Self::default();
        let Some((_, matches)) = matches.subcommand() else {
            return given;
        };
        given.snapshots.extend(layer::path_variable("snapshot"));
        for arg in LiveArgs::augment_args(clap::Command::default()).get_arguments() {
            let id = arg.get_id().as_str();
            let (Some(name), Ok(Some(values))) = (arg.get_long(), matches.try_get_raw(id)) else {
                continue;
            };
            if name == "snapshot" {
                given.snapshots.extend(values.clone().map(PathBuf::from));
            }
            if matches.value_source(id) == Some(ValueSource::CommandLine) {
                given.flags.extend(
                    values.map(|value| (name.to_owned(), shown(name, &value.to_string_lossy()))),
                );
            }
        }
        given
    }
}

fn shown(flag: &str, value: &str) -> String {
    let may_be_secret = match flag {
        "header" => true,
        "prometheus" | "proxy" => value.contains(['@', '?', '#']),
        _ => false,
    };
    if may_be_secret { HIDDEN } else { value }.to_owned()
}
