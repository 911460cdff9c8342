//! Each router's way of writing a path, turned into one: `/users/:id`, `/files/*`. Optional steps are left out.

fn joined(steps: impl Iterator<Item = String>) -> String {
    format!("/{}", steps.filter(|step| !step.is_empty()).collect::<Vec<_>>().join("/"))
}

fn is_group(step: &str) -> bool {
    step.starts_with('(') && step.ends_with(')')
}

/// `:name`, from a step that holds a parameter's name after `mark`.
fn parameter(step: &str, mark: char) -> String {
    let after = step.split_once(mark).map_or("", |(_, after)| after);
    let name: String = after.chars().take_while(|c| c.is_alphanumeric() || *c == '_').collect();
    if name.is_empty() { "*".into() } else { format!(":{name}") }
}

/// Next.js, Nuxt, SvelteKit and Astro. `None` for a file that is no page.
pub fn from_folders(path: &str) -> Option<String> {
    let steps: Vec<_> =
        path.split('/').filter(|step| !["", "index"].contains(step) && !is_group(step)).collect();
    let is_page = !steps.iter().any(|step| step.starts_with(['(', '@', '_']))
        && !matches!(steps[..], ["api", ..] | ["404" | "500"]);
    let step = |step: &&str| match () {
        () if step.starts_with("[[") => String::new(),
        () if step.contains('[') => parameter(step, '['),
        () => step.to_string(),
    };
    is_page.then(|| joined(steps.iter().map(step)))
}

fn with_dollars(step: &str) -> String {
    match () {
        () if step.starts_with('_') || is_group(step) || step.starts_with("{-") => String::new(),
        () if step.contains('$') => parameter(step, '$'),
        () => step.trim_end_matches('_').to_owned(),
    }
}

/// `None` for a layout that has no path of its own.
pub fn from_tanstack_id(id: &str) -> Option<String> {
    let last = id.rsplit('/').next()?;
    (!last.starts_with('_') && !is_group(last)).then(|| joined(id.split('/').map(with_dollars)))
}

/// React Router's file names, such as `shop.$item`. `None` for a layout that has no path of its own.
pub fn from_flat_name(name: &str) -> Option<String> {
    let escaped = name.replace("[.]", "\0").replace(['[', ']'], "");
    let last = escaped.rsplit('.').next()?;
    (last == "_index" || !last.starts_with('_'))
        .then(|| joined(escaped.split(['.', '/']).map(with_dollars)).replace('\0', "."))
}

/// A path in a router's table.
pub fn from_table(path: &str) -> String {
    let step = |step: &str| match () {
        () if step.starts_with('*') || step.contains(".*") => "*".into(),
        () if step.ends_with('?') || step.starts_with("{-") => String::new(),
        () if step.contains(':') => parameter(step, ':'),
        () if step.contains('$') => parameter(step, '$'),
        () => step.to_owned(),
    };
    joined(path.split('/').map(step))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_routers_spelling_comes_to_one() {
        type Convert = fn(&str) -> Option<String>;
        let cases: [(Convert, &[(&str, &str)]); 4] = [
            (
                from_folders,
                &[
                    ("/(shop)/[[lang]]/items/[id=number]", "/items/:id"),
                    ("/docs/[...rest]", "/docs/*"),
                    ("/api/x", ""),
                    ("/@modal/(.)x", ""),
                ],
            ),
            (
                from_tanstack_id,
                &[
                    ("/_app/(auth)/posts_/$id/edit", "/posts/:id/edit"),
                    ("/_app/", "/"),
                    ("/a/_b", ""),
                    ("/{-$lang}/files/$", "/files/*"),
                ],
            ),
            (
                from_flat_name,
                &[
                    ("_auth.($lang).shop_.$item", "/shop/:item"),
                    ("_index", "/"),
                    ("_auth", ""),
                    ("v1[.]2", "/v1.2"),
                ],
            ),
            (
                |path| Some(from_table(path)),
                &[
                    (r"/:lang?/users/:id(\d+)/", "/users/:id"),
                    ("/:rest(.*)*", "/*"),
                    ("a/**", "/a/*"),
                ],
            ),
        ];
        for (convert, pairs) in cases {
            for (written, expected) in pairs {
                assert_eq!(convert(written).unwrap_or_default(), *expected, "{written}");
            }
        }
    }

    proptest::proptest! {
        #![proptest_config(crate::source::seeded())]
        #[test]
        fn a_path_is_absolute_and_has_no_empty_step(text in r"([/.$:*?_()\[\]{}é-]|ab){0,12}") {
            let paths = [from_folders(&text), from_tanstack_id(&text), from_flat_name(&text), Some(from_table(&text))];
            for path in paths.into_iter().flatten() {
                proptest::prop_assert!(path.starts_with('/') && !path.contains("//"), "{}", path);
            }
        }
    }
}
