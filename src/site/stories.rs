//! The stories of a built Storybook, each of which is a page.

use super::Content;
use crate::config::Site;
use anyhow::{Context, Result};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value;

const FRAME: &str = "iframe.html?viewMode=story&id=";

pub fn is_story(site: &Site, page: &str) -> bool {
    site.storybook.is_some() && page.contains("iframe.html?")
}

/// Below the site's base.
pub fn pages(content: &Content, site: &Site) -> Result<Vec<String>> {
    let Some(folder) = &site.storybook else { return Ok(Vec::new()) };
    let mount = if site.has_only_stories() { "" } else { Content::STORYBOOK };
    let index = content.read(&format!("{mount}index.json"));
    let index: Option<Value> = index.and_then(|file| serde_json::from_slice(&file.bytes).ok());
    let entries =
        index.as_ref().and_then(|index| index["entries"].as_object()).with_context(|| {
            format!(
                "`site.storybook` is {folder}, which has no index.json of Storybook 7 or later; \
             have `site.build` run `storybook build --output-dir {folder}`"
            )
        })?;
    let stories = entries.iter().filter(|(_, entry)| entry["type"] == "story");
    let escaped = |id: &str| {
        const ID: &percent_encoding::AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');
        utf8_percent_encode(id, ID).to_string()
    };
    Ok(stories.map(|(id, _)| format!("{mount}{FRAME}{}", escaped(id))).collect())
}
