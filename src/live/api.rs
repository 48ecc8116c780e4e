//! The Prometheus HTTP API: its calls, and the envelope that tells a whole answer from any other.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use reqwest::{Method, StatusCode};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::Access;
use super::error::Error;
use super::secrets::Secrets;
use super::survey::Labels;
use super::transport::{Parameters, Transport};

/// Thanos and VictoriaMetrics answer in part unless told not to. Others ignore these.
const WHOLE_ANSWERS: [(&str, &str); 2] = [
    ("partial_response", "false"),
    ("deny_partial_response", "1"),
];
/// VictoriaMetrics cuts a listing here and does not say so.
const SILENT_LISTING_LIMIT: usize = 100_000;
/// How servers word a refusal to do that much; they share no code for it.
const LIMIT_WORDS: [&str; 6] = [
    "too many",
    "too long",
    "too large",
    "exceed",
    "limit",
    "memory",
];

pub struct Server {
    pub name: String,
    transport: Transport,
    progress: ProgressBar,
}

/// One series of a query's result.
#[derive(Deserialize)]
pub struct Series {
    #[serde(rename = "metric")]
    pub labels: Labels,
    value: Option<(f64, String)>,
    #[serde(default)]
    values: Vec<(f64, IgnoredAny)>,
}

impl Series {
    /// The value of an instant query that yields a time.
    pub fn value_as_time(&self) -> Option<u64> {
        seconds(self.value.as_ref()?.1.parse().ok()?)
    }

    /// The last step of a range query that has a value.
    pub fn last_step(&self) -> Option<u64> {
        seconds(self.values.last()?.0)
    }
}

/// Only times that a date with a four-digit year can express.
fn seconds(time: f64) -> Option<u64> {
    (0.0..2.5e11).contains(&time).then_some(time as u64)
}

#[derive(Deserialize)]
struct QueryData {
    result: Vec<Series>,
}

#[derive(Deserialize)]
struct Envelope<T> {
    status: String,
    data: Option<T>,
    error: Option<String>,
    warnings: Option<Vec<String>>,
    #[serde(default, rename = "isPartial")]
    is_partial: bool,
}

