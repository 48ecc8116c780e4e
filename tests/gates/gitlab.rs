//! The script of the example job.

use crate::scratch::{NEW, OLD, command, read_yaml, with_binary};
use crate::support::{Run, Sandbox, alert_file};

#[test]
fn the_job_leaves_its_artifacts_whether_it_fails_or_passes() {
    let job = &read_yaml("integrations/gitlab/promshift.gitlab-ci.yml")["promshift"];
    let script: Vec<_> = job["script"]
        .as_array()
        .unwrap()
        .iter()
        .map(|line| line.as_str().unwrap())
        .collect();
    for (metric, findings) in [(OLD, 1), (NEW, 0)] {
        let project = Sandbox::new();
        project.write("rules.yaml", alert_file(metric));
        let log = Run::of(
            with_binary(&mut command(&project, "sh")).args(["-ec", &script.join("\n")]),
            b"",
        )
        .exits(findings)
        .stdout;
        assert!(
            !log.contains("[gl-code-quality"),
            "the gate read its own report: {log}"
        );

        let quality = project.read(job["artifacts"]["reports"]["codequality"].as_str().unwrap());
        let issues: Vec<serde_json::Value> = serde_json::from_str(&quality).unwrap();
        assert_eq!(issues.len(), findings as usize);
        let page = project.read(job["artifacts"]["paths"][0].as_str().unwrap());
        assert_eq!(page.contains("This upgrade breaks 1 alert<"), findings == 1);
    }
}
