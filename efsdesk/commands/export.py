"""Write a map, a card, a kit or a report as PNG, SVG or PDF, the units as a table, or a pack to share."""

import argparse
import re
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from efsdesk.api.names import UsageError, find_space
from efsdesk.board import Board
from efsdesk.commands.answer import Answer, add_file, add_output, show_progress
from efsdesk.engine.wording import suggestion
from efsdesk.formats import open_file
from efsdesk.formats.importers.sheets import SHEET_SUFFIXES
from efsdesk.formats.kinds import PACK_SUFFIX
from efsdesk.paint.output.options import (
    IN_PIXELS,
    MAP_LAYERS,
    MARGINS,
    PRESETS,
    ExportError,
    Options,
    millimetres,
    plain_options,
)
from efsdesk.paint.theme import theme_names

if TYPE_CHECKING:
    from efsdesk.paint.subject import Subject

_OUTPUTS = "the file to write: .png, .svg, .pdf or .gif; .csv or .xlsx lists the units; .efspack packs the scenario"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file(parser)
    add = parser.add_argument
    add_output(parser, _OUTPUTS)
    add("--preset", type=str.casefold, choices=PRESETS, help="what to make; the other options change it")
    add("--hex-size", metavar="SIZE", help="flat side to flat side, such as 16mm, 0.75in or 60px")
    add("--paper", help="a4, a3, letter, tabloid, or fit for one page as large as the map")
    add("--orientation", type=str.casefold, choices=("auto", "portrait", "landscape"))
    add("--dpi", type=int, help="of a PNG (default: 150, or 96 with a size in px)")
    add("--overlap", metavar="SIZE", help="between the sheets of a poster (default: 10mm)")
    add("--region", help="map, action, front, or two opposite corners such as 0503:1410 or Orsha:Mogilev")
    add("--turn", type=int, metavar="N", help="the end of an earlier turn of a saved game; 0 is the start")
    add("--phase", help="the end of this phase, such as axis-movement, in that turn or the latest")
    add("--since", type=int, metavar="TURN", help="draw the advance and the earlier fronts from the start of this turn")
    add("--every-turn", action="store_true", help="each turn played: pages of one PDF, or numbered pictures")
    layers = ", ".join([*MAP_LAYERS, *MARGINS])
    add(
        "--show",
        metavar="LAYERS",
        action="append",
        default=[],
        help="add layers, such as supply,zoc,control; or a counter sheet's secrets",
    )
    add("--hide", metavar="LAYERS", action="append", default=[], help=f"leave out any of: {layers}")
    add("--side", type=str.casefold, help="whose supply and zones of control to show (default: every side's)")
    add(
        "--stacks",
        type=str.casefold,
        choices=("symbols", "fan", "roster", "top"),
        help="how counters in stacks are shown",
    )
    add("--theme", type=str.casefold, choices=theme_names())
    add("--title", help="in place of the scenario's")
    add("--counter-size", metavar="SIZE", help="on a counter sheet or in a kit: 1/2in (the default) or 5/8in")


