//! Tells the HTML files that are pages from those that only end in `.html`.

use super::content::{Answer, Content};
use super::folder::Folder;
use super::frameworks;
use crate::config::Config;
use crate::model::text::pattern;
use crate::source::{Document, Kind, Tree, file_name, folder_of, join, ownership, within};
use regex::Regex;
use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

const LARGEST_STUB: usize = 2000;
const SHORTEST_TOKEN: usize = 12;
const DEEPEST_PROJECT: usize = 3;
const PROJECT_FILES: [&str; 7] = [
    "package.json",
    "hugo.toml",
    "hugo.yaml",
    "config.toml",
    "_config.yml",
    "mkdocs.yml",
    "theme.toml",
];
const TEMPLATE_FOLDERS: [&str; 6] =
    ["templates", "layouts", "_layouts", "_includes", "partials", "views"];

/// What a server or a generator would have carried out. A lone `{{ name }}` may be a script's to fill in.
static STATEMENT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"\{%[^}]*%\}|<%|<\?(?:php|=)|@@include\(|\{\{[-~]?\s*(?:[>#/]|\.[A-Z]|(?:define|partial|block|template|range|with)\s+[\x22$.])",
    )
});
/// Where such words are shown or kept, and not meant. Inside a tag they leave the page as visitors see it.
static INERT: LazyLock<Regex> = LazyLock::new(|| {
    let element = |name| format!(r"<{name}\b.*?</{name}>|");
    let elements = ["script", "style", "pre", "code", "textarea", "template"].map(element).concat();
    pattern(&format!(r#"(?is)<!--.*?-->|{elements}<[a-z](?:"[^"]*"|'[^']*'|[^>])*>"#))
});
/// A stylesheet or script that no browser could load as it is written.
static UNBUILT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(?i)<(?:link|script)\s[^>]*\b(?:href|src)=["'](?:\{[{%]|<%|%[a-z_]+%|[^"']*\.(?:tsx?|s[ac]ss)["'])"#,
    )
});
static WHOLE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)<(?:!doctype|html|head|body|title)[\s>]"));
static DRAWN: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)<(?:script|img|svg|canvas|video|iframe|input)\b"));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Page,
    /// It only redirects, or shows a search engine who owns the site.
    Stub,
    /// A part of a page.
    Fragment,
    Template,
}

/// `has_build` says that the project has a build which is not being run.
fn role_of(path: &str, bytes: Arc<[u8]>, is_generated: bool, has_build: bool) -> Role {
    let text = crate::config::decode(&bytes).unwrap_or_default();
    let name = file_name(path).to_ascii_lowercase();
    let words = || INERT.replace_all(&text, "");
    let is_template = || {
        let is_filed = folder_of(path).split('/').any(|folder| TEMPLATE_FOLDERS.contains(&folder));
        let is_shell = || {
            let markup = || pattern(r"(?s)<title>.*?</title>|<noscript>.*?</noscript>|<[^>]*>");
            has_build && !DRAWN.is_match(&text) && markup().replace_all(&text, "").trim().is_empty()
        };
        text.starts_with("---")
            || (STATEMENT.is_match(&text) && STATEMENT.is_match(&words()))
            || (is_filed && text.contains("{{") && words().contains("{{"))
            || (UNBUILT.is_match(&text)
                && UNBUILT.is_match(&pattern("(?s)<!--.*?-->").replace_all(&text, "")))
            || is_shell()
    };
    match () {
        () if bytes.len() <= LARGEST_STUB && (is_redirect(bytes) || is_token(&name, &text)) => {
            Role::Stub
        }
        () if !is_generated && is_template() => Role::Template,
        () if name != "index.html" && !WHOLE.is_match(&text) => Role::Fragment,
        () => Role::Page,
    }
}

fn is_redirect(bytes: Arc<[u8]>) -> bool {
    let document = Document::parse(Kind::Html, "", None, bytes);
    document.tags.iter().any(|tag| {
        let value = |name| {
            let range = tag.attribute(name).and_then(|a| a.value.as_ref());
            range.map_or(String::new(), |r| document.text(r).to_ascii_lowercase())
        };
        let content = value("content");
        value("http-equiv") == "refresh" && content.starts_with('0') && content.contains("url")
    })
}

/// An ownership file has no markup, or no title and the code from its own name.
fn is_token(name: &str, text: &str) -> bool {
    let is_code =
        |word: &&str| word.len() >= SHORTEST_TOKEN && word.contains(|c: char| c.is_ascii_digit());
    let lower = text.to_ascii_lowercase();
    let codes = name.split(|c: char| !c.is_ascii_alphanumeric());
    let repeats = codes.filter(is_code).any(|code| lower.contains(code));
    (name != "index.html" && !text.contains('<')) || (repeats && !lower.contains("<title"))
}

/// The projects inside this one that have a build of their own: the framework's title, by folder.
pub fn inner_projects(tree: &Tree) -> BTreeMap<String, &'static str> {
    let own = Folder::of(tree);
    let signs = tree.files().filter(|file| {
        let (folder, name) = file.rsplit_once('/').unwrap_or_default();
        PROJECT_FILES.contains(&name)
            && folder.split('/').count() <= DEEPEST_PROJECT
            && !ownership::in_foreign_folder(file)
    });
    let project =
        |folder: &str| Some((folder.to_owned(), frameworks::recognise(&own.inner(folder))?.title));
    signs.map(folder_of).filter_map(project).collect()
}

