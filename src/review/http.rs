//! The Anthropic API, and any server that speaks OpenAI's chat completions.

use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::Ordering;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use ureq::http::{HeaderMap, Uri};
use ureq::tls::{PemItem, RootCerts, TlsConfig};

use super::Cancel;
use super::backend::{Model, OPENAI_URL, Reply};
use crate::catalog::mask_credentials;
use crate::config::Backend;
use crate::text::MIB;

const RETRIES: u32 = 2;
const LONGEST_WAIT: Duration = Duration::from_secs(60);
const CANCEL_POLL: Duration = Duration::from_millis(50);

type Response = (u16, HeaderMap, String);

pub fn ask(model: &Model, prompt: &str, cancel: &Cancel) -> Result<Reply, String> {
    let place = mask_credentials(&model.address);
    let mut attempt = 0;
    loop {
        let (failure, wait) = match send_cancellably(model, prompt, cancel)? {
            Ok((200..300, _, body)) => return read(model, &body),
            Ok((status, headers, body)) => {
                let error = serde_json::from_str::<Value>(&body).unwrap_or_default();
                let message = error["error"]["message"]
                    .as_str()
                    .or(error["error"].as_str())
                    .unwrap_or(&body);
                let is_transient = matches!(status, 408 | 409 | 429 | 500..)
                    && error["error"]["code"] != "insufficient_quota";
                let should_retry = headers
                    .get("x-should-retry")
                    .map_or(is_transient, |it| it == "true")
                    && !matches!(status, 400 | 401 | 403 | 404 | 413);
                (
                    format!("{place} answered {status}: {message}"),
                    should_retry.then(|| retry_after(&headers).unwrap_or_else(|| backoff(attempt))),
                )
            }
            // A server that took this long once will do so again.
            Err(ureq::Error::Timeout(_)) => (
                format!("{place} timed out after {} s", model.timeout.as_secs()),
                None,
            ),
            Err(error @ (ureq::Error::BadUri(_) | ureq::Error::Http(_))) => {
                (format!("{place} is not a usable URL: {error}"), None)
            }
            Err(error) => (
                format!("cannot reach {place}: {error}"),
                Some(backoff(attempt)),
            ),
        };
        let Some(wait) = wait.filter(|wait| attempt < RETRIES && *wait <= LONGEST_WAIT) else {
            return Err(failure);
        };
        let until = Instant::now() + wait;
        while let Some(left) = until
            .checked_duration_since(Instant::now())
            .filter(|_| !cancel.load(Ordering::Relaxed))
        {
            std::thread::sleep(left.min(CANCEL_POLL));
        }
        attempt += 1;
    }
}

/// Half a second, doubled each time, less up to a quarter so that the probes do not return together.
fn backoff(attempt: u32) -> Duration {
    Duration::from_millis(
        (500 << attempt) * (1000 - RandomState::new().hash_one(attempt) % 250) / 1000,
    )
}

fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let header = |name: &str| headers.get(name)?.to_str().ok().map(str::trim);
    let until_date = |date: &str| {
        Some(
            (jiff::fmt::rfc2822::parse(date)
                .ok()?
                .timestamp()
                .as_second()
                - jiff::Timestamp::now().as_second())
            .max(0) as f64,
        )
    };
    let milliseconds = header("retry-after-ms")
        .and_then(|it| it.parse::<f64>().ok())
        .map(|it| it / 1000.0);
    let seconds = milliseconds.or_else(|| {
        header("retry-after").and_then(|it| it.parse().ok().or_else(|| until_date(it)))
    })?;
    Duration::try_from_secs_f64(seconds).ok()
}

/// A request cannot be interrupted, so a cancelled one is left to finish on its own thread.
fn send_cancellably(
    model: &Model,
    prompt: &str,
    cancel: &Cancel,
) -> Result<Result<Response, ureq::Error>, String> {
    let (sender, receiver) = mpsc::channel();
    let (model, prompt) = (model.clone(), prompt.to_owned());
    if !cancel.load(Ordering::Relaxed) {
        std::thread::spawn(move || sender.send(send(&model, &prompt)));
    }
    while !cancel.load(Ordering::Relaxed) {
        match receiver.recv_timeout(CANCEL_POLL) {
            Err(mpsc::RecvTimeoutError::Timeout) => {}
            other => return other.map_err(|_| "the request was lost".to_owned()),
        }
    }
    Err("cancelled".to_owned())
}

