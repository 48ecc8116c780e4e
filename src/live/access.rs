//! Everything that it takes to reach one server.

use std::path::PathBuf;
use std::time::Duration;

use percent_encoding::percent_decode_str;
use reqwest::Url;

/// Holds secrets, so it has no `Debug`.
pub struct Access {
    /// What messages call the server.
    pub name: String,
    /// Without user name and password.
    pub url: Url,
    pub credentials: Option<Credentials>,
    /// Of two with the same name, the later one counts.
    pub headers: Vec<(String, String)>,
    pub ca_file: Option<PathBuf>,
    pub cert_file: Option<PathBuf>,
    pub key_file: Option<PathBuf>,
    pub proxy: Option<Url>,
    pub timeout: Duration,
}

pub enum Credentials {
    Bearer(String),
    Basic { username: String, password: String },
}

impl Credentials {
    pub fn from_parts(
        token: Option<String>,
        username: Option<String>,
        password: Option<String>,
    ) -> Result<Option<Self>, String> {
        match (token, username, password) {
            (None, None, None) => Ok(None),
            (Some(token), None, None) => Ok(Some(Self::Bearer(token.trim().to_owned()))),
            (None, Some(username), Some(password)) => Ok(Some(Self::Basic { username, password })),
            (Some(_), _, _) => Err("give a bearer token or basic auth, not both".to_owned()),
            (None, _, _) => Err("basic auth needs both a user name and a password".to_owned()),
        }
    }
}

impl Access {
    pub fn to(url: &str) -> Result<Self, String> {
        let mut url = Self::parse_url(url)?;
        let has_user = !url.username().is_empty() || url.password().is_some();
        let credentials = has_user.then(|| Credentials::Basic {
            username: decoded(url.username()),
            password: decoded(url.password().unwrap_or_default()),
        });
        // These fail only on a URL without a host.
        let _ = (url.set_username(""), url.set_password(None));
        let prefix = url.path().trim_end_matches('/');
        let prefix = prefix.strip_suffix("/api/v1").unwrap_or(prefix).to_owned();
        url.set_path(&prefix);
        Ok(Self {
            name: format!("{}{prefix}", url.origin().ascii_serialization()),
            url,
            credentials,
            headers: Vec::new(),
            ca_file: None,
            cert_file: None,
            key_file: None,
            proxy: None,
            timeout: Duration::from_secs(60),
        })
    }

    /// The error never repeats the text, which may hold a password.
    pub fn parse_url(text: &str) -> Result<Url, String> {
        if !text.starts_with("http://") && !text.starts_with("https://") {
            return Err("the URL must start with http:// or https://".to_owned());
        }
        let url = Url::parse(text).map_err(|error| format!("the URL is not valid: {error}"))?;
        // An unescaped `/`, `?` or `#` in a password moves the rest of it behind the host.
        let tail = [Some(url.path()), url.query(), url.fragment()];
        if tail.into_iter().flatten().any(|part| part.contains('@')) {
            return Err(
                "the URL has an `@` after the host; percent-encode it, or the password".to_owned(),
            );
        }
        Ok(url)
    }

    pub fn parse_timeout(text: &str) -> Result<Duration, String> {
        let useful = Duration::from_millis(1)..=Duration::from_secs(3600);
        let timeout = humantime::parse_duration(text)
            .ok()
            .filter(|timeout| useful.contains(timeout));
        timeout.ok_or_else(|| {
            format!(
                "`{}` is not a duration of up to 1h, such as 30s",
                text.escape_debug()
            )
        })
    }
}

pub fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_name_leaves_out_what_may_be_secret() {
        let access = Access::to("https://me:p%40ss@example.com/prom/api/v1/?key=k#top").unwrap();
        assert_eq!(access.name, "https://example.com/prom");
        assert!(
            matches!(access.credentials, Some(Credentials::Basic { password, .. }) if password == "p@ss")
        );
    }

    #[test]
    fn a_bad_url_is_not_repeated() {
        for url in [
            "me:hunter2@host",
            "http://me:hunter2@",
            "http://me:12/hunter2@host",
        ] {
            assert!(!Access::to(url).err().unwrap().contains("hunter2"), "{url}");
        }
    }
}
