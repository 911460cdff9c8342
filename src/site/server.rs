//! Serves a site on loopback, from files or from another server, stamping HTML and CSS on the way out.

use super::content::{Answer, File};
use super::outline::{Names, is_script};
use super::{Content, Upstream};
use crate::model::{digest, fingerprint};
use crate::observation::{Outline, Resource};
use crate::source::{Document, Kind, MADE_BY_SCRIPT, Templates, stamp};
use anyhow::{Context, Result};
use axum::body::Bytes;
use axum::extract::State;
use axum::http::{HeaderMap, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Redirect, Response};
use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, MutexGuard};
use url::Url;

/// A browser that sends it gets files as they are.
pub const PLAIN_COOKIE: &str = "design-loop-plain";
/// As in `observe/page/census.js`.
const MOST_ELEMENTS: usize = 60_000;
/// Sent in place of a page with more, which a browser would take long to parse before it could be asked.
const TOO_LARGE: &str = "<!doctype html><html data-design-loop-too-large>";
const NUMBERS: usize = 1 << 26;

pub struct Server {
    origin: Url,
    shelf: Shared,
    task: tokio::task::JoinHandle<()>,
}

type Shared = Arc<Mutex<Shelf>>;

/// What a path leads to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Page,
    /// Something to download.
    File,
    /// A redirect, an error or no answer.
    Unknown,
    Nothing,
}

#[derive(Default)]
struct Shelf {
    origin: String,
    extras: stamp::Extras,
    /// Files are sent as they are.
    is_plain: bool,
    /// How often what is served has changed.
    edition: usize,
    content: Option<Content>,
    upstream: Option<Upstream>,
    /// By URL path, for the current content.
    resources: HashMap<String, Option<Resource>>,
    targets: HashMap<String, Target>,
    /// `None` until a built file is outlined.
    names: Option<Names>,
    /// By served path.
    outlines: HashMap<String, Arc<Outline>>,
    /// Every version of every document served so far, by the number in its stamps.
    documents: HashMap<usize, Stamped>,
}

struct Stamped {
    /// Of its path, its contents and its source.
    key: String,
    document: Arc<Document>,
    bytes: Bytes,
}

impl Server {
    pub async fn start(extras: stamp::Extras) -> Result<Self> {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await;
        let listener = listener.context("cannot listen on 127.0.0.1 to serve the site")?;
        let origin = format!("http://{}", listener.local_addr()?);
        let url = Url::parse(&origin)?;
        let shelf = Arc::new(Mutex::new(Shelf { origin, extras, ..Shelf::default() }));
        let router = axum::Router::new().fallback(respond).with_state(shelf.clone());
        let task = tokio::spawn(async move { drop(axum::serve(listener, router).await) });
        Ok(Self { origin: url, shelf, task })
    }

    /// With an upstream, `content` only serves to trace what that sends to its source.
    pub fn show(&self, content: Content, upstream: Option<Upstream>) {
        let mut shelf = lock(&self.shelf);
        (shelf.content, shelf.upstream) = (Some(content), upstream);
        (shelf.is_plain, shelf.edition) = (false, shelf.edition + 1);
        shelf.resources.clear();
        shelf.targets.clear();
        shelf.outlines.clear();
        shelf.names = None;
    }

    /// Until the next [`Self::show`], what we ask an upstream ourselves goes with these cookies.
    pub fn ask_with(&self, cookies: Vec<String>) {
        lock(&self.shelf)
            .upstream
            .iter_mut()
            .for_each(|upstream| upstream.session.clone_from(&cookies));
    }

    /// Until the next [`Self::show`], for a tool that would measure the stamps too.
    pub fn stop_stamping(&self) {
        let mut shelf = lock(&self.shelf);
        (shelf.is_plain, shelf.edition) = (true, shelf.edition + 1);
    }

    /// While it stays the same, a browser may keep the files that it has got. `None` with an upstream.
    pub fn edition(&self) -> Option<usize> {
        let shelf = lock(&self.shelf);
        shelf.upstream.is_none().then_some(shelf.edition)
    }

    pub fn url(&self, page: &str) -> Result<Url> {
        let url = Url::parse(&format!("{}{}", self.origin, page.trim_start_matches('/')));
        url.with_context(|| format!("`{page}` is not a valid path for a page"))
    }

