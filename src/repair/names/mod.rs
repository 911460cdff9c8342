//! Names controls, meters, images and frames from evidence on the page. No evidence means no fix.

mod code;
mod controls;
mod fields;
mod icons;
mod intent;
mod material;
mod media;
mod name;
mod template;

pub use name::Name;

use super::{Fix, Situation, language, set_attribute, written_tag};
use crate::assessment::Fault;
use crate::locale::{self, Names};
use crate::model::Patch;
use crate::observation::{Hints, NameHints, Operation};
use crate::source::{Said, TagRef};
use std::collections::BTreeMap;

pub const ASK_THE_AUTHOR: &str = "Only someone who knows what the image is for can describe it. Write its \
    alternative text, or leave that empty if it is only decoration.";

/// One use of a tag that lacks a name.
pub struct Unnamed<'a> {
    pub tag: &'a TagRef,
    pub hints: &'a NameHints,
    /// For the element's language, if we have them.
    names: Option<&'static Names>,
    situation: &'a Situation<'a>,
    scripts: Vec<&'a Said>,
    /// The tag is that of a library's component, which draws the element.
    is_call: bool,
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
        let binding = template::binding(self.tag, self.hints, &name, self.situation.assessment)?;
        let edit = match &binding {
            _ if self.is_call => {
                material::label(self.tag, &name.text, binding.as_ref(), self.situation.tree)
                    .ok_or(format!("Give the props of its input aria-label \"{}\".", name.text))?
            }
            Some((phrase, field)) => (self.tag.bind_attribute(attribute, phrase, field))
                .ok_or_else(|| template::from_data(&name))?,
            None => set_attribute(self.tag, attribute, &name.text)?,
        };
        let text = binding
            .map_or(name.text, |(phrase, field)| phrase.replace("{}", &format!("{{{field}}}")));
        let description = format!("Added {attribute}=\"{text}\", from {}", name.evidence);
        Ok(Fix::new(vec![edit], subject, description).for_review())
    }
}

/// The component that draws a field with no tag of its own, if we know how that takes a name.
fn call_of(fault: &Fault) -> Option<&TagRef> {
    let element = &fault.sighting.element;
    let is_known = |own: &&TagRef| element.name == "input" && material::import_quote(own).is_some();
    element.drawn_by.as_ref().filter(is_known)
}

/// One written tag gets one name, so that has to be right for every use of it.
pub fn for_every_use(
    faults: &[&Fault],
    situation: &Situation,
    fix: fn(&Unnamed) -> Result<Fix, String>,
) -> Result<Fix, String> {
    // What a library draws alike is one finding, whichever tags call for it.
    let mut by_call = BTreeMap::<_, Vec<_>>::new();
    for &fault in faults {
        let call = call_of(fault).map(|own| (&own.document.served, own.index));
        by_call.entry(call).or_default().push(fault);
    }
    let (mut whole, mut leaves, mut lack) = (None::<Fix>, Vec::new(), String::new());
    for uses in by_call.values() {
        match (for_one_tag(uses, situation, fix), &mut whole) {
            (Ok(part), None) => whole = Some(part),
            (Ok(part), Some(whole)) => {
                whole.patch = Patch::join([&whole.patch, &part.patch]);
                whole.description += &format!(". {}", part.description);
            }
            (Err(why), _) => {
                leaves.extend(uses.iter().map(|own| own.lineage));
                lack = why;
            }
        }
    }
    whole.map(|own| Fix { leaves, ..own }).ok_or(lack)
}

fn for_one_tag(
    faults: &[&Fault],
    situation: &Situation,
    fix: fn(&Unnamed) -> Result<Fix, String>,
) -> Result<Fix, String> {
    let mut operations =
        faults.iter().filter_map(|own| own.observation.operation(own.sighting.element.node));
    let writes = operations.any(Operation::has_consequences);
    let one = |fault: &Fault| {
        let tag = call_of(fault).map_or_else(|| written_tag(fault), Ok)?;
        let Some(Hints::Name(hints)) = &fault.sighting.hints else {
            return Err("The page gave no clue to its name.".into());
        };
        let of_page = || language::infer(&fault.observation.page.language, situation);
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
            is_call: call_of(fault).is_some(),
            writes,
        })
    };
    let first = one(faults[0])?;
    // What is beside it may be hidden at another viewport, which is no disagreement.
    let mut others =
        faults[1..].iter().filter(|own| own.view().viewport() == faults[0].view().viewport());
    match others.all(|fault| one(fault).is_ok_and(|other| other.patch == first.patch)) {
        true => Ok(first),
        false => Err(template::DIFFERS_BY_USE.into()),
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
        // An icon that is written here stays, whatever address the data gives.
        if let Some(name) = name.as_mut().filter(|name| name.is_by_target)
            && template::has_computed_target(own.tag)
            && own.hints.written_icons.len() == 1
            && let Some(icon) = icons::name(own.hints, own.names)
            && icon.text == name.text
        {
            *name = icon;
        }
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
            .filter(|_| own.situation.rejections == 0 && !own.is_call)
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
        let name = media::image(own.tag, own.hints, own.names);
        own.write("alt", "Give images their text", name, ASK_THE_AUTHOR)
    })
}
