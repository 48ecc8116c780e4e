//! The upgrade report as GitHub-flavoured Markdown that fits a pull-request comment.

mod syntax;

use std::io::{self, Write};

use self::syntax::{TEXT_ROOM, code, escaped, fenced, prose};
use super::outlook::{
    self, Outlook, Problem, Release, Row, Section, Side, SilentAlert, Task, Tone,
};
use super::sentences::{fix_label, owner_noun};
use super::text::count;
use super::{Report, printable};
use crate::finding::Safety;

/// GitHub's limit in characters. Bytes are counted against it, which errs on the safe side.
const COMMENT_LIMIT: usize = 65_536;
/// Kept free for the headings and the sentences that say what was cut.
const RESERVE: usize = 3_000;
/// The most that each list above the tasks may take, so that none crowds out the rest.
const LIST_SHARE: usize = 12_000;
const BAR_WIDTH: usize = 20;

pub fn write(report: &Report, out: &mut impl Write) -> io::Result<()> {
    let Outlook {
        verdict,
        breakage,
        sections,
    } = Outlook::of(report);
    let sign = match verdict.tone {
        Tone::Bad => "❌",
        Tone::Doubtful => "⚠️",
        Tone::Good => "✅",
    };
    let mut page = Page::default();
    page.block(&format!("## {sign} {}", verdict.headline));
    if let Some(effort) = &verdict.effort {
        page.block(effort);
    }
    page.block(&prose(&verdict.scope.join(" ")));
    page.list(
        report
            .failures
            .iter()
            .map(|text| format!("- **Failed:** {}\n", prose(text))),
        "failure",
        LIST_SHARE,
    );
    page.list(
        report
            .notices
            .iter()
            .map(|text| format!("- Note: {}\n", prose(text))),
        "notice",
        LIST_SHARE / 2,
    );
    // Half a command is worse than none.
    if let Some(command) = report
        .next_command
        .as_ref()
        .filter(|command| command.len() <= TEXT_ROOM)
    {
        page.block(&format!("Next:\n\n{}", fenced("sh", &printable(command))));
    }
    chart(&mut page, &breakage.releases);
    silent_alerts(&mut page, &breakage.silent);
    for section in &sections {
        tasks(&mut page, section);
    }
    if page.was_cut {
        page.block("**This report was cut to fit a comment.** `--format html` has all of it.");
    }
    writeln!(out, "{}", page.text.trim_end())
}

#[derive(Default)]
struct Page {
    text: String,
    was_cut: bool,
}

impl Page {
    fn block(&mut self, text: &str) {
        self.text.push_str(text);
        self.text.push_str("\n\n");
    }

    /// Adds items while they fit both `share` and the comment, and says how many did not.
    fn list(&mut self, items: impl ExactSizeIterator<Item = String>, noun: &str, share: usize) {
        let limit = (self.text.len() + share).min(COMMENT_LIMIT - RESERVE);
        let mut hidden = items.len();
        for item in items {
            if self.text.len() + item.len() > limit {
                break;
            }
            self.text.push_str(&item);
            hidden -= 1;
        }
        if !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
        if hidden > 0 {
            self.was_cut = true;
            self.block(&format!("_Cut for length: {}._", count(hidden, noun)));
        }
    }
}

fn chart(page: &mut Page, releases: &[Release]) {
    let total = |release: &Release| release.counts.iter().sum::<usize>();
    let Some(most) = releases.iter().map(total).max() else {
        return;
    };
    page.block(&format!(
        "### {}\n\n{}",
        outlook::CHART_TITLE,
        outlook::CHART_CAPTION
    ));
    page.text.push_str("| Release | Alerts | Recording rules | Panels | Other | Total |\n| --- | --: | --: | --: | --: | --- |\n");
    let rows = releases.iter().map(|release| {
        let past = if release.is_past {
            " (already running)"
        } else {
            ""
        };
        let counts = release.counts.map(|number| number.to_string()).join(" | ");
        let bar = "█".repeat((total(release) * BAR_WIDTH).div_ceil(most.max(1)));
        format!(
            "| {}{past} | {counts} | {bar} {} |\n",
            escaped(&release.name),
            total(release)
        )
    });
    page.list(rows, "release", LIST_SHARE / 2);
}

fn silent_alerts(page: &mut Page, alerts: &[SilentAlert]) {
    if alerts.is_empty() {
        return;
    }
    page.block(&format!(
        "### {} ({})\n\n{}",
        outlook::SILENT_TITLE,
        alerts.len(),
        outlook::SILENT_CAPTION
    ));
    page.text
        .push_str("| Alert | Because of | Through | Fix |\n| --- | --- | --- | --- |\n");
    let rows = alerts.iter().map(|alert| {
        let through = alert.route(code);
        let cells = [
            code(alert.name),
            alert.causes(code),
            through,
            fix_label(alert.fix).to_owned(),
        ];
        // A table is split into cells before its code spans are read.
        format!(
            "| {} |\n",
            cells.map(|cell| cell.replace('|', "\\|")).join(" | ")
        )
    });
    page.list(rows, "alert", LIST_SHARE);
}

fn tasks(page: &mut Page, section: &Section) {
    let title = format!("{} ({})", section.title, section.tasks.len());
    if section.fix.is_none() {
        page.block(&format!("<details><summary>{title}</summary>"));
    } else {
        page.block(&format!("### {title}"));
    }
    page.block(section.caption);
    // The sections come in order of importance, so each may take all that is left.
    let share = (COMMENT_LIMIT - RESERVE).saturating_sub(page.text.len());
    page.list(section.tasks.iter().map(task), "entry", share);
    if section.fix.is_none() {
        page.block("</details>");
    }
}

fn task(task: &Task) -> String {
    let owner = task
        .owner
        .map(|(kind, name)| format!("{} {} in ", owner_noun(kind), code(name)));
    let template = task
        .template
        .map(|template| format!(", from {}", code(template)));
    let mut text = format!(
        "#### {}{}{}\n\n",
        owner.unwrap_or_default(),
        code(&task.place),
        template.unwrap_or_default()
    );
    text.extend(task.problems.iter().map(problem));
    text.extend(
        task.impact
            .iter()
            .map(|impact| format!("{}\n\n", prose(impact))),
    );
    text
}

fn problem(problem: &Problem) -> String {
    let fix = if problem.fix == Safety::Safe {
        " (safe fix)"
    } else {
        ""
    };
    let mut text = format!(
        "**{}** `{}`{fix}: {}",
        problem.severity,
        problem.code,
        prose(problem.message)
    );
    text.extend(
        problem
            .advice
            .iter()
            .map(|sentence| format!(" {}", prose(sentence))),
    );
    text.extend(
        problem
            .source
            .map(|source| match outlook::web_link(source) {
                Some(link) => format!(" ([source]({link}))"),
                None => format!(" (source: {})", code(source)),
            }),
    );
    let source = match &problem.excerpt {
        Some(line) => fenced(
            "text",
            format!("{}{}{}", line.before, line.marked, line.after).trim(),
        ),
        None => {
            let rows = problem.hunks.iter().flat_map(|hunk| &hunk.rows);
            fenced("diff", &rows.map(diff_line).collect::<Vec<_>>().join("\n"))
        }
    };
    format!("{text}\n\n{source}\n\n")
}

fn diff_line(row: &Row) -> String {
    let sign = if row.side == Side::Before { "- " } else { "+ " };
    [sign]
        .into_iter()
        .chain(row.pieces.iter().map(|(text, _)| text.as_str()))
        .collect()
}
