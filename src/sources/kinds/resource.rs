//! What the kind and name of a Kubernetes resource say about the queries in it.

use super::Next;
use crate::document::Node;
use crate::finding::OwnerKind;
use crate::promql::Dialect;
use crate::sources::harvest::Harvest;
use crate::sources::scope::Scope;

pub fn read<'t, 'a>(mapping: Node<'t, 'a>, scope: &mut Scope<'t, 'a>, _: &mut Harvest<'a>) -> Next {
    let Some(version) = mapping.get_str("apiVersion") else {
        return Next::Descend;
    };
    scope.hold(
        OwnerKind::Other,
        mapping,
        mapping
            .get("metadata")
            .and_then(|metadata| metadata.get("name")),
    );
    if version.starts_with("loki.grafana.com/") {
        scope.dialect = None;
    } else if version.starts_with("operator.victoriametrics.com/")
        || mapping.get_str("kind") == Some("VMRule")
    {
        scope.dialect = Some(Dialect::MetricsQl);
    }
    Next::Descend
}
