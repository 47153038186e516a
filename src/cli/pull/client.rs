//! Asks Azure DevOps, with GET alone. It pages, waits when it is told to, tries again, and keeps the token to itself.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::anyhow;
use base64::Engine;
use serde_json::Value;
use ureq::tls::{RootCerts, TlsConfig};

use super::TOKEN_VARIABLE;
use super::address::{Address, escaped, on_the_same_host};
use super::progress::Progress;
use super::replies::{Replies, Reply};
use crate::azure::organisation::snapshot::Fields;
use crate::base::collections::HashSet;
use crate::base::limits;

/// Newest first. Azure DevOps Server 2022 stops at 7.0, 2020 at 6.0, and 2019 at 5.0.
const API_VERSIONS: [&str; 4] = ["7.1", "7.0", "6.0", "5.0"];
/// The pauses before each further try of a call that failed.
const PAUSES: [Duration; 3] = [Duration::from_millis(200), Duration::from_secs(1), Duration::from_secs(3)];
const MOST_THROTTLED_TRIES: usize = 10;
const MOST_REDIRECTS: usize = 5;
/// A shorter text is no real token, and taking it out of replies would damage them.
const SHORTEST_TOKEN: usize = 8;

pub struct Call {
    /// With its query, but for the API's version and the page.
    pub url: String,
    /// What the token needs for it.
    pub scope: &'static str,
    pub is_preview: bool,
}

pub enum Failure {
    /// The pull cannot go on.
    Fatal(anyhow::Error),
    NotFound,
    /// The service refuses this call, and would again.
    Refused(String),
    /// The service failed on this call, and may not the next time.
    Passing(String),
}

pub struct Client<'a> {
    agent: ureq::Agent,
    token: String,
    /// The token as Basic authentication sends it.
    encoded_token: String,
    /// A call that every valid token may make.
    probe_url: String,
    version: AtomicUsize,
    not_before: Mutex<Instant>,
    replies: &'a Replies,
    progress: &'a Progress,
}

struct Response {
    status: u16,
    is_html: bool,
    location: String,
    reply: Reply,
}

