//! Chooses the proxy through which a model's server is reached.

use std::net::IpAddr;

use ureq::Proxy;
use ureq::http::Uri;

use super::error::BackendError;
use super::variables::variable;

/// The variables that ureq takes a proxy from.
const PROXY_VARIABLES: [&str; 6] = [
    "ALL_PROXY",
    "all_proxy",
    "HTTPS_PROXY",
    "https_proxy",
    "HTTP_PROXY",
    "http_proxy",
];

/// The proxy that the environment names for `url`, if any.
///
/// ureq overlooks a value that it cannot read. The skill and the key would then go out directly,
/// against the user's wish, so that is an error here.
pub fn proxy_for(url: &str) -> Result<Option<Proxy>, BackendError> {
    let uri: Uri = url.parse().unwrap_or_default();
    if is_loopback(&uri) {
        return Ok(None);
    }
    if let Some(proxy) = Proxy::try_from_env() {
        return Ok((!proxy.is_no_proxy(&uri)).then_some(proxy));
    }
    for name in PROXY_VARIABLES {
        if variable(name).is_some() {
            return Err(BackendError::UnusableProxy { variable: name });
        }
    }
    Ok(None)
}

/// Whether `uri` names this machine, which a proxy could not reach.
fn is_loopback(uri: &Uri) -> bool {
    let host = uri.host().unwrap_or_default();
    let address = host.trim_matches(['[', ']']).parse::<IpAddr>();
    host == "localhost" || address.is_ok_and(|address| address.is_loopback())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn loopback_is_known_by_name_and_by_address() {
        let is_local = |url| is_loopback(&Uri::from_static(url));
        assert!(is_local("http://localhost:11434/v1"));
        assert!(is_local("http://127.0.0.1:8080"));
        assert!(is_local("http://[::1]:8080"));
        assert!(!is_local("https://localhost.example.com"));
    }
}
