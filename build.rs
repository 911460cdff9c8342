//! Lists the rules' folders and the in-page scripts, so that a rule needs no line but its `mod`.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).expect("the folder can be read").flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
        .into_iter()
        .flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] })
        .collect()
}

/// Tells two builds of one version apart, so that neither reads the other's cache.
fn source_digest() -> std::io::Result<u64> {
    let mut hasher = DefaultHasher::new();
    for folder in ["src", "locales"] {
        println!("cargo::rerun-if-changed={folder}");
        for file in files_in(folder.as_ref()) {
            std::fs::read(file)?.hash(&mut hasher);
        }
    }
    std::env::var("CARGO_PKG_VERSION").ok().hash(&mut hasher);
    Ok(hasher.finish())
}

fn main() -> std::io::Result<()> {
    println!("cargo::rustc-env=SOURCE_DIGEST={:x}", source_digest()?);
    let (mut rules, mut scripts) = (String::new(), String::new());
    for folder in ["src/observe/page", "src/rules"] {
        for file in files_in(folder.as_ref()) {
            let path = file.strip_prefix("src").expect("it lies there").display().to_string();
            if let ["rules", family, name, "mod.rs"] = path.split('/').collect::<Vec<_>>()[..] {
                rules += &format!("&super::{family}::{name}::RULE,");
            } else if path.ends_with(".js") && !path.contains("/cases/") {
                let text =
                    format!(r#"include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/{path}"))"#);
                scripts += &format!("({path:?}, {text}),");
            }
        }
    }
    let out = PathBuf::from(std::env::var_os("OUT_DIR").expect("Cargo sets it"));
    std::fs::write(out.join("rules.rs"), format!("&[{rules}]"))?;
    std::fs::write(out.join("scripts.rs"), format!("&[{scripts}]"))
}
