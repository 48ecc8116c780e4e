//! Examines all inputs: each once on its own, and again if the others change the answer.

use super::examiner::{self, Subject};
use super::{Examiner, Verdict, Workers};
use crate::checks;
use crate::files::{Content, Input, Part};
use crate::index::{Entries, Index, Questions};
use crate::report::{Lines, Reference};

pub struct Survey<'a> {
    /// The inputs that are reported on, in their order.
    pub files: Vec<Examined<'a>>,
    pub index: Index,
    /// Whether the given paths hold a query or a finding, reported or not.
    pub saw_anything: bool,
}

pub struct Examined<'a> {
    pub input: &'a Input,
    /// Kept only if there are findings, so that memory does not grow with the clean files.
    pub content: Option<Content>,
    pub verdict: Verdict,
    pub references: Vec<Reference>,
    questions: Questions,
    holds_anything: bool,
}

impl<'a> Survey<'a> {
    pub fn first_pass(inputs: &'a [Input], examiner: &Examiner, workers: &Workers) -> Self {
        let mut survey = Self {
            files: Vec::new(),
            index: Index::default(),
            saw_anything: false,
        };
        let alone = |input| examine(input, input.read(), examiner, &survey.index);
        for (file, entries) in workers.map("Reading", inputs.iter().collect(), alone) {
            survey.index.add(&file.input.path, entries);
            survey.saw_anything |= file.input.part != Part::Context && file.holds_anything;
            if file.input.part == Part::Reported {
                survey.files.push(file);
            }
        }
        survey
    }

    pub fn second_pass(&mut self, examiner: &Examiner, workers: &Workers) {
        let index = &self.index;
        let is_open =
            |file: &&mut Examined| examiner.is_live() || index.changes_answers(&file.questions);
        workers.map(
            "Checking",
            self.files.iter_mut().filter(is_open).collect(),
            |file| {
                let content = file.content.take().map_or_else(|| file.input.read(), Ok);
                (*file, _) = examine(file.input, content, examiner, index);
            },
        );
        for file in &mut self.files {
            index.add_impact(&mut file.verdict.findings);
        }
    }
}

fn examine<'a>(
    input: &'a Input,
    content: Result<Content, String>,
    examiner: &Examiner,
    index: &Index,
) -> (Examined<'a>, Entries) {
    let mut file = Examined {
        input,
        content: None,
        verdict: Verdict::default(),
        references: Vec::new(),
        questions: Questions::default(),
        holds_anything: false,
    };
    let content = match content {
        Ok(content) => content,
        Err(cause) => {
            file.verdict.failure = Some(format!("{}: {cause}", input.path));
            return (file, Entries::default());
        }
    };
    let text = &content.text;
    let extraction = examiner::extract(&input.path, &content);
    let mut examination = examiner.examine(text, &extraction, index);
    file.holds_anything =
        examination.queries + examination.findings.len() + extraction.filters.len() > 0;
    if input.part != Part::Reported {
        return (file, examination.entries);
    }
    let subject = Subject {
        input,
        text,
        flaw: content.flaw,
        extraction: &extraction,
        index,
    };
    file.verdict = examiner.judge(&subject, &mut examination);
    file.holds_anything |= !file.verdict.findings.is_empty();
    file.references = locate(examination.references, &input.path, text);
    file.questions = examination.questions;
    drop(extraction);
    file.content = Some(content).filter(|_| !file.verdict.findings.is_empty());
    (file, examination.entries)
}

fn locate(mut references: Vec<checks::Reference>, path: &str, text: &str) -> Vec<Reference> {
    if references.is_empty() {
        return Vec::new();
    }
    references.sort_by_key(|reference| reference.span);
    let lines = Lines::new(text);
    let place = |checks::Reference { metric, span, rule }| {
        let (line, column) = lines.position(span.start);
        Reference {
            metric,
            path: path.to_owned(),
            line,
            column,
            rule,
        }
    };
    references.into_iter().map(place).collect()
}
