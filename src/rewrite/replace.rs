//! Plain replacements. Selectors that share a renamed label are rewritten together or not at all.

use std::collections::{BTreeMap, BTreeSet};

use super::fallback::OldSide;
use super::form::rename_label;
use super::syntax::{self, PRODUCT, Unit};
use super::{Attempt, Draft, Form, Site, Use, cleanup, risk};
use crate::finding::{Edit, FixKind};
use crate::promql::{Kind, MentionKind, NodeId, Strand};
use crate::span::Span;

/// What is to happen to one use.
#[derive(Debug, Default)]
pub struct Step<'f> {
    pub action: Option<Action<'f>>,
    /// Renames that have nothing to do with the action, old and new.
    pub free_labels: Vec<(String, String)>,
}

#[derive(Debug)]
pub enum Action<'f> {
    /// The selector gets this form.
    Become(Form),
    /// The fallback side that the selector stands in goes; its twin has this form.
    Leave(&'f OldSide, Form),
}

/// Something to rewrite.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Task {
    /// The action of the use at this position.
    Action(usize),
    /// A label, its new name, and the strand of it.
    Label(String, String, usize),
}

pub struct Replacer<'s> {
    site: &'s Site<'s>,
    steps: &'s [Step<'s>],
    /// For each label task, the uses that want it, and whether their action does.
    members: BTreeMap<Task, BTreeMap<usize, bool>>,
    /// Why a label task cannot be done.
    obstacles: BTreeMap<Task, String>,
}

