//! Measures a project, and its base where there is one, so that only what is new counts.

use crate::assessment::{Assessment, MeasuredTree};
use crate::checks::with_vanished;
use crate::config::{Config, Share};
use crate::engine::{Engine, Guide, Looking, Reuse, Services, pages_drawing, pages_holding};
use crate::loops::fix::{Scope, intended_files, intends_markup_only};
use crate::model::text::{count, some_of};
use crate::model::{Coverage, Diff, Gap, Shard, ShardStamp, Unopened, fingerprint};
use crate::observation::Observation;
use crate::proof::{matching, vanished};
use crate::rules::Fixers;
use crate::scenario::{changed_markup, lost_states};
use crate::site::Reach;
use crate::source::{Kind, Tree, within};
use crate::system::progress;
use anyhow::{Result, ensure};
use std::collections::BTreeSet;
use std::sync::Arc;

/// A site of no more pages is rendered whole, which also counts all of its old debt.
const FEW_PAGES: usize = 3;
/// With more, a built site is reviewed first, to learn which of them a proof needs.
const FEW_BUILT_PAGES: usize = 10;

pub struct Base {
    pub tree: Tree,
    /// The policy, with the base's own `site:`.
    pub config: Config,
    /// From the base to the head.
    pub diff: Diff,
}

pub struct Measured {
    pub state: MeasuredTree,
    pub notes: Vec<String>,
    /// Those of the notes that tell of a part of the change which was not judged.
    pub doubts: Vec<String>,
    /// Every page loads exactly the files that it loads in the base, and every check says the same.
    pub same_as_base: bool,
}

pub fn sharded(mut config: Config, shard: Option<Shard>) -> Result<Config> {
    ensure!(
        shard.is_none() || !config.crawls(),
        "a crawled site cannot be sharded; list its pages with `site.pages` or `site.sitemap`"
    );
    config.site.share = shard.map_or(config.site.share, Share::Shard);
    Ok(config)
}

/// `input` is what every shard of the same review has alike.
pub fn stamp(engine: &Engine, shard: Shard, input: impl IntoIterator<Item = String>) -> ShardStamp {
    let deal = engine.looking.deal.as_ref().map(|own| fingerprint([format!("{own:?}")]));
    ShardStamp { shard, input: fingerprint(input), site: engine.site_pages().to_vec(), deal }
}

/// Renders the pages that the change can reach, and with a `scope` those that its fixes can.
/// The inner `Err` says how the head's build failed.
pub async fn measure(
    engine: &mut Engine<'_>,
    tree: &Tree,
    base: Option<&Base>,
    scope: Option<&Scope>,
) -> Result<Result<Measured, String>> {
    let config = engine.config().clone();
    engine.looking.changed = base.iter().flat_map(|base| base.diff.0.keys().cloned()).collect();
    engine.looking.is_for_fixing = scope.is_some();
    let is_whole = config.site.share == Share::All;
    let may_narrow = matches!(config.site.share, Share::Only(_))
        || (is_whole && base.is_some() && !scope.is_some_and(|scope| scope.old_too));
    if may_narrow && is_whole && config.site.is_built() {
        return measure_built(engine, tree, base, scope).await;
    }
    let lists = may_narrow && !config.site.is_built() && !config.is_live();
    let pages = if lists { engine.list_pages(tree).await?.unwrap_or_default() } else { Vec::new() };
    let reach = (pages.len() > FEW_PAGES).then(|| Reach::of(tree, &config, &pages)).flatten();
    let mut editable = BTreeSet::new();
    if let Some((base, reach)) = base.zip(reach.as_ref()).filter(|_| is_whole) {
        // Every page may link to a file that is gone.
        let reached = match &engine.looking.quick {
            Some(trees) => reach.pages_showing(base.diff.0.keys(), trees),
            None => reach.pages(base.diff.0.keys()),
        };
        let reached = reached
            .filter(|pages| !pages.is_empty() && base.tree.files().all(|file| tree.has(file)));
        editable.extend(base.diff.0.keys().cloned());
        engine.narrow(reached.map_or(Share::All, Share::Only), None);
    }
    let mut measured = measure_share(engine, tree, base, Reuse::Nothing).await?;
    while let (Ok(narrow), Some(scope), Share::Only(share)) =
        (&measured, scope, engine.config().site.share.clone())
    {
        let intended = intended_files(engine, &narrow.state, &Fixers, scope);
        let needed = intended.as_ref().and_then(|files| {
            if files.is_empty() { Some(BTreeSet::new()) } else { reach.as_ref()?.pages(files) }
        });
        editable.extend(intended.into_iter().flatten());
        if needed.as_ref().is_some_and(|needed| needed.is_subset(&share)) {
            engine.narrow(Share::Only(share), Some(editable));
            break;
        }
        engine.narrow(needed.map_or(Share::All, |needed| Share::Only(&needed | &share)), None);
        measured =
            measure_share(engine, tree, base, Reuse::Unchanged(&narrow.state.assessment)).await?;
    }
    let share = &engine.config().site.share;
    let skipped = pages.iter().filter(|page| is_whole && !share.holds(page)).count();
    if let (Ok(measured), 1..) = (&mut measured, skipped) {
        let unused = measured.state.assessment.unused_waivers();
        measured.notes.retain(|note| !unused.contains(note));
        let skipped = count(skipped, "page");
        measured.notes.push(format!("Not rendered: {skipped} that the change cannot reach."));
    }
    Ok(measured)
}

