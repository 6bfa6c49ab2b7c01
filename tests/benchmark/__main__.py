"""python -m tests.benchmark: measure everything in docs/performance.md, and print its tables."""

import argparse
import json
import os
import platform
import re
import shutil
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median

import PySide6

from tests.benchmark import exports, report
from tests.benchmark.campaigns import write_campaign
from tests.benchmark.clock import BY_CPU, gauge, p95, ticks
from tests.durability import draft_kills, kills
from tests.durability.program import started

PARTS = ("window", "export", "kills")
KILLS, STARTS = 50, 3
CAMPAIGNS = {"campaign": (200, 150, 3000), "europa": (200, 150, 3000, "europa"), "tenfold": (600, 500, 10_000)}


def samples_of(task, file):
    with started("tests.benchmark.window", task, file, patience=600) as process:
        return json.loads(process.stdout.read())


def start_time(file):
    began = 0 if BY_CPU else time.monotonic()
    with started("tests.benchmark.start", file) as process:
        return (float(process.stdout.read()) - began) * 1000


def window_round(file, gauges):
    gauges.append(gauge())
    start = median(start_time(file) for _ in range(STARTS))
    play, edit, rules = (samples_of(task, file) for task in ("play", "edit", "rules"))
    gauges.append(gauge())
    figures = {name: p95(values) for name, values in (play | edit).items()}
    figures |= {name: median(values) for name, values in rules.items()}
    return figures | {"start": start, "zoom": max(play["zoom"]), "memory": max(play["memory"] + edit["memory"])}


def window_figures(files, rounds, gauges):
    """For each file, each figure's median over the rounds. The files take turns, so a slow spell hits all alike."""
    results = {file: [] for file in files}
    for n in range(rounds):
        for file in files:
            print(f"Measuring {Path(file).stem}, round {n + 1} of {rounds}", file=sys.stderr)
            results[file].append(window_round(file, gauges))
    return [{name: median(each[name] for each in found) for name in found[0]} for found in results.values()]


def killed(kill_once, folder):
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        return list(pool.map(kill_once, [folder / str(seed) for seed in range(KILLS)], range(KILLS)))


def machine():
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    return (
        f"{processor[1] if processor else platform.machine()}, {os.cpu_count()} cores, {memory:.0f} GB; "
        f"Python {platform.python_version()}, PySide6 {PySide6.__version__}; "
        f"Qt platform `{os.environ.get('QT_QPA_PLATFORM', 'xcb')}`; "
        f"window timed by {'CPU time' if BY_CPU else 'the clock'}."
    )


def run(parts, rounds, folder):
    gauges = [gauge()]
    began, load, before = time.monotonic(), os.getloadavg()[0], ticks()
    os.environ["EFSDESK_HOME"] = str(folder / "home")
    # An installed program has its bytecode compiled already.
    os.environ["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if not os.environ.get("DISPLAY"):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    files = {name: write_campaign(folder / f"{name}.toml", *size) for name, size in CAMPAIGNS.items()}
    start_time("smolensk")
    if "window" in parts:
        figures = window_figures(["smolensk", *files.values()], rounds, gauges)
        print(report.window_table(*figures), end="\n\n", flush=True)
    if "export" in parts:
        bare = exports.ours_bare(files["campaign"], folder / "bare.png")
        whole = exports.ours(files["campaign"], folder / "whole.png")
        tiled = exports.tiled(files["campaign"], folder / "tiled.png") if shutil.which("tmxrasterizer") else None
        front = exports.ours("eastern-front", folder / "front.png", 44)
        print(report.export_table(tiled, bare, whole, front), end="\n\n", flush=True)
    if "kills" in parts:
        games, drafts = killed(kills.kill_once, folder / "games"), killed(draft_kills.kill_once, folder / "drafts")
        print(report.kill_table(games, drafts), end="\n\n")
    print(machine())
    took = f"The run took {time.monotonic() - began:.0f} s."
    print(f"{took} Load average {load:.1f} before it and {os.getloadavg()[0]:.1f} after.")
    gauges.append(gauge())
    least, usual, most = (f"{of(gauges):.0f}" for of in (min, median, max))
    print(f"A fixed loop of Python took {usual} ms at the median, and from {least} to {most}.")
    worked, stolen = (now - then for now, then in zip(ticks(), before, strict=True))
    print(f"The host held the processors back for {stolen / (worked + stolen):.0%} of their busy time.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.benchmark", description="Print the benchmark as Markdown.")
    parser.add_argument("--only", choices=PARTS, action="append", help="one part; it can be repeated")
    parser.add_argument("--rounds", type=int, default=3, help="how often to measure the window")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        run(args.only or PARTS, args.rounds, Path(name))
