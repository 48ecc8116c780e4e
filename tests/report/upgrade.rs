//! The upgrade report, in Markdown and HTML.

use crate::support::Sandbox;
use crate::{NEW, OLD, one_alert, report, sample};

fn verdict(sandbox: &Sandbox, args: &str) -> String {
    let page = sandbox
        .run(&format!("check --format markdown {args}"))
        .stdout;
    page.lines().next().unwrap().to_owned()
}

#[test]
fn markdown() {
    insta::assert_snapshot!(report(&sample(), "markdown"));
}

#[test]
fn the_verdict_claims_no_more_than_is_known() {
    let suppressed = format!("{OLD} # promshift: ignore[renamed-metric] goes with the old cluster");
    for (query, expected) in [
        (NEW, "## ✅ No known change breaks these queries"),
        (
            &suppressed,
            "## ✅ Nothing breaks beyond the findings already accepted",
        ),
        ("sum(", "## ❌ 1 error to mend before the upgrade"),
        (
            &format!("{OLD} / {OLD}"),
            "## ❌ This upgrade breaks 1 alert",
        ),
    ] {
        assert_eq!(verdict(&one_alert(query), "--target 1.36"), expected);
    }
    let sandbox = one_alert(NEW);
    sandbox.write("broken.json", "{\"a\": [");
    assert_eq!(
        verdict(&sandbox, ""),
        "## ⚠️ Nothing is known to break, but not everything could be parsed"
    );
    assert_eq!(
        verdict(&Sandbox::new(), "--allow-empty"),
        "## ⚠️ No queries were found"
    );
}

#[test]
fn a_release_that_already_runs_is_marked() {
    let page = sample()
        .run("check --from 1.34 --target 1.36 --format markdown")
        .exits(1)
        .stdout;
    assert!(page.contains("Some of this is broken already"), "{page}");
    let rows: Vec<_> = page
        .lines()
        .filter(|line| line.starts_with("| kubernetes"))
        .collect();
    assert!(
        matches!(rows[..], [old, .., new] if old.contains("already running") && new.starts_with("| kubernetes 1.36 |")),
        "{page}"
    );
}

#[test]
fn markdown_fits_a_comment_and_says_what_it_cut() {
    let alerts: String = (0..1000)
        .map(|index| format!("  - alert: Größe{index}\n    expr: {OLD}\n"))
        .collect();
    let sandbox = Sandbox::new();
    sandbox.write(
        "rules.yaml",
        format!("groups:\n- name: g\n  rules:\n{alerts}"),
    );

    let page = report(&sandbox, "markdown");
    assert!(
        (50_000..=65_536).contains(&page.chars().count()),
        "{}",
        page.len()
    );
    let (rows, entries) = (
        page.matches("\n| `Größe").count(),
        page.matches("\n#### ").count(),
    );
    assert!(page.contains(&format!("_Cut for length: {} alerts._", 1000 - rows)));
    assert!(page.contains(&format!("_Cut for length: {} entries._", 1000 - entries)));
    assert!(page.ends_with("`--format html` has all of it.\n"));
    assert_eq!(report(&sandbox, "html").matches("<article").count(), 1000);
}

#[test]
fn html_is_self_contained_and_its_links_lead_somewhere() {
    let page = report(&sample(), "html");
    for outside in ["<script", "<link", "src=", "url(", "@import"] {
        assert!(!page.contains(outside), "{outside}");
    }
    let anchors: Vec<_> = page
        .split("href=\"#")
        .skip(1)
        .map(|rest| rest.split('"').next().unwrap())
        .collect();
    assert!(anchors.len() > 4);
    for anchor in anchors {
        assert_eq!(
            page.matches(&format!("id=\"{anchor}\"")).count(),
            1,
            "{anchor}"
        );
    }
    assert!(
        page.contains(&format!(
            "<ins>expr: rate(<mark>{NEW}</mark>[5m]) &gt; 0</ins>"
        )),
        "{page}"
    );
}