impl Server {
    /// Opens no connection yet. On a terminal, progress shows until the server is dropped.
    pub fn new(access: &Access) -> Result<Self, String> {
        let name = access.name.clone();
        let transport =
            Transport::new(access).map_err(|cause| format!("cannot ask {name}: {cause}"))?;
        let style = ProgressStyle::with_template("{spinner} asking {msg}: {pos} replies");
        let progress = ProgressBar::new_spinner()
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()))
            .with_message(name.clone())
            .with_finish(ProgressFinish::AndClear);
        if !progress.is_hidden() {
            progress.enable_steady_tick(Duration::from_millis(120));
        }
        Ok(Self {
            name,
            transport,
            progress,
        })
    }

    pub(super) fn explain(&self, error: &Error) -> String {
        format!("cannot ask {}: {error}", self.name)
    }

    /// Without a time, the server takes its own.
    pub(super) fn query(&self, query: &str, time: Option<u64>) -> Result<Vec<Series>, Error> {
        let mut parameters = vec![("query", query.to_owned())];
        parameters.extend(time.map(|time| ("time", time.to_string())));
        self.call(&Method::POST, "query", &parameters)
            .map(|data: QueryData| data.result)
    }

    pub(super) fn query_range(
        &self,
        query: &str,
        start: u64,
        end: u64,
        step: u64,
    ) -> Result<Vec<Series>, Error> {
        let parameters = [
            ("query", query.to_owned()),
            ("start", start.to_string()),
            ("end", end.to_string()),
            ("step", step.to_string()),
            // Or VictoriaMetrics moves the steps.
            ("nocache", "1".to_owned()),
        ];
        self.call(&Method::POST, "query_range", &parameters)
            .map(|data: QueryData| data.result)
    }

    /// Every metric name with samples in the range, and some that had their last a little before.
    pub(super) fn names(&self, start: u64, end: u64) -> Result<Vec<String>, Error> {
        let range = [("start", start.to_string()), ("end", end.to_string())];
        let names: Vec<String> = self
            .open(&Method::GET, "label/__name__/values", &range, is_remark)?
            .unwrap_or_default();
        if names.len() == SILENT_LISTING_LIMIT {
            return Err(Error::Failed(format!(
                "the reply is partial: the list of names stops at {SILENT_LISTING_LIMIT}"
            )));
        }
        Ok(names)
    }

    /// Asks the index alone, so it works where reading the samples is too much.
    pub(super) fn has_series(&self, selector: &str, start: u64, end: u64) -> Result<bool, Error> {
        let parameters = [
            ("match[]", selector.to_owned()),
            ("start", start.to_string()),
            ("end", end.to_string()),
            ("limit", "1".to_owned()),
        ];
        let is_our_limit = |warning: &str| warning.contains("truncated due to limit");
        let series: Option<Vec<IgnoredAny>> =
            self.open(&Method::POST, "series", &parameters, is_our_limit)?;
        Ok(series.is_some_and(|series| !series.is_empty()))
    }

    pub(super) fn call<T: DeserializeOwned>(
        &self,
        method: &Method,
        endpoint: &str,
        parameters: &Parameters,
    ) -> Result<T, Error> {
        let data = self.open(method, endpoint, parameters, is_remark)?;
        data.ok_or_else(|| Error::Failed("the reply has no data".to_owned()))
    }

    /// The data of a whole answer. Some servers write an empty list as `null`.
    fn open<T: DeserializeOwned>(
        &self,
        method: &Method,
        endpoint: &str,
        parameters: &Parameters,
        is_harmless: fn(&str) -> bool,
    ) -> Result<Option<T>, Error> {
        let mut parameters = parameters.to_vec();
        parameters.extend(WHOLE_ANSWERS.map(|(name, value)| (name, value.to_owned())));
        let reply = self
            .transport
            .send(method, &format!("api/v1/{endpoint}"), &parameters)?;
        self.progress.inc(1);
        let secrets = &self.transport.secrets;
        if reply.status != StatusCode::OK {
            return Err(refusal(reply.status, endpoint, &reply.body, secrets));
        }
        let envelope: Envelope<T> = serde_json::from_slice(&reply.body)
            .map_err(|error| unreadable(&reply.body, &error, secrets))?;
        let warning = envelope
            .warnings
            .iter()
            .flatten()
            .find(|warning| !is_harmless(warning));
        let cause = if envelope.status != "success" {
            format!(
                "it reports an error: {}",
                secrets.quote(&envelope.error.unwrap_or(envelope.status))
            )
        } else if let Some(warning) = warning {
            format!("the reply is partial: {}", secrets.quote(warning))
        } else if envelope.is_partial {
            "the reply is partial: some storage nodes did not answer".to_owned()
        } else {
            return Ok(envelope.data);
        };
        Err(Error::Failed(cause))
    }
}

/// The engine's remarks on a query; any other warning may mean that data is missing.
fn is_remark(warning: &str) -> bool {
    warning.starts_with("PromQL info") || warning.starts_with("PromQL warning")
}

fn is_html(body: &[u8]) -> bool {
    body.trim_ascii_start().starts_with(b"<")
}

fn refusal(status: StatusCode, endpoint: &str, body: &[u8], secrets: &Secrets) -> Error {
    let words = match serde_json::from_slice::<Envelope<IgnoredAny>>(body) {
        Ok(envelope) => envelope.error.unwrap_or_default(),
        Err(_) if is_html(body) => String::new(),
        Err(_) => String::from_utf8_lossy(body).into_owned(),
    };
    let mut cause = format!("HTTP {status}");
    let quote = secrets.quote(&words);
    if !quote.is_empty() && Some(quote.as_str()) != status.canonical_reason() {
        cause = format!("{cause}: {quote}");
    }
    let names_a_limit = LIMIT_WORDS.iter().any(|word| words.contains(word));
    match status.as_u16() {
        401 | 403 => Error::Failed(format!("{cause}; check the credentials and the tenant")),
        404 => Error::Failed(format!(
            "{cause}; there is no api/v1/{endpoint} below this URL, so check its path prefix"
        )),
        413 => Error::TooMuch(cause),
        400 | 422 if names_a_limit => Error::TooMuch(cause),
        400 | 422 => Error::Rejected(cause),
        _ => Error::Failed(cause),
    }
}

fn unreadable(body: &[u8], error: &serde_json::Error, secrets: &Secrets) -> Error {
    Error::Failed(if is_html(body) {
        "the reply is an HTML page, perhaps a login page, and not the Prometheus API".to_owned()
    } else if error.is_eof() {
        "the reply was cut short".to_owned()
    } else {
        format!(
            "the reply is not that of the Prometheus API: {}",
            secrets.quote(&error.to_string())
        )
    })
}
