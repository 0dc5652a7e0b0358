//! Prepares what the binary is made with, beside its source: the bundled carts and a link order.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    list_carts()?;
    order_code()
}

/// Lists `carts/` for the binary to embed, so that bundling a cart is adding a file.
fn list_carts() -> Result<(), Box<dyn Error>> {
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
        format!("({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/carts/{name}.cart\"))),")
    });
    let list = format!("&[{}]", rows.collect::<String>());
    fs::write(Path::new(&env::var("OUT_DIR")?).join("bundled.rs"), list)?;
    Ok(())
}

/// Only for Rust's usual linker: some that people choose, such as mold, read no linker scripts.
fn order_code() -> Result<(), Box<dyn Error>> {
    const ORDER: &str = "runtime/host/link/order.ld";
    println!("cargo::rerun-if-changed={ORDER}");
    if env::var("TARGET")? == "x86_64-unknown-linux-gnu"
        && env::var("PROFILE")? == "release"
        && env::var_os("RUSTC_LINKER").is_none()
        && !env::var("CARGO_ENCODED_RUSTFLAGS")?.contains("link")
    {
        let project = env::var("CARGO_MANIFEST_DIR")?;
        println!("cargo::rustc-link-arg-bins=-T{project}/{ORDER}");
    }
    Ok(())
}
