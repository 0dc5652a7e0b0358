//! Lists `carts/` for the binary to embed, so that bundling a cart is adding a file.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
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
    let list = format!("&[{}]", rows.collect::<String>());
    fs::write(Path::new(&env::var("OUT_DIR")?).join("bundled.rs"), list)?;
    Ok(())
}
