//! Decides, for each use of a changed name, between a replacement, a bridge and leaving it alone.

use super::fixer::no_bridge;
use super::label_bridge;
use super::reading::Reading;
use crate::catalog::{Start, Version};
use crate::live::Presence;
use crate::rewrite::fallback::{OldSide, Pair, old_labels};
use crate::rewrite::replace::{Action, Step};
use crate::rewrite::{Form, Use};
use crate::upgrade::{History, Hop, Tie};

pub(super) enum Course<'a> {
    /// The name needs nothing.
    Stay,
    /// A rule in this file keeps the name alive.
    Recorded(&'a str),
    /// It is the old side of a fallback that is still needed.
    Fallback,
    /// The use's step says what to do.
    Step,
    Bridge(Vec<Form>),
    /// Why there is no fix.
    Blocked(String),
}

/// One course and one step for each use.
pub(super) fn choose<'a>(reading: &'a Reading) -> (Vec<Course<'a>>, Vec<Step<'a>>) {
    let decide = |(index, used): (usize, &Use)| {
        let (course, action) = course_of(reading, index, used);
        let label_side = reading
            .fallbacks
            .old_side(index)
            .is_some_and(|(_, pair)| pair.hops == 0);
        let settled = label_side || matches!(course, Course::Recorded(_));
        let free_labels = if settled {
            Vec::new()
        } else {
            free_labels(used)
        };
        (
            course,
            Step {
                action,
                free_labels,
            },
        )
    };
    reading.site.uses.iter().enumerate().map(decide).unzip()
}

fn course_of<'a>(
    reading: &'a Reading,
    index: usize,
    used: &Use,
) -> (Course<'a>, Option<Action<'a>>) {
    let history = &used.history;
    if let Some((side, pair)) = reading.fallbacks.old_side(index) {
        if !is_stale(reading, side) {
            return (Course::Fallback, None);
        }
        let form =
            Form::forward(history.hops.get(..pair.hops).unwrap_or_default()).unwrap_or_default();
        return (Course::Step, Some(Action::Leave(side, form)));
    }
    if !used.is_affected() {
        return (Course::Stay, None);
    }
    if let Some(path) = reading.recorded_elsewhere(&history.name) {
        return (Course::Recorded(path), None);
    }
    let outcome = match (history.successor(), used.reuse()) {
        (Some(_), _) => migrate(reading, used),
        (None, Some(hop)) if history.departure().is_none() => leave_reused_name(reading, hop),
        _ => Ok((Course::Stay, None)),
    };
    outcome.unwrap_or_else(|reason| (Course::Blocked(reason), None))
}

type Outcome<'a> = Result<(Course<'a>, Option<Action<'a>>), String>;

fn migrate<'a>(reading: &Reading, used: &Use) -> Outcome<'a> {
    let (history, hops) = (&used.history, used.history.due_hops());
    let mut doubt = Form::forward(hops)?.doubt;
    if let Some(hop) = hops.last().filter(|hop| hop.since > hop.dated.stage.target) {
        return Err(format!(
            "the successor first exists in {}, after the target",
            hop.since
        ));
    }
    if let Some((_, flag)) = history.opt_in() {
        doubt.get_or_insert(format!("the successor needs {flag}"));
    }
    hops.iter()
        .try_for_each(|hop| reading.may_read(&hop.to.name))?;
    let still_needed = old_name_still_runs(reading, history);
    let ready = |hop: &Hop| hop.is_ready() && !still_needed;
    let form = |count: &usize| {
        let form = Form::forward(hops.get(..*count).unwrap_or_default())?;
        Ok::<_, String>(Form {
            doubt: doubt.clone(),
            ..form
        })
    };
    let needed = history.needed_successors(ready);
    match needed
        .first()
        .filter(|count| hops.get(**count - 1).is_some_and(ready))
    {
        // No running release needs the written name. Any newer names get their bridge in the next pass.
        Some(count) if needed.len() == 1 || is_gone_at_start(hops) => {
            Ok((Course::Step, Some(Action::Become(form(count)?))))
        }
        _ => {
            label_bridge::keep_apart(reading, used).map_err(no_bridge)?;
            Ok((
                Course::Bridge(needed.iter().map(form).collect::<Result<_, _>>()?),
                None,
            ))
        }
    }
}

/// What the server has shows a release that lacks the successor, whatever its version metrics say.
fn old_name_still_runs(reading: &Reading, history: &History) -> bool {
    let is_alive = |name: &str| {
        reading
            .lookup
            .presence(name)
            .map(|presence| presence == Presence::Alive)
    };
    let shows_older_release = |hop: &Hop| {
        let never_together =
            hop.since != Version::ALWAYS && hop.dated.change.gone_in == Some(hop.since);
        match (hop.dated.stage.from, is_alive(&hop.to.name)) {
            (Some(Start::Given(_)), _) | (_, None) => false,
            (None, Some(new_is_alive)) => !new_is_alive || never_together,
            (Some(Start::Detected(_)), Some(new_is_alive)) => !new_is_alive,
        }
    };
    is_alive(&history.name) == Some(true)
        && history.due_hops().last().is_some_and(shows_older_release)
}

fn is_gone_at_start(hops: &[Hop]) -> bool {
    let dated = hops.first().map(|hop| &hop.dated);
    dated.is_some_and(|dated| {
        dated
            .change
            .gone_in
            .is_some_and(|gone| gone <= dated.stage.oldest())
    })
}

fn leave_reused_name<'a>(reading: &Reading, hop: &Hop) -> Outcome<'a> {
    let mut form = Form::forward(std::slice::from_ref(hop))?;
    reading.may_read(&form.name)?;
    if !hop.is_ready() {
        return Err("the name has one meaning before the upgrade and another after it, so no query fits both".into());
    }
    form.doubt =
        Some("the name was re-used, and the query may already want its new meaning".into());
    Ok((Course::Step, Some(Action::Become(form))))
}

fn free_labels(used: &Use) -> Vec<(String, String)> {
    let changes = used
        .history
        .labels
        .iter()
        .filter(|it| !matches!(it.tie, Tie::Hop(_)) && it.is_due() && it.is_ready());
    changes
        .filter_map(|change| Some((change.label().to_owned(), change.rename()?.0.to_owned())))
        .collect()
}

/// The user has said that every running release has what the twins of this side read.
fn is_stale(reading: &Reading, side: &OldSide) -> bool {
    let site = reading.site;
    let is_stale = |pair: &Pair| {
        let used = &site.uses[pair.old];
        match pair
            .hops
            .checked_sub(1)
            .and_then(|last| used.history.hops.get(last))
        {
            Some(hop) => {
                hop.dated.is_promised(hop.since)
                    && reading.recorded_elsewhere(&used.history.name).is_none()
            }
            None => old_labels(site, used, site.span(side.operand)).all(|change| {
                change
                    .rename()
                    .is_some_and(|(_, since)| change.dated.is_promised(since))
            }),
        }
    };
    side.pairs.iter().all(is_stale)
}