/// Every page at rest, and the states of those on which the change or its fixes can show.
async fn measure_built(
    engine: &mut Engine<'_>,
    tree: &Tree,
    base: Option<&Base>,
    scope: Option<&Scope>,
) -> Result<Result<Measured, String>> {
    engine.looking.keeps_to_change = !engine.looking.changed.is_empty();
    let config = engine.config();
    if let Some(scope) = scope.filter(|_| !config.is_live() && config.checks.is_empty()) {
        let pages = match engine.list_pages(tree).await? {
            Ok(pages) => pages,
            Err(failure) => return Ok(Err(with_notes(failure, engine))),
        };
        if pages.len() > FEW_BUILT_PAGES {
            engine.looking.only_reviews = true;
            let review = measure_share(engine, tree, base, Reuse::Nothing).await?;
            engine.looking.only_reviews = false;
            let Ok(review) = review else { return Ok(review) };
            if let Some(narrow) = narrowed_for_proof(engine, review, scope).await? {
                return Ok(Ok(narrow));
            }
            engine.narrow(Share::All, None);
            (engine.looking.keeps_to_change, engine.looking.known) = (false, None);
        }
    }
    let measured = measure_share(engine, tree, base, Reuse::Nothing).await?;
    let (Ok(Measured { state, .. }), Some(scope)) = (&measured, scope) else { return Ok(measured) };
    let site = &state.assessment;
    let Some(searched) = &site.coverage.searched else { return Ok(measured) };
    let stays = |files: &Vec<String>| {
        pages_holding(&site.observations, files).is_some_and(|pages| pages.is_subset(searched))
    };
    if let Some(intended) = intended_files(engine, state, &Fixers, scope).filter(stays) {
        let editable = engine.looking.changed.iter().cloned().chain(intended).collect();
        engine.narrow(Share::All, Some(editable));
        return Ok(measured);
    }
    engine.looking.keeps_to_change = false;
    measure_share(engine, tree, base, Reuse::Unchanged(site)).await
}

/// Measures again, as a proof needs it, the pages on which fixes can show. `None` where that is not known.
async fn narrowed_for_proof(
    engine: &mut Engine<'_>,
    mut review: Measured,
    scope: &Scope,
) -> Result<Option<Measured>> {
    let (site, views) = (&review.state.assessment, &review.state.assessment.observations);
    let Some(intended) = intended_files(engine, &review.state, &Fixers, scope) else {
        return Ok(None);
    };
    let new = site.faults.iter().filter(|own| own.new).map(|own| own.view().page().clone());
    let is_markup = intends_markup_only(engine, &review.state, &Fixers, scope);
    // A page that was seen at rest only may draw any template that it loads.
    let showing = |file: &String| {
        let holding = pages_holding(views, [file])?;
        site.coverage.searched.as_ref().is_none_or(|own| holding.is_subset(own)).then_some(())?;
        if is_markup { pages_drawing(views, [file]) } else { Some(holding) }
    };
    let Some(pages) = intended.iter().map(showing).collect::<Option<Vec<_>>>() else {
        return Ok(None);
    };
    let mut pages: BTreeSet<_> = pages.into_iter().flatten().collect();
    pages.extend(new);
    if pages.is_empty() {
        return Ok(Some(review));
    }
    let unmeasured = views.iter().filter(|own| own.failure.is_some());
    pages.extend(unmeasured.map(|own| own.view.page().clone()));
    if !pages.iter().all(|page| engine.site_pages().contains(page)) {
        return Ok(None);
    }
    engine.narrow(Share::Only(pages.clone()), None);
    engine.keep_states(views);
    let Ok(mut state) = engine.measure(&review.state.tree, Reuse::Nothing).await? else {
        return Ok(None);
    };
    let arisen = matching::inherit(&mut state.assessment, site);
    state.assessment.coverage = site.coverage.clone();
    // A fixer that sees the page's anatomy may find more to edit.
    let stays = |file: &String| showing(file).is_some_and(|own| own.is_subset(&pages));
    let intended = intended_files(engine, &state, &Fixers, scope)
        .filter(|_| !is_markup || intends_markup_only(engine, &state, &Fixers, scope));
    let Some(intended) = intended.filter(|files| files.iter().all(stays) && arisen.is_empty())
    else {
        return Ok(None);
    };
    let editable = engine.looking.changed.iter().filter(|own| stays(own)).cloned().chain(intended);
    let (editable, others) = (editable.collect(), site.pages().len().saturating_sub(pages.len()));
    engine.narrow(Share::Only(pages), Some(editable));
    engine.looking.keeps_to_markup = is_markup;
    review.notes.extend((others > 0).then(|| {
        format!("Not listed: {} with nothing new, on which no fix can show.", count(others, "page"))
    }));
    Ok(Some(Measured { state, ..review }))
}

