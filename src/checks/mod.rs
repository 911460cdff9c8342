//! Outside checks: what they print, as observations like those of pages; and the numbers of a spec.

mod fields;
mod items;
pub mod numbers;
mod python;
mod sarif;
mod spec_values;

use crate::config::{Check, CheckFormat};
use crate::model::{Verdict, View};
use crate::observation::{Item, Observation, Record};
use crate::source::Tree;
use crate::system::process::Printed;
use fields::Place;
pub use fields::plain;
use serde_json::Value;
use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

const MOST_ITEMS: usize = 50_000;

/// `taken` holds the ids of earlier checks' items, and gets this one's.
pub fn observation(
    check: &Check,
    printed: &Printed,
    tree: &Tree,
    folder: &Path,
    taken: &mut HashSet<String>,
) -> Observation {
    let (items, failure) = match read(check, printed, &Place { tree, folder }) {
        Ok(items) => (items, None),
        Err(why) => (Vec::new(), Some(why)),
    };
    let distinct = |mut item: Item| {
        if !taken.insert(item.id.clone()) {
            item.id = plain(&format!("{}:{}", check.name, item.id));
        }
        Arc::new(item)
    };
    assemble(View::of_check(&check.name), items.into_iter().map(distinct).collect(), failure)
}

fn assemble(view: View, items: Vec<Arc<Item>>, failure: Option<String>) -> Observation {
    Record { items, failure, ..Record::empty(view) }.into()
}

/// With each of these earlier items as one that cannot be verified.
pub fn with_vanished<'a>(
    observation: &Observation,
    vanished: impl Iterator<Item = &'a Arc<Item>>,
) -> Arc<Observation> {
    let unverified = vanished.map(|item| {
        Arc::new(Item {
            id: item.id.clone(),
            rule: item.rule.clone(),
            result: Some(Verdict::CannotVerify),
            message: format!("{} has vanished from its check", item.id),
            measured: None,
            location: None,
            help_url: None,
            remedy: crate::observation::Remedy::Open,
            is_measurement: false,
            ..**item
        })
    });
    let items = observation.items.iter().cloned().chain(unverified).collect();
    Arc::new(assemble(observation.view.clone(), items, None))
}

fn read(check: &Check, printed: &Printed, place: &Place) -> Result<Vec<Item>, String> {
    let parse = || {
        let text = crate::config::decode(&printed.stdout).filter(|text| !text.trim().is_empty());
        let text = text.ok_or("it printed nothing")?;
        // A log may come first, as from `npm run`.
        let start = text.find("\n{").filter(|_| !text.trim_start().starts_with('{')).unwrap_or(0);
        let report: Value = serde_json::from_str(&text[start..])
            .map_err(|error| format!("it printed broken JSON ({error})"))?;
        match check.format {
            CheckFormat::Items => items::read(&report, place),
            CheckFormat::Sarif => sarif::read(&report, place),
        }
    };
    let has_finding = |items: &[Item]| items.iter().any(|item| item.result.is_some());
    match (parse(), &printed.failure) {
        (Ok(items), _) if items.len() > MOST_ITEMS => {
            Err(format!("it printed more than {MOST_ITEMS} items"))
        }
        // Checkers exit with an error when they find something.
        (Ok(items), Some(_)) if printed.is_whole && has_finding(&items) => Ok(items),
        (_, Some(failure)) => Err(failure.clone()),
        (Ok(items), None) => Ok(items),
        (Err(why), None) => Err(format!("`{}` gave no result: {why}", check.command)),
    }
}
