//! One named server of the configuration file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::{Access, Credentials};

/// How to reach a server. A secret is never written here, only the variable or file that holds it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct ServerConfig {
    pub url: String,
    pub bearer_token_env: Option<String>,
    pub bearer_token_file: Option<PathBuf>,
    pub username: Option<String>,
    pub password_env: Option<String>,
    pub password_file: Option<PathBuf>,
    #[serde(default)]
    pub headers: BTreeMap<String, String>,
    /// Header names, each with the variable that holds its value.
    #[serde(default)]
    pub headers_env: BTreeMap<String, String>,
    pub ca_file: Option<PathBuf>,
    pub cert_file: Option<PathBuf>,
    pub key_file: Option<PathBuf>,
    pub proxy: Option<String>,
    pub timeout: Option<String>,
}

impl ServerConfig {
    /// All but the credentials. Paths are relative to `folder`.
    pub fn access(&self, name: &str, folder: &Path) -> Result<Access, String> {
        let mut access = Access::to(&self.url)?;
        access.proxy = self
            .proxy
            .as_deref()
            .map(Access::parse_url)
            .transpose()
            .map_err(|error| format!("proxy: {error}"))?;
        if access.credentials.is_some() {
            return Err(
                "the URL holds credentials; use `username` with `password-env` or `password-file`"
                    .to_owned(),
            );
        }
        if access
            .proxy
            .as_ref()
            .is_some_and(|proxy| proxy.password().is_some())
        {
            return Err("the proxy's URL holds a password; put it in PROMSHIFT_PROXY".to_owned());
        }
        name.clone_into(&mut access.name);
        for (header, value) in &self.headers {
            if header.to_ascii_lowercase().ends_with("authorization") {
                return Err(format!(
                    "`{header}` is a secret; name its variable under `headers-env`"
                ));
            }
            access.headers.push((header.clone(), value.clone()));
        }
        for (header, variable) in &self.headers_env {
            access
                .headers
                .push((header.clone(), secret_from_variable(variable)?));
        }
        let located = |file: &Option<PathBuf>| file.as_ref().map(|file| folder.join(file));
        access.ca_file = located(&self.ca_file);
        access.cert_file = located(&self.cert_file);
        access.key_file = located(&self.key_file);
        if let Some(timeout) = &self.timeout {
            access.timeout = Access::parse_timeout(timeout)?;
        }
        Ok(access)
    }

    pub fn credentials(&self, folder: &Path) -> Result<Option<Credentials>, String> {
        let secret =
            |key: &str, variable: &Option<String>, file: &Option<PathBuf>| match (variable, file) {
                (Some(_), Some(_)) => Err(format!("give `{key}-env` or `{key}-file`, not both")),
                (Some(variable), None) => secret_from_variable(variable).map(Some),
                (None, Some(file)) => secret_from_file(&folder.join(file)).map(Some),
                (None, None) => Ok(None),
            };
        Credentials::from_parts(
            secret(
                "bearer-token",
                &self.bearer_token_env,
                &self.bearer_token_file,
            )?,
            self.username.clone(),
            secret("password", &self.password_env, &self.password_file)?,
        )
    }
}

/// The file's text without its final line end.
pub fn secret_from_file(path: &Path) -> Result<String, String> {
    let text = std::fs::read_to_string(path)
        .map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    match text.trim_end_matches(['\r', '\n']) {
        "" => Err(format!("{} is empty", path.display())),
        secret => Ok(secret.to_owned()),
    }
}

fn secret_from_variable(name: &str) -> Result<String, String> {
    let value = std::env::var(name).ok().filter(|value| !value.is_empty());
    value.ok_or_else(|| format!("the variable {name} is not set"))
}
