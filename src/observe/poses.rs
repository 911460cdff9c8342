//! Has the browser draw every control as hovered, and then as focused, and measures the texts that change.

use super::pixels;
use super::scripts::Calls;
use crate::observation::{Control, Judged, Outlook, Page, Pose};
use anyhow::Result;
use futures_util::future::join_all;
use serde_json::json;

/// By the mark that `markPosed` gives an element: its pseudo-classes when hovered, and when focused.
const MARKS: [(&str, &[&str]); 3] = [
    ("focus", &["focus", "focus-visible", "focus-within"]),
    ("within", &["focus-within"]),
    ("", &[]),
];

/// `brief` is what the scripts are told.
pub async fn add(
    calls: Calls<'_>,
    brief: &str,
    offline: bool,
    page: &mut Page,
    outlook: &mut Outlook,
) -> Result<()> {
    let tab = calls.tab;
    if !calls.call::<bool>("poses", "markPosed()").await? {
        return Ok(());
    }
    let document = tab.send("DOM.getDocument", json!({"depth": 0})).await?;
    tab.send("CSS.enable", json!({})).await?;
    let mut nodes = Vec::new();
    for (mark, focused) in MARKS {
        let query = json!({"nodeId": document["root"]["nodeId"], "selector": format!("[data-design-loop-pose='{mark}']")});
        let ids: Vec<u64> = serde_json::from_value(
            tab.send("DOM.querySelectorAll", query).await?["nodeIds"].take(),
        )?;
        nodes.extend(ids.into_iter().map(|id| (id, focused)));
    }
    for pose in [Pose::Hover, Pose::Focus] {
        let force = |&(id, focused): &(u64, &[&str])| {
            let classes = if pose == Pose::Hover { &["hover"] } else { focused };
            tab.send("CSS.forcePseudoState", json!({"nodeId": id, "forcedPseudoClasses": classes}))
        };
        // One that a script has removed meanwhile needs no pose.
        join_all(nodes.iter().map(force)).await;
        let (Judged { sightings, texts }, openers): (_, Vec<Control>) =
            calls.call_afresh("poses", &format!("posed({brief}, {})", json!(pose))).await?;
        let mut posed = Page { sightings, texts, ..Page::default() };
        pixels::decide(tab, calls.world, &mut posed, offline).await?;
        page.absorb_pose(posed, pose);
        outlook.controls.extend(openers);
    }
    tab.send("CSS.disable", json!({})).await?;
    tab.send("DOM.disable", json!({})).await?;
    calls.call_afresh("poses", "unmarkPosed()").await
}
