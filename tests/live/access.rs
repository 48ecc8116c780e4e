//! Credentials, headers, proxies, redirects and named servers.

use crate::mock::{Mock, Response};
use crate::{Project, assert_has, assert_lacks, output};

type Variables = &'static [(&'static str, &'static str)];

const SECRET: &str = "hunter2-secret";
/// `me:hunter2-secret`, as basic auth sends it.
const ENCODED: &str = "bWU6aHVudGVyMi1zZWNyZXQ=";

/// The header that each way of giving a secret must produce. `URL` and `HOST` stand for the server.
const WAYS: [(Variables, &str, &str); 8] = [
    (
        &[("PROMSHIFT_BEARER_TOKEN", SECRET)],
        "URL",
        "authorization: Bearer hunter2-secret",
    ),
    (
        &[],
        "URL --bearer-token-file secret",
        "authorization: Bearer hunter2-secret",
    ),
    (
        &[("PROMSHIFT_PASSWORD", SECRET)],
        "URL --username me",
        "authorization: Basic ENCODED",
    ),
    (
        &[],
        "URL --username me --password-file secret",
        "authorization: Basic ENCODED",
    ),
    (
        &[],
        "http://me:hunter2-secret@HOST",
        "authorization: Basic ENCODED",
    ),
    (
        &[],
        "URL --header X-Api-Key:hunter2-secret",
        "x-api-key: hunter2-secret",
    ),
    (
        &[(
            "PROMSHIFT_HEADER",
            "X-Scope-OrgID: a\nX-Api-Key: hunter2-secret",
        )],
        "URL",
        "x-api-key: hunter2-secret",
    ),
    (
        &[],
        "URL --proxy http://me:hunter2-secret@HOST",
        "proxy-authorization: Basic ENCODED",
    ),
];

fn project() -> Project {
    let project = Project::new();
    project.write("secret", format!("{SECRET}\n"));
    project
}

fn aimed_at(server: &Mock, args: &str) -> String {
    args.replace("URL", &server.url())
        .replace("HOST", &server.address)
}

#[track_caller]
fn assert_no_secret(text: &str) {
    assert_lacks(text, "hunter2");
    assert_lacks(text, ENCODED);
}

#[test]
fn secrets_reach_the_server_and_not_the_snapshot() {
    for (variables, args, header) in WAYS {
        let (project, server) = (project(), Mock::healthy());
        let run = project.run_with(
            variables,
            &aimed_at(
                &server,
                &format!("snapshot --output saved.json --prometheus {args}"),
            ),
        );
        server.assert_always_got(&header.replace("ENCODED", ENCODED));
        assert_no_secret(&(output(&run.exits(0)) + &project.read("saved.json")));
    }
}

#[test]
fn no_report_or_suggested_command_holds_a_secret() {
    let ways = WAYS.map(|(variables, args, _)| (variables, args));
    let more: [(Variables, _); 2] = [
        (&[], "URL?key=hunter2"),
        (&[], "URL --header=X-Api-Key:hunter2"),
    ];
    let (project, server) = (project(), Mock::healthy());
    for (variables, args) in ways.into_iter().chain(more) {
        for command in [
            "check",
            "check --format json",
            "check --format markdown",
            "diff",
            "fix",
        ] {
            let args = aimed_at(
                &server,
                &format!("{command} volumes.yaml --prometheus {args}"),
            );
            let report = output(&project.run_with(variables, &args));
            assert_has(&report, "promshift fix");
            assert_no_secret(&report);
        }
    }
}

#[test]
fn a_server_that_repeats_a_secret_is_not_quoted() {
    for (variables, args, _) in WAYS {
        let server = Mock::start(|request, _| {
            Response::new(401, format!("bad key {SECRET} in {}", request.headers))
        });
        let run = project().run_with(
            variables,
            &aimed_at(&server, &format!("check labels.yaml --prometheus {args}")),
        );
        assert_has(&run.stderr, "bad key ***");
        assert_no_secret(&output(&run.exits(2)));
    }
}

#[test]
fn help_and_usage_errors_hold_no_secret() {
    let (project, server) = (project(), Mock::healthy());
    let names = ["PROMETHEUS", "BEARER_TOKEN", "PASSWORD", "HEADER", "PROXY"]
        .map(|name| format!("PROMSHIFT_{name}"));
    let variables: Vec<_> = names.iter().map(|name| (name.as_str(), SECRET)).collect();
    assert_no_secret(&output(
        &project.run_with(&variables, "check --help").exits(0),
    ));
    for args in [
        "me:hunter2@HOST",
        "http://me:hunter2@HOST:port",
        "URL --header hunter2",
        "URL --header (hunter2):x",
        "URL --proxy me:hunter2@HOST",
        "URL --username me",
        "URL --bearer-token-file secret --username me --password-file secret",
        "URL --ca-file secret",
        "URL --cert-file secret",
    ] {
        let run = project.run(&aimed_at(
            &server,
            &format!("check labels.yaml --prometheus {args}"),
        ));
        assert_no_secret(&output(&run.exits(2)));
    }
    assert!(server.requests().is_empty());
}

#[test]
fn parameters_of_the_url_are_sent_and_not_shown() {
    let server = Mock::start(|request, _| Response::new(404, request.target.clone()));
    let run = project()
        .run(&aimed_at(
            &server,
            "check labels.yaml --prometheus URL/prom?key=hunter2",
        ))
        .exits(2);
    assert_eq!(
        server.requests()[0].target,
        "/prom/api/v1/query?key=hunter2"
    );
    assert_no_secret(&output(&run));
}

