"""A classic scenario from a board and a position of a module, with the owner's own counters."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from efsdesk.engine.own_things import OwnSetup
from efsdesk.engine.record_shapes import plain_name
from efsdesk.engine.scenario import Scenario
from efsdesk.formats.errors import FileError
from efsdesk.formats.importers.counters.reading import Reading, read_counter, sides_by_colour
from efsdesk.formats.importers.imported import all_or_nothing
from efsdesk.formats.importers.vassal import account, guessing
from efsdesk.formats.importers.vassal.art import Art
from efsdesk.formats.importers.vassal.boards import ImportedBoard
from efsdesk.formats.importers.vassal.charts import read_charts
from efsdesk.formats.importers.vassal.faces import Face, Stamp
from efsdesk.formats.importers.vassal.module import Module
from efsdesk.formats.importers.vassal.pieces import Placed, position_pieces, spare_pieces
from efsdesk.formats.importers.vassal.positions import Position
from efsdesk.formats.own.carrying import Carried, unpacked
from efsdesk.formats.progress import Progress, unwatched
from efsdesk.formats.replacing import Content, default_writer
from efsdesk.formats.scenarios import write_scenario
from efsdesk.rules import ruleset

RULES = "classic"
# Pictures of more than this go in a folder beside the scenario, which would otherwise be slow to open and save.
MOST_INSIDE = 48 * 2**20
_TURNS, _LEAST_STACKING, _LONGEST_TEXT = 99, 3, 200
_Read = Callable[[str], Reading | None]


@dataclass(frozen=True)
class ImportedGame:
    """`found` has the board and the whole account. `table` is the set-up as a file has it, but for hexes and pictures.

    `pieces` are those of the position, and `art` the files that the units name.
    """

    found: ImportedBoard
    table: Mapping[str, Any]
    pieces: Sequence[Placed]
    art: Mapping[str, bytes]

    def write(self, path: Path, title: str, progress: Progress = unwatched) -> Scenario:
        """With the board's picture beside it. If that fails or is stopped, nothing is left behind."""
        with all_or_nothing() as made:
            board = self.found.unpacked(path.absolute().parent, path.stem.removesuffix(".map"), made).board
            folder = self._art_folder(path, made, progress)
            setup = self._setup(title, folder)
            rules = ruleset(RULES).fitted(setup)
            scenario = Scenario(rules, board, setup, rules.house_charts())
            progress(1)
            write_scenario(scenario, path)
        return scenario

    def _setup(self, title: str, folder: Path) -> OwnSetup:
        rules = ruleset(RULES)
        shaped = rules.fitted(msgspec.convert({RULES: self.table[RULES]}, rules.setup_type))
        setup = msgspec.convert({**self.table, "title": title}, shaped.setup_type)
        assert isinstance(setup, OwnSetup)
        return msgspec.structs.replace(setup, picture_files={name: str(folder / name) for name in self.art})

    def _art_folder(self, path: Path, made: list[Path], progress: Progress) -> Path:
        """Pictures in the program's own folder are written inside the scenario."""
        if sum(map(len, self.art.values())) <= MOST_INSIDE and (inside := unpacked(Carried(files=dict(self.art)))):
            return inside
        folder = path.absolute().with_name(f"{path.stem}-counters")
        if self.art and not folder.is_dir():
            try:
                folder.mkdir()
            except OSError as error:
                raise FileError.about(folder, f"it cannot be made: {error.strerror}") from error
            made.append(folder)
        for n, (name, data) in enumerate(self.art.items()):
            progress(n / len(self.art))
            # A name holds a digest of the picture, so a file that has it is the same, or the owner's retouching.
            if not (folder / name).exists():
                default_writer().write(folder / name, Content("picture or PDF", data))
                made.append(folder / name)
        return folder


def import_game(
    module: Module, found: ImportedBoard, position: Position, palette: bool = True, progress: Progress = unwatched
) -> ImportedGame:
    """With `palette`, the module's other pieces come too."""
    placed = list(position_pieces(module, found, position))
    spares = list(spare_pieces(module, placed))
    pieces = placed + spares if palette else placed
    art, units, sources = Art(module.archive), [], Counter[str]()
    read = cache(lambda name: read_counter(art.files[name]) if name else None)
    for n, (piece, id) in enumerate(zip(pieces, _ids(pieces), strict=True)):
        progress(0.9 * n / len(pieces))
        units.append({"id": id, **_unit(piece, art, read, sources)})

    charts = read_charts(module, found, position, art, lambda share: progress(0.9 + share / 10))
    fighting = [(piece, unit) for piece, unit in zip(pieces, units, strict=True) if unit["type"] != guessing.MARKER]
    sides = guessing.two_sides(module.catalogue.players, [piece.clues for piece, _ in fighting])
    for piece, unit in zip(pieces, units, strict=True):
        if unit["type"] == guessing.MARKER:
            unit["side"] = plain_name(guessing.side_of(piece.clues, sides) or sides[0])
    _give_sides(fighting, sides, read, sources)
    stacks = Counter(unit["hex"] for unit in units if "hex" in unit and unit["type"] != guessing.MARKER)
    told = replace(
        found,
        title=position.title_in(module),
        taken=(*found.taken, *account.taken(position, placed, units), *account.charts_taken(charts)),
        guessed=tuple(account.guessed(sides, units, sources)),
        left=(
            *found.left,
            *account.charts_left_out(charts),
            *account.left_out(module, position, pieces, art, 0 if palette else len(spares)),
        ),
    )
    table = {
        "summary": f"From the VASSAL module {module.title}",
        "notice": "Imported: sides, values and terrain are guesses until confirmed",
        "briefing": told.briefing,
        "turns": _TURNS,
        RULES: {"sides": sides, "stacking": min(99, max([_LEAST_STACKING, *stacks.values()]))},
        "start": {"free-play": True},
        "player-aids": msgspec.to_builtins(charts.aids),
        "units": units,
    }
    return ImportedGame(told, table, placed, art.files)


