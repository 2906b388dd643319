//! Posts a request to a model's server, with retries, in a way that can be cancelled.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use serde_json::Value;
use ureq::Proxy;
use ureq::http::Response;
use ureq::tls::{PemItem, RootCerts, TlsConfig};

use super::error::BackendError;
use super::proxy::proxy_for;
use super::retry;
use crate::hosts::mask_credentials;
use crate::review::cancel::CancelFlag;
use crate::text::MIB;

const MAX_RESPONSE_BYTES: u64 = 8 * MIB;
/// How often a waiting thread looks at the cancel flag.
const CANCEL_POLL_INTERVAL: Duration = Duration::from_millis(50);

/// A request to a model's server.
#[derive(Clone)]
pub struct JsonPost {
    /// The server's address as the user gave it, which names it in messages.
    pub base_url: String,
    pub url: String,
    pub headers: Vec<(&'static str, String)>,
    pub body: Value,
    /// The limit on each attempt.
    pub timeout: Duration,
}

/// An attempt that brought no successful response.
struct FailedAttempt {
    error: BackendError,
    /// How long to wait before the next attempt, or `None` if another would fail too.
    retry_delay: Option<Duration>,
}

impl From<BackendError> for FailedAttempt {
    fn from(error: BackendError) -> Self {
        Self {
            error,
            retry_delay: None,
        }
    }
}

impl JsonPost {
    /// Returns the body of the first successful response.
    pub fn send_with_retries(&self, cancel: &CancelFlag) -> Result<String, BackendError> {
        let mut retries = 0;
        loop {
            let failed = match self.attempt(retries, cancel) {
                Ok(body) => return Ok(body),
                Err(failed) => failed,
            };
            match failed.retry_delay {
                Some(delay) if retry::is_allowed(retries, delay) => sleep(delay, cancel),
                _ => return Err(failed.error),
            }
            retries += 1;
        }
    }

    /// Makes one attempt. A request cannot be interrupted, so it runs on a thread of its own, which
    /// is left to finish alone if the review is cancelled.
    fn attempt(&self, retries: u32, cancel: &CancelFlag) -> Result<String, FailedAttempt> {
        if cancel.is_cancelled() {
            return Err(BackendError::Cancelled.into());
        }
        let proxy = proxy_for(&self.base_url)?;
        let (sender, receiver) = mpsc::channel();
        let post = self.clone();
        let agent = self.agent(proxy.clone());
        thread::spawn(move || sender.send(post.send(&agent)));

        while !cancel.is_cancelled() {
            return match receiver.recv_timeout(CANCEL_POLL_INTERVAL) {
                Ok(Ok(response)) if response.status().is_success() => Ok(response.into_body()),
                Ok(Ok(response)) => Err(self.refusal(&response, retries)),
                Ok(Err(error)) => Err(self.connection_failure(error, proxy.as_ref(), retries)),
                Err(RecvTimeoutError::Disconnected) => Err(BackendError::RequestLost.into()),
                Err(RecvTimeoutError::Timeout) => continue,
            };
        }
        Err(BackendError::Cancelled.into())
    }

    fn send(&self, agent: &ureq::Agent) -> Result<Response<String>, ureq::Error> {
        let mut request = agent.post(&self.url);
        for (name, value) in &self.headers {
            request = request.header(*name, value);
        }
        let response = request
            .header("content-type", "application/json")
            .send(self.body.to_string())?;
        let (head, mut body) = response.into_parts();
        let text = body
            .with_config()
            .limit(MAX_RESPONSE_BYTES)
            .lossy_utf8(true)
            .read_to_string()?;
        Ok(Response::from_parts(head, text))
    }

    fn agent(&self, proxy: Option<Proxy>) -> ureq::Agent {
        ureq::Agent::config_builder()
            .tls_config(tls_config())
            .timeout_global(Some(self.timeout))
            .http_status_as_error(false)
            // A redirect would carry the key and the skill to another server.
            .max_redirects(0)
            .proxy(proxy)
            .user_agent(concat!("skilltop/", env!("CARGO_PKG_VERSION")))
            .build()
            .into()
    }

    /// Describes a response whose status is not one of success.
    fn refusal(&self, response: &Response<String>, retries: u32) -> FailedAttempt {
        let body: Value = serde_json::from_str(response.body()).unwrap_or_default();
        let error = &body["error"];
        let message = error["message"].as_str().or(error.as_str());
        FailedAttempt {
            error: BackendError::Refused {
                server: self.server_name(),
                status: response.status().as_u16(),
                message: message.unwrap_or(response.body()).to_owned(),
            },
            retry_delay: retry::delay_after_refusal(response, error["code"].as_str(), retries),
        }
    }

    /// Describes an attempt that got no response at all.
    fn connection_failure(
        &self,
        source: ureq::Error,
        proxy: Option<&Proxy>,
        retries: u32,
    ) -> FailedAttempt {
        let mut server = self.server_name();
        if let Some(proxy) = proxy {
            server += &format!(" through the proxy {}:{}", proxy.host(), proxy.port());
        }
        match source {
            // A server that took this long once will do so again, so there is no retry.
            ureq::Error::Timeout(_) => FailedAttempt::from(BackendError::TimedOut {
                backend: server,
                seconds: self.timeout.as_secs(),
            }),
            ureq::Error::BadUri(_) | ureq::Error::Http(_) => {
                FailedAttempt::from(BackendError::UnusableUrl { server, source })
            }
            _ => FailedAttempt {
                error: BackendError::Unreachable { server, source },
                retry_delay: Some(retry::backoff(retries)),
            },
        }
    }

    fn server_name(&self) -> String {
        mask_credentials(&self.base_url).to_string()
    }
}

/// Sleeps for `delay`, or until the review is cancelled.
fn sleep(delay: Duration, cancel: &CancelFlag) {
    let start = Instant::now();
    while !cancel.is_cancelled()
        && let Some(left) = delay.checked_sub(start.elapsed())
    {
        thread::sleep(left.min(CANCEL_POLL_INTERVAL));
    }
}

#[expect(
    deprecated,
    reason = "the other provider adds minutes of C compilation to every install"
)]
fn tls_config() -> TlsConfig {
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    TlsConfig::builder()
        .root_certs(certificates_from_environment().unwrap_or(RootCerts::WebPki))
        .unversioned_rustls_crypto_provider(provider)
        .build()
}

/// The certificates in `SSL_CERT_FILE`, if there are any. A company's proxy comes with its own.
fn certificates_from_environment() -> Option<RootCerts> {
    let pem = fs::read(env::var_os("SSL_CERT_FILE")?).ok()?;
    let mut certificates = Vec::new();
    for item in ureq::tls::parse_pem(&pem) {
        if let Ok(PemItem::Certificate(certificate)) = item {
            certificates.push(certificate);
        }
    }
    (!certificates.is_empty()).then(|| RootCerts::new_with_certs(&certificates))
}
