//! A scripted model server on loopback.

use axum::body::Bytes;
use axum::http::{HeaderMap, StatusCode, Uri};
use serde_json::Value;
use std::sync::{Arc, Mutex};
use std::time::Instant;

pub struct Call {
    pub path: String,
    pub headers: HeaderMap,
    pub body: Value,
    pub at: Instant,
}

pub struct Model {
    pub url: String,
    calls: Arc<Mutex<Vec<Call>>>,
    _runtime: tokio::runtime::Runtime,
}

impl Model {
    /// The script gets the call's index and body, and gives a status and a body. A 429 asks for a second's wait.
    pub fn start(script: impl Fn(usize, &Value) -> (u16, Value) + Send + Sync + 'static) -> Self {
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(1)
            .enable_all()
            .build()
            .unwrap();
        let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
        let (url, calls, script) = (
            format!("http://{}", listener.local_addr().unwrap()),
            Arc::<Mutex<Vec<Call>>>::default(),
            Arc::new(script),
        );
        let heard = calls.clone();
        let handler = async move |uri: Uri, headers: HeaderMap, body: Bytes| {
            let (mut heard, body) =
                (heard.lock().unwrap(), serde_json::from_slice(&body).unwrap_or_default());
            let (status, reply) = script(heard.len(), &body);
            heard.push(Call { path: uri.path().into(), headers, body, at: Instant::now() });
            (
                StatusCode::from_u16(status).unwrap(),
                [("content-type", "application/json"), ("retry-after", "1")],
                if reply.is_null() { String::new() } else { reply.to_string() },
            )
        };
        runtime.spawn(async {
            axum::serve(
                listener,
                axum::Router::new()
                    .fallback(handler)
                    .layer(axum::extract::DefaultBodyLimit::disable()),
            )
            .await
        });
        Self { url, calls, _runtime: runtime }
    }

    pub fn take(&self) -> Vec<Call> {
        std::mem::take(&mut self.calls.lock().unwrap())
    }
}
