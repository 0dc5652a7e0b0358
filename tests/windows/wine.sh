# shellcheck shell=sh
# Sourced by tests/windows/run and tests/release: a Windows of their own.

need_wine() {
  need "Wine and Xvfb" "command -v wine && command -v xvfb-run" wine wine64 xvfb xauth
  export WINEPREFIX="${CARGO_TARGET_DIR:-$PWD/target}/wine" WINEDEBUG=-all LC_ALL=C.UTF-8
  # Or Wine would offer to download these, and add to the user's own menus.
  export WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe="
  library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
  [ ! -e "$library" ] || return 0
  env -u DISPLAY wine winecfg -v win10 2>/dev/null
  x86_64-w64-mingw32-gcc-posix -shared -Wall -Werror -o "$library" tests/windows/random.c
  wineserver --wait
}
