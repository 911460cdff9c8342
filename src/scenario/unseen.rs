//! What a change did that no view showed: markup that was never drawn, and states that are gone.

use crate::model::text::{count, some_of};
use crate::model::{Diff, Finding, Gap, Location};
use crate::observation::{Extent, Observation, Visible};
use crate::source::{Document, Tag, Templates};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

/// They have no box of their own, or a browser draws them its own way.
const UNDRAWN: &str = "html head body meta title link base script style template slot noscript source track param \
    option optgroup datalist area map br wbr col colgroup defs symbol desc metadata lineargradient radialgradient stop \
    clippath mask filter pattern marker";
/// In the path of a file that is no part of any page.
const NOT_SHIPPED: [&str; 5] = [".test.", ".spec.", ".stories.", "__tests__/", "__mocks__/"];

/// A finding for each file with changed markup that no view showed.
pub fn changed_markup(
    observations: &[Arc<Observation>],
    templates: Option<&Templates>,
    diff: &Diff,
) -> Vec<Finding> {
    let mut files: BTreeMap<String, (Arc<Document>, HashSet<usize>)> = BTreeMap::new();
    let (mut forwarding, mut page_of) = (HashSet::new(), HashMap::new());
    let templates = templates.into_iter().flat_map(Templates::documents);
    for document in templates.filter(|own| {
        diff.0.contains_key(&own.served)
            && !own.is_scene()
            && !NOT_SHIPPED.iter().any(|part| own.served.contains(part))
    }) {
        files.insert(document.served.clone(), (document.clone(), HashSet::new()));
    }
    for observation in observations {
        for tag in observation.outlook.shown.iter().filter_map(|stamp| observation.tag(stamp)) {
            let Some(file) = &tag.document.source else { continue };
            forwarding.extend(tag.is_component.then(|| tag.name.clone()));
            page_of.entry(file.clone()).or_insert(observation.view.page());
            files
                .entry(file.clone())
                .or_insert((tag.document.clone(), HashSet::new()))
                .1
                .insert(tag.index);
        }
    }
    let finding = |(file, (document, shown)): (&String, &(Arc<Document>, HashSet<usize>))| {
        let markup = Markup::of(document, shown, &forwarding);
        let lines = markup.unseen_lines(&diff.0.get(file)?.added);
        let message =
            format!("No view showed the markup that changed in {file}, at {}", in_words(&lines));
        let page = page_of.get(file).map_or("/", |page| page);
        let why = format!(
            "Look at it yourself, or add a scenario that shows it: `scenarios: [{{name: NAME, page: \"{page}\", steps: [{{click: text/WORDS}}]}}]`"
        );
        Some(Gap::Markup.finding(file, message, why, Some(Location::new(file, *lines.first()?))))
    };
    files.iter().filter(|(file, _)| diff.0.contains_key(*file)).filter_map(finding).collect()
}

/// "lines 3 to 5, 9".
fn in_words(lines: &BTreeSet<u32>) -> String {
    let lines = Vec::from_iter(lines.iter().copied());
    let run = |run: &[u32]| match run {
        [first, .., last] => format!("{first} to {last}"),
        _ => run[0].to_string(),
    };
    let runs: Vec<_> = lines.chunk_by(|a, b| a + 1 == *b).map(run).collect();
    format!("line{} {}", if lines.len() == 1 { "" } else { "s" }, some_of(&runs, 8))
}

struct Markup<'a> {
    document: &'a Document,
    /// For each tag, whether it was seen; `None` where that cannot be told, or does not matter.
    seen: Vec<Option<bool>>,
}

pub(super) fn end_of(tag: &Tag) -> usize {
    tag.closing.as_ref().map_or(tag.range.end, |closing| closing.end)
}

pub(super) fn is_undrawn(document: &Document, tag: &Tag) -> bool {
    let kind = tag.attribute("type").and_then(|own| own.value.as_ref());
    (!tag.is_component
        && UNDRAWN.split_whitespace().any(|name| name.eq_ignore_ascii_case(&tag.name)))
        || kind.is_some_and(|own| document.text(own) == "hidden")
}

