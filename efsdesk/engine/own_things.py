"""A scenario's own nations, unit types, symbols, counter pictures and player aids.

They change how a counter looks and what it is called. The rules see only the known type and nation that it is like.
"""

from collections.abc import Collection
from typing import Annotated, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from efsdesk.engine.display import Face, Symbol
from efsdesk.engine.record_shapes import Record
from efsdesk.engine.scenario import Setup, Unit

_U = TypeVar("_U", bound=Unit)
APART = Meta(extra={"kind": "apart"})
"""Marks a field that has an editor of its own, so that forms and tables leave it out."""


class Nation(Record, frozen=True, kw_only=True):
    """`colour` is the counter's ground, and `ink` its lettering."""

    title: str = ""
    like: str = ""
    colour: str = ""
    ink: str = ""


class UnitKind(Record, frozen=True, kw_only=True):
    """A unit of this type has its `traits`, and its `size`, `values` and `back` unless it gives its own."""

    title: str = ""
    like: str = ""
    symbol: str = ""
    size: str = ""
    values: str = ""
    back: str = ""
    traits: tuple[str, ...] = ()


class OwnSymbol(Record, frozen=True, kw_only=True):
    """A picture in place of the framed symbol, or else a few letters in the frame."""

    picture: str = ""
    text: str = ""


class PlayerAid(Record, frozen=True, kw_only=True):
    """A chart to read beside the game. Lines of `text` that have tabs are the rows of a table."""

    title: str
    picture: str = ""
    text: str = ""


class OwnUnit(Unit, frozen=True, kw_only=True):
    """A file gives `own_type` as the `type`, and `own_nation` as the `nationality`."""

    own_type: Annotated[str, APART] = ""
    own_nation: Annotated[str, APART] = ""
    pictures: Annotated[tuple[str, ...], APART] = ()


class OwnSetup(Setup, frozen=True, kw_only=True):
    """A picture is known by a short name, so that no state holds a path. `picture_files` says where each is."""

    nations: Annotated[dict[str, Nation], APART] = {}
    unit_types: Annotated[dict[str, UnitKind], APART] = {}
    symbols: Annotated[dict[str, OwnSymbol], APART] = {}
    player_aids: Annotated[tuple[PlayerAid, ...], APART] = ()
    picture_files: Annotated[dict[str, str], APART] = {}


def type_of(unit: Unit) -> str:
    """As its file names it."""
    return (isinstance(unit, OwnUnit) and unit.own_type) or unit.type


def nation_of(unit: Unit) -> str:
    return (isinstance(unit, OwnUnit) and unit.own_nation) or unit.nationality or ""


def title_of(name: str, thing: Nation | UnitKind) -> str:
    return thing.title or name.replace("-", " ").capitalize()


def type_title(setup: Setup, unit: Unit) -> str:
    """Empty unless the scenario has a word of its own for the unit's type."""
    kind = setup.unit_types.get(type_of(unit)) if isinstance(setup, OwnSetup) else None
    return title_of(type_of(unit), kind) if kind and (kind.title or kind.like) else ""


def nation_title(setup: Setup, unit: Unit) -> str:
    """Empty unless the unit's nation is one that the scenario adds."""
    name = unit.own_nation if isinstance(unit, OwnUnit) else ""
    nation = setup.nations.get(name) if isinstance(setup, OwnSetup) else None
    return title_of(name, nation) if nation else ""


def own_titles(setup: Setup, unit: Unit) -> list[str]:
    """The scenario's own words for the unit's nation and type, where it has any."""
    return list(filter(None, (nation_title(setup, unit), type_title(setup, unit))))


def after_change(old: Unit, new: _U) -> _U:
    """A unit that has been given another known type or nation is no longer of the scenario's own.

    A key that has been changed is no longer a guess.
    """
    if isinstance(new, OwnUnit) and new.own_type and new.type != old.type:
        new = replace(new, own_type="")
    if isinstance(new, OwnUnit) and new.nationality != old.nationality:
        new = replace(new, own_nation="")
    return confirmed(new, [key for key in new.guessed if getattr(old, key, None) != getattr(new, key, None)])


def can_describe(setup: Setup) -> bool:
    """Whether its units are of a kind that an import makes."""
    return any("guessed" in unit.__struct_fields__ for unit in setup.units[:1])


def confirmed(unit: _U, keys: Collection[str]) -> _U:
    left = tuple(key for key in unit.guessed if key not in keys)
    return unit if left == unit.guessed else replace(unit, guessed=left)


def looks_of(setup: Setup) -> tuple[object, ...]:
    """All of a set-up, but for its units, that `dressed` reads."""
    return (setup.nations, setup.unit_types, setup.symbols, setup.picture_files) if isinstance(setup, OwnSetup) else ()


def dressed(face: Face, unit: Unit, setup: Setup, nth: int) -> Face:
    """The face in the scenario's own colours and symbol, and with the `nth` of the unit's pictures."""
    if not isinstance(setup, OwnSetup) or not isinstance(unit, OwnUnit):
        return face
    if nth < len(unit.pictures):
        face = replace(face, picture=setup.picture_files.get(unit.pictures[nth], ""))
    if setup.nations and (nation := setup.nations.get(nation_of(unit)) or setup.nations.get(face.palette)):
        face = replace(face, palette=recoloured(face.palette, nation))
    if setup.unit_types and (kind := setup.unit_types.get(type_of(unit))) and kind.symbol:
        face = replace(face, symbol=kind.symbol, art=None)
    if own := setup.symbols.get(face.symbol):
        picture = setup.picture_files.get(own.picture, "")
        face = replace(face, art=Symbol(text=own.text or face.symbol[:3].upper(), picture=picture))
    return face


def recoloured(palette: str, nation: Nation) -> str:
    """A name that `Theme.palette` understands."""
    return f"{palette}|{nation.colour}|{nation.ink}" if nation.colour or nation.ink else palette
