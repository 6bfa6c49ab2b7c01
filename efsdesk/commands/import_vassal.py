"""efsdesk import vassal: a game from a VASSAL module, or just the map of one of its boards."""

import argparse
import re

from efsdesk.api.names import UsageError
from efsdesk.board import Board
from efsdesk.commands.answer import Answer, show_progress
from efsdesk.commands.import_map import add_map_arguments, add_opacity, check_output, told, written
from efsdesk.commands.import_scan import add_marks
from efsdesk.engine.wording import first_few
from efsdesk.formats.importers.scan import FitError
from efsdesk.formats.importers.vassal.boards import ImportedBoard, Tile
from efsdesk.formats.importers.vassal.game import RULES, import_game
from efsdesk.formats.importers.vassal.module import Module
from efsdesk.formats.importers.vassal.pieces import Placed
from efsdesk.formats.importers.vassal.positions import boards_for, named_setup, read_position
from efsdesk.formats.importers.vassal.tiles import LaidBoard
from efsdesk.formats.kinds import MAP_SUFFIX
from efsdesk.rules import RULESET_NAMES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = "a module (.vmod or .mod), its unpacked folder, or its buildFile.xml"
    add_map_arguments(parser, source, "the scenario to write, NAME.toml; or NAME.map.toml for the map alone")
    add = parser.add_argument
    add("--setup", metavar="NAME", help="a predefined set-up, FILE.vsav or FILE.vlog (default: a new game)")
    add("--no-palette", action="store_true", help="leave out the pieces that the set-up does not use")
    purpose = "which board; give several to join them, and NAME/rev for one upside down (default: the set-up's)"
    add("--board", metavar="NAME", action="append", help=purpose)
    add("--across", metavar="N", type=_count, help="how many of those boards make a row (default: all)")
    add("--zone-only", action="store_true", help="leave out the hexes that are in no zone")
    add("--size", metavar="WxH", type=_size, help="the board in pixels, for a build file without its picture")
    add_marks(parser, required=False)
    add_opacity(parser, "100 for a game, 50 for a map")
    parser.set_defaults(rules=None, opacity=None)


def run(args: argparse.Namespace) -> Answer:
    other_rules = args.rules not in (None, RULES)
    if args.setup and other_rules:
        raise UsageError(f"a set-up comes as a {RULES} game; leave out --rules, or --setup for the map alone")
    map_alone = not args.setup and (other_rules or args.output.name.lower().endswith(MAP_SUFFIX))
    module = Module(args.source)
    position = read_position(module, named_setup(module, args.setup) if args.setup else None)
    map_alone = map_alone or not (args.setup or module.catalogue.count)
    check_output(args, "map" if map_alone else "scenario")
    tiles = _tiles(module, args.board, args.across) if args.board else boards_for(module, position)
    found = _board(module, tiles, args, 50 if map_alone else 100)
    grid, joined = found.shown[0].tile.grid, [each.tile.grid.name for each in found.shown]

    boards, setups = [each.name for each in module.grids], [each.title for each in module.catalogue.setups]
    data: dict[str, object] = {"board": grid.name, "joined": joined, "boards": boards, "setups": setups, "pieces": []}
    advice = ["Choose another board with --board NAME."] if len(boards) > len(joined) else []
    if not (grid.has_hexes or args.hex or args.corners):
        advice.append("To fit the hexes, find four centres in the picture and give each as --hex 0101=X,Y.")
    if setups and not args.setup:
        advice.append(f"Choose a set-up with --setup NAME: {first_few(setups, 40)}.")
    if map_alone:
        args.rules = args.rules or RULESET_NAMES[0]
        return written(args, module.without_pieces(found), data, "\n".join(advice))

    game = import_game(
        module, found, position, not args.no_palette, lambda share: show_progress(f"Making the counters: {share:.0%}")
    )
    show_progress("")
    board = game.write(args.output, args.title or game.found.title).board
    data["pieces"] = [_piece_json(piece, board) for piece in game.pieces]
    return told(args.output, board, game.found, data, "\n".join(advice))


def _piece_json(piece: Placed, board: Board) -> dict[str, object]:
    hex, place = (None, piece.place) if isinstance(piece.place, str) else (board.label(piece.place), None)
    return {"name": piece.name, "hex": hex, "place": place, "face": piece.faces.up + 1}


def _tiles(module: Module, names: list[str], across: int | None) -> list[Tile]:
    known, tiles = {grid.name.strip().casefold(): grid for grid in reversed(module.grids)}, []
    for n, name in enumerate(names):
        plain = name.strip().casefold()
        if (grid := known.get(plain) or known.get(plain.removesuffix("/rev"))) is None:
            raise UsageError(f'there is no board "{name}"; use one of: {", ".join(grid.name for grid in module.grids)}')
        if len(names) > 1 and not grid.has_hexes:
            raise UsageError(f'"{grid.name}" has no hex grid, so it cannot be joined')
        row, column = divmod(n, across or len(names))
        tiles.append(Tile(grid, LaidBoard(grid.name, column, row, plain not in known)))
    return tiles


def _board(module: Module, tiles: list[Tile], args: argparse.Namespace, usual_opacity: int) -> ImportedBoard:
    opacity = usual_opacity if args.opacity is None else args.opacity
    if not (args.hex or args.corners):
        return module.board(tiles, args.size, args.zone_only, opacity)
    if len(tiles) > 1:
        raise UsageError("--hex fits one board; name it with --board")
    try:
        return module.fitted(tiles[0].grid, args.hex or (), args.corners or (), opacity)
    except FitError as error:
        raise UsageError(str(error)) from None


def _count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f'"{text}" is not a whole number above 0')
    return int(text)


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"([1-9]\d{0,4})\s*[xX×,]\s*([1-9]\d{0,4})", text.strip())
    if not found:
        raise argparse.ArgumentTypeError(f'"{text}" is not a width and a height in pixels, such as 3100x1800')
    return int(found[1]), int(found[2])
