//! Real servers on loopback, filled with samples from the past.

use std::fmt::Write as _;
use std::fs::{self, File};
use std::io::Write as _;
use std::net::TcpListener;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use crate::mock::forward;
use crate::support::{self, Sandbox};

#[derive(Clone, Copy)]
pub enum Kind {
    Prometheus,
    VictoriaMetrics,
}

/// Stopped when dropped.
pub struct Backend {
    pub address: String,
    /// The moment, in Unix seconds, that the ages of the series count back from.
    pub filled_at: u64,
    process: Child,
    folder: Sandbox,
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
    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    pub fn prometheus(series: &str, config: &str, flags: &[&str]) -> Option<Self> {
        let (prometheus, promtool) = (support::tool("prometheus")?, support::tool("promtool")?);
        let (folder, now) = (Sandbox::new(), now());
        folder
            .write("prometheus.yml", config)
            .write("samples", samples(series, now, "") + "# EOF\n");
        let backfill = "tsdb create-blocks-from openmetrics samples data --max-block-duration=500h";
        let filled = Command::new(promtool)
            .args(backfill.split(' '))
            .current_dir(folder.path())
            .output()
            .unwrap();
        assert!(filled.status.success(), "{filled:?}");
        let mut command = Command::new(prometheus);
        command.args([
            "--web.listen-address=127.0.0.1:0",
            "--config.file=prometheus.yml",
            "--storage.tsdb.path=data",
        ]);
        let mut backend = Self::spawn(command.args(flags), folder, now);
        backend.wait_for_line("Server is ready");
        let listening = backend.wait_for_line("\"Listening on\"");
        let (_, address) = listening.split_once("address=").unwrap();
        backend.address = address.split(' ').next().unwrap().to_owned();
        Some(backend)
    }

    fn victoria_metrics(series: &str) -> Option<Self> {
        let program = optional_tool("victoria-metrics")?;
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
        let mut backend = Self::spawn(&mut command, Sandbox::new(), now());
        backend.wait_for_line("pprof handlers are exposed");
        backend.address = address;
        let body = samples(series, backend.filled_at, "000");
        assert_eq!(
            forward(&backend.address, "POST", "/api/v1/import/prometheus", &body).status,
            204
        );
        backend.wait_for_victoria_series(body.lines().count() / SAMPLES);
        Some(backend)
    }

    fn spawn(command: &mut Command, folder: Sandbox, filled_at: u64) -> Self {
        let log = File::create(folder.path().join("log")).unwrap();
        let process = command
            .current_dir(folder.path())
            .stdout(log.try_clone().unwrap())
            .stderr(log)
            .spawn()
            .unwrap();
        Self {
            address: String::new(),
            filled_at,
            process,
            folder,
        }
    }

    fn wait_for_line(&mut self, part: &str) -> String {
        wait(|| {
            let log = self.folder.read("log");
            assert!(
                self.process.try_wait().unwrap().is_none(),
                "the server stopped:\n{log}"
            );
            let mut whole_lines = log
                .split_inclusive('\n')
                .filter_map(|line| line.strip_suffix('\n'));
            whole_lines
                .find(|line| line.contains(part))
                .map(str::to_owned)
        })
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

impl Drop for Backend {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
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

fn wait<T>(mut ready: impl FnMut() -> Option<T>) -> T {
    for _ in 0..1200 {
        if let Some(value) = ready() {
            return value;
        }
        std::thread::sleep(Duration::from_millis(50));
    }
    panic!("the server did not become ready");
}

/// Like [`support::tool`], but never required.
fn optional_tool(name: &str) -> Option<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let found = std::env::split_paths(&path)
        .map(|dir| dir.join(name))
        .find(|file| file.is_file());
    if found.is_none() {
        let thread = std::thread::current();
        let _ = writeln!(
            std::io::stderr(),
            "skipped {}: {name} is not on the PATH",
            thread.name().unwrap_or("a test")
        );
    }
    found
}
