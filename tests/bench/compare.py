"""Typein beside Pyxel, in one run: `compare.py TYPEIN [TABLE...]`."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from measure import cpu_seconds

HERE = Path(__file__).parent
TYPEIN = sys.argv[1]
PEER = [sys.executable, str(HERE / "peer.py")]
ROUNDS = int(os.environ.get("ROUNDS", "5"))
FRAMES = 300

# Items in a frame, and the target as a multiple of Pyxel's speed.
WORKLOADS = {
    "pset": (160 * 104, 5.5),
    "sprites": (5000, 2.8),
    "rectangles": (2000, 2.0),
    "circles": (2000, 3.1),
    "lines": (2000, 5.8),
    "triangles": (2000, 2.0),
    "maps": (100, 2.0),
    "text": (500, 2.0),
    "particles": (5000, 3.1),
    "plasma": (160 * 104, 4.1),
    "bunnies": (5000, 2.3),
    "cls": (1000, 1.0),
}


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def output(command: Sequence[str]) -> str:
    return subprocess.run(command, capture_output=True, check=True, text=True).stdout


def headless(cart: str, *settings: str) -> list[str]:
    sets = [f"--set={setting}" for setting in settings]
    return [TYPEIN, "run", str(HERE / cart), "--headless", *sets]


def frame_seconds(command: list[str], frames: int) -> float:
    """CPU time for each frame after the first, at its best."""

    def best(count: int) -> float:
        runs = (cpu_seconds([*command, f"--frames={count}"]) for _ in range(ROUNDS))
        return min(run.seconds for run in runs)

    return (best(frames + 1) - best(1)) / frames


def workloads() -> None:
    heading("workload", "Typein, ns", "Pyxel, ns", "times Pyxel", "target", "")
    against_faster_peer = []
    for name, (items, target) in WORKLOADS.items():
        ours = frame_seconds(headless("workloads.cart", f"workload={name}"), FRAMES)
        runs = (output([*PEER, name, str(FRAMES)]) for _ in range(ROUNDS))
        theirs = min(float(run.split()[-1]) for run in runs) / FRAMES
        ratio = theirs / ours
        costs = (f"{seconds * 1e9 / items:,.1f}" for seconds in (ours, theirs))
        row(name, *costs, f"{ratio:.1f}", target, "met" if ratio >= target else "missed")
        if name != "cls":
            against_faster_peer.append(2 * ratio / target)
    mean = statistics.geometric_mean(against_faster_peer)
    print(f"\nGeometric mean against the faster peer, cls aside: {mean:.1f} (target 3)")


def variations() -> None:
    kinds = ["larger", "flipped", "camera", "clip", "palette", "pattern", "fractions"]

    def pixel_seconds(call: str, kind: str) -> float:
        command = headless("variations.cart", f"call={call}", f"variation={kind}")
        covered = int(output([*command, "--frames=1"]))
        return frame_seconds(command, 100) / 2000 / covered

    heading("cost of a pixel, over the plain case's", *kinds)
    textured = "spr sspr rspr tritex map"
    shapes = "rectfill circfill ovalfill trifill rect circ oval tri line"
    for call in f"{textured} {shapes} print pset".split():
        plain = pixel_seconds(call, "plain")
        row(call, *(f"{pixel_seconds(call, kind) / plain:.1f}" for kind in kinds))


def games() -> None:
    heading("longest golden replay", "seconds of play", "times real time")
    for folder in sorted((HERE.parent / "goldens").iterdir()):
        replays = {last_frame(path): path for path in folder.glob("*.replay")}
        if replays:
            frames = max(replays)
            command = [TYPEIN, "run", folder.name, "--headless", f"--input={replays[frames]}"]
            seconds = min(cpu_seconds(command).seconds for _ in range(ROUNDS))
            played = frames / frame_rate(folder.name)
            row(folder.name, f"{played:.0f}", f"{played / seconds:,.0f}")


def sound() -> None:
    command = [*headless("sound.cart"), f"--wav={os.devnull}"]
    speed = 1 / 60 / frame_seconds(command, 3600)
    print(f"\nEight busy channels, to WAV: {speed:,.0f} times real time (target 300)")


def last_frame(replay: Path) -> int:
    words = (line.split(" ")[0] for line in replay.read_text().splitlines())
    return max((int(word) for word in words if word.isdigit()), default=0)


def frame_rate(cart: str) -> int:
    lines = (HERE.parents[1] / "carts" / f"{cart}.cart").read_text().splitlines()
    return next((int(line.split()[1]) for line in lines if line.startswith("fps ")), 60)


class Idling(NamedTuple):
    launch_ms: float
    cpu_percent: float
    resident_mib: float


@contextmanager
def ending(process: subprocess.Popen[bytes]) -> Iterator[subprocess.Popen[bytes]]:
    with process:
        try:
            yield process
        finally:
            process.terminate()


def idle(command: list[str], folder: Path, seconds: float) -> Idling:
    """Runs a program on an X server of its own, whose screen is a file in `folder`."""
    xvfb = [
        *"Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 800x600x24 -fbdir".split(),
        str(folder),
    ]
    with ending(
        subprocess.Popen(xvfb, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    ) as server:
        assert server.stdout is not None
        display = ":" + server.stdout.readline().decode().strip()
        environment = {**os.environ, "DISPLAY": display, "TYPEIN_HOME": str(folder)}
        with open(folder / "Xvfb_screen0", "rb", buffering=0) as screen:
            # Inside the window whether it is centred or in the corner.
            place = os.fstat(screen.fileno()).st_size - (400 * 800 - 300) * 4
            start = time.perf_counter()
            with ending(
                subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL)
            ) as game:
                while os.pread(screen.fileno(), 3, place) == bytes(3):
                    if game.poll() is not None or time.perf_counter() - start > 20:
                        raise RuntimeError(f"{command} showed no picture")
                    time.sleep(0.0005)
                launch = time.perf_counter() - start
                time.sleep(seconds / 4)
                before = thread_seconds(game.pid)
                time.sleep(seconds)
                busy = (thread_seconds(game.pid) - before) / seconds
                pages = int(Path(f"/proc/{game.pid}/statm").read_text().split()[1])
                game.kill()
    return Idling(launch * 1000, busy * 100, pages * os.sysconf("SC_PAGESIZE") / 2**20)


def thread_seconds(pid: int) -> float:
    counts = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(count.read_text().split()[0]) for count in counts) / 1e9


def window() -> None:
    def best(command: list[str]) -> Idling:
        with tempfile.TemporaryDirectory() as folder:
            runs = [idle(command, Path(folder), 4) for _ in range(ROUNDS)]
        return Idling(*map(min, zip(*runs, strict=True)))

    ours = best([TYPEIN, str(HERE / "idle.cart"), "--software"])
    theirs = best([*PEER, "window"])
    labels = ["launch to first frame, ms", "CPU, %", "resident memory, MiB"]
    targets = [theirs.launch_ms / 3, theirs.cpu_percent / 8, theirs.resident_mib / 4]
    heading("in a window", "Typein", "Pyxel", "target", "")
    for label, *figures in zip(labels, ours, theirs, targets, strict=True):
        verdict = "met" if figures[0] <= figures[2] else "missed"
        row(label, *(f"{figure:.1f}" for figure in figures), verdict)


def menu() -> None:
    bundled = sorted((HERE.parents[1] / "carts").glob("*.cart"))
    heading("carts in the folder", "launch to the menu, ms")
    for count in (0, 100, 1000):
        with tempfile.TemporaryDirectory() as folder:
            (carts := Path(folder) / "carts").mkdir()
            for number in range(count):
                shutil.copy(bundled[number % len(bundled)], carts / f"{number}.cart")
            runs = [idle([TYPEIN, "--software"], Path(folder), 0.1) for _ in range(ROUNDS)]
        row(count, f"{min(run.launch_ms for run in runs):.0f}")


TABLES: dict[str, Callable[[], None]] = {
    table.__name__: table for table in (workloads, variations, games, sound, window, menu)
}
for table in sys.argv[2:] or TABLES:
    TABLES[table]()
