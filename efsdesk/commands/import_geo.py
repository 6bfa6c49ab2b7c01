"""efsdesk import geo: a hex map from layers of real geography."""

import argparse
from collections import Counter
from pathlib import Path

from efsdesk.api.names import UsageError
from efsdesk.board import Board
from efsdesk.commands.answer import Answer, add_output, check_ending
from efsdesk.editing.geo.layers import chosen_layers, layer_named
from efsdesk.editing.geo.options import Box, GeoError, GeoOptions
from efsdesk.editing.translation import translated
from efsdesk.formats import write_map
from efsdesk.rules import RULESET_NAMES, ruleset


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("source", metavar="SOURCE", type=Path, help="a folder of GeoJSON files or zipped shapefiles")
    add_output(parser, "the map to write: NAME.map.toml")
    add("--box", metavar="W,S,E,N", required=True, help="degrees of longitude and latitude")
    add("--km", type=_number, default=8, help="a hex from flat side to flat side (default: 8)")
    add(
        "--layer",
        metavar="LAYER=FILE",
        action="append",
        default=[],
        help="read a layer from this file, not from SOURCE; repeat for more files; LAYER= leaves it out",
    )
    add("--title", help="the map's title (default: from the name of OUT)")
    add("--major-river", metavar="NAME", action="append", default=[], help="make this river a major one")
    add(
        "--woods-cover",
        metavar="PERCENT",
        type=_number,
        default=55,
        help="the tree cover that makes a hex woods (default: 55)",
    )
    add("--town-spacing", metavar="HEXES", type=int, default=3, help="the room round a town (default: 3)")
    hex_games = [name for name in RULESET_NAMES if not ruleset(name).vocabulary.areas]
    add("--rules", type=str.casefold, choices=hex_games, default="efs", help="whose terrain to use (default: efs)")
    add("--no-reservoirs", action="store_true", help="leave out the lakes that are marked as reservoirs")


def run(args: argparse.Namespace) -> Answer:
    # Imported here because shapely and pyproj are slow to load, and --help needs neither.
    from efsdesk.editing.geo.importer import import_geography

    options = _options(args)
    check_ending(args.output, "map")
    warnings: list[str] = []
    layers = chosen_layers(options)
    board = translated(import_geography(options, warnings=warnings), ruleset(args.rules).vocabulary)
    stem = args.output.stem.removesuffix(".map")
    write_map(
        board, args.output, title=args.title or stem.replace("-", " ").replace("_", " ").title(), rules=args.rules
    )

    grid, counts = board.grid, _counts(board)
    drawn = {name.text.casefold() for name in board.names if name.kind == "river"}
    warnings += [f'no river "{name}" is named on the map' for name in args.major_river if name.casefold() not in drawn]
    lines = [f"Wrote {args.output}: {grid.columns} by {grid.rows} hexes of {options.km_per_hex:g} km."]
    lines.append(f"Layers: {', '.join(layers)}")
    for heading, kinds in counts.items():
        lines.append(f"{heading.title()}: {', '.join(f'{n} {kind}' for kind, n in kinds.items()) or 'none'}")
    lines += [f"warning: {warning}" for warning in warnings]
    data = {
        "file": str(args.output),
        "columns": grid.columns,
        "rows": grid.rows,
        "km": options.km_per_hex,
        "layers": {layer: [str(path) for path in paths] for layer, paths in layers.items()},
        "credits": list(board.credits),
        "warnings": warnings,
    }
    return Answer(data | counts, "\n".join(lines))


def _number(text: str) -> float:
    try:
        return float(text.lower().removesuffix("km").removesuffix("%").replace(",", "."))
    except ValueError:
        raise argparse.ArgumentTypeError(f'"{text}" is not a number') from None


def _options(args: argparse.Namespace) -> GeoOptions:
    from efsdesk.editing.geo.importer import grid_for

    layers: dict[str, list[Path]] = {}
    try:
        for assignment in args.layer:
            name, equals, file = assignment.partition("=")
            if not equals:
                raise UsageError(f'--layer takes LAYER=FILE, such as rivers=streams.zip, not "{assignment}"')
            files = layers.setdefault(layer_named(name), [])
            if file:
                files.append(_located(file, args.source))
        options = GeoOptions(
            box=Box.parse(args.box),
            km_per_hex=args.km,
            folder=args.source,
            layers=layers,
            major_rivers=args.major_river,
            woods_cover=args.woods_cover / 100,
            town_spacing=args.town_spacing,
            reservoirs=not args.no_reservoirs,
        )
        options.check()
        grid_for(options.box, options.km_per_hex)
    except GeoError as error:
        raise UsageError(str(error)) from None
    return options


def _located(file: str, source: Path) -> Path:
    """A file as typed, or else in the source folder. No shell expands the ~ after an equals sign."""
    path = Path.home() / file[2:] if file.startswith("~/") else Path(file)
    return source / path if not path.exists() and (source / path).exists() else path


def _counts(board: Board) -> dict[str, dict[str, int]]:
    return {
        "terrain": {kind: len(spaces) for kind, spaces in board.terrain.items()},
        "hexsides": {kind: len(sides) for kind, sides in board.borders.items()},
        "routes": {kind: len(links) for kind, links in board.routes.items()},
        "names": dict(Counter(name.kind for name in board.names)),
    }
