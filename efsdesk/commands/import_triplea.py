"""efsdesk import triplea: an area scenario from a TripleA map."""

import argparse
from pathlib import Path

from efsdesk.commands.answer import Answer, add_output, check_ending
from efsdesk.formats import write_scenario


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("source", metavar="SOURCE", type=Path, help="the map's folder or zip, or one of its game files")
    add_output(parser, "the scenario to write: NAME.toml")
    add(
        "--game",
        metavar="NAME",
        default="",
        help="which of the map's games, by file name (default: classic, or the first)",
    )


def run(args: argparse.Namespace) -> Answer:
    # Imported here because shapely is slow to load, and --help does not need it.
    from efsdesk.formats.importers.triplea import import_triplea

    check_ending(args.output, "scenario")
    found = import_triplea(args.source, args.game)
    write_scenario(found.scenario, args.output)
    board, setup = found.scenario.board, found.scenario.setup
    counts = {"spaces": board.geometry.count, "borders": board.border_count(), "units": setup.unit_count}
    lines = [
        "Wrote {}: {}, {spaces} areas, {borders} borders, {units} units.".format(args.output, setup.title, **counts)
    ]
    if others := [game for game in found.games if game != found.game]:
        lines.append(f"Other games of this map, for --game: {', '.join(others)}")
    lines += [f"not supported: {line}" for line in found.unsupported]
    data = {"file": str(args.output), "game": found.game, "games": list(found.games)}
    return Answer(data | counts | {"unsupported": list(found.unsupported)}, "\n".join(lines))
