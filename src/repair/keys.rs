//! Gives an element that only a click operates the role and the keys of a button, in its template's language.

use super::{Fix, Situation, wrapping, written_tag};
use crate::assessment::Fault;
use crate::source::{Dialect, TagRef};

const BY_HAND: &str = "Make it a <button> or a link.";

pub fn as_button(faults: &[&Fault], situation: &Situation) -> Result<Fix, String> {
    let has = |fact| faults.iter().any(|own| own.sighting.has(fact));
    if has("nameless") {
        return Err("Make it a <button> or a link, and give it a name.".into());
    }
    if has("structured") {
        return Err("A button would hide its heading or list from screen readers. Put a <button> or a link inside it.".into());
    }
    let tag = written_tag(faults[0])?;
    let edits = attributes(tag).and_then(|own| wrapping::with_lines(tag, &own, situation.tree));
    let description = format!(
        "Gave <{}> the role of a button, a tab stop, and Enter and Space for its click",
        tag.name
    );
    let fix = Fix::new(
        edits.ok_or(BY_HAND)?,
        "Let the keyboard operate what can be clicked",
        description,
    );
    Ok(Fix { edits_code: true, ..fix.for_review() })
}

/// As lines. `None` where its click is not handled in the tag, or the author has begun on keys or another role.
fn attributes(tag: &TagRef) -> Option<Vec<String>> {
    let (click, document) = (tag.handler("click")?, &tag.document);
    let has_keys = ["keydown", "keyup", "keypress"].iter().any(|own| tag.handler(own).is_some());
    let has_role = tag.attribute("role").is_some();
    if has_keys || (has_role && tag.written("role")? != "button") {
        return None;
    }
    let mut lines = Vec::from_iter((!has_role).then(|| tag.spelled("role", "button")));
    lines.push(tag.spelled("tabindex", "0"));
    let spelling = document.text(&click.name_range);
    let action = document.text(click.value.as_ref()?);
    // A statement that is repeated for a key would get the wrong kind of event.
    let repeatable = Some(action.trim()).filter(|own| !own.contains(['"', '\n', '$']));
    match &*spelling {
        "(click)" => {
            let action = repeatable?.trim_end_matches(';');
            lines.push(format!("(keydown.enter)=\"{action}\""));
            lines.push(format!("(keydown.space)=\"{action}; $event.preventDefault()\""));
        }
        "@click" => lines.push(format!("@keydown.enter.space.prevent=\"{}\"", repeatable?)),
        "onClick" if tag.is_jsx => lines.extend(function("onKeyDown", tag)),
        "on:click" | "onclick" if document.dialect == Dialect::Svelte => {
            lines.extend(function(&spelling.replace("click", "keydown"), tag))
        }
        "onclick" if !click.computed => lines.push(
            "onkeydown=\"if (event.key === 'Enter' || event.key === ' ') { event.preventDefault(); this.click(); }\"".into(),
        ),
        _ => return None,
    }
    Some(lines)
}

/// With the quotes and semicolons of the file's first import.
fn function(attribute: &str, tag: &TagRef) -> [String; 6] {
    let source = tag.document.text(&(0..tag.range.start));
    let mut paths = source.lines().filter_map(|line| line.split_once(" from "));
    let path = paths.find(|own| own.1.starts_with(['"', '\''])).map_or("'';", |own| own.1.trim());
    let (quote, end) = (&path[..1], if path.ends_with(';') { ";" } else { "" });
    [
        format!("{attribute}={{(event) => {{"),
        format!("  if (event.key === {quote}Enter{quote} || event.key === {quote} {quote}) {{"),
        format!("    event.preventDefault(){end}"),
        format!("    event.currentTarget.click(){end}"),
        "  }".into(),
        "}}".into(),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::Document;
    use std::sync::Arc;

    fn added(path: &str, source: &str) -> Option<String> {
        let document = Document::template(Dialect::of(path)?, path, source.as_bytes().into())?;
        let index = document.tags.iter().position(|own| own.name == "div")?;
        Some(attributes(&TagRef { document: Arc::new(document), index })?.join("\n"))
    }

    #[test]
    fn each_language_hears_the_keys_in_its_own_way() {
        for (path, source, part) in [
            ("a.component.html", r#"<div (click)="go(1)">Go</div>"#, r#"(keydown.enter)="go(1)""#),
            (
                "a.vue",
                r#"<template><div @click="go">Go</div></template>"#,
                r#".space.prevent="go""#,
            ),
            ("a.svelte", "<div on:click={go}>Go</div>", "on:keydown={(event) => {"),
            ("a.jsx", "import a from \"a\"\nlet b = <div onClick={a}>Go</div>", "\"Enter\" ||"),
        ] {
            assert!(added(path, source).is_some_and(|own| own.contains(part)), "{path}");
        }
    }

    #[test]
    fn what_the_author_began_or_needs_the_click_itself_is_left() {
        for (path, source) in [
            ("a.component.html", r#"<div (click)="go($event)">Go</div>"#),
            ("a.jsx", "<div onClick={go} onKeyDown={other}>Go</div>"),
            ("a.jsx", r#"<div onClick={go} role="tab">Go</div>"#),
            ("a.jsx", "<div {...props}>Go</div>"),
        ] {
            assert_eq!(added(path, source), None, "{source}");
        }
    }
}