fn with_notes(failure: String, engine: &Engine) -> String {
    [vec![failure], engine.notes()].concat().join("\n")
}

async fn measure_share(
    engine: &mut Engine<'_>,
    tree: &Tree,
    base: Option<&Base>,
    reuse: Reuse<'_>,
) -> Result<Result<Measured, String>> {
    progress::stage("Reviewing");
    let (services, config) = (engine.services(), &engine.config().clone());
    let state = match engine.measure(tree, reuse).await? {
        Ok(state) => state,
        Err(failure) => return Ok(Err(with_notes(failure, engine))),
    };
    let root = if config.site.root.is_empty() { "the project's folder" } else { &config.site.root };
    ensure!(
        !engine.site_pages().is_empty() || !config.checks.is_empty(),
        "there is nothing to review: no HTML page was found in {root}. Name the site's folder, or \
         set `site.root`, `site.build` and `site.pages` in design-config.yaml"
    );
    let site = &state.assessment;
    let notes = [site.unused_waivers(), engine.notes(), site.coverage.notes.clone()].concat();
    let mut measured = Measured { state, notes, doubts: Vec::new(), same_as_base: false };
    if let Some(base) = base {
        let site = &mut measured.state.assessment;
        if site.observations.iter().all(|own| own.failure.is_none()) {
            let unseen = changed_markup(&site.observations, site.templates(), &base.diff);
            Arc::make_mut(&mut site.coverage).gaps.extend(unseen);
        }
        let guide = Some(Arc::new(Guide::of(site)));
        let looking = Looking { evidence: None, guide, ..engine.looking.clone() };
        compare(services, &mut measured, (config, looking), base).await?;
        measured.notes.extend_from_slice(&measured.doubts);
    }
    Ok(Ok(measured))
}