impl<'s> Replacer<'s> {
    /// `steps` has one entry for each use of the site.
    pub fn new(site: &'s Site<'s>, steps: &'s [Step<'s>]) -> Self {
        let mut this = Self {
            site,
            steps,
            members: BTreeMap::new(),
            obstacles: BTreeMap::new(),
        };
        for (index, step) in steps.iter().enumerate() {
            let tied = this.tied_labels(index).iter().map(|rename| (rename, true));
            for ((old, new), tied) in
                tied.chain(step.free_labels.iter().map(|rename| (rename, false)))
            {
                if let Some(task) = this.label_task(index, old, new) {
                    *this
                        .members
                        .entry(task)
                        .or_default()
                        .entry(index)
                        .or_default() |= tied;
                }
            }
        }
        let obstacle = |task: &Task| Some((task.clone(), this.obstacle(task)?));
        this.obstacles = this.members.keys().filter_map(obstacle).collect();
        this
    }

    fn tied_labels(&self, index: usize) -> &'s [(String, String)] {
        match &self.steps[index].action {
            Some(Action::Become(form)) => &form.renamed,
            Some(Action::Leave(side, _)) => side
                .adapters
                .as_ref()
                .map_or(&[], |adapters| &adapters.renamed),
            None => &[],
        }
    }

    fn label_task(&self, index: usize, old: &str, new: &str) -> Option<Task> {
        let strand = self.site.flow(old).at(self.site.uses[index].node)?.id;
        Some(Task::Label(old.to_owned(), new.to_owned(), strand))
    }

    /// The task that renames `label` for this use, if it is to be renamed now.
    pub fn task_for_label(&self, index: usize, label: &str) -> Option<Task> {
        let mut renames = self
            .tied_labels(index)
            .iter()
            .chain(&self.steps[index].free_labels);
        renames
            .find(|(old, _)| old == label)
            .and_then(|(old, new)| self.label_task(index, old, new))
    }

    /// The fix for `first`, and all the tasks that it carries out.
    pub fn draft(&self, first: Task) -> (Attempt, BTreeSet<Task>) {
        let mut draft = Draft::new(FixKind::Replacement);
        let mut failure = None;
        let mut done = BTreeSet::from([first.clone()]);
        let mut pending = vec![first];
        while let Some(task) = pending.pop() {
            let outcome = match &task {
                Task::Action(index) => self.act(*index, &mut draft),
                Task::Label(old, new, _) => self.relabel(&task, old, new, &mut draft),
            };
            match outcome {
                Ok(linked) => {
                    pending.extend(linked.into_iter().filter(|task| done.insert(task.clone())))
                }
                Err(reason) => failure = failure.or(Some(reason)),
            }
        }
        (failure.map_or(Ok(draft), Err), done)
    }

    fn act(&self, index: usize, draft: &mut Draft) -> Result<Vec<Task>, String> {
        let (site, used) = (self.site, &self.site.uses[index]);
        match &self.steps[index].action {
            Some(Action::Become(form)) => become_form(site, used, form, draft)?,
            Some(Action::Leave(side, form)) => {
                draft.kind = FixKind::Cleanup;
                cleanup::remove(site, side, draft)?;
                if side.adapters.is_some() {
                    draft.doubt(risk::labels_differ(
                        site,
                        used,
                        form,
                        Some(cleanup::extent(site, side)),
                    ));
                } else if !(form.gained.is_empty() || side.evens_labels) {
                    draft.doubt(
                        "the two sides have different labels, so the old one may add to the result"
                            .to_owned(),
                    );
                }
            }
            None => {}
        }
        let mut linked = Vec::new();
        for (old, new) in self.tied_labels(index) {
            let Some(task) = self.label_task(index, old, new) else {
                continue;
            };
            // A label that cannot follow does not hold back the name; its own finding stays.
            match self.obstacles.get(&task) {
                Some(reason) => draft.doubt(reason.clone()),
                None => linked.push(task),
            }
        }
        Ok(linked)
    }

    /// The selectors on the strand that keep the old label.
    fn strangers<'a>(
        &'a self,
        task: &Task,
        strand: &'a Strand,
    ) -> impl Iterator<Item = NodeId> + 'a {
        let members = self.members.get(task);
        let is_member = move |node| {
            self.site
                .use_at(node)
                .zip(members)
                .is_some_and(|(it, all)| all.contains_key(&it))
        };
        strand
            .selectors
            .iter()
            .copied()
            .filter(move |node| !is_member(*node))
    }

    fn obstacle(&self, task: &Task) -> Option<String> {
        let Task::Label(old, new, _) = task else {
            return None;
        };
        let (old, new) = (old.as_str(), new.as_str());
        let (site, members) = (self.site, self.members.get(task)?);
        let flow = site.flow(old);
        let strand = flow.at(site.uses[*members.keys().next()?].node)?;
        let in_one_clause = |node: NodeId| {
            let Kind::Binary(binary) = &site.ast[node].kind else {
                return false;
            };
            let Some(matching) = binary
                .matching
                .as_deref()
                .filter(|it| it.on && it.group.is_some())
            else {
                return false;
            };
            let copied = matching.group.iter().flat_map(|group| &group.labels);
            copied
                .chain([&matching.labels])
                .any(|list| list.names.iter().any(|name| name.text == new))
        };
        if strand
            .mentions
            .iter()
            .any(|mention| in_one_clause(mention.node))
        {
            return Some(format!("the join names both `{old}` and `{new}`"));
        }
        let stranger = self.strangers(task, strand).next()?;
        let has_member = |node| {
            members
                .range(site.uses_in(site.span(node)))
                .next()
                .is_some()
        };
        let named = strand.mentions.iter().any(|it| {
            it.kind == MentionKind::JoinsOn || it.kind.needs_label() && !has_member(it.node)
        });
        let matched = |node: NodeId| matches!(&site.ast[node].kind, Kind::Selector(it) if it.matchers.iter().any(|it| it.label.text == old));
        (named || self.strangers(task, strand).any(matched)).then(|| {
            let name = site
                .text(site.span(stranger))
                .split('{')
                .next()
                .unwrap_or_default()
                .trim();
            format!("the query shares `{old}` with `{name}`, whose label does not change with it")
        })
    }

    fn relabel(
        &self,
        task: &Task,
        old: &str,
        new: &str,
        draft: &mut Draft,
    ) -> Result<Vec<Task>, String> {
        if let Some(reason) = self.obstacles.get(task) {
            return Err(reason.clone());
        }
        let (site, flow) = (self.site, self.site.flow(old));
        let Some(members) = self.members.get(task) else {
            return Ok(Vec::new());
        };
        let Some(strand) = members
            .keys()
            .next()
            .and_then(|first| flow.at(site.uses[*first].node))
        else {
            return Ok(Vec::new());
        };
        // What stands in a fallback that is being dissolved is deleted, not renamed.
        let mut dissolved = Vec::new();
        for (index, tied) in members {
            let used = &site.uses[*index];
            draft.claims.push(site.span(used.node));
            match &self.steps[*index].action {
                Some(Action::Leave(side, _)) if *tied => {
                    dissolved.extend(
                        side.twin
                            .into_iter()
                            .chain([side.operand])
                            .map(|node| site.span(node)),
                    );
                }
                _ => used
                    .matchers_on(old)
                    .for_each(|matcher| rename_label(&matcher.label, new, draft)),
            }
            if used.selector.open_ended {
                draft.doubt(format!("a template adds matchers that may use `{old}`"));
            }
            let mut changes = used
                .history
                .labels
                .iter()
                .filter(|it| it.label() == old && it.rename().is_some());
            draft.doubt(changes.find_map(|it| it.dated.change.doubt.clone()));
        }
        dissolved.sort_unstable();
        let stays = |span: Span| {
            let next = dissolved.partition_point(|gone| gone.end <= span.start);
            !dissolved.get(next).is_some_and(|gone| gone.contains(span))
        };
        for mention in strand.mentions.iter().filter(|it| stays(it.word.span)) {
            rename_label(&mention.word, new, draft);
        }
        if strand.in_result {
            draft
                .outside
                .extend(site.template_uses(old).map(|span| Edit {
                    span,
                    text: new.to_owned(),
                }));
            draft.doubt(format!("the result's label `{old}` becomes `{new}`, and routing or readers may depend on it"));
        }
        if strand.obscured {
            draft.doubt(format!("a template may use `{old}` unseen"));
        }
        if self.strangers(task, strand).next().is_some() {
            draft.doubt(format!(
                "`{old}` meets a metric whose label does not change with it"
            ));
        }
        draft.doubt(self.collision(members, new, &stays));
        Ok(members
            .iter()
            .filter(|(_, tied)| **tied)
            .map(|(index, _)| Task::Action(*index))
            .collect())
    }

    /// The query already gives the new label a meaning of its own.
    fn collision(
        &self,
        members: &BTreeMap<usize, bool>,
        new: &str,
        stays: &dyn Fn(Span) -> bool,
    ) -> Option<String> {
        let flow = self.site.flow(new);
        let mut words = flow
            .strands()
            .flat_map(|strand| &strand.mentions)
            .map(|mention| mention.word.span);
        let matched = members
            .keys()
            .any(|index| self.site.uses[*index].matchers_on(new).next().is_some());
        (matched || words.any(stays)).then(|| format!("the query already uses the label `{new}`"))
    }
}