impl<'a> Client<'a> {
    pub fn new(
        address: &Address,
        token: &str,
        timeout: Duration,
        replies: &'a Replies,
        progress: &'a Progress,
    ) -> Self {
        #[expect(
            deprecated,
            reason = "ring lacks only post-quantum key exchange, and aws-lc takes far longer to build"
        )]
        let ciphers = Arc::new(rustls::crypto::ring::default_provider());
        let tls =
            TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).unversioned_rustls_crypto_provider(ciphers);
        let config = ureq::Agent::config_builder()
            .tls_config(tls.build())
            .proxy(ureq::Proxy::try_from_env().filter(|_| address.may_use_proxy))
            .http_status_as_error(false)
            .max_redirects(0)
            .max_idle_connections_per_host(super::CALLS_AT_ONCE)
            .timeout_global(Some(timeout))
            .user_agent(concat!("ado2gha/", env!("CARGO_PKG_VERSION")));
        Self {
            agent: config.build().new_agent(),
            token: token.to_owned(),
            encoded_token: base64::engine::general_purpose::STANDARD.encode(format!(":{token}")),
            probe_url: format!("{}/_apis/projects?$top=1&api-version=5.0", address.url),
            version: AtomicUsize::new(0),
            not_before: Mutex::new(Instant::now()),
            replies,
            progress,
        }
    }

    /// The items of all pages. `keep` cuts each down to what is wanted of it.
    pub fn list(&self, call: &Call, keep: fn(Value) -> Value) -> Result<Vec<Value>, Failure> {
        let (mut items, mut seen, mut url) = (Vec::new(), HashSet::default(), call.url.clone());
        loop {
            let reply = self.reply(&Call { url, ..*call }, true)?;
            match parsed(&reply.body)?.get_mut("value").map(Value::take) {
                Some(Value::Array(page)) if page.iter().all(Value::is_object) => {
                    items.extend(page.into_iter().map(keep))
                }
                _ => return Err(Failure::Refused("the reply holds no list".to_owned())),
            }
            let Some(next) = reply.next_page else { return Ok(items) };
            url = with_query(&call.url, &format!("continuationToken={}", escaped(&next)));
            if !seen.insert(next) {
                return Err(Failure::Passing("the service gave the same page twice".to_owned()));
            }
            if items.len() > limits::PULLED_ITEMS || seen.len() > limits::PULLED_PAGES {
                let (items, pages) = (limits::PULLED_ITEMS, limits::PULLED_PAGES);
                return Err(Failure::Refused(format!("the list has over {items} items or {pages} pages")));
            }
        }
    }

    pub fn object(&self, call: &Call) -> Result<Value, Failure> {
        parsed(&self.reply(call, true)?.body)
    }

    pub fn text(&self, call: &Call) -> Result<String, Failure> {
        Ok(self.reply(call, false)?.body)
    }

    fn reply(&self, call: &Call, is_json: bool) -> Result<Reply, Failure> {
        self.progress.count_call();
        if let Some(reply) = self.replies.get(&call.url) {
            return Ok(reply);
        }
        let reply = self.ask(call, is_json)?;
        if is_json {
            parsed(&reply.body)?;
        }
        self.replies.put(&call.url, &reply).map_err(Failure::Fatal)?;
        Ok(reply)
    }

    /// Finds the version of the API that the server has, and tells what its answer means.
    fn ask(&self, call: &Call, is_json: bool) -> Result<Reply, Failure> {
        let mut is_preview = call.is_preview;
        loop {
            let place = self.version.load(Ordering::Relaxed);
            let version = API_VERSIONS.get(place).unwrap_or(&"");
            let query = format!("api-version={version}{}", if is_preview { "-preview.1" } else { "" });
            let response = self.follow(with_query(&call.url, &query), is_json)?;
            let says = |exception: &str| response.reply.body.contains(exception);
            match response.status {
                400 if says("VssVersionOutOfRangeException") && place + 1 < API_VERSIONS.len() => {
                    self.version.fetch_max(place + 1, Ordering::Relaxed);
                }
                400 if says("VssInvalidPreviewVersionException") && !is_preview => is_preview = true,
                200 if !response.is_html => return Ok(response.reply),
                _ => return Err(self.failure(call, &response)),
            }
        }
    }

    fn failure(&self, call: &Call, response: &Response) -> Failure {
        let said = parsed(&response.reply.body).ok().and_then(|error| error.given("message"));
        let said: String = said.map(|it| format!(": {it}")).unwrap_or_default().chars().take(300).collect();
        match response.status {
            // A token that has just expired must not be taken for one that lacks a scope.
            200 | 203 | 401 => match self.send(&self.probe_url, true) {
                Ok(probe) if probe.status == 200 && !probe.is_html && !call.url.contains("/_apis/projects?") => {
                    Failure::Refused(format!("the token lacks the scope {}", call.scope))
                }
                Err(failure) => failure,
                Ok(_) if response.status == 401 => Failure::Fatal(anyhow!(
                    "the token in {TOKEN_VARIABLE} is refused (401): it is wrong, has expired, is for another organisation, or lacks the scope {}",
                    super::calls::PROJECTS_SCOPE
                )),
                Ok(_) => Failure::Fatal(signed_out()),
            },
            403 => Failure::Refused(format!(
                "the token lacks the scope {}, or its owner lacks the permission (403{said})",
                call.scope
            )),
            404 if response.reply.body.contains("GitRepositoryNotFoundException") => {
                Failure::Refused("a repository is gone, disabled, or hidden from this token (404)".to_owned())
            }
            204 | 404 => Failure::NotFound,
            status @ 500.. => Failure::Passing(format!("the service failed ({status}{said})")),
            status => Failure::Refused(format!("the service refused the call ({status}{said})")),
        }
    }

    fn follow(&self, mut url: String, is_json: bool) -> Result<Response, Failure> {
        for _ in 0..=MOST_REDIRECTS {
            let response = self.send(&url, is_json)?;
            if !(300..400).contains(&response.status) {
                return Ok(response);
            }
            let target = response.location.split(['?', '#']).next().unwrap_or_default();
            if target.contains("/_signin") {
                return Err(Failure::Fatal(signed_out()));
            }
            url = on_the_same_host(&url, &response.location).ok_or_else(|| {
                Failure::Refused(format!("the service redirects to {target}, and the token goes to no other host"))
            })?;
        }
        Err(Failure::Refused(format!("the service redirects more than {MOST_REDIRECTS} times")))
    }

    /// Tries again after a lost connection, a fault of the server, or throttling.
    fn send(&self, url: &str, is_json: bool) -> Result<Response, Failure> {
        let (mut pauses, mut throttled) = (PAUSES.iter(), 0);
        loop {
            self.wait_for_turn()?;
            let result = self.send_once(url, is_json);
            let pause = match &result {
                Ok(Response { status: 429, .. }) if throttled < MOST_THROTTLED_TRIES => {
                    throttled += 1;
                    // `Retry-After` may have made the wait longer.
                    PAUSES.get(throttled - 1).or(PAUSES.last())
                }
                Ok(Response { status: 429, .. }) => {
                    return Err(Failure::Fatal(anyhow!("the service keeps throttling")));
                }
                Ok(Response { status: ..500, .. }) => None,
                Err(ureq::Error::BodyExceedsLimit(_)) => {
                    let limit = limits::SNAPSHOT_REPLY_BYTES >> 20;
                    return Err(Failure::Refused(format!("the reply is larger than the limit of {limit} MB")));
                }
                Ok(_) | Err(_) => pauses.next(),
            };
            match pause {
                Some(pause) => std::thread::sleep(*pause),
                None => return result.map_err(|error| Failure::Fatal(unreachable(url, &error))),
            }
        }
    }

    fn send_once(&self, url: &str, is_json: bool) -> Result<Response, ureq::Error> {
        let mut response = (self.agent.get(url))
            .header("Authorization", format!("Basic {}", self.encoded_token))
            .header("Accept", if is_json { "application/json" } else { "text/plain" })
            .header("X-TFS-FedAuthRedirect", "Suppress")
            .call()?;
        let header = |name: &str| Some(self.without_token(response.headers().get(name)?.to_str().ok()?.trim()));
        if let Some(seconds) = header("Retry-After").and_then(|seconds| seconds.parse::<u32>().ok()) {
            let mut not_before = self.not_before.lock().unwrap_or_else(PoisonError::into_inner);
            *not_before = (*not_before).max(Instant::now() + Duration::from_secs(seconds.into()));
        }
        let is_html = header("Content-Type").is_some_and(|kind| kind.to_lowercase().starts_with("text/html"));
        let next_page = header("x-ms-continuationtoken").filter(|token| !token.is_empty());
        let location = header("Location").unwrap_or_default();
        let bytes = response.body_mut().with_config().limit(limits::SNAPSHOT_REPLY_BYTES as u64).read_to_vec()?;
        let body = self.without_token(&encoding_rs::UTF_8.decode(&bytes).0);
        Ok(Response { status: response.status().as_u16(), is_html, location, reply: Reply { body, next_page } })
    }

    fn wait_for_turn(&self) -> Result<(), Failure> {
        loop {
            let not_before = *self.not_before.lock().unwrap_or_else(PoisonError::into_inner);
            let Some(wait) = not_before.checked_duration_since(Instant::now()) else { return Ok(()) };
            let seconds = wait.as_secs() + 1;
            if seconds > limits::PULL_WAIT_SECONDS {
                return Err(Failure::Fatal(anyhow!(
                    "the service throttles this account, and asks to wait {seconds} s"
                )));
            }
            self.progress.waiting(not_before, seconds);
            std::thread::sleep(wait);
        }
    }

    /// Someone may keep this very token in a plain variable. A macro in its place converts to a value from outside.
    fn without_token(&self, text: &str) -> String {
        if self.token.len() < SHORTEST_TOKEN {
            return text.to_owned();
        }
        let stand_in = format!("$({TOKEN_VARIABLE})");
        text.replace(&self.token, &stand_in).replace(&self.encoded_token, &stand_in)
    }
}

fn parsed(body: &str) -> Result<Value, Failure> {
    match serde_json::from_str(body) {
        Ok(object @ Value::Object(_)) => Ok(object),
        Ok(_) => Err(Failure::Refused("the reply is no JSON object".to_owned())),
        Err(error) => Err(Failure::Passing(format!("the reply is not valid JSON: {error}"))),
    }
}

fn with_query(url: &str, query: &str) -> String {
    format!("{url}{}{query}", if url.contains('?') { '&' } else { '?' })
}

fn signed_out() -> anyhow::Error {
    anyhow!(
        "the service answers with a sign-in page: the token in {TOKEN_VARIABLE} is wrong or has expired, or the address is not that of an organisation"
    )
}

fn unreachable(url: &str, error: &ureq::Error) -> anyhow::Error {
    let place = url.split('?').next().unwrap_or_default();
    match error {
        ureq::Error::Timeout(_) => anyhow!("{place} timed out; --timeout allows it longer"),
        _ => anyhow!("the connection for {place} failed: {error}"),
    }
}
