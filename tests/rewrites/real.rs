//! Bridges and replacements, judged by a real Prometheus.

use crate::fleet::{Fleet, Stage, agree};
use crate::{BRIDGE, CLEAN_UP, REPLACE, fixed, lines};

/// The first stage at which `bridge` does not give what `original` gives at `home`.
fn fault(fleet: &Fleet, home: Stage, original: &str, bridge: &str) -> Option<String> {
    let expected = fleet.answer(home, original);
    assert!(
        expected.as_ref().is_ok_and(|series| !series.is_empty()),
        "{original} gives {expected:?}"
    );
    let steady = Stage::STEADY.into_iter().find_map(|stage| {
        let answer = fleet.answer(stage, bridge);
        (!agree(&expected, &answer))
            .then(|| format!("{stage:?}: {answer:?} instead of {expected:?}"))
    });
    steady.or_else(|| fleet.survives_switch(bridge).err())
}

fn assert_bridged(file: &str, home: Stage) {
    let Some(fleet) = Fleet::start() else { return };
    let shapes = lines(file);
    let report = |(shape, bridge): (&String, String)| {
        Some(format!(
            "{shape}\n  {bridge}\n  {}",
            fault(&fleet, home, shape, &bridge)?
        ))
    };
    let faults: Vec<_> = shapes
        .iter()
        .zip(fixed(&shapes, BRIDGE))
        .filter_map(report)
        .collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn bridges_give_the_original_result_at_every_stage() {
    assert_bridged("shapes.txt", Stage::OldOnly);
}

#[test]
fn bridges_for_early_names_give_the_original_result_at_every_stage() {
    assert_bridged("early-shapes.txt", Stage::NewOnly);
}

#[test]
fn the_same_trial_fails_the_wrong_forms() {
    let Some(fleet) = Fleet::start() else { return };
    for line in lines("wrong-forms.txt") {
        let (original, wrong) = line.split_once(" => ").unwrap();
        assert!(
            fault(&fleet, Stage::OldOnly, original, wrong).is_some(),
            "{wrong} passes"
        );
    }
}

#[test]
fn a_safe_replacement_gives_the_original_result() {
    let Some(fleet) = Fleet::start() else { return };
    let mut compared = 0;
    for shape in lines("shapes.txt") {
        let run = crate::shop().pipe(
            &format!("fix - {REPLACE}"),
            crate::support::alert_file(&shape),
        );
        if run.code == 0 {
            let replaced = run.stdout.lines().last().unwrap().trim();
            let (before, after) = (
                fleet.answer(Stage::OldOnly, &shape),
                fleet.answer(Stage::NewOnly, replaced),
            );
            assert!(
                agree(&before, &after),
                "{shape} gives {before:?}, {replaced} gives {after:?}"
            );
            compared += 1;
        }
    }
    assert!(compared >= 40, "only {compared} replacements were safe");
}

#[test]
fn cleaning_up_each_shape_gives_the_plain_replacement() {
    let shapes = lines("shapes.txt");
    let bridged = fixed(&shapes, BRIDGE);
    assert_eq!(fixed(&bridged, BRIDGE), bridged);
    for ((cleaned, replaced), bridge) in fixed(&bridged, CLEAN_UP)
        .iter()
        .zip(fixed(&shapes, REPLACE))
        .zip(&bridged)
    {
        assert_eq!(*cleaned, replaced, "from {bridge}");
    }
}
