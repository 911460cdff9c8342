//! The results file: one tab-separated row for each attempt.

use crate::model::text::{one_line, shorten};
use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;

pub const BASELINE: &str = "baseline";
pub const NONE: &str = "-";
const COLUMNS: [&str; 6] = ["commit", "score", "status", "constraint", "axis", "description"];
const MOST_BYTES: usize = 16 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    Keep,
    Discard,
    ConstraintFail,
    Crash,
}

impl Fate {
    const ALL: [Self; 4] = [Self::Keep, Self::Discard, Self::ConstraintFail, Self::Crash];

    pub fn name(self) -> &'static str {
        ["keep", "discard", "constraint_fail", "crash"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Row {
    pub commit: String,
    pub score: f64,
    pub status: Fate,
    pub constraint: String,
    pub axis: String,
    pub description: String,
}

impl Row {
    /// Kept, with no commit and no score yet.
    pub(super) fn new(axis: &str, description: &str) -> Self {
        let (commit, constraint) = (NONE.into(), NONE.into());
        let (axis, description) = (axis.into(), description.into());
        Self { commit, score: 0.0, status: Fate::Keep, constraint, axis, description }
    }

    pub fn is_baseline(&self) -> bool {
        self.axis == BASELINE
    }

    /// That of its commit.
    pub fn subject(&self) -> String {
        format!("design({}): {}", self.axis, self.description)
    }
}

/// One cell's worth of text, which no spreadsheet takes for a formula or a quotation.
pub fn cell(text: &str) -> String {
    let line = shorten(&one_line(&crate::system::secrets::mask(text)), 240);
    match line.chars().next() {
        None => NONE.into(),
        Some('=' | '+' | '-' | '@' | '"') if line != NONE => format!("'{line}"),
        _ => line,
    }
}

pub fn write(rows: &[Row], metric: &str) -> String {
    let line = |Row { commit, score, status, constraint, axis, description }: &Row| {
        format!("{commit}\t{score:.6}\t{}\t{constraint}\t{axis}\t{description}\n", status.name())
    };
    let header = COLUMNS.map(|name| if name == "score" { cell(metric) } else { name.into() });
    header.join("\t") + "\n" + &rows.iter().map(line).collect::<String>()
}

/// `file` names the source in errors.
pub fn read(file: &str, bytes: &[u8]) -> Result<Vec<Row>> {
    let megabytes = MOST_BYTES >> 20;
    ensure!(bytes.len() <= MOST_BYTES, "{file} is larger than {megabytes} MB; start a new `tag`");
    let text = crate::config::decode(bytes)
        .with_context(|| format!("{file} is not text; save it as tab-separated UTF-8"))?;
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let numbered = (1..).zip(text.lines().map(cells));
    let mut lines = numbered.filter(|(_, cells)| cells.iter().any(|cell| !cell.is_empty()));
    let Some((_, header)) = lines.next() else { return Ok(Vec::new()) };
    let named = COLUMNS.map(|name| header.iter().position(|cell| cell.eq_ignore_ascii_case(name)));
    // The score's column is named for the metric.
    let other =
        (0..header.len()).find(|&index| !named.contains(&Some(index)) && !header[index].is_empty());
    let [Some(commit), _, Some(status), Some(constraint), Some(axis), Some(description)] = named
    else {
        bail!(
            "{file}:1: the header must have the tab-separated columns commit, the metric, status, constraint, axis and description"
        );
    };
    let score = named[1].or(other);
    let score =
        score.with_context(|| format!("{file}:1: the header has no column for the metric"))?;
    let row = |(number, cells): (usize, Vec<String>)| {
        let at = |index: usize| cell(cells.get(index).map_or("", String::as_str));
        let written = cells.get(score).map_or(String::new(), |text| text.replace(',', "."));
        let value = written.parse().ok().filter(|score: &f64| score.is_finite());
        let fate = Fate::ALL.into_iter().find(|fate| fate.name().eq_ignore_ascii_case(&at(status)));
        Ok(Row {
            status: fate.with_context(|| format!("{file}:{number}: `{}` is not a status; use keep, discard, constraint_fail or crash", at(status)))?,
            score: value.with_context(|| format!("{file}:{number}: `{written}` is not a score; mend or remove the row"))?,
            commit: at(commit), constraint: at(constraint), axis: at(axis).to_lowercase(), description: at(description),
        })
    };
    lines.map(row).collect()
}

/// A spreadsheet puts quotes around some cells, and doubles those inside.
fn cells(line: &str) -> Vec<String> {
    let unquoted = |cell: &str| {
        let inner = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        inner.map_or(cell.to_owned(), |inner| inner.replace("\"\"", "\""))
    };
    line.split('\t').map(|cell| unquoted(cell.trim())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::source::seeded())]
        #[test]
        fn any_description_stays_one_cell_even_through_a_spreadsheet(text in "[a=é\"'@ \t\r\n-]{0,12}", score in -500..500) {
            let row = Row { commit: "a1b2c3d".into(), score: f64::from(score) / 4.0, status: Fate::Discard, constraint: NONE.into(), axis: "color".into(), description: cell(&text) };
            let written = write(std::slice::from_ref(&row), "size");
            let quoted = |line: &str| line.split('\t').map(|cell| format!("\"{}\"\t", cell.replace('"', "\"\""))).collect::<String>() + "\r\n\t\t\r\n";
            for saved in [format!("\u{feff}{}", written.lines().map(quoted).collect::<String>()), written] {
                prop_assert_eq!(read("f", saved.as_bytes()).unwrap(), std::slice::from_ref(&row));
            }
        }
    }

    #[test]
    fn nan_is_no_score() {
        let table =
            b"commit\tsize\tstatus\tconstraint\taxis\tdescription\na\tNaN\tkeep\t-\tcolor\tx";
        let error = read("f", table).unwrap_err();
        assert!(error.to_string().starts_with("f:2: `NaN` is not a score"));
    }
}
