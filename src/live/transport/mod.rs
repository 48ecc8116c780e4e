//! Moves bytes to and from one server: retries, redirects and limits.

mod client;

use std::io::Read;
use std::time::{Duration, Instant, SystemTime};

use reqwest::blocking::{Client, Response};
use reqwest::header::{HeaderMap, LOCATION, RETRY_AFTER};
use reqwest::{Method, StatusCode, Url};

use super::Access;
use super::error::Error;
use super::secrets::Secrets;

const RETRIES: u32 = 3;
const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);
const MOST_REDIRECTS: usize = 5;
const LARGEST_REPLY_MIB: usize = 64;

pub type Parameters<'a> = [(&'a str, String)];

pub struct Transport {
    client: Client,
    base: Url,
    headers: HeaderMap,
    timeout: Duration,
    pub secrets: Secrets,
}

pub struct Reply {
    pub status: StatusCode,
    pub body: Vec<u8>,
    retry_after: Option<Duration>,
}

enum Fault {
    /// The connection broke, which may not happen again.
    Passing(String),
    Lasting(Error),
}

impl Fault {
    const fn lasting(cause: String) -> Self {
        Self::Lasting(Error::Failed(cause))
    }
}

impl Transport {
    pub fn new(access: &Access) -> Result<Self, String> {
        let client = client::build(access)?;
        let headers = client::headers(&client, access)?;
        Ok(Self {
            secrets: client::secrets(&client, access, &headers),
            client,
            headers,
            base: access.url.clone(),
            timeout: access.timeout,
        })
    }

    /// The last reply, whatever its status. `path` is below the server's prefix.
    pub fn send(
        &self,
        method: &Method,
        path: &str,
        parameters: &Parameters,
    ) -> Result<Reply, Error> {
        let mut url = self.base.clone();
        url.set_path(&format!(
            "{}/{path}",
            self.base.path().trim_end_matches('/')
        ));
        let form = (method == Method::POST).then_some(parameters);
        if form.is_none() {
            url.query_pairs_mut().extend_pairs(parameters);
        }
        let mut retries = 0;
        loop {
            let may_retry = retries < RETRIES;
            let asked_pause = match self.exchange(url.clone(), form) {
                Ok(reply) if may_retry && is_passing(reply.status) => patience_for(&reply)?,
                Ok(reply) => return Ok(reply),
                Err(Fault::Passing(_)) if may_retry => Duration::ZERO,
                Err(Fault::Passing(cause)) => return Err(Error::Failed(cause)),
                Err(Fault::Lasting(error)) => return Err(error),
            };
            std::thread::sleep(asked_pause.max(FIRST_PAUSE * 2_u32.pow(retries)));
            retries += 1;
        }
    }

    fn exchange(&self, mut url: Url, form: Option<&Parameters>) -> Result<Reply, Fault> {
        for _ in 0..=MOST_REDIRECTS {
            let request = match form {
                Some(form) => self.client.post(url).form(form),
                None => self.client.get(url),
            };
            let started = Instant::now();
            let sent = request
                .headers(self.headers.clone())
                .timeout(self.timeout)
                .send();
            let response = sent.map_err(|error| self.unsent(&error))?;
            match self.redirect_of(&response)? {
                Some(next) => url = next,
                None => return self.read(response, started),
            }
        }
        Err(Fault::lasting("it redirects in a loop".to_owned()))
    }

    /// Only the named server is ever contacted, so no header or certificate can reach another.
    fn redirect_of(&self, response: &Response) -> Result<Option<Url>, Fault> {
        let location = response
            .headers()
            .get(LOCATION)
            .filter(|_| response.status().is_redirection());
        let next = location.and_then(|location| response.url().join(location.to_str().ok()?).ok());
        match next {
            Some(next) if next.origin() != self.base.origin() => Err(Fault::lasting(format!(
                "it redirects to {}, which is not followed; if that is the server and not a login page, name it instead",
                self.secrets.quote(&next.origin().ascii_serialization())
            ))),
            next => Ok(next),
        }
    }

    fn read(&self, response: Response, started: Instant) -> Result<Reply, Fault> {
        let (status, retry_after) = (response.status(), retry_after(response.headers()));
        let largest = LARGEST_REPLY_MIB << 20;
        let mut body = Vec::new();
        match response.take(largest as u64 + 1).read_to_end(&mut body) {
            Ok(size) if size <= largest => Ok(Reply {
                status,
                body,
                retry_after,
            }),
            Ok(_) => Err(Fault::Lasting(Error::TooMuch(format!(
                "the reply is larger than {LARGEST_REPLY_MIB} MiB"
            )))),
            Err(_) if started.elapsed() >= self.timeout => Err(self.timed_out()),
            Err(error) => Err(Fault::Passing(format!(
                "the reply was cut short: {}",
                self.secrets.quote(&root_cause(&error))
            ))),
        }
    }

    fn unsent(&self, error: &reqwest::Error) -> Fault {
        let cause = self.secrets.quote(&root_cause(error));
        if error.is_timeout() {
            self.timed_out()
        } else if error.is_connect() {
            let hint = if cause.contains("UnknownIssuer") {
                "; name its CA with --ca-file"
            } else {
                ""
            };
            Fault::lasting(format!("no connection: {cause}{hint}"))
        } else {
            Fault::Passing(format!("the connection broke: {cause}"))
        }
    }

    /// Not retried: the server may still be working on the first try.
    fn timed_out(&self) -> Fault {
        let timeout = humantime::format_duration(self.timeout);
        Fault::lasting(format!("timed out after {timeout}; --timeout allows more"))
    }
}

fn is_passing(status: StatusCode) -> bool {
    matches!(status.as_u16(), 429 | 500 | 502 | 503 | 504)
}

fn patience_for(reply: &Reply) -> Result<Duration, Error> {
    match reply.retry_after.unwrap_or_default() {
        pause if pause <= LONGEST_PAUSE => Ok(pause),
        pause => Err(Error::Failed(format!(
            "HTTP {}, and it asks for a pause of {}s",
            reply.status,
            pause.as_secs()
        ))),
    }
}

fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let value = headers.get(RETRY_AFTER)?.to_str().ok()?.trim();
    let seconds = value.parse().ok().map(Duration::from_secs);
    seconds.or_else(|| {
        httpdate::parse_http_date(value)
            .ok()?
            .duration_since(SystemTime::now())
            .ok()
    })
}

/// The outer errors say little, and repeat the URL.
fn root_cause(error: &(dyn std::error::Error + 'static)) -> String {
    let causes = std::iter::successors(Some(error), |error| error.source());
    causes.last().unwrap_or(error).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pause(value: &str) -> Option<u64> {
        let headers = HeaderMap::from_iter([(RETRY_AFTER, value.parse().unwrap())]);
        retry_after(&headers).map(|pause| pause.as_secs())
    }

    #[test]
    fn retry_after_is_seconds_or_a_date() {
        assert_eq!(pause("7"), Some(7));
        assert!(pause("Fri, 01 Jan 2100 00:00:00 GMT").is_some_and(|seconds| seconds > 3600));
        assert_eq!(pause("Thu, 01 Jan 2015 00:00:00 GMT"), None);
        assert_eq!(pause("soon"), None);
    }
}
