//! Imports run one way, so that each module can be understood from those before it.

use std::{fs, path::Path};

use regex::Regex;

const LAYERS: &str = "ids limits lenient quantity source graph figures proposal log refusal filing control derive rules \
    apply history understanding action model task adviser reading advice view proposed layout format checkpoint export \
    turn script";

/// The code of a module, less its comments and unit tests.
fn code_of(path: &Path) -> String {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| code_of(&entry.unwrap().path())).collect();
    }
    let is_code = path.extension().is_some_and(|it| it == "rs") && !path.ends_with("testing.rs");
    let text = if is_code { fs::read_to_string(path).unwrap() } else { String::new() };
    let lines = text.split("#[cfg(test)]\nmod tests").next().unwrap().lines();
    lines.filter(|line| !line.trim_start().starts_with("//")).map(|line| format!("{line}\n")).collect()
}

#[test]
fn no_module_imports_a_later_one() {
    let layers: Vec<_> = LAYERS.split_whitespace().collect();
    let import = Regex::new(r"crate::(?:\{([^;]*)\};|(\w+))").unwrap();
    let (nested, head) = (Regex::new(r"::\{[^{}]*\}").unwrap(), Regex::new(r"(?:^|,)\s*(\w+)").unwrap());
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let Some(place) = layers.iter().position(|it| *it == name) else {
            assert_eq!(name, "lib", "it has no place among the layers");
            continue;
        };
        for found in import.captures_iter(&code_of(&path)) {
            let listed = found.get(1).or(found.get(2)).unwrap().as_str();
            let flat = (0..3).fold(listed.to_owned(), |text, _| nested.replace_all(&text, "").into_owned());
            for used in head.captures_iter(&flat) {
                assert!(!layers[place + 1..].contains(&&used[1]), "{name} imports {}", &used[1]);
            }
        }
    }
}