    /// What is served at a path now; from an upstream, only once a page has asked for it.
    pub fn resource(&self, path: &str) -> Option<Resource> {
        let mut shelf = lock(&self.shelf);
        let is_ours = shelf.upstream.is_none() || path.contains(Content::STORYBOOK);
        let is_due = is_ours && !shelf.resources.contains_key(path);
        if is_due && let Some(content) = shelf.content.clone() {
            let resource = match content.answer(path) {
                Answer::File(file) => {
                    Some(shelf.describe(&content, &file, Kind::of(&file.path), false).0)
                }
                _ => None,
            };
            shelf.resources.insert(path.to_owned(), resource);
        }
        shelf.resources.get(path)?.clone()
    }

    /// For a page or a script that a build has made.
    pub(super) fn outline(&self, path: &str) -> Option<Arc<Outline>> {
        let mut shelf = lock(&self.shelf);
        let content = shelf.content.clone().filter(Content::is_built)?;
        let known =
            path.strip_prefix(&content.address_of("")).and_then(|own| shelf.outlines.get(own));
        known.cloned().or_else(|| match content.answer(path) {
            Answer::File(file) => shelf.outline(&content, &file),
            _ => None,
        })
    }

    pub fn document(&self, number: usize) -> Option<Arc<Document>> {
        Some(lock(&self.shelf).documents.get(&number)?.document.clone())
    }

    /// The stamps for a rule that a script has added to a page. Each such rule is a document.
    pub fn stamps_for(&self, rule: &str) -> String {
        let (templates, mut shelf) = (self.templates(), lock(&self.shelf));
        let key = digest(rule.as_bytes());
        let number = shelf.number_of(&key);
        if !shelf.documents.contains_key(&number) {
            let path = format!("{MADE_BY_SCRIPT}{}", &key[..10]);
            let document =
                Document::parse(Kind::Css, &path, None, rule.as_bytes().into()).traced(&templates);
            let indexes = 0..document.declarations.len();
            let stamps: String = indexes
                .map(|index| stamp::beside(&document, (number, index), &shelf.extras))
                .collect();
            let stamped = Stamped { key, document: Arc::new(document), bytes: stamps.into() };
            shelf.documents.insert(number, stamped);
        }
        String::from_utf8_lossy(&shelf.documents[&number].bytes).into_owned()
    }

    pub fn templates(&self) -> Arc<Templates> {
        let shelf = lock(&self.shelf);
        shelf.content.as_ref().map(|content| content.templates.clone()).unwrap_or_default()
    }

    fn sources(&self) -> Option<(Content, Option<Upstream>)> {
        let shelf = lock(&self.shelf);
        Some((shelf.content.clone()?, shelf.upstream.clone()))
    }

    pub async fn read(&self, path: &str) -> Option<Bytes> {
        match self.sources()? {
            (_, Some(upstream)) => {
                let fetched = upstream.ask(Method::GET, path).await.ok()?;
                fetched.status.is_success().then_some(fetched.body)
            }
            (content, None) => match content.answer(path) {
                Answer::File(file) => Some(file),
                _ => content.read(path.trim_start_matches('/')),
            }
            .map(|file| Bytes::from_owner(file.bytes)),
        }
    }

    /// Whether there is something at those of the paths where there was, and at no other.
    pub async fn still_has(&self, referred: &BTreeMap<String, bool>) -> bool {
        for (path, &was_there) in referred {
            if (self.target(path).await != Target::Nothing) != was_there {
                return false;
            }
        }
        true
    }

    /// Asks an upstream with HEAD, which must have no effect there.
    pub async fn target(&self, path: &str) -> Target {
        if let Some(&known) = lock(&self.shelf).targets.get(path) {
            return known;
        }
        let target = match self.sources() {
            Some((_, Some(upstream))) => {
                match upstream.ask(Method::HEAD, path).await {
                    Ok(reply) if matches!(reply.status.as_u16(), 404 | 410) => Target::Nothing,
                    Ok(reply) if reply.status.is_success() => match kind_of(&reply.headers) {
                        Some(Kind::Html) => Target::Page,
                        _ if reply.headers.contains_key(header::CONTENT_TYPE) => Target::File,
                        // Some frameworks name no type until they have rendered, which HEAD spares them.
                        _ => Target::Page,
                    },
                    _ => Target::Unknown,
                }
            }
            Some((content, None)) => match content.answer(path) {
                Answer::File(file) if Kind::of(&file.path) != Some(Kind::Html) => Target::File,
                Answer::Missing => Target::Nothing,
                _ => Target::Page,
            },
            None => Target::Unknown,
        };
        lock(&self.shelf).targets.insert(path.to_owned(), target);
        target
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.task.abort();
    }
}

