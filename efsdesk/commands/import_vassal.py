"""efsdesk import vassal: a board's picture, hex grid and numbering from a VASSAL module."""

import argparse
import re

from efsdesk.api.names import UsageError
from efsdesk.commands.answer import Answer
from efsdesk.commands.import_map import add_map_arguments, add_opacity, check_output, written
from efsdesk.commands.import_scan import add_marks
from efsdesk.formats.importers.scan import FitError
from efsdesk.formats.importers.vassal import Module


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_map_arguments(parser, "a module (.vmod or .mod), or its buildFile.xml")
    add = parser.add_argument
    add("--board", metavar="NAME", help="which board (default: the first with a hex grid)")
    add("--zone-only", action="store_true", help="leave out the hexes that are in no zone")
    add("--size", metavar="WxH", type=_size, help="the board in pixels, for a build file without its picture")
    add_marks(parser, required=False)
    add_opacity(parser)


def run(args: argparse.Namespace) -> Answer:
    check_output(args)
    module = Module(args.source)
    names = [grid.name for grid in module.grids]
    wanted = (args.board or names[0]).strip().casefold()
    grid = next((grid for grid in module.grids if grid.name.strip().casefold() == wanted), None)
    if grid is None:
        raise UsageError(f'there is no board "{args.board}"; use one of: {", ".join(names)}')
    advice = ["Choose another board with --board NAME."] if len(names) > 1 else []
    if args.hex or args.corners:
        try:
            found = module.fitted(grid, args.hex or (), args.corners or (), args.opacity)
        except FitError as error:
            raise UsageError(str(error)) from None
    else:
        found = module.board(grid, args.size, args.zone_only, args.opacity)
        if not grid.has_hexes:
            advice.append("To fit the hexes, find four centres in the picture and give each as --hex 0101=X,Y.")
    return written(args, found, {"board": grid.name, "boards": names}, "\n".join(advice))


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"([1-9]\d{0,4})\s*[xX×,]\s*([1-9]\d{0,4})", text.strip())
    if not found:
        raise argparse.ArgumentTypeError(f'"{text}" is not a width and a height in pixels, such as 3100x1800')
    return int(found[1]), int(found[2])
