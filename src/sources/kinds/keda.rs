//! The triggers of KEDA's autoscalers.

use super::{Next, may_name_prometheus};
use crate::document::Node;
use crate::sources::Role;
use crate::sources::harvest::Harvest;
use crate::sources::scope::Scope;

pub fn read<'t, 'a>(
    trigger: Node<'t, 'a>,
    scope: &mut Scope<'t, 'a>,
    harvest: &mut Harvest<'a>,
) -> Next {
    if scope.key != "triggers" {
        return Next::Descend;
    }
    let (Some(kind), Some(metadata)) = (trigger.get("type"), trigger.get("metadata")) else {
        return Next::Descend;
    };
    if !may_name_prometheus(kind) {
        scope.dialect = None;
    }
    harvest.queries(metadata, &["query"], Role::Expression, scope);
    Next::Skip
}
