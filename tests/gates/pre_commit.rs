//! The hooks, run by pre-commit in a real `git commit`.

use std::process::Command;

use crate::scratch::{
    NEW, OLD, build_turn, command, commit_all, file_url, read_yaml, run, source_copy, with_binary,
    with_shared_build,
};
use crate::support::{Run, Sandbox, alert_file, repository, tool};

const MANIFEST: &str = ".pre-commit-hooks.yaml";

/// A repository that has pre-commit installed.
struct Project {
    files: Sandbox,
    cache: Sandbox,
    hooks: Sandbox,
    revision: String,
    /// Gives the hooks their binary, or the means to build it.
    prepare: fn(&mut Command) -> &mut Command,
}

impl Project {
    fn new(hooks: Sandbox, prepare: fn(&mut Command) -> &mut Command) -> Self {
        let revision = commit_all(&hooks);
        let project = Self {
            files: Sandbox::new(),
            cache: Sandbox::new(),
            hooks,
            revision,
            prepare,
        };
        commit_all(&project.files);
        project.run("pre-commit", "install").exits(0);
        project
    }

    /// The shipped hooks, except that they run the binary under test instead of building one.
    fn with_prebuilt_hooks() -> Self {
        let manifest = std::fs::read_to_string(repository().join(MANIFEST)).unwrap();
        let hooks = Sandbox::new();
        hooks.write(
            MANIFEST,
            manifest.replace("language: rust", "language: system"),
        );
        Self::new(hooks, with_binary)
    }

    fn run(&self, program: &str, args: &str) -> Run {
        let mut command = command(&self.files, program);
        run(
            (self.prepare)(&mut command).env("PRE_COMMIT_HOME", self.cache.path()),
            args,
        )
    }

    fn enable(&self, hook: &str) {
        let hooks = serde_json::json!([{"id": hook, "args": ["--target", "kubernetes=1.36"]}]);
        let config = serde_json::json!({"repos": [{"repo": file_url(&self.hooks), "rev": self.revision, "hooks": hooks}]});
        self.files.write(
            ".pre-commit-config.yaml",
            serde_yaml::to_string(&config).unwrap(),
        );
    }

    /// Git passes what hooks print to standard error.
    fn commit(&self) -> Run {
        self.run("git", "add --all").exits(0);
        self.run("git", "commit --message change")
    }
}

fn assert_blocks_then_fixes_then_passes(project: &Project) {
    project.files.write("rules/Storage.YML", alert_file(OLD));
    project.enable("promshift-check");
    let blocked = project.commit().exits(1);
    assert!(blocked.stderr.contains("renamed-metric"), "{blocked:?}");

    project.enable("promshift-fix");
    let fixed = project.commit().exits(1);
    assert!(
        fixed.stderr.contains("files were modified by this hook"),
        "{fixed:?}"
    );
    assert_eq!(project.files.read("rules/Storage.YML"), alert_file(NEW));
    project.commit().exits(0);

    project.enable("promshift-check");
    project.files.write("rules/more.yaml", alert_file(NEW));
    let passed = project.commit().exits(0);
    assert!(passed.stderr.contains("Passed"), "{passed:?}");
}

#[test]
#[ignore = "builds the whole package"]
fn both_hooks_install_from_a_git_url() {
    let Some(_) = tool("pre-commit") else { return };
    let _turn = build_turn();
    assert_blocks_then_fixes_then_passes(&Project::new(source_copy(), with_shared_build));
}

#[test]
fn an_old_name_blocks_the_commit_until_it_is_fixed() {
    let Some(_) = tool("pre-commit") else { return };
    assert_blocks_then_fixes_then_passes(&Project::with_prebuilt_hooks());
}

#[test]
fn files_outside_the_commit_are_context_and_get_no_findings() {
    let Some(_) = tool("pre-commit") else { return };
    let project = Project::with_prebuilt_hooks();
    project.enable("promshift-check");
    project.files.write(
        "alerts.yaml",
        alert_file(&format!("job:errors > 0 or {OLD}")),
    );
    project.run("git", "add --all").exits(0);
    project
        .run("git", "commit --no-verify --message old")
        .exits(0);

    let record =
        format!("groups:\n- name: g\n  rules:\n  - record: job:errors\n    expr: sum({OLD})\n");
    project.files.write("records.yaml", record);
    let output = project.commit().exits(1).stderr;
    assert!(output.contains("1 alert depends on this rule"), "{output}");
    assert!(!output.contains("alerts.yaml:"), "{output}");
}

#[test]
fn the_hooks_take_every_kind_of_file_in_any_case() {
    let endings = "yaml yml json rules tpl j2 jinja jinja2 gotmpl tmpl jsonnet libsonnet tf tfvars tftpl tofu";
    let manifest = read_yaml(MANIFEST);
    for hook in [&manifest[0], &manifest[1]] {
        let pattern = regex::Regex::new(hook["files"].as_str().unwrap()).unwrap();
        for ending in endings.split(' ') {
            assert!(pattern.is_match(&format!("a/b.{ending}")), "{ending}");
            assert!(
                pattern.is_match(&format!("B.{}", ending.to_uppercase())),
                "{ending}"
            );
        }
        assert!(!pattern.is_match("rules.yaml.md") && !pattern.is_match("font.ttf"));
    }
}
