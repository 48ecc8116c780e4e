//! Builds the HTTP client: headers, TLS and proxy.

use std::path::Path;

use reqwest::blocking::{Client, ClientBuilder};
use reqwest::header::{AUTHORIZATION, HeaderMap, HeaderName, HeaderValue};
use reqwest::{Certificate, Identity, Proxy, Url, redirect};

use super::root_cause;
use crate::live::access::{Access, Credentials, decoded};
use crate::live::secrets::Secrets;

pub fn build(access: &Access) -> Result<Client, String> {
    // Fails only if an earlier server has installed it.
    #[allow(
        deprecated,
        reason = "ring has no post-quantum key exchange, but builds anywhere"
    )]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let mut builder = Client::builder()
        .user_agent(concat!("promshift/", env!("CARGO_PKG_VERSION")))
        .redirect(redirect::Policy::none());
    if let Some(proxy) = &access.proxy {
        builder =
            builder.proxy(Proxy::all(proxy.clone()).map_err(|_| "the proxy's URL is not valid")?);
    }
    let builder = with_identity(with_roots(builder, access)?, access)?;
    builder
        .build()
        .map_err(|error| format!("cannot set up TLS: {}", root_cause(&error)))
}

/// The headers of every request.
pub fn headers(client: &Client, access: &Access) -> Result<HeaderMap, String> {
    let mut headers = HeaderMap::new();
    if let Some(credentials) = &access.credentials {
        let value = authorization(client, &access.url, credentials);
        headers.insert(
            AUTHORIZATION,
            value.ok_or("the token has a character that a header cannot hold")?,
        );
    }
    for (name, value) in &access.headers {
        let name = HeaderName::try_from(name).map_err(|_| "a header's name is not valid")?;
        let value = HeaderValue::try_from(value.trim())
            .map_err(|_| format!("the value of the header {name} is not valid"))?;
        headers.insert(name, value);
    }
    Ok(headers)
}

/// Every secret of `access`, as given and as sent.
pub fn secrets(client: &Client, access: &Access, headers: &HeaderMap) -> Secrets {
    let mut secrets = Secrets::default();
    if let Some(
        Credentials::Bearer(secret)
        | Credentials::Basic {
            password: secret, ..
        },
    ) = &access.credentials
    {
        secrets.add(secret);
    }
    let to_proxy = access.proxy.as_ref().and_then(|proxy| {
        let (username, password) = (decoded(proxy.username()), decoded(proxy.password()?));
        secrets.add(&password);
        authorization(
            client,
            &access.url,
            &Credentials::Basic { username, password },
        )
    });
    for value in headers.values().chain(&to_proxy) {
        secrets.add_possible(&String::from_utf8_lossy(value.as_bytes()));
    }
    let parameters = access.url.query().unwrap_or_default().split('&');
    for (_, value) in parameters.filter_map(|pair| pair.split_once('=')) {
        secrets.add_possible(value);
        secrets.add_possible(&decoded(value));
    }
    secrets
}

/// Lets `reqwest` do the encoding, on a request that is never sent.
fn authorization(client: &Client, url: &Url, credentials: &Credentials) -> Option<HeaderValue> {
    let request = client.get(url.clone());
    let request = match credentials {
        Credentials::Bearer(token) => request.bearer_auth(token),
        Credentials::Basic { username, password } => request.basic_auth(username, Some(password)),
    };
    request.build().ok()?.headers_mut().remove(AUTHORIZATION)
}

/// The system's roots are loaded only where they are needed, as a bare container has none.
fn with_roots(builder: ClientBuilder, access: &Access) -> Result<ClientBuilder, String> {
    if let Some(path) = &access.ca_file {
        let roots = Certificate::from_pem_bundle(&read(path)?).unwrap_or_default();
        if roots.is_empty() {
            return Err(format!("{} holds no PEM certificate", path.display()));
        }
        return Ok(builder.tls_certs_only(roots));
    }
    let uses_tls = access
        .proxy
        .iter()
        .chain([&access.url])
        .any(|url| url.scheme() == "https");
    Ok(if uses_tls {
        builder
    } else {
        builder.tls_certs_only([])
    })
}

fn with_identity(builder: ClientBuilder, access: &Access) -> Result<ClientBuilder, String> {
    let Some(certificate) = &access.cert_file else {
        return match access.key_file {
            Some(_) => Err("a key file needs a certificate file".to_owned()),
            None => Ok(builder),
        };
    };
    let mut pem = read(certificate)?;
    if let Some(key) = &access.key_file {
        pem.push(b'\n');
        pem.extend(read(key)?);
    }
    let identity = Identity::from_pem(&pem).map_err(|_| {
        format!(
            "{} needs a PEM certificate, with its unencrypted key in it or in the key file",
            certificate.display()
        )
    })?;
    Ok(builder.identity(identity))
}

fn read(path: &Path) -> Result<Vec<u8>, String> {
    std::fs::read(path).map_err(|error| format!("cannot read {}: {error}", path.display()))
}
