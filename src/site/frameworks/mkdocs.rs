//! MkDocs, installed into a Python environment of its own from what the project requires.

use super::{Output, Plan};
use crate::site::folder::{Folder, quoted};
use toml::de::{DeTable, DeValue};

const FILES: [&str; 2] = ["mkdocs.yml", "mkdocs.yaml"];
const TOOLS: &str = r#""$TMPDIR/python/bin""#;

pub fn is_used(folder: &Folder) -> bool {
    FILES.iter().any(|file| folder.has(file)) && !folder.has_plain_site()
}

pub fn plan(folder: &Folder) -> Plan {
    let settings = folder.settings(&FILES);
    let declared = requirements(folder);
    let is_at_hand = declared.is_none() && crate::system::on_path("mkdocs").is_some();
    let packages = declared.unwrap_or_else(|| {
        let is_material = settings.says(r#"(?:name|theme):\s*["']?material"#);
        if is_material { "mkdocs-material" } else { "mkdocs" }.into()
    });
    let address = settings.get("site_url").and_then(|url| url::Url::parse(&url).ok());
    let program = if is_at_hand { "mkdocs".into() } else { format!("{TOOLS}/mkdocs") };
    Plan {
        install: (!is_at_hand).then(|| {
            format!(r#"python3 -m venv "$TMPDIR/python" && {TOOLS}/pip install {packages}"#)
        }),
        build: Some(format!("{program} build")),
        output: Output::Files(settings.folder("site_dir", "site")),
        base: address.map(|url| url.path().to_owned()).unwrap_or_default(),
        has_folder_urls: true,
        ..Plan::default()
    }
}

/// Arguments for `pip install`.
fn requirements(folder: &Folder) -> Option<String> {
    let lists =
        folder.files().filter(|file| file.contains("requirements") && file.ends_with(".txt"));
    let lists =
        lists.filter(|file| folder.text(file).lines().any(|line| line.starts_with("mkdocs")));
    if let Some(file) = lists.min_by_key(|file| (!file.contains("doc"), file.len())) {
        return Some(format!("-r {}", quoted(file)));
    }
    let text = folder.text("pyproject.toml");
    let group = group_in(&DeValue::Table(DeTable::parse(&text).ok()?.into_inner()))?;
    Some(group.iter().map(|package| quoted(package)).collect::<Vec<_>>().join(" "))
}

/// The list of dependencies that names MkDocs, under whichever tool's table it stands.
fn group_in(value: &DeValue) -> Option<Vec<String>> {
    let is_mkdocs = |name: &String| name.starts_with("mkdocs");
    let names: Vec<String> = match value {
        DeValue::Array(items) => {
            items.iter().filter_map(|item| Some(item.get_ref().as_str()?.to_owned())).collect()
        }
        DeValue::Table(table) => {
            let inner = |poetry: bool| {
                let chosen = table
                    .iter()
                    .filter(move |(key, _)| key.get_ref().contains("dependenc") == poetry);
                chosen.map(|(_, value)| value.get_ref())
            };
            let keys = |value: &DeValue| {
                let keys = value.as_table()?.keys().map(|key| key.get_ref().to_string());
                Some(keys.filter(|key| key != "python").collect::<Vec<_>>())
            };
            let by_key = inner(true).filter_map(keys).find(|keys| keys.iter().any(&is_mkdocs));
            let lists = inner(true).flat_map(|value| match value.as_table() {
                Some(groups) => groups.values().map(|group| group.get_ref()).collect(),
                None => vec![value],
            });
            let deeper = inner(false).filter(|value| value.is_table());
            return lists.chain(deeper).find_map(group_in).or(by_key);
        }
        _ => return None,
    };
    names.iter().any(is_mkdocs).then_some(names)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_group_with_mkdocs_is_found_under_any_tools_table() {
        for (text, expected) in [
            (
                "[project]\nkeywords = ['mkdocs']\n[project.optional-dependencies]\ntest = ['pytest']\ndocs = ['mkdocs>=1', 'mike']",
                "mkdocs>=1 mike",
            ),
            (
                "[dependency-groups]\ndocs = ['mkdocs-material', {include-group = 'x'}]",
                "mkdocs-material",
            ),
            ("[tool.hatch.envs.docs]\ndependencies = ['mkdocs']", "mkdocs"),
            ("[tool.poetry.group.docs.dependencies]\npython = '3'\nmkdocs = '^1'", "mkdocs"),
            ("[project]\ndependencies = ['httpx']", ""),
        ] {
            let group = group_in(&DeValue::Table(DeTable::parse(text).unwrap().into_inner()));
            assert_eq!(group.unwrap_or_default().join(" "), expected);
        }
    }
}
