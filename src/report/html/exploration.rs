//! The page for an exploration.

use super::parts::{diff, list, page, said, section, slider};
use crate::loops::explore::Exploration;
use crate::model::text::count;
use crate::report::exploration::{COLUMNS, cells, headline, progress, records};
use crate::system::secrets::mask;
use maud::{Markup, html};

pub fn exploration(run: &Exploration, changes: &str) -> String {
    let attempts = run.rows[run.rows.len() - run.attempts..].iter().map(|row| {
        let pictures = run.pictures.iter().find(|(subject, _)| *subject == row.subject());
        html! {
            p { b { (row.axis) } (format!(", {}, {:.2}", row.status.name().replace('_', " "), row.score)) }
            (said(&row.description))
            (slider(pictures.map(|own| &own.1), &run.album))
        }
    });
    let axes = records(run).into_iter().map(|record| {
        let filled = COLUMNS.iter().zip(cells(&record)).skip(1).filter(|own| !own.1.is_empty());
        let facts: Vec<_> = filled.map(|(name, cell)| format!("{name}: {cell}")).collect();
        html! { p { b { (record.axis) } } p { (mask(&facts.join(" · "))) } }
    });
    let body = html! {
        p { b { (mask(&headline(run))) } }
        (section("Score", chart(&progress(run))))
        (section("Attempts", list(attempts)))
        (section("By axis", list(axes)))
        (section("Diff", diff(changes)))
    };
    page("design-loop exploration", body)
}

fn chart(scores: &[f64]) -> Markup {
    let [first, .., last] = scores else { return html! {} };
    let low = scores.iter().copied().fold(f64::MAX, f64::min);
    let range = scores.iter().map(|score| score - low).fold(1e-9, f64::max);
    let point = |(index, score): (usize, &f64)| {
        let x = 10.0 + 580.0 * index as f64 / (scores.len() - 1) as f64;
        format!("{x:.1},{:.1} ", 190.0 - 180.0 * (score - low) / range)
    };
    html! { figure {
        svg viewBox="0 0 600 200" role="img" aria-label="The best score by iteration" {
            polyline points=(scores.iter().enumerate().map(point).collect::<String>()) {}
        }
        figcaption { (format!("From {first:.2} to {last:.2} in {}.", count(scores.len() - 1, "iteration"))) }
    } }
}
