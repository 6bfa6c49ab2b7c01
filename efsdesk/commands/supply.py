"""Show who can trace supply now."""

import argparse

from efsdesk.api.pieces import supply_of
from efsdesk.commands.answer import Answer, add_file
from efsdesk.formats import open_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file(parser)


def run(args: argparse.Namespace) -> Answer:
    supplied = supply_of(open_file(args.file).game())
    lines = [f"{id:<20}{'in supply' if traced else 'CUT OFF'}" for id, traced in supplied.items()]
    return Answer({"supplied": supplied}, "\n".join(lines) or "There are no units.")