def _ids(pieces: Sequence[Placed]) -> Iterator[str]:
    """Its name, and a number for each further piece that has it."""
    stems = [re.sub(r"[\W_]+", "-", plain_name(piece.name))[:50].strip("-") or "piece" for piece in pieces]
    taken, counts = set(stems), Counter[str]()
    for stem in stems:
        counts[stem] += 1
        while counts[stem] > 1 and f"{stem}-{counts[stem]}" in taken:
            counts[stem] += 1
        yield stem if counts[stem] == 1 else f"{stem}-{counts[stem]}"


def _unit(piece: Placed, art: Art, read: _Read, sources: Counter[str]) -> dict[str, Any]:
    faces, type = piece.faces, guessing.type_of(piece.clues)
    pictures = [art.picture(face) for face in faces.faces]
    properties = {key: value.strip()[:_LONGEST_TEXT] for key, value in piece.piece.properties.items() if value.strip()}
    if piece.slot and piece.slot.path:
        properties.setdefault("Palette", " / ".join(piece.slot.path))
    unit = {
        "name": " ".join(piece.name.split())[:_LONGEST_TEXT],
        "type": type,
        "box" if isinstance(piece.place, str) else "hex": piece.place,
        "steps": len(faces.faces),
        "losses": faces.up,
        "pictures": pictures if any(pictures) else [],
        "properties": list(properties.items()),
        "guessed": ["type"],
    }
    if type == guessing.MARKER:
        return unit
    front, written = read(pictures[0]), _values(piece, 0)
    # A symbol says more than a word that happens to be in a name, such as that of the unit's division.
    unit["type"] = _first_told(sources, "type", picture=front.type if front else "", words=type) or "infantry"
    values = _first_told(sources, "values", words=written, picture=front.values if front else "")
    unit["values"] = values or guessing.STAND_IN_VALUES
    unit["guessed"] = ["side", "type", "values"]
    if len(faces.faces) > 1:
        unit["back"] = _values(piece, 1) or (back.values if (back := read(pictures[1])) else "")
        unit["guessed"] = ["side", "type", "values", "back", "steps"]
    return unit


def _first_told(sources: Counter[str], key: str, **told: str) -> str:
    """What the first source that says anything of this key says. That source is counted."""
    source = next((source for source, value in told.items() if value), "nothing")
    sources[f"{key} {source}"] += 1
    return told.get(source, "")


def _values(piece: Placed, nth: int) -> str:
    written = guessing.values_in(_texts(piece.faces.faces[nth], piece.faces.faces[0] if nth else ()))
    return written if nth else guessing.values_of(piece.clues) or written


def _texts(face: Face, but: Face) -> list[str]:
    return [each.image if isinstance(each, Stamp) else each.text for each in reversed(face) if each not in but]


def _give_sides(
    fighting: Sequence[tuple[Placed, dict[str, Any]]], sides: Sequence[str], read: _Read, sources: Counter[str]
) -> None:
    """A unit that neither a word nor its colour tells joins those in its hex, or else the side that has fewer."""
    told = [guessing.side_of(piece.clues, sides) or "" for piece, _ in fighting]
    fronts = (read(unit["pictures"][0]) if unit["pictures"] else None for _, unit in fighting)
    coloured = sides_by_colour([front.colour if front else None for front in fronts], told, sides)
    pairs = zip(told, coloured, strict=True)
    found = [_first_told(sources, "side", words=by_word, picture=by_colour) for by_word, by_colour in pairs]
    holders = {unit["hex"]: side for (_, unit), side in zip(fighting, found, strict=True) if side and "hex" in unit}
    smaller = min(sides, key=found.count)
    for (_, unit), side in zip(fighting, found, strict=True):
        unit["side"] = plain_name(side or holders.get(unit.get("hex")) or smaller)
