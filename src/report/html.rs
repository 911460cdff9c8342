//! One self-contained HTML page for a run.

use super::advice::{self, Setting};
use super::summary::effort;
use super::summary::notes;
use super::{Reader, exploration, spread, tally};
use crate::loops::explore::Exploration;
use crate::loops::fix::Album;
use crate::model::text::count;
use crate::model::{Area, Finding, Outcome, Pictures, Verdict, View};
use crate::rules::Assessment;
use base64::Engine;
use std::collections::{BTreeMap, BTreeSet};

const MOST_SCREENSHOTS: usize = 12;
const MOST_BOXES: usize = 150;
const MOST_FINDINGS: usize = 1000;
const LONGEST_DIFF: usize = 500_000;

/// What the page shows besides the outcome.
#[derive(Default)]
pub struct Exhibits {
    shots: Vec<Shot>,
    album: Album,
    diff: String,
}

struct Shot {
    view: View,
    png: Vec<u8>,
    /// Each with its finding's id.
    boxes: Vec<(String, Area)>,
}

impl Exhibits {
    /// What is left in the final tree, and what was changed since `start`.
    pub fn of_loop(finished: &crate::loops::fix::Finished, start: &crate::source::Tree) -> Self {
        let of_end = |end: &crate::engine::MeasuredTree| Self {
            album: finished.album.clone(),
            diff: end.tree.diff_since(start),
            ..Self::of(&end.assessment)
        };
        finished.end.as_ref().map(of_end).unwrap_or_default()
    }

    /// The views with the most findings that count.
    pub fn of(site: &Assessment) -> Self {
        let mut views: BTreeMap<_, (_, Vec<_>)> = BTreeMap::new();
        for fault in
            site.faults.iter().filter(|fault| fault.new && !fault.waived && !fault.is_page_wide())
        {
            let area = fault.problem().element.area;
            views
                .entry(&fault.snapshot.view)
                .or_insert((&fault.snapshot, Vec::new()))
                .1
                .extend((area.right > area.left.max(0.0)).then(|| (fault.finding.clone(), area)));
        }
        let mut views: Vec<_> =
            views.into_values().filter(|(_, boxes)| !boxes.is_empty()).collect();
        views.sort_by_cached_key(|(_, boxes)| {
            std::cmp::Reverse(boxes.iter().map(|own| &own.0).collect::<BTreeSet<_>>().len())
        });
        let shots = views.into_iter().filter_map(|(snapshot, boxes)| {
            Some(Shot {
                view: snapshot.view.clone(),
                png: std::fs::read(snapshot.page.photo.as_ref()?).ok()?,
                boxes,
            })
        });
        Self { shots: shots.take(MOST_SCREENSHOTS).collect(), ..Self::default() }
    }
}

fn escape(text: &str) -> String {
    crate::system::secrets::mask(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// Text of pages is set as a sample, so that this page does not seem to say it.
fn sample(text: &str) -> String {
    format!("<code>{}</code>", escape(text))
}

fn size_of(png: &[u8]) -> (u32, u32) {
    png::Decoder::new(std::io::Cursor::new(png))
        .read_header_info()
        .map_or((1, 1), |info| (info.width, info.height))
}

fn image(png: &[u8], alt: &str) -> String {
    let (width, height) = size_of(png);
    format!(
        r#"<img alt="{}" width="{width}" height="{height}" src="data:image/png;base64,{}">"#,
        escape(alt),
        base64::engine::general_purpose::STANDARD.encode(png)
    )
}

fn page(title: &str, body: &str) -> String {
    let (style, script, title) =
        (include_str!("html/report.css"), include_str!("html/report.js"), escape(title));
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{title}</title>
<style>{style}</style>
</head>
<body>
<main>
<h1>{title}</h1>
{body}
</main>
<script>{script}</script>
</body>
</html>
"#
    )
}

fn section(title: &str, content: &str) -> String {
    if content.is_empty() {
        String::new()
    } else {
        format!("<section>\n<h2>{title}</h2>\n{content}\n</section>\n")
    }
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    let items: String = items.into_iter().map(|item| format!("<li>{item}</li>\n")).collect();
    if items.is_empty() { items } else { format!("<ul class=\"cards\">{items}</ul>") }
}

fn slider(pictures: Option<&Pictures>, album: &Album) -> String {
    let find = |path: &str| album.get(path.rsplit('/').next()?);
    let Some((before, after)) = pictures.and_then(|pair| find(&pair.before).zip(find(&pair.after)))
    else {
        return String::new();
    };
    format!(
        r#"<div class="compare"><div class="pair">{}{}</div><label>Before <input type="range" value="50"> After</label></div>"#,
        image(after, "After the change"),
        image(before, "Before the change")
    )
}

fn diff(text: &str) -> String {
    let line = |line: &str| match line.as_bytes().first() {
        Some(b'+') => format!("<ins>{}</ins>\n", escape(line)),
        Some(b'-') => format!("<del>{}</del>\n", escape(line)),
        _ => escape(line) + "\n",
    };
    let lines: String = crate::model::text::shorten(text, LONGEST_DIFF).lines().map(line).collect();
    if lines.is_empty() { lines } else { format!("<pre><code>{lines}</code></pre>") }
}

fn kind(result: Verdict) -> &'static str {
    ["failure", "warning", "to check by eye"][result as usize]
}

