//! Finds and runs the programs that a build needs.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};

pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot start {command:?}"))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}

/// What `program --version` prints, if the program is installed.
fn version_of(program: impl AsRef<Path>) -> Option<String> {
    let output = Command::new(program.as_ref()).arg("--version").output().ok()?;
    Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

/// A release older than the one that this was tested with may not understand wasm-bindgen's output, so it is not used.
pub fn has_wasm_opt() -> bool {
    let release = version_of("wasm-opt").and_then(|line| line.split(' ').nth(2)?.parse::<u32>().ok());
    release.is_some_and(|release| release >= 121)
}

/// A `wasm-bindgen` of the very version in `Cargo.lock`, as it demands. Installs one if there is none.
pub fn wasm_bindgen() -> Result<PathBuf> {
    let version = locked_version("wasm-bindgen")?;
    let fits = |program: &Path| version_of(program).is_some_and(|line| line.split(' ').nth(1) == Some(&version));
    let (on_path, own) = (Path::new("wasm-bindgen"), Path::new(".tools/bin/wasm-bindgen"));
    if fits(on_path) {
        return Ok(on_path.into());
    }
    if !fits(own) {
        println!("Installing wasm-bindgen {version} into .tools/, once");
        // Unoptimised: optimising it would take minutes, to save seconds.
        run(Command::new("cargo")
            .args(["install", "wasm-bindgen-cli", "--bin", "wasm-bindgen", "--locked", "--debug"])
            .args(["--root", ".tools", "--version", &version])
            .env("CARGO_PROFILE_DEV_DEBUG", "false"))?;
    }
    Ok(own.into())
}

fn locked_version(package: &str) -> Result<String> {
    let output = Command::new("cargo").args(["pkgid", package]).output()?;
    let id = String::from_utf8(output.stdout)?;
    let (_, version) = id.trim().rsplit_once('@').with_context(|| format!("Cargo.lock has no {package}"))?;
    Ok(version.to_owned())
}
