# shellcheck shell=sh
# Sourced by runtime/web/build and tests/browser/run: the tools that build the browser player.

# Puts Rust for Emscripten, and the Node.js that comes with it, first on PATH.
need_web_toolchain() {
  rust=1.93.1 emscripten=4.0.9
  toolchain="${XDG_CACHE_HOME:-$HOME/.cache}/typein/web-$rust-$emscripten"
  if [ ! -e "$toolchain/installed" ]; then
    if ! command -v micromamba >/dev/null; then
      echo "Please install micromamba. It fetches Rust and Emscripten from conda-forge." >&2
      exit 1
    fi
    echo "Installing Rust $rust and Emscripten $emscripten (800 MB) in $toolchain" >&2
    rm -rf "$toolchain"
    micromamba create --quiet --yes --prefix "$toolchain" --override-channels -c conda-forge \
      "rust=$rust" "rust-std-wasm32-unknown-emscripten=$rust" "emscripten=$emscripten" \
      "nodejs>=24" >&2
    touch "$toolchain/installed"
  fi
  PATH="$toolchain/bin:$PATH"
}