fn finding(number: usize, finding: &Finding) -> String {
    let place = finding.location.as_ref().map(|at| format!(" at {}", sample(&at.to_string())));
    let source = finding.excerpt.as_ref().map(|own| {
        format!(
            "<pre><code>{}<mark>{}</mark>{}</code></pre>",
            escape(&own.before),
            escape(&own.marked),
            escape(&own.after)
        )
    });
    let example = finding.example().map(|own| {
        format!(
            "<p>{} on {} {}</p>",
            sample(&own.selector),
            sample(&own.view.page),
            spread(finding).unwrap_or_default()
        )
    });
    format!(
        r#"<li data-finding="{number}" data-kind="{0}" data-rule="{1}"><p><b>{number}. {1}</b>, {0}{2}</p><p class="said">{3}</p>{4}{5}{6}</li>"#,
        kind(finding.result),
        escape(&finding.rule),
        place.unwrap_or_default(),
        sample(&finding.message),
        source.unwrap_or_default(),
        example.unwrap_or_default(),
        finding
            .why
            .as_ref()
            .map(|why| format!("<p class=\"said\">{}</p>", sample(why)))
            .unwrap_or_default(),
    )
}

fn shot(shot: &Shot, findings: &[&Finding], is_open: bool) -> String {
    let (width, height) = size_of(&shot.png);
    let mark = |(id, area): &(String, Area)| {
        let (number, own) = findings.iter().enumerate().find(|(_, own)| own.id == *id)?;
        let (x, y) = (100.0 / width as f32, 100.0 / height as f32);
        let place = format!(
            "left:{:.2}%;top:{:.3}%;width:{:.2}%;height:{:.3}%",
            area.left * x,
            area.top * y,
            (area.right - area.left) * x,
            (area.bottom - area.top) * y
        );
        Some(format!(
            r#"<span data-box="{}" data-kind="{}" style="{place}" title="{}"></span>"#,
            number + 1,
            kind(own.result),
            escape(&own.rule)
        ))
    };
    let (boxes, name) = (
        shot.boxes.iter().filter_map(mark).take(MOST_BOXES).collect::<String>(),
        format!("{} at {}, {}", shot.view.page, shot.view.viewport, shot.view.color_scheme.name()),
    );
    format!(
        r#"<details{}><summary>{}</summary><div class="shot">{}{boxes}</div></details>"#,
        if is_open { " open" } else { "" },
        escape(&name),
        image(&shot.png, &name)
    )
}

fn filters(findings: &[&Finding]) -> String {
    let choice = |name: &str, label: &str, values: BTreeSet<&str>| {
        let options: String =
            values.iter().map(|value| format!("<option>{}</option>", escape(value))).collect();
        format!(
            r#"<label>{label} <select name="{name}"><option value="">all</option>{options}</select></label>"#
        )
    };
    let (kinds, rules) = (
        findings.iter().map(|own| kind(own.result)).collect(),
        findings.iter().map(|own| own.rule.as_str()).collect(),
    );
    format!(
        r#"<div class="filters">{}{}<label>Text <input type="search" name="text"></label><output></output></div>"#,
        choice("kind", "Result", kinds),
        choice("rule", "Rule", rules)
    )
}

