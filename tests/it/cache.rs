//! What one run keeps for the next, and that a verdict never depends on it.

use crate::support::*;
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;

const SCRIPT: &str =
    "document.querySelector('button')?.addEventListener('click', async ({ target }) => {
  const note = await (await fetch('note.txt')).text();
  if (note) target.insertAdjacentHTML('afterend', `<p class=\"late\">${note}</p>`);
});";

/// The front page has a state that a fetched file decides; the others have a picture and a sheet of their own.
fn site() -> Project {
    let opener = r#"<button class="tool">More</button><script src="site.js"></script>"#;
    let project = Project::loose(opener, ".late { color: #999 }\n.pale { color: #333 }");
    project.write("site.js", SCRIPT);
    project.write("note.txt", "");
    let banner = r#"<p style="color: #fff; background: url(ground.svg)">Open today.</p>"#;
    project.write("a.html", page(banner));
    project.write("ground.svg", ground("#000"));
    project.write(
        "b.html",
        page(r#"<link rel="stylesheet" href="own.css"><p class="pale">Bread.</p>"#),
    );
    project.write("own.css", "h1 { color: #000 }");
    project.write("c.html", page(r#"<a href="a.html">Opening hours</a>"#));
    project.commit("Start");
    project
}

fn ground(color: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><path d="M0 0h9v9H0z" fill="{color}"/></svg>"#
    )
}

/// The report without its duration, and what the run said of the cache.
fn review(project: &Project, flags: &str) -> (Value, String) {
    let run = project.run(format!("review --format json {flags}").trim_end());
    let mut report = run.json();
    report["duration_seconds"] = Value::Null;
    let said = run
        .stderr
        .split("Not rendered for the review: ")
        .nth(1)
        .and_then(|own| own.split(',').next());
    (report, said.unwrap_or_default().to_owned())
}

fn entries(project: &Path) -> Vec<PathBuf> {
    let all = walkdir::WalkDir::new(project.join(".design-loop/cache")).sort_by_file_name();
    all.into_iter().flatten().map(|own| own.into_path()).filter(|own| own.is_file()).collect()
}

#[test]
fn a_second_run_renders_nothing_and_a_damaged_cache_only_costs_time() {
    let project = site();
    project.write("note.txt", "Closed on Monday.");
    let (whole, _) = review(&project, "--no-cache");
    assert_eq!(whole["findings"][0]["rule"], "color-contrast");
    assert!(!project.path().join(".design-loop").exists());
    let runs = [(); 2].map(|()| {
        let mut command = project.command("review --format json");
        command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    });
    for run in runs {
        assert_eq!(
            Run::from(run.wait_with_output().unwrap()).json()["findings"],
            whole["findings"]
        );
    }
    assert_eq!(review(&project, ""), (whole.clone(), "4 of 4 pages".into()));
    assert_eq!(project.git("status --porcelain"), " M note.txt");

    for (number, entry) in entries(&project.path()).iter().enumerate() {
        let bytes = fs::read(entry).unwrap();
        fs::write(entry, [&bytes[..bytes.len() / 2], b"not an entry"][number % 2]).unwrap();
    }
    assert_eq!(review(&project, ""), (whole.clone(), String::new()));

    project.git("add -f .design-loop/cache");
    let run = project.run("review --select button-name").exits(0);
    assert_has(&run.stderr, "git tracks files in it");
    project.git("rm -rqf .design-loop/cache");
    // Nothing can be written below a file, not even by root.
    project.write(".design-loop/cache", "");
    assert_eq!(review(&project, "").0, whole);
}

#[test]
fn a_page_with_a_worker_is_rendered_each_time() {
    let script = "<script>new Worker('worker.js').onmessage = ({ data }) => { document.title = data }</script>";
    let project = Project::new(script, "");
    project.write("worker.js", "fetch('title.txt').then((own) => own.text()).then(postMessage)");
    project.write("a.html", page(""));
    review(&project, "--states off");
    assert_eq!(review(&project, "--states off").1, "1 of 2 pages");
}

/// Each goes back and forth.
const EDITS: [(&str, &str, &str); 9] = [
    ("b.html", "Bread.</p>", "Bread.<input></p>"),
    ("c.html", "\"a.html\"", "\"gone.html\""),
    ("site.css", ".pale { color: #333", ".pale { color: #aaa"),
    ("own.css", "#000", "#ccc"),
    (
        "site.js",
        "if (note)",
        "if (true) target.insertAdjacentHTML('afterend', '<p class=late>Soon</p>'); else",
    ),
    ("note.txt", "", "Closed on Monday."),
    ("ground.svg", "#000", "#eee"),
    ("design-config.yaml", "[desktop]", "[mobile]"),
    ("design-config.yaml", "site:", "wcag: AAA\nsite:"),
];

fn cached_runs_equal_full_ones(seed: u8, rounds: usize) {
    let (project, mut random) = (site(), TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]));
    let (mut is_made, mut waiting) = ([false; EDITS.len()], Vec::new());
    let (mut verdicts, mut spared) = (std::collections::BTreeSet::new(), 0);
    review(&project, "");
    for round in 0..rounds {
        for _ in 0..2 {
            if waiting.is_empty() {
                waiting.extend(0..EDITS.len());
            }
            let at = waiting.swap_remove(random.next_u32() as usize % waiting.len());
            let (file, one, other) = EDITS[at];
            let (old, new) = if is_made[at] { (other, one) } else { (one, other) };
            project.replace(file, old, new);
            is_made[at] ^= true;
        }
        let ((cached, said), (full, _)) = (review(&project, ""), review(&project, "--no-cache"));
        assert_eq!(cached, full, "seed {seed}, round {round}");
        // A file that nothing mentions could reach any page, so all are rendered.
        let narrowed = review(&project, "--base HEAD").0;
        project.write("unmentioned.json", "{}");
        let wide = review(&project, "--base HEAD").0;
        fs::remove_file(project.path().join("unmentioned.json")).unwrap();
        let new = |report: &Value| {
            let findings = report["findings"].as_array().unwrap().iter();
            let ids = findings.filter(|own| own["new"] == true).map(|own| own["id"].clone());
            (report["status"].clone(), Vec::from_iter(ids))
        };
        assert_eq!(new(&narrowed), new(&wide), "seed {seed}, round {round}");
        verdicts.insert(full["findings"].to_string());
        spared += usize::from(!said.is_empty());
        project.commit("Edit");
    }
    assert!(
        verdicts.len() > rounds / 2 && spared > 0,
        "{} verdicts, {spared} spared",
        verdicts.len()
    );
}

