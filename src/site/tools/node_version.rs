//! The version of Node that a project states.

use super::versions::pinned_by_version_manager;
use crate::site::folder::Folder;
use nodejs_semver::Range;

/// As a range, from the nearest folder that states one.
pub fn stated(project: &Folder) -> Option<String> {
    let pinned = |folder: Folder| {
        let in_file = |file| {
            let text = folder.text(file);
            let mut lines =
                text.lines().map(|line| line.split('#').next().unwrap_or_default().trim());
            lines.find(|line| !line.is_empty()).map(str::to_owned)
        };
        let runtime = &folder.manifest["devEngines"]["runtime"];
        let runtimes = runtime.as_array().map_or(vec![runtime], |all| all.iter().collect());
        let node = runtimes.into_iter().find(|runtime| runtime["name"] == "node");
        let volta = folder.manifest["volta"]["node"].as_str();
        let in_manifest = || volta.or_else(|| node?["version"].as_str()).map(str::to_owned);
        in_file(".nvmrc")
            .or_else(|| in_file(".node-version"))
            .or_else(|| pinned_by_version_manager(&folder, "nodejs|node"))
            .or_else(in_manifest)
    };
    let engines = |folder: Folder| folder.manifest["engines"]["node"].as_str().map(str::to_owned);
    let exact = project.upwards().find_map(pinned).and_then(|text| range_of(&text));
    exact.or_else(|| range_of(&project.upwards().find_map(engines)?))
}

/// `None` for `node`, `lts/*` and their like, which name no version.
fn range_of(text: &str) -> Option<String> {
    let text = text.trim().to_ascii_lowercase();
    match text.strip_prefix("lts/").map(|name| name.bytes().next()) {
        // The names of long-term releases go through the alphabet, from Argon, which was 4.
        Some(Some(letter @ b'a'..=b'z')) => Some((4 + 2 * (letter - b'a')).to_string()),
        Some(_) => None,
        None => Some(text.trim_start_matches('v').to_owned()).filter(|range| {
            range.contains(|c: char| c.is_ascii_digit()) && Range::parse(range).is_ok()
        }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_version_is_read_as_nvm_reads_it() {
        for (text, range) in [
            ("v20.11.0\r", "20.11.0"),
            ("lts/Iron", "20"),
            ("lts/jod", "22"),
            ("lts/*", ""),
            ("node", ""),
            (">=18 <21", ">=18 <21"),
        ] {
            assert_eq!(range_of(text).unwrap_or_default(), range, "{text}");
        }
    }

    #[test]
    fn each_pin_in_the_manifest_counts_by_itself() {
        let runtime = r#""devEngines": {"runtime": {"name": "node", "version": "22.1.0"}}"#;
        for pin in [r#""volta": {"node": "22.1.0"}"#, runtime] {
            let folder = tempfile::tempdir().unwrap();
            std::fs::write(folder.path().join("package.json"), format!("{{{pin}}}")).unwrap();
            let tree =
                crate::source::Tree::new(folder.path(), "", ["package.json".into()].into(), None);
            assert_eq!(stated(&Folder::of(&tree)).as_deref(), Some("22.1.0"), "{pin}");
        }
    }

    proptest::proptest! {
        #![proptest_config(crate::source::seeded())]
        #[test]
        fn what_is_stated_is_a_range_or_nothing(text in r"(lts/|v|22|[.x*^~<>=| é-]|z){0,8}") {
            proptest::prop_assert!(range_of(&text).is_none_or(|range| Range::parse(range).is_ok()));
        }
    }
}
