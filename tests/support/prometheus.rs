//! Real servers on loopback.

use std::fs::File;
use std::process::{Child, Command};
use std::time::Duration;

use super::{Sandbox, tool};

/// Stopped when dropped.
pub struct Server {
    pub address: String,
    process: Child,
    folder: Sandbox,
}

impl Server {
    /// A Prometheus back-filled with `samples`, which are OpenMetrics lines.
    pub fn prometheus(samples: &str, config: &str, flags: &[&str]) -> Option<Self> {
        let (prometheus, promtool) = (tool("prometheus")?, tool("promtool")?);
        let folder = Sandbox::new();
        folder
            .write("prometheus.yml", config)
            .write("samples", format!("{samples}# EOF\n"));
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
        let mut server = Self::spawn(command.args(flags), folder);
        server.wait_for_line("Server is ready");
        let listening = server.wait_for_line("\"Listening on\"");
        let (_, address) = listening.split_once("address=").unwrap();
        server.address = address.split(' ').next().unwrap().to_owned();
        Some(server)
    }

    pub fn spawn(command: &mut Command, folder: Sandbox) -> Self {
        let log = File::create(folder.path().join("log")).unwrap();
        let process = command
            .current_dir(folder.path())
            .stdout(log.try_clone().unwrap())
            .stderr(log)
            .spawn()
            .unwrap();
        Self {
            address: String::new(),
            process,
            folder,
        }
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    pub fn wait_for_line(&mut self, part: &str) -> String {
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
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

pub fn wait<T>(mut ready: impl FnMut() -> Option<T>) -> T {
    for _ in 0..1200 {
        if let Some(value) = ready() {
            return value;
        }
        std::thread::sleep(Duration::from_millis(50));
    }
    panic!("the server did not become ready");
}
