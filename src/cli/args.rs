//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use serde::Deserialize;

use super::given::GivenLive;
use super::live::LiveArgs;
use super::releases::Pin;
use crate::code::Severity;
use crate::report::Format;

const EXAMPLES: &str = "\
Examples:
  promshift check --target kubernetes=1.36                       What the upgrade breaks
  promshift fix --from kubernetes=1.35 --target kubernetes=1.36  Queries that work on both
  promshift fix --from kubernetes=1.36 --target kubernetes=1.36  Clean up afterwards

Exit codes: 0 nothing to do, 1 findings or a diff, 2 the job was not done.";

/// Finds and fixes the PromQL that an upgrade breaks
#[derive(Parser)]
#[command(name = "promshift", version, after_help = EXAMPLES, max_term_width = 110)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub global: GlobalArgs,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "General")]
pub struct GlobalArgs {
    /// Use this file instead of the nearest .promshift.yaml
    #[arg(long, global = true, value_name = "FILE", display_order = 900)]
    pub config: Option<PathBuf>,
    /// When to colour the output [default: auto]
    #[arg(long, global = true, value_name = "WHEN", display_order = 901)]
    pub color: Option<Color>,
    #[arg(skip)]
    pub live: GivenLive,
}

#[derive(Subcommand)]
pub enum Command {
    /// Report the queries that an upgrade breaks
    Check {
        #[command(flatten)]
        run: RunArgs,
        /// Record the findings as known, for --baseline
        #[arg(
            long,
            value_name = "FILE",
            help_heading = "Report",
            conflicts_with = "changed_since"
        )]
        write_baseline: Option<PathBuf>,
    },
    /// Print what `fix` would do as a unified diff; the report goes to standard error
    Diff(RunArgs),
    /// Rewrite the files in place, then report what is left
    Fix(RunArgs),
    /// List every use of a metric
    List {
        #[command(flatten)]
        input: InputArgs,
        /// The form of the list [default: human]
        #[arg(long)]
        format: Option<ListFormat>,
        /// Write the list to this file
        #[arg(long, short, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Tell a metric's history, or what a finding code means
    Explain {
        /// An old or new metric name, or a finding code
        #[arg(value_name = "METRIC|CODE")]
        subject: String,
        #[command(flatten)]
        catalog: CatalogArgs,
    },
    /// Show the catalog, check a mapping file, or propose one
    #[command(subcommand)]
    Mappings(MappingsCommand),
    /// Check the rules that a live server has loaded
    Audit {
        #[command(flatten)]
        releases: ReleaseArgs,
        #[command(flatten)]
        catalog: CatalogArgs,
        #[command(flatten)]
        report: ReportArgs,
        /// Record the findings as known, for --baseline
        #[arg(long, value_name = "FILE", help_heading = "Report")]
        write_baseline: Option<PathBuf>,
        /// Accept a server that has no rules
        #[arg(long)]
        allow_empty: bool,
        #[command(flatten)]
        live: LiveArgs,
    },
    /// Save a live server's answers for use offline
    Snapshot {
        /// The file to write; `-` is standard output
        #[arg(long, short, value_name = "FILE")]
        output: PathBuf,
        #[command(flatten)]
        catalog: CatalogArgs,
        #[command(flatten)]
        live: LiveArgs,
    },
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Subcommand)]
pub enum MappingsCommand {
    /// List every known change, or those of one component
    List {
        component: Option<String>,
        /// The form of the list
        #[arg(long)]
        format: Option<ListFormat>,
        #[command(flatten)]
        catalog: CatalogArgs,
    },
    /// Check mapping files
    Validate {
        /// Files and folders; without any, the built-in mappings
        #[arg(value_name = "PATH")]
        paths: Vec<PathBuf>,
    },
    /// Propose a mapping file from two scrapes of /metrics
    Derive {
        /// A scrape of the old release
        old: PathBuf,
        /// A scrape of the new release
        new: PathBuf,
        /// The component's name in the proposal
        #[arg(long, value_name = "NAME")]
        component: Option<String>,
    },
}

