"""The twins of workloads.cart, in Pyxel.

`peer.py WORKLOAD FRAMES` runs one headless, and prints the CPU seconds that it took.
`peer.py window` is the twin of idle.cart.
"""

import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from math import sin

import pyxel
from pyxel import blt, bltm, circ, cls, line, pset, rect, text, tri


@dataclass(slots=True)
class Particle:
    x: float
    y: float
    dx: float
    dy: float


PARTICLES: list[Particle] = []


def every_pixel(t: int) -> None:
    for y in range(104):
        for x in range(160):
            pset(x, y, (x + y + t) % 16)


def sprites(t: int) -> None:
    for i in range(1, 5001):
        blt((i * 7 + t) % 168 - 8, (i * 13 + t) % 112 - 8, 0, i % 16 * 8, 0, 8, 8, 0)


def rectangles(t: int) -> None:
    for i in range(1, 2001):
        rect((i * 7 + t) % 140, (i * 13 + t) % 92, 20, 12, i % 16)


def circles(t: int) -> None:
    for i in range(1, 2001):
        circ((i * 7 + t) % 160, (i * 13 + t) % 104, 8, i % 16)


def lines(t: int) -> None:
    for i in range(1, 2001):
        x, y = (i * 7 + t) % 100, (i * 13 + t) % 44
        line(x, y, x + 59, y + i % 60, i % 16)


def triangles(t: int) -> None:
    for i in range(1, 2001):
        x, y = (i * 7 + t) % 130, (i * 13 + t) % 78
        tri(x, y + 26, x + 30, y + 26, x + 15, y, i % 16)


def maps(t: int) -> None:
    for i in range(1, 101):
        bltm(0, 0, 0, (i * 7 + t) % 256, (i * 13 + t) % 256, 160, 104, 0)


def strings(t: int) -> None:
    for i in range(1, 501):
        text((i * 7 + t) % 80, (i * 13 + t) % 98, "The quick brown fox!", i % 16)


def particles(_: int, drawn: bool = False) -> None:
    for p in PARTICLES:
        p.dy += 0.1
        p.x += p.dx
        p.y += p.dy
        if p.x < 0 or p.x > 152:
            p.dx = -p.dx
        if p.y > 96:
            p.y, p.dy = 96, -p.dy * 0.9
        if drawn:
            blt(p.x, p.y, 0, 8, 0, 8, 8, 0)


def plasma(t: int) -> None:
    for y in range(104):
        for x in range(160):
            v = sin(x * 0.1 + t * 0.05) + sin(y * 0.13) + sin((x + y + t) * 0.07)
            pset(x, y, int(v * 2.5 + 8))


def clears(t: int) -> None:
    for i in range(1, 1001):
        cls((i + t) % 16)


WORK: dict[str, Callable[[int], None]] = {
    "pset": every_pixel,
    "sprites": sprites,
    "rectangles": rectangles,
    "circles": circles,
    "lines": lines,
    "triangles": triangles,
    "maps": maps,
    "text": strings,
    "particles": particles,
    "plasma": plasma,
    "bunnies": lambda t: particles(t, drawn=True),
    "cls": clears,
}


def headless(workload: str, frames: int) -> None:
    pyxel.init(160, 104, headless=True)
    for y in range(128):
        for x in range(128):
            color = 0 if (x * 3 + y * 5) % 7 < 2 else 1 + (x + y) % 15
            pyxel.images[0].pset(x, y, color)
            pyxel.tilemaps[0].pset(x, y, (1 + (x * 7 + y * 3) % 15, 0))
    for i in range(1, 5001):
        PARTICLES.append(Particle(i * 7 % 152, i * 13 % 96, i % 5 - 2.5, i % 3 - 1.5))
    start = time.thread_time()
    for frame in range(frames):
        WORK[workload](frame)
    print(time.thread_time() - start, flush=True)


def draw_idle() -> None:
    cls(1)
    circ(pyxel.frame_count % 160, 52, 4, 7)


if sys.argv[1] == "window":
    pyxel.init(160, 104, fps=60, display_scale=4)
    pyxel.run(lambda: None, draw_idle)
else:
    headless(sys.argv[1], int(sys.argv[2]))
