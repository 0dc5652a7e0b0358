"""Writes the licences of all that a release holds: licences.py TARGET FILE"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

HERE = Path(__file__).parent
PAGE = ("typein-web", "wasm32-unknown-emscripten")
LICENCE_FILE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)
MINGW = Path("/usr/share/doc/mingw-w64-common/copyright")
RULE = "\n\n" + "=" * 100 + "\n"


def cargo(*words: str) -> str:
    return subprocess.check_output(["cargo", *words, "--locked", "--quiet"], encoding="utf-8")


def linked(package: str, target: str) -> set[str]:
    """Each crate in a program, as its name and version."""
    flags = ["--edges", "normal,no-proc-macro", "--prefix", "none", "--target", target]
    lines = cargo("tree", "--package", package, *flags).splitlines()
    return {" ".join(line.split()[:2]) for line in lines}


def texts_in(folder: Path) -> list[str]:
    """A crate's own, and those of what it bundles."""
    near = [*folder.glob("*"), *folder.glob("*/*")]
    files = [path for path in near if LICENCE_FILE.match(path.name) and path.suffix != ".rs"]
    files += [inner for path in files if path.is_dir() for inner in path.iterdir()]
    return [path.read_text("utf-8", "replace").strip() for path in sorted(files) if path.is_file()]


def notices(target: str) -> str:
    wanted = linked("typein", target) | linked(*PAGE)
    crates: list[str] = []
    users: dict[str, dict[str, None]] = defaultdict(dict)
    for package in json.loads(cargo("metadata", "--format-version", "1"))["packages"]:
        name = f"{package['name']} v{package['version']}"
        if name in wanted and package["source"]:
            makers = ", ".join(re.sub(r" *<.*>", "", maker) for maker in package["authors"])
            facts = [package["license"], makers, package["repository"]]
            crates.append(f"{name}: {'; '.join(filter(None, facts))}")
            for text in texts_in(Path(package["manifest_path"]).parent):
                users[text][name] = None
    parts = [
        "Typein\n\n" + (HERE.parents[2] / "LICENSE").read_text("utf-8"),
        (HERE / "notices.txt").read_text("utf-8"),
        "Crates, each with its licence, its makers and its source\n\n" + "\n".join(crates),
        *(f"{', '.join(names)}\n\n{text}" for text, names in users.items()),
    ]
    if target.endswith("windows-gnu"):
        parts.append("MinGW-w64's runtime\n\n" + MINGW.read_text("utf-8"))
    return RULE.join(parts).replace("\f", "") + "\n"


if __name__ == "__main__":
    Path(sys.argv[2]).write_text(notices(sys.argv[1]), "utf-8")