/// Every HTML file that is served, relative to the site's root. Hidden folders are never served.
pub fn survey(content: &Content, config: &Config) -> Vec<(String, Role)> {
    let (site, tree) = (&config.site, content.tree());
    let is_generated = site.generates_root();
    let has_build = !site.is_built() && Folder::of(tree).script("build").is_some();
    let mut others = if is_generated { BTreeMap::new() } else { inner_projects(tree) };
    // Where the root lies inside such a project, it is that project's output.
    others.retain(|folder, _| within(&site.root, folder).is_some());
    let role = |path: String| {
        let is_others =
            others.keys().any(|folder| within(folder, &join(&site.root, &path)).is_some());
        if is_others {
            return Some((path, Role::Template));
        }
        let role = role_of(&path, content.read(&path)?.bytes, is_generated, has_build);
        Some((path, role))
    };
    let is_html = |path: &String| {
        Kind::of(path) == Some(Kind::Html) && !path.split('/').any(|part| part.starts_with('.'))
    };
    let mut files: Vec<_> = content.files().into_iter().filter(is_html).filter_map(role).collect();
    // With nothing that they could be a part of, they are careless pages.
    if files.iter().all(|(_, role)| matches!(role, Role::Fragment | Role::Stub)) {
        let fragments = files.iter_mut().filter(|(_, role)| *role == Role::Fragment);
        fragments.for_each(|(_, role)| *role = Role::Page);
    }
    files
}

/// Whether the configuration names a site, or the project has a page of its own.
pub fn exist(tree: &Tree, config: &Config) -> bool {
    let site = &config.site;
    let is_named = !site.root.is_empty() || !site.pages.is_empty() || site.sitemap.is_some();
    let is_own =
        |(file, role): &(String, Role)| *role == Role::Page && !ownership::in_foreign_folder(file);
    is_named || config.is_live() || survey(&Content::unbuilt(tree, site), config).iter().any(is_own)
}

/// Takes the files that only redirect off a static site's list of pages, unless no page would be left.
pub fn take_stubs(tree: &Tree, config: &mut Config) -> Vec<String> {
    if config.is_live() || config.site.build.is_some() {
        return Vec::new();
    }
    let content = Content::unbuilt(tree, &config.site);
    let (stubs, pages): (_, Vec<_>) = config.site.pages.iter().cloned().partition(|page| {
        let path = format!("/{}", page.trim_start_matches('/'));
        matches!(content.answer(&path), Answer::File(file) if file.bytes.len() <= LARGEST_STUB && is_redirect(file.bytes.clone()))
    });
    if pages.is_empty() {
        return Vec::new();
    }
    config.site.pages = pages;
    stubs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_known_by_what_it_holds() {
        let whole = |body: &str| format!("<!doctype html><title>A</title>{body}");
        for (path, text, role) in [
            (
                "a.html",
                whole(
                    "<p>{{ total }}</p><pre>{% if %}</pre><script>`<%= a %>`</script><a href=\"{% url 'a' %}\">",
                ),
                Role::Page,
            ),
            (
                "a.html",
                whole("<!-- <link href=\"a.scss\"> --><p>{{ range.min }} to {{ end }}</p>"),
                Role::Page,
            ),
            ("a.html", whole("{% block main %}{% endblock %}"), Role::Template),
            ("a.html", whole("{{- partial \"head\" . }}"), Role::Template),
            ("a.html", whole("<link rel=icon href=\"%PUBLIC_URL%/a.png\">"), Role::Template),
            (
                "a.html",
                whole("<script type=module src=\"/src/main.tsx\"></script>"),
                Role::Template,
            ),
            ("templates/a.html", whole("<p>{{ total }}</p>"), Role::Template),
            ("a.html", "\u{feff}---\r\nlayout: a\r\n---\r\n<p>A</p>".into(), Role::Template),
            ("nav.html", "<header><a href=/>Home</a></header>".into(), Role::Fragment),
            ("index.html", "<h1>Home</h1>".into(), Role::Page),
            ("verify.html", "0123456789abcdef\n".into(), Role::Stub),
            (
                "x_0123456789ab.html",
                "<html><body>Verification: 0123456789AB</body></html>".into(),
                Role::Stub,
            ),
        ] {
            assert_eq!(role_of(path, text.as_bytes().into(), false, false), role, "{text}");
        }
    }

    proptest::proptest! {
        #![proptest_config(crate::source::seeded())]
        #[test]
        fn what_a_code_block_shows_makes_no_template(code in r"(\{%|%\}|\{\{|\}\}|<%| \.Title| end|---|é|\n){0,12}") {
            let text = format!("<title>A</title><pre>{code}</pre>");
            proptest::prop_assert_eq!(role_of("a.html", text.as_bytes().into(), false, false), Role::Page);
        }
    }
}
