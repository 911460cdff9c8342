use crate::repair::styles::CssRule;
use crate::rules::prelude::*;
use crate::source::selector::Selector;
use std::collections::BTreeSet;

pub static RULE: Rule = Rule {
    id: "keyboard/invisible-focus",
    wcag: &["2.4.7"],
    act: &["oj04fd"],
    severity: Severity::Serious,
    fails_from: Some(Level::AA),
    finds: "A control looks the same with the keyboard focus as without (WCAG 2.4.7). Text fields are spared, since they show a caret.",
    remedy: "Give it a `:focus-visible` style, or stop removing its outline.",
    probe: Some(Probe { disturbs: Disturbs::Focus, ..Probe::AT_REST }),
    fix: Some(("Brings the browser's own ring back, for the keyboard only.", fix)),
    ..Rule::DEFAULT
};

const SUBJECT: &str = "Show the keyboard focus";

fn fix(faults: &[&Fault], situation: &Situation) -> Result<Fix, String> {
    let declaration = faults[0].sighting.declaration.as_ref().ok_or(
        "No stylesheet of the site removes its outline. Give it a `:focus-visible` style.",
    )?;
    let classes = declaration.selectors().into_iter().flat_map(|selector| selector.subject);
    if let Some(class) = classes
        .filter(|_| declaration.location().is_none())
        .find(|class| class.ends_with("outline-none") || class.ends_with("outline-hidden"))
    {
        return drop_class(faults, &class[1..]);
    }
    if declaration.document.is_made_by_script() && declaration.location().is_none() {
        return outrank_library(faults, situation);
    }
    if let Some(edit) = styles::nest(
        declaration,
        &CssRule::new(&["&:focus-visible"], &["outline: revert"]),
        situation,
    ) {
        let description =
            format!("Restored the keyboard's focus outline for {}", styles::name_of(declaration));
        return Ok(Fix::new(vec![edit], SUBJECT, description).styling(&["outline"]));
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
    let rule = CssRule::new(&selectors, &[format!("outline: revert{important}")]);
    let (edits, place) = styles::answer(declaration, &[rule], "No focus outline", situation)?;
    let description = format!(
        "Restored the keyboard's focus outline for {}{place}",
        styles::name_of(declaration)
    );
    Ok(Fix::new(edits, SUBJECT, description).styling(&["outline"]))
}

/// The rule's own class is made up, so another that the library gives the controls stands in.
fn outrank_library(faults: &[&Fault], situation: &Situation) -> Result<Fix, String> {
    let class = repair::kin::class_of(faults, situation)
        .ok_or("A library's script removes its outline. Give it a `:focus-visible` style.")?;
    let pages = faults.iter().map(|own| &*own.observation);
    let (selector, reason) =
        (format!("{class}:focus-visible"), "The library removes the focus outline");
    let (edits, place) =
        repair::kin::restyle(&selector, pages, reason, &["outline: revert"], situation)?;
    Ok(Fix::new(edits, SUBJECT, format!("Restored the keyboard's focus outline for {place}"))
        .styling(&["outline"]))
}

fn drop_class(faults: &[&Fault], class: &str) -> Result<Fix, String> {
    let (mut edits, mut leaves) = (Vec::new(), Vec::new());
    for fault in faults {
        match fault.sighting.element.tags.iter().find_map(|tag| tag.remove_class(class)) {
            Some(edit) => edits.push(edit),
            None => leaves.push(fault.lineage),
        }
    }
    let fix =
        Fix::new(Patch::join([&Patch(edits)]).0, SUBJECT, format!("Removed the class {class}"));
    match fix.patch.0.is_empty() {
        true => Err(format!(
            "The class {class} hides its focus. Remove that, or add a `focus-visible:` ring."
        )),
        false => Ok(Fix { leaves, ..fix }.styling(&["outline"])),
    }
}
