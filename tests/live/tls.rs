//! A real Prometheus behind TLS, client certificates and basic auth.

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};

use crate::backend::{Backend, series};
use crate::mock::Mock;
use crate::{Project, assert_has, missing};

/// Points the system's roots at nothing, as in a bare container.
const NO_ROOTS: [(&str, &str); 2] = [
    ("SSL_CERT_FILE", "no-roots/empty"),
    ("SSL_CERT_DIR", "no-roots"),
];

fn write_certificates(project: &Project) {
    let mut authority = CertificateParams::default();
    authority.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    authority
        .distinguished_name
        .push(DnType::CommonName, "test authority");
    let authority = CertifiedIssuer::self_signed(authority, KeyPair::generate().unwrap()).unwrap();
    project.write("ca.pem", authority.pem());
    for name in ["server", "client"] {
        let key = KeyPair::generate().unwrap();
        let certificate = CertificateParams::new(["127.0.0.1".to_owned()])
            .unwrap()
            .signed_by(&key, &authority)
            .unwrap();
        project
            .write(format!("{name}.pem"), certificate.pem())
            .write(format!("{name}.key"), key.serialize_pem());
    }
}

#[test]
fn own_ca_client_certificate_and_password_are_all_needed() {
    let project = Project::new();
    write_certificates(&project);
    project
        .write("password", "hunter2\n")
        .write("wrong", "hunter3\n")
        .write("no-roots/empty", "");
    let web_config = format!(
        "--web.config.file={}",
        project.path().join("web.yml").display()
    );
    let Some(server) = Backend::prometheus(&series("series.txt"), "", &[&web_config]) else {
        return;
    };
    let url = format!("https://{}", server.address);
    let check =
        format!("check labels.yaml --format json --prometheus {url} --username me --password-file");
    let identity = "--cert-file client.pem --key-file client.key";

    let run = project.run_with(
        &NO_ROOTS,
        &format!("{check} password --ca-file ca.pem {identity}"),
    );
    assert_eq!(missing(&run.exits(1).findings()).len(), 2);
    project
        .run_with(
            &[("SSL_CERT_FILE", "ca.pem")],
            &format!("{check} password {identity}"),
        )
        .exits(1);

    assert_has(
        &project
            .run(&format!("{check} wrong --ca-file ca.pem {identity}"))
            .exits(2)
            .stderr,
        "401",
    );
    assert_has(
        &project
            .run(&format!("{check} password --ca-file client.pem {identity}"))
            .exits(2)
            .stderr,
        "--ca-file",
    );
    project
        .run(&format!("{check} password --ca-file ca.pem"))
        .exits(2);

    let settings = "username: me, password-env: PASS, ca-file: ca.pem, cert-file: client.pem, key-file: client.key";
    project.write(
        ".promshift.yaml",
        format!("servers:\n  prod: {{url: '{url}', {settings}}}\n"),
    );
    project
        .run_with(
            &[("PASS", "hunter2")],
            "check labels.yaml --prometheus prod",
        )
        .exits(1);
}

#[test]
fn plain_http_needs_no_system_roots() {
    let (project, server) = (Project::new(), Mock::healthy());
    project.write("no-roots/empty", "");
    project
        .run_with(
            &NO_ROOTS,
            &format!("check labels.yaml --prometheus {}", server.url()),
        )
        .exits(1);
}
