use crate::repair::names::{self, Name, Unnamed};
use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "document-title",
    hints: Some(HintKind::Name),
    fix: Some(("Adds a `<title>`, from the first heading.", fix)),
    ..Rule::DEFAULT
};

fn fix(faults: &[&Fault], situation: &Situation) -> Result<Fix, String> {
    let observation = &faults[0].observation;
    if situation.assessment.scripts_of(observation).iter().any(|own| own.may_change_heading())
        || is_heading_scripted(observation)
    {
        return Err("A script may show other headings here, and this one would be the title of them all. Set a title for each.".into());
    }
    names::for_every_use(faults, situation, title)
}

fn is_heading_scripted(observation: &Observation) -> bool {
    let parts = observation.dissection.as_ref().and_then(|own| own.parts());
    parts.is_some_and(|parts| {
        let page = &parts.documents[0];
        let heading = page.nodes.iter().position(|own| own.name == "h1");
        heading.is_some_and(|at| page.lookups.iter().any(|own| own.nodes == [at]))
    })
}

fn title(&Unnamed { tag: root, hints, .. }: &Unnamed) -> Result<Fix, String> {
    let name = Name::quoting(&hints.first_heading, "")
        .ok_or("The page has no heading to take a title from. Give it a <title>.")?;
    let (document, text) = (&root.document, root.document.escaped(&name.text));
    let find = |name: &str| {
        document.tags.iter().take_while(|tag| tag.name != "body").find(|tag| tag.name == name)
    };
    let edit = || {
        let file = document.source.as_deref()?;
        Some(match find("title") {
            Some(title) => {
                let inside = title.range.end..title.closing.as_ref()?.start;
                document
                    .text(&inside)
                    .trim()
                    .is_empty()
                    .then(|| Edit::replace(file, inside, text))?
            }
            None => Edit::insert(
                file,
                find("head")?.closing.as_ref()?.start,
                format!("<title>{text}</title>{}", document.newline()),
            ),
        })
    };
    let description = format!("Gave the page the title \"{}\", from its heading", name.text);
    Ok(Fix::new(
        vec![edit().ok_or("Give the page a <title> in its <head>.")?],
        "Give pages a title",
        description,
    )
    .for_review())
}
