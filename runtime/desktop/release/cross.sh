# shellcheck shell=sh
# Sourced by runtime/desktop/release/make and tests/windows/run: builds for Windows, on Linux.

windows_target=x86_64-pc-windows-gnu

# conda-forge has no standard library for this target, so it is built from its source.
need_windows_toolchain() {
  need "MinGW-w64" "command -v x86_64-w64-mingw32-g++-posix" g++-mingw-w64-x86-64-posix
  windows_tools="${XDG_CACHE_HOME:-$HOME/.cache}/typein/windows-1.93.1"
  [ ! -e "$windows_tools/installed" ] || return 0
  rm -rf "$windows_tools"
  from_conda "$windows_tools" rust=1.93.1 rust-src=1.93.1
  rustlib=$windows_tools/lib/rustlib
  mkdir -p "$rustlib/$windows_target/lib"
  for part in rsbegin rsend; do
    RUSTC_BOOTSTRAP=1 "$windows_tools/bin/rustc" --target $windows_target -O --emit=obj \
      -o "$rustlib/$windows_target/lib/$part.o" "$rustlib/src/rust/library/rtstartup/$part.rs"
  done
  touch "$windows_tools/installed"
}

# cargo_for_windows COMMAND ARGUMENTS... What it builds goes in $windows_output/PROFILE.
cargo_for_windows() {
  command=$1
  shift
  windows_folder="${CARGO_TARGET_DIR:-$PWD/target}/windows"
  export windows_output="$windows_folder/$windows_target"
  PATH="$windows_tools/bin:$PATH" RUSTC_BOOTSTRAP=1 CARGO_TARGET_DIR=$windows_folder \
    CARGO_TARGET_X86_64_PC_WINDOWS_GNU_LINKER=x86_64-w64-mingw32-gcc-posix \
    CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc \
    CC_x86_64_pc_windows_gnu=x86_64-w64-mingw32-gcc-posix \
    CXX_x86_64_pc_windows_gnu=x86_64-w64-mingw32-g++-posix \
    cargo "$command" --quiet --locked -Zbuild-std --target $windows_target "$@"
}
