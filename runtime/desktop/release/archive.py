"""Packs a built program with all that goes with it: archive.py TARGET PROGRAM LICENCES FOLDER"""

import plistlib
import shutil
import struct
import sys
import tempfile
import tomllib
from pathlib import Path

HERE = Path(__file__).parent
PROJECT = HERE.parents[2]
ICON = PROJECT / "runtime/convert/src/icon.png"
VERSION: str = tomllib.loads((PROJECT / "Cargo.toml").read_text())["workspace"]["package"][
    "version"
]


def for_linux(program: Path, folder: Path) -> None:
    shutil.copy(program, folder / "typein")
    shutil.copy(HERE / "install", folder)
    share = folder / "share"
    share.mkdir()
    for source in [ICON, HERE / "cart.png", HERE / "typein.desktop", HERE / "typein.xml"]:
        shutil.copy(source, share)


def for_windows(program: Path, folder: Path) -> None:
    shutil.copy(program, folder / "typein.exe")
    (folder / "install.cmd").write_text((HERE / "install.cmd").read_text(), newline="\r\n")


def for_macos(program: Path, folder: Path) -> None:
    contents = folder / "Typein.app/Contents"
    for part in ["MacOS", "Resources"]:
        (contents / part).mkdir(parents=True)
    shutil.copy(program, contents / "MacOS/typein")
    for name, source in [("icon", ICON), ("cart", HERE / "cart.png")]:
        png = source.read_bytes()
        head = struct.pack(">4sI4sI", b"icns", len(png) + 16, b"ic08", len(png) + 8)
        (contents / f"Resources/{name}.icns").write_bytes(head + png)
    # It does not offer to open carts, since winit never hears of a file that the Finder sends.
    cart = {
        "UTTypeIdentifier": "typein.cart",
        "UTTypeDescription": "Typein cart",
        "UTTypeConformsTo": ["public.plain-text"],
        "UTTypeIconFile": "cart",
        "UTTypeTagSpecification": {"public.filename-extension": ["cart"]},
    }
    facts = {
        "CFBundleName": "Typein",
        "CFBundleIdentifier": "typein.console",
        "CFBundleExecutable": "typein",
        "CFBundleIconFile": "icon",
        "CFBundlePackageType": "APPL",
        "CFBundleShortVersionString": VERSION,
        "NSHighResolutionCapable": True,
        "UTExportedTypeDeclarations": [cart],
    }
    (contents / "Info.plist").write_bytes(plistlib.dumps(facts))


SYSTEMS = {
    "linux": ("linux", for_linux, "gztar"),
    "windows": ("windows", for_windows, "zip"),
    "darwin": ("macos", for_macos, "zip"),
}


def pack(target: str, program: Path, licences: Path, output: Path) -> str:
    system, lay_out, kind = next(SYSTEMS[word] for word in target.split("-") if word in SYSTEMS)
    name = f"typein-{VERSION}-{system}-{target.split('-')[0]}"
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, name)
        shutil.copytree(PROJECT / "docs", folder / "docs", ignore=shutil.ignore_patterns("make-*"))
        shutil.copytree(PROJECT / "carts", folder / "carts")
        shutil.copy(PROJECT / "README.md", folder)
        shutil.copy(licences, folder / "LICENCES.txt")
        lay_out(program, folder)
        return shutil.make_archive(str(output.resolve() / name), kind, scratch, name, owner="root")


if __name__ == "__main__":
    print(pack(sys.argv[1], *map(Path, sys.argv[2:])))
