//! `format: sarif`: the results of a SARIF 2.1 log, and the fixes that they carry.

use super::fields::{Place, location, prose};
use crate::model::{Edit, Patch, Severity, Verdict, fingerprint};
use crate::observation::{Item, Remedy};
use percent_encoding::percent_decode_str;
use serde_json::Value;
use std::collections::HashMap;
use std::ops::Range;

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn index(value: &Value) -> Option<usize> {
    value.as_u64().and_then(|number| usize::try_from(number).ok())
}

pub(super) fn read(log: &Value, place: &Place) -> Result<Vec<Item>, String> {
    let (mut items, mut twins) = (Vec::new(), HashMap::new());
    list(&log["runs"]).next().ok_or("its JSON has no `runs`; check `format`")?;
    for run in list(&log["runs"]) {
        let failed = list(&run["invocations"]).any(|call| call["executionSuccessful"] == false);
        if failed || !run["results"].is_array() {
            return Err("its log says that the tool did not finish".into());
        }
        let reader = Reader { run, place };
        for mut item in list(&run["results"]).filter_map(|result| reader.item(result)) {
            let earlier = twins.entry(item.id.clone()).and_modify(|count| *count += 1).or_insert(0);
            item.id = fingerprint([item.id, earlier.to_string()]);
            items.push(item);
        }
    }
    Ok(items)
}

struct Reader<'a> {
    run: &'a Value,
    place: &'a Place<'a>,
}

impl Reader<'_> {
    /// A result's rule lies in the driver, or in the extension that the result names.
    fn rule(&self, result: &Value, id: Option<&str>) -> Option<&Value> {
        let (tool, reference) = (&self.run["tool"], &result["rule"]);
        let wanted = &reference["toolComponent"];
        let components = || [&tool["driver"]].into_iter().chain(list(&tool["extensions"]));
        let keys = || ["guid", "name"].into_iter().filter(|key| wanted[key].is_string());
        let is_wanted = |component: &&Value| keys().any(|key| wanted[key] == component[key]);
        let component = index(&wanted["index"]).map(|at| &tool["extensions"][at]);
        let component =
            component.or_else(|| components().find(is_wanted)).unwrap_or(&tool["driver"]);
        // An id may go on past its rule's, as in `CA5350/md5`.
        let has_id = |rule: &&Value| {
            let rest = id.zip(rule["id"].as_str()).and_then(|(id, own)| id.strip_prefix(own));
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        };
        let by_index = index(&reference["index"]).or(index(&result["ruleIndex"]));
        let by_index = by_index.and_then(|at| component["rules"].get(at));
        let all =
            || [component].into_iter().chain(components()).flat_map(|own| list(&own["rules"]));
        by_index.filter(has_id).or_else(|| all().find(has_id)).or(by_index)
    }

    fn item(&self, result: &Value) -> Option<Item> {
        let named = result["ruleId"].as_str().or(result["rule"]["id"].as_str());
        let rule = self.rule(result, named).unwrap_or(&Value::Null);
        let is_suppressed = list(&result["suppressions"])
            .any(|own| own["status"].as_str().is_none_or(|status| status == "accepted"));
        let level = result["level"].as_str().or(rule["defaultConfiguration"]["level"].as_str());
        let (verdict, severity) = match (result["kind"].as_str(), level) {
            _ if is_suppressed || result["baselineState"] == "absent" => return None,
            (Some("pass" | "notApplicable" | "informational"), _) => return None,
            (Some("review" | "open"), _) => (Verdict::CannotVerify, Severity::Moderate),
            (_, Some("error")) => (Verdict::Fail, Severity::Serious),
            (_, Some("note" | "none")) => (Verdict::Warn, Severity::Minor),
            _ => (Verdict::Warn, Severity::Moderate),
        };
        let physical = &result["locations"][0]["physicalLocation"];
        let file = self.file(&physical["artifactLocation"]);
        let name = prose(&named.into()).or(prose(&rule["id"])).unwrap_or("sarif".into());
        let message = prose(&result["message"]["text"])
            .or(prose(&rule["shortDescription"]["text"]))
            .unwrap_or(name.clone());
        let wording = message.replace(|c: char| c.is_ascii_digit(), "");
        let fix = &result["fixes"][0];
        let usual = format!("Applied the fix that {name} carries");
        let description = prose(&fix["description"]["text"]).unwrap_or(usual);
        Some(Item {
            id: fingerprint([&name, file.as_deref().unwrap_or_default(), &wording]),
            remedy: self.patch(fix).map_or(Remedy::Open, |patch| Remedy::Edit(patch, description)),
            location: location(file.as_deref(), &physical["region"]["startLine"]),
            help_url: prose(&rule["helpUri"]),
            rule: name,
            result: Some(verdict),
            severity,
            message: message.trim_end_matches('.').into(),
            measured: None,
            required: None,
            preferred: None,
            is_maximum: false,
            is_measurement: false,
        })
    }

    fn file(&self, artifact: &Value) -> Option<String> {
        let uri = artifact["uri"].as_str().or_else(|| {
            self.run["artifacts"][index(&artifact["index"])?]["location"]["uri"].as_str()
        })?;
        self.place.file(&percent_decode_str(uri.trim_start_matches("file://")).decode_utf8_lossy())
    }

    fn patch(&self, fix: &Value) -> Option<Patch> {
        let (mut edits, in_code_points) =
            (Vec::new(), self.run["columnKind"] == "unicodeCodePoints");
        for change in list(&fix["artifactChanges"]) {
            let file = self.file(&change["artifactLocation"])?;
            let bytes = self.place.tree.read(&file)?;
            for replacement in list(&change["replacements"]) {
                let range = bytes_of(&replacement["deletedRegion"], &bytes, in_code_points)?;
                let text = replacement["insertedContent"]["text"].as_str().unwrap_or_default();
                edits.push(Edit::replace(&file, range, text));
            }
        }
        (!edits.is_empty()).then_some(Patch(edits))
    }
}

