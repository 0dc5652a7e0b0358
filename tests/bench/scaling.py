"""Times each command on a small input, on a tenth of the largest, and on the largest.

    python3 tests/bench/scaling.py target/release/typein [WORD...]

Words choose the rows whose names contain them all. Growth is the cost of the largest input over
that of its tenth, so 10 is linear. No peak reads lower than Python's own memory, about 12 MiB.
"""

import argparse
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import inputs
from measure import Usage, cpu_seconds

Command = Sequence[str | Path]

FRACTIONS = (1000, 10, 1)
"""The three inputs are the largest divided by these."""
ROOM_FOR_ART = 20_000
"""Bytes that a cart is short of the limit, so that `import` can add a sheet to it."""
ROUNDS = 3
PATIENCE = 1.0
"""A command that takes more seconds than this is run only once."""


class Row(NamedTuple):
    name: str
    command: Callable[[int], Command]
    """Makes the input for one of `FRACTIONS`, and gives the arguments that use it."""


class Bench(NamedTuple):
    typein: Path
    folder: Path

    def output(self, ending: str) -> Command:
        return [self.folder / f"output.{ending}", "--force"]

    def made_by(self, arguments: Command, ending: str) -> Path:
        path = self.folder / f"input.{ending}"
        cpu_seconds([self.typein, *arguments, "-o", path, "--force"])
        return path

    def code_of_slip(self) -> str:
        """The check code of the carts' first line with one character changed."""
        cart = self.folder / "slip.cart"
        cart.write_text(inputs.FIRST_LINE.replace("1", "7"), encoding="utf-8")
        return subprocess.check_output([self.typein, "list", cart], text=True).split()[1]

    def cart_commands(self) -> dict[str, Callable[[Path], Command]]:
        out, made_by = self.output, self.made_by
        return {
            "run": lambda cart: ["run", cart, "--headless", "--frames", "1"],
            "check": lambda cart: ["check", cart],
            "list": lambda cart: ["list", cart],
            "list --html": lambda cart: ["list", cart, "--html"],
            "proof": lambda cart: ["proof", cart, "1", self.code_of_slip()],
            "import listing": lambda cart: [
                *("import", made_by(["list", cart], "txt"), "-o", *out("cart"))
            ],
            "import .cart.png": lambda cart: [
                *("import", made_by(["export", cart], "cart.png"), "-o", *out("cart"))
            ],
            "import --sheet": lambda cart: [
                *("import", made_by(["export", "bomber", "--sheet"], "png"), "--sheet", "-o", cart)
            ],
            "import --palette": lambda cart: [
                *("import", inputs.write(self.folder / "grey.hex", inputs.greys())),
                *("--palette", "-o", cart),
            ],
            "export .cart": lambda cart: ["export", cart, "-o", *out("cart")],
            "export .cart.png": lambda cart: ["export", cart, "-o", *out("cart.png")],
            "export .html": lambda cart: ["export", cart, "-o", *out("html")],
            "export --exe": lambda cart: ["export", cart, "--exe", "-o", *out("exe")],
            "export --sheet": lambda cart: ["export", cart, "--sheet", "-o", *out("png")],
        }

    def on_cart(
        self, command: Callable[[Path], Command], shape: inputs.Shape, fraction: int
    ) -> Command:
        pieces = shape.pieces((inputs.CART_LIMIT - ROOM_FOR_ART) // fraction)
        return command(inputs.write(self.folder / "large.cart", pieces))

    def on_replay(self, options: Command, fraction: int) -> Command:
        game = inputs.write(self.folder / "game.cart", iter([inputs.GAME]))
        lines = inputs.replay(inputs.FRAMES_IN_AN_HOUR // fraction)
        replay = inputs.write(self.folder / "long.replay", lines)
        return ["run", game, "--headless", "--input", replay, *options]

    def rows(self) -> Iterator[Row]:
        for name, command in self.cart_commands().items():
            for kind, shape in inputs.SHAPES.items():
                yield Row(f"{name}: {kind}", partial(self.on_cart, command, shape))
        yield Row("new", lambda _: ["new", *self.output("cart")])
        yield Row("api", lambda _: ["api"])
        yield Row("--input: an hour", partial(self.on_replay, []))
        for option in ("record", "gif", "wav"):
            options = [f"--{option}", *self.output(option)]
            yield Row(f"--{option}: an hour", partial(self.on_replay, options))

    def best(self, arguments: Command) -> Usage:
        usages = [cpu_seconds([self.typein, *arguments])]
        while len(usages) < ROUNDS and usages[0].seconds < PATIENCE:
            usages.append(cpu_seconds([self.typein, *arguments]))
        return min(usages)


def report(bench: Bench, words: Sequence[str]) -> None:
    sizes = f"{'small':>8}{'tenth':>8}{'full':>8}{'growth':>8}"
    print(f"{'':32}{'CPU ms':>24}{'':8}{'peak MiB':>24}\n{'':32}{sizes}{sizes}")
    for row in bench.rows():
        if all(word in row.name for word in words):
            usages = [bench.best(row.command(fraction)) for fraction in FRACTIONS]
            times = cells([usage.seconds * 1000 for usage in usages])
            peaks = cells([usage.peak_kib / 1024 for usage in usages])
            print(f"{row.name:32}{times}{peaks}", flush=True)


def cells(costs: Sequence[float]) -> str:
    return "".join(f"{cost:8.0f}" for cost in costs) + f"{costs[-1] / costs[-2]:8.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("typein", type=Path)
    parser.add_argument("words", nargs="*")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        report(Bench(arguments.typein.absolute(), Path(folder)), arguments.words)


if __name__ == "__main__":
    main()
