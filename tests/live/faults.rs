//! A server that fails is exit 2 with the cause: never "missing", never clean, and nothing is written.

use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use crate::backend::{Kind, series};
use crate::mock::{Mock, Request, Response, forward};
use crate::support::alert_file;
use crate::{Project, assert_has, assert_lacks, output};

#[track_caller]
fn assert_fix_fails(servers: &str, cause: &str) {
    let project = Project::new();
    let before = project.read("volumes.yaml");
    let run = project
        .run(&format!(
            "fix volumes.yaml presence.yaml --target 1.36 --prometheus {servers}"
        ))
        .exits(2);
    assert_has(&run.stderr, cause);
    assert_lacks(&output(&run), "missing-metric");
    assert_eq!(project.read("volumes.yaml"), before);
}

/// Returns how many requests it took.
#[track_caller]
fn assert_fault(answer: fn(&Request) -> Response, cause: &str) -> usize {
    let server = Mock::start(move |request, _| answer(request));
    assert_fix_fails(&server.url(), cause);
    server.requests().len()
}

#[test]
fn a_refused_connection() {
    // The near end of a connection holds a port on which nobody can listen.
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let held = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    assert_fix_fails(&format!("http://{}", held.local_addr().unwrap()), "refused");
}

#[test]
fn a_server_that_never_answers() {
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    assert_fix_fails(
        &format!("http://{} --timeout 300ms", silent.local_addr().unwrap()),
        "timed out after 300ms",
    );
}

#[test]
fn a_401_is_not_retried() {
    assert_eq!(
        assert_fault(
            |_| Response::new(401, "no org id"),
            "401 Unauthorized: no org id"
        ),
        1
    );
}

#[test]
fn a_5xx_is_retried_a_few_times() {
    assert_eq!(
        assert_fault(
            |_| Response::new(502, "<html>nginx</html>"),
            "502 Bad Gateway"
        ),
        4
    );
}

#[test]
fn a_login_page() {
    assert_fault(
        |_| Response::new(200, "\n<!doctype html><title>Sign in</title>"),
        "HTML page",
    );
}

#[test]
fn a_truncated_reply() {
    assert_fault(|request| Response::empty(request).cut_short(), "cut short");
    assert_fault(
        |_| Response::new(200, r#"{"status":"success","data":{"result":["#),
        "cut short",
    );
    assert_fault(|_| Response::new(200, ""), "cut short");
}

#[test]
fn a_partial_reply() {
    assert_fault(
        |request| Response::empty_with(request, r#","warnings":["store down"]"#),
        "partial: store down",
    );
    assert_fault(
        |request| Response::empty_with(request, r#","isPartial":true"#),
        "partial",
    );
}

#[test]
fn a_reply_that_is_no_answer() {
    assert_fault(
        |_| Response::new(200, r#"{"status":"error","error":"no quorum"}"#),
        "no quorum",
    );
    assert_fault(|_| Response::new(200, r#"{"status":"success"}"#), "no data");
    assert_fault(
        |_| Response::new(200, r#"{"healthy":true}"#),
        "not that of the Prometheus API",
    );
}

#[test]
fn an_oversized_reply() {
    assert_fault(
        |_| Response::new(200, " ".repeat(65 << 20)),
        "larger than 64 MiB",
    );
}

#[test]
fn one_failing_server_of_two() {
    let (good, bad) = (Mock::healthy(), Mock::start(|_, _| Response::new(403, "")));
    assert_fix_fails(
        &format!("{} --prometheus {}", good.url(), bad.url()),
        &bad.url(),
    );
}

#[test]
fn a_fault_in_any_one_request() {
    let Some(server) = Kind::Prometheus.start(&series("series.txt")) else {
        return;
    };
    let relay = Mock::relay(&server.address);
    Project::new()
        .run(&format!(
            "check volumes.yaml presence.yaml --target 1.36 --prometheus {}",
            relay.url()
        ))
        .exits(1);
    for failing in 0..relay.requests().len() {
        let address = server.address.clone();
        let flaky = Mock::start(move |request, earlier| {
            if earlier == failing {
                return Response::empty_with(
                    request,
                    r#","warnings":["results truncated due to limit"]"#,
                );
            }
            forward(&address, &request.method, &request.target, &request.body)
        });
        assert_fix_fails(&flaky.url(), "partial");
    }
}

#[test]
fn check_and_diff_fail_even_where_nothing_else_is_wrong() {
    let (project, server) = (Project::new(), Mock::start(|_, _| Response::new(401, "")));
    for command in ["check --fail-on never", "diff"] {
        project
            .run(&format!(
                "{command} labels.yaml --prometheus {}",
                server.url()
            ))
            .exits(2);
    }
}

#[test]
fn whole_answers_are_asked_for_and_remarks_are_no_fault() {
    let server = Mock::start(|request, _| {
        Response::empty_with(request, r#","warnings":["PromQL info: a remark"]"#)
    });
    let run = Project::new()
        .run(&format!("check labels.yaml --prometheus {}", server.url()))
        .exits(1);
    assert_has(&output(&run), "no current metrics at all");
    for request in server.requests() {
        assert_has(
            &(request.target + &request.body),
            "partial_response=false&deny_partial_response=1",
        );
    }
}

#[test]
fn a_passing_fault_is_retried_after_the_pause_that_it_asks_for() {
    let server = Mock::start(|request, earlier| match earlier {
        0 => Response::new(429, "").header("Retry-After", "2"),
        1 => Response::new(503, "Service Unavailable"),
        _ => Response::empty(request),
    });
    Project::new()
        .run(&format!("check labels.yaml --prometheus {}", server.url()))
        .exits(1);
    let requests = server.requests();
    assert!(requests[1].received - requests[0].received >= Duration::from_secs(2));
    assert_eq!(requests[2].body, requests[0].body);
}

#[test]
fn a_long_pause_is_not_waited_out() {
    assert_eq!(
        assert_fault(
            |_| Response::new(429, "").header("Retry-After", "3600"),
            "pause of 3600s"
        ),
        1
    );
}

#[test]
fn at_most_four_requests_run_at_once() {
    let most = Arc::new(AtomicUsize::new(0));
    let (running, seen) = (AtomicUsize::new(0), Arc::clone(&most));
    let server = Mock::start(move |request, _| {
        seen.fetch_max(running.fetch_add(1, Ordering::SeqCst) + 1, Ordering::SeqCst);
        std::thread::sleep(Duration::from_millis(50));
        running.fetch_sub(1, Ordering::SeqCst);
        Response::empty(request)
    });
    let project = Project::new();
    let rules: Vec<_> = (0..2000)
        .map(|number| alert_file(&format!("metric_{number}")))
        .collect();
    project.write("many.yaml", rules.join("---\n"));
    project
        .run(&format!(
            "check many.yaml --format json --prometheus {}",
            server.url()
        ))
        .exits(1);
    assert!(server.requests().len() > 16);
    assert!(most.load(Ordering::SeqCst) <= 4);
}