/// Columns and characters count UTF-16 units, unless the log says otherwise, and never the byte-order mark.
fn bytes_of(region: &Value, bytes: &[u8], in_code_points: bool) -> Option<Range<usize>> {
    let field = |name: &str| index(&region[name]);
    if let Some(start) = field("byteOffset") {
        return Some(start..start.checked_add(field("byteLength").unwrap_or(0))?)
            .filter(|range| range.end <= bytes.len());
    }
    let text = std::str::from_utf8(bytes).ok()?;
    let first = text.len() - text.trim_start_matches('\u{feff}').len();
    let advance = |mut at: usize, mut units: usize| {
        while units > 0 {
            let c = text[at..].chars().next()?;
            at += c.len_utf8();
            units = units.checked_sub(if in_code_points { 1 } else { c.len_utf16() })?;
        }
        Some(at)
    };
    let Some(line) = field("startLine") else {
        let start = advance(first, field("charOffset")?)?;
        return Some(start..advance(start, field("charLength").unwrap_or(0))?);
    };
    let starts = || [first].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1));
    let start_of = |line: usize| starts().nth(line.checked_sub(1)?);
    let last = start_of(field("endLine").unwrap_or(line))?;
    let end = match field("endColumn") {
        Some(column) => advance(last, column.checked_sub(1)?)?,
        None => last + text[last..].lines().next().unwrap_or_default().len(),
    };
    Some(advance(start_of(line)?, field("startColumn").unwrap_or(1).checked_sub(1)?)?..end)
        .filter(|range| range.start <= range.end)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use serde_json::json;

    #[test]
    fn columns_count_utf16_units_after_the_mark() {
        let text = "\u{feff}a\r\n😀 red\r\n";
        let found = |region| &text[bytes_of(&region, text.as_bytes(), false).unwrap()];
        assert_eq!(found(json!({"startLine": 2, "startColumn": 4})), "red");
        assert_eq!(found(json!({"startLine": 1, "endColumn": 2})), "a");
        assert_eq!(found(json!({"charOffset": 3, "charLength": 2})), "😀");
    }

    proptest! {
        #![proptest_config(crate::source::seeded())]
        #[test]
        fn a_region_lies_inside_its_file_or_is_none(text in "[aé😀\r\n]{0,12}", at in prop::array::uniform4(0..6usize)) {
            let region = json!({"startLine": at[0], "startColumn": at[1], "endLine": at[2], "endColumn": at[3]});
            prop_assert!(bytes_of(&region, text.as_bytes(), false).is_none_or(|range| text.get(range).is_some()));
        }
    }
}
