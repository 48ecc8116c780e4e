//! Renames one label along its strand.

use std::collections::BTreeMap;

use super::{Action, Replacer, Task};
use crate::finding::Edit;
use crate::promql::{Kind, MentionKind, NodeId, Strand};
use crate::rewrite::{Draft, rename_label, risk};
use crate::span::Span;

impl Replacer<'_> {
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

    /// Why the label cannot be renamed.
    pub(super) fn obstacle(&self, task: &Task) -> Option<String> {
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
        let matched = |node: NodeId| match &site.ast[node].kind {
            Kind::Selector(it) => it.matchers.iter().any(|it| it.label.text == old),
            _ => false,
        };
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

    /// Returns the actions that have to go with it.
    pub(super) fn relabel(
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
        if strand.overwrites.iter().any(|node| stays(site.span(*node))) {
            draft.doubt(format!(
                "the query writes over `{old}`, but not over `{new}`"
            ));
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
        (matched || words.any(stays)).then(|| risk::already_used(new))
    }
}
