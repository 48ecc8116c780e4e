use std::fmt::Write;
use std::fs;
use std::path::Path;

use super::{Extraction, ProblemKind, extract};
use crate::span::Span;

/// A line for each thing found, with holes in `‹›`.
fn describe(file: &str, found: &Extraction) -> Result<String, std::fmt::Error> {
    let line = |span: Span| file[..span.start].matches('\n').count() + 1;
    let mut out = String::new();
    for query in &found.queries {
        let mut text = query.text.as_str().to_owned();
        for hole in query.text.holes().iter().rev() {
            text.replace_range(hole.span.range(), &format!("‹{:?}›", hole.kind));
        }
        let place = query.text.file_span(query.text.span());
        write!(
            out,
            "{} {:?} {:?}: {}",
            line(place),
            query.role,
            query.dialect,
            text.replace('\n', "⏎")
        )?;
        query
            .owners
            .iter()
            .try_for_each(|owner| write!(out, "  [{:?} {}]", owner.kind, owner.name))?;
        query
            .label_uses
            .iter()
            .try_for_each(|label| write!(out, "  [label {}]", label.span.of(file)))?;
        writeln!(
            out,
            "{}",
            query
                .caution
                .map(|caution| format!("  [{caution}]"))
                .unwrap_or_default()
        )?;
    }
    for filter in &found.filters {
        let (regex, place) = (
            filter.regex.as_str(),
            line(filter.regex.file_span(filter.regex.span())),
        );
        let (position, count, separator) =
            (filter.position, filter.source_labels, &filter.separator);
        writeln!(
            out,
            "{place} {:?}: {regex}  [{position} of {count} by {separator}]  [list {}]",
            filter.action, filter.list
        )?;
    }
    for (kind, spans) in [
        ("comment", &found.comments),
        ("foreign", &found.foreign),
        ("prose", &found.prose),
    ] {
        spans.iter().try_for_each(|&span| {
            writeln!(
                out,
                "{} {kind}: {}",
                line(span),
                span.of(file).lines().next().unwrap_or_default()
            )
        })?;
    }
    found.problems.iter().try_for_each(|problem| {
        writeln!(
            out,
            "{} {:?}: {}",
            line(problem.span),
            problem.kind,
            problem.cause
        )
    })?;
    found
        .templates
        .iter()
        .try_for_each(|(span, template)| writeln!(out, "{} template: {template}", line(*span)))?;
    Ok(out + if found.generated { "generated\n" } else { "" })
}

#[test]
fn each_sample_gives_what_its_snapshot_says() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("testdata/sources/extracted");
    for path in fs::read_dir(&folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        let name = path.file_name().unwrap().to_str().unwrap();
        if name.contains(".snap") {
            continue;
        }
        let file = fs::read_to_string(&path).unwrap();
        let description = describe(&file, &extract(name, &file)).unwrap();
        insta::with_settings!({snapshot_path => &folder, prepend_module_to_snapshot => false, omit_expression => true}, {
            insta::assert_snapshot!(name, description);
        });
        let windows = file.replace('\n', "\r\n");
        assert_eq!(
            describe(&windows, &extract(name, &windows)).unwrap(),
            description,
            "{name} with CRLF"
        );
    }
}

fn limit(file: &str) -> Option<String> {
    extract("file.yaml", file)
        .problems
        .into_iter()
        .find(|problem| problem.kind == ProblemKind::Limit)
        .map(|problem| problem.cause)
}

#[test]
fn nesting_has_a_limit() {
    let nested = |depth: usize| {
        [
            "[".repeat(depth) + &"]".repeat(depth),
            format!("a: {}", "[".repeat(depth - 1) + &"]".repeat(depth - 1)),
            "- ".repeat(depth) + "a",
        ]
    };
    for file in nested(128) {
        assert_eq!(limit(&file), None);
    }
    for file in nested(129).into_iter().chain(nested(100_000)) {
        assert!(limit(&file).unwrap().contains("128 levels"));
    }
    let merges: String = (1..200)
        .map(|step| format!("k{step}: &a{step} {{<<: *a{}}}\n", step - 1))
        .collect();
    assert!(
        limit(&format!("k0: &a0 {{a: b}}\n{merges}"))
            .unwrap()
            .contains("128 levels")
    );
}

#[test]
fn alias_expansion_has_a_limit() {
    let levels: String = (1..12)
        .map(|level| {
            format!(
                "k{level}: &a{level} [{}]\n",
                format!("*a{}, ", level - 1).repeat(9)
            )
        })
        .collect();
    assert!(
        limit(&format!("k0: &a0 text\n{levels}"))
            .unwrap()
            .contains("32 MiB")
    );
}

#[test]
fn embedding_has_a_limit() {
    let wrap = |inner: String, _| {
        format!(
            "{}k: |\n{}",
            "- ".repeat(120),
            inner
                .lines()
                .map(|line| format!("{:242}{line}\n", ""))
                .collect::<String>()
        )
    };
    let embedded = |depth: usize| (0..depth).fold("- alert: A\n  expr: up\n".to_owned(), wrap);
    assert_eq!(extract("file.yaml", &embedded(8)).queries.len(), 1);
    assert!(limit(&embedded(9)).unwrap().contains("8 levels"));
}

#[test]
fn any_number_of_comments_may_follow_a_quote_directly() {
    let file =
        "- alert: A\n  expr: \"a{b='#'}\"# note\n".repeat(100) + "- {alert: B, expr: 'b'}# note\n";
    let found = extract("file.yaml", &file);
    assert_eq!(
        (
            found.queries.len(),
            found.comments.len(),
            found.problems.len()
        ),
        (101, 101, 0)
    );
}
