//! A script's requests. A test cannot allow a host itself, since it may come from a stranger.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use ureq::Agent;
use ureq::http::Uri;
use ureq::tls::{RootCerts, TlsConfig};

pub const ALLOWED_HOSTS_VARIABLE: &str = "TAPSIGHT_ALLOW_HOSTS";
const MAX_BODY_BYTES: u64 = 10_000_000;

/// Each is a name or an address, with or without a port.
#[derive(Clone, Default)]
pub struct AllowedHosts(pub Vec<String>);

#[derive(Deserialize)]
pub(crate) struct Request {
    method: String,
    url: String,
    headers: BTreeMap<String, String>,
    body: Option<String>,
}

#[derive(Serialize)]
pub(crate) struct Response {
    ok: bool,
    status: u16,
    headers: BTreeMap<String, String>,
    body: String,
}

impl AllowedHosts {
    /// These, and those that the environment lists with commas between.
    pub fn with_environment(given: &[String]) -> Self {
        let listed = std::env::var(ALLOWED_HOSTS_VARIABLE).unwrap_or_default();
        Self(
            listed
                .split(',')
                .chain(given.iter().map(String::as_str))
                .map(|host| host.trim().into())
                .collect(),
        )
    }

    fn check(&self, url: &str) -> Result<Uri, String> {
        let uri = url.parse::<Uri>().ok().filter(|uri| matches!(uri.scheme_str(), Some("http" | "https")));
        let uri = uri.ok_or("that is not a web address. Start it with https://, and encode its spaces")?;
        let host = uri.host().unwrap_or_default();
        let port = uri.port_u16().unwrap_or(if uri.scheme_str() == Some("https") { 443 } else { 80 });
        let is_it = |allowed: &String| {
            [host, &format!("{host}:{port}")].iter().any(|own| allowed.eq_ignore_ascii_case(own))
        };
        match !host.is_empty() && self.0.iter().any(is_it) {
            true => Ok(uri),
            false => Err(format!(
                "this run may not reach {host}. If you trust the test, pass --allow-host {host}, or set {ALLOWED_HOSTS_VARIABLE}"
            )),
        }
    }

    /// A redirect is given to the script as it is, so that each host is checked.
    pub(crate) fn send(&self, request: Request, limit: Duration) -> Result<Response, String> {
        let uri = self.check(&request.url)?;
        let host = uri.host().unwrap_or_default().to_owned();
        exchange(uri, request, limit).map_err(|cause| format!("the request to {host} failed: {cause}"))
    }
}

fn exchange(
    uri: Uri,
    Request { method, headers, body, .. }: Request,
    limit: Duration,
) -> Result<Response, ureq::Error> {
    #[allow(deprecated, reason = "adb_client needs ring, and one crypto library is enough")]
    let ring = rustls::crypto::ring::default_provider().into();
    let tls =
        TlsConfig::builder().unversioned_rustls_crypto_provider(ring).root_certs(RootCerts::PlatformVerifier);
    let config = Agent::config_builder()
        .tls_config(tls.build())
        .max_redirects(0)
        .http_status_as_error(false)
        .timeout_global(Some(limit));
    let agent = config.build().new_agent();
    let start = ureq::http::Request::builder().method(method.as_str()).uri(uri);
    let request = headers.into_iter().fold(start, |request, (name, value)| request.header(name, value));
    let (head, body) = match body {
        Some(body) => agent.run(request.body(body)?),
        None => agent.run(request.body(())?),
    }?
    .into_parts();
    let values = |name| {
        Vec::from_iter(head.headers.get_all(name).iter().filter_map(|value| value.to_str().ok())).join(",")
    };
    Ok(Response {
        ok: head.status.is_success(),
        status: head.status.as_u16(),
        headers: head.headers.keys().map(|name| (name.to_string(), values(name))).collect(),
        body: body.into_with_config().limit(MAX_BODY_BYTES).lossy_utf8(true).read_to_string()?,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_very_host_is_allowed() {
        let hosts = AllowedHosts(["api.test", "db.test:8080", ""].map(String::from).into());
        for url in ["https://API.test/a", "http://api.test:1/", "http://db.test:8080"] {
            assert!(hosts.check(url).is_ok(), "{url}");
        }
        for url in [
            "http://db.test",
            "http://api.test@other.test",
            "http://api.test.other.test",
            "file:///a",
            "api.test",
            "http://:80/",
        ] {
            assert!(hosts.check(url).is_err(), "{url}");
        }
    }
}
