//! Compiles a crate to WebAssembly, with the JavaScript that loads it.

use std::{env, fs, path::PathBuf, process::Command};

use anyhow::Result;

use crate::{asset::read_text, tools};

const TARGET: &str = "wasm32-unknown-unknown";

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    Debug,
    Page,
}

pub struct Crate {
    package: &'static str,
    /// The name of the file that cargo writes, without `.wasm`.
    artifact: &'static str,
    /// wasm-bindgen's name for the kind of JavaScript to write.
    glue: &'static str,
}

/// A classic script, since that can be joined to the bootstrap script and inlined.
pub const PAGE: Crate = Crate { package: "confidence-web", artifact: "confidence-web", glue: "no-modules" };
pub const API: Crate = Crate { package: "confidence-js", artifact: "confidence_js", glue: "web" };

pub struct Module {
    pub wasm: Vec<u8>,
    pub glue: String,
    pub types: String,
}

pub fn build(source: &Crate, profile: Profile) -> Result<Module> {
    let target_dir = env::var_os("CARGO_TARGET_DIR").map_or("target".into(), PathBuf::from);
    let (profile_name, folder) = match profile {
        Profile::Debug => ("dev", "debug"),
        Profile::Page => ("page", "page"),
    };
    let optimised = profile == Profile::Page;
    // Leptos then boxes each view, in place of compiling its rendering again for every shape of view.
    let erase_views = ["--config", "target.wasm32-unknown-unknown.rustflags = ['--cfg', 'erase_components']"];
    tools::run(
        Command::new("cargo")
            .args(optimised.then_some(erase_views).into_iter().flatten())
            .args(["build", "--package", source.package, "--target", TARGET, "--profile", profile_name])
            // Naming the page too gives the shared dependencies its features, so they are compiled only once.
            .args(["--package", PAGE.package])
            .arg("--target-dir")
            .arg(&target_dir),
    )?;

    let built = target_dir.join(TARGET).join(folder);
    let bound = built.join("bound").join(source.package);
    tools::run(
        Command::new(tools::wasm_bindgen()?)
            .args(["--target", source.glue, "--out-name", "core", "--omit-default-module-path"])
            .args(optimised.then_some("--remove-name-section"))
            // Demangling Leptos's long type names would take most of a debug build's time.
            .args(["--no-demangle", "--remove-producers-section", "--out-dir"])
            .arg(&bound)
            .arg(built.join(source.artifact).with_extension("wasm")),
    )?;

    let wasm = bound.join("core_bg.wasm");
    if optimised && tools::has_wasm_opt() {
        // What rustc may emit for this target. Stripping removes the section that would tell wasm-opt so.
        let features =
            ["bulk-memory", "multivalue", "mutable-globals", "nontrapping-float-to-int", "reference-types", "sign-ext"];
        let features = features.map(|feature| format!("--enable-{feature}"));
        tools::run(Command::new("wasm-opt").arg("-Oz").args(features).arg(&wasm).arg("-o").arg(&wasm))?;
    }
    let glue = read_text(bound.join("core.js"))?;
    Ok(Module { wasm: fs::read(wasm)?, glue, types: read_text(bound.join("core.d.ts"))? })
}
