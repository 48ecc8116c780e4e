//! The steps of the composite action, run as a runner would run them.

use std::process::Command;

use crate::scratch::{NEW, OLD, command, file_url, read_yaml, run};
use crate::support::{Run, Sandbox, alert_file, repository, tool};

struct Runner {
    workspace: Sandbox,
    temp: Sandbox,
}

impl Runner {
    fn new() -> Self {
        let temp = Sandbox::new();
        temp.write("output", "").write("summary", "");
        Self {
            workspace: Sandbox::new(),
            temp,
        }
    }

    /// A step of action.yml, with each of its inputs taken from `inputs` or else from the default.
    fn step(&self, id: &str, inputs: &[(&str, &str)]) -> Command {
        let action = read_yaml("action.yml");
        let step = action["runs"]["steps"]
            .as_array()
            .unwrap()
            .iter()
            .find(|step| step["id"] == id)
            .unwrap();
        let mut bash = command(&self.workspace, "bash");
        bash.args(["-ec", step["run"].as_str().unwrap()])
            .env("GITHUB_ACTION_PATH", repository())
            .env("GITHUB_OUTPUT", self.temp.path().join("output"))
            .env("GITHUB_STEP_SUMMARY", self.temp.path().join("summary"))
            .env("RUNNER_TEMP", self.temp.path());
        for (variable, expression) in step["env"].as_object().unwrap() {
            let context = expression.as_str().unwrap().split(' ').nth(1).unwrap();
            let name = context.trim_start_matches("inputs.");
            let given = inputs
                .iter()
                .find(|(input, _)| *input == name)
                .map(|(_, value)| *value);
            bash.env(
                variable,
                given
                    .or(action["inputs"][name]["default"].as_str())
                    .unwrap(),
            );
        }
        bash
    }

    fn check(&self, inputs: &[(&str, &str)]) -> Run {
        let inputs = [inputs, &[("binary", env!("CARGO_BIN_EXE_promshift"))]].concat();
        run(&mut self.step("check", &inputs), "")
    }

    /// Installs version 1.0.0 from a folder that is laid out as a server's releases are.
    fn install(&self, server: &Sandbox) -> Run {
        let context = [
            ("github.action_repository", "OWNER/promshift"),
            ("github.action_ref", "v1.0.0"),
        ];
        let runner = [
            ("RUNNER_OS", "Linux"),
            ("RUNNER_ARCH", "X64"),
            ("GITHUB_SERVER_URL", &file_url(server)),
        ];
        run(self.step("install", &context).envs(runner), "")
    }

    fn output(&self, name: &str) -> Option<String> {
        let outputs = self.temp.read("output");
        outputs
            .lines()
            .find_map(|line| line.strip_prefix(&format!("{name}=")).map(str::to_owned))
    }
}

#[test]
fn an_old_name_fails_the_step_and_every_report_is_still_written() {
    let runner = Runner::new();
    runner
        .workspace
        .write("my rules/a.yaml", alert_file(OLD))
        .write("unlisted/b.yaml", alert_file(OLD));
    let inputs = [
        ("paths", "my rules\n"),
        ("target", "kubernetes=1.36 prometheus=3.0"),
        ("from", "1.34"),
        ("sarif-file", "out.sarif"),
    ];
    let log = runner.check(&inputs).exits(1).stdout;
    assert!(
        log.contains("::error file=my rules/a.yaml,line=6,") && !log.contains("unlisted"),
        "{log}"
    );
    assert!(
        log.contains("Assumed kubernetes 1.34 to 1.36 and prometheus 3.0."),
        "{log}"
    );

    let summary = runner.temp.read("summary");
    assert!(
        summary.contains("This upgrade breaks 1 alert\n"),
        "{summary}"
    );
    assert_eq!(runner.temp.read(runner.output("report").unwrap()), summary);
    assert!(
        runner
            .workspace
            .read("out.sarif")
            .contains(r#""uri":"my%20rules/a.yaml""#)
    );
}

#[test]
fn the_defaults_pass_a_clean_repository_and_refuse_an_empty_one() {
    let runner = Runner::new();
    runner.check(&[]).exits(2);
    runner.workspace.write("rules.yaml", alert_file(NEW));
    runner.check(&[]).exits(0);
}

#[test]
fn inputs_reach_promshift_unexpanded() {
    let runner = Runner::new();
    runner
        .workspace
        .write("old-a.yaml", alert_file(OLD))
        .write("old-b.yaml", alert_file(OLD));
    runner.workspace.write("$HOME.yaml", alert_file(NEW));
    runner
        .check(&[("args", "--exclude old-*"), ("summary", "false")])
        .exits(0);
    runner
        .check(&[("paths", "$HOME.yaml"), ("summary", "false")])
        .exits(0);
    runner
        .check(&[("fail-on", "never"), ("summary", "false")])
        .exits(0);
    assert_eq!(runner.temp.read("summary"), "");
}

#[test]
fn a_packed_release_is_installed_only_if_its_checksum_holds() {
    let Some(_) = tool("curl") else { return };
    let (server, release) = (Sandbox::new(), "OWNER/promshift/releases/download/v1.0.0");
    let mut pack = command(&server, "bash");
    pack.arg(repository().join("integrations/github/pack.sh"))
        .arg(env!("CARGO_BIN_EXE_promshift"));
    run(&mut pack, &format!("x86_64-unknown-linux-musl {release}")).exits(0);

    let runner = Runner::new();
    runner.install(&server).exits(0);
    runner.workspace.write("rules.yaml", alert_file(OLD));
    runner
        .check(&[("binary", &runner.output("binary").unwrap())])
        .exits(1);

    server.write(
        format!("{release}/promshift-x86_64-unknown-linux-musl.tar.gz"),
        "damaged",
    );
    let runner = Runner::new();
    assert!(runner.install(&server).exits(1).stdout.contains("FAILED"));
    assert_eq!(runner.output("binary"), None);
}

#[test]
fn actionlint_accepts_the_workflows_and_their_use_of_the_action() {
    let Some(actionlint) = tool("actionlint") else {
        return;
    };
    let workflows = std::fs::read_dir(repository().join(".github/workflows")).unwrap();
    let mut lint = Command::new(actionlint);
    run(
        lint.current_dir(repository())
            .args(workflows.map(|entry| entry.unwrap().path())),
        "",
    )
    .exits(0);
}
