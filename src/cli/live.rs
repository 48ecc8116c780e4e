//! The options that name servers and snapshots, and what the commands ask of them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::catalog::{Catalog, ChangeKind};
pub use crate::live::detect;
use crate::live::{
    self, Access, Credentials, Facts, Lookback, Names, Server, ServerConfig, Survey,
};
use crate::suggest::did_you_mean;

/// A prefix mapping can make a chain that never ends.
const LONGEST_CHAIN: usize = 8;

type Servers = BTreeMap<String, ServerConfig>;

// What may hold a secret is a plain string, as clap repeats a value that it cannot parse.
#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Live server")]
pub struct LiveArgs {
    /// Ask this server: a URL, or a name from the config (repeatable) [env: PROMSHIFT_PROMETHEUS]
    #[arg(long, value_name = "URL|NAME")]
    prometheus: Vec<String>,
    /// Ask a saved snapshot or a raw /metrics scrape (repeatable) [env: PROMSHIFT_SNAPSHOT]
    #[arg(long, value_name = "FILE")]
    snapshot: Vec<PathBuf>,
    /// How far back to look for samples [default: 7d]
    #[arg(long, value_name = "DURATION", env = "PROMSHIFT_LOOKBACK")]
    lookback: Option<Lookback>,
    /// File with a bearer token; or put the token in PROMSHIFT_BEARER_TOKEN
    #[arg(
        long,
        value_name = "FILE",
        env = "PROMSHIFT_BEARER_TOKEN_FILE",
        hide_env_values = true
    )]
    bearer_token_file: Option<PathBuf>,
    /// User name for basic auth
    #[arg(
        long,
        value_name = "NAME",
        env = "PROMSHIFT_USERNAME",
        hide_env_values = true
    )]
    username: Option<String>,
    /// File with the password for basic auth; or put the password in PROMSHIFT_PASSWORD
    #[arg(
        long,
        value_name = "FILE",
        env = "PROMSHIFT_PASSWORD_FILE",
        hide_env_values = true
    )]
    password_file: Option<PathBuf>,
    /// Send this header, such as 'X-Scope-OrgID: team' (repeatable)
    #[arg(
        long,
        value_name = "NAME: VALUE",
        env = "PROMSHIFT_HEADER",
        hide_env_values = true
    )]
    header: Vec<String>,
    /// Trust these PEM certificates in place of the system's
    #[arg(long, value_name = "FILE", env = "PROMSHIFT_CA_FILE")]
    ca_file: Option<PathBuf>,
    /// PEM client certificate
    #[arg(long, value_name = "FILE", env = "PROMSHIFT_CERT_FILE")]
    cert_file: Option<PathBuf>,
    /// PEM key of the client certificate
    #[arg(
        long,
        value_name = "FILE",
        env = "PROMSHIFT_KEY_FILE",
        hide_env_values = true
    )]
    key_file: Option<PathBuf>,
    /// Connect through this proxy, in place of HTTPS_PROXY and HTTP_PROXY
    #[arg(
        long,
        value_name = "URL",
        env = "PROMSHIFT_PROXY",
        hide_env_values = true
    )]
    proxy: Option<String>,
    /// How long one request may take [default: 60s]
    #[arg(long, value_name = "DURATION", env = "PROMSHIFT_TIMEOUT", value_parser = Access::parse_timeout)]
    timeout: Option<std::time::Duration>,
}

impl LiveArgs {
    pub fn is_requested(&self) -> bool {
        let (servers, snapshots) = self.sources();
        !servers.is_empty() || !snapshots.is_empty()
    }

    /// Either flag overrides both variables, so that `--snapshot` never causes a connection.
    fn sources(&self) -> (Vec<String>, Vec<PathBuf>) {
        if !self.prometheus.is_empty() || !self.snapshot.is_empty() {
            return (self.prometheus.clone(), self.snapshot.clone());
        }
        let servers = variable("PROMSHIFT_PROMETHEUS").unwrap_or_default();
        let snapshot = variable("PROMSHIFT_SNAPSHOT").map(PathBuf::from);
        (
            servers.split_whitespace().map(str::to_owned).collect(),
            Vec::from_iter(snapshot),
        )
    }

    fn lookback(&self, configured: Option<&str>) -> Result<Option<Lookback>, String> {
        let configured = configured
            .map(str::parse)
            .transpose()
            .map_err(|error| format!("lookback: {error}"))?;
        Ok(self.lookback.or(configured))
    }

    /// Checks the settings of all servers before the first is asked.
    fn accesses(&self, servers: &Servers, config_dir: &Path) -> Result<Vec<Access>, String> {
        let mut seen = BTreeSet::new();
        let named = self
            .sources()
            .0
            .into_iter()
            .filter(|server| seen.insert(server.clone()));
        named
            .map(|server| self.access(&server, servers, config_dir))
            .collect()
    }

    fn access(&self, server: &str, servers: &Servers, config_dir: &Path) -> Result<Access, String> {
        let given = self.credentials()?;
        // A URL is never looked up, or a config file could send it elsewhere.
        let mut access = if server.contains("://") {
            let mut access =
                Access::to(server).map_err(|error| format!("--prometheus: {error}"))?;
            access.credentials = access.credentials.or(given);
            access
        } else {
            let config = servers
                .get(server)
                .ok_or_else(|| unknown(server, servers))?;
            let in_config = |error| format!("server `{server}`: {error}");
            let mut access = config.access(server, config_dir).map_err(in_config)?;
            access.credentials = match given {
                None => config.credentials(config_dir).map_err(in_config)?,
                given => given,
            };
            access
        };
        self.apply_to(&mut access)?;
        Ok(access)
    }

