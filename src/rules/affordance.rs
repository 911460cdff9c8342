//! Lets links be told from text, targets be hit, and the focus be seen.

use super::styles::{self, CssRule};
use super::{Fault, Fix, Redraws, Situation};
use crate::model::{Edit, Patch, Rgba};
use crate::snapshot::Snapshot;
use crate::source::DeclarationRef;
use crate::source::selector::Selector;
use std::collections::{BTreeMap, BTreeSet};

pub const LINK_IN_TEXT: &str = "link-in-text-block";
pub const TARGET_SIZE: &str = "target-size";

const LINKS_APART: f32 = 3.0;

/// Adds a rule after the styles of these pages. Also says what it is for, and where it went.
fn restyle<'a>(
    kin: &str,
    pages: impl Iterator<Item = &'a Snapshot>,
    reason: &str,
    declarations: &[&str],
    situation: &Situation,
) -> Result<(Vec<Edit>, String), String> {
    let rule = CssRule {
        selectors: vec![kin.into()],
        declarations: declarations.iter().map(|line| line.to_string()).collect(),
    };
    let lines = [vec![format!("/* {reason} */")], rule.lines()].concat();
    let (mut patches, mut hosts, mut seen) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
    for snapshot in pages.filter(|snapshot| seen.insert(&snapshot.view.page)) {
        let (edits, host) = styles::append_for(snapshot, &lines, situation)?;
        patches.push(Patch(edits));
        hosts.insert(host);
    }
    Ok((Patch::join(&patches).0, format!("{kin}, in {}", Vec::from_iter(hosts).join(" and "))))
}

fn kin_of<'a>(faults: &[&'a Fault]) -> &'a str {
    faults[0].problem().clues.as_ref().map_or("", |clues| &clues.kin)
}

fn underlining<'a>(
    kin: &str,
    pages: impl Iterator<Item = &'a Snapshot>,
    important: bool,
    situation: &Situation,
) -> Result<(Vec<Edit>, String), String> {
    let line = if important {
        "text-decoration: underline !important"
    } else {
        "text-decoration: underline"
    };
    restyle(kin, pages, "Colour alone does not tell a link from its text", &[line], situation)
}

/// Underlines the links that a change of colour, theirs or their text's, would leave too like that text.
pub fn keep_links_apart(
    fix: &mut Fix,
    changed: &DeclarationRef,
    (old, new): (Rgba, Rgba),
    situation: &Situation,
) {
    let mut pages_by_kin: BTreeMap<&str, Vec<&Snapshot>> = BTreeMap::new();
    for snapshot in &situation.assessment.snapshots {
        for text in &snapshot.page.texts {
            let Some(((kin, around), own)) = text.in_text.as_ref().zip(text.color) else {
                continue;
            };
            let after = match text.chain.contains(changed) {
                true => new.contrast_on(*around),
                false if *around == old => own.contrast_on(new),
                false => continue,
            };
            // The other colour may be changing in the same batch.
            if own.contrast_on(*around) >= LINKS_APART && after < LINKS_APART + 0.3 {
                pages_by_kin.entry(kin).or_default().push(snapshot);
            }
        }
    }
    for (edits, place) in pages_by_kin
        .into_iter()
        .flat_map(|(kin, pages)| underlining(kin, pages.into_iter(), false, situation))
    {
        fix.patch = Patch::join([&fix.patch, &Patch(edits)]);
        fix.description += &format!("; underlined {place}");
        fix.redraws = Redraws::Links;
    }
}

/// In a Tailwind project, the edits that give each element a class.
fn add_class(faults: &[&Fault], class: &str, situation: &Situation) -> Option<Vec<Edit>> {
    let edit =
        |fault: &&Fault| fault.problem().element.tags.iter().find_map(|tag| tag.add_class(class));
    let edits = faults
        .iter()
        .filter(|_| !situation.assessment.theme.is_empty())
        .map(edit)
        .collect::<Option<Vec<_>>>()?;
    Some(Patch::join([&Patch(edits)]).0).filter(|edits| !edits.is_empty())
}

