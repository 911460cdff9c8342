//! The evaluators that need nothing but the rendering: structure, completeness, readability and craft.

use super::Metrics;
use crate::assessment::{Assessment, Fault};
use crate::locale::ENGLISH;
use crate::model::{Family, Verdict};
use std::collections::{BTreeMap, HashSet};

/// In different words: saying the same again earns nothing.
const ENOUGH_WORDS: f64 = 150.0;

/// Empty where there is no page. Scores are means over the pages.
pub fn metrics(site: &Assessment) -> Metrics {
    let rendered = site
        .observations
        .iter()
        .filter(|observation| !observation.view.is_check() && observation.view.state().is_none());
    let pages: BTreeMap<_, _> =
        rendered.map(|own| (own.view.page(), &own.craft.readable)).collect();
    if pages.is_empty() {
        return Metrics::new();
    }
    let count = |page: &String, counts: &dyn Fn(&Fault) -> bool| {
        let faults =
            site.faults.iter().filter(|fault| fault.view().page() == page && counts(fault));
        let places = faults.map(|fault| (&fault.sighting.rule, &fault.sighting.element.selector));
        places.collect::<HashSet<_>>().len() as f64
    };
    let is_error = |fault: &Fault| {
        let family = Family::of(&fault.sighting.rule);
        fault.result == Verdict::Fail
            && ![Family::DarkPattern, Family::TokenFidelity].contains(&family)
    };
    let errors = |page| count(page, &is_error);
    let unfinished = |page| {
        let costs = [
            ("completeness/placeholder-text", 5.0),
            ("completeness/dead-form", 10.0),
            ("image-alt", 3.0),
        ];
        let times = |rule: &str| count(page, &|fault| fault.sighting.rule == rule);
        costs.iter().map(|(rule, cost)| cost * times(rule)).sum::<f64>()
    };
    let mean = |scores: Vec<f64>| {
        scores.iter().map(|score| score.max(0.0)).sum::<f64>() / scores.len() as f64
    };
    let aspects = crate::craft::aspects(site);
    let craft = crate::craft::score(&aspects);
    let whole = [
        ("structure_errors", pages.keys().map(|page| errors(page)).fold(0.0, f64::max)),
        ("structure_score", mean(pages.keys().map(|page| 100.0 - 5.0 * errors(page)).collect())),
        ("completeness_score", mean(pages.keys().map(|page| 100.0 - unfinished(page)).collect())),
        ("aeo_score", mean(pages.values().map(|html| readability(html)).collect())),
        ("craft_score", craft),
    ];
    let aspects = aspects.iter().map(|(name, score)| (format!("craft_{name}"), *score));
    whole.into_iter().map(|(name, score)| (name.to_owned(), score)).chain(aspects).collect()
}

/// 40 for an article that Readability extracts, 30 for its text and 30 for its metadata.
fn readability(html: &str) -> f64 {
    let config =
        dom_smoothie::Config { text_mode: dom_smoothie::TextMode::Formatted, ..Default::default() };
    let Ok(mut reader) = dom_smoothie::Readability::new(html, None, Some(config)) else {
        return 0.0;
    };
    let metadata = reader.get_article_metadata(reader.parse_json_ld());
    let is_filler =
        |text: &str| ENGLISH.filler_prose.iter().any(|filler| text.to_lowercase().contains(filler));
    let says = |text: Option<&String>| {
        f64::from(text.is_some_and(|text| !text.trim().is_empty() && !is_filler(text)))
    };
    let credit =
        metadata.byline.as_ref().or(metadata.site_name.as_ref()).or(metadata.image.as_ref());
    let described = 10.0 * (says(Some(&metadata.title)) + says(metadata.excerpt.as_ref()))
        + 5.0 * (says(metadata.lang.as_ref()) + says(credit));
    let text =
        reader.parse().map(|article| article.text_content.to_lowercase()).unwrap_or_default();
    let lines = text.lines().filter(|line| !is_filler(line));
    let words = lines.flat_map(|line| line.split(|c: char| !c.is_alphabetic()));
    let words: HashSet<_> = words.filter(|word| word.len() > 2).collect();
    let fullness = (words.len() as f64 / ENOUGH_WORDS).min(1.0);
    40.0 * (fullness * 5.0).min(1.0) + 30.0 * fullness + described
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn filler_and_repetition_earn_nothing() {
        let page = |more: &str| {
            readability(&format!(
                "<html lang=en><title>Rye</title><article><p>We mill our own flour, and rest the dough for two days.</p>{more}</article>"
            ))
        };
        let plain = page("");
        assert_eq!(page(&"<p>We mill our own flour.</p>".repeat(40)), plain);
        assert_eq!(
            page("<p>Lorem ipsum dolor sit amet, sed do eiusmod tempor incididunt ut labore.</p>"),
            plain
        );
        assert!(
            page("<p>Each loaf bakes before sunrise, over beech wood from nearby hills.</p>")
                > plain
        );
    }
}
