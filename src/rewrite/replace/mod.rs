//! Plain replacements. Selectors that share a renamed label are rewritten together or not at all.

mod label;
mod name;

use std::collections::{BTreeMap, BTreeSet};

use super::fallback::OldSide;
use super::{Attempt, Draft, Form, Site, cleanup, risk};
use crate::finding::FixKind;
use name::become_form;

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
}
