//! What both kinds of page are made of.

use crate::loops::fix::Album;
use crate::model::Pictures;
use crate::model::text::shorten;
use crate::system::secrets::mask;
use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{DOCTYPE, Markup, PreEscaped, html};

const LONGEST_DIFF: usize = 500_000;
const POLICY: &str =
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

pub fn page(title: &str, body: Markup) -> String {
    let page = html! { (DOCTYPE) html lang="en" {
        head {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            meta http-equiv="Content-Security-Policy" content=(POLICY);
            title { (title) }
            style { (PreEscaped(include_str!("report.css"))) }
        }
        body { main { h1 { (title) } (body) } script { (PreEscaped(include_str!("report.js"))) } }
    } };
    page.into_string() + "\n"
}

/// Text of pages is set as a sample, so that this page does not seem to say it.
pub fn sample(text: &str) -> Markup {
    html! { code { (mask(text)) } }
}

pub fn said(text: &str) -> Markup {
    html! { p.said { (sample(text)) } }
}

pub fn section(title: &str, content: Markup) -> Markup {
    html! { @if !content.0.is_empty() { section { h2 { (title) } (content) } } }
}

pub fn list(items: impl IntoIterator<Item = Markup>) -> Markup {
    let items: Vec<_> = items.into_iter().collect();
    html! { @if !items.is_empty() { ul.cards { @for item in items { li { (item) } } } } }
}

pub fn size_of(png: &[u8]) -> (u32, u32) {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(png));
    decoder.read_header_info().map_or((1, 1), |info| (info.width, info.height))
}

pub fn image(png: &[u8], alt: &str) -> Markup {
    let ((width, height), data) = (size_of(png), BASE64_STANDARD.encode(png));
    html! { img alt=(mask(alt)) width=(width) height=(height) src={ "data:image/png;base64," (data) }; }
}

pub fn slider(pictures: Option<&Pictures>, album: &Album) -> Markup {
    let find = |path: &str| album.get(path.rsplit('/').next()?);
    let pair = pictures.and_then(|pair| find(&pair.before).zip(find(&pair.after)));
    html! { @if let Some((before, after)) = pair { .compare {
        .pair { (image(after, "After the change")) (image(before, "Before the change")) }
        label { "Before " input type="range" value="50"; " After" }
    } } }
}

pub fn diff(text: &str) -> Markup {
    html! { @if !text.is_empty() { pre { code { @for line in shorten(text, LONGEST_DIFF).lines() {
        @match line.as_bytes().first() {
            Some(b'+') => ins { (mask(line)) },
            Some(b'-') => del { (mask(line)) },
            _ => (mask(line)),
        }
        "\n"
    } } } } }
}
