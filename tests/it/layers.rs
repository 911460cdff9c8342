//! Imports point one way: between the modules of `lib.rs`, and between any two files.

use regex::Regex;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// A module's path from the crate's root, or a path as it is written.
type Segments = Vec<String>;
type Graph = BTreeMap<String, BTreeSet<String>>;

#[derive(Default)]
struct Module {
    file: String,
    /// Each name that it imports or passes on.
    imports: BTreeMap<String, Segments>,
    /// The paths that its own code needs.
    needs: Vec<Segments>,
}

fn sources(extension: &str) -> BTreeMap<String, String> {
    let top = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let paths = walkdir::WalkDir::new(&top).into_iter().map(|entry| entry.unwrap().into_path());
    let read = |path: std::path::PathBuf| {
        let name = path.strip_prefix(&top).unwrap().display().to_string();
        (name, std::fs::read_to_string(path).unwrap())
    };
    paths.filter(|path| path.extension().is_some_and(|own| own == extension)).map(read).collect()
}

fn flatten(tree: &syn::UseTree, above: &[String], found: &mut Vec<(String, Segments)>) {
    let below = |name: &syn::Ident| match name == "self" {
        true => above.to_vec(),
        false => [above, &[name.to_string()]].concat(),
    };
    match tree {
        syn::UseTree::Path(step) => flatten(&step.tree, &below(&step.ident), found),
        syn::UseTree::Group(all) => all.items.iter().for_each(|own| flatten(own, above, found)),
        syn::UseTree::Name(own) => {
            found.push((below(&own.ident).pop().unwrap(), below(&own.ident)))
        }
        syn::UseTree::Rename(own) => found.push((own.rename.to_string(), below(&own.ident))),
        syn::UseTree::Glob(_) => found.push((String::new(), above.to_vec())),
    }
}

fn modules(files: &BTreeMap<String, String>) -> BTreeMap<Segments, Module> {
    let not_code =
        Regex::new(r"(?m)^\s*//.*|^(pub\S* )?use [^;]*;|(?s)#\[cfg\(test\)\]\n(#[^\n]*\n)?mod .*");
    let (not_code, path) = (not_code.unwrap(), Regex::new(r"\b[a-z_]+(::\w+)+").unwrap());
    let mut modules = BTreeMap::new();
    for (file, text) in files.iter().filter(|(file, _)| *file != "main.rs") {
        let mut module = Module { file: file.clone(), ..Module::default() };
        for item in syn::parse_file(text).unwrap().items {
            let (syn::Item::Use(import), mut found) = (item, Vec::new()) else { continue };
            flatten(&import.tree, &[], &mut found);
            if matches!(import.vis, syn::Visibility::Inherited) {
                module.needs.extend(found.iter().map(|(_, path)| path.clone()));
            }
            module.imports.extend(found);
        }
        let code = not_code.replace_all(text, "");
        let written = path.find_iter(&code).map(|found| found.as_str().split("::"));
        module.needs.extend(written.map(|segments| segments.map(String::from).collect()));
        let steps = file.trim_end_matches(".rs").split('/');
        let steps = steps.filter(|step| !["mod", "lib"].contains(step));
        modules.insert(steps.map(String::from).collect(), module);
    }
    modules
}

/// The module that defines what a path names, through any `pub use`. `None` in another crate.
fn home(
    modules: &BTreeMap<Segments, Module>,
    from: &[String],
    path: &[String],
) -> Option<Segments> {
    let mut at = from.to_vec();
    for (index, step) in path.iter().enumerate() {
        let child = [&at[..], std::slice::from_ref(step)].concat();
        let imported = modules.get(&at).and_then(|module| module.imports.get(step));
        match (step.as_str(), imported) {
            ("crate", _) => at.clear(),
            ("super", _) => drop(at.pop()),
            _ if modules.contains_key(&child) => at = child,
            (_, Some(origin)) if origin[0] != *step => {
                return home(modules, &at, &[origin, &path[index + 1..]].concat());
            }
            _ => return (index > 0).then_some(at),
        }
    }
    Some(at)
}

fn rust_imports(files: &BTreeMap<String, String>) -> Graph {
    let modules = modules(files);
    let of = |(own, module): (&Segments, &Module)| {
        // Naming a module needs nothing of it yet.
        let items = module.needs.iter().filter_map(|path| {
            home(&modules, own, path).filter(|home| home != own && home.last() != path.last())
        });
        let files = items.filter_map(|home| Some(modules.get(&home)?.file.clone()));
        (module.file.clone(), files.collect())
    };
    modules.iter().map(of).collect()
}

fn script_imports() -> Graph {
    let import = Regex::new(r"(?m)^import .* from '(\..*)';").unwrap();
    let of = |(file, text): (String, String)| {
        let own = url::Url::parse(&format!("file:///{file}")).unwrap();
        let target = |found: regex::Captures| own.join(&found[1]).unwrap().path()[1..].to_owned();
        (file, import.captures_iter(&text).map(target).collect())
    };
    sources("js").into_iter().map(of).collect()
}

/// Each group of files that import each other, directly or not.
fn rings(graph: &Graph) -> BTreeSet<Vec<&str>> {
    let reach = |start: &String| {
        let (mut seen, mut waiting) = (BTreeSet::new(), Vec::from_iter(&graph[start]));
        while let Some(file) = waiting.pop() {
            if seen.insert(file.as_str()) {
                waiting.extend(&graph[file]);
            }
        }
        seen
    };
    let reached: BTreeMap<_, _> = graph.keys().map(|file| (file.as_str(), reach(file))).collect();
    let ring = |file: &&str| -> Vec<_> {
        reached[file].iter().copied().filter(|other| reached[other].contains(file)).collect()
    };
    reached.keys().map(ring).filter(|ring| !ring.is_empty()).collect()
}

#[test]
fn no_files_import_each_other() {
    for graph in [rust_imports(&sources("rs")), script_imports()] {
        assert!(graph.values().flatten().count() > 20);
        assert_eq!(rings(&graph), BTreeSet::new());
    }
}

#[test]
fn a_ring_is_found_through_a_parent_and_what_it_passes_on() {
    let files = [
        ("lib.rs", "mod a;"),
        ("a/mod.rs", "mod b;\nmod c;\npub use c::C;\npub struct A;\nfn run() { b::go() }"),
        ("a/b.rs", "use super::C;\npub fn go() {}"),
        ("a/c.rs", "pub struct C(crate::a::A);"),
    ];
    let graph = rust_imports(&files.map(|(file, text)| (file.into(), text.into())).into());
    assert_eq!(rings(&graph), [vec!["a/b.rs", "a/c.rs", "a/mod.rs"]].into());
}

#[test]
fn a_module_imports_only_those_above_it_in_the_architectures_table() {
    let files = sources("rs");
    let names = |pattern: &str, text: &str| -> Vec<_> {
        Regex::new(pattern).unwrap().captures_iter(text).map(|own| own[1].to_owned()).collect()
    };
    let layers = names(r"(?m)^mod (\w+);", &files["lib.rs"]);
    assert_eq!(layers, names(r"(?m)^\| `(\w+)/` \|", include_str!("../../docs/architecture.md")));
    let rank =
        |file: &str| layers.iter().position(|own| file.split(['/', '.']).next() == Some(own));
    for (file, imported) in rust_imports(&files).into_iter().chain(script_imports()) {
        for other in imported {
            assert!(rank(&other) <= rank(&file), "{file} imports {other}, of a later layer");
        }
    }
}
