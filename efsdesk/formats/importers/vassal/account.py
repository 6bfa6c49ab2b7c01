"""The account of a module's pieces: what came over, what was guessed and what was left out."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from efsdesk.engine.wording import counted, first_few, first_few_quoted
from efsdesk.formats.importers.vassal.art import Art
from efsdesk.formats.importers.vassal.charts import Charts
from efsdesk.formats.importers.vassal.guessing import MARKER, STAND_IN_VALUES
from efsdesk.formats.importers.vassal.module import Module
from efsdesk.formats.importers.vassal.pieces import Placed
from efsdesk.formats.importers.vassal.positions import Position

_SOURCES = {
    "side": ("from their colours", "with no clue"),
    "type": ("from their symbols", "taken for infantry, with no clue"),
    "values": ("read from their pictures", f"with the stand-in {STAND_IN_VALUES}"),
}
_Units = Sequence[Mapping[str, Any]]


def taken(position: Position, placed: Sequence[Placed], units: _Units) -> Iterator[str]:
    """`units` are those of `placed`, and then the spare ones."""
    off = Counter(each.place for each in placed if isinstance(each.place, str))
    what = f'Set-up "{position.name}"' if position.saved else "The at-start stacks of a new game"
    if placed or position.name:
        yield f"{what}: {counted(len(placed), 'piece')}, with {len(placed) - off.total():,} in hexes."
    if position.saved and position.saved.played and position.saved.steps:
        yield f"That is the position at the end of the log, after {counted(position.saved.steps, 'step')}."
    if off:
        places = [f'{count} in "{place}"' for place, count in off.most_common()]
        yield f"Off the map: {first_few(places, 8)}."
    if spares := len(units) - len(placed):
        yield f"{counted(spares, 'more piece')} of the module, off the map under the names of their palettes."
    if pictured := [unit["pictures"] for unit in units if any(unit["pictures"])]:
        backed = sum(len(pictures) > 1 for pictures in pictured)
        yield f"Pictures for {counted(len(pictured), 'piece')}, {backed:,} of them with backs or steps."
    if keys := Counter(key for unit in units for key, _ in unit["properties"]):
        yield f"Properties: {first_few_quoted([key for key, _ in keys.most_common()])}."


def guessed(sides: Sequence[str], units: _Units, sources: Counter[str]) -> Iterator[str]:
    """`sources` counts the units by a key and what told it, such as "side picture"."""
    fighting = [unit for unit in units if unit["type"] != MARKER]
    yield f"The sides: {sides[0]}, who move first, and {sides[1]}. The rules are classic, with a house combat table."
    if fighting:
        for key, (pictured, clueless) in _SOURCES.items():
            told = {"words": "from names, palettes and properties", "picture": pictured, "nothing": clueless}
            counts = [
                f"{sources[f'{key} {source}']:,} {how}" for source, how in told.items() if sources[f"{key} {source}"]
            ]
            yield f"The {key} of {counted(len(fighting), 'unit')}: {'; '.join(counts)}."
    if markers := len(units) - len(fighting):
        yield f"That {counted(markers, 'piece')} can be treated as markers, which neither fight nor block."
    if stepped := sum(unit["steps"] > 1 for unit in fighting):
        yield f"That each further face is a step loss, for {counted(stepped, 'unit')}."


def left_out(module: Module, position: Position, pieces: Sequence[Placed], art: Art, spares: int) -> Iterator[str]:
    """`spares` counts the palettes' pieces that were not wanted."""
    catalogue, saved = module.catalogue, position.saved
    if spares:
        yield f"{counted(spares, 'piece')} of the module that this set-up does not use."
    unread = catalogue.unread + saved.unread if saved else catalogue.unread
    if unread:
        yield f"{counted(len(unread), 'damaged piece')}: {first_few(unread, 5)}."
    if missing := sorted(catalogue.prototypes.missing):
        yield f"Prototypes that are damaged or not in the module: {first_few_quoted(missing)}."
    by_cause = defaultdict(list)
    for name, cause in art.faults.items():
        by_cause[cause].append(name)
    for cause, names in by_cause.items():
        yield f"{counted(len(names), 'counter picture')} ({cause}): {first_few_quoted(names)}."
    if unlinked := list(dict.fromkeys(art.unlinked)):
        yield f"What {counted(len(unlinked), 'drawing')} link to outside the module: {first_few_quoted(unlinked)}."
    if fixed := sum(each.faces.fixed for each in pieces):
        yield f"The further layers of {counted(fixed, 'piece')}, such as status marks. They stay as they are now."
    if turned := sum(_has(each, "rotate", ("", "0", "0.0")) for each in pieces):
        yield f"The facing of {counted(turned, 'turned piece')}."
    if hidden := sum(_has(each, "hide", ("", "null")) for each in pieces):
        yield f"The secrecy of {counted(hidden, 'invisible piece')}, which can be seen here."
    if others := [each.title for each in catalogue.setups if each.file and each.name != position.name]:
        yield f"{counted(len(others), 'other set-up')}: {first_few_quoted(others)}."
    if saved and (absent := [name for name in saved.extensions if name not in module.extensions.names]):
        where = f'They are read from the folder "{module.source.stem}_ext" beside the module'
        yield f"Extensions that the game uses, with their pictures: {first_few_quoted(absent)}. {where}."
    if saved and (strangers := position.table_in(module).strangers()):
        cause = "It may be from another module or version, and its pieces there are off the map"
        yield f"Maps and boards of the saved game that the module lacks: {first_few_quoted(strangers)}. {cause}."
    if saved and saved.steps and not saved.played:
        yield f"The log's {counted(saved.steps, 'step')}. This is the position at its start."
    if saved:
        yield "The saved game's turn, notes, global properties, and the order within stacks and decks."
    programs = f", and its own program ({first_few(catalogue.programs, 4)})" if catalogue.programs else ""
    yield f"The module's commands, calculated labels, dice, sounds and help{programs}. Nothing in it is run."


def charts_taken(charts: Charts) -> Iterator[str]:
    if charts.aids:
        titles = [aid.title for aid in charts.aids]
        yield f"{counted(len(titles), 'chart')}, to view beside the game: {first_few_quoted(titles)}."


def charts_left_out(charts: Charts) -> Iterator[str]:
    if charts.faults:
        yield f"Charts: {first_few(charts.faults, 5)}."
    if charts.pages:
        yield f"The styles and links of {counted(charts.pages, 'HTML chart')}. Words, tables and pictures are kept."
    if charts.unused_boards:
        yield f"{counted(charts.unused_boards, 'other board')} with no hex grid, which this set-up does not use."


def _has(placed: Placed, kind: str, resting: Sequence[str]) -> bool:
    return any(trait.kind == kind and trait.state not in resting for trait in placed.piece.traits)
