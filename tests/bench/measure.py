"""What a command costs, as the kernel counts it."""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple


class Usage(NamedTuple):
    seconds: float
    """CPU time, user and system, on all threads."""
    peak_kib: int
    """Peak resident memory."""


def cpu_seconds(command: Sequence[str | Path]) -> Usage:
    """Runs a command, which must succeed, with its output thrown away."""
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Usage(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
