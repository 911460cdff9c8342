//! The pages that a sitemap lists.

use super::Server;
use anyhow::{Context, Result};
use quick_xml::escape::unescape;
use quick_xml::events::Event;
use url::{Position, Url};

const MOST_SITEMAPS: usize = 50;

/// Paths only: the sitemap names the public host, and the pages are taken from the site under review.
pub async fn pages(server: &Server, sitemap: &str) -> Result<Vec<String>> {
    let (mut waiting, mut pages) =
        (vec![format!("/{}", sitemap.trim_start_matches('/'))], Vec::new());
    for _ in 0..MOST_SITEMAPS {
        let Some(path) = waiting.pop() else { break };
        let missing = || format!("the site has no sitemap at {path}; check `site.sitemap`");
        let bytes = server.read(&path).await.with_context(missing)?;
        let (is_index, paths) = read(&String::from_utf8_lossy(&bytes));
        if is_index { &mut waiting } else { &mut pages }.extend(paths);
    }
    Ok(pages)
}

/// Whether it lists other sitemaps, and its paths up to the first error.
fn read(xml: &str) -> (bool, Vec<String>) {
    let (mut reader, mut is_index, mut paths) =
        (quick_xml::Reader::from_str(xml), false, Vec::new());
    reader.config_mut().allow_dangling_amp = true;
    while let Some(event) = reader.read_event().ok().filter(|event| *event != Event::Eof) {
        let Event::Start(tag) = event else { continue };
        is_index |= tag.name().into_inner() == "sitemapindex";
        if tag.name().into_inner() == "loc"
            && let Ok(text) = reader.read_text(tag.name())
        {
            let text = text.trim().trim_start_matches("<![CDATA[").trim_end_matches("]]>");
            let url = Url::parse(&unescape(text).unwrap_or(text.into())).ok().filter(Url::has_host);
            paths.extend(url.map(|url| url[Position::BeforePath..Position::AfterQuery].to_owned()));
        }
    }
    (is_index, paths.into_iter().filter(|path| path.starts_with('/')).collect())
}

#[cfg(test)]
mod tests {
    proptest::proptest! {
        #![proptest_config(crate::source::seeded())]
        #[test]
        fn only_paths_come_out(xml in r"(<loc>|</loc>|https://a\.example|mailto:|&amp;|[/?é x]){0,20}") {
            proptest::prop_assert!(super::read(&xml).1.iter().all(|path| path.starts_with('/')));
        }
    }
}
