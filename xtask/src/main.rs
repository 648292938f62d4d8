//! Builds, serves and packages the page. `./dev` runs this from the root of the repository.

mod asset;
mod html;
mod page;
mod serve;
mod site;
mod tools;
mod wasm;

use anyhow::{Result, bail};

use crate::{page::Page, wasm::Profile};

const DIST: &str = "dist";

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["build"] => build(Profile::Page).map(drop),
        ["build", "--debug"] => build(Profile::Debug).map(drop),
        ["serve", port] => serve::run(DIST.as_ref(), port.parse()?),
        _ => bail!("expected `build [--debug]`, `package` or `serve PORT`"),
    }
}

fn build(profile: Profile) -> Result<Page> {
    let page = Page::build(profile)?;
    let site = site::Site::new(&page)?;
    if profile == Profile::Page {
        site.check_size()?;
    }
    site.write(DIST.as_ref())?;
    println!("Wrote {DIST}/");
    Ok(page)
}
