//! The places outside a query that name labels of its result.

use std::sync::Arc;

use crate::span::Span;

#[derive(Clone, Debug)]
pub struct LabelUse {
    pub name: String,
    /// The bare name, which another label name can replace with no escaping.
    pub span: Span,
}

/// In the order of the file, and each place once. A clone shares the list, as all series of a test do.
#[derive(Clone, Debug, Default)]
pub struct LabelUses(Option<Arc<Vec<LabelUse>>>);

impl LabelUses {
    pub fn iter(&self) -> impl Iterator<Item = &LabelUse> {
        self.0.iter().flat_map(|list| list.iter())
    }

    /// What all the lists hold together.
    pub(super) fn union(mut lists: Vec<Self>) -> Self {
        lists.dedup_by_key(|list| list.0.as_ref().map(Arc::as_ptr));
        if lists.len() == 1 {
            return lists.pop().unwrap_or_default();
        }
        lists.iter().flat_map(Self::iter).cloned().collect()
    }
}

impl FromIterator<LabelUse> for LabelUses {
    fn from_iter<I: IntoIterator<Item = LabelUse>>(uses: I) -> Self {
        let mut list = Vec::from_iter(uses);
        list.sort_by_key(|label| label.span);
        list.dedup_by_key(|label| label.span);
        Self((!list.is_empty()).then(|| Arc::new(list)))
    }
}
