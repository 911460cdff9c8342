//! Names controls, meters, images and frames from evidence on the page. No evidence means no fix.

mod code;
mod controls;
mod fields;
mod icons;
mod intent;
mod media;
mod name;

pub use name::Name;

use super::{Fix, Situation, language, set_attribute, written_tag};
use crate::assessment::Fault;
use crate::locale::{self, Names};
use crate::model::text::one_line;
use crate::observation::{Hints, NameHints, Operation};
use crate::source::{Dialect, Said, TagRef};

pub const ASK_THE_AUTHOR: &str = "Only someone who knows what the image is for can describe it. Write its \
    alternative text, or leave that empty if it is only decoration.";
const DIFFERS_BY_USE: &str =
    "It is drawn in several places that need different names. Pass the name in where it is used.";

/// One use of a tag that lacks a name.
pub struct Unnamed<'a> {
    pub tag: &'a TagRef,
    pub hints: &'a NameHints,
    /// For the element's language, if we have them.
    names: Option<&'static Names>,
    situation: &'a Situation<'a>,
    scripts: Vec<&'a Said>,
    /// Operating it was seen to have consequences.
    writes: bool,
}

impl Unnamed<'_> {
    /// Whether no script of the project names this id.
    fn is_free(&self, id: &str) -> bool {
        !self.scripts.iter().any(|own| own.names_id(id))
    }

    fn write(
        &self,
        attribute: &str,
        subject: &str,
        name: Option<Name>,
        lack: &str,
    ) -> Result<Fix, String> {
        let name = name.and_then(|own| own.in_language(self.names)).ok_or(lack)?;
        check_template(self.tag, &name, self.situation)?;
        let description = format!("Added {attribute}=\"{}\", from {}", name.text, name.evidence);
        let edit = set_attribute(self.tag, attribute, &name.text)?;
        Ok(Fix::new(vec![edit], subject, description).for_review())
    }
}

/// One written tag gets one name, so that has to be right for every use of it.
pub fn for_every_use(
    faults: &[&Fault],
    situation: &Situation,
    fix: fn(&Unnamed) -> Result<Fix, String>,
) -> Result<Fix, String> {
    let mut operations =
        faults.iter().filter_map(|own| own.observation.operation(own.sighting.element.node));
    let writes = operations.any(Operation::has_consequences);
    let one = |fault: &Fault| {
        let tag = written_tag(fault)?;
        let Some(Hints::Name(hints)) = &fault.sighting.hints else {
            return Err("The page gave no clue to its name.".into());
        };
        let of_page = || language::infer(&fault.observation.page.language, situation.assessment);
        let names = match hints.language.as_str() {
            "" => of_page().and_then(|(code, _)| locale::names_in(&code)),
            // A template's `lang` often outlives a translation.
            declared => locale::names_in(declared)
                .filter(|_| !language::is_contradicted(declared, &fault.observation.page.language)),
        };
        fix(&Unnamed {
            tag,
            hints,
            names,
            situation,
            scripts: situation.assessment.scripts_of(&fault.observation),
            writes,
        })
    };
    let first = one(faults[0])?;
    // What is beside it may be hidden at another viewport, which is no disagreement.
    let mut others =
        faults[1..].iter().filter(|own| own.view().viewport() == faults[0].view().viewport());
    match others.all(|fault| one(fault).is_ok_and(|other| other.patch == first.patch)) {
        true => Ok(first),
        false => Err(DIFFERS_BY_USE.into()),
    }
}

pub fn control(faults: &[&Fault], situation: &Situation) -> Result<Fix, String> {
    for_every_use(faults, situation, |own| {
        let by_code = || code::control(own.tag, own.names.filter(|_| !own.hints.has_picture)?);
        let language = if own.names.is_some() { "" } else { ", in the page's language," };
        let lack = format!(
            "Nothing on the page says{language} what this control does. Give it an aria-label."
        );
        let objection = |name: &Name| {
            intent::objection(name, (own.tag, own.hints), own.writes).filter(|_| !name.is_own)
        };
        let mut name = controls::name(own.hints, own.names).or_else(by_code);
        if let Some((first, other)) = name.as_ref().and_then(|name| Some((name, objection(name)?)))
        {
            let doubt = format!(
                "Its name would be \"{}\", from {}, but {other} says otherwise. Give it an aria-label.",
                first.text, first.evidence
            );
            let by_handler =
                own.names.and(intent::by_handler(own.tag)).filter(|name| objection(name).is_none());
            name = Some(by_handler.ok_or(doubt)?);
        }
        own.write("aria-label", "Name links and buttons that show only an icon", name, &lack)
    })
}

