"""Carts and replays of any size, for `scaling.py`."""

from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

CART_LIMIT = 2 * 1024 * 1024
FRAMES_IN_AN_HOUR = 60 * 60 * 60

FIRST_LINE = "function _draw() cls(1) end\n"
"""Every cart starts with it, so that `proof` has a line to repair."""


class Shape(NamedTuple):
    """A kind of cart: as many numbered parts as fit between a head and a tail."""

    part: Callable[[int], str]
    head: str = ""
    tail: str = ""

    def pieces(self, size: int) -> Iterator[str]:
        yield FIRST_LINE + self.head
        room = size - len(FIRST_LINE + self.head + self.tail)
        for part in map(self.part, count()):
            room -= len(part)
            if room < 0:
                break
            yield part
        yield self.tail


def function(n: int) -> str:
    return (
        f"function move_{n}(e)\n"
        f"  e.x = mid(0, e.x + e.speed * {n}, 152)\n"
        '  if btn(LEFT) then print("left", e.x, e.y, 7) end\n'
        "  for i = 1, #e do spr(i, e.x, e.y + i) end\n"
        "end\n"
    )


def effect(n: int) -> str:
    """A piece of one of the 64 effects, which have 512 lines' worth of notes each."""
    number, piece = divmod(n, 512)
    opening = f"]]\n--[[#sfx {number}\n" if piece == 0 else ""
    return opening + "o4c8d8e16f16g4a8b8>c2" * 3 + "r"


def cell(n: int) -> str:
    y, x = divmod(n, 256)
    return f"--[[#map {x} {y} cell\n{n % 255 + 1:02x}\n]]".ljust(31) + "\n"


SHAPES = {
    "functions": Shape(function),
    "one function": Shape(
        lambda n: f"  if x > {n} then x = x * 2 + y else y = y - x end\n",
        head="x, y = 1, 2\nfunction _init()\n",
        tail="end\n",
    ),
    "one line": Shape(lambda n: f"{{x={n},y={n % 104}}},", head="spots = {", tail="}"),
    "comments": Shape(lambda n: f"-- remark {n}\n"),
    "sound": Shape(effect, head="--[[\n", tail="\n]]\n"),
    "map cells": Shape(cell),
}

GAME = """\
x, y = 80, 52
function _update()
  if btn(LEFT) then x -= 1 elseif btn(RIGHT) then x += 1 end
  if btnp(A) then y = rnd(104) play("t240 l16 ceg") end
end
function _draw() cls(1) circfill(x % 160, y, 8, 10) print(time(), 2, 2, 7) end
"""
"""A small game for the replays to play."""


def replay(frames: int) -> Iterator[str]:
    """The longest kind of recording: the mouse moves in every frame."""
    buttons = ["left", "right a", "right", "right b"]
    for frame in range(frames):
        yield f"{frame} {buttons[frame // 10 % 4]} mouse:{frame % 160},{frame % 104}\n"


def greys() -> Iterator[str]:
    """A palette."""
    return (f"{level * 0x111111:06x}\n" for level in range(16))


def write(path: Path, pieces: Iterator[str]) -> Path:
    """Piece by piece, since a child's peak memory is never less than this process's."""
    with path.open("w", encoding="utf-8") as file:
        file.writelines(pieces)
    return path
