//! Tells the project's own source from what it merely carries.

const FOREIGN_FOLDERS: &str = "node_modules bower_components jspm_packages vendor vendors \
    plugins third_party third-party";
/// Libraries that people copy beside their own stylesheets, under these names.
const LIBRARIES: &str = "bootstrap bulma foundation normalize font-awesome fontawesome \
    materialize uikit semantic jquery-ui animate pico spectre tachyons";
const MINIFIED_LINE: usize = 500;

pub fn is_foreign_folder(name: &str) -> bool {
    let mut known = FOREIGN_FOLDERS.split_whitespace();
    known.any(|known| known.eq_ignore_ascii_case(name))
}

pub fn in_foreign_folder(path: &str) -> bool {
    super::folder_of(path).split('/').any(is_foreign_folder)
}

/// Why the file is not the project's to edit, if it is not.
pub fn foreign(path: &str, bytes: &[u8]) -> Option<&'static str> {
    let name = super::file_name(path).to_ascii_lowercase();
    let is_code = [".js", ".mjs", ".jsx"].iter().any(|ending| name.ends_with(ending));
    let stem = name
        .strip_suffix(".css")
        .or(name.strip_suffix(".scss"))
        .map(|own| own.trim_start_matches('_'));
    let lines = || bytes.split(|&byte| byte == b'\n');
    // One long line with a data URI does not make a file minified; many rules on it do.
    let is_dense = |line: &[u8]| {
        line.len() > MINIFIED_LINE && line.iter().filter(|&&byte| byte == b'}').count() > 8
    };
    let dense_bytes = || lines().filter(|l| is_dense(l)).map(<[u8]>::len).sum::<usize>();
    if name.contains(".min.") || ((stem.is_some() || is_code) && dense_bytes() * 2 > bytes.len()) {
        Some("minified")
    } else if in_foreign_folder(path) || LIBRARIES.split_whitespace().any(|l| Some(l) == stem) {
        Some("vendored")
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn foreign_files_are_known_by_place_name_or_density() {
        let dense = "a{color:red}".repeat(100);
        let picture = format!("a{{background:url(data:{})}}\n", "x".repeat(9000));
        assert_eq!(foreign("assets/Vendor/x.css", b""), Some("vendored"));
        assert_eq!(foreign("css/bootstrap.css", b""), Some("vendored"));
        assert_eq!(foreign("css/a.min.css", b""), Some("minified"));
        assert_eq!(foreign("css/a.css", dense.as_bytes()), Some("minified"));
        assert_eq!(foreign("dist/a.css", picture.as_bytes()), None);
        assert_eq!(foreign("vendor.html", b""), None);
    }
}
