//! Arguments, configuration, commands and exit codes.

mod args;
mod catalog_commands;
mod check;
mod config;
mod console;
mod diff;
mod fix;
mod given;
mod inputs;
mod layer;
mod list;
mod live;
mod next;
mod releases;
mod rewrite;
mod session;
mod settings;

use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};

use self::args::{
    CatalogArgs, Cli, Command, Flags, GlobalArgs, InputArgs, ListFormat, MappingsCommand,
    ReportArgs,
};
use self::console::Sink;
use self::given::GivenLive;
use self::live::LiveArgs;
use self::session::Session;
use self::settings::Settings;
use crate::files;
use crate::report::Format;

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let matches = Cli::command().get_matches();
    let Cli {
        command,
        mut global,
    } = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    global.live = GivenLive::new(&matches);
    let exit = run(command, &global).unwrap_or_else(|failure| Exit::after(&[failure]));
    ExitCode::from(exit as u8)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Clean = 0,
    Findings = 1,
    Failure = 2,
}

impl Exit {
    /// Prints the failures; the job is done only if there are none.
    fn after(failures: &[String]) -> Self {
        failures.iter().for_each(|failure| console::error(failure));
        if failures.is_empty() {
            Self::Clean
        } else {
            Self::Failure
        }
    }
}

fn run(command: Command, global: &GlobalArgs) -> Result<Exit, String> {
    let settings = |flags| Settings::new(global, flags);
    match command {
        Command::Check {
            run,
            write_baseline,
        } => check::check(
            &Session::new(&settings(run.flags)?, &run.live)?,
            write_baseline.as_deref(),
        ),
        Command::Diff(run) => diff::diff(&Session::new(&settings(run.flags)?, &run.live)?),
        Command::Fix(run) => fix::fix(global, run),
        Command::List {
            input,
            format,
            output,
        } => {
            let format = format.map(|format| {
                if format == ListFormat::Json {
                    Format::Json
                } else {
                    Format::Human
                }
            });
            let report = ReportArgs {
                format,
                output,
                ..ReportArgs::default()
            };
            list::list(&settings(Flags {
                input,
                report,
                ..Flags::default()
            })?)
        }
        Command::Audit {
            releases,
            catalog,
            report,
            write_baseline,
            allow_empty,
            live,
        } => {
            let input = InputArgs {
                allow_empty: allow_empty.then_some(true),
                ..InputArgs::default()
            };
            let settings = settings(Flags {
                releases,
                catalog,
                input,
                report,
                ..Flags::default()
            })?;
            check::audit(&Session::new(&settings, &live)?, write_baseline.as_deref())
        }
        Command::Snapshot {
            output,
            catalog,
            live,
        } => snapshot(&with_catalog(global, catalog)?, &live, &output),
        Command::Explain { subject, catalog } => print(&catalog_commands::explain(
            &with_catalog(global, catalog)?.catalog()?,
            &subject,
        )?),
        Command::Mappings(command) => print(&mappings(command, global)?),
        Command::Completions { shell } => {
            // The generator panics on a closed pipe, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(
                shell,
                &mut Cli::command(),
                env!("CARGO_PKG_NAME"),
                &mut script,
            );
            Sink::Stdout
                .write(|out| out.write_all(&script))
                .map(|()| Exit::Clean)
        }
    }
}

fn with_catalog(global: &GlobalArgs, catalog: CatalogArgs) -> Result<Settings, String> {
    Settings::new(
        global,
        Flags {
            catalog,
            ..Flags::default()
        },
    )
}

fn mappings(command: MappingsCommand, global: &GlobalArgs) -> Result<String, String> {
    match command {
        MappingsCommand::List {
            component,
            format,
            catalog,
        } => {
            let catalog = with_catalog(global, catalog)?.catalog()?;
            catalog_commands::list(
                &catalog,
                component.as_deref(),
                format == Some(ListFormat::Json),
            )
        }
        MappingsCommand::Validate { paths } => catalog_commands::validate(&paths),
        MappingsCommand::Derive {
            old,
            new,
            component,
        } => catalog_commands::derive(&old, &new, component.as_deref()),
    }
}

fn snapshot(settings: &Settings, args: &LiveArgs, output: &Path) -> Result<Exit, String> {
    let config = &settings.config;
    let content = live::snapshot(
        args,
        &config.servers,
        config.lookback.as_deref(),
        &config.folder,
        &settings.catalog()?,
    )?;
    if console::is_dash(output) {
        Sink::Stdout.write(|out| out.write_all(content.as_bytes()))?;
    } else {
        files::save(output, content.as_bytes())
            .map_err(|cause| format!("{}: {cause}", output.display()))?;
    }
    Ok(Exit::Clean)
}

fn print(text: &str) -> Result<Exit, String> {
    console::print(text).map(|()| Exit::Clean)
}
