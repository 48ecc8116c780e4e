//! The cards that say what to do about each rule or panel.

use std::io::{self, Write};

use super::{Anchors, code, fix_badge, prose};
use crate::report::outlook::{self, Hunk, Problem, Section, Side, Task};
use crate::report::sentences::owner_noun;
use crate::report::text::markup;

pub fn write_section(
    index: usize,
    section: &Section,
    anchors: &Anchors,
    out: &mut impl Write,
) -> io::Result<()> {
    let open = if section.fix.is_none() { "" } else { " open" };
    writeln!(
        out,
        r#"<details id="section-{index}"{open}><summary><h2>{}</h2></summary>"#,
        section.title
    )?;
    writeln!(out, r#"<p class="muted">{}</p>"#, prose(section.caption))?;
    for task in &section.tasks {
        write_task(task, anchors.get(&task.holder).unwrap_or(&0), out)?;
    }
    writeln!(out, "</details>")
}

fn write_task(task: &Task, anchor: &usize, out: &mut impl Write) -> io::Result<()> {
    write!(out, r#"<article id="task-{anchor}"><h3>"#)?;
    if let Some((kind, name)) = task.owner {
        write!(
            out,
            "<span><small>{}</small> {}</span> ",
            owner_noun(kind),
            markup(name)
        )?;
    }
    let template = task
        .template
        .map(|template| format!(", from {template}"))
        .unwrap_or_default();
    writeln!(
        out,
        r#"<small class="place">{}{}</small></h3>"#,
        markup(&task.place),
        markup(&template)
    )?;
    for problem in &task.problems {
        write_problem(problem, out)?;
    }
    if let Some(impact) = &task.impact {
        writeln!(out, r#"<p class="impact">{}</p>"#, prose(impact))?;
    }
    writeln!(out, "</article>")
}

fn write_problem(problem: &Problem, out: &mut impl Write) -> io::Result<()> {
    let Problem {
        severity,
        code: name,
        ..
    } = problem;
    write!(
        out,
        r#"<p><span class="badge {severity}">{severity}: {name}</span> {}"#,
        prose(problem.message)
    )?;
    if let Some(source) = problem.source {
        match outlook::web_link(source) {
            Some(link) => write!(
                out,
                r#" <a href="{}" rel="noreferrer">Source</a>"#,
                markup(&link)
            )?,
            None => write!(out, " Source: {}", code(source))?,
        }
    }
    if !problem.hunks.is_empty() {
        write!(
            out,
            r#"<small class="fix">fix: {}</small>"#,
            fix_badge(problem.fix)
        )?;
    }
    writeln!(out, "</p>")?;
    if !problem.advice.is_empty() {
        let advice: Vec<_> = problem
            .advice
            .iter()
            .map(|sentence| prose(sentence))
            .collect();
        writeln!(out, r#"<p class="advice">{}</p>"#, advice.join(" "))?;
    }
    if let Some(line) = &problem.excerpt {
        let (before, marked, after) = (
            markup(line.before.trim_start()),
            markup(&line.marked),
            markup(&line.after),
        );
        writeln!(
            out,
            "<pre><span>{before}<mark>{marked}</mark>{after}</span></pre>"
        )?;
    }
    problem
        .hunks
        .iter()
        .try_for_each(|hunk| write_hunk(hunk, out))
}

fn write_hunk(hunk: &Hunk, out: &mut impl Write) -> io::Result<()> {
    write!(out, "<pre>")?;
    for row in &hunk.rows {
        let element = if row.side == Side::Before {
            "del"
        } else {
            "ins"
        };
        write!(out, "<{element}>")?;
        for (text, changed) in &row.pieces {
            let (open, close) = if *changed {
                ("<mark>", "</mark>")
            } else {
                ("", "")
            };
            write!(out, "{open}{}{close}", markup(text))?;
        }
        write!(out, "</{element}>")?;
    }
    writeln!(out, "</pre>")
}
