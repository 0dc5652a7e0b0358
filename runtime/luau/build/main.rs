//! Builds Luau from the `luau0-src` crate, with the edits in `changes/` and the code in `typein/`.

mod changes;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::{env, fs, panic};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=changes");
    println!("cargo::rerun-if-changed=typein");
    let mut parts = vec!["Ast", "Bytecode", "Common", "Compiler", "Custom", "VM"];
    let mut build = cc::Build::new();
    // Luau's native code for arm64 fuses and converts in its own way, so only this one is exact.
    if env::var("CARGO_CFG_TARGET_ARCH")? == "x86_64" {
        parts.push("CodeGen");
        build.define("TYPEIN_NATIVE", None);
    }
    let (source, copy) = (source()?, PathBuf::from(env::var("OUT_DIR")?).join("luau"));
    copy_folder(&source, &copy)?;
    for path in files(Path::new("changes"), "txt")? {
        changes::apply(&path, &copy)?;
    }
    for part in parts {
        build.files(files(&copy.join(part).join("src"), "cpp")?);
        build.include(copy.join(part).join("include"));
    }
    build.files(files(Path::new("typein"), "cpp")?);
    build.include(".").include(copy.join("VM/src"));
    configure(&mut build)?;
    build.compile("typein-luau");
    Ok(())
}

fn configure(build: &mut cc::Build) -> Result<()> {
    build.cpp(true).std("c++17").warnings(false);
    for api in ["LUA_API", "LUACODE_API", "LUACODEGEN_API"] {
        build.define(api, "extern \"C\"");
    }
    // As mlua assumes.
    build.define("LUAI_MAXCSTACK", "1000000");
    // Luau's errors are exceptions, and under MSVC they must pass through `extern "C"`.
    if build.get_compiler().is_like_msvc() {
        build.flag("/EHs").flag("/utf-8");
    }
    // No fused multiply-add, and no overflow that a compiler may take to be impossible.
    for flag in ["-ffp-contract=off", "-fwrapv", "-fno-math-errno"] {
        build.flag_if_supported(flag);
    }
    // Luau's assertions make it much larger and slower.
    if env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_none() {
        build.define("NDEBUG", None);
    }
    let system = env::var("CARGO_CFG_TARGET_OS")?;
    if system == "windows" && env::var("CARGO_CFG_TARGET_ENV")? == "gnu" {
        // Or the program would need a DLL of MinGW's.
        build.cpp_link_stdlib("static:-bundle=stdc++");
    }
    if system == "emscripten" {
        build.flag("-fexceptions").flag("-fwasm-exceptions");
    } else {
        // mlua comes later on the linker's line, so nothing has asked for Luau yet.
        build.link_lib_modifier("+whole-archive");
    }
    Ok(())
}

/// Where Cargo has put Luau. Its crate has no function that tells, but a panic names its own file.
fn source() -> Result<PathBuf> {
    let (sender, receiver) = mpsc::channel();
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let _ = sender.send(panic.location().map(|place| PathBuf::from(place.file())));
    }));
    let _ = panic::catch_unwind(|| _ = luau0_src::Build::new().set_vector_size(0));
    panic::set_hook(usual);
    let library = receiver.try_recv()?.ok_or("luau0-src gave no file")?;
    let source = library.with_file_name("../luau").canonicalize();
    Ok(source.map_err(|error| format!("no Luau beside {}: {error}", library.display()))?)
}

fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()))?;
        } else {
            // Not `fs::copy`, which would keep a read-only file so.
            fs::write(to.join(entry.file_name()), fs::read(entry.path())?)?;
        }
    }
    Ok(())
}

/// In order, so that every build is the same.
fn files(folder: &Path, ending: &str) -> Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|own| own == ending));
    paths.sort();
    Ok(paths)
}