#[derive(Args)]
pub struct RunArgs {
    #[command(flatten)]
    pub flags: Flags,
    #[command(flatten)]
    pub live: LiveArgs,
}

#[derive(Args, Default)]
pub struct Flags {
    /// Also apply the fixes that may change a query's result
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "true", hide_possible_values = true)]
    pub unsafe_fixes: Option<bool>,
    #[command(flatten)]
    pub releases: ReleaseArgs,
    #[command(flatten)]
    pub catalog: CatalogArgs,
    #[command(flatten)]
    pub input: InputArgs,
    /// Read for recorded names and dependent alerts, but do not report on it
    #[arg(long, value_name = "PATH", help_heading = "Files")]
    pub context: Vec<PathBuf>,
    /// Report only on the files that changed since the merge base with this git revision
    #[arg(long, value_name = "REF", help_heading = "Files")]
    pub changed_since: Option<String>,
    #[command(flatten)]
    pub report: ReportArgs,
}

#[derive(Args, Default)]
pub struct ReleaseArgs {
    /// The release that you are going to, or `latest`; a bare version means kubernetes
    #[arg(
        long,
        value_name = "COMPONENT=VERSION",
        value_delimiter = ',',
        help_heading = "Versions"
    )]
    pub target: Vec<Pin>,
    /// The oldest release that still runs; fixes then work from there to the target
    #[arg(
        long,
        value_name = "COMPONENT=VERSION",
        value_delimiter = ',',
        help_heading = "Versions"
    )]
    pub from: Vec<Pin>,
}

#[derive(Args, Default)]
pub struct CatalogArgs {
    /// A mapping file of your own, or a folder of them
    #[arg(long, value_name = "PATH", help_heading = "Your own metrics")]
    pub mappings: Vec<PathBuf>,
    /// Treat a metric as renamed
    #[arg(long, value_name = "OLD=NEW", value_parser = rename, help_heading = "Your own metrics")]
    pub rename: Vec<(String, String)>,
}

#[derive(Args, Default)]
pub struct InputArgs {
    /// Files and folders; `-` is standard input [default: .]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Skip the files and folders that match, even if they are named
    #[arg(long, value_name = "GLOB", help_heading = "Files")]
    pub exclude: Vec<String>,
    /// The path that standard input stands for
    #[arg(long, value_name = "PATH", help_heading = "Files")]
    pub stdin_filename: Option<PathBuf>,
    /// Accept empty input, and folders without a query
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, help_heading = "Files")]
    #[arg(default_missing_value = "true", hide_possible_values = true)]
    pub allow_empty: Option<bool>,
}

#[derive(Args, Default)]
pub struct ReportArgs {
    /// The form of the report [default: human]
    #[arg(long, help_heading = "Report")]
    pub format: Option<Format>,
    /// Write the report to this file
    #[arg(long, short, value_name = "FILE", help_heading = "Report")]
    pub output: Option<PathBuf>,
    /// The least severity that gives exit 1 [default: warning]
    #[arg(long, value_name = "SEVERITY", help_heading = "Report")]
    pub fail_on: Option<FailOn>,
    /// Keep quiet about the findings that this file records
    #[arg(long, value_name = "FILE", help_heading = "Report")]
    pub baseline: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, Default, ValueEnum, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FailOn {
    Error,
    #[default]
    Warning,
    Note,
    Never,
}

impl FailOn {
    pub const fn severity(self) -> Option<Severity> {
        match self {
            Self::Error => Some(Severity::Error),
            Self::Warning => Some(Severity::Warning),
            Self::Note => Some(Severity::Note),
            Self::Never => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, ValueEnum, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Color {
    #[default]
    Auto,
    Always,
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum ListFormat {
    #[value(alias = "concise")]
    Human,
    Json,
}

pub fn rename(text: &str) -> Result<(String, String), String> {
    let (old, new) = text
        .split_once('=')
        .ok_or_else(|| format!("`{text}` is not of the form OLD=NEW"))?;
    Ok((old.trim().to_owned(), new.trim().to_owned()))
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn the_definitions_are_consistent() {
        super::Cli::command().debug_assert();
    }
}