fn send(model: &Model, prompt: &str) -> Result<Response, ureq::Error> {
    let messages = json!([{ "role": "user", "content": prompt }]);
    let (agent, key) = (agent(model), model.key.as_deref());
    let (request, limit) = if model.backend == Backend::Anthropic {
        let request = agent.post(format!(
            "{}/v1/messages",
            model.address.trim_end_matches("/v1")
        ));
        (
            request
                .header("x-api-key", key.unwrap_or_default())
                .header("anthropic-version", "2023-06-01"),
            "max_tokens",
        )
    } else {
        let request = agent.post(format!("{}/chat/completions", model.address));
        let request = key.into_iter().fold(request, |request, key| {
            request.header("authorization", format!("Bearer {key}"))
        });
        // OpenAI's reasoning models refuse the old name, and some compatible servers know no other.
        (
            request,
            if model.address == OPENAI_URL {
                "max_completion_tokens"
            } else {
                "max_tokens"
            },
        )
    };
    let body = json!({ "model": model.model.as_deref().unwrap_or("default"), limit: model.max_output_tokens, "messages": messages });
    let mut response = request
        .header("content-type", "application/json")
        .send(body.to_string())?;
    let body = response
        .body_mut()
        .with_config()
        .limit(8 * MIB)
        .lossy_utf8(true)
        .read_to_string()?;
    Ok((response.status().as_u16(), response.headers().clone(), body))
}

fn agent(model: &Model) -> ureq::Agent {
    let host = model
        .address
        .parse::<Uri>()
        .ok()
        .and_then(|uri| uri.host().map(str::to_owned))
        .unwrap_or_default();
    let is_loopback = host == "localhost"
        || host
            .trim_matches(['[', ']'])
            .parse::<std::net::IpAddr>()
            .is_ok_and(|it| it.is_loopback());
    // A company's proxy comes with its own certificate.
    let bundle = std::env::var_os("SSL_CERT_FILE")
        .and_then(|path| std::fs::read(path).ok())
        .unwrap_or_default();
    let certificates: Vec<_> = ureq::tls::parse_pem(&bundle)
        .filter_map(|item| {
            if let Ok(PemItem::Certificate(it)) = item {
                Some(it)
            } else {
                None
            }
        })
        .collect();
    let roots = if certificates.is_empty() {
        RootCerts::WebPki
    } else {
        RootCerts::new_with_certs(&certificates)
    };
    #[expect(
        deprecated,
        reason = "the other provider adds minutes of C compilation to every install"
    )]
    let tls = TlsConfig::builder()
        .root_certs(roots)
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
    (ureq::Agent::config_builder().tls_config(tls.build()))
        .timeout_global(Some(model.timeout))
        .http_status_as_error(false)
        // A redirect would carry the key and the skill to another host.
        .max_redirects(0)
        .proxy(ureq::Proxy::try_from_env().filter(|_| !is_loopback))
        .user_agent(concat!("skilltop/", env!("CARGO_PKG_VERSION")))
        .build()
        .into()
}

fn read(model: &Model, body: &str) -> Result<Reply, String> {
    let answer: Value = serde_json::from_str(body)
        .map_err(|_| format!("the server's answer is not JSON: {body}"))?;
    let (text, stop) = if model.backend == Backend::Anthropic {
        let blocks = answer["content"]
            .as_array()
            .map(|blocks| blocks.iter().filter(|block| block["type"] == "text"));
        (
            blocks.map(|blocks| blocks.filter_map(|block| block["text"].as_str()).collect()),
            &answer["stop_reason"],
        )
    } else {
        (
            answer["choices"][0]["message"]["content"]
                .as_str()
                .map(str::to_owned),
            &answer["choices"][0]["finish_reason"],
        )
    };
    match (stop.as_str(), text) {
        (Some("max_tokens" | "model_context_window_exceeded" | "length"), _) => Ok(Reply::CutOff),
        (Some("end_turn" | "stop_sequence" | "stop") | None, Some(text)) => Ok(Reply::Whole(text)),
        (Some(other), _) => Err(format!("the model stopped without an answer: {other}")),
        (None, None) => Err(format!("the server's answer holds no message: {body}")),
    }
}
