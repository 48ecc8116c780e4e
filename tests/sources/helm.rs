use crate::support::{Sandbox, testdata, tool};
use crate::{BRIDGE, RENAMES, REPLACE, renamed, run_tool};

const RENDERS: [&str; 2] = ["template demo .", "template demo . --set strict=true"];

fn chart() -> Sandbox {
    Sandbox::copy_of(&testdata("sources/chart"))
}

#[test]
fn the_renders_of_a_fixed_chart_differ_only_in_the_names() {
    let Some(helm) = tool("helm") else { return };
    let (before, after) = (chart(), chart());
    after.run(REPLACE).exits(0);
    for args in RENDERS {
        let original = run_tool(&helm, &before, args);
        assert_ne!(renamed(&original), original);
        assert_eq!(run_tool(&helm, &after, args), renamed(&original));
    }
}

#[test]
fn a_bridged_chart_renders_as_its_bridged_render() {
    let Some(helm) = tool("helm") else { return };
    let (before, after) = (chart(), chart());
    after.run(BRIDGE).exits(0);
    for args in RENDERS {
        let bridged = run_tool(&helm, &after, args);
        for (old, new) in RENAMES {
            assert_eq!(
                bridged.matches(new).count(),
                bridged.matches(old).count(),
                "{bridged}"
            );
        }
        let original = run_tool(&helm, &before, args);
        let expected = before
            .pipe(&format!("{BRIDGE} -"), original)
            .exits(0)
            .stdout;
        // Beside a template block, a bridge has parentheses that it may not need.
        assert_eq!(
            bridged.replace(['(', ')'], ""),
            expected.replace(['(', ')'], "")
        );
    }
}

#[test]
fn a_finding_in_a_render_names_its_template() {
    let Some(helm) = tool("helm") else { return };
    let chart = chart();
    let report = chart
        .pipe("check --target 1.36 -", run_tool(&helm, &chart, RENDERS[0]))
        .exits(1)
        .stdout;
    assert!(report.contains("storage/templates/rules.yaml"), "{report}");
    assert!(
        report.contains("storage/templates/dashboard.yaml"),
        "{report}"
    );
}
