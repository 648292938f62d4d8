//! Builds, serves and packages the page. `./dev` runs this from the root of the repository.

mod asset;
mod html;
mod package;
mod page;
mod reader;
mod serve;
mod site;
mod split;
mod tools;
mod wasm;

use anyhow::{Result, bail};

use crate::{page::Page, site::Site, wasm::Profile};

const DIST: &str = "dist";

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["build"] => build(Profile::Optimised)?.1.check_size(),
        ["build", "--debug"] => build(Profile::Debug).map(drop),
        ["package"] => package(Profile::Optimised)?.check_size(),
        ["package", "--debug"] => package(Profile::Debug).map(drop),
        // Size is no reason to keep the page from someone on their own machine.
        ["build", "--any-size"] => build(Profile::Optimised).map(drop),
        ["base"] => reader::print_base(),
        ["serve", port] => serve::run(DIST.as_ref(), port.parse()?),
        _ => bail!("expected `build [--debug | --any-size]`, `package [--debug]`, `base` or `serve PORT`"),
    }
}

fn build(profile: Profile) -> Result<(Page, Site)> {
    let page = Page::build(profile)?;
    let site = Site::new(&page)?;
    asset::write_all(DIST.as_ref(), site.files())?;
    println!("Wrote {DIST}/");
    Ok((page, site))
}

fn package(profile: Profile) -> Result<Site> {
    let (page, site) = build(profile)?;
    package::write("packages".as_ref(), &page, &site, profile)?;
    Ok(site)
}
