//! The upgrade report as one page that needs no network and runs no script.

mod tasks;

use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::outlook::{self, Holder, Outlook, Release, SERIES, Section, SilentAlert, Tone, Verdict};
use super::sentences::fix_label;
use super::text::{count, markup};
use super::{Report, summary};
use crate::finding::Safety;

const STYLE_SHEET: &str = include_str!("page.css");

/// The number in the anchor of each task.
type Anchors<'a> = FxHashMap<Holder<'a>, usize>;

pub fn write(report: &Report, out: &mut impl Write) -> io::Result<()> {
    let Outlook {
        verdict,
        breakage,
        sections,
    } = Outlook::of(report);
    let tasks = sections.iter().flat_map(|section| &section.tasks);
    let anchors: Anchors = tasks.map(|task| task.holder).zip(1..).collect();
    writeln!(
        out,
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>promshift: {}</title>
<style>
{STYLE_SHEET}</style>
</head>
<body>"#,
        markup(&verdict.headline)
    )?;
    write_verdict(report, &verdict, out)?;
    write_contents(&breakage.silent, &sections, out)?;
    writeln!(out, "<main>")?;
    write_chart(&breakage.releases, out)?;
    write_silent_alerts(&breakage.silent, &anchors, out)?;
    for (index, section) in sections.iter().enumerate() {
        tasks::write_section(index, section, &anchors, out)?;
    }
    let stages = report
        .plan
        .stages
        .iter()
        .map(|(component, stage)| summary::stage_name(component, stage));
    let made_by = format!("promshift {}", env!("CARGO_PKG_VERSION"));
    let footer = [made_by]
        .into_iter()
        .chain(stages)
        .collect::<Vec<_>>()
        .join(" · ");
    writeln!(
        out,
        "</main>\n<footer>{}</footer>\n</body>\n</html>",
        markup(&footer)
    )
}

fn write_verdict(report: &Report, verdict: &Verdict, out: &mut impl Write) -> io::Result<()> {
    let tone = match verdict.tone {
        Tone::Bad => "error",
        Tone::Doubtful => "warning",
        Tone::Good => "safe",
    };
    writeln!(
        out,
        r#"<header class="{tone}"><p class="kicker">Upgrade report</p>"#
    )?;
    writeln!(out, "<h1>{}</h1>", markup(&verdict.headline))?;
    if let Some(effort) = &verdict.effort {
        writeln!(out, r#"<p class="effort">{}</p>"#, markup(effort))?;
    }
    writeln!(
        out,
        r#"<p class="muted">{}</p>"#,
        prose(&verdict.scope.join(" "))
    )?;
    for failure in &report.failures {
        writeln!(
            out,
            r#"<p><span class="badge error">failed</span> {}</p>"#,
            prose(failure)
        )?;
    }
    for notice in &report.notices {
        writeln!(out, "<p>{}</p>", prose(notice))?;
    }
    if let Some(command) = &report.next_command {
        writeln!(
            out,
            r#"<p class="next">Next: <kbd>{}</kbd></p>"#,
            markup(command)
        )?;
    }
    writeln!(out, "</header>")
}

fn write_contents(
    silent: &[SilentAlert],
    sections: &[Section],
    out: &mut impl Write,
) -> io::Result<()> {
    writeln!(out, "<nav>")?;
    if !silent.is_empty() {
        writeln!(
            out,
            r##"<a href="#silent"><b>{}</b>{}</a>"##,
            silent.len(),
            outlook::SILENT_TITLE
        )?;
    }
    for (index, Section { title, tasks, .. }) in sections.iter().enumerate() {
        writeln!(
            out,
            r##"<a href="#section-{index}"><b>{}</b>{title}</a>"##,
            tasks.len()
        )?;
    }
    writeln!(out, "</nav>")
}

fn write_chart(releases: &[Release], out: &mut impl Write) -> io::Result<()> {
    let total = |release: &Release| release.counts.iter().sum::<usize>();
    let Some(most) = releases.iter().map(total).max() else {
        return Ok(());
    };
    writeln!(
        out,
        r#"<h2>{}</h2><p class="muted">{}</p>"#,
        outlook::CHART_TITLE,
        outlook::CHART_CAPTION
    )?;
    write!(out, r#"<figure><figcaption>"#)?;
    for (index, noun) in SERIES.iter().enumerate() {
        if releases
            .iter()
            .any(|release| release.counts.get(index) != Some(&0))
        {
            write!(out, r#"<span><i class="series-{index}"></i>{noun}s</span>"#)?;
        }
    }
    writeln!(out, r#"</figcaption><div class="chart">"#)?;
    for release in releases {
        let past = if release.is_past {
            " <small>already running</small>"
        } else {
            ""
        };
        write!(
            out,
            r#"<div class="release">{}{past}</div>"#,
            markup(&release.name)
        )?;
        write!(
            out,
            r#"<div class="bar" style="width:{}%">"#,
            total(release) * 100 / most.max(1)
        )?;
        for (index, (number, noun)) in release.counts.into_iter().zip(SERIES).enumerate() {
            if number > 0 {
                let label = count(number, noun);
                let attributes = format!(r#"role="img" aria-label="{label}" title="{label}""#);
                write!(
                    out,
                    r#"<span class="series-{index}" style="flex:{number}" {attributes}>{number}</span>"#
                )?;
            }
        }
        writeln!(out, "</div>")?;
    }
    writeln!(out, "</div></figure>")
}

fn write_silent_alerts(
    alerts: &[SilentAlert],
    anchors: &Anchors,
    out: &mut impl Write,
) -> io::Result<()> {
    if alerts.is_empty() {
        return Ok(());
    }
    writeln!(
        out,
        r#"<h2 id="silent">{}</h2><p class="muted">{}</p>"#,
        outlook::SILENT_TITLE,
        outlook::SILENT_CAPTION
    )?;
    writeln!(
        out,
        r#"<div class="table"><table><tr><th>Alert</th><th>Because of</th><th>Through</th><th>Fix</th></tr>"#
    )?;
    for alert in alerts {
        let anchor = anchors.get(&alert.holder).unwrap_or(&0);
        let through = alert.route(breakable_code);
        writeln!(
            out,
            r##"<tr><td><a href="#task-{anchor}">{}</a></td><td>{}</td><td>{through}</td><td>{}</td></tr>"##,
            markup(alert.name),
            alert.causes(breakable_code),
            fix_badge(alert.fix),
        )?;
    }
    writeln!(out, "</table></div>")
}

fn fix_badge(fix: Safety) -> String {
    let class = match fix {
        Safety::Safe => "safe",
        Safety::Unsafe => "warning",
        Safety::None => "error",
    };
    format!(r#"<span class="badge {class}">{}</span>"#, fix_label(fix))
}

fn prose(sentence: &str) -> String {
    outlook::code_spans(sentence)
        .map(|(piece, is_code)| if is_code { code(piece) } else { markup(piece) })
        .collect()
}

/// A name that a narrow cell may break between its words.
fn breakable_code(name: &str) -> String {
    code(name).replace('_', "_<wbr>")
}

fn code(text: &str) -> String {
    format!("<code>{}</code>", markup(text))
}
