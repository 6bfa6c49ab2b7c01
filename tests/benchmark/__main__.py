"""python -m tests.benchmark: measure everything in docs/performance.md, and print its tables."""

import argparse
import json
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from multiprocessing import get_context
from pathlib import Path
from statistics import median

import PySide6

from tests.benchmark import exports, report
from tests.benchmark.campaigns import write_campaign
from tests.benchmark.clock import BY_CPU, gauge, p95, ticks
from tests.durability import draft_kills, kills
from tests.durability.program import ROOT, started

PARTS = ("window", "export", "kills")
KILLS = 50
# One round. The short tasks give a single sample of most figures, so they are run three times.
TASKS = ("start", "rules") * 3 + ("play", "edit")
CAMPAIGNS = {"campaign": (200, 150, 3000), "europa": (200, 150, 3000, "europa"), "tenfold": (600, 500, 10_000)}
FILES = ("smolensk", *CAMPAIGNS)


def compile_bytecode(checkout):
    """An installed program has it already. The start compiles that of the libraries."""
    subprocess.run([sys.executable, "-m", "compileall", "-q", checkout / "efsdesk"], check=True)
    start_time(checkout, "smolensk")


def samples_of(checkout, task, file, brief):
    program, options = Path(__file__).with_name("in_checkout.py"), ["--brief"] if brief else []
    with started(program, task, file, *options, patience=600, checkout=checkout) as process:
        return json.loads(process.stdout.read())


def start_time(checkout, file):
    began = 0 if BY_CPU else time.monotonic()
    with started("tests.benchmark.start", file, checkout=checkout) as process:
        return (float(process.stdout.read()) - began) * 1000


def figures_of(checkout, task, file, brief):
    if task == "start":
        return {"start": start_time(checkout, file)}
    samples = samples_of(checkout, task, file, brief)
    if task == "rules":
        return {name: median(values) for name, values in samples.items()}
    figures = {name: p95(values) for name, values in samples.items() if values}
    figures[f"{task} memory"] = figures.pop("memory")
    return figures | ({"zoom": max(samples["zoom"])} if task == "play" else {})


def window_figures(checkouts, files, rounds, brief, gauges):
    """For each checkout and file, each figure's median. They take turns, so a slow spell hits all alike."""
    found = {(checkout, name): defaultdict(list) for checkout in checkouts for name in files}
    for n, (name, file) in product(range(rounds), files.items()):
        print(f"Measuring {name}, round {n + 1} of {rounds}", file=sys.stderr)
        for task in TASKS:
            gauges.append(gauge())
            for checkout in checkouts:
                for key, figure in figures_of(checkout, task, file, brief).items():
                    found[checkout, name][key].append(figure)
    return [{name: medians(found[checkout, name]) for name in files} for checkout in checkouts]


def medians(found):
    figures = {key: median(values) for key, values in found.items()}
    return figures | {"memory": max(figures["play memory"], figures["edit memory"])}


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


def file_named(name, folder):
    return write_campaign(folder / f"{name}.toml", *CAMPAIGNS[name]) if name in CAMPAIGNS else name


def run(parts, names, rounds, brief, other_checkout, folder):
    gauges = [gauge()]
    began, load, before = time.monotonic(), os.getloadavg()[0], ticks()
    os.environ["EFSDESK_HOME"] = str(folder / "home")
    os.environ["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if not os.environ.get("DISPLAY"):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    checkouts = [ROOT, other_checkout.resolve()] if other_checkout else [ROOT]
    for checkout in checkouts:
        compile_bytecode(checkout)
    if "window" in parts:
        files = {name: file_named(name, folder) for name in FILES if name in names}
        figures = window_figures(checkouts, files, rounds, brief, gauges)
        print(report.window_table(figures[0]), end="\n\n", flush=True)
        if other_checkout:
            print(report.comparison_table(*figures), end="\n\n", flush=True)
    if "export" in parts:
        campaign = file_named("campaign", folder)
        bare = exports.ours_bare(campaign, folder / "bare.png")
        whole = exports.ours(campaign, folder / "whole.png")
        tiled = exports.tiled(campaign, folder / "tiled.png") if shutil.which("tmxrasterizer") else None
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
    parser.add_argument("--brief", action="store_true", help="half the moves and strokes in each round")
    parser.add_argument("--files", nargs="+", choices=FILES, default=FILES, help="what to open in the window")
    parser.add_argument("--against", type=Path, metavar="FOLDER", help="another checkout, to measure its window too")
    args = parser.parse_args()
    if args.against and not (args.against / "tests/benchmark/window.py").exists():
        parser.error(f"{args.against} is not a checkout: it has no tests/benchmark/window.py")
    with tempfile.TemporaryDirectory() as name:
        run(args.only or PARTS, args.files, args.rounds, args.brief, args.against, Path(name))
