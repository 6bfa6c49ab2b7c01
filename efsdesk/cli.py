"""The command line. Only the command that is asked for is imported, so that it starts fast."""

import argparse
import gc
import io
import json
import os
import re
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from importlib import import_module
from typing import NoReturn

from efsdesk.commands.answer import Answer, UsageError
from efsdesk.commands.check import problem_data
from efsdesk.formats import FileError, replacing
from efsdesk.formats.disk import is_file

# Each command's module in efsdesk.commands, and its line in the help.
COMMANDS = {
    "list": ("list_scenarios", "the bundled scenarios"),
    "check": ("check", "every problem of a file, with its place"),
    "moves": ("moves", "where a unit may move or be placed now"),
    "supply": ("supply", "who can trace supply now"),
    "odds": ("odds", "the worksheet of an attack"),
    "rules": ("reference", "the rule reference"),
    "export": ("export", "the map as PNG, SVG or PDF, or the units as a spreadsheet"),
    "autoplay": ("autoplay", "play a game to its end"),
    "import geo": ("import_geo", "make a hex map from geographic layers"),
    "import scan": ("import_scan", "fit a hex map to a scan of the printed one"),
    "import vassal": ("import_vassal", "take a board's picture and hex grid from a VASSAL module"),
    "import tiled": ("import_tiled", "make a hex map from a hexagonal Tiled map"),
    "import units": ("import_units", "bring an order of battle from a spreadsheet into a scenario"),
    "import triplea": ("import_triplea", "make an area scenario from a TripleA map"),
}
# The arguments that name a file to write. A command that has one takes --force.
_OUTPUTS = ("output", "save")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}\n{self.format_usage().strip()}")


def main(argv: Sequence[str] | None = None) -> int:
    """Returns 0 for an answer, 1 for a file with errors and 2 for wrong usage."""
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    as_json = "--json" in words
    try:
        answer = _run([word for word in words if word != "--json"])
        if answer.text or as_json:
            print(json.dumps(answer.data) if as_json else answer.text, flush=True)
        return answer.code
    except UsageError as error:
        return _fail(str(error), {}, 2, as_json)
    except FileError as error:
        return _fail(str(error), {"problems": [problem_data(p) for p in error.problems]}, 1, as_json)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has all that it wanted. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except Exception as error:
        if os.environ.get("EFSDESK_DEBUG"):
            raise
        return _fail(f"unexpected {error!r}; set EFSDESK_DEBUG=1 for details", {}, 1, as_json)


def _run(words: list[str]) -> Answer:
    if words[:1] == ["help"] and not is_file("help"):
        words = [*words[1:], "--help"]
    name = next((name for name in COMMANDS if words[: len(name.split())] == name.split()), None)
    if name is None:
        return _open_window(words)
    module = import_module(f"efsdesk.commands.{COMMANDS[name][0]}")
    parser = _Parser(prog=f"efsdesk {name}", description=COMMANDS[name][1], allow_abbrev=False)
    module.add_arguments(parser)
    if any(action.dest in _OUTPUTS for action in parser._actions):
        parser.add_argument("--force", action="store_true", help="replace OUT even if what it holds would be lost")
    parser.add_argument("--json", action="store_true", help="print JSON for scripts")
    args = parser.parse_args(_with_negatives_joined(words[len(name.split()) :]))
    # Nobody watches a command's pauses, and at Python's usual rate the collector walks a large map over and over.
    thresholds = gc.get_threshold()
    gc.set_threshold(50_000)
    writes = any(getattr(args, name, None) for name in _OUTPUTS)
    try:
        with replacing.command(args.force) if writes else nullcontext():
            answer: Answer = module.run(args)
    finally:
        gc.set_threshold(*thresholds)
    return answer


def _open_window(words: list[str]) -> Answer:
    listing = "\n".join(f"  {name:<16}{purpose}" for name, (_, purpose) in COMMANDS.items())
    if words[:1] == ["import"] and not {"-h", "--help"} & set(words):
        kinds = [name.split()[1] for name in COMMANDS if name.startswith("import ")]
        raise UsageError(f"import takes one of these kinds: {', '.join(kinds)}")
    parser = _Parser(
        prog="efsdesk",
        usage="efsdesk [FILE]\n       efsdesk COMMAND ... [--json]",
        description="Play and design hex-and-counter wargames. With no command, opens the window.",
        epilog=f"commands (each takes --help):\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("file", metavar="FILE", nargs="?", help="a scenario, map, saved game or bundled scenario")
    parser.add_argument("--version", action="store_true", help="print the version")
    args, extra = parser.parse_known_args(words)
    if extra:
        unknown = extra[0] if extra[0].startswith("-") and not args.file else args.file
        raise UsageError(f'"{unknown}" is not a command. The commands are:\n{listing}')
    if args.version:
        from importlib.metadata import version

        return Answer({"version": version("efsdesk")}, f"efsdesk {version('efsdesk')}")
    from efsdesk.gui.launch import launch

    return Answer({}, "", launch(args.file))


def _with_negatives_joined(words: list[str]) -> list[str]:
    """argparse would take the -5,47,3,50 of a box for an option."""
    joined: list[str] = []
    for word in words:
        if re.match(r"-[\d.]", word) and joined and re.fullmatch(r"--[a-z-]+", joined[-1]):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def _fail(message: str, data: dict[str, object], code: int, as_json: bool) -> int:
    print(f"efsdesk: {message}", file=sys.stderr)
    if as_json:
        print(json.dumps({"error": message} | data))
    return code
