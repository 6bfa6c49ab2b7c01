"""The words that a ruleset uses, for the file reader, the editor's palette and the override menus."""

from collections.abc import Mapping

from msgspec import Struct

from efsdesk.engine.scenario import Unit


class Setting(Struct, frozen=True):
    """A track or a map layer that a player may change by hand. With no `choices` it holds a number."""

    title: str
    choices: tuple[str, ...] = ()


class Word(Struct, frozen=True):
    """What the editor and the importers should know of a unit's type or trait.

    `title` is for a name that capitalising would get wrong. `spellings` are what spreadsheets call it, and
    `in_names` the terms in a real unit's name that tell it. Only `side` may have it, if one is given.
    Its units are offered the `keys`, and not the keys that it `lacks`. A trait does nothing without one
    of the types or traits that it `needs`.
    """

    title: str = ""
    spellings: tuple[str, ...] = ()
    in_names: tuple[str, ...] = ()
    side: str = ""
    keys: tuple[str, ...] = ()
    lacks: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()


class Vocabulary(Struct, frozen=True):
    """Each mapping goes from a name in files to what a player calls it.

    A space has at most one terrain from each set in `exclusive`, and a border likewise. `facing_borders` protect
    the space named first. `templates` are ready-made counters. `modes` are the other ways of moving.
    With `areas` the game is played on areas, not hexes.
    Each of the `presets` sets some switches of the set-up, by their keys. `nearest` has this
    ruleset's word for a kind of terrain, border or route that another ruleset's map may hold.
    `unit_types` and `unit_traits` add to the ruleset's file in resources/forms.
    """

    sides: Mapping[str, str]
    terrain: Mapping[str, str] = {}
    borders: Mapping[str, str] = {}
    routes: Mapping[str, str] = {}
    exclusive: tuple[frozenset[str], ...] = ()
    facing_borders: frozenset[str] = frozenset()
    boxes: Mapping[str, str] = {}
    marks: Mapping[str, str] = {}
    layers: Mapping[str, Setting] = {}
    tracks: Mapping[str, Setting] = {}
    overlays: Mapping[str, str] = {}
    modes: tuple[str, ...] = ()
    templates: tuple[Unit, ...] = ()
    unit_types: Mapping[str, Word] = {}
    unit_traits: Mapping[str, Word] = {}
    die: int = 6
    turn: str = "Turn"
    areas: bool = False
    nearest: Mapping[str, str] = {}
    presets: Mapping[str, Mapping[str, bool]] = {}
