//! Asks the index, and remembers what was asked.

use std::cell::RefCell;

use super::Context;
use crate::index::{Index, LostLabel, NameId, Questions, Treatment};
use crate::live::{Facts, Presence};
use crate::upgrade::Upgrade;

pub(super) struct Lookup<'a> {
    pub upgrade: &'a Upgrade<'a>,
    pub live: Option<&'a Facts>,
    pub list_references: bool,
    index: &'a Index,
    questions: RefCell<Questions>,
}

impl<'a> Lookup<'a> {
    pub fn new(context: &Context<'a>) -> Self {
        let Context {
            upgrade,
            index,
            live,
            list_references,
        } = *context;
        Self {
            upgrade,
            live,
            list_references,
            index,
            questions: RefCell::default(),
        }
    }

    /// The file with a rule that records `name`.
    pub fn recorded_in(&self, name: &str) -> Option<&'a str> {
        self.index.recorded_in(self.ask(name))
    }

    /// Whether `name` is `source`, or is recorded from it.
    pub fn derives_from(&self, name: &str, source: &str) -> bool {
        self.index.derives_from(self.ask(name), NameId::of(source))
    }

    pub fn treatment(&self, name: NameId) -> Option<Treatment> {
        self.questions.borrow_mut().treated.push(name);
        self.index.treatment(name)
    }

    pub fn lost_labels(&self, name: &str) -> impl Iterator<Item = &'a LostLabel> + use<'a> {
        let name = NameId::of(name);
        self.questions.borrow_mut().labeled.push(name);
        self.index.lost_labels(name)
    }

    pub fn presence(&self, name: &str) -> Option<Presence> {
        self.live?.presence(name)
    }

    pub fn into_questions(self) -> Questions {
        let mut questions = self.questions.into_inner();
        for names in [
            &mut questions.recorded,
            &mut questions.treated,
            &mut questions.labeled,
        ] {
            names.sort_unstable();
            names.dedup();
            names.shrink_to_fit();
        }
        questions
    }

    fn ask(&self, name: &str) -> NameId {
        let name = NameId::of(name);
        self.questions.borrow_mut().recorded.push(name);
        name
    }
}