impl<'a> Markup<'a> {
    /// A component leaves a stamp only if it hands its attributes on, as those in `forwarding` were seen to.
    fn of(document: &'a Document, shown: &HashSet<usize>, forwarding: &HashSet<String>) -> Self {
        let tags = &document.tags;
        let mut around: Vec<usize> = Vec::new();
        let mut seen: Vec<Option<bool>> = Vec::new();
        let is_undrawn = |tag: &Tag| is_undrawn(document, tag);
        for (index, tag) in tags.iter().enumerate() {
            around.retain(|&outer| end_of(&tags[outer]) > tag.range.start);
            let mut inside =
                (index..tags.len()).take_while(|&inner| tags[inner].range.start < end_of(tag));
            let is_in_undrawn = around.iter().any(|&outer| {
                is_undrawn(&tags[outer])
                    && !["html", "body", "template", "slot"].contains(&tags[outer].name.as_str())
            });
            seen.push(match () {
                () if is_undrawn(tag) || is_in_undrawn => None,
                () if inside.any(|inner| shown.contains(&inner)) => Some(true),
                () if tag.takes_stamp()
                    && (!tag.is_component || forwarding.contains(&tag.name)) =>
                {
                    Some(false)
                }
                () => around.last().and_then(|&outer| seen[outer]),
            });
            around.push(index);
        }
        // A file of which nothing was drawn, though something could have been.
        if shown.is_empty() && seen.contains(&Some(false)) {
            let components = tags.iter().zip(&mut seen).filter(|(tag, _)| tag.is_component);
            components.for_each(|(_, seen)| *seen = Some(false));
        }
        Self { document, seen }
    }

    fn unseen_lines(&self, added: &BTreeSet<u32>) -> BTreeSet<u32> {
        let (tags, mut start) = (&self.document.tags, 0);
        let mut unseen = BTreeSet::new();
        for (number, line) in (1..).zip(self.document.bytes.split_inclusive(|&byte| byte == b'\n'))
        {
            let (from, to) = (start, start + line.len());
            start = to;
            let text = line.trim_ascii();
            let is_comment = ["</", "<!--", "//", "/*", "{/*"]
                .iter()
                .any(|own| text.starts_with(own.as_bytes()));
            if !added.contains(&number) || is_comment || text.iter().all(u8::is_ascii_punctuation) {
                continue;
            }
            let earlier = 0..tags.partition_point(|tag| tag.range.start < to);
            let mut on_line = earlier.clone().filter(|&at| tags[at].range.end > from).peekable();
            let is_unseen = |at: usize| self.seen[at] == Some(false);
            let holder = || earlier.clone().rfind(|&at| end_of(&tags[at]) > from);
            if if on_line.peek().is_some() {
                on_line.any(is_unseen)
            } else {
                holder().is_some_and(is_unseen)
            } {
                unseen.insert(number);
            }
        }
        unseen
    }
}

/// The states that the base had, and whose content no view of the head shows.
pub fn lost_states(
    base: &[Arc<Observation>],
    head: &[Arc<Observation>],
    untried: &BTreeSet<Vec<String>>,
) -> Option<Finding> {
    fn content(own: &Arc<Observation>) -> impl Iterator<Item = &Visible> {
        own.page.content.iter().map(|own| &own.what).filter(|what| what.is_text)
    }
    let shown: HashSet<_> = head.iter().flat_map(content).map(|what| &what.label).collect();
    let ids: HashSet<_> = head.iter().filter_map(|own| Some(&own.view.state()?.id)).collect();
    let extent = |own: &Arc<Observation>| own.arrival.as_ref().map(|own| own.change.extent);
    let lost = |old: &Arc<Observation>| {
        let (state, rest) =
            (old.view.state().filter(|state| !ids.contains(&state.id))?, old.view.rest());
        if (1..=state.steps.len()).any(|taken| untried.contains(&state.steps[..taken])) {
            return None;
        }
        head.iter().find(|own| own.view == rest && own.failure.is_none())?;
        let is_on_the_way = |own: &&Arc<Observation>| {
            let steps = own.view.state().map_or(&[][..], |own| &own.steps);
            own.view.rest() == rest
                && steps.len() < state.steps.len()
                && state.steps.starts_with(steps)
        };
        let before: HashSet<_> =
            base.iter().filter(is_on_the_way).flat_map(content).map(|what| &what.label).collect();
        let opened: Vec<_> = content(old).filter(|what| !before.contains(&what.label)).collect();
        let is_lost = match extent(old)? {
            Extent::Part => {
                opened.iter().filter(|what| !shown.contains(&what.label)).count() * 2 > opened.len()
            }
            Extent::Theme => head.iter().all(|own| extent(own) != Some(Extent::Theme)),
            Extent::Page => false,
        };
        is_lost.then(|| format!("{} on {}", state.in_words(), old.view.page()))
    };
    let lost = Vec::from_iter(base.iter().filter_map(lost).collect::<BTreeSet<_>>());
    let message = format!(
        "{} of the base can no longer be reached: {}",
        count(lost.len(), "state"),
        some_of(&lost, 3)
    );
    let why = "If that is not meant, its control is broken. Its faults are not counted as fixed.";
    (!lost.is_empty()).then(|| Gap::LostState.finding("", message, why.into(), None))
}
