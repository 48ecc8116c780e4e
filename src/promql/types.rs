//! The type of each node, and the checks that Prometheus makes once a query has parsed.

use rustc_hash::FxHashSet;

use super::ValueType::{Matrix, Scalar, Unknown, Vector};
use super::error::{Parsed, excerpt, invalid};
use super::functions::{self, Signature};
use super::{Ast, Binary, BinaryOp, Kind, Matching, Node, NodeId, ValueType, Word};

/// The type of a node whose children are in `ast`.
pub(super) fn infer(ast: &Ast, kind: &Kind) -> ValueType {
    match kind {
        Kind::Number(_) => Scalar,
        Kind::String(_) => ValueType::String,
        Kind::Hole | Kind::Opaque(_) => Unknown,
        // The hole in `name$rest` may hold a range, or anything else.
        Kind::Selector(selector) => match (&selector.name, selector.braces) {
            (Some(name), None) if name.templated => Unknown,
            _ => Vector,
        },
        Kind::Range { .. } | Kind::Subquery { .. } => Matrix,
        Kind::Modified { inner, .. } | Kind::Paren(inner) | Kind::Unary { inner, .. } => {
            ast[*inner].value_type
        }
        Kind::Binary(binary) => match (ast[binary.lhs].value_type, ast[binary.rhs].value_type) {
            _ if binary.op == BinaryOp::Other => Unknown,
            (Scalar, Scalar) => Scalar,
            (Vector, _) | (_, Vector) => Vector,
            _ => Unknown,
        },
        Kind::Call { function, .. } => function
            .literal()
            .and_then(functions::function)
            .map_or(Unknown, |signature| signature.returns),
        Kind::Aggregate { .. } => Vector,
    }
}

/// Whatever depends on a hole passes.
pub(super) fn check(ast: &Ast, kind: &Kind) -> Parsed<()> {
    match kind {
        Kind::Unary { inner, .. } => expect(&ast[*inner], &[Scalar, Vector], || "a sign".into()),
        Kind::Subquery { inner, .. } => expect(&ast[*inner], &[Vector], || "a subquery".into()),
        Kind::Binary(binary) if binary.op != BinaryOp::Other => check_binary(ast, binary),
        Kind::Call { function, args } if !function.templated => {
            let Some(signature) = functions::function(&function.text) else {
                return invalid(
                    function.span,
                    format!("unknown function {}", excerpt(&function.text)),
                );
            };
            check_args(ast, function, signature, args)?;
            match (&*function.text, args.get(1)) {
                ("info", Some(labels)) => check_info_labels(&ast[*labels]),
                _ => Ok(()),
            }
        }
        Kind::Aggregate { operator, args, .. } => {
            match operator.literal().and_then(functions::aggregation) {
                Some(signature) => check_args(ast, operator, signature, args),
                None => Ok(()),
            }
        }
        _ => Ok(()),
    }
}

fn describe(value_type: ValueType) -> &'static str {
    match value_type {
        Scalar => "a scalar",
        ValueType::String => "a string",
        Vector => "an instant vector",
        Matrix => "a range vector",
        Unknown => "a value",
    }
}

fn expect(node: &Node, allowed: &[ValueType], subject: impl FnOnce() -> String) -> Parsed<()> {
    if node.value_type == Unknown || allowed.contains(&node.value_type) {
        return Ok(());
    }
    let allowed: Vec<_> = allowed.iter().copied().map(describe).collect();
    let (subject, allowed, found) = (subject(), allowed.join(" or "), describe(node.value_type));
    invalid(
        node.span,
        format!("{subject} needs {allowed}, but this is {found}"),
    )
}

fn check_args(ast: &Ast, name: &Word, signature: Signature, args: &[NodeId]) -> Parsed<()> {
    let Signature {
        parameters,
        min_args,
        max_args,
        ..
    } = signature;
    if !(min_args..=max_args).contains(&args.len()) {
        // A hole may stand for several arguments, or none.
        if args.iter().any(|arg| ast[*arg].value_type == Unknown) {
            return Ok(());
        }
        let (bound, count) = match args.len() {
            _ if min_args == max_args => ("", min_args),
            given if given < min_args => ("at least ", min_args),
            _ => ("at most ", max_args),
        };
        let plural = if count == 1 { "" } else { "s" };
        let message = format!(
            "`{}` takes {bound}{count} argument{plural}, not {}",
            name.text,
            args.len()
        );
        return invalid(name.span, message);
    }
    let parameters = parameters
        .iter()
        .chain(parameters.last().into_iter().cycle());
    args.iter()
        .zip(parameters)
        .try_for_each(|(arg, parameter)| {
            expect(&ast[*arg], &[*parameter], || format!("`{}`", name.text))
        })
}

fn check_info_labels(node: &Node) -> Parsed<()> {
    match &node.kind {
        _ if node.value_type == Unknown => Ok(()),
        Kind::Selector(selector)
            if selector
                .name
                .as_ref()
                .is_none_or(|name| name.quote.is_some() || name.templated) =>
        {
            Ok(())
        }
        _ => invalid(
            node.span,
            "the second argument of `info` must be label matchers alone",
        ),
    }
}

fn check_binary(ast: &Ast, binary: &Binary) -> Parsed<()> {
    let operands = [&ast[binary.lhs], &ast[binary.rhs]];
    for operand in operands {
        if binary.op.is_set() {
            expect(operand, &[Vector], || "a set operator".into())?;
        } else {
            expect(operand, &[Scalar, Vector], || "an operator".into())?;
        }
    }
    if binary.returns_bool && !binary.op.is_comparison() {
        return invalid(binary.op_span, "`bool` can only follow a comparison");
    }
    let scalars = operands
        .iter()
        .filter(|operand| operand.value_type == Scalar)
        .count();
    match binary.matching.as_deref() {
        // The hole may be `bool` just as well.
        Some(matching) if matching.labels.open_ended => Ok(()),
        _ if scalars == 2 && binary.op.is_comparison() && !binary.returns_bool => {
            invalid(binary.op_span, "a comparison of two scalars needs `bool`")
        }
        Some(matching) if scalars > 0 && !matching.labels.names.is_empty() => invalid(
            matching.labels.span,
            "labels can only be matched between two instant vectors",
        ),
        Some(matching) => check_group(binary.op, matching),
        None => Ok(()),
    }
}

fn check_group(op: BinaryOp, matching: &Matching) -> Parsed<()> {
    let Some(group) = &matching.group else {
        return Ok(());
    };
    if op.is_set() {
        return invalid(
            group.keyword,
            "a set operator takes no `group_left` or `group_right`",
        );
    }
    let Some(copied) = group.labels.as_ref().filter(|_| matching.on) else {
        return Ok(());
    };
    let matched: FxHashSet<&str> = matching
        .labels
        .names
        .iter()
        .map(|name| &*name.text)
        .collect();
    match copied
        .names
        .iter()
        .find(|name| matched.contains(&*name.text))
    {
        Some(name) => invalid(
            name.span,
            format!(
                "label {} is in both `on` and the group clause",
                excerpt(&name.text)
            ),
        ),
        None => Ok(()),
    }
}
