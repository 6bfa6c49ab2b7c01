"""Making, painting, renaming and deleting a design's zones."""

from collections.abc import Collection, Mapping
from itertools import count

from msgspec.structs import replace

from efsdesk.board import Space
from efsdesk.editing.design import Design, EditError
from efsdesk.editing.layers import toggled
from efsdesk.editing.outline import outline_of
from efsdesk.editing.texts import Spot, reworded
from efsdesk.engine.record_shapes import plain_name
from efsdesk.engine.scenario import Place
from efsdesk.engine.wording import counted
from efsdesk.engine.zones import NAMING_KINDS, spaces_named, zone_references, zone_title

_LONGEST_NAME = 60


def unused_name(design: Design) -> str:
    return next(name for number in count(1) if (name := f"zone-{number}") not in design.setup.zones)


def painted(design: Design, name: str, spaces: Collection[Space], on: bool = True) -> Design:
    """It makes the zone if there is none of that name."""
    zones = design.setup.zones
    hexes = toggled(design, zones.get(name, ()), spaces, on)
    return design if hexes is zones.get(name) else _with_zones(design, zones | {name: hexes})


def renamed(design: Design, old: str, typed: str) -> Design:
    """Whatever names the zone follows it. Raises `EditError`."""
    new, setup = plain_name(typed), design.setup
    if new == old:
        return design
    if not any(map(str.isalpha, new)) or design.board.geometry.find(new) is not None:
        raise EditError("A zone needs a name that cannot be taken for a hex")
    if len(new) > _LONGEST_NAME or not new.isprintable() or {",", ";"} & set(new):
        raise EditError(f"A zone's name has at most {_LONGEST_NAME} letters, and no comma or semicolon")
    if new in setup.zones:
        raise EditError(f"There is a zone called {zone_title(new)} already")
    if _places(design, new) and spaces_named(design.board, setup, new):
        raise EditError(f"The scenario uses the place {zone_title(new)}, which a zone of that name would hide")

    def follow(text: str, spot: Spot) -> str:
        return new if spot.kind in NAMING_KINDS and not spot.label and plain_name(text) == old else text

    zones = {new if name == old else name: hexes for name, hexes in setup.zones.items()}
    return _with_zones(design.with_setup(reworded(setup, follow)), zones)


def deleted(design: Design, name: str) -> Design:
    """What names it is left for the checker to report: dropping that would change the game unseen."""
    return _with_zones(design, {other: hexes for other, hexes in design.setup.zones.items() if other != name})


def uses(design: Design, name: str) -> list[str]:
    """The titles of the pages that name it, after the number of units that do."""
    outline, places = outline_of(design.rules), _places(design, name)
    units = {place[1] for place in places if place[0] == "units"}
    found = [counted(len(units), "unit")] if units else []
    for place in places:
        if place[0] != "units":
            page = outline.page_of(place)
            found.append(outline.notes.word(str(place[0])) if page is None else outline.pages[page].title)
    return list(dict.fromkeys(found))


def _places(design: Design, name: str) -> list[Place]:
    return [place for place, named in zone_references(design.setup) if plain_name(named) == name]


def _with_zones(design: Design, zones: Mapping[str, tuple[Space, ...]]) -> Design:
    return design.with_setup(replace(design.setup, zones=zones))
