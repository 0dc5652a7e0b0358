# shellcheck shell=sh
# Sourced by runtime/web/build, runtime/web/measure and tests/browser/run:
# the tools that build the browser player.

# Puts Rust for Emscripten, and the Node.js that comes with it, first on PATH.
need_web_toolchain() {
  rust=1.93.1 emscripten=4.0.9
  toolchain="${XDG_CACHE_HOME:-$HOME/.cache}/typein/web-$rust-$emscripten"
  if [ ! -e "$toolchain/installed" ]; then
    rm -rf "$toolchain"
    from_conda "$toolchain" "rust=$rust" "rust-std-wasm32-unknown-emscripten=$rust" \
      "emscripten=$emscripten" "nodejs>=24"
    touch "$toolchain/installed"
  fi
  PATH="$toolchain/bin:$PATH"
}

# Runs a Cargo command with the player's target and profile. What it builds goes in $web_output.
cargo_for_web() {
  target=wasm32-unknown-emscripten
  web_folder="${CARGO_TARGET_DIR:-$PWD/target}/web"
  export web_output="$web_folder/$target/release"
  # What no step of a game waits for is made as small as can be.
  for crate in anyhow serde_json typein-advice typein-app typein-cart typein-editor \
    typein-shell typein-web zip; do
    set -- --config "profile.release.package.$crate.opt-level='z'" "$@"
  done
  # Paths in panic messages would otherwise name the builder's home folder.
  RUSTFLAGS="--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}/registry/src=crates" \
  CARGO_BUILD_TARGET=$target CARGO_TARGET_DIR=$web_folder cargo --quiet --locked \
    --config 'profile.release.lto="fat"' \
    --config 'profile.release.opt-level="s"' \
    --config 'profile.release.package.typein-ai.opt-level=3' \
    --config 'profile.release.package.typein-machine.opt-level=3' "$@"
}