#[test]
fn after_random_edits_a_cached_and_narrowed_run_equals_a_full_one() {
    cached_runs_equal_full_ones(1, 5);
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn after_many_more_random_edits_too() {
    (2..5).for_each(|seed| cached_runs_equal_full_ones(seed, 14));
}

const ROUTES: usize = 11;

/// Each route is a component, in a script of its own or with all the others.
fn app(is_split: bool) -> Project {
    let project = Project::sample("vite-react");
    fs::remove_dir_all(project.path().join("src")).unwrap();
    let import = |at| match is_split {
        true => format!("const Page{at} = lazy(() => import('./Page{at}.jsx'));"),
        false => format!("import Page{at} from './Page{at}.jsx';"),
    };
    let (imports, names) = (lines(ROUTES, import), lines(ROUTES, |at| format!("Page{at},")));
    project.write("src/main.jsx", format!(
        "import {{ lazy }} from 'react';\nimport {{ createRoot }} from 'react-dom/client';\n{imports}
const Page = [{names}][location.pathname.slice(2)];
createRoot(document.querySelector('div')).render(<Page />);"
    ));
    for at in 0..ROUTES {
        let markup = format!("<main>\n<h1>Page {at}</h1>\n</main>");
        project.write(&format!("src/Page{at}.jsx"), format!("export default () => ({markup});\n"));
    }
    let body = r#"<div></div><script type="module" src="/src/main.jsx"></script>"#;
    project.write(
        "index.html",
        format!(r#"<!doctype html><html lang="en"><title>Shop</title>{body}"#),
    );
    project.write("vite.config.js", "export default { esbuild: { jsx: 'automatic' } };");
    let (log, pages) = (project.outside("builds"), lines(ROUTES, |at| format!("    - /p{at}")));
    project.configure(&format!(
        "  build: echo >> {} && {}/tests/projects/vite-react/node_modules/.bin/vite build\n  root: dist\n  spa: true\n  states: off\n  pages:\n{pages}",
        log.display(),
        env!("CARGO_MANIFEST_DIR")
    ));
    project.commit("Make an app");
    project
}

fn a_change_to_one_route_costs_one_page(project: Project) {
    let builds = || {
        let count = project.log("builds").len();
        fs::remove_file(project.outside("builds")).unwrap();
        count
    };
    project.report("review", 0);
    project.replace("src/Page3.jsx", "</main>", "<p style={{ color: '#999' }}>New.</p>\n</main>");
    project.commit("Add a note");
    builds();
    let (report, said) = review(&project, "--base HEAD~");
    assert_eq!((builds(), said.as_str()), (1, "10 of 11 pages"));
    assert_has(&report["notes"].to_string(), "Not rendered for the review: 10 of 11 pages");
    let finding = &report["findings"][0];
    assert_eq!(
        (&finding["new"], &finding["location"]["file"]),
        (&true.into(), &"src/Page3.jsx".into())
    );

    let fixed = project.report("fix --base HEAD~", 0);
    assert_eq!((builds(), fixed["pages"].as_array().unwrap().len()), (3, 1));
    assert_lacks(&project.fixed("src/Page3.jsx"), "#999");

    // Code outside the markup runs wherever its script is loaded.
    project.replace("src/main.jsx", "const Page =", "document.title = '';\nconst Page =");
    let (report, said) = review(&project, "--base HEAD");
    assert_eq!(
        (report["findings"][0]["occurrences"].as_array().unwrap().len(), &*said),
        (ROUTES, "")
    );
}

#[test]
fn a_change_to_one_route_of_a_single_script_costs_one_page_and_one_build() {
    a_change_to_one_route_costs_one_page(app(false));
}

#[test]
#[ignore = "long; run scripts/test-frameworks"]
fn so_does_one_to_a_route_with_a_script_of_its_own() {
    a_change_to_one_route_costs_one_page(app(true));
}

#[test]
fn a_pull_request_reads_what_warming_stored_and_writes_only_for_itself() {
    let hub = Hub::adding("<p>Fine.</p>");
    let workspace = tempfile::tempdir().unwrap();
    let job = |mode| {
        hub.job()
            .input("mode", mode)
            .variable("GITHUB_WORKSPACE", workspace.path().to_str().unwrap())
    };
    let shelves = || {
        let shelf = |entry: &PathBuf| {
            entry.ancestors().nth(2).unwrap().file_name().unwrap().to_str().unwrap().to_owned()
        };
        Vec::from_iter(entries(workspace.path()).iter().map(shelf))
    };
    if !is_root() {
        return assert_has(&job("warm").exits(2).run.stderr, "use the container action");
    }
    job("warm").exits(0);
    assert_eq!(shelves(), ["shared"]);
    job("review").exits(0);
    // Had the base been rendered, there would be two.
    assert_eq!(shelves(), [format!("pr-{}", hub::NUMBER), "shared".into()]);

    hub.clone.write(".design-loop/cache/shared/forged", "");
    hub.clone.git("add -f .design-loop");
    hub.push();
    job("review").exits(0);
    assert_eq!(shelves(), [""; 0]);
}
