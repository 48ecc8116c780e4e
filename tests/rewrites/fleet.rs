//! A real Prometheus for each stage of an upgrade of two instances.

use std::collections::BTreeMap;
use std::fmt::Write;

use serde_json::Value;

use crate::support::prometheus::Server;

const START: u64 = 1_700_000_000;
const MINUTES: u64 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    OldOnly,
    Halfway,
    Mixed,
    Both,
    NewOnly,
    /// The instances are upgraded while the queries' windows are open.
    Switching,
}

impl Stage {
    pub const STEADY: [Self; 5] = [
        Self::OldOnly,
        Self::Halfway,
        Self::Mixed,
        Self::Both,
        Self::NewOnly,
    ];

    /// The releases, as letters of `series.txt`, whose series an instance has at this minute.
    fn releases(self, instance: usize, minute: u64) -> &'static str {
        match self {
            Self::OldOnly => "o",
            Self::Halfway => ["o", "m"][instance],
            Self::Mixed => ["o", "n"][instance],
            Self::Both => "on",
            Self::NewOnly => "n",
            Self::Switching if minute < [25, 33][instance] => "o",
            Self::Switching => "n",
        }
    }

    fn samples(self) -> String {
        let mut text = String::new();
        for line in crate::lines("series.txt") {
            let [releases, growth, series] = line.split(' ').collect::<Vec<_>>()[..] else {
                panic!("{line}")
            };
            for (instance, (name, size)) in [("a", 1.0), ("b", 4.0)].into_iter().enumerate() {
                let series = series.replace('{', &format!("{{i=\"{name}\","));
                let exposed = |minute: &u64| {
                    releases.contains(|it| self.releases(instance, *minute).contains(it))
                };
                for minute in (0..MINUTES).filter(exposed) {
                    let value = growth.parse::<f64>().unwrap() * size * (minute + 1) as f64;
                    writeln!(text, "{series} {value} {}", START + minute * 60).unwrap();
                }
            }
        }
        text
    }
}

/// Values by labels, without `__name__`; or the server's error.
pub type Answer = Result<BTreeMap<String, f64>, String>;

pub struct Fleet {
    servers: BTreeMap<Stage, Server>,
    client: reqwest::blocking::Client,
}

impl Fleet {
    pub fn start() -> Option<Self> {
        let start = |stage: Stage| Some((stage, Server::prometheus(&stage.samples(), "", &[])?));
        let servers = Stage::STEADY
            .into_iter()
            .chain([Stage::Switching])
            .map(start)
            .collect::<Option<_>>()?;
        #[allow(deprecated, reason = "the provider that the binary uses")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let client = reqwest::blocking::Client::builder()
            .no_proxy()
            .tls_certs_only([])
            .build()
            .unwrap();
        Some(Self { servers, client })
    }

    /// The result between two samples, so that `timestamp` differs from the time of the query.
    pub fn answer(&self, stage: Stage, query: &str) -> Answer {
        let data = self.ask(
            stage,
            "query",
            &[
                ("query", query),
                ("time", &(START + 50 * 60 + 20).to_string()),
            ],
        )?;
        let number = |sample: &Value| sample[1].as_str().unwrap().parse().unwrap();
        if data["resultType"] == "scalar" {
            return Ok(BTreeMap::from([(String::new(), number(&data["result"]))]));
        }
        let mut answer = BTreeMap::new();
        for series in data["result"].as_array().unwrap() {
            let mut labels: BTreeMap<_, _> = series["metric"].as_object().unwrap().iter().collect();
            labels.retain(|name, _| *name != "__name__");
            if answer
                .insert(format!("{labels:?}"), number(&series["value"]))
                .is_some()
            {
                return Err(format!("{labels:?} is there twice"));
            }
        }
        Ok(answer)
    }

    /// Evaluates the query at every step of the switch, both as a graph and as a rule does.
    pub fn survives_switch(&self, query: &str) -> Result<(), String> {
        let [start, end] = [START, START + MINUTES * 60].map(|time| time.to_string());
        self.ask(
            Stage::Switching,
            "query_range",
            &[
                ("query", query),
                ("start", &start),
                ("end", &end),
                ("step", "30"),
            ],
        )?;
        (24..46).try_for_each(|minute| {
            let time = (START + minute * 60).to_string();
            self.ask(
                Stage::Switching,
                "query",
                &[("query", query), ("time", &time)],
            )
            .map(drop)
        })
    }

    fn ask(&self, stage: Stage, endpoint: &str, form: &[(&str, &str)]) -> Result<Value, String> {
        let url = format!("{}/api/v1/{endpoint}", self.servers[&stage].url());
        let reply: Value =
            serde_json::from_reader(self.client.post(url).form(form).send().unwrap()).unwrap();
        reply["error"]
            .as_str()
            .map_or_else(|| Ok(reply["data"].clone()), |error| Err(error.to_owned()))
    }
}

pub fn agree(a: &Answer, b: &Answer) -> bool {
    let (Ok(a), Ok(b)) = (a, b) else { return false };
    a.keys().eq(b.keys())
        && a.values()
            .zip(b.values())
            .all(|(a, b)| a.total_cmp(b).is_eq() || (a - b).abs() <= 1e-9 * a.abs())
}
