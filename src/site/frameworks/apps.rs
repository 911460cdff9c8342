//! The conventions of frameworks for apps.

use super::{Output, Plan};
use crate::config::relative_path;
use crate::site::folder::Folder;
use crate::site::routes;
use crate::site::tools::Packages;
use crate::source::{folder_of, join};
use serde_json::Value;

const VITE: &str = "vite.config.";
const VITE_PREVIEW: &str = "vite preview --port $PORT";
const SHOPIFY_SETTINGS: &str = "config/settings_data.json";

/// With no page of its own, a project uses Vite to build a library or to run tests.
pub fn is_vite(folder: &Folder) -> bool {
    folder.depends_on("vite") && folder.has(&join(&vite_root(folder), "index.html"))
}

fn vite_root(folder: &Folder) -> String {
    match folder.has("index.html") {
        true => String::new(),
        false => folder.settings(&[VITE]).folder("root", ""),
    }
}

pub fn vite(folder: &Folder) -> Plan {
    let (settings, root) = (folder.settings(&[VITE]), vite_root(folder));
    let written = settings.get("outDir").unwrap_or("dist".into());
    let (from, output) =
        written.strip_prefix("../").map_or((&*root, &*written), |rest| (folder_of(&root), rest));
    Plan {
        output: Output::Files(join(from, &relative_path(output).unwrap_or("dist".into()))),
        base: settings.get("base").unwrap_or_default(),
        is_spa: true,
        routes: routes::in_scripts(folder),
        ..Plan::of_packages(folder, "vite build")
    }
}

fn uses_tanstack(folder: &Folder, part: &str) -> bool {
    let uses = |library: &str| folder.depends_on(&format!("@tanstack/{library}-{part}"));
    ["react", "solid", "vue"].into_iter().any(uses)
}

pub fn is_tanstack(folder: &Folder) -> bool {
    uses_tanstack(folder, "start") || (uses_tanstack(folder, "router") && is_vite(folder))
}

pub fn tanstack(folder: &Folder) -> Plan {
    if !uses_tanstack(folder, "start") {
        return vite(folder);
    }
    Plan { output: Output::served_by(folder, VITE_PREVIEW), is_spa: false, ..vite(folder) }
}

pub fn react_router(folder: &Folder) -> Plan {
    let settings = folder.settings(&["react-router.config."]);
    let (build, is_spa) =
        (settings.folder("buildDirectory", "build"), settings.says(r"ssr\s*:\s*false"));
    let output = match folder.depends_on("@react-router/serve") {
        _ if is_spa => Output::Files(format!("{build}/client")),
        true => Output::served_by(folder, &format!("react-router-serve {build}/server/index.js")),
        false => Output::served_by(folder, VITE_PREVIEW),
    };
    Plan {
        output,
        is_spa,
        base: settings.get("basename").unwrap_or_default(),
        routes: routes::of_react_router(folder, &settings.folder("appDirectory", "app")),
        ..Plan::of_packages(folder, "react-router build")
    }
}

/// The first application of a workspace: its name, and its settings.
fn angular_app(folder: &Folder) -> Option<(String, Value)> {
    let workspace = folder.json("angular.json");
    let mut projects = workspace["projects"].as_object()?.iter();
    let (name, project) = projects.find(|(_, project)| project["projectType"] == "application")?;
    Some((name.clone(), project.clone()))
}

pub fn is_angular(folder: &Folder) -> bool {
    angular_app(folder).is_some()
}

pub fn angular(folder: &Folder) -> Plan {
    let (name, project) = angular_app(folder).unwrap_or_default();
    let target = &project.get("architect").unwrap_or(&project["targets"])["build"];
    let chosen =
        &target["configurations"][target["defaultConfiguration"].as_str().unwrap_or_default()];
    let option = |key: &str| chosen.get(key).unwrap_or(&target["options"][key]);
    let output = option("outputPath").as_str().or(option("outputPath")["base"].as_str());
    Plan {
        output: Output::Files(output.and_then(relative_path).unwrap_or(format!("dist/{name}"))),
        published: "browser",
        base: option("baseHref").as_str().unwrap_or_default().into(),
        is_spa: true,
        routes: routes::in_scripts(folder),
        ..Plan::of_packages(folder, "ng build")
    }
}

pub fn next(folder: &Folder) -> Plan {
    let settings = folder.settings(&["next.config."]);
    let plan = Plan {
        base: settings.get("basePath").unwrap_or_default(),
        ..Plan::of_packages(folder, "next build")
    };
    if settings.get("output").as_deref() == Some("export") {
        return Plan { output: Output::Files(settings.folder("distDir", "out")), ..plan };
    }
    let files = r"^(?:src/)?(?:app(.*)/page|pages(/.*))\.(?:[jt]sx?|mdx)$";
    let routes = routes::in_folders(folder, files);
    Plan { output: Output::served_by(folder, "next start --port $PORT"), routes, ..plan }
}

pub fn nuxt(folder: &Folder) -> Plan {
    Plan {
        output: Output::Server(format!("{} .output/server/index.mjs", Packages::of(folder).node())),
        base: folder.settings(&["nuxt.config."]).get("baseURL").unwrap_or_default(),
        routes: routes::in_folders(folder, r"^(?:app/)?pages(/.*)\.vue$"),
        ..Plan::of_packages(folder, "nuxt build")
    }
}

pub fn sveltekit(folder: &Folder) -> Plan {
    let files = r"^src/routes(.*)/\+page(?:@[^/]*)?\.(?:svelte|md|svx)$";
    Plan {
        output: Output::served_by(folder, VITE_PREVIEW),
        // From version 3, its settings are in Vite's file.
        base: folder.settings(&["svelte.config.", VITE]).get("base").unwrap_or_default(),
        routes: routes::in_folders(folder, files),
        ..Plan::of_packages(folder, "vite build")
    }
}

pub fn astro(folder: &Folder) -> Plan {
    let settings = folder.settings(&["astro.config."]);
    let plan = Plan {
        output: Output::Files(settings.folder("outDir", "dist")),
        base: settings.get("base").unwrap_or_default(),
        ..Plan::of_packages(folder, "astro build")
    };
    if !settings.says(r"adapter\s*[:,]") {
        return plan;
    }
    let routes = routes::in_folders(folder, r"^src/pages(/.*)\.(?:astro|mdx?|html)$");
    let opts_out = |file: &str| folder.settings(&[file]).says(r"prerender\s*=\s*false");
    let is_on_demand = settings.get("output").as_deref() == Some("server")
        || routes.iter().any(|route| opts_out(&route.location.file));
    // Only Node's adapter makes a server that runs anywhere.
    if is_on_demand && folder.depends_on("@astrojs/node") {
        let output = Output::served_by(folder, "astro preview --port $PORT");
        return Plan { output, routes, ..plan };
    }
    Plan { published: "client", routes: if is_on_demand { routes } else { Vec::new() }, ..plan }
}

pub fn shopify(folder: &Folder) -> Plan {
    Plan {
        output: Output::Server("shopify theme dev --port $PORT --live-reload off".into()),
        routes: routes::of_shopify(folder),
        variables: &[
            "SHOPIFY_FLAG_STORE",
            "SHOPIFY_CLI_THEME_TOKEN",
            "SHOPIFY_FLAG_STORE_PASSWORD",
        ],
        tokens: folder.text(SHOPIFY_SETTINGS).contains("\"#").then_some(SHOPIFY_SETTINGS),
        ..Plan::default()
    }
}