fn become_form(site: &Site, used: &Use, form: &Form, draft: &mut Draft) -> Result<(), String> {
    draft.claims.push(site.span(used.node));
    draft.doubt(form.doubt.clone());
    let scaled = scaled_part(site, used, form, draft)?;
    let wrap = scaled
        .as_ref()
        .is_some_and(|(node, _)| syntax::needs_parentheses(site, *node, PRODUCT, false));
    if let Some((node, _)) = scaled.as_ref().filter(|_| wrap) {
        syntax::guard_group(site, *node, draft);
        draft.insert(site.span(*node).start, "(");
    }
    form.respell(site, used, None, draft)?;
    if let Some((node, factor)) = scaled {
        draft.claims.push(site.span(node));
        draft.insert(site.span(node).end, factor + if wrap { ")" } else { "" });
        draft.doubt(risk::UNIT_CHANGES.to_owned());
    }
    draft.doubt(risk::name_is_read(site, used.node));
    draft.doubt(risk::labels_differ(site, used, form, None));
    Ok(())
}

/// The expression whose value is in the new unit, and the text that scales it back.
fn scaled_part(
    site: &Site,
    used: &Use,
    form: &Form,
    draft: &mut Draft,
) -> Result<Option<(NodeId, String)>, String> {
    if form.scale.is_some() {
        let unit = Unit::around(site, used.node)
            .map_err(|reason| format!("the unit changes, and {reason}"))?;
        return Ok(unit
            .scale_back(site, form.scale)
            .map(|factor| (unit.node, factor)));
    }
    let Some(scale) = form.bucket_scale else {
        return Ok(None);
    };
    let Some(call) = site.place(used.node).histogram else {
        draft.doubt("the bucket bounds change their unit".to_owned());
        return Ok(None);
    };
    let is_quantile = matches!(&site.ast[call].kind, Kind::Call { function, .. } if function.text != "histogram_fraction");
    let buckets = site
        .uses_in(site.span(call))
        .filter(|index| site.uses[*index].name.text.ends_with("_bucket"));
    if !is_quantile || buckets.count() > 1 {
        return Err(
            "the bucket bounds change their unit, and the function cannot be scaled back".into(),
        );
    }
    Ok(Some((call, syntax::inverse(scale))))
}