pub fn outcome(outcome: &Outcome, exhibits: &Exhibits, reader: Reader) -> String {
    let findings: Vec<_> =
        outcome.findings.iter().filter(|own| own.new).take(MOST_FINDINGS).collect();
    let cut = outcome.findings.iter().filter(|own| own.new).count() - findings.len();
    let said = |line: String| format!("<p class=\"said\">{}</p>\n", sample(&line));
    let setting = |own: Option<Setting>| {
        own.map(|Setting { lead, yaml }| {
            format!("<p>{lead}</p><pre><code>{}</code></pre>", escape(&yaml))
        })
        .unwrap_or_default()
    };
    let lead: String = [advice::next_step(outcome, reader)]
        .into_iter()
        .chain(outcome.reason.clone())
        .map(said)
        .collect();
    let more = (cut > 0).then(|| format!("The JSON report has {}.", count(cut, "more finding")));
    let about: String = advice::how_found(outcome)
        .into_iter()
        .chain(notes(outcome))
        .chain(more)
        .map(said)
        .collect();
    let unopened =
        advice::unopened(outcome).map(|own| sample(&format!("{}: {}", own.route, own.reason)));
    let changes = outcome.changes.iter().map(|change| {
        let measures =
            change.measures().map(|measures| format!(" ({measures})")).unwrap_or_default();
        format!(
            "<p><b>{}</b> in {}</p><p class=\"said\">{}</p>{}{}",
            escape(&change.rule),
            sample(&change.files.join(", ")),
            sample(&format!("{}{measures}{}", change.description, change.caveat())),
            slider(change.pictures.as_ref(), &exhibits.album),
            change
                .speech
                .as_ref()
                .map(|own| {
                    format!(
                        "<p>A screen reader said {}, and now says {}.</p>",
                        sample(&own.before),
                        sample(&own.after)
                    )
                })
                .unwrap_or_default()
        )
    });
    let unseen = outcome
        .pages
        .iter()
        .filter_map(|own| Some(sample(&format!("{}: {}", own.path, own.reason.as_ref()?))));
    let cards: String =
        findings.iter().enumerate().map(|(index, own)| finding(index + 1, own)).collect();
    let shots: String = exhibits
        .shots
        .iter()
        .enumerate()
        .map(|(index, own)| shot(own, &findings, index == 0))
        .collect();
    let listed = if findings.is_empty() {
        cards
    } else {
        format!(
            "{}<div class=\"split\"><ul class=\"cards\">{cards}</ul><div>{shots}</div></div>",
            filters(&findings)
        )
    };
    let take = advice::beside_changes(outcome, reader).map(said).unwrap_or_default();
    let mut open_and_fixed =
        [section("Findings", &listed), section("Changes made", &(take + &list(changes)))];
    // With no failure left, taking the fixes is what there is to do.
    if outcome.open(Verdict::Fail).next().is_none() {
        open_and_fixed.reverse();
    }
    let sections = [
        section("Next step", &lead),
        section("Not measured", &(list(unseen) + &setting(advice::to_leave_out(outcome)))),
        open_and_fixed.concat(),
        section("Routes not opened", &(list(unopened) + &setting(advice::to_open(outcome)))),
        section("About this run", &about),
        section("Diff", &diff(&exhibits.diff)),
    ];
    page(
        &format!("design-loop: {}", outcome.status.name().replace('_', " ")),
        &format!("<p><b>{}</b> ({})</p>\n{}", tally(outcome), effort(outcome), sections.concat()),
    )
}

fn chart(scores: &[f64]) -> String {
    let (low, high) = scores
        .iter()
        .fold((f64::MAX, f64::MIN), |(low, high), &score| (low.min(score), high.max(score)));
    let point = |(index, score): (usize, &f64)| {
        format!(
            "{:.1},{:.1} ",
            10.0 + 580.0 * index as f64 / (scores.len() - 1) as f64,
            190.0 - 180.0 * (score - low) / (high - low).max(1e-9)
        )
    };
    match scores {
        [first, .., last] => format!(
            r#"<figure><svg viewBox="0 0 600 200" role="img" aria-label="The best score by iteration"><polyline points="{}"/></svg><figcaption>From {first:.2} to {last:.2} in {}.</figcaption></figure>"#,
            scores.iter().enumerate().map(point).collect::<String>(),
            count(scores.len() - 1, "iteration")
        ),
        _ => String::new(),
    }
}

pub fn exploration(run: &Exploration, changes: &str) -> String {
    let attempts = run.rows[run.rows.len() - run.attempts..].iter().map(|row| {
        let pictures =
            run.pictures.iter().find(|(subject, _)| *subject == row.subject()).map(|own| &own.1);
        format!(
            "<p><b>{}</b>, {}, {:.2}</p><p class=\"said\">{}</p>{}",
            escape(&row.axis),
            row.status.name().replace('_', " "),
            row.score,
            sample(&row.description),
            slider(pictures, &run.album)
        )
    });
    let axes = exploration::records(run).into_iter().map(|record| {
        let cells = exploration::COLUMNS
            .iter()
            .zip(exploration::cells(&record))
            .skip(1)
            .filter(|(_, cell)| !cell.is_empty());
        format!(
            "<p><b>{}</b></p><p>{}</p>",
            record.axis,
            cells
                .map(|(name, cell)| format!("{name}: {}", escape(&cell)))
                .collect::<Vec<_>>()
                .join(" · ")
        )
    });
    let sections = [
        section("Score", &chart(&exploration::progress(run))),
        section("Attempts", &list(attempts)),
        section("By axis", &list(axes)),
        section("Diff", &diff(changes)),
    ];
    page(
        "design-loop exploration",
        &format!("<p><b>{}</b></p>{}", escape(&exploration::headline(run)), sections.concat()),
    )
}