pub fn underline(faults: &[&Fault], situation: &Situation) -> Result<Fix, String> {
    if let Some(edits) = add_class(faults, "underline", situation) {
        return Ok(Fix::new(
            edits,
            "Underline links in running text",
            "Added the class underline".into(),
        )
        .redrawing(Redraws::Links));
    }
    let pages = faults.iter().map(|fault| &*fault.snapshot);
    let (edits, place) = underlining(kin_of(faults), pages, situation.fell_short, situation)?;
    let place = place + if situation.fell_short { ", with !important" } else { "" };
    Ok(Fix::new(edits, "Underline links in running text", format!("Underlined {place}"))
        .redrawing(Redraws::Links))
}

pub fn enlarge(faults: &[&Fault], situation: &Situation) -> Result<Fix, String> {
    let area = faults[0].problem().element.area;
    if (area.right - area.left).min(area.bottom - area.top) >= 24.0 {
        return Err("It is large enough, but something covers it. Give it room.".into());
    }
    let is_inline = faults[0].problem().clues.as_ref().is_some_and(|clues| clues.is_inline);
    let declarations = ["display: inline-block", "min-width: 24px", "min-height: 24px"];
    let (edits, place) = restyle(
        kin_of(faults),
        faults.iter().map(|fault| &*fault.snapshot),
        "The least size of a target",
        &declarations[usize::from(!is_inline)..],
        situation,
    )?;
    Ok(Fix::new(
        edits,
        "Make small targets large enough",
        format!("Set a least size of 24 px for {place}"),
    )
    .redrawing(Redraws::Layout)
    .for_review())
}

/// Brings the browser's own ring back, for the keyboard only.
pub fn show_focus(faults: &[&Fault], situation: &Situation) -> Result<Fix, String> {
    let declaration = faults[0].problem().declaration.as_ref().ok_or(
        "No stylesheet of the site removes its outline. Give it a `:focus-visible` style.",
    )?;
    let classes = declaration.selectors().into_iter().flat_map(|selector| selector.subject);
    if let Some(class) = classes
        .filter(|_| declaration.location().is_none())
        .find(|class| class.ends_with("outline-none") || class.ends_with("outline-hidden"))
    {
        return drop_class(faults, &class[1..]);
    }
    let is_about_focus = |selector: &Selector| {
        let is_about_pointer =
            selector.text.contains(":hover") || selector.text.contains(":active");
        !selector.is_pseudo_element && (!is_about_pointer || selector.text.contains(":focus"))
    };
    let for_keyboard = |selector: Selector| match selector.text.strip_suffix(":focus") {
        Some(rest) => format!("{rest}:focus-visible"),
        None if selector.text.ends_with(":focus-visible") => selector.text,
        None => format!("{}:focus-visible", selector.text),
    };
    let mut selectors: Vec<_> = declaration
        .source()
        .selectors()
        .into_iter()
        .filter(is_about_focus)
        .map(for_keyboard)
        .collect();
    let mut seen = BTreeSet::new();
    selectors.retain(|selector| seen.insert(selector.clone()));
    let important = if declaration.important { " !important" } else { "" };
    let rule = CssRule { selectors, declarations: vec![format!("outline: revert{important}")] };
    let (edits, place) = styles::answer(declaration, &[rule], "No focus outline", situation)?;
    let description = format!(
        "Restored the keyboard's focus outline for {}{place}",
        styles::name_of(declaration)
    );
    Ok(Fix::new(edits, "Show the keyboard focus", description))
}

fn drop_class(faults: &[&Fault], class: &str) -> Result<Fix, String> {
    let (mut edits, mut leaves) = (Vec::new(), Vec::new());
    for fault in faults {
        let written = fault
            .problem()
            .element
            .tags
            .iter()
            .find_map(|tag| Some((&tag.document, tag.find_class(class).pop()?)));
        match written
            .and_then(|(document, range)| Some((document.source.as_ref()?, &document.bytes, range)))
        {
            Some((file, bytes, range)) => {
                let is_first = bytes[range.start - 1] != b' ';
                let space = usize::from(is_first && bytes.get(range.end) == Some(&b' '));
                edits.push(Edit::replace(
                    file,
                    range.start - usize::from(!is_first)..range.end + space,
                    "",
                ));
            }
            None => leaves.push(fault.lineage),
        }
    }
    let fix = Fix::new(
        Patch::join([&Patch(edits)]).0,
        "Show the keyboard focus",
        format!("Removed the class {class}"),
    );
    match fix.patch.0.is_empty() {
        true => Err(format!(
            "The class {class} hides its focus. Remove that, or add a `focus-visible:` ring."
        )),
        false => Ok(Fix { leaves, ..fix }),
    }
}
