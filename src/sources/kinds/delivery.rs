//! The metrics that judge a rollout, in Argo Rollouts and Flagger.

use super::{Next, may_name_prometheus};
use crate::document::Node;
use crate::sources::Role;
use crate::sources::harvest::Harvest;
use crate::sources::scope::Scope;

/// Argo Rollouts' providers that take a `query` in a language of their own.
const OTHER_PROVIDERS: [&str; 6] = [
    "datadog",
    "newRelic",
    "wavefront",
    "graphite",
    "influxdb",
    "skywalking",
];

pub fn read<'t, 'a>(
    metric: Node<'t, 'a>,
    scope: &mut Scope<'t, 'a>,
    harvest: &mut Harvest<'a>,
) -> Next {
    let Some(provider) = metric.get("provider") else {
        return Next::Descend;
    };
    if let Some(prometheus) = provider.get("prometheus") {
        harvest.queries(prometheus, &["query"], Role::Expression, scope);
    }
    harvest.foreign(
        OTHER_PROVIDERS
            .iter()
            .filter_map(|name| provider.get(name)?.get("query")),
    );
    match provider.get("type").filter(|_| metric.has("query")) {
        Some(kind) => {
            scope.dialect = scope.dialect.filter(|_| may_name_prometheus(kind));
            harvest.queries(metric, &["query"], Role::Expression, scope);
            Next::Skip
        }
        None => Next::Descend,
    }
}