fn lock(shelf: &Shared) -> MutexGuard<'_, Shelf> {
    shelf.lock().expect("nothing panics while serving")
}

fn kind_of(headers: &HeaderMap) -> Option<Kind> {
    let subtype = headers.get(header::CONTENT_TYPE)?.to_str().ok()?.strip_prefix("text/")?;
    Kind::of(&format!(".{}", subtype.split(';').next()?.trim()))
}

impl Shelf {
    /// The same in every run, so that stored stamps fit. Only two that collide depend on their order.
    fn number_of(&self, key: &str) -> usize {
        let first = usize::from_str_radix(&key[..8], 16).unwrap_or_default() % NUMBERS;
        let fits = |number: &usize| self.documents.get(number).is_none_or(|own| own.key == key);
        (first..).find(fits).unwrap_or(first)
    }

    fn outline(&mut self, content: &Content, file: &File) -> Option<Arc<Outline>> {
        let names_others = is_script(&file.path) || Kind::of(&file.path) == Some(Kind::Html);
        (names_others && content.is_built() && self.upstream.is_none()).then_some(())?;
        let names = self.names.get_or_insert_with(|| Names::of(content));
        let outline = || Arc::new(names.outline(&file.bytes, &content.templates));
        Some(self.outlines.entry(file.path.clone()).or_insert_with(outline).clone())
    }

    /// Also returns the bytes to send.
    fn describe(
        &mut self,
        content: &Content,
        file: &File,
        kind: Option<Kind>,
        is_plain: bool,
    ) -> (Resource, Bytes) {
        let (digest, source) = (digest(&file.bytes), content.source_of(file));
        let is_too_large = kind == Some(Kind::Html) && has_too_many_tags(&file.bytes);
        let stamped = kind.filter(|_| !is_too_large).map(|kind| {
            // Pages that differ only in the names of scripts have the same stamps.
            let outline = self.outline(content, file).filter(|_| source.is_none());
            let contents = outline.as_ref().map_or(&digest, |own| &own.digest);
            let key =
                fingerprint([&file.path, contents, source.as_ref().unwrap_or(&String::new())]);
            let number = self.number_of(&key);
            if self.documents.get(&number).is_none_or(|own| own.document.bytes != file.bytes) {
                let document =
                    Document::parse(kind, &file.path, source.clone(), file.bytes.clone())
                        .traced(&content.templates);
                let bytes = stamp::apply(&document, number, &self.extras).into();
                self.documents.insert(number, Stamped { key, document: Arc::new(document), bytes });
            }
            (number, self.documents[&number].bytes.clone())
        });
        let (document, body) = stamped.unzip();
        let plain =
            || if is_too_large { TOO_LARGE.into() } else { Bytes::from_owner(file.bytes.clone()) };
        let body = body.filter(|_| !self.is_plain && !is_plain).unwrap_or_else(plain);
        (Resource { digest, source, document, holds: content.templates.held_in(&file.bytes) }, body)
    }
}

