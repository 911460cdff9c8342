//! `format: items`: measurements, each against what is required.

use super::fields::{Place, location, prose};
use super::{numbers, plain};
use crate::model::{Location, Severity, Verdict};
use crate::observation::{Field, Item, Remedy};
use serde_json::Value;
use std::collections::HashSet;

pub(super) fn read(report: &Value, place: &Place) -> Result<Vec<Item>, String> {
    let listed =
        report["items"].as_array().ok_or("its JSON has no list `items`; check `format`")?;
    let mut ids = HashSet::new();
    let mut one = |(index, entry): (usize, &Value)| {
        let item = item(entry, place).map_err(|why| format!("item {} {why}", index + 1))?;
        if !ids.insert(item.id.clone()) {
            return Err(format!("two items have the id {}", item.id));
        }
        Ok(item)
    };
    match listed.is_empty() {
        true => Err("`items` is empty, so nothing was checked".into()),
        false => listed.iter().enumerate().map(&mut one).collect(),
    }
}

fn word(value: &Value) -> Option<String> {
    value.as_str().map(|word| word.trim().to_uppercase().replace([' ', '-'], "_"))
}

fn number(entry: &Value, key: &str) -> Result<Option<f64>, String> {
    let read = entry[key].as_f64().or_else(|| entry[key].as_str()?.trim().parse().ok());
    match read.filter(|number| number.is_finite()) {
        None if !entry[key].is_null() => Err(format!("has a `{key}` that is not a number")),
        read => Ok(read),
    }
}

fn item(entry: &Value, place: &Place) -> Result<Item, String> {
    let id = &entry["id"];
    let id = prose(id).or(id.as_number().map(ToString::to_string)).ok_or("has no `id`")?;
    let is_maximum = match entry["comparison"].as_str().map(str::trim) {
        None | Some(">=") => false,
        Some("<=") => true,
        Some(other) => {
            return Err(format!("has the `comparison` {other}, which is neither >= nor <="));
        }
    };
    let mut item = Item {
        id: plain(&id),
        rule: prose(&entry["rule"]).unwrap_or(id.clone()),
        result: None,
        severity: serde_json::from_value(entry["severity"].clone()).unwrap_or(Severity::Serious),
        message: String::new(),
        measured: number(entry, "measured")?,
        required: number(entry, "required")?,
        preferred: number(entry, "preferred")?,
        is_maximum,
        location: None,
        help_url: None,
        remedy: Remedy::Open,
        is_measurement: true,
    };
    let clears =
        item.required.and_then(|required| item.margin(required)).map(|margin| margin >= 0.0);
    item.result = match (word(&entry["result"]).as_deref(), clears) {
        (Some(other), _) if !["PASS", "FAIL", "CANNOT_VERIFY"].contains(&other) => {
            return Err(format!("has the `result` {other}; use PASS, FAIL or CANNOT_VERIFY"));
        }
        _ if word(&entry["confidence"]).as_deref() == Some("LOW") => Some(Verdict::CannotVerify),
        (Some("CANNOT_VERIFY"), _) | (None, None) => Some(Verdict::CannotVerify),
        (Some("FAIL"), _) | (_, Some(false)) => Some(Verdict::Fail),
        _ => None,
    };
    let bound = if is_maximum { "most" } else { "least" };
    let usual = match (item.result, item.measured.zip(item.required)) {
        (Some(Verdict::CannotVerify), _) => format!("{id} could not be verified"),
        (_, Some((has, needs))) => format!("{id} measures {has} and needs at {bound} {needs}"),
        _ => format!("{id} fails"),
    };
    item.message = prose(&entry["message"]).unwrap_or(usual);
    if item.result.is_some() {
        (item.location, item.remedy) = remedy(entry, place)?;
    }
    Ok(item)
}

fn remedy(entry: &Value, place: &Place) -> Result<(Option<Location>, Remedy), String> {
    let written = entry["file"].as_str().unwrap_or_default();
    let file = place.file(written);
    let mut location = location(file.as_deref(), &entry["line"]);
    let step = number(entry, "step")?.map(f64::abs).filter(|step| *step > 0.0);
    let remedy = match (prose(&entry["fix_field"]), file) {
        (None, _) => Remedy::Open,
        (Some(path), None) => Remedy::ByHand(format!(
            "Its `fix_field` {path} is said to be in `{written}`, which is no file of the project."
        )),
        (Some(path), Some(file)) => match numbers::find(place.tree, &file, &path) {
            Ok(found) => {
                location = Some(found.location);
                Remedy::Number(Field { file, path, step })
            }
            Err(why) => Remedy::ByHand(why),
        },
    };
    let is_barred =
        entry["auto_fixable"] == false || word(&entry["auto_fixable"]).as_deref() == Some("FALSE");
    let by_hand = || Remedy::ByHand("Its check leaves it to a person.".into());
    Ok((location, if is_barred { by_hand() } else { remedy }))
}
