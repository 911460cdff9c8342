//! The page for a review or a fix.

use super::exhibits::{Exhibits, Shot};
use super::parts::{diff, image, list, page, said, sample, section, size_of, slider};
use crate::model::text::{count, name_of};
use crate::model::{Area, Change, Finding, Outcome, Verdict};
use crate::report::advice::{self, Setting};
use crate::report::summary::{Reader, effort, notes, spread, tally};
use crate::system::secrets::mask;
use maud::{Markup, html};
use std::collections::BTreeSet;

const MOST_BOXES: usize = 150;
const MOST_FINDINGS: usize = 1000;

pub fn outcome(outcome: &Outcome, exhibits: &Exhibits, reader: Reader) -> String {
    let new = || outcome.findings.iter().filter(|own| own.new);
    let findings: Vec<_> = new().take(MOST_FINDINGS).collect();
    let cut = new().count() - findings.len();
    let more = (cut > 0).then(|| format!("The JSON report has {}.", count(cut, "more finding")));
    let about = advice::how_found(outcome).into_iter().chain(notes(outcome)).chain(more);
    let reasons = outcome.pages.iter().filter_map(|own| Some((&own.path, own.reason.as_ref()?)));
    let unseen = reasons.map(|(path, reason)| sample(&format!("{path}: {reason}")));
    let unopened =
        advice::unopened(outcome).map(|own| sample(&format!("{}: {}", own.route, own.reason)));
    let open = html! { @if !findings.is_empty() {
        (filters(&findings))
        .split {
            ul.cards { @for (index, own) in findings.iter().enumerate() { (finding(index + 1, own)) } }
            div { @for (index, own) in exhibits.shots.iter().enumerate() { (shot(own, &findings, index == 0)) } }
        }
    } };
    let fixed = html! {
        @if let Some(take) = advice::beside_changes(outcome, reader) { (said(&take)) }
        (list(outcome.changes.iter().map(|own| change(own, exhibits))))
    };
    let (open, fixed) = (section("Findings", open), section("Changes made", fixed));
    let body = html! {
        p { b { (tally(outcome)) } " (" (effort(outcome)) ")" }
        (section("Next step", html! {
            (said(&advice::next_step(outcome, reader))) @if let Some(reason) = &outcome.reason { (said(reason)) }
        }))
        (section("Not measured", html! { (list(unseen)) (setting(advice::to_leave_out(outcome))) }))
        // With no failure left, taking the fixes is what there is to do.
        @if outcome.open(Verdict::Fail).next().is_some() { (open) (fixed) } @else { (fixed) (open) }
        (section("Routes not opened", html! { (list(unopened)) (setting(advice::to_open(outcome))) }))
        (section("About this run", html! { @for line in about { (said(&line)) } }))
        (section("Diff", diff(&exhibits.diff)))
    };
    page(&format!("design-loop: {}", outcome.status.name().replace('_', " ")), body)
}

fn kind(result: Verdict) -> &'static str {
    ["failure", "warning", "to check by eye"][result as usize]
}

fn setting(setting: Option<Setting>) -> Markup {
    html! { @if let Some(Setting { lead, yaml }) = setting { p { (lead) } pre { (sample(&yaml)) } } }
}

fn change(change: &Change, exhibits: &Exhibits) -> Markup {
    let measures = change.measures().map(|own| format!(" ({own})")).unwrap_or_default();
    html! {
        p { b { (mask(&change.rule)) } " in " (sample(&change.files.join(", "))) }
        (said(&format!("{}{measures}{}", change.description, change.caveat())))
        (slider(change.pictures.as_ref(), &exhibits.album))
        @if let Some(own) = &change.speech {
            p { "A screen reader said " (sample(&own.before)) ", and now says " (sample(&own.after)) "." }
        }
    }
}

fn finding(number: usize, finding: &Finding) -> Markup {
    let (kind, rule) = (kind(finding.result), mask(&finding.rule));
    html! { li data-finding=(number) data-kind=(kind) data-rule=(rule) {
        p { b { (number) ". " (rule) } ", " (kind) @if let Some(at) = &finding.location { " at " (sample(&at.to_string())) } }
        (said(&finding.message))
        @if let Some(own) = &finding.excerpt {
            pre { code { (mask(&own.before)) mark { (mask(&own.marked)) } (mask(&own.after)) } }
        }
        @if let Some(own) = finding.example() {
            p { (sample(&own.selector)) " on " (sample(own.view.page())) " " (spread(finding).unwrap_or_default()) }
        }
        @if let Some(way) = finding.way() { (said(&way)) }
        @if let Some(why) = &finding.why { (said(why)) }
    } }
}

fn shot(Shot { view, png, boxes }: &Shot, findings: &[&Finding], is_open: bool) -> Markup {
    let (width, height) = size_of(png);
    let (x, y) = (100.0 / width as f32, 100.0 / height as f32);
    let mark = |(id, area): &(String, Area)| {
        let (index, own) = findings.iter().enumerate().find(|(_, own)| own.id == *id)?;
        let (left, top) = (area.left * x, area.top * y);
        let (width, height) = (area.right * x - left, area.bottom * y - top);
        let place = format!("left:{left:.2}%;top:{top:.3}%;width:{width:.2}%;height:{height:.3}%");
        let (kind, rule) = (kind(own.result), mask(&own.rule));
        Some(html! { span data-box=(index + 1) data-kind=(kind) style=(place) title=(rule) {} })
    };
    let scheme = name_of(view.environment.color_scheme);
    let name = format!("{} at {}, {scheme}", view.page(), view.viewport());
    html! { details open[is_open] {
        summary { (mask(&name)) }
        .shot { (image(png, &name)) @for own in boxes.iter().filter_map(mark).take(MOST_BOXES) { (own) } }
    } }
}

fn filters(findings: &[&Finding]) -> Markup {
    let choice = |name: &str, label: &str, values: BTreeSet<&str>| {
        html! { label {
            (label) " "
            select name=(name) { option value="" { "all" } @for value in values { option { (mask(value)) } } }
        } }
    };
    html! { .filters {
        (choice("kind", "Result", findings.iter().map(|own| kind(own.result)).collect()))
        (choice("rule", "Rule", findings.iter().map(|own| own.rule.as_str()).collect()))
        label { "Text " input type="search" name="text"; }
        output {}
    } }
}