async fn compare(
    services: &Services,
    head: &mut Measured,
    (config, looking): (&Config, Looking),
    base: &Base,
) -> Result<()> {
    progress::stage("Reviewing the base");
    let pages_of = |state: &MeasuredTree| -> BTreeSet<_> {
        let views = state
            .assessment
            .observations
            .iter()
            .filter(|own| own.view.state().is_none() && !own.view.is_check());
        let failed: BTreeSet<_> =
            views.clone().filter(|own| own.failure.is_some()).map(|own| own.view.page()).collect();
        views.map(|own| own.view.page()).filter(|page| !failed.contains(page)).cloned().collect()
    };
    // Seen as the head is seen, so that a page or viewport that is newly listed brings no old debt.
    let mut settings = crate::site::completed(&base.config, &base.tree);
    let site = &mut settings.site;
    site.viewports.clone_from(&config.site.viewports);
    site.color_schemes.clone_from(&config.site.color_schemes);
    (site.states, site.max_states) = (config.site.states, config.site.max_states);
    site.share.clone_from(&config.site.share);
    site.further_pages = pages_of(&head.state).into_iter().collect();
    if config.eval_target.is_some() && config.site.serve.is_none() {
        matching::mark_new(&mut head.state.assessment, None, &base.diff);
        // With no line to go by, calling a fault old would pass it unseen.
        for fault in &mut head.state.assessment.faults {
            fault.new |= fault.cause.is_none();
        }
        head.doubts.push("`eval_target` shows one version only, so findings on changed lines, and those with no line, count as new.".into());
        return Ok(());
    }
    let reuse = match (&settings.site.ready, &settings.site.session)
        == (&config.site.ready, &config.site.session)
        && !config.is_live()
    {
        true => Reuse::Unchanged(&head.state.assessment),
        false => Reuse::Nothing,
    };
    // The base may need a tool that the head has done away with.
    let before = match Engine::new(services, &base.tree, &settings, None).await {
        Ok(mut engine) => {
            engine.looking = looking;
            // A base whose login fails has shown no page.
            let before = engine.measure(&base.tree, reuse).await?.ok();
            before.filter(|_| engine.has_signed_in())
        }
        Err(error) => {
            tracing::warn!("The base cannot be built: {error:#}");
            None
        }
    };
    let was_seen = before.as_ref().map(pages_of).unwrap_or_default();
    let misses_a_route = weigh_missed_routes(&mut head.state, &was_seen, &base.diff);
    let assessment = before.as_ref().map(|before| &before.assessment);
    if let Some(earlier) = assessment {
        note_vanished(&mut head.state, earlier);
    }
    matching::mark_new(&mut head.state.assessment, assessment, &base.diff);
    let Some(before) = before else {
        let note = "The base could not be built, so only findings on changed lines count as new.";
        head.doubts.push(note.into());
        return Ok(());
    };

    let site = &mut head.state.assessment;
    let lost =
        lost_states(&before.assessment.observations, &site.observations, &site.coverage.untried);
    Arc::make_mut(&mut site.coverage).gaps.extend(lost);
    let has_gap = site.coverage.has(Gap::Markup) || site.coverage.has(Gap::LostState);
    let listed: BTreeSet<_> =
        head.state.assessment.pages().into_iter().map(|page| page.path).collect();
    let dropped: Vec<_> = pages_of(&before).difference(&listed).cloned().collect();
    if !dropped.is_empty() {
        let (pages, some) = (count(dropped.len(), "page"), some_of(&dropped, 10));
        head.doubts.push(format!("No longer reviewed: {pages} of the base ({some})."));
    }
    let observations = &head.state.assessment.observations;
    let is_unseen = |file: &&String| {
        Kind::of(file) == Some(Kind::Html)
            && !config.site.is_built()
            && within(&config.site.root, file).is_some()
            && head.state.tree.has(file)
            && !observations.iter().any(|observation| observation.loads(file))
    };
    let unseen: Vec<_> =
        base.diff.0.keys().filter(is_unseen).take(10).map(String::as_str).collect();
    if !unseen.is_empty() {
        head.doubts.push(format!("Changed, but not among the pages: {}. List them in `site.pages` to have them reviewed.", unseen.join(", ")));
    }
    let token_files = &head.state.assessment.rulebook.tokens.files;
    let changes_tokens = token_files.iter().any(|file| base.diff.0.contains_key(file));
    let earlier = &before.assessment.observations;
    let shared: BTreeSet<_> = earlier.iter().map(Arc::as_ptr).collect();
    let said = |check: &Observation| -> Vec<_> {
        check.items.iter().map(|item| (item.id.clone(), item.result, item.measured)).collect()
    };
    let says_the_same = |now: &Observation| {
        let mut same =
            earlier.iter().filter(|then| then.view == now.view && then.failure.is_none());
        now.view.is_check() && same.any(|then| said(then) == said(now))
    };
    let is_same = |now: &Arc<Observation>| {
        now.failure.is_none() && (shared.contains(&Arc::as_ptr(now)) || says_the_same(now))
    };
    head.same_as_base = dropped.is_empty()
        && !changes_tokens
        && !misses_a_route
        && !has_gap
        && observations.iter().all(is_same);
    Ok(())
}

/// A route that was not opened matters where the change edits it, or where the base showed it. Tells whether any does.
fn weigh_missed_routes(head: &mut MeasuredTree, was_seen: &BTreeSet<String>, diff: &Diff) -> bool {
    let Coverage { unopened, passed_over, .. } = Arc::make_mut(&mut head.assessment.coverage);
    let demoted = passed_over.iter().filter(|page| was_seen.contains(*page));
    unopened.extend(demoted.map(|page| Unopened {
        route: page.clone(),
        reason: "it was a page, and is now a template or a part".into(),
        location: None,
        add: Some(page.clone()),
        matters: true,
    }));
    for route in unopened.iter_mut() {
        let is_changed = route.location.as_ref().is_some_and(|at| diff.0.contains_key(&at.file));
        route.matters |= is_changed || was_seen.contains(&route.route);
    }
    unopened.iter().any(|route| route.matters)
}

/// An item that the base's check measures and the head's does not is one that cannot be verified.
fn note_vanished(head: &mut MeasuredTree, base: &Assessment) {
    let site = &head.assessment;
    let amend = |old: &Arc<Observation>| {
        let mut checks = site.observations.iter().filter(|new| new.view.is_check());
        let new = checks.find(|new| new.view == old.view && new.failure.is_none())?;
        Some(with_vanished(new, vanished(old, new)))
    };
    let amended: Vec<_> = base.observations.iter().filter_map(amend).collect();
    if !amended.is_empty() {
        let latest = |own: &Arc<Observation>| {
            amended.iter().find(|new| new.view == own.view).unwrap_or(own).clone()
        };
        head.assessment =
            crate::rules::reassess(site, site.observations.iter().map(latest).collect());
    }
}
