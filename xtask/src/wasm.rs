//! Compiles a crate to WebAssembly, with the JavaScript that loads it.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::Result;

use crate::{asset::read_text, split, tools};

const TARGET: &str = "wasm32-unknown-unknown";

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    Debug,
    /// Cargo's `page` profile, for the page and the npm package alike.
    Optimised,
    /// Cargo's `reader` profile, with SIMD. The reader is too slow to use in any other.
    Reader,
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
pub const WORKER: Crate =
    Crate { package: "confidence-reader-wasm", artifact: "confidence_reader_wasm", glue: "no-modules" };
pub const API_READER: Crate = Crate { glue: "web", ..WORKER };

pub struct Module {
    pub wasm: Vec<u8>,
    /// What an optimised build of the page leaves for after the first screen.
    pub rest: Option<Vec<u8>>,
    pub glue: String,
    pub types: String,
}

pub fn build(source: &Crate, profile: Profile) -> Result<Module> {
    let built = compile(source, profile)?;
    let (whole, bound) = (built.join(source.artifact).with_extension("wasm"), built.join("bound").join(source.package));
    let (first, rest) = (bound.join("first.wasm"), bound.join("rest.wasm"));
    let optimised = profile != Profile::Debug;
    let is_split = optimised && source.package == PAGE.package;
    if is_split {
        split::cut(&whole, &first, &rest)?;
    }
    tools::run(
        Command::new(tools::wasm_bindgen()?)
            .args(["--target", source.glue, "--out-name", "core", "--omit-default-module-path"])
            .args(optimised.then_some("--remove-name-section"))
            // The rest of the page imports these.
            .args(is_split.then_some("--keep-lld-exports"))
            // Demangling Leptos's long type names would take most of a debug build's time.
            .args(["--no-demangle", "--remove-producers-section", "--out-dir"])
            .arg(&bound)
            .arg(if is_split { first } else { whole }),
    )?;

    let glue = read_text(bound.join("core.js"))?;
    Ok(Module {
        wasm: finish(&bound.join("core_bg.wasm"), profile)?,
        rest: is_split.then(|| finish(&rest, profile)).transpose()?,
        glue: if is_split { split::link(&glue)? } else { glue },
        types: read_text(bound.join("core.d.ts"))?,
    })
}

/// Returns the folder that cargo wrote to.
fn compile(source: &Crate, profile: Profile) -> Result<PathBuf> {
    let target_dir = env::var_os("CARGO_TARGET_DIR").map_or("target".into(), PathBuf::from);
    // Leptos then boxes each view, in place of compiling its rendering again for every shape of view.
    let erase_views = "target.wasm32-unknown-unknown.rustflags = ['--cfg', 'erase_components']";
    let simd = "target.wasm32-unknown-unknown.rustflags = ['-C', 'target-feature=+simd128']";
    let (options, folder) = match profile {
        Profile::Debug => (&[][..], "debug"),
        Profile::Reader => (&["--profile", "reader", "--config", simd][..], "reader"),
        Profile::Optimised => {
            (&["--profile", "page", "--features", "confidence-web/split", "--config", erase_views][..], "page")
        }
    };
    tools::run(
        Command::new("cargo")
            .args(["build", "--package", source.package, "--target", TARGET])
            // Naming the page too gives the shared dependencies its features, so they are compiled only once.
            .args(["--package", if profile == Profile::Reader { source.package } else { PAGE.package }])
            .args(options)
            .arg("--target-dir")
            .arg(&target_dir),
    )?;
    Ok(target_dir.join(TARGET).join(folder))
}

/// Reads a module, after wasm-opt has been over it if that applies.
fn finish(wasm: &Path, profile: Profile) -> Result<Vec<u8>> {
    if profile == Profile::Optimised && tools::has_wasm_opt() {
        // What rustc may emit for this target. Stripping removes the section that would tell wasm-opt so.
        let features =
            ["bulk-memory", "multivalue", "mutable-globals", "nontrapping-float-to-int", "reference-types", "sign-ext"];
        let features = features.map(|feature| format!("--enable-{feature}"));
        tools::run(Command::new("wasm-opt").arg("-Oz").args(features).arg(wasm).arg("-o").arg(wasm))?;
    }
    Ok(fs::read(wasm)?)
}
