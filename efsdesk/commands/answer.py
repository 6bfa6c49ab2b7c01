"""What a command returns, and what its arguments have in common."""

import argparse
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from msgspec import Struct

from efsdesk.api.names import UsageError
from efsdesk.formats.kinds import MAP_SUFFIX


class Answer(Struct, frozen=True):
    """`data` is printed with --json and `text` without; `code` is the exit status."""

    data: Any
    text: str
    code: int = 0


def add_file(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="a scenario, map, pack or saved game, or a bundled scenario's name"
    )


def add_output(parser: argparse.ArgumentParser, purpose: str) -> None:
    parser.add_argument("-o", "--output", metavar="OUT", type=Path, required=True, help=purpose)


def dropped_lines(things: Iterable[str]) -> list[str]:
    """Of what an edit could not keep."""
    return [f"Dropped from the file: {thing}" for thing in things]


def check_ending(output: Path, what: str) -> None:
    """`what` is "map" or "scenario"."""
    if output.suffix.lower() != ".toml":
        ending = MAP_SUFFIX if what == "map" else ".toml"
        raise UsageError(f'the name of a {what} ends in {ending}, and "{output}" does not')


def show_progress(text: str) -> None:
    """One line on a terminal, which the next replaces. Pipes and files get nothing."""
    if sys.stderr.isatty():
        print(f"\r{text:<79}\r", end="", file=sys.stderr, flush=True)
