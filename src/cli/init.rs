//! `design-loop init`.

use super::arguments::Folder;
use super::project::Project;
use crate::config::FILE_NAMES;
use crate::model::text::{capitalize, name_of, words};
use crate::source::{Kind, Tree, folder_of, ownership};
use crate::system::exit::{PASSED, print};
use crate::system::files;
use anyhow::Result;

const WORKFLOW: &str = include_str!("../../examples/workflows/pull-request.yml");
const SCHEMA: &str = "https://raw.githubusercontent.com/OWNER/design-loop/v0/schemas/config.json";
const ADVICE: &str = "  # pages: [/, /pricing]           # by default, all that are found
  # color_schemes: [light, dark]
# tokens: [design/tokens.json]     # the brand's colours and scales
# verify: npm test                 # must pass before a fix is kept
";

pub fn run(arguments: &Folder) -> Result<u8> {
    let project = Project::at(&arguments.dir, arguments.config.as_deref())?;
    let (tree, prefix) = (&project.working_tree, project.working_tree.prefix());
    let name = words(prefix.rsplit('/').next().unwrap_or_default()).join("-");
    let name: String = name.chars().take(22).collect();
    let (site, found) = site(&project);
    let named = if name.is_empty() { String::new() } else { format!("name: {name}\n") };
    let config = format!(
        "# yaml-language-server: $schema={SCHEMA}\n{named}site:\n{site}  viewports: [mobile, desktop]\n{ADVICE}"
    );
    let (workflow, text) = match prefix {
        "" => ("design.yml".into(), WORKFLOW.into()),
        _ => (
            format!("design-{name}.yml"),
            WORKFLOW.replace("group: design-loop-", &format!("group: design-loop-{name}-"))
                + &format!("        with:\n          working-directory: {prefix:?}\n"),
        ),
    };
    let home = option_env!("DESIGN_LOOP_REPOSITORY").unwrap_or("OWNER/design-loop");
    let [config, text] = [config, text].map(|text| text.replace("OWNER/design-loop", home));
    let config_path = project.folder.join(project.config_file.as_deref().unwrap_or(FILE_NAMES[0]));
    let mut said = format!("{found}\n");
    let workflow_path = tree.top().join(".github/workflows").join(workflow);
    for (path, text) in [(config_path, config), (workflow_path, text)] {
        let shown = path.strip_prefix(tree.top()).unwrap_or(&path).display();
        if path.symlink_metadata().is_ok() {
            said += &format!("Kept {shown}, which is there already.\n");
        } else {
            files::write_atomically(&path, text.as_bytes())?;
            said += &format!("Wrote {shown}.\n");
        }
    }
    Ok(print(&format!("{said}Next: run `design-loop review`, then commit both files.\n"), PASSED))
}

/// Lines for `site:`, and a sentence on what was found.
fn site(project: &Project) -> (String, String) {
    let tree = &project.working_tree;
    let config = crate::site::completed(&project.config, tree);
    let framework = config.site.framework;
    if let Some((framework, title)) = framework.zip(framework.and_then(crate::site::title_of)) {
        let line = format!(
            "  framework: {}   # says how to install, build and serve\n",
            name_of(framework)
        );
        return (line, format!("Found a project of {title}."));
    }
    let found = if let Err(advice) = crate::site::refuse_unknown_build(tree, &config) {
        format!("{}\n", capitalize(&advice.to_string()))
    } else if let Some(root) = static_root(tree) {
        let root = if root.is_empty() { "." } else { root };
        return (format!("  root: {root:?}\n"), "Found a static site.".into());
    } else {
        "Found no page. Set `site.build` and `site.root`, or `checks`.".into()
    };
    ("  # build: npm run build\n  # root: dist\n".into(), found)
}

/// The folder of the shallowest index page, unless that page reaches above it; else the project's own.
fn static_root(tree: &Tree) -> Option<&str> {
    let pages = tree
        .files()
        .filter(|file| Kind::of(file) == Some(Kind::Html) && !ownership::in_foreign_folder(file));
    let first = pages.min_by_key(|file| {
        (!file.ends_with("index.html"), file.matches('/').count(), file.starts_with("src/"))
    })?;
    let reaches_up = String::from_utf8_lossy(&tree.read(first)?).contains("=\"../");
    Some(if reaches_up || !first.ends_with("index.html") { "" } else { folder_of(first) })
}