    fn credentials(&self) -> Result<Option<Credentials>, String> {
        let secret = |file: &Option<PathBuf>, name| match file {
            Some(file) => live::secret_from_file(file).map(Some),
            None => Ok(variable(name)),
        };
        Credentials::from_parts(
            secret(&self.bearer_token_file, "PROMSHIFT_BEARER_TOKEN")?,
            self.username.clone().filter(|name| !name.is_empty()),
            secret(&self.password_file, "PROMSHIFT_PASSWORD")?,
        )
    }

    fn apply_to(&self, access: &mut Access) -> Result<(), String> {
        for header in self.header.iter().flat_map(|headers| headers.lines()) {
            let (name, value) = header
                .split_once(':')
                .ok_or("--header takes 'Name: value'")?;
            access
                .headers
                .push((name.trim().to_owned(), value.to_owned()));
        }
        if let Some(proxy) = self.proxy.as_deref().filter(|proxy| !proxy.is_empty()) {
            access.proxy =
                Some(Access::parse_url(proxy).map_err(|error| format!("--proxy: {error}"))?);
        }
        access.ca_file = self.ca_file.clone().or(access.ca_file.take());
        access.cert_file = self.cert_file.clone().or(access.cert_file.take());
        access.key_file = self.key_file.clone().or(access.key_file.take());
        access.timeout = self.timeout.unwrap_or(access.timeout);
        Ok(())
    }
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

fn unknown(server: &str, servers: &Servers) -> String {
    // Anything else may be a mistyped URL with a password in it.
    if !server
        .chars()
        .all(|c| c.is_alphanumeric() || "-_.".contains(c))
    {
        return "--prometheus: the URL must start with http:// or https://".to_owned();
    }
    let hint = did_you_mean(server, servers.keys().map(String::as_str));
    format!(
        "--prometheus: `{server}` is neither an http:// or https:// URL nor a server in the config{hint}"
    )
}

/// What the servers and snapshots say about `wanted` and their relatives; `None` if none is named.
pub fn gather(
    args: &LiveArgs,
    servers: &Servers,
    lookback: Option<&str>,
    config_dir: &Path,
    catalog: &Catalog,
    wanted: &BTreeSet<String>,
) -> Result<Option<Facts>, String> {
    if !args.is_requested() {
        return Ok(None);
    }
    let lookback = args.lookback(lookback)?;
    let accesses = args.accesses(servers, config_dir)?;
    let asked = with_relatives(wanted, catalog);
    let mut surveys = Vec::new();
    for path in args.sources().1 {
        surveys.extend(live::snapshot::read(
            &path,
            lookback,
            &live::version_labels(catalog),
        )?);
    }
    surveys.extend(survey_each(
        &accesses,
        Names::These(&asked),
        lookback,
        catalog,
    )?);
    Ok(Some(Facts::merge(&surveys, &asked)))
}

/// The rules that the servers have loaded, as the paths and texts of rule files.
pub fn loaded_rules(
    args: &LiveArgs,
    servers: &Servers,
    config_dir: &Path,
) -> Result<Vec<(String, String)>, String> {
    let accesses = args.accesses(servers, config_dir)?;
    if accesses.is_empty() {
        return Err("audit needs --prometheus: only a server has rules".to_owned());
    }
    let mut files = Vec::new();
    for access in &accesses {
        files.extend(live::loaded_rules(&Server::new(access)?)?);
    }
    Ok(files)
}

/// The text of a snapshot that covers every name on the servers.
pub fn snapshot(
    args: &LiveArgs,
    servers: &Servers,
    lookback: Option<&str>,
    config_dir: &Path,
    catalog: &Catalog,
) -> Result<String, String> {
    let accesses = args.accesses(servers, config_dir)?;
    if accesses.is_empty() || !args.snapshot.is_empty() {
        return Err("snapshot needs --prometheus, and does not read --snapshot".to_owned());
    }
    live::snapshot::write(survey_each(
        &accesses,
        Names::All,
        args.lookback(lookback)?,
        catalog,
    )?)
}

fn survey_each(
    accesses: &[Access],
    names: Names,
    lookback: Option<Lookback>,
    catalog: &Catalog,
) -> Result<Vec<Survey>, String> {
    let (lookback, versions) = (
        lookback.unwrap_or(Lookback::DEFAULT),
        live::version_labels(catalog),
    );
    accesses
        .iter()
        .map(|access| live::survey(&Server::new(access)?, names, lookback, &versions))
        .collect()
}

/// Adds the names that each of `wanted` had before, and will have.
fn with_relatives(wanted: &BTreeSet<String>, catalog: &Catalog) -> BTreeSet<String> {
    let successors = |name: &str| {
        let changes = catalog.changes_of(name).into_iter();
        Vec::from_iter(changes.filter_map(|change| match change.kind {
            ChangeKind::Succeeded(successor) | ChangeKind::Reused(successor) => {
                Some(successor.name)
            }
            _ => None,
        }))
    };
    let predecessors = |name: &str| {
        Vec::from_iter(
            catalog
                .changes_into(name)
                .into_iter()
                .map(|change| change.metric),
        )
    };
    &reachable(wanted, successors) | &reachable(wanted, predecessors)
}

fn reachable(start: &BTreeSet<String>, next: impl Fn(&str) -> Vec<String>) -> BTreeSet<String> {
    let mut all = start.clone();
    let mut newest = Vec::from_iter(start.iter().cloned());
    for _ in 0..LONGEST_CHAIN {
        newest = newest
            .iter()
            .flat_map(|name| next(name))
            .filter(|name| all.insert(name.clone()))
            .collect();
    }
    all
}
