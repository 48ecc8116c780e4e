//! The library's way in: one text at a time, with no files and no server.

use std::path::Path;

use crate::analysis::{Examined, Examiner, Fixer, Policy, Survey, Workers};
use crate::catalog::{Catalog, Plan, Stage, Start, Version};
use crate::code::{Code, Severity};
use crate::files::{Input, Origin, Part};
use crate::finding::Safety;
use crate::report::Lines;
use crate::suggest::did_you_mean;

/// An upgrade to check texts against. Only the components with a target, and your own mappings, are checked.
pub struct Migration {
    catalog: Catalog,
    plan: Plan,
    unsafe_fixes: bool,
}

/// One finding.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Diagnostic {
    /// What kind of finding it is.
    pub code: Code,
    /// How much it matters.
    pub severity: Severity,
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    /// The metric as written.
    pub metric: Option<String>,
    /// Where its chain of renames ends at the target.
    pub successor: Option<String>,
    /// Whether [`Migration::fix`] can mend it.
    pub fix: Safety,
    /// One sentence that says what breaks.
    pub message: String,
}

/// Why a job was not done.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Default for Migration {
    fn default() -> Self {
        Self::new()
    }
}

impl Migration {
    /// The built-in catalog, with no target yet.
    pub fn new() -> Self {
        Self {
            catalog: Catalog::builtin(),
            plan: Plan::default(),
            unsafe_fixes: false,
        }
    }

    /// Adds a mapping file, or a folder of them.
    pub fn mappings(mut self, path: &Path) -> Result<Self, Error> {
        self.catalog
            .load(path)
            .map_err(|error| Error(error.to_string()))?;
        Ok(self)
    }

    /// Adds a rename that holds at every release.
    pub fn rename(mut self, old: &str, new: &str) -> Result<Self, Error> {
        self.catalog
            .add_rename(old, new)
            .map_err(|error| Error(error.to_string()))?;
        Ok(self)
    }

    /// Queries must work on this release of the component.
    pub fn target(self, component: &str, target: Version) -> Result<Self, Error> {
        self.stage(component, target, None)
    }

    /// Queries must work on every release of the component from `oldest` to `target`.
    pub fn range(self, component: &str, oldest: Version, target: Version) -> Result<Self, Error> {
        if oldest > target {
            return Err(Error(format!(
                "{component} {oldest} is above the target, {target}"
            )));
        }
        self.stage(component, target, Some(Start::Given(oldest)))
    }

    /// Whether [`Self::fix`] also applies the fixes that may change a query's result.
    pub fn unsafe_fixes(self, unsafe_fixes: bool) -> Self {
        Self {
            unsafe_fixes,
            ..self
        }
    }

    /// The findings in `text`, by position. `path` is a hint at its syntax, and is not read.
    pub fn check(&self, path: &str, text: &str) -> Result<Vec<Diagnostic>, Error> {
        self.examine(path, text, |file, _| {
            let lines = Lines::new(file.content.as_ref().map_or("", |content| &content.text));
            let diagnostics = file.verdict.findings.into_iter().map(|finding| {
                let (line, column) = lines.position(finding.span.start);
                let fix = finding.remedy.safety();
                let crate::finding::Finding {
                    code,
                    severity,
                    metric,
                    successor,
                    message,
                    ..
                } = finding;
                Diagnostic {
                    code,
                    severity,
                    line,
                    column,
                    metric,
                    successor,
                    fix,
                    message,
                }
            });
            Ok(diagnostics.collect())
        })
    }

    /// `text` with its fixes applied and verified.
    pub fn fix(&self, path: &str, text: &str) -> Result<String, Error> {
        self.examine(path, text, |file, fixer| {
            let Some(content) = file.content.filter(|content| content.flaw.is_none()) else {
                return Ok(text.to_owned());
            };
            let repair = fixer
                .repair(file.input, &content.text)
                .map_err(|cause| format!("{path}: not fixed: {cause}"))?;
            Ok(text
                .strip_suffix(&content.text)
                .unwrap_or_default()
                .to_owned()
                + &repair.text)
        })
    }

    fn stage(
        mut self,
        component: &str,
        target: Version,
        from: Option<Start>,
    ) -> Result<Self, Error> {
        let known = self.catalog.components();
        if known.iter().all(|it| it.name != component) {
            let hint = did_you_mean(component, known.iter().map(|it| it.name.as_str()));
            return Err(Error(format!("`{component}` is not a component{hint}")));
        }
        self.plan.stages.insert(
            component.to_owned(),
            Stage {
                target,
                latest: false,
                from,
            },
        );
        Ok(self)
    }

    fn examine<T>(
        &self,
        path: &str,
        text: &str,
        then: impl FnOnce(Examined, &Fixer) -> Result<T, String>,
    ) -> Result<T, Error> {
        let origin = Origin::Stream(text.as_bytes().to_vec());
        let inputs = [Input {
            path: path.to_owned(),
            location: path.into(),
            origin,
            part: Part::Reported,
        }];
        let widest_plan = Plan::latest(&self.catalog.components());
        let policy = Policy {
            catalog: &self.catalog,
            widest_plan,
            ignores: &[],
            baseline: None,
            list_references: false,
        };
        let (examiner, workers) = (
            Examiner::new(&policy, &self.plan, None),
            Workers::new(inputs.len()).map_err(Error)?,
        );
        let mut survey = Survey::first_pass(&inputs, &examiner, &workers);
        survey.second_pass(&examiner, &workers);
        let fixer = Fixer {
            examiner: &examiner,
            index: &survey.index,
            unsafe_fixes: self.unsafe_fixes,
        };
        let mut file = survey
            .files
            .pop()
            .ok_or_else(|| Error(format!("{path}: not read")))?;
        file.verdict
            .failure
            .take()
            .map_or_else(|| then(file, &fixer), Err)
            .map_err(Error)
    }
}
