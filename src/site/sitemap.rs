//! The pages that a sitemap lists.

use super::Server;
use anyhow::{Context, Result};

const MOST_SITEMAPS: usize = 50;

/// Paths only: the sitemap names the public host, and the pages are taken from the site under review.
pub async fn pages(server: &Server, sitemap: &str) -> Result<Vec<String>> {
    let (mut waiting, mut pages) =
        (vec![format!("/{}", sitemap.trim_start_matches('/'))], Vec::new());
    for _ in 0..MOST_SITEMAPS {
        let Some(path) = waiting.pop() else {
            break;
        };
        let bytes = server
            .read(&path)
            .await
            .with_context(|| format!("the site has no sitemap at {path}; check `site.sitemap`"))?;
        let text = String::from_utf8_lossy(&bytes);
        if text.contains("<sitemapindex") { &mut waiting } else { &mut pages }
            .extend(paths_in(&text));
    }
    Ok(pages)
}

fn paths_in(xml: &str) -> impl Iterator<Item = String> {
    xml.split("<loc>").skip(1).filter_map(|rest| {
        let address = rest
            .split_once("</loc>")?
            .0
            .trim()
            .trim_start_matches("<![CDATA[")
            .trim_end_matches("]]>");
        let url =
            url::Url::parse(&address.replace("&amp;", "&")).ok().filter(url::Url::has_host)?;
        Some(url[url::Position::BeforePath..url::Position::AfterQuery].to_owned())
            .filter(|path| path.starts_with('/'))
    })
}

#[cfg(test)]
mod tests {
    proptest::proptest! {
        #![proptest_config(crate::source::seeded())]
        #[test]
        fn only_paths_come_out(xml in r"(<loc>|</loc>|https://a\.example|mailto:|&amp;|[/?é x]){0,20}") {
            proptest::prop_assert!(super::paths_in(&xml).all(|path| path.starts_with('/')));
        }
    }
}
