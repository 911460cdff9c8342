//! Lists and ARIA widgets whose parts are not what their roles promise.

use super::proposal::{NOT_WRITTEN, set_attribute, written_tag};
use super::{Fix, Situation};
use crate::assessment::Fault;
use crate::model::{Edit, Patch};
use crate::observation::{Hints, Member};
use crate::source::TagRef;
use std::borrow::Cow;

const SUBJECT: &str = "Mend the structure of lists and widgets";
/// They mean nothing without the role.
const ROLE_ATTRIBUTES: [&str; 4] =
    ["role", "aria-selected", "aria-multiselectable", "aria-orientation"];

/// Every failing part of one container leads to the same edits, so they are made once.
fn joined(
    faults: &[&Fault],
    fix: impl Fn(&Fault, &[Member]) -> Result<Fix, String>,
) -> Result<Fix, String> {
    let one = |fault: &&Fault| match &fault.sighting.hints {
        Some(Hints::Parts(members)) if !members.is_empty() => fix(fault, members),
        _ => Err("It has too many parts to restructure by rule.".into()),
    };
    let fixes = faults.iter().map(one).collect::<Result<Vec<_>, _>>()?;
    Ok(Fix { patch: Patch::join(fixes.iter().map(|fix| &fix.patch)), ..fixes[0].clone() })
}

/// `None` where the container is no tab list or menu, nor meant as one.
fn as_widget(members: &[Member]) -> Option<Result<Fix, String>> {
    let is_widget = ["tablist", "menu", "menubar"].contains(&members[0].role.as_str());
    tabs(members).or_else(|| is_widget.then(|| without_roles(members)))
}

pub fn list(faults: &[&Fault], situation: &Situation) -> Result<Fix, String> {
    joined(faults, |_, members| match (items_box(members), situation.rejections) {
        (Some(inner), 0) => pass_role_inwards(&members[0], inner),
        (_, tried @ 0..2) => only_items(members, tried == 1),
        _ => no_list(members),
    })
}

pub fn widget(faults: &[&Fault], _: &Situation) -> Result<Fix, String> {
    joined(faults, |_, members| as_widget(members).unwrap_or(Err(BY_HAND.into())))
}

pub fn item(faults: &[&Fault], _: &Situation) -> Result<Fix, String> {
    joined(faults, |fault, members| {
        as_widget(members).unwrap_or_else(|| {
            let container = &members[0];
            let is_list = container.name == "div"
                && container.role.is_empty()
                && children(members, 0).all(|(_, child)| child.name == "li");
            let (tag, role, what) = match is_list {
                true => (tag(container)?, "list", "the <div> that holds the items"),
                false => (written_tag(fault)?, "none", "an <li> that is in no list"),
            };
            Ok(Fix::new(
                vec![set_attribute(tag, "role", role)?],
                SUBJECT,
                format!("Gave role=\"{role}\" to {what}"),
            ))
        })
    })
}

pub fn orphan(faults: &[&Fault], _: &Situation) -> Result<Fix, String> {
    joined(faults, |fault, members| {
        as_widget(members).unwrap_or_else(|| {
            let own = written_tag(fault)?;
            let role =
                own.written("role").filter(|role| ["tab", "menuitem"].contains(&role.as_ref()));
            let description = format!(
                "Removed role=\"{}\" from an element that is in no such widget",
                role.ok_or(BY_HAND)?
            );
            Ok(Fix::new(stripped(own).collect(), SUBJECT, description).for_review())
        })
    })
}

/// The controls inside do the work, and the role only hides them from screen readers.
pub fn box_of_controls(faults: &[&Fault], _: &Situation) -> Result<Fix, String> {
    let own = written_tag(faults[0])?;
    let takes_focus = ["a", "button", "summary"]
        .contains(&faults[0].sighting.element.name.as_str())
        || (own.attribute("tabindex")).is_some_and(|index| {
            index
                .value
                .as_ref()
                .is_none_or(|at| own.document.text(at).trim_matches(['{', '}']) != "-1")
        });
    let is_control = |role: &Cow<str>| ["button", "checkbox", "radio", "switch"].contains(&&**role);
    let role = own.written("role").filter(|role| is_control(role) && !takes_focus);
    let role = role.ok_or("One control lies inside another. Put them side by side.")?;
    let description = format!("Removed role=\"{role}\" from a box whose own controls do the work");
    let states = ["aria-checked", "aria-pressed"].map(|name| own.remove_attribute(name));
    Ok(Fix::new(stripped(own).chain(states.into_iter().flatten()).collect(), SUBJECT, description)
        .for_review())
}

const BY_HAND: &str =
    "Its role promises parts that it does not have. Add them, or remove the role.";

fn tag(member: &Member) -> Result<&TagRef, String> {
    member.tag.as_ref().ok_or_else(|| NOT_WRITTEN.into())
}

fn children(members: &[Member], parent: usize) -> impl Iterator<Item = (usize, &Member)> {
    members
        .iter()
        .enumerate()
        .filter(move |(_, member)| member.parent == Some(parent) && !member.hidden)
}

fn stripped(tag: &TagRef) -> impl Iterator<Item = Edit> {
    ROLE_ATTRIBUTES.into_iter().filter_map(|name| tag.remove_attribute(name))
}

