"""python -m tests.benchmark.vassal [MODULE SETUP]: import a large module, and pan its game beside a drawn map.

The generated module has 2,500 pieces and 7,500 hexes on two boards. `BENCHMARK_CPU=1` counts CPU time.
"""

import io
import os
import random
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import pairwise
from multiprocessing import get_context
from pathlib import Path

from PIL import Image

from tests.benchmark.clock import Samples, now, p95, peak_megabytes
from tests.formats.importers.vassal import modules as made

PIECES, COLUMNS, ROWS, ZOOM, FRAMES = 2500, 100, 75, 2, 60
SIDES = (("Soviet", "burlywood"), ("Axis", "lightsteelblue"))


def printed(n):
    """The type and the values on the front of a piece. Nothing but its picture tells them."""
    chance = random.Random(n)
    return chance.choice(("infantry", "armor", "cavalry", "artillery")), "-".join(
        str(chance.randint(1, 9)) for _ in "adm"
    )


def generate(path):
    """Each piece has two pictures of its own and 23 traits. Each board's picture is 5,200 by 9,020 pixels."""
    chance, files, slots, commands = random.Random(1), {}, [], ["MainBoardPicker\tWest\t0\t0\tEast\t1\t0"]
    usual = [(f"report;{n},130;$oldPieceName$ did something in $location$;;;Report;false", "-1") for n in range(21)]
    for n in range(PIECES):
        (side, colour), (type, values) = SIDES[n % 2], printed(n)
        files[f"images/{n}f.png"] = made.counter_picture(colour, type, values, name=str(n))
        files[f"images/{n}b.png"] = made.counter_picture(colour, type, "1-1-4", name=str(n))
        traits = [made.layer("Flip", [f"{n}b.png"], -1), made.mark("Side", side), *usual]
        x, y = made.centre(chance.randint(1, 50) + (0 if n % 2 else 50), chance.randint(1, ROWS))
        slots.append(made.slot(made.piece(f"Unit {n}", f"{n}f.png", traits)))
        traits[0] = made.layer("Flip", [f"{n}b.png"], chance.choice((-1, 1)))
        commands.append(made.piece(f"Unit {n}", f"{n}f.png", traits, ("Main", ZOOM * x, ZOOM * y), n))
    size, boards = (ZOOM * made.DX * COLUMNS // 2, ZOOM * (made.DY * ROWS + 10)), ""
    for name in ("West", "East"):
        noise = Image.effect_noise((size[0] // 16, size[1] // 16), 20).resize(size).convert("RGB")
        noise.save(picture := io.BytesIO(), "JPEG")
        files[f"images/{name}.jpg"] = picture.getvalue()
        boards += made.board(name, more=f'image="{name}.jpg"').replace('"30"', f'"{ZOOM * 30}"')
    boards = boards.replace(f'dx="{made.DX}" dy="{made.DY}"', f'dx="{ZOOM * made.DX}" dy="{ZOOM * made.DY}"')
    body = f'<VASSAL.PredefinedSetup name="Campaign" file="a.vsav"/>{"".join(slots)}{made.window("Main", boards)}'
    made.write_module(path, body, files | {"a.vsav": made.saved_game(*commands)})


def measure_import(source, setup, out):
    began = now()
    from efsdesk.formats.importers.vassal import game, positions
    from efsdesk.formats.importers.vassal.module import Module

    ticks, module = [began], Module(source)

    def progress(_):
        ticks.append(now())

    position = positions.read_position(module, positions.named_setup(module, setup), progress)
    found = module.board(positions.boards_for(module, position), opacity=100)
    scenario = game.import_game(module, found, position, progress=progress).write(out, "Large", progress)
    progress(1)
    units, silence = scenario.setup.units, max(b - a for a, b in pairwise(ticks))
    print(f"{len(units):,} pieces and {len(scenario.board.spaces):,} hexes in {now() - began:.1f} s (target 30)")
    print(f"Peak memory {peak_megabytes():.0f} MB (target 1,000). Longest wait for progress {silence:.1f} s")
    if source.parent == out.parent:
        right = sum((unit.type, unit.values) == printed(n) for n, unit in enumerate(units))
        print(f"Type and values read rightly from the picture: {right / len(units):.1%}", flush=True)


def measure_pans(path):
    """The same game over its pictures, and over drawn terrain with drawn counters."""
    from msgspec import structs
    from PySide6.QtCore import QPointF
    from PySide6.QtWidgets import QApplication

    from efsdesk.engine.game import Game
    from efsdesk.formats import read_scenario
    from efsdesk.gui.play.page import PlayPage
    from efsdesk.gui.settings import Settings

    application, samples, pictured = QApplication([]), Samples(), read_scenario(path)
    woods = frozenset(random.Random(1).sample(list(pictured.board.spaces), len(pictured.board.spaces) // 4))
    board = replace(pictured.board, underlays=(), terrain={"woods": woods})
    drawn = replace(pictured, board=board, setup=structs.replace(pictured.setup, picture_files={}))
    for name, scenario in (("drawn", drawn), ("imported", pictured)):
        with samples.timing(f"{name}: first view"):
            page = PlayPage(Game.start(scenario, 1), Settings())
            page.pushed()
            page.canvas.setFixedSize(1920, 1080)
            page.show()
            application.processEvents()
            page.canvas.snapshot()
        for zoom in (0.3, 1):
            page.canvas.set_zoom(zoom)
            page.canvas.centerOn(3600, 3000)
            page.canvas.snapshot()
            for _ in range(FRAMES):
                with samples.timing(f"{name}: pan frame at {zoom:.0%}, p95"):
                    page.canvas.pan(QPointF(24 * zoom, 8))
                    page.canvas.viewport().repaint()
        page.closed()
        page.hide()
    for name, values in samples.items():
        print(f"{name}: {p95(values):,.1f} ms")
    print(f"Peak memory in play {peak_megabytes():.0f} MB", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ |= {"EFSDESK_HOME": scratch, "QT_QPA_PLATFORM": "offscreen"}
        source, setup = (Path(sys.argv[1]), sys.argv[2]) if sys.argv[1:] else (Path(scratch, "big.vmod"), "Campaign")
        out = Path(scratch, "big.toml")
        steps = [(generate, source), (measure_import, source, setup, out), (measure_pans, out)]
        # Each in a process of its own, so that the peak of memory is its own.
        for step in steps[bool(sys.argv[1:]) :]:
            with ProcessPoolExecutor(1, get_context("spawn")) as pool:
                pool.submit(*step).result()
