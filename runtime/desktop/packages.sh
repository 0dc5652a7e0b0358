# shellcheck shell=sh
# Sourced by ./play and the other scripts: installs the system packages that are missing.

# need "WHAT THEY ARE" CHECK DEBIAN_PACKAGE...
# With apt, installs those of the packages that are missing. Elsewhere, runs CHECK, and if that
# fails names what to install.
need() {
  what=$1 check=$2
  shift 2
  if ! command -v apt-get >/dev/null; then
    eval "$check" >/dev/null 2>&1 && return
    echo "Please install $what. Debian calls them: $*" >&2
    exit 1
  fi
  missing=
  for package; do
    dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' ||
      missing="$missing $package"
  done
  [ -n "$missing" ] || return 0
  echo "Installing $what:$missing" >&2
  as_root=
  [ "$(id -u)" -eq 0 ] || as_root=sudo
  # One list that cannot be fetched need not stop the rest.
  $as_root apt-get update -qq >&2 || true
  # shellcheck disable=SC2086 # It is a list.
  $as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq -y --no-install-recommends $missing </dev/null >/dev/null
}

need_to_build() {
  PATH="$PATH:$HOME/.cargo/bin"
  if ! command -v cargo >/dev/null; then
    echo "Please install Rust 1.93 or later, from https://rustup.rs" >&2
    exit 1
  fi
  need "a C++ compiler" "command -v c++" g++
  [ "$(uname)" = Linux ] || return 0
  need "pkg-config and the headers for ALSA and udev" "pkg-config alsa libudev" \
    pkg-config libasound2-dev libudev-dev
  # These are loaded at run time. A desktop has them, or Wayland's.
  need "the X11 libraries" true \
    libx11-6 libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0
}

# from_conda FOLDER PACKAGE... installs programs from conda-forge in FOLDER/bin.
from_conda() {
  if ! command -v micromamba >/dev/null; then
    echo "Please install micromamba, which fetches from conda-forge: $*" >&2
    exit 1
  fi
  echo "Installing in $*" >&2
  micromamba create --quiet --yes --override-channels -c conda-forge --prefix "$@" >&2
}

# need_from_conda PROGRAM puts a program on PATH, from the package of the same name.
need_from_conda() {
  PATH="$PATH:${XDG_CACHE_HOME:-$HOME/.cache}/typein/$1/bin"
  command -v "$1" >/dev/null || from_conda "${XDG_CACHE_HOME:-$HOME/.cache}/typein/$1" "$1"
}