/// The one box that stands between a list and all of its items.
fn items_box(members: &[Member]) -> Option<&Member> {
    let [(index, only)] = children(members, 0).collect::<Vec<_>>()[..] else { return None };
    let mut items = children(members, index).peekable();
    let is_list = ["ul", "ol"].contains(&members[0].name.as_str()) && members[0].role.is_empty();
    let holds_items = items.peek().is_some() && items.all(|(_, own)| own.name == "li");
    (is_list && only.name == "div" && only.role.is_empty() && holds_items).then_some(only)
}

fn pass_role_inwards(list: &Member, inner: &Member) -> Result<Fix, String> {
    let edits = vec![
        set_attribute(tag(list)?, "role", "none")?,
        set_attribute(tag(inner)?, "role", "list")?,
    ];
    Ok(Fix::new(
        edits,
        SUBJECT,
        "Made the <div> that holds the items the list, in place of the list around it".into(),
    ))
}

/// Where no wrapper will do, and most of what it holds is no item anyway.
fn no_list(members: &[Member]) -> Result<Fix, String> {
    let (items, others): (Vec<_>, Vec<_>) =
        children(members, 0).partition(|(_, child)| child.name == "li");
    let edit = set_attribute(tag(&members[0])?, "role", "none")
        .ok()
        .filter(|_| items.len() < others.len());
    let description =
        "Gave role=\"none\" to a list that mostly holds other things than items".into();
    Ok(Fix::new(vec![edit.ok_or(BY_HAND)?], SUBJECT, description).for_review())
}

/// A wrapper can disturb the layout; where one did, the second try has no box.
fn only_items(members: &[Member], boxless: bool) -> Result<Fix, String> {
    let (mut edits, mut deeds) = (Vec::new(), Vec::new());
    let is_stray = |child: &Member| {
        !(child.role == "listitem" || (child.name == "li" && child.role.is_empty()))
    };
    for (_, child) in children(members, 0).filter(|(_, child)| is_stray(child)) {
        let written = tag(child)?;
        let deed = if child.blank {
            edits.push(set_attribute(written, "aria-hidden", "true")?);
            "hid its dividers from screen readers"
        } else if child.name == "li" {
            let is_bare = ["presentation", "none"].contains(&child.role.as_str());
            edits.push(written.remove_attribute("role").filter(|_| is_bare).ok_or(BY_HAND)?);
            "gave its items their own role back"
        } else if ["div", "span"].contains(&child.name.as_str()) && child.role.is_empty() {
            edits.push(set_attribute(written, "role", "listitem")?);
            "gave role=\"listitem\" to what stands among its items"
        } else {
            edits.extend(
                written
                    .wrap("li", boxless, &super::styles::indentation(&written.document.bytes))
                    .ok_or("One of its children has no end tag to wrap.")?,
            );
            if boxless {
                "wrapped its other children in an <li> with no box"
            } else {
                "wrapped its other children in <li>"
            }
        };
        deeds.extend(Some(deed).filter(|deed| !deeds.contains(deed)));
    }
    match edits.is_empty() {
        true => Err("It holds text outside its items. Put that in an <li>.".into()),
        false => Ok(Fix::new(
            edits,
            SUBJECT,
            format!("Made the list hold only items: {}", deeds.join(", ")),
        )),
    }
}

/// `None` where the container holds anything but tabs and the items around them.
fn tabs(members: &[Member]) -> Option<Result<Fix, String>> {
    let is_tab =
        |member: &Member| member.role == "tab" || (member.role.is_empty() && member.switches_tab);
    let mut roles = vec![(&members[0], "tablist")];
    for (index, child) in children(members, 0).filter(|(_, child)| !child.blank) {
        let inner: Vec<_> = children(members, index).map(|(_, inner)| inner).collect();
        match inner[..] {
            _ if is_tab(child) => roles.push((child, "tab")),
            [tab] if child.name == "li" && is_tab(tab) => {
                roles.extend([(child, "presentation"), (tab, "tab")])
            }
            _ => return None,
        }
    }
    if roles.len() == 1 || !["", "tablist"].contains(&members[0].role.as_str()) {
        return None;
    }
    let edits = roles
        .into_iter()
        .filter(|(member, role)| member.role != *role)
        .map(|(member, role)| set_attribute(tag(member)?, "role", role));
    let fix = |edits| {
        Fix::new(edits, SUBJECT, "Gave the tab list, its items and its tabs their roles".into())
    };
    Some(edits.collect::<Result<_, _>>().map(fix))
}

/// Plain links and lists work; a menu or tab list that is none misleads.
fn without_roles(members: &[Member]) -> Result<Fix, String> {
    let (container, mut edits) = (tag(&members[0])?, Vec::new());
    let is_named =
        ["aria-label", "aria-labelledby"].iter().any(|name| container.attribute(name).is_some());
    match is_named && members[0].name == "div" {
        true => edits.push(set_attribute(container, "role", "group")?),
        false => edits.extend(stripped(container)),
    }
    let is_part = |member: &&Member| {
        ["tab", "menuitem"].contains(&member.role.as_str())
            || (member.name == "li" && ["presentation", "none"].contains(&member.role.as_str()))
    };
    for part in members[1..].iter().filter(is_part) {
        edits.extend(stripped(tag(part)?));
    }
    let description = format!("Removed role=\"{}\" from what is not built as one", members[0].role);
    Ok(Fix::new(edits, SUBJECT, description).for_review())
}
