pub mod hub;
mod model;
mod project;
mod run;

pub use hub::Hub;
pub use model::Model;
pub use project::{Project, git};
pub use run::{Run, certificates, command, wait_until};

pub const DESKTOP: &str = "site:\n  viewports: [desktop]\n";
pub const SEARCH_BUTTON: &str = r#"<button class="tool"><i class="fa fa-search"></i></button>"#;
pub const PHOTO: &str = r#"<img src="photo.svg" width="300" height="200">"#;
pub const CSS: &str = ".tool { width: 40px; height: 40px; }\n";

/// The line of `page` on which its content begins.
pub const FIRST_LINE: u64 = 11;

/// A page that passes every rule, but for its content.
pub fn page(content: &str) -> String {
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <title>Shop</title>
  <link rel="stylesheet" href="site.css">
</head>
<body>
<main>
<h1>Shop</h1>
{content}
</main>
</body>
</html>
"#
    )
}

pub fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect::<Vec<_>>().join("\n")
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "expected {part:?} in:\n{text}");
}

#[track_caller]
pub fn assert_lacks(text: &str, part: &str) {
    assert!(!text.contains(part), "did not expect {part:?} in:\n{text}");
}

pub fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

/// A shell line that adds content to a page.
pub fn adding(content: &str, file: &str) -> String {
    format!("sed -i 's|</main>|{content}</main>|' {file}")
}

/// Runs one of the scripts in `tools/`.
pub fn tool(name: &str, folder: &std::path::Path) -> std::process::Command {
    let mut node = command("node", folder);
    node.arg(format!("{}/tools/{name}.mjs", env!("CARGO_MANIFEST_DIR")));
    node
}

/// What is wrong with a value, by one of the published schemas.
pub fn schema_errors(name: &str, value: &serde_json::Value) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, value.to_string()).unwrap();
    let mut check = tool("check-schema", env!("CARGO_MANIFEST_DIR").as_ref());
    Run::from(
        check.arg(format!("schemas/{name}.json")).stdin(file.reopen().unwrap()).output().unwrap(),
    )
    .exits(0)
    .stdout
    .trim()
    .into()
}
