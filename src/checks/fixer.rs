//! Turns courses into remedies, each worked out once however many findings share it.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::course::Course;
use super::label_bridge;
use super::reading::Reading;
use crate::finding::{FixKind, Remedy};
use crate::rewrite::bridge::{self, Direction};
use crate::rewrite::replace::{Replacer, Step, Task};
use crate::upgrade::Hop;

pub(super) struct Fixer<'a> {
    pub reading: &'a Reading<'a>,
    pub courses: &'a [Course<'a>],
    replacer: Replacer<'a>,
    known: RefCell<BTreeMap<Task, Remedy>>,
    label_bridges: RefCell<BTreeMap<usize, Remedy>>,
}

impl<'a> Fixer<'a> {
    pub fn new(reading: &'a Reading<'a>, courses: &'a [Course<'a>], steps: &'a [Step<'a>]) -> Self {
        Self {
            reading,
            courses,
            replacer: Replacer::new(reading.site, steps),
            known: RefCell::default(),
            label_bridges: RefCell::default(),
        }
    }

    /// The remedy for the name of the use at `index`.
    pub fn for_name(&self, index: usize) -> Remedy {
        let site = self.reading.site;
        match &self.courses[index] {
            Course::Step => self.for_task(Task::Action(index)),
            Course::Bridge(forms) => self.reading.remedy(
                bridge::build(site, &site.uses[index], forms, Direction::Newer).map_err(no_bridge),
            ),
            Course::Blocked(reason) => Remedy::None(Some(reason.clone())),
            Course::Stay | Course::Recorded(_) | Course::Fallback => Remedy::None(None),
        }
    }

    /// The remedy that renames `label`, if that is a plain replacement.
    pub fn for_label(&self, index: usize, label: &str) -> Option<Remedy> {
        self.replacer
            .task_for_label(index, label)
            .map(|task| self.for_task(task))
    }

    /// The remedy that bridges the labels of the use at `index`.
    pub fn for_label_bridge(&self, index: usize) -> Remedy {
        if let Some(remedy) = self.label_bridges.borrow().get(&index) {
            return remedy.clone();
        }
        let (attempt, members) = label_bridge::build(self.reading, index);
        let remedy = self.reading.remedy(attempt.map_err(no_bridge));
        self.label_bridges
            .borrow_mut()
            .extend(members.into_iter().map(|member| (member, remedy.clone())));
        remedy
    }

    fn for_task(&self, task: Task) -> Remedy {
        if let Some(remedy) = self.known.borrow().get(&task) {
            return remedy.clone();
        }
        let (mut attempt, tasks) = self.replacer.draft(task);
        if let Some(draft) = attempt
            .as_mut()
            .ok()
            .filter(|draft| draft.kind == FixKind::Replacement)
            && tasks
                .iter()
                .any(|task| matches!(task, Task::Action(index) if self.arrives_at_target(*index)))
        {
            draft.kind = FixKind::ReplacementAtTarget;
        }
        let remedy = self.reading.remedy(attempt);
        self.known
            .borrow_mut()
            .extend(tasks.into_iter().map(|task| (task, remedy.clone())));
        remedy
    }

    fn arrives_at_target(&self, index: usize) -> bool {
        self.reading.site.uses[index]
            .history
            .due_hops()
            .last()
            .is_some_and(Hop::may_be_early)
    }
}

pub(super) fn no_bridge(reason: String) -> String {
    format!("{reason}, so no bridge is possible")
}
