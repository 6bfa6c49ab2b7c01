"""efsdesk import vassal: a board's picture, hex grid and numbering from a VASSAL module."""

import argparse
import re

from efsdesk.commands.answer import Answer, UsageError
from efsdesk.commands.import_map import add_map_arguments, add_opacity, check_output, written
from efsdesk.formats.importers.vassal import Module


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_map_arguments(parser, "a module (.vmod), or its buildFile.xml")
    add = parser.add_argument
    add("--board", metavar="NAME", help="which board (default: the first with a hex grid)")
    add("--zone-only", action="store_true", help="leave out the hexes outside the zone that the grid is in")
    add("--size", metavar="WxH", type=_size, help="the board in pixels, for a build file without its picture")
    add_opacity(parser)


def run(args: argparse.Namespace) -> Answer:
    check_output(args)
    module = Module(args.source)
    names = [grid.name for grid in module.grids]
    wanted = (args.board or names[0]).strip().casefold()
    grid = next((g for g in module.grids if wanted in (g.name.casefold(), g.name.casefold().partition("/")[0])), None)
    if grid is None:
        raise UsageError(f'no board "{args.board}" has a hex grid; use one of: {", ".join(names)}')
    found = module.board(grid, args.size, args.zone_only, args.opacity)
    advice = "Choose another grid with --board NAME." if len(names) > 1 else ""
    return written(args, found, {"board": grid.name, "boards": names}, advice)


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"([1-9]\d{0,4})\s*[xX×,]\s*([1-9]\d{0,4})", text.strip())
    if not found:
        raise argparse.ArgumentTypeError(f'"{text}" is not a width and a height in pixels, such as 3100x1800')
    return int(found[1]), int(found[2])
