//! HTTP for the fake: tokens, faults, routing, and the check against GitHub's descriptions.

use super::{State, TOKEN, graphql, rest};
use axum::body::Bytes;
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use base64::Engine;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, LazyLock, Mutex};

/// One checker for all tests: it takes a second to load.
static CHECKER: LazyLock<Mutex<Child>> = LazyLock::new(|| {
    let mut node = Command::new("node");
    node.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tools/check-request.mjs"));
    Mutex::new(node.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap())
});

fn violations(request: &Value) -> Vec<String> {
    let mut checker = CHECKER.lock().unwrap();
    let _ = writeln!(checker.stdin.as_mut().unwrap(), "{request}");
    let mut line = String::new();
    BufReader::new(checker.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    serde_json::from_str(&line)
        .unwrap_or_else(|_| vec!["the checker died; run scripts/setup --dev".into()])
}

pub fn start(state: Arc<Mutex<State>>) -> (tokio::runtime::Runtime, String) {
    let runtime =
        tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
    let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let origin = url.clone();
    let handler = async move |method: Method, uri: Uri, headers: HeaderMap, body: Bytes| {
        handle(&mut state.lock().unwrap(), &Request { origin: &origin, method, uri, headers, body })
    };
    let router =
        axum::Router::new().fallback(handler).layer(axum::extract::DefaultBodyLimit::disable());
    runtime.spawn(async { axum::serve(listener, router).await });
    (runtime, url)
}

struct Request<'a> {
    origin: &'a str,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
    body: Bytes,
}

impl Request<'_> {
    fn header(&self, name: &str) -> &str {
        self.headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
    }

    fn query(&self) -> &str {
        self.uri.query().unwrap_or_default()
    }
}

fn reply(status: u16, body: &Value) -> Response {
    (
        StatusCode::from_u16(status).unwrap(),
        [("content-type", "application/json")],
        body.to_string(),
    )
        .into_response()
}

fn handle(state: &mut State, request: &Request) -> Response {
    let is_git = request.uri.path().contains(".git/");
    let basic = base64::engine::general_purpose::STANDARD.encode(format!("x-access-token:{TOKEN}"));
    let expected = if is_git { format!("Basic {basic}") } else { format!("Bearer {TOKEN}") };
    if request.header("authorization") != expected {
        let challenge = [("www-authenticate", "Basic realm=\"GitHub\"")];
        return (challenge, reply(401, &json!({"message": "Bad credentials"}))).into_response();
    }
    let name = format!("{} {}", request.method, request.uri.path());
    // Fetches are not API calls, and are too many to fail in turn.
    if is_git && !name.ends_with("git-receive-pack") {
        return serve_git(state, request);
    }
    state.requests.push(name.clone());
    state.arrivals.push(std::time::Instant::now());
    state.run_hook(&name);
    let fault = state.take_fault(&name);
    let applies = fault.as_ref().is_none_or(|fault| fault.applied);
    let response =
        applies.then(|| if is_git { serve_git(state, request) } else { serve_api(state, request) });
    let Some(fault) = fault else {
        return response.unwrap();
    };
    let mut response = reply(fault.status, &json!({"message": "Injected fault"}));
    response.headers_mut().extend(fault.headers.iter().map(|(name, value)| {
        (name.parse::<axum::http::HeaderName>().unwrap(), value.parse().unwrap())
    }));
    response
}

fn serve_git(state: &State, request: &Request) -> Response {
    let pushes = request.uri.to_string().contains("git-receive-pack");
    if !state.allows("contents", pushes) {
        return (StatusCode::FORBIDDEN, "Write access to repository not granted.").into_response();
    }
    state.head();
    let Request { method, uri, body, .. } = request;
    let kind = request.header("content-type");
    let (kind, body) =
        state.repository.serve(method.as_str(), uri.path(), request.query(), kind, body.to_vec());
    ([("content-type", kind)], body).into_response()
}

fn serve_api(state: &mut State, request: &Request) -> Response {
    let path = match (state.enterprise, request.uri.path()) {
        (false, path) => path,
        (true, "/api/graphql") => "/graphql",
        (true, path) => {
            path.strip_prefix("/api/v3").filter(|rest| *rest != "/graphql").unwrap_or("/nowhere")
        }
    };
    let (method, query) = (request.method.as_str(), request.query());
    let body: Value = serde_json::from_slice(&request.body).unwrap_or_default();
    let found = violations(&json!({"method": method, "path": path, "query": query, "body": body}));
    state.violations.extend(found.iter().map(|violation| format!("{method} {path}: {violation}")));
    if path == "/graphql" {
        return reply(200, &graphql::answer(state, &body));
    }
    let (status, answer) = rest::answer(state, method, path, &body);
    let Some(items) = answer.as_array().filter(|_| method == "GET") else {
        return reply(status, &answer);
    };
    let number = |name: &str| {
        query.split('&').find_map(|pair| pair.strip_prefix(name)?.parse::<usize>().ok())
    };
    let (size, page) = (number("per_page=").unwrap_or(30).min(100), number("page=").unwrap_or(1));
    let mut response =
        reply(status, &items.iter().skip(size * (page - 1)).take(size).cloned().collect());
    if size * page < items.len() {
        let next = format!(
            "<{}{}?per_page={size}&page={}>; rel=\"next\"",
            request.origin,
            request.uri.path(),
            page + 1
        );
        response.headers_mut().insert("link", next.parse().unwrap());
    }
    response
}
