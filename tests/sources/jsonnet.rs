use crate::support::{Sandbox, testdata, tool};
use crate::{BRIDGE, REPLACE, renamed, run_tool};

fn mixin() -> Sandbox {
    Sandbox::copy_of(&testdata("sources/jsonnet"))
}

#[test]
fn a_fixed_mixin_evaluates_to_the_new_names_except_where_one_is_joined() {
    let Some(jsonnet) = tool("jsonnet") else {
        return;
    };
    let mixin = mixin();
    let original = run_tool(&jsonnet, &mixin, "mixin.jsonnet");
    mixin.run(REPLACE).exits(0);
    let expected = renamed(&original).replace("my_etcd_bookmark_total", "my_etcd_bookmark_counts");
    assert_eq!(run_tool(&jsonnet, &mixin, "mixin.jsonnet"), expected);
    let left = mixin.findings("--target 1.36");
    assert_eq!(
        left.iter()
            .map(|finding| (&finding["code"], &finding["line"]))
            .collect::<Vec<_>>(),
        [(&"unparsed".into(), &17.into())]
    );
}

#[test]
fn a_bridged_mixin_evaluates_to_rules_that_prometheus_takes() {
    let (Some(jsonnet), Some(promtool)) = (tool("jsonnet"), tool("promtool")) else {
        return;
    };
    let mixin = mixin();
    mixin.run(BRIDGE).exits(0);
    let rules = run_tool(&jsonnet, &mixin, "mixin.jsonnet");
    assert_eq!(rules.matches("volume_operation_errors_total").count(), 1);
    // A bridge would repeat the `%s` of the third use.
    assert_eq!(rules.matches("etcd_bookmark_total").count(), 2);
    run_tool(
        &promtool,
        mixin.write("rules.json", rules),
        "check rules rules.json",
    );
}

#[test]
fn the_bridged_case_still_evaluates() {
    let Some(jsonnet) = tool("jsonnet") else {
        return;
    };
    let cases = Sandbox::copy_of(&testdata("cases/before/elsewhere"));
    cases.run(BRIDGE).exits(0);
    cases.write("main.jsonnet", "(import 'alerts.libsonnet') { _config:: { selector: 'a=\"b\"', limit: 1 }, out: self.prometheusAlerts }");
    let rules = run_tool(&jsonnet, &cases, "main.jsonnet");
    assert!(rules.contains(r#"rate(volume_operation_errors_total{a=\"b\"}[5m]) or rate(volume_operation_total_errors{"#), "{rules}");
}
