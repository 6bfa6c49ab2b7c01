"""efsdesk import units: an order of battle from a spreadsheet."""

import argparse
from dataclasses import replace
from pathlib import Path

from efsdesk.api.names import UsageError
from efsdesk.commands.answer import Answer, add_output, check_ending, dropped_lines
from efsdesk.editing.design import Design
from efsdesk.editing.files import open_sound_source, write_edited
from efsdesk.editing.unit_lists.figures import DATE_ORDERS
from efsdesk.editing.unit_lists.layout import Layout, best_sheet, guess_layout, headings_of
from efsdesk.editing.unit_lists.merging import Merge, merge
from efsdesk.editing.unit_lists.words import bare, terms_of
from efsdesk.engine.scenario import Problem
from efsdesk.engine.wording import suggestion
from efsdesk.formats import FileError, resolve
from efsdesk.formats.importers.sheets import Sheet, column_letter, read_sheets
from efsdesk.formats.reading import EncodingError

_MAPPED = ("side", "type", "size")
_ENCODING_ADVICE = (
    "save it as UTF-8, or say its encoding with --encoding: "
    "cp1252 is Western, cp1250 Central European and cp1251 Cyrillic"
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("source", metavar="SOURCE", type=Path, help="a CSV or XLSX file with a row for each unit")
    add("--into", metavar="FILE", required=True, help="the scenario or map that gets the units")
    add_output(parser, "the scenario to write; it may be FILE")
    help = "what a column, named by its heading or letter, holds; no KEY skips it"
    add("--column", metavar="HEADING=KEY", action="append", default=[], help=help)
    for key in _MAPPED:
        help = f"what a word means; no {key.upper()} leaves it out, and no WORD= fills empty cells"
        add(f"--{key}", metavar=f"WORD={key.upper()}", action="append", default=[], help=help)
    add("--sheet", metavar="NAME", help="which sheet of a workbook (default: the first that lists units)")
    add("--heading-row", metavar="N", type=int, help="the row with the headings, or 0 for none")
    add("--encoding", metavar="NAME", default="", help="of a CSV file that is not UTF-8, such as cp1250")
    add("--dates", choices=DATE_ORDERS, default="", help="the order in which a spreadsheet took 4-5-4 for a date")
    add("--move", action="store_true", help="move units that are on the map already to the sheet's hexes")
    add("--skip-bad-rows", action="store_true", help="take the other rows when some have faults")


def run(args: argparse.Namespace) -> Answer:
    source = open_sound_source(resolve(args.into))
    check_ending(args.output, "scenario")
    try:
        sheets = read_sheets(args.source, args.encoding)
    except EncodingError as error:
        raise error.advising(_ENCODING_ADVICE) from error
    sheet = _chosen(sheets, args.sheet, source.design)
    layout = _layout(args, sheet, source.design)
    found = merge(sheet, layout, source.design)
    if not found.taken or (found.faulty and not args.skip_bad_rows):
        raise FileError([Problem("error", text, file=sheet.source) for text in _refusal(found, layout)])
    notes = found.account() + dropped_lines(write_edited(found.design, source, args.output))
    lines = [f"Wrote {args.output} with {found.summary}.", *notes, *(f"Skipped {fault}" for fault in found.faults())]
    faults = [{"row": row.number, "message": text} for row in found.faulty for text in row.faults]
    left_out = [{"row": row.number, "reason": row.left_out} for row in found.rows if row.left_out]
    data = {"file": str(args.output), "units": found.design.setup.unit_count, "rows": len(found.rows), **found.counts}
    return Answer(data | {"faults": faults, "left_out": left_out, "notes": notes}, "\n".join(lines))


def _chosen(sheets: list[Sheet], name: str | None, design: Design) -> Sheet:
    if name is None:
        return best_sheet(sheets, design)
    for sheet in sheets:
        if sheet.name.casefold() == name.casefold():
            return sheet
    raise UsageError(f'there is no sheet "{name}"{suggestion(name, (s.name for s in sheets if s.name))}')


def _layout(args: argparse.Namespace, sheet: Sheet, design: Design) -> Layout:
    if args.heading_row and args.heading_row not in sheet.rows:
        raise UsageError(f"--heading-row: row {args.heading_row} is empty")
    terms, layout = terms_of(design.rules), guess_layout(sheet, design, args.heading_row)
    headings, columns = headings_of(sheet, layout.heading), list(layout.columns)
    for pair in args.column:
        heading, equals, word = pair.rpartition("=")
        named = [n for n, text in enumerate(headings) if text and bare(text) == bare(heading)]
        named += [n for n in range(len(headings)) if column_letter(n) == heading.strip().upper()]
        if not equals or not named:
            advice = suggestion(heading, filter(None, headings)) if equals else "; write HEADING=KEY"
            raise UsageError(f'--column: there is no column "{heading or word}"{advice}')
        if not (target := terms.target(word)) and word:
            raise UsageError(f'--column: a unit has no "{word}"{suggestion(word, terms.targets)}')
        columns = ["" if held == target else held for held in columns]
        columns[named[0]] = target
    words = {}
    for key in _MAPPED:
        for pair in getattr(args, key):
            word, _, name = pair.rpartition("=")
            if key not in terms.choices or (name and not terms.choice(key, name)):
                raise UsageError(f'--{key}: unknown {key} "{name}"{suggestion(name, terms.choices.get(key, ()))}')
            words[key, bare(word)] = name and terms.choice(key, name)
    return replace(layout, columns=tuple(columns), words=words, dates=args.dates, move=args.move)


def _refusal(found: Merge, layout: Layout) -> list[str]:
    if not layout.heading and not {"side", "type"} <= set(layout.columns):
        return ["no row has headings such as side, type and values; add them, or use --heading-row and --column"]
    advice = []
    for key in ("side", "type"):
        unknown = [word for word, name in found.words.get(key, {}).items() if name is None]
        if named := [word for word in unknown if word]:
            advice.append(f'say what a {key} means with --{key} "{named[0][:40]}={key.upper()}"')
        if "" in unknown:
            advice.append(f"give the {key} with --{key} {key.upper()}, or its column with --column HEADING={key}")
    if any("order of dates" in fault for fault in found.faults()):
        advice.append("give the order of dates with --dates")
    if found.taken:
        advice.append("take the other rows with --skip-bad-rows")
    faults = found.faults() or ["it lists no units", *found.account()]
    return [*faults, "; ".join(["nothing was written", *advice])]
