"""efsdesk import tiled: a hex map from a hexagonal Tiled map."""

import argparse

from efsdesk.api.names import UsageError
from efsdesk.commands.answer import Answer
from efsdesk.commands.import_map import add_map_arguments, check_output, written
from efsdesk.engine.record_shapes import plain_name
from efsdesk.engine.wording import suggestion
from efsdesk.formats.importers.tiled import all_layers, found_terrain, import_tiled, used_tiles
from efsdesk.formats.importers.tiled.files import Layer, TiledMap
from efsdesk.formats.importers.tiled.terrain import CLEAR, Meaning
from efsdesk.rules import ruleset


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_map_arguments(parser, "a hexagonal map: .tmx, .tmj or .json")
    purpose = "what tiles stand for, by number or name: 7=woods, 3,4=hill+woods, ocean=sea; may be repeated"
    parser.add_argument("--tile", metavar="TILE=TERRAIN", action="append", default=[], help=purpose)
    shape = parser.add_mutually_exclusive_group()
    shape.add_argument("--all-layers", action="store_true", help="make a hex wherever any visible layer has a tile")
    shape.add_argument("--layer", metavar="NAME", help="the layer whose cells become hexes (default: the lowest)")


def run(args: argparse.Namespace) -> Answer:
    check_output(args)
    tiled, words = TiledMap(args.source), ruleset(args.rules).vocabulary
    terrains, used = found_terrain(tiled, words), used_tiles(tiled)
    for assignment in args.tile:
        tiles, equals, kinds = assignment.rpartition("=")
        if not equals:
            raise UsageError(f'--tile takes TILE=TERRAIN, such as 7=woods, not "{assignment}"')
        chosen, known = tuple(map(plain_name, kinds.split("+"))), [CLEAR, *words.terrain]
        if wrong := [kind for kind in chosen if kind not in known]:
            raise UsageError(f'there is no terrain "{wrong[0]}"{suggestion(wrong[0], known)}')
        terrains |= {gid: Meaning(chosen) for name in tiles.split(",") for gid in _tiles_named(tiled, list(used), name)}
    shape = None
    if args.all_layers:
        shape = all_layers(tiled)
    elif args.layer:
        shape = _layer_named(tiled, args.layer)
    found = import_tiled(tiled, words, terrains, shape)
    table = [
        {
            "tile": gid,
            "names": list(tiled.tile(gid).words),
            "cells": cells,
            "terrain": list(terrains[gid].kinds) if gid in terrains else [],
            "guessed": gid in terrains and terrains[gid].guessed,
        }
        for gid, cells in used.items()
    ]
    unmapped = [gid for gid in used if gid not in terrains or terrains[gid].guessed]
    advice = f"Choose or confirm a tile's terrain with --tile {unmapped[0]}=woods." if unmapped else ""
    return written(args, found, {"tiles": table, "layers": [layer.name for layer in tiled.layers]}, advice)


def _tiles_named(tiled: TiledMap, used: list[int], name: str) -> list[int]:
    found = [gid for gid in used if plain_name(name) in (str(gid), *map(plain_name, tiled.tile(gid).words))]
    if not found:
        raise UsageError(f'the map uses no tile "{name}"; its tiles are {", ".join(map(str, sorted(used)[:60]))}')
    return found


def _layer_named(tiled: TiledMap, name: str) -> Layer:
    filled = [layer for layer in tiled.layers if layer.cells]
    found = next((layer for layer in filled if plain_name(layer.name) == plain_name(name)), None)
    if found is None:
        raise UsageError(f'no layer "{name}" has tiles; use one of: {", ".join(layer.name for layer in filled)}')
    return found
