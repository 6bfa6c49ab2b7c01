"""efsdesk import scan: a hex map fitted to a picture of the printed one."""

import argparse
import re

from efsdesk.api.names import UsageError
from efsdesk.commands.answer import Answer
from efsdesk.commands.import_map import add_map_arguments, add_opacity, check_output, written
from efsdesk.formats.importers.scan import FitError, Mark, fit_scan
from efsdesk.formats.pictures import inspect_picture


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_map_arguments(parser, "a picture: PNG, JPEG, TIFF, WebP, GIF or BMP")
    add_marks(parser, required=True)
    add_opacity(parser)


def add_marks(parser: argparse.ArgumentParser, required: bool) -> None:
    add = parser.add_argument
    purpose = "a hex's printed number and the pixel at its centre; give three or more, far apart"
    add("--hex", metavar="LABEL=X,Y", type=_mark, action="append", required=required, help=purpose)
    add("--corners", metavar="LABEL", nargs=2, help="two opposite corner hexes (default: all that the picture holds)")


def run(args: argparse.Namespace) -> Answer:
    check_output(args)
    size = inspect_picture(args.source, args.source).size
    try:
        fitted = fit_scan(args.source, size, args.hex, args.corners or (), args.opacity)
    except FitError as error:
        raise UsageError(str(error)) from None
    misses = {mark.label: round(miss, 2) for mark, miss in zip(args.hex, fitted.misses, strict=True)}
    return written(args, fitted.imported, {"misses": misses})


def _mark(text: str) -> Mark:
    found = re.fullmatch(r"(.+)=\s*(\d+(?:\.\d*)?)\s*,\s*(\d+(?:\.\d*)?)\s*", text)
    if not found:
        raise argparse.ArgumentTypeError(f'"{text}" is not a hex and a pixel, such as 0101=212,187')
    return Mark(found[1].strip(), (float(found[2]), float(found[3])))
