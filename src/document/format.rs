//! What a file's name says about its syntax.

use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// YAML or JSON, which may turn out to be a template.
    Data,
    /// A template of YAML or JSON.
    Template,
    Code(Language),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Jsonnet,
    Terraform,
}

impl Format {
    pub fn of(path: &str) -> Self {
        let extension = Path::new(path).extension().unwrap_or_default();
        let is_any = |names: &[&str]| {
            names
                .iter()
                .any(|name| extension.eq_ignore_ascii_case(name))
        };
        if is_any(&["jsonnet", "libsonnet"]) {
            Self::Code(Language::Jsonnet)
        } else if is_any(&["tf", "tfvars", "tofu"]) {
            Self::Code(Language::Terraform)
        } else if is_any(&["tpl", "tmpl", "gotmpl", "tftpl", "j2", "jinja", "jinja2"]) {
            Self::Template
        } else {
            Self::Data
        }
    }
}
