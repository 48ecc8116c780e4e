//! The flags and variables that name servers and snapshots, and say how to reach them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Servers;
use crate::cli::layer::path_variable;
use crate::live::{Access, Credentials, Lookback, secret_from_file};
use crate::suggest::did_you_mean;

// What may hold a secret is a plain string, as clap repeats a value that it cannot parse.
#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Live server")]
pub struct LiveArgs {
    /// Ask this server: a URL, or a name from the config (repeatable)
    #[arg(long, value_name = "URL|NAME")]
    prometheus: Vec<String>,
    /// Ask a saved snapshot or a raw /metrics scrape (repeatable)
    #[arg(long, value_name = "FILE")]
    snapshot: Vec<PathBuf>,
    /// How far back to look for samples [default: 7d]
    #[arg(long, value_name = "DURATION")]
    lookback: Option<Lookback>,
    /// File with a bearer token; or put the token in PROMSHIFT_BEARER_TOKEN
    #[arg(long, value_name = "FILE")]
    bearer_token_file: Option<PathBuf>,
    /// User name for basic auth
    #[arg(long, value_name = "NAME")]
    username: Option<String>,
    /// File with the password for basic auth; or put the password in PROMSHIFT_PASSWORD
    #[arg(long, value_name = "FILE")]
    password_file: Option<PathBuf>,
    /// Send this header, such as 'X-Scope-OrgID: team' (repeatable)
    #[arg(long, value_name = "NAME: VALUE")]
    header: Vec<String>,
    /// Trust these PEM certificates in place of the system's
    #[arg(long, value_name = "FILE")]
    ca_file: Option<PathBuf>,
    /// PEM client certificate
    #[arg(long, value_name = "FILE")]
    cert_file: Option<PathBuf>,
    /// PEM key of the client certificate
    #[arg(long, value_name = "FILE")]
    key_file: Option<PathBuf>,
    /// Connect through this proxy, in place of HTTPS_PROXY and HTTP_PROXY
    #[arg(long, value_name = "URL")]
    proxy: Option<String>,
    /// How long one request may take [default: 60s]
    #[arg(long, value_name = "DURATION", value_parser = Access::parse_timeout)]
    timeout: Option<Duration>,
}

impl LiveArgs {
    pub fn is_requested(&self) -> bool {
        let (servers, snapshots) = self.sources();
        !servers.is_empty() || !snapshots.is_empty()
    }

    /// Either flag overrides both variables, so that `--snapshot` never causes a connection.
    pub(super) fn sources(&self) -> (Vec<String>, Vec<PathBuf>) {
        if !self.prometheus.is_empty() || !self.snapshot.is_empty() {
            return (self.prometheus.clone(), self.snapshot.clone());
        }
        let servers = text_variable("prometheus").unwrap_or_default();
        let snapshot = path_variable("snapshot");
        (
            servers.split_whitespace().map(str::to_owned).collect(),
            Vec::from_iter(snapshot),
        )
    }

    pub(super) fn lookback(&self, configured: Option<&str>) -> Result<Option<Lookback>, String> {
        let configured = configured
            .map(str::parse)
            .transpose()
            .map_err(|error| format!("lookback: {error}"))?;
        Ok(flag_or_variable(self.lookback, "lookback", str::parse)?.or(configured))
    }

    /// Checks the settings of all servers before the first is asked.
    pub(super) fn accesses(
        &self,
        servers: &Servers,
        config_dir: &Path,
    ) -> Result<Vec<Access>, String> {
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
        // A flag for one kind of credentials overrides the variables of the other.
        let basic_flag = self.username.is_some() || self.password_file.is_some();
        let token = match &self.bearer_token_file {
            None if basic_flag => None,
            file => secret(file.clone(), "bearer-token")?,
        };
        if self.bearer_token_file.is_some() && !basic_flag {
            return Credentials::from_parts(token, None, None);
        }
        let username = self.username.clone().or_else(|| text_variable("username"));
        Credentials::from_parts(
            token,
            username,
            secret(self.password_file.clone(), "password")?,
        )
    }

    fn apply_to(&self, access: &mut Access) -> Result<(), String> {
        let from_variable = text_variable("header").unwrap_or_default();
        let flags = self.header.iter().map(String::as_str);
        for header in from_variable
            .lines()
            .filter(|line| !line.trim().is_empty())
            .chain(flags)
        {
            let (name, value) = header
                .split_once(':')
                .ok_or("--header takes 'Name: value'")?;
            access
                .headers
                .push((name.trim().to_owned(), value.to_owned()));
        }
        if let Some(proxy) = self.proxy.clone().or_else(|| text_variable("proxy")) {
            access.proxy =
                Some(Access::parse_url(&proxy).map_err(|error| format!("--proxy: {error}"))?);
        }
        for (file, flag, key) in [
            (&mut access.ca_file, &self.ca_file, "ca-file"),
            (&mut access.cert_file, &self.cert_file, "cert-file"),
            (&mut access.key_file, &self.key_file, "key-file"),
        ] {
            *file = flag.clone().or_else(|| path_variable(key)).or(file.take());
        }
        let timeout = flag_or_variable(self.timeout, "timeout", Access::parse_timeout)?;
        access.timeout = timeout.unwrap_or(access.timeout);
        Ok(())
    }
}

fn text_variable(key: &str) -> Option<String> {
    path_variable(key).map(|value| value.to_string_lossy().into_owned())
}

fn flag_or_variable<T>(
    flag: Option<T>,
    key: &str,
    parse: fn(&str) -> Result<T, String>,
) -> Result<Option<T>, String> {
    let parse = |text: String| {
        parse(&text).map_err(|error| format!("PROMSHIFT_{}: {error}", key.to_uppercase()))
    };
    flag.map(Ok)
        .or_else(|| text_variable(key).map(parse))
        .transpose()
}

fn secret(file: Option<PathBuf>, key: &str) -> Result<Option<String>, String> {
    match file.or_else(|| path_variable(&format!("{key}-file"))) {
        Some(file) => secret_from_file(&file).map(Some),
        None => Ok(text_variable(key)),
    }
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
