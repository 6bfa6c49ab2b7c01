"""What `import tiled`, `import vassal` and `import scan` share."""

import argparse
import os
from collections.abc import Mapping
from pathlib import Path

from efsdesk.api.names import UsageError
from efsdesk.board import Board
from efsdesk.commands.answer import Answer, add_output, check_ending
from efsdesk.formats import write_map
from efsdesk.formats.importers.imported import Imported, all_or_nothing
from efsdesk.formats.kinds import Kind
from efsdesk.formats.pictures.embedded import map_pictures
from efsdesk.formats.replacing import default_writer
from efsdesk.rules import RULESET_NAMES, ruleset


def add_map_arguments(
    parser: argparse.ArgumentParser, source: str, output: str = "the map to write: NAME.map.toml"
) -> None:
    add = parser.add_argument
    add("source", metavar="SOURCE", type=Path, help=source)
    add_output(parser, output)
    add("--title", help="the map's title (default: from SOURCE)")
    add(
        "--rules",
        type=_hex_rules,
        default=RULESET_NAMES[0],
        help="whose terrain it has: efs (default), europa or classic",
    )


def add_opacity(parser: argparse.ArgumentParser, default: str = "50") -> None:
    purpose = f"how strongly the picture shows; 100 makes it the board (default: {default})"
    parser.add_argument("--opacity", metavar="PERCENT", type=_percent, default=50, help=purpose)


def check_output(args: argparse.Namespace, kind: Kind = "map") -> None:
    check_ending(args.output, kind)
    if os.path.isdir(args.output):  # noqa: PTH112
        raise UsageError(f'"{args.output}" is a folder; name the {kind} to write')
    default_writer().check_target(args.output, kind)


def written(args: argparse.Namespace, found: Imported, data: Mapping[str, object], advice: str = "") -> Answer:
    out: Path = args.output
    with all_or_nothing() as made:
        board = found.unpacked(out.parent, out.stem.removesuffix(".map"), made).board
        write_map(board, out, args.title or found.title, args.rules)
    return told(out, board, found, data, advice)


def told(out: Path, board: Board, found: Imported, data: Mapping[str, object], advice: str) -> Answer:
    """`board` is the one of `found`, as it was written."""
    pictures = list(map(str, map_pictures(board)))
    facts = {
        "file": str(out),
        "spaces": len(board.spaces),
        "columns": board.grid.columns,
        "rows": board.grid.rows,
        "unreviewed": len(board.unreviewed),
        "picture": pictures[0] if pictures else None,
        "pictures": pictures,
        "taken": list(found.taken),
        "guessed": list(found.guessed),
        "not_taken": list(found.left),
    }
    head = f"Wrote {out}"
    if pictures:
        noun = "pictures" if len(pictures) > 1 else "picture"
        head += f", which shows the {noun} {', '.join(pictures)}"
    return Answer({**facts, **data}, "\n".join(filter(None, (head, found.account, advice))))


def _hex_rules(text: str) -> str:
    if text.casefold() not in RULESET_NAMES or ruleset(text.casefold()).vocabulary.areas:
        raise argparse.ArgumentTypeError(f'"{text}" is no rule system that is played on hexes')
    return text.casefold()


def _percent(text: str) -> int:
    digits = text.removesuffix("%")
    if not digits.isdecimal() or int(digits) > 100:
        raise argparse.ArgumentTypeError(f'"{text}" is not a whole number from 0 to 100')
    return int(digits)
