"""efsdesk import scan: a hex map fitted to a picture of the printed one."""

import argparse
import re

from efsdesk.api.names import UsageError
from efsdesk.commands.answer import Answer, check_ending, dropped_lines
from efsdesk.commands.import_map import add_map_arguments, add_opacity, check_output, told, written
from efsdesk.editing.design import Design, EditError
from efsdesk.editing.files import kind_of, open_sound_source, write_edited
from efsdesk.editing.sheets import STEPS, Join, scanned_sheet
from efsdesk.formats import resolve
from efsdesk.formats.importers.scan import FitError, Fitted, Mark, fit_scan, fit_under
from efsdesk.formats.pictures.checks import inspect_picture


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_map_arguments(parser, "a picture: PNG, JPEG, TIFF, WebP, GIF or BMP")
    add_marks(parser, required=True)
    add_opacity(parser)
    add = parser.add_argument
    add("--into", metavar="FILE", help="a map or scenario that gets the picture; OUT may be FILE")
    add("--sheet", metavar="NAME", help="the sheet of FILE that the picture shows, or a new one to join to it")
    purpose = f"where a new sheet goes, such as 0101=right:5801; WHERE is one of {', '.join(STEPS)}"
    add("--join", metavar="HEX=WHERE:HEX", type=_join, help=purpose)


def add_marks(parser: argparse.ArgumentParser, required: bool) -> None:
    add = parser.add_argument
    purpose = "a hex's printed number and the pixel at its centre; give three or more, far apart"
    add("--hex", metavar="LABEL=X,Y", type=_mark, action="append", required=required, help=purpose)
    add("--corners", metavar="LABEL", nargs=2, help="two opposite corner hexes (default: all that the picture holds)")


def run(args: argparse.Namespace) -> Answer:
    if (args.sheet or args.join) and not (args.into and args.sheet):
        raise UsageError("a sheet needs both --into FILE and --sheet NAME")
    source = open_sound_source(resolve(args.into)) if args.into else None
    if source is None:
        check_output(args)
    size = inspect_picture(args.source, args.source).size
    try:
        if source is None:
            fitted = fit_scan(args.source, size, args.hex, args.corners or (), args.opacity)
            return written(args, fitted.imported, _misses(args, fitted))
        design, fitted = _into(source.design, size, args)
    except (FitError, EditError) as error:
        raise UsageError(str(error)) from None
    check_ending(args.output, kind_of(design))
    if source.map_file:
        raise UsageError(f"the map of {args.into} is a file of its own; give that as --into: {source.map_path}")
    dropped = dropped_lines(write_edited(design, source, args.output))
    return told(args.output, design.board, fitted.imported, _misses(args, fitted), "\n".join(dropped))


def _into(design: Design, size: tuple[int, int], args: argparse.Namespace) -> tuple[Design, Fitted]:
    if design.rules.vocabulary.areas:
        raise UsageError(f"{args.into} has areas, and a scan goes under hexes")
    known = {sheet.name.casefold(): sheet.name for sheet in design.grid.sheets} | {"": ""}
    name = (args.sheet or "").strip()
    if name.casefold() in known:
        if args.join:
            raise UsageError(f'the map has a sheet "{name}" already; leave out --join, or give another name')
        fitted = fit_under(design.board, args.source, size, args.hex, args.opacity, known[name.casefold()])
        return design.with_board(fitted.imported.board), fitted
    fitted = fit_scan(args.source, size, args.hex, args.corners or (), args.opacity)
    design, found = scanned_sheet(design, fitted.imported, name, args.join)
    return design, Fitted(found, fitted.misses)


def _misses(args: argparse.Namespace, fitted: Fitted) -> dict[str, object]:
    return {"misses": {mark.label: round(miss, 2) for mark, miss in zip(args.hex, fitted.misses, strict=True)}}


def _join(text: str) -> Join:
    found = re.fullmatch(rf"(.+)=\s*({'|'.join(STEPS)})\s*:(.+)", text, re.IGNORECASE)
    if not found:
        raise argparse.ArgumentTypeError(f'"{text}" is not a hex, a direction and a hex, such as 0101=right:5801')
    return Join(found[1].strip(), found[2].lower(), found[3].strip())


def _mark(text: str) -> Mark:
    found = re.fullmatch(r"(.+)=\s*(\d+(?:\.\d*)?)\s*,\s*(\d+(?:\.\d*)?)\s*", text)
    if not found:
        raise argparse.ArgumentTypeError(f'"{text}" is not a hex and a pixel, such as 0101=212,187')
    return Mark(found[1].strip(), (float(found[2]), float(found[3])))
