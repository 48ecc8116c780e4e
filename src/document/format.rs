//! What a file's name says about its syntax.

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

const EXTENSIONS: [(Format, &[&str]); 4] = [
    (Format::Data, &["yaml", "yml", "json", "rules"]),
    (
        Format::Template,
        &["tpl", "tmpl", "gotmpl", "tftpl", "j2", "jinja", "jinja2"],
    ),
    (Format::Code(Language::Jsonnet), &["jsonnet", "libsonnet"]),
    (Format::Code(Language::Terraform), &["tf", "tfvars", "tofu"]),
];

impl Format {
    /// Any file that is named is read, as data unless its extension says otherwise.
    pub fn of(path: &str) -> Self {
        Self::by_extension(path).unwrap_or(Self::Data)
    }

    /// Nothing if the name does not say that the file may hold queries.
    pub fn by_extension(name: &str) -> Option<Self> {
        let (_, extension) = name.rsplit_once('.')?;
        let is_it = |known: &&str| known.eq_ignore_ascii_case(extension);
        let (format, _) = EXTENSIONS.iter().find(|(_, all)| all.iter().any(is_it))?;
        Some(*format)
    }
}