def run(args: argparse.Namespace) -> Answer:
    path: Path = args.output
    if path.suffix.lower() in SHEET_SUFFIXES:
        from efsdesk.commands.export_units import export_units

        return export_units(args.file, path)
    if path.suffix.lower() == PACK_SUFFIX:
        from efsdesk.commands.export_pack import export_pack

        return export_pack(args.file, path)
    from efsdesk.paint.output import export
    from efsdesk.paint.output.png import pixel_size
    from efsdesk.paint.subject import Subject

    try:
        kind = export.format_of(path)
        preset = args.preset or ("situation" if args.since is not None or args.stacks == "symbols" else None)
        options = plain_options(kind, preset, hex_size=args.hex_size, paper=args.paper, dpi=args.dpi)
        opened = open_file(args.file)
        export.ensure_application()
        subject = Subject(opened.saved or opened.scenario)
        options = _changed(options, args, subject)
        moments = _moments(args, subject)
        if options.content in ("after-action", "animation") and (moments != (None,) or args.since is not None):
            raise UsageError("this has every turn; leave out --turn, --phase, --since and --every-turn")
        document = export.checked(subject, options, kind, moments)
        files = export.write(document, path, options.dpi, lambda share: _show_percent(int(share * 100)))
    except ExportError as error:
        raise UsageError(str(error)) from error
    finally:
        show_progress("")
    page, count = document.pages[0], len(document.pages)
    data: dict[str, object] = {
        "files": [str(file) for file in files],
        "pages": count,
        "width_mm": round(page.width, 2),
        "height_mm": round(page.height, 2),
        "hex_size_mm": document.hex_size and round(document.hex_size, 3),
        "notes": list(document.notes),
    }
    if kind in IN_PIXELS:
        width, height = pixel_size(page, options.dpi)
        data |= {"width_px": width, "height_px": height, "dpi": options.dpi}
    names = str(files[0]) if len(files) == 1 else f"{files[0]} to {files[-1]}"
    return Answer(data, "\n".join([f"Wrote {names}: {export.summary(document, kind, options.dpi)}", *document.notes]))


@lru_cache(maxsize=1)
def _show_percent(percent: int) -> None:
    """Cached, so that the terminal is written to only when the figure changes."""
    show_progress(f"Exporting: {percent}%. Ctrl+C stops")


def _changed(options: Options, args: argparse.Namespace, subject: "Subject") -> Options:
    from efsdesk.paint.subject import SECRETS

    words = subject.vocabulary
    changes: dict[str, Any] = {
        key: value for key in ("orientation", "stacks", "theme", "title", "side") if (value := getattr(args, key))
    }
    if args.side and args.side not in words.sides:
        raise UsageError(f'there is no side "{args.side}"{suggestion(args.side, words.sides)}')
    changes |= {key: millimetres(text) for key in ("overlap", "counter_size") if (text := getattr(args, key))}
    known = [*MAP_LAYERS, *MARGINS, *words.overlays]
    if options.content == "counters" and not subject.is_game:
        known.append(SECRETS)
    changes["show"] = (options.show | _layers(args.show, known)) - _layers(args.hide, known)
    if args.region:
        changes |= _region(args.region, subject.board)
    return replace(options, since=args.since, **changes)


def _layers(lists: list[str], known: list[str]) -> set[str]:
    names = re.findall(r"[^,;\s]+", " ".join(lists).casefold())
    for name in names:
        if name not in known:
            raise UsageError(f'there is no layer "{name}"{suggestion(name, known)}')
    return set(names)


def _region(text: str, board: Board) -> dict[str, object]:
    if text.casefold() in ("map", "action", "front"):
        return {"area": text.casefold()}
    if text.count(":") != 1:
        raise UsageError(f'"{text}" is not a region; use map, action, front, or two corners such as 0503:1410')
    corners = [point for label in text.split(":") for point in board.geometry.outline(find_space(board, label))]
    across, down = zip(*corners, strict=True)
    return {"area": "region", "region": (min(across), min(down), max(across), max(down))}


def _moments(args: argparse.Namespace, subject: "Subject") -> tuple[int | None, ...]:
    if args.turn is None and not args.phase and not args.every_turn:
        return (None,)
    if args.every_turn and args.turn is not None:
        raise UsageError("give --turn or --every-turn, not both")
    played = subject.phases()
    if not played:
        raise UsageError("a map has no turns; name a saved game")
    if args.turn == 0 and not args.phase:
        return (0,)
    found = [moment for moment in played if args.turn in (None, moment.turn)]
    if not found:
        raise UsageError(
            f"there is no turn {args.turn}; this game runs from turn {played[0].turn} to {played[-1].turn}"
        )
    if args.phase:
        phase, phases = "-".join(args.phase.casefold().split()), dict.fromkeys(m.phase for m in found)
        if phase not in phases:
            raise UsageError(f'nothing was decided in a phase "{args.phase}"; use one of: {", ".join(phases)}')
        found = [moment for moment in found if moment.phase == phase]
    return tuple({m.turn: m.done for m in found}.values()) if args.every_turn else (found[-1].done,)
