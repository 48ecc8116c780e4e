//! Thousands of fixes in real files: only the migrated bytes change, and they can be changed back.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use crate::popular::{Popular, rename_flags};
use crate::support::Sandbox;
use crate::{Report, Texts, assert_no_faults, report, sandbox_of, texts, yaml_documents};

struct Outcome {
    files: Texts,
    report: Report,
}

fn fix(files: &Texts, args: &str) -> Outcome {
    let sandbox = sandbox_of(files);
    let report = report(&sandbox, &format!("fix {args}"));
    let files = texts(sandbox.path());
    Outcome { files, report }
}

/// The corpus after a plain replacement.
fn replaced(popular: &Popular) -> &'static Outcome {
    static REPLACED: OnceLock<Outcome> = OnceLock::new();
    REPLACED.get_or_init(|| fix(&popular.files, &rename_flags(&popular.renames)))
}

fn parses(path: &str, text: &str) -> bool {
    if path.ends_with(".json") {
        serde_json::from_str::<serde_json::Value>(text).is_ok()
    } else {
        yaml_documents(text).is_some()
    }
}

/// Other parsers still read the files, we still read as much of them, and there is nothing left to do.
fn assert_sound(popular: &Popular, outcome: &Outcome, args: &str) {
    let changed: Vec<_> = (outcome.files.iter())
        .filter(|(path, text)| **text != popular.files[*path])
        .collect();
    let broken: Vec<_> = (changed.iter())
        .filter(|(path, text)| !parses(path, text) && parses(path, &popular.files[*path]))
        .map(|(path, _)| format!("{path} no longer parses"))
        .collect();
    assert_no_faults(&broken);

    let again = fix(&outcome.files, args);
    assert_no_faults(&differences(&outcome.files, &again.files, |_| false));
    let [before, after] = [&popular.report, &again.report].map(|it| &it.summary);
    assert_eq!(
        (after.queries, after.unparsed),
        (before.queries, before.unparsed)
    );
    let fixes = outcome.report.fixed();
    println!("{fixes} fixes in {} files", changed.len());
    assert!(fixes > 1000);
}

struct Difference<'a> {
    path: &'a str,
    line: usize,
    expected: &'a str,
    actual: &'a str,
}

/// The lines that differ and are not excused.
fn differences(
    expected: &Texts,
    actual: &Texts,
    mut is_excused: impl FnMut(&Difference) -> bool,
) -> Vec<String> {
    let mut found = Vec::new();
    for (path, text) in expected.iter().filter(|(path, it)| actual[*path] != **it) {
        let [old, new] = [text, &actual[path]].map(|it| it.split('\n').collect::<Vec<_>>());
        if old.len() != new.len() {
            found.push(format!("{path}: {} lines, not {}", new.len(), old.len()));
            continue;
        }
        for (index, (expected, actual)) in old.into_iter().zip(new).enumerate() {
            let line = index + 1;
            let difference = Difference {
                path,
                line,
                expected,
                actual,
            };
            if expected != actual && !is_excused(&difference) {
                found.push(format!("{path}:{line}\n- {expected}\n+ {actual}"));
            }
        }
    }
    found
}

#[test]
fn replacing_leaves_sound_files() {
    let Some(popular) = Popular::get() else {
        return;
    };
    assert_sound(popular, replaced(popular), &rename_flags(&popular.renames));
}

#[test]
fn renaming_back_restores_every_replacement() {
    let Some(popular) = Popular::get() else {
        return;
    };
    // A keep list gains the successor beside the old name, which is no replacement.
    let lists: BTreeSet<_> = (popular.report.findings.iter())
        .filter(|finding| finding.code == "filtered-metric" && finding.fix == "safe")
        .map(|finding| (&*finding.path, finding.line))
        .collect();
    let back = rename_flags(popular.renames.iter().map(|(old, new)| (new, old)));
    let restored = fix(&replaced(popular).files, &back);
    assert_no_faults(&differences(&popular.files, &restored.files, |it| {
        lists.contains(&(it.path, it.line))
    }));
    println!("restored but for {} lines of filters", lists.len());
}

/// `actual` is `expected` less some pairs of parentheses, or parts of them that span lines.
fn lacks_only_parentheses(difference: &Difference) -> bool {
    let mut kept = difference.actual.chars().peekable();
    let mut characters = difference.expected.chars();
    characters.all(|it| kept.next_if_eq(&it).is_some() || "()".contains(it))
        && kept.next().is_none()
}

#[test]
fn bridging_leaves_sound_files_and_cleans_up_to_the_replacement() {
    let Some(popular) = Popular::get() else {
        return;
    };
    let mapping = serde_json::json!({
        "format": 1,
        "component": "popular",
        "changes": [{"rename": popular.renames, "gone_in": "2.0"}],
    });
    let folder = Sandbox::new();
    folder.write("popular.yaml", mapping.to_string());
    let args = |from: &str| {
        let mappings = folder.path().display();
        format!("--mappings {mappings} --from popular={from} --target popular=2.0")
    };
    let bridged = fix(&popular.files, &args("1.0"));
    assert_sound(popular, &bridged, &args("1.0"));

    // Removing a bridge that reaches back over an hour is unsafe.
    let cleaned = fix(&bridged.files, &format!("{} --unsafe-fixes", args("2.0")));
    let mut spared = 0;
    let faults = differences(&replaced(popular).files, &cleaned.files, |difference| {
        spared += 1;
        lacks_only_parentheses(difference)
    });
    assert_no_faults(&faults);
    println!("cleaned up, and {spared} lines lose spare parentheses");
}
