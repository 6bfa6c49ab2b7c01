"""Timing, and the memory of this process."""

import cProfile
import math
import os
import pstats
import re
import sys
import time
from collections import defaultdict
from contextlib import contextmanager, nullcontext
from pathlib import Path

BY_CPU = bool(os.environ.get("BENCHMARK_CPU"))
now = time.thread_time if BY_CPU else time.monotonic


class Samples(defaultdict):
    """Milliseconds, by the name of what was timed."""

    def __init__(self):
        super().__init__(list)
        self._profiles = {name: cProfile.Profile() for name in os.environ.get("BENCHMARK_PROFILE", "").split(",")}

    @contextmanager
    def timing(self, name):
        with self._profiles.get(name) or nullcontext():
            began = now()
            yield
            self[name].append((now() - began) * 1000)

    def print_profiles(self):
        for name in self._profiles.keys() & self.keys():
            print(f"{name}, {len(self[name])} times:", file=sys.stderr)
            pstats.Stats(self._profiles[name], stream=sys.stderr).sort_stats("cumtime").print_stats(55)


def gauge():
    """Milliseconds for a fixed piece of work, which shows how a shared machine's own speed wanders."""
    began, table = time.monotonic(), {}
    for n in range(600_000):
        table[n & 4095] = (n, n + 1)
    return (time.monotonic() - began) * 1000


def ticks():
    """The processors' ticks of work so far, and those for which the host of a virtual machine kept them waiting."""
    user, nice, system, _, _, hard, soft, stolen = map(int, Path("/proc/stat").read_text().split()[1:9])
    return user + nice + system + hard + soft, stolen


def p95(values):
    return sorted(values)[math.ceil(0.95 * len(values)) - 1]


def peak_megabytes(pid="self"):
    """None once the process has ended."""
    found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return found and int(found[1]) * 1024 / 1e6
