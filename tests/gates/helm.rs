//! Helm 4, through a pipe and through the plugin.

use crate::scratch::{NEW, OLD, command, read_yaml, run, with_binary};
use crate::support::{Run, Sandbox, repository, testdata, tool};

const RENDER: &str = "template demo .";
const POST_RENDER: &str = "template demo . --post-renderer promshift";

struct Chart {
    files: Sandbox,
    home: Sandbox,
}

impl Chart {
    fn with_plugin() -> Option<Self> {
        tool("helm")?;
        let chart = Self {
            files: Sandbox::copy_of(&testdata("gates/chart")),
            home: Sandbox::new(),
        };
        chart.home.write(
            "source/plugin.yaml",
            std::fs::read(repository().join("integrations/helm/plugin.yaml")).unwrap(),
        );
        chart
            .helm(&format!(
                "plugin install {}",
                chart.home.path().join("source").display()
            ))
            .exits(0);
        Some(chart)
    }

    fn helm(&self, args: &str) -> Run {
        let mut helm = command(&self.files, "helm");
        for name in [
            "HELM_CACHE_HOME",
            "HELM_CONFIG_HOME",
            "HELM_DATA_HOME",
            "KUBECONFIG",
        ] {
            helm.env(name, self.home.path().join(name));
        }
        run(with_binary(&mut helm), args)
    }
}

#[test]
fn a_finding_in_rendered_output_names_its_template() {
    let Some(chart) = Chart::with_plugin() else {
        return;
    };
    let rendered = chart.helm(RENDER).exits(0).stdout;
    let check = |format: &str| {
        chart
            .files
            .pipe(
                &format!("check - --target 1.36 --format {format}"),
                &rendered,
            )
            .exits(1)
    };
    assert_eq!(
        check("json").findings()[0]["template"],
        "storage/templates/alerts.yaml"
    );
    for format in [
        "human", "concise", "sarif", "github", "gitlab", "junit", "markdown", "html",
    ] {
        assert!(
            check(format)
                .stdout
                .contains("storage/templates/alerts.yaml"),
            "{format}"
        );
    }
}

#[test]
fn the_post_renderer_changes_the_name_and_nothing_else() {
    let Some(chart) = Chart::with_plugin() else {
        return;
    };
    let plain = chart.helm(RENDER).exits(0).stdout;
    assert!(plain.contains(OLD));
    let fixed = chart
        .helm(&format!(
            "{POST_RENDER} --post-renderer-args=--target=kubernetes=1.36"
        ))
        .exits(0);
    // Helm lays the YAML out anew for a post-renderer, so values are compared.
    let objects = |text: &str| -> Vec<serde_yaml::Value> {
        text.split("---\n")
            .skip(1)
            .map(|object| serde_yaml::from_str(object).unwrap())
            .collect()
    };
    assert_eq!(objects(&plain).len(), 2);
    assert_eq!(objects(&fixed.stdout), objects(&plain.replace(OLD, NEW)));
}

#[test]
fn the_post_renderer_stops_helm_when_it_has_no_target() {
    let Some(chart) = Chart::with_plugin() else {
        return;
    };
    assert_eq!(chart.helm(POST_RENDER).exits(1).stdout, "");
}

#[test]
fn the_plugin_has_the_version_of_the_package() {
    assert_eq!(
        read_yaml("integrations/helm/plugin.yaml")["version"],
        env!("CARGO_PKG_VERSION")
    );
}
