use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "content/justified-text",
    wcag: &["1.4.8"],
    severity: Severity::Minor,
    finds: "Body text is justified, which leaves uneven gaps between its words (WCAG 1.4.8). Body text is 12 words or more with no forced break. Headings, buttons, `<pre>`, lines that are not stretched and languages written without spaces are spared.",
    remedy: "Set `text-align: start`, which suits right-to-left text too.",
    probe: Some(Probe { properties: &["text-align", "text-align-last"], ..Probe::AT_REST }),
    fix: Some((
        "Changes the declaration to `start`, or removes `align=\"justify\"` or the class `text-justify`.",
        fix,
    )),
    fixes_warnings: true,
    agent_redraws: Redraws::Views,
    ..Rule::DEFAULT
};

fn fix(faults: &[&Fault], situation: &Situation) -> Result<Fix, String> {
    let (edits, description) = match &faults[0].sighting.declaration {
        None => drop_align(faults[0])?,
        Some(declaration) => match drop_utility(faults, declaration, situation) {
            Some(dropped) => dropped,
            None => {
                let (edits, place) =
                    styles::set_value(declaration, "start", "Justified text", situation)?;
                let (property, name) = (declaration.written().0, styles::name_of(declaration));
                (edits, format!("Set `{property}: start` for {name}{place}"))
            }
        },
    };
    // Links and emphasis move along their lines, which `Targets` does not allow.
    Ok(Fix::new(edits, "Stop justifying body text", description)
        .styling(&["text-align"])
        .redrawing(Redraws::Views)
        .for_review())
}

/// Whether the element would inherit something other than `start`, were it to set nothing.
fn is_in_other_alignment(fault: &Fault) -> bool {
    fault.sighting.has("in-other-alignment")
}

fn drop_align(fault: &Fault) -> Result<(Vec<Edit>, String), String> {
    if !fault.sighting.has("align") {
        return Err("No declaration that we can trace justifies it. Set `text-align: start` where its style comes from.".into());
    }
    let tag = written_tag(fault)?;
    let removal = tag
        .remove_attribute("align")
        .ok_or("Its `align` is computed; mend it where its value comes from.")?;
    if !is_in_other_alignment(fault) {
        return Ok((vec![removal], "Removed `align=\"justify\"`".into()));
    }
    // `align` has no value that follows the direction of the text.
    let edits = with_style(tag, removal).ok_or("Replace its `align` with `text-align: start`.")?;
    Ok((edits, "Replaced `align=\"justify\"` with `text-align: start`".into()))
}

fn with_style(tag: &TagRef, removal: Edit) -> Option<Vec<Edit>> {
    let file = tag.document.source.as_deref().filter(|_| tag.document.dialect != Dialect::Jsx)?;
    if tag.attribute("style").is_none() {
        let align = tag.attribute("align")?;
        let range = align.name_range.start..align.end;
        return Some(vec![Edit::replace(file, range, "style=\"text-align: start\"")]);
    }
    let style = format!("text-align: start; {}", tag.written("style")?);
    // What is written is already escaped, and must not be again.
    let is_plain = !style.contains(['&', '"', '<', '>']);
    Some(vec![removal, tag.set_attribute("style", &style).filter(|_| is_plain)?])
}

/// A class named `text-justify` should go on meaning that, so it is taken off its elements if that is enough.
fn drop_utility(
    faults: &[&Fault],
    declaration: &DeclarationRef,
    situation: &Situation,
) -> Option<(Vec<Edit>, String)> {
    if situation.fell_short || situation.rejections > 0 {
        return None;
    }
    let mut subjects = declaration.selectors().into_iter().flat_map(|selector| selector.subject);
    let class = subjects.find(|own| own.starts_with('.') && own.ends_with("text-justify"))?;
    let class = &class[1..];
    let removal = |fault: &&Fault| {
        let edit = fault.sighting.element.tags.iter().find_map(|tag| tag.remove_class(class))?;
        (!is_in_other_alignment(fault)).then_some(edit)
    };
    let edits = faults.iter().map(removal).collect::<Option<_>>()?;
    Some((Patch::join([&Patch(edits)]).0, format!("Removed the class {class}")))
}
