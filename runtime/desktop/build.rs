//! Gathers what the binary embeds: the carts, the licences, and on Windows its icons.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const RELEASE: &str = "runtime/desktop/release";

fn main() -> Result<()> {
    let out = env::var("OUT_DIR")?;
    fs::write(Path::new(&out).join("bundled.rs"), bundled()?)?;
    fs::write(Path::new(&out).join("licences.txt"), licences()?)?;
    if env::var("CARGO_CFG_TARGET_OS")? == "windows" {
        for_windows()?;
    }
    Ok(())
}

fn for_windows() -> Result<()> {
    for file in ["typein.ico", "cart.ico", "typein.manifest"] {
        println!("cargo::rerun-if-changed={RELEASE}/{file}");
    }
    winresource::WindowsResource::new()
        .set("ProductName", "Typein")
        .set("FileDescription", "Typein")
        .set_icon_with_id(&format!("{RELEASE}/typein.ico"), "1")
        .set_icon_with_id(&format!("{RELEASE}/cart.ico"), "2")
        .set_manifest_file(&format!("{RELEASE}/typein.manifest"))
        .compile()?;
    // As much stack as other systems give, so that a cart can go as deep.
    let is_msvc = env::var("CARGO_CFG_TARGET_ENV")? == "msvc";
    let flag = if is_msvc { "/STACK:" } else { "-Wl,--stack," };
    println!("cargo::rustc-link-arg={flag}{}", 8 << 20);
    Ok(())
}

/// A release has all of them in it, so that they go along with each game that is made from it.
fn licences() -> Result<String> {
    println!("cargo::rerun-if-env-changed=TYPEIN_LICENCES");
    let Ok(path) = env::var("TYPEIN_LICENCES") else {
        let rest =
            "This build was made from source. Each library's licence is with its own source.";
        return Ok(format!("{}\n{rest}\n", fs::read_to_string("LICENSE")?));
    };
    println!("cargo::rerun-if-changed={path}");
    Ok(fs::read_to_string(path)?)
}

/// Lists `carts/`, so that bundling a cart is adding a file.
fn bundled() -> Result<String> {
    println!("cargo::rerun-if-changed=carts");
    let mut names = Vec::new();
    for entry in fs::read_dir("carts")? {
        let file = entry?.file_name();
        names.extend(
            file.to_str()
                .and_then(|file| file.strip_suffix(".cart"))
                .map(String::from),
        );
    }
    names.sort();
    let rows = names.iter().map(|name| {
        format!("Bundled {{ name: {name:?}, text: include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/carts/{name}.cart\")) }},")
    });
    Ok(format!("&[{}]", rows.collect::<String>()))
}
