//! The DevTools protocol over Chromium's debugging pipe.
//!
//! A pipe rather than a port: a pull request's code cannot connect to it, and Chromium exits when
//! we do. Messages stay untyped, so a newer Chromium's additions cannot break them.

use anyhow::{Result, anyhow};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::unix::pipe;
use tokio::sync::{mpsc, oneshot};

const LARGEST_MESSAGE: u64 = 512 << 20;

#[derive(Debug)]
pub struct Event {
    pub method: String,
    pub params: Value,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Message {
    id: Option<u64>,
    #[serde(default)]
    result: Value,
    error: Option<Value>,
    method: Option<String>,
    #[serde(default)]
    params: Value,
    session_id: Option<String>,
}

#[derive(Default)]
struct Routes {
    last_id: u64,
    closed: bool,
    replies: HashMap<u64, oneshot::Sender<Result<Value>>>,
    listeners: HashMap<String, mpsc::UnboundedSender<Event>>,
}

#[derive(Clone)]
pub struct Connection {
    outbox: mpsc::UnboundedSender<Vec<u8>>,
    routes: Arc<Mutex<Routes>>,
}

impl Connection {
    pub fn open(mut writer: pipe::Sender, reader: pipe::Receiver) -> Self {
        let (outbox, mut queue) = mpsc::unbounded_channel::<Vec<u8>>();
        tokio::spawn(async move {
            while let Some(message) = queue.recv().await {
                if writer.write_all(&message).await.is_err() {
                    break;
                }
            }
        });
        let routes = Arc::default();
        tokio::spawn(deliver(reader, Arc::clone(&routes)));
        Self { outbox, routes }
    }

    /// Sends at once; the reply need not be awaited.
    pub fn send(
        &self,
        session: Option<&str>,
        method: &'static str,
        params: Value,
    ) -> impl Future<Output = Result<Value>> + use<> {
        let (reply, received) = oneshot::channel();
        let (sent, script) = (
            std::time::Instant::now(),
            params["expression"].as_str().map(|script| {
                // Not its arguments, which may be secrets.
                crate::model::text::shorten(script.split('"').next().unwrap_or_default(), 100)
            }),
        );
        let mut routes = lock(&self.routes);
        if !routes.closed {
            routes.last_id += 1;
            let id = routes.last_id;
            routes.replies.insert(id, reply);
            let mut message = json!({"id": id, "method": method, "params": params});
            if let Some(session) = session {
                message["sessionId"] = session.into();
            }
            let mut bytes = message.to_string().into_bytes();
            bytes.push(0);
            let _ = self.outbox.send(bytes);
        }
        async move {
            let reply = received.await.map_err(|_| anyhow!("the browser exited"))?;
            tracing::trace!(
                "{:.1} ms: {method} {}",
                sent.elapsed().as_secs_f32() * 1000.0,
                script.unwrap_or_default()
            );
            reply.map_err(|error| anyhow!("{method}: {error}"))
        }
    }

    pub fn listen(&self, session: &str) -> mpsc::UnboundedReceiver<Event> {
        let (sender, events) = mpsc::unbounded_channel();
        lock(&self.routes).listeners.insert(session.into(), sender);
        events
    }

    pub fn forget(&self, session: &str) {
        let mut routes = lock(&self.routes);
        routes.listeners.remove(session);
        routes.replies.retain(|_, reply| !reply.is_closed());
    }

    pub fn is_closed(&self) -> bool {
        lock(&self.routes).closed
    }
}

fn lock(routes: &Mutex<Routes>) -> MutexGuard<'_, Routes> {
    routes.lock().expect("nothing panics while routing")
}

async fn deliver(reader: pipe::Receiver, routes: Arc<Mutex<Routes>>) {
    let mut reader = BufReader::with_capacity(1 << 16, reader);
    loop {
        let mut bytes = Vec::new();
        let mut limited = (&mut reader).take(LARGEST_MESSAGE);
        if limited.read_until(0, &mut bytes).await.is_err() || bytes.pop() != Some(0) {
            break;
        }
        // An event can hold text that is not valid Unicode; none that we need does.
        let Ok(message) = serde_json::from_slice::<Message>(&bytes) else {
            continue;
        };
        let mut routes = lock(&routes);
        if let Some(reply) = message.id.and_then(|id| routes.replies.remove(&id)) {
            let _ = reply.send(match message.error {
                Some(error) => Err(anyhow!("{}", error["message"].as_str().unwrap_or("failed"))),
                None => Ok(message.result),
            });
        } else if let (Some(method), Some(session)) = (message.method, message.session_id)
            && let Some(listener) = routes.listeners.get(&session)
        {
            let params = message.params;
            let _ = listener.send(Event { method, params });
        }
    }
    let mut routes = lock(&routes);
    *routes = Routes::default();
    routes.closed = true;
}