pub fn field(faults: &[&Fault], situation: &Situation) -> Result<Fix, String> {
    let is_out_of_sight = |fault: &&Fault| {
        let area = fault.sighting.element.area;
        let is_typed_in = matches!(&fault.sighting.hints, Some(Hints::Name(hints)) if ["", "text", "email", "url"].contains(&hints.kind.as_str()));
        is_typed_in && fault.sighting.element.name != "select" && area.right.min(area.bottom) < 0.0
    };
    if faults.iter().all(is_out_of_sight) {
        return Err("It lies outside the page, as a trap for spam does. If it is one, hide it from screen readers too; else give it a <label>.".into());
    }
    for_every_use(faults, situation, |own| {
        let lack = "Nothing on the page says what this field is for. Give it a <label>.";
        let name =
            fields::name(own.hints, own.names).or_else(|| own.names.and(code::field(own.tag)));
        let write = || own.write("aria-label", fields::SUBJECT, name, lack);
        fields::associate(own.tag, own.hints, &|id| own.is_free(id))
            .filter(|_| own.situation.rejections == 0)
            .map_or_else(write, Ok)
    })
}

pub fn meter(faults: &[&Fault], situation: &Situation) -> Result<Fix, String> {
    for_every_use(faults, situation, |own| {
        let lack = "Nothing on the page says what this measures. Give it an aria-label.";
        let write = || {
            own.write("aria-label", fields::METERS, fields::meter_name(own.hints, own.names), lack)
        };
        fields::point_at_heading(own.tag, own.hints, &|id| own.is_free(id))
            .filter(|_| own.situation.rejections == 0)
            .map_or_else(write, Ok)
    })
}

pub fn frame(faults: &[&Fault], situation: &Situation) -> Result<Fix, String> {
    for_every_use(faults, situation, |own| {
        let lack = "Nothing on the page says what this frame shows. Give it a title.";
        own.write("title", "Give frames a title", media::frame(own.hints, own.names), lack)
    })
}

pub fn image(faults: &[&Fault], situation: &Situation) -> Result<Fix, String> {
    for_every_use(faults, situation, |own| {
        let name = media::image(own.hints, own.names);
        own.write("alt", "Give images their text", name, ASK_THE_AUTHOR)
    })
}

/// A template's tag is drawn with other data too, on pages that were seen and on others.
fn check_template(tag: &TagRef, name: &Name, situation: &Situation) -> Result<(), String> {
    let document = &tag.document;
    if document.dialect == Dialect::Html {
        return Ok(());
    }
    let is_it =
        |other: &TagRef| other.index == tag.index && other.document.served == document.served;
    let mut namesakes = situation
        .assessment
        .observations
        .iter()
        .flat_map(|observation| &observation.page.namesakes);
    if namesakes.any(|other| other.words != name.text && other.tags.iter().any(is_it)) {
        return Err(DIFFERS_BY_USE.into());
    }
    let is_same_everywhere =
        name.text.is_empty() || locale::MARKUP.brands.iter().any(|own| own.name == name.text);
    if !is_same_everywhere && situation.assessment.templates().is_some_and(|own| own.is_translated)
    {
        return Err(format!(
            "Its name would be \"{}\", but the app is translated. Add that to its message files.",
            name.text
        ));
    }
    let source = one_line(&document.text(&(0..document.bytes.len())));
    let follows_data = match name.is_quoted {
        true => !source.contains(&name.text),
        false => name.is_by_target && tag.attribute("href").is_some_and(|href| href.computed),
    };
    match follows_data {
        true => Err(format!(
            "Its name would be \"{}\", but that comes from data. Bind it to the same data.",
            name.text
        )),
        false => Ok(()),
    }
}
