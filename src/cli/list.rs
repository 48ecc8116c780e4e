//! `list`.

use super::Exit;
use super::console::{self, Sink};
use super::inputs;
use super::settings::Settings;
use crate::analysis::{Examiner, Policy, Survey, Workers};
use crate::catalog::{Catalog, Plan};
use crate::files::Part;
use crate::report::{self, Format};

pub fn list(settings: &Settings) -> Result<Exit, String> {
    let stdin = inputs::read_stdin(&settings.flags.input)?;
    let mut found = inputs::find(settings, stdin.as_deref(), None)?;
    found.inputs.retain(|input| input.part == Part::Reported);
    let (catalog, plan) = (Catalog::builtin(), Plan::default());
    let policy = Policy {
        catalog: &catalog,
        widest_plan: Plan::default(),
        ignores: &[],
        baseline: None,
        list_references: true,
    };
    let workers = Workers::new(found.inputs.len())?;
    let survey = Survey::first_pass(
        &found.inputs,
        &Examiner::new(&policy, &plan, None),
        &workers,
    );

    let (mut references, mut failures) = (Vec::new(), found.failures.clone());
    for file in survey.files {
        if file.verdict.unparsed > 0 && file.verdict.failure.is_none() {
            let path = &file.input.path;
            console::warning(&format!(
                "{path}: not all of it could be parsed, so uses may be missing; `promshift check` says why"
            ));
        }
        references.extend(file.references);
        failures.extend(file.verdict.failure);
    }
    failures.extend(inputs::emptiness(
        settings,
        &found,
        survey.saw_anything || !failures.is_empty(),
    ));
    let json = settings.get(|layer| layer.format) == Some(Format::Json);
    let sink = Sink::Stdout.unless_given(settings.flags.report.output.as_deref());
    failures.extend(
        sink.write(|out| report::write_references(&references, json, out))
            .err(),
    );
    Ok(Exit::after(&failures))
}
