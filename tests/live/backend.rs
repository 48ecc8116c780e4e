//! Real servers on loopback, filled with samples from the past.

use std::fmt::Write as _;
use std::fs;
use std::net::TcpListener;
use std::process::Command;
use std::time::{SystemTime, UNIX_EPOCH};

use crate::mock::forward;
use crate::support::prometheus::{Server, wait};
use crate::support::{self, Sandbox};

#[derive(Clone, Copy)]
pub enum Kind {
    Prometheus,
    VictoriaMetrics,
}

pub struct Backend {
    server: Server,
    /// The moment, in Unix seconds, that the ages of the series count back from.
    pub filled_at: u64,
}

impl std::ops::Deref for Backend {
    type Target = Server;

    fn deref(&self) -> &Server {
        &self.server
    }
}

/// A list of series in `testdata/live`.
pub fn series(file: &str) -> String {
    fs::read_to_string(support::testdata("live").join(file)).unwrap()
}

impl Kind {
    /// Each line of `series` is the minutes since a series' last sample, and the series.
    pub fn start(self, series: &str) -> Option<Backend> {
        match self {
            Self::Prometheus => Backend::prometheus(series, "", &[]),
            Self::VictoriaMetrics => Backend::victoria_metrics(series),
        }
    }
}

impl Backend {
    pub fn prometheus(series: &str, config: &str, flags: &[&str]) -> Option<Self> {
        let filled_at = now();
        Some(Self {
            server: Server::prometheus(&samples(series, filled_at, ""), config, flags)?,
            filled_at,
        })
    }

    fn victoria_metrics(series: &str) -> Option<Self> {
        let program = support::optional_tool("victoria-metrics")?;
        // It does not log which port it got for port 0.
        let address = TcpListener::bind("127.0.0.1:0")
            .unwrap()
            .local_addr()
            .unwrap()
            .to_string();
        let mut command = Command::new(program);
        command.args([
            "-storageDataPath=data",
            "-memory.allowedBytes=200MB",
            "-httpListenAddr",
            &address,
        ]);
        let mut server = Server::spawn(&mut command, Sandbox::new());
        server.wait_for_line("pprof handlers are exposed");
        server.address = address;
        let backend = Self {
            server,
            filled_at: now(),
        };
        let body = samples(series, backend.filled_at, "000");
        assert_eq!(
            forward(&backend.address, "POST", "/api/v1/import/prometheus", &body).status,
            204
        );
        backend.wait_for_victoria_series(body.lines().count() / SAMPLES);
        Some(backend)
    }

    /// Imported samples become visible a little later.
    fn wait_for_victoria_series(&self, count: usize) {
        wait(|| {
            forward(&self.address, "GET", "/internal/force_flush", "");
            let exported = forward(
                &self.address,
                "GET",
                "/api/v1/export?format=prometheus&match[]={__name__!=%22%22}",
                "",
            );
            (exported.body.lines().count() == count * SAMPLES).then_some(())
        });
    }
}

const SAMPLES: usize = 3;

fn samples(series: &str, now: u64, time_suffix: &str) -> String {
    let mut text = String::new();
    for line in series.lines().filter(|line| !line.starts_with('#')) {
        let (age, series) = line.split_once(' ').unwrap();
        let age: u64 = age.parse().unwrap();
        for minutes in (age..age + SAMPLES as u64).rev() {
            writeln!(text, "{series} 1 {}{time_suffix}", now - minutes * 60).unwrap();
        }
    }
    text
}

fn now() -> u64 {
    SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .unwrap()
        .as_secs()
}
