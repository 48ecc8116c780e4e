//! The rules that a server has loaded, written out as rule files.

use std::collections::{BTreeMap, BTreeSet};

use reqwest::Method;
use serde::{Deserialize, Serialize};

use super::Server;
use super::error::Error;
use super::survey::Labels;

const GROUPS_PER_PAGE: usize = 100;
const MOST_PAGES: usize = 2000;

#[derive(Deserialize)]
struct Page {
    #[serde(deserialize_with = "Option::deserialize")]
    groups: Option<Vec<LoadedGroup>>,
    #[serde(rename = "groupNextToken")]
    next: Option<String>,
}

#[derive(Deserialize)]
struct LoadedGroup {
    name: String,
    #[serde(default)]
    file: String,
    /// vmalert's query language.
    #[serde(rename = "type")]
    language: Option<String>,
    rules: Option<Vec<LoadedRule>>,
}

#[derive(Deserialize)]
struct LoadedRule {
    #[serde(rename = "type")]
    kind: String,
    name: String,
    query: String,
    labels: Option<Labels>,
    annotations: Option<Labels>,
}

#[derive(Default, Serialize)]
struct File {
    groups: Vec<Group>,
}

#[derive(Serialize)]
struct Group {
    name: String,
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    language: Option<String>,
    rules: Vec<Rule>,
}

#[derive(Serialize)]
struct Rule {
    /// `alert` or `record`, with the name.
    #[serde(flatten)]
    head: BTreeMap<&'static str, String>,
    expr: String,
    #[serde(skip_serializing_if = "Labels::is_empty")]
    labels: Labels,
    #[serde(skip_serializing_if = "Labels::is_empty")]
    annotations: Labels,
}

/// A path and a text for each of the server's rule files.
pub fn loaded_rules(server: &Server) -> Result<Vec<(String, String)>, String> {
    let mut files: BTreeMap<String, File> = BTreeMap::new();
    for group in groups(server).map_err(|error| server.explain(&error))? {
        files
            .entry(path_of(&server.name, &group.file))
            .or_default()
            .groups
            .push(group.into());
    }
    let texts = files
        .into_iter()
        .map(|(path, file)| match crate::libyaml::write(&file) {
            Ok(text) => Ok((path, text)),
            Err(error) => Err(format!(
                "cannot write out the rules of {}: {error}",
                server.name
            )),
        });
    texts.collect()
}

fn groups(server: &Server) -> Result<Vec<LoadedGroup>, Error> {
    let mut groups = Vec::new();
    let mut tokens = BTreeSet::new();
    let mut token = None;
    while tokens.len() < MOST_PAGES && tokens.insert(token.clone()) {
        let mut parameters = vec![
            ("exclude_alerts", "true".to_owned()),
            ("group_limit", GROUPS_PER_PAGE.to_string()),
        ];
        parameters.extend(token.map(|token| ("group_next_token", token)));
        let page: Page = server.call(&Method::GET, "rules", &parameters)?;
        groups.extend(page.groups.into_iter().flatten());
        token = page.next.filter(|token| !token.is_empty());
        if token.is_none() {
            return Ok(groups);
        }
    }
    Err(Error::Failed("its pages of rules never end".to_owned()))
}

/// Starts with the server, so that nobody takes it for a local file, and ends as YAML files do.
fn path_of(server: &str, file: &str) -> String {
    let server = server.split_once("://").map_or(server, |(_, rest)| rest);
    let file = file.trim_start_matches('/');
    let file = if file.is_empty() { "rules" } else { file };
    let extension = if file.ends_with(".yaml") || file.ends_with(".yml") {
        ""
    } else {
        ".yaml"
    };
    format!("{server}/{file}{extension}")
}

impl From<LoadedGroup> for Group {
    fn from(group: LoadedGroup) -> Self {
        Self {
            name: group.name,
            language: group
                .language
                .filter(|language| !language.is_empty() && language != "prometheus"),
            rules: group.rules.into_iter().flatten().map(Rule::from).collect(),
        }
    }
}

impl From<LoadedRule> for Rule {
    fn from(rule: LoadedRule) -> Self {
        let key = if rule.kind == "recording" {
            "record"
        } else {
            "alert"
        };
        Self {
            head: BTreeMap::from([(key, rule.name)]),
            expr: rule.query,
            labels: rule.labels.unwrap_or_default(),
            annotations: rule.annotations.unwrap_or_default(),
        }
    }
}
