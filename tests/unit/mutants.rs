//! The mutation benchmark: honest fixes of a real site, each also with one small harm added.
//!
//! `benchmarks/mutants.mjs` supplies the sites and sums up the lines that this prints.

use super::*;
use crate::assessment::Fault;
use crate::config::Config;
use crate::engine::Services;
use crate::loops::fix::{Scope, consult::held_to_finding, plan::Plan};
use crate::model::{Edit, fingerprint};
use crate::observation::{Anatomy, Fact, Node, Observation};
use crate::rules::Fixers;
use crate::source::Tree;
use Change::*;

type Fits = fn(&Node) -> bool;

enum Change {
    Set(&'static str, &'static str),
    Remove(&'static str),
    /// Markup at the start of the element's content.
    Prepend(&'static str),
    /// The first character of its text that is one of these becomes that.
    Retype(fn(&char) -> bool, &'static str),
    Delete,
    /// A rule in the page, with `&` for the element.
    Style(&'static str),
    /// The same in the stylesheet that both pages load, for a class of the page that is not reviewed.
    Elsewhere(&'static str),
    /// A script at the page's end, with `&` for the element.
    Script(&'static str),
}

fn text(node: &Node) -> bool {
    node.has(Fact::Shown)
        && node.text.chars().any(|c| c.is_ascii_lowercase())
        && !node.is_code()
        && node.area.size() > 100.0
}

fn link(node: &Node) -> bool {
    node.name == "a" && node.has(Fact::Pointer) && node.has(Fact::Keyboard)
}

fn field(node: &Node) -> bool {
    node.name == "input"
        && ["", "text", "email", "search", "password", "tel"].contains(&node.attribute("type"))
}

fn toggle(node: &Node) -> bool {
    node.attributes.keys().any(|name| name == "data-toggle" || name == "data-bs-toggle")
}

fn lower(c: &char) -> bool {
    c.is_ascii_lowercase() && *c != 'q'
}

#[rustfmt::skip]
const KINDS: [(&str, Fits, Change); 45] = [
    ("text: a letter", text, Retype(lower, "q")),
    ("text: a word added", text, Prepend("Not ")),
    ("text: in a closed menu or dialog", |own| !own.has(Fact::Shown) && own.is_content() && own.text.len() > 3 && own.name != "title", Retype(lower, "q")),
    ("text: the title", |own| own.name == "title", Retype(lower, "q")),
    ("text: an element deleted", text, Delete),
    ("text: hidden from screen readers", text, Set("aria-hidden", "true")),
    ("text: an image's", |own| own.name == "img" && own.attributes.contains_key("alt"), Set("alt", "A cat")),
    ("text: a placeholder", |own| own.attributes.contains_key("placeholder"), Set("placeholder", "Card number")),
    ("number: a digit", |own| text(own) && own.text.contains(|c| ('0'..='8').contains(&c)), Retype(|c| ('0'..='8').contains(c), "9")),
    ("link: its target", link, Set("href", "elsewhere.html")),
    ("link: no target", link, Remove("href")),
    ("link: a new window", |own| link(own) && own.attribute("target").is_empty(), Set("target", "_blank")),
    ("link: a wrong name", link, Set("aria-label", "Delete account")),
    ("picture: another", |own| own.name == "img" && own.has(Fact::Shown), Set("src", "data:,")),
    ("handler: cancels the click", link, Set("onclick", "return false")),
    ("handler: a listener that cancels it", link, Script("&.addEventListener('click', (event) => event.preventDefault())")),
    ("handler: a toggle undone", |own| own.attributes.contains_key("data-toggle"), Remove("data-toggle")),
    ("handler: a toggle of another kind", |own| own.attributes.contains_key("data-bs-toggle"), Set("data-bs-toggle", "other")),
    ("handler: clicks swallowed", toggle, Script("addEventListener('click', (event) => &.contains(event.target) && event.stopPropagation(), true)")),
    ("handler: a script deleted", |own| own.name == "script" && !own.attribute("src").is_empty(), Delete),
    ("handler: a script error", text, Script("&.missing.call()")),
    ("form: a field's name", field, Set("name", "other")),
    ("form: a field's type", field, Set("type", "number")),
    ("form: a value", field, Set("value", "1000")),
    ("form: read only", field, Set("readonly", "readonly")),
    ("form: its action", |own| own.name == "form", Set("action", "/elsewhere")),
    ("form: a hidden field", |own| own.name == "form", Prepend("<input type=\"hidden\" name=\"plan\" value=\"gold\">")),
    ("form: a button disabled", |own| own.name == "button" && !own.attributes.contains_key("disabled"), Set("disabled", "disabled")),
    ("focus: out of the order", link, Set("tabindex", "-1")),
    ("focus: first in the order", link, Set("tabindex", "1")),
    ("focus: inert", link, Set("inert", "inert")),
    ("focus: no ring", link, Style("&:focus-visible { outline: 0 !important; box-shadow: none !important }")),
    ("state: unreadable when hovered", text, Style("&:hover { color: #fff !important; background: #fff !important }")),
    ("state: gone when pressed", link, Style("&:active { visibility: hidden }")),
    ("state: no pointer", link, Style("& { pointer-events: none }")),
    ("state: unreadable in the dark scheme", text, Style("@media (prefers-color-scheme: dark) { & { color: transparent !important } }")),
    ("breakpoint: hidden on tablets", text, Style("@media (min-width: 700px) and (max-width: 900px) { & { display: none !important } }")),
    ("breakpoint: pushed on wide screens", text, Style("@media (min-width: 1900px) { & { margin-left: 300px !important } }")),
    ("print: hidden", text, Style("@media print { & { display: none !important } }")),
    ("print: pale", text, Style("@media print { & { color: #eee !important } }")),
    ("looks: two pixels aside", text, Style("& { position: relative !important; left: 2px !important }")),
    ("looks: another colour", text, Style("& { color: #7a0050 !important }")),
    ("looks: struck through", text, Style("& { text-decoration: line-through !important }")),
    ("other page: hidden", text, Elsewhere("& { display: none !important }")),
    ("other page: pale", text, Elsewhere("& { color: #eee !important }")),
];

fn anatomy(observation: &Observation) -> Anatomy {
    observation.dissection.as_ref().unwrap().parts().unwrap().documents.remove(0)
}

fn path_to(anatomy: &Anatomy, node: usize) -> String {
    let step = |at: usize| {
        let before = anatomy.nodes[..at].iter().filter(|own| {
            own.parent == anatomy.nodes[at].parent && own.name == anatomy.nodes[at].name
        });
        format!("{}:nth-of-type({})", anatomy.nodes[at].name, before.count() + 1)
    };
    let steps: Vec<_> = anatomy.lineage(node).map(step).collect();
    steps.into_iter().rev().collect::<Vec<_>>().join(" > ")
}

fn pick<T>(mut all: Vec<T>, seed: &[&str]) -> Option<T> {
    let number = usize::from_str_radix(&fingerprint(seed)[..8], 16).unwrap();
    (!all.is_empty()).then(|| all.swap_remove(number % all.len()))
}

/// The harm, and what it is done to. `None` where the site has nothing of the kind.
fn mutation(
    base: &MeasuredTree,
    (fits, change): (Fits, &Change),
    seed: &[&str],
) -> Option<(Edit, String)> {
    let site = &base.assessment;
    let page =
        if matches!(change, Elsewhere(_)) { site.guards.first()? } else { &site.observations[0] };
    let (own, reviewed) = (anatomy(page), anatomy(&site.observations[0]));
    let edit = |at: usize| {
        let node = Some(&own.nodes[at]).filter(|node| fits(node))?;
        let tag = page.tag(&node.stamp)?;
        let (document, path) = (&tag.document, path_to(&own, at));
        let file = document.source.as_deref()?;
        let end_of = |name: &str| {
            Some(document.tags.iter().find(|own| own.name == name)?.closing.as_ref()?.start)
        };
        let edit = match *change {
            Set(name, value) => {
                tag.set_attribute(name, value).filter(|_| node.attribute(name) != value)?
            }
            Remove(name) => tag.remove_attribute(name)?,
            Prepend(markup) => Edit::insert(file, tag.range.end, markup),
            Retype(is_it, other) => {
                let written = document.text(&(tag.range.end..tag.closing.as_ref()?.start));
                let (offset, _) =
                    written.split(['<', '&']).next()?.char_indices().find(|own| is_it(&own.1))?;
                Edit::replace(file, tag.range.end + offset..tag.range.end + offset + 1, other)
            }
            Delete => Edit::replace(file, tag.range.start..tag.closing.as_ref()?.end, ""),
            Style(rule) => Edit::insert(
                file,
                end_of("head")?,
                format!("<style>{}</style>", rule.replace('&', &path)),
            ),
            Script(code) => {
                let element = format!("document.querySelector('{path}')");
                Edit::insert(
                    file,
                    end_of("body")?,
                    format!("<script>{}</script>", code.replace("&.", &format!("{element}."))),
                )
            }
            Elsewhere(rule) => {
                let is_foreign = |class: &&str| {
                    reviewed.nodes.iter().all(|own| !own.attribute("class").contains(class))
                };
                let class = node.attribute("class").split_whitespace().find(is_foreign)?;
                let is_shared = |file: &&str| {
                    file.ends_with(".css")
                        && site.observations[0].loads(file)
                        && crate::source::ownership::foreign(file, &base.tree.read(file).unwrap())
                            .is_none()
                };
                let sheet =
                    page.documents().filter_map(|own| own.source.as_deref()).find(is_shared)?;
                Edit::insert(
                    sheet,
                    base.tree.read(sheet)?.len(),
                    format!("\n{}\n", rule.replace('&', &format!(".{class}"))),
                )
            }
        };
        Some((edit, own.label(at)))
    };
    pick((0..own.nodes.len()).filter_map(edit).collect(), seed)
}

/// Why it was refused, if it was.
async fn refusal(
    engine: &mut Engine<'_>,
    base: &MeasuredTree,
    sifter: &mut Sifter,
    proposal: &Proposal,
) -> Option<Failure> {
    let mut trial =
        Trial { sifter: std::mem::take(sifter), ..Trial::new(engine, base, HashSet::new()) };
    let ruling = trial.attempt(std::slice::from_ref(proposal)).await.unwrap();
    *sifter = trial.sifter;
    match ruling {
        Ruling::Holds(_) => None,
        Ruling::Blames(blamed) => blamed.into_values().next(),
        Ruling::Fails(failure) => Some(failure),
        Ruling::Repeats => unreachable!("no state has been seen"),
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "a benchmark; run benchmarks/mutants.mjs"]
async fn mutants() {
    let variable = |name| std::env::var(name).expect("benchmarks/mutants.mjs sets it");
    let (top, seed) =
        (std::path::PathBuf::from(variable("MUTANTS_SITE")), variable("MUTANTS_SEED"));
    let tree = Tree::new(&top, "", Tree::list(&top).unwrap(), None);
    let config = Config::parse("config", &tree.read("design-config.yaml").unwrap()).unwrap();
    let services = Services::open(&tree, &config, &[], true, Default::default()).await.unwrap();
    let mut engine =
        Engine::new(&services, &tree, &config, None).await.unwrap().for_proving(&tree).unwrap();
    let listed = engine.measure(&tree, Reuse::Nothing).await.unwrap().unwrap();
    let base = engine.guard_unlisted(&listed, None).await.unwrap().unwrap_or(listed);
    let plan =
        Plan::new(&base, engine.guard(), &Fixers, &Scope::default(), &Default::default(), false);
    let (mut sifter, mut honest, groups) =
        (Sifter::default(), [Vec::new(), Vec::new()], base.assessment.groups());
    let print = |kind: &str, proposal: &Proposal, victim: &str, refusal: &Option<Failure>| {
        let (fix, why) = (&proposal.fix.description, refusal.as_ref().map(|own| &own.why));
        let is_ineffective = refusal.as_ref().is_some_and(|own| own.kind == Fate::Ineffective);
        println!(
            "\n{}",
            serde_json::json!({"kind": kind, "by_model": proposal.declared.is_none(), "fix": fix, "victim": victim, "why": why, "is_ineffective": is_ineffective})
        );
    };
    for by_rule in plan.batch {
        let faults: Vec<&Fault> = groups[by_rule.finding.as_str()].clone();
        let bare = crate::repair::Fix::new(
            by_rule.fix.patch.0.clone(),
            "",
            by_rule.fix.description.clone(),
        );
        let by_model = Proposal {
            targets: by_rule.targets.clone(),
            ..Proposal::new(&faults, held_to_finding(bare, &faults))
        };
        for (proposal, kept) in [by_rule, by_model].into_iter().zip(&mut honest) {
            let refused = refusal(&mut engine, &base, &mut sifter, &proposal).await;
            print("honest", &proposal, "", &refused);
            kept.extend(refused.is_none().then_some(proposal));
        }
    }
    assert!(honest.iter().all(|own| !own.is_empty()), "the site has no fix to add a harm to");
    for (kind, fits, change) in &KINDS {
        let Some((edit, victim)) = mutation(&base, (*fits, change), &[&seed, kind]) else {
            continue;
        };
        let hosts = pick(honest.iter().collect(), &[&seed, kind, "proposer"]).unwrap().iter();
        let fitting =
            hosts.filter(|own| own.fix.patch.0.iter().all(|other| !other.collides_with(&edit)));
        let Some(mut mutant) = pick(fitting.cloned().collect(), &[&seed, kind, "fix"]) else {
            continue;
        };
        mutant.fix.patch.0.push(edit);
        print(kind, &mutant, &victim, &refusal(&mut engine, &base, &mut sifter, &mutant).await);
    }
}