async fn respond(
    State(shelf): State<Shared>,
    method: Method,
    uri: Uri,
    mut headers: HeaderMap,
    body: Bytes,
) -> Response {
    let (content, upstream, origin) = {
        let shelf = lock(&shelf);
        (shelf.content.clone(), shelf.upstream.clone(), shelf.origin.clone())
    };
    let Some(content) = content else {
        return StatusCode::SERVICE_UNAVAILABLE.into_response();
    };
    let is_plain = take_plain_cookie(&mut headers);
    let Some(upstream) = upstream.filter(|_| !uri.path().contains(Content::STORYBOOK)) else {
        return from_files(&shelf, &content, uri.path(), is_plain);
    };
    let target = uri.path_and_query().map_or("/", |target| target.as_str());
    // A server that guards its forms wants to be named as where they come from.
    for name in [header::ORIGIN, header::REFERER] {
        let own = headers.remove(&name);
        let rest = own.as_ref().and_then(|own| own.to_str().ok()?.strip_prefix(&origin));
        let value = rest.and_then(|rest| format!("{}{rest}", upstream.origin).parse().ok());
        headers.extend(value.map(|value| (name, value)));
    }
    let Ok(mut reply) = upstream.fetch(method, target, headers, body).await else {
        return (StatusCode::BAD_GATEWAY, "No answer").into_response();
    };
    // Absolute addresses of the site must lead back through us, to get the headers and the stamps.
    let localize = |text: &str| text.replace(&upstream.origin, &origin);
    if let Some(location) = reply.headers.get_mut(header::LOCATION)
        && let Some(local) = location.to_str().ok().and_then(|url| localize(url).parse().ok())
    {
        *location = local;
    }
    // The browser knows the site by our address, and would refuse a cookie for another domain.
    if let header::Entry::Occupied(mut cookies) = reply.headers.entry(header::SET_COOKIE) {
        for cookie in cookies.iter_mut() {
            let parts = cookie.as_bytes().split(|&byte| byte == b';').enumerate();
            let is_domain =
                |part: &[u8]| part.trim_ascii().to_ascii_lowercase().starts_with(b"domain=");
            let kept: Vec<_> =
                parts.filter(|(at, part)| *at == 0 || !is_domain(part)).map(|own| own.1).collect();
            *cookie = header::HeaderValue::from_bytes(&kept.join(&b';')).unwrap_or(cookie.clone());
        }
    }
    if reply.status.is_success() {
        let kind = kind_of(&reply.headers);
        let path = percent_encoding::percent_decode_str(uri.path()).decode_utf8_lossy();
        let index = if path.ends_with('/') { "index.html" } else { "" };
        let path = format!("{}{index}", path.trim_start_matches('/'));
        let file = File { path, bytes: reply.body.as_ref().into() };
        let mut shelf = lock(&shelf);
        let (resource, body) = shelf.describe(&content, &file, kind, is_plain);
        shelf.resources.insert(uri.path().to_owned(), Some(resource));
        let text = std::str::from_utf8(&body).ok().filter(|_| kind.is_some());
        reply.body = text.map_or(body.clone(), |text| localize(text).into());
    } else if reply.body.is_empty() && !reply.status.is_redirection() {
        reply.body = Bytes::from_static(b"Error");
    }
    (reply.status, reply.headers, reply.body).into_response()
}

/// Reads only as far as it takes to tell: most elements have two tags.
fn has_too_many_tags(html: &[u8]) -> bool {
    let mut brackets = html.iter().enumerate().filter(|(_, byte)| **byte == b'<');
    let end =
        (html.len() > 3 * MOST_ELEMENTS).then(|| brackets.nth(MOST_ELEMENTS * 11 / 5)).flatten();
    end.is_some_and(|(end, _)| {
        Document::parse(Kind::Html, "", None, html[..end].into()).tags.len() > MOST_ELEMENTS
    })
}

fn take_plain_cookie(headers: &mut HeaderMap) -> bool {
    let Some(sent) = headers.get(header::COOKIE).and_then(|own| own.to_str().ok()) else {
        return false;
    };
    let (ours, others): (Vec<_>, Vec<_>) =
        sent.split("; ").partition(|own| own.split('=').next() == Some(PLAIN_COOKIE));
    let (is_plain, rest) = (!ours.is_empty(), others.join("; "));
    headers.remove(header::COOKIE);
    headers
        .extend(rest.parse().ok().filter(|_| !rest.is_empty()).map(|rest| (header::COOKIE, rest)));
    is_plain
}

fn from_files(shelf: &Shared, content: &Content, path: &str, is_plain: bool) -> Response {
    let file = match content.answer(path) {
        Answer::File(file) => file,
        Answer::Folder => return Redirect::temporary(&format!("{path}/")).into_response(),
        // With no body, Chromium would put its own error page in place of the status.
        Answer::Missing => return (StatusCode::NOT_FOUND, "Not found").into_response(),
    };
    let mut kind = mime_guess::from_path(&file.path).first_or_octet_stream().to_string();
    if kind.starts_with("text/") && std::str::from_utf8(&file.bytes).is_ok() {
        kind.push_str("; charset=utf-8");
    }
    let keeping = if kind.starts_with("text/html") { "no-cache" } else { "max-age=3600" };
    let body = match Kind::of(&file.path) {
        None => Bytes::from_owner(file.bytes),
        document => lock(shelf).describe(content, &file, document, is_plain).1,
    };
    let edition = [(crate::model::EDITION_HEADER, lock(shelf).edition.to_string())];
    ([(header::CONTENT_TYPE, kind.as_str()), (header::CACHE_CONTROL, keeping)], edition, body)
        .into_response()
}
