//! Names controls, meters, images and frames from evidence on the page. No evidence means no fix.

mod code;
mod controls;
mod fields;
mod icons;
mod media;

use super::proposal::{set_attribute, written_tag};
use super::{Fault, Fix, Situation, lang};
use crate::model::text::{one_line, words};
use crate::source::{Dialect, TagRef};

#[rustfmt::skip]
pub const RULES: [&str; 16] = [
    "link-name", "button-name", "aria-command-name", "aria-tab-name", "label", "select-name",
    "aria-input-field-name", "aria-progressbar-name", "aria-meter-name", "frame-title", "document-title",
    "image-alt", "input-image-alt", "role-img-alt", "svg-img-alt", "area-alt",
];
const DIFFERS_BY_USE: &str =
    "It is drawn in several places that need different names. Pass the name in where it is used.";
const LONGEST_NAME: usize = 80;

/// A name, and what on the page gave it.
#[derive(Debug, PartialEq)]
struct Name {
    text: String,
    evidence: String,
    /// It repeats words of the page, which may have come from data.
    is_quoted: bool,
}

impl Name {
    fn new(text: impl Into<String>, evidence: impl Into<String>) -> Self {
        Self { text: text.into(), evidence: evidence.into(), is_quoted: false }
    }

    /// The page's own words, if they say anything.
    fn quoting(text: &str, evidence: &str) -> Option<Self> {
        const FILLER: &str = "image img picture photo icon link button input field label select \
            text title description here untitled todo tooltip undefined null";
        let letters: String = text.chars().filter(|c| c.is_alphabetic()).collect();
        let is_filler = FILLER.split_whitespace().any(|f| f.eq_ignore_ascii_case(&letters));
        // One letter is a word in some scripts, but an "x" is a picture of a cross.
        let says_something = letters.len() >= 2 && !is_filler;
        let is_plain = !text.contains(['<', '{']) && text.chars().count() <= LONGEST_NAME;
        (says_something && is_plain).then(|| Self { is_quoted: true, ..Self::new(text, evidence) })
    }
}

/// One written tag gets one name, so that has to be right for every use of it.
pub fn fix(faults: &[&Fault], situation: &Situation) -> Result<Fix, String> {
    let first = fix_one(faults[0], situation)?;
    let agrees =
        |fault: &&Fault| fix_one(fault, situation).is_ok_and(|other| other.patch == first.patch);
    // What is beside it may be hidden at another viewport, which is no disagreement.
    let others = faults[1..]
        .iter()
        .filter(|fault| fault.snapshot.view.viewport == faults[0].snapshot.view.viewport);
    match others.copied().all(|fault| agrees(&fault)) {
        true => Ok(first),
        false => Err(DIFFERS_BY_USE.into()),
    }
}

fn fix_one(fault: &Fault, situation: &Situation) -> Result<Fix, String> {
    let tag = written_tag(fault)?;
    let problem = fault.problem();
    let clues = problem.clues.as_ref().ok_or("The page gave no clue to its name.")?;
    let of_page = || lang::infer(&fault.snapshot.page.language, situation.assessment);
    let language = match clues.language.as_str() {
        "" => of_page().map(|(code, _)| code).unwrap_or_default(),
        declared => declared.to_owned(),
    };
    let english = language.to_ascii_lowercase().split(['-', '_']).next() == Some("en");
    let write = |attribute: &str, subject: &str, name: Option<Name>, lack: &str| {
        let name = name.ok_or(lack)?;
        check_template(tag, &name, situation)?;
        let description = format!("Added {attribute}=\"{}\", from {}", name.text, name.evidence);
        Ok(Fix::new(vec![set_attribute(tag, attribute, &name.text)?], subject, description)
            .for_review())
    };
    match problem.rule.as_str() {
        "label" | "select-name" => fields::associate(tag, clues).map_or_else(
            || {
                write(
                    "aria-label",
                    fields::SUBJECT,
                    fields::name(clues, english).or_else(|| code::field(tag).filter(|_| english)),
                    "Nothing on the page says what this field is for. Give it a <label>.",
                )
            },
            Ok,
        ),
        "aria-progressbar-name" | "aria-meter-name" | "aria-input-field-name" => {
            fields::point_at_heading(tag, clues).map_or_else(
                || {
                    write(
                        "aria-label",
                        fields::METERS,
                        fields::meter_name(clues),
                        "Nothing on the page says what this measures. Give it an aria-label.",
                    )
                },
                Ok,
            )
        }
        "frame-title" => write(
            "title",
            "Give frames a title",
            media::frame(clues, english),
            "Nothing on the page says what this frame shows. Give it a title.",
        ),
        "document-title" => media::page_title(tag, clues),
        "image-alt" => write(
            "alt",
            "Give images their text",
            media::image(clues, english),
            media::ASK_THE_AUTHOR,
        ),
        rule if rule.ends_with("-alt") => Err(media::ASK_THE_AUTHOR.into()),
        _ => {
            let lack = match english {
                true => "Nothing on the page says what this control does. Give it an aria-label.",
                false => {
                    "Nothing on the page says, in the page's language, what this control does. Give it an aria-label."
                }
            };
            write(
                "aria-label",
                "Name links and buttons that show only an icon",
                controls::name(clues, english)
                    .or_else(|| code::control(tag).filter(|_| english && !clues.has_picture)),
                lack,
            )
        }
    }
}

/// A template's tag is drawn with other data too, on pages that were seen and on others.
fn check_template(tag: &TagRef, name: &Name, situation: &Situation) -> Result<(), String> {
    let document = &tag.document;
    if document.dialect == Dialect::Html {
        return Ok(());
    }
    let is_it =
        |other: &TagRef| other.index == tag.index && other.document.served == document.served;
    let mut namesakes =
        situation.assessment.snapshots.iter().flat_map(|snapshot| &snapshot.page.namesakes);
    if namesakes.any(|other| other.words != name.text && other.tags.iter().any(is_it)) {
        return Err(DIFFERS_BY_USE.into());
    }
    let source = one_line(&document.text(&(0..document.bytes.len())));
    let follows_data = match name.is_quoted {
        true => !source.contains(&name.text),
        false => {
            name.evidence == "its target" && tag.attribute("href").is_some_and(|href| href.computed)
        }
    };
    match follows_data {
        true => Err(format!(
            "Its name would be \"{}\", but that comes from data. Bind it to the same data.",
            name.text
        )),
        false => Ok(()),
    }
}