#[test]
fn a_redirect_to_another_host_is_not_followed() {
    let other = Mock::healthy();
    for elsewhere in [other.url(), other.url().replace("127.0.0.1", "localhost")] {
        let location = format!("{elsewhere}/login?key={SECRET}");
        let server = Mock::start(move |_, _| Response::new(307, "").header("Location", &location));
        let args = aimed_at(
            &server,
            "check labels.yaml --prometheus URL --bearer-token-file secret",
        );
        let run = project().run(&args).exits(2);
        assert_has(&run.stderr, &format!("redirects to {elsewhere}"));
        assert_no_secret(&output(&run));
    }
    assert!(other.requests().is_empty());
}

#[test]
fn a_redirect_on_the_same_server_keeps_the_request() {
    let server = Mock::start(|request, _| match request.target.strip_prefix("/old") {
        Some(rest) => Response::new(302, "").header("Location", rest),
        None => Response::empty(request),
    });
    project()
        .run(&aimed_at(
            &server,
            "check labels.yaml --prometheus URL/old --header X-Scope-OrgID:a",
        ))
        .exits(1);
    server.assert_always_got("x-scope-orgid: a");
    let requests = server.requests();
    assert_eq!(
        (&requests[1].method, &requests[1].body),
        (&requests[0].method, &requests[0].body)
    );

    let circle = Mock::start(|_, _| Response::new(302, "").header("Location", "/"));
    assert_has(
        &project()
            .run(&aimed_at(&circle, "check labels.yaml --prometheus URL"))
            .exits(2)
            .stderr,
        "loop",
    );
}

#[test]
fn a_proxy_carries_every_request() {
    let (server, proxy) = (Mock::healthy(), Mock::healthy());
    let args = aimed_at(&server, "check labels.yaml --prometheus URL");
    project()
        .run(&format!("{args} --proxy {}", proxy.url()))
        .exits(1);
    project()
        .run_with(&[("HTTP_PROXY", &proxy.url())], &args)
        .exits(1);
    assert!(server.requests().is_empty());
    proxy.assert_always_got(&format!("host: {}", server.address));
}

#[test]
fn flags_beat_variables_and_an_empty_variable_is_unset() {
    let (project, server) = (project(), Mock::healthy());
    let variables = [
        ("PROMSHIFT_USERNAME", "me"),
        ("PROMSHIFT_PASSWORD", "other"),
        ("PROMSHIFT_HEADER", "X-Scope-OrgID: a\nX-Team: t\n"),
        ("PROMSHIFT_LOOKBACK", "3d"),
        ("PROMSHIFT_CA_FILE", ""),
        ("PROMSHIFT_TIMEOUT", ""),
    ];
    let args =
        "check labels.yaml --prometheus URL --bearer-token-file secret --header X-Scope-OrgID:b";
    assert_has(
        &project
            .run_with(&variables, &aimed_at(&server, args))
            .exits(1)
            .stdout,
        "in the last 3d",
    );
    for header in [
        "authorization: Bearer hunter2-secret",
        "x-scope-orgid: b",
        "x-team: t",
    ] {
        server.assert_always_got(header);
    }
}

#[test]
fn a_config_alone_causes_no_connection() {
    let (project, server) = (project(), Mock::healthy());
    project.write(
        ".promshift.yaml",
        aimed_at(&server, "servers:\n  prod:\n    url: URL\n"),
    );
    for command in ["check", "diff", "fix"] {
        project.run(&format!("{command} labels.yaml")).exits(0);
    }
    project.run("audit").exits(2);
    project.run("snapshot --output saved.json").exits(2);
    assert_has(
        &project
            .run("check labels.yaml --prometheus prud")
            .exits(2)
            .stderr,
        "did you mean `prod`",
    );
    project
        .run_with(
            &[("PROMSHIFT_PROMETHEUS", "prod")],
            "check labels.yaml --snapshot scrape.prom",
        )
        .exits(0);
    assert!(server.requests().is_empty());
    project
        .run_with(&[("PROMSHIFT_PROMETHEUS", "prod")], "check labels.yaml")
        .exits(1);
}

#[test]
fn a_named_server_brings_its_settings() {
    let (project, server) = (project(), Mock::healthy());
    let config = "lookback: 2d\nservers:\n  prod:\n    url: URL\n    bearer-token-file: secret\n    \
                  headers: {X-Scope-OrgID: team}\n    headers-env: {X-Api-Key: KEY}\n";
    project
        .write(".promshift.yaml", aimed_at(&server, config))
        .write("below/rules.yaml", project.read("labels.yaml"));
    let mut command = project.command("check --prometheus prod");
    command.current_dir(project.path().join("below"));
    assert_has(
        &crate::Run::of(&mut command, b"").exits(2).stderr,
        "KEY is not set",
    );
    assert_has(
        &crate::Run::of(command.env("KEY", "k"), b"").exits(1).stdout,
        "in the last 2d",
    );
    for header in [
        "authorization: Bearer hunter2-secret",
        "x-scope-orgid: team",
        "x-api-key: k",
    ] {
        server.assert_always_got(header);
    }
}

#[test]
fn a_secret_in_the_config_is_refused() {
    let (project, server) = (project(), Mock::healthy());
    for settings in [
        "url: 'http://me:hunter2@HOST'",
        "url: 'URL', password: hunter2",
        "url: 'URL', headers: {Authorization: Bearer hunter2}",
        "url: 'URL', proxy: 'http://me:hunter2@HOST'",
    ] {
        project.write(
            ".promshift.yaml",
            aimed_at(&server, &format!("servers:\n  prod: {{{settings}}}\n")),
        );
        assert_no_secret(&output(
            &project.run("check labels.yaml --prometheus prod").exits(2),
        ));
    }
    assert!(server.requests().is_empty());
}
