//! Decides whether a failed HTTP request is tried again, and after how long.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use jiff::Timestamp;
use jiff::fmt::rfc2822;
use ureq::http::{HeaderMap, Response};

const MAX_RETRIES: u32 = 2;
/// If a server asks for a longer wait than this, the request fails instead.
const MAX_DELAY: Duration = Duration::from_secs(60);
const FIRST_BACKOFF: Duration = Duration::from_millis(500);
/// The largest share of a backoff that chance takes off it, in thousandths.
const MAX_JITTER_PER_MILLE: u64 = 250;

/// Whether a request that has had `retries` retries may have another after `delay`.
pub fn is_allowed(retries: u32, delay: Duration) -> bool {
    retries < MAX_RETRIES && delay <= MAX_DELAY
}

/// The wait when the server names none. It doubles with each retry, and is shortened at random so
/// that the five passes do not all come back at once.
pub fn backoff(retries: u32) -> Duration {
    let random = RandomState::new().hash_one(retries);
    let jitter = (random % MAX_JITTER_PER_MILLE) as f64 / 1000.0;
    (FIRST_BACKOFF * 2_u32.pow(retries)).mul_f64(1.0 - jitter)
}

/// How long to wait after the server refused a request, or `None` if it would refuse again.
///
/// `error_code` is the code that the body of the response gives for the error.
pub fn delay_after_refusal(
    response: &Response<String>,
    error_code: Option<&str>,
    retries: u32,
) -> Option<Duration> {
    if !may_succeed_later(response, error_code) {
        return None;
    }
    Some(requested_delay(response.headers()).unwrap_or_else(|| backoff(retries)))
}

fn may_succeed_later(response: &Response<String>, error_code: Option<&str>) -> bool {
    let status = response.status().as_u16();
    let is_request_at_fault = matches!(status, 400 | 401 | 403 | 404 | 413);
    if is_request_at_fault {
        return false;
    }
    if let Some(advice) = response.headers().get("x-should-retry") {
        return advice == "true";
    }
    // OpenAI answers 429 both to "too fast" and to "out of money".
    let is_out_of_money = error_code == Some("insufficient_quota");
    matches!(status, 408 | 409 | 429 | 500..) && !is_out_of_money
}

/// The wait that the server asks for, in milliseconds, in seconds or until a date.
fn requested_delay(headers: &HeaderMap) -> Option<Duration> {
    if let Some(value) = header(headers, "retry-after-ms")
        && let Ok(milliseconds) = value.parse::<f64>()
    {
        return Duration::try_from_secs_f64(milliseconds / 1000.0).ok();
    }
    let value = header(headers, "retry-after")?;
    if let Ok(seconds) = value.parse() {
        return Duration::try_from_secs_f64(seconds).ok();
    }
    let date = rfc2822::parse(value).ok()?;
    let seconds = date.timestamp().as_second() - Timestamp::now().as_second();
    Some(Duration::from_secs(seconds.try_into().unwrap_or(0)))
}

fn header<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    Some(headers.get(name)?.to_str().ok()?.trim())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn delay(status: u16, (name, value): (&str, &str)) -> Option<Duration> {
        let response = Response::builder().status(status).header(name, value);
        delay_after_refusal(&response.body(String::new()).unwrap(), None, 0)
    }

    #[test]
    fn the_server_names_the_wait_in_three_ways() {
        let milliseconds = |count| Some(Duration::from_millis(count));
        assert_eq!(delay(429, ("retry-after-ms", "250")), milliseconds(250));
        assert_eq!(delay(429, ("retry-after", "3")), milliseconds(3000));
        let past = "Wed, 21 Oct 2015 07:28:00 GMT";
        assert_eq!(delay(503, ("retry-after", past)), milliseconds(0));
    }

    #[test]
    fn the_servers_advice_is_followed_unless_the_request_is_at_fault() {
        assert!(delay(500, ("x-should-retry", "false")).is_none());
        assert!(delay(418, ("x-should-retry", "true")).is_some());
        assert!(delay(401, ("x-should-retry", "true")).is_none());
    }
}
